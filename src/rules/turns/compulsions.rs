//! The turns of units that are suggested to, frightened or confused.

use bevy::ecs::prelude::*;

use crate::{
    content::{Condition, Order, UnitId},
    dice::Dice,
    grid::{Cell, Direction, Door},
    rules::{
        combat::harm,
        command::{Command, Means, Target, Usage},
        doors,
        events::{
            event::{Compulsion, Event},
            roll::Purpose,
        },
        movement::{pace, walking::Walk},
        powers::casting::Casts,
        state::Turn,
        steps::{
            commands,
            referee::{Referee, StepInput},
            table::Step,
        },
        view::{
            fight::{View, ViewSource, Viewer},
            unit::UnitView,
        },
    },
};

pub const COMPELLING: [Condition; 3] =
    [Condition::SUGGESTED, Condition::FRIGHTENED, Condition::CONFUSED];

/// A unit acts on what its own side knows, even when it does not act by choice.
pub(crate) fn compel(StepInput(id, referee): StepInput<UnitId>, source: ViewSource) {
    let all = source.view();
    if !COMPELLING.into_iter().any(|condition| all.unit(id).is(condition)) {
        return;
    }
    let view = source.view_of(Viewer::Side(all.unit(id).team()));
    let unit = view.unit(id);
    let Some(at) = unit.at.filter(|_| unit.can_act()) else { return };
    let (compulsion, path, then) = match unit.order() {
        Some((order, cell)) => obey(&view, unit, order, cell),
        None if unit.is(Condition::CONFUSED) => be_confused(&view, unit, at, referee),
        None => (Compulsion::Flees, flight_path(&view, unit, fear_source(&view, unit)), None),
    };
    referee.log(Event::Compelled { unit: id, impulse: compulsion });
    let keeps_turn =
        matches!(compulsion, Compulsion::Flees | Compulsion::Balks | Compulsion::Clears)
            || matches!(unit.order(), Some((Order::HoldFire, _)));
    let mut walk = Walk::start(id, path, false);
    walk.is_fleeing = compulsion == Compulsion::Flees;
    let close = if keeps_turn {
        (compulsion == Compulsion::Flees).then_some(Step::Forfeit(false))
    } else {
        Some(Step::Forfeit(true))
    };
    referee.next([Step::Walk(walk)].into_iter().chain(then).chain(close));
}

type CompelledTurn = (Compulsion, Vec<Cell>, Option<Step>);

/// As much of the way to `goal` as this turn's movement will pay for.
fn part_of(view: &View, unit: &UnitView, mut path: Vec<Cell>) -> Vec<Cell> {
    let end =
        (1..=path.len().min(500)).rfind(|&end| pace::check_walk(view, unit, &path[..end]).is_ok());
    path.truncate(end.unwrap_or(0));
    path
}

fn obey(view: &View, unit: &UnitView, order: Order, cell: Option<Cell>) -> CompelledTurn {
    let door =
        cell.and_then(|cell| view.map.door_named_by(cell)).filter(|_| order == Order::OpenDoor);
    let Some(cell) = cell else {
        let deepest = view
            .sustained_by(unit.id)
            .max_by_key(|own| own.sustained.focus)
            .filter(|_| order == Order::DropPower);
        let compulsion = if order == Order::DropPower && deepest.is_none() {
            Compulsion::Balks
        } else {
            Compulsion::Obeys
        };
        return (compulsion, Vec::new(), deepest.map(|own| Step::Drop(own.id())));
    };
    let ways = pace::ways_towards(view, unit, cell);
    let arrives = |&near: &Cell| {
        door.map_or(near == cell, |door| doors::is_beside(view, unit.body.size.at(near), door))
    };
    let goal =
        ways.reached().iter().copied().find(arrives).filter(|&goal| ways.harm_to(goal) == Some(0));
    let is_safe = |path: &Vec<Cell>| {
        !harm::victims(view, unit, &Command::Move(path.clone()), None).contains(&unit.id)
    };
    match goal
        .and_then(|goal| ways.path_to(goal))
        .filter(is_safe)
        .map(|path| part_of(view, unit, path))
        .filter(is_safe)
    {
        Some(path) => (Compulsion::Obeys, path, door.map(Step::TryDoor)),
        None => (Compulsion::Balks, Vec::new(), None),
    }
}

fn be_confused(view: &View, unit: &UnitView, at: Cell, referee: &mut Referee) -> CompelledTurn {
    let mut roll =
        |sides: i32| referee.roll_dice(Purpose::Confusion, unit.id, &Dice::new(1, sides));
    let others =
        view.units.iter().filter(|other| other.id != unit.id).filter_map(|other| {
            Some((other.id, other.cell_nearest(unit).filter(|_| other.stands())?))
        });
    match (roll(4), others.min_by_key(|&(_, cell)| view.map.grid.millicells_apart(at, cell))) {
        (4, _) => (Compulsion::Clears, Vec::new(), None),
        (3, Some((victim, cell))) => {
            let in_reach = view
                .check(&Command::Use(Usage::new(Means::Weapon, Some(Target::Unit(victim)))))
                .is_ok();
            let walks = pace::walks(view, unit);
            let free = walks
                .reached()
                .iter()
                .copied()
                .filter(|&near| pace::check_vacant(view, unit, near).is_ok());
            let nearest = free
                .min_by_key(|&near| unit.body.size.at(near).nearest_to(cell).steps_to(cell))
                .filter(|_| !in_reach);
            (
                Compulsion::LashesOut,
                nearest.and_then(|near| walks.path_to(near)).unwrap_or_default(),
                Some(Step::LashOut(unit.id, victim)),
            )
        }
        (2, _) => {
            let direction = Direction::ALL[roll(8) as usize - 1];
            let line =
                std::iter::successors(Some(at.step(direction)), |cell| Some(cell.step(direction)));
            (
                Compulsion::Wanders,
                part_of(view, unit, line.take_while(|&cell| view.map.contains(cell)).collect()),
                None,
            )
        }
        _ => (Compulsion::Idles, Vec::new(), None),
    }
}

/// Where its side last knew whoever caused the fear to be, or else the nearest enemy.
fn fear_source(view: &View, unit: &UnitView) -> Option<Cell> {
    let fear = unit
        .afflictions
        .list
        .iter()
        .rfind(|affliction| affliction.condition == Condition::FRIGHTENED);
    let place = |other: &UnitView| other.cell_nearest(unit).or(other.sighting.place);
    let nearest = || {
        view.units
            .iter()
            .filter(|other| other.opposes(unit) && other.stands())
            .filter_map(place)
            .min_by_key(|&cell| unit.at.map(|at| at.steps_to(cell)))
    };
    let held_by = view.lasting.iter().rfind(|power| power.imposes(unit.id, Condition::FRIGHTENED));
    let source = fear
        .and_then(|fear| Some(fear.timer?.source))
        .or(held_by.map(|power| power.sustained.caster));
    source.and_then(|source| place(view.unit(source))).or_else(nearest)
}

fn flight_path(view: &View, unit: &UnitView, source: Option<Cell>) -> Vec<Cell> {
    let walks = pace::walks(view, unit);
    let safe = walks.reached().iter().copied().filter(|&cell| {
        walks.harm_to(cell) == Some(0) && pace::check_vacant(view, unit, cell).is_ok()
    });
    let farthest = source.and_then(|source| {
        safe.rev().max_by_key(|&cell| view.map.grid.millicells_apart(source, cell))
    });
    farthest.and_then(|cell| walks.path_to(cell)).unwrap_or_default()
}

pub(crate) fn lash_out(
    StepInput((unit, victim), referee): StepInput<(UnitId, UnitId)>,
    view: &View,
    _: &mut Casts,
) {
    let usage = Usage::new(Means::Weapon, Some(Target::Unit(victim)));
    if let Ok(aim) = view.check(&Command::Use(usage.clone()))
        && view.unit(unit).can_act()
    {
        referee.next(commands::use_steps(view, unit, &usage, aim, false));
    }
}

pub(crate) fn try_door(StepInput(door, referee): StepInput<Door>, view: &View, _: &mut Casts) {
    let opener = view.active().filter(|unit| {
        unit.can_act()
            && view.map.is_open(door) == Some(false)
            && view.check(&Command::Door(door)).is_ok()
    });
    referee.next(opener.map(|unit| Step::Door(unit.id, door)));
}

/// Uses up the turn's movement, or the `whole` of it.
pub(crate) fn forfeit_turn(StepInput(whole, _): StepInput<bool>, mut turn: ResMut<Turn>) {
    (turn.budget.movement_spent, turn.budget.forfeit) = (true, whole);
}
