//! The GM's table.

use bevy::{prelude::*, window::WindowCloseRequested};

use super::{Game, YARD, level};
use crate::{
    client::{
        board::{Board, Framing, parts_for_tests::TerrainChunk},
        gm::GmTable,
        menus::MenuAction,
        playback::{Loading, Subject},
        states::Screen,
    },
    editor::{Document, Draft},
    launch::Opening,
};

fn table(text: &str) -> Game {
    Game::open(Opening::Table(Document::Scene(Box::new(Draft::new(level(text), None)))), |_| {})
}

/// Where the bar along the top has them.
const FILE_MENU: Vec2 = vec2(25.0, 18.0);
const MAIN_MENU: Vec2 = vec2(50.0, 189.0);
const PLAYERS_VIEW: Vec2 = vec2(615.0, 18.0);

#[test]
fn the_table_opens_from_the_main_menu_and_goes_back_to_it() {
    let mut game = Game::at(None, |_| {});
    game.pick(MenuAction::Open(Screen::Table));
    assert_eq!((game.state(), game.all::<Board>().len()), (Screen::Table, 1));
    assert!(game.board::<Subject>().view().units.is_empty());
    game.click_at(FILE_MENU);
    game.click_at(MAIN_MENU);
    game.update();
    assert_eq!(game.state::<Screen>(), Screen::Home);
}

#[test]
fn a_dropped_file_opens_in_the_background() {
    let mut game = Game::at(None, |_| {});
    game.pick(MenuAction::Open(Screen::Table));
    let path_buf = game.home.path().join("yard.ron");
    std::fs::write(&path_buf, YARD).unwrap();
    game.world_mut()
        .write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
    game.update();
    assert!(game.board::<Subject>().view().units.is_empty());
    game.until(|game| game.board::<Subject>().view().units.len() == 3);
}

#[test]
fn closing_the_window_asks_before_it_loses_an_edit() {
    let mut game = Game::at(None, |_| {});
    game.pick(MenuAction::Open(Screen::Table));
    game.click((3, 3).into());
    assert!(game.board::<Subject>().view().map.terrain((3, 3).into()).unwrap().is_solid());
    for (mut game, exits) in [(game, false), (table(YARD), true)] {
        game.world_mut().write_message(WindowCloseRequested { window: Entity::PLACEHOLDER });
        game.update();
        assert_eq!(game.should_exit().is_some(), exits);
    }
}

#[test]
fn what_the_players_cannot_see_shapes_nothing_on_their_board() {
    let plans =
        [YARD.into(), YARD.replacen("......#...", "......#_#o", 1).replace("(9, 0)", "(9, 1)")]
            .map(|text: String| {
                let mut game = table(&text);
                let whole: Vec<_> = game
                    .all::<TerrainChunk>()
                    .into_iter()
                    .filter_map(|chunk| chunk.plan.clone())
                    .collect();
                game.click_at(PLAYERS_VIEW);
                // The GM's board is covered until the players' has been made.
                assert!(
                    game.board::<Subject>().keeps_secrets() && game.all::<Loading>().len() == 1
                );
                game.wait_for_boards();
                assert!(game.board::<Framing>().is_placed());
                (
                    whole,
                    Vec::from_iter(
                        game.all::<TerrainChunk>()
                            .into_iter()
                            .filter_map(|chunk| chunk.plan.clone()),
                    ),
                )
            });
    assert!(plans[0].0 != plans[1].0 && plans[0].1 == plans[1].1);
}

#[test]
fn a_link_opens_close_on_its_pinned_area_and_says_whom_that_catches() {
    let rows = vec![".".repeat(90); 60];
    let text = format!(
        r#"(map: {rows:?}, areas: [(label: "Blast", shape: Burst("2 yd"), at: Cell(80, 50))],
        units: [(id: "a", name: "Scout", side: "blue", at: (76, 50)), (id: "g", name: "Guard", side: "red", at: (81, 50))])"#
    );
    let link = format!("scene={}", level(&text).to_link().unwrap());
    let mut game = Game::open(Opening::of_link(&link).unwrap(), |_| {});
    let notice = game.world().resource::<GmTable>().notice.clone();
    assert_eq!(notice, Some(Ok("Blast catches Guard and nobody else.".into())));
    let seen = game.board::<Framing>().visible();
    assert!(seen.contains(vec2(80.5, 50.5)) && seen.width() < 40.0);
}
