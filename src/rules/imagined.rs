//! A fight as one viewer takes it to be, to look ahead in. It is made from that view alone.

use std::sync::Arc;

use super::{
    movement::{ground, space::Placed},
    powers::casting::Casts,
    snapshot::Snapshot,
    state::{
        Board, EffectId, Knowledge, LastingParts, Position, Readiness, ShownPowers, SideKnowledge,
        Sighting, Turn, UnitBundle, UnitDice,
    },
    steps::table::{Step, Steps},
    view::{
        fight::{View, Viewer},
        unit::UnitView,
    },
};
use crate::{
    content::{Awareness, SideId, UnitId},
    dice::Roller,
    grid::Cell,
};

impl Snapshot {
    /// The fight as the view has it: a unit whose place is not known is off the map.
    /// `None` while a reaction waits, since the steps behind that are hidden.
    pub fn as_known(view: &View) -> Option<Self> {
        view.turn.offer.is_none().then(|| Self::of_view(view, known_units(view)))
    }

    /// As [`Self::as_known`], but any waiting reaction is dropped, and `stand_in` is added if it is not in the fight.
    pub fn with_caster(view: &View, stand_in: &UnitView) -> (Self, UnitId) {
        let mut units = known_units(view);
        let place = stand_in.id.0.min(units.len());
        if place == units.len() {
            units.push(known_unit(stand_in));
        }
        let mut fight = Self::of_view(view, units);
        fight.turn.offer = None;
        (fight, UnitId(place))
    }

    /// As [`Self::as_known`], but a unit that is only remembered stands where it was last seen,
    /// and `guess` fills in what else the view leaves out.
    pub fn imagined(view: &View, guess: impl FnOnce(&mut [UnitBundle])) -> Option<Self> {
        let mut units = known_units(view);
        for unit in view.units.iter().filter(|unit| unit.at.is_none() && unit.stands()) {
            let is_vacant = |&cell: &Cell| {
                let is_clear_of = |other: &UnitView| {
                    other.sighting.place.is_none_or(|place| {
                        !other.body.size.at(place).overlaps(unit.body.size.at(cell))
                    })
                };
                ground::check_room(view, Placed::unit_at(unit, cell)).is_ok()
                    && view.units[..unit.id.0].iter().all(is_clear_of)
            };
            units[unit.id.0].position.cell = unit.sighting.place.filter(is_vacant);
        }
        guess(&mut units);
        let mut fight = view.turn.offer.is_none().then(|| Self::of_view(view, units))?;
        fight.turn.budget.unaware.clear();
        Some(fight)
    }

    fn of_view(view: &View, units: Vec<UnitBundle>) -> Self {
        let mut steps = Steps::default();
        steps.next([Step::Look]);
        Self {
            scenario: view.scenario.clone(),
            board: Board(Arc::clone(view.shared_map)),
            turn: Turn { order_is_fixed: true, ..Turn::clone(&view.turn) },
            chance: UnitDice(Roller::new(0, units.len())),
            steps,
            casts: Casts::default(),
            things: view.things.iter().map(|&thing| thing.clone()).collect(),
            mechanisms: view.mechanisms.clone(),
            knowledge: supposed_knowledge(view, &units),
            lasting: view.lasting.iter().map(LastingParts::from).collect(),
            next_effect: EffectId(view.lasting.last().map_or(0, |last| last.id().0 + 1)),
            units,
        }
    }
}

fn known_units(view: &View) -> Vec<UnitBundle> {
    view.units.iter().map(known_unit).collect()
}

fn known_unit(unit: &UnitView) -> UnitBundle {
    UnitBundle {
        identity: unit.identity.clone(),
        position: Position { cell: unit.at, height: unit.height },
        health: *unit.health,
        body: unit.body.clone(),
        arms: unit.arms.clone(),
        pool: unit.pool,
        powers: unit.powers.clone(),
        afflictions: unit.afflictions.clone(),
        readiness: Readiness {
            initiative: 0,
            reaction: unit.has_reaction,
            overwatch: unit.is_on_overwatch,
        },
        reputation: ShownPowers(unit.powers.clone()),
        career: unit.career.clone(),
        stamina: unit.stamina.clone(),
        exertion: unit.exertion().clone(),
    }
}

/// A side takes the others to know where everyone is until they look, which is the safer guess.
fn supposed_knowledge(view: &View, units: &[UnitBundle]) -> Knowledge {
    let remembered = |unit: &UnitBundle| Sighting {
        awareness: Awareness::Remembered,
        place: unit.position.cell,
        health: Some(unit.health),
        insight: None,
        is_named: false,
    };
    let of_side = |side: SideId| {
        let mut known = match view.viewer {
            Viewer::Side(own) if own != side => SideKnowledge {
                sightings: units.iter().map(remembered).collect(),
                findings: Vec::new(),
                searched: Vec::new(),
                ..view.knowledge_of(own).clone()
            },
            Viewer::Side(_) | Viewer::All => view.knowledge_of(side).clone(),
        };
        known.sightings.resize(units.len(), Sighting::default());
        known
    };
    Knowledge((0..view.scenario.sides.len()).map(SideId).map(of_side).collect())
}
