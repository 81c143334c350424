//! A request for real dice in words: whose roll it is, for what, and against what.

use super::{DiceRequest, Session};
use crate::rules::{Event, Purpose, Roll, UnitId, View, Viewer, narration, roll_words, topic};

/// What one viewer is told of a roll that waits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DiceWords {
    /// What has come of the command so far. A side is told none of it.
    pub story: Vec<String>,
    /// "Mara rolls 2d12: an attack (Mind Thrust)"
    pub headline: String,
    /// "Against Kit's 14. The game adds 3 INT + 2 psionics."
    pub terms: String,
    /// The others whom it is about, as far as the viewer sees them.
    pub others: Vec<UnitId>,
}

/// A roll's place in the event that tells of it.
struct EventRoll<'e> {
    purpose: Purpose,
    own: &'e Roll,
    other: Option<&'e Roll>,
    /// The other roll came first.
    is_answer: bool,
    dc: Option<i32>,
}

impl<'e> EventRoll<'e> {
    fn of(unit: UnitId, event: &'e Event) -> Option<Self> {
        let plain = |&purpose: &Purpose, own| Self {
            purpose,
            own,
            other: None,
            is_answer: false,
            dc: None,
        };
        let rolls = |roll: &Roll| roll.unit == unit && !roll.dice.is_empty();
        match event {
            Event::Rolled { purpose, roll } if rolls(roll) => Some(plain(purpose, roll)),
            Event::Check { purpose, roll, dc, .. } if rolls(roll) => {
                Some(Self { dc: Some(*dc), ..plain(purpose, roll) })
            }
            Event::Contest { purpose, roll, against, .. } if rolls(roll) => {
                Some(Self { other: Some(against), ..plain(purpose, roll) })
            }
            Event::Contest { purpose, roll, against, .. } if rolls(against) => {
                Some(Self { other: Some(roll), is_answer: true, ..plain(purpose, against) })
            }
            _ => None,
        }
    }

    fn topic(&self) -> &'static str {
        match (self.purpose, self.is_answer) {
            (Purpose::Attack, true) => topic(Purpose::Defence),
            (Purpose::Resist | Purpose::Unnoticed, true) => "to resist",
            (Purpose::Escape, true) => "to break free",
            (Purpose::Escape, false) => "to keep its grip",
            (purpose, _) => topic(purpose),
        }
    }

    /// The unit whose weapon or power called for the roll, if any did.
    fn user(&self) -> Option<UnitId> {
        use Purpose::{Attack, Damage, Decoy, Healing, Location, Resist, Skill, Unnoticed};
        [Attack, Damage, Decoy, Healing, Location, Resist, Skill, Unnoticed]
            .contains(&self.purpose)
            .then(|| self.other.filter(|_| self.is_answer).unwrap_or(self.own).unit)
    }
}

impl DiceRequest {
    /// The name of what `user` is acting with.
    fn means_of<'v>(&'v self, all: &'v View, user: UnitId) -> Option<&'v str> {
        let this_turn =
            self.before.iter().rev().take_while(|event| !matches!(event, Event::TurnBegan { .. }));
        let mut named = this_turn.filter_map(|event| match *event {
            Event::Attacked { unit, ref weapon, .. } if unit == user => Some(weapon),
            Event::Used { unit, power, .. } if unit == user => {
                Some(&all.library().power(power).name)
            }
            Event::UsedItem { unit, thing, .. } if unit == user => Some(&all.thing(thing).name),
            Event::Triggered { power, .. } => Some(&all.library().power(power).name),
            _ => None,
        });
        let offer = all.turn.offer.filter(|offer| offer.attacker == user && !offer.is_overwatch);
        named.next().map(String::as_str).or(offer.map(|offer| all.means_name(user, offer.means)))
    }
}

impl Session {
    pub fn question_words(&self, viewer: Viewer) -> Option<DiceWords> {
        let (question, view, all) = (self.question()?, self.view(viewer), self.view(Viewer::All));
        let is_seen = |unit: UnitId| view.units.get(unit.0).is_some_and(|unit| unit.is_seen());
        let name = |unit: UnitId| if is_seen(unit) { view.name_of(unit) } else { "Someone" };
        let shows_numbers =
            |unit: UnitId| is_seen(unit) && !self.table_view.hides_numbers_of(&view, unit);
        let mut words = DiceWords {
            headline: format!("{} rolls {}", name(question.unit), question.dice),
            ..DiceWords::default()
        };
        if viewer == Viewer::All {
            words.story.extend(question.before.iter().map(|event| narration::narrate(&all, event)));
        }
        let mut parts =
            question.after.iter().filter_map(|event| EventRoll::of(question.unit, event));
        let Some(part) = parts.next() else { return Some(words) };
        words.headline += &format!(": {}", part.topic());
        if part.purpose == Purpose::Unnoticed && viewer != Viewer::All {
            return Some(words);
        }
        let user = part.user().filter(|&user| is_seen(user) && view.commands(user));
        if let Some(means) = user.and_then(|user| question.means_of(&all, user)) {
            words.headline += &format!(" ({means})");
        }

        // One d20 serves for all whom an area catches.
        let shares_die = |next: &EventRoll| {
            !part.is_answer
                && matches!(part.own.dice[..], [(20, _)])
                && (next.purpose, next.is_answer, &next.own.dice)
                    == (part.purpose, false, &part.own.dice)
        };
        let others = parts.filter(shares_die).filter_map(|next| next.other);
        let others: Vec<&Roll> =
            part.other.into_iter().chain(others.filter(|other| is_seen(other.unit))).collect();
        let target = |other: &&Roll| match other.dice[..] {
            _ if !shows_numbers(other.unit) => name(other.unit).to_owned(),
            [(sides, _)] if !part.is_answer => {
                let bonus: i32 = other.modifiers.iter().map(|modifier| modifier.amount).sum();
                format!("{}'s d{sides}{bonus:+}", name(other.unit))
            }
            _ => format!("{}'s {}", name(other.unit), other.total),
        };
        let mut against: Vec<String> = others.iter().map(target).collect();
        against.extend(part.dc.map(|dc| format!("DC {dc}")));
        words.others.extend(others.iter().map(|other| other.unit).filter(|&unit| is_seen(unit)));
        let is_area = question.before.iter().rev().find_map(|event| match event {
            Event::Used { cells, .. } | Event::UsedItem { cells, .. } => Some(cells.len() > 1),
            Event::TurnBegan { .. } => Some(false),
            _ => None,
        });
        if part.purpose == Purpose::Damage && is_area == Some(true) {
            against.push("those in the area".into());
        } else if matches!(part.purpose, Purpose::Damage | Purpose::Collision) {
            let victim = question.after.iter().find_map(|event| match *event {
                Event::Damaged { unit, .. } => Some(unit),
                _ => None,
            });
            words.others.extend(victim.filter(|&unit| is_seen(unit)));
            against.extend(words.others.iter().map(|&unit| name(unit).to_owned()));
        }

        let added = roll_words::show_modifiers(&all, &part.own.modifiers);
        let sentences = [
            (!against.is_empty()).then(|| format!("Against {}.", against.join(", "))),
            question.disadvantage.then(|| "Disadvantage: the highest die is dropped.".into()),
            (!added.is_empty() && shows_numbers(question.unit))
                .then(|| format!("The game adds {}.", added.trim_start_matches(" + ").trim())),
        ];
        words.terms = Vec::from_iter(sentences.into_iter().flatten()).join(" ");
        Some(words)
    }
}
