//! One way that an action can end for one unit.

use crate::{
    content::{Attribute, Condition, DamageKind, Effect, Library, PowerId, Psi, is_boon},
    grid::Cell,
    rules::{EffectId, Ending, Event, Fate, Motion, Purpose, UnitId, UnitView, Why},
};

/// What can be seen of a unit at one moment.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitStatus {
    pub hp: i32,
    pub fate: Option<Fate>,
    pub at: Option<Cell>,
    pub height: i32,
    pub psi: Psi,
    pub temp_hp: i32,
    pub decoys: i32,
    pub is_disabled: bool,
    pub conditions: Vec<Condition>,
    pub boosts: Vec<(Attribute, i32)>,
}

impl UnitStatus {
    pub fn of(unit: &UnitView) -> Self {
        let traits = unit.traits;
        Self {
            hp: unit.health.hp,
            fate: unit.health.down,
            at: unit.at,
            height: unit.height,
            psi: unit.pool.left,
            temp_hp: traits.temp_hp,
            decoys: traits.decoys,
            is_disabled: !traits.disabled.is_empty(),
            conditions: traits.conditions.iter().collect(),
            boosts: traits.boosts.iter().map(|boost| (boost.attribute, boost.amount)).collect(),
        }
    }
}

/// What stops a unit that is forced to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stop {
    Obstacle,
    Unit(UnitId),
    Pit,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitResult {
    pub status: UnitStatus,
    /// Whether the first roll that decides what happens to it went the actor's way.
    pub test: Option<bool>,
    /// What it takes from the action itself, temporary HP included.
    pub damage: Option<i32>,
    /// That damage came after the test, and so may depend on it.
    pub damage_follows_test: bool,
    /// What it takes from slams, falls and hazards.
    pub later_damage: i32,
    /// The last cell that it is pushed, carried or teleported into.
    pub moved_to: Option<Cell>,
    pub is_pushed: bool,
    pub stop: Option<Stop>,
    /// Someone or something slams into it.
    pub is_slammed: bool,
    pub falls: bool,
    pub meets_hazard: bool,
    /// With a harmful condition.
    pub is_afflicted: bool,
    pub may_react: bool,
    pub may_counter: bool,
    /// Its own powers that end, and its long manifestation if that is broken off.
    pub ended: Vec<(EffectId, PowerId, Ending)>,
    pub broken_off: Option<PowerId>,
    /// The part of both kinds of damage that temporary HP did not stop.
    wounds: i32,
    has_moved: bool,
    /// The slams and falls whose damage has yet to land.
    impacts: u32,
    /// The hazard that it last met, and how many of its blows are past.
    hazard: Option<(PowerId, usize)>,
}

impl UnitResult {
    /// The result if nothing happens to it.
    pub fn before(unit: &UnitView) -> Self {
        Self {
            status: UnitStatus::of(unit),
            test: None,
            damage: None,
            damage_follows_test: false,
            later_damage: 0,
            moved_to: None,
            is_pushed: false,
            stop: None,
            is_slammed: false,
            falls: false,
            meets_hazard: false,
            is_afflicted: false,
            may_react: false,
            may_counter: false,
            ended: Vec::new(),
            broken_off: None,
            wounds: 0,
            has_moved: false,
            impacts: 0,
            hazard: None,
        }
    }

    pub fn is(&self, condition: Condition) -> bool {
        self.status.conditions.contains(&condition)
    }

    /// The HP that it has lost since `before` to anything but damage.
    pub fn other_loss(&self, before: &Self) -> i32 {
        (before.status.hp - self.status.hp - self.wounds).max(0)
    }

    /// Notes what is worth telling of an event. How the unit ends up is read from its status instead.
    pub(super) fn note(&mut self, own: UnitId, event: &Event, library: &Library) {
        self.test = self.test.or(test_of(own, event));
        match *event {
            Event::DecoyHit { unit, .. } if unit == own => self.test = Some(false),
            Event::Damaged { unit, kind, amount, ref reductions, .. } if unit == own => {
                let spared = reductions.iter().filter(|less| less.why == Why::TemporaryHp);
                self.wounds += amount;
                self.note_damage(
                    library,
                    kind,
                    amount - spared.map(|less| less.amount).sum::<i32>(),
                );
            }
            Event::Moved { unit, motion, ref path, .. } if unit == own => {
                self.has_moved = true;
                self.is_pushed |= motion == Motion::Push;
                if motion != Motion::Walk {
                    self.moved_to = path.last().copied();
                }
            }
            Event::Climbed { unit, .. } if unit == own => self.has_moved = true,
            Event::Collided { unit, target } if unit == own => {
                self.impacts += 1;
                self.stop = Some(target.map_or(Stop::Obstacle, Stop::Unit));
            }
            Event::Collided { target: Some(unit), .. } | Event::Rammed { unit, .. }
                if unit == own =>
            {
                self.impacts += 1;
                self.is_slammed = true
            }
            // A short fall rolls nothing, and does no damage.
            Event::Rolled { purpose: Purpose::Fall, ref roll } if roll.unit == own => {
                self.impacts += 1
            }
            Event::Downed { unit, fate: Fate::Fallen } if unit == own => {
                self.stop = Some(Stop::Pit)
            }
            Event::Fell { unit, .. } if unit == own => self.falls = true,
            Event::Triggered { target, power }
                if target == own
                    && (self.has_moved || self.stop.is_some())
                    && contact_of(library, power).is_some() =>
            {
                self.meets_hazard = true;
                self.hazard = Some((power, 0));
            }
            Event::Afflicted { unit, condition } if unit == own => {
                self.is_afflicted |= !is_boon(library, condition)
            }
            Event::Offered { unit } if unit == own => self.may_react = true,
            Event::MayCounter { unit, .. } if unit == own => self.may_counter = true,
            Event::Ended { effect, unit, power, ending } if unit == own => {
                self.ended.push((effect, power, ending))
            }
            Event::BrokeOff { unit, power } if unit == own => self.broken_off = Some(power),
            _ => {}
        }
    }

    /// Damage does not name its cause, so it is matched with the causes that have been seen.
    fn note_damage(&mut self, library: &Library, kind: DamageKind, amount: i32) {
        let after_this_blow = |(power, past): (PowerId, usize)| {
            let blows = most_blows(contact_of(library, power)?);
            Some((power, (past..blows.len()).find(|&blow| blows[blow] == kind)? + 1))
        };
        if self.impacts > 0 {
            self.impacts -= 1;
            self.later_damage += amount;
        } else if let Some(hazard) = self.hazard.and_then(after_this_blow) {
            self.hazard = Some(hazard);
            self.later_damage += amount;
        } else {
            self.damage_follows_test |= self.test.is_some();
            self.damage = Some(self.damage.unwrap_or(0) + amount);
        }
    }
}

/// What a power does to a unit that touches it, if it is a hazard.
fn contact_of(library: &Library, power: PowerId) -> Option<&[Effect]> {
    library.power(power).modes.iter().find_map(|mode| match mode.lasting()? {
        Effect::Zone { contact, .. } if !contact.is_empty() => Some(&**contact),
        _ => None,
    })
}

/// The kind of each blow that `effects` can deal to one unit. Only one side of a test happens.
fn most_blows(effects: &[Effect]) -> Vec<DamageKind> {
    let of_effect = |effect: &Effect| {
        if let Effect::Damage { kind, .. } = *effect {
            return vec![kind];
        }
        let [won, mut lost] = effect.branches().map(most_blows);
        for kind in &won {
            if let Some(same) = lost.iter().position(|other| other == kind) {
                lost.remove(same);
            }
        }
        [won, lost].concat()
    };
    effects.iter().flat_map(of_effect).collect()
}

/// Whether `event` went the actor's way, if it is a roll that decides what happens to `unit`. An actor's own check counts as its own.
pub(super) fn test_of(unit: UnitId, event: &Event) -> Option<bool> {
    if let Event::Contest {
        purpose: Purpose::Attack | Purpose::Resist | Purpose::Unnoticed,
        against,
        won,
        ..
    } = event
    {
        (against.unit == unit).then_some(*won)
    } else if let Event::Check {
        purpose: Purpose::Skill | Purpose::Dissipate | Purpose::Counter,
        roll,
        passed,
        ..
    } = event
    {
        (roll.unit == unit).then_some(*passed)
    } else {
        None
    }
}
