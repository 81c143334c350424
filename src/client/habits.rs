//! Whether the player is asked about a unit's reactions, and the points that a counter can take.

use crate::{
    ai,
    content::{DamageKind, Effect, Mode, Power, Score},
    dice::Odds,
    rules::{Command, UnitId, UnitView, View},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Habit {
    #[default]
    Ask,
    Always,
    Never,
}

impl Habit {
    pub fn next(self) -> Self {
        match self {
            Self::Ask => Self::Always,
            Self::Always => Self::Never,
            Self::Never => Self::Ask,
        }
    }

    /// The answer to the reaction that is on offer to `unit`, if the player need not give it.
    pub fn answer(self, view: &View, unit: UnitId) -> Option<Command> {
        view.turn.offer?;
        match self {
            Self::Ask => None,
            Self::Always => Some(ai::best_reaction(view).unwrap_or(Command::Pass(unit))),
            Self::Never => Some(Command::Pass(unit)),
        }
    }
}

/// What can be known of the counter that is on offer.
pub struct CounterTerms {
    /// From the least that could be enough, as far as the limit and the pool go.
    pub spends: Vec<u32>,
    /// Of the check, which is made only if the points are enough.
    pub odds: Odds,
}

impl CounterTerms {
    pub fn of(view: &View) -> Option<Self> {
        let offer = view.turn.offer.filter(|offer| offer.is_counter)?;
        let (unit, caster, id) =
            (view.unit(offer.unit), view.unit(offer.attacker), offer.means.power()?);
        let (power, score) =
            (view.library().power(id), view.apparent_score(caster, id).unwrap_or(Score::LOWEST));
        let spends = view.library().least_points(id, score)
            ..=view.limit(unit).min(most_points(view, caster, power, score));
        let force = view.force(caster, power.discipline, score).total();
        Some(Self {
            spends: spends
                .filter(|&spend| view.check(&Command::Counter(unit.id, spend)).is_ok())
                .take(super::tools::PAGE)
                .collect(),
            odds: view.odds_against(unit, force),
        })
    }
}

/// The most that a use could have in it. An element may be magnified, by a skill not yet shown.
fn most_points(view: &View, caster: &UnitView, power: &Power, score: Score) -> u32 {
    let most = |mode: &Mode| match (mode.manifest, Effect::first_damage(&mode.effects, score)) {
        (Some(manifest), _) if manifest.increments => view.limit(caster).max(mode.listed_points()),
        (None, Some((_, DamageKind::Fire | DamageKind::Cold | DamageKind::Shock))) => u32::MAX,
        _ => mode.cost.at(score).rounded_up(),
    };
    power.modes.iter().map(most).max().unwrap_or(0)
}
