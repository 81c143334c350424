//! Importing Universal VTT maps, with the quirks that real exporters have.

use base64::{Engine, prelude::BASE64_STANDARD};
use mindfield::{
    grid::{Cell, Door, Map, Point},
    import::{impassable_doors, import, is_universal_vtt},
    picture::svg_to_png,
};
use serde_json::{Value, json};

use crate::{
    doors::{ai_gets_past, barred_steps, walks_through},
    support::{Desk, level},
};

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

/// Whether each door is glazed.
fn glazing(map: &Map) -> Vec<bool> {
    map.walls()
        .iter()
        .filter(|wall| wall.kind.terrain().is_door())
        .map(|wall| wall.glazed)
        .collect()
}

/// The heights, in hundredths of a cell, at which a line crosses a map that is six cells wide.
fn sight_lines(map: &Map) -> Vec<i64> {
    let at = |x: i64, y: i64| Point { x: x * Point::PER_CELL, y: y * Point::PER_CELL / 100 };
    (0..=400).filter(|&y| !map.blocks(at(0, y), at(6, y))).collect()
}

#[test]
fn walls_are_moved_and_clipped_and_no_line_gets_through_a_crack() {
    let (desk, map) = imported(&export());
    assert_eq!((map.width(), map.height(), glazing(&map)), (6, 4, vec![false, true]));
    assert_eq!(desk.bytes("keep.png"), red_png());
    assert_eq!(
        sight_lines(&map),
        Vec::from_iter(201..300),
        "only the glazed door lets a line through"
    );
    assert_eq!(impassable_doors(&map), []);
}

#[test]
fn a_frame_of_four_portals_is_one_door() {
    let (mut export, frame) =
        (export(), [(12.95, 21.0), (13.05, 21.0), (13.05, 23.0), (12.95, 23.0), (12.95, 21.0)]);
    export["portals"] =
        frame.windows(2).map(|ends| json!({"bounds": run_of(ends), "closed": true})).collect();
    let map = imported(&export).1;
    assert_eq!((glazing(&map), impassable_doors(&map)), (vec![false], vec![]));
}

#[test]
fn each_way_of_writing_a_doorway_gives_one_door_that_opens() {
    let portal = |x: f64, top: f64, bottom: f64, closed: Value| json!({"bounds": run_of(&[(x, top), (x, bottom)]), "closed": closed});
    let door = |closed: Value| portal(3.0, 1.0, 2.0, closed);
    let gapped = json!([run_of(&[(3.0, 0.0), (3.0, 1.0)]), run_of(&[(3.0, 2.0), (3.0, 4.0)])]);
    let unbroken = json!([run_of(&[(3.0, 0.0), (3.0, 4.0)])]);
    let bumps = (0..=20).map(|y| (3.0 + f64::from(y % 2) * 0.05, f64::from(y) / 5.0));
    let bumpy = json!([run_of(&Vec::from_iter(bumps))]);
    for (what, walls, portals, glazed) in [
        ("an open portal", &gapped, vec![door(json!(false))], true),
        ("a listed true", &gapped, vec![door(json!([true]))], false),
        ("a listed false", &gapped, vec![door(json!([false]))], true),
        ("a frame over it", &gapped, vec![door(json!(true)), door(json!(false))], false),
        (
            "a wider frame first",
            &gapped,
            vec![portal(3.05, 2.2, 0.8, json!(false)), door(json!(true))],
            false,
        ),
        (
            "two doors",
            &gapped,
            vec![door(json!(true)), portal(3.03, 2.02, 1.02, json!(true))],
            false,
        ),
        ("two gates", &gapped, vec![door(json!(false)), door(json!(false))], true),
        ("an unbroken wall", &unbroken, vec![door(json!(true))], false),
        ("beside an unbroken wall", &unbroken, vec![portal(3.1, 2.0, 1.0, json!(true))], false),
        ("a cave's wall", &bumpy, vec![portal(3.0, 1.05, 1.95, json!(true))], false),
    ] {
        let size = json!({"map_size": {"x": 6, "y": 4}});
        let mut map =
            imported(&json!({"resolution": size, "line_of_sight": walls, "portals": portals})).1;
        assert_eq!(glazing(&map), [glazed], "{what}");
        assert_eq!(sight_lines(&map), Vec::from_iter((101..200).filter(|_| glazed)), "{what}");
        let (west, east, door) = (Cell::new(0, 0), Cell::new(5, 3), map.doors().next().unwrap());
        assert!(map.shortest_walk(west, east).is_none(), "{what}");
        map.set_door(door, true);
        assert!(map.shortest_walk(west, east).is_some(), "{what}");
    }
}

#[test]
fn a_fractional_origin_moves_the_picture_and_keeps_the_walls_on_the_grid() {
    let mut export = export();
    export["resolution"]["map_origin"] = json!({"x": -0.5, "y": 20.75});
    export["line_of_sight"] = json!([run_of(&[(1.0, 20.75), (1.0, 24.75)])]);
    let (desk, map) = imported(&export);
    let placement = level(&desk.read("keep.ron")).placement.unwrap();
    assert_eq!((placement.top_left, placement.size), ((0.5, 0.75), Some((6.0, 4.0))));
    assert_eq!((map.width(), map.height()), (7, 5));
    assert_eq!(map.walls()[0].segment.from.position(), (2.0, 0.75));
    assert!(
        map.shortest_walk(Cell::new(1, 2), Cell::new(2, 2)).is_none(),
        "no way leads around the wall"
    );
}

#[test]
fn the_command_prints_the_warnings_that_the_level_carries() {
    let mut export = export();
    export["image"] = "".into();
    export["lights"] = json!([{"range": 3}]);
    export["portals"] = json!([{"bounds": run_of(&[(10.0, 21.0), (10.0, 22.0)])}]);
    let desk = Desk::with("map.uvtt", export.to_string());
    let warnings = import(&desk.path("map.uvtt"), "picture").unwrap().warnings;
    assert_eq!(warnings.len(), 3);
    for (warning, words) in warnings.iter().zip(["no picture", "lighting", "door at (0, 1)"]) {
        assert!(warning.contains(words), "{warning}");
    }
    assert!(
        desk.run("import map.uvtt --out keep.ron").out.ends_with(&(warnings.join("\n") + "\n"))
    );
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
        (with("/image", BASE64_STANDARD.encode(&red_png()[..50]).into()), "damaged"),
        (with("/portals/1/closed", json!("no")), "true or false"),
        (with("/resolution/map_origin/x", json!(1e308)), "`map_origin`"),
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

#[test]
#[ignore = "needs VTT_MAPS_DIR, a folder of Universal VTT maps"]
fn every_door_of_real_maps_is_passed_from_both_sides() {
    let (mut doors, mut steps, mut stuck) = (0, 0, Vec::new());
    let folder =
        std::fs::read_dir(std::env::var_os("VTT_MAPS_DIR").expect("VTT_MAPS_DIR is set")).unwrap();
    for path in folder.map(|entry| entry.unwrap().path()).filter(|path| is_universal_vtt(path)) {
        let level = import(&path, "picture").unwrap().level;
        for door in level.map.doors() {
            let barred = barred_steps(&level.map, door);
            (doors, steps) = (doors + 1, steps + barred.len());
            let mut note = |what: String| {
                let at = level.map.door_middle(door).position();
                stuck.push(format!("{} {at:?}: {what}", path.display()));
            };
            let Door::Thin(number) = door else { unreachable!("an import has only thin doors") };
            let (hinge, latch) =
                (level.map.walls()[number].segment.from, level.map.walls()[number].segment.to);
            let side = |Point { x, y }| {
                ((latch.x - hinge.x) * (y - hinge.y) - (latch.y - hinge.y) * (x - hinge.x)).signum()
            };
            if ![-1, 1]
                .iter()
                .all(|&wanted| barred.iter().any(|(from, _)| side(from.centre()) == wanted))
            {
                note("no step leads through it from each side".into());
            }
            for &(from, to) in &barred {
                if !walks_through(&level, door, from, to) {
                    note(format!("no unit passes from {from} to {to}"));
                }
                if !ai_gets_past(&level, from, to) {
                    note(format!("the AI does not get from {from} to {to}"));
                }
            }
        }
    }
    println!("{doors} doors, which bar {steps} steps");
    assert!(doors > 0 && stuck.is_empty(), "{stuck:#?}");
}
