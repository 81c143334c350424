//! Importing Foundry scenes, old and new, alone and from a module.

use mindfield::{
    content::Level,
    grid::{Length, Wall, WallKind},
};
use serde_json::{Value, json};

use crate::{
    import::red_png,
    support::{Desk, level},
};

/// A wall down the cell `y` of the line `x`, on a scene whose padding is 2 cells by 1.
fn wall(x: i32, y: i32, mut fields: Value) -> Value {
    fields["c"] = json!([x + 2, y + 1, x + 2, y + 2].map(|cells| cells * 100));
    fields
}

/// Six by four.
fn new_scene() -> Value {
    let solid = |x, y, door: u8, state: u8| {
        wall(x, y, json!({"move": 20, "sight": 20, "door": door, "ds": state}))
    };
    json!({
        "name": "Crypt", "width": 600, "height": 400, "padding": 0.25, "background": {"src": null},
        "grid": {"size": 100, "type": 1, "distance": 1.5, "units": "m"},
        "walls": [
            solid(3, 0, 1, 2), solid(3, 1, 1, 0), solid(3, 2, 2, 0), solid(3, 3, 1, 1), solid(1, 0, 0, 0),
            wall(5, 0, json!({"move": 20, "sight": 0})), wall(5, 2, json!({"move": 20.0, "sight": 10.0})),
            wall(1, 2, json!({"move": 0, "sight": 20})),
        ],
    })
}

fn old_scene() -> Value {
    let solid = |x, y, door: u8, state: u8| {
        wall(x, y, json!({"move": 1, "sense": 1, "door": door, "ds": state}))
    };
    json!({
        "name": "Crypt", "width": 600, "height": 400, "img": null,
        "grid": 100, "gridType": 1, "gridDistance": "1.5", "gridUnits": "m.",
        "walls": [
            solid(3, 0, 1, 2), solid(3, 1, 1, 0), solid(3, 2, 2, 0), solid(3, 3, 1, 1), solid(1, 0, 0, 0),
            wall(5, 0, json!({"move": 1, "sense": 0})), wall(5, 2, json!({"move": 1, "sense": 2})),
            wall(1, 2, json!({"move": 0, "sense": 1})),
        ],
    })
}

fn with(mut scene: Value, field: &str, value: Value) -> Value {
    scene[field] = value;
    scene
}

fn imported(desk: &Desk, arguments: &str) -> (Level, String) {
    let ran = desk.run(&format!("import {arguments} --out keep.ron --force"));
    assert_eq!((ran.status, desk.run("check keep.ron").status), (0, 0), "{ran:?}");
    (level(&desk.read("keep.ron")), ran.out)
}

#[test]
fn old_and_new_scenes_give_their_walls_windows_and_doors() {
    for scene in [new_scene(), old_scene()] {
        let (level, said) = imported(&Desk::with("a.json", format!("\u{feff}{scene}")), "a.json");
        let map = &level.map;
        assert_eq!((&*level.name, map.width(), map.height()), ("Crypt", 6, 4));
        assert_eq!(map.grid.cell, Length::metres(3).half());
        let start = |wall: &Wall| (wall.segment.from.position(), wall.kind, wall.secret);
        assert_eq!(
            Vec::from_iter(map.walls().iter().map(start)),
            [
                ((1.0, 0.0), WallKind::Wall, false),
                ((5.0, 0.0), WallKind::Window, false),
                ((5.0, 2.0), WallKind::Window, false),
                ((3.0, 0.0), WallKind::ClosedDoor, false),
                ((3.0, 1.0), WallKind::ClosedDoor, false),
                ((3.0, 2.0), WallKind::ClosedDoor, true),
                ((3.0, 3.0), WallKind::OpenDoor, false),
            ]
        );
        let locks = level.mechanisms.locks.iter().map(|lock| map.door_middle(lock.door).position());
        assert_eq!(Vec::from_iter(locks), [(3.0, 0.5)]);
        assert!(said.contains("stop sight but not steps") && said.contains("No picture"), "{said}");
    }
}

#[test]
fn the_picture_is_found_beside_the_scene_and_moved_by_its_shift() {
    let named = json!({"src": "worlds/w/maps/old%20crypt.png?2", "offsetX": 25, "offsetY": -50});
    for (scene, name, top_left) in [
        (with(new_scene(), "background", named), "old crypt.png", (-0.25, 0.5)),
        (with(old_scene(), "shiftX", json!(10)), "Crypt.png", (-0.1, 0.0)),
        (old_scene(), "keep.png", (0.0, 0.0)),
    ] {
        let desk = Desk::with("keep.json", scene.to_string());
        desk.write(name, red_png());
        assert_eq!(desk.run("import keep.json --out keep.ron").status, 0, "{name}");
        let placement = level(&desk.read("keep.ron")).placement.unwrap();
        assert_eq!((placement.top_left, placement.size), (top_left, Some((6.0, 4.0))));
        assert_eq!(desk.bytes("keep.png"), red_png());
    }
}

#[test]
fn a_scene_reads_no_picture_outside_its_folder() {
    let desk = Desk::with("outside.png", red_png());
    std::fs::create_dir(desk.path("in")).unwrap();
    for (field, name) in [
        ("img", "../outside.png".into()),
        ("img", "..%2Foutside.png".into()),
        ("img", desk.path("outside.png").display().to_string()),
        ("name", "../outside".into()),
    ] {
        desk.write("in/a.json", with(old_scene(), field, json!(name)).to_string());
        assert_eq!(imported(&desk, "in/a.json").0.placement, None, "{name}");
    }
}

#[test]
fn a_bad_scene_is_refused_by_its_file_and_cause_and_nothing_is_written() {
    let pictured = |name: &str| with(old_scene(), "img", json!(name)).to_string();
    for (text, file, cause) in [
        (with(old_scene(), "gridType", json!(2)).to_string(), "a.json", "hexes"),
        (with(new_scene(), "grid", json!({"size": 100, "type": 5})).to_string(), "a.json", "hexes"),
        (with(old_scene(), "grid", json!(0)).to_string(), "a.json", "0 pixels"),
        (with(new_scene(), "width", json!(1e9)).to_string(), "a.json", "from 1 to 2048"),
        (with(new_scene(), "walls", json!([{"c": [1, 2]}])).to_string(), "a.json", "length 2"),
        (new_scene().to_string()[..90].into(), "a.json", "not a whole Foundry scene"),
        (r#"{"name": "Goblin"}"#.into(), "a.json", "missing field `width`"),
        (pictured("cut.png"), "cut.png", "damaged"),
        (pictured("text.png"), "text.png", "not a PNG"),
    ] {
        let desk = Desk::with("a.json", text);
        desk.write("cut.png", &red_png()[..50]);
        desk.write("text.png", "words");
        let ran = desk.run("import a.json --out keep.ron");
        assert!(ran.status == 2 && ran.err.contains(file) && ran.err.contains(cause), "{ran:?}");
        assert!(!desk.path("keep.ron").exists() && !desk.path("keep.png").exists());
    }
}

#[test]
fn a_module_offers_its_scenes_as_they_were_last_saved() {
    let scene =
        |id: &str, name: &str| with(with(old_scene(), "_id", json!(id)), "name", json!(name));
    let lines = [
        scene("a", "Crypt"),
        scene("b", "Gone"),
        with(scene("c", "Title page"), "walls", json!([])),
        json!({"_id": "b", "$$deleted": true}),
        with(scene("a", "Crypt"), "width", json!(800)),
    ];
    let text = lines.map(|line| format!("{line}\r\n")).concat();
    let desk = Desk::with("scenes.db", &text);
    assert_eq!(
        desk.run("import scenes.db --list").out,
        "1. Crypt, 8 walls\n2. Title page, no walls\n"
    );
    for choice in ["", "--scene Gone", "--scene 3"] {
        let ran = desk.run(&format!("import scenes.db --out keep.ron {choice}"));
        assert!(
            ran.status == 2 && ran.err.contains("--scene") && ran.err.contains("2. Title page")
        );
    }
    assert_eq!(imported(&desk, "scenes.db --scene crypt").0.map.width(), 8);
    assert_eq!(imported(&desk, "scenes.db --scene 2").0.name, "Title page");

    desk.write("one.db", old_scene().to_string());
    assert_eq!(imported(&desk, "one.db").0.name, "Crypt");
    for (text, cause) in [(&text[..text.len() - 9], "line 5"), ("", "no Foundry scenes")] {
        desk.write("bad.db", text);
        assert!(desk.run("import bad.db --list").err.contains(cause), "{cause}");
    }
}
