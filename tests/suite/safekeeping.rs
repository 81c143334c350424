//! The GM's table loses neither its own work nor another program's.

use mindfield::{
    ai::AiPlayer,
    editor::{Autosave, Change, Draft, laid},
    picture::svg_to_png,
    session::{Session, TableView},
    storage::{Bitmap, LevelFile},
};

use crate::support::Desk;

const LEVEL: &str = r#"(name: "First", include: ["own.rules.ron"], map: ["...."])"#;

fn opened() -> (Desk, Draft) {
    let desk = Desk::with("a.ron", LEVEL);
    desk.write("own.rules.ron", "()");
    let draft = Draft::open(&desk.path("a.ron")).unwrap();
    (desk, draft)
}

fn rename(draft: &mut Draft, name: &str) {
    draft.apply([Change::Field("name", Some(format!("{name:?}")))]).unwrap();
}

#[test]
fn a_file_that_changed_on_disk_is_replaced_only_on_purpose() {
    let (desk, mut draft) = opened();
    let (path, typed) = (desk.path("a.ron"), LEVEL.replace("First", "Typed"));
    rename(&mut draft, "Saved");
    draft.save(&path).unwrap();
    assert_eq!(draft.change_on_disk(), None);
    desk.write("a.ron", &typed);
    assert!(draft.save(&path).unwrap_err().cause.contains("another program"));
    assert_eq!(desk.read("a.ron"), typed);
    draft.ignore_change_on_disk();
    draft.save(&path).unwrap();
    assert!(desk.read("a.ron").contains("Saved"));
}

#[test]
fn a_reload_takes_in_included_files_and_can_be_undone() {
    let (desk, mut draft) = opened();
    rename(&mut draft, "Mine");
    desk.write("own.rules.ron", "() // typed");
    assert!(draft.change_on_disk().is_some());
    draft.reload().unwrap();
    assert!(draft.file().included[0].text.contains("typed") && draft.is_saved());
    assert_eq!((draft.level().name.as_str(), draft.change_on_disk()), ("First", None));
    draft.undo();
    assert_eq!((draft.level().name.as_str(), draft.is_saved()), ("Mine", false));
}

#[test]
fn a_half_typed_file_is_neither_loaded_nor_replaced() {
    let (desk, mut draft) = opened();
    desk.write("a.ron", "(name: ");
    assert!(draft.reload().is_err() && draft.save(&desk.path("a.ron")).is_err());
    assert_eq!((draft.level().name.as_str(), desk.read("a.ron").as_str()), ("First", "(name: "));
}

#[test]
fn the_work_of_a_table_that_has_ended_is_recovered_whole() {
    let (desk, mut draft) = opened();
    let png = svg_to_png(r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="2"/>"#);
    let bitmap = Bitmap::new(png.unwrap()).unwrap();
    draft.apply([laid(&draft.level().map, "art.png".into(), bitmap)]).unwrap();
    let mut fight = Session::start(&LevelFile::open("duel".as_ref()).unwrap(), 1);
    fight.extras.picture = draft.file().extras().picture;
    fight.let_ai_decide(&mut AiPlayer::default(), false);

    let root = desk.path("table");
    let mut autosave = Autosave::new(&root).unwrap();
    autosave.keep(&draft, Some(&fight), TableView::PLAYERS).unwrap();
    Autosave::new(&root).unwrap().clear();
    assert!(Autosave::left_in(&root).is_empty(), "its table is still open");
    drop(autosave);
    Autosave::new(&root).unwrap().clear();

    desk.write("a.ron", LEVEL.replace("First", "Typed"));
    let mut left = Autosave::left_in(&root).pop().unwrap();
    let work = left.recover().unwrap();
    assert_eq!(
        (&work.draft.file().source, &work.draft.file().picture),
        (&draft.file().source, &draft.file().picture)
    );
    assert!(!work.draft.is_saved() && work.draft.would_overwrite(&desk.path("a.ron")));
    assert!(work.fight.unwrap().save_text() == fight.save_text());
    assert_eq!(work.table_view, TableView::PLAYERS);
    left.clear();
    drop(left);
    assert!(Autosave::left_in(&root).is_empty());
}
