//! What a lesson wants of the player next, as something to press and somewhere to point.

use bevy::prelude::*;

use super::Fight;
use crate::{
    art::{centre, position},
    client::{
        input::{
            InputQueue,
            tool::{Tool, slots},
        },
        keys::{Action, Bindings},
        redraw::Redraw,
    },
    preview::CounterTerms,
    rules::{Command, EffectId, aiming},
    session::Awaited,
};

#[derive(Default)]
pub struct Prompt {
    pub words: String,
    pub action: Option<Action>,
    /// On the board, in cells.
    pub place: Option<Vec2>,
}

impl Fight {
    /// Whether the next thing to happen is the lesson's to say.
    pub fn is_guided(&self) -> bool {
        self.coach.as_ref().is_some_and(|coach| coach.awaited != Some(Awaited::Free))
    }

    pub fn awaits_reading(&self) -> bool {
        self.is_told()
            && self.coach.as_ref().is_some_and(|coach| coach.awaited == Some(Awaited::Reading))
    }

    pub fn prompts_lapse_of(&self, power: EffectId) -> bool {
        let awaited = self.coach.as_ref().and_then(|coach| coach.awaited.as_ref());
        matches!(awaited, Some(Awaited::Command(Command::Lapse { effect, .. })) if *effect == power)
    }

    pub fn prompt(&self, keys: &Bindings) -> Option<Prompt> {
        let (view, coach) = (self.view(), self.coach.as_ref().filter(|_| self.is_told())?);
        let shown = coach.words.as_ref().and_then(|(_, cell)| cell.map(centre));
        let press = |label: &str, action: Action| Prompt {
            words: format!("Click {label}, or press {}.", keys.name(action)),
            action: Some(action),
            place: None,
        };
        let point = |place: Vec2| Prompt {
            words: "Point at the marker, then click.".into(),
            action: None,
            place: Some(place),
        };
        let Awaited::Command(command) = coach.awaited.as_ref()? else {
            return Some(Prompt { place: shown.filter(|_| self.is_guided()), ..Prompt::default() });
        };
        let unit = view.turn.decider()?;
        Some(match command {
            Command::Use(usage) | Command::React(_, usage) => {
                match self.selection.usage().filter(|held| held.means == usage.means) {
                    None => press(
                        view.means_name(unit, usage.means),
                        Action::Slot(
                            slots(&view, unit).iter().position(|&means| means == usage.means)?
                                as u8,
                        ),
                    ),
                    Some(held) if held.extra != usage.extra => press("Extra psi", Action::Extra),
                    Some(_) => point(position(aiming::locate(&view, usage.at?).ok()?.point())),
                }
            }
            Command::Move(_) if self.selection.tool != Tool::Walk => Prompt {
                words: format!(
                    "Right click or press {} to put that down.",
                    keys.name(Action::Cancel)
                ),
                ..Prompt::default()
            },
            Command::Move(path) => point(centre(*path.last()?)),
            Command::Counter(_, spend) => press(
                &format!("Counter: {spend} psi"),
                Action::Slot(
                    CounterTerms::of(&view)?.spends.iter().position(|other| other == spend)? as u8,
                ),
            ),
            Command::Drop(effect) => press(
                "Drop",
                Action::Drop(view.sustained_by(unit).position(|own| own.id() == *effect)? as u8),
            ),
            &Command::Steer(effect, to) if self.selection.tool == Tool::Steer(effect) => {
                point(position(aiming::locate(&view, to).ok()?.point()))
            }
            Command::Steer(..) => press("Steer", Action::Steer),
            &Command::Dissipate { at, .. } if matches!(self.selection.tool, Tool::Dissipate(_)) => {
                point(centre(at))
            }
            Command::Dissipate { .. } => press("Dissipate", Action::Dissipate),
            &Command::Shove(cell) if self.selection.tool == Tool::Shove => point(centre(cell)),
            Command::Shove(_) => press("Shove", Action::Shove),
            Command::Overwatch => press("Overwatch", Action::Overwatch),
            Command::OverManifest => press("Over-manifest", Action::OverManifest),
            &Command::Lapse { effect, .. } => {
                let power = &view.library().power(view.effect(effect)?.sustained.power).name;
                press(&format!("Lapse, under {power} on the right"), Action::Lapse)
            }
            Command::Pass(_) => press("Pass", Action::EndTurn),
            _ => press("End turn", Action::EndTurn),
        })
    }
}

pub(super) fn read_on(mut fight: ResMut<Fight>, mut inputs: ResMut<InputQueue>) {
    if fight.awaits_reading()
        && inputs.take_key(Action::Confirm)
        && let Some(coach) = &mut fight.coach
    {
        coach.acknowledge();
    }
}

pub(super) fn run_lesson(mut fight: ResMut<Fight>, mut redraw: ResMut<Redraw>) {
    let fight = &mut *fight;
    if fight.is_ready()
        && fight.outcome().is_none()
        && let Some(coach) = fight.coach.as_mut().filter(|coach| coach.awaited.is_none())
    {
        coach.advance(&mut fight.session);
        fight.show_changes();
        redraw.request();
    }
}
