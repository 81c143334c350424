//! From the commands that a fight was given back to the steps of a script.

use super::commands::Names;
use crate::{
    content::{Entries, Place, PowerId, Psi, ScriptStep, ScriptTarget, Source, written_as},
    grid::{Cell, Door, Segment, Spot},
    rules::{
        Command, Edit, EffectId, Means, Outcome, Overrule, Target, ThingId, UnitId, Usage, View,
        Viewer, aiming,
    },
};

/// More things than this never fit one name in practice.
const MOST_NAMESAKES: usize = 64;

/// The step that gives `command`, in the fight that `all` shows. `None` for what no step says.
pub fn step_for(all: &View, viewer: Viewer, command: &Command) -> Option<ScriptStep> {
    let plain = ScriptWriter(all).step(command)?;
    let means_it =
        |&skip: &usize| Names { all, skip }.command(all, &plain).is_ok_and(|read| read == *command);
    let step = match (0..MOST_NAMESAKES).find(means_it) {
        Some(skip @ 1..) => ScriptStep::Which(skip + 1, Box::new(plain)),
        _ => plain,
    };
    // A side's knowledge matters to a walk, which may stop short, and to what only the truth forbids.
    let differs = matches!(command, Command::Move(_)) || all.check(command).is_err();
    Some(if viewer != Viewer::All && differs { ScriptStep::AsPlayer(Box::new(step)) } else { step })
}

struct ScriptWriter<'v>(&'v View<'v>);

impl ScriptWriter<'_> {
    fn unit(&self, unit: UnitId) -> String {
        self.0.unit(unit).identity.id.clone()
    }

    fn power(&self, power: PowerId) -> String {
        self.0.library().power(power).id.clone()
    }

    fn lasting(&self, effect: EffectId) -> Option<String> {
        Some(self.power(self.0.effect(effect)?.sustained.power))
    }

    fn thing(&self, thing: ThingId) -> String {
        self.0.thing(thing).id.clone()
    }

    fn target(&self, target: Target) -> ScriptTarget {
        match target {
            Target::Unit(unit) => ScriptTarget::Unit(self.unit(unit)),
            Target::Thing(thing) => {
                // A target is numbered by itself, since the same step may also choose among items.
                let id = self.thing(thing);
                let namesakes = Names { all: self.0, skip: 0 }.namesakes(&id, false);
                match namesakes.iter().position(|&other| other == thing) {
                    Some(place) if namesakes.len() > 1 => ScriptTarget::Which(place + 1, id),
                    _ => ScriptTarget::Prop(id),
                }
            }
            Target::Spot(Spot::Corner(Cell { x, y })) => ScriptTarget::Corner(x, y),
            Target::Spot(Spot::Cell(Cell { x, y })) => ScriptTarget::Cell(x, y),
        }
    }

    fn door(&self, door: Door) -> Option<Cell> {
        let (map, middle) = (self.0.map, self.0.map.door_middle(door));
        Segment::new(middle, middle)
            .touched_cells()
            .find(|&cell| map.doors_at(cell).any(|other| other == door))
    }

    fn usage(&self, usage: &Usage) -> Option<ScriptStep> {
        let at = usage.at.map(|at| self.target(at));
        let cell = || Some(aiming::locate(self.0, usage.at?).ok()?.point().cell());
        Some(match (usage.means, usage.at) {
            (Means::Weapon, Some(Target::Unit(unit))) => ScriptStep::Attack(self.unit(unit)),
            (Means::Fists, Some(Target::Unit(unit))) => ScriptStep::Punch(self.unit(unit)),
            (Means::Weapon, _) => ScriptStep::AttackCell(cell()?.x, cell()?.y),
            (Means::Fists, _) => ScriptStep::PunchCell(cell()?.x, cell()?.y),
            (Means::Item(item), _) => ScriptStep::UseItem { item: self.thing(item), at },
            (Means::Power { power, mode }, _) => {
                let modes = &self.0.library().power(power).modes;
                ScriptStep::Use {
                    power: self.power(power),
                    at,
                    to: usage.to.map(|to| self.target(to)),
                    mode: Some(modes[mode].name.clone())
                        .filter(|name| modes.len() > 1 && !name.is_empty()),
                    extra: usage.extra,
                    called: usage.called,
                    item: usage.item.map(|item| self.thing(item)),
                    with: usage.with.as_ref().map(|units| {
                        units
                            .iter()
                            .map(|&unit| self.unit(unit))
                            .chain(usage.props.iter().map(|&prop| self.thing(prop)))
                            .collect()
                    }),
                }
            }
        })
    }

    fn step(&self, command: &Command) -> Option<ScriptStep> {
        Some(match *command {
            Command::Move(ref path) => ScriptStep::MoveVia(path.clone()),
            Command::Use(ref usage) => self.usage(usage)?,
            Command::Dash => ScriptStep::Dash,
            Command::Shove(cell) => ScriptStep::Shove(cell.x, cell.y),
            Command::Overwatch => ScriptStep::Overwatch,
            Command::React(unit, Usage { means: Means::Weapon, .. }) => {
                ScriptStep::ReactAttack { unit: self.unit(unit) }
            }
            Command::Drop(effect) => ScriptStep::Drop(self.lasting(effect)?),
            Command::Lapse { effect, lapsing: true } => ScriptStep::Lapse(self.lasting(effect)?),
            Command::Lapse { effect, lapsing: false } => ScriptStep::KeepUp(self.lasting(effect)?),
            Command::Steer(effect, to) => {
                ScriptStep::Steer { power: self.lasting(effect)?, to: self.target(to) }
            }
            Command::Climb(yards) => ScriptStep::Climb(yards),
            Command::Take(thing) => ScriptStep::Take(self.thing(thing)),
            Command::Lever(lever) => self
                .0
                .mechanisms
                .levers
                .get(lever)
                .map(|lever| ScriptStep::Lever(lever.at.x, lever.at.y))?,
            Command::Door(door) => self.door(door).map(|at| ScriptStep::Door(at.x, at.y))?,
            Command::Bind(unit) => ScriptStep::Bind(self.unit(unit)),
            Command::EndTurn => ScriptStep::EndTurn,
            Command::React(unit, ref usage) => ScriptStep::React {
                unit: self.unit(unit),
                power: self.power(usage.means.power()?),
                at: usage.at.map(|at| self.target(at)),
                extra: usage.extra,
            },
            Command::Counter(unit, spend) => ScriptStep::Counter { unit: self.unit(unit), spend },
            Command::Pass(unit) => ScriptStep::Pass(self.unit(unit)),
            Command::OverManifest => ScriptStep::OverManifest,
            Command::Continue => ScriptStep::Continue,
            Command::Dissipate { at, power, spend } => ScriptStep::Dissipate {
                power: self.power(power),
                at: self.target(at.into()),
                spend,
            },
            Command::Edit(Edit::LoadDice(unit, bias)) => {
                ScriptStep::Dice(Entries(vec![(self.unit(unit), bias)]))
            }
            Command::Edit(Edit::SupplyRolls(unit, ref faces)) => {
                ScriptStep::Rolls(self.unit(unit), faces.clone())
            }
            Command::Edit(Edit::CallDraw) => ScriptStep::CallDraw,
            Command::Edit(Edit::Overrule(ref overrule)) => self.overrule(overrule)?,
            Command::Edit(_) => return None,
        })
    }

    fn overrule(&self, overrule: &Overrule) -> Option<ScriptStep> {
        Some(match *overrule {
            Overrule::Hp(unit, hp) => ScriptStep::SetHp(self.unit(unit), hp),
            Overrule::Psi(unit, psi) => ScriptStep::SetPsi(self.unit(unit), psi),
            Overrule::Afflict(unit, condition) => ScriptStep::Afflict(self.unit(unit), condition),
            Overrule::Cure(unit, condition) => ScriptStep::Cure(self.unit(unit), condition),
            Overrule::Place(unit, cell) => ScriptStep::Place(self.unit(unit), cell),
            Overrule::End(effect) => ScriptStep::EndPower {
                unit: self.unit(self.0.effect(effect)?.sustained.caster),
                power: self.lasting(effect)?,
            },
            Overrule::BreakFocus(unit) => ScriptStep::BreakFocus(self.unit(unit)),
            Overrule::Order(ref order) => {
                ScriptStep::Order(order.iter().map(|&unit| self.unit(unit)).collect())
            }
            Overrule::GiveTurn(unit) => ScriptStep::GiveTurn(self.unit(unit)),
            Overrule::RefundTurn => ScriptStep::RefundTurn,
            Overrule::Door(door, open) => ScriptStep::SetDoor { at: self.door(door)?, open },
            Overrule::Reinforce(ref unit) => ScriptStep::Reinforce(unit.clone()),
            Overrule::NewSide(ref unit) => ScriptStep::NewSide(unit.clone()),
            Overrule::Initiative(unit, total) => ScriptStep::SetInitiative(self.unit(unit), total),
            Overrule::RollInitiative(ref units) => {
                ScriptStep::RollInitiative(units.iter().map(|&unit| self.unit(unit)).collect())
            }
            Overrule::MoveInOrder(unit, place) => ScriptStep::MoveInOrder(self.unit(unit), place),
            Overrule::Sheet(unit, value) => ScriptStep::SetSheet(self.unit(unit), value),
            Overrule::Kill(unit) => ScriptStep::Kill(self.unit(unit)),
            Overrule::Remove(unit) => ScriptStep::Remove(self.unit(unit)),
            Overrule::Marker(unit, ref words, is_on) => {
                let step = if is_on { ScriptStep::Mark } else { ScriptStep::Unmark };
                step(self.unit(unit), words.clone())
            }
            Overrule::PlaceThing(thing, cell) => {
                ScriptStep::PlaceProp(self.target(Target::Thing(thing)), cell)
            }
        })
    }
}

/// The steps that hold a script to the fight as it stands.
pub fn expectations(all: &View) -> Vec<ScriptStep> {
    let writer = ScriptWriter(all);
    let units = all.units.iter().map(|unit| ScriptStep::Expect {
        unit: writer.unit(unit.id),
        hp: Some(unit.health.hp),
        psi: (unit.pool.full > Psi::ZERO).then_some(unit.pool.left),
        at: unit.at,
        is: unit.traits.conditions.iter().collect(),
        not: Vec::new(),
        sustains: Some(
            all.sustained_by(unit.id).map(|own| writer.power(own.sustained.power)).collect(),
        )
        .filter(|_| !unit.powers.skills.is_empty()),
        height: (unit.height > 0).then_some(unit.height),
        temp_hp: None,
        disabled: None,
        holds: None,
        stores: None,
        scores: Entries::default(),
        markers: Some(unit.afflictions.markers.clone()).filter(|markers| !markers.is_empty()),
    });
    let last = match all.turn.outcome {
        Some(Outcome::Victory(side)) => {
            ScriptStep::ExpectWinner(all.scenario.sides[side.0].clone())
        }
        Some(Outcome::Draw) => ScriptStep::ExpectDraw,
        None => ScriptStep::ExpectTurn {
            unit: all.turn.active().map(|unit| writer.unit(unit)),
            round: Some(all.turn.round),
        },
    };
    units.chain([last]).collect()
}

/// A level's text, with these dice and this script in place of its own, and without its picture.
pub fn script_text(level: &Source, seed: u64, steps: &[ScriptStep]) -> Source {
    let (mut source, top) = (level.clone(), Place::default());
    let lines: String =
        steps.iter().map(|step| format!("        {},\n", written_as(step))).collect();
    source.set(&top, "picture", None);
    source.set(&top, "script", None);
    source.set(&top, "seed", Some(&seed.to_string()));
    source.set(&top, "script", Some(&format!("[\n{lines}    ]")));
    source
}
