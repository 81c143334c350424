//! Scenes and levels that are opened from a link.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use mindfield::{
    ai::Skill,
    content::{Source, shipped_levels},
    launch::{Opening, Start},
    rules::Snapshot,
    session::Commander,
    storage::LevelFile,
};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib};

const SCENE: &str = r#"// The traitor is Mara.
(name: "<b>Crypt</b> // of \"bones\"", map: ["....", "...."], include: ["party.roster.ron"], /* A trap lies east. */
    picture: (file: "vault.png"),
    areas: [(label: "Blast", shape: Burst("2 yd"), at: Cell(2, 1))],
    units: [(id: "mara", like: "mara", side: "blue", at: (0, 0)), (id: "g", side: "red", at: (3, 0), portrait: "spy.png")],
    script: [Say("They ambush at dawn.")])"#;
const ROSTER: &str = r#"(characters: [(id: "mara", name: "Mara", like: "pyro", hp: 33, portrait: "mara.png")],
    monsters: [(id: "dragon", like: "brute")])"#;

fn scene() -> LevelFile {
    let roster = Source::new("party.roster.ron", ROSTER);
    LevelFile::assemble(Source::new("/home/gm/crypt.ron", SCENE), vec![roster])
        .unwrap_or_else(|error| panic!("{}", error.summary()))
}

fn packed(text: &[u8]) -> String {
    format!("1.{}", BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text, 1)))
}

#[test]
fn every_shipped_level_comes_whole_through_a_link() {
    for source in shipped_levels() {
        let file = LevelFile::from_source(source).unwrap();
        let sent = LevelFile::from_link(&file.to_link().unwrap()).unwrap();
        assert!(Snapshot::opening(&sent.level, 1) == Snapshot::opening(&file.level, 1));
    }
}

#[test]
fn a_link_holds_what_the_table_shows_and_no_notes_or_pictures() {
    let (file, link) = (scene(), scene().to_link().unwrap());
    let sent = LevelFile::from_link(&format!("{link}).")).unwrap().level;
    assert_eq!((&sent.name, &sent.pins), (&file.level.name, &file.level.pins));
    assert_eq!((sent.pins.len(), sent.units[0].hp), (1, 33));
    let text = decompress_to_vec_zlib(&BASE64_URL_SAFE_NO_PAD.decode(&link[2..]).unwrap()).unwrap();
    let text = String::from_utf8(text).unwrap();
    for secret in ["traitor", "trap", "ambush", "dragon", ".png", "/home"] {
        assert!(!text.contains(secret), "{secret} is in {text}");
    }
}

#[test]
fn a_link_that_is_cut_short_or_changed_is_refused() {
    let link = scene().to_link().unwrap();
    for length in 0..link.len() {
        assert!(LevelFile::from_link(&link[..length]).is_err(), "{length}");
    }
    let changed = format!("{}{}", &link[..40], &link[41..]);
    assert_eq!(LevelFile::from_link(&changed).unwrap_err(), "it is cut short or damaged");
    assert_eq!(LevelFile::from_link("2.AAAA").unwrap_err(), "a newer Mindfield made it");
}

#[test]
fn a_link_keeps_to_a_files_limits_and_reads_no_file() {
    let refusal = |text: &[u8]| LevelFile::from_link(&packed(text)).unwrap_err();
    assert_eq!(refusal(&vec![b' '; 33 << 20]), "its scene is over 32 MiB");
    assert!(refusal(format!("(map: [{:?}])", ".".repeat(5000)).as_bytes()).contains("map"));
    assert!(refusal(br#"(map: ["."], include: ["Cargo.toml"])"#).contains("damaged"));
    let pictured = packed(br#"(map: ["."], picture: (file: "docs/screenshot.png"))"#);
    assert!(LevelFile::from_link(&pictured).unwrap().level.placement.is_none());
}

#[test]
fn a_link_names_a_level_and_how_to_play_it() {
    let Ok(Opening::Game { start: Some(Start::Level(file, Some(commanders))), seed, .. }) =
        Opening::of_link("play=duel&seed=7&ai=deep&watch")
    else {
        panic!("it opens no fight");
    };
    assert_eq!((file.source.name.as_str(), seed), ("duel", Some(7)));
    assert_eq!(commanders, [Commander::Ai(Skill::Deep); 2]);
    assert!(matches!(Opening::of_link(""), Ok(Opening::Game { start: None, .. })));
    for (link, cause) in [
        ("play=Cargo.toml", "no level is called `Cargo.toml`"),
        ("play=duel&seed=x", "its seed is not a whole number"),
        ("paly=duel", "after its # it should have `play=` or `scene=`"),
    ] {
        assert_eq!(Opening::of_link(link).err().as_deref(), Some(cause));
    }
}
