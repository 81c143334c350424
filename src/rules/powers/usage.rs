//! Whether a unit has the time, the focus and the psi for a use.

use crate::{
    content::{
        Ability, Effect, Focus, Gift, Library, Manifest, Mode, PowerId, Psi, Score, Stat, Time,
    },
    rules::{
        combat::aiming::{self, Aim, Caught},
        command::{Means, Usage},
        disciplines::manifesting,
        movement::pace,
        refusal::{self, Refusal},
        view::{fight::View, unit::UnitView},
    },
};

/// Whether the focus of `mode` leaves its user free to move and act.
pub(crate) fn is_unfettered(mode: &Mode) -> bool {
    matches!(mode.lasting(), Some(Effect::Attach { gifts, .. }) if gifts.contains(&Gift::Unfettered))
}

fn is_innate(unit: &UnitView, means: Means) -> bool {
    means.power().is_some_and(|power| unit.innate_uses(power).is_some())
}

pub(crate) fn check_use(
    view: &View,
    unit: &UnitView,
    usage: &Usage,
    as_reaction: bool,
) -> Result<Aim, Refusal> {
    let (mode, _) = check_means(view, unit, usage.means, as_reaction)?;
    if usage.extra > 0 {
        let slots = magnified_slots(mode);
        refusal::require(
            unit.concentration.slots + slots <= Focus::SLOTS
                || most_magnified(view, unit, usage.means) == 0,
            Refusal::FocusFull(slots),
        )?;
        let most = most_extra(view, unit, usage.means);
        let limit = manifesting::limit(view, unit);
        let by_limit = mode.manifest.is_some_and(|manifest| manifest.increments)
            && mode.listed_points() + most == limit;
        refusal::require(
            usage.extra <= most,
            if by_limit { Refusal::OverPsionicLimit(limit) } else { Refusal::OverLimit(most) },
        )?;

        unit.require_psi(cost(view, unit, usage))?;
    }
    let aim = aiming::aim(view, unit, usage)?;
    let time = mode.time_on(aim.target == Some(unit.id));
    refusal::require(as_reaction || view.turn.budget.has(time), Refusal::NoTime(time))?;
    let ticked_on = |caught: &Caught| {
        usage
            .means
            .power()
            .is_some_and(|power| view.turn.budget.ticked_on.contains(&(power, caught.unit)))
    };
    refusal::require(as_reaction || !aim.caught.iter().any(ticked_on), Refusal::AlreadyTicked)?;
    Ok(aim)
}

/// What a use costs at once.
pub fn cost(view: &View, unit: &UnitView, usage: &Usage) -> Psi {
    if is_innate(unit, usage.means) { Psi::ZERO } else { points(view, unit, usage) }
}

/// With no extra points.
pub fn least_cost(unit: &UnitView, means: Means, (mode, score): (&Mode, Score)) -> Psi {
    if is_innate(unit, means) { Psi::ZERO } else { *mode.cost.at(score) }
}

/// The points that a use has in it, paid or not.
pub fn points(view: &View, unit: &UnitView, usage: &Usage) -> Psi {
    view.mode(unit.id, usage.means).map_or(Psi::ZERO, |(mode, score)| *mode.cost.at(score))
        + Psi::points(usage.extra as i32)
}

/// How many extra points a unit could put into `means`, whatever its pool.
pub fn most_extra(view: &View, unit: &UnitView, means: Means) -> u32 {
    if let Some((mode @ Mode { manifest: Some(manifest), .. }, _)) = view.mode(unit.id, means) {
        let room = manifesting::limit(view, unit)
            .saturating_sub(mode.listed_points())
            .min(Manifest::MOST_EXTRA);
        return if manifest.increments && !is_innate(unit, means) { room } else { 0 };
    }
    let has_slot = |(mode, _): (&Mode, Score)| {
        unit.concentration.slots + magnified_slots(mode) <= Focus::SLOTS
    };
    if view.mode(unit.id, means).is_some_and(has_slot) {
        most_magnified(view, unit, means)
    } else {
        0
    }
}

/// Magnifying is a C1 power of its own.
fn magnified_slots(mode: &Mode) -> u8 {
    mode.focus.slots() + Focus::C1.slots()
}

fn most_magnified(view: &View, unit: &UnitView, means: Means) -> u32 {
    magnifier(
        view.library(),
        unit.traits.gifts.iter().map(|(skill, gift, score)| (*skill, gift, *score)),
        means,
        view.mode(unit.id, means),
    )
    .map_or(0, |(_, score)| score.get().unsigned_abs())
}

/// The skill that can magnify a use, with its Score. It must be of the use's element, or of its
/// talent for a cone that deals no damage.
pub fn magnifier<'g>(
    library: &Library,
    gifts: impl IntoIterator<Item = (PowerId, &'g Gift, Score)>,
    means: Means,
    used: Option<(&Mode, Score)>,
) -> Option<(PowerId, Score)> {
    let (power, (mode, score)) =
        means.power().zip(used).filter(|(_, (mode, _))| mode.manifest.is_none())?;
    let fits = |&(skill, gift, _): &(PowerId, &Gift, Score)| {
        let &Gift::Magnify(element) = gift else { return false };
        match Effect::first_damage(&mode.effects, score) {
            Some((dice, kind)) => kind == element && !dice.groups.is_empty(),
            None => {
                mode.is_lengthened() && library.power(skill).talent == library.power(power).talent
            }
        }
    };
    gifts.into_iter().find(fits).map(|(skill, _, score)| (skill, score))
}

/// Whether a unit could use `means` now, given something to aim it at.
pub fn check_means<'a>(
    view: &View<'a>,
    unit: &UnitView,
    means: Means,
    as_reaction: bool,
) -> Result<(&'a Mode, Score), Refusal> {
    let (mode, score) = view.mode(unit.id, means).ok_or(match means {
        Means::Item(_) => Refusal::Lacks("it holds no such item that can be used"),
        Means::Power { power, .. } if unit.powers.score(power).is_some() => {
            Refusal::BadTarget("that skill is never used by itself")
        }
        _ => Refusal::NotKnown,
    })?;
    if means.power().is_some() {
        unit.require(Ability::Powers)?;
    } else {
        unit.require_hands()?;
        refusal::require(
            !unit.is_disarmed() || !mode.is_attack(),
            Refusal::Hindered("its arms are disabled"),
        )?;
    }
    if as_reaction {
        refusal::require(
            mode.reaction.is_some() || (means == Means::Weapon && unit.is_on_overwatch),
            Refusal::NotAReaction,
        )?;
    } else {
        refusal::require(
            view.turn.budget.has(mode.time_on(true)),
            Refusal::NoTime(mode.time_on(true)),
        )?;
    }
    if let Some((power, manifest)) = means.power().zip(mode.manifest) {
        manifesting::check_manifest(view, unit, power, mode, manifest, as_reaction)?;
    }
    let slots = mode.focus.slots();
    refusal::require(unit.concentration.slots + slots <= Focus::SLOTS, Refusal::FocusFull(slots))?;
    let worn_out = mode.focus == Focus::C1
        && unit.stamina.is_spent(unit.stat(Stat::Wil))
        && mode.lasting().is_some();
    refusal::require(
        !worn_out,
        Refusal::Hindered("it has sustained C1 powers for as long as it can today"),
    )?;
    if !as_reaction {
        check_turn_allows(view, unit, means, mode)?;
    }
    unit.require_psi(least_cost(unit, means, (mode, score))).map(|()| (mode, score))
}

fn check_turn_allows(
    view: &View,
    unit: &UnitView,
    means: Means,
    mode: &Mode,
) -> Result<(), Refusal> {
    let budget = &view.turn.budget;
    let focus = pace::binding_focus(view, unit);
    let busy = unit.concentration.binding == Focus::C3 && mode.time != Time::Free;
    let may_attack =
        focus < Focus::C2 || (means.power().is_none() && unit.traits.has(&Gift::KeepsFighting));
    refusal::require(!busy && (may_attack || !mode.is_attack()), Refusal::Focused(focus))?;
    if let Some(power) = means.power() {
        refusal::require(!budget.ticked.contains(&power), Refusal::AlreadyTicked)?;
        refusal::require(
            mode.time != Time::Free || !budget.free_uses.contains(&power),
            Refusal::NoTime(Time::Free),
        )?;
    }
    let moved_too_far = match mode.focus {
        Focus::C0 | Focus::C1 => false,
        Focus::C2 => pace::has_used_half_its_speed(view, unit),
        Focus::C3 => budget.has_moved(),
    };
    refusal::require(!moved_too_far || is_unfettered(mode), Refusal::MovedTooFar(mode.focus))
}
