//! Turning a command that has passed its check into steps.

use super::table::Steps;
use crate::{
    content::{Mode, Rounds, Time, UnitId, Whereabouts},
    rules::{
        combat::{aiming::Aim, harm},
        command::{Command, Edit, Usage},
        disciplines::counters,
        events::{
            event::{Ending, ItemMove},
            roll::{Modifier, Why},
        },
        movement::{shoving, walking::Walk},
        powers::{casting::Cast, usage},
        refusal::Refusal,
        state::{EffectId, KeptBy, LastingView, Outcome},
        steps::table::Step,
        turns::overrules,
        view::fight::{View, Viewer},
    },
};

/// Queues the steps of a command that need not be checked again with an all-seeing view. Any other is handed back.
pub(crate) fn queue_simple(
    decider: Option<UnitId>,
    viewer: Viewer,
    command: Command,
    steps: &mut Steps,
) -> Option<Command> {
    match (command, decider) {
        (Command::Pass(unit), _) => steps.next([Step::Pass(unit)]),
        (Command::Move(path), Some(unit)) => steps.next([
            Step::Walk(Walk::start(unit, path, viewer != Viewer::All)),
            Step::KeepRanges,
            Step::Settle,
        ]),
        (Command::Lapse { effect, lapsing }, _) => {
            steps.next([Step::Lapse(effect, lapsing), Step::Settle])
        }
        (Command::EndTurn, _) => steps.next([Step::EndTurn, Step::KeepRanges, Step::Settle]),
        (command, _) => return Some(command),
    }
    None
}

/// `view` is all-seeing, and `checked` is what it says of the command.
/// A side's command may have passed on what the side knows and still be impossible.
pub(crate) fn steps_for(
    view: &View,
    command: Command,
    checked: Result<Option<Aim>, Refusal>,
) -> Vec<Step> {
    let unit = view.turn.decider().unwrap_or(UnitId(0));
    let (possible, aim) = (checked.is_ok(), checked.ok().flatten());
    let outrage = (possible
        && view
            .units
            .get(unit.0)
            .is_some_and(|actor| harm::is_outrage(view, actor, &command, aim.as_ref())))
    .then_some(Step::Outrage(unit));
    let costing = |time: Time, step: Step| {
        vec![Step::Spend(time), if possible { step } else { Step::Fizzle(unit) }]
    };
    let mut steps = match command {
        // An answer goes on with the command that was interrupted, which settles by itself.
        Command::React(unit, usage) => {
            return use_steps(view, unit, &usage, aim, true).into_iter().chain(outrage).collect();
        }
        Command::Counter(unit, spend) => {
            let oppose = view
                .turn
                .offer
                .and_then(|offer| offer.means.power())
                .map(|power| Step::Oppose(unit, power, spend));
            return [Step::React(unit)]
                .into_iter()
                .chain(oppose)
                .chain([Step::Counter(unit, spend)])
                .collect();
        }
        Command::OverManifest => vec![Step::Spend(Time::Free), Step::OverManifest(unit)],
        Command::Continue => continue_steps(view, unit, aim),
        Command::Dissipate { at, power, spend } => {
            let attempt = counters::active_effect(view, at, power)
                .filter(|_| possible)
                .map_or(Step::Fizzle(unit), |effect| Step::Dissipate(unit, effect, spend));
            vec![Step::Spend(Time::Action), Step::Oppose(unit, power, spend), attempt]
        }
        Command::Pass(_) | Command::Move(_) | Command::Lapse { .. } | Command::EndTurn => {
            unreachable!("`queue_simple` takes these")
        }
        Command::Edit(edit) => return edit_steps(view, edit),
        Command::Use(usage) => use_steps(view, unit, &usage, aim, false),
        Command::Steer(effect, _) => {
            aim.map_or(vec![Step::Fizzle(unit)], |aim| steer_steps(view, effect, aim))
        }
        Command::Climb(yards) => {
            vec![if possible { Step::Climb(unit, yards) } else { Step::Fizzle(unit) }]
        }
        Command::Dash => costing(Time::Action, Step::Dash(unit)),
        Command::Shove(cell) => costing(
            Time::Action,
            shoving::check_shove(view, cell)
                .map_or(Step::Fizzle(unit), |knockback| Step::Shove(unit, knockback)),
        ),
        Command::Overwatch => costing(Time::Action, Step::KeepWatch(unit)),
        Command::Drop(effect) => vec![Step::Spend(Time::Free), Step::Drop(effect)],
        Command::Door(door) => costing(Time::Minor, Step::Door(unit, door)),
        Command::Lever(lever) => costing(Time::Minor, Step::Lever(unit, lever)),
        Command::Take(thing) => costing(
            Time::Minor,
            Step::Handle(unit, thing, ItemMove::Taken, Whereabouts::Held(unit)),
        ),
        Command::Bind(target) => costing(Time::Action, Step::Bind(unit, target)),
    };
    steps.extend(outrage.into_iter().chain([Step::KeepRanges, Step::Settle]));
    steps
}

/// With no aim, the use is spent and fails.
pub(crate) fn use_steps(
    view: &View,
    unit: UnitId,
    usage: &Usage,
    aim: Option<Aim>,
    as_reaction: bool,
) -> Vec<Step> {
    let Some((mode, _)) = view.mode(unit, usage.means) else { return Vec::new() };
    let time = mode.time_on(aim.as_ref().is_some_and(|aim| aim.target == Some(unit)));
    let mut steps = if as_reaction { vec![Step::React(unit)] } else { time_steps(mode, time) };
    steps.extend(
        usage.means.power().filter(|_| time == Time::Free && !as_reaction).map(Step::NoteFreeUse),
    );
    steps.extend(
        mode.needs_concentration().then_some(Step::BreakConcentration(unit, Ending::Replaced)),
    );
    match time {
        Time::Rounds(turns) if !as_reaction => {
            steps.push(Step::Work(unit, Some((Box::new(usage.clone()), turns))))
        }
        _ => add_payment_and_cast(&mut steps, view, unit, usage, aim, as_reaction),
    }
    steps
}

fn time_steps(mode: &Mode, time: Time) -> Vec<Step> {
    let mut steps = Vec::with_capacity(6);
    steps.push(Step::Spend(time));
    steps.extend(mode.manifest.map(|manifest| Step::Manifest(time, manifest.praxis)));
    steps
}

/// The steps that pay for a use and carry it out, once its time is spent.
fn add_payment_and_cast(
    steps: &mut Vec<Step>,
    view: &View,
    unit: UnitId,
    usage: &Usage,
    aim: Option<Aim>,
    as_reaction: bool,
) {
    let (user, power) = (view.unit(unit), usage.means.power());
    let (cost, points) = (usage::cost(view, user, usage), usage::points(view, user, usage));
    if let Some(power) = power.filter(|&power| user.innate_uses(power).is_some()) {
        steps.push(Step::UseInnate(unit, power));
    }
    let Some(aim) = aim else {
        steps.extend(power.map(|power| Step::Pay(unit, power, cost)));
        return steps.push(Step::Fizzle(unit));
    };
    let reaction = view
        .mode(unit, usage.means)
        .and_then(|(mode, _)| mode.reaction.as_ref())
        .filter(|_| as_reaction);
    let guard = reaction.zip(power).map(|(reaction, power)| Modifier {
        why: Why::Power(power),
        amount: *reaction.defence.at(aim.rank),
    });
    let cast = Box::new(Cast { cost, points, guard, ..Cast::new(unit, usage.means, aim) });
    let open = !as_reaction
        && counters::can_be_countered(view, unit, usage.means)
        && view.units.iter().any(|other| counters::could_counter(view, other, user));
    steps.push(if open { Step::AwaitCounters(cast) } else { Step::Declare(cast) });
}

fn continue_steps(view: &View, unit: UnitId, aim: Option<Aim>) -> Vec<Step> {
    let Some(working) = &view.unit(unit).exertion().working else { return Vec::new() };
    let Some((mode, _)) = view.mode(unit, working.usage.means) else { return Vec::new() };
    let mut steps = time_steps(mode, Time::Action);
    steps.push(Step::Work(unit, None));
    if working.progress.is_on_its_last_turn() {
        add_payment_and_cast(&mut steps, view, unit, &working.usage, aim, false);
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
            let cast = Cast::new(own.caster, own.means(), aim);
            vec![Step::Spend(Time::Action), Step::Declare(Box::new(cast))]
        }
    }
}

fn edit_steps(view: &View, edit: Edit) -> Vec<Step> {
    let pass_time = |time: Rounds, resting: bool| {
        let fades = |lasting: &&LastingView| {
            lasting.sustained.kept_by != KeptBy::Itself || lasting.sustained.duration.is_some()
        };
        let endings = view
            .lasting
            .iter()
            .filter(fades)
            .map(|lasting| Step::End(lasting.id(), Ending::Lapsed));
        let minds = view.units.iter().map(|unit| Step::BreakConcentration(unit.id, Ending::Lapsed));
        endings.chain(minds).chain([Step::PassTime(time, resting)])
    };
    let settle = view.turn.decider().map(|_| Step::Settle);
    match edit {
        Edit::LoadDice(unit, bias) => vec![Step::LoadDice(unit, bias)],
        Edit::SupplyRolls(unit, faces) => vec![Step::SupplyRolls(unit, faces)],
        Edit::Overrule(overrule) => overrules::steps_for(view, overrule),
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
