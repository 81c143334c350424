//! The one check that every command passes before it changes anything.

use super::{Aim, UnitView, View, Viewer};
use crate::{
    content::{Condition, Focus, Mode, Score, Targeting, Time},
    grid::{Cell, Cover, Door, Footing, Travel},
    rules::{Command, Edit, EffectId, Means, Refusal, UnitId, Usage},
};

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    holds.then_some(()).ok_or(refusal)
}

impl<'a> View<'a> {
    /// Whether the viewer may give `command` now. A use of a weapon or a power comes back aimed.
    pub fn check(&self, command: &Command) -> Result<Option<Aim>, Refusal> {
        match command {
            Command::Use(usage) => return self.check_use(self.actor()?, usage, false).map(Some),
            Command::React(unit, usage) => {
                return self.check_use(self.reactor(*unit)?, usage, true).map(Some);
            }
            Command::Move(path) => drop(self.check_walk(self.actor()?, path)?),
            Command::Dash => {
                self.check_action(self.actor()?)?;
                self.allowance(self.actor()?)?;
            }
            Command::Drop(effect) | Command::Lapse { effect, .. } => self.check_own(*effect)?,
            Command::Door(door) => self.check_door(self.actor()?, *door)?,
            Command::Bind(target) => self.check_bind(self.actor()?, *target)?,
            Command::EndTurn => drop(self.actor()?),
            Command::Pass(unit) => drop(self.reactor(*unit)?),
            Command::Edit(edit) => self.check_edit(edit)?,
        }
        Ok(None)
    }

    /// The active unit, if the viewer may command it now.
    pub fn actor(&self) -> Result<&UnitView<'a>, Refusal> {
        let unit = self.turn.decider().ok_or(Refusal::FightOver)?;
        require(self.turn.offer.is_none(), Refusal::ReactionWaits)?;
        require(self.commands(unit), Refusal::NotYours).map(|()| self.unit(unit))
    }

    fn reactor(&self, unit: UnitId) -> Result<&UnitView<'a>, Refusal> {
        require(self.turn.offer.is_some_and(|offer| offer.unit == unit), Refusal::NoOffer)?;
        require(self.commands(unit), Refusal::NotYours).map(|()| self.unit(unit))
    }

    fn check_edit(&self, edit: &Edit) -> Result<(), Refusal> {
        require(self.viewer == Viewer::All, Refusal::NotYours)?;
        match edit {
            Edit::LoadDice(unit, _) | Edit::SupplyRolls(unit, _) => {
                require(unit.0 < self.units.len(), Refusal::BadTarget("there is no such unit"))
            }
            Edit::CallDraw => self.actor().map(drop),
        }
    }

    fn check_own(&self, effect: EffectId) -> Result<(), Refusal> {
        require(
            self.sustained_by(self.actor()?.id).any(|own| own.id() == effect),
            Refusal::NotSustained,
        )
    }

    fn check_action(&self, unit: &UnitView) -> Result<(), Refusal> {
        require(self.turn.budget.has(Time::Action), Refusal::NoTime(Time::Action))?;
        require(unit.concentration.deepest < Focus::C3, Refusal::Focused(Focus::C3))
    }

    /// The move that walks the active unit to `goal` by a shortest way, the least harmful of them.
    pub fn move_to(&self, goal: Cell) -> Result<Command, Refusal> {
        let unit = self.actor()?;
        self.allowance(unit)?;
        self.check_vacant(unit, goal)?;
        match self.walks(unit).path_to(goal) {
            Some(path) => Ok(Command::Move(path)),
            None if self.way_to(unit, goal).is_some() => Err(Refusal::TooFar),
            None => Err(Refusal::NoWay),
        }
    }

    fn check_vacant(&self, unit: &UnitView, cell: Cell) -> Result<(), Refusal> {
        require(self.standing_at(cell).is_none_or(|other| other.id == unit.id), Refusal::Occupied)
    }

    /// All that the unit will have walked this turn, at the end of `path`.
    pub fn check_walk(&self, unit: &UnitView, path: &[Cell]) -> Result<Travel, Refusal> {
        let allowance = self.allowance(unit)?;
        let mut at = unit.at.ok_or(Refusal::NoWay)?;
        self.check_vacant(unit, path.last().copied().unwrap_or(at))?;
        let mut walked = self.turn.budget.walked;
        for &next in path {
            require(
                at.steps_to(next) == 1 && self.footing(unit, at, next) != Footing::Barred,
                Refusal::NoWay,
            )?;
            walked = self.map.after_step(walked, at, next);
            require(self.map.table.affords(walked, allowance), Refusal::TooFar)?;
            at = next;
        }
        Ok(walked)
    }

    fn check_door(&self, unit: &UnitView, door: Door) -> Result<(), Refusal> {
        require(!self.turn.budget.minor_spent, Refusal::NoTime(Time::Minor))?;
        require(unit.concentration.deepest < Focus::C3, Refusal::Focused(Focus::C3))?;
        require(self.map.is_open(door).is_some(), Refusal::BadTarget("there is no door there"))?;
        let mut standing = self.units.iter().filter_map(UnitView::stands_at);
        require(!standing.any(|at| self.map.door_closes_on(door, at)), Refusal::Occupied)?;
        let beside = unit.at.is_some_and(|at| self.map.doors_beside(at).any(|near| near == door));
        require(beside, Refusal::OutOfRange(Default::default()))
    }

    fn check_bind(&self, unit: &UnitView, target: UnitId) -> Result<(), Refusal> {
        self.check_action(unit)?;
        let patient = self.units.get(target.0).filter(|patient| patient.is(Condition::Bleeding));
        let cells = unit.at.zip(patient.and_then(UnitView::stands_at));
        let (from, to) = cells.ok_or(Refusal::BadTarget("that unit is not bleeding"))?;
        require(from.touches(to), Refusal::OutOfRange(Default::default()))?;
        require(self.map.wall_cover(from, to) != Cover::Total, Refusal::TotalCover)
    }

    fn check_use(&self, unit: &UnitView, usage: &Usage, as_reaction: bool) -> Result<Aim, Refusal> {
        let mode = self.check_means(unit, usage.means, as_reaction)?;
        require(usage.extra == 0, Refusal::OverLimit)?;
        self.aim(unit, mode, usage.at, usage.to)
    }

    /// Whether a unit could use `means` now, given something to aim it at.
    pub fn check_means(
        &self,
        unit: &UnitView,
        means: Means,
        as_reaction: bool,
    ) -> Result<(&'a Mode, Score), Refusal> {
        let (mode, score) = self.mode(unit.id, means).ok_or(Refusal::NotKnown)?;
        if as_reaction {
            require(mode.reaction.is_some(), Refusal::NotAReaction)?;
        } else {
            require(self.turn.budget.has(mode.time), Refusal::NoTime(mode.time))?;
        }
        let slots = mode.focus.slots();
        require(unit.concentration.slots + slots <= Focus::SLOTS, Refusal::FocusFull(slots))?;
        if !as_reaction {
            self.check_turn_allows(unit, means, mode)?;
        }
        let (cost, left) = (*mode.cost.at(score), unit.pool.left);
        require(cost <= left, Refusal::NotEnoughPsi { cost, left }).map(|()| (mode, score))
    }

    fn check_turn_allows(&self, unit: &UnitView, means: Means, mode: &Mode) -> Result<(), Refusal> {
        let budget = &self.turn.budget;
        let focus = self.binding_focus(unit);
        let busy = unit.concentration.deepest == Focus::C3 && mode.time != Time::Free;
        require(!busy && (focus < Focus::C2 || !mode.is_attack()), Refusal::Focused(focus))?;
        match means.power() {
            None => require(!unit.is(Condition::Held), Refusal::Condition(Condition::Held))?,
            Some(power) => require(!budget.ticked.contains(&power), Refusal::AlreadyTicked)?,
        }
        let still_enough = match mode.focus {
            Focus::C0 | Focus::C1 => true,
            Focus::C2 => self.map.table.affords(budget.walked, self.speed(unit).half()),
            Focus::C3 => !budget.has_moved(),
        };
        require(still_enough, Refusal::MovedTooFar(mode.focus))
    }

    /// The powers with which a unit could answer an attack on it.
    pub fn reactions(&self, unit: &UnitView) -> Vec<Means> {
        let Some(from) = unit.stands_at() else { return Vec::new() };
        if !unit.readiness.reaction || !unit.can_act() || unit.is(Condition::Staggered) {
            return Vec::new();
        }
        let usable = |&means: &Means| {
            self.check_means(unit, means, true).is_ok_and(|(mode, score)| {
                let mut cells = self
                    .map
                    .cells_around(from, self.map.table.cells_in(mode.range_at(score)).max(1));
                mode.target != Targeting::Landing
                    || cells
                        .any(|cell| self.aim(unit, (mode, score), Some(cell.into()), None).is_ok())
            })
        };
        self.means_of(unit.id).filter(usable).collect()
    }
}
