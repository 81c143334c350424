//! Choosing commands from a side's view. Powers are judged by their effects, never their names.
//!
//! The AI keeps no memory: it is asked again after each command, and sees what came of the last.

mod adept;
mod advance;
mod errands;
mod goals;
mod intent;
mod menace;
mod outlook;
mod placing;
mod random;
mod stands;
mod strike;
mod support;
mod upkeep;
mod worth;

pub use intent::{Intent, intent};
pub use random::random_command;

use crate::{
    content::Time,
    grid::Cell,
    rules::{Battle, Command, Edit, Event, UnitView, View, Viewer},
};
use menace::Menace;

/// Worth is counted in hundredths of a hit point.
type Worth = i64;

/// What one decision is made from.
struct Mind<'v> {
    view: &'v View<'v>,
    me: &'v UnitView<'v>,
    here: Cell,
    /// The nearest enemies whose places are known, nearest first.
    enemies: Vec<&'v UnitView<'v>>,
    /// For every unit, by its id.
    menaces: Vec<Menace>,
}

impl<'v> Mind<'v> {
    /// Enemies beyond these make no difference to a choice, and would only slow it.
    const ENEMIES_MINDED: usize = 6;

    fn new(view: &'v View<'v>, me: &'v UnitView<'v>) -> Option<Self> {
        let here = me.stands_at()?;
        let mut enemies: Vec<&UnitView> = view.enemies_of(me.id).collect();
        enemies.sort_by_key(|enemy| enemy.at.map(|at| here.steps_to(at)));
        enemies.truncate(Self::ENEMIES_MINDED);
        let menaces = view.units.iter().map(|unit| Menace::of(view, unit)).collect();
        Some(Self { view, me, here, enemies, menaces })
    }

    fn take_turn(&self) -> Option<Command> {
        let budget = &self.view.turn.budget;
        // Walking on could take it out of range of what it is working on.
        if self.me.progress.is_some()
            && (budget.worked || self.view.check(&Command::Continue).is_ok())
        {
            return self.legal(Command::Continue);
        }
        if let Some(command) = self
            .over_manifest()
            .or_else(|| self.drop_idle_power())
            .or_else(|| self.steer())
            .or_else(|| self.pick_up())
        {
            return Some(command);
        }
        if budget.has(Time::Action)
            && let Some(strike) = self.best_strike()
        {
            // A boost comes just before the blow, when the walk to it is done.
            let boost = strike.approach.is_none().then(|| self.best_support(Time::Minor)).flatten();
            let boost = boost.filter(|(worth, boost)| {
                *worth * 2 > strike.worth || !self.crowds_out(boost, &strike.usage)
            });
            let instead =
                || self.best_support(Time::Action).filter(|(worth, _)| *worth > strike.worth);
            return boost
                .or_else(instead)
                .map(|(_, command)| command)
                .or(strike.approach)
                .or(Some(Command::Use(strike.usage)));
        }
        // A deep power cannot follow a walk, so it is weighed against the walk beforehand.
        let forgone = self.stride(self.me) * advance::PROGRESS / 3;
        let support = (!budget.has_moved() && !budget.action_spent)
            .then(|| self.best_support(Time::Action))
            .flatten();
        if let Some((_, command)) =
            support.filter(|(worth, command)| *worth > forgone && self.takes_deep_focus(command))
        {
            return Some(command);
        }
        let fighting = budget.action_spent
            && !budget.dashed
            && !self.enemies.is_empty()
            && self.objective_cells().is_empty();
        let moved = if fighting { self.take_cover() } else { self.advance() };
        moved
            .or_else(|| Some(self.best_support(Time::Minor)?.1))
            .or_else(|| self.lapse_idle_power())
    }
}

/// The command for the unit that the fight is waiting for, or `None` if it is not the viewer's.
pub fn choose(view: &View) -> Option<Command> {
    let me = view.turn.decider().filter(|&unit| view.commands(unit))?;
    let mind = Mind::new(view, view.unit(me));
    Some(match view.turn.offer {
        Some(offer) => mind
            .and_then(|mind| mind.react(offer))
            .filter(|&(worth, _)| worth > 0)
            .map_or(Command::Pass(me), |(_, command)| command),
        None => mind.and_then(|mind| mind.take_turn()).unwrap_or(Command::EndTurn),
    })
}

/// The best answer to the reaction that is on offer, even if passing would be better.
pub fn best_reaction(view: &View) -> Option<Command> {
    let offer = view.turn.offer?;
    Some(Mind::new(view, view.unit(offer.unit))?.react(offer)?.1)
}

/// Lets the AI make the next decision, from the view of the side whose it is.
/// `None` once the fight is over.
pub fn decide(battle: &mut Battle) -> Option<Vec<Event>> {
    let all = battle.view(Viewer::All);
    let side = Viewer::Side(all.unit(all.turn.decider()?).team());
    let command = choose(&battle.view(side))?;
    Some(battle.submit(side, command).expect("the AI gives only commands that it has checked"))
}

/// As [`decide`], for a fight in which the AI plays every side, and which must end.
pub fn play_on(battle: &mut Battle) -> Option<Vec<Event>> {
    let view = battle.view(Viewer::All);
    if view.turn.round > view.setting.max_rounds && view.turn.offer.is_none() {
        return battle.submit(Viewer::All, Command::Edit(Edit::CallDraw)).ok();
    }
    decide(battle)
}
