//! Powers, weapons and conditions in words, generated from the data that the rules use.

use serde::Serialize;

use super::{
    Condition, Effect, Focus, House, Mode, Period, Psi, Resistance, Score, Targeting, Time,
};

/// One mode of a power at one Score.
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
}

impl Summary {
    pub fn of(mode: &Mode, score: Score) -> Self {
        let from_caster = mode.area.as_ref().is_some_and(|area| area.starts_at_caster());
        let range = match &mode.range {
            _ if from_caster || mode.target == Targeting::Caster => "self".into(),
            Some(range) => range.at(score).to_string(),
            None => "touch".into(),
        };
        let mut effects = describe_effects(&mode.effects, score);
        if let Some(reaction) = &mode.reaction {
            let defence = reaction.defence.at(score);
            effects.push(format!(
                "Also a reaction to being attacked, with {defence:+} defence against that attack."
            ));
        }
        Self {
            mode: mode.name.clone(),
            focus: mode.focus,
            cost: *mode.cost.at(score),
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
            Period::Minute => "/min",
        };
        format!("{} psi{period}", self.cost)
    }

    pub fn timing(&self) -> &'static str {
        match self.time {
            Time::Free => "free",
            Time::Minor => "minor action",
            Time::Action => "action",
            Time::WholeTurn => "whole turn",
        }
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

/// A sentence for each effect.
pub fn describe_effects(effects: &[Effect], score: Score) -> Vec<String> {
    let sentence = |effect: &Effect| {
        let phrase = phrase(effect, score);
        let mut letters = phrase.chars();
        let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        format!("{first}{}.", letters.as_str())
    };
    effects.iter().map(sentence).collect()
}

fn phrases(effects: &[Effect], score: Score) -> String {
    effects.iter().map(|effect| phrase(effect, score)).collect::<Vec<_>>().join(" and ")
}

fn phrase(effect: &Effect, score: Score) -> String {
    let own_roll = format!("d20 + WIL + {score}");
    let clause = |lead: &str, effects: &[Effect]| {
        (!effects.is_empty()).then(|| format!("{lead} {}", phrases(effects, score)))
    };
    let joined =
        |parts: Vec<Option<String>>| parts.into_iter().flatten().collect::<Vec<_>>().join("; ");
    match effect {
        Effect::Attack { adds, hit } => {
            let roll = adds.map_or(own_roll, |stat| format!("d20 + {stat}"));
            joined(vec![Some(format!("attack, {roll} against defence")), clause("on a hit,", hit)])
        }
        Effect::Contest { against, won, lost } => joined(vec![
            Some(format!("contest, {own_roll} against {}", resistance(against))),
            clause("on a win,", won),
            clause("if resisted,", lost),
        ]),
        Effect::Damage { amount, kind, subdual, plus_half } => {
            let half = plus_half.map(|stat| format!(" + half {stat}")).unwrap_or_default();
            format!("{}{half} {kind}{} damage", amount.at(score), if *subdual { " subdual" } else { "" })
        }
        Effect::Inflict { condition, rounds } => match rounds.at(score) {
            1 => format!("{condition} for 1 round"),
            rounds => format!("{condition} for {rounds} rounds"),
        },
        Effect::Push(distance) => format!("knockback {}", distance.at(score)),
        Effect::Teleport => "teleport to a free cell in sight".into(),
        Effect::Attach { modifiers, conditions, escape, tick } => {
            let changes = modifiers.0.iter().map(|(what, amount)| format!("{:+} {what}", amount.at(score)));
            let changes: Vec<String> = changes.chain(conditions.iter().map(Condition::to_string)).collect();
            joined(vec![
                (!changes.is_empty()).then(|| format!("{} while sustained", changes.join(" and "))),
                clause("each round,", tick),
                escape.as_ref().map(|_| "the target contests again as each of its turns starts".into()),
            ])
        }
        Effect::Zone { soak, cover, contact } => joined(vec![
            Some("stays while sustained".into()),
            soak.as_ref().map(|soak| {
                format!("stops steps and pushes at its edge, and soaks {} damage (not psychic) crossing it either way", soak.at(score))
            }),
            cover.then(|| "gives half cover".into()),
            clause("once a turn, a unit that touches it takes", contact),
        ]),
    }
}

fn resistance(resistance: &Resistance) -> String {
    let stats: Vec<String> = resistance.stats.iter().map(ToString::to_string).collect();
    let mut text = format!("d20 + {}", stats.join(" or "));
    text += if resistance.psi_def { " + Psi Def" } else { "" };
    text += if resistance.cover { " + cover" } else { "" };
    text + &resistance.or_talent.map(|talent| format!(" (or WIL + {talent:?})")).unwrap_or_default()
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
        let needs = match self {
            Self::C0 => "C0 takes no focus.",
            Self::C1 => "C1 needs one focus slot.",
            Self::C2 => "C2 needs both focus slots, and no more than half a move before it.",
            Self::C3 => "C3 needs both focus slots, and no move before it.",
        };
        format!("{needs} {}", mode.lasting().map_or("", |_| self.explain())).trim_end().into()
    }
}

impl Condition {
    pub fn explain(self, house: &House) -> String {
        match self {
            Self::Down | Self::Dead | Self::Unconscious => "out of the fight".into(),
            Self::Wounded => format!("at half HP or less: -{} on attacks", house.wounded_penalty),
            Self::Stunned => "loses its turn, cannot react, and drops what it sustains".into(),
            Self::Held => "cannot move or use weapons, and adds no AGI to defence".into(),
            Self::Blinded => "sees only its neighbours, and attacks at a disadvantage".into(),
            Self::Staggered => {
                format!("half speed, no reaction, -{} on attacks", house.staggered_penalty)
            }
            Self::Bleeding => {
                format!("loses {} HP as each turn starts, until bound", house.bleeding)
            }
            Self::Poisoned => format!("-{} on all checks", house.poisoned_penalty),
            Self::Distracted => "finds manifesting difficult".into(),
        }
    }
}
