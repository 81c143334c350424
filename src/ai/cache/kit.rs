//! All that a unit can use, sorted by what it is good for.

use std::{cmp::Reverse, rc::Rc};

use super::Cache;
use crate::{
    ai::forecast::Worth,
    content::{
        Effect, Focus, Mode, PowerId, Psi, Score, Stat, Targeting, Time, Whereabouts, inflicts_help,
    },
    grid::Reach,
    rules::{Arms, Means, ThingId, UnitView, View, usage},
};

/// About how often damage that needs a roll lands, in per cent.
const USUAL_HIT_RATE: i64 = 60;

/// One way of using a weapon, an item or a power.
pub struct Usable {
    pub means: Means,
    pub mode: Mode,
    pub score: Score,
    pub cost: Psi,
    pub range: Reach,
    /// How many cells from its user it can catch someone.
    pub reach: i64,
    pub firepower: Option<Firepower>,
    only_damages: bool,
}

#[derive(Default)]
pub struct Kit {
    /// Those that do harm, the most menacing first.
    pub offensive: Vec<Usable>,
    pub helpful: Vec<Usable>,
    pub teleports: Vec<Usable>,
    pub has_minor_strike: bool,
}

/// A rough measure of a unit's best blow, whoever it falls on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Firepower {
    pub per_turn: Worth,
    /// In cells.
    pub reach: i64,
    pub is_weapon: bool,
    pub is_attack: bool,
    pub barriers_stop_it: bool,
}

/// All that a kit is made from.
pub(super) struct KitKey {
    arms: Arms,
    skills: Vec<(PowerId, Score)>,
    innate: Vec<(PowerId, u32)>,
    /// STR, the map's longer side, and whether there is nothing to pick up.
    numbers: (i32, i32, bool),
    items: Vec<(ThingId, Option<usize>)>,
}

impl Cache {
    pub fn kit(&self, view: &View, unit: &UnitView) -> Rc<Kit> {
        let numbers =
            (unit.stat(Stat::Str), view.map.width().max(view.map.height()), view.things.is_empty());
        let items =
            || view.things_at(Whereabouts::Held(unit.id)).map(|item| (item, view.thing(item).gear));
        self.kits.get(
            unit.id.0,
            |key| {
                key.numbers == numbers
                    && key.skills == unit.powers.skills
                    && key.innate == unit.powers.innate
                    && key.arms == *unit.arms
                    && items().eq(key.items.iter().copied())
            },
            || {
                let key = KitKey {
                    arms: unit.arms.clone(),
                    skills: unit.powers.skills.clone(),
                    innate: unit.powers.innate.clone(),
                    numbers,
                    items: items().collect(),
                };
                (key, Rc::new(Kit::sorted(view, unit)))
            },
        )
    }
}

impl Kit {
    fn sorted(view: &View, unit: &UnitView) -> Self {
        let mut kit = Self::default();
        for means in view.means_of(unit.id) {
            let Some((mode, score)) = view.mode(unit.id, means) else { continue };
            let usable = || Usable::new(view, unit, means, (mode, score));
            let only_lifts_things =
                mode.has(|effect| matches!(effect, Effect::Carry { hampers: None, .. }));
            let moves_items =
                mode.has(|effect| matches!(effect, Effect::Send | Effect::Store | Effect::Fetch));
            if (only_lifts_things || moves_items) && view.things.is_empty() {
                continue;
            }
            if (mode.is_hostile() && !mode.needs_second_point() && !only_lifts_things)
                || mode.has(|effect| *effect == Effect::Send)
            {
                kit.offensive.push(usable());
            }
            if mode.target.is_landing() {
                kit.teleports.push(usable());
            } else if mode.time != Time::Reaction
                && (!mode.is_hostile()
                    || mode.target == Targeting::Object
                    || inflicts_help(view.library(), &mode.effects))
            {
                kit.helpful.push(usable());
            }
        }
        kit.has_minor_strike = kit.offensive.iter().any(Usable::is_minor);
        kit.offensive
            .sort_by_key(|usable| Reverse(usable.firepower.map(|firepower| firepower.per_turn)));
        kit
    }

    pub fn usables(&self) -> impl Iterator<Item = &Usable> {
        self.offensive.iter().chain(&self.helpful).chain(&self.teleports)
    }

    /// Of the best blow that so much psi pays for.
    pub fn firepower(&self, psi: Psi) -> Firepower {
        self.offensive
            .iter()
            .find(|usable| usable.cost <= psi)
            .and_then(|usable| usable.firepower)
            .unwrap_or_default()
    }
}

impl Usable {
    /// Whether it is a discipline's power that takes the minor action, and so never the action.
    pub fn is_minor(&self) -> bool {
        self.mode.manifest.is_some() && self.mode.time == Time::Minor
    }

    /// Whether `other` only does damage, to one unit, and far less of it from no farther away.
    pub fn outclasses(&self, other: &Self) -> bool {
        let is_weaker = self
            .firepower
            .zip(other.firepower)
            .is_some_and(|(own, other)| own.per_turn >= other.per_turn * 2);
        is_weaker
            && other.only_damages
            && self.mode.area.is_none()
            && self.mode.focus <= Focus::C1
            && self.reach >= other.reach
    }

    fn new(view: &View, unit: &UnitView, means: Means, (mode, score): (&Mode, Score)) -> Self {
        let (grid, range) = (&view.map.grid, mode.range_at(score));
        let reach = grid
            .cells_in(mode.reach(score))
            .clamp(1, view.map.width().max(view.map.height()).into());
        let firepower = Effect::first_damage(&mode.effects, score).map(|(dice, kind)| {
            let extra = if means.power().is_none() && mode.range.is_none() {
                unit.stat(Stat::Str) / 2
            } else {
                0
            };
            let mean = i64::from(dice.least() + dice.most() + 2 * extra) * 50;
            Firepower {
                per_turn: if mode.effects.iter().any(Effect::is_damage) {
                    mean
                } else {
                    mean * USUAL_HIT_RATE / 100
                },
                reach,
                is_weapon: means.power().is_none(),
                is_attack: mode.is_attack(),
                barriers_stop_it: kind.is_stopped_by_barriers(),
            }
        });
        Self {
            means,
            mode: mode.clone(),
            score,
            cost: usage::least_cost(unit, means, (mode, score)),
            range: grid.reach(range),
            reach,
            firepower,
            only_damages: mode.area.is_none()
                && Effect::flatten(&mode.effects)
                    .into_iter()
                    .all(|effect| effect.is_damage() || effect.is_attack()),
        }
    }
}
