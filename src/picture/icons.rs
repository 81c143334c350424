//! Which drawings stand for a power.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use crate::{
    content::{
        AreaSpec, Attribute, DamageKind, Effect, Gift, Glyph, Library, Mode, Score, Stat, Talent,
        Targeting, Time, shipped,
    },
    rules::Means,
};

/// A drawing, and a smaller one at its corner that tells it from its kin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Icon(pub Glyph, #[serde(default)] pub Option<Glyph>);

impl Icon {
    /// Each shipped power has one of its own.
    pub fn of_power(id: &str) -> Option<Self> {
        static ICONS: LazyLock<BTreeMap<String, Icon>> = LazyLock::new(|| shipped("icons.ron"));
        ICONS.get(id).copied()
    }

    /// Anything else is drawn by what it does.
    pub fn of(library: &Library, means: Means, mode: &Mode) -> Self {
        means
            .power()
            .and_then(|power| Self::of_power(&library.power(power).id))
            .unwrap_or_else(|| Self(Glyph::of_mode(means, mode), None))
    }
}

impl Glyph {
    fn of_mode(means: Means, mode: &Mode) -> Self {
        let psychic =
            |effect: &Effect| matches!(effect, Effect::Damage { kind: DamageKind::Psychic, .. });
        match (means, &mode.area, mode.lasting()) {
            (Means::Fists, ..) => Self::Fist,
            (Means::Weapon, ..) if mode.range.is_some() => Self::Sights,
            (Means::Weapon, ..) => Self::Blade,
            _ if Effect::find_ever(&mode.effects, &|effect| {
                matches!(effect, Effect::Heal(_) | Effect::Cleanse(_))
            })
            .is_some() =>
            {
                Self::Cross
            }
            _ if mode.time == Time::Reaction => Self::Eye,
            (.., Some(Effect::Attach { decoys: Some(_), .. })) => Self::Link,
            (.., Some(Effect::Attach { gifts, .. })) if gifts.contains(&Gift::Invisible) => {
                Self::ShutEye
            }
            _ if mode.has(|effect| matches!(effect, Effect::Cure(_))) => Self::Cross,
            _ if mode.has(|effect| matches!(effect, Effect::Swap)) => Self::Hop,
            _ if mode.has(|effect| matches!(effect, Effect::Siphon(_) | Effect::Feed(_))) => {
                Self::Drop
            }
            (.., Some(Effect::Sense { link: 1.., .. })) => Self::Link,
            (.., Some(Effect::Sense { .. } | Effect::Project)) => Self::Eye,
            (.., Some(Effect::Carry { .. })) => Self::Grip,
            (.., Some(Effect::Channel)) => Self::Lock,
            (.., Some(Effect::Attach { fades: true, .. })) => Self::Flame,
            (.., Some(Effect::Attach { gifts, .. }))
                if gifts.iter().any(|gift| matches!(gift, Gift::Fly(_) | Gift::Hover(_))) =>
            {
                Self::Wings
            }
            (.., Some(Effect::Attach { gifts, modifiers, .. }))
                if !gifts.is_empty() && modifiers.0.is_empty() =>
            {
                Self::Plate
            }
            _ if mode.has(|effect| matches!(effect, Effect::Scan { .. })) => Self::Eye,
            _ if mode.has(|effect| matches!(effect, Effect::Share { .. })) => Self::Link,
            _ if mode
                .has(|effect| matches!(effect, Effect::Send | Effect::Store | Effect::Fetch)) =>
            {
                Self::Parcel
            }
            _ if mode.has(
                |effect| matches!(effect, Effect::Contest { against, .. } if against.psi_def),
            ) =>
            {
                Self::Mind
            }
            (_, Some(AreaSpec::Burst(_) | AreaSpec::Ring(..) | AreaSpec::Square(_)), _) => {
                Self::Burst
            }
            (_, Some(AreaSpec::Cone(..)), _) => Self::Cone,
            (_, Some(AreaSpec::Wall(_)), _) => Self::Wall,
            (_, Some(AreaSpec::Dome(_)), _) => Self::Dome,
            _ if mode.target == Targeting::Landing && mode.time == Time::Minor => Self::Hop,
            _ if mode.target.is_landing() => Self::Leap,
            (.., Some(Effect::Attach { modifiers, .. })) => match modifiers.0.first() {
                Some((Attribute::Armor | Attribute::PsiDef | Attribute::Toughness, _)) => {
                    Self::Plate
                }
                Some((Attribute::Stat(Stat::Str), _)) => Self::Surge,
                Some(_) => Self::Spike,
                None => Self::Grip,
            },
            _ if Effect::find(&mode.effects, &psychic).is_some() => Self::Mind,
            (_, Some(AreaSpec::Line(..)), _) => Self::Spike,
            _ if mode.first_damage(Score::LOWEST).is_none() => Self::Star,
            _ => Self::Bolt,
        }
    }

    pub fn of_talent(talent: Talent) -> Self {
        match talent {
            Talent::Telek => Self::Waves,
            Talent::Telepath => Self::Mind,
            Talent::Port => Self::Portal,
            Talent::Soma => Self::Heart,
            Talent::Pyro => Self::Flame,
            Talent::Cryo => Self::Snow,
            Talent::Electro => Self::Zap,
        }
    }
}
