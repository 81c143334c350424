//! Aiming the effects that handle things, doors and passengers, each within its weight.

use serde::{Deserialize, Serialize};

use super::{Aim, UnitView, View};
use crate::{
    content::{Effect, Mode, Order, Targeting, Weight, Whereabouts},
    grid::{Cell, Cover, Door, Length, Spot, Travel},
    rules::{Means, Refusal, Target, Usage, refusal::require, state::*},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Object {
    Load(Load),
    Door(Door),
    Lever(usize),
}

impl Carrying {
    /// How a `Carry` effect holds a load.
    pub fn new(effect: &Effect, mode: &Mode, aim: &Aim) -> Option<Self> {
        let (Effect::Carry { speed, brake, hampers }, Some(Object::Load(load))) =
            (effect, aim.object)
        else {
            return None;
        };
        Some(Self {
            load,
            speed: *speed.at(aim.rank),
            range: mode.range_at(aim.score),
            moved: Travel::default(),
            has_struck: false,
            brake: brake.unwrap_or_default(),
            hampers: hampers.as_ref().map_or(0, |penalty| *penalty.at(aim.rank)),
        })
    }
}

fn check_weight(mode: &Mode, aim: &Aim, weight: Weight) -> Result<(), Refusal> {
    let most = mode.weight.as_ref().map(|most| *most.at(aim.score));
    most.filter(|&most| weight > most).map_or(Ok(()), |most| Err(Refusal::TooHeavy(most)))
}

impl View<'_> {
    pub(super) fn aim_at_objects(
        &self,
        actor: &UnitView,
        mode: &Mode,
        usage: &Usage,
        aim: &mut Aim,
    ) -> Result<(), Refusal> {
        if let Means::Item(item) = usage.means {
            aim.spends = Some(item);
        }
        if !mode.effects.nature().is_intricate
            && usage.item.is_none()
            && mode.weight.as_ref().is_none_or(|_| !mode.effects.nature().lasts)
        {
            return Ok(());
        }
        let held = Whereabouts::Held(actor.id);
        for effect in Effect::flatten(&mode.effects) {
            match effect {
                Effect::Carry { .. } => self.aim_carry(actor, (mode, effect), usage, aim)?,
                Effect::Work | Effect::Unmake => {
                    self.aim_at_fixture(actor, (mode, effect), usage, aim)?
                }
                Effect::Hurl => self.aim_hurl(actor, mode, usage.item, aim)?,
                Effect::Send => self.aim_send(actor, mode, self.chosen_item(usage, held)?, aim)?,
                Effect::Fetch => {
                    aim.item = Some(self.chosen_item(usage, Whereabouts::Stored(actor.id))?)
                }
                Effect::Store => {
                    aim.item = Some(self.chosen_item(usage, held)?);
                    let all = self.things_at(Whereabouts::Stored(actor.id)).chain(aim.item);
                    check_weight(mode, aim, all.map(|item| self.thing(item).weight).sum())?;
                }
                Effect::Ferry { radius, .. } => {
                    self.choose_companions(actor, (mode, *radius.at(aim.rank)), usage, aim)?
                }
                Effect::Project => {
                    let form =
                        Astral { at: aim.from, range: mode.range_at(aim.score), moved: false };
                    self.check_drift(actor, &form, aim.cell()?)?;
                }
                Effect::Attach { .. } => aim.caught.iter().try_for_each(|caught| {
                    check_weight(mode, aim, self.unit(caught.unit).body.weight)
                })?,
                Effect::Suggest(order) => {
                    let sensible = |cell: Cell| {
                        self.map.contains(cell)
                            && (*order != Order::OpenDoor || self.map.door_named_by(cell).is_some())
                    };
                    require(
                        aim.to.is_none_or(sensible),
                        Refusal::BadTarget(
                            "the second point must be a cell of the map, with a door if one is to be opened",
                        ),
                    )?;
                }
                Effect::Swap => {
                    let grounded = actor.height == 0
                        && aim.caught.iter().all(|caught| self.unit(caught.unit).height == 0);
                    require(grounded, Refusal::BadTarget("both must be on the ground"))?;
                }
                Effect::Share { .. } => {
                    let gifted = aim
                        .caught
                        .iter()
                        .all(|caught| !self.unit(caught.unit).powers.talents.is_empty());
                    require(gifted, Refusal::BadTarget("it needs someone with a talent"))?;
                }
                _ => {}
            }
        }
        require(usage.item.is_none() || aim.item.is_some(), Refusal::BadTarget("it takes no item"))
    }

    fn chosen_item(&self, usage: &Usage, place: Whereabouts) -> Result<ThingId, Refusal> {
        let lack = if matches!(place, Whereabouts::Held(_)) {
            "it holds no such item"
        } else {
            "it has stored no such item"
        };
        self.things_at(place)
            .find(|&item| usage.item.is_none_or(|chosen| chosen == item))
            .ok_or(Refusal::Lacks(lack))
    }

    fn check_line(&self, actor: &UnitView, aim: &Aim, cell: Cell) -> Result<(), Refusal> {
        require(
            self.map.wall_cover(aim.from, cell) != Cover::Total
                || self.reaches_unsighted(actor, cell, 0),
            Refusal::TotalCover,
        )
    }

    /// The thing that is named, or else the largest in the cell.
    fn thing_aimed_at(&self, usage: &Usage, cell: Cell) -> Option<ThingId> {
        let named = if let Some(Target::Thing(thing)) = usage.at { Some(thing) } else { None };
        named.or(self.prop_at(cell)).or_else(|| self.things_at(Whereabouts::Ground(cell)).next())
    }

    fn aim_carry(
        &self,
        actor: &UnitView,
        (mode, effect): (&Mode, &Effect),
        usage: &Usage,
        aim: &mut Aim,
    ) -> Result<(), Refusal> {
        let cell = aim.cell()?;
        self.check_line(actor, aim, cell)?;
        let takes_units = matches!(effect, Effect::Carry { hampers: Some(_), .. })
            && !matches!(usage.at, Some(Target::Thing(_)));
        let unit = self.standing_at(cell).filter(|unit| takes_units && unit.id != actor.id);
        let (load, weight) = match (unit, self.thing_aimed_at(usage, cell)) {
            (Some(unit), _) => (Load::Unit(unit.id), unit.body.weight),
            (None, Some(thing)) => (Load::Thing(thing), self.thing(thing).weight),
            (None, None) => {
                return Err(Refusal::BadTarget(
                    "it lifts a loose thing or, if it can, another unit",
                ));
            }
        };
        check_weight(mode, aim, weight)?;
        require(
            !self.lasting.iter().any(|other| other.carries(load)),
            Refusal::BadTarget("another power holds that"),
        )?;
        (aim.object, aim.target) = (Some(Object::Load(load)), unit.map(|unit| unit.id));
        let hauling = Carrying::new(effect, mode, aim).zip(aim.to);
        aim.haul =
            hauling.map(|(carrying, to)| self.check_haul(actor, &carrying, to)).transpose()?;
        Ok(())
    }

    fn aim_at_fixture(
        &self,
        actor: &UnitView,
        (mode, effect): (&Mode, &Effect),
        usage: &Usage,
        aim: &mut Aim,
    ) -> Result<(), Refusal> {
        let (cell, works) = (aim.cell()?, *effect == Effect::Work);
        let loose = if works {
            self.mechanisms.lever_at(cell).map(Object::Lever)
        } else {
            self.thing_aimed_at(usage, cell).map(|thing| Object::Load(Load::Thing(thing)))
        };
        if let Some(object) = loose {
            self.check_line(actor, aim, cell)?;
            aim.object = loose;
            return if let Object::Load(Load::Thing(thing)) = object {
                check_weight(mode, aim, self.thing(thing).weight)
            } else {
                Ok(())
            };
        }
        let nothing = Refusal::BadTarget(if works {
            "there is no door or lever there"
        } else {
            "there is no lock or loose thing there"
        });
        let door = self
            .map
            .door_named_by(cell)
            .filter(|&door| works || self.mechanisms.lock_on(door).is_some())
            .ok_or(nothing)?;
        require(
            self.map.has_line_to_door(aim.from, door) || self.reaches_unsighted(actor, cell, 0),
            Refusal::TotalCover,
        )?;
        let can_pick = actor.traits.is_unsighted();
        require(!works || can_pick || !self.is_locked(door), Refusal::Locked)?;
        aim.object = Some(Object::Door(door));
        require(!works || !self.is_doorway_taken(door), Refusal::Occupied)
    }

    pub fn is_locked(&self, door: Door) -> bool {
        self.mechanisms.lock_on(door).is_some() && self.map.is_open(door) == Some(false)
    }

    /// Whether closing a door would shut it on someone or something.
    pub fn is_doorway_taken(&self, door: Door) -> bool {
        let mut taken = self
            .units
            .iter()
            .filter_map(|unit| unit.at)
            .chain(self.things.iter().filter_map(|thing| thing.at()));
        taken.any(|at| self.map.door_closes_on(door, at))
    }

    fn aim_hurl(
        &self,
        actor: &UnitView,
        mode: &Mode,
        chosen: Option<ThingId>,
        aim: &mut Aim,
    ) -> Result<(), Refusal> {
        let Some(id) = chosen else { return Ok(()) };
        let thing = self.things.get(id.0).ok_or(Refusal::BadTarget("there is no such thing"))?;
        let cell = thing.at().or((thing.place == Whereabouts::Held(actor.id)).then_some(aim.from));
        let cell = cell.ok_or(Refusal::BadTarget("that is not loose"))?;
        let range = mode.range_at(aim.score);
        require(self.is_in_range(actor, cell, 0, range), Refusal::OutOfRange(range))?;
        self.check_line(actor, aim, cell)?;
        aim.item = chosen;
        check_weight(mode, aim, thing.weight)
    }

    fn aim_send(
        &self,
        actor: &UnitView,
        mode: &Mode,
        item: ThingId,
        aim: &mut Aim,
    ) -> Result<(), Refusal> {
        let cell = aim.cell()?;
        check_weight(mode, aim, self.thing(item).weight)?;
        self.check_sight(actor, cell)?;
        aim.item = Some(item);
        aim.target = self.standing_at(cell).filter(|unit| !unit.opposes(actor)).map(|unit| unit.id);
        require(aim.target != Some(actor.id), Refusal::BadTarget("it is there already"))?;
        let burst = self
            .item_use(item)
            .filter(|usage| usage.target == Targeting::Point && aim.target.is_none());
        let Some((usage, area)) = burst.and_then(|usage| {
            Some((usage, usage.area.as_ref().filter(|area| !area.starts_at_caster())?))
        }) else {
            return require(aim.target.is_some() || self.map.has_footing(cell), Refusal::NoFooting);
        };
        (aim.effects, aim.spends) = (usage.effects.clone(), Some(item));
        aim.rank = crate::content::Score::LOWEST;
        self.spread(actor, area.at(aim.rank), None, aim)
    }

    /// Whether `unit` is near enough to be taken along.
    pub fn can_ferry(&self, actor: &UnitView, unit: &UnitView, radius: Length) -> bool {
        unit.id != actor.id
            && unit.stands_at().is_some_and(|at| self.mind_reaches(actor, at, unit.height, radius))
    }

    fn choose_companions(
        &self,
        actor: &UnitView,
        (mode, radius): (&Mode, Length),
        usage: &Usage,
        aim: &mut Aim,
    ) -> Result<(), Refusal> {
        let near = |unit: &UnitView| self.can_ferry(actor, unit, radius);
        let weight_with = |units: &[UnitId]| {
            units.iter().chain([&actor.id]).map(|&unit| self.unit(unit).body.weight).sum()
        };
        let mut companions: Vec<UnitId> = Vec::new();
        for unit in &self.units {
            match &usage.with {
                Some(chosen) if chosen.contains(&unit.id) => {
                    require(near(unit), Refusal::OutOfRange(radius))?;
                    require(
                        mode.target != Targeting::Caster || unit.is_willing_for(actor),
                        Refusal::BadTarget("only the willing can leave the map"),
                    )?;
                    companions.push(unit.id);
                }
                None if near(unit) && unit.is_willing_for(actor) => {
                    companions.push(unit.id);
                    if check_weight(mode, aim, weight_with(&companions)).is_err() {
                        companions.pop();
                    }
                }
                _ => {}
            }
        }
        check_weight(mode, aim, weight_with(&companions))?;
        aim.companions = companions;
        Ok(())
    }

    /// Where each passenger of a teleport lands: as it stood to the caster, or as near as is free.
    pub fn berths(&self, aim: &Aim, passengers: &[UnitId]) -> Vec<(UnitId, Cell)> {
        let Spot::Cell(goal) = aim.at else { return Vec::new() };
        let mut free = self.free_cells_near(goal, 4);
        free.retain(|&cell| cell != goal);
        let berth = |&unit: &UnitId| {
            let at = self.unit(unit).at?;
            let same_way = Cell::new(goal.x + at.x - aim.from.x, goal.y + at.y - aim.from.y);
            let place = free
                .iter()
                .position(|&cell| cell == same_way)
                .or((!free.is_empty()).then_some(0))?;
            Some((unit, free.remove(place)))
        };
        passengers.iter().filter_map(berth).collect()
    }
}
