//! Deriving each unit as it is now from its base values. Nothing is changed and changed back.

use bevy::ecs::{prelude::*, query::QueryData};
use smallvec::SmallVec;

use super::{
    features::ActiveFeatures,
    referee::{Referee, StepInput},
};
use crate::{
    content::{Attribute, Condition, Focus, Gift, Library, Powers, SideId, UnitId},
    rules::state::{
        Afflictions, Body, Concentration, EntityIndex, Exertion, Fate, Health, Identity, KeptBy,
        Knowledge, LastingRow, LastingView, Position, Scenario, Traits,
    },
};

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Unit {
    pub id: &'static UnitId,
    pub identity: &'static Identity,
    pub body: &'static Body,
    pub health: &'static Health,
    pub position: &'static Position,
    pub powers: &'static Powers,
    pub afflictions: &'static Afflictions,
    pub exertion: &'static Exertion,
    pub traits: &'static mut Traits,
    pub concentration: &'static mut Concentration,
}

pub(crate) fn derive_traits(
    StepInput((), referee): StepInput,
    scenario: Res<Scenario>,
    mut entities: ResMut<EntityIndex>,
    knowledge: Res<Knowledge>,
    mut units: Query<Unit>,
    lasting: Query<LastingRow>,
) {
    let library = &*scenario.library;
    for unit in &mut units {
        start_from_base(unit, library);
    }
    let powers = entities.lasting.iter().filter_map(|&(_, entity)| lasting.get(entity).ok());
    let powers: Vec<LastingView> = powers.map(LastingView::new).collect();
    for power in &powers {
        let Ok(caster) = units.get_mut(entities[power.sustained.caster]) else { continue };
        let side = caster.traits.team(caster.identity.side);
        occupy_caster(power, caster, library);
        for subject in power.subjects() {
            let is_outdone =
                powers.iter().any(|other| other.outdoes(power) && other.is_on(subject));
            if !is_outdone && let Ok(mut unit) = units.get_mut(entities[subject]) {
                impose(power, side, subject, &mut unit.traits, library);
            }
        }
    }
    let Referee { features, teams, is_out, .. } = referee;
    *features = ActiveFeatures::new(&scenario, &knowledge, &powers);
    teams.resize(entities.units.len(), SideId(0));
    is_out.resize(entities.units.len(), false);
    for mut unit in &mut units {
        apply_conditions(&mut unit.traits, library);
        teams[unit.id.0] = unit.traits.team(unit.identity.side);
        is_out[unit.id.0] = unit.health.down.is_some();
        features.note_unit(&unit);
    }
    entities.apparent_traits = apparent_traits(&scenario, &powers, teams, |unit| {
        Some(units.get(entities[unit]).ok()?.traits.clone())
    });
}

/// A unit with no lasting power on it.
fn start_from_base(mut unit: UnitItem, library: &Library) {
    *unit.concentration = Concentration::default();
    let traits = unit.traits.into_inner();
    traits.reset(unit.body);
    for &condition in from_health(unit.health) {
        traits.conditions.add(condition, library);
    }
    for affliction in &unit.afflictions.list {
        traits.conditions.add(affliction.condition, library);
    }
    if unit.position.height > 0 {
        traits.conditions.add(Condition::AIRBORNE, library);
    }
    for &(power, score) in &unit.powers.skills {
        for gift in &library.power(power).gifts {
            traits.gifts.push((power, gift.clone(), score));
        }
    }
}

fn from_health(health: &Health) -> &'static [Condition] {
    match health.down {
        Some(Fate::Dead) => &[Condition::DOWN, Condition::DEAD],
        Some(Fate::Unconscious) => &[Condition::DOWN, Condition::UNCONSCIOUS],
        Some(Fate::Fallen) => &[Condition::DOWN],
        Some(Fate::Escaped) => &[Condition::ESCAPED],
        None if health.is_wounded() => &[Condition::WOUNDED],
        None => &[],
    }
}

/// What a lasting power asks of its caster.
fn occupy_caster(power: &LastingView, mut caster: UnitItem, library: &Library) {
    let (own, mind) = (power.sustained, &mut *caster.concentration);
    let is_unfettered = power.gives(&Gift::Unfettered);
    mind.is_concentrating |= own.kept_by == KeptBy::Concentration;
    mind.slots += own.focus.slots();
    mind.deepest = mind.deepest.max(own.focus);
    mind.binding = mind.binding.max(if is_unfettered { Focus::C0 } else { own.focus });
    if power.astral.is_some() {
        caster.traits.conditions.add(Condition::HELPLESS, library);
    }
}

/// What a lasting power of `side` does to one of its subjects.
fn impose(
    power: &LastingView,
    side: SideId,
    subject: UnitId,
    traits: &mut Traits,
    library: &Library,
) {
    let own = power.sustained;
    if let Some(attached) = power.attached {
        attached.apply(library, own.power, own.rank, traits);
        if attached.conditions.contains(&Condition::DOMINATED) {
            traits.master = Some(side);
        }
    }
    if let Some(carrying) = power.carrying {
        traits.conditions.add(Condition::CARRIED, library);
        traits.boost(own.power, Attribute::Attack, -carrying.hampers);
    }
    let Some(ticking) = power.ticking else { return };
    for &(_, disarmed) in ticking.maimed.iter().filter(|&&(unit, _)| unit == subject) {
        traits.disabled.extend(&ticking.locations);
        traits.disarmed |= disarmed;
    }
}

/// Conditions change a unit's sheet after powers have.
fn apply_conditions(traits: &mut Traits, library: &Library) {
    let modifiers: SmallVec<[_; 4]> = traits.condition_modifiers().collect();
    for (_, attribute, amount) in modifiers {
        traits.adjust(attribute, amount.value(&library.house));
    }
}

/// What each other side takes the traits of a unit to be, where a subtle power is on it.
fn apparent_traits(
    scenario: &Scenario,
    powers: &[LastingView],
    teams: &[SideId],
    true_traits: impl Fn(UnitId) -> Option<Traits>,
) -> Vec<(SideId, UnitId, Traits)> {
    let mut apparent: Vec<(SideId, UnitId, Traits)> = Vec::new();
    for power in
        powers.iter().filter(|power| scenario.library.power(power.sustained.power).is_subtle())
    {
        let others = (0..scenario.sides.len())
            .map(SideId)
            .filter(|&side| side != teams[power.sustained.caster.0]);
        for (side, subject) in
            others.flat_map(|side| power.subjects().map(move |subject| (side, subject)))
        {
            let known =
                apparent.iter().position(|&(other, unit, _)| (other, unit) == (side, subject));
            if let Some(mut traits) =
                known.map(|place| apparent.remove(place).2).or_else(|| true_traits(subject))
            {
                traits.remove_boosts(power.sustained.power);
                apparent.push((side, subject, traits));
            }
        }
    }
    apparent
}

/// Does nothing, so that only what follows a change happens.
pub(crate) fn mark_change(_: StepInput) {}
