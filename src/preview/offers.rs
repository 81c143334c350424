//! What there is to choose between: the points of a counter, and the things that a power can be used on.

use crate::{
    content::{DamageKind, Effect, Mode, Power, Score, Whereabouts},
    dice::Chance,
    rules::{Command, Means, ThingId, UnitId, UnitView, View, bonus, counters, manifesting},
};

/// What can be known of the counter that is on offer.
pub struct CounterTerms {
    /// From the least that could be enough, as far as the limit and the pool go.
    pub spends: Vec<u32>,
    /// Of the check, which is made only if the points are enough.
    pub odds: Chance,
}

impl CounterTerms {
    pub fn of(view: &View) -> Option<Self> {
        let offer = view.turn.offer.filter(|offer| offer.is_counter)?;
        let (unit, caster, id) =
            (view.unit(offer.unit), view.unit(offer.attacker), offer.means.power()?);
        let (power, score) = (
            view.library().power(id),
            counters::apparent_score(view, caster, id).unwrap_or(Score::LOWEST),
        );
        let spends = view.library().least_points(id, score)
            ..=manifesting::limit(view, unit).min(most_points(view, caster, power, score));
        let force = bonus::force(caster, power.discipline, score).total();
        Some(Self {
            spends: spends
                .filter(|&spend| view.check(&Command::Counter(unit.id, spend)).is_ok())
                .collect(),
            odds: counters::chance_against(view, unit, force),
        })
    }
}

/// Fire, cold and shock count too, since the caster may have a magnifying skill that it has not shown.
pub fn may_be_magnified(mode: &Mode, score: Score) -> bool {
    let kind = Effect::first_damage(&mode.effects, score).map(|(_, kind)| kind);
    mode.is_lengthened()
        || (mode.manifest.is_none()
            && matches!(kind, Some(DamageKind::Fire | DamageKind::Cold | DamageKind::Shock)))
}

/// The most that a use could have in it.
fn most_points(view: &View, caster: &UnitView, power: &Power, score: Score) -> u32 {
    let most = |mode: &Mode| match mode.manifest {
        Some(manifest) if manifest.increments => {
            manifesting::limit(view, caster).max(mode.listed_points())
        }
        _ if may_be_magnified(mode, score) => u32::MAX,
        _ => mode.cost.at(score).rounded_up(),
    };
    power.modes.iter().map(most).max().unwrap_or(0)
}

/// The items or things that a use could be made with. `None` stands for the pebble.
pub fn item_choices(view: &View, unit: UnitId, means: Means) -> Vec<Option<ThingId>> {
    let Some((mode, score)) = view.mode(unit, means) else { return Vec::new() };
    let from = |place: Whereabouts| view.things_at(place).map(Some).collect();
    if mode.has(|effect| *effect == Effect::Hurl) {
        let actor = view.unit(unit);
        let suits = |id: &ThingId| {
            let thing = view.thing(*id);
            let near = thing.place == Whereabouts::Held(unit)
                || thing
                    .at()
                    .is_some_and(|at| view.is_in_range(actor, at, 0, mode.range_at(score)));
            near && mode.weight.as_ref().is_none_or(|most| thing.weight <= *most.at(score))
        };
        [None]
            .into_iter()
            .chain((0..view.things.len()).map(ThingId).filter(suits).map(Some))
            .collect()
    } else if mode.has(|effect| *effect == Effect::Fetch) {
        from(Whereabouts::Stored(unit))
    } else if mode.has(|effect| matches!(effect, Effect::Send | Effect::Store)) {
        from(Whereabouts::Held(unit))
    } else {
        Vec::new()
    }
}
