//! What a condition does, as it is written, and in words.

use serde::{Deserialize, Serialize};

use super::{Condition, Number};
use crate::content::{
    Attribute, DamageKind, Entries, Faults, Gift, Glyph, House, Place, Rounds, Tint,
};

/// Something that a condition can take away.
#[derive(Debug, Hash, Serialize, Deserialize, enumset::EnumSetType)]
pub enum Ability {
    /// Its turns and its reactions. All that it sustains ends.
    Turn,
    Movement,
    Reactions,
    /// Weapons, fists and items.
    Hands,
    Powers,
    /// Seeing past its neighbours.
    Sight,
    /// Adding AGI to its defence.
    Dodging,
    /// Without it, every attack on the unit hits.
    Defence,
}

impl Ability {
    fn describe_loss(self) -> &'static str {
        match self {
            Self::Turn => "loses its turn, cannot react, and drops what it sustains",
            Self::Movement => "cannot move",
            Self::Reactions => "cannot react",
            Self::Hands => "cannot use weapons or items",
            Self::Powers => "cannot use powers",
            Self::Sight => "sees only its neighbours",
            Self::Dodging => "adds no AGI to defence",
            Self::Defence => "every attack on it hits",
        }
    }
}

/// How a condition ends by itself, between fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WearsOff {
    After(Rounds),
    WithRest,
}

/// A kind of unit that a condition may hurt more than others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnitKind {
    /// Its best attack is with a weapon.
    WeaponUser,
    /// Its best way to do harm needs an attack roll.
    Attacker,
    Melee,
    Adept,
    /// Another unit of its side is standing.
    Accompanied,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConditionRules {
    /// What the fields below do not say.
    pub text: String,
    pub modifiers: Entries<Attribute, Number>,
    /// A unit with this gift ignores the modifiers.
    pub unless: Option<Gift>,
    pub speed_percent: Option<u16>,
    pub forbids: Vec<Ability>,
    /// On the unit's attacks.
    pub disadvantage: bool,
    /// Manifesting a discipline's power takes a check.
    pub distracts: bool,
    /// It halves damage of these kinds.
    pub resists: Vec<DamageKind>,
    /// As each of the unit's turns starts.
    pub hp_loss: Option<Number>,
    pub wears_off: Option<WearsOff>,
    pub badge: Glyph,
    pub colour: Option<Tint>,
    /// To the AI: how much of its victim's turn it costs, in per cent, and below 0 if it helps. With none, the AI guesses from the rest.
    pub worth: Option<i16>,
    pub worth_against: Entries<UnitKind, i16>,
}

impl ConditionRules {
    pub(in crate::content) fn check(
        &self,
        condition: Condition,
        house: &House,
        place: &Place,
        faults: &mut Faults,
    ) {
        let is_never_weighed = condition.follows_from_health()
            || [Condition::AIRBORNE, Condition::ESCAPED].contains(&condition);
        for (field, is_given) in [
            ("worth", self.worth.is_some_and(|worth| worth != 0)),
            ("worth_against", !self.worth_against.0.is_empty()),
        ] {
            if is_never_weighed && is_given {
                faults.add(
                    place.field(field),
                    format!("`{field}` would do nothing, since the AI never gives `{condition}` as a condition"),
                );
            }
        }
        if let Some(percent) = self.speed_percent {
            faults.bounded(
                place.field("speed_percent"),
                "`speed_percent`",
                percent.into(),
                0..=400,
            );
        }
        if let Some(loss) = self.hp_loss {
            faults.bounded(place.field("hp_loss"), "`hp_loss`", loss.value(house), 0..=1000);
        }
    }

    pub fn tint(&self) -> Tint {
        self.colour.unwrap_or(Tint::Red)
    }

    /// "-2 on attacks; half speed; cannot react"
    pub fn describe(&self, house: &House) -> String {
        let mut parts = Vec::from_iter((!self.text.is_empty()).then(|| self.text.clone()));
        for (attribute, amount) in &self.modifiers.0 {
            parts.push(attribute.changed_by(amount.value(house)));
        }
        parts.extend(self.speed_percent.map(|percent| match percent {
            50 => "half speed".into(),
            _ => format!("{percent}% speed"),
        }));
        parts.extend(self.forbids.iter().map(|ability| ability.describe_loss().into()));
        parts.extend(self.disadvantage.then(|| "attacks at a disadvantage".into()));
        parts.extend(self.resists.iter().map(|kind| format!("halves {kind} damage")));
        parts.extend(self.distracts.then(|| "finds manifesting difficult".into()));
        parts.extend(
            self.hp_loss.map(|loss| format!("loses {} HP as each turn starts", loss.value(house))),
        );
        parts.join("; ")
    }
}
