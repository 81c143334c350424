//! Turning a command that has passed its check into steps.

use super::{Step, casting::Cast, movement::Walk};
use crate::{
    content::{Rounds, Time, Whereabouts},
    rules::{
        Aim, Command, Edit, EffectId, Ending, Handling, Means, Modifier, Outcome, Refusal, UnitId,
        Usage, View, Viewer, Why,
    },
};

/// `view` is all-seeing, and `checked` is what it says of the command, which `viewer` gave.
/// A side's command may have passed on what the side knows and still be impossible.
pub fn steps_for(
    view: &View,
    viewer: Viewer,
    command: Command,
    checked: Result<Option<Aim>, Refusal>,
) -> Vec<Step> {
    let unit = view.turn.decider().unwrap_or(UnitId(0));
    let (possible, aim) = (checked.is_ok(), checked.ok().flatten());
    let costing = |time: Time, step: Step| {
        vec![Step::Spend(time), if possible { step } else { Step::Fizzle(unit) }]
    };
    let mut steps = match command {
        // An answer goes on with the command that was interrupted, which settles by itself.
        Command::React(unit, usage) => return use_steps(view, unit, &usage, aim, true),
        Command::Pass(unit) => return vec![Step::Pass(unit)],
        Command::Edit(edit) => return edit_steps(view, edit),
        Command::Move(path) => Walk::start(view, unit, path, viewer != Viewer::All)
            .map(Step::Walk)
            .into_iter()
            .collect(),
        Command::Use(usage) => use_steps(view, unit, &usage, aim, false),
        Command::Steer(effect, _) => {
            aim.map_or(vec![Step::Fizzle(unit)], |aim| steer_steps(view, effect, aim))
        }
        Command::Climb(yards) => {
            vec![if possible { Step::Climb(unit, yards) } else { Step::Fizzle(unit) }]
        }
        Command::Dash => costing(Time::Action, Step::Dash(unit)),
        Command::Drop(effect) => vec![Step::Drop(effect)],
        Command::Lapse { effect, lapsing } => vec![Step::Lapse(effect, lapsing)],
        Command::Door(door) => costing(Time::Minor, Step::Door(unit, door)),
        Command::Lever(lever) => costing(Time::Minor, Step::Lever(unit, lever)),
        Command::Take(thing) => costing(
            Time::Minor,
            Step::Handle(unit, thing, Handling::Taken, Whereabouts::Held(unit)),
        ),
        Command::Bind(target) => costing(Time::Action, Step::Bind(unit, target)),
        Command::EndTurn => vec![Step::EndTurn],
    };
    steps.extend([Step::KeepRanges, Step::Settle]);
    steps
}

/// With no aim, the use is spent and fails.
pub fn use_steps(
    view: &View,
    unit: UnitId,
    usage: &Usage,
    aim: Option<Aim>,
    as_reaction: bool,
) -> Vec<Step> {
    let Some((mode, score)) = view.mode(unit, usage.means) else { return Vec::new() };
    let power = usage.means.power();
    let guard = mode.reaction.as_ref().zip(power).filter(|_| aim.is_some());
    let guard = guard.map(|(reaction, power)| Modifier {
        why: Why::Power(power),
        amount: *reaction.defence.at(score),
    });
    let time = mode.time_on(aim.as_ref().is_some_and(|aim| aim.target == Some(unit)));
    let mut steps = vec![if as_reaction { Step::React(unit, guard) } else { Step::Spend(time) }];
    let cost = view.cost(view.unit(unit), usage);
    match aim {
        Some(aim) => {
            steps.push(Step::Declare(Box::new(Cast { cost, ..Cast::new(unit, usage.means, aim) })))
        }
        None => steps.extend(
            power.map(|power| Step::Pay(unit, power, cost)).into_iter().chain([Step::Fizzle(unit)]),
        ),
    }
    steps
}

fn steer_steps(view: &View, effect: EffectId, mut aim: Aim) -> Vec<Step> {
    let Some(lasting) = view.effect(effect) else { return Vec::new() };
    let own = lasting.sustained;
    match (aim.haul.take(), lasting.astral) {
        (Some(haul), _) => vec![Step::Haul(effect, haul)],
        (_, Some(_)) => vec![Step::Drift(effect, aim.at.point().cell())],
        _ => {
            let cast =
                Cast::new(own.caster, Means::Power { power: own.power, mode: own.mode }, aim);
            vec![Step::Spend(Time::Action), Step::Declare(Box::new(cast))]
        }
    }
}

fn edit_steps(view: &View, edit: Edit) -> Vec<Step> {
    let pass_time = |time: Rounds, resting: bool| {
        let endings = view.lasting.iter().map(|lasting| Step::End(lasting.id(), Ending::TimeUp));
        endings.chain([Step::PassTime(time, resting)])
    };
    let settle = view.turn.decider().map(|_| Step::Settle);
    match edit {
        Edit::LoadDice(unit, bias) => vec![Step::LoadDice(unit, bias)],
        Edit::SupplyRolls(unit, faces) => vec![Step::SupplyRolls(unit, faces)],
        Edit::CallDraw => vec![Step::Finish(Outcome::Draw, None)],
        Edit::PassTime { rounds, resting } => pass_time(rounds, resting).chain(settle).collect(),
        Edit::Meditate(unit) => pass_time(view.house().meditation, false)
            .chain([Step::Meditate(unit)])
            .chain(settle)
            .collect(),
        Edit::Grow(unit, growth) => vec![Step::Grow(unit, growth)],
        Edit::Teach { pupil, power, .. } => vec![Step::Study(pupil, power)],
    }
}
