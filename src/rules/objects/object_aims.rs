//! Aiming the effects that handle things, doors and passengers, each within its weight.

use serde::{Deserialize, Serialize};

use super::{carrying, doors};
use crate::{
    content::{Effect, Mode, Order, Psi, Score, Targeting, Weight, Whereabouts},
    grid::{Cell, Cover, Door, Footprint, Travel},
    rules::{
        combat::{
            aiming::{self, Aim},
            areas,
        },
        command::{Means, Target, Usage},
        movement::teleports,
        perception::senses,
        refusal::{self, Refusal},
        state::{Astral, Carrying, ThingId, UnitOrThing},
        view::{fight::View, unit::UnitView},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Object {
    Load(UnitOrThing),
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

pub(crate) fn check_weight(mode: &Mode, aim: &Aim, weight: Weight) -> Result<(), Refusal> {
    let most = mode.weight.as_ref().map(|most| *most.at(aim.score));
    most.filter(|&most| weight > most).map_or(Ok(()), |most| Err(Refusal::TooHeavy(most)))
}

pub(crate) fn aim_at_objects(
    view: &View,
    actor: &UnitView,
    mode: &Mode,
    usage: &Usage,
    aim: &mut Aim,
) -> Result<(), Refusal> {
    if let Means::Item(item) = usage.means {
        aim.spends = Some(item);
    }
    if !mode.effects.summary().has_special_aim
        && usage.item.is_none()
        && usage.props.is_empty()
        && mode.weight.as_ref().is_none_or(|_| !mode.effects.summary().lasts)
    {
        return Ok(());
    }
    let held = Whereabouts::Held(actor.id);
    for effect in Effect::flatten(&mode.effects) {
        match effect {
            Effect::Carry { .. } => aim_carry(view, actor, mode, effect, usage, aim)?,
            Effect::Work | Effect::Unmake => aim_at_fixture(view, actor, mode, effect, usage, aim)?,
            Effect::Hurl => aim_hurl(view, actor, mode, usage.item, aim)?,
            Effect::Send => aim_send(view, actor, mode, chosen_item(view, usage, held)?, aim)?,
            Effect::Fetch => {
                aim.item = Some(chosen_item(view, usage, Whereabouts::Stored(actor.id))?)
            }
            Effect::Store => {
                aim.item = Some(chosen_item(view, usage, held)?);
                let all = view.things_at(Whereabouts::Stored(actor.id)).chain(aim.item);
                check_weight(mode, aim, all.map(|item| view.thing(item).weight).sum())?;
            }
            Effect::Ferry { radius, .. } => {
                teleports::choose_companions(view, actor, mode, *radius.at(aim.rank), usage, aim)?
            }
            Effect::Project => {
                let form = Astral { at: aim.from, range: mode.range_at(aim.score), moved: false };
                carrying::check_drift(view, actor, &form, aim.cell()?)?;
            }
            Effect::Attach { .. } => aim.caught.iter().try_for_each(|caught| {
                check_weight(mode, aim, view.unit(caught.unit).body.weight)
            })?,
            Effect::Suggest(order) => {
                let sensible = |cell: Cell| {
                    view.map.contains(cell)
                        && (*order != Order::OpenDoor || view.map.door_named_by(cell).is_some())
                };
                refusal::require(
                    aim.to.is_none_or(sensible),
                    Refusal::BadTarget(
                        "the second point must be a cell of the map, with a door if one is to be opened",
                    ),
                )?;
            }
            Effect::Swap => {
                let is_alike = aim
                    .caught
                    .iter()
                    .all(|caught| view.unit(caught.unit).body.size == actor.body.size);
                refusal::require(is_alike, Refusal::BadTarget("both must be of one size"))?;
                let grounded = actor.height == 0
                    && aim.caught.iter().all(|caught| view.unit(caught.unit).height == 0);
                refusal::require(grounded, Refusal::BadTarget("both must be on the ground"))?;
            }
            Effect::Share { .. } => {
                let has_psi =
                    aim.caught.iter().all(|caught| view.unit(caught.unit).pool.full > Psi::ZERO);
                refusal::require(
                    has_psi,
                    Refusal::BadTarget("it needs another unit that has psi"),
                )?;
            }
            Effect::Attack { .. }
            | Effect::Save { .. }
            | Effect::Contest { .. }
            | Effect::Check { .. }
            | Effect::Primary(_)
            | Effect::Damage { .. }
            | Effect::Heal(_)
            | Effect::Inflict { .. }
            | Effect::Cure(_)
            | Effect::Cleanse(_)
            | Effect::Maim { .. }
            | Effect::Release
            | Effect::Push(_)
            | Effect::Pull(_)
            | Effect::Feed(_)
            | Effect::Siphon(_)
            | Effect::Disrupt
            | Effect::Teleport
            | Effect::Scan { .. }
            | Effect::Zone { .. }
            | Effect::Sense { .. }
            | Effect::Channel => {}
        }
    }
    refusal::require(
        usage.props.iter().all(|prop| aim.props.contains(prop)),
        Refusal::BadTarget("it takes no props along"),
    )?;
    refusal::require(
        usage.item.is_none() || aim.item.is_some(),
        Refusal::BadTarget("it takes no item"),
    )
}

fn chosen_item(view: &View, usage: &Usage, place: Whereabouts) -> Result<ThingId, Refusal> {
    let lack = if matches!(place, Whereabouts::Held(_)) {
        "it holds no such item"
    } else {
        "it has stored no such item"
    };
    view.things_at(place)
        .find(|&item| usage.item.is_none_or(|chosen| chosen == item))
        .ok_or(Refusal::Lacks(lack))
}

/// To any cell of a body.
fn check_line(view: &View, actor: &UnitView, mode: &Mode, body: Footprint) -> Result<(), Refusal> {
    if body.cells().any(|cell| senses::reaches_unsighted(view, actor, cell, 0)) {
        return Ok(());
    }
    let mut lines = actor.footprint().into_iter().flat_map(|own| own.pairs(body));
    refusal::require(
        lines.any(|(from, to)| view.map.wall_cover(from, to) != Cover::Total),
        Refusal::TotalCover,
    )?;
    refusal::require(
        !mode.sight || body.cells().any(|cell| senses::sees_cell(view, actor, cell)),
        Refusal::Unseen,
    )
}

/// The thing that is named, or else the largest in the cell.
fn thing_aimed_at(view: &View, usage: &Usage, cell: Cell) -> Option<ThingId> {
    let named = if let Some(Target::Thing(thing)) = usage.at { Some(thing) } else { None };
    named.or(view.prop_at(cell)).or_else(|| view.things_at(Whereabouts::Ground(cell)).next())
}

fn aim_carry(
    view: &View,
    actor: &UnitView,
    mode: &Mode,
    effect: &Effect,
    usage: &Usage,
    aim: &mut Aim,
) -> Result<(), Refusal> {
    let cell = aim.cell()?;
    check_line(view, actor, mode, view.body_at(cell).unwrap_or(cell.into()))?;
    let takes_units = matches!(effect, Effect::Carry { hampers: Some(_), .. })
        && !matches!(usage.at, Some(Target::Thing(_)));
    let unit = view.standing_at(cell).filter(|unit| takes_units && unit.id != actor.id);
    let (load, weight) = match (unit, thing_aimed_at(view, usage, cell)) {
        (Some(unit), _) => (UnitOrThing::Unit(unit.id), unit.body.weight),
        (None, Some(thing)) => (UnitOrThing::Thing(thing), view.thing(thing).weight),
        (None, None) => {
            return Err(Refusal::BadTarget("it lifts a loose thing or, if it can, another unit"));
        }
    };
    check_weight(mode, aim, weight)?;
    refusal::require(
        !view.lasting.iter().any(|other| other.carries(load)),
        Refusal::BadTarget("another power holds that"),
    )?;
    (aim.object, aim.target) = (Some(Object::Load(load)), unit.map(|unit| unit.id));
    let hauling = Carrying::new(effect, mode, aim).zip(aim.to);
    aim.haul = hauling
        .map(|(carrying, to)| carrying::check_haul(view, actor, &carrying, to))
        .transpose()?;
    Ok(())
}

fn aim_at_fixture(
    view: &View,
    actor: &UnitView,
    mode: &Mode,
    effect: &Effect,
    usage: &Usage,
    aim: &mut Aim,
) -> Result<(), Refusal> {
    let (cell, works) = (aim.cell()?, *effect == Effect::Work);
    let loose = if works {
        view.mechanisms.lever_at(cell).map(Object::Lever)
    } else {
        thing_aimed_at(view, usage, cell).map(|thing| Object::Load(UnitOrThing::Thing(thing)))
    };
    if let Some(object) = loose {
        check_line(view, actor, mode, cell.into())?;
        aim.object = loose;
        return if let Object::Load(UnitOrThing::Thing(thing)) = object {
            check_weight(mode, aim, view.thing(thing).weight)
        } else {
            Ok(())
        };
    }
    let nothing = Refusal::BadTarget(if works {
        "there is no door or lever there"
    } else {
        "there is no lock or loose thing there"
    });
    let door = view
        .map
        .door_named_by(cell)
        .filter(|&door| works || view.mechanisms.lock_on(door).is_some())
        .ok_or(nothing)?;
    refusal::require(
        view.map.has_line_to_door(aim.from, door)
            || senses::reaches_unsighted(view, actor, cell, 0),
        Refusal::TotalCover,
    )?;
    let can_pick = actor.traits.is_unsighted();
    refusal::require(!works || can_pick || !doors::is_locked(view, door), Refusal::Locked)?;
    aim.object = Some(Object::Door(door));
    refusal::require(!works || !doors::is_doorway_taken(view, door), Refusal::Occupied)
}

fn aim_hurl(
    view: &View,
    actor: &UnitView,
    mode: &Mode,
    chosen: Option<ThingId>,
    aim: &mut Aim,
) -> Result<(), Refusal> {
    let Some(id) = chosen else { return Ok(()) };
    let thing = view.things.get(id.0).ok_or(Refusal::BadTarget("there is no such thing"))?;
    let cell = thing.at().or((thing.place == Whereabouts::Held(actor.id)).then_some(aim.from));
    let cell = cell.ok_or(Refusal::BadTarget("that is not loose"))?;
    let range = mode.range_at(aim.score);
    refusal::require(view.is_in_range(actor, cell, 0, range), Refusal::OutOfRange(range))?;
    check_line(view, actor, mode, cell.into())?;
    aim.item = chosen;
    check_weight(mode, aim, thing.weight)
}

fn aim_send(
    view: &View,
    actor: &UnitView,
    mode: &Mode,
    item: ThingId,
    aim: &mut Aim,
) -> Result<(), Refusal> {
    let cell = aim.cell()?;
    check_weight(mode, aim, view.thing(item).weight)?;
    aiming::check_sight(view, actor, cell)?;
    aim.item = Some(item);
    aim.target = view.standing_at(cell).filter(|unit| !unit.opposes(actor)).map(|unit| unit.id);
    refusal::require(aim.target != Some(actor.id), Refusal::BadTarget("it is there already"))?;
    let burst = view
        .item_use(item)
        .filter(|usage| usage.target == Targeting::Point && aim.target.is_none());
    let Some((usage, area)) = burst.and_then(|usage| {
        Some((usage, usage.area.as_ref().filter(|area| !area.starts_at_caster())?))
    }) else {
        return refusal::require(
            aim.target.is_some() || view.map.has_footing(cell),
            Refusal::NoFooting,
        );
    };
    (aim.effects, aim.spends) = (usage.effects.clone(), Some(item));
    aim.rank = Score::LOWEST;
    areas::spread(view, actor, area.at(aim.rank), None, aim)
}
