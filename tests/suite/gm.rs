//! The GM's questions: what is previewed, exported and resolved is the same.

use std::collections::BTreeSet;

use mindfield::{
    content::{AreaSpec, AreaTemplate, Targeting, UnitId},
    grid::{Cell, Cover, Length, Shape, Spot},
    preview::Probe,
    rules::{Aim, Battle, Command, Event, Means, Target, UnitView, Usage, Viewer},
    storage::SceneExtras,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::json;

use crate::{
    builds::random_level,
    support::{Desk, level, scene_svg},
};

fn exported_cells(svg: &str) -> Vec<Cell> {
    let number = |tag: &str, name: &str| {
        tag.split(&format!(" {name}=\""))
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    svg.lines()
        .filter(|tag| tag.contains("class=\"affected\""))
        .map(|tag| Cell::new(number(tag, "x"), number(tag, "y")))
        .collect()
}

#[test]
fn the_cells_previewed_exported_and_resolved_are_the_same() {
    let mut compared = BTreeSet::new();
    for seed in 0..400 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let level = random_level(&mut rng);
        let scene = Battle::start(&level, seed).0;
        let view = scene.view(Viewer::All);
        let Some(caster) = view.actor().ok() else { continue };
        for means in view.means_of(caster.id) {
            let (Means::Power { power, mode }, Some((used, score))) =
                (means, view.mode(caster.id, means))
            else {
                continue;
            };
            let Some(area) = used.area.as_ref() else { continue };
            let mut cell = || Cell::new(rng.random_range(0..10), rng.random_range(0..7));
            let (here, first, second) = (caster.at.unwrap(), cell(), cell());
            let (at, to) = match (area, used.target) {
                (AreaSpec::Wall(_), _) => {
                    (here.neighbours().nth(seed as usize % 8).unwrap().into(), Some(first.into()))
                }
                (_, Targeting::Point) => {
                    (if seed % 2 == 0 { second.into() } else { Spot::Corner(second) }, None)
                }
                (_, Targeting::Caster) => (here.into(), None),
                _ => (
                    view.units
                        .iter()
                        .filter_map(UnitView::stands_at)
                        .max_by_key(|at| (at.steps_to(here) < 4, *at != here))
                        .unwrap()
                        .into(),
                    None,
                ),
            };
            let usage =
                Usage { to: to.map(Target::Spot), ..Usage::new(means, Some(Target::Spot(at))) };
            let command = Command::Use(usage);
            let Ok(Some(aim)) = view.check(&command) else { continue };
            let reading = Probe {
                template: AreaTemplate::Power { power, mode, score: used.rank(score, 0) },
                from: Some(here.into()),
                at,
                to,
                height: None,
            }
            .read(&view)
            .unwrap();
            assert_eq!(reading.beyond, None, "seed {seed}");
            let exposed = |aim: &Aim| {
                aim.caught
                    .iter()
                    .map(|caught| (caught.unit, caught.cover, caught.barriers.clone()))
                    .collect::<Vec<_>>()
            };
            assert_eq!(exposed(&reading.aim), exposed(&aim), "seed {seed}: {command:?}");
            assert_eq!(
                exported_cells(&scene_svg(&SceneExtras::default(), &view, Some(&reading)).unwrap()),
                reading.aim.cells,
                "seed {seed}"
            );
            for event in
                Battle::from_snapshot(scene.snapshot()).submit(Viewer::All, command).unwrap()
            {
                if let Event::Used { cells, .. } = event {
                    assert_eq!(cells, reading.aim.cells, "seed {seed}");
                    compared.insert(format!(
                        "{:?} {}",
                        used.target,
                        reading.shape.to_string().split(' ').next().unwrap()
                    ));
                }
            }
        }
    }
    for kind in
        ["Point burst", "Point cone", "Point line", "Point wall", "Point dome", "Creature burst"]
    {
        assert!(compared.contains(kind), "{compared:?}");
    }
}

const SCOUTED: &str = r#"(name: "<b>&\u{7}", map: ["............", "............", "............", "............", "............"], units: [
    (id: "ode", side: "blue", at: (2, 2), like: "telek"), (id: "scout", side: "blue", at: (6, 0)),
    (id: "near", side: "red", at: (6, 2)), (id: "far", side: "red", at: (8, 3), armor: 1)])"#;

#[test]
fn the_best_aim_catches_both_guards_and_misses_the_scout() {
    let desk = Desk::with("scene.ron", SCOUTED);
    let ids = |arguments: &str| {
        let answer =
            desk.run(&format!("area scene.ron --from 2,2 --power blast --json {arguments}")).json();
        answer["units"]
            .as_array()
            .unwrap()
            .iter()
            .map(|unit| unit["id"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(ids("--at 6,2"), [json!("scout"), json!("near"), json!("far")]);
    assert_eq!(ids("--best"), [json!("near"), json!("far")]);
    // A contact Blast is centred on a unit, and the only one in range has the scout beside it.
    assert!(
        desk.run("area scene.ron --from 2,2 --power blast --mode contact --best")
            .err
            .contains("no aim in range")
    );
}

#[test]
fn an_export_keeps_names_as_text_and_needs_no_display() {
    let desk = Desk::with("scene.ron", SCOUTED);
    let export = |name: &str| {
        desk.run(&format!("area scene.ron --from 2,2 --at 9,2 --cone 6yd --out {name}"))
    };
    assert_eq!([export("a.svg").status, export("a.png").status], [0, 0]);
    assert!(desk.read("a.svg").contains("&lt;b&gt;&amp;") && !desk.read("a.svg").contains('\u{7}'));
    assert!(desk.bytes("a.png").starts_with(b"\x89PNG"));
    assert!(export("scene.ron").err.contains(".png or .svg") && desk.read("scene.ron") == SCOUTED);
}

#[test]
fn why_gives_the_lines_that_decided_a_cell() {
    let battle = Battle::unstarted(&level(r#"(map: ["..#...", "......", "......"])"#));
    let view = battle.view(Viewer::All);
    let probe = Probe {
        template: AreaTemplate::Plain(Shape::Burst(Length::yards(4))),
        from: None,
        at: Cell::new(0, 0).into(),
        to: None,
        height: None,
    };
    let reading = probe.read(&view).unwrap();
    for (cell, cover, blocked) in
        [((1, 1), Some(Cover::None), 0), ((3, 1), Some(Cover::Half), 2), ((3, 0), None, 4)]
    {
        let lines = reading.explain(&view, cell.into()).1;
        assert_eq!(
            (reading.area.cover_at(cell.into()), lines.iter().filter(|line| line.1).count()),
            (cover, blocked),
            "{cell:?}"
        );
    }
    assert!(reading.explain(&view, Cell::new(5, 0)).0.contains("more than 4 yd"));
}

#[test]
fn pinned_areas_are_exported_unless_they_are_hidden() {
    let areas = r#"areas: [(label: "<Trap>", shape: Burst("1 yd"), at: Cell(8, 2), colour: Green),
        (label: "Secret", power: "blast", score: 3, from: Cell(2, 2), at: Corner(4, 4), hidden: true)], map:"#;
    let desk = Desk::with("scene.ron", SCOUTED.replace("map:", areas));
    assert_eq!(desk.run("area scene.ron --out a.svg").status, 0);
    let svg = desk.read("a.svg");
    assert_eq!(exported_cells(&svg), [(8, 1), (7, 2), (8, 2), (9, 2), (8, 3)].map(Cell::from));
    assert!(svg.contains("&lt;Trap&gt;") && svg.contains("far (red)") && !svg.contains("Secret"));
}

#[test]
fn a_probe_from_any_cell_of_a_large_caster_is_what_the_rules_would_aim() {
    let level = level(
        r#"(map: ["........", "........", "........", "........"], order: ["a", "b"], units: [
        (id: "a", side: "blue", at: (0, 0), size: 2, psi: Adept(powers: ["force_wave"])), (id: "b", side: "red", at: (3, 1), like: "walker")])"#,
    );
    let battle = Battle::start(&level, 0).0;
    let view = battle.view(Viewer::All);
    let (caster, at) = (view.actor().unwrap(), Cell::new(6, 1));
    let (power, score) = caster.powers.skills[0];
    let usage = Usage::new(Means::Power { power, mode: 0 }, Some(at.into()));
    let aim = view.check(&Command::Use(usage)).unwrap().unwrap();
    assert_eq!(aim.caught.len(), 1);
    for from in caster.footprint().unwrap().cells() {
        let template = AreaTemplate::Power { power, mode: 0, score };
        let reading = Probe::new(template, Some(from.into()), at.into()).read(&view).unwrap();
        assert_eq!((&reading.aim.cells, &reading.aim.caught), (&aim.cells, &aim.caught), "{from}");
    }
}

#[test]
fn an_area_that_has_one_cell_of_a_large_unit_catches_it_and_says_so() {
    let level = level(
        r#"(map: [".....", ".....", "....."], units: [(id: "b", name: "Ox", side: "red", at: (0, 0), like: "brute")])"#,
    );
    let battle = Battle::start(&level, 0).0;
    let view = battle.view(Viewer::All);
    let template = AreaTemplate::Plain(Shape::Burst(Length::yards(1)));
    let reading = Probe::new(template, None, Cell::new(2, 1).into()).read(&view).unwrap();
    let (words, _) = reading.explain(&view, Cell::new(0, 0));
    assert!(
        words.starts_with("(0, 0) is not affected")
            && words.ends_with("Ox is caught, with no cover."),
        "{words}"
    );
}

#[test]
fn the_best_aims_catch_as_many_as_any_aim_does() {
    for seed in 0..12 {
        let battle = Battle::unstarted(&random_level(&mut Xoshiro256PlusPlus::seed_from_u64(seed)));
        let view = battle.view(Viewer::All);
        let (caster, length) = (&view.units[0], Length::yards(5));
        for shape in [
            Shape::Cone(length, None),
            Shape::Cone(length, "200".parse().ok()),
            Shape::Line(length, None),
            Shape::Line(length, Some(Length::yards(3))),
            Shape::Burst(Length::yards(2)),
            Shape::Ring(Length::yards(2), Length::yards(3)),
            Shape::Square(Length::yards(4)),
        ] {
            let from = Spot::Cell(caster.at.unwrap());
            let probe = Probe::new(AreaTemplate::Plain(shape), Some(from), from);
            let spots = view
                .map
                .cells_around(caster.at.unwrap(), if shape.is_centred() { 99 } else { 6 })
                .flat_map(|cell| [Spot::Cell(cell), Spot::Corner(cell)]);
            let readings = spots
                .filter_map(|at| Probe { at, ..probe }.read(&view).ok())
                .filter(|reading| !reading.cut_short);
            let mut victims: BTreeSet<Vec<UnitId>> =
                readings.map(|reading| reading.caught().collect()).collect();
            victims.retain(|units| {
                !units.is_empty() && units.iter().all(|&unit| view.unit(unit).opposes(caster))
            });
            let most = victims.iter().map(Vec::len).max();
            victims.retain(|units| Some(units.len()) == most);
            assert_eq!(
                BTreeSet::from_iter(
                    probe.best_aims(&view).iter().map(|reading| reading.caught().collect())
                ),
                victims,
                "seed {seed}, {shape}"
            );
        }
    }
}
