//! Fresh maps and enemy bands.

use mindfield::{
    campaign::{Band, Squad, fresh_skirmish},
    sim::{Progress, Simulation},
};

#[test]
fn a_seed_gives_one_map_and_one_band() {
    let text = |seed| fresh_skirmish(seed, &Squad::presets()[0], Band::Gentle).unwrap().source.text;
    assert_eq!(text(7), text(7));
    assert_ne!(text(7), text(8));
}

#[test]
fn a_band_is_about_as_hard_as_was_asked_on_other_dice() {
    for ((seed, squad), band) in (1..).zip(Squad::presets()).zip(Band::ALL) {
        let level = fresh_skirmish(seed, squad, band).unwrap().level;
        let other_dice = Simulation { seed: 1, ..Simulation::quick(level, 100) };
        let tally = other_dice.run(1, &Progress::default());
        let won = tally.share(tally.wins[0]).rate;
        assert!((won - band.share_to_win()).abs() < 0.2, "{band:?} {seed}: {won}");
        assert_eq!(tally.draws, 0);
    }
}
