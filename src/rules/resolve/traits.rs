//! Deriving each unit as it is now from its base values. Nothing is changed and changed back.

use bevy::ecs::prelude::*;

use super::{Due, Referee, compulsions::COMPELLING};
use crate::{
    content::{Attribute, Condition, Conditions, Focus, Gift, Library, Powers, SideId, Stat},
    rules::{LastingView, state::*},
};

type Base = (
    &'static UnitId,
    &'static Identity,
    &'static Body,
    &'static Health,
    &'static Position,
    &'static Powers,
    &'static Afflictions,
    &'static Exertion,
);

/// What there is anywhere in the fight for steps to act on. Most turns have little of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stirrings {
    /// Conditions that run out, or that act as a turn starts.
    pub afflictions: bool,
    /// A bit for each caster of a lasting power. Units that are 64 apart share one.
    casters: u64,
    /// Powers that keep to their range.
    pub tethers: bool,
    /// Powers that can be broken free of.
    pub holds: bool,
    pub hazards: bool,
    pub ice: bool,
    pub findings: bool,
    pub concentration: bool,
    /// Conditions that take a turn over.
    pub compulsions: bool,
    pub invisibility: bool,
    pub flight: bool,
    /// There are objectives, or no two sides stand.
    pub endings: bool,
}

pub fn derive_traits(
    Due((), referee): Due,
    (setting, mut roster, knowledge): (Res<Setting>, ResMut<Roster>, Res<Knowledge>),
    mut units: Query<(Base, &mut Traits, &mut Concentration)>,
    lasting: Query<LastingRow>,
) {
    let Referee { stirrings, teams, is_out, .. } = referee;
    *stirrings = Stirrings {
        findings: knowledge.0.iter().any(|known| !known.findings.is_empty()),
        ..Stirrings::default()
    };
    teams.resize(roster.units.len(), SideId(0));
    is_out.resize(roster.units.len(), false);
    let (mut standing, mut is_contested, mut abroad) = (None, false, Conditions::default());
    units.iter_mut().for_each(
        |(
            (id, identity, body, health, position, powers, afflictions, exertion),
            traits,
            mut concentration,
        )| {
            let traits = traits.into_inner();
            *concentration = Concentration::default();
            traits.reset(body);
            for affliction in &afflictions.list {
                traits.conditions.add(affliction.condition);
                abroad.add(affliction.condition);
            }
            from_health(health).iter().for_each(|&condition| traits.conditions.add(condition));
            if position.height > 0 {
                traits.conditions.add(Condition::Airborne);
                stirrings.flight = true;
            }
            for &(id, score) in &powers.skills {
                setting
                    .library
                    .power(id)
                    .gifts
                    .iter()
                    .for_each(|gift| traits.gifts.push((id, gift.clone(), score)));
            }
            stirrings.afflictions |= !afflictions.list.is_empty() || afflictions.stun_proof;
            stirrings.concentration |= exertion.working.is_some();
            (teams[id.0], is_out[id.0]) = (identity.side, health.down.is_some());
            is_contested |=
                health.down.is_none() && *standing.get_or_insert(identity.side) != identity.side;
        },
    );
    stirrings.endings = !is_contested || !setting.objectives.is_empty();
    let mut powers: Vec<LastingView> = Vec::with_capacity(roster.lasting.len());
    for &(_, entity) in &roster.lasting {
        powers.extend(lasting.get(entity).ok().map(LastingView::new));
    }
    for power in &powers {
        let own = power.sustained;
        stirrings.note(power, &setting.library);
        power
            .attached
            .iter()
            .flat_map(|on| &on.conditions)
            .for_each(|&condition| abroad.add(condition));
        let mut side = None;
        if let Ok(((_, identity, ..), mut traits, mut concentration)) =
            units.get_mut(roster[own.caster])
        {
            side = Some(identity.side);
            let unfettered =
                power.attached.is_some_and(|attached| attached.gifts.contains(&Gift::Unfettered));
            concentration.on_a_power |= own.keeping == Keeping::Concentration;
            concentration.slots += own.focus.slots();
            concentration.deepest = concentration.deepest.max(own.focus);
            concentration.binding =
                concentration.binding.max(if unfettered { Default::default() } else { own.focus });
            if power.astral.is_some() {
                traits.conditions.add(Condition::Helpless);
            }
        }

        for subject in power.subjects() {
            let outdone = powers.iter().any(|other| {
                other.sustained.power == own.power
                    && other.sustained.strength() > own.strength()
                    && other.is_on(subject)
            });
            if let (false, Ok((_, mut traits, _))) = (outdone, units.get_mut(roster[subject])) {
                impose(power, subject, &mut traits);
                traits.master = side
                    .filter(|_| {
                        power
                            .attached
                            .is_some_and(|on| on.conditions.contains(&Condition::Dominated))
                    })
                    .or(traits.master);
                teams[subject.0] = traits.master.unwrap_or(teams[subject.0]);
            }
        }
    }
    stirrings.compulsions = COMPELLING.into_iter().any(|condition| abroad.has(condition));
    if abroad.has(Condition::Exhausted) {
        for (_, mut traits, _) in
            units.iter_mut().filter(|(_, traits, _)| traits.conditions.has(Condition::Exhausted))
        {
            for stat in Stat::ALL {
                traits.stats[stat] =
                    (traits.stats[stat] - setting.library.house.exhausted_penalty).max(0);
            }
        }
    }
    roster.seeming.clear();
    for power in
        powers.iter().filter(|power| setting.library.power(power.sustained.power).is_subtle())
    {
        let others = (0..setting.sides.len())
            .map(SideId)
            .filter(|&side| side != teams[power.sustained.caster.0]);
        for (side, subject) in
            others.flat_map(|side| power.subjects().map(move |subject| (side, subject)))
        {
            let known = roster
                .seeming
                .iter()
                .position(|&(other, unit, _)| (other, unit) == (side, subject));
            let traits = known
                .map(|place| roster.seeming.remove(place).2)
                .or_else(|| Some(units.get(roster[subject]).ok()?.1.clone()));
            roster.seeming.extend(traits.map(|mut traits| {
                traits.overlook(power.sustained.power);
                (side, subject, traits)
            }));
        }
    }
}

/// Does nothing, so that only what follows a change happens.
pub fn mark_change(_: Due) {}

impl Stirrings {
    pub fn may_have_powers(&self, unit: UnitId) -> bool {
        self.casters & (1 << (unit.0 % 64)) != 0
    }

    pub fn may_beset_a_turn(&self) -> bool {
        self.holds || self.hazards || self.afflictions || self.compulsions || self.tethers
    }

    fn note(&mut self, power: &LastingView, library: &Library) {
        let (own, imposed) = (power.sustained, power.attached.map_or(&[][..], |on| &on.conditions));
        self.casters |= 1 << (own.caster.0 % 64);
        self.concentration |= own.focus >= Focus::C2 || own.keeping == Keeping::Concentration;
        self.afflictions |= imposed
            .iter()
            .any(|condition| !matches!(condition, Condition::Held | Condition::Burning));
        self.tethers |= library.power(own.power).modes[own.mode].keeps_range;
        self.holds |= power.attached.is_some_and(|on| on.escape.is_some());
        self.invisibility |= power.attached.is_some_and(|on| on.gifts.contains(&Gift::Invisible));
        self.hazards |= power.hazard.is_some();
        self.ice |= power.solid.is_some();
    }
}

fn from_health(health: &Health) -> &'static [Condition] {
    match health.down {
        Some(Fate::Dead) => &[Condition::Down, Condition::Dead],
        Some(Fate::Unconscious) => &[Condition::Down, Condition::Unconscious],
        Some(Fate::Fallen) => &[Condition::Down],
        Some(Fate::Escaped) => &[Condition::Escaped],
        None if health.is_wounded() => &[Condition::Wounded],
        None => &[],
    }
}

/// What a lasting power does to one of its subjects.
fn impose(power: &LastingView, subject: UnitId, traits: &mut Traits) {
    let own = power.sustained;
    if let Some(attached) = power.attached {
        attached.apply(own.power, own.rank, traits);
    }
    if let Some(carrying) = power.carrying {
        traits.conditions.add(Condition::Carried);
        traits.boost(own.power, Attribute::Attack, -carrying.hampers);
    }
    let Some(ticking) = power.ticking else { return };
    for &(_, disarmed) in ticking.maimed.iter().filter(|&&(unit, _)| unit == subject) {
        traits.disabled.extend(&ticking.locations);
        traits.disarmed |= disarmed;
    }
}
