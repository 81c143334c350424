//! Powers and weapons in words, generated from the data that the rules use.

use serde::Serialize;

use crate::content::{
    Effect, Focus, Manifest, Mode, Period, Psi, Score, Targeting, Time, describe_effects, sentence,
};

/// One mode of a power at one Score, which for a discipline's power stands for its extra points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub mode: String,
    pub focus: Focus,
    pub cost: Psi,
    pub per: Period,
    pub time: Time,
    pub range: String,
    pub area: Option<String>,
    pub effects: Vec<String>,
    #[serde(flatten)]
    pub manifest: Option<Manifest>,
}

impl Summary {
    pub fn of(mode: &Mode, score: Score) -> Self {
        let from_caster = mode.area.as_ref().is_some_and(|area| area.starts_at_caster());
        let range = match &mode.range {
            Some(range) if !from_caster => range.at(score).to_string(),
            _ if from_caster || mode.target == Targeting::Caster => "self".into(),
            _ if mode.sight => "line of sight".into(),
            _ => "touch".into(),
        };
        let mut effects = describe_effects(&mode.effects, score);
        effects.extend(mode.weight.as_ref().map(|weight| format!("Up to {}.", weight.at(score))));
        effects.extend(mode.called.map(|called| match called.bonus {
            _ if called.free => "The location is chosen freely; the torso by default.".into(),
            0 => "It can be a called shot.".into(),
            bonus => format!("It can be a called shot, at {bonus:+}."),
        }));
        effects.extend(mode.links.then(|| "It needs another unit that has psi.".into()));
        effects.extend(mode.keeps_range.then(|| "It works only within its range.".into()));
        if let Some(reaction) = &mode.reaction {
            let defence = reaction.defence.at(score);
            let lead = if mode.time == Time::Reaction { "A" } else { "Also a" };
            effects.push(format!(
                "{lead} reaction to being attacked, with {defence:+} defence against that attack."
            ));
        }
        if let Some(manifest) = mode.manifest {
            effects.extend(mode.lasting().map(|_| sentence(&manifest.span())));
            let ticks = matches!(mode.lasting(), Some(Effect::Attach { tick, .. } | Effect::Zone { tick, .. }) if !tick.is_empty());
            effects.extend(ticks.then(|| {
                "It is renewed, at no cost, as each of its caster's turns starts.".into()
            }));
            effects.extend(manifest.subtle.then(|| "Its target does not notice it.".into()));
        }
        let extra = Psi::points(mode.manifest.map_or(0, |_| score.get() - 1));
        Self {
            mode: mode.name.clone(),
            focus: mode.focus,
            cost: *mode.cost.at(score) + extra,
            manifest: mode.manifest,
            per: mode.per,
            time: mode.time,
            range,
            area: mode.area.as_ref().map(|area| area.at(score).to_string()),
            effects,
        }
    }

    pub fn price(&self) -> String {
        let period = match self.per {
            Period::Use => "",
            Period::Round => "/round",
            Period::Minute => "/minute",
        };
        format!("{} psi{period}", self.cost)
    }

    /// "C1" for a Talent's power, and nothing or "praxis" for a discipline's.
    pub fn grade(&self) -> String {
        self.manifest.map_or(format!("{:?}", self.focus), |manifest| {
            if manifest.praxis { "praxis" } else { "" }.into()
        })
    }

    pub fn timing(&self) -> String {
        match self.time {
            Time::Rounds(turns) => return format!("{turns} actions"),
            Time::Reaction => "reaction",
            Time::Free => "free",
            Time::Minor => "minor action",
            Time::Action => "action",
            Time::WholeTurn => "whole turn",
        }
        .into()
    }

    /// "range 6 yd, burst of radius 10 ft"
    pub fn reach(&self) -> String {
        match &self.area {
            Some(area) if self.range == "self" => area.clone(),
            Some(area) => format!("range {}, {area}", self.range),
            None => format!("range {}", self.range),
        }
    }
}

impl Mode {
    /// Its name in words. One that is named after its level of focus says what that takes.
    pub fn title(&self) -> String {
        match self.name.as_str() {
            "c1" => "one focus slot".into(),
            "c2" | "c3" => "both focus slots".into(),
            name => name.replace('_', " "),
        }
    }
}

impl Focus {
    /// What sustaining a power at this level means.
    pub fn explain(self) -> &'static str {
        match self {
            Self::C0 => "",
            Self::C1 => "While sustained: -1 on attacks and defence.",
            Self::C2 => "While sustained: half speed, no attacks, and damage forces a Will roll.",
            Self::C3 => "While sustained: no moving or acting, and damage breaks it.",
        }
    }

    /// What using `mode` asks of a mind.
    pub fn explain_for(self, mode: &Mode) -> String {
        if mode.manifest.is_some() {
            return if mode.needs_concentration() {
                "A mind concentrates on one thing at a time, and damage may break it."
            } else {
                ""
            }
            .into();
        }
        let needs = match self {
            Self::C0 => "It takes no focus.",
            Self::C1 => "It needs one free focus slot (•).",
            Self::C2 => "It needs both focus slots (••), and at most half a move before it.",
            Self::C3 => "It needs both focus slots (••), and no move before it.",
        };
        format!("{needs} {}", mode.lasting().map_or("", |_| self.explain())).trim_end().into()
    }
}
