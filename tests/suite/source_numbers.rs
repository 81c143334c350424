//! The Talents' numbers, held to those of the tabletop chapter that they come from.

use std::collections::BTreeSet;

use mindfield::{
    content::{Focus, Library, Score, Summary},
    rules::{Battle, Command, Edit, Event, Means, UnitId, Usage, Viewer, usage},
};

use crate::support::level;

/// A stat block and any mode of it, its range at Scores 1, 3 and 10, its level, and its cost.
/// `*` is each element.
#[rustfmt::skip]
const BLOCKS: [(&str, [&str; 3], Focus, &str); 48] = [
    ("telekinesis", ["1 yd", "9 yd", "100 yd"], Focus::C1, "1/round"),
    ("micro_manipulation", ["1 yd", "3 yd", "10 yd"], Focus::C2, "1/round"),
    ("levitate", ["self", "self", "self"], Focus::C1, "0.5/round"),
    ("levitate other", ["2 yd", "6 yd", "20 yd"], Focus::C2, "0.5/round"),
    ("megakinesis", ["3 yd", "10 yd", "80 yd"], Focus::C3, "3/round"),
    ("shield", ["1 yd", "3 yd", "10 yd"], Focus::C1, "1/round"),
    ("shield c2", ["1 yd", "3 yd", "10 yd"], Focus::C2, "2/round"),
    ("telekinetic_strength", ["self", "self", "self"], Focus::C1, "0.5/round"),
    ("hold", ["1 yd", "9 yd", "100 yd"], Focus::C2, "2/round"),
    ("flight", ["self", "self", "self"], Focus::C1, "1/round"),
    ("crush", ["2 yd", "6 yd", "20 yd"], Focus::C3, "2/round"),
    ("blast", ["2 yd", "6 yd", "20 yd"], Focus::C2, "5"),
    ("blast contact", ["2 yd", "6 yd", "20 yd"], Focus::C3, "5"),
    ("shear", ["1 yd", "3 yd", "10 yd"], Focus::C3, "4/round"),
    ("empathy", ["1 yd", "9 yd", "100 yd"], Focus::C0, "1/minute"),
    ("telepathy", ["1 yd", "9 yd", "100 yd"], Focus::C1, "1/round"),
    ("mind_block", ["1 yd", "9 yd", "100 yd"], Focus::C1, "1/minute"),
    ("suggestion", ["1 yd", "3 yd", "10 yd"], Focus::C1, "1"),
    ("mind_blast", ["1 yd", "9 yd", "100 yd"], Focus::C1, "2"),
    ("astral_projection", ["1 yd", "9 yd", "100 yd"], Focus::C2, "1/minute"),
    ("sense_minds", ["1 yd", "9 yd", "100 yd"], Focus::C1, "1/minute"),
    ("mega_telepathy", ["1 yd", "9 yd", "100 yd"], Focus::C1, "2/minute"),
    ("domination", ["1 yd", "9 yd", "100 yd"], Focus::C2, "2/round"),
    ("blind_senses", ["1 yd", "9 yd", "100 yd"], Focus::C1, "1/minute"),
    ("heal_mind", ["1 yd", "3 yd", "10 yd"], Focus::C3, "2"),
    ("distort_psyche", ["1 yd", "9 yd", "100 yd"], Focus::C3, "2"),
    ("port_object", ["1 yd", "3 yd", "10 yd"], Focus::C1, "1"),
    ("blink", ["2 yd", "6 yd", "20 yd"], Focus::C1, "1"),
    ("short_hop", ["10 yd", "30 yd", "100 yd"], Focus::C2, "2"),
    ("dimensional_storage", ["self", "self", "self"], Focus::C1, "1"),
    ("mega_tport", ["1 mi", "3 mi", "10 mi"], Focus::C3, "10"),
    ("port_strike", ["2 yd", "6 yd", "20 yd"], Focus::C2, "4"),
    ("disintegrate", ["1 yd", "3 yd", "10 yd"], Focus::C3, "10"),
    ("mind_over_pain", ["self", "self", "self"], Focus::C0, "2/minute"),
    ("muscle_surge", ["self", "self", "self"], Focus::C1, "1/round"),
    ("harden_flesh", ["self", "self", "self"], Focus::C1, "1/round"),
    ("reflex_spike", ["self", "self", "self"], Focus::C1, "1/round"),
    ("pain_gate", ["self", "self", "self"], Focus::C2, "2/minute"),
    ("quick_mend", ["self", "self", "self"], Focus::C2, "2/minute"),
    ("adrenal_flood", ["self", "self", "self"], Focus::C3, "3/round"),
    ("bone_sheath", ["self", "self", "self"], Focus::C2, "2/round"),
    ("cellular_regeneration", ["self", "self", "self"], Focus::C2, "3/minute"),
    ("flame/ice/spark", ["line of sight", "line of sight", "line of sight"], Focus::C1, "1/round"),
    ("*_bolt", ["4 yd", "12 yd", "40 yd"], Focus::C1, "1"),
    ("*_resist", ["self", "self", "self"], Focus::C1, "1/minute"),
    ("*_flash", ["cone of 2 yd", "cone of 6 yd", "cone of 20 yd"], Focus::C1, "1"),
    ("*_wall", ["1 yd", "3 yd", "10 yd"], Focus::C2, "2/round"),
    ("*_storm", ["1 yd", "9 yd", "100 yd"], Focus::C3, "3/round"),
];

const RARE: [&str; 17] = [
    "flight",
    "crush",
    "blast",
    "shear",
    "mega_telepathy",
    "domination",
    "blind_senses",
    "heal_mind",
    "distort_psyche",
    "mega_tport",
    "port_strike",
    "disintegrate",
    "adrenal_flood",
    "bone_sheath",
    "cellular_regeneration",
    "*_wall",
    "*_storm",
];

fn score(score: i32) -> Score {
    score.try_into().unwrap()
}

fn ids(block: &str) -> BTreeSet<String> {
    block
        .split('/')
        .flat_map(|id| ["pyro", "cryo", "electro"].map(|element| id.replace('*', element)))
        .collect()
}

#[test]
fn every_stat_block_has_its_range_level_and_cost() {
    let library = Library::shipped();
    let (mut blocks, mut powers) = (BTreeSet::new(), BTreeSet::new());
    for (name, ranges, focus, cost) in BLOCKS {
        let (block, mode) = name.split_once(' ').unwrap_or((name, ""));
        for id in ids(block) {
            let power = library.power(library.find(&id).unwrap());
            assert_eq!(power.rare, RARE.contains(&block), "{id}");
            for (at, range) in [1, 3, 10].into_iter().zip(ranges) {
                let summary =
                    Summary::of(&power.modes[power.find_mode(mode).unwrap_or(0)], score(at));
                let shown =
                    if range.starts_with("cone") { summary.reach() } else { summary.range.clone() };
                assert_eq!(
                    (shown.as_str(), summary.focus, summary.price().replace(" psi", "").as_str()),
                    (range, focus, cost),
                    "{name} at {at}"
                );
            }
            powers.insert(id);
        }
        blocks.insert(block);
    }
    // Magnify has no range or cost of its own; the next test holds it.
    assert_eq!((blocks.len() + 1, powers.len() + 3), (46, 60));
    assert_eq!(library.powers().iter().filter(|power| power.talent.is_some()).count(), 60);
}

fn lone_psion(stats: &str, talent: &str, skills: &str) -> Battle {
    let text = format!(
        r#"(map: [".."], order: ["a", "b"], units: [(id: "a", side: "blue", at: (0, 0), stats: {{{stats}}}, psi: Psion(talents: {{{talent}: 10}}, skills: {{{skills}}})),
            (id: "b", side: "blue", at: (1, 0))])"#
    );
    Battle::start(&level(&text), 0).0
}

#[test]
fn magnify_adds_a_point_a_die_up_to_its_score() {
    for (talent, element) in [("Pyro", "pyro"), ("Cryo", "cryo"), ("Electro", "electro")] {
        for at in [1, 3, 10] {
            let battle = lone_psion(
                "",
                talent,
                &format!(r#""{element}_bolt": 1, "{element}_magnify": {at}"#),
            );
            let view = battle.view(Viewer::All);
            let (unit, bolt) = (view.unit(UnitId(0)), view.means_of(UnitId(0)).next().unwrap());
            assert_eq!(usage::most_extra(&view, unit, bolt), at);
            assert_eq!(
                usage::cost(&view, unit, &Usage { extra: at, ..Usage::new(bolt, None) })
                    .to_string(),
                (1 + at).to_string()
            );
        }
    }
}

#[test]
fn megakinesis_follows_its_table() {
    let table = [
        (3, 500),
        (6, 1000),
        (10, 2000),
        (16, 4000),
        (20, 8000),
        (25, 16_000),
        (30, 32_000),
        (40, 64_000),
        (60, 125_000),
        (80, 200_000),
    ];
    let library = Library::shipped();
    let mode = &library.power(library.find("megakinesis").unwrap()).modes[0];
    for (at, (yards, pounds)) in (1..=10).map(score).zip(table) {
        assert_eq!(mode.range_at(at).to_string(), format!("{yards} yd"));
        assert_eq!(mode.weight.as_ref().unwrap().at(at).to_string(), format!("{pounds} lb"));
    }
}

#[test]
fn psi_optimization_follows_its_table() {
    for (sum, least_face) in [
        (1, 19),
        (4, 19),
        (5, 18),
        (9, 18),
        (10, 17),
        (14, 17),
        (15, 16),
        (19, 16),
        (20, 15),
        (31, 15),
    ] {
        for (face, waived) in [(least_face - 1, false), (least_face, true)] {
            let mut battle = lone_psion(
                &format!("INT: {}", sum - 1),
                "Soma",
                r#""harden_flesh": 1, "psi_optimization": 1"#,
            );
            let means: Means = battle.view(Viewer::All).means_of(UnitId(0)).next().unwrap();
            battle
                .submit(Viewer::All, Command::Edit(Edit::SupplyRolls(UnitId(0), vec![face])))
                .unwrap();
            let events = battle.submit(Viewer::All, Command::Use(Usage::new(means, None))).unwrap();
            assert_eq!(
                events.iter().any(|event| matches!(event, Event::Waived { .. })),
                waived,
                "{face} at {sum}"
            );
        }
    }
}
