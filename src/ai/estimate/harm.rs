//! What damage and conditions cost the unit that suffers them.

use crate::{
    ai::{
        cache::{Firepower, ForecastInput},
        forecast::{Forecast, Worth},
        situation::{PSI_POINT, Situation},
    },
    content::{
        Ability, Attribute, Condition, ConditionRules, Effects, Focus, House, Mode, Score, UnitKind,
    },
    dice::Chance,
    rules::{Attached, LastingView, UnitView},
};

/// The part of a turn, in per cent, that a disabled limb costs someone who relies on a weapon, and anyone else.
const MAIMED_SHARES: (i64, i64) = (115, 20);

/// How much of its victim's turn a condition costs, in per cent, where its rules do not say.
fn guessed_share(rules: &ConditionRules, firepower: Firepower, house: &House) -> i64 {
    let forbidden = rules.forbids.iter().map(|ability| match ability {
        Ability::Turn => 100,
        Ability::Hands if firepower.is_weapon => 100,
        Ability::Powers if !firepower.is_weapon => 60,
        Ability::Movement if firepower.reach == 1 => 80,
        Ability::Defence => 50,
        Ability::Movement | Ability::Sight | Ability::Dodging => 20,
        Ability::Hands | Ability::Powers | Ability::Reactions => 5,
    });
    let modifiers = rules.modifiers.0.iter().map(|(_, amount)| -10 * amount.value(house));
    let slowing = (100 - i32::from(rules.speed_percent.unwrap_or(100))) / 5;
    let bleeding = rules.hp_loss.map_or(0, |loss| 20 * loss.value(house));
    let hindrance = 25 * i32::from(rules.disadvantage) + 10 * i32::from(rules.distracts);
    (forbidden.chain(modifiers).sum::<i32>() + slowing + bleeding + hindrance).into()
}

/// What taking a unit out of the fight is worth, beyond its hit points.
fn worth_of_downing(ai: &Situation, unit: &UnitView) -> Worth {
    200 + ai.firepower(unit).per_turn * 3 / 2
}

/// What taking a unit out of the fight at a stroke is worth.
pub(crate) fn worth_of_removing(ai: &Situation, unit: &UnitView) -> Worth {
    i64::from(unit.health.hp) * 100 + worth_of_downing(ai, unit)
}

pub(crate) fn of_forecast(ai: &Situation, unit: &UnitView, forecast: &Forecast) -> Worth {
    let hp = i64::from(unit.health.hp) * 100;
    let damage = forecast.mean_damage.min(hp);
    // Part of the bounty for part of what is left makes a side finish what it starts.
    let mut harm = damage + worth_of_downing(ai, unit) * damage * damage / (hp * hp).max(1);
    if unit.concentration.deepest >= Focus::C2 || unit.concentrates() {
        harm += damage / 2;
    }
    if forecast.disrupts > Chance::NEVER {
        harm += forecast
            .disrupts
            .of(200 * (i64::from(unit.concentration.slots) + i64::from(unit.concentrates()))
                + grip_of(ai, unit));
    }
    // Psi that is taken is lost by one side and gained by the other.
    harm += forecast.siphon.map_or(0, |(psi, odds)| odds.of(i64::from(psi.halves()) * PSI_POINT));
    for &(condition, odds, rounds) in &forecast.conditions {
        // An enemy that this side commands is better left fit to obey.
        let is_puppet = unit.is(Condition::DOMINATED) && !unit.opposes(ai.me);
        let fresh = !unit.is(condition) && !is_puppet;
        let percent = 100 + later_rounds(rounds.clamp(1, 3).unsigned_abs());
        harm += odds.of(of_condition(ai, unit, condition) * i64::from(fresh) * percent / 100);
    }
    if let Some((attached, odds)) = &forecast.attach {
        harm += odds.of(of_attachment(ai, unit, attached, false));
    }
    if forecast.shock > Chance::NEVER {
        harm += forecast.shock.of(of_condition(ai, unit, Condition::STUNNED));
    }
    if forecast.maims > Chance::NEVER {
        let firepower = ai.firepower(unit);
        let share = if firepower.is_weapon { MAIMED_SHARES.0 } else { MAIMED_SHARES.1 };
        harm += forecast.maims.of(firepower.per_turn.max(200) * share / 100) / 2;
    }
    harm
}

/// What one round of a condition costs its victim.
pub(crate) fn of_condition(ai: &Situation, unit: &UnitView, condition: Condition) -> Worth {
    let (firepower, rules) = (ai.firepower(unit), ai.view.library().condition(condition));
    let is_a = |kind: UnitKind| match kind {
        UnitKind::WeaponUser => firepower.is_weapon,
        UnitKind::Attacker => firepower.is_attack,
        UnitKind::Melee => firepower.reach == 1,
        UnitKind::Adept => unit.is_adept(),
        UnitKind::Accompanied => ai
            .view
            .units
            .iter()
            .any(|other| other.id != unit.id && other.stands() && other.side() == unit.side()),
    };
    let particular =
        rules.worth_against.0.iter().find(|&&(kind, _)| is_a(kind)).map(|&(_, share)| share);
    let share = particular
        .or(rules.worth)
        .map_or_else(|| guessed_share(rules, firepower, ai.view.house()), i64::from);
    let lost_focus =
        if rules.forbids.contains(&Ability::Turn) { unit.concentration.slots } else { 0 };
    // Firepower counts three attacks in five as hits.
    let laid_open =
        if rules.forbids.contains(&Ability::Defence) { fire_drawn(ai, unit) * 2 / 3 } else { 0 };
    firepower.per_turn.max(200) * (share + 50 * i64::from(lost_focus)) / 100 + laid_open
}

/// The harm of a tick or a contact.
pub(crate) fn of_effects(
    ai: &Situation,
    source: &UnitView,
    effects: &Effects,
    score: Score,
    unit: &UnitView,
) -> Worth {
    of_forecast(
        ai,
        unit,
        &ai.forecast(ai.view, source, unit, ForecastInput::plain(effects, score, ai.here)),
    )
}

pub(crate) fn of_zone(ai: &Situation, zone: &LastingView, unit: &UnitView) -> Worth {
    let source = ai.view.unit(zone.sustained.caster);
    let effects = zone
        .hazard
        .map(|hazard| &hazard.contact)
        .filter(|_| zone.solid.is_none())
        .or(zone.ticking.map(|ticking| &ticking.effects))
        .or(zone.delayed.map(|delayed| &delayed.0))
        .filter(|_| !zone.spares(unit.id));
    effects.map_or(0, |effects| of_effects(ai, source, effects, zone.sustained.rank, unit))
}

/// One round of what a power puts on a unit. Unless it `is_on` already, what the unit has from elsewhere adds nothing.
pub(crate) fn of_attachment(
    ai: &Situation,
    unit: &UnitView,
    attached: &Attached,
    is_on: bool,
) -> Worth {
    let conditions = attached.conditions.iter().filter(|&&condition| is_on || !unit.is(condition));
    let is_new = |attribute: Attribute| {
        is_on
            || unit
                .traits
                .boosts
                .iter()
                .all(|boost| boost.attribute != attribute || boost.amount > 0)
    };
    // Each point turns about one roll in ten that would have gone the other way.
    let weakening = attached
        .modifiers
        .iter()
        .filter(|&&(attribute, amount)| amount < 0 && is_new(attribute))
        .map(|&(attribute, amount)| {
            let points = i64::from(-amount);
            match attribute {
                Attribute::Armor => fire_drawn(ai, unit) * points.min(unit.body.armor.into()) / 7,
                Attribute::Attack => ai.firepower(unit).per_turn * points.min(9) * 9 / 100,
                Attribute::Defence => fire_drawn(ai, unit) * points.min(8) / 10,
                _ => 10 * points,
            }
        });
    conditions.map(|&condition| of_condition(ai, unit, condition)).chain(weakening).sum()
}

/// Whether a unit's best blow is an attack, with which it could get at another in its next turn.
pub(crate) fn can_attack(ai: &Situation, unit: &UnitView, other: &UnitView) -> bool {
    let firepower = ai.firepower(unit);
    let is_near = |(from, to)| ai.is_within(firepower.reach + ai.stride(unit), from, to);
    firepower.is_attack && unit.can_act() && unit.at.zip(other.at).is_some_and(is_near)
}

/// About how much the attacks of its enemies will do to a unit in a round, since they have others to attack too.
fn fire_drawn(ai: &Situation, unit: &UnitView) -> Worth {
    let attackers =
        ai.view.units.iter().filter(|other| other.opposes(unit) && can_attack(ai, other, unit));
    let all: Worth = attackers.map(|other| ai.firepower(other).per_turn).sum();
    (all * 2 / 3).min(i64::from(unit.health.hp) * 100)
}

/// What the rounds after the first add, in per cent of it. A victim may fall before they run out.
fn later_rounds(rounds: u32) -> i64 {
    match rounds {
        0 | 1 => 0,
        2 => 75,
        3 => 130,
        _ => 170,
    }
}

/// What a lasting power does to a unit after its first round, if its user is free to act meanwhile.
pub(crate) fn of_later_rounds(
    ai: &Situation,
    mode: &Mode,
    unit: &UnitView,
    forecast: &Forecast,
) -> Worth {
    let Some((attached, odds)) = &forecast.attach else { return 0 };
    let each_round = odds.of(of_attachment(ai, unit, attached, false));
    let Some(manifest) = mode.manifest else { return each_round / 4 };
    let percent = later_rounds(manifest.duration.map_or(u32::MAX, |rounds| rounds.0));
    let left = (i64::from(unit.health.hp) * 100 - forecast.mean_damage).max(0);
    let lifetime = (left / 12).min(100);
    (each_round * percent / 100 * lifetime / 100 + (forecast.mean_tick * percent / 100).min(left))
        * if manifest.concentration { 85 } else { 100 }
        / 100
}

/// What two more rounds of a unit's holds on its enemies would cost them.
fn grip_of(ai: &Situation, caster: &UnitView) -> Worth {
    let holds = ai.view.sustained_by(caster.id).filter_map(|own| own.attached);
    let victims = holds.flat_map(|attached| {
        attached.bearers.iter().map(move |&bearer| (attached, ai.view.unit(bearer)))
    });
    victims
        .filter(|(_, victim)| victim.side() != caster.team())
        .map(|(attached, victim)| 2 * of_attachment(ai, victim, attached, true))
        .sum()
}
