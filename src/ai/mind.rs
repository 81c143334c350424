//! One decision of the quick AI: what it is made from, and the order in which things are thought of.

use std::{cell::Cell as Slot, rc::Rc};

use super::{
    Choice,
    advance::PROGRESS,
    cache::{Blow, Cache, Kit, Menace, ProfileId, Tool},
    forecast::Forecast,
    stands::Way,
    strike::Strike,
};
use crate::{
    content::{Focus, Time},
    grid::Cell,
    rules::{Command, UnitView, View},
};

/// Enemies beyond the nearest few make no difference to a choice, and would only slow it.
pub const ENEMIES_MINDED: usize = 6;

type Note = (Slot<Option<Menace>>, Slot<Option<ProfileId>>);

pub struct Mind<'v> {
    pub view: &'v View<'v>,
    pub me: &'v UnitView<'v>,
    pub here: Cell,
    pub cache: &'v Cache,
    pub kit: Rc<Kit>,
    /// The nearest whose places are known, nearest first.
    pub enemies: Vec<&'v UnitView<'v>>,
    /// For every unit, once it is asked for.
    pub notes: Vec<Note>,
}

impl<'v> Mind<'v> {
    pub fn new(view: &'v View<'v>, me: &'v UnitView<'v>, cache: &'v Cache) -> Option<Self> {
        let here = me.stands_at()?;
        cache.suit(view);
        let mut enemies = Vec::with_capacity(view.units.len());
        view.enemies_of(me.id).for_each(|enemy| enemies.push(enemy));
        enemies.sort_by_key(|enemy| enemy.at.map(|at| at.square_to(here)));
        enemies.truncate(ENEMIES_MINDED);
        let notes = vec![Default::default(); view.units.len()];
        Some(Self { view, me, here, cache, kit: cache.kit(view, me), enemies, notes })
    }

    pub fn take_turn(&self) -> Option<Choice> {
        let budget = &self.view.turn.budget;
        // Walking on could take it out of range of what it is working on.
        if self.me.progress().is_some()
            && (budget.worked || self.view.check(&Command::Continue).is_ok())
        {
            return self.legal(Command::Continue).map(Choice::from);
        }
        if let Some(command) = self
            .over_manifest()
            .or_else(|| self.drop_idle_power())
            .or_else(|| self.steer())
            .or_else(|| self.pick_up())
        {
            return Some(command.into());
        }
        if budget.has(Time::Action)
            && let Some(strike) = self.best_strike()
        {
            return Some(self.carry_out(strike));
        }
        // A deep power cannot follow a walk, so it is weighed against the walk beforehand.
        let may_focus = !budget.has_moved()
            && !budget.action_spent
            && self.kit.helpful.iter().any(|tool| tool.mode.focus >= Focus::C2);
        let support = may_focus
            .then(|| self.best_support(Time::Action, self.stride(self.me) * PROGRESS / 3))
            .flatten();
        if let Some((_, command)) = support.filter(|(_, command)| self.takes_deep_focus(command)) {
            return Some(command.into());
        }
        let fighting = budget.action_spent
            && !budget.dashed
            && !self.enemies.is_empty()
            && self.objective_cells().is_empty();
        match if fighting { self.take_cover() } else { self.advance() } {
            Some(command) => Some(Choice {
                command,
                then: (budget.action_spent && !self.has_more_to_do()).then_some(Command::EndTurn),
            }),
            None => self
                .best_support(Time::Minor, 0)
                .map(|(_, command)| command)
                .or_else(|| self.lapse_idle_power())
                .map(Choice::from),
        }
    }

    /// A strike, unless some help is worth more or should come first.
    fn carry_out(&self, strike: Strike) -> Choice {
        // A boost comes just before the blow, when the walk to it is done.
        let boost =
            (strike.stand.way == Way::Stay).then(|| self.best_support(Time::Minor, 0)).flatten();
        let boost = boost.filter(|(worth, boost)| {
            *worth * 2 > strike.worth || !self.crowds_out(boost, &strike.usage)
        });
        if let Some((_, command)) = boost.or_else(|| self.best_support(Time::Action, strike.worth))
        {
            return command.into();
        }
        match self.command_for(strike.stand) {
            Some(command) if self.may_boost() => command.into(),
            first => Choice::after(first, Command::Use(strike.usage)),
        }
    }

    fn may_boost(&self) -> bool {
        let is_quick = |tool: &Tool| {
            tool.cost <= self.me.pool.left
                && match tool.mode.time_on(true) {
                    Time::Free => true,
                    Time::Minor => !self.view.turn.budget.minor_spent,
                    _ => false,
                }
        };
        self.kit.helpful.iter().any(is_quick)
    }

    /// Of `actor` doing `blow` to `target`. `view` may be one that is only supposed.
    pub(super) fn forecast(
        &self,
        view: &View,
        actor: &UnitView,
        target: &UnitView,
        blow: Blow,
    ) -> Rc<Forecast> {
        let profile = |unit: &UnitView| {
            let noted = std::ptr::eq(view, self.view).then(|| &self.notes[unit.id.0].1);
            let profile = noted.and_then(Slot::get).unwrap_or_else(|| self.cache.profile(unit));
            if let Some(noted) = noted {
                noted.set(Some(profile));
            }
            profile
        };
        self.cache.forecast(view, (actor, profile(actor)), (target, profile(target)), blow)
    }

    pub(super) fn legal(&self, command: Command) -> Option<Command> {
        self.view.check(&command).is_ok().then_some(command)
    }

    /// Whether anything but ending the turn could be worth doing once the action is spent and the move is made.
    fn has_more_to_do(&self) -> bool {
        let view = self.view;
        let has_errands = !view.things.is_empty()
            || !view.mechanisms.levers.is_empty()
            || view.map.doors().next().is_some();
        has_errands
            || self.may_boost()
            || self.lapse_idle_power().is_some()
            || view.sustained_by(self.me.id).any(|own| view.can_be_steered(own))
            || (!self.kit.teleports.is_empty()
                && !view.turn.budget.minor_spent
                && view.turn.budget.dashed)
    }
}
