//! The worth of what helps: boosts, barriers, healing and senses.

use super::{danger, harm, objectives, outlook, placing};
use crate::{
    ai::{
        cache::Usable,
        forecast::{Forecast, Worth},
        situation::Situation,
    },
    content::{
        AreaSpec, Effect, Focus, Gift, Mode, Period, Psi, Rounds, Sense, Time, inflicts_help,
        may_help,
    },
    grid::{Cell, Cover, Length},
    rules::{ALOFT, Aim, Means, Object, UnitId, UnitOrThing, UnitView, View, cover, senses},
};

/// What a way of looking for an enemy that nobody has found is worth.
const SEARCH: Worth = 140;

pub(crate) fn worth(ai: &Situation, means: Means, mode: &Mode, aim: &Aim) -> Worth {
    let (view, searching) = (ai.view, i64::from(!ai.is_in_contact()));
    let is_up = |target| {
        view.lasting.iter().any(|other| {
            Some(other.sustained.power) == means.power()
                && (other.is_on(target)
                    || other.sensor.is_some_and(|sensor| {
                        other.sustained.caster == ai.me.id
                            && sensor.only.is_none_or(|only| only == target)
                    }))
        })
    };
    if aim.target.is_some_and(is_up) {
        return 0;
    }
    let on_the_whole = Effect::flatten(&aim.effects).into_iter().map(|effect| match effect {
        // What takes no action can wait until after the blow that it would stop.
        Effect::Zone { soak: Some(_), .. }
            if mode.time != Time::Action && !view.turn.budget.action_spent =>
        {
            0
        }
        Effect::Zone { soak: Some(soak), .. } => {
            shelter_worth(ai, |at| aim.cells.contains(&at), *soak.at(aim.rank))
        }
        // It might shut its own way.
        Effect::Zone { solid: Some(_), .. } if objectives::goal(ai).is_some() => 0,
        Effect::Zone { solid: Some(_), .. } | Effect::Zone { screens: true, .. } => {
            placing::wall_worth(ai, effect, &aim.cells)
        }
        Effect::Sense { what, link, .. } => sense_worth(
            ai,
            *what,
            (*link).into(),
            mode.range_at(aim.score),
            aim.target.filter(|&unit| unit != ai.me.id),
        ),
        Effect::Scan { .. } => SEARCH / 3 * searching,
        Effect::Project => {
            SEARCH * 3 / 2
                * searching
                * i64::from(ai.me.pool.left.halves() * 2 > ai.me.pool.full.halves())
        }
        Effect::Store => {
            200 * i64::from(aim.item.is_some_and(|item| objectives::is_prize(ai, item)))
        }
        Effect::Fetch => {
            200 * i64::from(aim.item.is_some_and(|item| {
                view.item_use(item).is_some() && !objectives::is_prize(ai, item)
            }))
        }
        Effect::Share { draws } => aim.target.map_or(0, |other| {
            if *draws {
                share_worth(view.unit(other), ai.me)
            } else {
                share_worth(ai.me, view.unit(other))
            }
        }),
        Effect::Carry { .. } => catch_worth(ai, aim),
        // What these do to a unit is in its forecast, and the rest are no help.
        Effect::Attack { .. }
        | Effect::Save { .. }
        | Effect::Contest { .. }
        | Effect::Check { .. }
        | Effect::Primary(_)
        | Effect::Damage { .. }
        | Effect::Heal(_)
        | Effect::Inflict { .. }
        | Effect::Cure(_)
        | Effect::Cleanse(_)
        | Effect::Maim { .. }
        | Effect::Suggest(_)
        | Effect::Release
        | Effect::Push(_)
        | Effect::Pull(_)
        | Effect::Swap
        | Effect::Feed(_)
        | Effect::Siphon(_)
        | Effect::Disrupt
        | Effect::Teleport
        | Effect::Ferry { .. }
        | Effect::Hurl
        | Effect::Send
        | Effect::Work
        | Effect::Unmake
        | Effect::Attach { .. }
        | Effect::Zone { .. }
        | Effect::Channel => 0,
    });
    let forecasts = Forecast::all(view, ai.me, aim);
    let mending: Worth = forecasts
        .iter()
        .map(|forecast| {
            mending_worth(ai, means, forecast) + placing::swap_worth(ai, forecast, aim.from)
        })
        .sum();
    let inflicted: Worth = if inflicts_help(view.library(), &aim.effects) {
        forecasts.iter().map(|forecast| inflicted_worth(ai, forecast)).sum()
    } else {
        0
    };
    on_the_whole.sum::<Worth>()
        + mending
        + inflicted
        + boost_worth(ai, means, mode, aim, &forecasts)
        - 150 * i64::from(aim.spends.is_some())
}

/// Harm to `unit`, which is negative for help, as a gain to this side. With no enemy known, help would go to waste.
fn gain_from(ai: &Situation, unit: &UnitView, harm: Worth) -> Worth {
    match (ai.enemies.is_empty(), unit.opposes(ai.me)) {
        (true, _) => 0,
        (false, true) => harm,
        (false, false) => -harm,
    }
}

/// A helpful condition, less any harm that comes with it. What is attached is weighed as a boost.
fn inflicted_worth(ai: &Situation, forecast: &Forecast) -> Worth {
    let unit = ai.view.unit(forecast.unit);
    gain_from(ai, unit, harm::of_forecast(ai, unit, &Forecast { attach: None, ..forecast.clone() }))
}

fn mending_worth(ai: &Situation, means: Means, forecast: &Forecast) -> Worth {
    let unit = ai.view.unit(forecast.unit);
    // Healing is too scarce to spend on a scratch.
    let may_heal = unit.health.hp * 4 <= unit.health.full * 3
        && means.power().is_none_or(|power| unit.stamina.can_benefit(power, ai.view.turn.round));
    let healed = forecast
        .healing
        .filter(|_| may_heal)
        .map_or(0, |healing| i64::from(healing.least + healing.most) * 30);
    healed
        + forecast
            .cures
            .iter()
            .map(|&condition| harm::of_condition(ai, unit, condition) * 2)
            .sum::<Worth>()
}

fn boost_worth(
    ai: &Situation,
    means: Means,
    mode: &Mode,
    aim: &Aim,
    forecasts: &[Forecast],
) -> Worth {
    let (mut boosted, mut bearers, mut boons) = (Vec::new(), Vec::new(), 0);
    for (unit, (attached, _), power) in forecasts
        .iter()
        .filter_map(|forecast| Some((forecast.unit, forecast.attach.as_ref()?, means.power()?)))
    {
        let bearer = ai.view.unit(unit);
        let mut traits = bearer.traits.clone();
        // A helpful condition goes by its `worth`, as it does when it is inflicted or kept up.
        let mut rest = attached.clone();
        for condition in rest.conditions.extract_if(.., |own| may_help(ai.view.library(), *own)) {
            if !bearer.is(condition) {
                boons += gain_from(ai, bearer, harm::of_condition(ai, bearer, condition));
            }
        }
        rest.apply(ai.view.library(), power, aim.rank, &mut traits);
        if !bearer.stamina.can_benefit(power, ai.view.turn.round) {
            traits.temp_hp = bearer.traits.temp_hp;
        }
        boosted.push((unit, traits));
        // What only heals is let go of before its focus can cost anything.
        if !(attached.modifiers.is_empty()
            && attached.conditions.is_empty()
            && attached.gifts.is_empty()
            && attached.temp_hp == 0
            && attached.decoys == 0)
        {
            bearers.push(unit);
        }
    }
    // Even a power that is on nobody takes focus, which a blow may need.
    if bearers.is_empty() && !(mode.effects.summary().senses && mode.focus > Focus::C0) {
        return 0;
    }
    let mut with: View = ai.view.clone();
    for (unit, traits) in &boosted {
        let bearer = &mut with.units[unit.0];
        (bearer.traits, bearer.height) =
            (traits, bearer.height.max(if traits.can_float() { ALOFT } else { 0 }));
    }
    let me = &mut with.units[ai.me.id.0];
    let hindrance = if me.traits.has(&Gift::Unfettered) { Focus::C0 } else { mode.focus };
    me.concentration.slots += mode.focus.slots();
    me.concentration.deepest = me.concentration.deepest.max(mode.focus);
    me.concentration.binding = me.concentration.binding.max(hindrance);
    let gain = outlook::gain(ai, &with, &bearers) + boons;
    // A sense has only its focus to show here, which is a harm to a friend.
    if bearers.is_empty() {
        return ai.signed(ai.me, -gain);
    }
    // A boost is meant for more than one round, the more so if it lasts a minute or costs an action.
    let percent = if mode.per == Period::Minute
        || mode.manifest.is_some_and(|manifest| {
            manifest.duration.is_none_or(|duration| duration >= Rounds::MINUTE)
        }) {
        220
    } else if mode.time == Time::Action {
        200
    } else {
        160
    };
    gain * percent / 100 - aftermath(ai, mode)
}

/// What a power leaves on its bearer as it ends, for the few rounds that are left of the fight.
fn aftermath(ai: &Situation, mode: &Mode) -> Worth {
    let Some(Effect::Attach { after, .. }) = mode.lasting() else { return 0 };
    let conditions =
        after.iter().flat_map(Effect::conditions).filter(|&&condition| !ai.me.is(condition));
    conditions.map(|&condition| harm::of_condition(ai, ai.me, condition) * 4).sum()
}

/// `only` is the one unit that the sense would be open to.
pub(crate) fn sense_worth(
    ai: &Situation,
    what: Sense,
    link: i64,
    range: Length,
    only: Option<UnitId>,
) -> Worth {
    let view = ai.view;
    let reaches = |unit: &&UnitView| {
        unit.stands_at().is_some_and(|at| senses::mind_reaches(view, ai.me, at, unit.height, range))
    };
    let friends = view.units.iter().filter(|unit| {
        unit.id != ai.me.id && !unit.opposes(ai.me) && only.is_none_or(|only| only == unit.id)
    });
    // A link helps only against an enemy that this unit sees.
    let has_a_target = |friend: &&UnitView| {
        ai.enemies.iter().any(|enemy| {
            harm::can_attack(ai, friend, enemy) && senses::sees_unit(view, ai.me, enemy)
        })
    };
    // Each point on an attack turns about one miss in twelve into a hit.
    let linked: Worth = friends
        .filter(reaches)
        .filter(has_a_target)
        .map(|friend| ai.firepower(friend).per_turn * link / 12)
        .sum();
    let covered = ai.enemies.iter().copied().filter(reaches).any(|enemy| {
        !enemy.is_seen()
            || (ai.firepower(ai.me).is_attack
                && enemy.at.is_some_and(|at| cover::between(view, ai.here, at) != Cover::None))
    });
    let piercing =
        if what == Sense::Sight && covered { ai.firepower(ai.me).per_turn / 5 } else { 0 };
    linked + piercing + if !ai.is_in_contact() && only.is_none() { SEARCH } else { 0 }
}

/// Psi is worth more to a friend who has run out than to one who has plenty.
fn share_worth(giver: &UnitView, taker: &UnitView) -> Worth {
    let has_plenty = giver.pool.left.halves() * 2 > giver.pool.full.halves();
    let is_dry = taker.pool.left < Psi::points(3) && taker.pool.left < taker.pool.full;
    i64::from(has_plenty && is_dry)
        * 60
        * i64::from(giver.powers.highest_talent().max(taker.powers.highest_talent()))
}

/// Fetching a prize, or catching a prop that is rolling at a friend.
fn catch_worth(ai: &Situation, aim: &Aim) -> Worth {
    let Some(Object::Load(UnitOrThing::Thing(id))) = aim.object else { return 0 };
    let thing = ai.view.thing(id);
    let Some((at, velocity)) = thing.at().zip(thing.velocity) else {
        return 400 * i64::from(objectives::is_prize(ai, id));
    };
    let ahead = std::iter::successors(Some(at), |cell| Some(cell.step(velocity.direction)))
        .take_while(|&cell| ai.view.map.has_room(cell));
    let hit = ahead.filter_map(|cell| ai.view.standing_at(cell)).next();
    hit.map_or(0, |unit| -ai.signed(unit, 350 * velocity.speed.count_of(Length::feet(10))))
}

/// False for a dome that does nothing but soak, and that could not be worth `floor` around `middle`.
pub(crate) fn might_shelter(ai: &Situation, usable: &Usable, middle: Cell, floor: Worth) -> bool {
    let (Some(AreaSpec::Dome(radius)), [Effect::Zone { soak: Some(soak), .. }], None) =
        (&usable.mode.area, &*usable.mode.effects, usable.mode.manifest)
    else {
        return true;
    };
    let (radius, floor) =
        (ai.view.map.grid.reach(*radius.at(usable.score)), floor + ai.price(usable.cost));
    let stopped = ai
        .enemies
        .iter()
        .map(|enemy| ai.firepower(enemy))
        .filter(|firepower| firepower.barriers_stop_it);
    stopped.map(|firepower| firepower.per_turn).sum::<Worth>() / 2 > floor
        && shelter_worth(ai, |at| radius.holds(middle.into(), at.into()), *soak.at(usable.score))
            > floor
}

/// One round behind a barrier, which also shuts in the friends who have yet to act.
fn shelter_worth(ai: &Situation, holds: impl Fn(Cell) -> bool, soak: i32) -> Worth {
    let inside = |unit: &&UnitView| unit.stands_at().is_some_and(&holds);
    let outside =
        ai.enemies.iter().filter(|enemy| !inside(enemy) && ai.firepower(enemy).barriers_stop_it);
    let friends = || ai.view.units.iter().filter(inside).filter(|unit| !unit.opposes(ai.me));
    let fights_on = |unit: &UnitView| unit.stands() && !unit.opposes(ai.me) && !inside(&unit);
    // With everyone inside and nothing to wait for, it only puts the end off.
    if !ai.view.turn.budget.action_spent
        && !ai.view.units.iter().any(fights_on)
        && !objectives::plays_for_time(ai)
    {
        return 0;
    }
    let threat = |enemy: &&UnitView| {
        let threat = danger::threat(ai, enemy, 100)?;
        friends().filter_map(|friend| Some(threat.at(friend.at?))).max()
    };
    let spared = outside.filter_map(threat).sum::<Worth>().min(i64::from(soak) * 100);
    let hindered = friends()
        .filter(|friend| friend.id != ai.me.id)
        .map(|friend| ai.firepower(friend).per_turn);
    spared / 2 - hindered.sum::<Worth>()
}
