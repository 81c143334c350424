//! Carrying out a list of effects on those that it has caught.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Step,
    damage::SharedDamage,
    rolls::{D20, Referee},
};
use crate::{
    content::{Condition, Effect, Focus, Gift, Manifest, Psi, Whereabouts},
    grid::Length,
    rules::{
        Aim, Ending, Event, Handling, Means, Modifier, Motion, Roll, View, judge::Field, state::*,
    },
};

/// One use of a weapon, item or power, or one later action of a lasting power, while it resolves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cast {
    pub actor: UnitId,
    pub means: Means,
    pub aim: Aim,
    pub cost: Psi,
    /// What it has in it, even if that is not paid.
    pub points: Psi,
    pub countered: bool,
    /// What a reaction adds to its user's defence, against the attack that it answers.
    pub guard: Option<Modifier>,
    /// The lasting power that is acting again.
    pub source: Option<EffectId>,
    pub own_roll: Option<D20>,
    /// Its roll for contests, which stands whatever it then does to its own user.
    pub contest_roll: Option<Roll>,
    pub shared_damage: Vec<SharedDamage>,
    pub pushes: Vec<(UnitId, Length)>,
    /// The lasting power that it has started.
    pub lasting: Option<EffectId>,
}

impl Cast {
    pub fn new(actor: UnitId, means: Means, aim: Aim) -> Self {
        Self {
            actor,
            means,
            aim,
            cost: Psi::ZERO,
            points: Psi::ZERO,
            countered: false,
            guard: None,
            source: None,
            own_roll: None,
            contest_roll: None,
            shared_damage: Vec::new(),
            pushes: Vec::new(),
            lasting: None,
        }
    }

    pub fn manifest(&self, view: &View) -> Option<Manifest> {
        view.mode(self.actor, self.means)?.0.manifest
    }

    pub fn is_subtle(&self, view: &View) -> bool {
        self.manifest(view).is_some_and(|manifest| manifest.subtle)
    }

    pub fn force(&self, view: &View) -> i32 {
        view.force(
            view.unit(self.actor),
            self.manifest(view).map(|manifest| manifest.discipline),
            self.aim.score,
        )
        .total()
    }

    /// The one d20 that serves for all its targets.
    pub fn own_roll(&mut self, referee: &mut Referee) -> D20 {
        *self.own_roll.get_or_insert_with(|| referee.d20(self.actor, self.aim.disadvantage))
    }
}

/// The casts in progress. A reaction, or a zone that is touched, starts one inside another.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Casts(Vec<Cast>);

impl Casts {
    pub fn begin(&mut self, cast: Cast) {
        self.0.push(cast);
    }

    pub fn finish(&mut self) -> Option<Cast> {
        self.0.pop()
    }

    pub fn current(&mut self) -> &mut Cast {
        self.0.last_mut().expect("a cast's steps run between its beginning and its finish")
    }
}

pub fn apply_all(target: usize, effects: &[Effect]) -> impl Iterator<Item = Step> {
    effects.iter().map(move |effect| Step::Apply(target, effect.clone()))
}

/// Announces a use, has it paid for and noticed, and then begins it.
pub fn declare(In(cast): In<Box<Cast>>, field: Field, mut referee: Referee) {
    let (view, unit, aim) = (field.view(), cast.actor, &cast.aim);
    let (target, at, cells) = (aim.target, aim.at, aim.cells.clone());
    referee.log(match cast.means {
        Means::Power { power, mode } => Event::Used { unit, power, mode, target, at, cells },
        Means::Item(thing) => Event::UsedItem { unit, thing, target, at, cells },
        means => Event::Attacked { unit, weapon: view.means_name(unit, means).into(), target, at },
    });
    let hostile = Effect::find_ever(&aim.effects, &Effect::is_hostile).is_some();
    let victims = aim.caught.iter().map(|caught| caught.unit).filter(|_| hostile).collect();
    let pay = cast.means.power().map(|power| Step::Pay(unit, power, cast.cost));
    let spend =
        aim.spends.map(|thing| Step::Handle(unit, thing, Handling::Spent, Whereabouts::Gone));
    let subtle = cast.is_subtle(&view);
    let witness = (!subtle).then_some(Step::Witness(unit, cast.means.power(), victims));
    let hides = |power: &&LastingView| {
        hostile
            && !subtle
            && power.is_on(unit)
            && power.attached.is_some_and(|on| on.gifts.contains(&Gift::Invisible))
    };
    let unveil = view
        .lasting
        .iter()
        .filter(hides)
        .map(|power| Step::Release(power.id(), unit, Ending::Broken));
    referee.next(
        pay.into_iter().chain(spend).chain(unveil).chain(witness).chain([Step::Steady(cast)]),
    );
}

pub fn fizzle(In(unit): In<UnitId>, mut referee: Referee) {
    referee.log(Event::Fizzled { unit });
}

pub fn begin_cast(In(mut cast): In<Box<Cast>>, mut casts: ResMut<Casts>, mut referee: Referee) {
    if let Some(guard) = cast.guard {
        let attacked =
            casts.current().aim.caught.iter_mut().filter(|caught| caught.unit == cast.actor);
        attacked.for_each(|caught| caught.guard = Some(guard));
    }
    let aim = &cast.aim;
    let primary = aim.caught.iter().position(|caught| Some(caught.unit) == aim.target);
    let mut steps = Vec::new();
    for effect in aim.effects.iter() {
        match effect {
            Effect::Primary(effects) => {
                steps.extend(primary.into_iter().flat_map(|target| apply_all(target, effects)))
            }
            Effect::Ferry { .. } => steps.push(Step::Ferry(effect.clone())),
            Effect::Scan { .. } => steps.push(Step::Scan(effect.clone())),
            _ if !effect.is_global() => {}
            _ if effect.lasts() => steps.push(Step::Sustain(None, effect.clone())),
            _ => steps.push(Step::UseThings(effect.clone())),
        }
    }
    if aim.caught.is_empty() && !(aim.struck.is_empty() && aim.chipped.is_empty()) {
        steps.extend(
            Effect::find(&aim.effects, &Effect::is_damage)
                .map(|damage| Step::Strike(None, damage.clone())),
        );
    }
    steps.extend((0..aim.caught.len()).flat_map(|target| apply_all(target, &aim.effects)));
    // The caster's d20 comes before its damage dice, in whatever order the effects are written.
    if !aim.caught.is_empty()
        && Effect::find(&aim.effects, &|effect| matches!(effect, Effect::Contest { .. })).is_some()
    {
        cast.own_roll(&mut referee);
    }
    referee.next(steps.into_iter().chain([Step::FinishCast]));
    casts.begin(*cast);
}

/// Hands one effect on one target to the system for its kind.
pub fn apply_effect(
    In((target, effect)): In<(usize, Effect)>,
    field: Field,
    roster: Res<Roster>,
    units: Query<&Health>,
    mut casts: ResMut<Casts>,
    mut referee: Referee,
) {
    let cast = casts.current();
    let (unit, actor, rank) = (cast.aim.caught[target].unit, cast.actor, cast.aim.rank);
    if !units.get(roster[unit]).is_ok_and(|health| health.down.is_none()) {
        return;
    }
    let cause = || {
        cast.means.power().map(|power| Cause {
            power,
            points: cast.points.rounded_up(),
            force: cast.force(&field.view()),
        })
    };
    let step = match effect {
        Effect::Attack { .. } => {
            return referee.next([
                Step::Offer(Offer { unit, attacker: actor, means: cast.means, is_counter: false }),
                Step::Test(target, effect),
            ]);
        }
        Effect::Swap => Step::Swap(actor, unit),
        Effect::Feed(amount) => Step::Heal(actor, amount.at(rank).clone()),
        Effect::Siphon(most) => Step::Siphon(unit, actor, Psi::points((*most.at(rank)).max(0))),
        Effect::Disrupt => Step::LoseFocus(unit, Focus::C1),
        Effect::Contest { .. } | Effect::Save { .. } | Effect::Check { .. } => {
            Step::Test(target, effect)
        }
        Effect::Damage { .. } => Step::Strike(Some(target), effect),
        Effect::Heal(amount) => Step::Heal(unit, amount.at(rank).clone()),
        Effect::Inflict { condition, rounds, until_damaged } => {
            let affliction = rounds.map_or(Affliction::lasting(condition), |rounds| {
                Affliction::timed(condition, actor, *rounds.at(rank))
            });
            Step::Inflict(unit, Affliction { cause: cause(), until_damaged, ..affliction })
        }
        Effect::Suggest(order) => Step::Inflict(
            unit,
            Affliction {
                cause: cause(),
                order: Some((order, cast.aim.to)),
                ..Affliction::timed(Condition::Suggested, actor, 0)
            },
        ),
        Effect::Cure(conditions) => Step::Cure(unit, conditions),
        Effect::Cleanse(conditions) => Step::Cleanse(unit, conditions),
        Effect::Maim { .. } => Step::Maim(unit, effect),
        Effect::Share { draws: true } => Step::Share(unit, actor),
        Effect::Share { draws: false } => Step::Share(actor, unit),
        Effect::Release => {
            return referee
                .next(cast.source.map(|source| Step::Release(source, unit, Ending::Escaped)));
        }
        Effect::Push(distance) | Effect::Pull(distance) => {
            return cast.pushes.push((unit, *distance.at(rank)));
        }
        Effect::Teleport => {
            return referee.next([
                Step::Relocate(unit, Motion::Teleport, cast.aim.at.point().cell()),
                Step::TouchZones(unit, None),
            ]);
        }
        Effect::Attach { .. } => Step::Sustain(Some(unit), effect),
        _ => return,
    };
    referee.next([step]);
}

/// Knockback waits until every target has taken the rest, so that the farthest can go first.
pub fn finish_cast(field: Field, mut casts: ResMut<Casts>, mut referee: Referee) {
    let Some(cast) = casts.finish().filter(|cast| !cast.pushes.is_empty()) else { return };
    let shoves = field.view().shoves(&cast.aim, &cast.pushes);
    referee.next(shoves.into_iter().map(|shove| Step::Shove(cast.actor, shove)));
}
