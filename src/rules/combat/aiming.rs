//! What a weapon, an item or a power would reach, aimed a certain way.

use serde::{Deserialize, Serialize};

use super::{areas, cover};
use crate::{
    content::{
        Condition, Effect, EffectSummary, Effects, Location, Mode, Psi, Score, Targeting, UnitId,
    },
    grid::{Cell, Cover, Footprint, Length, Point, Shape, Spot},
    rules::{
        command::{Target, Usage},
        events::roll::{Modifier, Why},
        legality,
        movement::{space::Placed, teleports},
        objects::{
            carrying::Haul,
            object_aims::{self, Object},
        },
        perception::senses,
        powers::zones,
        refusal::{self, Refusal},
        state::{ALOFT, EffectId, ThingId, UnitOrThing},
        view::{fight::View, unit::UnitView},
    },
};

/// A unit that something reaches. This is fixed before any reaction moves it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caught {
    pub unit: UnitId,
    pub cover: Cover,
    /// The barriers that damage must cross to reach it.
    pub barriers: Vec<EffectId>,
    /// What is added to an attack on it, for surprise and the like.
    pub openings: Vec<Modifier>,
    /// What its reaction adds to its defence.
    pub guard: Option<Modifier>,
}

impl Caught {
    pub fn in_the_open(unit: UnitId) -> Self {
        Self { unit, cover: Cover::None, barriers: Vec::new(), openings: Vec::new(), guard: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim {
    pub effects: Effects,
    pub score: Score,
    /// The Score that formulas take.
    pub rank: Score,
    pub from: Cell,
    /// The point aimed at, or where a burst really starts.
    pub at: Spot,
    /// What knockback goes away from.
    pub origin: Spot,
    /// The second point.
    pub to: Option<Cell>,
    /// The unit aimed at, if one was.
    pub target: Option<UnitId>,
    /// The shape of its area, and where the lines of that are drawn from.
    pub area: Option<(Shape, Point)>,
    pub cells: Vec<Cell>,
    pub blocked: Vec<Cell>,
    /// In the order that the level lists them.
    pub caught: Vec<Caught>,
    /// The barriers that its damage hits, each with whether it shelters all that the aim reaches.
    pub struck: Vec<(EffectId, bool)>,
    /// The cells of ice that its damage falls on.
    pub chipped: Vec<Cell>,
    pub object: Option<Object>,
    /// What is sent, stored, fetched or hurled.
    pub item: Option<ThingId>,
    /// An item that is used up.
    pub spends: Option<ThingId>,
    pub haul: Option<Haul>,
    /// Who would come along on a teleport.
    pub companions: Vec<UnitId>,
    pub location: Option<Location>,
    /// What is added to the actor's roll against every target.
    pub edge: Vec<Modifier>,
    pub extra_dice: i32,
    pub disadvantage: bool,
    pub spares_caster: bool,
    /// Of the origin of its area, in yards.
    #[serde(default)]
    pub height: i32,
    /// Of what its area is aimed at.
    #[serde(default)]
    pub aimed_height: i32,
    /// The props that its knockback moves, or that come along on a teleport.
    #[serde(default)]
    pub props: Vec<ThingId>,
    /// The focus slots of the power itself, where that is being sustained already.
    #[serde(default)]
    pub own_slots: u8,
}

impl Aim {
    /// Straight at some units, with nothing in between.
    pub fn upon(
        effects: Effects,
        score: Score,
        from: Cell,
        units: impl IntoIterator<Item = UnitId>,
    ) -> Self {
        Self {
            effects,
            score,
            rank: score,
            from,
            at: from.into(),
            origin: from.into(),
            to: None,
            target: None,
            area: None,
            cells: Vec::new(),
            blocked: Vec::new(),
            caught: units.into_iter().map(Caught::in_the_open).collect(),
            struck: Vec::new(),
            chipped: Vec::new(),
            object: None,
            item: None,
            spends: None,
            haul: None,
            companions: Vec::new(),
            location: None,
            edge: Vec::new(),
            extra_dice: 0,
            disadvantage: false,
            spares_caster: false,
            height: 0,
            aimed_height: 0,
            props: Vec::new(),
            own_slots: 0,
        }
    }

    /// A discipline's area spares its own caster, unless `with` names the caster.
    pub fn spare_caster(&mut self, caster: UnitId, mode: &Mode, with: Option<&[UnitId]>) {
        self.spares_caster = mode.manifest.is_some() && !with.unwrap_or_default().contains(&caster);
        self.caught.retain(|caught| !self.spares_caster || caught.unit != caster);
    }

    /// What it carries or unmakes.
    pub fn load(&self) -> Option<UnitOrThing> {
        if let Some(Object::Load(load)) = self.object { Some(load) } else { None }
    }

    pub fn cell(&self) -> Result<Cell, Refusal> {
        if let Spot::Cell(cell) = self.at {
            Ok(cell)
        } else {
            Err(Refusal::BadTarget("it needs a cell, not a corner"))
        }
    }
}

/// Aims a use, taking no account of whether `actor` could make it now.
pub fn aim(view: &View, actor: &UnitView, usage: &Usage) -> Result<Aim, Refusal> {
    let (mode, score) = view.mode(actor.id, usage.means).ok_or(Refusal::NotKnown)?;
    aim_as(view, actor, (mode, mode.rank(score, usage.extra)), usage)
}

/// As [`aim`], with a mode that `actor` need not know, and the Score that its formulas take.
pub fn aim_as(
    view: &View,
    actor: &UnitView,
    (mode, score): (&Mode, Score),
    usage: &Usage,
) -> Result<Aim, Refusal> {
    let own = actor.filled().ok_or(Refusal::Condition(Condition::DOWN))?;
    refusal::require(
        usage.to.is_none() || mode.takes_second_point(),
        Refusal::BadTarget("it takes no second point"),
    )?;
    refusal::require(
        usage.to.is_some() || !mode.needs_second_point(),
        Refusal::BadTarget("it needs a second point"),
    )?;
    let at = usage.at.map(|target| locate_from(view, own, mode, target)).transpose()?;
    let at = match mode.target {
        Targeting::Caster
            if at.is_some_and(|at| !matches!(at, Spot::Cell(cell) if own.holds(cell))) =>
        {
            return Err(Refusal::BadTarget("it works only on its user"));
        }
        Targeting::Caster => own.middle_cell().into(),
        Targeting::Friend => at.unwrap_or(own.middle_cell().into()),
        _ => at.ok_or(Refusal::BadTarget("it needs a target"))?,
    };
    let to = usage.to.map(|target| locate(view, target)).transpose()?;
    let from = own.nearest_to(at.point().cell());
    let mut aim = Aim {
        at,
        extra_dice: mode.manifest.map_or(usage.extra as i32, |_| 0),
        ..Aim::upon(mode.effects.clone(), score, from, [])
    };
    aim.to = to.map(|to| to.point().cell());
    if !mode.area.as_ref().is_some_and(|area| area.starts_at_caster()) {
        check_range(view, actor, (mode, score), (from, at))?;
    }
    match mode.target {
        Targeting::Caster => {
            (aim.target, aim.caught) = (Some(actor.id), vec![Caught::in_the_open(actor.id)])
        }
        Targeting::Landing | Targeting::Remembered => {
            teleports::check_landing(view, actor, mode, aim.cell()?)?;
            aim.caught.push(Caught::in_the_open(actor.id));
        }
        Targeting::Creature | Targeting::Friend => aim_at_creature(view, actor, mode, &mut aim)?,
        Targeting::Point | Targeting::Cell | Targeting::Object => {}
    }
    if let Some(shape) = mode.shape(score, usage.extra) {
        if shape.bursts() && usage.means.power().is_some() && !mode.is_attack() {
            aim.target = aim.target.or_else(|| unit_behind_walls(view, actor, &aim));
        }
        areas::spread(view, actor, shape, to, &mut aim)?;
        aim.spare_caster(actor.id, mode, usage.with.as_deref());
    }
    object_aims::aim_at_objects(view, actor, mode, usage, &mut aim)?;
    call_shot(view, mode, usage.called, &mut aim)?;
    if mode.is_attack() {
        aim.disadvantage = has_disadvantage(view, actor, mode);
        for caught in &mut aim.caught {
            caught.openings = openings(view, actor, view.unit(caught.unit));
        }
    }
    Ok(aim)
}

pub fn locate(view: &View, target: Target) -> Result<Spot, Refusal> {
    match target {
        Target::Unit(unit) => view
            .units
            .get(unit.0)
            .and_then(|unit| unit.at)
            .map(Spot::Cell)
            .ok_or(Refusal::BadTarget("that unit is nowhere in sight")),
        Target::Thing(thing) => view
            .things
            .get(thing.0)
            .and_then(|thing| thing.at())
            .map(Spot::Cell)
            .ok_or(Refusal::BadTarget("that is not lying anywhere")),
        Target::Spot(spot) => spot.is_near_a_map().then_some(spot).ok_or(Refusal::OffMap),
    }
}

/// As [`locate`], but for a large unit or prop it gives the cell nearest the actor's `own`.
fn locate_from(view: &View, own: Footprint, mode: &Mode, target: Target) -> Result<Spot, Refusal> {
    let spot = locate(view, target)?;
    let body = match (target, mode.target) {
        (Target::Unit(unit), _) => view.unit(unit).footprint(),
        (Target::Thing(thing), _) => view.thing(thing).footprint(),
        (Target::Spot(Spot::Cell(cell)), Targeting::Creature | Targeting::Friend) => {
            view.standing_at(cell).and_then(UnitView::footprint)
        }
        (Target::Spot(Spot::Cell(cell)), Targeting::Object) => view.body_at(cell),
        (Target::Spot(_), _) => None,
    };
    Ok(body.map_or(spot, |body| own.nearest_pair(body).1.into()))
}

/// The unit aimed at, if its place is known and a burst can be centred on it with no line.
fn unit_behind_walls(view: &View, actor: &UnitView, aim: &Aim) -> Option<UnitId> {
    let cell = aim.cell().ok().filter(|_| {
        actor.traits.is_unsighted() && !view.map.has_clear_path(aim.from.into(), aim.at)
    })?;
    let unit = view.standing_at(cell)?;
    let is_located = view.knowledge_of(actor.team()).sightings[unit.id.0].is_located();
    (is_located && senses::reaches_unsighted(view, actor, cell, unit.height)).then_some(unit.id)
}

/// `from` is the actor's cell that is nearest to `at`.
pub fn check_range(
    view: &View,
    actor: &UnitView,
    (mode, score): (&Mode, Score),
    (from, at): (Cell, Spot),
) -> Result<(), Refusal> {
    refusal::require(view.map.holds(at), Refusal::OffMap)?;
    let range = mode.range_at(score);
    let within = match at {
        // A teleport or a form keeps its height, and all else is aimed at the ground.
        Spot::Cell(cell) if mode.target.is_landing() => {
            view.reaches(actor, Placed::unit_at(actor, cell), range)
        }
        Spot::Cell(cell) if mode.lasting() == Some(&Effect::Project) => {
            view.is_in_range(actor, cell, actor.height, range)
        }
        Spot::Cell(cell) => view.is_in_range(actor, cell, view.height_at(cell), range),
        corner if actor.height < ALOFT && view.map.grid.in_range(from, corner, Length::ZERO) => {
            true
        }
        corner => view.map.grid.within_rising(
            from.into(),
            corner,
            Length::yards(actor.height.into()),
            range,
        ),
    };
    refusal::require(within, Refusal::OutOfRange(range))
}

pub(crate) fn check_sight(view: &View, actor: &UnitView, cell: Cell) -> Result<(), Refusal> {
    if senses::sees_cell(view, actor, cell) {
        return Ok(());
    }
    let walled = actor
        .footprint()
        .is_some_and(|own| own.cells().all(|from| view.map.wall_cover(from, cell) == Cover::Total));
    Err(if walled { Refusal::TotalCover } else { Refusal::Unseen })
}

pub fn aim_at_creature(
    view: &View,
    actor: &UnitView,
    mode: &Mode,
    aim: &mut Aim,
) -> Result<(), Refusal> {
    let cell = aim.cell()?;
    let Some(target) = view.standing_at(cell) else {
        return aim_at_structure(view, actor, mode, cell, aim);
    };
    let &EffectSummary { senses, needs_another, .. } = mode.effects.summary();
    refusal::require(
        target.id != actor.id || !needs_another,
        Refusal::BadTarget("it needs someone else"),
    )?;
    refusal::require(
        !mode.links || (target.id != actor.id && (target.pool.full > Psi::ZERO)),
        Refusal::BadTarget("it needs another unit that has psi"),
    )?;
    let is_rescue = || {
        target.side() == actor.team() && mode.has(|effect| matches!(effect, Effect::Cleanse(conditions) if conditions.contains(&Condition::DOMINATED)))
    };
    refusal::require(
        mode.target != Targeting::Friend || target.is_willing_for(actor) || is_rescue(),
        Refusal::BadTarget("it works only on the willing"),
    )?;
    let located = view.knowledge_of(actor.team()).sightings[target.id.0].is_located();
    let unsighted =
        !mode.is_attack() && located && senses::reaches_unsighted(view, actor, cell, target.height);
    let pierces = senses::ignores_partial_cover(view, actor, target);
    let cover = match cover::of_unit(view, actor, target) {
        Cover::Total if unsighted => Cover::None,
        Cover::Total => return Err(Refusal::TotalCover),
        _ if pierces => Cover::None,
        cover => cover,
    };
    refusal::require(
        !mode.sight || unsighted || pierces || senses::sees_unit(view, actor, target),
        Refusal::Unseen,
    )?;
    refusal::require(
        mode.range.is_some()
            || mode.sight
            || target.footprint().is_some_and(|body| legality::can_touch(view, actor, body)),
        Refusal::TotalCover,
    )?;
    refusal::require(!senses || !view.map.has_gold_between(aim.from, cell), Refusal::TotalCover)?;
    aim.target = Some(target.id);
    let barriers = zones::barriers_between(view, (aim.from, actor.height), (cell, target.height));
    aim.caught.push(Caught { cover, barriers, ..Caught::in_the_open(target.id) });
    Ok(())
}

/// A cell of ice, or an empty cell of a barrier, can be attacked.
fn aim_at_structure(
    view: &View,
    actor: &UnitView,
    mode: &Mode,
    cell: Cell,
    aim: &mut Aim,
) -> Result<(), Refusal> {
    refusal::require(zones::has_line_to(view, aim.from, cell), Refusal::TotalCover)?;
    let iced = zones::solid_at(view, cell).is_some();
    let mut barriers = zones::barriers_between(view, (aim.from, actor.height), (cell, 0));
    let around = zones::barriers(view)
        .filter(|barrier| !iced && barrier.covers(cell) && barrier.holds(aim.from, actor.height));
    barriers.extend(around.map(|barrier| barrier.id()));
    let batters = mode.is_attack() && mode.area.is_none() && mode.effects.summary().damages;
    refusal::require(
        batters && (iced || !barriers.is_empty()),
        Refusal::BadTarget("nobody is standing there"),
    )?;
    aim.struck = barriers.into_iter().map(|barrier| (barrier, true)).collect();
    aim.chipped.extend(iced.then_some(cell));
    Ok(())
}

fn call_shot(
    view: &View,
    mode: &Mode,
    called: Option<Location>,
    aim: &mut Aim,
) -> Result<(), Refusal> {
    let Some(terms) = mode.called else {
        return refusal::require(
            called.is_none(),
            Refusal::BadTarget("it cannot be a called shot"),
        );
    };
    aim.location = called.or(terms.free.then_some(Location::Torso));
    let amount = called.map_or(0, |location| {
        i32::from(terms.bonus) - if terms.free { 0 } else { view.house().called_penalty(location) }
    });
    aim.edge.extend((amount != 0).then_some(Modifier { why: Why::CalledShot, amount }));
    Ok(())
}

fn openings(view: &View, attacker: &UnitView, target: &UnitView) -> Vec<Modifier> {
    let unaware = view.turn.active() == Some(attacker.id)
        && view.turn.budget.unaware.contains(&target.team());
    let surprise =
        unaware.then_some(Modifier { why: Why::Surprise, amount: view.house().surprise });
    surprise.into_iter().chain(senses::link_bonus(view, attacker, target)).collect()
}

pub fn has_disadvantage(view: &View, attacker: &UnitView, mode: &Mode) -> bool {
    attacker.traits.conditions.any(|rules| rules.disadvantage)
        || (mode.is_ranged() && crowded_by(view, attacker).is_some())
}

/// An enemy that is near enough to hinder a ranged attack.
pub fn crowded_by(view: &View, attacker: &UnitView) -> Option<UnitId> {
    let crowds = |enemy: &UnitView| {
        let is_beside = attacker
            .footprint()
            .zip(enemy.footprint())
            .is_some_and(|(own, theirs)| own.touches(theirs))
            && (enemy.height - attacker.height).abs() < ALOFT;
        is_beside && enemy.can_act() && senses::sees_unit(view, enemy, attacker)
    };
    view.enemies_of(attacker.id).find(|enemy| crowds(enemy)).map(|enemy| enemy.id)
}
