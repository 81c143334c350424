//! Properties that hold through random legal play between random builds.

use std::collections::BTreeSet;

use mindfield::{
    ai::random_command,
    content::{Condition, Focus, Psi},
    grid::Cell,
    rules::{Battle, Command, Snapshot, Target, Usage, View, Viewer},
};
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::builds::random_level;

fn start(seed: u64) -> (Battle, Xoshiro256PlusPlus) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (Battle::start(&random_level(&mut rng), seed).0, rng)
}

#[test]
fn a_twin_saved_and_reloaded_after_every_decision_stays_equal() {
    let mut saved_during_a_reaction = 0;
    for seed in 0..10 {
        let ((mut battle, mut rng), (mut twin, _)) = (start(seed), start(seed));
        for _ in 0..100 {
            let Some(command) = random_command(&battle.view(Viewer::All), &mut rng) else { break };
            assert_eq!(
                battle.submit(Viewer::All, command.clone()).unwrap(),
                twin.submit(Viewer::All, command).unwrap()
            );
            let saved = ron::to_string(&twin.snapshot()).unwrap();
            twin = Battle::from_snapshot(ron::from_str::<Snapshot>(&saved).unwrap());
            assert_eq!(twin.snapshot(), battle.snapshot(), "seed {seed}");
            saved_during_a_reaction += usize::from(twin.view(Viewer::All).turn.offer.is_some());
        }
    }
    assert!(saved_during_a_reaction > 0);
}

#[test]
fn restoring_a_snapshot_replays_the_same_fight() {
    let (mut battle, rng) = start(3);
    let opening = battle.snapshot();
    let mut play = || {
        battle.restore(opening.clone());
        let mut rng = rng.clone();
        let events = std::iter::from_fn(|| {
            let command = random_command(&battle.view(Viewer::All), &mut rng)?;
            battle.submit(Viewer::All, command).ok()
        });
        events.take(200).flatten().collect::<Vec<_>>()
    };
    let first = play();
    assert!(first.len() > 20);
    assert_eq!(first, play());
}

/// A command with no thought for whether it is legal.
fn reckless_command(view: &View, rng: &mut impl Rng) -> Command {
    let unit = view.units.choose(rng).unwrap().id;
    let cell = Cell::new(rng.random_range(-2..13), rng.random_range(-2..10));
    let means: Vec<_> = view.means_of(unit).collect();
    let at = [
        None,
        Some(Target::Unit(unit)),
        Some(cell.into()),
        Some(Cell::new(i32::MAX, i32::MIN).into()),
    ];
    let usage = Usage {
        extra: rng.random_range(0..8) / 7,
        ..Usage::new(*means.choose(rng).unwrap(), *at.choose(rng).unwrap())
    };
    match rng.random_range(0..10) {
        0 => Command::Move(vec![cell]),
        1 => Command::Door(mindfield::grid::Door::Cell(cell)),
        2 => Command::React(unit, usage),
        3 => Command::Pass(unit),
        4 => view.lasting.choose(rng).map_or(Command::Dash, |lasting| Command::Drop(lasting.id())),
        _ => Command::Use(usage),
    }
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut reasons = BTreeSet::new();
    for seed in 0..20 {
        let (mut battle, mut rng) = start(seed);
        for _ in 0..150 {
            let before = battle.snapshot();
            let command = reckless_command(&battle.view(Viewer::All), &mut rng);
            if let Err(refusal) = battle.submit(Viewer::All, command) {
                reasons.insert(format!("{:?}", refusal.reason()));
                assert_eq!(battle.snapshot(), before, "seed {seed}: {refusal}");
            }
            if let Some(command) = random_command(&battle.view(Viewer::All), &mut rng) {
                battle.submit(Viewer::All, command).unwrap();
            }
        }
    }
    assert!(reasons.len() >= 11, "{reasons:?}");
}

fn assert_sound(view: &View, seed: u64) {
    let mut taken = BTreeSet::new();
    for unit in &view.units {
        if let Some(at) = unit.stands_at() {
            assert!(
                taken.insert(at) && view.map.has_footing(at),
                "seed {seed}: {} stands at {at}",
                unit.name()
            );
        }
        assert!((Psi::ZERO..=unit.pool.full).contains(&unit.pool.left), "seed {seed}");
        assert!(
            (i32::from(unit.stands())..=unit.health.full).contains(&unit.health.hp),
            "seed {seed}"
        );
        assert!(unit.concentration.slots <= Focus::SLOTS, "seed {seed}");
        assert!(unit.can_act() || view.sustained_by(unit.id).next().is_none(), "seed {seed}");
        assert!(
            !unit.is(Condition::Held) || view.lasting.iter().any(|lasting| lasting.is_on(unit.id)),
            "seed {seed}"
        );
    }
    assert!(
        view.turn.offer.is_some()
            || view.turn.decider().is_none_or(|unit| view.unit(unit).can_act()),
        "seed {seed}"
    );
}

#[test]
fn random_fights_stay_sound() {
    for seed in 0..100 {
        let (mut battle, mut rng) = start(seed);
        for _ in 0..400 {
            let view = battle.view(Viewer::All);
            assert_sound(&view, seed);
            let Some(command) = random_command(&view, &mut rng) else { break };
            battle.submit(Viewer::All, command).unwrap();
        }
    }
}
