//! Carrying out a list of effects on those that it has caught.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::effects;
use crate::{
    content::{
        Effect, EffectRef, Effects, Gift, Library, Manifest, Powers, Psi, UnitId, Whereabouts,
        does_harm,
    },
    grid::Length,
    rules::{
        combat::{
            aiming::Aim,
            bonus::{self, Bonus},
            damage::SharedDamage,
        },
        command::Means,
        events::{
            event::{Ending, Event, ItemMove},
            roll::Modifier,
        },
        movement::knockback,
        state::{Arms, EffectId, EntityIndex, LastingView, Scenario, ShownPowers},
        steps::{
            referee::{D20, Referee, StepInput},
            table::Step,
        },
        view::fight::View,
    },
};

/// One use of a weapon, item or power, or one later action of a lasting power, while it resolves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cast {
    pub actor: UnitId,
    pub means: Means,
    pub aim: Aim,
    pub cost: Psi,
    /// The psi in it, which an innate power has without paying.
    pub points: Psi,
    pub countered: bool,
    /// What a reaction adds to its user's defence, against the attack that it answers.
    pub guard: Option<Modifier>,
    /// The lasting power that is acting again.
    pub source: Option<EffectId>,
    pub own_roll: Option<D20>,
    /// Its bonus in contests with friends, and with enemies. Kept, since it may weaken its own user midway.
    #[serde(default)]
    pub contest_bonuses: Option<[Bonus; 2]>,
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
            contest_bonuses: None,
            shared_damage: Vec::new(),
            pushes: Vec::new(),
            lasting: None,
        }
    }

    pub fn manifest(&self, library: &Library) -> Option<Manifest> {
        let Means::Power { power, mode } = self.means else { return None };
        library.power(power).modes[mode].manifest
    }

    pub fn is_subtle(&self, library: &Library) -> bool {
        self.manifest(library).is_some_and(|manifest| manifest.subtle)
    }

    pub fn force(&self, view: &View) -> i32 {
        bonus::force(
            view.unit(self.actor),
            self.manifest(view.library()).map(|manifest| manifest.discipline),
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
pub struct Casts(
    #[expect(clippy::vec_box, reason = "a cast is large, and comes in a box")] Vec<Box<Cast>>,
);

impl Casts {
    pub fn begin(&mut self, cast: Box<Cast>) {
        self.0.push(cast);
    }

    pub fn finish(&mut self) -> Option<Box<Cast>> {
        self.0.pop()
    }

    pub fn last(&self) -> Option<&Cast> {
        self.0.last().map(Box::as_ref)
    }

    pub fn current(&mut self) -> &mut Cast {
        self.0.last_mut().expect("a cast's steps run between its beginning and its finish")
    }
}

/// The steps for those of `effects` that happen to one target.
pub(crate) fn apply_all(target: usize, effects: &Effects) -> impl DoubleEndedIterator<Item = Step> {
    effects
        .each_that(|effect| !effect.is_for_the_whole_use())
        .map(move |effect| Step::Apply(target, effect))
}

pub(crate) fn note_push(
    StepInput((target, distance), _): StepInput<(usize, Length)>,
    mut casts: ResMut<Casts>,
) {
    let cast = casts.current();
    cast.pushes.push((cast.aim.caught[target].unit, distance));
}

/// Announces a use, has it paid for and noticed, and then begins it.
pub(crate) fn declare(
    StepInput(cast, referee): StepInput<Box<Cast>>,
    scenario: Res<Scenario>,
    entities: Res<EntityIndex>,
    units: Query<(&Arms, &Powers, &ShownPowers)>,
) {
    let (unit, power, aim) = (cast.actor, cast.means.power(), &cast.aim);
    let Ok((arms, powers, shown)) = units.get(entities[unit]) else { return };
    let (target, at, cells) = (aim.target, aim.at, aim.cells.clone());
    referee.log(match cast.means {
        Means::Power { power, mode } => Event::Used { unit, power, mode, target, at, cells },
        Means::Item(thing) => Event::UsedItem { unit, thing, target, at, cells },
        means => Event::Attacked { unit, weapon: arms.wielded(means).name.clone(), target, at },
    });
    // A suggestion feels like the unit's own idea, so it gives no hidden caster away.
    let is_felt = does_harm(&scenario.library, &aim.effects) && !aim.effects.summary().suggests;
    let (cost, spends, manifest) = (cast.cost, aim.spends, cast.manifest(&scenario.library));
    let victims = aim.caught.iter().map(|caught| caught.unit).filter(|_| is_felt).collect();
    referee.first(if manifest.is_some() { Step::Steady(cast) } else { Step::Cast(cast) });
    if manifest.is_none_or(|manifest| !manifest.subtle) {
        let is_news = power.is_some_and(|power| shown.0.score(power) != powers.score(power));
        referee.first(Step::Witness(unit, power, victims, is_news));
        referee.next(is_felt.then_some(Step::Unveil(unit)));
    }
    referee.next(spends.map(|thing| Step::Handle(unit, thing, ItemMove::Spent, Whereabouts::Gone)));
    referee.next(power.filter(|_| cost > Psi::ZERO).map(|power| Step::Pay(unit, power, cost)));
}

/// Doing harm ends a unit's invisibility.
pub(crate) fn unveil(StepInput(unit, referee): StepInput<UnitId>, view: &View, _: &mut Casts) {
    let hides = |power: &&LastingView| power.is_on(unit) && power.gives(&Gift::Invisible);
    referee.next(
        view.lasting
            .iter()
            .filter(hides)
            .map(|power| Step::Release(power.id(), unit, Ending::Broken)),
    );
}

pub(crate) fn fizzle(StepInput(unit, referee): StepInput<UnitId>) {
    referee.log(Event::Fizzled { unit });
}

pub(crate) fn begin_cast(
    StepInput(mut cast, referee): StepInput<Box<Cast>>,
    view: &View,
    casts: &mut Casts,
) {
    if let Some(guard) = cast.guard {
        let attacked =
            casts.current().aim.caught.iter_mut().filter(|caught| caught.unit == cast.actor);
        for caught in attacked {
            caught.guard = Some(guard);
        }
    }
    let aim = &cast.aim;
    let primary = aim.caught.iter().position(|caught| Some(caught.unit) == aim.target);
    // The last to run is queued first.
    referee.first(Step::FinishCast);
    for target in (0..aim.caught.len()).rev() {
        referee.next(apply_all(target, &aim.effects));
    }
    if aim.caught.is_empty() && !(aim.struck.is_empty() && aim.chipped.is_empty()) {
        referee.next(
            Effect::find(&aim.effects, &Effect::is_damage)
                .map(|damage| Step::Strike(None, damage.into())),
        );
    }
    for effect in aim.effects.each_that(Effect::is_for_the_whole_use).rev() {
        effects::queue_effect(effect, primary, &cast, view, referee);
    }
    // The caster's d20 comes before its damage dice, in whatever order the effects are written.
    if !aim.caught.is_empty() && aim.effects.summary().contests {
        cast.own_roll(referee);
    }
    casts.begin(cast);
}

pub(crate) fn apply_effect(
    StepInput((target, effect), referee): StepInput<(usize, EffectRef)>,
    view: &View,
    casts: &mut Casts,
) {
    let cast = casts.current();
    if view.unit(cast.aim.caught[target].unit).stands() {
        effects::queue_effect(effect, Some(target), cast, view, referee);
    }
}

/// Knockback waits until every target has taken the rest, so that the farthest can go first.
pub(crate) fn finish_cast(StepInput((), referee): StepInput, mut casts: ResMut<Casts>) {
    referee.next(
        casts
            .finish()
            .filter(|cast| {
                !cast.pushes.is_empty()
                    || (cast.aim.effects.summary().pushes && !cast.aim.props.is_empty())
            })
            .map(Step::Scatter),
    );
}

pub(crate) fn scatter(StepInput(cast, referee): StepInput<Box<Cast>>, view: &View, _: &mut Casts) {
    referee.next(
        knockback::in_order(view, &cast.aim, &cast.pushes)
            .into_iter()
            .map(|knockback| Step::Knockback(cast.actor, knockback)),
    );
}
