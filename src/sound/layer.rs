//! One voice of a sound: a wave, through a filter, under an envelope.

use std::f32::consts::TAU;

use serde::Deserialize;

use super::{LOOP_LENGTH, RATE, filter::Filter, peak, samples_in};

/// Sweeps and envelopes are worked out once in this many samples, for speed.
const BLOCK: usize = 16;

/// `assets/sounds.ron` explains each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    wave: Wave,
    hertz: (f32, f32),
    envelope: Option<(f32, f32)>,
    gain: f32,
    #[serde(default)]
    vibrato: (f32, f32),
    #[serde(default)]
    tremolo: (f32, f32),
    #[serde(default = "one_note")]
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Deserialize)]
enum Wave {
    Sine,
    Bell { ratio: f32, depth: f32 },
    Buzz { cutoff: f32 },
    Rumble,
    Noise { q: f32 },
    Crackle { rate: f32, q: f32 },
}

/// Its start in seconds, its shift in semitones, and its gain.
#[derive(Clone, Copy, Deserialize)]
pub struct Note(pub f32, f32, f32);

fn one_note() -> Vec<Note> {
    vec![Note(0.0, 0.0, 1.0)]
}

impl Layer {
    pub fn play(&self, Note(_, semitones, gain): Note, seed: usize) -> Vec<f32> {
        // A steady layer runs in first, so that its filter starts the loop as it will end it.
        let (run_in, length) = match self.envelope {
            Some((attack, decay)) => (0, samples_in(attack + decay)),
            None => (samples_in(0.5), LOOP_LENGTH),
        };
        let mut samples = vec![0.0; run_in + length];
        let (mut filter, mut cycles, mut level) = (Filter::default(), 0.0_f64, 0.0);
        for (block, start) in samples.chunks_mut(BLOCK).zip((0..).step_by(BLOCK)) {
            let (time, progress) = ((start + BLOCK) as f32 / RATE, start as f32 / length as f32);
            let shift = semitones + self.vibrato.1 * (TAU * self.vibrato.0 * time).sin();
            let sweep = (self.hertz.1 / self.hertz.0).powf(progress);
            let hertz = self.hertz.0 * sweep * (shift / 12.0).exp2();
            let level_step = (self.level(time) - level) / BLOCK as f32;
            match self.wave {
                Wave::Sine | Wave::Bell { .. } => {}
                Wave::Buzz { cutoff } => filter.tune(hertz * cutoff, 1.2),
                Wave::Rumble => filter.tune(hertz, 0.7),
                Wave::Noise { q } | Wave::Crackle { q, .. } => filter.tune(hertz, q),
            }
            for (sample, index) in block.iter_mut().zip(start..) {
                cycles += f64::from(hertz) / f64::from(RATE);
                level += level_step;
                let phase = |ratio: f32| fraction(cycles * f64::from(ratio));
                let random = |stream| noise(2 * seed + stream, index % length);
                let wave = match self.wave {
                    Wave::Sine => (TAU * phase(1.0)).sin(),
                    Wave::Bell { ratio, depth } => {
                        (TAU * phase(1.0) + depth * level * (TAU * phase(ratio)).sin()).sin()
                    }
                    Wave::Buzz { .. } => filter.pass(saw(phase(1.0), hertz / RATE)).0,
                    Wave::Rumble => filter.pass(random(0)).0,
                    Wave::Noise { .. } => filter.pass(random(0)).1,
                    Wave::Crackle { rate, .. } => {
                        let pops = index == 0 || random(1).abs() < rate / RATE;
                        filter.pass(if pops { random(0) } else { 0.0 }).1
                    }
                };
                *sample = level * wave;
            }
        }
        let scale = self.gain * gain / peak(&samples[run_in..]);
        samples[run_in..].iter().map(|sample| sample * scale).collect()
    }

    fn level(&self, time: f32) -> f32 {
        let envelope = match self.envelope {
            Some((attack, _)) if time < attack => (time / attack).powi(2),
            Some((attack, decay)) => (1.0 - (time - attack) / decay).max(0.0).powi(3),
            None => 1.0,
        };
        envelope * (1.0 - self.tremolo.1 * (TAU / 2.0 * self.tremolo.0 * time).sin().powi(2))
    }
}

fn fraction(cycles: f64) -> f32 {
    (cycles - cycles as i64 as f64) as f32
}

/// Its edge is spread over two samples, since a sharp one would alias.
fn saw(phase: f32, step: f32) -> f32 {
    let nearness = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
    2.0 * phase - 1.0 + nearness(phase) - nearness(1.0 - phase)
}

/// From -1 to 1, by SplitMix64. It is a function of the index, so that a loop's noise repeats.
fn noise(seed: usize, index: usize) -> f32 {
    let mut bits = ((seed as u64) << 32 | index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 32) as i32 as f32 / i32::MAX as f32
}
