//! Rosters and portraits: naming their units, keeping them between scenes, and bad files.

use std::{fs, io::Cursor};

use image::{ImageFormat, Rgb, RgbImage};
use mindfield::{
    content::{Pool, Psi, Role, Rounds, Sheet, UnitId, WrittenUnit},
    editor::{Autosave, Change, Draft, KeptChange, LibraryPiece, Piece},
    grid::Cell,
    rules::{Battle, Command, Edit, Overrule, Viewer},
    script::Runner,
    session::{Session, TableView},
    storage::LevelFile,
};

use crate::support::Desk;

const ROSTER: &str = r#"// Friday's party.
(
    gear: {"orb": (weight: "1 lb")},
    characters: [
        // Played by Sam.
        (id: "mara", name: "Mara", like: "pyro", /* earned */ hp: 30, portrait: "mara.png", items: ["grenade", "orb"]),
        (id: "kit", name: "Kit", psi: Latent(talent: Port, score: 2)), // Pool not rolled yet.
    ],
    monsters: [(id: "ogre", name: "Ogre", like: "brute", size: 3, phases: [(hp: 10, text: "It rages.", armor: 0)])],
)"#;
const SCENE: &str = r#"(include: ["people/party.roster.ron"], map: ["........", "........", "........"], order: ["mara", "kit", "boss"],
    gear: {"idol": (weight: "1 lb")}, items: [(item: "idol", at: (1, 0)), (item: "medkit", at: (0, 0))],
    units: [
        (id: "mara", like: "mara", side: "blue", at: (0, 0)),
        (id: "kit", like: "kit", side: "blue", at: (0, 2)),
        (id: "boss", like: "ogre", side: "red", at: (5, 0)),
    ])"#;
const PARTY: &str = "people/party.roster.ron";

fn png(width: u32, height: u32, shade: u8) -> Vec<u8> {
    let (picture, mut bytes) =
        (RgbImage::from_pixel(width, height, Rgb([shade; 3])), Cursor::new(Vec::new()));
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn desk() -> Desk {
    let desk = Desk::with("one.ron", SCENE);
    fs::create_dir(desk.path("people")).unwrap();
    desk.write(PARTY, ROSTER);
    desk.write("people/mara.png", png(8, 12, 90));
    desk
}

fn open(desk: &Desk, name: &str) -> Draft {
    Draft::open(&desk.path(name)).unwrap_or_else(|error| panic!("{}", error.summary()))
}

/// As a level that is opened now finds it.
fn on_disk(desk: &Desk, id: &str) -> Sheet {
    open(desk, "one.ron").rosters().get(id).unwrap().sheet.clone()
}

fn overrule(session: &mut Session, overrule: Overrule) {
    session.give(Viewer::All, Command::Edit(Edit::Overrule(overrule)), true).unwrap();
}

/// Mara has 11 HP and 2 psi left, and Kit is down.
fn fought(draft: &Draft) -> Session {
    let mut session = Session::start(draft.file(), 1);
    overrule(&mut session, Overrule::Hp(UnitId(0), 11));
    overrule(&mut session, Overrule::Psi(UnitId(0), Psi::points(2)));
    overrule(&mut session, Overrule::Hp(UnitId(1), 0));
    overrule(&mut session, Overrule::Hp(UnitId(2), 20));
    session
}

fn place(draft: &mut Draft, id: &str, x: i32) -> Result<(), String> {
    let entry = draft.level().library.roster_entry(id).unwrap().clone();
    draft.apply([Change::Add(LibraryPiece::Kept(Box::new(entry)), "blue".into(), Cell::new(x, 0))])
}

#[test]
fn like_gives_all_of_a_rosters_unit() {
    let desk = desk();
    let file = LevelFile::open(&desk.path("one.ron")).unwrap();
    let [mara, _, boss] = &file.level.units[..] else { panic!() };
    assert_eq!((&*mara.name, mara.hp, mara.items.len()), ("Mara", 30, 2));
    assert_eq!((&*boss.name, boss.size.across, boss.hp, boss.phases.len()), ("Ogre", 3, 44, 1));
    let face = &file.extras().portraits.get(mara.portrait.as_deref()).unwrap().face.clone();
    assert_eq!((face.width, face.height), (8, 8));
    assert_eq!(desk.run(&format!("check . {PARTY}")).status, 0);
    assert!(desk.run(&format!("sim {PARTY}")).err.contains("it is a roster"));
}

#[test]
fn a_roster_is_made_at_the_table_and_used_in_a_second_scene() {
    let (desk, elsewhere) = (Desk::new(), Desk::with("Mara.png", png(600, 300, 40)));
    let mut first = Draft::blank();
    for (kind, x) in [("pyro", 0), ("guard", 2), ("guard", 4)] {
        let stock = LibraryPiece::Unit(Some(kind.into()));
        first.apply([Change::Add(stock, "blue".into(), Cell::new(x, 0))]).unwrap();
    }
    first.give_portrait(0, &elsewhere.path("Mara.png")).unwrap();
    let roster = first.new_roster(&desk.path("party.roster.ron")).unwrap();
    first.keep(0, Role::Character, roster).unwrap();
    first.keep(1, Role::Monster, roster).unwrap();
    first.change_kept("own_guard", KeptChange::Set("hp", Some("99".into()))).unwrap();
    first.give_kept_portrait("own_guard", &elsewhere.path("Mara.png")).unwrap();
    // The guard that was not kept is still the shipped one.
    assert_eq!(Vec::from_iter(first.level().units.iter().map(|unit| unit.hp)), [24, 99, 16]);
    assert!(first.new_roster(&desk.path("party.roster.ron")).unwrap_err().contains("already"));

    let mut second = Draft::blank();
    second.open_roster(&desk.path("party.roster.ron")).unwrap();
    for (id, x) in [("own_pyro", 0), ("own_guard", 1), ("own_guard", 2)] {
        place(&mut second, id, x).unwrap();
    }
    assert!(place(&mut second, "own_pyro", 3).is_err());
    second.save(&desk.path("two.ron")).unwrap();
    assert!(desk.read("two.ron").contains("\"party.roster.ron\""));
    let file = LevelFile::open(&desk.path("two.ron")).unwrap();
    let names = Vec::from_iter(file.level.units.iter().map(|unit| &*unit.name));
    assert_eq!(names, ["Pyro", "Guard", "Guard 2"]);
    assert_eq!(
        file.portraits.get(file.level.units[0].portrait.as_deref()).unwrap().face.width,
        256
    );
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 3);
}

#[test]
fn a_fight_is_carried_back_and_the_comments_stay() {
    let desk = desk();
    let mut draft = open(&desk, "one.ron");
    let session = fought(&draft);
    let all = session.view(Viewer::All);
    assert_eq!(draft.carry_back(&all).unwrap(), "Carried back: Mara, Kit.");
    let (mara, kit) = (on_disk(&desk, "mara"), on_disk(&desk, "kit"));
    assert_eq!((mara.hurt, mara.pool), (19, Pool::Fixed(mara.psi_spent + Psi::points(2))));
    assert_eq!((kit.hp - kit.hurt, kit.pool), (1, Pool::Fixed(all.units[1].pool.full)));
    assert_eq!(on_disk(&desk, "ogre").hurt, 0);
    let text = desk.read(PARTY);
    for comment in ["// Friday's party.", "// Played by Sam.", "/* earned */", "// Pool not"] {
        assert!(text.contains(comment), "{text}");
    }
    assert!(draft.is_saved() && draft.change_on_disk().is_none());
    draft.carry_back(&all).unwrap();
    assert_eq!(desk.read(PARTY), text);
    draft.undo();
    draft.save(&desk.path("one.ron")).unwrap();
    assert_eq!(desk.read(PARTY).trim_end(), ROSTER);
}

#[test]
fn items_are_carried_back_unless_only_the_scene_knows_them() {
    let desk = desk();
    let script =
        r#"script: [Take("medkit"), EndTurn, EndTurn, EndTurn, Move(1, 0), Take("idol")], units:"#;
    desk.write("one.ron", SCENE.replace("units:", script));
    let mut draft = open(&desk, "one.ron");
    let mut battle = Battle::start(draft.level(), 1).0;
    Runner::new(draft.level()).run_to_end(&mut battle, &mut Vec::new()).unwrap();
    let said = draft.carry_back(&battle.view(Viewer::All)).unwrap();
    assert!(said.contains("Mara's idol"), "{said}");
    draft.apply([Change::Set(Piece::Unit(2), "items", Some(r#"["idol"]"#.into()))]).unwrap();
    assert!(draft.keep(2, Role::Monster, 0).unwrap_err().contains("only this scene"));
    let mut items = on_disk(&desk, "mara").items;
    items.sort();
    assert_eq!(items, ["grenade", "medkit", "orb"]);
}

#[test]
fn an_hour_gives_back_some_psi_and_a_night_heals() {
    let desk = desk();
    let mut draft = open(&desk, "one.ron");
    draft.carry_back(&fought(&draft).view(Viewer::All)).unwrap();
    let spent = on_disk(&desk, "mara").psi_spent;
    draft.rest(Rounds::HOUR, 1).unwrap();
    let mara = on_disk(&desk, "mara");
    assert!(mara.hurt == 19 && mara.psi_spent < spent);
    draft.rest(Rounds::DAY, 1).unwrap();
    let mara = on_disk(&desk, "mara");
    assert_eq!((mara.hurt, mara.psi_spent, on_disk(&desk, "kit").hurt), (0, Psi::ZERO, 0));
}

#[test]
fn a_saved_fight_holds_its_roster_and_is_carried_back_to_the_file_as_it_is_now() {
    let desk = desk();
    fought(&open(&desk, "one.ron")).save(&desk.path("one.mfsave")).unwrap();
    desk.write(PARTY, ROSTER.replace("hp: 30", "hp: 34, armor: 2"));
    let mut session = Session::open(&desk.path("one.mfsave")).unwrap();
    let (id, like, side) = (Some("late".into()), Some("mara".into()), Some("red".into()));
    let late = WrittenUnit { id, like, side, at: Some(Cell::new(3, 1)), ..WrittenUnit::default() };
    overrule(&mut session, Overrule::Reinforce(Box::new(late)));
    let all = session.view(Viewer::All);
    assert!(session.extras.portraits.get(all.units[3].body.portrait.as_deref()).is_some());
    let mut draft = Draft::new(session.level_file().unwrap(), None);
    assert!(draft.carry_back(&all).unwrap_err().contains(PARTY));
    draft.find_rosters_beside(&desk.path("one.mfsave"));
    draft.carry_back(&all).unwrap();
    let mara = on_disk(&desk, "mara");
    assert_eq!((mara.hp, mara.armor, mara.hurt), (34, 2, 19));
}

#[test]
fn a_scripted_fight_still_passes_once_its_wounds_are_carried_back() {
    let desk = desk();
    let mut draft = open(&desk, "one.ron");
    Session::start(draft.file(), 1).as_script().unwrap().write(&desk.path("told.ron")).unwrap();
    draft.carry_back(&fought(&draft).view(Viewer::All)).unwrap();
    let ran = desk.run("run told.ron");
    assert_eq!(ran.status, 0, "{}", ran.err);
}

#[test]
fn a_scene_saved_in_another_folder_takes_copies_and_replaces_nothing() {
    let (desk, other) = (desk(), Desk::with("mara.jpeg", "someone else's"));
    let mut draft = open(&desk, "one.ron");
    draft.give_portrait(2, &desk.path("people/mara.png")).unwrap();
    draft.save(&other.path("one.ron")).unwrap();
    assert_eq!(
        (other.run("check one.ron").status, &*other.read("mara.jpeg")),
        (0, "someone else's")
    );
    assert_eq!(draft.file().extras().portraits.0.len(), 1);
    draft.carry_back(&fought(&draft).view(Viewer::All)).unwrap();
    assert_eq!((on_disk(&other, "mara").hurt, on_disk(&desk, "mara").hurt), (19, 0));
    assert!(draft.open_roster(&desk.path(PARTY)).unwrap_err().contains("outside"));
}

#[test]
fn a_restored_scene_keeps_its_portraits_and_finds_its_roster() {
    let (desk, home) = (desk(), Desk::new());
    let mut draft = Draft::blank();
    draft.open_roster(&desk.path(PARTY)).unwrap();
    let mut autosave = Autosave::new(&home.path("")).unwrap();
    autosave.keep(&draft, None, TableView::default()).unwrap();
    let mut draft = autosave.recover().unwrap().draft;
    assert_eq!(draft.file().portraits.0.len(), 1);
    draft.change_kept("kit", KeptChange::Set("hp", Some("7".into()))).unwrap();
    draft.save(&desk.path("two.ron")).unwrap();
    assert!(desk.read("two.ron").contains(PARTY) && on_disk(&desk, "kit").hp == 7);
    assert_eq!(draft.file().extras().portraits.0.len(), 1);
}

#[test]
fn a_bad_portrait_is_named_with_its_cause_and_the_table_still_opens() {
    let desk = desk();
    desk.write("secret.png", png(4, 4, 0));
    desk.write("people/words.png", "not a picture");
    desk.write("people/short.png", &png(64, 64, 0)[..60]);
    for (name, cause) in [
        ("gone.png", "there is no portrait"),
        ("../secret.png", "reads nothing elsewhere"),
        ("words.png", "not a PNG"),
        ("short.png", "damaged"),
    ] {
        let text = ROSTER.replace("mara.png", name);
        desk.write(PARTY, &text);
        let ran = desk.run("check one.ron");
        let says_it = |words: &str| {
            [name, cause, "party.roster.ron:6"].iter().all(|part| words.contains(part))
        };
        assert!(ran.status == 2 && says_it(&ran.err), "{}", ran.err);
        let mut draft = open(&desk, "one.ron");
        assert!(says_it(&draft.file().warnings[0]) && draft.file().portraits.0.is_empty());
        draft.save(&desk.path("one.ron")).unwrap();
        assert!(desk.read(PARTY) == text && desk.read("one.ron").trim_end() == SCENE);
    }
}

#[test]
fn a_bad_roster_is_named_with_its_cause_and_is_never_written_over() {
    let desk = desk();
    let mut draft = open(&desk, "one.ron");
    let session = fought(&draft);
    for (text, cause) in [
        (ROSTER[..200].to_owned(), ""),
        (ROSTER.replace("hp: 30", "hp: 0"), "`hp` must be"),
        (ROSTER.replace("hp: 30", "at: (1, 1)"), "take out `at`"),
        (ROSTER.replace("id: \"kit\"", "id: \"mara\""), "two units have the id"),
        (ROSTER.replace("\"grenade\"", "\"idol\""), "unknown item"),
    ] {
        desk.write(PARTY, &text);
        let ran = desk.run("check one.ron");
        let refusals = [
            ran.err,
            draft.carry_back(&session.view(Viewer::All)).unwrap_err(),
            draft.open_roster(&desk.path(PARTY)).unwrap_err(),
        ];
        for why in refusals {
            assert!(why.contains("party.roster.ron") && why.contains(cause), "{why}");
        }
        assert_eq!((ran.status, desk.read(PARTY)), (2, text));
    }
    fs::remove_file(desk.path(PARTY)).unwrap();
    assert!(desk.run("check one.ron").err.contains(PARTY));
    assert!(draft.rest(Rounds::HOUR, 1).unwrap_err().contains("party.roster.ron"));
    desk.write(PARTY, ROSTER);
    assert!(draft.change_kept("mara", KeptChange::Remove).unwrap_err().contains("on the map"));
    assert!(draft.drop_roster(0).is_err() && desk.read(PARTY) == ROSTER);
}
