//! Random fights in which sizes, flyers, domination, doors off the grid and a GM's overrules all meet.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use mindfield::{
    ai::random_command,
    content::{Condition, Level, Source},
    rules::{Battle, Command, Edit, Event, GmChange, Overrule, UnitId, Viewer},
};
use rand::{prelude::*, rngs::Xoshiro256PlusPlus};

use crate::{
    builds::{random_build, random_overrule},
    random_play::assert_placed_soundly,
};

const WIDTH: usize = 11;
const HEIGHT: usize = 8;
const LAST_ROUND: u32 = 8;

/// Few powers each, so that random play uses them often.
const SPECIALISTS: [&str; 5] = [
    r#"stats: {WIL: 20}, psi: Psion(talents: {Telepath: 8}, skills: {"domination": 8})"#,
    r#"stats: {WIL: 20}, psi: Psion(talents: {Telepath: 8}, skills: {"domination": 8})"#,
    r#"weapon: (damage: "1d6", range: "12 yd"), psi: Psion(talents: {Telek: 5}, skills: {"flight": 5})"#,
    r#"psi: Psion(talents: {Telek: 4}, skills: {"blast": 4, "megakinesis": 4, "levitate": 4})"#,
    r#"psi: Psion(talents: {Pyro: 3, Port: 3}, skills: {"pyro_wall": 3, "blink": 3, "mega_tport": 3})"#,
];

fn text(map: &[String], grid: &str, doorway: &str, props: &[String], units: &[String]) -> String {
    format!(
        "(grid: {grid}, map: {map:?}, {doorway}, props: [{}], units: [{}])",
        props.join(", "),
        units.join(", ")
    )
}

/// Each prop and unit is kept if the level's own check finds room for it.
fn crowded_level(rng: &mut impl Rng) -> Level {
    let letters: Vec<char> = ".".repeat(80).chars().chain("##+/=o@@____~*:".chars()).collect();
    let map: Vec<String> =
        (0..HEIGHT).map(|_| (0..WIDTH).map(|_| *letters.choose(rng).unwrap()).collect()).collect();
    let grid = format!(
        "(cell: {:?}, distance: {})",
        ["1 yd", "5 ft"].choose(rng).unwrap(),
        ["Exact", "Alternating", "Equal"].choose(rng).unwrap()
    );
    let x = f64::from(rng.random_range(2..9)) + [0.06, -0.2, 0.3].choose(rng).unwrap();
    let doorway = format!(
        "walls: [[({x}, 0), ({x}, 1.1)]], doors: [(from: ({x}, 1.1), to: ({x}, 3.1), open: {})]",
        rng.random::<bool>()
    );
    let read = |props: &[String], units: &[String]| {
        Level::read(&Source::new("crowded.ron", text(&map, &grid, &doorway, props, units)))
    };
    let (mut props, mut units) = (Vec::new(), Vec::new());
    while units.len() < 6 {
        let at = (rng.random_range(0..WIDTH), rng.random_range(0..HEIGHT));
        let (number, size) = (units.len(), [1, 1, 1, 2, 2, 3, 4].choose(rng).unwrap());
        let build = if rng.random_ratio(1, 3) {
            random_build(rng)
        } else {
            format!("hp: 30, {}", SPECIALISTS.choose(rng).unwrap())
        };
        let side = ["blue", "red"][number % 2];
        units.push(format!(
            r#"(id: "u{number}", side: "{side}", at: {at:?}, size: {size}, {build})"#
        ));
        if read(&props, &units).is_err() {
            units.pop();
        }
    }
    for (id, size, speed) in [("car", (3, 2), 0), ("cart", (1, 2), 10), ("jar", (1, 1), 0)] {
        let at = (rng.random_range(0..WIDTH), rng.random_range(0..HEIGHT));
        props.push(format!(r#"(id: "{id}", at: {at:?}, size: {size:?}, weight: "{} lb", speed: "{speed} ft", towards: (99, 40))"#, [1, 90, 400].choose(rng).unwrap()));
        if read(&props, &units).is_err() {
            props.pop();
        }
    }
    read(&props, &units).unwrap()
}

/// Who has had a turn in the round under way.
#[derive(Default)]
struct Round {
    /// Those who have stood since it began, and have yet to act.
    owed: BTreeSet<UnitId>,
    acted: BTreeSet<UnitId>,
    standing: BTreeSet<UnitId>,
    has_a_given_turn: bool,
}

impl Round {
    fn follow(&mut self, events: &[Event], seed: u64) {
        for event in events {
            match *event {
                Event::RoundBegan { .. } => {
                    assert!(
                        self.has_a_given_turn || self.owed.is_empty(),
                        "seed {seed}: {:?} skipped",
                        self.owed
                    );
                    (self.owed, self.acted, self.has_a_given_turn) =
                        (self.standing.clone(), BTreeSet::new(), false);
                }
                Event::TurnBegan { unit } => {
                    assert!(
                        self.acted.insert(unit) || self.has_a_given_turn,
                        "seed {seed}: {unit:?} acts twice"
                    );
                    self.owed.remove(&unit);
                }
                Event::Downed { unit, .. }
                | Event::Overruled { unit, ruling: GmChange::Removed } => {
                    _ = (self.owed.remove(&unit), self.standing.remove(&unit))
                }
                _ => {}
            }
        }
    }
}

/// What a unit's own command does to it, before anyone else has a say.
fn harms_itself(actor: UnitId, events: &[Event]) -> bool {
    let mut own = events
        .iter()
        .take_while(|event| !matches!(event, Event::TurnBegan { .. } | Event::RoundBegan { .. }));
    own.any(|event| matches!(*event, Event::Damaged { unit, .. } | Event::Afflicted { unit, .. } | Event::Collided { unit, .. } | Event::Downed { unit, .. } if unit == actor))
}

/// Returns how many decisions met each of the things that these fights are for.
fn fight(seeds: Range<u64>) -> BTreeMap<&'static str, u32> {
    let mut met = BTreeMap::new();
    for seed in seeds {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut battle, events) = Battle::start(&crowded_level(rng), seed);
        let mut round = Round { standing: (0..6).map(UnitId).collect(), ..Round::default() };
        round.follow(&events, seed);
        for decisions in 0.. {
            assert!(decisions < 20_000, "seed {seed} never ends");
            let all = battle.view(Viewer::All);
            assert_placed_soundly(&all, seed);
            round.standing =
                all.units.iter().filter(|unit| unit.stands()).map(|unit| unit.id).collect();
            let Some(actor) = all
                .turn
                .decider()
                .filter(|_| all.turn.round <= LAST_ROUND)
                .map(|unit| all.unit(unit))
            else {
                break;
            };
            let overrule = rng
                .random_ratio(1, 15)
                .then(|| Command::Edit(Edit::Overrule(random_overrule(&all, rng))));
            let viewer = if seed % 2 == 0 { Viewer::All } else { Viewer::Side(actor.team()) };
            let (viewer, command) = match overrule.filter(|overrule| all.check(overrule).is_ok()) {
                Some(overrule) => (Viewer::All, overrule),
                None => (viewer, random_command(&battle.view(viewer), rng).unwrap()),
            };
            let is_puppet = actor.is(Condition::DOMINATED)
                && all.turn.offer.is_none()
                && !matches!(command, Command::Edit(_) | Command::EndTurn);
            let cases = [
                ("a large unit", actor.is_large()),
                ("a flyer", actor.is_aloft()),
                ("a puppet", is_puppet),
                (
                    "a new order",
                    matches!(command, Command::Edit(Edit::Overrule(Overrule::Order(_)))),
                ),
                ("a shove", matches!(command, Command::Shove(_))),
                ("a door", matches!(command, Command::Door(_))),
                ("overwatch", all.turn.offer.is_some_and(|offer| offer.is_overwatch)),
            ];
            for (case, is_met) in cases {
                *met.entry(case).or_default() += u32::from(is_met);
            }
            let actor = actor.id;
            round.has_a_given_turn |=
                matches!(command, Command::Edit(Edit::Overrule(Overrule::GiveTurn(_))));
            // A new initiative can take the fight's first turn back.
            let sets_initiative = matches!(
                command,
                Command::Edit(Edit::Overrule(
                    Overrule::Initiative(..)
                        | Overrule::RollInitiative(_)
                        | Overrule::MoveInOrder(..)
                ))
            );
            if sets_initiative && all.turn.round == 1 && round.acted.len() == 1 {
                round.acted.clear();
            }
            let events = battle.submit(viewer, command.clone()).unwrap();
            assert!(
                !is_puppet || !harms_itself(actor, &events),
                "seed {seed}: {command:?} gives {events:?}"
            );
            round.follow(&events, seed);
        }
    }
    met
}

#[test]
fn rules_hold_where_they_meet() {
    let met = fight(0..150);
    assert!(met.values().all(|&decisions| decisions >= 20), "{met:?}");
}

#[test]
#[ignore = "takes minutes"]
fn rules_hold_in_twenty_thousand_fights() {
    println!("{:?}", fight(0..20_000));
}

#[test]
fn an_objective_that_cannot_be_met_says_so_once() {
    let level = crate::support::level(
        r#"(map: ["......"], objectives: [Reach(cells: [(5, 0)], unit: "a")], units: [
        (id: "a", side: "blue", at: (0, 0)), (id: "b", side: "blue", at: (1, 0)), (id: "e", side: "red", at: (3, 0))])"#,
    );
    let mut battle = Battle::start(&level, 0).0;
    let commands = [
        Command::Edit(Edit::Overrule(Overrule::Hp(UnitId(0), 0))),
        Command::EndTurn,
        Command::EndTurn,
    ];
    let failures = commands.map(|command| {
        let events = battle.submit(Viewer::All, command).unwrap();
        events
            .iter()
            .filter(|event| matches!(event, Event::ObjectiveFailed { objective: 0 }))
            .count()
    });
    assert_eq!(failures, [1, 0, 0]);
}
