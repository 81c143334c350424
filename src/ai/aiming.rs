//! Where to stand and where to aim, for the uses that only fall on units.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{
    Worth,
    cache::{Exposure, Tool},
    mind::Mind,
    stands::Walks,
    strike::{Idea, Strike},
};
use crate::{
    content::{Ability, Focus, Psi, Targeting, Time},
    grid::{Cell, Cover, Direction, Lines, Shape, Spot},
    rules::{UnitView, Usage},
};

/// How many stands a use is tried from. Where a push could end badly for its victim, the angle matters more.
const STANDS_TRIED: usize = 2;
const ANGLES_TRIED: usize = 24;

/// One aim of an area, from one cell. A wall runs from `at` to `to`.
#[derive(Clone, Copy)]
struct Laying {
    from: Cell,
    at: Cell,
    to: Cell,
}

fn midway(a: Cell, b: Cell, nearer: Cell) -> Cell {
    let middle = |a: i32, b: i32, nearer: i32| (a + b + i32::from(2 * nearer > a + b)) / 2;
    Cell::new(middle(a.x, b.x, nearer.x), middle(a.y, b.y, nearer.y))
}

impl Mind<'_> {
    /// The best way of carrying out an idea, if that is worth more than `floor`.
    pub(super) fn aim(&self, idea: &Idea, walks: &Walks, floor: Worth) -> Option<Strike> {
        let (mode, target) = (&idea.tool.mode, idea.target);
        let Some(shape) =
            mode.area.as_ref().map(|area| area.at(mode.rank(idea.tool.score, idea.extra)))
        else {
            return self.aim_at_one(idea, walks, floor);
        };
        let (lines, length) =
            (self.view.map.lines(target), self.view.map.table.reach(shape.length()));
        let others = || {
            self.enemies.iter().filter_map(|enemy| enemy.at).filter(move |&other| other != target)
        };
        let has_line = |from: Cell| lines.cover_from(from) != Cover::Total;
        let worth =
            |from: Cell, at: Cell, to: Cell| self.area_worth(idea, shape, Laying { from, at, to });
        match (shape, mode.target) {
            (_, Targeting::Caster) => {
                let is_near =
                    |from: Cell| length.holds(from.into(), target.into()) && has_line(from);
                self.first_stands(idea, walks, floor, is_near, |from| {
                    Some((worth(from, from, from)?, idea.usage(None)))
                })
            }
            (Shape::Cone(_) | Shape::Line(_), _) => {
                let is_near = |from: Cell| {
                    from != target && length.holds(from.into(), target.into()) && has_line(from)
                };
                self.first_stands(idea, walks, floor, is_near, |from| {
                    let pairs = others().filter(|&other| {
                        matches!(shape, Shape::Cone(_)) && length.holds(from.into(), other.into())
                    });
                    let aims = pairs
                        .map(|other| midway(target, other, from))
                        .filter(|&at| at != from)
                        .chain([target]);
                    aims.filter_map(|at| Some((worth(from, at, at)?, at)))
                        .max_by_key(|&(worth, _)| worth)
                        .map(|(worth, at)| (worth, idea.usage(Some(at))))
                })
            }
            (Shape::Run(_), _) => {
                let is_near = |from: Cell| {
                    from != target
                        && self.is_within(idea.tool.reach - 2, from, target)
                        && has_line(from)
                };
                self.first_stands(idea, walks, floor, is_near, |from| {
                    let in_range = idea.tool.range.ranges(from, target);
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
                    Some((worth, Usage { to: Some(to.into()), ..idea.usage(Some(at)) }))
                })
            }
            (Shape::Burst(_) | Shape::Dome(_), _) => self.aim_burst(idea, shape, walks, floor),
        }
    }

    /// The best of what `try_from` makes of the nearest few stands that `suit`, on foot or else by teleport.
    #[inline]
    fn first_stands(
        &self,
        idea: &Idea,
        walks: &Walks,
        mut floor: Worth,
        suits: impl Fn(Cell) -> bool,
        try_from: impl Fn(Cell) -> Option<(Worth, Usage)>,
    ) -> Option<Strike> {
        let is_perilous = idea.plain.is_none() && self.is_perilous(idea.tool, idea.target);
        let (mut tries, mut best) = (if is_perilous { ANGLES_TRIED } else { STANDS_TRIED }, None);
        let mut is_reached = false;
        // No stop that is nearer than this can be near enough.
        let least = 2 * (i64::from(self.here.steps_to(idea.target)) - idea.tool.reach - 1);
        let first = walks.stops().partition_point(|stop| i64::from(stop.length) < least);
        for (place, stop) in walks.stops().iter().enumerate().skip(first) {
            if tries == 0 || (idea.hope - stop.toll) * 4 <= floor * 5 {
                return best;
            }
            if !suits(stop.cell) {
                continue;
            }
            tries -= 1;
            let Some((worth, usage)) =
                try_from(stop.cell).filter(|&(worth, _)| worth - idea.price > floor)
            else {
                continue;
            };
            let stand = self.walk_to(walks, place);
            is_reached |= stand.is_some();
            tries += usize::from(stand.is_none());
            if let Some(stand) = stand.filter(|stand| worth - idea.price - stand.toll > floor) {
                floor = worth - idea.price - stand.toll;
                best = Some(Strike { worth: floor, stand, usage, victim: idea.victim.id });
            }
        }
        let hops = self.teleports(|time| {
            time == Time::Minor
                && !is_reached
                && !self.view.turn.budget.minor_spent
                && idea.tool.mode.focus < Focus::C3
        });
        for hop in hops
            .filter(|hop| hop.cost + idea.tool.cost + Psi::whole(idea.extra) <= self.me.pool.left)
        {
            let score = |cell: Cell, beat: Worth| {
                let is_tried =
                    tries > 0 && idea.hope > beat && suits(cell) && self.view.map.has_room(cell);
                tries -= usize::from(is_tried);
                Some(is_tried.then(|| try_from(cell))??.0 - idea.price)
            };
            if let Some((worth, stand)) = self.best_hop(hop, floor, score) {
                (floor, best) = (
                    worth,
                    Some(Strike {
                        worth,
                        usage: try_from(stand.cell)?.1,
                        stand,
                        victim: idea.victim.id,
                    }),
                );
            }
        }
        best
    }

    /// Whether a use that needs a creature could pick the one in `target`, from `from`.
    #[inline(always)]
    fn can_pick(&self, tool: &Tool, lines: &Lines, from: Cell, target: Cell) -> bool {
        let (mode, map) = (&tool.mode, self.view.map);
        tool.range.ranges(from, target)
            && lines.cover_from(from) != Cover::Total
            && from != target
            && match (mode.sight, &mode.range) {
                (true, _) => {
                    map.sees_occupant(from, target)
                        && (from.touches(target) || !self.me.lacks(Ability::Sight))
                }
                (false, None) => map.can_touch(from, target),
                (false, Some(_)) => true,
            }
    }

    fn is_hampered(&self, tool: &Tool, from: Cell) -> bool {
        let crowds =
            |enemy: &&UnitView| enemy.at.is_some_and(|at| at.touches(from)) && enemy.can_act();
        tool.mode.is_attack()
            && (self.me.traits.conditions.any(|rules| rules.disadvantage)
                || (tool.mode.is_ranged() && self.enemies.iter().any(crowds)))
    }

    fn aim_at_one(&self, idea: &Idea, walks: &Walks, floor: Worth) -> Option<Strike> {
        let (view, target, lines) = (self.view, idea.target, self.view.map.lines(idea.target));
        self.first_stands(
            idea,
            walks,
            floor,
            |from| self.can_pick(idea.tool, &lines, from, target),
            |from| {
                let cover =
                    view.with_things_but(self.me.id, lines.cover_from(from), from.into(), target);
                let exposure = Exposure {
                    cover,
                    is_hampered: self.is_hampered(idea.tool, from),
                    is_primary: true,
                    origin: from,
                    from,
                };
                Some((self.blow_worth(idea, idea.victim, exposure), idea.usage(Some(target))))
            },
        )
    }

    /// The origins are weighed first, and a stand is then found for the best that has one.
    fn aim_burst(&self, idea: &Idea, shape: Shape, walks: &Walks, floor: Worth) -> Option<Strike> {
        let (map, target, mode) = (self.view.map, idea.target, &idea.tool.mode);
        let (radius, cells) = (map.table.reach(shape.length()), map.table.cells_in(shape.length()));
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
            let others = self
                .enemies
                .iter()
                .filter_map(|enemy| enemy.at)
                .filter(|&other| other != target && self.is_within(2 * cells, target, other));
            origins.extend(others.map(|other| midway(target, other, self.here)));
            origins.extend(
                Direction::nearest(Spot::Cell(target).offset_to(self.here.into())).and_then(offset),
            );
            let is_crowded = self.view.units.iter().any(|unit| {
                !unit.opposes(self.me)
                    && unit.stands_at().is_some_and(|at| self.is_within(cells + 1, at, target))
            });
            if self.is_perilous(idea.tool, target) {
                origins.extend(target.neighbours());
            } else if is_crowded {
                origins.extend(Direction::ALL.into_iter().filter_map(offset));
            }
        }
        let is_spared = mode.manifest.is_some();
        let mut weighed: SmallVec<[(Worth, Cell); 16]> = SmallVec::new();
        for at in origins.into_iter().filter(|&at| {
            map.has_room(at)
                && self.is_within(
                    idea.tool.reach - cells
                        + i64::from(walks.stops().last().map_or(0, |stop| stop.length)) / 2
                        + 2,
                    self.here,
                    at,
                )
        }) {
            weighed.extend(
                self.area_worth(idea, shape, Laying { from: self.here, at, to: at })
                    .filter(|worth| worth - idea.price > floor)
                    .map(|worth| (worth, at)),
            );
        }
        weighed.sort_by_key(|&(worth, _)| Reverse(worth));
        weighed.into_iter().find_map(|(worth, at)| {
            let lines = map.lines(at);
            let is_safe = |from: Cell| is_spared || !radius.holds(at.into(), from.into());
            let suits = |from: Cell| {
                is_safe(from)
                    && if is_free {
                        idea.tool.range.ranges(from, at) && lines.cover_from(from) != Cover::Total
                    } else {
                        self.can_pick(idea.tool, &lines, from, at)
                    }
            };
            self.first_stands(
                &Idea { hope: worth - idea.price, ..*idea },
                walks,
                floor,
                suits,
                |_| Some((worth, idea.usage(Some(at)))),
            )
        })
    }

    /// Of all that an area would catch but its caster, who keeps out of it. `None` if it misses the idea's victim.
    fn area_worth(
        &self,
        idea: &Idea,
        shape: Shape,
        Laying { from, at, to }: Laying,
    ) -> Option<Worth> {
        let (view, map) = (self.view, self.view.map);
        let origin = if matches!(shape, Shape::Cone(_) | Shape::Line(_)) { from } else { at };
        let (lines, aim) = (map.lines(origin), Spot::Cell(from).offset_to(at.into()));
        let length = map.table.reach(if let Shape::Run(length) = shape {
            length.less(map.table.cell)
        } else {
            shape.length()
        });
        let walls_between = |cell: Cell| match shape {
            _ if !length.holds(origin.into(), cell.into()) => Cover::Total,
            Shape::Dome(_) => Cover::None,
            Shape::Cone(_) if !map.table.in_cone(aim, Spot::Cell(from).offset_to(cell.into())) => {
                Cover::Total
            }
            Shape::Line(_)
                if !Spot::Cell(from).passes_through(
                    Cell::new(from.x + (at.x - from.x) * 64, from.y + (at.y - from.y) * 64),
                    cell,
                ) =>
            {
                Cover::Total
            }
            Shape::Run(_)
                if cell != at && cell != to && !Spot::Cell(at).passes_through(to, cell) =>
            {
                Cover::Total
            }
            _ => lines.cover_from_centre(cell),
        };
        (walls_between(idea.target) != Cover::Total).then_some(())?;
        let (is_hampered, nature) =
            (self.is_hampered(idea.tool, from), idea.tool.mode.effects.nature());
        let minds_cover =
            (nature.attacks || nature.contests) && !matches!(shape, Shape::Dome(_) | Shape::Run(_));
        let mut worth = 0;
        for (unit, cell) in view.units.iter().filter_map(|unit| Some((unit, unit.stands_at()?))) {
            let walls = walls_between(cell);
            if walls != Cover::Total && unit.id != self.me.id {
                let cover = if minds_cover {
                    view.with_things_but(self.me.id, walls, origin.into(), cell)
                } else {
                    Cover::None
                };
                let is_primary = cell == at && idea.tool.mode.target == Targeting::Creature;
                worth += self.blow_worth(
                    idea,
                    unit,
                    Exposure { cover, is_hampered, is_primary, origin, from },
                );
            }
        }
        // An area around its own caster catches that too, unless it is a discipline's.
        let is_caught = idea.tool.mode.target == Targeting::Caster
            && shape.is_centred()
            && idea.tool.mode.manifest.is_none();
        let own = is_caught.then(|| self.blow_worth(idea, self.me, Exposure::open(from)));
        Some(worth + own.unwrap_or(0))
    }
}
