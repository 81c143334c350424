//! A refusal as a person would put it to the player, with names, and with its cause.

use crate::{
    content::{Focus, Time},
    rules::{Refusal, UnitView, View},
};

/// With no capital and no full stop.
pub fn explain_refusal(view: &View, unit: &UnitView, refusal: Refusal) -> String {
    let name = unit.name();
    let kept_up = |least: Focus| {
        let powers = view.sustained_by(unit.id).filter(|own| own.sustained.focus >= least);
        powers
            .map(|own| view.library().power(own.sustained.power).name.as_str())
            .collect::<Vec<_>>()
            .join(" and ")
    };
    match refusal {
        Refusal::NoTime(Time::Action | Time::Rounds(_)) => {
            format!("{name} has already used this turn's action")
        }
        Refusal::NoTime(Time::Minor) => format!("{name} has already used this turn's minor action"),
        Refusal::NoTime(Time::WholeTurn) => {
            format!("that takes a whole turn, and {name} has used part of this one")
        }
        Refusal::NoTime(Time::Reaction) => {
            format!("that is a reaction, and will be offered when {name} is attacked")
        }
        Refusal::Condition(condition) => format!("{name} can't do that while {condition}"),
        Refusal::Focused(focus) if kept_up(focus).is_empty() => {
            format!(
                "{name} can't do that until next turn, having just let go of a power that took full focus"
            )
        }
        Refusal::Focused(focus) => {
            format!("{name} can't do that while keeping up {}", kept_up(focus))
        }
        Refusal::MovedTooFar(Focus::C3) => {
            format!("{name} has moved, and that needs a turn of standing still")
        }
        Refusal::MovedTooFar(_) => {
            format!("{name} has walked too far: that allows half a move at most")
        }
        Refusal::FocusFull(1 | 2) => {
            format!("{name}'s mind is busy with {}, so drop that first", kept_up(Focus::C1))
        }
        Refusal::NotEnoughPsi { cost, left } => {
            format!("that costs {cost} psi, and {name} has {left}")
        }
        Refusal::OverPsionicLimit(limit) => {
            format!("{name} can put at most {limit} points into one power")
        }
        Refusal::NoUsesLeft => format!("{name} can't use that again before a full rest"),
        Refusal::PraxisOnly => format!(
            "{name} has used a power this turn, and only one that costs nothing can go with it"
        ),
        Refusal::TurnBegun => format!("{name} can over-manifest only before doing anything else"),
        Refusal::TooHeavy(most) => format!("that is too heavy: {name} can manage {most} at most"),
        Refusal::TooLarge => format!("{name} can't shove someone larger"),
        Refusal::TooFar => format!("{name} can't walk that far this turn"),
        Refusal::NoWay => format!("{name} has no way to get there"),
        Refusal::Unseen => format!("{name} can't see that cell"),
        other => other.to_string(),
    }
}
