//! Editing a scene: the changes, their undoing, and what is kept of a file that a person typed.

use mindfield::{
    content::{AreaTemplate, Pin, PowerId, Score, Source, Tint, Weight, shipped_props},
    editor::{Change, Draft, LibraryPiece, Piece, aligned, laid},
    grid::{Cell, Door, Length, Size, Spot, Terrain, WallKind},
    import::Edge,
    storage::{Bitmap, LevelFile},
};
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    import::red_png,
    support::{Desk, level},
};

const TYPED: &str = r#"// Session nine.
(
    name: "Gate", // the north one
    map: [
        "......", // the yard
        "......",
        /* the moat */ "......"
    ],
    walls: [[(3, 0), (3, 3)]],
    units: [
        // Keep her alive.
        (id: "mara", side: "blue", at: (0, 0), like: "pyro", hp: 9), // hurt last week
        (id: "kit", side: "red", at: (5, 0))
    ],
    order: ["mara", "kit"],
    script: [Expect(unit: "kit", hp: 20)], // checked by CI
)
"#;

fn draft(text: &str) -> Draft {
    Draft::new(LevelFile::from_source(Source::new("test", text)).unwrap(), None)
}

fn edge(from: (f64, f64), to: (f64, f64)) -> Edge {
    Edge(from.into(), to.into())
}

#[test]
fn changes_touch_only_their_own_part_of_the_text() {
    let mut draft = draft(TYPED);
    let changes = [
        Change::Paint(vec![Cell::new(1, 2)], Terrain::Pit),
        Change::DrawWall(WallKind::ClosedDoor, edge((3.0, 1.0), (3.0, 2.0))),
        Change::Move(Piece::Unit(0), Cell::new(0, 1)),
        Change::Set(Piece::Unit(0), "hp", None),
        Change::Set(Piece::Unit(1), "armor", Some("2".into())),
        Change::Add(LibraryPiece::Unit(Some("guard".into())), "red".into(), Cell::new(5, 1)),
        Change::Copy(Piece::Unit(2), Cell::new(5, 2)),
        Change::Remove(Piece::Unit(2)),
    ];
    draft.apply(changes).unwrap();
    let expected = r#"// Session nine.
(
    name: "Gate", // the north one
    map: [
        "......", // the yard
        "......",
        /* the moat */ "._...."
    ],
    walls: [[(3.0, 0.0), (3.0, 1.0)],
    [(3.0, 2.0), (3.0, 3.0)]],
    units: [
        // Keep her alive.
        (id: "mara", side: "blue", at: (0, 1), like: "pyro"), // hurt last week
        (id: "kit", side: "red", at: (5, 0), armor: 2),
        (id: "guard2", name: "Guard 2", like: "guard", side: "red", at: (5, 2)),
    ],
    order: ["mara", "kit", "guard2"],
    script: [Expect(unit: "kit", hp: 20)], // checked by CI
    doors: [
        (from: (3.0, 1.0), to: (3.0, 2.0)),
    ],
)"#;
    assert_eq!(draft.file().source.text.trim_end(), expected);
    let walks = |draft: &Draft| draft.level().map.lets_walk(Cell::new(2, 1), Cell::new(3, 1));
    assert!(!walks(&draft));
    draft.apply([Change::SwingDoor(draft.level().map.doors().last().unwrap())]).unwrap();
    assert!(walks(&draft));
}

#[test]
fn a_change_that_would_break_the_level_is_refused_by_its_cause() {
    let mut draft = draft(TYPED);
    for (change, cause) in [
        (Change::Paint(vec![Cell::new(0, 0)], Terrain::Wall), "`mara` is at (0, 0), in a wall"),
        (Change::Resize(4, 3), "`kit` is at (5, 0), off the map"),
        (Change::Resize(4000, 3), "from 1 to 2048"),
        (Change::Remove(Piece::Unit(1)), "break the level's script"),
        (Change::Move(Piece::Unit(1), Cell::new(0, 0)), "already stands"),
        (Change::Set(Piece::Unit(1), "hp", Some("0".into())), "`hp` must be from 1"),
        (
            laid(
                &draft.level().map.clone(),
                "a.png".into(),
                Bitmap::new(red_png()[..50].to_vec()).unwrap(),
            ),
            "damaged",
        ),
    ] {
        let why = draft.apply([Change::Resize(9, 9), change]).unwrap_err();
        assert!(why.contains(cause), "{why}");
        assert!(draft.is_saved() && draft.file().source.text.trim_end() == TYPED.trim_end());
    }
}

fn random_change(draft: &Draft, rng: &mut impl Rng) -> Change {
    let level = draft.level();
    let cell =
        Cell::new(rng.random_range(0..level.map.width()), rng.random_range(0..level.map.height()));
    let corner = (f64::from(cell.x), f64::from(cell.y));
    let piece = draft.pieces().collect::<Vec<_>>().choose(rng).unwrap().0;
    let kinds = [WallKind::Wall, WallKind::Window, WallKind::ClosedDoor];
    let mut pins = level.pins.clone();
    match rng.random_range(0..14) {
        13 => Change::PaintCrates(vec![cell]),
        0 => Change::Paint(vec![cell], *Terrain::ALL.choose(rng).unwrap()),
        1 => Change::Resize(rng.random_range(5..10), rng.random_range(2..7)),
        2 | 3 => Change::DrawWall(*kinds.choose(rng).unwrap(), edge(corner, (corner.0, 0.5))),
        4 => Change::EraseWall(corner.into()),
        5 => Change::Add(LibraryPiece::Unit(None), "gold".into(), cell),
        6 => Change::Add(
            [
                LibraryPiece::Item("medkit".into()),
                LibraryPiece::Prop("crate".into(), Weight::default(), Size::ONE),
            ]
            .choose(rng)
            .unwrap()
            .clone(),
            String::new(),
            cell,
        ),
        7 => Change::Copy(piece, cell),
        8 => Change::Remove(piece),
        9 => Change::Lead(rng.random_range(0..level.units.len())),
        10 if !pins.is_empty() => {
            pins.remove(rng.random_range(0..pins.len()));
            Change::Pins(pins)
        }
        _ => {
            let power = PowerId(rng.random_range(0..level.library.powers().len()));
            let own = AreaTemplate::all_of(&level.library, power, Score::of_extra(2)).last();
            let template =
                own.unwrap_or(AreaTemplate::Plain(mindfield::grid::Shape::Run(Length::feet(7))));
            pins.push(Pin {
                label: "\"a\", // b\n".into(),
                template,
                from: Some(cell.into()),
                at: Spot::Corner(cell),
                colour: Tint::Pink,
                hidden: rng.random(),
                to: None,
                height: None,
                unit: None,
            });
            Change::Pins(pins)
        }
    }
}

#[test]
fn random_changes_keep_every_comment_and_can_all_be_undone_and_redone() {
    let one_line = r#"(map:["......","......"],units:[(id:"kit",side:"a",at:(0,0))],script:[Expect(unit:"kit",hp:20)])"#;
    for (seed, typed) in
        (0..9).zip([TYPED, &TYPED.replace('\n', "\r\n"), one_line].into_iter().cycle())
    {
        let (mut draft, mut rng) = (draft(typed), Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut texts = vec![draft.file().source.text.clone()];
        for _ in 0..60 {
            let change = random_change(&draft, &mut rng);
            match draft.apply([change.clone()]) {
                Ok(()) => {
                    if let Change::Pins(pins) = change {
                        assert_eq!(draft.level().pins, pins)
                    }
                }
                Err(why) => assert!(
                    [" is at ", "script", "no thin wall", "off the map", "bare floor"]
                        .iter()
                        .any(|cause| why.contains(cause)),
                    "{change:?}: {why}"
                ),
            }
            texts.push(draft.file().source.text.clone());
        }
        texts.dedup();
        let last = texts.last().unwrap().trim_end();
        assert!(texts.len() > 20);
        for comment in [
            "Session nine",
            "the north one",
            "the yard",
            "the moat",
            "Keep her alive",
            "hurt last week",
            "checked by CI",
        ] {
            assert_eq!(last.contains(comment), typed.contains(comment), "{last}");
        }
        assert!(
            !typed.contains('\r') || last.matches('\n').count() == last.matches("\r\n").count()
        );
        for text in texts.iter().rev().skip(1) {
            draft.undo();
            assert_eq!(&draft.file().source.text, text);
        }
        assert!(draft.is_saved() && !draft.can_undo());
        texts.iter().for_each(|_| draft.redo());
        assert_eq!(draft.file().source.text.trim_end(), last);
    }
}

#[test]
fn a_glazed_door_stays_glazed_when_it_is_swung_or_cut() {
    let mut draft = draft(r#"(map: ["....", "....", "...."])"#);
    let doors = |draft: &Draft| -> Vec<(WallKind, bool)> {
        draft.level().map.walls().iter().map(|wall| (wall.kind, wall.glazed)).collect()
    };
    draft.apply([Change::DrawGlazedDoor(edge((2.0, 0.0), (2.0, 2.0)))]).unwrap();
    assert_eq!(doors(&draft), [(WallKind::ClosedDoor, true)]);
    let door = draft.level().map.doors().next().unwrap();
    let plain = Change::DrawWall(WallKind::ClosedDoor, edge((2.0, 1.0), (2.0, 2.0)));
    draft.apply([Change::SwingDoor(door), plain]).unwrap();
    assert_eq!(doors(&draft), [(WallKind::OpenDoor, true), (WallKind::ClosedDoor, false)]);
}

#[test]
fn the_party_stays_first_when_its_first_unit_goes() {
    let mut draft = draft(
        r#"(map: ["..."], units: [(id: "a", side: "blue", at: (0, 0)), (id: "e", side: "red", at: (1, 0)), (id: "b", side: "blue", at: (2, 0))])"#,
    );
    draft.apply([Change::Remove(Piece::Unit(0))]).unwrap();
    assert_eq!(draft.level().sides, ["blue", "red"]);
}

#[test]
fn saving_elsewhere_brings_the_picture_and_the_rules_and_replaces_nothing_else() {
    let home = Desk::with(
        "a.ron",
        r#"(map: [".."], include: ["own.rules.ron"], picture: (file: "floor.png"), items: [(item: "orb", at: (0, 0))])"#,
    );
    home.write("own.rules.ron", r#"(gear: {"orb": (weight: "1 lb")})"#);
    home.write("floor.png", red_png());
    let away = Desk::with("b.png", "another picture");
    let mut draft = Draft::open(&home.path("a.ron")).unwrap();
    draft.save(&home.path("copy.ron")).unwrap();
    assert_eq!(home.read("copy.ron").trim_end(), home.read("a.ron"));
    draft.save(&away.path("b.ron")).unwrap();
    assert_eq!(away.run("check b.ron").status, 0);
    assert_eq!((away.read("b.png"), away.bytes("b-2.png")), ("another picture".into(), red_png()));
}

#[test]
fn a_box_over_a_pictures_squares_makes_them_cells() {
    // Its squares are half a cell wide, and the first whole one starts a quarter of a square in.
    let level =
        level(r#"(map: ["......"], picture: (file: "a.png", top_left: (1, 1), size: (6, 4)))"#);
    let placement =
        aligned(level.placement.as_ref().unwrap(), &level.map, [(4.125, 3.0), (2.125, 1.5)], 4);
    assert_eq!((placement.top_left, placement.size), ((-0.25, 0.0), Some((12.0, 8.0))));
}

#[test]
fn a_comment_inside_a_value_outlives_the_value() {
    let mut draft = draft(
        "(map: [\"..\"], units: [(id: \"a\", side: \"b\", at: (0, 0), stats: {WIL: 4, /* quick */ AGI: 3},\n weapon: (name: \"a \\\" // b\", // loaded\n damage: \"1\")), (id: \"c\", side: \"b\", /* spare */ at: (1, 0))])",
    );
    let changes = [
        Change::Set(Piece::Unit(0), "stats", Some("{WIL: 6}".into())),
        Change::Set(Piece::Unit(0), "weapon", None),
        Change::Remove(Piece::Unit(1)),
    ];
    draft.apply(changes).unwrap();
    let text = &draft.file().source.text;
    assert!(
        ["/* quick */ {WIL: 6}", "// loaded", "/* spare */"].iter().all(|kept| text.contains(kept))
            && !text.contains("// b"),
        "{text}"
    );
}

/// The listed prop is just what a loose crate is, id and all.
const YARD: &str =
    r#"(map: ["@.+.", "..@_"], props: [(id: "crate", at: (0, 1), weight: "100 lb")])"#;

#[test]
fn loose_crates_are_edited_in_the_map_and_outlast_other_changes() {
    let loose = Piece::Crate(Cell::new(0, 0));
    let pieces: Vec<Piece> = draft(YARD).pieces().map(|(piece, _)| piece).collect();
    assert_eq!(pieces, [Piece::Prop(0), loose, Piece::Crate(Cell::new(2, 1))]);
    for (change, rows) in [
        (Change::Paint(vec![Cell::new(1, 0)], Terrain::Wall), r#""@#+.", "..@_""#),
        (Change::Paint(vec![Cell::new(0, 0)], Terrain::Floor), r#""..+.", "..@_""#),
        (Change::PaintCrates(vec![Cell::new(3, 1)]), r#""@.+.", "..@@""#),
        (Change::SwingDoor(Door::Cell(Cell::new(2, 0))), r#""@./.", "..@_""#),
        (Change::Resize(5, 2), r#""@.+..", "..@_.""#),
        (Change::Move(loose, Cell::new(1, 1)), r#""..+.", ".@@_""#),
        (Change::Copy(loose, Cell::new(1, 1)), r#""@.+.", ".@@_""#),
        (Change::Remove(loose), r#""..+.", "..@_""#),
    ] {
        let mut draft = draft(YARD);
        draft.apply([change]).unwrap();
        assert_eq!(draft.file().source.text.trim_end(), YARD.replace(r#""@.+.", "..@_""#, rows));
        assert_eq!(draft.pieces().count(), 1 + rows.matches('@').count());
        draft.undo();
        assert_eq!(draft.pieces().count(), 3);
    }
}

#[test]
fn a_change_that_would_lose_a_crate_or_bury_terrain_is_refused() {
    let loose = Piece::Crate(Cell::new(0, 0));
    for (change, cause) in [
        (Change::Resize(2, 2), "the crate at (2, 1) would be off the map"),
        (Change::Move(loose, Cell::new(2, 1)), "bare floor"),
        (Change::Move(loose, Cell::new(3, 1)), "bare floor"),
        (Change::Move(loose, Cell::new(0, 1)), "already stands"),
        (Change::Set(loose, "weight", Some("\"1 lb\"".into())), "all alike"),
    ] {
        let refusal = draft(YARD).apply([change]).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn large_pieces_are_placed_whole_and_only_where_they_fit() {
    let mut draft = draft(r#"(map: [".......", ".......", "......#"])"#);
    let (kind, car) = shipped_props().iter().find(|(kind, _)| kind == "car").unwrap();
    let coarse = level(r#"(grid: (cell: "5 ft"), map: ["."])"#);
    assert_eq!(car.size_on(&coarse.map), Size { across: 2, down: 1 });
    let car = LibraryPiece::Prop(kind.clone(), car.weight, car.size_on(&draft.level().map));
    let brute = LibraryPiece::Unit(Some("brute".into()));
    assert_eq!(brute.size(), Size::square(2));
    draft
        .apply([
            Change::Add(car, String::new(), Cell::new(0, 0)),
            Change::Add(brute, "red".into(), Cell::new(5, 0)),
        ])
        .unwrap();
    let corners: Vec<Cell> = draft.pieces().map(|(_, place)| place.last).collect();
    assert_eq!(corners, [Cell::new(6, 1), Cell::new(3, 1)]);
    for (change, cause) in [
        (Change::Move(Piece::Unit(0), Cell::new(5, 1)), "in a wall"),
        (Change::Move(Piece::Prop(0), Cell::new(2, 0)), "already stands"),
        (Change::Set(Piece::Unit(0), "size", Some("3".into())), "off the map"),
    ] {
        let refusal = draft.apply([change]).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
