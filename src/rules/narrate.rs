//! Events in words, for the log and the terminal alike.

use super::{Ending, Event, Modifier, Motion, Purpose, Roll, UnitId, View, Why, state::Fate};
use crate::{content::PowerId, grid::Spot};

impl View<'_> {
    pub fn narrate(&self, event: &Event) -> String {
        let name = |unit: &UnitId| self.unit(*unit).name();
        let title = |power: &PowerId| &self.library().power(*power).name;
        let aimed = |unit: &UnitId, target: &Option<UnitId>, at: &Spot| match target {
            Some(target) if target == unit => String::new(),
            Some(target) => format!(" on {}", name(target)),
            None => format!(" at {at}"),
        };
        match event {
            Event::RoundBegan { round } => format!("Round {round}"),
            Event::TurnBegan { unit } => format!("{}'s turn", name(unit)),
            Event::TurnLost { unit } => format!("{} is stunned and loses the turn.", name(unit)),
            Event::Rolled { purpose, roll } => {
                format!("{} rolls {}: {}.", name(&roll.unit), topic(*purpose), self.show_roll(roll))
            }
            Event::Contest { purpose, roll, against, won } => {
                let verdict = match (purpose, won) {
                    (Purpose::Attack, true) => "Hit",
                    (Purpose::Attack, false) => "Miss",
                    (Purpose::Escape, true) => "Still in its grip",
                    (Purpose::Escape, false) => "Broke free",
                    (_, true) => "Not resisted",
                    (_, false) => "Resisted",
                };
                let side = |roll: &Roll| format!("{} {}", name(&roll.unit), self.show_roll(roll));
                format!("{verdict}: {} against {}.", side(roll), side(against))
            }
            Event::Check { purpose, roll, dc, passed } => {
                let verdict = if *passed { "passes" } else { "fails" };
                format!(
                    "{} {verdict} {}: {}, needing {dc}.",
                    name(&roll.unit),
                    topic(*purpose),
                    self.show_roll(roll)
                )
            }
            Event::Moved { unit, motion, from, path } => {
                let verb = match motion {
                    Motion::Walk => "walks",
                    Motion::Push => "is pushed",
                    Motion::Teleport => "teleports",
                };
                format!("{} {verb} from {from} to {}.", name(unit), path.last().unwrap_or(from))
            }
            Event::Dashed { unit } => format!("{} dashes.", name(unit)),
            Event::DoorMoved { unit, open, .. } => {
                format!("{} {} a door.", name(unit), if *open { "opens" } else { "closes" })
            }
            Event::Bound { unit, target } => {
                format!("{} binds {}'s wound.", name(unit), name(target))
            }
            Event::Attacked { unit, weapon, target, at } => {
                let target =
                    target.as_ref().map_or_else(|| at.to_string(), |target| name(target).into());
                format!("{} attacks {target} with {weapon}.", name(unit))
            }
            Event::Used { unit, power, mode, target, at, .. } => {
                let mode = &self.library().power(*power).modes[*mode].name;
                let mode = if mode.is_empty() { String::new() } else { format!(" ({mode})") };
                format!("{} uses {}{mode}{}.", name(unit), title(power), aimed(unit, target, at))
            }
            Event::Triggered { power, target } => {
                format!("{} acts on {}.", title(power), name(target))
            }
            Event::Offered { unit } => format!("{} may react.", name(unit)),
            Event::Passed { unit } => format!("{} does not react.", name(unit)),
            Event::Paid { unit, power, psi, left } => {
                format!("{} pays {psi} psi for {}, leaving {left}.", name(unit), title(power))
            }
            Event::Soaked { power, amount, left, .. } => {
                format!("{} soaks {amount}, leaving {left}.", title(power))
            }
            Event::Damaged { unit, kind, amount, reductions, hp, .. } => {
                let before =
                    amount - reductions.iter().map(|modifier| modifier.amount).sum::<i32>();
                let working = match self.show_modifiers(reductions) {
                    terms if terms.is_empty() => terms,
                    terms => format!(" ({before}{terms})"),
                };
                format!("{} takes {amount} {kind} damage{working}, leaving {hp} HP.", name(unit))
            }
            Event::Bled { unit, amount, hp } => {
                format!("{} bleeds for {amount}, leaving {hp} HP.", name(unit))
            }
            Event::Collided { unit, target } => {
                format!(
                    "{} slams into {}.",
                    name(unit),
                    target.as_ref().map_or("an obstacle", name)
                )
            }
            Event::Downed { unit, fate } => match fate {
                Fate::Unconscious => format!("{} is knocked out.", name(unit)),
                Fate::Dead => format!("{} is killed.", name(unit)),
                Fate::Fallen => format!("{} falls into a pit.", name(unit)),
            },
            Event::Afflicted { unit, condition } => format!("{} is {condition}.", name(unit)),
            Event::ShruggedOff { unit, condition } => {
                format!("{} cannot be {condition} again so soon.", name(unit))
            }
            Event::Recovered { unit, condition } => {
                format!("{} is no longer {condition}.", name(unit))
            }
            Event::Sustained { unit, power, target, .. } => {
                let on = target
                    .filter(|target| target != unit)
                    .map(|target| format!(" on {}", name(&target)));
                format!("{} sustains {}{}.", name(unit), title(power), on.unwrap_or_default())
            }
            Event::Marked { unit, power, lapsing } => {
                format!(
                    "{} will {} {}.",
                    name(unit),
                    if *lapsing { "stop paying for" } else { "keep up" },
                    title(power)
                )
            }
            Event::Ended { unit, power, ending, .. } => {
                format!("{}'s {} ends: {}.", name(unit), title(power), cause(*ending))
            }
            Event::FightEnded { side: Some(side) } => {
                format!("The fight is won by {}.", self.setting.sides[side.0])
            }
            Event::FightEnded { side: None } => "The fight is a draw.".into(),
        }
    }

    /// "17 (d20 11 + 4 WIL + 2 Score)"
    pub fn show_roll(&self, roll: &Roll) -> String {
        let dice: Vec<String> =
            roll.dice.iter().map(|(sides, face)| format!("d{sides} {face}")).collect();
        let dropped = roll.dropped.map(|face| format!(" [{face} dropped]")).unwrap_or_default();
        let terms =
            format!("{}{dropped}{}", dice.join(" + "), self.show_modifiers(&roll.modifiers));
        format!("{} ({})", roll.total, terms.trim_start_matches(" + "))
    }

    /// " + 4 WIL - 2 Wounded"
    pub fn show_modifiers(&self, modifiers: &[Modifier]) -> String {
        let term = |Modifier { why, amount }: &Modifier| {
            let label = match why {
                Why::Base => String::new(),
                Why::Stat(stat) => stat.to_string(),
                Why::HalfOf(stat) => format!("half {stat}"),
                Why::Score => "Score".into(),
                Why::Talent(talent) => format!("{talent:?}"),
                Why::Cover => "cover".into(),
                Why::PsiDef => "Psi Def".into(),
                Why::Focus => "focus".into(),
                Why::Armor => "armor".into(),
                Why::Condition(condition) => condition.to_string(),
                Why::Power(power) => self.library().power(*power).name.clone(),
            };
            format!(" {} {} {label}", if *amount < 0 { '-' } else { '+' }, amount.abs())
                .trim_end()
                .to_owned()
        };
        modifiers.iter().map(term).collect()
    }
}

fn topic(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Initiative => "initiative",
        Purpose::Pool => "a psi pool",
        Purpose::Damage => "damage",
        Purpose::Collision => "collision damage",
        Purpose::Attack => "an attack",
        Purpose::Resist | Purpose::Escape => "a contest",
        Purpose::Stun => "a check against being stunned",
        Purpose::Focus => "a Will roll to keep focus",
    }
}

fn cause(ending: Ending) -> &'static str {
    match ending {
        Ending::Dropped => "it is dropped",
        Ending::Lapsed => "it lapses",
        Ending::Unpaid => "there is no psi to pay for it",
        Ending::TimeUp => "its time is up",
        Ending::FocusLost => "focus is lost",
        Ending::Broken => "it is broken",
        Ending::Escaped => "its target is free",
        Ending::TargetGone => "its target is down",
    }
}
