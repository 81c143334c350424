//! A weapon or power meant for one enemy, and what it could be worth.

use crate::{
    ai::{
        cache::{Exposure, ForecastInput, Usable},
        estimate::{
            harm,
            uses::{self, KNOCKBACK_STEPS},
        },
        forecast::{PushPath, Worth},
        movement::reachable::Destination,
        situation::Situation,
    },
    content::Targeting,
    grid::{Cell, Cover},
    rules::{UnitId, UnitOrThing, UnitView, Usage, knockback, usage, zones},
};

/// Whether someone in `cell` is behind a barrier that is near enough to be struck instead.
pub(crate) fn is_walled_off(ai: &Situation, cell: Cell) -> bool {
    zones::barriers(ai.view).any(|barrier| {
        barrier.covers(cell)
            && !barrier.covers(ai.here)
            && ai.is_within(ai.stride(ai.me) + 5, ai.here, cell)
    })
}

#[derive(Clone)]
pub struct Strike {
    /// What it gains, less what it and getting there cost.
    pub worth: Worth,
    pub destination: Destination,
    pub usage: Usage,
    pub victim: UnitId,
}

/// A power or weapon with its extra points, meant for one enemy.
#[derive(Clone, Copy)]
pub struct Candidate<'m> {
    pub usable: &'m Usable,
    pub extra: u32,
    pub victim: &'m UnitView<'m>,
    pub target: Cell,
    pub price: Worth,
    /// The most that it is likely to be worth.
    pub hope: Worth,
    /// What it does to its victim in the open, where no knockback can add to that.
    pub plain: Option<Worth>,
}

impl Candidate<'_> {
    pub fn usage(&self, at: Option<Cell>) -> Usage {
        Usage { extra: self.extra, ..Usage::new(self.usable.means, at.map(Into::into)) }
    }
}

/// As many extra points as it may put into a power, and can pay for.
pub(crate) fn most_extra(ai: &Situation, usable: &Usable) -> u32 {
    if usable.mode.manifest.is_none() && ai.me.traits.gifts.is_empty() {
        return 0;
    }
    usage::most_extra(ai.view, ai.me, usable.means)
        .min((ai.me.pool.left - usable.cost).halves().max(0).unsigned_abs() / 2)
}

/// Of a candidate's power or weapon landing on one unit.
pub(crate) fn blow_worth(
    ai: &Situation,
    candidate: &Candidate,
    unit: &UnitView,
    exposure: Exposure,
) -> Worth {
    let (view, effects, at) = (ai.view, &candidate.usable.mode.effects, unit.at.unwrap_or(ai.here));
    let barriers = if effects.summary().damages {
        zones::barriers_between(view, (exposure.origin, 0), (at, 0))
    } else {
        Vec::new()
    };
    let is_plain = unit.id == candidate.victim.id
        && barriers.is_empty()
        && exposure.cover == Cover::None
        && !exposure.is_hampered
        && exposure.is_primary == (candidate.usable.mode.target == Targeting::Creature);
    if let Some(worth) = candidate.plain.filter(|_| is_plain) {
        return worth;
    }
    let input = ForecastInput {
        effects,
        score: candidate.usable.mode.rank(candidate.usable.score, candidate.extra),
        extra_dice: candidate.usable.mode.manifest.map_or(candidate.extra, |_| 0),
        barriers: &barriers,
        exposure,
    };
    let forecast = &ai.forecast(view, ai.me, unit, input);
    let push = forecast.push.filter(|_| uses::can_push_into_harm(ai, candidate.usable, at));
    let knockback = push.and_then(|(distance, _)| {
        knockback::of(
            view,
            UnitOrThing::Unit(unit.id),
            distance,
            (exposure.origin.into(), exposure.from),
            effects.summary().pulls,
        )
    });
    let knockback = knockback.map_or(0, |(_, knockback)| {
        uses::knockback_worth(ai, unit, forecast, &PushPath::of(view, knockback))
    });
    uses::forecast_worth(ai, &candidate.usable.mode, unit, forecast, &barriers) + knockback
}

/// The most that a candidate is likely to do to its own victim, with what it does in the open if that is all.
pub(crate) fn most_worth(ai: &Situation, candidate: &Candidate) -> (Worth, Option<Worth>) {
    if candidate.usable.mode.effects.summary().has_special_aim
        || (candidate.usable.reach == 1 && is_walled_off(ai, candidate.target))
    {
        return (harm::worth_of_removing(ai, candidate.victim), None);
    }
    let exposure = Exposure {
        is_primary: candidate.usable.mode.target == Targeting::Creature,
        ..Exposure::open(candidate.target)
    };
    let plain = blow_worth(ai, candidate, candidate.victim, exposure);
    // A called shot may do more than a plain one.
    let most =
        plain * if candidate.usable.mode.called.is_some_and(|called| called.free) { 2 } else { 1 };
    if uses::can_push_into_harm(ai, candidate.usable, candidate.target) {
        (
            most + if ai.view.map.pits_around(candidate.target, KNOCKBACK_STEPS).next().is_some() {
                harm::worth_of_removing(ai, candidate.victim)
            } else {
                (most / 2).max(500)
            },
            None,
        )
    } else {
        (most, Some(plain))
    }
}
