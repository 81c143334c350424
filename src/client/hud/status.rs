//! The line above the power bar, which says what to do next, or why something is refused.

use bevy_egui::egui::{Align2, Color32, Sense, Ui, vec2};

use crate::{
    client::{
        board::Pointer,
        hud::ShownFight,
        input::{
            click_preview::Click,
            hints::{CATCHES_EDGE, held_over_a_pit},
            tool::{Tool, takes_corners},
        },
        keys::Action,
        theme,
        widgets::{line_in, sentence},
    },
    content::Targeting,
    rules::{UNDOING_RANGE, Usage},
};

const GMS_MOVE: &str =
    "It is the GM's move. Turn the players' view off to make it, or let the AI play this turn.";

pub fn show(ui: &mut Ui, fight: &ShownFight) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
    let is_finger = Pointer::is_finger(ui.ctx());
    let (words, colour) = status(fight, is_finger);
    let words = fight.in_units(&words);
    let urgent = fight.selection.complaint.is_some()
        || fight.selection.warned.is_some()
        || (fight.in_hand().is_some() && fight.view().turn.offer.is_some());
    if urgent {
        ui.painter().rect_filled(rect, 4.0, theme::faded(colour, 0.18));
    }
    line_in(
        ui,
        rect.shrink2(vec2(6.0, 0.0)),
        Align2::LEFT_CENTER,
        &words,
        if words.len() > 125 { 13.0 } else { 16.0 },
        colour,
    );
}

fn status(fight: &ShownFight, is_finger: bool) -> (String, Color32) {
    let (view, selection) = (fight.view(), &fight.selection);
    let (cancel, confirm, next) =
        (fight.key(Action::Cancel), fight.key(Action::Confirm), fight.key(Action::NextTarget));
    let by_hand = |mouse: &str, finger: &str| if is_finger { finger } else { mouse }.to_owned();
    let back =
        by_hand(&format!("Right click or {cancel} goes back."), "Its button again goes back.");
    let (point, click) = (by_hand("point at", "tap"), by_hand("Click", "Tap"));
    let (picks, again) =
        (by_hand(&format!(" ({next} picks the next)"), ""), by_hand("", " Tap again to do it."));
    let Some(unit) = fight.in_hand() else {
        return match fight.playback.active.map(|unit| view.unit(unit)) {
            _ if fight.is_told() && fight.outcome().is_some() => (
                if fight.has_gm() {
                    "The fight is over.".into()
                } else {
                    format!("The fight is over. {cancel} opens the menu.")
                },
                theme::GOLD,
            ),
            _ if fight.awaits_reading() => (String::new(), theme::MUTED),
            _ if fight.waits_for_gm() && fight.has_gm() => (GMS_MOVE.into(), theme::GOLD),
            Some(unit) if !fight.is_played(unit.id) => (
                format!(
                    "{} is acting.{}",
                    unit.name(),
                    by_hand(&format!(" Click or press {confirm} to hurry, and again to skip."), "")
                ),
                theme::MUTED,
            ),
            None => ("Someone unseen is acting.".into(), theme::MUTED),
            Some(_) => (String::new(), theme::MUTED),
        };
    };
    let name = view.unit(unit).name();
    match (&selection.complaint, &selection.preview.click, &selection.tool, view.turn.offer) {
        (Some(why), ..) => (sentence(why), theme::HARM),
        _ if let Some((_, warning)) = &selection.warned => {
            (format!("{warning} Do it again to go ahead."), theme::GOLD)
        }
        (_, Click::Command(_) | Click::Attack(_), ..) if !selection.preview.warnings.is_empty() => {
            (
                format!(
                    "Careful! {} {}{again}",
                    selection.preview.warnings.join(" "),
                    selection.preview.hint
                ),
                theme::GOLD,
            )
        }
        (_, Click::Refused(why), Tool::Walk, _) => (sentence(why), theme::MUTED),
        (_, Click::Refused(why), ..) => (format!("{} {back}", sentence(why)), theme::MUTED),
        (_, Click::Command(_) | Click::Attack(_) | Click::Anchor(_), ..) => {
            (format!("{}{again}", selection.preview.hint), theme::TEXT)
        }
        (_, _, Tool::Dissipate(_), _) if selection.reach.is_empty() => {
            (format!("No power has left anything within {UNDOING_RANGE}. {back}"), theme::TEXT)
        }
        (_, _, Tool::Dissipate(_), _) => {
            (format!("Dissipate: {point} a lit effect{picks}. {back}"), theme::TEXT)
        }
        (_, _, Tool::Shove, _) => {
            (format!("Shove: {point} a unit or a prop beside {name}{picks}. {back}"), theme::TEXT)
        }
        (.., Some(offer)) if offer.is_overwatch => {
            let (walker, fire) = (view.name_of(offer.attacker), fight.key(Action::Slot(0)));
            let or_wait = if fight.is_guided() { "" } else { " Pass to wait for its next step." };
            (
                format!(
                    "Overwatch! {name} may attack {walker}: click it or press {fire}.{or_wait}"
                ),
                theme::GOLD,
            )
        }
        (.., Some(offer)) if offer.is_counter => {
            let (caster, power) =
                (view.unit(offer.attacker).name(), view.means_name(offer.attacker, offer.means));
            let target = offer
                .aimed_at
                .and_then(|at| view.standing_at(at.point().cell()))
                .map(|target| format!(" on {}", target.name()))
                .unwrap_or_default();
            (
                format!(
                    "{caster} starts {power}{target}, and {name} may counter. Match its hidden points, or pass."
                ),
                theme::GOLD,
            )
        }
        _ if let Some(held) =
            view.sustained_by(unit).find_map(|own| held_over_a_pit(&view, own)) =>
        {
            let held = view.name_of(held);
            (
                format!("{held} hangs over the pit. {click} Drop, on the right. {CATCHES_EDGE}"),
                theme::GOLD,
            )
        }
        (_, _, Tool::Steer(_), _) => (format!("Steer: {point} a lit cell. {back}"), theme::TEXT),
        (_, _, &Tool::Aim(Usage { means, .. }), _) => {
            let mode = view.mode(unit, means).map(|(mode, _)| mode);
            let advice = match mode {
                Some(mode) if takes_corners(mode) && is_finger => "tap where to aim it".into(),
                Some(mode) if takes_corners(mode) => format!(
                    "point where to aim it ({} aims at corners)",
                    fight.key(Action::Corners)
                ),
                Some(mode)
                    if matches!(
                        mode.target,
                        Targeting::Creature | Targeting::Friend | Targeting::Object
                    ) =>
                {
                    format!("{point} a target{picks}")
                }
                _ => format!("{point} a lit cell"),
            };
            (format!("{}: {advice}. {back}", view.means_name(unit, means)), theme::TEXT)
        }
        (.., Some(offer)) => {
            let (attacker, means) = (
                view.unit(offer.attacker).name(),
                if view.unit(offer.attacker).is_seen() {
                    view.means_name(offer.attacker, offer.means)
                } else {
                    "something"
                },
            );
            (
                format!(
                    "Reaction! {attacker} attacks {name} with {means}. Answer with a power below, or pass."
                ),
                theme::GOLD,
            )
        }
        _ if view.unit(unit).progress().is_some() && !view.turn.budget.worked => (
            format!("{name} is in the middle of a long power. Continue it, or it is broken off."),
            theme::GOLD,
        ),
        // The board finishes a frame before the reach is worked out.
        _ if !selection.is_prepared() => (String::new(), theme::TEXT),
        _ if view.turn.budget.action_spent => {
            let next = if selection.reach.len() > 1 { "Walk on, or end" } else { "End" };
            (
                format!("{name} has used the action. {next} the turn when you are ready."),
                theme::TEXT,
            )
        }
        _ if selection.reach.len() <= 1 => (
            format!("{name}'s turn. {name} cannot walk, but can act or end the turn."),
            theme::TEXT,
        ),
        _ => (
            format!(
                "{name}'s turn. {click} a lit cell to walk, or an enemy to attack it, or choose a power below."
            ),
            theme::TEXT,
        ),
    }
}
