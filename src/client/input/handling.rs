//! Carrying out what the player asks for, whether by key or by click.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Vec2};

use super::{
    click_preview::{Click, all_warnings},
    controls::Action,
    options::{ButtonEffect, choices, fresh_usage},
    placing::handle_of,
    selection::{Tool, cell_under, command_for, modes_of, slots},
};
use crate::{
    client::{
        board::centre,
        fight::{Fight, Overlay},
        screens::MenuAction,
    },
    content::Targeting,
    grid::Cell,
    preview::{CounterTerms, Odds, Query},
    rules::{Command, KeptBy, Means, UnitId, Usage, Viewer, overwatch, usage},
    session::Coach,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<InputQueue>().add_systems(Update, carry_out);
}

#[derive(Clone, Debug, PartialEq)]
pub enum PlayerInput {
    /// A key, or a button that stands for one.
    Key(Action),
    /// The mouse is over this point of the board, in cells, or has left it.
    Point(Option<Pos2>),
    /// A right click, which goes back but never opens the menu.
    Back,
    Pan(Vec2),
    /// By a factor, around a point of the screen.
    Zoom(f32, Option<Pos2>),
    Command(Command),
    /// Covers the board, or uncovers it.
    Cover(Option<Overlay>),
    /// A moment of the replay.
    Seek(usize),
    /// For the screens around the fight.
    Pick(MenuAction),
}

/// Egui may lay a frame out twice, so panels only queue what they want done.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct InputQueue(Vec<PlayerInput>);

pub fn carry_out(mut inputs: ResMut<InputQueue>, mut fight: Option<ResMut<Fight>>) {
    for intent in inputs.drain(..) {
        for fight in fight.iter_mut() {
            heed(fight, intent.clone());
        }
    }
}

pub fn heed(fight: &mut Fight, intent: PlayerInput) {
    match (intent, fight.overlay) {
        (PlayerInput::Cover(None), Some(Overlay::Curtain(side))) => {
            fight.overlay = None;
            fight.look_as(Viewer::Side(side));
            // Where the last player left the cursor and the camera could give a unit away.
            let (view, selection, _, camera) = fight.split();
            if let Some(cell) =
                view.turn.decider().and_then(|unit| view.unit(unit).footprint()).map(handle_of)
            {
                selection.point_at(cell);
                camera.keep_in_sight(centre(cell));
            }
        }
        (PlayerInput::Key(action), None)
            if fight.replay.is_some()
                && matches!(action, Action::Cursor(..) | Action::Confirm | Action::Cancel) =>
        {
            fight.steer_replay(action)
        }
        (PlayerInput::Cover(overlay), _) => fight.overlay = overlay,
        (PlayerInput::Seek(place), _) => fight.jump_to(place),
        (PlayerInput::Key(Action::Undo), None | Some(Overlay::Outcome)) if fight.can_undo() => {
            fight.undo()
        }
        (
            PlayerInput::Key(Action::Cancel | Action::Help),
            Some(Overlay::Menu | Overlay::Help | Overlay::Outcome),
        ) => fight.overlay = None,
        (intent, None) => steer(fight, intent),
        _ => {}
    }
}

/// What can be done whoever's turn it is.
fn steer(fight: &mut Fight, intent: PlayerInput) {
    match intent {
        PlayerInput::Pan(by) => fight.camera.pan(by),
        PlayerInput::Zoom(factor, around) => fight.camera.zoom(factor, around),
        PlayerInput::Key(Action::Fit) => fight.camera.fit(),
        PlayerInput::Key(Action::Help) => fight.overlay = Some(Overlay::Help),
        PlayerInput::Key(Action::Corners) => fight.selection.at_corners ^= true,
        PlayerInput::Key(Action::Cursor(dx, dy)) => move_cursor(fight, dx.into(), dy.into()),
        PlayerInput::Point(None) if fight.selection.by_keys => {}
        PlayerInput::Point(cursor) => {
            if cursor.map(cell_under) != fight.selection.cell() {
                (fight.selection.complaint, fight.selection.warned) = (None, None);
            }
            (fight.selection.cursor, fight.selection.by_keys) = (cursor, false);
        }
        PlayerInput::Key(Action::Cancel)
            if fight.selection.tool == Tool::Walk && !fight.is_refereed =>
        {
            fight.overlay = Some(Overlay::Menu)
        }
        PlayerInput::Key(Action::Cancel) | PlayerInput::Back => {
            (fight.selection.complaint, fight.selection.warned) = (None, None);
            fight.selection.tool = match fight.selection.usage() {
                Some(usage) if usage.at.is_some() => Tool::Aim(Usage { at: None, ..usage.clone() }),
                _ => Tool::Walk,
            };
        }
        PlayerInput::Key(action) if fight.script.is_some() => fight.follow_script(action),
        PlayerInput::Key(Action::Confirm) if fight.is_being_told() => {
            fight.coach.iter_mut().for_each(Coach::acknowledge)
        }
        PlayerInput::Key(Action::Undo) => fight.selection.complaint = Some(
            if fight.session.can_undo() && !fight.is_guided() && !fight.is_refereed {
                "dice were rolled or something was revealed; Rewind, in the settings, goes further"
            } else {
                "there is nothing to take back"
            }
            .into(),
        ),
        intent => match fight.in_hand() {
            Some(unit) => fight.selection.complaint = command_unit(fight, unit, intent).err(),
            None if intent == PlayerInput::Key(Action::Confirm) => {
                // The first press hurries, and the second skips.
                let (view, _, playback, _) = fight.split();
                let is_playing = !playback.is_idle();
                if std::mem::replace(&mut playback.hurried, is_playing) {
                    playback.advance(&view, f32::MAX);
                }
            }
            None => {}
        },
    }
}

fn move_cursor(fight: &mut Fight, dx: i32, dy: i32) {
    let (view, selection, playback, camera) = fight.split();
    let unit = view
        .turn
        .decider()
        .or(playback.active)
        .and_then(|unit| view.unit(unit).footprint())
        .map(handle_of);
    let from = selection.cell().or(unit).unwrap_or(Cell::new(0, 0));
    let cell = Cell::new(
        (from.x + dx).clamp(0, view.map.width() - 1),
        (from.y + dy).clamp(0, view.map.height() - 1),
    );
    selection.point_at(cell);
    (selection.complaint, selection.warned) = (None, None);
    camera.keep_in_sight(centre(cell));
}

/// Does what is asked of the unit in hand, or says why not.
fn command_unit(fight: &mut Fight, unit: UnitId, intent: PlayerInput) -> Result<(), String> {
    let (view, selection, _, camera) = fight.split();
    let own = || view.sustained_by(unit);
    let mut commands = Vec::new();
    match intent {
        PlayerInput::Command(command) => commands.push(command),
        PlayerInput::Key(Action::Slot(slot)) if view.is_counter_on_offer() => {
            let spend = CounterTerms::of(&view)
                .and_then(|terms| terms.spends.get(usize::from(slot)).copied());
            commands.extend(spend.map(|spend| Command::Counter(unit, spend)));
        }
        PlayerInput::Key(Action::Slot(slot)) => {
            let means = selection.page_of(slots(&view, unit)).0.get(usize::from(slot)).copied();
            return means.map_or(Ok(()), |means| choose(fight, unit, means));
        }
        PlayerInput::Key(Action::Page) => selection.page += 1,
        PlayerInput::Key(Action::Confirm) => {
            selection.refresh(&view, Some(unit));
            match (&selection.preview.click, &mut selection.tool) {
                (Click::Command(command), _) => commands.push(command.clone()),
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
            camera.keep_in_sight(centre(cell));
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
            .map(|choice| choice.outcome)
        {
            Some(ButtonEffect::Command(command)) => commands.push(command),
            Some(ButtonEffect::Tool(tool)) => selection.tool = tool,
            Some(ButtonEffect::Habit(reaction_setting)) => {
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
    commands.into_iter().try_for_each(|command| give(fight, command))
}

/// A command that would drop a power or hurt a friend has to be given twice.
fn give(fight: &mut Fight, command: Command) -> Result<(), String> {
    let view = fight.view();
    view.check(&command).map_err(|refusal| refusal.to_string())?;
    if fight.coach.as_ref().is_some_and(|coach| !coach.allows(&view, &command)) {
        let prompt = fight.prompt().unwrap_or_default().words;
        return Err(format!(
            "the lesson wants something else first. {}",
            prompt.trim_end_matches('.')
        ));
    }
    let warnings = all_warnings(&view, &command, &Odds::of(Query::of_command(&view, &command)));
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
    fight.submit(command).map_err(|refusal| refusal.to_string())?;
    fight.coach.iter_mut().for_each(Coach::note_command);
    Ok(())
}

/// Takes up a weapon or power. One with nothing to aim or set is used at once, or dropped if it is on.
fn choose(fight: &mut Fight, unit: UnitId, means: Means) -> Result<(), String> {
    let (view, selection, ..) = fight.split();
    if let Some(offer) = view.turn.offer.filter(|offer| offer.is_overwatch) {
        return give(fight, Command::React(unit, overwatch::shot_at(offer.attacker)));
    }
    let modes = if view.turn.offer.is_some() { vec![means] } else { modes_of(&view, means) };
    if view.turn.offer.is_none()
        && view.unit(unit).progress().is_some_and(|progress| Some(progress.power) == means.power())
        && view.check(&Command::Continue).is_ok()
    {
        return give(fight, Command::Continue);
    }
    let simple = modes.len() == 1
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
        return give(fight, command);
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
    check(usable).map_err(|refusal| refusal.to_string())?;
    let chosen = selection.usage().is_some_and(|usage| modes.contains(&usage.means));
    selection.tool = if chosen { Tool::Walk } else { Tool::Aim(fresh_usage(&view, unit, usable)) };
    Ok(())
}
