//! What has to come first in a turn, so that something better can follow.

use super::{helping, upkeep};
use crate::{
    ai::{cache::Usable, forecast::Worth, situation::Situation, tactics::striking::strike},
    content::{Focus, Time},
    rules::{Command, Concentration},
};

/// Drops a boost, where a help that needs both focus slots is worth more than the boosts and a blow together.
pub(crate) fn make_room(ai: &Situation) -> Option<Command> {
    let (view, budget) = (ai.view, &ai.view.turn.budget);
    let is_kept_out =
        |usable: &Usable| usable.mode.focus >= Focus::C2 && usable.cost <= ai.me.pool.left;
    if ai.me.concentration.deepest != Focus::C1
        || budget.action_spent
        || budget.minor_spent
        || budget.has_moved()
        || !ai.kit.helpful.iter().any(is_kept_out)
    {
        return None;
    }
    let mut freed = view.clone();
    freed.lasting.retain(|lasting| lasting.sustained.caster != ai.me.id);
    freed.units[ai.me.id.0].concentration = Concentration::default();
    let kept: Worth =
        view.sustained_by(ai.me.id).map(|own| upkeep::keeping_worth(ai, own).max(0)).sum();
    let floor = strike::best_strike(ai).map_or(0, |strike| strike.worth) + kept;
    let (_, command) = helping::best_support(
        &Situation::new(&freed, freed.unit(ai.me.id), ai.cache)?,
        Time::Action,
        floor,
    )?;
    let own = view.sustained_by(ai.me.id).find(|own| own.sustained.focus == Focus::C1)?;
    helping::takes_deep_focus(ai, &command).then(|| ai.legal(Command::Drop(own.id())))?
}

/// Only where the higher limit gains more than the blood that it costs.
pub(crate) fn over_manifest(ai: &Situation) -> Option<Command> {
    // One more point in a power that it has already is seldom worth the blood, unless that falls on many.
    let gains = |usable: &Usable| {
        usable.mode.manifest.is_some()
            && (usable.mode.listed_points() == ai.me.powers.training.limit + 1
                || (usable.mode.area.is_some()
                    && ai
                        .enemies
                        .iter()
                        .filter(|enemy| {
                            enemy.at.is_some_and(|at| ai.is_within(usable.reach, ai.here, at))
                        })
                        .count()
                        > 2))
    };
    if !(ai.me.is_adept() && !ai.view.turn.budget.begun && ai.kit.offensive.iter().any(gains)) {
        return None;
    }
    let (command, dice) = (ai.legal(Command::OverManifest)?, ai.me.over_manifest_dice());
    if dice.most() * 2 >= ai.me.health.hp {
        return None;
    }
    let mut raised = ai.view.clone();
    raised.turn.to_mut().budget.over_manifested = true;
    let worth = |ai: &Situation| strike::best_strike(ai).map_or(0, |strike| strike.worth);
    let gain = worth(&Situation::new(&raised, raised.unit(ai.me.id), ai.cache)?) - worth(ai);
    (gain > i64::from(dice.least() + dice.most()) * 60).then_some(command)
}
