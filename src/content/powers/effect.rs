//! The vocabulary that powers, weapons and items are written in.

use serde::{Deserialize, Serialize};

use crate::{
    content::{
        Attribute, Condition, DamageKind, Discipline, Effects, Entries, Gift, Scaled, Score, Stat,
        Talent,
    },
    dice::Dice,
    grid::Length,
};

/// One thing that happens, most often to each unit caught.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    /// An attack roll against defence. It adds a stat, or else is the power's own roll.
    Attack {
        #[serde(default)]
        adds: Option<Stat>,
        hit: Effects,
        /// Filled in from the power. It makes this a psionic attack, of 2d12.
        #[serde(default)]
        by: Option<Discipline>,
    },
    /// The target's 2d12 and a stat, against the caster's force. It is the target that fails or passes.
    Save {
        stat: Stat,
        #[serde(default)]
        failed: Effects,
        #[serde(default)]
        passed: Effects,
        /// Filled in from the power.
        #[serde(default)]
        by: Option<Discipline>,
    },
    /// The power's own roll against the target's. It is the caster that wins or loses.
    Contest {
        against: Resistance,
        #[serde(default)]
        won: Effects,
        #[serde(default)]
        lost: Effects,
    },
    /// The caster's d20 and a stat, against the house's skill DC.
    Check {
        stat: Stat,
        /// Adds the Score.
        #[serde(default)]
        skilled: bool,
        /// Added when the target is beside the caster.
        #[serde(default)]
        touching: i8,
        passed: Effects,
    },
    /// In an area, these happen first, and only to the unit aimed at.
    Primary(Effects),
    Damage {
        amount: Scaled<Dice>,
        kind: DamageKind,
        #[serde(default)]
        subdual: bool,
        #[serde(default)]
        plus_half: Option<Stat>,
        /// For a save.
        #[serde(default)]
        halved: bool,
        /// Multiplied by the hit location.
        #[serde(default)]
        located: bool,
        #[serde(default)]
        ignores_armor: bool,
    },
    /// Also stops bleeding.
    Heal(Scaled<Dice>),
    Inflict {
        condition: Condition,
        /// With none, it lasts until it is cured.
        #[serde(default)]
        rounds: Option<Scaled<i32>>,
        #[serde(default)]
        until_damaged: bool,
    },
    Cure(Vec<Condition>),
    /// Ends each of these conditions by winning a contest with its source.
    Cleanse(Vec<Condition>),
    /// In a tick: disables hit locations until the next one.
    Maim {
        locations: u8,
        /// Stops weapon attacks, whichever the locations.
        #[serde(default)]
        disarms: bool,
        /// Added to the power's later rolls.
        #[serde(default)]
        grip: i8,
    },
    /// Decides the target's next turn.
    Suggest(Order),
    /// Psi goes from the caster to the target, or the other way.
    Share {
        #[serde(default)]
        draws: bool,
    },
    /// In a tick: the power comes off this unit.
    Release,
    /// Knockback, away from the origin.
    Push(Scaled<Length>),
    /// As `Push`, but towards the caster, and stopping beside it.
    Pull(Scaled<Length>),
    /// The caster and the target change places.
    Swap,
    /// Heals the caster.
    Feed(Scaled<Dice>),
    /// Moves this much psi from the target to the caster.
    Siphon(Scaled<i32>),
    /// Ends all that the target concentrates on, or holds with focus.
    Disrupt,
    /// The caster appears in the cell aimed at.
    Teleport,
    /// The caster and those chosen within `radius` appear there, or with no cell leave the map.
    Ferry {
        radius: Scaled<Length>,
        unwilling: Resistance,
    },
    /// A check finds the minds in range, or only the psionic ones.
    Scan {
        stat: Stat,
        #[serde(default)]
        psionic_only: bool,
    },
    /// The loose thing that is chosen, if one is, flies at the target.
    Hurl,
    /// A held item appears in a cell, or in a friend's hand.
    Send,
    Store,
    Fetch,
    /// Works a door or a lever, or with `Unsighted` picks a lock.
    Work,
    /// Destroys a lock or a loose thing.
    Unmake,
    /// Stays on the target while the power is sustained.
    Attach {
        #[serde(default)]
        modifiers: Entries<Attribute, Scaled<i32>>,
        #[serde(default)]
        conditions: Vec<Condition>,
        #[serde(default)]
        gifts: Vec<Gift>,
        #[serde(default)]
        temp_hp: Option<Scaled<i32>>,
        /// Each is as likely as the bearer to take a hit, and is then gone. The power ends with the last.
        #[serde(default)]
        decoys: Option<Scaled<i32>>,
        /// The bearer contests this at the start of each of its turns, and is free if it wins.
        #[serde(default)]
        escape: Option<Resistance>,
        /// Happens to the bearer each time that the power is paid for again.
        #[serde(default)]
        tick: Effects,
        /// It also ticks as it starts.
        #[serde(default)]
        at_once: bool,
        /// Each tick's formulas take a Score one lower, and it ends after the tick at 1.
        #[serde(default)]
        fades: bool,
        /// The longest that it lasts.
        #[serde(default)]
        rounds: Option<Scaled<i32>>,
        /// Happens to the bearer when it ends.
        #[serde(default)]
        after: Effects,
    },
    /// The power's area stays while the power is sustained.
    Zone {
        /// Makes it a barrier that soaks this much damage.
        #[serde(default)]
        soak: Option<Scaled<i32>>,
        /// Makes it a wall with this many HP in each cell.
        #[serde(default)]
        solid: Option<Scaled<i32>>,
        /// Whether it gives half cover.
        #[serde(default)]
        cover: bool,
        /// Whether it hides units from the caster's enemies.
        #[serde(default)]
        screens: bool,
        /// Happens to all in it, if it lasts its whole duration.
        #[serde(default)]
        at_end: Effects,
        /// Happens to a unit that it appears on, that enters it or that starts a turn in it.
        #[serde(default)]
        contact: Effects,
        /// Happens to all in it as it starts, and each time that it is paid for again.
        #[serde(default)]
        tick: Effects,
    },
    /// While sustained, the caster's side senses what is in range, or the one unit aimed at.
    Sense {
        what: Sense,
        /// How a hostile mind keeps it out.
        #[serde(default)]
        against: Option<Resistance>,
        /// What a linked friend adds to attack a unit that the caster sees.
        #[serde(default)]
        link: i8,
    },
    /// While sustained, holds a thing or a unit, which can be steered this far each round.
    Carry {
        speed: Scaled<Length>,
        /// The speed, a second, that a moving prop loses in each second.
        #[serde(default)]
        brake: Option<Length>,
        /// With this it carries units too, and takes this from their attacks.
        #[serde(default)]
        hampers: Option<Scaled<i32>>,
    },
    /// While sustained, a form that sees for the caster's side can be steered through walls.
    Project,
    /// While sustained, steering it uses the power again, for an action and no more psi.
    Channel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// To the second point.
    Go,
    HoldFire,
    DropPower,
    /// The one at the second point.
    OpenDoor,
}

/// From the least that can be learnt of a mind to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Sense {
    /// Where minds and astral forms are.
    Minds,
    /// Also each one's mood, and whom it means to attack.
    Moods,
    /// Units as if they were seen, and with no partial cover. A barrier stops it.
    Sight,
    /// Who a mind is, its sheet and its plan.
    Thoughts,
}

impl Effect {
    pub fn damage(
        amount: Scaled<Dice>,
        kind: DamageKind,
        subdual: bool,
        plus_half: Option<Stat>,
    ) -> Self {
        Self::Damage {
            amount,
            kind,
            subdual,
            plus_half,
            halved: false,
            located: false,
            ignores_armor: false,
        }
    }

    /// The effects that follow at once from this one, on a win or on a loss.
    pub fn branch(&self, is_won: bool) -> Option<&Effects> {
        match self {
            Self::Attack { hit: effects, .. }
            | Self::Check { passed: effects, .. }
            | Self::Primary(effects) => is_won.then_some(effects),
            Self::Contest { won, lost, .. } | Self::Save { failed: won, passed: lost, .. } => {
                Some(if is_won { won } else { lost })
            }
            _ => None,
        }
    }

    pub fn branches(&self) -> [&[Self]; 2] {
        [true, false].map(|is_won| self.branch(is_won).map_or(&[][..], |branch| branch))
    }

    /// The effects that a lasting one keeps, to happen again and again or at its end.
    pub fn later(&self) -> [&[Self]; 3] {
        match self {
            Self::Attach { tick, after, .. } => [tick, after, &[]],
            Self::Zone { contact, tick, at_end, .. } => [contact, tick, at_end],
            _ => [&[], &[], &[]],
        }
    }

    /// The first of `effects` or of their branches that passes `test`.
    pub fn find<'a>(effects: &'a [Self], test: &impl Fn(&Self) -> bool) -> Option<&'a Self> {
        effects.iter().find_map(|effect| {
            let in_branch =
                || effect.branches().into_iter().find_map(|branch| Self::find(branch, test));
            if test(effect) { Some(effect) } else { in_branch() }
        })
    }

    /// As [`Self::find`], looking also among those that tick or that happen on contact.
    pub fn find_ever<'a>(effects: &'a [Self], test: &impl Fn(&Self) -> bool) -> Option<&'a Self> {
        Self::find(effects, test).or_else(|| match Self::find(effects, &Self::lasts)? {
            Self::Attach { tick, .. } => Self::find(tick, test),
            zone @ Self::Zone { .. } => {
                zone.later().into_iter().find_map(|later| Self::find(later, test))
            }
            _ => None,
        })
    }

    /// `effects` and all their branches, in the order written.
    pub fn flatten(effects: &[Self]) -> Vec<&Self> {
        let with_branches = |effect| {
            std::iter::once(effect)
                .chain(Self::branches(effect).into_iter().flat_map(Self::flatten))
        };
        effects.iter().flat_map(with_branches).collect()
    }

    /// As [`Self::flatten`], for what `effects` keep for [`Self::later`].
    pub(crate) fn flatten_later(effects: &[Self]) -> Vec<&Self> {
        Self::flatten(effects).into_iter().flat_map(Self::later).flat_map(Self::flatten).collect()
    }

    /// The dice and kind of the first damage that `effects` ever deal.
    pub fn first_damage(effects: &[Self], score: Score) -> Option<(&Dice, DamageKind)> {
        Self::find_ever(effects, &Self::is_damage)?.damage_at(score)
    }

    pub fn damage_at(&self, score: Score) -> Option<(&Dice, DamageKind)> {
        if let Self::Damage { amount, kind, .. } = self {
            Some((amount.at(score), *kind))
        } else {
            None
        }
    }

    /// Those that it inflicts or ends.
    pub fn conditions(&self) -> &[Condition] {
        if let Self::Inflict { condition, .. } = self {
            std::slice::from_ref(condition)
        } else if let Self::Cure(list)
        | Self::Cleanse(list)
        | Self::Attach { conditions: list, .. } = self
        {
            list
        } else {
            &[]
        }
    }

    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Damage { .. })
    }

    pub fn is_attack(&self) -> bool {
        matches!(self, Self::Attack { .. })
    }

    /// `effects`, with all their damage and all their gifts about damage made of one kind.
    pub(crate) fn in_element(effects: &[Self], element: DamageKind) -> Effects {
        Self::rewritten(effects, &|effect| match effect {
            Self::Damage { kind, .. } => *kind = element,
            Self::Attach { gifts, .. } => {
                for gift in gifts {
                    gift.set_element(element);
                }
            }
            _ => {}
        })
    }

    /// `effects`, with their rolls made in the way of a discipline, or of a Talent.
    pub(crate) fn in_discipline(effects: &[Self], discipline: Option<Discipline>) -> Effects {
        Self::rewritten(effects, &|effect| {
            if let Self::Attack { by, adds: None, .. } | Self::Save { by, .. } = effect {
                *by = discipline;
            }
        })
    }

    /// `effects`, with `change` made to each and to all that they hold.
    fn rewritten(effects: &[Self], change: &dyn Fn(&mut Self)) -> Effects {
        let rewrite = |effect: &Self| {
            let mut effect = effect.clone();
            change(&mut effect);
            let lists: Vec<&mut Effects> = match &mut effect {
                Self::Attack { hit: list, .. }
                | Self::Check { passed: list, .. }
                | Self::Primary(list) => vec![list],
                Self::Contest { won, lost, .. } | Self::Save { failed: won, passed: lost, .. } => {
                    vec![won, lost]
                }
                Self::Zone { contact, tick, at_end, .. } => vec![contact, tick, at_end],
                Self::Attach { tick, after, .. } => vec![tick, after],
                // These hold no effects. One that does must be in `branch` or `later` too.
                Self::Damage { .. }
                | Self::Heal(_)
                | Self::Inflict { .. }
                | Self::Cure(_)
                | Self::Cleanse(_)
                | Self::Maim { .. }
                | Self::Suggest(_)
                | Self::Share { .. }
                | Self::Release
                | Self::Push(_)
                | Self::Pull(_)
                | Self::Swap
                | Self::Feed(_)
                | Self::Siphon(_)
                | Self::Disrupt
                | Self::Teleport
                | Self::Ferry { .. }
                | Self::Scan { .. }
                | Self::Hurl
                | Self::Send
                | Self::Store
                | Self::Fetch
                | Self::Work
                | Self::Unmake
                | Self::Sense { .. }
                | Self::Carry { .. }
                | Self::Project
                | Self::Channel => Vec::new(),
            };
            for list in lists {
                *list = Self::rewritten(list, change);
            }
            effect
        };
        effects.iter().map(rewrite).collect()
    }
}

/// What a target adds to its d20 against a power.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Resistance {
    /// It uses the best of these.
    pub stats: Vec<Stat>,
    /// It uses its whole defence, cover included, in place of all else.
    pub defence: bool,
    pub cover: bool,
    pub psi_def: bool,
    /// A target with this talent may use WIL and its Score in place of the stat.
    pub or_talent: Option<Talent>,
}
