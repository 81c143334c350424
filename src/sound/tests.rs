use super::{filter::Filter, recipe::loudness, *};
use crate::content::Theme;

static EFFECTS: LazyLock<BTreeMap<Sound, Vec<f32>>> =
    LazyLock::new(|| Sound::ALL.map(|sound| (sound, sound.samples())).into());
static LOOPS: LazyLock<[(&str, Vec<f32>); Theme::ALL.len()]> =
    LazyLock::new(|| Theme::ALL.map(Theme::id).map(|theme| (theme, ambience(theme).expect(theme))));

/// The share of the energy in each third of an octave from 62 Hz to 8 kHz.
fn spectrum(samples: &[f32]) -> [f32; 22] {
    let energies: [f32; 22] = std::array::from_fn(|band| {
        let mut filter = Filter::default();
        filter.tune(62.5 * (band as f32 / 3.0).exp2(), 6.0);
        samples.iter().map(|&sample| filter.pass(sample).1.powi(2)).sum()
    });
    energies.map(|energy| energy / energies.iter().sum::<f32>())
}

#[test]
fn each_sound_and_theme_has_a_recipe() {
    assert!(RECIPES.effects.keys().eq(&Sound::ALL));
    assert_eq!(RECIPES.ambience.len(), LOOPS.len());
    assert_eq!(ambience("moon"), None);
}

#[test]
fn everything_is_audible_and_clean() {
    let effects = EFFECTS.iter().map(|(sound, samples)| (format!("{sound:?}"), samples));
    let loops = LOOPS.iter().map(|(theme, samples)| (theme.to_string(), samples));
    for (name, samples) in effects.chain(loops) {
        assert!(loudness(samples) > -45.0, "{name} is too faint");
        assert!(samples.iter().all(|sample| sample.abs() < 0.8), "{name} leaves no headroom");
        assert!(peak(&[samples[0], samples[samples.len() - 1]]) < 0.003, "{name} clicks");
        let mean = samples.iter().sum::<f32>() / samples.len() as f32;
        assert!(mean.abs() < 1e-4, "{name} has a DC offset");
        let from_4_khz: f32 = spectrum(samples)[18..].iter().sum();
        assert!(from_4_khz < 0.25, "{name} is shrill");
    }
}

#[test]
fn loops_join_with_no_jump_and_no_dip() {
    for (theme, samples) in &*LOOPS {
        // A loop is turned to start near zero, so its join is a little before its end.
        let reach = samples_in(0.1);
        let join = [&samples[samples.len() - reach..], &samples[..reach]].concat();
        let bends = |part: &[f32]| -> Vec<f32> {
            part.windows(3).map(|three| three[0] - 2.0 * three[1] + three[2]).collect()
        };
        let after = &samples[reach..5 * reach];
        assert!(peak(&bends(&join)) < 1.5 * peak(&bends(after)), "{theme} jumps");
        assert!((loudness(&join) - loudness(after)).abs() < 4.0, "{theme} dips");
    }
}

#[test]
fn ambience_is_below_steps_and_clicks_which_are_below_the_rest() {
    let slight = [Sound::Step, Sound::Click];
    let [step, click] = slight.map(|sound| loudness(&EFFECTS[&sound]));
    for (theme, samples) in &*LOOPS {
        assert!(loudness(samples) < step.min(click) - 3.0, "{theme}");
    }
    for (sound, samples) in EFFECTS.iter().filter(|(sound, _)| !slight.contains(sound)) {
        assert!(loudness(samples) > step.max(click) + 3.0, "{sound:?}");
    }
}

#[test]
fn the_elements_differ_in_spectrum() {
    use Sound::*;
    let elements = [Fire, Ice, Lightning, Force, Mind, Teleport, Heal]
        .map(|sound| (sound, spectrum(&EFFECTS[&sound])));
    for (index, (one, first)) in elements.iter().enumerate() {
        for (other, second) in &elements[..index] {
            let moved = first.iter().zip(second).map(|(a, b)| (a - b).abs()).sum::<f32>() / 2.0;
            assert!(moved > 0.2, "{one:?} and {other:?} differ by only {moved}");
        }
    }
}

#[test]
fn the_result_is_the_same_every_time() {
    assert!(Sound::Fire.samples() == EFFECTS[&Sound::Fire]);
    assert!(ambience(LOOPS[0].0).as_ref() == Some(&LOOPS[0].1));
}
