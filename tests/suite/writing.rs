//! What the program refuses to write over.

use std::fs;

use crate::{import::red_png, support::Desk};

const MAP: &str = r#"{"resolution": {"map_size": {"x": 4, "y": 4}}}"#;

#[test]
fn an_export_replaces_only_an_unedited_export_unless_forced() {
    let desk = Desk::with("keep.uvtt", MAP);
    for (name, artwork) in [("keep.png", red_png()), ("keep.svg", b"<svg/>".to_vec())] {
        let export = |options: &str| desk.run(&format!("area keep.uvtt --out {name} {options}"));
        let is_kept = |bytes: &[u8]| {
            desk.write(name, bytes);
            let ran = export("");
            ran.status == 2 && ran.err.contains("--force") && desk.bytes(name) == bytes
        };
        assert!(is_kept(&artwork), "{name}");
        assert_eq!(export("--force").status, 0);
        let first = desk.bytes(name);
        assert_eq!(export("--from 1,1 --burst 5ft").status, 0);
        assert!(first != artwork && first != desk.bytes(name));
        let mut edited = first;
        edited[60] ^= 1;
        assert!(is_kept(&edited), "{name}");
    }
}

#[test]
fn an_export_is_still_a_sound_picture() {
    let desk = Desk::new();
    assert_eq!(
        ["png", "svg"].map(|ending| desk.run(&format!("area duel --out a.{ending}")).status),
        [0, 0]
    );
    assert!(image::load_from_memory(&desk.bytes("a.png")).is_ok());
    assert!(mindfield::picture::svg_to_png(&desk.read("a.svg")).is_ok());
}

#[test]
fn no_command_replaces_a_read_only_file() {
    for (name, command) in [
        ("a.png", "area duel --force --out a.png"),
        ("a.ron", "import keep.uvtt --force --out a.ron"),
        ("a.xml", "run duel --junit a.xml"),
        ("a.html", "sim duel --fights 1 --report a.html"),
    ] {
        let desk = Desk::with("keep.uvtt", MAP);
        desk.write(name, "mine");
        let mut permissions = fs::metadata(desk.path(name)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(desk.path(name), permissions).unwrap();
        let ran = desk.run(command);
        assert!(ran.status == 2 && ran.err.contains("read-only") && ran.out.is_empty(), "{ran:?}");
        assert!(mindfield::storage::write_file(&desk.path(name), b"").is_err());
        assert_eq!(desk.read(name), "mine");
    }
}
