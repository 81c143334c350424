//! How dangerous each unit is, and so how dangerous each cell.

use super::{Mind, Worth};
use crate::{
    content::{Condition, Effect, Mode, Score, Stat},
    grid::{Cell, Cover, Shape},
    rules::{ALOFT, UnitView, Usage, View},
};

/// A rough measure of a unit's best blow, whoever it falls on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Menace {
    pub per_turn: Worth,
    /// In cells.
    pub reach: i64,
    pub is_weapon: bool,
    pub is_attack: bool,
    pub barriers_stop_it: bool,
}

/// About how often damage that needs a roll lands, in per cent.
const USUAL_HIT_RATE: i64 = 60;

impl Menace {
    pub fn of(view: &View, unit: &UnitView) -> Self {
        let menaces =
            view.means_of(unit.id).filter(|_| unit.stands_at().is_some()).filter_map(|means| {
                let (mode, score) = view
                    .mode(unit.id, means)
                    .filter(|_| view.cost(unit, &Usage::new(means, None)) <= unit.pool.left)?;
                let (dice, kind) = Effect::first_damage(&mode.effects, score)?;
                let extra = if means.power().is_none() && mode.range.is_none() {
                    unit.stat(Stat::Str) / 2
                } else {
                    0
                };
                let mean = i64::from(dice.least() + dice.most() + 2 * extra) * 50;
                Some(Self {
                    per_turn: if mode.effects.iter().any(Effect::is_damage) {
                        mean
                    } else {
                        mean * USUAL_HIT_RATE / 100
                    },
                    reach: reach(view, mode, score),
                    is_weapon: means.power().is_none(),
                    is_attack: mode.is_attack(),
                    barriers_stop_it: kind.is_stopped_by_barriers(),
                })
            });
        menaces.max_by_key(|menace| menace.per_turn).unwrap_or_default()
    }
}

/// How many cells from its user `mode` can catch someone.
pub fn reach(view: &View, mode: &Mode, score: Score) -> i64 {
    let range = mode.range_at(score);
    let length = match mode.area.as_ref().map(|area| area.at(score)) {
        Some(Shape::Cone(length) | Shape::Line(length)) => length,
        Some(Shape::Burst(length) | Shape::Dome(length) | Shape::Run(length)) => range.plus(length),
        None => range,
    };
    view.map.table.cells_in(length).clamp(1, view.map.width().max(view.map.height()).into())
}

impl Mind<'_> {
    pub(super) fn menace(&self, unit: &UnitView) -> Menace {
        self.menaces[unit.id.0]
    }

    pub(super) fn cells_apart(&self, from: Cell, to: Cell) -> i64 {
        if from.touches(to) {
            1
        } else {
            (self.view.map.table.millicells_apart(from, to) + 999) / 1000
        }
    }

    /// How many cells a unit could walk on its next turn.
    pub(super) fn stride(&self, unit: &UnitView) -> i64 {
        if unit.is(Condition::Held) || unit.is(Condition::Carried) || unit.is_adrift() {
            0
        } else {
            self.view.map.table.cells_in(unit.speed())
        }
    }

    /// What `enemy` might do next turn to someone in `cell`. `around` has that someone there.
    pub(super) fn threat(&self, around: &View, enemy: &UnitView, cell: Cell) -> Worth {
        let menace = self.menace(enemy);
        let out_of_reach = menace.reach == 1 && (enemy.height - self.me.height).abs() >= ALOFT;
        let disarmed = out_of_reach
            || (menace.is_weapon && (enemy.is(Condition::Held) || enemy.is_disarmed()));
        let Some(from) = enemy.at.filter(|_| enemy.can_act() && !disarmed) else { return 0 };
        let apart = self.cells_apart(from, cell);
        if apart > menace.reach + self.stride(enemy) {
            return 0;
        }
        // It can walk to a better angle, so no cover is worth all that it seems.
        let exposure = match around.cover(from, cell) {
            Cover::None => 100,
            Cover::Half => 80,
            Cover::ThreeQuarters => 65,
            Cover::Total => 40,
        };
        menace.per_turn * exposure * if apart > menace.reach { 80 } else { 100 } / 10_000
    }

    /// What it costs to end the turn in `cell`.
    pub(super) fn danger(&self, lifted: &View, cell: Cell) -> Worth {
        // Enemies have others to attack too.
        let threats: Worth =
            self.enemies.iter().map(|enemy| self.threat(lifted, enemy, cell)).sum();
        let zones = self.view.lasting.iter().filter(|zone| zone.covers(cell));
        // Over a pit, a lapse of focus is the end.
        let brink = if self.view.map.is_pit(cell) { 400 } else { 0 };
        brink + threats / 2 + zones.map(|zone| self.contact_damage(zone, self.me)).sum::<Worth>()
    }

    /// The view with this unit off the map, so that it is not its own cover in another cell.
    pub(super) fn lifted(&self) -> View<'_> {
        let mut view = self.view.clone();
        view.units[self.me.id.0].at = None;
        view
    }
}
