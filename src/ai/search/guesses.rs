//! What a side supposes of the enemies that it knows little of, so that it does not take them for harmless.

use crate::{
    ai::situation::Situation,
    content::{Effect, Power, PowerId, Powers, Score, Time},
    grid::Cell,
    rules::{Placed, UnitBundle, UnitView, ground, senses},
};

/// How many cells from its fellows an enemy that nobody has found is looked for.
const STRAGGLE: i64 = 6;

/// `units` are as the view has them.
pub(crate) fn fill_in(ai: &Situation, units: &mut [UnitBundle]) {
    let view = ai.view;
    let own: Vec<UnitBundle> =
        units.iter().filter(|unit| unit.identity.side == ai.me.team()).cloned().collect();
    let deepest = own.iter().map(|unit| unit.pool).max_by_key(|pool| pool.left);
    let enemies = view.units.iter().filter(|unit| unit.stands() && !unit.is_read());
    for (enemy, peer) in enemies.zip(own.iter().cycle()) {
        let cell =
            units[enemy.id.0].position.cell.or_else(|| likely_hiding_place(ai, enemy, units));
        let unit = &mut units[enemy.id.0];
        unit.position.cell = cell;
        if enemy.has_been_met() {
            // It is taken to know what the side's own units know of its talents and disciplines.
            let known = own.iter().flat_map(|unit| &unit.powers.skills).map(|&(power, _)| power);
            for power in known {
                credit(ai, &mut unit.powers, power);
            }
            if let Some(blow) = likely_blow(ai, &unit.powers) {
                credit(ai, &mut unit.powers, blow);
            }
            unit.pool = deepest.filter(|_| !enemy.is_seen()).unwrap_or(unit.pool);
        } else {
            // A stranger is taken to be a match for one of the side's own.
            let UnitBundle { body, arms, powers, mut pool, mut health, .. } = peer.clone();
            (pool.left, health.hp, health.down) = (pool.full, health.full, None);
            (unit.body, unit.arms, unit.powers, unit.pool) = (body, arms, powers, pool);
            unit.health = health;
        }
        unit.reputation.0 = unit.powers.clone();
    }
}

/// Adds a power that a unit has not shown, if it could have it.
fn credit(ai: &Situation, powers: &mut Powers, power: PowerId) {
    let score = likely_score(powers, ai.view.library().power(power));
    if let Some(score) = score.filter(|_| powers.score(power).is_none()) {
        powers.set_skill(power, score);
    }
}

/// The hardest blow among the common powers that a unit could have, unless it has one of them.
fn likely_blow(ai: &Situation, powers: &Powers) -> Option<PowerId> {
    let blow = |(power, id): (&Power, PowerId)| {
        let is_common = !(power.rare || power.raw || power.praxis);
        let mode = power.modes.first().filter(|mode| is_common && mode.time == Time::Action)?;
        let (dice, _) = Effect::first_damage(&mode.effects, likely_score(powers, power)?)?;
        Some((dice.least() + dice.most(), id))
    };
    let blows = ai.view.library().powers().iter().zip((0..).map(PowerId)).filter_map(blow);
    let has_one = blows.clone().any(|(_, power)| powers.score(power).is_some());
    Some(blows.max_by_key(|&(damage, _)| damage).filter(|_| !has_one)?.1)
}

/// The free cell out of sight that is nearest to one of an enemy's fellows.
fn likely_hiding_place(ai: &Situation, enemy: &UnitView, units: &[UnitBundle]) -> Option<Cell> {
    let (view, places) = (ai.view, || units.iter().filter(|unit| unit.health.down.is_none()));
    let fellow = places()
        .filter(|unit| unit.identity.side == enemy.side())
        .find_map(|unit| unit.position.cell)?;
    let is_hidden = |&cell: &Cell| {
        ground::check_room(view, Placed::newcomer(cell.into())).is_ok()
            && places().all(|unit| unit.position.cell != Some(cell))
            && !senses::watches(view, ai.me.team(), cell)
    };
    view.map
        .cells_around(fellow, STRAGGLE)
        .filter(is_hidden)
        .min_by_key(|&cell| view.map.grid.millicells_apart(cell, fellow))
}

fn likely_score(powers: &Powers, power: &Power) -> Option<Score> {
    match power.talent {
        Some(talent) => powers.talent(talent),
        None => powers.training.disciplines.contains(&power.discipline?).then_some(Score::LOWEST),
    }
}
