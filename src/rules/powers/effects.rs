//! Handing each kind of effect to the step that carries it out.

use super::casting::{self, Cast};
use crate::{
    content::{Condition, Effect, EffectRef, Focus, Psi},
    rules::{
        events::event::{Ending, Motion},
        state::{Affliction, Cause, Offer},
        steps::{referee::Referee, table::Step},
        view::fight::View,
    },
};

/// `target` is a place among those caught. An effect on the whole use is given the one aimed at, if any.
pub(crate) fn queue_effect(
    effect: EffectRef,
    target: Option<usize>,
    cast: &Cast,
    view: &View,
    referee: &mut Referee,
) {
    let (actor, rank, place) = (cast.actor, cast.aim.rank, target.unwrap_or(0));
    let unit = target.map_or(actor, |target| cast.aim.caught[target].unit);
    let cause = || {
        let (points, force) = (cast.points.rounded_up(), cast.force(view));
        cast.means.power().map(|power| Cause { power, points, force })
    };
    let step = match &*effect {
        Effect::Attack { .. } => {
            referee.first(Step::Test(place, effect));
            Step::Offer(Offer {
                unit,
                attacker: actor,
                means: cast.means,
                is_counter: false,
                is_overwatch: false,
                aimed_at: None,
            })
        }
        Effect::Contest { .. } | Effect::Save { .. } | Effect::Check { .. } => {
            Step::Test(place, effect)
        }
        Effect::Primary(effects) => {
            return referee
                .next(target.into_iter().flat_map(|target| casting::apply_all(target, effects)));
        }
        Effect::Damage { .. } => Step::Strike(target, effect),
        Effect::Heal(amount) => Step::Heal(unit, amount.at(rank).clone()),
        Effect::Feed(amount) => Step::Heal(actor, amount.at(rank).clone()),
        &Effect::Inflict { condition, ref rounds, until_damaged } => {
            let affliction = rounds.as_ref().map_or(Affliction::lasting(condition), |rounds| {
                Affliction::timed(condition, actor, *rounds.at(rank))
            });
            Step::Inflict(unit, Affliction { cause: cause(), until_damaged, ..affliction })
        }
        &Effect::Suggest(order) => {
            let affliction = Affliction::timed(Condition::SUGGESTED, actor, 0);
            Step::Inflict(
                unit,
                Affliction { cause: cause(), order: Some((order, cast.aim.to)), ..affliction },
            )
        }
        Effect::Cure(conditions) => {
            let holds = view
                .lasting
                .iter()
                .filter(|power| conditions.iter().any(|&condition| power.imposes(unit, condition)));
            referee.next(holds.map(|power| Step::Release(power.id(), unit, Ending::Escaped)));
            Step::Cure(unit, conditions.clone())
        }
        Effect::Cleanse(conditions) => Step::Cleanse(unit, conditions.clone()),
        Effect::Maim { .. } => Step::Maim(unit, effect),
        Effect::Disrupt => Step::LoseFocus(unit, Focus::C1),
        Effect::Siphon(most) => Step::Siphon(unit, actor, Psi::points((*most.at(rank)).max(0))),
        Effect::Share { draws: true } => Step::Share(unit, actor),
        Effect::Share { draws: false } => Step::Share(actor, unit),
        Effect::Release => {
            return referee
                .next(cast.source.map(|source| Step::Release(source, unit, Ending::Escaped)));
        }
        Effect::Push(distance) | Effect::Pull(distance) => {
            Step::NotePush(place, *distance.at(rank))
        }
        Effect::Swap => Step::Swap(actor, unit),
        Effect::Teleport => {
            referee.first(Step::TouchZones(unit, None));
            Step::Relocate(unit, Motion::Teleport, cast.aim.at.point().cell())
        }
        Effect::Ferry { .. } => Step::Ferry(effect),
        Effect::Scan { .. } => Step::Scan(effect),
        Effect::Hurl
        | Effect::Send
        | Effect::Store
        | Effect::Fetch
        | Effect::Work
        | Effect::Unmake => Step::UseThings(effect),
        Effect::Attach { .. } => Step::Sustain(target, effect),
        Effect::Zone { .. }
        | Effect::Sense { .. }
        | Effect::Carry { .. }
        | Effect::Project
        | Effect::Channel => Step::Sustain(None, effect),
    };
    referee.first(step);
}
