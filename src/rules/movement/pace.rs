//! How far, and by which ways, the active unit can move.

use super::ground;
use crate::{
    content::{Ability, Condition, Focus, Gift, LONGEST_MOVE},
    grid::{Cell, Footing, Length, Routes, Search, Travel},
    rules::{
        combat::harm,
        command::Command,
        movement::space::Placed,
        refusal::{self, Refusal},
        view::{fight::View, unit::UnitView},
    },
};

impl UnitView<'_> {
    fn flying_speed(&self) -> Option<Length> {
        self.traits.gift(
            |gift, score| if let Gift::Fly(speed) = gift { Some(*speed.at(score)) } else { None },
        )
    }

    /// Its speed, before focus slows it.
    pub fn speed(&self) -> Length {
        let speed = self.flying_speed().filter(|_| self.height > 0).unwrap_or(self.body.speed);
        let percents =
            self.traits.conditions.with_rules().filter_map(|(_, rules)| rules.speed_percent);
        let speed = percents.fold(speed, |speed, percent| speed.percent(percent.into()));
        if self.traits.disabled.iter().any(|location| location.is_leg()) {
            speed.half()
        } else {
            speed
        }
    }

    /// Whether it is in the air with no way to move but up and down.
    pub fn is_adrift(&self) -> bool {
        self.height > 0 && self.flying_speed().is_none()
    }
}

/// The focus whose limits bind the active unit: what it sustains, or dropped this turn.
pub(crate) fn binding_focus(view: &View, unit: &UnitView) -> Focus {
    unit.concentration.binding.max(view.turn.budget.dropped)
}

/// What a speed comes to this turn, less what has been climbed.
fn movement_at(view: &View, unit: &UnitView, speed: Length) -> Result<Length, Refusal> {
    let budget = &view.turn.budget;
    refusal::require(unit.stands(), Refusal::Condition(Condition::DOWN))?;
    unit.require(Ability::Turn)?;
    unit.require(Ability::Movement)?;
    let speed = match binding_focus(view, unit) {
        Focus::C3 => return Err(Refusal::Focused(Focus::C3)),
        Focus::C2 => speed.half(),
        Focus::C0 | Focus::C1 => speed,
    };
    let moves = if budget.movement_spent { 0 } else { 1 + i64::from(budget.dashed) };
    Ok(speed.times(moves).less(Length::yards(budget.climbed.into())))
}

/// All that the active unit may walk or fly this turn, what it has already done included.
pub fn allowance(view: &View, unit: &UnitView) -> Result<Length, Refusal> {
    let allowance = movement_at(view, unit, unit.speed())?;
    refusal::require(
        unit.height > 0 || unit.has_legs(),
        Refusal::Hindered("both its legs are disabled"),
    )?;
    refusal::require(
        !unit.is_adrift(),
        Refusal::Hindered("it floats, and can move only up and down"),
    )
    .map(|()| allowance)
}

pub(crate) fn has_used_half_its_speed(view: &View, unit: &UnitView) -> bool {
    let (half, climbed) = (unit.speed().half(), Length::yards(view.turn.budget.climbed.into()));
    climbed > half || !view.map.grid.affords(view.turn.budget.walked, half.less(climbed))
}

/// Everywhere that the active unit can walk to or through with the movement left.
pub fn walks(view: &View, unit: &UnitView) -> Routes {
    search(view, unit, Some(allowance(view, unit).unwrap_or(Length::ZERO)), None, willing_footing)
}

/// The active unit's ways as far as `goal`, however many turns they would take.
pub fn ways_towards(view: &View, unit: &UnitView, goal: Cell) -> Routes {
    search(view, unit, None, Some(goal), willing_footing)
}

fn search(
    view: &View,
    unit: &UnitView,
    budget: Option<Length>,
    goal: Option<Cell>,
    footing: impl Fn(&View, &UnitView, Cell, Cell) -> Footing,
) -> Routes {
    let search = Search {
        starts: unit.at.as_slice(),
        spent: view.turn.budget.walked,
        budget,
        goal,
        aloft: unit.is_aloft(),
        size: unit.body.size,
    };
    view.map.routes(search, |from, to| footing(view, unit, from, to))
}

/// A dominated unit will not walk into harm.
pub fn willing_footing(view: &View, unit: &UnitView, from: Cell, to: Cell) -> Footing {
    match ground::footing(view, unit, from, to) {
        Footing::Open { harm: 1.. } if unit.is(Condition::DOMINATED) => Footing::Barred,
        footing => footing,
    }
}

/// The move that takes the active unit to `goal` by a shortest way, the least harmful of them.
pub fn move_to(view: &View, goal: Cell) -> Result<Command, Refusal> {
    match move_in_reach(view, goal) {
        Err(Refusal::TooFar) => way_beyond_reach(view, goal).and(Err(Refusal::TooFar)),
        known => known,
    }
}

/// As [`move_to`], but it calls any cell beyond this turn's walk too far, and so never searches the whole map.
pub fn move_in_reach(view: &View, goal: Cell) -> Result<Command, Refusal> {
    let unit = view.actor()?;
    allowance(view, unit)?;
    check_vacant(view, unit, goal)?;
    walks(view, unit).path_to(goal).map(Command::Move).ok_or(Refusal::TooFar)
}

/// The active unit's way to `goal`, however many turns it would take.
pub fn way_beyond_reach(view: &View, goal: Cell) -> Result<Vec<Cell>, Refusal> {
    let unit = view.actor()?;
    refusal::require(view.map.contains(goal), Refusal::NoWay)?;
    ways_towards(view, unit, goal).path_to(goal).ok_or_else(|| {
        let will_not = unit.is(Condition::DOMINATED) && has_a_way_through_harm(view, unit, goal);
        if will_not { harm::WILL_NOT } else { Refusal::NoWay }
    })
}

fn has_a_way_through_harm(view: &View, unit: &UnitView, goal: Cell) -> bool {
    search(view, unit, None, Some(goal), ground::footing).travel_to(goal).is_some()
}

/// Whether a walk could end in a cell, for all that others care.
pub fn check_vacant(view: &View, unit: &UnitView, cell: Cell) -> Result<(), Refusal> {
    refusal::require(Placed::unit_at(unit, cell).is_alone(view), Refusal::Occupied)
}

/// All that the unit will have walked this turn, at the end of `path`.
pub fn check_walk(view: &View, unit: &UnitView, path: &[Cell]) -> Result<Travel, Refusal> {
    allowance(view, unit)?;
    refusal::require(
        path.len() <= LONGEST_MOVE,
        Refusal::Hindered("one move takes at most 10000 steps"),
    )?;
    path.last().map_or(Ok(()), |&last| check_vacant(view, unit, last))?;
    check_steps(view, unit, path)
}

/// As [`check_walk`], for steps that may end in an ally's cell.
pub fn check_steps(view: &View, unit: &UnitView, path: &[Cell]) -> Result<Travel, Refusal> {
    let allowance = allowance(view, unit)?;
    let (mut at, mut walked) = (unit.at.ok_or(Refusal::NoWay)?, view.turn.budget.walked);
    for &next in path {
        (at, walked) = (next, check_step(view, unit, at, next, walked, allowance)?);
    }
    Ok(walked)
}

/// All that the unit will have walked after one more step.
pub(crate) fn check_step(
    view: &View,
    unit: &UnitView,
    from: Cell,
    to: Cell,
    walked: Travel,
    allowance: Length,
) -> Result<Travel, Refusal> {
    refusal::require(from.steps_to(to) == 1, Refusal::NoWay)?;
    if willing_footing(view, unit, from, to) == Footing::Barred {
        let is_open = ground::footing(view, unit, from, to) != Footing::Barred;
        return Err(if is_open { harm::WILL_NOT } else { Refusal::NoWay });
    }
    let walked = view.map.after_step(walked, unit.body.size.at(from), to, unit.is_aloft());
    refusal::require(view.map.grid.affords(walked, allowance), Refusal::TooFar).map(|()| walked)
}

pub(crate) fn check_climb(view: &View, unit: &UnitView, yards: i32) -> Result<(), Refusal> {
    let hovering =
        unit.traits.gift(
            |gift, score| {
                if let Gift::Hover(speed) = gift { Some(*speed.at(score)) } else { None }
            },
        );
    let flying = unit.flying_speed();
    let speed =
        flying.or(hovering).ok_or(Refusal::Hindered("it has no way to leave the ground"))?;
    let (left, height) = (movement_at(view, unit, speed)?, unit.height.saturating_add(yards));
    let at = unit
        .at
        .filter(|_| yards != 0 && (0..=view.scenario.ceiling).contains(&height))
        .ok_or(Refusal::NoWay)?;
    let (climb, walked) = (
        Length::yards(yards.abs().into()),
        flying.map_or(Travel::default(), |_| view.turn.budget.walked),
    );
    refusal::require(
        climb <= left && view.map.grid.affords(walked, left.less(climb)),
        Refusal::TooFar,
    )?;
    let body = Placed::unit_at(unit, at);
    refusal::require(!body.is_fenced(view, Placed { height, ..body }, |_| false), Refusal::NoWay)?;
    refusal::require(ground::has_room(view, Placed { height, ..body }), Refusal::NoFooting)
}
