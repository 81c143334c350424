//! A GM's changes to a fight. Only what would leave it in a state that the rules have no meaning for is refused.

use std::sync::Arc;

use bevy::ecs::prelude::*;

use crate::{
    content::{Condition, MOST_UNITS, Psi, Sheet, Thing, UnitId, Whereabouts},
    grid::Cell,
    rules::{
        command::Overrule,
        events::event::{Ending, Event, GmChange},
        movement::{ground, space::Placed},
        objects::doors,
        refusal::{self, Refusal},
        state::{
            Affliction, Budget, EntityIndex, Fate, Health, Knowledge, LastingView, Position,
            PsiPool, Scenario, Sighting, Turn, UnitBundle, UnitOrThing,
        },
        steps::{referee::StepInput, table::Step},
        view::fight::View,
    },
};

pub(crate) fn check(view: &View, overrule: &Overrule) -> Result<(), Refusal> {
    let known =
        |unit: &UnitId| view.units.get(unit.0).ok_or(Refusal::BadTarget("there is no such unit"));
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
        Overrule::Reinforce(unit) => {
            let sheet = unit
                .arriving(view.library(), &view.scenario.sides)
                .map_err(|_| Refusal::BadTarget("that unit's sheet has faults"))?;
            refusal::require(
                view.unit_called(&sheet.id).is_none(),
                Refusal::BadTarget("another unit has that id"),
            )?;
            refusal::require(
                view.units.len() < MOST_UNITS,
                Refusal::BadTarget("the fight holds as many units as it can"),
            )?;
            refusal::require(view.map.contains(sheet.at), Refusal::OffMap)?;
            ground::check_room(view, Placed::newcomer(sheet.size.at(sheet.at)))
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
        Overrule::Reinforce(unit) => Vec::from_iter(
            unit.arriving(view.library(), &view.scenario.sides)
                .map(|sheet| Step::Reinforce(Box::new(sheet))),
        ),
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

/// Nothing on the way or in the cell acts on it.
pub(crate) fn put(
    StepInput((unit, cell), referee): StepInput<(UnitId, Cell)>,
    entities: Res<EntityIndex>,
    mut positions: Query<&mut Position>,
) {
    if let Ok(mut position) = positions.get_mut(entities[unit]) {
        position.cell = Some(cell);
        referee.log(Event::Overruled { unit, ruling: GmChange::Place(cell) });
    }
}

pub(crate) fn refund_turn(StepInput((), referee): StepInput, mut turn: ResMut<Turn>) {
    turn.budget = Budget::default();
    if let Some(unit) = turn.active() {
        referee.log(Event::Overruled { unit, ruling: GmChange::Refund });
    }
}

/// It acts last this round, and from the next by its initiative, unless the order is fixed.
pub(crate) fn reinforce(StepInput(sheet, referee): StepInput<Box<Sheet>>, world: &mut World) {
    let library = Arc::clone(&world.resource::<Scenario>().library);
    let id = UnitId(world.resource::<EntityIndex>().units.len());
    let unit = UnitBundle::new(id, &sheet, &library.house).spawn(id, world);
    let things = sheet.belongings(id, &library);
    for known in &mut world.resource_mut::<Knowledge>().0 {
        known.sightings.push(Sighting::default());
        known
            .things
            .extend(things.iter().map(|thing| Thing { place: Whereabouts::Gone, ..thing.clone() }));
    }
    let things: Vec<Entity> = things.into_iter().map(|thing| world.spawn(thing).id()).collect();
    let mut entities = world.resource_mut::<EntityIndex>();
    entities.units.push(unit);
    entities.things.extend(things);
    referee.chance.0.add_seat();
    let mut turn = world.resource_mut::<Turn>();
    turn.order.push(id);
    turn.waiting.iter_mut().for_each(|waiting| waiting.push(id));
    let initiative = (!turn.order_is_fixed).then_some(Step::RollInitiative(id));
    referee.log(Event::Overruled { unit: id, ruling: GmChange::Arrives(sheet.at) });
    referee.next(Step::rolled_pool(id, &sheet).into_iter().chain(initiative));
}
