//! How far, and by which ways, the active unit can move.

use super::{UnitView, View};
use crate::{
    content::{Ability, Condition, Focus, Gift, LONGEST_MOVE},
    grid::{Cell, Footing, Length, Routes, Search, Travel},
    rules::{ALOFT, Command, Refusal, refusal::require},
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

impl View<'_> {
    /// The focus whose limits bind the active unit: what it sustains, or dropped this turn.
    pub fn binding_focus(&self, unit: &UnitView) -> Focus {
        unit.concentration.binding.max(self.turn.budget.dropped)
    }

    /// What a speed comes to this turn, less what has been climbed.
    fn helping_of(&self, unit: &UnitView, speed: Length) -> Result<Length, Refusal> {
        let budget = &self.turn.budget;
        require(unit.stands(), Refusal::Condition(Condition::DOWN))?;
        unit.require(Ability::Turn)?;
        unit.require(Ability::Movement)?;
        let speed = match self.binding_focus(unit) {
            Focus::C3 => return Err(Refusal::Focused(Focus::C3)),
            Focus::C2 => speed.half(),
            Focus::C0 | Focus::C1 => speed,
        };
        let helpings = if budget.movement_spent { 0 } else { 1 + i64::from(budget.dashed) };
        Ok(speed.times(helpings).less(Length::yards(budget.climbed.into())))
    }

    /// All that the active unit may walk or fly this turn, what it has already done included.
    pub fn allowance(&self, unit: &UnitView) -> Result<Length, Refusal> {
        let allowance = self.helping_of(unit, unit.speed())?;
        require(!unit.is_adrift(), Refusal::Hindered("it floats, and can move only up and down"))
            .map(|()| allowance)
    }

    pub fn has_used_half_its_speed(&self, unit: &UnitView) -> bool {
        let (half, climbed) = (unit.speed().half(), Length::yards(self.turn.budget.climbed.into()));
        climbed > half || !self.map.table.affords(self.turn.budget.walked, half.less(climbed))
    }

    /// Everywhere that the active unit can walk to or through with the movement left.
    pub fn walks(&self, unit: &UnitView) -> Routes {
        self.search(unit, Some(self.allowance(unit).unwrap_or(Length::ZERO)), None)
    }

    /// The active unit's ways as far as `goal`, however many turns they would take.
    pub fn ways_towards(&self, unit: &UnitView, goal: Cell) -> Routes {
        self.search(unit, None, Some(goal))
    }

    fn search(&self, unit: &UnitView, budget: Option<Length>, goal: Option<Cell>) -> Routes {
        let search = Search {
            starts: unit.at.as_slice(),
            spent: self.turn.budget.walked,
            budget,
            goal,
            aloft: unit.is_aloft(),
        };
        self.map.routes(search, |from, to| self.willing_footing(unit, from, to))
    }

    /// A dominated unit will not walk into harm.
    pub fn willing_footing(&self, unit: &UnitView, from: Cell, to: Cell) -> Footing {
        match self.footing(unit, from, to) {
            Footing::Open { harm: 1.. } if unit.is(Condition::DOMINATED) => Footing::Barred,
            footing => footing,
        }
    }

    /// The move that takes the active unit to `goal` by a shortest way, the least harmful of them.
    pub fn move_to(&self, goal: Cell) -> Result<Command, Refusal> {
        let unit = self.actor()?;
        self.allowance(unit)?;
        self.check_vacant(unit, goal)?;
        match self.walks(unit).path_to(goal) {
            Some(path) => Ok(Command::Move(path)),
            None if self.map.contains(goal)
                && self.ways_towards(unit, goal).travel_to(goal).is_some() =>
            {
                Err(Refusal::TooFar)
            }
            None => Err(Refusal::NoWay),
        }
    }

    fn check_vacant(&self, unit: &UnitView, cell: Cell) -> Result<(), Refusal> {
        require(self.standing_at(cell).is_none_or(|other| other.id == unit.id), Refusal::Occupied)
    }

    /// All that the unit will have walked this turn, at the end of `path`.
    pub fn check_walk(&self, unit: &UnitView, path: &[Cell]) -> Result<Travel, Refusal> {
        self.allowance(unit)?;
        require(
            path.len() <= LONGEST_MOVE,
            Refusal::Hindered("one move takes at most 10000 steps"),
        )?;
        path.last().map_or(Ok(()), |&last| self.check_vacant(unit, last))?;
        self.check_steps(unit, path)
    }

    /// As [`Self::check_walk`], for steps that may end in an ally's cell.
    pub fn check_steps(&self, unit: &UnitView, path: &[Cell]) -> Result<Travel, Refusal> {
        let allowance = self.allowance(unit)?;
        let (mut at, mut walked) = (unit.at.ok_or(Refusal::NoWay)?, self.turn.budget.walked);
        for &next in path {
            (at, walked) = (next, self.check_step(unit, (at, next), walked, allowance)?);
        }
        Ok(walked)
    }

    /// All that the unit will have walked after one more step.
    pub fn check_step(
        &self,
        unit: &UnitView,
        (from, to): (Cell, Cell),
        walked: Travel,
        allowance: Length,
    ) -> Result<Travel, Refusal> {
        require(
            from.steps_to(to) == 1 && self.willing_footing(unit, from, to) != Footing::Barred,
            Refusal::NoWay,
        )?;
        let walked = self.map.after_step(walked, from, to, unit.is_aloft());
        require(self.map.table.affords(walked, allowance), Refusal::TooFar).map(|()| walked)
    }

    pub(super) fn check_climb(&self, unit: &UnitView, yards: i32) -> Result<(), Refusal> {
        let hovering = unit.traits.gift(|gift, score| {
            if let Gift::Hover(speed) = gift { Some(*speed.at(score)) } else { None }
        });
        let flying = unit.flying_speed();
        let speed =
            flying.or(hovering).ok_or(Refusal::Hindered("it has no way to leave the ground"))?;
        let (left, height) = (self.helping_of(unit, speed)?, unit.height.saturating_add(yards));
        let at = unit
            .at
            .filter(|_| yards != 0 && (0..=self.setting.ceiling).contains(&height))
            .ok_or(Refusal::NoWay)?;
        let (climb, walked) = (
            Length::yards(yards.abs().into()),
            flying.map_or(Travel::default(), |_| self.turn.budget.walked),
        );
        require(
            climb <= left && self.map.table.affords(walked, left.less(climb)),
            Refusal::TooFar,
        )?;
        require(!self.is_fenced((at, unit.height), (at, height)), Refusal::NoWay)?;
        require(
            height >= ALOFT || (self.map.has_footing(at) && self.prop_at(at).is_none()),
            Refusal::NoFooting,
        )
    }
}
