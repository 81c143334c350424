//! Answering an attack out of turn.

use super::{Mind, Worth, advance::HOPELESS};
use crate::rules::{Command, Offer, Usage};

impl Mind<'_> {
    /// The best answer to an offer, with its worth.
    pub(super) fn react(&self, offer: Offer) -> Option<(Worth, Command)> {
        if offer.is_counter {
            return self.best_counter(offer);
        }
        let view = self.view;
        let answers = view.reactions(self.me).into_iter().flat_map(|means| {
            let most = view.most_extra(self.me, means);
            (most > 0).then_some((means, most)).into_iter().chain([(means, 0)])
        });
        let answers = answers.filter_map(|(means, extra)| {
            let (mode, score) = view.mode(self.me.id, means)?;
            // Each point of defence turns about one hit in twelve into a miss.
            let defence = i64::from(*mode.reaction.as_ref()?.defence.at(mode.rank(score, extra)));
            let saved = self.menace(view.unit(offer.attacker)).per_turn * defence / 12;
            let mut usage = Usage { extra, ..Usage::new(means, None) };
            let worth = match self.kit.teleports.iter().find(|tool| tool.means == means) {
                Some(tool) => {
                    let danger = self.danger();
                    let cost = self.resting_cost(&danger);
                    let (worth, stand) =
                        self.best_hop(tool, HOPELESS, |cell, beat| Some(-cost(-beat, cell)?))?;
                    usage.at = Some(stand.cell.into());
                    saved + worth + cost(Worth::MAX, self.here)?
                }
                None => saved - self.price(view.cost(self.me, &usage)),
            };
            Some((worth, self.legal(Command::React(self.me.id, usage))?))
        });
        answers.max_by_key(|&(worth, _)| worth)
    }
}
