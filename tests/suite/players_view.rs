//! What the GM's table shows the players tells nothing that their side cannot see.

use mindfield::{
    ai::AiPlayer,
    content::Source,
    rules::{Battle, UnitId, Viewer},
    session::{Line, Session, TableView},
    storage::LevelFile,
};

use crate::support::{project, scene_svg};

const PLAYERS: TableView = TableView::PLAYERS;

/// The party is shut in a room with a guard. `rest` is the map beyond its wall.
fn scene(rest: &str, lurker: &str, more: &str) -> LevelFile {
    let text = format!(
        r#"(name: "Cell", map: ["....#.....", "....#{rest}", "....#....."], {more} units: [
            (id: "mara", name: "Mara", like: "pyro", side: "blue", at: (0, 1)), {lurker}
            (id: "guard", name: "Guard", like: "pyro", side: "red", at: (3, 1))])"#
    );
    LevelFile::from_source(Source::new("cell", text)).unwrap()
}

#[test]
fn an_export_for_the_players_is_the_same_whatever_is_out_of_sight() {
    let export = |file: &LevelFile, viewer| {
        scene_svg(&file.extras(), &Battle::at_first_sight(&file.level).view(viewer), None).unwrap()
    };
    let bare = scene(".....", "", "");
    let full = scene(
        ".#_+.",
        r#"(id: "lurker", side: "red", at: (9, 0)),"#,
        r#"walls: [[(7, 0), (7, 1)]], props: [(id: "safe", name: "Safe", at: (6, 2), weight: "200 lb")],
            areas: [(label: "Trap", shape: Burst("1 yd"), at: Cell(8, 2))],"#,
    );
    assert!(export(&bare, PLAYERS.viewer()) == export(&full, PLAYERS.viewer()));
    assert!(export(&full, PLAYERS.viewer()).contains("Guard"));
    assert!(["Trap", "Safe"].iter().all(|word| export(&full, Viewer::All).contains(word)));
}

fn fought() -> Session {
    let (mut session, mut ai_player) =
        (Session::start(&scene(".....", "", ""), 1), AiPlayer::default());
    while session.battle().turn().outcome.is_none() {
        session.let_ai_decide(&mut ai_player, false);
    }
    session
}

#[test]
fn the_players_log_has_their_own_numbers_and_the_enemys_only_when_asked() {
    let mut session = fought();
    for (enemy_numbers, tells_of_guard) in [(false, false), (true, true)] {
        session.table_view = TableView { for_players: true, enemy_numbers };
        let log = session.log(PLAYERS.viewer());
        let has = |start: &str, part: &str| {
            log.iter().any(|Line(_, words)| words.starts_with(start) && words.contains(part))
        };
        assert!(has("Mara pays", "leaving") && has("Guard takes", "damage"));
        for (start, part) in
            [("Guard takes", "leaving"), ("Guard pays", "leaving"), ("Guard rolls", "(")]
        {
            assert_eq!(has(start, part), tells_of_guard, "{start}");
        }
        let view = session.view(PLAYERS.viewer());
        assert_eq!(
            [0, 1].map(|unit| session.table_view.hides_numbers_of(&view, UnitId(unit))),
            [false, !tells_of_guard]
        );
    }
}

#[test]
fn a_fight_resumes_in_the_view_that_it_was_saved_in() {
    let mut session = fought();
    session.table_view = PLAYERS;
    let resumed = Session::from_save_text(&session.save_text()).unwrap();
    assert_eq!(resumed.table_view, PLAYERS);
    assert_eq!(resumed.log(PLAYERS.viewer()), session.log(PLAYERS.viewer()));

    let mut old = Session::open(&project("tests/frozen/format-1.mfsave")).unwrap();
    assert_eq!(old.table_view, TableView::default());
    old.table_view = PLAYERS;
    assert_eq!(old.log(PLAYERS.viewer()), []);
}
