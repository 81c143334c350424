//! What colours a sound: a resonant filter, and the echo of a room.

use std::f32::consts::PI;

use super::{RATE, samples_in};

/// A state-variable filter, which stays stable while its frequency sweeps.
#[derive(Default)]
pub struct Filter {
    slope: f32,
    feedback: f32,
    state: (f32, f32),
}

impl Filter {
    pub fn tune(&mut self, hertz: f32, resonance: f32) {
        self.slope = (PI * hertz / RATE).tan();
        self.feedback = 1.0 / (1.0 + self.slope * (self.slope + 1.0 / resonance));
    }

    /// The low-pass and band-pass outputs.
    #[inline]
    pub fn pass(&mut self, input: f32) -> (f32, f32) {
        let band = self.feedback * (self.state.0 + self.slope * (input - self.state.1));
        let low = self.state.1 + self.slope * band;
        self.state = (2.0 * band - self.state.0, 2.0 * low - self.state.1);
        (low, band)
    }
}

pub fn high_pass(samples: &mut [f32], hertz: f32) {
    let mut low = 0.0;
    for sample in samples {
        low += 2.0 * PI * hertz / RATE * (*sample - low);
        *sample -= low;
    }
}

/// Adds a Schroeder reverb that dies away by 60 dB in `seconds`, and lengthens the sound to suit.
pub fn add_echo(samples: &mut Vec<f32>, amount: f32, seconds: f32) {
    samples.resize(samples.len() + samples_in(seconds), 0.0);
    let mut echo = vec![0.0; samples.len()];
    // The delays are primes, so that their repeats do not pile up into a pitch.
    for delay in [1117, 1277, 1423, 1613, 1867, 2083] {
        let kept = 0.001_f32.powf(delay as f32 / RATE / seconds);
        let (mut line, mut dulled) = (samples.clone(), 0.0);
        for index in delay..line.len() {
            dulled += 0.55 * (line[index - delay] - dulled);
            line[index] += kept * dulled;
            echo[index] += kept * dulled;
        }
    }
    for delay in [557, 337, 113] {
        let mut line = vec![0.0; delay + echo.len()];
        for (index, sample) in echo.iter_mut().enumerate() {
            line[index + delay] = *sample + 0.6 * line[index];
            *sample = line[index] - 0.6 * line[index + delay];
        }
    }
    for (sample, echo) in samples.iter_mut().zip(echo) {
        *sample += amount * echo / 3.0;
    }
}
