//! The attack that a click on an enemy means, and the walk that it needs first.

use std::cmp::Reverse;

use crate::{
    content::Targeting,
    grid::Cell,
    rules::{Command, Means, Target, UnitId, Usage, View, harm, pace, usage},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttackPlan {
    /// Empty if it needs none.
    pub walk: Vec<Cell>,
    pub attack: Usage,
}

impl AttackPlan {
    /// For the active unit, by the shortest walk that does it no harm. It prefers `favourite`, then its weapon,
    /// then its cheapest single-target power (the hardest-hitting of those), and last its fists.
    pub fn against(view: &View, target: UnitId, favourite: Option<Means>) -> Option<Self> {
        let (actor, at) = (view.actor().ok()?, view.unit(target).filled()?.middle_cell());
        let rank = |means: Means| {
            let usable @ (mode, score) = usage::check_means(view, actor, means, false).ok()?;
            let is_plain = mode.target == Targeting::Creature
                && mode.area.is_none()
                && !matches!(means, Means::Item(_));
            let order = (
                Some(means) != favourite,
                means == Means::Fists,
                means != Means::Weapon,
                usage::least_cost(actor, means, usable),
                Reverse(mode.first_damage(score).map(|dice| dice.least() + dice.most())),
            );
            (is_plain && mode.first_damage(score).is_some()).then_some((order, means))
        };
        let mut attacks: Vec<_> = view.means_of(actor.id).filter_map(rank).collect();
        attacks.sort_by_key(|&(order, _)| order);
        let walks = pace::walks(view, actor);
        let mut cells = walks.reached().to_vec();
        cells.sort_by_key(|&cell| walks.travel_to(cell).map(|walk| view.map.grid.millicells(walk)));
        attacks.into_iter().find_map(|(_, means)| {
            let attack = Usage::new(means, Some(Target::Spot(at.into())));
            let (mode, score) = view.mode(actor.id, means)?;
            let is_near = |&&cell: &&Cell| {
                view.unit(target).filled().is_some_and(|body| {
                    let (from, to) = actor.body.size.at(cell).nearest_pair(body);
                    view.map.grid.in_range(from, to.into(), mode.range_at(score))
                        || mode.sight && mode.range.is_none()
                })
            };
            cells.iter().filter(is_near).find_map(|&cell| {
                let walk = if actor.at == Some(cell) { Vec::new() } else { walks.path_to(cell)? };
                let plan = Self { walk, attack: attack.clone() };
                let is_harmful = || {
                    harm::victims(view, actor, &Command::Move(plan.walk.clone()), None)
                        .contains(&actor.id)
                };
                let works =
                    after_walk(view, &plan.walk)?.check(&Command::Use(attack.clone())).is_ok();
                (works && (plan.walk.is_empty() || !is_harmful())).then_some(plan)
            })
        })
    }
}

/// The fight as it would be if the active unit walked, and nothing happened on the way. `None` if it cannot.
pub fn after_walk<'a>(view: &View<'a>, path: &[Cell]) -> Option<View<'a>> {
    let (actor, mut after) = (view.actor().ok()?, view.clone());
    if let Some(&end) = path.last() {
        after.turn.to_mut().budget.walked = pace::check_walk(view, actor, path).ok()?;
        after.units[actor.id.0].at = Some(end);
    }
    Some(after)
}
