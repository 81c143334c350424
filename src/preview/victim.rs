//! A forecast in words, for the board, the side panel and a legend.

use super::{Chances, Forecast, Landing, Reading, Spread, preview};
use crate::{
    content::Focus,
    grid::Cover,
    rules::{Aim, Bonus, ShoveEnd, UnitId, UnitView, Usage, View},
};

/// What is in store for one unit that is caught.
pub struct Victim {
    pub unit: UnitId,
    /// A friend who would be harmed.
    pub is_ally: bool,
    pub cover: Cover,
    /// A few characters, for the board.
    pub tag: String,
    pub working: Option<String>,
    /// Of the roll that decides it going the caster's way, in per cent.
    pub chance: Option<i64>,
    pub results: String,
    pub landing: Option<Landing>,
    /// Where a whole use is known, and not only its area.
    pub chances: Option<Chances>,
}

fn span(Spread { least, most }: Spread) -> String {
    if least == most { least.to_string() } else { format!("{least}-{most}") }
}

impl Victim {
    pub fn all_of(view: &View, reading: &Reading) -> Vec<Self> {
        let Some(caster) = reading.probe.caster(view) else { return Vec::new() };
        let effects = &reading.aim.effects;
        let hostile = caster.at.is_some() && (effects.is_empty() || effects.nature().is_hostile);
        reading
            .forecasts
            .iter()
            .map(|forecast| Self::new(view, &caster, forecast, hostile))
            .collect()
    }

    /// All that a legal use would catch and do anything to, each with its exact chances.
    pub fn all_by(view: &View, actor: &UnitView, usage: &Usage, aim: &Aim) -> Vec<Self> {
        let hostile = aim.effects.nature().is_hostile;
        let victim = |forecast: &Forecast| Self {
            chances: Chances::of(view, actor, (usage, aim), forecast),
            ..Self::new(view, actor, forecast, hostile)
        };
        preview(view, actor, aim)
            .iter()
            .map(victim)
            .filter(|victim| hostile || victim.working.is_some() || !victim.results.is_empty())
            .collect()
    }

    /// "Runner (red), half cover: 65% to work; 3-18 damage"
    pub fn summary(&self, view: &View) -> String {
        let unit = view.unit(self.unit);
        let (side, ally) =
            (&view.setting.sides[unit.side().0], if self.is_ally { ", ALLY" } else { "" });
        let chance = self.chance.map(|chance| format!("{chance}% to work"));
        let outcome: Vec<&str> = chance
            .iter()
            .chain([&self.results])
            .map(String::as_str)
            .filter(|part| !part.is_empty())
            .collect();
        format!(
            "{} ({side}{ally}), {}{}{}",
            unit.name(),
            self.cover,
            if outcome.is_empty() { "" } else { ": " },
            outcome.join("; ")
        )
    }

    pub fn new(view: &View, actor: &UnitView, forecast: &Forecast, hostile: bool) -> Self {
        let unit = view.unit(forecast.unit);
        let (mut tag, mut results) = (Vec::new(), Vec::new());
        let working = forecast.test.as_ref().map(|test| {
            let (chance, verb) =
                (test.odds.percent(), if test.is_attack { "hit" } else { "succeed" });
            let worse = if test.disadvantage { " at a disadvantage" } else { "" };
            let terms = |dice: &str, bonus: &Bonus| {
                format!("{dice}{}", view.show_modifiers(&bonus.0))
                    .trim_start_matches(" + ")
                    .to_owned()
            };
            let other = test
                .against
                .as_ref()
                .map_or(view.house().skill_dc.to_string(), |against| terms(test.dice[1], against));
            let decoys = if test.is_attack && unit.traits.decoys > 0 {
                format!(", past {} decoys", unit.traits.decoys)
            } else {
                String::new()
            };
            // The sheet of a mind that is only sensed is a guess.
            let guess = if unit.is_seen() { "" } else { "about " };
            tag.push(format!("{guess}{chance}%"));
            format!(
                "{guess}{chance}% to {verb}: {}{worse}, against {other}{decoys}",
                terms(test.dice[0], &test.bonus)
            )
        });
        if let Some(damage) = forecast.damage {
            let shielded = if forecast.mean_soaked > 0 { " past the barrier" } else { "" };
            let otherwise = match forecast.damage_otherwise.filter(|_| forecast.test.is_some()) {
                Some(otherwise) if otherwise == damage => " either way".into(),
                Some(otherwise) => format!(" ({} if it fails)", span(otherwise)),
                None => String::new(),
            };
            results.push(format!("{} damage{shielded}{otherwise}", span(damage)));
            tag.push(format!("{} dmg", span(damage)));
            match unit.concentration.deepest {
                _ if damage.most == 0 => {}
                Focus::C3 => results.push("damage breaks its focus".into()),
                Focus::C2 => results.push("damage tests its focus".into()),
                _ => results
                    .extend(unit.concentrates().then(|| "damage tests its concentration".into())),
            }
        }
        if let Some(healing) = forecast.healing {
            results.push(format!("heals {}", span(healing)));
            tag.push(format!("+{} HP", span(healing)));
        }
        let attached = forecast.attach.iter().map(|(attached, _)| attached);
        let conditions = forecast
            .conditions
            .iter()
            .map(|&(condition, ..)| condition)
            .chain(attached.clone().flat_map(|attached| attached.conditions.iter().copied()));
        let conditions: Vec<String> = conditions.map(|condition| condition.to_string()).collect();
        tag.extend(conditions.first().filter(|_| tag.len() < 2).cloned());
        results.extend(conditions);
        results.extend(
            attached
                .flat_map(|attached| &attached.modifiers)
                .map(|&(attribute, amount)| attribute.changed_by(amount)),
        );
        results.extend((forecast.maims.percent() > 0).then(|| "disabled there".into()));
        results.extend((forecast.swaps.percent() > 0).then(|| "changes places with you".into()));
        results.extend(
            (forecast.disrupts.percent() > 0).then(|| "loses concentration and focus".into()),
        );
        results.extend(forecast.siphon.map(|(psi, _)| format!("loses {psi} psi to you")));
        for (attached, _) in forecast.attach.iter() {
            results.extend((attached.decoys > 0).then(|| format!("{} decoys", attached.decoys)));
            results.extend(
                (attached.temp_hp > 0).then(|| format!("{} temporary HP", attached.temp_hp)),
            );
        }
        results.extend(forecast.cures.iter().map(|condition| format!("may end {condition}")));
        results.extend(forecast.landing.as_ref().map(|landing| describe_landing(view, landing)));
        let is_ally = hostile && !unit.opposes(actor);
        Self {
            unit: unit.id,
            chance: forecast.test.as_ref().map(|test| test.odds.percent()),
            is_ally,
            cover: forecast.cover,
            tag: tag.join("  "),
            working,
            results: results.join("; "),
            landing: forecast.landing.clone(),
            chances: None,
        }
    }
}

fn describe_landing(view: &View, landing: &Landing) -> String {
    let through = if landing.hazards.is_empty() { "" } else { " through a hazard" };
    match landing.end {
        ShoveEnd::Clear => {
            landing.path.last().map_or("not moved".into(), |end| format!("moved{through} to {end}"))
        }
        ShoveEnd::Wall(_) => format!("slammed{through} into an obstacle"),
        ShoveEnd::Unit(other) => format!("slammed{through} into {}", view.name_of(other)),
        ShoveEnd::Pit => "pushed into a pit".into(),
    }
}
