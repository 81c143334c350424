//! The AI: it closes in, takes cover, and uses powers for what they do.

use mindfield::{
    ai::{self, random_command},
    content::{Level, Library, SideId, shipped_levels},
    grid::Cover,
    rules::{Battle, Command, Event, Outcome, Refusal, UnitId, Viewer},
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{builds::random_level, support::level};

const PISTOL: &str = r#"weapon: (damage: "2d6", range: "10 yd")"#;

fn fight_out(level: &Level, seed: u64) -> (Battle, Vec<Event>) {
    let (mut battle, mut log) = Battle::start(level, seed);
    log.extend(std::iter::from_fn(|| ai::play_on(&mut battle)).take(20_000).flatten());
    assert!(battle.view(Viewer::All).turn.outcome.is_some(), "seed {seed} never ends");
    (battle, log)
}

fn first_turn(text: &str) -> (Battle, Vec<Event>) {
    let (mut battle, mut log) = (Battle::start(&level(text), 0).0, Vec::new());
    while battle.view(Viewer::All).turn.decider() == Some(UnitId(0)) {
        log.extend(ai::decide(&mut battle).unwrap());
    }
    (battle, log)
}

fn uses(level: &Level, power: &str) -> bool {
    let power = level.library.find(power);
    (0..4).any(|seed| {
        fight_out(level, seed)
            .1
            .iter()
            .any(|event| matches!(event, Event::Used { power: used, .. } if Some(*used) == power))
    })
}

/// A lone user of one power, against a gunman and a brawler who start far off.
fn trial(powers: &str, talent: &str, power: &str) -> Level {
    level(&format!(
        r#"(map: {:?}, powers: {{{powers}}}, max_rounds: 8, units: [
            (id: "a", side: "blue", at: (0, 2), hp: 60, stats: {{WIL: 4}}, psi: Psion(talents: {{{talent}: 4}}, skills: {{"{power}": 4}})),
            (id: "e", side: "red", at: (24, 2), hp: 40, {PISTOL}),
            (id: "f", side: "red", at: (25, 1), hp: 40, weapon: (damage: "1d8")),
        ])"#,
        vec![".".repeat(26); 5]
    ))
}

#[test]
fn it_uses_every_power() {
    let library = Library::shipped();
    let unused = library
        .powers()
        .iter()
        .filter(|power| !uses(&trial("", &format!("{:?}", power.talent), &power.id), &power.id));
    assert_eq!(unused.map(|power| power.id.as_str()).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn it_judges_a_power_by_its_effects_and_not_its_name() {
    let power = |id: &str, damage: &str| {
        format!(
            r#""{id}": (talent: Pyro, focus: C1, cost: "1", range: "9 yd", target: Creature, effects: [Damage(amount: "{damage}", kind: Fire)])"#
        )
    };
    assert!(uses(&trial(&power("tickle", "3d6"), "Pyro", "tickle"), "tickle"));
    assert!(!uses(&trial(&power("pyro_bolt", "0"), "Pyro", "pyro_bolt"), "pyro_bolt"));
}

#[test]
fn it_closes_in_through_doors() {
    let maze = level(
        r#"(map: ["...#.......", "...#.####..", "...+.#.....", "...#.#....."], walls: [[(9, 1), (10, 1)]], doors: [(from: (10, 1), to: (11, 1))], units: [
            (id: "a", side: "blue", at: (0, 0), hp: 100), (id: "e", side: "red", at: (6, 3), speed: "0 yd")])"#,
    );
    let (battle, log) = fight_out(&maze, 0);
    assert_eq!(battle.view(Viewer::All).turn.outcome, Some(Outcome::Victory(SideId(0))));
    assert_eq!(
        log.iter().filter(|event| matches!(event, Event::DoorMoved { open: true, .. })).count(),
        2
    );
}

#[test]
fn it_shoots_and_ends_its_turn_in_cover() {
    let (battle, log) = first_turn(&format!(
        r#"(map: ["..........", "..........", "..........", "..o......."], order: ["a", "e"], units: [
            (id: "a", side: "blue", at: (1, 0), {PISTOL}), (id: "e", side: "red", at: (9, 3), hp: 100, {PISTOL})])"#
    ));
    let view = battle.view(Viewer::All);
    assert!(log.iter().any(|event| matches!(event, Event::Attacked { .. })));
    assert_eq!(view.cover(view.units[1].at.unwrap(), view.units[0].at.unwrap()), Cover::Half);
}

#[test]
fn it_blasts_an_enemy_into_a_pit_and_spares_its_ally() {
    let (battle, _) = first_turn(
        r#"(map: ["..........", "........._", ".........."], order: ["a", "b", "e"], units: [
            (id: "a", side: "blue", at: (0, 1), like: "telek"), (id: "b", side: "blue", at: (2, 0)), (id: "e", side: "red", at: (7, 1), hp: 100)])"#,
    );
    let view = battle.view(Viewer::All);
    assert_eq!((view.units[2].at, view.units[1].health.hp), (None, 20));
}

#[test]
fn sides_that_cannot_meet_draw_at_the_last_round() {
    let apart = level(
        r#"(map: [".#."], max_rounds: 3, units: [(id: "a", side: "blue", at: (0, 0)), (id: "e", side: "red", at: (2, 0))])"#,
    );
    let battle = fight_out(&apart, 0).0;
    let turn = battle.view(Viewer::All).turn;
    assert_eq!((turn.outcome, turn.round), (Some(Outcome::Draw), 4));
}

#[test]
fn a_side_commands_only_its_own_units() {
    let duel = level(
        r#"(map: ["..."], order: ["a", "e"], units: [(id: "a", side: "blue", at: (0, 0)), (id: "e", side: "red", at: (2, 0))])"#,
    );
    let (mut battle, red) = (Battle::start(&duel, 0).0, Viewer::Side(SideId(1)));
    assert_eq!(ai::choose(&battle.view(red)), None);
    assert_eq!(battle.submit(red, Command::EndTurn), Err(Refusal::NotYours));
}

#[test]
fn it_finishes_random_fights() {
    for seed in 0..12 {
        let level =
            Level { max_rounds: 10, ..random_level(&mut Xoshiro256PlusPlus::seed_from_u64(seed)) };
        fight_out(&level, seed);
    }
}

#[test]
fn it_beats_random_play_on_every_shipped_level_from_either_side() {
    for source in shipped_levels() {
        let level = Level::read(&source).unwrap();
        for side in [SideId(0), SideId(1)] {
            let (mut battle, mut rng) =
                (Battle::start(&level, 1).0, Xoshiro256PlusPlus::seed_from_u64(1));
            let next = |battle: &Battle, rng: &mut Xoshiro256PlusPlus| {
                let view = battle.view(Viewer::All);
                ai::choose(&battle.view(Viewer::Side(side)))
                    .or_else(|| random_command(&view, rng))
                    .filter(|_| view.turn.round < 100)
            };
            while let Some(command) = next(&battle, &mut rng) {
                battle.submit(Viewer::All, command).unwrap();
            }
            assert_eq!(
                battle.view(Viewer::All).turn.outcome,
                Some(Outcome::Victory(side)),
                "{}",
                level.name
            );
        }
    }
}
