//! Answering an attack out of turn.

use super::counters;
use crate::{
    ai::{
        estimate::danger,
        forecast::Worth,
        movement::{
            reachable,
            resting::{self, LOWEST_WORTH},
        },
        situation::Situation,
    },
    rules::{Command, Offer, Usage, overwatch, reactions, usage},
};

/// The best answer to an offer, with its worth.
pub(crate) fn best_answer(ai: &Situation, offer: Offer) -> Option<(Worth, Command)> {
    if offer.is_counter {
        return counters::best_counter(ai, offer);
    }
    if offer.is_overwatch {
        // The action is spent already, so the first shot costs nothing.
        return Some((1, ai.legal(Command::React(ai.me.id, overwatch::shot_at(offer.attacker)))?));
    }
    let view = ai.view;
    let answers = reactions::available(view, ai.me).into_iter().flat_map(|means| {
        let most = usage::most_extra(view, ai.me, means);
        (most > 0).then_some((means, most)).into_iter().chain([(means, 0)])
    });
    let answers = answers.filter_map(|(means, extra)| {
        let (mode, score) = view.mode(ai.me.id, means)?;
        // Each point of defence turns about one hit in twelve into a miss.
        let defence = i64::from(*mode.reaction.as_ref()?.defence.at(mode.rank(score, extra)));
        let saved = ai.firepower(view.unit(offer.attacker)).per_turn * defence / 12;
        let mut usage = Usage { extra, ..Usage::new(means, None) };
        let worth = match ai.kit.teleports.iter().find(|usable| usable.means == means) {
            Some(usable) => {
                let danger = danger::of_cells(ai);
                let cost = resting::resting_cost(ai, &danger);
                let (worth, destination) =
                    reachable::best_hop(ai, usable, LOWEST_WORTH, |cell, beat| {
                        Some(-cost(-beat, cell)?)
                    })?;
                usage.at = Some(destination.cell.into());
                saved + worth + cost(Worth::MAX, ai.here)?
            }
            None => saved - ai.price(usage::cost(view, ai.me, &usage)),
        };
        Some((worth, ai.legal(Command::React(ai.me.id, usage))?))
    });
    answers.max_by_key(|&(worth, _)| worth)
}
