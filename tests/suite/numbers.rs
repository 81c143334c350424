//! Lengths, formulas and odds.

use mindfield::{
    content::{Psi, Scaled, Score},
    dice::{Chance, Dice},
    grid::{Cell, GridRules, Length},
};

fn length(text: &str) -> Length {
    text.parse().unwrap()
}

fn score(score: i32) -> Score {
    score.try_into().unwrap()
}

#[test]
fn lengths_are_exact_across_units_and_read_back_as_written() {
    assert_eq!(length("3ft"), length("1 Yard"));
    assert_eq!(length("0.9144 metres"), length("1 yd"));
    assert_eq!(length("1 mi"), length("5280 feet"));
    for text in ["0 yd", "10 ft", "2.5 ft", "1.5 yd", "20 m", "1.000001 m", "3 mi"] {
        assert_eq!(length(text).to_string(), text);
    }
    for wrong in ["", "5", "ft", "-1 yd", "1,5 m", "1e9 mi", "99999999999999999999 yd"] {
        assert!(wrong.parse::<Length>().is_err(), "{wrong}");
    }
}

#[test]
fn range_is_never_rounded_to_cells_and_neighbours_are_always_in_it() {
    let in_range = |x, y, range| {
        GridRules::default().in_range(Cell::new(0, 0), Cell::new(x, y).into(), length(range))
    };
    assert!(in_range(21, 0, "20 m") && !in_range(22, 0, "20 m"));
    assert!(in_range(3, 4, "5 yd") && !in_range(3, 4, "14.99 ft"));
    assert!(in_range(1, 1, "0 yd") && !in_range(2, 0, "0 yd"));
}

#[test]
fn formulas_follow_the_score() {
    let whole = |text, at| *Scaled::<i32>::parse(text).unwrap().at(score(at));
    assert_eq!(
        [
            whole("score / 2", 3),
            whole("up(score / 2)", 3),
            whole("2 + 3 * score", 3),
            whole("score / 3 * 3", 4)
        ],
        [1, 2, 11, 4]
    );
    let dice = |text| Scaled::<Dice>::parse(text).unwrap().at(score(3)).to_string();
    assert_eq!(
        [dice("2D6 + 1"), dice("score d4"), dice("2 * score + d6"), dice("1d4 - 1")],
        ["2d6 + 1", "3d4", "1d6 + 6", "1d4 - 1"]
    );
    assert_eq!(
        *Scaled::<Length>::parse("score * 5 / 2 ft").unwrap().at(score(3)),
        length("7.5 ft")
    );
    assert_eq!(Scaled::<Psi>::parse("0.5").unwrap().at(score(1)).halves(), 1);
}

#[test]
fn a_formula_that_is_wrong_at_any_score_is_refused() {
    for (text, cause) in [
        ("1 / (score - 4)", "at Score 4: it divides by zero"),
        ("99999999 * 99999999", "too large"),
        ("2 * 1d6", "can only be added"),
        ("1d0", "1 to 1000 sides"),
        ("101d6", "more than 100 dice"),
        ("(1 + 2", "bracket"),
        ("1d6 +", "missing"),
        ("level", "`level`"),
    ] {
        let error = Scaled::<Dice>::parse(text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_odds_of_a_contest_match_a_count_of_all_dice() {
    for lead in -22..=22 {
        let rolls = || (0..8000).map(|roll| (roll % 20 + 1, roll / 20 % 20 + 1, roll / 400 + 1));
        let plain = rolls().filter(|(own, _, other)| own + lead > *other).count();
        let worse = rolls().filter(|(own, second, other)| own.min(second) + lead > *other).count();
        assert_eq!(Chance::of_contest(lead, false).of(8000), plain as i64);
        assert_eq!(Chance::of_contest(lead, true).of(8000), worse as i64);
    }
}

#[test]
fn the_odds_of_two_d12_are_those_of_counting_every_throw() {
    let faces = || 1..=12;
    let throws: Vec<[i32; 3]> =
        faces().flat_map(|a| faces().flat_map(move |b| faces().map(move |c| [a, b, c]))).collect();
    for (needed, disadvantage) in (0..=26).flat_map(|needed| [(needed, false), (needed, true)]) {
        let total =
            |&[a, b, c]: &[i32; 3]| if disadvantage { a + b + c - a.max(b).max(c) } else { a + b };
        let ways = throws.iter().filter(|throw| total(throw) >= needed).count() as i64;
        assert_eq!(
            mindfield::dice::Chance::of_two_d12(needed, disadvantage).of(1728),
            ways,
            "{needed} {disadvantage}"
        );
    }
}
