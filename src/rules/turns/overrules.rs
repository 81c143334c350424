//! A GM's changes to a fight. Only what would leave it in a state that the rules have no meaning for is refused.

use bevy::ecs::prelude::*;

use super::arrivals;
use crate::{
    content::{Condition, Focus, Psi, SheetValue, UnitId, Whereabouts},
    grid::Cell,
    rules::{
        command::Overrule,
        events::event::{Ending, Event, GmChange, ItemMove},
        movement::{ground, space::Placed},
        objects::doors,
        refusal::{self, Refusal},
        state::{
            Affliction, Afflictions, Body, Budget, EntityIndex, Fate, Health, LastingView,
            Position, PsiPool, Turn, UnitOrThing,
        },
        steps::{referee::StepInput, table::Step},
        view::fight::View,
    },
};

/// In letters, so that it fits beside a figure.
const LONGEST_MARKER: usize = 40;

pub(crate) fn check(view: &View, overrule: &Overrule) -> Result<(), Refusal> {
    let known = |unit: &UnitId| view.require_unit(*unit);
    let standing = |unit: &UnitId| {
        refusal::require(
            known(unit)?.stands(),
            Refusal::BadTarget("that unit is down; give it some HP first"),
        )
    };
    match overrule {
        Overrule::Hp(unit, hp) => {
            let unit = known(unit)?;
            refusal::require(
                (0..=unit.health.full).contains(hp),
                Refusal::BadTarget("HP runs from 0 to the unit's full amount"),
            )?;
            let has_room = unit
                .at
                .is_some_and(|at| ground::check_room(view, Placed::unit_at(unit, at)).is_ok());
            refusal::require(
                unit.stands() || *hp == 0 || has_room,
                Refusal::BadTarget("it has nowhere to stand; put it in a free cell first"),
            )
        }
        Overrule::Psi(unit, psi) => refusal::require(
            *psi <= known(unit)?.pool.full,
            Refusal::BadTarget("that is more than the unit's whole pool"),
        ),
        Overrule::Afflict(unit, condition) => {
            standing(unit)?;
            refusal::require(
                view.library().knows_condition(*condition),
                Refusal::BadTarget("there is no such condition"),
            )?;
            refusal::require(
                condition.can_be_inflicted(),
                Refusal::BadTarget("that condition comes only from HP or from a power"),
            )
        }
        Overrule::Cure(unit, condition) => {
            refusal::require(
                known(unit)?.is(*condition),
                Refusal::BadTarget("the unit does not have that condition"),
            )?;
            refusal::require(
                !condition.follows_from_health(),
                Refusal::BadTarget("that condition follows from HP"),
            )
        }
        Overrule::Place(unit, cell) => {
            refusal::require(view.map.contains(*cell), Refusal::OffMap)?;
            ground::check_room(view, Placed::unit_at(known(unit)?, *cell))
        }
        Overrule::End(effect) => view.effect(*effect).map(drop).ok_or(Refusal::NotSustained),
        Overrule::BreakFocus(unit) | Overrule::GiveTurn(unit) => standing(unit),
        Overrule::Order(order) => {
            let whole = order.len() == view.units.len()
                && view.units.iter().all(|unit| order.contains(&unit.id));
            refusal::require(whole, Refusal::BadTarget("an order has every unit once"))
        }
        Overrule::RefundTurn => view.actor().map(drop),
        &Overrule::Door(door, open) => {
            refusal::require(
                view.map.is_open(door) == Some(!open),
                Refusal::BadTarget("there is no door there that would move"),
            )?;
            refusal::require(!doors::is_doorway_taken(view, door), Refusal::Occupied)
        }
        Overrule::Reinforce(unit) => arrivals::check(view, unit, false),
        Overrule::NewSide(unit) => arrivals::check(view, unit, true),
        Overrule::Initiative(unit, total) => {
            known(unit)?;
            refusal::require(
                (-99..=99).contains(total),
                Refusal::BadTarget("initiative runs from -99 to 99"),
            )
        }
        Overrule::RollInitiative(units) => units.iter().try_for_each(|unit| known(unit).map(drop)),
        Overrule::MoveInOrder(unit, place) => {
            known(unit)?;
            refusal::require(
                (1..=view.units.len()).contains(place),
                Refusal::BadTarget("the order has no such place"),
            )
        }
        Overrule::Sheet(unit, value) => known(unit).and(value.check().map_err(Refusal::BadTarget)),
        Overrule::Kill(unit) => refusal::require(
            !known(unit)?.is(Condition::DEAD) && !known(unit)?.body.never_dies,
            Refusal::BadTarget("that unit is dead already, or never dies"),
        ),
        Overrule::Remove(unit) => refusal::require(
            known(unit)?.at.is_some(),
            Refusal::BadTarget("that unit is off the map already"),
        ),
        Overrule::Marker(unit, words, is_on) => {
            refusal::require(
                !words.trim().is_empty()
                    && words.chars().count() <= LONGEST_MARKER
                    && !words.contains(char::is_control),
                Refusal::BadTarget("a marker is one line of at most 40 letters"),
            )?;
            let cause = if *is_on {
                "the unit has that marker already"
            } else {
                "the unit does not have that marker"
            };
            let has_it = known(unit)?.afflictions.markers.contains(words);
            refusal::require(has_it != *is_on, Refusal::BadTarget(cause))
        }
        &Overrule::PlaceThing(thing, cell) => {
            let body = (thing.0 < view.things.len())
                .then(|| Placed::of(view, UnitOrThing::Thing(thing)))
                .flatten()
                .ok_or(Refusal::BadTarget("no such prop or item is on the map"))?
                .at(cell);
            refusal::require(view.map.contains(cell), Refusal::OffMap)?;
            if body.is_bulky(view) {
                ground::check_room(view, body)
            } else {
                refusal::require(view.map.bears(body.place), Refusal::NoFooting)
            }
        }
    }
}

pub(crate) fn steps_for(view: &View, overrule: Overrule) -> Vec<Step> {
    let steps = match overrule {
        Overrule::Hp(unit, hp) => vec![Step::SetHp(unit, hp)],
        Overrule::Psi(unit, psi) => vec![Step::SetPsi(unit, psi)],
        Overrule::Afflict(unit, condition) => {
            vec![Step::Inflict(unit, Affliction::imposed(unit, condition))]
        }
        Overrule::Cure(unit, condition) => {
            let imposes = |power: &&LastingView| {
                power.imposes(unit, condition)
                    || (condition == Condition::CARRIED && power.carries(UnitOrThing::Unit(unit)))
            };
            let releases = view
                .lasting
                .iter()
                .filter(imposes)
                .map(|power| Step::Release(power.id(), unit, Ending::Overruled));
            releases.chain([Step::Cure(unit, vec![condition])]).collect()
        }
        Overrule::Place(unit, cell) => vec![Step::Put(unit, cell)],
        Overrule::End(effect) => vec![Step::End(effect, Ending::Overruled)],
        Overrule::BreakFocus(unit) => view
            .sustained_by(unit)
            .map(|own| Step::End(own.id(), Ending::Overruled))
            .chain([Step::BreakConcentration(unit, Ending::Overruled)])
            .collect(),
        Overrule::Order(order) => vec![Step::Reorder(order)],
        Overrule::GiveTurn(unit) => {
            let closing = view
                .turn
                .active()
                .into_iter()
                .flat_map(|active| [Step::FinishTimers(active), Step::LapseFindings(active)]);
            closing.chain([Step::HandTurn(unit), Step::BeginTurn]).collect()
        }
        Overrule::RefundTurn => vec![Step::RefundTurn],
        Overrule::Door(door, _) => vec![Step::Door(UnitId::SOMEONE, door)],
        Overrule::Reinforce(unit) => Vec::from_iter(arrivals::step_for(view, *unit, false)),
        Overrule::NewSide(unit) => Vec::from_iter(arrivals::step_for(view, *unit, true)),
        Overrule::Initiative(unit, total) => {
            vec![Step::SetInitiative(unit, total), Step::SortIn(unit), Step::StartFromTheTop]
        }
        Overrule::RollInitiative(units) => units
            .into_iter()
            .flat_map(|unit| [Step::RollInitiative(unit), Step::SortIn(unit)])
            .chain([Step::ConfirmFirstTurn, Step::StartFromTheTop])
            .collect(),
        Overrule::MoveInOrder(unit, place) => {
            let mut order = view.turn.order.clone();
            order.retain(|&other| other != unit);
            order.insert(place - 1, unit);
            vec![Step::Reorder(order), Step::StartFromTheTop]
        }
        Overrule::Sheet(unit, value) => vec![Step::SetSheet(unit, value)],
        Overrule::Kill(unit) => vec![Step::Kill(unit)],
        Overrule::Remove(unit) => {
            let releases = view
                .lasting
                .iter()
                .map(|power| Step::Release(power.id(), unit, Ending::TargetGone));
            [Step::Remove(unit), Step::LoseFocus(unit, Focus::C0)]
                .into_iter()
                .chain(releases)
                .collect()
        }
        Overrule::Marker(unit, words, is_on) => vec![Step::SetMarker(unit, words, is_on)],
        Overrule::PlaceThing(thing, cell) => {
            vec![Step::Handle(UnitId::SOMEONE, thing, ItemMove::Placed, Whereabouts::Ground(cell))]
        }
    };
    [Step::Reopen].into_iter().chain(steps).chain([Step::KeepRanges, Step::Settle]).collect()
}

pub(crate) fn reopen(_: StepInput, mut turn: ResMut<Turn>) {
    turn.outcome = None;
}

pub(crate) fn set_hp(
    StepInput((unit, hp), referee): StepInput<(UnitId, i32)>,
    entities: Res<EntityIndex>,
    mut units: Query<&mut Health>,
) {
    let Ok(mut health) = units.get_mut(entities[unit]) else { return };
    (health.hp, health.down) = (hp, health.down.filter(|_| hp == 0));
    referee.log(Event::Overruled { unit, ruling: GmChange::Hp(hp) });
    referee.next((hp == 0).then_some(Step::Down(unit, Fate::Unconscious)));
}

pub(crate) fn set_psi(
    StepInput((unit, psi), referee): StepInput<(UnitId, Psi)>,
    entities: Res<EntityIndex>,
    mut pools: Query<&mut PsiPool>,
) {
    if let Ok(mut pool) = pools.get_mut(entities[unit]) {
        pool.left = psi;
        referee.log(Event::Overruled { unit, ruling: GmChange::Psi(psi) });
    }
}

/// Nothing on the way or in the cell acts on it. One that had left the fight is back in it.
pub(crate) fn put(
    StepInput((unit, cell), referee): StepInput<(UnitId, Cell)>,
    entities: Res<EntityIndex>,
    mut units: Query<(&mut Position, &mut Health)>,
) {
    if let Ok((mut position, mut health)) = units.get_mut(entities[unit]) {
        position.cell = Some(cell);
        health.down.take_if(|fate| *fate == Fate::Escaped);
        referee.log(Event::Overruled { unit, ruling: GmChange::Place(cell) });
    }
}

pub(crate) fn refund_turn(StepInput((), referee): StepInput, mut turn: ResMut<Turn>) {
    turn.budget = Budget::default();
    if let Some(unit) = turn.active() {
        referee.log(Event::Overruled { unit, ruling: GmChange::Refund });
    }
}

pub(crate) fn set_sheet(
    StepInput((unit, value), referee): StepInput<(UnitId, SheetValue)>,
    entities: Res<EntityIndex>,
    mut units: Query<(&mut Body, &mut Health)>,
) {
    let Ok((mut body, mut health)) = units.get_mut(entities[unit]) else { return };
    match value {
        SheetValue::Stat(stat, value) => body.stats[stat] = value,
        SheetValue::FullHp(full) => (health.full, health.hp) = (full, health.hp.min(full)),
        SheetValue::Armor(armor) => body.armor = armor,
        SheetValue::PsiDef(psi_def) => body.psi_def = psi_def,
        SheetValue::Speed(speed) => body.speed = speed,
    }
    referee.log(Event::Overruled { unit, ruling: GmChange::Sheet(value) });
}

pub(crate) fn kill(
    StepInput(unit, referee): StepInput<UnitId>,
    entities: Res<EntityIndex>,
    mut units: Query<&mut Health>,
) {
    let Ok(mut health) = units.get_mut(entities[unit]) else { return };
    health.hp = 0;
    match &mut health.down {
        Some(fate) => {
            *fate = Fate::Dead;
            referee.log(Event::Downed { unit, fate: Fate::Dead });
        }
        None => referee.first(Step::Down(unit, Fate::Dead)),
    }
}

pub(crate) fn remove(
    StepInput(unit, referee): StepInput<UnitId>,
    entities: Res<EntityIndex>,
    mut units: Query<(&mut Health, &mut Position, &mut Afflictions)>,
) {
    if let Ok((mut health, mut position, mut afflictions)) = units.get_mut(entities[unit]) {
        health.down.get_or_insert(Fate::Escaped);
        *position = Position { cell: None, height: 0 };
        afflictions.list.clear();
        referee.log(Event::Overruled { unit, ruling: GmChange::Removed });
    }
}

pub(crate) fn set_marker(
    StepInput((unit, words, is_on), referee): StepInput<(UnitId, String, bool)>,
    entities: Res<EntityIndex>,
    mut units: Query<&mut Afflictions>,
) {
    let Ok(mut afflictions) = units.get_mut(entities[unit]) else { return };
    afflictions.markers.retain(|marker| *marker != words);
    afflictions.markers.extend(is_on.then(|| words.clone()));
    let ruling = if is_on { GmChange::Marker(words) } else { GmChange::MarkerOff(words) };
    referee.log(Event::Overruled { unit, ruling });
}
