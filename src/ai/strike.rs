//! Finding the best thing to do to the enemy this turn.
//!
//! Each pairing of a tool and an enemy is given the most that it could be worth. They are then worked
//! out in full from the most hopeful down, until none that is left hopes for more than twice the best.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{
    Worth,
    cache::Tool,
    mind::{ENEMIES_MINDED, Mind},
    stands::{Stand, Walks, Way},
};
use crate::{
    content::{Order, Psi, Time},
    grid::{Cell, Length},
    rules::{Command, UnitId, UnitView, Usage},
};

/// How many of the nearest enemies in reach each tool is tried on.
const VICTIMS_TRIED: usize = 3;

#[derive(Clone)]
pub struct Strike {
    /// What it gains, less what it and getting there cost.
    pub worth: Worth,
    pub stand: Stand,
    pub usage: Usage,
    pub victim: UnitId,
}

/// A tool with its extra points, meant for one enemy.
#[derive(Clone, Copy)]
pub struct Idea<'m> {
    pub tool: &'m Tool,
    pub extra: u32,
    pub victim: &'m UnitView<'m>,
    pub target: Cell,
    pub price: Worth,
    /// The most that it is likely to be worth.
    pub hope: Worth,
    /// What it does to its victim in the open, where no knockback can add to that.
    pub plain: Option<Worth>,
}

impl Idea<'_> {
    pub fn usage(&self, at: Option<Cell>) -> Usage {
        Usage { extra: self.extra, ..Usage::new(self.tool.means, at.map(Into::into)) }
    }
}

impl Mind<'_> {
    /// The best move and use, if any use is worth its price.
    pub(super) fn best_strike(&self) -> Option<Strike> {
        let ideas = self.ideas();
        let walks = (!ideas.is_empty()).then(|| self.walks(Length::ZERO))?;
        let mut best: Option<Strike> = None;
        for idea in &ideas {
            let floor = best.as_ref().map_or(0, |best| best.worth);
            // Few ideas come to all that is hoped of them.
            if idea.hope <= floor * 2 {
                break;
            }
            best = self.work_out(idea, &walks, floor).or(best);
        }
        best
    }

    /// The best that each idea comes to, the best first.
    pub(super) fn all_strikes(&self) -> Vec<Strike> {
        let walks = self.walks(Length::ZERO);
        let mut strikes: Vec<Strike> =
            self.ideas().iter().filter_map(|idea| self.work_out(idea, &walks, 0)).collect();
        strikes.sort_by_key(|strike| Reverse(strike.worth));
        strikes
    }

    fn work_out(&self, idea: &Idea, walks: &Walks, floor: Worth) -> Option<Strike> {
        let walks = self.keeping(idea.tool.mode.focus, walks);
        if self.is_intricate(idea) {
            return self.try_in_full(idea, &walks, floor);
        }
        // A use from elsewhere is checked once the unit is there.
        let strike = self.aim(idea, &walks, floor)?;
        (strike.stand.way != Way::Stay
            || self.view.check(&Command::Use(strike.usage.clone())).is_ok())
        .then_some(strike)
    }

    /// The most hopeful first.
    fn ideas(&self) -> Vec<Idea<'_>> {
        if self.enemies.is_empty() || matches!(self.me.order(), Some((Order::HoldFire, _))) {
            return Vec::new();
        }
        let (view, mut ideas) = (self.view, Vec::with_capacity(16));
        let table = &view.map.table;
        let on_foot = view.allowance(self.me).map_or(0, |allowance| {
            (table.millicells_in(allowance) - table.roughly(view.turn.budget.walked)) / 1000 + 1
        });
        let hop = self
            .kit
            .teleports
            .iter()
            .filter(|tool| tool.mode.time == Time::Minor && !view.turn.budget.minor_spent)
            .map(|tool| tool.reach)
            .max();
        let travel = on_foot.max(hop.unwrap_or(0));
        for tool in self.kit.offensive.iter().filter(|tool| tool.cost <= self.me.pool.left) {
            let is_near = |enemy: &&&UnitView| {
                enemy.at.is_some_and(|at| {
                    self.is_within(tool.reach + travel, self.here, at) || self.is_walled_off(at)
                })
            };
            if ideas
                .first()
                .is_some_and(|first: &Idea| first.hope > first.price && first.tool.outclasses(tool))
            {
                continue;
            }
            let mut near = self.enemies.iter().filter(is_near).take(VICTIMS_TRIED).peekable();
            if near.peek().is_none()
                || self.would_distract(&tool.mode)
                || view.check_means(self.me, tool.means, false).is_err()
            {
                continue;
            }
            let most = self.most_extra(tool);
            for extra in [0].into_iter().chain((most > 0).then_some(most)) {
                let (first, price) =
                    (ideas.len(), self.price(tool.cost + Psi::whole(extra)) + self.drawbacks(tool));
                for &victim in near.clone() {
                    let idea = Idea {
                        tool,
                        extra,
                        victim,
                        target: victim.at.unwrap_or(self.here),
                        price,
                        hope: 0,
                        plain: None,
                    };
                    let (hope, plain) = self.most_worth(&idea);
                    ideas.push(Idea { hope, plain, ..idea });
                }
                self.add_bystanders(tool, &mut ideas[first..]);
            }
        }
        ideas.retain_mut(|idea| {
            idea.hope -= idea.price;
            idea.hope > 0
        });
        ideas.sort_by_key(|idea| Reverse(idea.hope));
        ideas
    }

    /// An area may also catch the other enemies near each.
    fn add_bystanders(&self, tool: &Tool, ideas: &mut [Idea]) {
        let Some(shape) =
            tool.mode.area.as_ref().map(|area| area.at(tool.score)).filter(|_| ideas.len() > 1)
        else {
            return;
        };
        let span =
            (1 + i64::from(shape.is_centred())) * self.view.map.table.cells_in(shape.length());
        let alone: SmallVec<[(Cell, Worth); ENEMIES_MINDED]> =
            ideas.iter().map(|idea| (idea.target, idea.hope.max(0))).collect();
        for idea in ideas {
            idea.hope = alone
                .iter()
                .filter(|&&(other, _)| self.is_within(span, idea.target, other))
                .map(|&(_, hope)| hope)
                .sum();
        }
    }

    /// As many extra points as it may put into a tool, and can pay for.
    pub(super) fn most_extra(&self, tool: &Tool) -> u32 {
        if tool.mode.manifest.is_none() && self.me.traits.gifts.is_empty() {
            return 0;
        }
        self.view
            .most_extra(self.me, tool.means)
            .min((self.me.pool.left - tool.cost).halves().max(0).unsigned_abs() / 2)
    }
}
