//! The exact chances of what a use does to one unit, worked out over every way that the dice can fall.
//!
//! They count the use itself and the unit's own knockback. They take it that nobody reacts or counters.

use std::collections::BTreeMap;

use super::{
    Forecast,
    cases::{Case, Cases, merged},
    reckoner::Reckoner,
};
use crate::{
    content::Effect,
    dice::Odds,
    rules::{Aim, UnitView, Usage, View},
};

/// Damage with more totals than this is left to its least and its most.
const MOST_TOTALS: i32 = 500;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chances {
    /// Each amount of HP that it can lose, from the least, with its chance.
    pub losses: Vec<(i32, f64)>,
    pub down: f64,
    /// That it is left standing, and stunned.
    pub stunned: f64,
    /// That it loses what it holds with focus or concentration, if it holds anything.
    pub loses_hold: Option<f64>,
}

impl Chances {
    /// For a unit of `aim`, which is that of `usage`. `None` for a use that does no harm, or rolls too many dice.
    pub fn of(
        view: &View,
        actor: &UnitView,
        (usage, aim): (&Usage, &Aim),
        forecast: &Forecast,
    ) -> Option<Self> {
        let (unit, caught) = (
            view.unit(forecast.unit),
            aim.caught.iter().find(|caught| caught.unit == forecast.unit)?,
        );
        let is_wide = |effect: &Effect| {
            effect
                .damage_at(aim.rank)
                .map(|(dice, _)| dice.magnified(aim.extra_dice))
                .is_some_and(|dice| dice.most() - dice.least() > MOST_TOTALS)
        };
        (aim.effects.nature().is_hostile && Effect::find_ever(&aim.effects, &is_wide).is_none())
            .then_some(())?;
        let start = Case {
            hp: unit.health.hp,
            temp_hp: unit.traits.temp_hp,
            is_stunned: false,
            is_broken: false,
            is_pushed: false,
            has_fallen: false,
            soaks: view
                .barriers()
                .filter_map(|barrier| Some((barrier.id(), barrier.soak?.left)))
                .collect(),
            own_face: None,
            has_dealt: false,
            shared: Vec::new(),
        };
        let is_manifest = view.mode(actor.id, usage.means)?.0.manifest.is_some();
        let difficulty = view.difficulty(actor, view.points(actor, usage)).filter(|_| is_manifest);
        let works = difficulty
            .map_or(1.0, |(bonus, dc)| Odds::of_two_d12(dc - bonus.total(), false).fraction());
        let mut traits = unit.traits.clone();
        view.sustained_by(unit.id)
            .filter(|own| own.is_on(unit.id))
            .for_each(|own| traits.overlook(own.sustained.power));
        traits.gifts.retain(|(power, ..)| {
            view.sustained_by(unit.id).all(|own| own.sustained.power != *power)
        });
        let mut bereft: View = view.clone();
        bereft.units[unit.id.0].traits = &traits;
        bereft.lasting.retain(|power| view.sustained_by(unit.id).all(|own| own.id() != power.id()));
        let reckoner = Reckoner {
            view,
            bereft: &bereft,
            actor,
            unit,
            aim,
            caught,
            is_shared: aim.area.is_some(),
        };
        let mut cases = reckoner.cast(merged([(start.clone(), works)]));
        if let Some(landing) = &forecast.landing {
            let (pushed, others): (Cases, Cases) =
                cases.into_iter().partition(|(case, _)| case.is_pushed);
            cases = merged(reckoner.land(pushed, landing).into_iter().chain(others));
        }
        let cases = merged(cases.into_iter().chain([(start, 1.0 - works)]));
        let chance_of = |test: &dyn Fn(&Case) -> bool| {
            cases.iter().filter(|(case, _)| test(case)).fold(0.0, |sum, (_, chance)| sum + chance)
        };
        let mut losses = BTreeMap::new();
        cases.iter().for_each(|(case, chance)| {
            *losses.entry(unit.health.hp - case.hp).or_default() += chance
        });
        Some(Self {
            losses: losses.into_iter().collect(),
            down: chance_of(&|case| !case.stands()),
            stunned: chance_of(&|case| case.stands() && case.is_stunned),
            loses_hold: (unit.concentration.slots > 0 || unit.concentrates()).then(|| {
                chance_of(&|case| {
                    case.is_broken
                        || !case.stands()
                        || view
                            .sustained_by(unit.id)
                            .any(|own| case.soaks.contains(&(own.id(), -1)))
                })
            }),
        })
    }

    pub fn mean_loss(&self) -> f64 {
        self.losses.iter().map(|&(loss, chance)| f64::from(loss) * chance).sum()
    }
}

/// Rounded, but never to 0 or 100 from a chance that is neither.
pub fn percent(chance: f64) -> i32 {
    const ROUNDING: f64 = 1e-12;
    if chance < ROUNDING {
        0
    } else if chance > 1.0 - ROUNDING {
        100
    } else {
        ((chance * 100.0).round() as i32).clamp(1, 99)
    }
}
