//! Running a fight at the GM's table, by the words that are on the screen.

use bevy::{input::ButtonState, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, LayerId, Shape},
    input::EguiInputEvent,
};

use super::{Game, level};
use crate::{
    client::{
        board::{LabelSystems, Marks},
        fight::Fight,
    },
    editor::{Document, Draft},
    launch::Opening,
    rules::{Command, Means, Target, UnitId, Usage},
};

const HALL: &str = r#"(map: ["........", "...@....", "........"], seed: 1, order: ["mara", "kit", "vex"], max_rounds: 3,
    units: [(id: "mara", name: "Mara", like: "guard", side: "blue", at: (0, 0), hp: 23, hurt: 4),
        (id: "kit", name: "Kit", side: "red", at: (5, 0)), (id: "vex", name: "Vex", side: "red", at: (7, 2))])"#;

/// Each text of the last frame, with where it is.
#[derive(Resource, Default)]
struct Screenful(Vec<(String, egui::Rect)>);

fn read_screen(mut contexts: EguiContexts, mut screenful: ResMut<Screenful>) -> Result {
    let context = contexts.ctx_mut()?;
    let layers: Vec<LayerId> = context.memory(|memory| memory.layer_ids().collect());
    screenful.0.clear();
    context.graphics(|graphics| {
        let lists = [LayerId::background()]
            .into_iter()
            .chain(layers)
            .filter_map(|layer| graphics.get(layer));
        for entry in lists.flat_map(|list| list.all_entries()) {
            if let Shape::Text(text) = &entry.shape {
                screenful.0.push((text.galley.text().into(), text.visual_bounding_rect()));
            }
        }
    });
    Ok(())
}

impl Game {
    fn in_the_hall() -> Self {
        let scene = Document::Scene(Box::new(Draft::new(level(HALL), None)));
        let mut game = Self::open(Opening::Table(scene), |_| {});
        game.init_resource::<Screenful>()
            .add_systems(EguiPrimaryContextPass, read_screen.after(LabelSystems));
        game.frames(2);
        game
    }

    fn find_words(&self, start: &str) -> Option<egui::Rect> {
        let texts = &self.world().resource::<Screenful>().0;
        texts.iter().find(|(text, _)| text.starts_with(start)).map(|&(_, rect)| rect)
    }

    fn place_of_words(&mut self, start: &str) -> Vec2 {
        self.frames(3);
        let texts = &self.world().resource::<Screenful>().0;
        let middle =
            self.find_words(start).unwrap_or_else(|| panic!("no {start} in {texts:?}")).center();
        vec2(middle.x, middle.y)
    }

    fn click_words(&mut self, starts: &[&str]) {
        for start in starts {
            let place = self.place_of_words(start);
            self.click_at(place);
        }
    }

    fn enter(&mut self, words: &str) {
        let mut contexts = self.world_mut().query_filtered::<Entity, With<PrimaryEguiContext>>();
        let context = contexts.single(self.world()).unwrap();
        let key = |pressed| egui::Event::Key {
            key: egui::Key::Enter,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: default(),
        };
        for event in [egui::Event::Text(words.into()), key(true), key(false)] {
            self.world_mut().write_message(EguiInputEvent { context, event });
            self.frames(2);
        }
    }

    /// Fills in the box that is this far to the right of the middle of some words.
    fn fill_in(&mut self, start: &str, offset: f32, words: &str) {
        let place = self.place_of_words(start);
        self.click_at(place + Vec2::X * offset);
        self.enter(words);
    }

    fn drag_between(&mut self, from: Vec2, to: Vec2) {
        for (place, state) in [(from, ButtonState::Pressed), (to, ButtonState::Released)] {
            self.point_at(place);
            self.frames(3);
            self.set_button(state);
            self.frames(3);
        }
    }
}

#[test]
fn the_overrule_tab_changes_a_unit_the_order_a_prop_and_the_sides() {
    let mut game = Game::in_the_hall();
    game.click_words(&["Fight", "Start the fight", "Overrule"]);
    for (typed, hp) in [("+3", 22), ("-7", 15), ("3", 3)] {
        game.fill_in("HP", 80.0, typed);
        assert_eq!(game.fight().view().units[0].health.hp, hp);
    }
    game.fill_in("Marker", 60.0, "has the key");
    assert_eq!(game.fight().view().units[0].afflictions.markers, ["has the key"]);

    let [from, to] = ["Vex, ", "Mara, "].map(|name| game.place_of_words(name));
    game.drag_between(from, to);
    assert_eq!(game.fight().view().turn.order, [2, 0, 1].map(UnitId));
    game.fill_in("Kit, ", -55.0, "17");
    assert_eq!(game.fight().view().turn.active(), Some(UnitId(1)));

    let [from, to] = [(3, 1), (2, 2)].map(|cell| game.pixel_of(cell.into()));
    game.drag_between(from, to);
    assert_eq!(game.fight().view().things[0].at(), Some((2, 2).into()));

    game.click_words(&["Take it off the map"]);
    assert_eq!(game.fight().view().units[1].at, None);
    game.fill_in("New side", 80.0, "wolves");
    game.click_words(&["Person"]);
    game.click((6, 1).into());
    assert_eq!(game.fight().view().scenario.sides, ["blue", "red", "wolves"]);
    game.click_words(&["Undo"]);
    assert_eq!(game.fight().session.seats.len(), 2);
}

#[test]
fn the_aim_stays_on_both_boards_while_its_dice_are_asked_for() {
    let mut game = Game::in_the_hall();
    game.click_words(&["Fight", "Real dice", "Start the fight"]);
    let has_an_aim =
        |game: &mut Game| format!("{:?}", game.all::<Marks>()).contains("is_dashed: true");
    let players_see_it = |game: &mut Game| *game.second::<Marks>() != Marks::default();
    (game.screen().is_open, game.screen().shows_aim) = (true, true);
    game.wait_for_boards();
    assert!(!has_an_aim(&mut game) && !players_see_it(&mut game));
    let shot = Usage::new(Means::Weapon, Some(Target::Unit(UnitId(1))));
    game.world_mut().resource_mut::<Fight>().submit(Command::Use(shot)).unwrap();
    for (words, typed) in [("Mara rolls 1d20: an attack", "20"), ("Mara rolls 2d6: damage", "3")] {
        game.place_of_words(words);
        assert!(has_an_aim(&mut game) && players_see_it(&mut game));
        game.enter(typed);
    }
    let kit = *game.fight().view().units[1].health;
    assert_eq!(kit.full - kit.hp, 3);
}

#[test]
fn runs_of_the_simulator_are_compared_across_edits_and_into_the_fight() {
    let mut game = Game::in_the_hall();
    game.click_words(&["Fight", "100", "Simulate"]);
    game.until(|game| game.find_words("100 FIGHTS").is_some());
    game.click_words(&["Units"]);
    let [from, to] = [(5, 0), (1, 0)].map(|cell| game.pixel_of(cell.into()));
    game.drag_between(from, to);
    game.place_of_words("Before your changes, blue wins");
    game.click_words(&["Simulate"]);
    game.until(|game| game.find_words("blue wins").is_some());
    game.click_words(&["Fight"]);
    for words in ["2. blue wins", "Kit: moved", "1. blue wins"] {
        game.place_of_words(words);
    }

    game.click_words(&["Start the fight", "Overrule"]);
    game.fill_in("HP", 80.0, "-7");
    let strip = game.place_of_words("Before your changes");
    game.click_at(vec2(980.0, strip.y));
    game.until(|game| game.find_words("blue wins").is_some());
    game.click_words(&["Simulate"]);
    game.place_of_words("Mara: HP 19/23 to 12/23\nFrom Mara's turn in round 1");
}

#[test]
fn no_frame_says_that_a_unit_with_movement_left_cannot_walk() {
    let mut game = Game::in_the_hall();
    game.click_words(&["Fight", "Start the fight"]);
    game.wait_for_boards();
    game.until(|game| game.is_waiting_for_player());
    game.click((2, 0).into());
    game.until(|game| {
        assert_eq!(game.find_words("Mara's turn. Mara cannot walk"), None);
        game.is_waiting_for_player()
    });
    assert_eq!(game.fight().view().units[0].at, Some((2, 0).into()));
    game.place_of_words("Mara's turn. Click");
}
