//! Magnify's share of a use. No event names it, so it is told by the dice that are rolled beyond the power's own.

use crate::{
    content::{Level, PowerId, Psi, UnitId},
    rules::{Means, Roll, usage},
};

/// A use that its user could have magnified.
#[derive(Clone, Copy)]
pub(super) struct Magnified {
    pub unit: UnitId,
    pub skill: PowerId,
    /// What the power itself costs and rolls.
    pub own_cost: Psi,
    own_dice: usize,
    /// Of the first damage roll: what the extra dice showed, and its total.
    share: Option<(u64, u64)>,
    pub is_counted: bool,
}

impl Magnified {
    pub fn of(level: &Level, unit: UnitId, power: PowerId, mode: usize) -> Option<Self> {
        let (library, powers) = (&level.library, &level.units[unit.0].powers);
        let gifts = powers.skills.iter().flat_map(|&(skill, score)| {
            library.power(skill).gifts.iter().map(move |gift| (skill, gift, score))
        });
        let (used, score) = (&library.power(power).modes[mode], powers.score(power)?);
        let (skill, _) =
            usage::magnifier(library, gifts, Means::Power { power, mode }, Some((used, score)))?;
        let own_dice = used.first_damage(score).map_or(0, |dice| dice.each_die().count());
        Some(Self {
            unit,
            skill,
            own_cost: *used.cost.at(score),
            own_dice,
            share: None,
            is_counted: false,
        })
    }

    /// Whether a damage roll has extra dice in it.
    pub fn note_roll(&mut self, roll: &Roll) -> bool {
        let extra: i32 = roll.dice.iter().skip(self.own_dice).map(|&(_, face)| face).sum();
        self.share = Some((extra.unsigned_abs().into(), roll.total.max(1).unsigned_abs().into()));
        extra > 0
    }

    /// Its part of the HP that a blow took, to the nearest.
    pub fn part_of(&self, lost: u64) -> u64 {
        self.share.map_or(0, |(extra, total)| ((lost * extra + total / 2) / total).min(lost))
    }
}
