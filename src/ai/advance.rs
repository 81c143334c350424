//! Moving when there is nothing to strike: closing in, opening doors, and taking cover.

use super::{
    Mind, Worth,
    stands::{Stand, Way},
};
use crate::{
    content::Time,
    grid::{Cell, Footing, Routes, Search, Segment, Terrain},
    rules::{Command, Offer, Usage},
};

/// What a cell nearer the enemy is worth.
const PROGRESS: Worth = 45;

/// How far cells are from the nearest enemy, on foot and through doors.
struct Approach(Routes);

impl Mind<'_> {
    fn approach(&self) -> Approach {
        let map = self.view.map;
        let starts: Vec<Cell> =
            self.view.enemies_of(self.me.id).filter_map(|enemy| enemy.at).collect();
        let search = Search { starts: &starts, goal: Some(self.here), ..Search::default() };
        Approach(map.routes(search, |from, to| {
            let open =
                map.terrain(to) != Some(Terrain::Pit) && map.lets_pass_through_doors(from, to);
            if open { Footing::Open { harm: 0 } } else { Footing::Barred }
        }))
    }

    /// In thousandths of a cell. A cell with no way to an enemy is farther than any that has one.
    fn remoteness(&self, approach: &Approach, cell: Cell) -> i64 {
        const NO_WAY: i64 = 50_000;
        let table = &self.view.map.table;
        approach.0.travel_to(cell).map_or_else(
            || {
                let apart = self
                    .enemies
                    .iter()
                    .filter_map(|enemy| Some(table.millicells_apart(cell, enemy.at?)));
                let walked =
                    approach.0.travel_to(self.here).map_or(0, |travel| table.millicells(travel));
                apart.min().unwrap_or(0) + walked + NO_WAY
            },
            |travel| table.millicells(travel),
        )
    }

    /// The next step towards the enemy, ending in cover where that costs little ground.
    pub(super) fn advance(&self) -> Option<Command> {
        self.enemies.first()?;
        let (view, approach) = (self.view, self.approach());
        let budget = &view.turn.budget;
        if let Some(command) = self.use_door(&approach) {
            return Some(command);
        }
        let stands = self.stands(|time| time != Time::Minor || !budget.minor_spent);
        let start = self.remoteness(&approach, self.here);
        let gain =
            |stand: &Stand| (start - self.remoteness(&approach, stand.cell)) * PROGRESS / 1000;
        // A teleport that takes the action has to beat the dash that it rules out.
        let forgone = |stand: &Stand| match stand.way {
            Way::Teleport(_, Time::Action | Time::WholeTurn) => self.stride(self.me) * PROGRESS,
            _ => 0,
        };
        // Staying is no choice until some ground is made, or both sides would hide for ever.
        let best = stands.best(|stand| {
            let may = gain(stand) > 0 || (stand.way == Way::Stay && budget.has_moved());
            may.then(|| gain(stand) - stand.toll - stand.danger - forgone(stand))
        });
        best.and_then(|stand| stands.command(stand))
            .or_else(|| self.best_support(Time::Action))
            .or_else(|| self.dash(&approach))
    }

    fn dash(&self, approach: &Approach) -> Option<Command> {
        self.view.check(&Command::Dash).ok()?;
        let mut dashing = self.view.clone();
        dashing.turn.to_mut().budget.dashed = true;
        let (walks, lifted) = (dashing.walks(self.me), self.lifted());
        let worth = |cell: Cell| {
            -self.remoteness(approach, cell) * PROGRESS / 1000 - self.danger(&lifted, cell)
        };
        let (staying, start) = (worth(self.here), self.remoteness(approach, self.here));
        let better = |&cell: &Cell| {
            self.remoteness(approach, cell) < start
                && self.view.standing_at(cell).is_none()
                && worth(cell) > staying + PROGRESS
        };
        walks.reached().iter().any(better).then_some(Command::Dash)
    }

    /// Opens the first closed door on the way to the enemy, or walks up to it.
    fn use_door(&self, approach: &Approach) -> Option<Command> {
        let (view, map) = (self.view, self.view.map);
        let steps = std::iter::successors(
            approach.0.before(self.here).map(|next| (self.here, next)),
            |&(_, at)| Some((at, approach.0.before(at)?)),
        );
        let (from, to) = steps.into_iter().find(|&(from, to)| !map.lets_pass(from, to))?;
        if from != self.here {
            return view.move_to(from).ok();
        }
        let middle = Segment::between(from, to).middle();
        let closed = map.doors_beside(from).filter(|&door| map.is_open(door) == Some(false));
        let door = closed.min_by_key(|&door| {
            let at = map.door_middle(door);
            (at.x - middle.x).abs() + (at.y - middle.y).abs()
        });
        door.map(Command::Door).filter(|command| view.check(command).is_ok())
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

    /// The answer to an attack, if one is worth its price.
    pub(super) fn react(&self, offer: Offer) -> Option<Command> {
        let (view, lifted) = (self.view, self.lifted());
        let cost_of = |cell: Cell| self.danger(&lifted, cell) + self.aloofness(cell);
        let answers = view.reactions(self.me).into_iter().filter_map(|means| {
            let (mode, score) = view.mode(self.me.id, means)?;
            // Each point of defence turns about one hit in twelve into a miss.
            let defence = i64::from(*mode.reaction.as_ref()?.defence.at(score));
            let saved = self.menace(view.unit(offer.attacker)).per_turn * defence / 12;
            let landing = self
                .landings(means)
                .into_iter()
                .map(|(cell, burns)| (cost_of(cell) + burns, cell))
                .min();
            let moved = landing.map_or(0, |(cost, _)| cost_of(self.here) - cost);
            let command =
                Command::React(self.me.id, Usage::new(means, landing.map(|(_, cell)| cell.into())));
            view.check(&command)
                .ok()
                .map(|_| (saved + moved - self.price(*mode.cost.at(score)), command))
        });
        answers
            .filter(|&(worth, _)| worth > 0)
            .max_by_key(|&(worth, _)| worth)
            .map(|(_, command)| command)
    }
}
