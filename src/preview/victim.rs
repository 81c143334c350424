//! The odds for one unit in words, for the board, the side panel and a legend.

use std::{collections::BTreeSet, fmt, ops::RangeInclusive};

use super::{Landing, Odds, Stop, UnitOdds, UnitResult, percent};
use crate::{
    content::{Condition, Psi, does_harm},
    grid::{Cell, Cover},
    rules::{Aim, Event, Purpose, Roll, UnitId, UnitView, View, aiming, roll_words},
};

/// What is in store for one unit that is caught, or that something else happens to.
#[derive(Clone, Debug)]
pub struct Victim {
    pub unit: UnitId,
    /// A friend who would be harmed.
    pub is_ally: bool,
    /// `None` for a unit that is not caught itself.
    pub cover: Option<Cover>,
    /// The same, where it changes the roll.
    pub cover_that_counts: Option<Cover>,
    /// A few characters, for the board.
    pub tag: String,
    /// The tag for a viewer who may know only the chance of the roll.
    discreet_tag: String,
    /// The roll that decides it, with its chance.
    pub working: Option<String>,
    /// Of that roll going the actor's way, in per cent.
    pub chance: Option<i32>,
    results: Vec<(Consequence, Likelihood)>,
    /// The chance that it goes down, in per cent.
    pub down: i32,
    /// The likeliest.
    pub landing: Option<Landing>,
    /// "about " where the figures are sampled, or the unit's sheet is a guess.
    pub about: &'static str,
    /// `None` where nothing can happen to it.
    pub odds: Option<UnitOdds>,
}

/// Something that may happen to a victim.
#[derive(Clone, Debug, PartialEq)]
enum Consequence {
    MovedTo(Cell),
    MayCounter,
    Other(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Likelihood {
    /// It is certain, or follows from the roll whose chance is told.
    Untold,
    Percent(i32),
    Hidden,
}

impl fmt::Display for Consequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MovedTo(cell) => write!(f, "moved to {cell}"),
            Self::MayCounter => f.write_str("may counter"),
            Self::Other(words) => f.write_str(words),
        }
    }
}

impl Victim {
    /// Those that `aim` catches, and then the others to whom anything happens.
    pub fn all(view: &View, actor: &UnitView, aim: Option<&Aim>, odds: &Odds) -> Vec<Self> {
        let caught = aim.map_or(&[][..], |aim| &aim.caught);
        // A plain shape is taken to be harmful.
        let is_hostile = aim.is_some_and(|aim| {
            (aim.effects.is_empty() && aim.area.is_some())
                || does_harm(view.library(), &aim.effects)
        });
        let others = odds.units.iter().map(|own| own.unit).filter(|&unit| {
            unit.0 < view.units.len() && caught.iter().all(|caught| caught.unit != unit)
        });
        let victim = |(unit, cover): (UnitId, Option<Cover>)| {
            let (own, seen) = (odds.of_unit(unit), view.unit(unit));
            let is_harmed = (is_hostile && cover.is_some())
                || own.is_some_and(|own| own.chance_of_harm(false) > 0.0);
            let about = if odds.is_exact && seen.is_seen() { "" } else { "about " };
            let words = own.map(|odds| Words { view, odds, about, is_actor: unit == actor.id });
            let victim = Self {
                unit,
                is_ally: is_harmed && actor.at.is_some() && !seen.opposes(actor),
                cover,
                cover_that_counts: cover.filter(|_| own.is_some_and(UnitOdds::heeds_cover)),
                tag: words.as_ref().map(|words| words.tag(true)).unwrap_or_default(),
                discreet_tag: words.as_ref().map(|words| words.tag(false)).unwrap_or_default(),
                working: words.as_ref().and_then(Words::working),
                chance: own.and_then(UnitOdds::test_chance).map(percent),
                results: Vec::from_iter(words.iter().flat_map(Words::results).map(
                    |(what, chance)| (what, chance.map_or(Likelihood::Untold, Likelihood::Percent)),
                )),
                landing: words.as_ref().and_then(|words| Some(words.landings().first()?.0)),
                down: own.map_or(0, |own| percent(own.chance_of(Condition::DOWN))),
                about,
                odds: own.cloned(),
            };
            (is_harmed
                || (cover.is_some() && aim.is_some_and(|aim| aim.area.is_some()))
                || victim.working.is_some()
                || !victim.results.is_empty())
            .then_some(victim)
        };
        let caught = caught.iter().map(|caught| (caught.unit, Some(caught.cover)));
        caught.chain(others.map(|unit| (unit, None))).filter_map(victim).collect()
    }

    /// Takes out what would give its stats or its HP away.
    pub fn hide_numbers(&mut self) {
        (self.working, self.down, self.odds) = (self.chance_in_words(), 0, None);
        self.tag.clone_from(&self.discreet_tag);
        for (_, chance) in &mut self.results {
            if let Likelihood::Percent(_) = chance {
                *chance = Likelihood::Hidden;
            }
        }
    }

    /// For one who is offered a counter, but cannot match the points.
    pub fn rule_out_counter(&mut self) {
        self.results.retain(|(what, _)| *what != Consequence::MayCounter);
    }

    /// Says how far it is moved, to the nearest cell, instead of where to.
    pub fn hide_coordinates(&mut self, view: &View) {
        let (grid, Some(from)) = (&view.map.grid, view.unit(self.unit).at) else { return };
        for (what, _) in &mut self.results {
            if let Consequence::MovedTo(to) = *what {
                let cells = (grid.millicells_apart(from, to) + 500) / 1000;
                *what = Consequence::Other(format!("moved {}", grid.show(cells * 1000)));
            }
        }
    }

    fn chance_in_words(&self) -> Option<String> {
        self.chance.map(|chance| format!("{}{chance}% to work", self.about))
    }

    /// "3-18 damage; Stunned (35%)"
    pub fn results(&self) -> String {
        let words = |(what, chance): &(Consequence, Likelihood)| match chance {
            Likelihood::Untold => what.to_string(),
            Likelihood::Hidden => format!("{what} (perhaps)"),
            Likelihood::Percent(chance) => format!("{what} ({}{chance}%)", self.about),
        };
        self.results.iter().map(words).collect::<Vec<_>>().join("; ")
    }

    /// "Runner (red), half cover: 65% to work; 3-18 damage"
    pub fn summary(&self, view: &View) -> String {
        self.summary_as(view, view.unit(self.unit).name())
    }

    /// As [`Self::summary`], with another name for the unit.
    pub fn summary_as(&self, view: &View, name: &str) -> String {
        let unit = view.unit(self.unit);
        let (side, ally) =
            (&view.scenario.sides[unit.side().0], if self.is_ally { ", ALLY" } else { "" });
        let down = (self.down > 0).then(|| format!("down {}{}%", self.about, self.down));
        let parts = self.chance_in_words().into_iter().chain([self.results()]).chain(down);
        let outcome = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ");
        let cover = self.cover.map_or("not caught".into(), |cover| cover.to_string());
        format!(
            "{name} ({side}{ally}), {cover}{}{outcome}",
            if outcome.is_empty() { "" } else { ": " }
        )
    }
}

struct Words<'w> {
    view: &'w View<'w>,
    odds: &'w UnitOdds,
    about: &'static str,
    is_actor: bool,
}

fn span(range: &RangeInclusive<i32>) -> String {
    if range.start() == range.end() {
        range.start().to_string()
    } else {
        format!("{}-{}", range.start(), range.end())
    }
}

impl Words<'_> {
    fn tag(&self, tells_chances: bool) -> String {
        // A chance that stands before damage is read as the chance of that damage.
        let is_sure = |(result, _): &(UnitResult, f64)| {
            result.damage.is_some() && !result.damage_follows_test
        };
        let test = self.odds.test_chance().filter(|_| !self.odds.results.iter().all(is_sure));
        let chance = test.map(|chance| format!("{}{}%", self.about, percent(chance)));
        let damage = match (self.odds.damage(true), self.later_damage()) {
            (Some(damage), Some(_)) => Some(format!("{}+ dmg", span(&damage))),
            (first, later) => first.or(later).map(|damage| format!("{} dmg", span(&damage))),
        };
        let healing = self.healing().map(|healing| format!("+{} HP", span(&healing)));
        let loss = self.other_loss().map(|loss| format!("-{} HP", span(&loss)));
        // A bare name is read as coming with the roll, or as certain where there is none.
        let implied = test.map_or(100, percent);
        let condition =
            self.new_conditions().first().and_then(|&(condition, chance)| match percent(chance) {
                own if own == implied => Some(condition.to_string()),
                own => tells_chances.then(|| format!("{condition} {}{own}%", self.about)),
            });
        let parts: Vec<String> =
            [chance, damage, loss, healing, condition].into_iter().flatten().take(2).collect();
        parts.join("  ")
    }

    /// "65% to hit: d20 + 4 REF, against d20 + 2 AGI"
    fn working(&self) -> Option<String> {
        let terms = |roll: &Roll| {
            let dice = match roll.dice[..] {
                [] => String::new(),
                [(sides, _)] => format!("d{sides}"),
                [(sides, _), ..] => format!("{}d{sides}", roll.dice.len()),
            };
            let worse = roll
                .dropped
                .map(|_| format!(" at a disadvantage{}", self.disadvantage_cause(roll.unit)))
                .unwrap_or_default();
            format!("{dice}{}{worse}", roll_words::show_modifiers(self.view, &roll.modifiers))
                .trim_start_matches(" + ")
                .to_owned()
        };
        let (verb, roll, against) = match self.odds.test.as_ref()? {
            Event::Contest { purpose: Purpose::Attack, roll, against, .. } => {
                match self.odds.before.status.decoys {
                    0 => ("hit", roll, terms(against)),
                    decoys => ("hit", roll, format!("{}, past {decoys} decoys", terms(against))),
                }
            }
            Event::Contest { roll, against, .. } => ("succeed", roll, terms(against)),
            Event::Check { roll, dc, .. } => ("succeed", roll, dc.to_string()),
            _ => return None,
        };
        Some(format!(
            "{}{}% to {verb}: {}, against {against}",
            self.about,
            percent(self.odds.test_chance()?),
            terms(roll)
        ))
    }

    /// Why a unit's attack is at a disadvantage.
    fn disadvantage_cause(&self, unit: UnitId) -> String {
        let Some(unit) = self.view.units.get(unit.0) else { return String::new() };
        let mut conditions = unit.traits.conditions.iter();
        let condition = conditions.find(|&own| self.view.library().condition(own).disadvantage);
        let enemy = || {
            aiming::crowded_by(self.view, unit)
                .map(|enemy| format!("{} is too close", self.view.name_of(enemy)))
        };
        condition
            .map(|own| own.to_string())
            .or_else(enemy)
            .map(|why| format!(" ({why})"))
            .unwrap_or_default()
    }

    fn results(&self) -> Vec<(Consequence, Option<i32>)> {
        let other = |what: &str| Consequence::Other(what.into());
        let chance = |holds: fn(&UnitResult) -> bool| self.odds.chance(holds);
        let mut all = self.changes();
        let landings = self.landings().into_iter().take(2);
        all.extend(landings.map(|(landing, chance)| (self.describe_landing(landing), chance)));
        all.extend([
            (other("struck in a collision"), chance(|result| result.is_slammed)),
            (other("falls"), chance(|result| result.falls)),
            (other("touches a hazard"), chance(|result| result.meets_hazard)),
        ]);
        if let Some(damage) = self.later_damage() {
            all.push((other(&format!("{} damage from that", span(&damage))), 1.0));
        }
        // These are told with no chance, if they can happen at all.
        all.extend([
            (other("may react"), chance(|result| result.may_react).ceil()),
            (Consequence::MayCounter, chance(|result| result.may_counter).ceil()),
        ]);
        let told = |(what, chance): (Consequence, f64)| match percent(chance) {
            0 => None,
            100 => Some((what, None)),
            chance => Some((what, Some(chance))),
        };
        all.into_iter().filter_map(told).collect()
    }

    /// To its HP, its conditions, its psi and its powers.
    fn changes(&self) -> Vec<(Consequence, f64)> {
        let (odds, before) = (self.odds, &self.odds.before.status);
        let mut parts = Vec::new();
        let mut tell = |chance: f64, what: String| parts.push((Consequence::Other(what), chance));
        let healing = self.healing().map(|healing| format!("heals {}", span(&healing)));
        for what in self.damage().into_iter().chain(healing) {
            tell(1.0, what);
        }
        if let Some(loss) = self.other_loss() {
            let chance = odds.chance(|result| result.other_loss(&odds.before) > 0);
            tell(chance, format!("loses {} HP", span(&loss)));
        }
        for (condition, chance) in self.new_conditions() {
            tell(chance, condition.to_string());
        }
        for &condition in
            before.conditions.iter().filter(|condition| !condition.follows_from_health())
        {
            tell(
                odds.chance(|result| result.status.fate.is_none() && !result.is(condition)),
                format!("no longer {condition}"),
            );
        }
        let new_boosts = |result: &UnitResult| {
            result.status.boosts.get(before.boosts.len()..).unwrap_or_default().to_vec()
        };
        for ((attribute, amount), chance) in odds.tally(new_boosts) {
            tell(chance, attribute.changed_by(amount));
        }
        for (hp, chance) in
            odds.tally(|result| Some(result.status.temp_hp - before.temp_hp).filter(|&hp| hp > 0))
        {
            tell(chance, format!("{hp} temporary HP"));
        }
        for (decoys, chance) in
            odds.tally(|result| Some(result.status.decoys).filter(|&decoys| decoys > before.decoys))
        {
            tell(chance, format!("{decoys} decoys"));
        }
        tell(
            odds.chance(|result| result.status.is_disabled && !before.is_disabled),
            "disabled there".into(),
        );
        for (psi, chance) in odds
            .spread(|result| result.status.psi - before.psi)
            .into_iter()
            .filter(|_| !self.is_actor)
        {
            if psi != Psi::ZERO {
                tell(
                    chance,
                    if psi > Psi::ZERO {
                        format!("gains {psi} psi")
                    } else {
                        format!("loses {} psi", Psi::ZERO - psi)
                    },
                );
            }
        }
        for (power, chance) in self.lost_powers() {
            tell(chance, format!("its {power} ends"));
        }

        parts
    }

    fn damage(&self) -> Option<String> {
        Some(match (self.odds.damage(true), self.odds.damage(false)) {
            (None, None) => return None,
            (Some(won), None) => format!("{} damage", span(&won)),
            (None, Some(lost)) => format!("{} damage if it fails", span(&lost)),
            (Some(won), Some(lost)) if won == lost => format!("{} damage either way", span(&won)),
            (Some(won), Some(lost)) => {
                format!("{} damage ({} if it fails)", span(&won), span(&lost))
            }
        })
    }

    fn later_damage(&self) -> Option<RangeInclusive<i32>> {
        self.odds.range(|result| Some(result.later_damage).filter(|&damage| damage > 0))
    }

    fn other_loss(&self) -> Option<RangeInclusive<i32>> {
        self.odds
            .range(|result| Some(result.other_loss(&self.odds.before)).filter(|&loss| loss > 0))
    }

    fn healing(&self) -> Option<RangeInclusive<i32>> {
        self.odds.range(|result| {
            Some(result.status.hp - self.odds.before.status.hp).filter(|&healed| healed > 0)
        })
    }

    /// The likeliest first.
    fn new_conditions(&self) -> Vec<(Condition, f64)> {
        let is_new = |condition: &Condition| {
            !condition.follows_from_health() && !self.odds.before.is(*condition)
        };
        let mut conditions = self.odds.tally(|result| {
            Vec::from_iter(result.status.conditions.iter().copied().filter(is_new))
        });
        conditions.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        conditions
    }

    /// Of what it keeps up or is working on now.
    fn lost_powers(&self) -> Vec<(&str, f64)> {
        self.odds.tally(|result| {
            let ended =
                result.ended.iter().filter(|&&(effect, ..)| self.view.effect(effect).is_some());
            let powers = ended.map(|&(_, power, _)| power).chain(result.broken_off);
            BTreeSet::from_iter(powers.map(|power| self.view.library().power(power).name.as_str()))
        })
    }

    /// Where an actor goes by its own choice is no news.
    fn landings(&self) -> Vec<(Landing, f64)> {
        let is_forced = !self.is_actor
            || self.odds.chance(|result| result.is_pushed || result.stop.is_some()) > 0.0;
        if is_forced { self.odds.landings() } else { Vec::new() }
    }

    fn describe_landing(&self, Landing { at, stop }: Landing) -> Consequence {
        Consequence::Other(match (stop, at) {
            (None, Some(cell)) => return Consequence::MovedTo(cell),
            (None, None) => unreachable!("a landing has a cell or a stop"),
            (Some(Stop::Obstacle), _) => "slammed into an obstacle".into(),
            (Some(Stop::Unit(other)), _) => format!("slammed into {}", self.view.name_of(other)),
            (Some(Stop::Pit), _) => "ends in a pit".into(),
        })
    }
}
