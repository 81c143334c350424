//! A secret door is a wall to every side until it sees the door opened, and a locked one stays locked.

use mindfield::{
    content::{SideId, Source},
    editor::{Change, Draft},
    grid::{Door, WallKind},
    import::Edge,
    rules::{Battle, Command, Edit, Overrule, Refusal, Viewer},
    session::Session,
    storage::LevelFile,
};

use crate::support::scene_svg;

const BLUE: Viewer = Viewer::Side(SideId(0));
const RED: Viewer = Viewer::Side(SideId(1));
const DOOR: Door = Door::Thin(2);

/// Mara stands beside the middle of a wall, and a guard is shut away from it.
fn scene(walls: &str) -> LevelFile {
    let text = format!(
        r#"(map: ["....#.", "....#.", "....#."], {walls}, order: ["mara", "guard"],
            units: [(id: "mara", side: "blue", at: (1, 1)), (id: "guard", side: "red", at: (5, 1))])"#
    );
    LevelFile::from_source(Source::new("test", text)).unwrap()
}

fn with_door(flags: &str) -> LevelFile {
    scene(&format!(
        "walls: [[(2, 0), (2, 1)], [(2, 2), (2, 3)]], doors: [(from: (2, 1), to: (2, 2), {flags})]"
    ))
}

#[test]
fn a_side_learns_of_a_secret_door_only_by_seeing_it_opened() {
    let saved = Session::start(&with_door("secret: true, locked: true"), 1).save_text();
    let mut session = Session::from_save_text(&saved).unwrap();
    let states =
        |session: &Session| [Viewer::All, BLUE, RED].map(|own| session.view(own).map.is_open(DOOR));
    let sees_past =
        |session: &Session| session.view(BLUE).map.sees_cell((1, 1).into(), (3, 1).into());
    assert_eq!((states(&session), sees_past(&session)), ([Some(false), None, None], false));
    assert!(session.give(BLUE, Command::Door(DOOR), true).is_err());
    for open in [true, false] {
        session
            .give(Viewer::All, Command::Edit(Edit::Overrule(Overrule::Door(DOOR, open))), true)
            .unwrap();
        assert_eq!((states(&session), sees_past(&session)), ([Some(open), Some(open), None], open));
    }
    assert_eq!(session.give(BLUE, Command::Door(DOOR), true), Ok(()));
}

#[test]
fn a_picture_shows_a_secret_door_as_an_unbroken_wall() {
    for viewer in [Viewer::All, BLUE] {
        let draw = |file: LevelFile| {
            scene_svg(&file.extras(), &Battle::at_first_sight(&file.level).view(viewer), None)
                .unwrap()
        };
        let wall = draw(scene("walls: [[(2, 0), (2, 3)]]"));
        assert!(draw(with_door("secret: true, locked: true")) == wall);
        assert!(draw(with_door("secret: false")) != wall);
    }
}

#[test]
fn a_locked_door_does_not_open_by_hand() {
    let battle = Battle::start(&with_door("locked: true").level, 1).0;
    assert_eq!(battle.view(BLUE).check(&Command::Door(DOOR)).err(), Some(Refusal::Locked));
}

#[test]
fn a_door_that_is_cut_short_stays_secret_and_locked() {
    let mut draft = Draft::new(with_door("secret: true, locked: true"), None);
    draft
        .apply([Change::DrawWall(WallKind::Wall, Edge((2.0, 1.0).into(), (2.0, 1.4).into()))])
        .unwrap();
    let level = draft.level();
    let door = level.map.doors().next().unwrap();
    assert_eq!(level.map.door_middle(door).cell(), (2, 1).into());
    assert!(level.map.is_secret(door) && level.mechanisms.lock_on(door).is_some());
}
