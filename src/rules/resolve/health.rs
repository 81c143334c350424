//! Losing and regaining HP, and going down.

use bevy::ecs::prelude::*;

use super::{Casts, Due, Step, damage::Blow};
use crate::{
    content::{Awareness, Condition, Focus, Thing, Whereabouts},
    dice::Dice,
    rules::{Ending, Event, Handling, Purpose, Why, state::*},
};

/// Takes a blow from temporary HP and then from HP, and queues the rolls that it forces.
pub fn wound(
    Due(mut blow, referee): Due<Blow>,
    roster: Res<Roster>,
    mut units: Query<(&mut Health, &mut Afflictions)>,
    mut knowledge: ResMut<Knowledge>,
    identities: Query<&Identity>,
    mut powers: Query<&mut Attached>,
) {
    let (unit, by, taken) = (blow.unit, blow.by, blow.amount);
    let Ok((mut health, mut afflictions)) = units.get_mut(roster[unit]) else { return };
    let side = |unit: UnitId| identities.get(roster[unit]).ok().map(|identity| identity.side);
    for &(effect, _) in &roster.lasting {
        let Some(mut attached) = roster.part(effect, &mut powers) else { continue };
        if attached.bearers.contains(&unit) {
            let spared = attached.temp_hp.min(blow.amount);
            attached.temp_hp -= spared;
            blow.change(Why::TemporaryHp, blow.amount - spared);
        }
        let puppeteer =
            attached.conditions.contains(&Condition::DOMINATED) && attached.bearers.contains(&by);
        attached.outraged |= puppeteer && by != unit && side(by) == side(unit);
    }
    let Blow { amount, kind, subdual, reductions, .. } = blow;
    let was_wounded = health.is_wounded();
    health.hp = (health.hp - amount).max(0);
    referee.log(Event::Damaged { unit, by, kind, amount, reductions, hp: health.hp });
    for trace in knowledge
        .0
        .iter_mut()
        .map(|known| &mut known.traces[unit.0])
        .filter(|trace| trace.awareness == Awareness::Seen)
    {
        trace.health = Some(*health);
    }
    if health.hp == 0 {
        return referee
            .first(Step::Down(unit, if subdual { Fate::Unconscious } else { Fate::Dead }));
    }
    let wakes = |affliction: &Affliction| affliction.until_damaged && taken > 0;
    // Most blows change nothing that is derived.
    let is_weakened = amount != taken || health.is_wounded() != was_wounded;
    let change = afflictions
        .list
        .iter()
        .any(wakes)
        .then_some(Step::Derive)
        .or(is_weakened.then_some(Step::Recount));
    afflictions.cure(unit, referee, wakes);
    referee.first(Step::StrainFocus(unit, taken));
    referee.next((taken * 2 >= health.full).then_some(Step::ShockTest(unit, by)));
    referee.next(change);
}

pub fn heal(
    Due((unit, dice), referee): Due<(UnitId, Dice)>,
    (setting, roster, turn, mut casts): (Res<Setting>, Res<Roster>, Res<Turn>, ResMut<Casts>),
    mut units: Query<(&mut Health, &mut Stamina)>,
) {
    let (cast, Ok((mut health, mut stamina))) = (casts.current(), units.get_mut(roster[unit]))
    else {
        return;
    };
    // Only the Talents, which are cheap, are held to once a minute.
    if let Some(power) =
        cast.means.power().filter(|&power| setting.library.power(power).discipline.is_none())
        && !stamina.take_boon(power, turn.round)
    {
        return referee.log(Event::TooSoon { unit, power });
    }
    if health.down.is_some() {
        return;
    }
    let amount = referee.plain(Purpose::Healing, cast.actor, &dice).min(health.full - health.hp);
    health.hp += amount;
    referee.log(Event::Healed { unit, amount, hp: health.hp });
    referee.next([Step::Cure(unit, vec![Condition::BLEEDING])]);
}

pub fn bleed(
    Due(unit, referee): Due<UnitId>,
    setting: Res<Setting>,
    roster: Res<Roster>,
    mut units: Query<(&Traits, &mut Health)>,
) {
    let Ok((traits, mut health)) = units.get_mut(roster[unit]) else { return };
    for (condition, rules) in traits.conditions.with_rules() {
        if let Some(loss) = rules.hp_loss.filter(|_| health.hp > 0) {
            let amount = loss.value(&setting.library.house).clamp(0, health.hp);
            health.hp -= amount;
            referee.log(Event::Bled { unit, condition, amount, hp: health.hp });
            referee.next((health.hp == 0).then_some(Step::Down(unit, Fate::Dead)));
        }
    }
}

/// Takes a unit out of the fight, with all that it sustains and all that is sustained on it.
pub fn go_down(
    Due((unit, fate), referee): Due<(UnitId, Fate)>,
    (roster, board): (Res<Roster>, Res<Board>),
    mut units: Query<(&mut Health, &mut Position, &mut Afflictions)>,
    things: Query<&Thing>,
) {
    let Ok((mut health, mut position, mut afflictions)) = units.get_mut(roster[unit]) else {
        return;
    };
    if health.down.is_some() {
        return;
    }
    health.down = Some(fate);
    let stays = |&cell: &_| !matches!(fate, Fate::Fallen | Fate::Escaped) && !board.0.is_pit(cell);
    *position = Position { cell: position.cell.filter(stays), height: 0 };
    afflictions.list.clear();
    referee.log(Event::Downed { unit, fate });
    let (handling, place) = position.cell.map_or((Handling::Lost, Whereabouts::Gone), |cell| {
        (Handling::Dropped, Whereabouts::Ground(cell))
    });
    let holds = |&thing: &ThingId| {
        fate != Fate::Escaped
            && things.get(roster[thing]).is_ok_and(|thing| thing.place == Whereabouts::Held(unit))
    };
    let drops = (0..roster.things.len())
        .map(ThingId)
        .filter(holds)
        .map(|thing| Step::Handle(unit, thing, handling, place));
    let releases =
        roster.lasting.iter().map(|&(effect, _)| Step::Release(effect, unit, Ending::TargetGone));
    referee.next([Step::LoseFocus(unit, Focus::C0)].into_iter().chain(releases).chain(drops));
}
