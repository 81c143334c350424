//! A GM's changes to a fight.

use std::sync::Arc;

use bevy::ecs::prelude::*;

use super::{Due, Step};
use crate::{
    content::{Condition, Psi, Sheet, Thing, Whereabouts},
    grid::Cell,
    rules::{
        Budget, Ending, Event, LastingView, Load, Overrule, Ruling, UnitId, View,
        state::{
            Affliction, Fate, Health, Knowledge, Position, PsiPool, Roster, Setting, Trace, Turn,
            UnitBundle,
        },
    },
};

pub fn steps_for(view: &View, overrule: Overrule) -> Vec<Step> {
    let steps = match overrule {
        Overrule::Hp(unit, hp) => vec![Step::SetHp(unit, hp)],
        Overrule::Psi(unit, psi) => vec![Step::SetPsi(unit, psi)],
        Overrule::Afflict(unit, condition) => {
            vec![Step::Inflict(unit, Affliction::imposed(unit, condition))]
        }
        Overrule::Cure(unit, condition) => {
            let imposes = |power: &&LastingView| {
                let attached = power.is_on(unit)
                    && power.attached.is_some_and(|on| on.conditions.contains(&condition));
                attached || (condition == Condition::CARRIED && power.carries(Load::Unit(unit)))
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
                .flat_map(|active| [Step::CloseTerms(active), Step::LapseFindings(active)]);
            closing.chain([Step::HandTurn(unit), Step::BeginTurn]).collect()
        }
        Overrule::RefundTurn => vec![Step::RefundTurn],
        Overrule::Door(door, _) => vec![Step::Door(UnitId::SOMEONE, door)],
        Overrule::Reinforce(unit) => Vec::from_iter(
            unit.arriving(view.library(), &view.setting.sides)
                .map(|sheet| Step::Reinforce(Box::new(sheet))),
        ),
    };
    [Step::Reopen].into_iter().chain(steps).chain([Step::KeepRanges, Step::Settle]).collect()
}

pub fn reopen(_: Due, mut turn: ResMut<Turn>) {
    turn.outcome = None;
}

pub fn set_hp(
    Due((unit, hp), referee): Due<(UnitId, i32)>,
    roster: Res<Roster>,
    mut units: Query<&mut Health>,
) {
    let Ok(mut health) = units.get_mut(roster[unit]) else { return };
    (health.hp, health.down) = (hp, health.down.filter(|_| hp == 0));
    referee.log(Event::Overruled { unit, ruling: Ruling::Hp(hp) });
    referee.next((hp == 0).then_some(Step::Down(unit, Fate::Unconscious)));
}

pub fn set_psi(
    Due((unit, psi), referee): Due<(UnitId, Psi)>,
    roster: Res<Roster>,
    mut pools: Query<&mut PsiPool>,
) {
    if let Ok(mut pool) = pools.get_mut(roster[unit]) {
        pool.left = psi;
        referee.log(Event::Overruled { unit, ruling: Ruling::Psi(psi) });
    }
}

/// Nothing on the way or in the cell acts on it.
pub fn put(
    Due((unit, cell), referee): Due<(UnitId, Cell)>,
    roster: Res<Roster>,
    mut positions: Query<&mut Position>,
) {
    if let Ok(mut position) = positions.get_mut(roster[unit]) {
        position.cell = Some(cell);
        referee.log(Event::Overruled { unit, ruling: Ruling::Place(cell) });
    }
}

pub fn reorder(Due(order, referee): Due<Vec<UnitId>>, mut turn: ResMut<Turn>) {
    for (place, (&unit, _)) in
        order.iter().zip(&turn.order).enumerate().filter(|(_, (now, before))| now != before)
    {
        referee.log(Event::Overruled { unit, ruling: Ruling::Order(place + 1) });
    }
    let active = turn.active();
    turn.place = order.iter().position(|&unit| Some(unit) == active).unwrap_or(0);
    (turn.order, turn.order_is_fixed) = (order, true);
}

pub fn hand_turn(Due(unit, _): Due<UnitId>, mut turn: ResMut<Turn>) {
    turn.place = turn.order.iter().position(|&other| other == unit).unwrap_or(turn.place);
}

pub fn refund_turn(Due((), referee): Due, mut turn: ResMut<Turn>) {
    turn.budget = Budget::default();
    turn.active()
        .into_iter()
        .for_each(|unit| referee.log(Event::Overruled { unit, ruling: Ruling::Refund }));
}

/// It acts last this round, and from the next by its initiative, unless the order is fixed.
pub fn reinforce(Due(sheet, referee): Due<Box<Sheet>>, world: &mut World) {
    let library = Arc::clone(&world.resource::<Setting>().library);
    let id = UnitId(world.resource::<Roster>().units.len());
    let unit = UnitBundle::new(id, &sheet, &library.house).spawn(id, world);
    let things = sheet.belongings(id, &library);
    for known in &mut world.resource_mut::<Knowledge>().0 {
        known.traces.push(Trace::default());
        known
            .things
            .extend(things.iter().map(|thing| Thing { place: Whereabouts::Gone, ..thing.clone() }));
    }
    let things: Vec<Entity> = things.into_iter().map(|thing| world.spawn(thing).id()).collect();
    let mut roster = world.resource_mut::<Roster>();
    roster.units.push(unit);
    roster.things.extend(things);
    referee.chance.0.add_seat();
    let mut turn = world.resource_mut::<Turn>();
    turn.order.push(id);
    let initiative = (!turn.order_is_fixed).then_some(Step::RollInitiative(id));
    referee.log(Event::Overruled { unit: id, ruling: Ruling::Arrives(sheet.at) });
    referee.next(Step::rolled_pool(id, &sheet).into_iter().chain(initiative));
}
