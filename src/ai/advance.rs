//! Moving when there is nothing to strike: closing in, and taking cover.

use smallvec::SmallVec;

use super::{
    Mind, Worth,
    cache::Stop,
    goals::Approach,
    menace::Danger,
    mind::ENEMIES_MINDED,
    stands::{Stand, Way, farthest_first, nearest_first},
};
use crate::{
    content::Time,
    grid::{Cell, Length},
    rules::Command,
};

/// What a cell nearer the enemy is worth.
pub const PROGRESS: Worth = 45;
/// What more a move into cover must gain if the unit has moved already. Small gains are not worth the work of another walk.
const SECOND_MOVE: Worth = 80;
/// Below the worth of any stand.
pub const HOPELESS: Worth = -1 << 40;

impl Mind<'_> {
    /// The next step towards the enemy, ending in cover where that costs little ground.
    pub(super) fn advance(&self) -> Option<Command> {
        let (budget, approach, danger) = (&self.view.turn.budget, self.approach(), self.danger());
        if let Some(command) = self.clear_the_way(&approach) {
            return Some(command);
        }
        let start = approach.remoteness(self.here);
        let score = |cell: Cell, beat: Worth| {
            let gain = (start - approach.remoteness(cell)) * PROGRESS / 1000;
            // Staying is no choice until some ground is made, or both sides would hide for ever.
            (gain > beat && (gain > 0 || (cell == self.here && budget.has_moved())))
                .then(|| Some(gain - danger.below(gain - beat, cell)?))?
        };
        let scan = (farthest_first, |stop: &Stop| {
            i64::from(stop.length + 1) * PROGRESS / 2 - danger.least()
        });
        let mut best = self.best_walk(&self.walks(Length::ZERO), scan, HOPELESS, score);
        if !budget.has_moved() && best.as_ref().is_none_or(|(_, stand)| stand.toll > 95) {
            best = self.best_walk(&self.detours(), scan, HOPELESS, score);
        }
        for tool in self.teleports(|time| time != Time::Minor || !budget.minor_spent) {
            // A teleport that takes the action has to beat the dash that it rules out, and any other the walk that is left.
            let forgone = self.stride(self.me)
                * PROGRESS
                * match tool.mode.time {
                    Time::Rounds(turns) => i64::from(turns),
                    Time::Action | Time::WholeTurn => 1,
                    _ => 0,
                };
            let floor = best.as_ref().map_or(HOPELESS, |&(worth, _)| worth) + forgone;
            best = self
                .best_hop(tool, floor, score)
                .map(|(worth, stand)| (worth - forgone, stand))
                .or(best);
        }
        best.and_then(|(_, stand)| self.command_for(stand))
            .or_else(|| Some(self.best_support(Time::Action, 0)?.1))
            .or_else(|| self.dash(&approach, &danger))
    }

    fn dash(&self, approach: &Approach, danger: &Danger) -> Option<Command> {
        self.view.check(&Command::Dash).ok()?;
        let (start, staying) = (approach.remoteness(self.here), danger.at(self.here));
        let is_better = |stop: &Stop| {
            let gain = (start - approach.remoteness(stop.cell)) * PROGRESS / 1000;
            gain > 0 && danger.below(staying + gain - PROGRESS, stop.cell).is_some()
        };
        let walks = self.walks(self.view.allowance(self.me).ok()?);
        walks.stops().iter().rev().any(is_better).then_some(Command::Dash)
    }

    /// What it costs to end the turn in a cell, if that is below a ceiling: its danger, and being so
    /// far off that next turn's move cannot bring an enemy within reach.
    pub(super) fn resting_cost(&self, danger: &Danger) -> impl Fn(Worth, Cell) -> Option<Worth> {
        let reach = self.menace(self.me).reach;
        // Someone who fights hand to hand keeps close, to spoil the enemy's aim.
        let easy = reach + if reach > 1 { self.stride(self.me) / 2 } else { 0 };
        let places: SmallVec<[Cell; ENEMIES_MINDED]> =
            self.enemies.iter().filter_map(|enemy| enemy.at).collect();
        move |ceiling: Worth, cell: Cell| {
            let danger = danger.below(ceiling, cell)?;
            let nearest = places.iter().map(|at| at.square_to(cell)).min().map_or(0, i64::from);
            let aloofness = if nearest > (easy * easy).max(2) {
                ((nearest - 1).isqrt() + 1 - easy) * PROGRESS * 2
            } else {
                0
            };
            Some(danger + aloofness)
        }
    }

    /// Spends what movement is left after acting on getting out of harm's way.
    pub(super) fn take_cover(&self) -> Option<Command> {
        let walks = self.walks(Length::ZERO);
        let can_hop = !self.view.turn.budget.minor_spent
            && self.kit.teleports.iter().any(|tool| tool.mode.time == Time::Minor);
        let danger = (walks.stops().len() > 1 || can_hop).then(|| self.danger())?;
        let cost = self.resting_cost(&danger);
        let score = |cell: Cell, beat: Worth| Some(-cost(-beat, cell)?);
        let reluctance = SECOND_MOVE * Worth::from(self.view.turn.budget.has_moved());
        let staying = (
            reluctance - cost(Worth::MAX, self.here)?,
            Stand { cell: self.here, way: Way::Stay, toll: 0 },
        );
        let scan = (nearest_first, |stop: &Stop| -danger.least() - stop.toll);
        let mut best = self.best_walk(&walks, scan, staying.0, score).unwrap_or(staying);
        for tool in self.teleports(|time| time == Time::Minor && can_hop) {
            // A teleport is only looked into where there is much to gain.
            if -best.0 - danger.least() > 2 * self.price(tool.cost) {
                best = self.best_hop(tool, best.0, score).unwrap_or(best);
            }
        }
        self.command_for(best.1)
    }
}
