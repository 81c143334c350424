//! Whom to credit with the HP that a condition takes. Its events name no source, so that is worked out from those before.

use crate::{
    content::{Condition, Effect, Level, Mode, PowerId, conditions_given},
    rules::{EffectId, Event, UnitId},
};

/// A unit, and what it used, as a place among the tally's means.
pub(super) type Source = (UnitId, usize);

struct Lasting {
    effect: EffectId,
    caster: UnitId,
    power: PowerId,
    target: Option<UnitId>,
}

pub(super) struct Blame<'l> {
    level: &'l Level,
    /// For each power and then each piece of gear, the conditions that it gives and that take HP.
    draining: Vec<Vec<Condition>>,
    active: Option<UnitId>,
    /// Of the means that give such a condition: those that have acted in this turn, and those that last.
    acted: Vec<Source>,
    lasting: Vec<Lasting>,
    /// The oldest first.
    inflicted: Vec<(UnitId, Condition, Option<Source>)>,
}

impl<'l> Blame<'l> {
    pub fn new(level: &'l Level) -> Self {
        let library = &level.library;
        let of_modes = |modes: &[Mode]| {
            let given = modes.iter().flat_map(conditions_given);
            given.filter(|&condition| library.condition(condition).hp_loss.is_some()).collect()
        };
        let powers = library.powers().iter().map(|power| of_modes(&power.modes));
        let gear = library.gear.iter().map(|gear| of_modes(gear.usage.as_slice()));
        Self {
            level,
            draining: powers.chain(gear).collect(),
            active: None,
            acted: Vec::new(),
            lasting: Vec::new(),
            inflicted: Vec::new(),
        }
    }

    pub fn begin(&mut self) {
        self.active = None;
        self.acted.clear();
        self.lasting.clear();
        self.inflicted.clear();
    }

    fn note_act(&mut self, unit: UnitId, means: usize) {
        if !self.draining[means].is_empty() {
            self.acted.push((unit, means));
        }
    }

    pub fn note(&mut self, event: &Event) {
        match *event {
            Event::TurnBegan { unit } => {
                self.active = Some(unit);
                self.acted.clear();
            }
            Event::Used { unit, power, .. } => self.note_act(unit, power.0),
            Event::UsedItem { unit, thing, .. } => {
                if let Some(gear) = self.level.things[thing.0].gear {
                    self.note_act(unit, self.level.library.powers().len() + gear);
                }
            }
            Event::Sustained { effect, unit, power, target }
                if !self.draining[power.0].is_empty() =>
            {
                self.lasting.push(Lasting { effect, caster: unit, power, target });
            }
            // Of two casters of one power, the likelier is the one that holds the target, or else whose turn it is.
            Event::Triggered { power, target } => {
                let likeliest =
                    (self.lasting.iter().filter(|own| own.power == power)).max_by_key(|own| {
                        (own.target == Some(target), Some(own.caster) == self.active)
                    });
                self.acted.extend(likeliest.map(|own| (own.caster, power.0)));
            }
            // A power may act once more as it ends.
            Event::Ended { effect, unit, power, .. } => {
                self.lasting.retain(|own| own.effect != effect);
                self.note_act(unit, power.0);
            }
            Event::Afflicted { unit, condition } => {
                let gives = |&&(_, means): &&Source| self.draining[means].contains(&condition);
                let source = self.acted.iter().rfind(gives).copied();
                self.inflicted.push((unit, condition, source));
            }
            Event::Recovered { unit, condition } => {
                self.inflicted.retain(|&(bearer, own, _)| (bearer, own) != (unit, condition))
            }
            _ => {}
        }
    }

    /// `None` for a condition that was there before the first event.
    pub fn source_of(&self, unit: UnitId, condition: Condition) -> Option<Source> {
        let attaches = |effect: &Effect| matches!(effect, Effect::Attach { conditions, .. } if conditions.contains(&condition));
        let holds = |own: &&Lasting| {
            own.target == Some(unit)
                && self.level.library.power(own.power).modes.iter().any(|mode| mode.has(attaches))
        };
        let inflicted =
            self.inflicted.iter().find(|&&(bearer, own, _)| (bearer, own) == (unit, condition));
        inflicted
            .and_then(|&(.., source)| source)
            .or_else(|| self.lasting.iter().find(holds).map(|own| (own.caster, own.power.0)))
    }
}
