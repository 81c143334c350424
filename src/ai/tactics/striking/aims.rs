//! Where to stand and where to aim, for the uses that only fall on units.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::candidate::{self, Candidate, Strike};
use crate::{
    ai::{
        cache::{Exposure, Usable},
        estimate::uses,
        forecast::Worth,
        movement::reachable::{self, Walks},
        situation::Situation,
    },
    content::{Ability, Focus, Psi, Targeting, Time},
    grid::{Cell, Cover, Direction, Lines, Shape, Spot},
    rules::{UnitView, Usage, cover, senses},
};

/// How many cells a use is tried from. Where a push could end badly for its victim, the angle matters more.
const DESTINATIONS_TRIED: usize = 2;

const ANGLES_TRIED: usize = 24;

/// One aim of an area, from one cell. A wall runs from `at` to `to`.
#[derive(Clone, Copy)]
struct AreaAim {
    from: Cell,
    at: Cell,
    to: Cell,
}

fn midway(a: Cell, b: Cell, nearer: Cell) -> Cell {
    let middle = |a: i32, b: i32, nearer: i32| (a + b + i32::from(2 * nearer > a + b)) / 2;
    Cell::new(middle(a.x, b.x, nearer.x), middle(a.y, b.y, nearer.y))
}

/// The best way of carrying out a candidate, if that is worth more than `floor`.
pub(crate) fn best_aim(
    ai: &Situation,
    candidate: &Candidate,
    walks: &Walks,
    floor: Worth,
) -> Option<Strike> {
    let (mode, target) = (&candidate.usable.mode, candidate.target);
    let Some(shape) = mode.shape(candidate.usable.score, candidate.extra) else {
        return aim_at_one(ai, candidate, walks, floor);
    };
    let (lines, length) = (ai.view.map.lines(target), ai.view.map.grid.reach(shape.length()));
    let others =
        || ai.enemies.iter().filter_map(|enemy| enemy.at).filter(move |&other| other != target);
    let has_line = |from: Cell| lines.cover_from(from) != Cover::Total;
    let worth =
        |from: Cell, at: Cell, to: Cell| area_worth(ai, candidate, shape, AreaAim { from, at, to });
    match (shape, mode.target) {
        (_, Targeting::Caster) => {
            let is_near = |from: Cell| {
                ai.view.map.grid.shape_holds(shape, (from.into(), from.into()), target)
                    && has_line(from)
            };
            best_of_nearest(ai, candidate, walks, floor, is_near, |from| {
                Some((worth(from, from, from)?, candidate.usage(None)))
            })
        }
        (Shape::Cone(..) | Shape::Line(..), _) => {
            let is_near = |from: Cell| {
                from != target && length.holds(from.into(), target.into()) && has_line(from)
            };
            best_of_nearest(ai, candidate, walks, floor, is_near, |from| {
                let pairs = others().filter(|&other| {
                    matches!(shape, Shape::Cone(..) | Shape::Line(_, Some(_)))
                        && length.holds(from.into(), other.into())
                });
                let aims = pairs
                    .map(|other| midway(target, other, from))
                    .filter(|&at| at != from)
                    .chain([target]);
                aims.filter_map(|at| Some((worth(from, at, at)?, at)))
                    .max_by_key(|&(worth, _)| worth)
                    .map(|(worth, at)| (worth, candidate.usage(Some(at))))
            })
        }
        (Shape::Run(_), _) => {
            let is_near = |from: Cell| {
                from != target
                    && ai.is_within(candidate.usable.reach - 2, from, target)
                    && has_line(from)
            };
            best_of_nearest(ai, candidate, walks, floor, is_near, |from| {
                let in_range = candidate.usable.range.ranges(from, target);
                let start = Direction::nearest(Spot::Cell(from).offset_to(target.into()))
                    .map(|way| from.step(way))
                    .filter(|_| !in_range);
                let runs = others()
                    .filter(|_| in_range)
                    .map(|end| (target, end))
                    .chain([(start.unwrap_or(target), target)]);
                let (worth, (at, to)) = runs
                    .filter_map(|(at, to)| Some((worth(from, at, to)?, (at, to))))
                    .max_by_key(|&(worth, _)| worth)?;
                Some((worth, Usage { to: Some(to.into()), ..candidate.usage(Some(at)) }))
            })
        }
        (Shape::Burst(_) | Shape::Dome(_) | Shape::Ring(..) | Shape::Square(_), _) => {
            aim_burst(ai, candidate, shape, walks, floor)
        }
    }
}

/// The best of what `try_from` makes of the nearest few cells that `suits` accepts, on foot or else by teleport.
#[inline]
fn best_of_nearest(
    ai: &Situation,
    candidate: &Candidate,
    walks: &Walks,
    mut floor: Worth,
    suits: impl Fn(Cell) -> bool,
    try_from: impl Fn(Cell) -> Option<(Worth, Usage)>,
) -> Option<Strike> {
    let can_push_into_harm = candidate.plain.is_none()
        && uses::can_push_into_harm(ai, candidate.usable, candidate.target);
    let (mut tries, mut best) =
        (if can_push_into_harm { ANGLES_TRIED } else { DESTINATIONS_TRIED }, None);
    let mut is_reached = false;
    // No stop that is nearer than this can be near enough.
    let least = 2 * (i64::from(ai.here.steps_to(candidate.target)) - candidate.usable.reach - 1);
    let first = walks.stops().partition_point(|stop| i64::from(stop.length) < least);
    for (place, stop) in walks.stops().iter().enumerate().skip(first) {
        if tries == 0 || (candidate.hope - stop.move_cost) * 4 <= floor * 5 {
            return best;
        }
        if !suits(stop.cell) || (place > 0 && would_lose_sight(ai, candidate, stop.cell)) {
            continue;
        }
        tries -= 1;
        let Some((worth, usage)) =
            try_from(stop.cell).filter(|&(worth, _)| worth - candidate.price > floor)
        else {
            continue;
        };
        let destination = reachable::walk_to(ai, walks, place);
        is_reached |= destination.is_some();
        tries += usize::from(destination.is_none());
        if let Some(destination) = destination
            .filter(|destination| worth - candidate.price - destination.move_cost > floor)
        {
            floor = worth - candidate.price - destination.move_cost;
            best = Some(Strike { worth: floor, destination, usage, victim: candidate.victim.id });
        }
    }
    let hops = reachable::teleports(ai, |time| {
        time == Time::Minor
            && !is_reached
            && !ai.view.turn.budget.minor_spent
            && candidate.usable.mode.focus < Focus::C3
    });
    for hop in hops.filter(|hop| {
        hop.cost + candidate.usable.cost + Psi::whole(candidate.extra) <= ai.me.pool.left
    }) {
        let score = |cell: Cell, beat: Worth| {
            let is_tried =
                tries > 0 && candidate.hope > beat && suits(cell) && ai.view.map.has_room(cell);
            tries -= usize::from(is_tried);
            Some(is_tried.then(|| try_from(cell))??.0 - candidate.price)
        };
        if let Some((worth, destination)) = reachable::best_hop(ai, hop, floor, score) {
            (floor, best) = (
                worth,
                Some(Strike {
                    worth,
                    usage: try_from(destination.cell)?.1,
                    destination,
                    victim: candidate.victim.id,
                }),
            );
        }
    }
    best
}

/// Whether its side would no longer know where the victim is, as in darkness or smoke.
fn would_lose_sight(ai: &Situation, candidate: &Candidate, from: Cell) -> bool {
    let spots = |friend: &UnitView| {
        friend.id != ai.me.id
            && !friend.opposes(ai.me)
            && senses::sees_unit(ai.view, friend, candidate.victim)
    };
    !ai.view.map.sees_occupant(from, candidate.target)
        && senses::sees_unit(ai.view, ai.me, candidate.victim)
        && !ai.view.units.iter().any(spots)
}

/// Whether a use that needs a creature could pick the one in `target`, from `from`.
#[inline(always)]
fn can_pick(ai: &Situation, usable: &Usable, lines: &Lines, from: Cell, target: Cell) -> bool {
    let (mode, map) = (&usable.mode, ai.view.map);
    usable.range.ranges(from, target)
        && lines.cover_from(from) != Cover::Total
        && from != target
        && match (mode.sight, &mode.range) {
            (true, _) => {
                map.sees_occupant(from, target)
                    && (from.touches(target) || !ai.me.lacks(Ability::Sight))
            }
            (false, None) => map.can_touch(from, target),
            (false, Some(_)) => true,
        }
}

fn is_hampered(ai: &Situation, usable: &Usable, from: Cell) -> bool {
    let crowds = |enemy: &&UnitView| {
        enemy.footprint().is_some_and(|body| body.nearest_to(from).touches(from)) && enemy.can_act()
    };
    usable.mode.is_attack()
        && (ai.me.traits.conditions.any(|rules| rules.disadvantage)
            || (usable.mode.is_ranged() && ai.enemies.iter().any(crowds)))
}

fn aim_at_one(
    ai: &Situation,
    candidate: &Candidate,
    walks: &Walks,
    floor: Worth,
) -> Option<Strike> {
    let (view, target, lines) = (ai.view, candidate.target, ai.view.map.lines(candidate.target));
    best_of_nearest(
        ai,
        candidate,
        walks,
        floor,
        |from| can_pick(ai, candidate.usable, &lines, from, target),
        |from| {
            let cover =
                cover::on_the_ground(view, ai.me.id, lines.cover_from(from), from.into(), target);
            let exposure = Exposure {
                cover,
                is_hampered: is_hampered(ai, candidate.usable, from),
                is_primary: true,
                origin: from,
                from,
            };
            Some((
                candidate::blow_worth(ai, candidate, candidate.victim, exposure),
                candidate.usage(Some(target)),
            ))
        },
    )
}

/// The origins are weighed first, and the best that can be aimed at from somewhere is taken.
fn aim_burst(
    ai: &Situation,
    candidate: &Candidate,
    shape: Shape,
    walks: &Walks,
    floor: Worth,
) -> Option<Strike> {
    let (map, target, mode) = (ai.view.map, candidate.target, &candidate.usable.mode);
    let (radius, cells) = (map.grid.reach(shape.length()), map.grid.cells_in(shape.length()));
    let is_free = mode.target == Targeting::Point;
    let offset = |way: Direction| {
        let cells = std::iter::successors(Some(target), |cell| Some(cell.step(way)))
            .take(cells as usize + 1);
        cells
            .take_while(|&cell| radius.holds(cell.into(), target.into()) && map.has_room(cell))
            .last()
    };
    let mut origins: SmallVec<[Cell; 16]> = SmallVec::from_elem(target, 1);
    if is_free {
        let others = ai
            .enemies
            .iter()
            .filter_map(|enemy| enemy.at)
            .filter(|&other| other != target && ai.is_within(2 * cells, target, other));
        origins.extend(others.map(|other| midway(target, other, ai.here)));
        origins.extend(
            Direction::nearest(Spot::Cell(target).offset_to(ai.here.into())).and_then(offset),
        );
        let is_crowded = ai.view.units.iter().any(|unit| {
            !unit.opposes(ai.me)
                && unit.stands_at().is_some_and(|at| ai.is_within(cells + 1, at, target))
        });
        if uses::can_push_into_harm(ai, candidate.usable, target) {
            origins.extend(target.neighbours());
        } else if is_crowded {
            origins.extend(Direction::ALL.into_iter().filter_map(offset));
        }
    }
    let is_spared = mode.manifest.is_some();
    let mut weighed: SmallVec<[(Worth, Cell); 16]> = SmallVec::new();
    for at in origins.into_iter().filter(|&at| {
        map.has_room(at)
            && ai.is_within(
                candidate.usable.reach - cells
                    + i64::from(walks.stops().last().map_or(0, |stop| stop.length)) / 2
                    + 2,
                ai.here,
                at,
            )
    }) {
        weighed.extend(
            area_worth(ai, candidate, shape, AreaAim { from: ai.here, at, to: at })
                .filter(|worth| worth - candidate.price > floor)
                .map(|worth| (worth, at)),
        );
    }
    weighed.sort_by_key(|&(worth, _)| Reverse(worth));
    weighed.into_iter().find_map(|(worth, at)| {
        let lines = map.lines(at);
        let is_safe =
            |from: Cell| is_spared || !map.grid.shape_holds(shape, (at.into(), at.into()), from);
        let suits = |from: Cell| {
            is_safe(from)
                && if is_free {
                    candidate.usable.range.ranges(from, at)
                        && lines.cover_from(from) != Cover::Total
                } else {
                    can_pick(ai, candidate.usable, &lines, from, at)
                }
        };
        best_of_nearest(
            ai,
            &Candidate { hope: worth - candidate.price, ..*candidate },
            walks,
            floor,
            suits,
            |_| Some((worth, candidate.usage(Some(at)))),
        )
    })
}

/// Of all that an area would catch but its caster, who keeps out of it. `None` if it misses the candidate's victim.
fn area_worth(
    ai: &Situation,
    candidate: &Candidate,
    shape: Shape,
    AreaAim { from, at, to }: AreaAim,
) -> Option<Worth> {
    let (view, map) = (ai.view, ai.view.map);
    let origin = if matches!(shape, Shape::Cone(..) | Shape::Line(..)) { from } else { at };
    let lines = map.lines(origin);
    let length = map.grid.reach(if let Shape::Run(length) = shape {
        length.less(map.grid.cell)
    } else {
        map.grid.bound(shape)
    });
    let walls_between = |cell: Cell| match shape {
        _ if !length.holds(origin.into(), cell.into()) => Cover::Total,
        Shape::Dome(_) => Cover::None,
        Shape::Cone(..) | Shape::Line(_, Some(_)) | Shape::Ring(..) | Shape::Square(_)
            if !map.grid.shape_holds(shape, (origin.into(), at.into()), cell) =>
        {
            Cover::Total
        }
        Shape::Line(_, None)
            if !Spot::Cell(from).passes_through(
                Cell::new(from.x + (at.x - from.x) * 64, from.y + (at.y - from.y) * 64),
                cell,
            ) =>
        {
            Cover::Total
        }
        Shape::Run(_) if cell != at && cell != to && !Spot::Cell(at).passes_through(to, cell) => {
            Cover::Total
        }
        _ => lines.cover_from_centre(cell),
    };
    if walls_between(candidate.target) == Cover::Total {
        return None;
    }
    let (is_hampered, summary) =
        (is_hampered(ai, candidate.usable, from), candidate.usable.mode.effects.summary());
    let minds_cover =
        (summary.attacks || summary.contests) && !matches!(shape, Shape::Dome(_) | Shape::Run(_));
    let mut worth = 0;
    for (unit, cell) in
        view.units.iter().filter_map(|unit| Some((unit, unit.filled()?.nearest_to(origin))))
    {
        let walls = walls_between(cell);
        if walls != Cover::Total && unit.id != ai.me.id {
            let cover = if minds_cover {
                cover::on_the_ground(view, ai.me.id, walls, origin.into(), cell)
            } else {
                Cover::None
            };
            let is_primary = cell == at && candidate.usable.mode.target == Targeting::Creature;
            worth += candidate::blow_worth(
                ai,
                candidate,
                unit,
                Exposure { cover, is_hampered, is_primary, origin, from },
            );
        }
    }
    // An area around its own caster catches that too, unless it is a discipline's.
    let is_caught = candidate.usable.mode.target == Targeting::Caster
        && map.grid.shape_holds(shape, (from.into(), from.into()), from)
        && candidate.usable.mode.manifest.is_none();
    let own = is_caught.then(|| candidate::blow_worth(ai, candidate, ai.me, Exposure::open(from)));
    Some(worth + own.unwrap_or(0))
}
