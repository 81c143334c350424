//! Uses that take more than a cell and a victim to judge: each way of making one is put to the rules.

use super::{
    Worth,
    mind::Mind,
    stands::Walks,
    strike::{Idea, Strike},
};
use crate::{
    content::{Condition, Location, Mode, Targeting, Whereabouts},
    grid::{Cell, Cover, Direction, Shape, Spot},
    rules::{Command, Means, ThingId, Usage, View},
};

/// How many cells such a use is tried from.
const STANDS_TRIED: usize = 5;

impl Mind<'_> {
    /// Whether someone in `cell` is behind a barrier that is near enough to be struck instead.
    pub(super) fn is_walled_off(&self, cell: Cell) -> bool {
        self.view.barriers().any(|barrier| {
            barrier.covers(cell)
                && !barrier.covers(self.here)
                && self.is_within(self.stride(self.me) + 5, self.here, cell)
        })
    }

    pub(super) fn is_intricate(&self, idea: &Idea) -> bool {
        let (mode, victim) = (&idea.tool.mode, idea.victim);
        let batters = idea.tool.reach == 1 && self.is_walled_off(idea.target);
        let is_unsighted = || self.me.traits.is_unsighted();
        let is_aimed_at_units = matches!(mode.target, Targeting::Creature | Targeting::Point)
            || (mode.target == Targeting::Caster && mode.area.is_some());
        mode.effects.nature().is_intricate
            || !is_aimed_at_units
            || batters
            || self.me.height > 0
            || victim.height > 0
            || is_unsighted()
            || self.me.is(Condition::DOMINATED)
            || (mode.called.is_some_and(|called| called.free))
    }

    pub(super) fn try_in_full(
        &self,
        idea: &Idea,
        walks: &Walks,
        mut floor: Worth,
    ) -> Option<Strike> {
        let (mode, mut best) = (&idea.tool.mode, None);
        let has_a_use = mode.is_hostile() || self.bomb().is_some();
        let reach = idea.tool.reach + if self.is_walled_off(idea.target) { 4 } else { 0 };
        let lines = self.view.map.lines(idea.target);
        let is_near = |cell: Cell| {
            self.is_within(reach, cell, idea.target) && lines.cover_from(cell) != Cover::Total
        };
        let mut places: Vec<usize> = (1..walks.stops().len())
            .filter(|&place| has_a_use && is_near(walks.stops()[place].cell))
            .collect();
        // The nearest few to the unit, and then the nearest to its victim.
        let spare = places.len().min(STANDS_TRIED / 2);
        places[spare..].sort_by_key(|&place| {
            self.view.map.table.millicells_apart(walks.stops()[place].cell, idea.target)
        });
        for stand in [0]
            .into_iter()
            .chain(places)
            .filter_map(|place| self.walk_to(walks, place))
            .take(if has_a_use { STANDS_TRIED } else { 0 })
        {
            let there = self.supposing(&stand);
            for usage in self.usages(&there, idea.tool.means, stand.cell, idea.target) {
                let shots = mode
                    .called
                    .map(|called| if called.free { Location::RightArm } else { Location::Head });
                for called in [None].into_iter().chain(shots.map(Some)) {
                    let usage = Usage { extra: idea.extra, called, ..usage.clone() };
                    let Ok(Some(aim)) = there.check(&Command::Use(usage.clone())) else { continue };
                    let worth = self.use_worth(&there, &aim) - idea.price - stand.toll;
                    if worth > floor {
                        (floor, best) = (
                            worth,
                            Some(Strike {
                                worth,
                                stand: stand.clone(),
                                usage,
                                victim: idea.victim.id,
                            }),
                        );
                    }
                }
            }
        }
        best
    }

    /// An item that could be sent to go off among the enemy.
    fn bomb(&self) -> Option<ThingId> {
        self.view
            .things_at(Whereabouts::Held(self.me.id))
            .find(|&item| self.view.item_use(item).is_some_and(Mode::is_hostile))
    }

    /// The ways of aiming `means` from `from` that might catch whoever is in `target`.
    fn usages(&self, view: &View, means: Means, from: Cell, target: Cell) -> Vec<Usage> {
        let Some((mode, score)) = view.mode(self.me.id, means) else { return Vec::new() };
        let at = |cell: Cell| Usage::new(means, Some(cell.into()));
        let in_range =
            |cell: &Cell| view.map.table.in_range(from, (*cell).into(), mode.range_at(score));
        let around = || [target].into_iter().chain(target.neighbours());
        match (mode.target, mode.area.as_ref().map(|area| area.at(score))) {
            (Targeting::Caster, _) => vec![Usage::new(means, None)],
            (Targeting::Point, Some(Shape::Run(_))) => {
                let others = self.enemies.iter().filter_map(|enemy| enemy.at);
                let across = Direction::nearest(Spot::from(from).offset_to(target.into()))
                    .map(Direction::quarter_turn);
                let ends = others.chain(across.map(|way| target.step(way).step(way)));
                let towards = from
                    .neighbours()
                    .min_by_key(|cell| view.map.table.millicells_apart(*cell, target));
                let runs =
                    ends.map(|end| (target, end)).chain(towards.map(|start| (start, target)));
                runs.filter(|(start, _)| in_range(start))
                    .map(|(start, end)| Usage { to: Some(end.into()), ..at(start) })
                    .collect()
            }
            (Targeting::Point, Some(Shape::Burst(radius) | Shape::Dome(radius))) => {
                let cells =
                    view.map.cells_around(target, view.map.table.cells_in(radius)).filter(in_range);
                let mut cells: Vec<Cell> = cells.collect();
                cells.sort_by_key(|cell| cell.steps_to(target));
                cells.into_iter().take(13).map(at).collect()
            }
            (Targeting::Point, _) => around().map(at).collect(),
            (Targeting::Cell, _) => {
                around().map(|cell| Usage { item: self.bomb(), ..at(cell) }).collect()
            }
            (Targeting::Object, _) => {
                let pits = self
                    .pits_near(target)
                    .into_iter()
                    .map(|pit| Usage { to: Some(pit.into()), ..at(target) });
                pits.chain([at(target)]).collect()
            }
            // Out of reach behind a barrier, the barrier itself can be struck.
            _ if !in_range(&target) => {
                let walls_off = |cell: &Cell| {
                    view.barriers().any(|barrier| barrier.covers(*cell) && barrier.covers(target))
                };
                from.neighbours().filter(walls_off).map(at).collect()
            }
            _ => vec![at(target)],
        }
    }
}
