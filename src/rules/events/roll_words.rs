//! Rolls in words, with every die and modifier.

use super::roll::{Modifier, Purpose, Roll, Why};
use crate::rules::view::fight::View;

/// "17 (d20 11 + 4 WIL + 2 skill)"
fn show_roll(view: &View, roll: &Roll) -> String {
    let dice: Vec<String> =
        roll.dice.iter().map(|(sides, face)| format!("d{sides} {face}")).collect();
    let dropped = roll.dropped.map(|face| format!(" [{face} dropped]")).unwrap_or_default();
    let terms = format!("{}{dropped}{}", dice.join(" + "), show_modifiers(view, &roll.modifiers));
    if roll.dice.is_empty() && roll.modifiers.len() < 2 {
        roll.total.to_string()
    } else {
        format!("{} ({})", roll.total, terms.trim_start_matches(" + "))
    }
}

/// " + 4 WIL - 2 Wounded"
pub fn show_modifiers(view: &View, modifiers: &[Modifier]) -> String {
    let term = |Modifier { why, amount }: &Modifier| {
        let label = match why {
            Why::Base => String::new(),
            Why::Stat(stat) => stat.to_string(),
            Why::HalfOf(stat) => format!("half {stat}"),
            Why::Score => "skill".into(),
            Why::Psionics => "psionics".into(),
            Why::Talent(talent) => format!("{talent:?}"),
            Why::Cover => "cover".into(),
            Why::PsiDef => "Psi Def".into(),
            Why::Focus => "focus".into(),
            Why::Armor => "armor".into(),
            Why::Save => "save".into(),
            Why::TemporaryHp => "temporary HP".into(),
            Why::Surprise => "surprise".into(),
            Why::CalledShot => "called shot".into(),
            Why::Touching => "touching".into(),
            Why::Outrage => "outrage".into(),
            Why::Disabled => "disabled".into(),
            Why::Location(location) => location.to_string(),
            Why::Condition(condition) => condition.to_string(),
            Why::Power(power) => view.library().power(*power).name.clone(),
        };
        format!(" {} {} {label}", if *amount < 0 { '-' } else { '+' }, amount.abs())
            .trim_end()
            .to_owned()
    };
    modifiers.iter().map(term).collect()
}

pub fn topic(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Initiative => "initiative",
        Purpose::Pool => "a psi pool",
        Purpose::Damage => "damage",
        Purpose::Collision => "collision damage",
        Purpose::Attack => "an attack",
        Purpose::Defence => "defence",
        Purpose::Resist | Purpose::Escape | Purpose::Unnoticed => "a contest",
        Purpose::Counter => "a check to counter",
        Purpose::Dissipate => "a check to dissipate",
        Purpose::Manifest => "a check to manifest under difficult conditions",
        Purpose::Concentration => "a check to keep concentrating",
        Purpose::Decoy => "to pick the real one, on a 1",
        Purpose::Stun => "a check against being stunned",
        Purpose::Focus => "a Will roll to keep focus",
        Purpose::Skill => "a check",
        Purpose::Location => "a hit location",
        Purpose::Healing => "healing",
        Purpose::Fall => "falling damage",
        Purpose::Ledge => "a check to catch the edge",
        Purpose::Thrift => "a roll to spare psi",
        Purpose::Detect => "a check to find minds",
        Purpose::Confusion => "for confusion",
        Purpose::Recovery => "an hour's recovery",
    }
}

pub(crate) fn amount(view: &View, purpose: Purpose, roll: &Roll) -> String {
    format!("{} rolls {}: {}.", view.name_of(roll.unit), topic(purpose), show_roll(view, roll))
}

pub(crate) fn check(view: &View, purpose: Purpose, roll: &Roll, dc: i32, passed: bool) -> String {
    let (unit, verdict) = (view.name_of(roll.unit), if passed { "passes" } else { "fails" });
    format!("{unit} {verdict} {}: {}, needing {dc}.", topic(purpose), show_roll(view, roll))
}

pub(crate) fn contest(view: &View, purpose: Purpose, rolls: [&Roll; 2], won: bool) -> String {
    let verdict = match (purpose, won) {
        (Purpose::Attack, true) => "Hit",
        (Purpose::Attack, false) => "Miss",
        (Purpose::Escape, true) => "Still in its grip",
        (Purpose::Escape, false) => "Broke free",
        (_, true) => "Not resisted",
        (_, false) => "Resisted",
    };
    let [roll, against] =
        rolls.map(|roll| format!("{} with {}", view.name_of(roll.unit), show_roll(view, roll)));
    format!("{verdict}: {roll} against {against}.")
}

/// " (9 - 2 armor)", for damage that something has changed on its way.
pub(crate) fn arithmetic(view: &View, amount: i32, reductions: &[Modifier]) -> String {
    if reductions.is_empty() {
        return String::new();
    }
    let before = amount - reductions.iter().map(|modifier| modifier.amount).sum::<i32>();
    format!(" ({before}{})", show_modifiers(view, reductions))
}
