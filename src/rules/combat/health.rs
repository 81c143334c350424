//! Losing and regaining HP, and going down.

use bevy::ecs::prelude::*;

use super::damage::Blow;
use crate::{
    content::{Awareness, Condition, Focus, Thing, UnitId, Whereabouts},
    dice::Dice,
    rules::{
        events::{
            event::{Ending, Event, ItemMove},
            roll::{Purpose, Why},
        },
        great_blows,
        powers::casting::Casts,
        state::{
            Affliction, Afflictions, Attached, Board, Body, EntityIndex, Fate, Health, Knowledge,
            Position, Scenario, Stamina, Sustained, ThingId, Traits, Turn,
        },
        steps::{referee::StepInput, table::Step},
    },
};

/// Takes a blow from temporary HP and then from HP, and queues the rolls that it forces.
pub(crate) fn wound(
    StepInput(mut blow, referee): StepInput<Blow>,
    entities: Res<EntityIndex>,
    mut units: Query<(&mut Health, &mut Afflictions)>,
    mut knowledge: ResMut<Knowledge>,

    mut powers: Query<(&Sustained, &mut Attached)>,
) {
    let (unit, by, taken) = (blow.unit, blow.by, blow.amount);
    let Ok((mut health, mut afflictions)) = units.get_mut(entities[unit]) else { return };

    let mut absorbed = Vec::new();
    for &(_, entity) in &entities.lasting {
        let Ok((own, Attached { temp_hp: 1.., bearers, .. })) = powers.get(entity) else {
            continue;
        };
        let outdoes =
            |(other, on): (&Sustained, &Attached)| other.outdoes(own) && on.bearers.contains(&unit);
        if bearers.contains(&unit)
            && !powers.iter().any(outdoes)
            && let Ok((sustained, mut attached)) = powers.get_mut(entity)
        {
            let spared = attached.temp_hp.min(blow.amount);
            attached.temp_hp -= spared;
            absorbed.extend((spared > 0).then_some((sustained.power, spared)));
            blow.change(Why::TemporaryHp, blow.amount - spared);
        }
    }
    let Blow { amount, kind, subdual, reductions, .. } = blow;
    let was_wounded = health.is_wounded();
    health.hp = (health.hp - amount).max(0);
    referee.log(Event::Damaged { unit, by, kind, amount, reductions, absorbed, hp: health.hp });
    for sighting in knowledge
        .0
        .iter_mut()
        .map(|known| &mut known.sightings[unit.0])
        .filter(|sighting| sighting.awareness == Awareness::Seen)
    {
        sighting.health = Some(*health);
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
    referee.next(great_blows::is_great(taken, &health).then_some(Step::StunTest(unit, by)));
    referee.next(change);
}

pub(crate) fn heal(
    StepInput((unit, dice), referee): StepInput<(UnitId, Dice)>,
    scenario: Res<Scenario>,
    entities: Res<EntityIndex>,
    turn: Res<Turn>,
    mut casts: ResMut<Casts>,
    mut units: Query<(&mut Health, &mut Stamina)>,
) {
    let (cast, Ok((mut health, mut stamina))) = (casts.current(), units.get_mut(entities[unit]))
    else {
        return;
    };
    // Only the Talents, which are cheap, are held to once a minute.
    if let Some(power) =
        cast.means.power().filter(|&power| scenario.library.power(power).discipline.is_none())
        && !stamina.take_boon(power, turn.round)
    {
        return referee.log(Event::TooSoon { unit, power });
    }
    if health.down.is_some() {
        return;
    }
    let amount =
        referee.roll_dice(Purpose::Healing, cast.actor, &dice).min(health.full - health.hp);
    health.hp += amount;
    referee.log(Event::Healed { unit, amount, hp: health.hp });
    referee.next([Step::Cure(unit, vec![Condition::BLEEDING])]);
}

pub(crate) fn bleed(
    StepInput(unit, referee): StepInput<UnitId>,
    scenario: Res<Scenario>,
    entities: Res<EntityIndex>,
    mut units: Query<(&Traits, &mut Health)>,
) {
    let Ok((traits, mut health)) = units.get_mut(entities[unit]) else { return };
    for (condition, rules) in traits.conditions.with_rules() {
        if let Some(loss) = rules.hp_loss.filter(|_| health.hp > 0) {
            let amount = loss.value(&scenario.library.house).clamp(0, health.hp);
            health.hp -= amount;
            referee.log(Event::Bled { unit, condition, amount, hp: health.hp });
            referee.next((health.hp == 0).then_some(Step::Down(unit, Fate::Dead)));
        }
    }
}

/// Takes a unit out of the fight, with all that it sustains and all that is sustained on it.
pub(crate) fn go_down(
    StepInput((unit, fate), referee): StepInput<(UnitId, Fate)>,
    entities: Res<EntityIndex>,
    board: Res<Board>,
    mut units: Query<(&mut Health, &mut Position, &mut Afflictions, &Body)>,
    things: Query<&Thing>,
) {
    let Ok((mut health, mut position, mut afflictions, body)) = units.get_mut(entities[unit])
    else {
        return;
    };
    if health.down.is_some() {
        return;
    }
    let fate = if fate == Fate::Dead && body.never_dies { Fate::Unconscious } else { fate };
    health.down = Some(fate);
    let stays = |&cell: &_| {
        !matches!(fate, Fate::Fallen | Fate::Escaped) && !board.0.swallows(body.size.at(cell))
    };
    *position = Position { cell: position.cell.filter(stays), height: 0 };
    afflictions.list.clear();
    referee.log(Event::Downed { unit, fate });
    let ground =
        position.cell.and_then(|at| body.size.at(at).cells().find(|&cell| !board.0.is_pit(cell)));
    let (handling, place) = ground.map_or((ItemMove::Lost, Whereabouts::Gone), |cell| {
        (ItemMove::Dropped, Whereabouts::Ground(cell))
    });
    let holds = |&thing: &ThingId| {
        fate != Fate::Escaped
            && things.get(entities[thing]).is_ok_and(|thing| thing.place == Whereabouts::Held(unit))
    };
    let drops = (0..entities.things.len())
        .map(ThingId)
        .filter(holds)
        .map(|thing| Step::Handle(unit, thing, handling, place));
    let releases =
        entities.lasting.iter().map(|&(effect, _)| Step::Release(effect, unit, Ending::TargetGone));
    referee.next([Step::LoseFocus(unit, Focus::C0)].into_iter().chain(releases).chain(drops));
}
