//! Mixes a recipe's layers into an effect or a loop, at the loudness that it asks for.

use serde::Deserialize;

use super::{
    LOOP_LENGTH,
    filter::{Filter, add_echo, high_pass},
    layer::Layer,
    peak, samples_in,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    loudness: f32,
    drive: Option<f32>,
    echo: (f32, f32),
    layers: Vec<Layer>,
}

impl Recipe {
    pub fn effect(&self) -> Vec<f32> {
        let mut samples = self.mix();
        let silence = peak(&samples) / 1000.0;
        samples.truncate(samples.iter().rposition(|sample| sample.abs() > silence).unwrap_or(0));
        self.set_loudness(samples)
    }

    pub fn looped(&self) -> Vec<f32> {
        // What rings on past the end is heard at the start.
        let mut samples = vec![0.0; LOOP_LENGTH];
        for lap in self.mix().chunks(LOOP_LENGTH) {
            add(&mut samples, lap);
        }
        // Playback starts without a click if the first sample is near zero.
        let silence = peak(&samples) / 100.0;
        let start = samples.windows(2).position(|pair| peak(pair) < silence);
        samples.rotate_left(start.map_or(0, |index| index + 1));
        self.set_loudness(samples)
    }

    fn mix(&self) -> Vec<f32> {
        let mut samples = Vec::new();
        let notes =
            self.layers.iter().flat_map(|layer| layer.notes.iter().map(move |&note| (layer, note)));
        for ((layer, note), seed) in notes.zip(1..) {
            let (start, played) = (samples_in(note.0), layer.play(note, seed));
            samples.resize(samples.len().max(start + played.len()), 0.0);
            add(&mut samples[start..], &played);
        }
        // The sharpest treble is taken off everything, so that no sound is shrill.
        let mut filter = Filter::default();
        filter.tune(7000.0, 0.7);
        add_echo(&mut samples, self.echo.0, self.echo.1);
        for sample in &mut samples {
            *sample = filter.pass(self.drive.map_or(*sample, |drive| (*sample * drive).tanh())).0;
        }
        high_pass(&mut samples, 30.0);
        samples
    }

    fn set_loudness(&self, samples: Vec<f32>) -> Vec<f32> {
        let gain = 10_f32.powf((self.loudness - loudness(&samples)) / 20.0);
        samples.into_iter().map(|sample| sample * gain).collect()
    }
}

fn add(samples: &mut [f32], more: &[f32]) {
    for (sample, more) in samples.iter_mut().zip(more) {
        *sample += more;
    }
}

/// In decibels, over the loudest tenth of a second. Bass counts for less, as it does to the ear.
pub fn loudness(samples: &[f32]) -> f32 {
    let mut heard = samples.to_vec();
    heard.resize(heard.len() + samples_in(0.1), 0.0);
    high_pass(&mut heard, 200.0);
    let energies: Vec<f32> =
        heard.chunks(samples_in(0.01)).map(|part| part.iter().map(|x| x * x).sum()).collect();
    let most = energies.windows(10).map(|tenth| tenth.iter().sum()).fold(0.0, f32::max);
    10.0 * (most / samples_in(0.1) as f32).log10()
}
