//! Every shape in every place where one can be given; heights, ranges, walls, and pins that follow a unit.

use std::collections::BTreeSet;

use mindfield::{
    ai::AiPlayer,
    content::{AreaTemplate, PowerId, Score, SideId, Source, UnitId},
    grid::{Cell, Length, Shape, Spot},
    preview::{Odds, Probe},
    rules::{Battle, Command, Edit, Means, Overrule, Usage, View, Viewer, aiming},
    session::{Session, pin_in_sight},
    storage::LevelFile,
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::{Value, json};

use crate::{
    builds::random_level,
    support::{Desk, level},
};

fn field(more: &str) -> String {
    format!("(map: [{}], {more})", r#""...........", "#.repeat(11))
}

fn file(text: &str) -> LevelFile {
    LevelFile::from_source(Source::new("test", text)).unwrap()
}

fn caught(answer: &Value) -> Vec<&str> {
    answer["units"].as_array().unwrap().iter().map(|unit| unit["id"].as_str().unwrap()).collect()
}

#[test]
fn a_shape_is_the_same_by_its_flags_in_a_pin_and_in_a_power() {
    for (flags, written, count) in [
        ("--ring 2yd..3yd", r#"Ring("2 yd", "3 yd")"#, 20),
        ("--ring 2..3yd", r#"Ring("2 yd", "3 yd")"#, 20),
        ("--square 4yd", r#"Square("4 yd")"#, 25),
        ("--cone 3yd --angle 180", r#"Cone("3 yd", "180")"#, 17),
        ("--cone 4yd --angle 53.13", r#"Cone("4 yd", "53.13")"#, 6),
        ("--line 4yd --width 3yd", r#"Line("4 yd", "3 yd")"#, 14),
    ] {
        let text = field(&format!(
            r#"areas: [(shape: {written}, from: Cell(3, 5), at: Cell(6, 5))],
            powers: {{"own": (talent: Telek, focus: C1, cost: "1", range: "9 yd", target: Point, area: {written},
                effects: [Damage(amount: "1", kind: Physical)])}},
            units: [(id: "a", side: "blue", at: (3, 5))]"#
        ));
        let desk = Desk::with("a.ron", &text);
        let [plain, power] = [flags, "--power own"].map(|shape| {
            desk.run(&format!("area a.ron --from 3,5 --at 6,5 {shape} --json")).json()["cells"]
                .clone()
        });
        let level = level(&text);
        let pinned = pin_in_sight(&Battle::unstarted(&level).view(Viewer::All), &level.pins[0]);
        assert_eq!(plain.as_array().unwrap().len(), count, "{flags}");
        assert_eq!((&plain, &plain), (&power, &json!(pinned.unwrap().aim.cells)), "{flags}");
        assert!(level.pins[0].text(&level.library).contains(written));
    }
}

#[test]
fn measures_that_make_no_shape_are_refused_with_their_cause() {
    let desk = Desk::with("a.ron", field(""));
    for (flags, cause) in [
        ("--ring 3yd..2yd", "inner radius comes first"),
        ("--ring 3yd", "INNER..OUTER"),
        ("--ring 1..2", "ends in its unit"),
        ("--cone 3yd --angle 361", "at most 360"),
        ("--burst 3yd --angle 60", "--cone"),
        ("--cone 3yd --width 1yd", "--line"),
        ("--line 3yd --width 0yd", "more than 0"),
        ("--burst 3yd --to 1,1", "only with a wall"),
        ("--burst 3yd --height 1mi", "ceiling"),
    ] {
        let ran = desk.run(&format!("area a.ron --from 3,5 --at 6,5 {flags}"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{flags}: {ran:?}");
    }
    for (more, cause) in [
        (r#"areas: [(shape: Ring("3 yd", "2 yd"), at: Cell(1, 1))]"#, "inner radius"),
        (r#"areas: [(shape: Cone("3 yd", "0"), from: Cell(0, 0), at: Cell(1, 1))]"#, "degrees"),
        (r#"areas: [(shape: Burst("3 yd"))]"#, "needs `at`"),
        (r#"areas: [(shape: Burst("3 yd"), unit: "nobody")]"#, "the unit `nobody`"),
        (r#"areas: [(shape: Burst("3 yd"), at: Cell(1, 1), to: Cell(2, 2))]"#, "only a wall"),
        (r#"areas: [(shape: Burst("3 yd"), at: Cell(1, 1), height: "1 mi")]"#, "height"),
        (r#"powers: {"own": (like: "blast", area: Ring("score yd", "3 yd"))}"#, "at Score 4"),
    ] {
        let ran = Desk::with("a.ron", field(more)).run("check a.ron");
        let said = ran.out + &ran.err;
        assert!(ran.status != 0 && said.contains("a.ron") && said.contains(cause), "{said}");
    }
}

#[test]
fn an_area_at_a_height_catches_only_those_whom_it_reaches() {
    let desk = Desk::with(
        "a.ron",
        field(
            r#"units: [(id: "under", side: "red", at: (5, 5)), (id: "aside", side: "red", at: (7, 5))]"#,
        ),
    );
    for (flags, expected) in [
        ("--from 5,5 --burst 2yd", &["under", "aside"][..]),
        ("--from 5,5 --burst 2yd --height 2yd", &["under"]),
        ("--from 5,5 --burst 2yd --height 10ft", &[]),
        ("--from 5,5 --square 4yd --height 2yd", &["under", "aside"]),
        ("--from 5,5 --square 4yd --height 3yd", &[]),
        ("--from 5,5 --ring 1yd..3yd --height 2yd", &["aside"]),
        ("--from 3,5 --at 9,5 --cone 6yd --angle 90 --height 3yd", &["aside"]),
        ("--from 3,5 --at 9,5 --line 6yd --height 2yd", &[]),
        ("--from 3,5 --at 9,5 --line 6yd --width 4yd --height 2yd", &["under", "aside"]),
        ("--from 3,5 --at 9,5 --wall 6yd --height 1yd", &[]),
    ] {
        assert_eq!(
            caught(&desk.run(&format!("area a.ron {flags} --json")).json()),
            expected,
            "{flags}"
        );
    }
    let in_range = |height: &str| {
        let flags = format!("--from 5,5 --at 9,5 --power blast --score 2 {height}");
        desk.run(&format!("area a.ron {flags} --json")).json()["in_range"].clone()
    };
    assert_eq!([in_range(""), in_range("--height 1yd")], [true, false]);
}

#[test]
fn the_ai_uses_each_new_shape_on_its_enemy() {
    for (target, area) in [
        ("Point", r#"Ring("2 yd", "3 yd")"#),
        ("Point", r#"Square("3 yd")"#),
        ("Point", r#"Cone("5 yd", "30")"#),
        ("Point", r#"Line("5 yd", "3 yd")"#),
        ("Caster", r#"Ring("2 yd", "4 yd")"#),
    ] {
        let text = field(&format!(
            r#"powers: {{"own": (talent: Telek, focus: C1, cost: "1", range: "9 yd", target: {target}, area: {area},
                effects: [Damage(amount: "40", kind: Fire)])}}, order: ["a", "b"],
            units: [(id: "a", side: "blue", at: (0, 5), psi: Psion(talents: {{Telek: 1}}, skills: {{"own": 1}})),
                (id: "b", side: "red", at: (7, 5))]"#
        ));
        let (mut session, mut ai) = (Session::start(&file(&text), 1), AiPlayer::default());
        while session.deciding_side() == Some(SideId(0)) {
            session.let_ai_decide(&mut ai, false);
        }
        let view = session.view(Viewer::All);
        assert_eq!([view.units[0].stands(), view.units[1].stands()], [true, false], "{area}");
    }
}

const SIEGE: &str = r#"units: [(id: "mara", side: "blue", at: (1, 5), psi: Psion(talents: {Pyro: 3}, skills: {"pyro_wall": 3})),
    (id: "friend", side: "blue", at: (2, 5)), (id: "one", side: "red", at: (4, 5)), (id: "two", side: "red", at: (4, 9))]"#;

#[test]
fn a_wall_keeps_its_caster_and_its_range_wherever_it_starts() {
    let desk = Desk::with("a.ron", field(SIEGE));
    let wall = |flags: &str| {
        desk.run(&format!("area a.ron --from 1,5 --power pyro_wall {flags} --json")).json()
    };
    let near = wall("--at 4,5 --to 4,7");
    assert_eq!(
        (&near["cells"], &near["in_range"]),
        (&json!([[4, 5], [4, 6], [4, 7]]), &json!(true))
    );
    assert_eq!(wall("--at 4,7 --to 4,5")["in_range"], false);
    let best = wall("--best");
    assert_eq!((caught(&best), &best["in_range"]), (vec!["one", "two"], &json!(true)));
}

#[test]
fn the_best_walls_catch_as_many_as_any_wall_does() {
    let mut found = 0;
    for seed in 0..6 {
        let battle = Battle::unstarted(&random_level(&mut Xoshiro256PlusPlus::seed_from_u64(seed)));
        let view = battle.view(Viewer::All);
        let (caster, template) =
            (&view.units[0], AreaTemplate::Plain(Shape::Run(Length::yards(5))));
        let from = Spot::Cell(caster.at.unwrap());
        let probe = Probe::new(template, Some(from), from);
        let walls = view.map.cells().flat_map(|start| {
            let ends = view.map.cells_around(start, 5);
            ends.map(move |end| Probe { at: start.into(), to: Some(end.into()), ..probe })
        });
        let victims = walls
            .map(|wall| wall.read(&view).unwrap())
            .filter(|reading| !reading.is_walled_off)
            .map(|reading| Vec::from_iter(reading.caught()))
            .filter(|units| units.iter().all(|&unit| view.unit(unit).opposes(caster)));
        let most = victims.map(|units| units.len()).max().unwrap();
        let best = probe.best_aims(&view).first().map_or(0, |best| best.caught().count());
        assert!(best >= most, "seed {seed}");
        found += best;
    }
    assert!(found > 3);
}

const YARD: &str = r##"(map: ["....#...", "..o.#...", "........", "._......"], order: ["a", "b", "c"], units: [
    (id: "a", side: "blue", at: (1, 1), psi: Psion(talents: {Port: 2}, skills: {"blink": 2})),
    (id: "b", side: "red", at: (2, 2), like: "pyro"), (id: "c", side: "blue", at: (0, 0), like: "telek")])"##;

#[test]
fn a_teleports_reach_is_where_the_rules_let_it_land() {
    let battle = Battle::start(&level(YARD), 0).0;
    let view = battle.view(Viewer::All);
    let power = view.library().find("blink").unwrap();
    let template =
        AreaTemplate::ranges_of(view.library(), power, Score::of_extra(1)).next().unwrap();
    let allowed = |&cell: &Cell| {
        let usage = Usage::new(Means::Power { power, mode: 0 }, Some(cell.into()));
        aiming::aim(&view, &view.units[0], &usage).is_ok()
    };
    let from = Spot::Cell(Cell::new(1, 1));
    let reach = Probe::new(template, Some(from), from).range(&view);
    assert_eq!(reach, Vec::from_iter(view.map.cells().filter(allowed)));
    let is_lit = |cell: (i32, i32)| reach.contains(&cell.into());
    assert_eq!([(4, 3), (5, 1), (2, 2), (1, 3)].map(is_lit), [true, false, false, false]);
}

#[test]
fn every_power_has_a_range_to_show_and_can_be_tried_by_anyone() {
    let battle = Battle::unstarted(&level(YARD));
    let view = battle.view(Viewer::All);
    let (library, mut with_odds) = (view.library(), BTreeSet::new());
    for power in (0..library.powers().len()).map(PowerId) {
        let score = Score::of_extra(1);
        for template in AreaTemplate::all_of(library, power, score)
            .chain(AreaTemplate::ranges_of(library, power, score))
        {
            let title = template.title(library);
            assert!(!title.contains("c1") && !title.contains('_'), "{title}");
            // From a unit, an empty cell and a corner.
            for from in
                [Cell::new(1, 1).into(), Cell::new(3, 2).into(), Spot::Corner(Cell::new(3, 3))]
            {
                let probe = Probe::new(template, Some(from), from);
                let needs_unit =
                    template.shape(library).is_wall() || matches!(from, Spot::Corner(_));
                assert!(
                    !probe.range(&view).is_empty() || (needs_unit && probe.unit(&view).is_none()),
                    "{title}"
                );
            }
            for at in [(2, 2), (0, 0), (1, 2)].into_iter().filter(|_| !template.has_area(library)) {
                let probe =
                    Probe::new(template, Some(Cell::new(1, 1).into()), Cell::from(at).into());
                let Ok(aim) = probe.aim_without_area(&view).unwrap() else { continue };
                let victims = probe.victims(&view, &aim, &Odds::of(probe.query(&view, &aim)));
                if victims.iter().any(|victim| victim.chance.is_some()) {
                    with_odds.insert(library.power(power).id.as_str());
                }
            }
        }
    }
    assert!(with_odds.contains("pyro_bolt") && with_odds.contains("port_strike"), "{with_odds:?}");
}

const FOLLOWED: &str = r##"(map: [".....#...", ".....#...", ".....#...", "........."], order: ["mara", "lurker"],
    units: [(id: "mara", side: "blue", at: (1, 1)), (id: "lurker", side: "red", at: (6, 1))],
    areas: [(unit: "mara", shape: Line("2 yd"), at: Cell(1, 0)), (unit: "lurker", shape: Burst("9 yd"))])"##;

#[test]
fn a_pin_follows_its_unit_across_a_save_and_shows_only_while_that_is_seen() {
    let pinned = |session: &Session, viewer, place: usize| {
        pin_in_sight(&session.view(viewer), &session.extras.pins[place])
    };
    let place = |session: &mut Session, unit, cell: (i32, i32)| {
        let overrule = Overrule::Place(UnitId(unit), cell.into());
        session.give(Viewer::All, Command::Edit(Edit::Overrule(overrule)), true).unwrap();
    };
    let (mut session, party) = (Session::start(&file(FOLLOWED), 0), Viewer::Side(SideId(0)));
    assert_eq!(pinned(&session, party, 0).unwrap().aim.cells, [(2, 1), (3, 1)].map(Cell::from));
    // The party sees some of the cells of the lurker's burst, but not the lurker.
    assert!(pinned(&session, Viewer::All, 1).is_some() && pinned(&session, party, 1).is_none());
    let mut session = Session::from_save_text(&{
        place(&mut session, 0, (0, 2));
        session.save_text()
    })
    .unwrap();
    assert_eq!(pinned(&session, party, 0).unwrap().aim.cells, [(1, 2), (2, 2)].map(Cell::from));
    place(&mut session, 1, (4, 3));
    assert_eq!(pinned(&session, party, 1).unwrap().area.origin, Cell::new(4, 3).into());
    assert_eq!(session.as_script().unwrap().level.pins, session.extras.pins);
}

#[test]
fn an_area_that_is_pinned_to_its_caster_stays_as_it_was() {
    let level = level(&field(
        r#"units: [(id: "ox", side: "red", at: (4, 4), size: 2)], areas: [(shape: Burst("1 yd"), at: Cell(0, 0))]"#,
    ));
    let battle = Battle::unstarted(&level);
    let view: View = battle.view(Viewer::All);
    let (length, from) = (Length::yards(3), Some(Cell::new(5, 5).into()));
    for (shape, at, to) in [
        (Shape::Square(length), Spot::Corner(Cell::new(5, 5)), None),
        (Shape::Cone(length, None), Cell::new(9, 7).into(), None),
        (Shape::Run(length), Cell::new(7, 2).into(), Some(Cell::new(9, 3).into())),
    ] {
        let probe = Probe { template: AreaTemplate::Plain(shape), from, at, to, height: Some(1) };
        let pin = probe.pinned_to(&view, &view.units[0], level.pins[0].clone()).unwrap();
        assert_eq!((pin.unit.as_deref(), Probe::of_pin(&view, &pin)), (Some("ox"), Some(probe)));
    }
}
