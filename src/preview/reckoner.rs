//! What each effect of a cast does to the cases of one unit.

use super::{
    Landing, Test,
    cases::{Case, Cases, changed, merged, risked},
};
use crate::{
    content::{Condition, DamageKind, Effect, Focus, Location, Score, Stat},
    dice::Odds,
    rules::{Aim, Caught, EffectId, LastingView, ShoveEnd, UnitView, View},
};

/// Follows one cast on one unit.
#[derive(Clone, Copy)]
pub struct Reckoner<'r> {
    pub view: &'r View<'r>,
    /// As it is once the unit has lost what it holds, and what that did for it.
    pub bereft: &'r View<'r>,
    pub actor: &'r UnitView<'r>,
    pub unit: &'r UnitView<'r>,
    pub aim: &'r Aim,
    pub caught: &'r Caught,
    /// Its damage is rolled once for all, and soaked before it is halved.
    pub is_shared: bool,
}

impl Reckoner<'_> {
    pub fn cast(&self, cases: Cases) -> Cases {
        let primary = self.aim.effects.iter().filter(|effect| {
            matches!(effect, Effect::Primary(_)) && self.aim.target == Some(self.unit.id)
        });
        let zones = self.aim.effects.iter().filter(|effect| effect.is_global());
        let forget = |case: &mut Case| (case.own_face, case.shared) = (None, Vec::new());
        let first = primary.fold(changed(cases, forget), |cases, effect| {
            self.apply_all(cases, effect.branches()[0])
        });
        changed(
            self.apply_all(
                zones.fold(first, |cases, effect| self.raise(cases, effect)),
                &self.aim.effects,
            ),
            forget,
        )
    }

    fn apply_all(&self, cases: Cases, effects: &[Effect]) -> Cases {
        effects.iter().fold(cases, |cases, effect| {
            let (standing, down): (Cases, Cases) =
                cases.into_iter().partition(|(case, _)| case.stands());
            let (broken, whole): (Cases, Cases) =
                standing.into_iter().partition(|(case, _)| case.is_broken);
            let bereft =
                Reckoner { view: self.bereft, unit: self.bereft.unit(self.unit.id), ..*self };
            let parts = [(self, whole), (&bereft, broken)]
                .into_iter()
                .filter(|(_, cases)| !cases.is_empty());
            merged(parts.flat_map(|(reckoner, cases)| reckoner.apply(cases, effect)).chain(down))
        })
    }

    fn apply(&self, cases: Cases, effect: &Effect) -> Cases {
        let stun = |case: &mut Case| (case.is_stunned, case.is_broken) = (true, true);
        match effect {
            Effect::Attack { .. }
            | Effect::Contest { .. }
            | Effect::Save { .. }
            | Effect::Check { .. } => self.test(cases, effect),
            Effect::Damage { .. } => merged(
                cases.into_iter().flat_map(|(case, chance)| self.strike(&case, chance, effect)),
            ),
            Effect::Inflict { condition: Condition::STUNNED, .. } if self.unit.can_be_stunned() => {
                changed(cases, stun)
            }
            Effect::Disrupt => changed(cases, |case| case.is_broken = true),
            Effect::Push(_) | Effect::Pull(_) => changed(cases, |case| case.is_pushed = true),
            Effect::Attach { conditions, tick, at_once, .. } => {
                let cases = if conditions.contains(&Condition::STUNNED) {
                    changed(cases, stun)
                } else {
                    cases
                };
                let struck = self.caught.barriers.iter().map(|&barrier| (barrier, true)).collect();
                let aim = Aim {
                    effects: tick.clone(),
                    struck,
                    edge: Vec::new(),
                    disadvantage: false,
                    ..self.aim.clone()
                };
                let caught = Caught {
                    barriers: self.caught.barriers.clone(),
                    ..Caught::in_the_open(self.unit.id)
                };
                if *at_once {
                    Reckoner { aim: &aim, caught: &caught, is_shared: true, ..*self }.cast(cases)
                } else {
                    cases
                }
            }
            _ => cases,
        }
    }

    /// A zone acts at once on those that it appears on.
    fn raise(&self, cases: Cases, effect: &Effect) -> Cases {
        let Effect::Zone { contact, tick, .. } = effect else { return cases };
        let touched = self.touch(
            cases,
            self.actor,
            Aim {
                rank: self.aim.rank,
                extra_dice: self.aim.extra_dice,
                ..Aim::upon(contact.clone(), self.aim.score, self.aim.from, [])
            },
        );
        Reckoner {
            aim: &Aim { effects: tick.clone(), disadvantage: false, ..self.aim.clone() },
            ..*self
        }
        .cast(touched)
    }

    fn touch(&self, cases: Cases, actor: &UnitView, aim: Aim) -> Cases {
        Reckoner {
            view: self.view,
            bereft: self.bereft,
            unit: self.unit,
            actor,
            aim: &aim,
            caught: &Caught::in_the_open(self.unit.id),
            is_shared: true,
        }
        .cast(cases)
    }

    fn test(&self, cases: Cases, effect: &Effect) -> Cases {
        let test = Test::of(self.view, self.actor, effect, (self.aim, self.caught));
        let uses_d20 = |effect: &&Effect| {
            matches!(effect, Effect::Contest { .. } | Effect::Attack { by: None, .. })
        };
        let has_many = Effect::flatten(&self.aim.effects).into_iter().filter(uses_d20).count() > 1;
        let (mut won, mut lost) = (Vec::new(), Vec::new());
        for (case, chance) in cases {
            // Two contests of one cast share a d20, which then has to be followed face by face.
            let forks: Vec<(Option<i32>, f64, f64)> =
                match (test.lead.filter(|_| has_many), case.own_face) {
                    (None, own) => vec![(own, 1.0, test.wins.fraction())],
                    (Some(lead), Some(face)) => {
                        vec![(Some(face), 1.0, Odds::of_check(22 - face - lead).fraction())]
                    }
                    (Some(lead), None) => (1..=20)
                        .map(|face| {
                            (
                                Some(face),
                                if test.disadvantage {
                                    f64::from(41 - 2 * face) / 400.0
                                } else {
                                    0.05
                                },
                                Odds::of_check(22 - face - lead).fraction(),
                            )
                        })
                        .collect(),
                };
            for (own_face, share, wins) in forks {
                let (case, wins) =
                    (Case { own_face, ..case.clone() }, wins / f64::from(test.guises));
                lost.push((case.clone(), chance * share * (1.0 - wins)));
                won.push((case, chance * share * wins));
            }
        }
        let [hit, miss] = effect.branches();
        let mut won: Vec<_> = self.apply_all(merged(won), hit).into_iter().collect();
        if test.is_attack && Effect::find(hit, &Effect::is_damage).is_none() {
            won = self.strain(won, 0);
        }
        merged(won.into_iter().chain(self.apply_all(merged(lost), miss)))
    }

    fn strike(&self, case: &Case, chance: f64, effect: &Effect) -> Vec<(Case, f64)> {
        let &Effect::Damage { ref amount, kind, plus_half, halved, located, ignores_armor, .. } =
            effect
        else {
            return Vec::new();
        };
        let (dice, is_shared) = (amount.at(self.aim.rank), self.is_shared && !located);
        let (key, rolled) = (
            (dice.least(), dice.most(), kind as u8),
            dice.magnified(if case.has_dealt { 0 } else { self.aim.extra_dice }),
        );
        let known = case
            .shared
            .iter()
            .find(|&&(other, _)| is_shared && other == key)
            .map(|&(_, known)| known);
        let extra = self.view.damage_bonus(self.actor, &rolled, plus_half).total() - rolled.bonus;
        let totals: Vec<(i32, f64)> = known.map_or_else(
            || rolled.totals().map(|(total, share)| ((total + extra).max(0), share)).collect(),
            |(total, _)| vec![(total, 1.0)],
        );
        let locations: Vec<(Location, f64)> = match self.aim.location {
            _ if !located => vec![(Location::Torso, 1.0)],
            Some(location) => vec![(location, 1.0)],
            None => (1..=10).map(|face| (Location::from_d10(face), 0.1)).collect(),
        };
        let mut after = Vec::new();
        for (&(total, share), &(location, likelihood)) in
            totals.iter().flat_map(|total| locations.iter().map(move |location| (total, location)))
        {
            let (mut case, dealt) = (
                Case { has_dealt: true, ..case.clone() },
                location.multiply(total) / if halved { 2 } else { 1 },
            );
            let stopped = match known {
                _ if !kind.is_stopped_by_barriers() => 0,
                Some((_, stopped)) => stopped,
                None if is_shared => self.soak(&mut case, total, self.aim.struck.iter().copied()),
                None => self.soak(
                    &mut case,
                    dealt,
                    self.caught.barriers.iter().map(|&barrier| (barrier, true)),
                ),
            };
            case.shared.extend((is_shared && known.is_none()).then_some((key, (total, stopped))));
            after.extend(self.wound(
                (case, chance * share * likelihood),
                (dealt - stopped).max(0),
                (kind, ignores_armor),
            ));
        }
        after
    }

    /// What the barriers that shelter the unit take off `amount`.
    fn soak(
        &self,
        case: &mut Case,
        mut amount: i32,
        barriers: impl Iterator<Item = (EffectId, bool)>,
    ) -> i32 {
        let mut spared = 0;
        for (id, shelters_the_rest) in barriers {
            let Some((_, left)) =
                case.soaks.iter_mut().find(|&&mut (other, left)| other == id && left >= 0)
            else {
                continue;
            };
            if self.view.effect(id).is_none() {
                continue;
            }
            let stopped = amount.min(*left);
            *left = (*left - amount).max(-1);
            spared += if self.caught.barriers.contains(&id) { stopped } else { 0 };
            amount -= if shelters_the_rest { stopped } else { 0 };
        }
        spared
    }

    fn wound(
        &self,
        (mut case, chance): (Case, f64),
        amount: i32,
        (kind, ignores_armor): (DamageKind, bool),
    ) -> Vec<(Case, f64)> {
        let (view, unit) = (self.view, self.unit);
        let taken = amount + view.reductions(unit, amount, kind, ignores_armor).total();
        let spared = case.temp_hp.min(taken);
        (case.temp_hp, case.hp) = (case.temp_hp - spared, (case.hp - taken + spared).max(0));
        let shocks = case.stands() && taken * 2 >= unit.health.full && unit.can_be_stunned();
        let odds = if shocks {
            Odds::of_check(view.house().stun_dc - view.shock_bonus(unit).total()).opposite()
        } else {
            Odds::NEVER
        };
        self.strain(
            risked(
                vec![(case, chance)],
                |_| odds,
                |case| (case.is_stunned, case.is_broken) = (true, true),
            ),
            taken,
        )
    }

    /// The rolls to keep focus and concentration, after a blow that may have done no `damage`.
    fn strain(&self, cases: Vec<(Case, f64)>, damage: i32) -> Vec<(Case, f64)> {
        let (house, will) =
            (self.view.house(), self.view.check_bonus(self.unit, Stat::Wil).total());
        let breaks = |case: &mut Case| case.is_broken = true;
        let wavers = |case: &Case| {
            let held = self
                .view
                .sustained_by(self.unit.id)
                .filter(|own| !case.soaks.contains(&(own.id(), -1)));
            match (held.map(|own| own.sustained.focus).max(), damage) {
                (Some(Focus::C3), 1..) => Odds::CERTAIN,
                (Some(Focus::C3), _) | (Some(Focus::C2), 1..) => {
                    Odds::of_check(house.will_dc + damage / 2 - will).opposite()
                }
                _ => Odds::NEVER,
            }
        };
        let is_tested = damage > 0 && self.unit.concentrates();
        let slips = if is_tested {
            Odds::of_two_d12(house.concentration_dc + damage / 2 - will, false).opposite()
        } else {
            Odds::NEVER
        };
        risked(risked(cases, wavers, breaks), |_| slips, breaks)
    }

    pub fn land(&self, cases: Cases, landing: &Landing) -> Cases {
        let meet = |cases: Cases, zone: &LastingView| {
            let (own, Some(hazard)) = (zone.sustained, zone.hazard) else { return cases };
            let aim = Aim {
                rank: own.rank,
                extra_dice: own.extra_dice,
                ..Aim::upon(hazard.contact.clone(), own.score, self.aim.from, [])
            };
            self.touch(
                changed(cases, |case| case.has_dealt = false),
                self.view.unit(own.caster),
                aim,
            )
        };
        let cases =
            landing.hazards.iter().filter_map(|&zone| self.view.effect(zone)).fold(cases, meet);
        let slam = || {
            Aim::upon(
                [Effect::damage(
                    self.view.house().collision.clone(),
                    DamageKind::Physical,
                    false,
                    None,
                )]
                .into(),
                Score::LOWEST,
                self.aim.from,
                [],
            )
        };
        match landing.end {
            ShoveEnd::Clear => cases,
            ShoveEnd::Pit => changed(cases, |case| case.has_fallen = true),
            ShoveEnd::Unit(_) => self.touch(cases, self.actor, slam()),
            ShoveEnd::Wall(cell) => self
                .view
                .solid_at(cell)
                .into_iter()
                .fold(self.touch(cases, self.actor, slam()), meet),
        }
    }
}
