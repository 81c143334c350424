//! The words that rise from a token.

use bevy_egui::egui::Color32;

use super::theme;
use crate::{
    content::{Condition, PowerId},
    rules::{Event, GmChange, Purpose, UnitId, View},
};

pub fn caption(view: &View, event: &Event) -> Option<(UnitId, String, Color32)> {
    let power = |power: PowerId| view.library().power(power);
    Some(match *event {
        Event::Used { unit, power: id, .. } => {
            (unit, power(id).name.clone(), theme::power(view, id))
        }
        Event::Contest { purpose, ref against, won: false, .. } => {
            let word = match purpose {
                Purpose::Attack => "Miss",
                Purpose::Escape => "Breaks free",
                _ => "Resists",
            };
            (against.unit, word.into(), theme::TEXT)
        }
        Event::Damaged { unit, amount: 0, .. } => (unit, "No harm".into(), theme::TEXT),
        Event::Damaged { unit, amount, kind, .. } => {
            (unit, format!("-{amount}"), theme::damage(kind))
        }
        Event::Bled { unit, amount, .. } => (unit, format!("-{amount}"), theme::HARM),
        Event::Collided { unit, .. } => (unit, "Slam".into(), theme::GOLD),
        Event::Afflicted { unit, condition } => {
            (unit, condition.to_string(), theme::condition(view, condition))
        }
        Event::TurnLost { unit, .. } => (unit, "Loses the turn".into(), theme::GOLD),
        Event::Healed { unit, amount, .. } => (unit, format!("+{amount}"), theme::GOOD),
        Event::Regained { unit, psi, .. } => (unit, format!("+{psi} psi"), theme::PSI),
        Event::Struck { unit, location } => (unit, location.to_string(), theme::GOLD),
        Event::Maimed { unit, .. } => (unit, "Disabled".into(), theme::HARM),
        Event::Fizzled { unit } => (unit, "Blocked by something unseen".into(), theme::HARM),
        Event::Halted { unit } => (unit, "Enemy!".into(), theme::GOLD),
        Event::Compelled { unit, impulse } => (
            unit,
            format!("{impulse:?}").replace("sOut", "s out"),
            theme::condition(view, Condition::CONFUSED),
        ),
        Event::Handled { unit, thing, .. } => (unit, view.thing(thing).name.clone(), theme::GOOD),
        Event::MayCounter { by, power: id, .. } => {
            (by, format!("Starts {}", power(id).name), theme::MUTED)
        }
        Event::Opposed { unit, power: id, .. } => {
            (unit, format!("Fights {}", power(id).name), theme::PSI)
        }
        Event::Countered { unit, .. } => (unit, "Countered".into(), theme::GOLD),
        Event::FellShort { unit } => (unit, "Too few points".into(), theme::TEXT),
        Event::Check {
            purpose: Purpose::Counter | Purpose::Dissipate | Purpose::Manifest,
            ref roll,
            passed: false,
            ..
        } => (roll.unit, "Fails".into(), theme::TEXT),
        Event::OverManifested { unit } => (unit, "Over-manifests".into(), theme::HARM),
        Event::BrokeOff { unit, .. } => (unit, "Broken off".into(), theme::MUTED),
        Event::DecoyHit { unit, .. } => (unit, "A decoy".into(), theme::TEXT),
        Event::Drained { unit, psi, .. } => (unit, format!("-{psi} psi"), theme::PSI),
        Event::Overruled { unit, ruling: GmChange::Arrives(_) } => {
            (unit, "Arrives".into(), theme::GOLD)
        }
        Event::Shoved { unit, .. } | Event::ShovedProp { unit, .. } => {
            (unit, "Shove".into(), theme::TEXT)
        }
        Event::KeepsWatch { unit } => (unit, "Overwatch".into(), theme::GOLD),
        Event::Dashed { unit } => (unit, "Dash".into(), theme::TEXT),
        Event::Ended { unit, power: id, .. } => {
            (unit, format!("{} ends", power(id).name), theme::MUTED)
        }
        _ => return None,
    })
}
