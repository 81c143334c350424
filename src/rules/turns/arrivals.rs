//! Units and sides that a GM brings into a fight.

use std::sync::Arc;

use bevy::ecs::prelude::*;

use crate::{
    content::{MOST_SIDES, MOST_UNITS, Sheet, Thing, UnitId, Whereabouts, WrittenUnit},
    rules::{
        events::{
            event::{Event, GmChange},
            log::Watcher,
        },
        movement::{ground, space::Placed},
        refusal::{self, Refusal},
        snapshot::starting_knowledge,
        state::{Board, EntityIndex, Knowledge, Scenario, Sighting, Turn, UnitBundle},
        steps::{referee::StepInput, table::Step},
        view::fight::View,
    },
};

fn sheet_of(view: &View, unit: &WrittenUnit, is_new_side: bool) -> Result<Sheet, Refusal> {
    let mut sides = view.scenario.sides.clone();
    if is_new_side {
        let name = unit.side.clone().unwrap_or_default();
        let is_taken = |side: &String| side.trim().to_lowercase() == name.trim().to_lowercase();
        refusal::require(
            !name.trim().is_empty() && !sides.iter().any(is_taken),
            Refusal::BadTarget("a new side needs a name of its own"),
        )?;
        refusal::require(
            sides.len() < MOST_SIDES,
            Refusal::BadTarget("the fight holds as many sides as it can"),
        )?;
        sides.push(name);
    }
    unit.arriving(view.library(), &sides)
        .map_err(|_| Refusal::BadTarget("that unit's sheet has faults"))
}

pub(crate) fn check(view: &View, unit: &WrittenUnit, is_new_side: bool) -> Result<(), Refusal> {
    let sheet = sheet_of(view, unit, is_new_side)?;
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

pub(crate) fn step_for(view: &View, unit: WrittenUnit, is_new_side: bool) -> Option<Step> {
    let sheet = Box::new(sheet_of(view, &unit, is_new_side).ok()?);
    Some(if is_new_side { Step::AddSide(unit.side?, sheet) } else { Step::Reinforce(sheet) })
}

/// Its first unit comes in the same step, since the rules have no meaning for a side without one.
pub(crate) fn add_side(
    StepInput((name, sheet), referee): StepInput<(String, Box<Sheet>)>,
    world: &mut World,
) {
    let entities = world.resource::<EntityIndex>();
    let things = entities.things.iter().filter_map(|&thing| world.get::<Thing>(thing));
    let known =
        starting_knowledge(&world.resource::<Board>().0, things, entities.units.len(), sheet.at);
    world.resource_mut::<Knowledge>().0.push(known);
    let mut scenario = world.resource_mut::<Scenario>();
    let house = &scenario.library.house;
    let stranger = UnitBundle::new(UnitId::SOMEONE, &sheet, house).stranger(house);
    scenario.strangers = scenario.strangers.iter().cloned().chain([stranger]).collect();
    scenario.sides.push(name);
    let log = &mut referee.log;
    if !log.watchers.is_empty() {
        let told = log.events.len();
        log.watchers.push(Watcher { side: sheet.side, news: Vec::new(), told, saw: Vec::new() });
    }
    reinforce(StepInput(sheet, referee), world);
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
    referee.dice.0.add_seat();
    let mut turn = world.resource_mut::<Turn>();
    turn.order.push(id);
    if let Some(waiting) = &mut turn.waiting {
        waiting.push(id);
    }
    let initiative = (!turn.order_is_fixed).then_some(Step::RollInitiative(id));
    referee.log(Event::Overruled { unit: id, ruling: GmChange::Arrives(sheet.at) });
    referee.next(Step::rolled_pool(id, &sheet).into_iter().chain(initiative));
}
