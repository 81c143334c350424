//! Properties that hold through random legal play between random builds.

use std::collections::BTreeSet;

use mindfield::{
    ai::random_command,
    content::{Condition, Focus, Psi, SideId},
    grid::Cell,
    rules::{
        Battle, Command, Edit, KeptBy, Snapshot, Target, Usage, View, Viewer, narration, zones,
    },
};
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::builds::random_level;

fn start(seed: u64) -> (Battle, Xoshiro256PlusPlus) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (Battle::start(&random_level(&mut rng), seed).0, rng)
}

#[test]
fn a_twin_saved_and_reloaded_after_every_decision_stays_equal() {
    let mut saved_during = BTreeSet::new();
    for seed in 0..24 {
        let ((mut battle, mut rng), (mut twin, _)) = (start(seed), start(seed));
        for _ in 0..60 {
            let Some(command) = random_command(&battle.view(Viewer::All), &mut rng) else { break };
            assert_eq!(
                battle.submit(Viewer::All, command.clone()).unwrap(),
                twin.submit(Viewer::All, command).unwrap()
            );
            let saved = ron::to_string(&twin.snapshot()).unwrap();
            twin = Battle::from_snapshot(ron::from_str::<Snapshot>(&saved).unwrap());
            assert_eq!(twin.snapshot(), battle.snapshot(), "seed {seed}");
            saved_during.extend(
                twin.view(Viewer::All)
                    .turn
                    .offer
                    .map(|offer| if offer.is_counter { "a counter" } else { "a reaction" }),
            );
        }
    }
    assert_eq!(Vec::from_iter(saved_during), ["a counter", "a reaction"]);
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
        5 => [Command::Counter(unit, 9), Command::Continue, Command::OverManifest]
            .choose(rng)
            .unwrap()
            .clone(),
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

/// No two bodies overlap, and none stands on a pit or across a wall.
fn assert_bodies_are_apart(view: &View, seed: u64) {
    let mut propped = BTreeSet::new();
    for prop in view.things.iter().filter_map(|thing| thing.filled()) {
        assert!(
            prop.cells().all(|cell| propped.insert(cell)) && view.map.fits(prop),
            "seed {seed}: a prop is at {}",
            prop.first
        );
    }
    let mut taken = BTreeSet::new();
    for (unit, body) in view.units.iter().filter_map(|unit| Some((unit, unit.filled()?))) {
        let is_alone = body
            .cells()
            .all(|cell| taken.insert(cell) && (unit.is_aloft() || !propped.contains(&cell)));
        let is_whole = body.pairs(body).all(|(one, other)| {
            !one.touches(other) || one == other || view.map.lets_fly(one, other)
        });
        let has_ground = unit.height > 0 || body.cells().any(|cell| view.map.has_footing(cell));
        let has_room = body.cells().all(|cell| {
            view.map.has_room(cell)
                && (unit.is_aloft() || view.map.has_footing(cell) || view.map.is_pit(cell))
        });
        assert_eq!(
            [is_alone, is_whole, has_ground, has_room],
            [true; 4],
            "seed {seed}: {} at {}",
            unit.name(),
            body.first
        );
    }
}

/// What holds even where a GM has put conditions on units by hand.
pub fn assert_placed_soundly(view: &View, seed: u64) {
    assert_bodies_are_apart(view, seed);
    for unit in &view.units {
        assert!((Psi::ZERO..=unit.pool.full).contains(&unit.pool.left), "seed {seed}");
        assert!(
            (i32::from(unit.stands())..=unit.health.full).contains(&unit.health.hp),
            "seed {seed}"
        );
        let held_up = unit.traits.can_float() || unit.is(Condition::CARRIED);
        assert!(
            (0..=view.scenario.ceiling).contains(&unit.height) && (unit.height == 0 || held_up),
            "seed {seed}: {} hangs in the air",
            unit.name()
        );
        assert!(unit.concentration.slots <= Focus::SLOTS, "seed {seed}");
        let held = view
            .sustained_by(unit.id)
            .filter(|own| own.sustained.kept_by == KeptBy::Concentration)
            .count();
        assert!(
            held + usize::from(unit.progress().is_some()) <= usize::from(unit.can_act()),
            "seed {seed}"
        );
        assert!(unit.can_act() || view.sustained_by(unit.id).next().is_none(), "seed {seed}");
        let is_subject =
            view.lasting.iter().any(|lasting| lasting.subjects().any(|subject| subject == unit.id));
        assert!(unit.stands() || !is_subject, "seed {seed}");
    }
    assert!(view.map.iced_cells().all(|cell| zones::solid_at(view, cell).is_some()), "seed {seed}");
    assert!(
        view.turn.offer.is_some()
            || view.turn.decider().is_none_or(|unit| view.unit(unit).can_act()),
        "seed {seed}"
    );
}

fn assert_sound(view: &View, seed: u64) {
    assert_placed_soundly(view, seed);
    for unit in &view.units {
        let is_subject =
            view.lasting.iter().any(|lasting| lasting.subjects().any(|subject| subject == unit.id));
        let has_effects = [
            Condition::named("Held").unwrap(),
            Condition::DOMINATED,
            Condition::CARRIED,
            Condition::named("Burning").unwrap(),
        ]
        .iter()
        .any(|&condition| unit.is(condition))
            || !unit.traits.boosts.is_empty()
            || !unit.traits.disabled.is_empty()
            || unit.traits.temp_hp > 0;
        assert!(
            is_subject || !has_effects,
            "seed {seed}: an effect on {} outlives its power",
            unit.name()
        );
    }
}

/// Half the fights are commanded by someone all-seeing, and half by each side on what it knows.
fn fight_to_the_end(seeds: std::ops::Range<u64>) {
    const LAST_ROUND: u32 = 20;
    for seed in seeds {
        let (mut battle, mut rng) = start(seed);
        battle.keep_news();
        for decisions in 0.. {
            assert!(decisions < 20_000, "seed {seed} never ends");
            let all = battle.view(Viewer::All);
            assert_sound(&all, seed);
            let Some(unit) = all.turn.decider() else { break };
            let viewer =
                if seed % 2 == 0 { Viewer::All } else { Viewer::Side(all.unit(unit).team()) };
            let (viewer, command) = match all.turn.round > LAST_ROUND && all.turn.offer.is_none() {
                true => (Viewer::All, Command::Edit(Edit::CallDraw)),
                false => (viewer, random_command(&battle.view(viewer), &mut rng).unwrap()),
            };
            battle.submit(viewer, command).unwrap();
            for event in battle.take_news(SideId(0)) {
                assert!(
                    !narration::narrate(&battle.view(Viewer::Side(SideId(0))), &event).is_empty()
                );
            }
        }
    }
}

#[test]
fn random_fights_end_and_stay_sound() {
    fight_to_the_end(0..100);
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn five_thousand_random_fights_end_and_stay_sound() {
    fight_to_the_end(0..5000);
}

/// The shortcuts are: leaving out steps with nothing to act on, working out again only what a step says that it changes, and looking again only where someone has moved.
#[test]
fn a_fight_goes_the_same_with_no_shortcuts() {
    // Where an unseen unit is remembered is left out: that of one hidden by an illusion lasts until the next look, whenever that comes.
    let state = |battle: &Battle| {
        let viewers = (0..battle.view(Viewer::All).scenario.sides.len())
            .map(|side| Viewer::Side(SideId(side)));
        let known = viewers.chain([Viewer::All]).map(|viewer| {
            let view = battle.view(viewer);
            let units = view.units.iter().map(|unit| {
                (
                    unit.at,
                    unit.sighting.awareness,
                    *unit.health,
                    unit.pool,
                    unit.has_reaction,
                    unit.concentration,
                    unit.traits.clone(),
                )
            });
            let things = view.things.iter().map(|thing| thing.place);
            (
                Vec::from_iter(units),
                Vec::from_iter(things),
                Vec::from_iter(view.lasting.iter().map(|power| power.id())),
            )
        });
        (Vec::from_iter(known), battle.turn().clone())
    };
    for seed in 0..60 {
        let ((mut battle, mut rng), (mut plain, _)) = (start(seed), start(seed));
        plain.take_no_shortcuts();
        for _ in 0..100 {
            let Some(side) = battle.deciding_side().map(Viewer::Side) else { break };
            let command = random_command(&battle.view(side), &mut rng).unwrap();
            assert_eq!(
                battle.submit(side, command.clone()),
                plain.submit(side, command.clone()),
                "seed {seed}"
            );
            assert_eq!(state(&battle), state(&plain), "seed {seed}");
        }
    }
}
