//! Plays sounds and the theme's ambience. With no sound device, it plays nothing.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

#[cfg(target_os = "linux")]
use bevy::audio as bevy_audio;
use bevy::prelude::*;
use bevy_audio::{
    AddAudioSource, AudioPlayer, AudioPlugin, AudioSink, AudioSinkPlayback, ChannelCount,
    Decodable, PlaybackSettings, SampleRate, Source, Volume,
};

use super::PlaySound;
use crate::{
    client::{board::MainBoard, playback::Subject, preferences::Preferences},
    content::Theme,
    sound::{SAMPLE_RATE, Sound, ambience},
    task::Task,
};

/// Longer than any effect, in seconds.
const LONGEST_EFFECT: f32 = 8.0;

pub fn plugin(app: &mut App) {
    if !app.is_plugin_added::<AudioPlugin>() {
        app.add_plugins(AudioPlugin::default());
    }
    app.add_audio_source::<Clip>().add_systems(Startup, start_making_effects).add_systems(
        PostUpdate,
        (play_effects, despawn_old_effects, choose_ambience, start_ambience, set_ambience_volume),
    );
}

type Samples = Arc<[f32]>;

/// Also its own decoder, which plays it from `place`. Before 0 there is silence.
#[derive(Asset, TypePath, Clone)]
struct Clip {
    samples: Samples,
    place: isize,
}

impl Decodable for Clip {
    type Decoder = Self;

    fn decoder(&self) -> Self {
        self.clone()
    }
}

impl Iterator for Clip {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.place += 1;
        usize::try_from(self.place - 1).map_or(Some(0.0), |place| self.samples.get(place).copied())
    }
}

impl Source for Clip {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[derive(Resource)]
struct Effects {
    making: Option<Task<BTreeMap<Sound, Samples>>>,
    made: BTreeMap<Sound, Samples>,
}

/// When it began. With no device it never plays, and so never ends by itself.
#[derive(Component)]
struct Effect(f32);

#[derive(Component)]
struct Ambience(Theme, Option<Task<Option<Vec<f32>>>>);

/// The ear hears a square as an even scale.
fn volume(percent: u32) -> Volume {
    Volume::Linear(1.5 * (percent as f32 / 100.0).powi(2))
}

fn start_making_effects(mut commands: Commands) {
    let making = Task::start(|| Sound::ALL.map(|sound| (sound, sound.samples().into())).into());
    commands.insert_resource(Effects { making: Some(making), made: BTreeMap::new() });
}

fn play_effects(
    mut wanted: MessageReader<PlaySound>,
    mut effects: ResMut<Effects>,
    preferences: Res<Preferences>,
    time: Res<Time<Real>>,
    mut clips: ResMut<Assets<Clip>>,
    mut commands: Commands,
) {
    if let Some(made) = effects.making.as_mut().and_then(Task::poll) {
        *effects = Effects { making: None, made };
    }
    // Copies of one sound at one moment would add up.
    let mut wanted: Vec<&PlaySound> = wanted.read().collect();
    wanted.dedup();
    for &PlaySound { sound, delay } in wanted {
        let Some(samples) = effects.made.get(&sound).cloned() else { continue };
        let clip = Clip { samples, place: -(delay * SAMPLE_RATE as f32) as isize };
        // So that a run of them is not mechanical.
        let is_varied = matches!(sound, Sound::Step | Sound::Hit | Sound::Shot);
        let speed = 1.0
            + if is_varied { 0.07 * ((time.elapsed_secs() + delay) * 977.0).sin() } else { 0.0 };
        let settings = PlaybackSettings::DESPAWN
            .with_volume(volume(preferences.effects_volume))
            .with_speed(speed);
        commands.spawn((Effect(time.elapsed_secs()), AudioPlayer(clips.add(clip)), settings));
    }
}

fn despawn_old_effects(
    effects: Query<(Entity, &Effect)>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    for (entity, _) in
        effects.iter().filter(|(_, began)| time.elapsed_secs() - began.0 > LONGEST_EFFECT)
    {
        commands.entity(entity).try_despawn();
    }
}

fn choose_ambience(
    boards: Query<&Subject, With<MainBoard>>,
    playing: Query<(Entity, &Ambience)>,
    mut commands: Commands,
) {
    let theme = boards.iter().next().map(|subject| subject.extras.theme);
    if theme == playing.iter().next().map(|(_, ambience)| ambience.0) {
        return;
    }
    for (entity, _) in &playing {
        commands.entity(entity).despawn();
    }
    if let Some(theme) = theme {
        commands.spawn(Ambience(theme, Some(Task::start(move || ambience(theme.id())))));
    }
}

fn start_ambience(
    mut waiting: Query<(Entity, &mut Ambience)>,
    preferences: Res<Preferences>,
    mut clips: ResMut<Assets<Clip>>,
    mut commands: Commands,
) {
    for (entity, mut ambience) in &mut waiting {
        let Some(made) = ambience.1.as_mut().and_then(Task::poll) else { continue };
        ambience.1 = None;
        if let Some(samples) = made {
            let player = AudioPlayer(clips.add(Clip { samples: samples.into(), place: 0 }));
            commands.entity(entity).try_insert((
                player,
                PlaybackSettings::LOOP.with_volume(volume(preferences.ambience_volume)),
            ));
        }
    }
}

fn set_ambience_volume(
    mut sinks: Query<&mut AudioSink, With<Ambience>>,
    preferences: Res<Preferences>,
) {
    for mut sink in sinks.iter_mut().filter(|_| preferences.is_changed()) {
        sink.set_volume(volume(preferences.ambience_volume));
    }
}
