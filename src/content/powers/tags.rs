//! What sort of thing each effect is. The checks on a power, the rules and the AI all go by these tags.

use enumset::{EnumSet, EnumSetType};

use crate::content::{Effect, Targeting};

#[derive(Debug, EnumSetType)]
pub enum Tag {
    /// Nobody would choose to have it happen to them.
    Hostile,
    /// It makes its power a sustained one.
    Lasting,
    /// It happens once for the whole use, whoever is caught.
    Global,
    /// It makes no sense on its own user.
    NeedsAnother,
    /// It is aimed at more than a unit or a point: at a thing, a door, passengers or a second point.
    SpecialAim,
    /// What comes of it depends on how much HP or psi someone has left, or on how near they are, so the AI may not cache its forecast.
    Situational,
    /// It cannot be in a `tick`, a `contact` or an `after`.
    NeverLater,
}

impl Effect {
    #[inline]
    pub fn tags(&self) -> EnumSet<Tag> {
        use Tag::*;
        match self {
            Self::Attack { .. } => Hostile | NeedsAnother | NeverLater,
            Self::Contest { .. }
            | Self::Save { .. }
            | Self::Damage { .. }
            | Self::Inflict { .. }
            | Self::Disrupt => Hostile.into(),
            Self::Push(_) | Self::Pull(_) => Hostile | NeverLater,
            Self::Siphon(_) => Hostile | NeedsAnother | Situational,
            Self::Check { .. } | Self::Heal(_) | Self::Feed(_) => Situational.into(),
            Self::Cure(_) | Self::Cleanse(_) | Self::Maim { .. } | Self::Release => {
                EnumSet::empty()
            }
            Self::Primary(_) | Self::Teleport => NeverLater.into(),
            Self::Suggest(_) => SpecialAim | NeverLater,
            Self::Share { .. } => NeedsAnother | SpecialAim,
            Self::Swap => NeedsAnother | SpecialAim | NeverLater,
            Self::Scan { .. } | Self::Hurl => Global | NeverLater,
            Self::Ferry { .. }
            | Self::Send
            | Self::Store
            | Self::Fetch
            | Self::Work
            | Self::Unmake => Global | SpecialAim | NeverLater,
            Self::Attach { .. } => Lasting | NeverLater,
            Self::Zone { .. } | Self::Channel => Lasting | Global | NeverLater,
            Self::Sense { .. } => Lasting | Global | NeedsAnother | Situational | NeverLater,
            Self::Carry { .. } => Hostile | Lasting | Global | SpecialAim | NeverLater,
            Self::Project => Lasting | Global | SpecialAim | NeverLater,
        }
    }

    /// Whether it makes sense in a power with this `target`.
    pub(crate) fn suits(&self, target: Targeting) -> bool {
        use Targeting::*;
        match self {
            Self::Teleport => target.is_landing(),
            Self::Ferry { .. } => target.is_landing() || target == Caster,
            Self::Send | Self::Project => target == Cell,
            Self::Work | Self::Unmake | Self::Carry { .. } => target == Object,
            Self::Store | Self::Fetch | Self::Scan { .. } => target == Caster,
            Self::Sense { .. } => matches!(target, Caster | Creature),
            Self::Hurl | Self::Primary(_) | Self::Suggest(_) => target == Creature,
            Self::Swap => matches!(target, Creature | Friend),
            // These belong in a tick.
            Self::Maim { .. } | Self::Release => false,
            Self::Attack { .. }
            | Self::Contest { .. }
            | Self::Save { .. }
            | Self::Check { .. }
            | Self::Damage { .. }
            | Self::Heal(_)
            | Self::Feed(_)
            | Self::Inflict { .. }
            | Self::Cure(_)
            | Self::Cleanse(_)
            | Self::Disrupt
            | Self::Siphon(_)
            | Self::Share { .. }
            | Self::Push(_)
            | Self::Pull(_)
            | Self::Attach { .. }
            | Self::Zone { .. }
            | Self::Channel => true,
        }
    }

    #[inline]
    pub fn is(&self, tag: Tag) -> bool {
        self.tags().contains(tag)
    }

    pub fn lasts(&self) -> bool {
        self.is(Tag::Lasting)
    }

    pub fn is_global(&self) -> bool {
        self.is(Tag::Global)
    }

    /// Whether it is not applied to each unit caught in turn.
    pub fn is_for_the_whole_use(&self) -> bool {
        self.is_global() || matches!(self, Self::Primary(_))
    }
}
