//! The players' window, and that nothing hidden reaches it.

use bevy::{prelude::*, window::WindowCloseRequested};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Game, level};
use crate::{
    ai::Skill,
    client::{
        audio::PlaySound,
        board::{Framing, Marks, SecondWindow},
        gm::{GmTable, PlayersScreen},
        hud::order,
        keys::Action,
        playback::{Cue, Playback, Subject},
    },
    editor::Document,
    grid::{Cell, CellSet},
    launch::Opening,
    profile::Pace,
    rules::{Event, Viewer},
    session::{Commander, Line, Seat, Session},
    sound::Sound,
};

/// A fight on the table, with the first side run by `party` and the players' screen up.
fn fight(text: &str, seed: u64, party: Commander) -> Game {
    let mut session = Session::start(&level(text), seed);
    session.seats[0] = Seat::of(party);
    let document = Document::Fight(Box::new(session), "fight.mfsave".into());
    let mut game = Game::open(Opening::Table(document), |settings| settings.pace = Pace::Fast);
    game.screen().is_open = true;
    game.wait_for_boards();
    game
}

impl Game {
    pub(super) fn screen(&mut self) -> &mut PlayersScreen {
        &mut self.world_mut().resource_mut::<GmTable>().into_inner().screen
    }

    pub(super) fn second<C: Component>(&mut self) -> &C {
        let mut query =
            self.world_mut().query_filtered::<&C, (With<SecondWindow>, With<Subject>)>();
        query.single(self.world()).unwrap()
    }

    fn players_log(&mut self) -> Vec<Line> {
        let table_view = self.second::<Subject>().table_view;
        self.fight().session.log_for(table_view).to_vec()
    }

    fn players_order(&mut self) -> Vec<String> {
        let (subject, playback) = (self.second::<Subject>().clone(), self.second::<Playback>());
        let view = subject.view();
        order::units(&view, playback).iter().map(|unit| unit.name().into()).collect()
    }
}

/// The party is shut in. Far beyond its wall, some random units of two sides fight each other.
fn sealed_room(seed: u64) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let kinds = ["guard", "bruiser", "pyro", "telek", "marksman"];
    let hidden = (0..rng.random_range(2..5)).map(|place| {
        let (kind, x) = (kinds[rng.random_range(0..kinds.len())], rng.random_range(50..58));
        let side = ["red", "green"][place % 2];
        format!(r#"(id: "h{place}", like: "{kind}", side: "{side}", at: ({x}, {place}), hp: 90),"#)
    });
    let hidden: String = hidden.collect();
    let order: String =
        (0..hidden.matches("id:").count()).map(|own| format!(r#""h{own}","#)).collect();
    let row = format!(r#""{}#{}","#, ".".repeat(44), ".".repeat(15));
    format!(
        r#"(map: [{}], order: ["mara", {order}], units: [(id: "mara", name: "Mara", side: "blue", at: (1, 1)), {hidden}])"#,
        row.repeat(4)
    )
}

#[derive(Debug, Default, PartialEq)]
struct Perceived {
    cameras: Vec<Rect>,
    events: Vec<Event>,
    sounds: Vec<Sound>,
    orders: Vec<Vec<String>>,
    log: Vec<Line>,
    explored: CellSet,
}

#[test]
fn the_players_screen_is_the_same_whatever_happens_out_of_sight() {
    let watch = |seed| {
        let (mut game, mut all) =
            (fight(&sealed_room(seed), seed, Commander::Person), Perceived::default());
        game.until(|game| game.is_waiting_for_player() && game.second::<Playback>().is_idle());
        let mut cues = game.world().resource::<Messages<Cue>>().get_cursor_current();
        let mut sounds = game.world().resource::<Messages<PlaySound>>().get_cursor_current();
        let mut boards =
            game.world_mut().query_filtered::<Entity, (With<SecondWindow>, With<Subject>)>();
        let board = boards.single(game.world()).unwrap();
        game.press(Action::EndTurn);
        game.until(|game| {
            all.cameras.push(game.second::<Framing>().visible());
            all.orders.push(game.players_order());
            let own = cues.read(game.world().resource()).filter(|cue| cue.board == board);
            all.events.extend(own.map(|cue| cue.event.clone()));
            all.sounds.extend(sounds.read(game.world().resource()).map(|played| played.sound));
            game.is_waiting_for_player() && game.second::<Playback>().is_idle()
        });
        all.cameras.dedup();
        all.orders.dedup();
        (all.log, all.explored) =
            (game.players_log(), game.second::<Subject>().extras.explored.clone());
        (all, game.fight().session.log(Viewer::All).to_vec())
    };
    let (first, truth) = watch(0);
    assert_eq!(
        (&first.orders, &first.sounds),
        (&vec![vec!["Mara".to_owned()]], &vec![Sound::Turn])
    );
    for seed in 1..4 {
        let (other, its_truth) = watch(seed);
        assert_ne!(its_truth, truth);
        assert_eq!(other, first, "{seed}");
    }
}

const ROOMS: &str = r#"(map: ["....#....#....", "....+....+....", "....#....#...."], units: [
    (id: "mara", name: "Mara", like: "pyro", side: "blue", at: (0, 1)),
    (id: "near", name: "Nearby", like: "guard", side: "red", at: (7, 0), hp: 6, speed: "0 yd"),
    (id: "far", name: "Faraway", like: "bruiser", side: "red", at: (13, 2), hp: 6, speed: "0 yd")])"#;

#[test]
fn in_random_fights_the_screen_names_and_shows_only_what_the_party_has_met() {
    for seed in 0..3 {
        let (mut game, mut explored) = (fight(ROOMS, seed, Commander::Ai(Skill::Quick)), 0);
        game.until(|game| {
            let (log, order) = (game.players_log(), game.players_order());
            let now = game.second::<Subject>().extras.explored.cells().count();
            assert!(std::mem::replace(&mut explored, now) <= now);
            let party = game.fight().session.view(Viewer::Side(crate::client::fight::PLAYER));
            for (unit, name) in party.units[1..].iter().zip(["Nearby", "Faraway"]) {
                let is_named = order.iter().any(|own| own == name)
                    || log.iter().any(|Line(_, words)| words.contains(name));
                assert!(!is_named || unit.has_been_met(), "{seed}: {name}");
            }
            game.is_over()
        });
        assert!(explored > 30, "{seed}: {explored}");
    }
}

#[test]
fn ground_that_was_seen_stays_on_the_screen_and_in_the_save() {
    let text = ROOMS
        .replace("at: (0, 1)", "at: (3, 1)")
        .replacen("+", "/", 1)
        .replace("units:", r#"order: ["mara", "near", "far"], units:"#);
    let (mut game, beyond) = (fight(&text, 1, Commander::Person), Cell::new(8, 1));
    game.until(|game| game.is_waiting_for_player());
    game.click(Cell::new(3, 0));
    game.until(|game| game.is_waiting_for_player());
    let subject = game.second::<Subject>().clone();
    assert!(crate::session::is_out_of_sight(&subject.view(), beyond));
    assert!(
        subject.extras.explored.contains(beyond)
            && !subject.extras.explored.contains(Cell::new(11, 1))
    );
    let saved = Session::from_save_text(&game.fight().session.save_text()).unwrap();
    assert_eq!(saved.extras.explored, subject.extras.explored);
}

#[test]
fn under_miniatures_a_cell_is_an_inch_and_the_map_holds_still() {
    let mut game = fight(&sealed_room(0), 0, Commander::Person);
    game.screen().is_for_miniatures = true;
    game.frames(3);
    let before = game.second::<Framing>().clone();
    assert!((before.scale() - 1280_f32.hypot(720.0) / 43.0).abs() < 0.01);
    game.screen().ping = Some(vec2(43.0, 1.0));
    game.frames(60);
    assert_eq!(game.second::<Framing>().visible(), before.visible());
    game.screen().is_for_miniatures = false;
    game.screen().ping = Some(vec2(43.0, 1.0));
    game.frames(60);
    assert!(game.second::<Framing>().visible().contains(vec2(43.0, 1.0)));
}

#[test]
fn the_gms_aim_shows_only_when_asked_for() {
    let mut game = fight(
        &ROOMS.replace("units:", r#"order: ["mara", "near", "far"], units:"#),
        1,
        Commander::Person,
    );
    game.until(|game| game.is_waiting_for_player());
    let own = game.pixel_of(Cell::new(2, 1));
    game.point_at(own);
    let is_aimed = (0..7).any(|slot| {
        game.press(Action::Slot(slot));
        game.fight().selection.preview.aim.as_ref().is_some_and(|aim| !aim.cells.is_empty())
    });
    assert!(is_aimed);
    for shows_aim in [false, true] {
        game.screen().shows_aim = shows_aim;
        game.frames(2);
        assert_eq!(*game.second::<Marks>() != Marks::default(), shows_aim);
    }
}

#[test]
fn closing_the_players_window_leaves_the_table_open() {
    let mut game = fight(ROOMS, 1, Commander::Person);
    let window = game.screen().window.unwrap();
    game.world_mut().write_message(WindowCloseRequested { window });
    game.frames(3);
    assert!(game.all::<SecondWindow>().is_empty() && game.should_exit().is_none());
}
