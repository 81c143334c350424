//! Moving when there is nothing to strike: closing in, and taking cover.

use super::{
    Mind, Worth,
    goals::Approach,
    stands::{Stand, Way},
};
use crate::{
    content::Time,
    grid::Cell,
    rules::{Command, Offer, Usage},
};

/// What a cell nearer the enemy is worth.
pub const PROGRESS: Worth = 45;

impl Mind<'_> {
    /// The next step towards the enemy, ending in cover where that costs little ground.
    pub(super) fn advance(&self) -> Option<Command> {
        let (view, approach) = (self.view, self.approach());
        let budget = &view.turn.budget;
        if let Some(command) = self.clear_the_way(&approach) {
            return Some(command);
        }
        let stands = self.stands(|time| time != Time::Minor || !budget.minor_spent);
        let start = approach.remoteness(self.here);
        let gain = |stand: &Stand| (start - approach.remoteness(stand.cell)) * PROGRESS / 1000;
        // A teleport that takes the action has to beat the dash that it rules out.
        let forgone = |stand: &Stand| match stand.way {
            Way::Teleport(_, Time::Action | Time::WholeTurn) => self.stride(self.me) * PROGRESS,
            Way::Teleport(_, Time::Rounds(turns)) => {
                self.stride(self.me) * PROGRESS * i64::from(turns)
            }
            _ => 0,
        };
        // Staying is no choice until some ground is made, or both sides would hide for ever.
        let best = stands.best(|stand| {
            let may = gain(stand) > 0 || (stand.way == Way::Stay && budget.has_moved());
            may.then(|| gain(stand) - stand.toll - stand.danger - forgone(stand))
        });
        best.and_then(|stand| stands.command(stand))
            .or_else(|| Some(self.best_support(Time::Action)?.1))
            .or_else(|| self.dash(&approach))
    }

    fn dash(&self, approach: &Approach) -> Option<Command> {
        self.view.check(&Command::Dash).ok()?;
        let mut dashing = self.view.clone();
        dashing.turn.to_mut().budget.dashed = true;
        let (walks, lifted) = (dashing.walks(self.me), self.lifted());
        let worth =
            |cell: Cell| -approach.remoteness(cell) * PROGRESS / 1000 - self.danger(&lifted, cell);
        let (staying, start) = (worth(self.here), approach.remoteness(self.here));
        let better = |&cell: &Cell| {
            approach.remoteness(cell) < start
                && self.view.standing_at(cell).is_none()
                && worth(cell) > staying + PROGRESS
        };
        walks.reached().iter().any(better).then_some(Command::Dash)
    }

    /// What it costs to be so far off that next turn's move cannot bring an enemy within reach.
    fn aloofness(&self, cell: Cell) -> Worth {
        let nearest = self
            .enemies
            .iter()
            .filter_map(|enemy| Some(self.cells_apart(cell, enemy.at?)))
            .min()
            .unwrap_or(0);
        let reach = self.menace(self.me).reach;
        // Someone who fights hand to hand keeps close, to spoil the enemy's aim.
        let slack = if reach > 1 { self.stride(self.me) / 2 } else { 0 };
        (nearest - reach - slack).max(0) * PROGRESS * 2
    }

    /// Spends what movement is left after acting on getting out of harm's way.
    pub(super) fn take_cover(&self) -> Option<Command> {
        let stands = self.stands(|time| time == Time::Minor);
        stands.command(
            stands.best(|stand| Some(-stand.danger - stand.toll - self.aloofness(stand.cell)))?,
        )
    }

    /// The best answer to an offer, with its worth.
    pub(super) fn react(&self, offer: Offer) -> Option<(Worth, Command)> {
        if offer.is_counter {
            return self.counters(offer).into_iter().max_by_key(|&(worth, _)| worth);
        }
        let (view, lifted) = (self.view, self.lifted());
        let cost_of = |cell: Cell| self.danger(&lifted, cell) + self.aloofness(cell);
        let answers = view
            .reactions(self.me)
            .into_iter()
            .flat_map(|means| [(means, view.most_extra(self.me, means)), (means, 0)])
            .filter_map(|(means, extra)| {
                let (mode, score) = view.mode(self.me.id, means)?;
                // Each point of defence turns about one hit in twelve into a miss.
                let defence =
                    i64::from(*mode.reaction.as_ref()?.defence.at(mode.rank(score, extra)));
                let saved = self.menace(view.unit(offer.attacker)).per_turn * defence / 12;
                let landing = self
                    .landings(means)
                    .into_iter()
                    .map(|(cell, burns)| (cost_of(cell) + burns, cell))
                    .min();
                let moved = landing.map_or(0, |(cost, _)| cost_of(self.here) - cost);
                let usage =
                    Usage { extra, ..Usage::new(means, landing.map(|(_, cell)| cell.into())) };
                let price = self.price(view.cost(self.me, &usage));
                Some((saved + moved - price, self.legal(Command::React(self.me.id, usage))?))
            });
        answers.max_by_key(|&(worth, _)| worth)
    }
}
