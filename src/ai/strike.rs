//! Finding the best thing to do to the enemy this turn, and where to do it from.

use super::{
    Mind, Worth,
    menace::reach,
    stands::{Stand, Way},
};
use crate::{
    content::{Effect, Focus, Location, Mode, Score, Targeting, Time, Whereabouts},
    grid::{Cell, Cover, Direction, Shape},
    rules::{Command, Means, ThingId, UnitId, Usage, View},
};

pub struct Strike {
    /// What it gains, less what it and getting there cost.
    pub worth: Worth,
    /// The move that must come first.
    pub approach: Option<Command>,
    pub usage: Usage,
    pub victim: UnitId,
}

/// How many cells are tried in full, for each weapon or power on each enemy.
const STANDS_TRIED: usize = 4;

impl Mind<'_> {
    /// The best move and use, if any use is worth its price.
    pub(super) fn best_strike(&self) -> Option<Strike> {
        let view = self.view;
        self.enemies.first()?;
        let stands = self.stands(|time| time == Time::Minor && !view.turn.budget.minor_spent);
        let mut best: Option<(Worth, &Stand, Strike)> = None;
        for means in view.means_of(self.me.id) {
            let Some((mode, score)) = view
                .check_means(self.me, means, false)
                .ok()
                .filter(|(mode, _)| self.is_offensive(mode) && !self.would_distract(mode))
            else {
                continue;
            };
            for (victim, target) in
                self.enemies.iter().filter_map(|enemy| Some((enemy.id, enemy.at?)))
            {
                for stand in self.promising(&stands.all, (mode, score), target) {
                    let there = self.supposing(stand);
                    for usage in self
                        .usages(&there, means, stand.cell, target)
                        .into_iter()
                        .flat_map(|usage| self.variations(mode, usage))
                    {
                        let Ok(Some(aim)) = there.check(&Command::Use(usage.clone())) else {
                            continue;
                        };
                        let worth = self.use_worth(&there, mode, &aim)
                            - self.price(view.cost(self.me, &usage))
                            - stand.toll;
                        let total = worth - stand.danger / 3;
                        if worth > 0 && best.as_ref().is_none_or(|(highest, ..)| total > *highest) {
                            best = Some((
                                total,
                                stand,
                                Strike { worth, approach: None, usage, victim },
                            ));
                        }
                    }
                }
            }
        }
        best.map(|(_, stand, strike)| Strike { approach: stands.command(stand), ..strike })
    }

    /// An item that could be sent to go off among the enemy.
    fn bomb(&self) -> Option<ThingId> {
        self.view
            .things_at(Whereabouts::Held(self.me.id))
            .find(|&item| self.view.item_use(item).is_some_and(Mode::is_hostile))
    }

    /// Whether it might be worth using on an enemy.
    fn is_offensive(&self, mode: &Mode) -> bool {
        (mode.is_hostile() && !mode.needs_second_point())
            || (mode.has(|effect| *effect == Effect::Send) && self.bomb().is_some())
    }

    /// One aim, with each choice of extra points and of called shot that might pay.
    pub(super) fn variations(&self, mode: &Mode, usage: Usage) -> Vec<Usage> {
        let affordable =
            (self.me.pool.left - self.view.cost(self.me, &usage)).halves().max(0).unsigned_abs()
                / 2;
        let extra = self.view.most_extra(self.me, usage.means).min(affordable);
        let shots =
            mode.called.map(|called| if called.free { Location::RightArm } else { Location::Head });
        let magnified = (extra > 0).then(|| Usage { extra, ..usage.clone() });
        let called = shots.map(|location| Usage { called: Some(location), ..usage.clone() });
        [usage].into_iter().chain(magnified).chain(called).collect()
    }

    /// Where the unit stands now, and the few cells from which `mode` looks best against `target`.
    fn promising<'s>(
        &self,
        stands: &'s [Stand],
        (mode, score): (&Mode, Score),
        target: Cell,
    ) -> Vec<&'s Stand> {
        let view = self.view;
        let range = view.map.table.cells_in(mode.range_at(score)).max(1);
        let shielded = view.barriers().any(|barrier| barrier.covers(target));
        let reach = if shielded { reach(view, mode, score) + 4 } else { reach(view, mode, score) };
        let keeps_focus = |stand: &Stand| match (mode.focus, stand.way) {
            (Focus::C2, Way::Walk(travel)) => {
                view.map.table.affords(travel, self.me.speed().half())
            }
            (Focus::C3, way) => way == Way::Stay,
            _ => true,
        };
        let drawback = |stand: &Stand| {
            let apart = self.cells_apart(stand.cell, target);
            if apart > reach || !keeps_focus(stand) {
                return None;
            }
            let hidden = match view.map.wall_cover(stand.cell, target) {
                Cover::Total if mode.area.is_none() && stand.way != Way::Stay => return None,
                Cover::Total => 600,
                cover => 25 * i64::from(view.house().cover_bonus(cover)),
            };
            let crowded = mode.range.is_some()
                && self
                    .enemies
                    .iter()
                    .any(|enemy| enemy.at.is_some_and(|at| at.touches(stand.cell)));
            Some(
                stand.toll
                    + stand.danger / 3
                    + hidden
                    + 150 * i64::from(crowded)
                    + 40 * (apart - range).max(0),
            )
        };
        let mut ranked: Vec<(Worth, &Stand)> =
            stands.iter().filter_map(|stand| Some((drawback(stand)?, stand))).collect();
        ranked.sort_by_key(|&(drawback, stand)| (stand.way != Way::Stay, drawback));
        ranked.into_iter().take(STANDS_TRIED + 1).map(|(_, stand)| stand).collect()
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
                let across = Direction::nearest((
                    i64::from(target.x - from.x),
                    i64::from(target.y - from.y),
                ))
                .map(Direction::quarter_turn);
                let ends = others.chain(across.map(|way| target.step(way).step(way)));
                let towards = from.neighbours().min_by_key(|cell| self.cells_apart(*cell, target));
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
