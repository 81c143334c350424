//! Boxes for HP, psi and the like, in which "+3" and "-7" add and subtract.

use bevy_egui::egui::Ui;

use super::{entry, parsed, stepper};

/// With its two buttons. What is added or taken off stops at 0 and at `full`.
pub fn amount_box(ui: &mut Ui, id: &str, left: f64, full: f64) -> Option<Result<f64, String>> {
    let typed = entry(ui, id, &left.to_string(), 40.0);
    let stepped = stepper(ui).map(|step| format!("{step:+}"));
    typed.or(stepped).map(|typed| {
        read(&typed, left, full).ok_or_else(|| {
            format!("\"{typed}\" will not do: type a number, or a change such as +3 or -7")
        })
    })
}

pub fn whole_amount(ui: &mut Ui, id: &str, current: i32) -> Option<Result<i32, String>> {
    parsed(ui, id, &current, 34.0, |typed| {
        let amount = read(typed, current.into(), f64::MAX).filter(|amount| amount.fract() == 0.0);
        amount
            .map(|amount| amount as i32)
            .ok_or("type a whole number, or a change such as +3 or -7")
    })
}

fn read(typed: &str, left: f64, full: f64) -> Option<f64> {
    let sum = typed.replace(' ', "").replace(',', ".").replace(['\u{2212}', '\u{2013}'], "-");
    let number = |term: &str| term.parse().ok().filter(|number: &f64| number.is_finite());
    if !sum.contains(['+', '-']) {
        return number(&sum);
    }
    // "12-7" is what comes of typing after the number that is there.
    let sum = sum.replace('-', "+-");
    let term = |(place, term): (usize, &str)| {
        if (place, term) == (0, "") { Some(left) } else { number(term) }
    };
    Some(sum.split('+').enumerate().map(term).sum::<Option<f64>>()?.clamp(0.0, full))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sign_changes_the_amount_and_a_bare_number_sets_it() {
        let read = |typed| super::read(typed, 10.0, 16.0);
        assert_eq!(
            ["3", "+3", " - 7", "\u{2212}7", "10-7", "-4-2", "+0,5", "-99", "+99", "99"].map(read),
            [3.0, 13.0, 3.0, 3.0, 3.0, 4.0, 10.5, 0.0, 16.0, 99.0].map(Some)
        );
        assert_eq!(["", "+", "--3", "3+", "ten", "inf", "+nan"].map(read), [None; 7]);
    }
}
