//! Finding what is wrong with a script without running it.

use std::borrow::Cow;

use super::script::{ScriptStep, ScriptTarget};
use crate::content::{Fault, Faults, Level, Place, UnitId};

impl ScriptStep {
    fn targets(&self) -> impl Iterator<Item = &ScriptTarget> {
        match self {
            Self::Use { at, to, .. } => [at.as_ref(), to.as_ref()],
            Self::React { at, .. } | Self::UseItem { at, .. } => [at.as_ref(), None],
            Self::Steer { to, .. } | Self::Dissipate { at: to, .. } | Self::PlaceProp(to, _) => {
                [Some(to), None]
            }
            _ => [None, None],
        }
        .into_iter()
        .flatten()
    }

    fn units_named(&self) -> Vec<&String> {
        match self {
            Self::Attack(unit)
            | Self::Punch(unit)
            | Self::Bind(unit)
            | Self::Pass(unit)
            | Self::ReactAttack { unit }
            | Self::Meditate(unit)
            | Self::Rolls(unit, _)
            | Self::SetHp(unit, _)
            | Self::SetPsi(unit, _)
            | Self::Afflict(unit, _)
            | Self::Cure(unit, _)
            | Self::Place(unit, _)
            | Self::EndPower { unit, .. }
            | Self::BreakFocus(unit)
            | Self::GiveTurn(unit)
            | Self::SetInitiative(unit, _)
            | Self::MoveInOrder(unit, _)
            | Self::SetSheet(unit, _)
            | Self::Kill(unit)
            | Self::Remove(unit)
            | Self::Mark(unit, _)
            | Self::Unmark(unit, _)
            | Self::Expect { unit, .. }
            | Self::ExpectChance { unit, .. }
            | Self::React { unit, .. }
            | Self::Counter { unit, .. }
            | Self::LevelUp { unit, .. }
            | Self::Raise { unit, .. }
            | Self::Learn { unit, .. }
            | Self::ExpectKnown { unit, .. } => vec![unit],

            Self::Order(units) | Self::RollInitiative(units) => units.iter().collect(),
            Self::Teach { mentor, unit, .. } => vec![mentor, unit],
            Self::Dice(biases) => biases.0.iter().map(|(unit, _)| unit).collect(),
            Self::ExpectTurn { unit, .. } => unit.iter().collect(),
            Self::ExpectIntent { unit, target, .. } => target.iter().chain([unit]).collect(),
            Self::ExpectCover { from, to, .. } => vec![from, to],
            _ => Vec::new(),
        }
    }

    fn powers_named(&self) -> Vec<&String> {
        match self {
            Self::Use { power, .. }
            | Self::React { power, .. }
            | Self::Steer { power, .. }
            | Self::Dissipate { power, .. }
            | Self::Learn { power, .. }
            | Self::Teach { power, .. }
            | Self::Drop(power)
            | Self::KeepUp(power)
            | Self::EndPower { power, .. }
            | Self::Lapse(power) => vec![power],
            Self::Expect { sustains, scores, .. } => {
                sustains.iter().flatten().chain(scores.0.iter().map(|(power, _)| power)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn things_named(&self) -> Vec<&String> {
        match self {
            Self::UseItem { item, .. }
            | Self::Take(item)
            | Self::Use { item: Some(item), .. }
            | Self::ExpectProp { prop: item, .. } => vec![item],
            Self::Expect { holds, stores, .. } => holds.iter().chain(stores).flatten().collect(),
            _ => Vec::new(),
        }
    }

    fn checks_nothing(&self) -> bool {
        match self {
            Self::Expect {
                hp: None,
                psi: None,
                at: None,
                sustains: None,
                height: None,
                temp_hp: None,
                disabled: None,
                holds: None,
                stores: None,
                markers: None,
                is,
                not,
                scores,
                ..
            } => is.is_empty() && not.is_empty() && scores.0.is_empty(),
            Self::ExpectChance { is, not, hp: None, at: None, .. } => {
                is.is_empty() && not.is_empty()
            }
            Self::ExpectTurn { unit: None, round: None }
            | Self::ExpectProp { at: None, speed: None, gone: None, .. } => true,
            _ => false,
        }
    }

    fn sides_after(&self, level: &Level) -> Vec<String> {
        let new = if let Self::NewSide(unit) = self { unit.side.clone() } else { None };
        level.sides.iter().cloned().chain(new).collect()
    }

    fn check(&self, level: &Level, place: &Place, faults: &mut Faults) {
        let (mut units, mut things) = (self.units_named(), self.things_named());
        if let Self::Use { with: Some(passengers), .. } = self {
            let is_prop =
                |id: &&String| level.things.iter().any(|thing| thing.bulky && thing.id == **id);
            units.extend(passengers.iter().filter(|id| !is_prop(id)));
        }
        for target in self.targets() {
            match target {
                ScriptTarget::Unit(id) => units.push(id),
                ScriptTarget::Prop(id) => things.push(id),
                ScriptTarget::Which(number, id) => {
                    let count = level.things.iter().filter(|thing| thing.id == *id).count();
                    if count > 0 && !(1..=count).contains(number) {
                        let cause = format!(
                            "`Which` counts from 1, and the level has {count} called `{id}`"
                        );
                        faults.add(place.clone(), cause);
                    }
                    things.push(id);
                }
                ScriptTarget::Cell(..) | ScriptTarget::Corner(..) => {}
            }
        }
        for id in units {
            level.find_unit(id, place, faults);
        }
        for id in things {
            level.find_thing(id, place, faults);
        }
        for power in self.powers_named() {
            level.library.find_or_fault(power, place.clone(), faults);
        }
        if let Self::Expect { is, not, .. } | Self::ExpectChance { is, not, .. } = self {
            level.library.check_conditions(is.iter().copied(), &place.field("is"), faults);
            level.library.check_conditions(not.iter().copied(), &place.field("not"), faults);
        }
        if self.checks_nothing() {
            faults.add(place.clone(), "this step checks nothing: give it a value to expect");
        }
        match self {
            Self::Afflict(_, condition) | Self::Cure(_, condition) => {
                level.library.check_conditions([*condition], place, faults)
            }
            Self::ExpectChance { percent: 101.., .. } => {
                faults.add(place.field("percent"), "`percent` runs from 0 to 100")
            }
            Self::Which(0, _) => faults.add(place.clone(), "`Which` counts from 1"),
            Self::Reinforce(unit) | Self::NewSide(unit) => {
                let sides = self.sides_after(level);
                let own = unit.arriving(&level.library, &sides).err().unwrap_or_default();
                faults
                    .0
                    .extend(own.0.into_iter().map(|fault| Fault { place: place.clone(), ..fault }));
            }
            Self::Refused(_, step)
            | Self::AsPlayer(step)
            | Self::Which(_, step)
            | Self::ExpectChance { of: step, .. }
                if step.is_command() =>
            {
                step.check(level, place, faults)
            }
            Self::Refused(..) | Self::AsPlayer(_) | Self::Which(..) | Self::ExpectChance { .. } => {
                faults.add(place.clone(), "this step needs a command inside it")
            }
            Self::ExpectWinner(side)
            | Self::ExpectKnown { side, .. }
            | Self::ExpectIntent { side, .. } => {
                level.find_side(side, place, faults);
            }
            Self::Use { power, mode: Some(mode), .. } => {
                let power = level.library.find(power).map(|id| level.library.power(id));
                if let Some(power) = power.filter(|power| power.find_mode(mode).is_none()) {
                    let names = power
                        .modes
                        .iter()
                        .map(|mode| mode.name.as_str())
                        .filter(|name| !name.is_empty());
                    faults.unknown(
                        place.field("mode"),
                        &format!("mode of {}", power.name),
                        mode,
                        names,
                    );
                }
            }
            Self::Show(cell, _) if !level.map.contains(*cell) => {
                faults.add(place.clone(), format!("{cell} is off the map"))
            }
            Self::Rolls(_, faces) if faces.iter().any(|&face| face < 1) => {
                faults.add(place.clone(), "no die has a face below 1")
            }

            _ => {}
        }
    }
}

impl Level {
    pub fn is_lesson(&self) -> bool {
        self.script.iter().any(|step| matches!(step, ScriptStep::Say(_) | ScriptStep::Show(..)))
    }

    /// A reinforcement or a new side can be named from the step that brings it on.
    pub(crate) fn check_script(&self, faults: &mut Faults) {
        let mut so_far = Cow::Borrowed(self);
        for (index, step) in self.script.iter().enumerate() {
            let place = Place::top("script").index(index);
            step.check(&so_far, &place, faults);
            if let ScriptStep::Reinforce(unit) | ScriptStep::NewSide(unit) = step
                && let Ok(sheet) = unit.arriving(&self.library, &step.sides_after(&so_far))
            {
                let so_far = so_far.to_mut();
                so_far.sides = step.sides_after(so_far);
                so_far.things.extend(sheet.belongings(UnitId(so_far.units.len()), &self.library));
                so_far.units.push(sheet);
            }
        }
    }
}
