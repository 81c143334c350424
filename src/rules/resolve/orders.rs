//! Turning a command that has passed its check into steps.

use bevy::ecs::prelude::*;

use super::{Step, casting::Cast, movement::Walk};
use crate::{
    content::Time,
    rules::{Aim, Command, Edit, Modifier, Outcome, UnitId, Usage, View, Why, state::Chance},
};

/// `aim` is what [`View::check`] gave for the command.
pub fn steps_for(view: &View, command: Command, aim: Option<Aim>) -> Vec<Step> {
    let unit = view.turn.decider().unwrap_or(UnitId(0));
    let mut steps = match command {
        // An answer goes on with the command that was interrupted, which settles by itself.
        Command::React(unit, usage) => return use_steps(view, unit, &usage, aim, true),
        Command::Pass(unit) => return vec![Step::Pass(unit)],
        Command::Edit(Edit::CallDraw) => return vec![Step::Finish(Outcome::Draw)],
        Command::Edit(edit) => return vec![Step::Load(edit)],
        Command::Move(path) => {
            Walk::start(view.unit(unit), path).map(Step::Walk).into_iter().collect()
        }
        Command::Use(usage) => use_steps(view, unit, &usage, aim, false),
        Command::Dash => vec![Step::Spend(Time::Action), Step::Dash(unit)],
        Command::Drop(effect) => vec![Step::Drop(effect)],
        Command::Lapse { effect, lapsing } => vec![Step::Lapse(effect, lapsing)],
        Command::Door(door) => vec![Step::Spend(Time::Minor), Step::Door(unit, door)],
        Command::Bind(target) => vec![Step::Spend(Time::Action), Step::Bind(unit, target)],
        Command::EndTurn => vec![Step::EndTurn, Step::NextTurn],
    };
    steps.push(Step::Settle);
    steps
}

fn use_steps(
    view: &View,
    unit: UnitId,
    usage: &Usage,
    aim: Option<Aim>,
    as_reaction: bool,
) -> Vec<Step> {
    let (Some((mode, score)), Some(aim)) = (view.mode(unit, usage.means), aim) else {
        return Vec::new();
    };
    let guard = mode.reaction.as_ref().zip(usage.means.power());
    let guard = guard.map(|(reaction, power)| Modifier {
        why: Why::Power(power),
        amount: *reaction.defence.at(score),
    });
    let spend = if as_reaction { Step::React(unit, guard) } else { Step::Spend(mode.time) };
    vec![
        spend,
        Step::Cast(Box::new(Cast::new(unit, usage.means, score, mode.effects.clone(), aim))),
    ]
}

pub fn load_dice(In(edit): In<Edit>, mut chance: ResMut<Chance>) {
    match edit {
        Edit::LoadDice(unit, bias) => chance.0.set_bias(unit.0, bias),
        Edit::SupplyRolls(unit, faces) => chance.0.supply(unit.0, &faces),
        Edit::CallDraw => {}
    }
}
