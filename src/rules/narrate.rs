//! Events in words, for the log and the terminal alike.

use super::{
    Ending, Event, Handling, Impulse, Modifier, Motion, Purpose, Roll, Ruling, ThingId, UnitId,
    View, Why, state::Fate,
};
use crate::{
    content::{Goal, Objective, PowerId},
    grid::Spot,
};

impl View<'_> {
    pub fn narrate(&self, event: &Event) -> String {
        let name = |unit: &UnitId| self.name_of(*unit);
        let thing = |thing: &ThingId| &self.thing(*thing).name;
        let title = |power: &PowerId| &self.library().power(*power).name;
        let aimed = |unit: &UnitId, target: &Option<UnitId>, at: &Spot| match target {
            Some(target) if target == unit => String::new(),
            Some(target) => format!(" on {}", name(target)),
            None => format!(" at {at}"),
        };
        match event {
            Event::RoundBegan { round } => format!("Round {round}"),
            Event::TurnBegan { unit } => format!("{}'s turn", name(unit)),
            Event::TurnLost { unit, condition } => {
                format!("{} is {} and loses the turn.", name(unit), condition.name().to_lowercase())
            }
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
                    Motion::Walk if self.units.get(unit.0).is_some_and(|unit| unit.height > 0) => {
                        "flies"
                    }
                    Motion::Walk => "walks",
                    Motion::Push => "is forced",
                    Motion::Teleport => "teleports",
                    Motion::Carry => "is carried",
                };
                let to = path.last().unwrap_or(from);
                let end = if to == from && path.len() > 1 {
                    "and back".into()
                } else {
                    format!("to {to}")
                };
                format!("{} {verb} from {from} {end}.", name(unit))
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
            Event::MayCounter { unit, by, power } => {
                format!("{} starts {}, and {} may counter it.", name(by), title(power), name(unit))
            }
            Event::Opposed { unit, power, psi, left } => {
                format!("{} spends {psi} psi against {}, leaving {left}.", name(unit), title(power))
            }
            Event::FellShort { unit } => format!("{} has spent too little.", name(unit)),
            Event::Countered { unit, by, power } => {
                format!("{} counters {}'s {}.", name(by), name(unit), title(power))
            }
            Event::OverManifested { unit } => {
                format!("{} over-manifests, and has 1 more limit this turn.", name(unit))
            }
            Event::Worked { unit, power, done, turns } => {
                format!("{} works on {}: turn {done} of {turns}.", name(unit), title(power))
            }
            Event::BrokeOff { unit, power } => {
                format!("{}'s {} is broken off, and costs nothing.", name(unit), title(power))
            }
            Event::DecoyHit { unit, left } => {
                format!("It was only a decoy of {}, who has {left} left.", name(unit))
            }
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
            Event::Bled { unit, condition, amount, hp } => format!(
                "{} is {} and loses {amount} HP, leaving {hp}.",
                name(unit),
                condition.name().to_lowercase()
            ),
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
                Fate::Escaped => format!("{} escapes.", name(unit)),
                Fate::Fallen => format!("{} falls into a pit.", name(unit)),
            },
            Event::Afflicted { unit, condition } => format!("{} is {condition}.", name(unit)),
            Event::ShruggedOff { unit, condition } => {
                format!("{} shrugs off being {condition}.", name(unit))
            }
            Event::Recovered { unit, condition } => {
                format!("{} is no longer {condition}.", name(unit))
            }
            Event::Sustained { unit, power, target, .. } => {
                let on = target
                    .filter(|target| target != unit)
                    .map(|target| format!(" on {}", name(&target)));
                match self.library().power(*power).discipline {
                    Some(_) => format!(
                        "{}'s {} takes hold{}.",
                        name(unit),
                        title(power),
                        on.unwrap_or_default()
                    ),
                    None => format!(
                        "{} sustains {}{}.",
                        name(unit),
                        title(power),
                        on.unwrap_or_default()
                    ),
                }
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
            Event::UsedItem { unit, thing: item, target, at, .. } => {
                format!("{} uses a {}{}.", name(unit), thing(item), aimed(unit, target, at))
            }
            Event::Fizzled { unit } => {
                format!("{} tries, but something unseen is in the way.", name(unit))
            }
            Event::Halted { unit } => format!("{} stops short, on finding an enemy.", name(unit)),
            Event::Struck { unit, location } => format!("It strikes {}'s {location}.", name(unit)),
            Event::Maimed { unit, locations } => {
                format!(
                    "{} loses the use of the {}.",
                    name(unit),
                    locations.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and the ")
                )
            }
            Event::Healed { unit, amount, hp } => {
                format!("{} heals {amount}, to {hp} HP.", name(unit))
            }
            Event::TooSoon { unit, power } => format!(
                "{} has helped {} within the minute, and gives no HP.",
                title(power),
                name(unit)
            ),
            Event::Climbed { unit, height: 0 } => format!("{} is on the ground.", name(unit)),
            Event::Climbed { unit, height } => format!("{} is {height} yd up.", name(unit)),
            Event::Fell { unit, yards } => format!("{} falls {yards} yd.", name(unit)),
            Event::Handled { unit, thing: item, handling, at, target } => {
                let place = target
                    .as_ref()
                    .map(|target| name(target).into())
                    .or(at.map(|at| at.to_string()))
                    .unwrap_or("somewhere unseen".into());
                let (unit, item) = (name(unit), thing(item));
                match handling {
                    Handling::Taken => format!("{unit} picks up the {item}."),
                    Handling::Dropped => format!("{unit} drops the {item}."),
                    Handling::Stored => format!("{unit} stores the {item} away."),
                    Handling::Fetched => format!("{unit} fetches the {item} out."),
                    Handling::Sent if unit == place => format!("{unit} takes the {item} in hand."),
                    Handling::Sent => format!("{unit} sends the {item} to {place}."),
                    Handling::Hurled => format!("{unit} hurls the {item}, which lands at {place}."),
                    Handling::Spent => format!("The {item} is used up."),
                    Handling::Destroyed => format!("The {item} is destroyed."),
                    Handling::Lost => format!("The {item} is lost in a pit."),
                }
            }
            Event::ThingMoved { thing: moved, from, path } => format!(
                "The {} moves from {from} to {}.",
                thing(moved),
                path.last().unwrap_or(from)
            ),
            Event::Slowed { thing: slowed, speed } if speed.micrometres() == 0 => {
                format!("The {} stops.", thing(slowed))
            }
            Event::Slowed { thing: slowed, speed } => {
                format!("The {} slows to {speed} a second.", thing(slowed))
            }
            Event::Rammed { unit, thing: prop } => {
                format!("The {} slams into {}.", thing(prop), name(unit))
            }
            Event::Chipped { at, amount, left } => {
                format!("The wall at {at} takes {amount}, leaving {left} HP.")
            }
            Event::LeverPulled { unit, at } => format!("{} works the lever at {at}.", name(unit)),
            Event::Unlocked { .. } => "The door's lock is undone.".into(),
            Event::Drifted { unit, to } => format!("{}'s astral form drifts to {to}.", name(unit)),
            Event::Found { unit, target } => {
                format!("{} finds the mind of {}.", name(unit), name(target))
            }
            Event::Compelled { unit, impulse } => format!(
                "{} {}.",
                name(unit),
                match impulse {
                    Impulse::Obeys => "does as was suggested",
                    Impulse::Balks => "sees no sense in the suggestion",
                    Impulse::Flees => "runs in fear",
                    Impulse::Idles => "stands bewildered",
                    Impulse::Wanders => "wanders off",
                    Impulse::LashesOut => "turns on whoever is nearest",
                    Impulse::Clears => "has a clear moment",
                }
            ),
            Event::Regained { unit, psi, left } => {
                format!("{} gains {psi} psi, to {left}.", name(unit))
            }
            Event::Drained { unit, psi, left } => {
                format!("{} gives up {psi} psi, leaving {left}.", name(unit))
            }
            Event::Waived { unit, power } => {
                format!("{} pays nothing for {}.", name(unit), title(power))
            }
            Event::Studied { unit, power } => {
                format!("{} has studied {}, a Rare skill.", name(unit), title(power))
            }
            Event::Advanced { unit, level } => {
                format!("{} advances, at level {level}.", name(unit))
            }
            Event::TimePassed { time, resting } => {
                format!("{time} passes{}.", if *resting { " in rest" } else { "" })
            }
            Event::Overruled { unit, ruling } => match ruling {
                Ruling::Hp(hp) => format!("The GM sets {} to {hp} HP.", name(unit)),
                Ruling::Psi(psi) => format!("The GM sets {} to {psi} psi.", name(unit)),
                Ruling::Place(at) => format!("The GM puts {} at {at}.", name(unit)),
                Ruling::Arrives(at) => format!("{} arrives at {at}.", name(unit)),
                Ruling::Order(place) => {
                    format!("{} is now number {place} in the order.", name(unit))
                }
                Ruling::Refund => format!("{} has the whole turn again.", name(unit)),
            },
            Event::Spotted { unit, at } => format!("{} is seen at {at}.", name(unit)),
            Event::LostSight { unit } => format!("{} is out of sight.", name(unit)),
            Event::ObjectiveDecided { objective } => format!(
                "It is decided by this: {}",
                self.describe_objective(&self.setting.objectives[*objective])
            ),
            Event::FightEnded { side: Some(side) } => {
                format!("The fight is won by {}.", self.setting.sides[side.0])
            }
            Event::FightEnded { side: None } => "The fight is a draw.".into(),
        }
    }

    /// Events that a side is told may name a unit that it could not see.
    pub fn name_of(&self, unit: UnitId) -> &str {
        self.units.get(unit.0).map_or("Someone", |unit| unit.name())
    }

    pub fn describe_objective(&self, Objective { side, goal }: &Objective) -> String {
        let side = &self.setting.sides[side.0];
        match goal {
            Goal::Reach { unit, .. } => format!(
                "{side} wins when {} reaches a marked cell.",
                unit.map_or("any of its units", |unit| self.name_of(unit))
            ),
            Goal::Survive { rounds } => format!("{side} wins by lasting {rounds} rounds."),
            Goal::Retrieve { item, cells } => {
                let item = self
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
            Goal::Protect { unit } => format!("{side} loses if {} goes down.", self.name_of(*unit)),
        }
    }

    /// "17 (d20 11 + 4 WIL + 2 Score)"
    pub fn show_roll(&self, roll: &Roll) -> String {
        let dice: Vec<String> =
            roll.dice.iter().map(|(sides, face)| format!("d{sides} {face}")).collect();
        let dropped = roll.dropped.map(|face| format!(" [{face} dropped]")).unwrap_or_default();
        let terms =
            format!("{}{dropped}{}", dice.join(" + "), self.show_modifiers(&roll.modifiers));
        if roll.dice.is_empty() && roll.modifiers.len() < 2 {
            roll.total.to_string()
        } else {
            format!("{} ({})", roll.total, terms.trim_start_matches(" + "))
        }
    }

    /// " + 4 WIL - 2 Wounded"
    pub fn show_modifiers(&self, modifiers: &[Modifier]) -> String {
        let term = |Modifier { why, amount }: &Modifier| {
            let label = match why {
                Why::Base => String::new(),
                Why::Stat(stat) => stat.to_string(),
                Why::HalfOf(stat) => format!("half {stat}"),
                Why::Score => "Score".into(),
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
                Why::Power(power) => self.library().power(*power).name.clone(),
            };
            format!(" {} {} {label}", if *amount < 0 { '-' } else { '+' }, amount.abs())
                .trim_end()
                .to_owned()
        };
        modifiers.iter().map(term).collect()
    }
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

fn cause(ending: Ending) -> &'static str {
    match ending {
        Ending::Dropped => "it is dropped",
        Ending::Lapsed => "it lapses",
        Ending::Unpaid => "there is no psi to pay for it",
        Ending::TimeUp => "its time is up",
        Ending::FocusLost => "focus is lost",
        Ending::Broken => "it is broken",
        Ending::Escaped => "its target is free",
        Ending::TargetGone => "its target is gone",
        Ending::OutOfRange => "it is out of range",
        Ending::Overruled => "the GM rules so",
        Ending::Spent => "it is used up",
        Ending::Dissipated => "it is dissipated",
        Ending::Replaced => "concentration goes elsewhere",
    }
}
