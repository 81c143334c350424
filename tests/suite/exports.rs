//! Handouts, clean pictures, Universal VTT maps and logs.

use bevy::math::{Rect, Vec2};
use mindfield::{
    ai::AiPlayer,
    content::{Level, Source, shipped_levels},
    export::{universal_vtt, write_export},
    grid::{Cell, Map, Segment, Terrain},
    import::{import, is_universal_vtt},
    rules::{Battle, Viewer},
    session::Session,
    storage::LevelFile,
};

use crate::support::Desk;

/// A wall hides the lurker from the party.
const YARD: &str = r#"(name: "Yard", map: [".........#..", ".........#..", ".........#..", ".........#..", ".........#.."],
    props: [(id: "safe", name: "Safe", at: (0, 4), weight: "200 lb")],
    units: [(id: "ode", name: "Ode", side: "blue", at: (1, 2), like: "telek"),
        (id: "a", name: "Guard", side: "red", at: (5, 2), like: "guard"), (id: "b", name: "Guard", side: "red", at: (5, 3), like: "guard"),
        (id: "lurker", name: "Lurker", side: "red", at: (11, 2))])"#;

fn written(desk: &Desk, arguments: &str, name: &str) -> Vec<u8> {
    let ran = desk.run(&format!("{arguments} --out {name}"));
    assert_eq!(ran.status, 0, "{ran:?}");
    desk.bytes(name)
}

/// The words of a handout, and the plates of its labels.
fn handout(level: &str, arguments: &str) -> (String, Vec<Rect>) {
    let bytes = written(&Desk::with("a.ron", level), &format!("area a.ron {arguments}"), "a.svg");
    let svg = String::from_utf8(bytes).unwrap();
    let document = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    let words = texts.flat_map(|node| node.text().unwrap().split_whitespace());
    let plates = document.descendants().filter(|node| node.attribute("class") == Some("label"));
    let plates = plates.map(|node| {
        let [x, y, width, height] = ["x", "y", "width", "height"]
            .map(|name| node.attribute(name).unwrap().parse().unwrap());
        Rect::new(x, y, x + width, y + height)
    });
    (Vec::from_iter(words).join(" "), plates.collect())
}

#[test]
fn a_handout_gives_names_and_no_coordinates() {
    let (words, plates) = handout(YARD, "--from 1,2 --at 5,2 --power blast --score 3");
    for part in ["from Ode, centred on Guard 1", "Guard 2 (red)", "moved ", "Things: Safe", "down "]
    {
        assert!(words.contains(part), "{part}: {words}");
    }
    assert!(!words.contains("moved to") && !words.contains("(5, 2)"), "{words}");
    assert_eq!(plates.len(), 5);
}

#[test]
fn no_label_of_a_crowded_handout_covers_a_unit_or_another_label() {
    let cells = Vec::from_iter((0..24).map(|place| (3 + place % 6, 2 + place / 6)));
    let units = cells.iter().map(|(x, y)| {
        format!(r#"(id: "{x}-{y}", name: "Warden of {x}-{y}", side: "red", at: ({x}, {y})),"#)
    });
    let level = format!(
        r#"(map: {:?}, areas: [(label: "Trap", shape: Burst("2 yd"), at: Cell(9, 3))], units: [{}])"#,
        ["............"; 8],
        String::from_iter(units)
    );
    let (words, plates) = handout(&level, "--cell-pixels 30");
    let corner = |(x, y): (i32, i32)| Vec2::new(x as f32, y as f32) * 30.0;
    let mut taken =
        Vec::from_iter(cells.iter().map(|&at| Rect::from_corners(corner(at), corner(at) + 30.0)));
    assert!(plates.len() > 20 && words.contains("(A)"), "{} in {words}", plates.len());
    for plate in plates {
        assert!(taken.iter().all(|other| other.intersect(plate).is_empty()), "{plate:?}");
        assert!(plate.min.min_element() >= 0.0 && plate.max.cmple(corner((12, 8))).all());
        taken.push(plate);
    }
}

#[test]
fn a_side_is_shown_only_what_it_sees() {
    let (words, _) = handout(YARD, "--side blue --from 1,2 --at 5,2 --power blast --score 3");
    assert!(words.contains("Guard 1") && !words.contains("Lurker") && !words.contains("down "));
    let desk = Desk::with("a.ron", YARD);
    let ask = |side: &str| desk.run(&format!("area a.ron --from 10,2 --burst 1yd {side}"));
    assert_eq!(
        ["", "--side red", "--side blue"].map(|side| ask(side).out.contains("lurker")),
        [true, true, false]
    );
    let ran = ask("--side bleu");
    assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("blue"), "{ran:?}");
}

#[test]
fn a_cropped_handout_holds_only_its_part() {
    for (part, kept, gone) in
        [("7,4..4,0", "Guard 2", "Ode"), ("areas --from 11,2 --burst 1yd", "Lurker", "Guard")]
    {
        let (words, _) = handout(YARD, &format!("--crop {part}"));
        assert!(
            words.contains(kept) && !words.contains(gone) && !words.contains("Safe"),
            "{words}"
        );
    }
    let desk = Desk::with("a.ron", YARD);
    for (part, cause) in
        [("40,40..50,50", "off the map"), ("3,4", "3,4..12,9"), ("areas", "no area")]
    {
        let ran = desk.run(&format!("area a.ron --out a.png --crop {part}"));
        assert!(
            ran.status == 2 && ran.err.contains(cause) && !desk.path("a.png").exists(),
            "{ran:?}"
        );
    }
}

#[test]
fn a_clean_picture_and_an_area_alone_lie_on_one_grid() {
    let desk = Desk::with("a.ron", YARD);
    desk.write("empty.ron", format!("{})", YARD.split("units").next().unwrap()));
    let draw = |arguments: &str| {
        let bytes = written(&desk, &format!("{arguments} --cell-pixels 20"), "a.png");
        image::load_from_memory(&bytes).unwrap().into_rgba8()
    };
    let (whole, part) = (draw("export a.ron"), draw("export a.ron --crop 7,1..10,3"));
    assert_eq!((whole.dimensions(), part.dimensions()), ((240, 100), (80, 60)));
    assert!(whole == draw("export empty.ron"), "it has no units");
    let is_alike = |(x, y, pixel): (u32, u32, &image::Rgba<u8>)| {
        pixel
            .0
            .iter()
            .zip(whole.get_pixel(x + 140, y + 20).0)
            .all(|(one, other)| one.abs_diff(other) < 8)
    };
    assert!(part.enumerate_pixels().all(is_alike));

    let area = draw("area a.ron --from 5,2 --burst 1yd --transparent");
    let is_tinted = |&(x, y): &(u32, u32)| area.get_pixel(x * 20 + 10, y * 20 + 10)[3] > 0;
    let cells = (0..5).flat_map(|y| (0..12).map(move |x| (x, y)));
    assert_eq!(area.dimensions(), whole.dimensions());
    assert_eq!(Vec::from_iter(cells.filter(is_tinted)), [(5, 1), (4, 2), (5, 2), (6, 2), (5, 3)]);
}

fn there_and_back(file: &LevelFile) -> Level {
    let (desk, battle) = (Desk::new(), Battle::unstarted(&file.level));
    let bytes = universal_vtt(&file.extras(), &battle.view(Viewer::All), Some(2)).unwrap();
    write_export(&desk.path("a.uvtt"), &bytes, false).unwrap();
    import(&desk.path("a.uvtt"), "a").unwrap().level
}

#[test]
fn thin_walls_and_doors_of_each_kind_come_back_as_they_were() {
    let text = r#"(grid: (cell: "2 m", distance: Equal), map: ["......", "......", "......"],
        walls: [[(1, 0), (1.25, 0.9), (3.3333, 0.9)], [(5, 0), (5, 3)]], windows: [[(0, 2), (1, 2), (2, 3)]],
        doors: [(from: (3.4, 0.9), to: (4.9, 1)), (from: (2, 1), to: (2, 2), open: true), (from: (3, 1), to: (3, 2), glazed: true),
            (from: (4, 1), to: (4, 2), secret: true), (from: (4, 2), to: (4, 3), locked: true)])"#;
    let file = LevelFile::from_source(Source::new("a", text)).unwrap();
    let back = there_and_back(&file);
    assert_eq!((&back.map, &back.mechanisms), (&file.level.map, &file.level.mechanisms));
}

#[test]
fn the_walls_and_doors_of_each_shipped_level_stop_the_same_lines_and_steps_once_exported() {
    for source in shipped_levels() {
        let file = LevelFile::from_source(source.clone()).unwrap();
        let (back, name) = (there_and_back(&file), &file.level.name);
        let (mut old, mut new) = (Map::clone(&file.level.map), Map::clone(&back.map));
        assert_eq!(old.doors().count(), new.doors().count(), "{name}");
        assert_eq!(file.level.mechanisms.locks.len(), back.mechanisms.locks.len(), "{name}");
        for are_doors_open in [false, true] {
            for map in [&mut old, &mut new].into_iter().filter(|_| are_doors_open) {
                for door in Vec::from_iter(map.doors()) {
                    map.set_door(door, true);
                }
            }
            let is_clear = |&cell: &Cell| !old.terrain(cell).is_some_and(Terrain::is_solid);
            let cells = Vec::from_iter(old.cells().filter(is_clear));
            // Where no wall stands beside a door or a window, a thin one leaves its cell's corners free.
            let is_unframed = |cell: Cell| {
                let beside = cell.neighbours().filter(|near| !near.is_diagonal_to(cell));
                matches!(old.terrain(cell), Some(Terrain::Window | Terrain::ClosedDoor))
                    && beside.filter(|&near| old.terrain(near) == Some(Terrain::Wall)).count() < 2
            };
            for (place, &from) in cells.iter().enumerate() {
                let far = cells.iter().copied().skip(place % 37).step_by(37);
                for to in from.neighbours().filter(is_clear).chain(far) {
                    let is_straight = from.x == to.x || from.y == to.y;
                    if is_straight || !Segment::between(from, to).touched_cells().any(is_unframed) {
                        let passage = |map: &Map| {
                            (
                                map.blocks(from.centre(), to.centre()),
                                from.touches(to) && from != to && map.lets_fly(from, to),
                            )
                        };
                        assert_eq!(passage(&old), passage(&new), "{name}: {from} to {to}");
                    }
                }
            }
            assert!(
                old.cells().all(|cell| old.has_room(cell) == new.has_room(cell)
                    || old
                        .terrain(cell)
                        .is_some_and(|own| matches!(own, Terrain::Wall | Terrain::GoldWall))),
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs VTT_MAPS_DIR, a folder of Universal VTT maps"]
fn the_walls_and_doors_of_real_maps_come_back_as_they_were() {
    let folder = std::fs::read_dir(std::env::var_os("VTT_MAPS_DIR").expect("VTT_MAPS_DIR is set"));
    let paths = folder.unwrap().map(|entry| entry.unwrap().path());
    let paths = Vec::from_iter(paths.filter(|path| is_universal_vtt(path)));
    assert!(!paths.is_empty());
    for path in paths {
        let file = LevelFile { picture: None, ..import(&path, "picture").unwrap() };
        assert!(there_and_back(&file).map == file.level.map, "{}", path.display());
    }
}

#[test]
fn an_exported_map_is_plain_universal_vtt_and_replaces_only_an_export() {
    let desk = Desk::with("a.ron", r##"(map: [".#.", ".+.", ".=.", "_#."])"##);
    let export =
        |more: &str| desk.run(&format!("export a.ron --out a.uvtt --cell-pixels 10 {more}"));
    assert!(export("").out.contains("only in the picture: pit") && export("").status == 0);
    let map: serde_json::Value = serde_json::from_str(&desk.read("a.uvtt")).unwrap();
    let picture = mindfield::storage::Bitmap::from_base64(map["image"].as_str().unwrap()).unwrap();
    assert_eq!((picture.width, picture.height), (30, 40));
    assert_eq!(map["resolution"]["pixels_per_grid"], 10);
    assert_eq!([0, 1].map(|place| map["portals"][place]["closed"].clone()), [true, false]);
    assert_eq!(
        map["portals"][0]["bounds"],
        serde_json::json!([{"x": 1.5, "y": 1.0}, {"x": 1.5, "y": 2.0}])
    );
    let edited = desk.read("a.uvtt").replacen("1.5", "1.6", 1);
    desk.write("a.uvtt", &edited);
    assert!(export("").err.contains("--force") && desk.read("a.uvtt") == edited);
    assert_eq!(export("--force").status, 0);
}

#[test]
fn a_log_is_the_gms_or_one_sides() {
    let file = LevelFile::from_source(Source::new("a", YARD)).unwrap();
    let (mut session, mut ai_player) = (Session::start(&file, 1), AiPlayer::default());
    while session.battle().turn().round < 2 && session.battle().turn().outcome.is_none() {
        session.let_ai_decide(&mut ai_player, false);
    }
    let desk = Desk::with("a.mfsave", session.save_text());
    let log = |side: &str| {
        String::from_utf8(written(&desk, &format!("export a.mfsave {side}"), "a.txt")).unwrap()
    };
    let (all, own) = (log(""), log("--side blue"));
    assert!(
        all.starts_with("Yard\n")
            && session.log(Viewer::All).iter().all(|line| all.contains(&line.1))
    );
    assert!(all.contains("Lurker") && own.contains("Ode") && !own.contains("Lurker"));
    desk.write("notes.txt", "mine");
    assert!(desk.run("export a.mfsave --out notes.txt").err.contains("--force"));
    assert!(desk.run("export duel --out b.txt").err.contains("no log"));
}
