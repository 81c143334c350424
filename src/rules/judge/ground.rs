//! The map with units and zones on it: cover, sight, and where a unit can walk.

use super::{LastingView, UnitView, View};
use crate::{
    content::{Condition, Effect, Focus},
    grid::{Cell, Cover, Footing, Length, Routes, Search, Segment, Spot},
    rules::{EffectId, Refusal, UnitId},
};

impl<'a> View<'a> {
    /// The cover of whoever is in `target`, from walls and from things.
    pub fn cover(&self, attacker: Cell, target: Cell) -> Cover {
        self.with_things(self.map.wall_cover(attacker, target), attacker.into(), target)
    }

    pub fn with_things(&self, from_walls: Cover, from: Spot, target: Cell) -> Cover {
        let shelters = |cell: Cell| {
            let screen = |zone: &LastingView| {
                zone.area.is_some_and(|area| area.gives_cover && area.contains(cell))
            };
            self.standing_at(cell).is_some() || self.lasting.iter().any(screen)
        };
        let sheltered =
            from_walls == Cover::None && self.map.has_thing_between(from, target, shelters);
        if sheltered { Cover::Half } else { from_walls }
    }

    fn looks_at(&self, unit: &UnitView, cell: Cell) -> Option<Cell> {
        unit.stands_at().filter(|from| from.touches(cell) || !unit.is(Condition::Blinded))
    }

    pub fn sees_cell(&self, unit: &UnitView, cell: Cell) -> bool {
        self.looks_at(unit, cell).is_some_and(|from| self.map.sees_cell(from, cell))
    }

    pub fn sees_occupant(&self, unit: &UnitView, cell: Cell) -> bool {
        self.looks_at(unit, cell).is_some_and(|from| self.map.sees_occupant(from, cell))
    }

    pub fn barriers(&self) -> impl Iterator<Item = &LastingView<'a>> {
        self.lasting.iter().filter(|lasting| lasting.soak.is_some())
    }

    /// The barriers whose edge lies between two cells, those around `from` first.
    pub fn barriers_between(&self, from: Cell, to: Cell) -> Vec<EffectId> {
        let in_the_way = |barrier: &&LastingView| match (barrier.covers(from), barrier.covers(to)) {
            (false, false) => {
                Segment::between(from, to).crossed_cells().any(|cell| barrier.covers(cell))
            }
            (inside, other_inside) => inside != other_inside,
        };
        let mut barriers: Vec<&LastingView> = self.barriers().filter(in_the_way).collect();
        barriers.sort_by_key(|barrier| !barrier.covers(from));
        barriers.into_iter().map(LastingView::id).collect()
    }

    /// The hazards that would act on a unit coming into `to`, by a step from `from` or otherwise.
    pub fn hazards_met(
        &self,
        unit: UnitId,
        from: Option<Cell>,
        to: Cell,
    ) -> impl Iterator<Item = &LastingView<'a>> {
        self.lasting.iter().filter(move |zone| {
            zone.hazard.is_some_and(|hazard| !hazard.touched.contains(&unit))
                && zone.area.is_some_and(|area| area.is_entered(from.unwrap_or(to), to))
        })
    }

    /// How a step looks to a unit that walks it.
    pub fn footing(&self, unit: &UnitView, from: Cell, to: Cell) -> Footing {
        let fenced = |barrier: &LastingView| {
            let may_leave = barrier.soak.is_some_and(|soak| soak.enclosed.contains(&unit.id));
            barrier.covers(from) != barrier.covers(to) && !(may_leave && barrier.covers(from))
        };
        if self.units.iter().any(|other| other.stands_at() == Some(to) && other.opposes(unit))
            || self.barriers().any(fenced)
            || !self.map.lets_walk(from, to)
        {
            return Footing::Barred;
        }
        // A hazard acts once a turn, so more steps inside one add nothing.
        let entered = self.hazards_met(unit.id, Some(from), to).filter(|zone| !zone.covers(from));
        Footing::Open { harm: entered.map(harm_of).sum() }
    }

    /// A unit's speed, before focus slows it.
    pub fn speed(&self, unit: &UnitView) -> Length {
        if unit.is(Condition::Staggered) { unit.body.speed.half() } else { unit.body.speed }
    }

    /// The focus whose limits bind the active unit: what it sustains, or dropped this turn.
    pub fn binding_focus(&self, unit: &UnitView) -> Focus {
        unit.concentration.deepest.max(self.turn.budget.dropped)
    }

    /// All that the active unit may walk this turn, what it has walked included.
    pub fn allowance(&self, unit: &UnitView) -> Result<Length, Refusal> {
        let budget = &self.turn.budget;
        let forbidding = [Condition::Down, Condition::Stunned, Condition::Held];
        if let Some(condition) = forbidding.into_iter().find(|&condition| unit.is(condition)) {
            return Err(Refusal::Condition(condition));
        }
        let helpings = if budget.movement_spent { 0 } else { 1 + i64::from(budget.dashed) };
        match self.binding_focus(unit) {
            Focus::C3 => Err(Refusal::Focused(Focus::C3)),
            Focus::C2 => Ok(self.speed(unit).half().times(helpings)),
            Focus::C0 | Focus::C1 => Ok(self.speed(unit).times(helpings)),
        }
    }

    /// Everywhere that the active unit can walk to or through with the movement left.
    pub fn walks(&self, unit: &UnitView) -> Routes {
        self.search(unit, Some(self.allowance(unit).unwrap_or(Length::ZERO)), None)
    }

    /// The active unit's shortest way to `goal`, however many turns it would take.
    pub fn way_to(&self, unit: &UnitView, goal: Cell) -> Option<Vec<Cell>> {
        self.search(unit, None, Some(goal)).path_to(goal)
    }

    fn search(&self, unit: &UnitView, budget: Option<Length>, goal: Option<Cell>) -> Routes {
        let search =
            Search { starts: unit.at.as_slice(), spent: self.turn.budget.walked, budget, goal };
        self.map.routes(search, |from, to| self.footing(unit, from, to))
    }
}

/// Orders hazards by how bad they are: twice their mean damage, and at least 1.
fn harm_of(zone: &LastingView) -> u32 {
    let effects = zone.hazard.map(|hazard| Effect::flatten(&hazard.contact)).unwrap_or_default();
    let harm = effects.into_iter().map(|effect| match effect {
        Effect::Damage { amount, .. } => {
            let dice = amount.at(zone.sustained.score);
            dice.least() + dice.most()
        }
        _ => 0,
    });
    harm.sum::<i32>().max(1).unsigned_abs()
}
