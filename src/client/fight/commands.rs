//! Turning what the player asks of the unit in hand into commands.

use super::Fight;
use crate::{
    client::{
        input::{
            PlayerInput,
            click_preview::Click,
            hints::{all_warnings, refusal_words},
            options::{ButtonEffect, choices, fresh_usage},
            tool::{Tool, command_for, modes_of, slots},
        },
        keys::{Action, Bindings},
    },
    content::Targeting,
    preview::{CounterTerms, Odds, Query, forfeits},
    rules::{Command, KeptBy, Means, UnitId, Usage, legality, overwatch, usage},
};

/// Does what is asked of the unit in hand, or says why not.
pub(super) fn command_unit(
    fight: &mut Fight,
    keys: &Bindings,
    unit: UnitId,
    input: PlayerInput,
) -> Result<(), String> {
    let (view, selection) = fight.split();
    let own = || view.sustained_by(unit);
    let (mut commands, mut then) = (Vec::new(), None);
    match input {
        PlayerInput::Command(command) => commands.push(command),
        PlayerInput::Key(Action::Slot(slot)) if view.is_counter_on_offer() => {
            let spend = CounterTerms::of(&view)
                .and_then(|terms| terms.spends.get(usize::from(slot)).copied());
            commands.extend(spend.map(|spend| Command::Counter(unit, spend)));
        }
        PlayerInput::Key(Action::Slot(slot)) => {
            let means = selection.page_of(slots(&view, unit)).0.get(usize::from(slot)).copied();
            return means.map_or(Ok(()), |means| choose(fight, keys, unit, means));
        }
        PlayerInput::Key(Action::Page) => selection.page += 1,
        PlayerInput::Key(Action::Confirm) => {
            selection.refresh(&view, unit);
            match (&selection.preview.click, &mut selection.tool) {
                (Click::Command(command), _) => commands.push(command.clone()),
                (Click::Attack(plan), _) => {
                    commands.push(Command::Move(plan.walk.clone()));
                    then = Some(plan.clone());
                }
                (Click::Refused(why), _) => return Err(why.clone()),
                (&Click::Anchor(cell), Tool::Aim(usage)) => usage.at = Some(cell.into()),
                _ => {}
            }
        }
        PlayerInput::Key(Action::NextTarget) => {
            let cells = selection.targets(&view, unit);
            let now = cells.iter().position(|&cell| Some(cell) == selection.cell());
            let &cell = cells
                .get(now.map_or(0, |now| (now + 1) % cells.len()))
                .ok_or("there is no target in sight")?;
            selection.point_at(cell);
        }
        PlayerInput::Key(Action::EndTurn) => commands.push(if view.turn.offer.is_some() {
            Command::Pass(unit)
        } else {
            Command::EndTurn
        }),
        PlayerInput::Key(Action::Drop(place)) => commands.push(Command::Drop(
            own().nth(place.into()).ok_or("there is no such power to drop")?.id(),
        )),
        PlayerInput::Key(Action::Lapse) => {
            let lapsing = own().any(|lasting| !lasting.sustained.lapsing);
            commands.extend(
                own()
                    .filter(|lasting| lasting.sustained.kept_by == KeptBy::Focus)
                    .map(|lasting| Command::Lapse { effect: lasting.id(), lapsing }),
            );
        }
        PlayerInput::Key(action) => match choices(&view, unit, selection)
            .into_iter()
            .find(|choice| choice.action == action)
            .map(|choice| choice.effect)
        {
            Some(ButtonEffect::Command(command)) => commands.push(command),
            Some(ButtonEffect::Tool(tool)) => selection.tool = tool,
            Some(ButtonEffect::Reactions(reaction_setting)) => {
                _ = selection.reaction_settings.insert(unit, reaction_setting)
            }
            None => {
                return Err(
                    "that key does nothing just now; the buttons below show what can be done"
                        .into(),
                );
            }
        },
        _ => {}
    }
    commands.into_iter().try_for_each(|command| give(fight, keys, command))?;
    // A walk that has only been warned of has not been made.
    if fight.selection.warned.is_none() && then.is_some() {
        fight.selection.plan = then;
    }
    Ok(())
}

/// A command that would drop a power or hurt a friend has to be given twice.
pub(super) fn give(fight: &mut Fight, keys: &Bindings, command: Command) -> Result<(), String> {
    let view = fight.view();
    view.check(&command).map_err(|refusal| refusal_words(&view, refusal))?;
    if fight.coach.as_ref().is_some_and(|coach| !coach.allows(&view, &command)) {
        let prompt = fight.prompt(keys).unwrap_or_default().words;
        return Err(format!(
            "that is allowed, but it is not this lesson's next step. {}",
            prompt.trim_end_matches('.')
        ));
    }
    let mut warnings = all_warnings(&view, &command, &Odds::of(Query::of_command(&view, &command)));
    if let (Command::EndTurn, Some(unit)) = (&command, view.turn.active())
        && fight.selection.follows_spent_turn
    {
        let name = view.name_of(unit);
        warnings.push(format!("The last turn ended by itself, and {name} has done nothing yet."));
    }
    if let (Command::Use(usage), Some(unit)) = (&command, view.turn.decider()) {
        fight
            .selection
            .favourites
            .retain(|&(other, means)| (other, means.power()) != (unit, usage.means.power()));
        fight.selection.favourites.push((unit, usage.means));
    }
    if !warnings.is_empty()
        && fight.selection.warned.take().is_none_or(|(warned, _)| warned != command)
    {
        fight.selection.warned = Some((command, warnings.join(" ")));
        return Ok(());
    }
    let is_a_use = matches!(command, Command::Use(_));
    fight.selection.follows_spent_turn = false;
    fight.submit(command).map_err(|refusal| refusal.to_string())?;
    if let Some(coach) = &mut fight.coach {
        coach.note_command();
    }
    // What has just been lifted is steered next.
    let (view, selection) = fight.split();
    let lifted = view
        .lasting
        .last()
        .filter(|lasting| is_a_use && lasting.carrying.is_some() && lasting.sustained.age == 0);
    if let Some(lasting) = lifted.filter(|lasting| {
        view.turn.decider() == Some(lasting.sustained.caster)
            && legality::can_be_steered(&view, lasting)
    }) {
        selection.tool = Tool::Steer(lasting.id());
    }
    Ok(())
}

/// Takes up a weapon or power. One with nothing to aim or set is used at once, or dropped if it is on.
fn choose(fight: &mut Fight, keys: &Bindings, unit: UnitId, means: Means) -> Result<(), String> {
    let (view, selection) = fight.split();
    if let Some(offer) = view.turn.offer.filter(|offer| offer.is_overwatch) {
        return give(fight, keys, Command::React(unit, overwatch::shot_at(offer.attacker)));
    }
    let modes = if view.turn.offer.is_some() { vec![means] } else { modes_of(&view, means) };
    if view.turn.offer.is_none()
        && view.unit(unit).progress().is_some_and(|progress| Some(progress.power) == means.power())
        && view.check(&Command::Continue).is_ok()
    {
        return give(fight, keys, Command::Continue);
    }
    let simple = modes.len() == 1
        && forfeits(&view, &Command::Use(Usage::new(means, None))).is_none()
        && usage::most_extra(&view, view.unit(unit), means) == 0
        && view
            .mode(unit, means)
            .is_some_and(|(mode, _)| mode.target == Targeting::Caster && mode.area.is_none());
    if simple {
        let running =
            view.sustained_by(unit).find(|lasting| Some(lasting.sustained.power) == means.power());
        let command = running.map_or_else(
            || command_for(&view, unit, Usage::new(means, None)),
            |lasting| Command::Drop(lasting.id()),
        );
        return give(fight, keys, command);
    }
    let check =
        |means: Means| usage::check_means(&view, view.unit(unit), means, view.turn.offer.is_some());
    // A mode for objects comes last where there is none on the map.
    let is_idle = |&mode: &Means| {
        view.things.is_empty()
            && view.mode(unit, mode).is_some_and(|(mode, _)| mode.target == Targeting::Object)
    };
    let usable = modes
        .iter()
        .copied()
        .filter(|&mode| check(mode).is_ok())
        .min_by_key(|mode| (!selection.favourites.contains(&(unit, *mode)), is_idle(mode)))
        .unwrap_or(means);
    check(usable).map_err(|refusal| refusal_words(&view, refusal))?;
    let chosen = selection.usage().is_some_and(|usage| modes.contains(&usage.means));
    selection.tool = if chosen { Tool::Walk } else { Tool::Aim(fresh_usage(&view, unit, usable)) };
    Ok(())
}
