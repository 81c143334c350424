//! Each talent and discipline is worth having in a squad, and the AI is no worse for knowing all of it.

use std::collections::BTreeSet;

use mindfield::{
    ai::Skill,
    content::{Library, Power, Training},
    sim::{Progress, Simulation, Tally},
};

use crate::support::level;

const REVOLVER: &str = r#"weapon: (name: "Revolver", damage: "2d6", range: "10 yd")"#;

/// A hero and two plain allies, against five plain enemies in a depot.
fn squad_with(hero: &str, fights: u64) -> Tally {
    let level = level(&format!(
        r#"(max_rounds: 40, map: [
            "........#...........",
            "..o.....#.....o.....",
            "...........o........",
            ".....o..............",
            "..........##....o...",
            "....#.....##........",
            "....#..o............",
            ".........~~...#.....",
            "..o......~~...#..o..",
            "....................",
        ], units: [
            (id: "hero", side: "blue", at: (1, 4), hp: 30, {REVOLVER}, stats: {{STR: 3, AGI: 4, REF: 3, FIT: 4, {hero}),
            (id: "pal", side: "blue", at: (1, 2), like: "guard", hp: 24), (id: "tank", side: "blue", at: (2, 6), like: "bruiser"),
            (id: "g1", side: "red", at: (18, 1), like: "guard"), (id: "g2", side: "red", at: (18, 7), like: "guard"),
            (id: "g3", side: "red", at: (19, 8), like: "guard"), (id: "thug", side: "red", at: (17, 5), like: "bruiser"),
            (id: "sniper", side: "red", at: (19, 3), like: "marksman"),
        ])"#
    ));
    Simulation { saved: None, level, skills: vec![Skill::Quick; 2], fights, seed: 1 }
        .run(2, &Progress::default())
}

/// Of `tier` 1 or 2: a Psion of Score 4 or 8, or an Adept of level 2 or 4.
fn hero(school: &str, tier: i32, powers: &[&Power]) -> String {
    let ids = powers.iter().filter(|power| !power.raw).map(|power| &power.id);
    if powers[0].discipline.is_some() {
        let (psionics, pool, limit) = (2 * tier + 1, 8 + 8 * tier, 2 + tier);
        format!(
            "INT: 5, WIL: 3}}, psi: Adept(psionics: {psionics}, pool: {pool}, limit: {limit}, powers: {:?})",
            Vec::from_iter(ids)
        )
    } else {
        let skills: String = ids.map(|id| format!("{id:?}: {},", 4 * tier)).collect();
        format!(
            "INT: 3, WIL: 5}}, psi: Psion(talents: {{{school}: {}}}, skills: {{{skills}}})",
            4 * tier
        )
    }
}

fn percent(tally: &Tally) -> u64 {
    tally.wins[0] * 100 / tally.fights
}

#[test]
fn every_school_is_worth_playing_and_every_power_of_a_discipline_has_its_turn() {
    let (library, plain) = (Library::shipped(), percent(&squad_with("}", 200)));
    let schools: BTreeSet<String> =
        library.powers().iter().map(Power::school).filter(|school| school != "General").collect();
    let (mut weak, mut unused) = (Vec::new(), Vec::new());
    for school in &schools {
        let powers: Vec<&Power> =
            library.powers().iter().filter(|power| power.school() == *school).collect();
        let tallies = [1, 2].map(|tier| squad_with(&hero(school, tier, &powers), 200));
        let wins = tallies.each_ref().map(percent);
        println!("{school}: {wins:?}, against {plain} with no psi");
        if wins[0] < plain + if school == "Soma" { 10 } else { 25 } || wins[1] < plain + 45 {
            weak.push((school, wins));
        }
        let is_used = |power: &Power| {
            tallies
                .iter()
                .flat_map(Tally::used_means)
                .any(|means| means.id.as_ref() == Some(&power.id))
        };
        unused.extend(
            powers
                .iter()
                .filter(|power| power.discipline.is_some() && !is_used(power))
                .map(|power| power.id.as_str()),
        );
    }
    // A gate that takes two turns has no use in one room. `ai_adepts` gives it a chasm.
    assert_eq!((schools.len(), weak, unused), (13, Vec::new(), vec!["rift_gate"]));
}

#[test]
fn knowing_more_costs_at_most_five_points() {
    let library = Library::shipped();
    for (school, tier, few) in [
        ("Soma", 2, &["reflex_spike", "harden_flesh", "muscle_surge"][..]),
        ("Telepath", 2, &["mind_blast"]),
        ("Telepath", 2, &["mind_blast", "blind_senses"]),
        ("Telek", 1, &["blast"]),
        ("Metabiosis", 2, &["leech"]),
        ("Illusion", 2, &["glimmer", "mirror_image", "false_face"]),
    ] {
        let all: Vec<&Power> =
            library.powers().iter().filter(|power| power.school() == school).collect();
        let few: Vec<&Power> =
            all.iter().copied().filter(|power| few.contains(&power.id.as_str())).collect();
        let [with_few, with_all] =
            [few, all].map(|powers| percent(&squad_with(&hero(school, tier, &powers), 500)));
        println!("{school} {tier}: {with_few} with few, and {with_all} with all");
        assert!(with_all + 5 >= with_few, "{school} {tier}: {with_few} and {with_all}");
    }
}

#[test]
fn each_discipline_has_six_powers_and_a_level_opens_one() {
    let library = Library::shipped();
    for discipline in
        BTreeSet::from_iter(library.powers().iter().filter_map(|power| power.discipline))
    {
        let own = || library.powers().iter().filter(|power| power.discipline == Some(discipline));
        assert_eq!(own().count(), 6, "{discipline:?}");
        assert!(
            own().any(|power| power.modes[0].listed_points() > Training::limit_at(1)),
            "{discipline:?}"
        );
    }
}
