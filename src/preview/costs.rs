//! What a command would cost its own side: psi in the rounds to come, powers let go of, and friends hurt.

use std::collections::BTreeSet;

use super::preview;
use crate::{
    content::{Gift, Mode, PowerId, Psi, Time},
    rules::{Command, Keeping, LastingView, ShoveEnd, UnitId, UnitView, Usage, View},
};

/// Beyond this many rounds a pool is as good as endless.
pub const MOST_ROUNDS: u32 = 99;

/// For how many more rounds a unit's pool pays for all that it sustains, after `usage` and with that.
/// `None` if nothing is to be paid again.
pub fn rounds_paid_for(view: &View, unit: &UnitView, usage: Option<&Usage>) -> Option<u32> {
    let held = view
        .sustained_by(unit.id)
        .filter(|own| !own.sustained.lapsing)
        .filter_map(|own| Some((own.upkeep?.cost, own.upkeep?.every_rounds, own.sustained.age)));
    let fresh = usage
        .and_then(|usage| view.mode(unit.id, usage.means))
        .and_then(|(mode, score)| Some((*mode.cost.at(score), mode.per.rounds()?, 0)));
    let upkeeps: Vec<(Psi, u32, u32)> =
        held.chain(fresh).filter(|&(cost, ..)| cost > Psi::ZERO).collect();
    let mut left = unit.pool.left - usage.map_or(Psi::ZERO, |usage| view.cost(unit, usage));
    let is_paid = |round: &u32| {
        left = upkeeps
            .iter()
            .filter(|&&(_, every, age)| (age + round).is_multiple_of(every))
            .fold(left, |left, &(cost, ..)| left - cost);
        left >= Psi::ZERO
    };
    (!upkeeps.is_empty()).then(|| (1..=MOST_ROUNDS).take_while(is_paid).count() as u32)
}

/// What a legal command would do that its giver may not mean it to, a sentence for each.
pub fn warnings(view: &View, command: &Command) -> Vec<String> {
    let (Some(unit), Ok(aim)) =
        (view.turn.decider().map(|unit| view.unit(unit)), view.check(command))
    else {
        return Vec::new();
    };
    let name = |power: PowerId| &view.library().power(power).name;
    let mode = if let Command::Use(usage) | Command::React(_, usage) = command {
        view.mode(unit.id, usage.means).map(|(mode, _)| mode)
    } else {
        None
    };
    let is_hostile =
        aim.as_ref().is_some_and(|aim| aim.effects.nature().is_hostile && aim.object.is_none());
    let end = match (command, &aim) {
        (Command::Move(path), _) => path.last().copied(),
        (_, Some(aim)) if mode.is_some_and(|mode| mode.target.is_landing()) => aim.cell().ok(),
        _ => None,
    };
    let ends = |own: &&LastingView| {
        let is_replaced = own.sustained.keeping == Keeping::Concentration
            && mode.is_some_and(Mode::needs_concentration);
        let is_unveiled = is_hostile
            && own.is_on(unit.id)
            && own.attached.is_some_and(|on| on.gifts.contains(&Gift::Invisible));
        let held = own
            .carrying
            .and_then(|carrying| view.load_place(carrying.load))
            .map(|(at, _)| at)
            .or(own.astral.map(|form| form.at));
        let bearers = own
            .attached
            .into_iter()
            .flat_map(|on| &on.bearers)
            .filter(|&&bearer| bearer != unit.id)
            .filter_map(|&bearer| view.unit(bearer).at);
        let range = view.mode_of(own).range_at(own.sustained.score);
        let is_left = view.mode_of(own).keeps_range
            && end.is_some_and(|end| {
                bearers.chain(held).any(|at| !view.map.table.in_range(end, at.into(), range))
            });
        is_unveiled || (own.sustained.caster == unit.id && (is_replaced || is_left))
    };
    let mut warnings: Vec<String> = view
        .lasting
        .iter()
        .filter(ends)
        .map(|own| format!("This ends {}.", name(own.sustained.power)))
        .collect();
    let leaves_off = !view.turn.budget.worked
        && view.turn.offer.is_none()
        && (*command == Command::EndTurn || mode.is_some_and(|mode| mode.time == Time::Action));
    warnings.extend(
        unit.progress()
            .filter(|_| leaves_off || mode.is_some_and(Mode::needs_concentration))
            .map(|progress| format!("This breaks off {}.", name(progress.power))),
    );
    if let Some(aim) = aim.filter(|_| is_hostile) {
        let slammed = preview(view, unit, &aim).into_iter().filter_map(|forecast| {
            if let ShoveEnd::Unit(other) = forecast.landing?.end { Some(other) } else { None }
        });
        let hurt: BTreeSet<UnitId> = aim
            .caught
            .iter()
            .map(|caught| caught.unit)
            .chain(slammed)
            .filter(|&other| !view.unit(other).opposes(unit))
            .collect();
        warnings
            .extend(hurt.into_iter().map(|other| format!("This hurts {}.", view.name_of(other))));
    }
    let burns = matches!(command, Command::Move(path) if unit.at.iter().chain(path).zip(path).any(|(&from, &to)| view.hazards_met(unit, Some(from), to).next().is_some()))
        || end.is_some_and(|end| view.hazards_met(unit, None, end).next().is_some());
    warnings.extend(burns.then(|| format!("This takes {} into a hazard.", unit.name())));
    warnings
}
