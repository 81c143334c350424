//! From the names that a script uses to the commands that a fight takes.

use crate::{
    content::{Effect, Growth, PowerId, Reason, ScriptStep, ScriptTarget, Whereabouts},
    grid::{Cell, Door, Footprint, Spot},
    rules::{
        Command, Edit, EffectId, LastingView, Means, Overrule, Refusal, Target, ThingId, UnitId,
        Usage, View, aiming, overwatch, pace,
    },
};

/// Reads a script's names, which its level has checked.
pub struct Names<'v> {
    /// All-seeing, since a script's author is.
    pub all: &'v View<'v>,
    /// Where several things fit a name, how many of the likelier ones to pass over.
    pub skip: usize,
}

impl Names<'_> {
    pub fn unit(&self, id: &str) -> UnitId {
        self.all.unit_called(id).expect("a level's script names only its own units").id
    }

    pub fn power(&self, name: &str) -> PowerId {
        self.all.library().find(name).expect("a level's script names only powers that it has")
    }

    /// Of the things with this id: one that the active unit has, or else the nearest that is loose.
    pub fn thing(&self, id: &str, prefer_held: bool) -> ThingId {
        let named = self.namesakes(id, prefer_held);
        *named.get(self.skip).or(named.first()).expect("a level's script names only its own things")
    }

    /// The things with this id, the likeliest first.
    pub fn namesakes(&self, id: &str, prefer_held: bool) -> Vec<ThingId> {
        let actor = self.all.active();
        let remoteness = |thing: &ThingId| match (self.all.thing(*thing).place, actor) {
            (Whereabouts::Held(unit), Some(actor)) if unit == actor.id => (!prefer_held, 0),
            (Whereabouts::Stored(unit), Some(actor)) if unit == actor.id => (!prefer_held, 1),
            (Whereabouts::Ground(cell), Some(actor)) => {
                (prefer_held, actor.at.map_or(0, |at| at.steps_to(cell)))
            }
            _ => (true, u32::MAX),
        };
        let named =
            (0..self.all.things.len()).map(ThingId).filter(|&thing| self.all.thing(thing).id == id);
        let mut named: Vec<ThingId> = named.collect();
        named.sort_by_key(remoteness);
        named
    }

    /// The `ids` that name props, not units. An id that is repeated means the next nearest prop that has it.
    fn props(&self, ids: &[String]) -> Vec<ThingId> {
        let named = ids.iter().enumerate().filter(|(_, id)| self.all.unit_called(id).is_none());
        named
            .map(|(place, id)| {
                Names {
                    skip: ids[..place].iter().filter(|earlier| *earlier == id).count(),
                    ..*self
                }
                .thing(id, false)
            })
            .collect()
    }

    fn target(&self, target: &ScriptTarget) -> Target {
        match *target {
            ScriptTarget::Unit(ref id) => Target::Unit(self.unit(id)),
            ScriptTarget::Prop(ref id) => Target::Thing(self.thing(id, false)),
            ScriptTarget::Which(place, ref id) => {
                Target::Thing(Names { skip: place - 1, ..*self }.thing(id, false))
            }
            ScriptTarget::Cell(x, y) => Cell::new(x, y).into(),
            ScriptTarget::Corner(x, y) => Target::Spot(Spot::Corner(Cell::new(x, y))),
        }
    }

    fn usage(&self, means: Means, at: &Option<ScriptTarget>) -> Usage {
        Usage::new(means, at.as_ref().map(|at| self.target(at)))
    }

    /// The oldest use of a power that the active unit sustains.
    fn sustained(&self, name: &str) -> Result<EffectId, Refusal> {
        self.use_of(name, self.all.sustained_by(self.all.actor()?.id))
    }

    fn use_of<'l>(
        &self,
        name: &str,
        among: impl Iterator<Item = &'l LastingView<'l>>,
    ) -> Result<EffectId, Refusal> {
        let mut uses = among.filter(|lasting| lasting.sustained.power == self.power(name));
        uses.nth(self.skip).map(|lasting| lasting.id()).ok_or(Refusal::NotSustained)
    }

    /// The door that a cell names, preferring one in reach of `from` where thin ones share the cell.
    fn door(&self, cell: Cell, from: Option<Footprint>) -> Door {
        let map = self.all.map;
        let in_reach: Vec<Door> = from
            .into_iter()
            .flat_map(Footprint::cells)
            .flat_map(|at| map.doors_beside(at))
            .collect();
        let mut doors: Vec<Door> = map.doors_at(cell).collect();
        doors.sort_by_key(|&door| {
            (
                door != Door::Cell(cell),
                !in_reach.contains(&door),
                map.door_middle(door).manhattan_distance(cell.centre()),
            )
        });
        doors.get(self.skip).or(doors.first()).copied().unwrap_or(Door::Cell(cell))
    }

    fn overrule(&self, step: &ScriptStep) -> Result<Overrule, Refusal> {
        Ok(match step {
            ScriptStep::SetHp(id, hp) => Overrule::Hp(self.unit(id), *hp),
            ScriptStep::SetPsi(id, psi) => Overrule::Psi(self.unit(id), *psi),
            ScriptStep::Afflict(id, condition) => Overrule::Afflict(self.unit(id), *condition),
            ScriptStep::Cure(id, condition) => Overrule::Cure(self.unit(id), *condition),
            ScriptStep::Place(id, cell) => Overrule::Place(self.unit(id), *cell),
            ScriptStep::EndPower { unit, power } => Overrule::End(
                self.use_of(
                    power,
                    self.all
                        .lasting
                        .iter()
                        .filter(|lasting| lasting.sustained.caster == self.unit(unit)),
                )?,
            ),
            ScriptStep::BreakFocus(id) => Overrule::BreakFocus(self.unit(id)),
            ScriptStep::Order(ids) => Overrule::Order(ids.iter().map(|id| self.unit(id)).collect()),
            ScriptStep::GiveTurn(id) => Overrule::GiveTurn(self.unit(id)),
            ScriptStep::RefundTurn => Overrule::RefundTurn,
            &ScriptStep::SetDoor { at, open } => Overrule::Door(self.door(at, None), open),
            ScriptStep::Reinforce(unit) => Overrule::Reinforce(unit.clone()),
            ScriptStep::NewSide(unit) => Overrule::NewSide(unit.clone()),
            ScriptStep::SetInitiative(id, total) => Overrule::Initiative(self.unit(id), *total),
            ScriptStep::RollInitiative(ids) => {
                Overrule::RollInitiative(ids.iter().map(|id| self.unit(id)).collect())
            }
            ScriptStep::MoveInOrder(id, place) => Overrule::MoveInOrder(self.unit(id), *place),
            ScriptStep::SetSheet(id, value) => Overrule::Sheet(self.unit(id), *value),
            ScriptStep::Kill(id) => Overrule::Kill(self.unit(id)),
            ScriptStep::Remove(id) => Overrule::Remove(self.unit(id)),
            ScriptStep::Mark(id, words) => Overrule::Marker(self.unit(id), words.clone(), true),
            ScriptStep::Unmark(id, words) => Overrule::Marker(self.unit(id), words.clone(), false),
            ScriptStep::PlaceProp(prop, cell) => {
                let thing = match self.target(prop) {
                    Target::Thing(thing) => Some(thing),
                    Target::Spot(Spot::Cell(cell)) => self.all.prop_at(cell),
                    Target::Spot(Spot::Corner(_)) | Target::Unit(_) => None,
                };
                Overrule::PlaceThing(thing.ok_or(Refusal::BadTarget("that is not a prop"))?, *cell)
            }
            _ => return Err(Refusal::BadTarget("this step is not a command")),
        })
    }

    /// With no mode named, the first that takes this kind of target.
    fn use_power(&self, view: &View, step: &ScriptStep) -> Option<Command> {
        let ScriptStep::Use { power, at, to, mode, extra, called, item, with } = step else {
            return None;
        };
        let power = self.power(power);
        let modes = &view.library().power(power).modes;
        let in_mode = |mode: usize| {
            let fetches =
                modes.get(mode).is_some_and(|mode| mode.has(|effect| *effect == Effect::Fetch));
            let stored = |id: &str| {
                self.all
                    .things_at(Whereabouts::Stored(self.all.turn.active()?))
                    .filter(|&thing| self.all.thing(thing).id == id)
                    .nth(self.skip)
            };
            Command::Use(Usage {
                to: to.as_ref().map(|to| self.target(to)),
                extra: *extra,
                called: *called,
                item: item.as_ref().map(|id| {
                    stored(id).filter(|_| fetches).unwrap_or_else(|| self.thing(id, true))
                }),
                with: with.as_ref().map(|ids| {
                    ids.iter().filter_map(|id| Some(self.all.unit_called(id)?.id)).collect()
                }),
                props: self.props(with.as_deref().unwrap_or_default()),
                ..self.usage(Means::Power { power, mode }, at)
            })
        };
        let named = mode.as_ref().and_then(|mode| view.library().power(power).find_mode(mode));
        let fits = |&mode: &usize| {
            !view.check(&in_mode(mode)).is_err_and(|refusal| refusal.reason() == Reason::BadTarget)
        };
        // Leaving the map is never what a missing target means.
        Some(in_mode(
            named.or_else(|| (0..modes.len()).find(fits).filter(|_| at.is_some())).unwrap_or(0),
        ))
    }

    /// `view` is that of whoever gives the command.
    pub fn command(&self, view: &View, step: &ScriptStep) -> Result<Command, Refusal> {
        let strike = |means: Means, target: Target| Command::Use(Usage::new(means, Some(target)));
        let grow = |unit: &str, growth: Growth| Command::Edit(Edit::Grow(self.unit(unit), growth));
        Ok(match step {
            &ScriptStep::Move(x, y) => pace::move_to(view, Cell::new(x, y))?,
            ScriptStep::MoveVia(cells) => {
                // People write a route both with and without the cell that it starts in.
                let start = view.actor()?.at;
                Command::Move(cells[usize::from(cells.first().copied() == start)..].to_vec())
            }
            ScriptStep::Attack(id) => strike(Means::Weapon, Target::Unit(self.unit(id))),
            &ScriptStep::AttackCell(x, y) => strike(Means::Weapon, Cell::new(x, y).into()),
            &ScriptStep::PunchCell(x, y) => strike(Means::Fists, Cell::new(x, y).into()),
            ScriptStep::Punch(id) => strike(Means::Fists, Target::Unit(self.unit(id))),
            ScriptStep::UseItem { item, at } => {
                Command::Use(self.usage(Means::Item(self.thing(item, true)), at))
            }
            ScriptStep::React { unit, power, at, extra } => {
                let power = self.power(power);
                let mode = view
                    .library()
                    .power(power)
                    .modes
                    .iter()
                    .position(|mode| mode.reaction.is_some())
                    .unwrap_or(0);
                Command::React(
                    self.unit(unit),
                    Usage { extra: *extra, ..self.usage(Means::Power { power, mode }, at) },
                )
            }
            ScriptStep::Steer { power, to } => {
                Command::Steer(self.sustained(power)?, self.target(to))
            }
            ScriptStep::Take(item) => Command::Take(self.thing(item, false)),
            &ScriptStep::Climb(yards) => Command::Climb(yards),
            &ScriptStep::Lever(x, y) => {
                Command::Lever(view.mechanisms.lever_at(Cell::new(x, y)).unwrap_or(usize::MAX))
            }
            ScriptStep::Dash => Command::Dash,
            &ScriptStep::Shove(x, y) => Command::Shove(Cell::new(x, y)),
            ScriptStep::Overwatch => Command::Overwatch,
            ScriptStep::ReactAttack { unit } => Command::React(
                self.unit(unit),
                overwatch::shot_at(view.turn.offer.ok_or(Refusal::NoOffer)?.attacker),
            ),
            ScriptStep::Which(place, step) => {
                let nth = |skip: usize| Names { skip, ..*self }.command(view, step);
                // A name with too few namesakes falls back on its likeliest.
                let command = nth(place - 1)?;
                if *place > 1 && nth(0).is_ok_and(|first| first == command) {
                    return Err(Refusal::BadTarget("`Which` counts past the last thing that fits"));
                }
                command
            }
            ScriptStep::KeepUp(name) => {
                Command::Lapse { effect: self.sustained(name)?, lapsing: false }
            }
            ScriptStep::CallDraw => Command::Edit(Edit::CallDraw),
            ScriptStep::Drop(name) => Command::Drop(self.sustained(name)?),
            ScriptStep::Lapse(name) => {
                Command::Lapse { effect: self.sustained(name)?, lapsing: true }
            }
            &ScriptStep::Door(x, y) => {
                Command::Door(self.door(Cell::new(x, y), self.all.actor()?.footprint()))
            }
            ScriptStep::Bind(id) => Command::Bind(self.unit(id)),
            ScriptStep::Counter { unit, spend } => Command::Counter(self.unit(unit), *spend),
            ScriptStep::OverManifest => Command::OverManifest,
            ScriptStep::Continue => Command::Continue,
            ScriptStep::Dissipate { power, at, spend } => Command::Dissipate {
                at: aiming::locate(view, self.target(at))?.point().cell(),
                power: self.power(power),
                spend: *spend,
            },
            ScriptStep::Pass(id) => Command::Pass(self.unit(id)),
            ScriptStep::EndTurn => Command::EndTurn,
            &ScriptStep::Wait(rounds) => Command::Edit(Edit::PassTime { rounds, resting: false }),
            &ScriptStep::Rest(rounds) => Command::Edit(Edit::PassTime { rounds, resting: true }),
            ScriptStep::Meditate(id) => Command::Edit(Edit::Meditate(self.unit(id))),
            ScriptStep::LevelUp { unit, talent } => grow(unit, Growth::LevelUp(*talent)),
            ScriptStep::Raise { unit, talent } => grow(unit, Growth::Raise(*talent)),
            ScriptStep::Learn { unit, power } => grow(unit, Growth::Learn(self.power(power))),
            ScriptStep::Teach { mentor, unit, power } => Command::Edit(Edit::Teach {
                mentor: self.unit(mentor),
                pupil: self.unit(unit),
                power: self.power(power),
            }),
            _ => match self.use_power(view, step) {
                Some(command) => command,
                None => Command::Edit(Edit::Overrule(self.overrule(step)?)),
            },
        })
    }
}
