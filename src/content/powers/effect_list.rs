//! A list of effects, with what is most often asked of it worked out once.

use std::{
    hash::{Hash, Hasher},
    mem::discriminant,
    ops::Deref,
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::content::{Effect, Tag};

/// What a list holds, in itself or in its branches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EffectSummary {
    pub attacks: bool,
    pub contests: bool,
    pub damages: bool,
    pub pushes: bool,
    pub pulls: bool,
    pub lasts: bool,
    pub senses: bool,
    pub suggests: bool,
    /// It makes no sense on its own user.
    pub needs_another: bool,
    /// It is aimed at more than a unit or a point: at a thing, a door, passengers or a second point.
    pub has_special_aim: bool,
    /// What comes of it depends on how much HP or psi someone has left, or on how near they are.
    pub is_situational: bool,
    /// Now, or in what it leaves behind.
    pub is_hostile: bool,
}

impl EffectSummary {
    fn of(list: &[Effect]) -> Self {
        let has = |test: fn(&Effect) -> bool| Effect::find(list, &test).is_some();
        let ever = |test: fn(&Effect) -> bool| Effect::find_ever(list, &test).is_some();
        Self {
            attacks: has(Effect::is_attack),
            contests: has(|effect| matches!(effect, Effect::Contest { .. })),
            damages: has(Effect::is_damage),
            pushes: has(|effect| matches!(effect, Effect::Push(_) | Effect::Pull(_))),
            pulls: has(|effect| matches!(effect, Effect::Pull(_))),
            lasts: has(Effect::lasts),
            senses: has(|effect| matches!(effect, Effect::Sense { .. })),
            suggests: has(|effect| matches!(effect, Effect::Suggest(_))),
            needs_another: has(|effect| effect.is(Tag::NeedsAnother)),
            has_special_aim: has(|effect| effect.is(Tag::SpecialAim)),
            is_situational: ever(|effect| effect.is(Tag::Situational)),
            is_hostile: ever(|effect| effect.is(Tag::Hostile)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Effect>", into = "Vec<Effect>")]
pub struct Effects(Arc<(Vec<Effect>, EffectSummary)>);

impl Effects {
    pub fn summary(&self) -> &EffectSummary {
        &self.0.1
    }
}

/// Only a little of a list is hashed, which is enough to tell most apart.
impl Hash for Effects {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let first = self
            .first()
            .map(|first| (discriminant(first), first.branch(true).map(|won| won.len())));
        (self.len(), first).hash(hasher);
    }
}

impl Deref for Effects {
    type Target = [Effect];

    fn deref(&self) -> &[Effect] {
        &self.0.0
    }
}

impl From<Vec<Effect>> for Effects {
    fn from(list: Vec<Effect>) -> Self {
        let summary = EffectSummary::of(&list);
        Self(Arc::new((list, summary)))
    }
}

impl From<Effects> for Vec<Effect> {
    fn from(effects: Effects) -> Self {
        effects.to_vec()
    }
}

impl<const N: usize> From<[Effect; N]> for Effects {
    fn from(list: [Effect; N]) -> Self {
        Vec::from(list).into()
    }
}

impl FromIterator<Effect> for Effects {
    fn from_iter<I: IntoIterator<Item = Effect>>(list: I) -> Self {
        Vec::from_iter(list).into()
    }
}

/// One effect of a list, which is cheaper to pass about than a copy of the effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EffectRef(Effects, usize);

impl Effects {
    pub fn each_that(
        &self,
        test: impl Fn(&Effect) -> bool,
    ) -> impl DoubleEndedIterator<Item = EffectRef> {
        (0..self.len())
            .filter(move |&place| test(&self[place]))
            .map(|place| EffectRef(self.clone(), place))
    }
}

impl From<&Effect> for EffectRef {
    fn from(effect: &Effect) -> Self {
        Self([effect.clone()].into(), 0)
    }
}

impl Deref for EffectRef {
    type Target = Effect;

    fn deref(&self) -> &Effect {
        &self.0[self.1]
    }
}
