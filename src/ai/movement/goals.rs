//! Where a unit wants to be, and its way there.
//!
//! It takes the first goal to which it has a way: an objective, an enemy, or ground that it has yet to search.
//! Where only a lock is in the way, a key or a lever comes first.

use std::rc::Rc;

use super::{abilities, searching};
use crate::{
    ai::{
        cache::{CellTable, Limits, Nearness, PathGoal, Walker, Way},
        estimate::objectives,
        situation::{ENEMIES_MINDED, Situation},
    },
    content::{Effect, Mode},
    grid::{Cell, Door, Footprint},
    rules::senses,
};

/// In thousandths of a cell: how far from a goal a teleport's landing is judged by its way there.
const LANDINGS_MEASURED: i32 = 48_000;

/// In cells.
const SMALL_MAP: i32 = 24 * 24;

pub struct Approach {
    walker: Walker,
    pub goal: PathGoal,
    /// With none, the unit can only get nearer as the crow flies.
    pub way: Option<Way>,
    /// From every cell, where that is known already.
    lengths: Option<Rc<CellTable>>,
}

/// How much nearer its goal a cell is than the unit's own, in thousandths of a cell.
pub struct Progress<'a> {
    approach: &'a Approach,
    lengths: Option<Rc<CellTable>>,
    from_here: i64,
}

impl Progress<'_> {
    /// A cell with no way to the goal is farther than any that has one.
    #[inline]
    fn length_from(&self, cell: Cell) -> i64 {
        const NO_WAY: i64 = 1_000_000;
        let Approach { walker, goal, .. } = self.approach;
        match self.lengths.as_ref().and_then(|lengths| lengths.get(cell)) {
            Some(length) => length.into(),
            None => NO_WAY + i64::from(goal.least_length(&walker.ground, cell)),
        }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> i64 {
        self.from_here - self.length_from(cell)
    }
}

impl Approach {
    pub fn new(ai: &Situation, goal: PathGoal, aloft: bool) -> Self {
        let walker = abilities::walker(ai, aloft);
        let map = ai.view.map;
        // Where nothing has to be cleared, a small map is measured whole, which serves every start.
        if walker.ground.is_clear && map.width() * map.height() <= SMALL_MAP {
            let lengths = ai.cache.lengths_to(map, &walker, &goal, i32::MAX - 1);
            let way =
                lengths.get(ai.here).map(|length| Way { length, waypoint: None, obstacle: None });
            return Self { walker, goal, way, lengths: Some(lengths) };
        }
        Self {
            way: ai.cache.way(map, &walker, ai.here, &goal, horizon(ai)),
            walker,
            goal,
            lengths: None,
        }
    }

    fn progress(&self, ai: &Situation, lengths: Option<Rc<CellTable>>) -> Progress<'_> {
        let progress = Progress { approach: self, lengths, from_here: 0 };
        Progress { from_here: progress.length_from(ai.here), ..progress }
    }

    /// Only the ground between the unit and its waypoint is measured.
    pub fn on_foot(&self, ai: &Situation) -> Progress<'_> {
        let measure = |way: Way| {
            let waypoint = way.waypoint.map(|cell| PathGoal::new(Nearness::At, [cell]));
            ai.cache.lengths_to(
                ai.view.map,
                &self.walker,
                waypoint.as_ref().unwrap_or(&self.goal),
                horizon(ai) + 6_000,
            )
        };
        self.progress(ai, self.way.map(|way| self.lengths.clone().unwrap_or_else(|| measure(way))))
    }

    pub fn by_teleport(&self, ai: &Situation) -> Progress<'_> {
        let is_near = self.goal.least_length(ai.ground(), ai.here) < LANDINGS_MEASURED;
        let measure = || {
            is_near.then(|| {
                ai.cache.lengths_to(ai.view.map, &self.walker, &self.goal, LANDINGS_MEASURED)
            })
        };
        self.progress(ai, self.lengths.clone().or_else(measure))
    }
}

/// About as far as a dash goes.
fn horizon(ai: &Situation) -> i32 {
    2_000 * ai.view.map.grid.cells_in(ai.me.speed()).clamp(2, 20) as i32
}

/// With no way to any goal, the goal is the cell that the unit is in.
pub(crate) fn approach(ai: &Situation) -> Approach {
    to_objective(ai)
        .or_else(|| ahead_of_a_friend(ai))
        .or_else(|| enemy_places(ai).into_iter().find_map(|place| to_enemy(ai, place)))
        .or_else(|| search(ai))
        .unwrap_or_else(|| {
            Approach::new(ai, PathGoal::new(Nearness::At, [ai.here]), ai.me.is_aloft())
        })
}

pub(crate) fn to_objective(ai: &Situation) -> Option<Approach> {
    towards(ai, objectives::goal(ai)?)
}

/// To clear the way to an objective, for a friend who cannot.
pub(crate) fn ahead_of_a_friend(ai: &Situation) -> Option<Approach> {
    objectives::friends_goals(ai).find_map(|(friend, goal)| {
        let is_stuck = to_objective(&Situation::new(ai.view, friend, ai.cache)?).is_none();
        let with_work = |goal: PathGoal| {
            towards(ai, goal.clone())
                .filter(|own| own.goal != goal || own.way.is_some_and(|way| way.obstacle.is_some()))
        };
        is_stuck.then(|| {
            with_work(goal)
                .or_else(|| with_work(PathGoal::new(Nearness::Beside, friend.footprint())))
        })?
    })
}

/// The way through the air, for a unit that could fly or teleport.
fn way_by_air(ai: &Situation, goal: &PathGoal) -> Option<Way> {
    abilities::can_leap(ai).then(|| Approach::new(ai, goal.clone(), true).way)?
}

/// Whether it has a teleport, and sees the goal.
fn can_teleport_to(ai: &Situation, goal: &PathGoal) -> bool {
    abilities::powers_that(ai, |mode| mode.target.is_landing()).next().is_some()
        && goal.places.iter().any(|place| senses::sees_cell(ai.view, ai.me, place.first))
}

/// To a goal, or to the key or lever that it needs first.
fn towards(ai: &Situation, goal: PathGoal) -> Option<Approach> {
    let approach = Approach::new(ai, goal, ai.me.is_aloft());
    if approach.way.is_some() {
        return Some(approach);
    }
    let by_air = way_by_air(ai, &approach.goal);
    if by_air.is_some() || can_teleport_to(ai, &approach.goal) {
        // A door before the gap is opened on foot.
        let to_door = by_air
            .and_then(|way| way.obstacle)
            .map(|(_, to)| Approach::new(ai, PathGoal::new(Nearness::At, [to]), ai.me.is_aloft()));
        return to_door.filter(|to_door| to_door.way.is_some()).or(Some(approach));
    }
    let Walker { ground, limits } = &approach.walker;
    if limits.barred.is_empty() {
        return None;
    }
    let unbarred =
        Walker { ground: ground.clone(), limits: Limits { barred: Vec::new(), ..limits.clone() } };
    let is_only_locked = abilities::can_leap(ai)
        || ai.cache.way(ai.view.map, &unbarred, ai.here, &approach.goal, 0).is_some();
    if is_only_locked { to_key_or_lever(ai, &limits.barred) } else { None }
}

/// To the nearest key or lever that opens one of some doors.
fn to_key_or_lever(ai: &Situation, doors: &[Door]) -> Option<Approach> {
    let mechanisms = ai.view.mechanisms;
    let opens = |id: &String| {
        doors
            .iter()
            .any(|&door| mechanisms.lock_on(door).is_some_and(|lock| lock.key.as_ref() == Some(id)))
    };
    let keys = ai.view.things.iter().filter(|thing| opens(&thing.id)).filter_map(|key| key.at());
    let levers = mechanisms
        .levers
        .iter()
        .filter(|lever| lever.doors.iter().any(|door| doors.contains(door)));
    let levers = levers.map(|lever| lever.at);
    let by_hand = PathGoal::new(Nearness::Beside, keys.chain(levers.clone()));
    let workers = abilities::powers_that(ai, |mode| mode.has(|effect| *effect == Effect::Work));
    let from_afar = workers.map(|usable| {
        PathGoal::new(Nearness::InRange(usable.reach.min(40) as i32), levers.clone())
    });
    let mut approaches =
        from_afar.chain([by_hand]).map(|goal| Approach::new(ai, goal, ai.me.is_aloft()));
    approaches.find(|approach| {
        approach.way.or_else(|| way_by_air(ai, &approach.goal)).is_some()
            || can_teleport_to(ai, &approach.goal)
    })
}

/// The nearest few whose places are known, and then those that are remembered.
fn enemy_places(ai: &Situation) -> Vec<Footprint> {
    let remembered = ai
        .view
        .units
        .iter()
        .filter(|unit| unit.opposes(ai.me) && unit.stands() && unit.at.is_none());
    let mut places: Vec<Footprint> =
        remembered.filter_map(|unit| Some(unit.body.size.at(unit.sighting.place?))).collect();
    places.sort_by_key(|place| place.first.distance_squared(ai.here));
    ai.enemies
        .iter()
        .filter_map(|enemy| enemy.footprint())
        .chain(places)
        .take(ENEMIES_MINDED)
        .collect()
}

/// Up to it, or to where it can be shot at if that is much nearer or all that there is.
fn to_enemy(ai: &Situation, place: Footprint) -> Option<Approach> {
    let beside = towards(ai, PathGoal::new(Nearness::Beside, [place]));
    let is_direct = |approach: &Approach| {
        approach.way.is_some_and(|way| {
            way.length < 2 * approach.goal.least_length(ai.ground(), ai.here) + horizon(ai)
        })
    };
    if beside.as_ref().is_some_and(is_direct) {
        return beside;
    }
    let reach = ai.firepower(ai.me).reach;
    let farthest = || {
        abilities::powers_that(ai, Mode::is_hostile).map(|usable| usable.reach).max().unwrap_or(1)
    };
    let reach = if reach > 1 || beside.is_some() { reach } else { farthest() };
    let range = PathGoal::new(Nearness::InRange(reach.min(40) as i32), [place]);
    // If it is in range already and has not struck, going there is no use.
    let is_of_use = reach > 1 && !range.is_met(ai.view.map, ai.me.body.size.at(ai.here));
    is_of_use.then(|| towards(ai, range)).flatten().or(beside)
}

/// Once all that it can walk to has been searched, what is locked comes next, and what lies across a gap.
fn search(ai: &Situation) -> Option<Approach> {
    let walker = abilities::walker(ai, ai.me.is_aloft());
    let to = |cell: Cell| Approach::new(ai, PathGoal::new(Nearness::At, [cell]), ai.me.is_aloft());
    let next = searching::cell_to_search(ai, &walker);
    if let Some((cell, false)) = next {
        return Some(to(cell));
    }
    let across = || {
        abilities::can_leap(ai)
            .then(|| searching::cell_to_search(ai, &abilities::walker(ai, true)))?
    };
    to_key_or_lever(ai, &walker.limits.barred).or_else(|| Some(to(across().or(next)?.0)))
}

/// While no enemy is known, some cells out of sight, the nearest to where they are sought first.
pub(crate) fn scouting_cells(ai: &Situation) -> Vec<Cell> {
    if !ai.enemies.is_empty() {
        return Vec::new();
    }
    let goal = approach(ai).goal.places.first().map_or(ai.here, |place| place.first);
    let (view, map) = (ai.view, ai.view.map);
    let mut cells: Vec<Cell> = map
        .cells_around(ai.here, 9)
        .filter(|&cell| map.has_footing(cell) && !senses::watches(view, ai.me.team(), cell))
        .collect();
    cells.sort_by_key(|&cell| map.grid.millicells_apart(cell, goal));
    cells.into_iter().step_by(4).take(8).collect()
}

/// The two pits nearest a cell, if any are near.
pub(crate) fn pits_near(ai: &Situation, cell: Cell) -> Vec<Cell> {
    let map = ai.view.map;
    let mut pits: Vec<Cell> = map.pits_around(cell, 12).collect();
    pits.sort_by_key(|&pit| map.grid.millicells_apart(cell, pit));
    pits.truncate(2);
    pits
}
