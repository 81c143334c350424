//! Clicks, keys, screens and a fight's modes.

use std::time::Duration;

use bevy::{
    prelude::*,
    winit::{UpdateMode, WinitSettings},
};

use super::{Game, YARD, level};
use crate::{
    ai::Skill,
    campaign::Course,
    client::{
        board::{Board, Framing, OnBoard},
        input::PlayerInput,
        keys::Action,
        menus::MenuAction,
        playback::{Playback, Subject},
        states::{FightMode, Overlay, Screen},
    },
    content::{ScriptStep, SideId},
    grid::Cell,
    launch::Start,
    profile::Pace,
    rules::{UnitId, Viewer},
    session::Commander,
};

const MARA: UnitId = UnitId(0);

fn at_the_first_decision() -> Game {
    let mut game = Game::playing(level(YARD), None);
    game.until(|game| game.is_waiting_for_player());
    game
}

#[test]
fn a_click_on_the_board_walks_and_a_click_on_a_panel_does_not() {
    let mut game = at_the_first_decision();
    game.click(Cell::new(2, 1));
    assert_eq!(game.fight().view().unit(MARA).at, Some(Cell::new(2, 1)));
    game.until(|game| game.is_waiting_for_player());

    // Cell (3, 1) is brought under each panel in turn.
    for panel in [vec2(1150.0, 400.0), vec2(700.0, 612.0)] {
        game.send(PlayerInput::Zoom(10.0));
        let now = game.board::<Framing>().to_screen(vec2(3.5, 1.5));
        game.send(PlayerInput::Pan((panel.x - now.x, panel.y - now.y).into()));
        let under = game.board::<Framing>().to_board((panel.x, panel.y).into());
        assert!(game.fight().selection.reach.contains(&crate::art::cell_under(under)), "{under}");
        game.click_at(panel);
        assert_eq!(game.fight().view().unit(MARA).at, Some(Cell::new(2, 1)));
    }
}

#[test]
fn the_board_has_two_thirds_of_the_window() {
    for mut game in [at_the_first_decision(), Game::playing(Course::level("cover"), None)] {
        assert!(game.board::<Framing>().screen().area() >= 1280.0 * 720.0 * 2.0 / 3.0);
    }
}

#[test]
fn a_still_board_sleeps_and_wakes_for_the_mouse() {
    let is_asleep = |game: &Game| {
        game.world().resource::<WinitSettings>().focused_mode
            == UpdateMode::reactive_low_power(Duration::from_secs(5))
    };
    let mut game = at_the_first_decision();
    game.wait_for_boards();
    game.frames(10 * 60);
    assert!(is_asleep(&game));
    game.point_at(vec2(300.0, 300.0));
    game.frames(60);
    assert!(!is_asleep(&game));
    game.wait_for_boards();
    game.frames(4 * 60);
    assert!(is_asleep(&game));
}

#[test]
fn the_menu_holds_an_animation_and_two_presses_skip_it() {
    let mut game = at_the_first_decision();
    game.click(Cell::new(5, 1));
    game.press(Action::Cancel);
    game.frames(200);
    assert_eq!((game.state(), game.board::<Playback>().is_idle()), (Overlay::Menu, false));
    for action in [Action::Cancel, Action::Confirm, Action::Confirm] {
        game.press(action);
    }
    assert_eq!((game.state(), game.board::<Playback>().is_idle()), (Overlay::None, true));
}

#[test]
fn each_screen_has_its_own_boards_and_leaves_nothing_behind() {
    let mut game = Game::at(None, |_| {});
    for (choice, screen, boards) in [
        (MenuAction::Open(Screen::Lessons), Screen::Lessons, 10),
        (MenuAction::Lesson(0), Screen::Fight, 1),
        (MenuAction::Open(Screen::Settings), Screen::Settings, 0),
        (MenuAction::Back, Screen::Fight, 1),
        (MenuAction::Leave, Screen::Home, 0),
        (MenuAction::NewCampaign, Screen::Camp, 1),
        (MenuAction::Train(0), Screen::Training, 0),
    ] {
        game.pick(choice);
        assert_eq!((game.state(), game.all::<Board>().len()), (screen, boards));
        assert_eq!(game.all::<OnBoard>().is_empty(), boards == 0);
    }
}

#[test]
fn the_zoom_is_kept_over_a_visit_to_the_settings() {
    let mut game = at_the_first_decision();
    game.send(PlayerInput::Zoom(0.5));
    let before = game.board::<Framing>().visible();
    game.pick(MenuAction::Open(Screen::Settings));
    game.pick(MenuAction::Back);
    assert_eq!(game.board::<Framing>().visible(), before);
}

#[test]
fn two_players_change_seats_behind_a_curtain() {
    let mut game = Game::playing(level(YARD), Some(vec![Commander::Person; 2]));
    game.until(|game| game.is_waiting_for_player());
    game.press(Action::EndTurn);
    game.until(|game| game.state::<Overlay>() != Overlay::None);
    assert_eq!(
        (game.state(), game.board::<Subject>().viewer),
        (Overlay::Curtain(SideId(1)), Viewer::Side(SideId(0)))
    );
    game.send(PlayerInput::Uncover);
    assert_eq!(
        (game.state(), game.board::<Subject>().viewer),
        (Overlay::None, Viewer::Side(SideId(1)))
    );
}

#[test]
fn a_fight_ends_in_a_summary_and_can_be_replayed() {
    let start =
        Start::Level(Box::new(Course::level("ward")), Some(vec![Commander::Ai(Skill::Quick); 2]));
    let mut game = Game::at(Some(start), |settings| settings.pace = Pace::Instant);
    assert_eq!(game.state::<FightMode>(), FightMode::Play);
    game.until(|game| game.state::<Overlay>() == Overlay::Outcome);
    game.pick(MenuAction::Replay);
    assert_eq!((game.state(), game.fight().session.place_in_history().0), (FightMode::Replay, 0));
    game.press(Action::Cursor(1, 0));
    assert_eq!(game.fight().session.place_in_history().0, 1);
    game.press(Action::Cancel);
    assert_eq!(
        (game.state(), game.state(), game.is_over()),
        (FightMode::Play, Overlay::Outcome, true)
    );
}

#[test]
fn a_lesson_refuses_what_it_has_not_asked_for() {
    let mut game = Game::playing(Course::level("cover"), None);
    game.until(|game| game.is_waiting_for_player());
    assert_eq!(game.state::<FightMode>(), FightMode::Lesson);
    let before = game.fight().session.revision();
    game.press(Action::EndTurn);
    assert_eq!(game.fight().session.revision(), before);
    let marker = game.fight().prompt(&default()).unwrap().place.unwrap();
    game.click(crate::art::cell_under(marker));
    assert_ne!(game.fight().session.revision(), before);
}

const BRAWL: &str = r#"(map: ["........"], seed: 1, order: ["bram", "thug"], units: [
    (id: "bram", like: "bruiser", side: "blue", at: (0, 0), speed: "4 yd"), (id: "thug", side: "red", at: (5, 0), hp: 90)])"#;

fn brawl(ends_turns: bool) -> Game {
    let start = Start::Level(Box::new(level(BRAWL)), Some(vec![Commander::Person; 2]));
    let mut game = Game::at(Some(start), |settings| settings.ends_turns = ends_turns);
    game.until(|game| game.is_waiting_for_player());
    game
}

#[test]
fn a_click_on_an_enemy_walks_and_attacks_and_a_spent_turn_ends_itself() {
    for ends_turns in [true, false] {
        let mut game = brawl(ends_turns);
        let enemy = game.pixel_of(Cell::new(5, 0));
        game.point_at(enemy);
        game.until(|game| {
            game.fight().selection.preview.victims.iter().any(|victim| victim.chance.is_some())
        });
        assert_eq!(
            game.fight().selection.preview.route.as_ref().map(|route| route.cells.len()),
            Some(4)
        );
        game.click(Cell::new(5, 0));
        game.frames(400);
        let log: Vec<_> =
            game.fight().session.log(Viewer::All).iter().map(|line| line.1.as_str()).collect();
        assert!(log.contains(&"bram attacks thug with Crowbar."), "{log:?}");
        assert_eq!(log.contains(&"thug's turn"), ends_turns);
    }
}

#[test]
fn ending_a_turn_that_has_ended_itself_does_not_waste_the_next() {
    let pair = BRAWL.replace(
        r#"["bram", "thug"], units: ["#,
        r#"["bram", "pal", "thug"], units: [(id: "pal", side: "blue", at: (7, 0)),"#,
    );
    let mut game = Game::playing(level(&pair), None);
    let pal = Some(UnitId(0));
    game.until(|game| game.is_waiting_for_player());
    game.click(Cell::new(5, 0));
    game.until(|game| game.fight().in_hand() == pal);
    for is_kept in [true, false] {
        game.press(Action::EndTurn);
        assert_eq!(game.fight().view().turn.active() == pal, is_kept);
    }
}

#[test]
fn a_key_pressed_during_a_walk_is_kept_but_ends_only_one_turn() {
    let mut game = brawl(false);
    game.click(Cell::new(3, 0));
    game.press(Action::EndTurn);
    game.press(Action::EndTurn);
    assert_eq!(game.fight().view().turn.active(), Some(UnitId(0)));
    game.until(|game| game.state::<Overlay>() != Overlay::None);
    game.send(PlayerInput::Uncover);
    game.wait_for_boards();
    game.frames(60);
    assert_eq!((game.fight().view().turn.round, game.fight().in_hand()), (1, Some(UnitId(1))));
}

/// By pressing what it says to press, and clicking where it points.
#[test]
fn each_lesson_can_be_followed_to_where_the_player_is_left_alone() {
    for name in &Course::shipped().lessons {
        let start = Start::Level(Box::new(Course::level(name)), None);
        let mut game = Game::at(Some(start), |settings| settings.pace = Pace::Instant);
        for presses in 0.. {
            game.until(|game| {
                game.is_waiting_for_player()
                    || game.fight().awaits_reading()
                    || !game.fight().is_guided()
            });
            if !game.fight().is_guided() {
                break;
            }
            assert!(presses < 40, "{name} is stuck: {:?}", game.fight().selection.complaint);
            let prompt = game.fight().prompt(&default()).unwrap();
            match (prompt.action, prompt.place) {
                _ if game.fight().awaits_reading() => game.press(Action::Confirm),
                (Some(action), _) => game.press(action),
                (None, Some(place)) => game.click(crate::art::cell_under(place)),
                (None, None) => game.send(PlayerInput::Back),
            }
        }
        let last_words =
            Course::level(name).level.script.into_iter().rev().find_map(|step| match step {
                ScriptStep::Say(words) | ScriptStep::Show(_, words) => Some(words),
                _ => None,
            });
        assert_eq!(
            game.fight().coach.as_ref().unwrap().words.clone().map(|(words, _)| words),
            last_words,
            "{name}"
        );
    }
}

#[test]
fn the_panels_of_a_still_fight_ask_for_no_more_frames() {
    let mut game = Game::playing(level(YARD), None);
    for _ in 0..6 {
        game.until(|game| game.is_waiting_for_player());
        game.frames(30);
        assert!(!game.egui().has_requested_repaint(), "{:?}", game.egui().repaint_causes());
        game.press(Action::EndTurn);
    }
}
