//! Events in words, for the log and the terminal alike.

use std::borrow::Cow;

use super::{
    event::Event,
    phrases::{self, Named},
    roll_words,
};
use crate::{
    content::{Goal, Objective},
    grid::Length,
    rules::view::fight::View,
};

/// Tells the events that led up to `now`, each with the names that units had at the time.
pub fn tell_each<T>(now: &View, events: &[Event], tell: impl Fn(&View, &Event) -> T) -> Vec<T> {
    let (mut then, mut told) = (Cow::Borrowed(now), Vec::with_capacity(events.len()));
    for event in events.iter().rev() {
        told.push(tell(&then, event));
        if let Event::PhaseBegan { unit, was, .. } = event
            && let Some(unit) = then.to_mut().units.get_mut(unit.0)
        {
            unit.identity = was;
        }
    }
    told.reverse();
    told
}

pub fn narrate(view: &View, event: &Event) -> String {
    /// Formats a sentence, with a name in place of each id that is listed after it.
    macro_rules! say {
    ($sentence:literal $(, $id:ident)*) => {{
        $(let $id = $id.name_in(view);)*
        format!($sentence)
    }};
}
    match *event {
        Event::RoundBegan { round } => say!("Round {round}"),
        Event::TurnBegan { unit } => say!("{unit}'s turn", unit),
        Event::TurnLost { unit, condition } => {
            say!("{unit} is {condition} and loses the turn.", unit, condition)
        }
        Event::TimePassed { time, resting: true } => say!("{time} passes in rest."),
        Event::TimePassed { time, resting: false } => say!("{time} passes."),
        Event::Compelled { unit, impulse } => {
            format!("{} {}.", view.name_of(unit), phrases::compulsion(impulse))
        }
        Event::Overruled { unit, ref ruling } => phrases::ruling(view.name_of(unit), ruling),
        Event::ObjectiveFailed { objective } => format!(
            "This can no longer be done: {}",
            describe_objective(view, &view.scenario.objectives[objective])
        ),
        Event::ObjectiveDecided { objective } => format!(
            "An objective decides the fight. {}",
            describe_objective(view, &view.scenario.objectives[objective])
        ),
        Event::FightEnded { side: Some(side) } => say!("The fight is won by {side}.", side),
        Event::FightEnded { side: None } => say!("The fight is a draw."),

        Event::Rolled { purpose, ref roll } => roll_words::amount(view, purpose, roll),
        Event::Check { purpose, ref roll, dc, passed } => {
            roll_words::check(view, purpose, roll, dc, passed)
        }
        Event::Contest { purpose, ref roll, ref against, won } => {
            roll_words::contest(view, purpose, [roll, against], won)
        }

        Event::Moved { unit, motion, from, ref path } => {
            phrases::movement(view, unit, motion, from, path)
        }
        Event::Shoved { unit, target } => say!("{unit} shoves {target}.", unit, target),
        Event::ShovedProp { unit, thing } => say!("{unit} shoves the {thing}.", unit, thing),
        Event::KeepsWatch { unit } => say!("{unit} goes on overwatch.", unit),
        Event::Dashed { unit } => say!("{unit} dashes.", unit),
        Event::Halted { unit } => say!("{unit} stops short, on finding an enemy.", unit),
        Event::Collided { unit, target: Some(target) } => {
            say!("{unit} slams into {target}.", unit, target)
        }
        Event::Collided { unit, target: None } => say!("{unit} slams into an obstacle.", unit),
        Event::Climbed { unit, height: 0 } => say!("{unit} is on the ground.", unit),
        Event::Climbed { unit, height } => say!("{unit} is {height} yd up.", unit),
        Event::Fell { unit, yards } => say!("{unit} falls {yards} yd.", unit),
        Event::Drifted { unit, to } => say!("{unit}'s astral form drifts to {to}.", unit),

        Event::Attacked { unit, ref weapon, target: Some(target), .. } => {
            say!("{unit} attacks {target} with {weapon}.", unit, target)
        }
        Event::Attacked { unit, ref weapon, at, .. } => {
            say!("{unit} attacks {at} with {weapon}.", unit)
        }
        Event::Offered { unit } => say!("{unit} may react.", unit),
        Event::Passed { unit } => say!("{unit} does not react.", unit),
        Event::Fizzled { unit } => say!("{unit} tries, but something unseen is in the way.", unit),
        Event::DecoyHit { unit, left } => {
            say!("It was only a decoy of {unit}, who has {left} left.", unit)
        }
        Event::Struck { unit, location } => say!("It strikes {unit}'s {location}.", unit),
        Event::Soaked { power, amount, left, .. } => {
            say!("{power} soaks {amount}, leaving {left}.", power)
        }
        Event::Chipped { at, amount, left } => {
            say!("The wall at {at} takes {amount}, leaving {left} HP.")
        }
        Event::Damaged { unit, kind, amount, ref reductions, hp, .. } => {
            let arithmetic = roll_words::arithmetic(view, amount, reductions);
            say!("{unit} takes {amount} {kind} damage{arithmetic}, leaving {hp} HP.", unit)
        }
        Event::Bled { unit, condition, amount, hp } => {
            say!("{unit} is {condition} and loses {amount} HP, leaving {hp}.", unit, condition)
        }
        Event::Maimed { unit, ref locations } => {
            say!("{unit} loses the use of the {locations}.", unit, locations)
        }
        Event::Downed { unit, fate } => format!("{} {}.", view.name_of(unit), phrases::fate(fate)),
        Event::Healed { unit, amount, hp } => say!("{unit} heals {amount}, to {hp} HP.", unit),
        Event::TooSoon { unit, power } => {
            say!("{power} has helped {unit} within the minute, and gives no HP.", unit, power)
        }
        Event::Bound { unit, target } => say!("{unit} binds {target}'s wound.", unit, target),
        Event::Afflicted { unit, condition } => say!("{unit} is {condition}.", unit),
        Event::ShruggedOff { unit, condition } => {
            say!("{unit} shrugs off being {condition}.", unit)
        }
        Event::Recovered { unit, condition } => say!("{unit} is no longer {condition}.", unit),

        Event::Used { unit, power, mode, target, at, .. } => {
            let (mode, aim) =
                (phrases::mode(view, power, mode), phrases::aim(view, unit, target, at));
            say!("{unit} uses {power}{mode}{aim}.", unit, power)
        }
        Event::Sustained { unit, power, target, .. } => {
            phrases::sustaining(view, unit, power, target)
        }
        Event::Triggered { power, target } => say!("{power} acts on {target}.", power, target),
        Event::Marked { unit, power, lapsing: true } => {
            say!("{unit} will stop paying for {power}.", unit, power)
        }
        Event::Marked { unit, power, lapsing: false } => {
            say!("{unit} will keep up {power}.", unit, power)
        }
        Event::Ended { unit, power, ending, .. } => {
            say!("{unit}'s {power} ends: {ending}.", unit, power, ending)
        }
        Event::Paid { unit, power, psi, left } => {
            say!("{unit} pays {psi} psi for {power}, leaving {left}.", unit, power)
        }
        Event::Waived { unit, power } => say!("{unit} pays nothing for {power}.", unit, power),
        Event::Regained { unit, psi, left } => say!("{unit} gains {psi} psi, to {left}.", unit),
        Event::Drained { unit, psi, left } => {
            say!("{unit} gives up {psi} psi, leaving {left}.", unit)
        }
        Event::Studied { unit, power } => {
            say!("{unit} has studied {power}, a Rare skill.", unit, power)
        }
        Event::PhaseBegan { ref text, .. } => text.clone(),
        Event::Advanced { unit, level } => say!("{unit} advances, at level {level}.", unit),

        Event::MayCounter { unit, by, power } => {
            say!("{by} starts {power}, and {unit} may counter it.", unit, by, power)
        }
        Event::Opposed { unit, power, psi, left } => {
            say!("{unit} spends {psi} psi against {power}, leaving {left}.", unit, power)
        }
        Event::FellShort { unit } => say!("{unit} has spent too little.", unit),
        Event::Countered { unit, by, power } => {
            say!("{by} counters {unit}'s {power}.", unit, by, power)
        }
        Event::OverManifested { unit } => {
            say!("{unit} over-manifests, and has 1 more limit this turn.", unit)
        }
        Event::Worked { unit, power, done, turns } => {
            say!("{unit} works on {power}: turn {done} of {turns}.", unit, power)
        }
        Event::BrokeOff { unit, power } => {
            say!("{unit}'s {power} is broken off, and costs nothing.", unit, power)
        }

        Event::UsedItem { unit, thing, target, at, .. } => {
            let aim = phrases::aim(view, unit, target, at);
            say!("{unit} uses a {thing}{aim}.", unit, thing)
        }
        Event::Handled { unit, thing, handling, at, target } => {
            phrases::handling(view, unit, thing, handling, at, target)
        }
        Event::ThingMoved { thing, from, ref path } => {
            let to = path.last().unwrap_or(&from);
            say!("The {thing} moves from {from} to {to}.", thing)
        }
        Event::Slowed { thing, speed: Length::ZERO } => say!("The {thing} stops.", thing),
        Event::Slowed { thing, speed } => say!("The {thing} slows to {speed} a second.", thing),
        Event::Rammed { unit, thing } => say!("The {thing} slams into {unit}.", unit, thing),
        Event::DoorMoved { unit, open: true, .. } => say!("{unit} opens a door.", unit),
        Event::DoorMoved { unit, open: false, .. } => say!("{unit} closes a door.", unit),
        Event::LeverPulled { unit, at } => say!("{unit} works the lever at {at}.", unit),
        Event::Unlocked { .. } => say!("The door's lock is undone."),

        Event::Found { unit, target } => say!("{unit} finds the mind of {target}.", unit, target),
        Event::Spotted { unit, at } => say!("{unit} is seen at {at}.", unit),
        Event::LostSight { unit } => say!("{unit} is out of sight.", unit),
    }
}

pub fn describe_objective(view: &View, Objective { side, goal }: &Objective) -> String {
    let side = &view.scenario.sides[side.0];
    match goal {
        Goal::Reach { unit, .. } => format!(
            "{side} wins when {} reaches a marked cell.",
            unit.map_or("any of its units", |unit| view.name_of(unit))
        ),
        Goal::Survive { rounds } => format!("{side} wins by lasting {rounds} rounds."),
        Goal::Retrieve { item, cells } => {
            let item = view
                .things
                .iter()
                .find(|thing| thing.id == *item)
                .map_or(item, |thing| &thing.name);
            format!(
                "{side} wins by {}.",
                if cells.is_empty() {
                    format!("taking the {item}")
                } else {
                    format!("having a unit hold the {item} in a marked cell")
                }
            )
        }
        Goal::Protect { unit } => format!("{side} loses if {} goes down.", view.name_of(*unit)),
    }
}
