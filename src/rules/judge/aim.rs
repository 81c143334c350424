//! What a weapon or power would reach, aimed a certain way.

use serde::{Deserialize, Serialize};

use super::{UnitView, View};
use crate::{
    content::{Condition, Effect, Mode, Score, Targeting},
    grid::{Area, Cell, Cover, Length, Shape, Spot},
    rules::{EffectId, Modifier, Refusal, Target, UnitId},
};

/// A unit that something reaches. This is fixed before any reaction moves it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caught {
    pub unit: UnitId,
    pub cover: Cover,
    /// The barriers that damage must cross to reach it.
    pub barriers: Vec<EffectId>,
    /// What its reaction adds to its defence.
    pub guard: Option<Modifier>,
}

impl Caught {
    pub fn in_the_open(unit: UnitId) -> Self {
        Self { unit, cover: Cover::None, barriers: Vec::new(), guard: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim {
    pub from: Cell,
    /// The point aimed at, or where a burst really starts.
    pub at: Spot,
    /// What knockback goes away from.
    pub origin: Spot,
    /// The unit aimed at, if one was.
    pub target: Option<UnitId>,
    pub is_area: bool,
    pub cells: Vec<Cell>,
    pub blocked: Vec<Cell>,
    /// In the order that the level lists them.
    pub caught: Vec<Caught>,
    /// The barriers that an area's damage crosses, or the one that is attacked, each with
    /// whether all the rest lies beyond it.
    pub struck: Vec<(EffectId, bool)>,
    pub disadvantage: bool,
}

impl Aim {
    /// Straight at some units, with nothing in between.
    pub fn upon(from: Cell, caught: Vec<Caught>) -> Self {
        Self {
            from,
            at: from.into(),
            origin: from.into(),
            target: None,
            is_area: false,
            cells: Vec::new(),
            blocked: Vec::new(),
            caught,
            struck: Vec::new(),
            disadvantage: false,
        }
    }
}

impl View<'_> {
    /// Aims `mode`, taking no account of whether `actor` could use it now.
    pub fn aim(
        &self,
        actor: &UnitView,
        (mode, score): (&Mode, Score),
        at: Option<Target>,
        to: Option<Target>,
    ) -> Result<Aim, Refusal> {
        let from = actor.stands_at().ok_or(Refusal::Condition(Condition::Down))?;
        let shape = mode.area.as_ref().map(|area| area.at(score));
        if to.is_some() && !matches!(shape, Some(Shape::Run(_))) {
            return Err(Refusal::BadTarget("it takes no second point"));
        }
        let own = mode.target == Targeting::Caster;
        let at = match at.map(|target| self.locate(target)).transpose()? {
            Some(at) if own && at != from.into() => {
                return Err(Refusal::BadTarget("it works only on its user"));
            }
            None if !own => return Err(Refusal::BadTarget("it needs a target")),
            at => at.unwrap_or(from.into()),
        };
        let range = mode.range_at(score);
        if !mode.area.as_ref().is_some_and(|area| area.starts_at_caster()) {
            self.check_range(from, at, range)?;
        }
        let mut aim = Aim { at, ..Aim::upon(from, Vec::new()) };
        match mode.target {
            Targeting::Caster => {
                aim.target = Some(actor.id);
                aim.caught.push(Caught::in_the_open(actor.id));
            }
            Targeting::Landing => {
                self.check_landing(actor, at)?;
                aim.caught.push(Caught::in_the_open(actor.id));
            }
            Targeting::Creature => self.aim_at_creature(actor, mode, &mut aim)?,
            Targeting::Point => {}
        }
        if let Some(shape) = shape {
            let to = to.map(|target| self.locate(target)).transpose()?;
            let area = self.place(shape, from, at, to)?;
            aim = Aim { target: aim.target, ..self.caught_in(from, shape, &area) };
            aim.at = if matches!(shape, Shape::Burst(_)) { area.origin } else { at };
        }
        aim.disadvantage = mode.is_attack() && self.has_disadvantage(actor, mode);
        Ok(aim)
    }

    /// Who an area catches, with their cover.
    pub fn caught_in(&self, from: Cell, shape: Shape, area: &Area) -> Aim {
        // A wall or a dome appears where it is, so nothing stands between it and anyone.
        let spreads = !matches!(shape, Shape::Run(_) | Shape::Dome(_));
        // An origin on a corner counts as in the cell on its caster's side.
        let source = area.eye.nudged(area.origin.offset_to(from.into())).cell();
        let catch = |unit: &UnitView| {
            let at = unit.stands_at()?;
            let cover = self.with_things(area.cover_at(at)?, area.origin, at);
            let open = Caught::in_the_open(unit.id);
            Some(if spreads {
                Caught { cover, barriers: self.barriers_between(source, at), ..open }
            } else {
                open
            })
        };
        let crossed = self.barriers().filter(|barrier| {
            spreads && area.affected().any(|cell| barrier.covers(cell) != barrier.covers(source))
        });
        let mut struck: Vec<_> =
            crossed.map(|barrier| (barrier.id(), barrier.covers(source))).collect();
        struck.sort_by_key(|&(_, around_source)| !around_source);
        Aim {
            at: area.origin,
            origin: area.origin,
            is_area: true,
            cells: area.affected().collect(),
            blocked: area.blocked.clone(),
            struck,
            ..Aim::upon(from, self.units.iter().filter_map(catch).collect())
        }
    }

    fn locate(&self, target: Target) -> Result<Spot, Refusal> {
        let gone = Refusal::BadTarget("that unit is not on the map");
        match target {
            Target::Unit(unit) => {
                self.units.get(unit.0).and_then(|unit| unit.at).map(Spot::Cell).ok_or(gone)
            }
            Target::Spot(spot) => spot.is_near_a_map().then_some(spot).ok_or(Refusal::OffMap),
        }
    }

    fn check_range(&self, from: Cell, at: Spot, range: Length) -> Result<(), Refusal> {
        if !self.map.holds(at) {
            return Err(Refusal::OffMap);
        }
        self.map.table.in_range(from, at, range).then_some(()).ok_or(Refusal::OutOfRange(range))
    }

    fn check_landing(&self, actor: &UnitView, at: Spot) -> Result<(), Refusal> {
        let Spot::Cell(cell) = at else {
            return Err(Refusal::BadTarget("it needs a cell, not a corner"));
        };
        if !self.sees_cell(actor, cell) {
            let walled =
                actor.at.is_some_and(|from| self.map.wall_cover(from, cell) == Cover::Total);
            return Err(if walled { Refusal::TotalCover } else { Refusal::Unseen });
        }
        if self.standing_at(cell).is_some() {
            return Err(Refusal::Occupied);
        }
        self.map.has_footing(cell).then_some(()).ok_or(Refusal::NoFooting)
    }

    fn aim_at_creature(&self, actor: &UnitView, mode: &Mode, aim: &mut Aim) -> Result<(), Refusal> {
        let nobody = Refusal::BadTarget("nobody is standing there");
        let Spot::Cell(cell) = aim.at else { return Err(nobody) };
        let cover = self.cover(aim.from, cell);
        if cover == Cover::Total {
            return Err(Refusal::TotalCover);
        }
        let mut barriers = self.barriers_between(aim.from, cell);
        match self.standing_at(cell) {
            Some(target) if target.id == actor.id && mode.is_attack() => {
                return Err(Refusal::BadTarget("a unit cannot attack itself"));
            }
            Some(target) => {
                aim.target = Some(target.id);
                aim.caught.push(Caught { cover, barriers, ..Caught::in_the_open(target.id) });
            }
            None => {
                // An empty cell of a barrier stands for the barrier, from outside or in.
                let around = self
                    .barriers()
                    .filter(|barrier| barrier.covers(cell) && barrier.covers(aim.from));
                barriers.extend(around.map(|barrier| barrier.id()));
                let hurts =
                    Effect::find(&mode.effects, &|effect| matches!(effect, Effect::Damage { .. }));
                if barriers.is_empty() || !mode.is_attack() || hurts.is_none() {
                    return Err(nobody);
                }
                aim.struck = barriers.into_iter().map(|barrier| (barrier, true)).collect();
            }
        }
        Ok(())
    }

    fn place(&self, shape: Shape, from: Cell, at: Spot, to: Option<Spot>) -> Result<Area, Refusal> {
        if matches!(shape, Shape::Dome(_) | Shape::Run(_))
            && !self.map.has_clear_path(from.into(), at)
        {
            return Err(Refusal::TotalCover);
        }
        let area = match shape {
            Shape::Run(_) => self.map.area(shape, at, to.unwrap_or(at))?,
            _ => self.map.area(shape, from.into(), at)?,
        };
        if area.cells.is_empty() && matches!(shape, Shape::Dome(_)) {
            return Err(Refusal::BadTarget("from there it would hold no cell"));
        }
        Ok(area)
    }

    pub fn has_disadvantage(&self, attacker: &UnitView, mode: &Mode) -> bool {
        let crowds = |enemy: &UnitView| {
            let beside = attacker.at.filter(|at| enemy.at.is_some_and(|other| other.touches(*at)));
            enemy.can_act() && beside.is_some_and(|at| self.sees_occupant(enemy, at))
        };
        let ranged = mode.range.is_some() || mode.area.is_some();
        attacker.is(Condition::Blinded) || (ranged && self.enemies_of(attacker.id).any(crowds))
    }
}
