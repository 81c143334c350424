//! Dealing with things on the way: doors, locks, levers, gaps, and what is worth picking up.

use super::{Mind, advance::PROGRESS, goals::Approach};
use crate::{
    content::{Effect, Gift, Mode, Psi},
    grid::{Cell, Door, Segment},
    rules::{Command, Means, Target, ThingId, Usage},
};

impl Mind<'_> {
    /// The powers that this unit could pay for, and whose modes pass `test`.
    pub(super) fn powers_that(&self, test: impl Fn(&Mode) -> bool) -> impl Iterator<Item = Means> {
        self.kit
            .tools()
            .filter(move |tool| tool.cost <= self.me.pool.left && test(&tool.mode))
            .map(|tool| tool.means)
    }

    pub(super) fn can_unlock(&self, door: Door) -> bool {
        let can_pick = self.me.traits.is_unsighted();
        let mut openers = self.powers_that(move |mode| {
            mode.has(|effect| *effect == Effect::Unmake || (can_pick && *effect == Effect::Work))
        });
        self.view.has_key(self.me.id, door) || openers.next().is_some()
    }

    pub(super) fn pick_up(&self) -> Option<Command> {
        let wanted = (0..self.view.things.len()).map(ThingId).filter(|&thing| {
            let is_key = self
                .view
                .mechanisms
                .locks
                .iter()
                .any(|lock| lock.key.as_ref() == Some(&self.view.thing(thing).id));
            self.view.thing(thing).at().is_some()
                && (is_key || self.is_prize(thing) || self.view.item_use(thing).is_some())
        });
        wanted.into_iter().find_map(|thing| self.legal(Command::Take(thing)))
    }

    /// What must be done before walking on will help: a lever, a door, taking to the air, or breaking a raised wall.
    pub(super) fn clear_the_way(&self, approach: &Approach) -> Option<Command> {
        let view = self.view;
        let mut levers = view.mechanisms.levers.iter().enumerate().filter(|(_, lever)| {
            approach.goals.contains(&lever.at)
                && lever.doors.iter().any(|&door| view.is_locked(door))
        });
        let pull = levers.find_map(|(index, lever)| {
            self.legal(Command::Lever(index)).or_else(|| self.work(lever.at, &Effect::Work))
        });
        pull.or_else(|| self.take_off(approach))
            .or_else(|| self.use_door(approach))
            .or_else(|| self.batter(approach))
    }

    /// Strikes the weakest cell in reach, with what costs no psi.
    fn batter(&self, approach: &Approach) -> Option<Command> {
        let strength = |cell: Cell| self.view.solid_at(cell)?.solid?.hp_at(cell);
        let blows = approach.breaches.iter().flat_map(|&cell| {
            let tools = self
                .kit
                .offensive
                .iter()
                .filter(|tool| tool.cost == Psi::ZERO && !matches!(tool.means, Means::Item(_)));
            let blow =
                tools.filter(|tool| tool.mode.is_attack() && tool.mode.area.is_none()).find_map(
                    |tool| self.legal(Command::Use(Usage::new(tool.means, Some(cell.into())))),
                );
            Some((strength(cell)?, blow?))
        });
        blows.min_by_key(|&(hp, _)| hp).map(|(_, blow)| blow)
    }

    fn work(&self, cell: Cell, effect: &Effect) -> Option<Command> {
        let at = Target::from(cell);
        self.powers_that(|mode| mode.has(|own| own == effect))
            .find_map(|means| self.legal(Command::Use(Usage::new(means, Some(at)))))
    }

    fn take_off(&self, approach: &Approach) -> Option<Command> {
        let flies = |mode: &Mode| matches!(mode.lasting(), Some(Effect::Attach { gifts, .. }) if gifts.iter().any(|gift| matches!(gift, Gift::Fly(_))));
        let means = self
            .powers_that(flies)
            .next()
            .filter(|_| !self.me.traits.can_float() && !self.view.turn.budget.minor_spent)?;
        let usage = Usage::new(means, None);
        let by_air = self.approach_to(approach.goals.clone(), true).own?;
        let saved = approach.own.map_or(i64::MAX, |on_foot| (on_foot - by_air) * PROGRESS / 1000);
        self.legal(Command::Use(usage.clone()))
            .filter(|_| saved > 3 * self.price(self.view.cost(self.me, &usage)))
    }

    /// Opens the first closed door on the way, or walks up to it.
    fn use_door(&self, approach: &Approach) -> Option<Command> {
        let (view, map, routes) = (self.view, self.view.map, &approach.ways.routes);
        map.doors().next()?;
        let mut steps = std::iter::successors(
            routes.before(self.here).map(|next| (self.here, next)),
            |&(_, at)| Some((at, routes.before(at)?)),
        );
        let (from, to) = steps.find(|&(from, to)| !map.lets_fly(from, to))?;
        let middle = Segment::between(from, to).middle();
        let closed = map.doors_across(from, to).filter(|&door| map.is_open(door) == Some(false));
        let door = closed.min_by_key(|&door| map.door_middle(door).city_distance(middle))?;
        let named_by = [to, from].into_iter().find(|&cell| map.door_named_by(cell) == Some(door));
        let by_power = |effect: Effect| self.work(named_by?, &effect);
        let by_hand = if from == self.here {
            self.legal(Command::Door(door))
        } else {
            view.move_to(from).ok()
        };
        if view.is_locked(door) && !view.has_key(self.me.id, door) {
            return by_power(Effect::Work).or_else(|| by_power(Effect::Unmake)).or(by_hand);
        }
        by_hand.or_else(|| by_power(Effect::Work))
    }

    /// The two pits nearest a cell, if any are near.
    pub(super) fn pits_near(&self, cell: Cell) -> Vec<Cell> {
        let map = self.view.map;
        let mut pits: Vec<Cell> = map.pits_around(cell, 12).collect();
        pits.sort_by_key(|&pit| map.table.millicells_apart(cell, pit));
        pits.truncate(2);
        pits
    }
}
