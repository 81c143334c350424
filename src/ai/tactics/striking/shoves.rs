//! Shoving an enemy into a pit.

use crate::{
    ai::{estimate::harm, forecast::Worth, movement::reachable, plan::Plan, situation::Situation},
    content::Stat,
    rules::{Command, KnockbackEnd, UnitView, knockback, shoving},
};

/// The walk and the shove that are worth most, if that is more than `floor`.
pub(crate) fn best_shove(ai: &Situation, mut floor: Worth) -> Option<Plan> {
    let mut best = None;
    for enemy in &ai.enemies {
        let Some(body) = enemy.filled().filter(|body| {
            ai.view.map.pits_around(body.first, body.size().across.into()).next().is_some()
        }) else {
            continue;
        };
        let hope = harm::worth_of_removing(ai, enemy) * percent_to_win(ai.me, enemy) / 100;
        if hope <= floor {
            continue;
        }
        let (walks, command) = (reachable::walks_to_strike(ai), Command::Shove(body.first));
        let beside = (0..walks.stops().len())
            .filter(|&place| ai.me.body.size.at(walks.stops()[place].cell).touches(body));
        for destination in beside.filter_map(|place| reachable::walk_to(ai, &walks, place)) {
            let there = reachable::supposing(ai, &destination);
            let falls = shoving::check_shove(&there, body.first)
                .is_ok_and(|push| knockback::trace(&there, push).1 == KnockbackEnd::Pit);
            if falls && hope - destination.move_cost > floor && there.check(&command).is_ok() {
                floor = hope - destination.move_cost;
                best = Some(Plan::after(reachable::command_for(ai, destination), command.clone()));
            }
        }
    }
    best
}

/// About five in a hundred for each point of STR.
fn percent_to_win(me: &UnitView, enemy: &UnitView) -> Worth {
    (48 + 5 * i64::from(me.stat(Stat::Str) - enemy.stat(Stat::Str))).clamp(0, 100)
}
