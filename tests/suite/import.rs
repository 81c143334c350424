//! Importing Universal VTT maps, with the quirks that real exporters have.

use base64::{Engine, prelude::BASE64_STANDARD};
use mindfield::{
    content::{Level, Sheet},
    grid::{Cell, Door, Map, Point, Segment, WallKind},
    import::{impassable_doors, is_universal_vtt},
    picture::svg_to_png,
    rules::{Battle, Command, Viewer},
    script::LevelFile,
};
use serde_json::{Value, json};

use crate::support::{Desk, level};

fn run_of(points: &[(f64, f64)]) -> Value {
    points.iter().map(|&(x, y)| json!({"x": x, "y": y})).collect()
}

pub fn red_png() -> Vec<u8> {
    svg_to_png(r#"<svg xmlns="http://www.w3.org/2000/svg" width="6" height="4"><rect width="6" height="4" fill="red"/></svg>"#).unwrap()
}

/// Six by four, cropped from (10, 20), and split down the middle by a wall with a door that misses it.
fn export() -> Value {
    json!({
        "format": "1.0",
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 6, "y": 4.0}},
        "line_of_sight": [run_of(&[(13.0, -50.0), (13.0, 20.9)]), run_of(&[(0.0, 0.0), (1.0, 1.0)]), run_of(&[(11.0, 21.0), (11.0, 21.0)])],
        "objects_line_of_sight": [run_of(&[(13.0, 23.0), (13.0, 90.0)])],
        "portals": [{"bounds": run_of(&[(13.05, 21.0), (13.0, 22.0)])}, {"bounds": run_of(&[(13.0, 22.0), (13.0, 23.0)]), "closed": false}],
        "image": BASE64_STANDARD.encode(red_png()),
    })
}

fn imported(export: &Value) -> (Desk, Map) {
    let desk = Desk::with("map.dd2vtt", format!("\u{feff}{export}"));
    let ran = desk.run("import map.dd2vtt --out keep.ron");
    assert_eq!((ran.status, desk.run("check keep.ron").status), (0, 0), "{ran:?}");
    let map = (*level(&desk.read("keep.ron")).map).clone();
    (desk, map)
}

fn count(map: &Map, kind: WallKind) -> usize {
    map.walls().iter().filter(|wall| wall.kind == kind).count()
}

#[test]
fn walls_are_moved_and_clipped_and_no_line_gets_through_a_crack() {
    let (desk, map) = imported(&export());
    assert_eq!(
        (
            map.width(),
            map.height(),
            count(&map, WallKind::ClosedDoor),
            count(&map, WallKind::Window)
        ),
        (6, 4, 1, 1)
    );
    assert_eq!(desk.bytes("keep.png"), red_png());
    let across = |hundredths: i64| {
        [0, 6].map(|x| Point { x: x * Point::PER_CELL, y: hundredths * Point::PER_CELL / 100 })
    };
    let open: Vec<i64> = (0..=400).filter(|&y| !map.blocks(across(y)[0], across(y)[1])).collect();
    assert_eq!(open, Vec::from_iter(201..300), "only the window lets a line through");
    assert_eq!(impassable_doors(&map), []);
}

#[test]
fn a_frame_of_four_portals_is_one_door() {
    let (mut export, frame) =
        (export(), [(12.95, 21.0), (13.05, 21.0), (13.05, 23.0), (12.95, 23.0), (12.95, 21.0)]);
    export["portals"] =
        frame.windows(2).map(|ends| json!({"bounds": run_of(ends), "closed": true})).collect();
    let map = imported(&export).1;
    assert_eq!((count(&map, WallKind::ClosedDoor), impassable_doors(&map)), (1, vec![]));
}

#[test]
fn a_door_that_no_step_passes_is_reported() {
    let slit = level(
        r#"(map: [".."], walls: [[(1, 0.1), (1, 1)]], doors: [(from: (1, 0), to: (1, 0.1))])"#,
    );
    assert_eq!(impassable_doors(&slit.map).len(), 1);
}

#[test]
fn a_path_in_place_of_a_picture_is_never_opened() {
    let mut export = export();
    export["image"] = "../floor.png".into();
    assert!(!imported(&export).0.read("keep.ron").contains("picture"));
}

#[test]
fn a_broken_map_is_refused_by_its_cause_and_nothing_is_written() {
    let with = |pointer: &str, value: Value| {
        let mut export = export();
        *export.pointer_mut(pointer).unwrap() = value;
        export.to_string()
    };
    for (text, cause) in [
        (export().to_string()[..90].to_owned(), "not a whole Universal VTT map"),
        (with("/resolution/map_size/x", json!(1e9)), "from 1 to 2048"),
        (
            with("/image", BASE64_STANDARD.encode("GIF89a and so on").into()),
            "not a PNG, JPEG or WebP",
        ),
        (with("/image", BASE64_STANDARD.encode(&red_png()[..40]).into()), "damaged"),
    ] {
        let desk = Desk::with("map.uvtt", text);
        let ran = desk.run("import map.uvtt --out keep.ron");
        assert!(ran.status == 2 && ran.err.contains(cause), "{cause}: {ran:?}");
        assert!(desk.run("check keep.ron").err.contains("no such file"));
    }
}

#[test]
fn neither_a_level_nor_its_picture_is_replaced_unasked() {
    let (desk, _) = imported(&export());
    assert!(
        desk.run("area keep.ron --from 1,1 --burst 5ft --out keep.png").err.contains("own picture")
    );
    desk.write("keep.ron", "my evening's work");
    assert!(desk.run("import map.dd2vtt --out keep.ron").err.contains("already exists"));
    assert_eq!(
        (desk.read("keep.ron"), desk.bytes("keep.png")),
        ("my evening's work".into(), red_png())
    );
    assert_eq!(desk.run("import map.dd2vtt --out keep.ron --force").status, 0);
}

#[test]
fn a_level_reads_no_picture_outside_its_folder() {
    let desk = Desk::with(
        "keep.ron",
        format!(
            r#"(map: ["."], picture: (file: {:?}))"#,
            crate::support::project("docs/screenshot.png")
        ),
    );
    assert!(desk.run("check keep.ron").err.contains("in this level's folder"));
}

/// A unit beside the door opens it, and walks to a cell beyond its line that it had no such short way to.
fn is_walked_through(file: &LevelFile, door: Door) -> bool {
    let (map, Door::Thin(number)) = (&file.level.map, door) else { return false };
    let Segment { from: hinge, to: latch } = map.walls()[number].segment;
    let side = |cell: Cell| {
        ((latch.x - hinge.x) * (cell.centre().y - hinge.y)
            - (latch.y - hinge.y) * (cell.centre().x - hinge.x))
            .signum()
    };
    let near = || {
        map.cells_around(map.door_middle(door).cell(), 2)
            .filter(|&cell| map.has_footing(cell) && side(cell) != 0)
    };
    near().any(|start| {
        let walker =
            level(r#"(map: ["."], units: [(id: "a", side: "blue", at: (0, 0), speed: "20 ft")])"#)
                .units[0]
                .clone();
        let mut battle = Battle::start(
            &Level {
                units: vec![Sheet { at: start, ..walker }],
                sides: vec!["blue".into()],
                ..file.level.clone()
            },
            0,
        )
        .0;
        let barred: Vec<Cell> = near()
            .filter(|&goal| {
                side(goal) != side(start) && battle.view(Viewer::All).move_to(goal).is_err()
            })
            .collect();
        battle.submit(Viewer::All, Command::Door(door)).is_ok()
            && barred.into_iter().any(|goal| {
                let walk = battle.view(Viewer::All).move_to(goal);
                walk.is_ok_and(|walk| battle.submit(Viewer::All, walk).is_ok())
                    && battle.view(Viewer::All).units[0].at == Some(goal)
            })
    })
}

#[test]
#[ignore = "needs VTT_MAPS_DIR, a folder of Universal VTT maps"]
fn a_unit_walks_through_every_door_of_real_maps() {
    let (mut doors, mut stuck) = (0, Vec::new());
    let folder =
        std::fs::read_dir(std::env::var_os("VTT_MAPS_DIR").expect("VTT_MAPS_DIR is set")).unwrap();
    for path in folder.map(|entry| entry.unwrap().path()).filter(|path| is_universal_vtt(path)) {
        let file = mindfield::import::import(&path, "picture").unwrap();
        for door in file.level.map.doors() {
            doors += 1;
            stuck.extend(
                (!is_walked_through(&file, door))
                    .then(|| (path.clone(), file.level.map.door_middle(door).position())),
            );
        }
    }
    println!("{doors} doors");
    assert!(doors > 0 && stuck.is_empty(), "{stuck:?}");
}
