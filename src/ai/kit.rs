//! All that a unit can use, sorted by what it is good for.

use std::{cmp::Reverse, rc::Rc};

use super::{
    memo::{Digest, Memo},
    menace::Menace,
};
use crate::{
    content::{Effect, Focus, Mode, Psi, Score, Stat, Targeting, Time, Whereabouts},
    grid::Reach,
    rules::{Means, UnitView, View},
};

/// About how often damage that needs a roll lands, in per cent.
const USUAL_HIT_RATE: i64 = 60;

/// One way of using a weapon, an item or a power.
pub struct Tool {
    pub means: Means,
    pub mode: Mode,
    pub score: Score,
    pub cost: Psi,
    pub range: Reach,
    /// How many cells from its user it can catch someone.
    pub reach: i64,
    pub menace: Option<Menace>,
    only_damages: bool,
}

#[derive(Default)]
pub struct Kit {
    /// Those that do harm, the most menacing first.
    pub offensive: Vec<Tool>,
    pub helpful: Vec<Tool>,
    pub teleports: Vec<Tool>,
}

impl Kit {
    pub fn of(view: &View, unit: &UnitView, memo: &Memo) -> Rc<Self> {
        let weapon = unit.arms.weapon.as_ref().map(|weapon| weapon.mode.effects.address());
        let mut digest = Digest::of((
            weapon.unwrap_or(0),
            unit.arms.fists.mode.effects.address(),
            unit.stat(Stat::Str),
            view.map.width().max(view.map.height()),
            view.things.is_empty(),
        ));
        for &(power, score) in &unit.powers.skills {
            digest = digest.and((power.0 << 8) | score.get() as usize);
        }
        digest = unit.powers.innate.iter().fold(digest, |digest, (power, _)| digest.and(!power.0));
        digest = view
            .things_at(Whereabouts::Held(unit.id))
            .fold(digest, |digest, item| digest.and((item.0, view.thing(item).gear)));
        memo.kits.recall(digest, || {
            let kit = Self::sorted(view, unit);
            let bytes = kit.tools().count() * size_of::<Tool>();
            (kit, bytes)
        })
    }

    fn sorted(view: &View, unit: &UnitView) -> Self {
        let mut kit = Self::default();
        for means in view.means_of(unit.id) {
            let Some((mode, score)) = view.mode(unit.id, means) else { continue };
            let tool = || Tool::new(view, unit, means, (mode, score));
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
                kit.offensive.push(tool());
            }
            if mode.target.is_landing() {
                kit.teleports.push(tool());
            } else if mode.time != Time::Reaction
                && (!mode.is_hostile() || mode.target == Targeting::Object)
            {
                kit.helpful.push(tool());
            }
        }
        kit.offensive.sort_by_key(|tool| Reverse(tool.menace.map(|menace| menace.per_turn)));
        kit
    }

    pub fn tools(&self) -> impl Iterator<Item = &Tool> {
        self.offensive.iter().chain(&self.helpful).chain(&self.teleports)
    }

    /// Of the best blow that so much psi pays for.
    pub fn menace(&self, psi: Psi) -> Menace {
        self.offensive
            .iter()
            .find(|tool| tool.cost <= psi)
            .and_then(|tool| tool.menace)
            .unwrap_or_default()
    }
}

impl Tool {
    /// Whether `other` only does damage, to one unit, and far less of it from no farther away.
    pub fn outclasses(&self, other: &Self) -> bool {
        let is_weaker = self
            .menace
            .zip(other.menace)
            .is_some_and(|(own, other)| own.per_turn >= other.per_turn * 2);
        is_weaker
            && other.only_damages
            && self.mode.area.is_none()
            && self.mode.focus <= Focus::C1
            && self.reach >= other.reach
    }

    fn new(view: &View, unit: &UnitView, means: Means, (mode, score): (&Mode, Score)) -> Self {
        let (table, range) = (&view.map.table, mode.range_at(score));
        let reach = table
            .cells_in(mode.reach(score))
            .clamp(1, view.map.width().max(view.map.height()).into());
        let menace = Effect::first_damage(&mode.effects, score).map(|(dice, kind)| {
            let extra = if means.power().is_none() && mode.range.is_none() {
                unit.stat(Stat::Str) / 2
            } else {
                0
            };
            let mean = i64::from(dice.least() + dice.most() + 2 * extra) * 50;
            Menace {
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
            cost: view.least_cost(unit, means, (mode, score)),
            range: table.reach(range),
            reach,
            menace,
            only_damages: mode.area.is_none()
                && Effect::flatten(&mode.effects)
                    .into_iter()
                    .all(|effect| effect.is_damage() || effect.is_attack()),
        }
    }
}
