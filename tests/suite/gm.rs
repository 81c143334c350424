//! The GM's questions: what is previewed, exported and resolved is the same.

use mindfield::{
    content::{Source, Targeting},
    grid::{Cell, Cover, Length, Shape, Spot},
    picture::scene_svg,
    preview::{Probe, Template},
    rules::{Battle, Command, Event, Means, Target, Usage, Viewer},
    script::LevelFile,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::json;

use crate::{
    builds::random_level,
    support::{Desk, level},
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
    let mut compared = 0;
    for seed in 0..150 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let level = random_level(&mut rng);
        let (scene, file) = (
            Battle::start(&level, seed).0,
            LevelFile { source: Source::new("", ""), level, picture: None },
        );
        let view = scene.view(Viewer::All);
        let Some(caster) = view.actor().ok() else { continue };
        for means in view.means_of(caster.id) {
            let (Means::Power { power, mode }, Some((used, score))) =
                (means, view.mode(caster.id, means))
            else {
                continue;
            };
            let cell = Cell::new(rng.random_range(0..10), rng.random_range(0..7));
            let at = if rng.random() { Spot::Cell(cell) } else { Spot::Corner(cell) };
            let command = Command::Use(Usage::new(means, Some(Target::Spot(at))));
            if used.target != Targeting::Point || used.takes_second_point() {
                continue;
            }
            let Ok(Some(aim)) = view.check(&command) else { continue };
            let reading = Probe {
                template: Template::Power { power, mode, score },
                from: caster.at.map(Spot::Cell),
                at,
            }
            .read(&view)
            .unwrap();
            assert_eq!(reading.aim.caught, aim.caught, "seed {seed}");
            assert_eq!(
                exported_cells(&scene_svg(&file, &view, &reading).unwrap()),
                reading.aim.cells,
                "seed {seed}"
            );
            for event in
                Battle::from_snapshot(scene.snapshot()).submit(Viewer::All, command).unwrap()
            {
                if let Event::Used { cells, .. } = event {
                    assert_eq!(cells, reading.aim.cells, "seed {seed}");
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 20, "{compared}");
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
        template: Template::Plain(Shape::Burst(Length::yards(4))),
        from: None,
        at: Cell::new(0, 0).into(),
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
