//! Uses that take more than a cell and a victim to judge: each way of making one is put to the rules.

use super::candidate::{self, Candidate, Strike};
use crate::{
    ai::{
        estimate::uses,
        forecast::Worth,
        movement::{
            goals,
            reachable::{self, Walks},
        },
        situation::Situation,
    },
    content::{Condition, Location, Mode, Targeting, Whereabouts},
    grid::{Cell, Cover, Direction, Shape, Spot},
    rules::{Command, Means, ThingId, Usage, View, zones},
};

/// How many cells such a use is tried from.
const DESTINATIONS_TRIED: usize = 5;
const PROPS_TRIED: usize = 4;

pub(crate) fn has_special_aim(ai: &Situation, candidate: &Candidate) -> bool {
    let (mode, victim) = (&candidate.usable.mode, candidate.victim);
    let batters = candidate.usable.reach == 1 && candidate::is_walled_off(ai, candidate.target);

    let is_aimed_at_units = matches!(mode.target, Targeting::Creature | Targeting::Point)
        || (mode.target == Targeting::Caster && mode.area.is_some());
    mode.effects.summary().has_special_aim
        || !is_aimed_at_units
        || batters
        || ai.me.height > 0
        || victim.height > 0
        || ai.me.is_large()
        || victim.is_large()
        || ai.me.is(Condition::DOMINATED)
        || (mode.called.is_some_and(|called| called.free))
}

pub(crate) fn try_in_full(
    ai: &Situation,
    candidate: &Candidate,
    walks: &Walks,
    mut floor: Worth,
) -> Option<Strike> {
    let (mode, mut best) = (&candidate.usable.mode, None);
    let has_a_use = mode.is_hostile() || bomb(ai).is_some();
    let reach =
        candidate.usable.reach + if candidate::is_walled_off(ai, candidate.target) { 4 } else { 0 };
    let lines = ai.view.map.lines(candidate.target);
    let own_cell = |at: Cell| ai.me.body.size.at(at).nearest_to(candidate.target);
    let is_near = |at: Cell| {
        let cell = own_cell(at);
        ai.is_within(reach, cell, candidate.target) && lines.cover_from(cell) != Cover::Total
    };
    let mut places: Vec<usize> = (1..walks.stops().len())
        .filter(|&place| has_a_use && is_near(walks.stops()[place].cell))
        .collect();
    // The nearest few to the unit, and then the nearest to its victim.
    let spare = places.len().min(DESTINATIONS_TRIED / 2);
    places[spare..].sort_by_key(|&place| {
        ai.view.map.grid.millicells_apart(own_cell(walks.stops()[place].cell), candidate.target)
    });
    for destination in [0]
        .into_iter()
        .chain(places)
        .filter_map(|place| reachable::walk_to(ai, walks, place))
        .take(if has_a_use { DESTINATIONS_TRIED } else { 0 })
    {
        let there = reachable::supposing(ai, &destination);
        for usage in
            usages(ai, &there, candidate.usable.means, own_cell(destination.cell), candidate.target)
        {
            let shots = mode
                .called
                .map(|called| if called.free { Location::RightArm } else { Location::Head });
            for called in [None].into_iter().chain(shots.map(Some)) {
                let usage = Usage { extra: candidate.extra, called, ..usage.clone() };
                ai.cache.note_work(if mode.area.is_some() { 25 } else { 5 });
                let Ok(Some(aim)) = there.check(&Command::Use(usage.clone())) else { continue };
                let worth =
                    uses::worth(ai, &there, mode, &aim) - candidate.price - destination.move_cost;
                if worth > floor {
                    (floor, best) = (
                        worth,
                        Some(Strike {
                            worth,
                            destination: destination.clone(),
                            usage,
                            victim: candidate.victim.id,
                        }),
                    );
                }
            }
        }
    }
    best
}

/// An item that could be sent to go off among the enemy.
fn bomb(ai: &Situation) -> Option<ThingId> {
    ai.view
        .things_at(Whereabouts::Held(ai.me.id))
        .find(|&item| ai.view.item_use(item).is_some_and(Mode::is_hostile))
}

/// The ways of aiming `means` from `from` that might catch whoever is in `target`.
fn usages(ai: &Situation, view: &View, means: Means, from: Cell, target: Cell) -> Vec<Usage> {
    let Some((mode, score)) = view.mode(ai.me.id, means) else { return Vec::new() };
    let at = |cell: Cell| Usage::new(means, Some(cell.into()));
    let in_range = |cell: &Cell| view.map.grid.in_range(from, (*cell).into(), mode.range_at(score));
    let around = || [target].into_iter().chain(target.neighbours());
    match (mode.target, mode.area.as_ref().map(|area| area.at(score))) {
        (Targeting::Caster, _) => vec![Usage::new(means, None)],
        (Targeting::Point, Some(Shape::Run(_))) => {
            let others = ai.enemies.iter().filter_map(|enemy| enemy.at);
            let across = Direction::nearest(Spot::from(from).offset_to(target.into()))
                .map(Direction::quarter_turn);
            let ends = others.chain(across.map(|way| target.step(way).step(way)));
            let towards =
                from.neighbours().min_by_key(|cell| view.map.grid.millicells_apart(*cell, target));
            let runs = ends.map(|end| (target, end)).chain(towards.map(|start| (start, target)));
            runs.filter(|(start, _)| in_range(start))
                .map(|(start, end)| Usage { to: Some(end.into()), ..at(start) })
                .collect()
        }
        (Targeting::Point, Some(shape)) if shape.is_centred() => {
            let cells = view
                .map
                .cells_around(target, view.map.grid.cells_in(shape.length()))
                .filter(in_range)
                .filter(|&at| {
                    !matches!(shape, Shape::Ring(..))
                        || view.map.grid.shape_holds(shape, (at.into(), at.into()), target)
                });
            let mut cells: Vec<Cell> = cells.collect();
            cells.sort_by_key(|cell| cell.steps_to(target));
            cells.into_iter().take(13).map(at).collect()
        }
        (Targeting::Point, _) => around().map(at).collect(),
        (Targeting::Cell, _) => around().map(|cell| Usage { item: bomb(ai), ..at(cell) }).collect(),
        (Targeting::Object, _) => {
            let pits = goals::pits_near(ai, target)
                .into_iter()
                .map(|pit| Usage { to: Some(pit.into()), ..at(target) });
            let props = view
                .things
                .iter()
                .filter_map(|thing| thing.filled())
                .map(|prop| prop.nearest_to(from))
                .filter(in_range);
            let throws =
                props.take(PROPS_TRIED).map(|prop| Usage { to: Some(target.into()), ..at(prop) });
            pits.chain(throws).chain([at(target)]).collect()
        }
        // Out of reach behind a barrier, the barrier itself can be struck.
        _ if !in_range(&target) => {
            let walls_off = |cell: &Cell| {
                zones::barriers(view).any(|barrier| barrier.covers(*cell) && barrier.covers(target))
            };
            from.neighbours().filter(walls_off).map(at).collect()
        }
        _ => vec![at(target)],
    }
}
