//! What one decision is made from: the view, the unit that decides, and the nearest enemies.

use std::{
    cell::{Cell as Slot, OnceCell},
    rc::Rc,
};

use super::{
    cache::{Cache, Firepower, ForecastInput, Ground, Kit, UnitKeyId},
    forecast::{Forecast, Worth},
};
use crate::{
    content::{Ability, Psi},
    grid::{Cell, DistanceRule},
    rules::{Command, UnitView, View},
};

/// Enemies beyond the nearest few make no difference to a choice, and would only slow it.
pub const ENEMIES_MINDED: usize = 6;

/// Harm to a friend counts this much more than harm to an enemy, in per cent.
const FRIEND_WEIGHT: i64 = 160;

pub const PSI_POINT: Worth = 45;

type UnitNotes = (Slot<Option<Firepower>>, Slot<Option<UnitKeyId>>);

pub struct Situation<'v> {
    pub view: &'v View<'v>,
    pub me: &'v UnitView<'v>,
    pub here: Cell,
    pub cache: &'v Cache,
    pub kit: Rc<Kit>,
    /// The nearest whose places are known, nearest first.
    pub enemies: Vec<&'v UnitView<'v>>,
    /// For every unit, once it is asked for.
    notes: Vec<UnitNotes>,
    /// Whether it must keep out of the fighting, once that is asked.
    pub keeps_safe: OnceCell<bool>,
    ground: OnceCell<Rc<Ground>>,
}

impl<'v> Situation<'v> {
    pub fn new(view: &'v View<'v>, me: &'v UnitView<'v>, cache: &'v Cache) -> Option<Self> {
        let here = me.stands_at()?;
        cache.follow_rules_of(view);
        let mut enemies = Vec::with_capacity(view.units.len());
        for enemy in view.enemies_of(me.id) {
            enemies.push(enemy);
        }
        enemies.sort_by_key(|enemy| enemy.at.map(|at| at.distance_squared(here)));
        enemies.truncate(ENEMIES_MINDED);
        let notes = vec![Default::default(); view.units.len()];
        Some(Self {
            view,
            me,
            here,
            cache,
            kit: cache.kit(view, me),
            enemies,
            notes,
            keeps_safe: OnceCell::new(),
            ground: OnceCell::new(),
        })
    }

    /// As this unit finds it, at its height.
    pub(crate) fn ground(&self) -> &Rc<Ground> {
        self.ground
            .get_or_init(|| self.cache.ground(self.view, self.me.body.size, self.me.is_aloft()))
    }

    /// Of what `actor` does to `target`. `view` may be one that is only supposed.
    pub(crate) fn forecast(
        &self,
        view: &View,
        actor: &UnitView,
        target: &UnitView,
        input: ForecastInput,
    ) -> Rc<Forecast> {
        let unit_key = |unit: &UnitView| {
            let noted = std::ptr::eq(view, self.view).then(|| &self.notes[unit.id.0].1);
            let unit_key = noted.and_then(Slot::get).unwrap_or_else(|| self.cache.unit_key(unit));
            if let Some(noted) = noted {
                noted.set(Some(unit_key));
            }
            unit_key
        };
        self.cache.forecast(view, (actor, unit_key(actor)), (target, unit_key(target)), input)
    }

    pub(crate) fn legal(&self, command: Command) -> Option<Command> {
        self.view.check(&command).is_ok().then_some(command)
    }

    #[inline]
    pub(crate) fn firepower(&self, unit: &UnitView) -> Firepower {
        let note = &self.notes[unit.id.0].0;
        note.get().unwrap_or_else(|| {
            let unit = self.view.unit(unit.id);
            let kit = if unit.id == self.me.id {
                self.kit.clone()
            } else {
                self.cache.kit(self.view, unit)
            };
            note.set(Some(if unit.stands_at().is_some() {
                kit.firepower(unit.pool.left)
            } else {
                Firepower::default()
            }));
            note.get().unwrap_or_default()
        })
    }

    /// Whether one cell is within some cells of another, as the crow flies.
    #[inline]
    pub(crate) fn is_within(&self, cells: i64, from: Cell, to: Cell) -> bool {
        let is_exact = self.view.map.grid.distance == DistanceRule::Exact;
        let steps = i64::from(from.steps_to(to));
        steps <= cells
            && (steps <= 1 || !is_exact || i64::from(from.distance_squared(to)) <= cells * cells)
    }

    /// The enemies that were last seen within a few moves, and have only ducked out of sight.
    pub(crate) fn out_of_sight(&self) -> impl Iterator<Item = &'v UnitView<'v>> {
        let is_near = |place: Cell| {
            self.is_within(32, self.here, place) && self.view.standing_at(place).is_none()
        };
        self.view.units.iter().filter(move |unit| {
            unit.at.is_none()
                && unit.stands()
                && unit.opposes(self.me)
                && unit.sighting.place.is_some_and(is_near)
        })
    }

    /// Whether an enemy is known, or so lately out of sight that it needs no searching for.
    pub(crate) fn is_in_contact(&self) -> bool {
        !self.enemies.is_empty() || self.out_of_sight().next().is_some()
    }

    /// How many cells a unit could walk on its next turn.
    pub(crate) fn stride(&self, unit: &UnitView) -> i64 {
        if unit.lacks(Ability::Movement) || unit.is_adrift() {
            0
        } else {
            self.view.map.grid.cells_in(unit.speed())
        }
    }

    /// Points are dearer as the pool runs low, and the more enemies it has to last for.
    pub(crate) fn price(&self, cost: Psi) -> Worth {
        let left = i64::from(self.me.pool.left.halves().max(1));
        let needed = self.enemies.len() as i64 * i64::from(Psi::points(4).halves());
        let scarcity = (100 * needed / left).clamp(80, 200);
        i64::from(cost.halves()) * PSI_POINT * scarcity / 200
    }

    /// Harm to `unit`, as a gain or a loss to this side.
    pub(crate) fn signed(&self, unit: &UnitView, harm: Worth) -> Worth {
        if unit.side() != self.me.team() { harm } else { -harm * FRIEND_WEIGHT / 100 }
    }
}
