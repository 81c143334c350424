//! Which sounds are to be heard. `output` plays them, where the program is built with sound.

#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod output;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{
    board::{LabelSystems, MainBoard, SecondWindow},
    fight::{Fight, PLAYER},
    playback::{Cue, Element, Playback, Subject},
    states::Phase,
};
use crate::{
    rules::{Event, Fate, Motion, Purpose, View, Viewer},
    sound::Sound,
};

pub const IS_BUILT_IN: bool = cfg!(any(feature = "sound", not(target_os = "linux")));

pub fn plugin(app: &mut App) {
    app.add_message::<PlaySound>()
        .add_systems(Update, (sound_cues, sound_refusals).in_set(Phase::Board))
        .add_systems(EguiPrimaryContextPass, sound_clicks.after(LabelSystems));
}

/// Apart from the rest, so that a headless app opens no sound device.
pub fn output_plugin(app: &mut App) {
    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    app.add_plugins(output::plugin);
    let _ = app;
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct PlaySound {
    pub sound: Sound,
    /// In seconds.
    pub delay: f32,
}

impl From<Sound> for PlaySound {
    fn from(sound: Sound) -> Self {
        Self { sound, delay: 0.0 }
    }
}

/// A board is told only what its viewer sees. The players share the GM's speakers, so while they have a board, only that is heard.
fn sound_cues(
    mut cues: MessageReader<Cue>,
    main: Query<(&Subject, &Playback), With<MainBoard>>,
    second: Query<(&Subject, &Playback), With<SecondWindow>>,
    time: Res<Time>,
    mut sounds: MessageWriter<PlaySound>,
) {
    for cue in cues.read() {
        let heard = if second.is_empty() { main.get(cue.board) } else { second.get(cue.board) };
        let Ok((subject, playback)) = heard else { continue };
        let is_skipped = cue.seconds <= 0.0 && !matches!(cue.event, Event::FightEnded { .. });
        let Some(sound) = sound_of(&subject.view(), cue).filter(|_| !is_skipped) else { continue };
        let count = match &cue.event {
            Event::Moved { motion: Motion::Walk, path, .. } => path.len().div_ceil(2).min(6) as u8,
            _ => 1,
        };
        let seconds = cue.seconds * (time.delta_secs() / playback.step).min(1.0);
        sounds.write_batch(
            (0..count).map(|step| PlaySound {
                sound,
                delay: seconds * f32::from(step) / f32::from(count),
            }),
        );
    }
}

fn sound_of(view: &View, cue: &Cue) -> Option<Sound> {
    Some(match cue.event {
        Event::Moved { motion: Motion::Teleport, .. } => Sound::Teleport,
        Event::Moved { unit, motion: Motion::Walk, .. } if !view.unit(unit).is_aloft() => {
            Sound::Step
        }
        Event::Attacked { at, .. } => {
            let is_near = cue.before.as_ref()?.place?.touches(at.point().cell().into());
            if is_near { Sound::Swing } else { Sound::Shot }
        }
        Event::Shoved { .. } | Event::ShovedProp { .. } | Event::UsedItem { .. } => Sound::Swing,
        Event::Used { power, .. } => match Element::of_power(view.library().power(power)) {
            Element::Fire => Sound::Fire,
            Element::Ice => Sound::Ice,
            Element::Lightning => Sound::Lightning,
            Element::Force | Element::Plain => Sound::Force,
            Element::Mind => Sound::Mind,
            Element::Teleport => Sound::Teleport,
            Element::Body => Sound::Heal,
        },
        Event::Contest { purpose: Purpose::Attack, won: false, .. } => Sound::Miss,
        Event::Damaged { amount: 1.., .. } if cue.is_heavy => Sound::HeavyHit,
        Event::Damaged { amount: 1.., .. } => Sound::Hit,
        Event::Damaged { .. } | Event::Soaked { .. } => Sound::Shield,
        Event::Healed { .. } => Sound::Heal,
        Event::Collided { .. } | Event::Rammed { .. } => Sound::Crash,
        Event::Downed { fate: Fate::Fallen, .. } => Sound::Plunge,
        Event::Downed { fate: Fate::Dead | Fate::Unconscious, .. } | Event::Fell { .. } => {
            Sound::Fall
        }
        Event::DoorMoved { .. } => Sound::Door,
        Event::TurnBegan { unit }
            if view.units.get(unit.0).is_some()
                && view.viewer == Viewer::Side(view.unit(unit).team()) =>
        {
            Sound::Turn
        }
        Event::FightEnded { side: Some(side) }
            if view.viewer == Viewer::Side(side)
                || (view.viewer == Viewer::All && side == PLAYER) =>
        {
            Sound::Win
        }
        Event::FightEnded { .. } => Sound::Lose,
        _ => return None,
    })
}

fn sound_refusals(
    fight: Option<Res<Fight>>,
    mut last: Local<Option<String>>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let complaint = fight.and_then(|fight| fight.selection.complaint.clone());
    if complaint.is_some() && complaint != *last {
        sounds.write(Sound::Refuse.into());
    }
    *last = complaint;
}

fn sound_clicks(mut contexts: EguiContexts, mut sounds: MessageWriter<PlaySound>) -> Result {
    if contexts.ctx_mut()?.interaction_snapshot(|now| now.clicked.is_some()) {
        sounds.write(Sound::Click.into());
    }
    Ok(())
}
