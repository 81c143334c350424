//! Effects and gifts in words.

use crate::content::{
    Condition, Discipline, Effect, Gift, Order, Resistance, Rounds, Score, Sense, Stat,
};

pub fn sentence(phrase: &str) -> String {
    capitalised(phrase) + "."
}

pub fn capitalised(phrase: &str) -> String {
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A sentence for each effect.
pub fn describe_effects(effects: &[Effect], score: Score) -> Vec<String> {
    effects.iter().map(|effect| sentence(&phrase(effect, score))).collect()
}

pub fn describe_gift(gift: &Gift, score: Score) -> String {
    sentence(&gift_phrase(gift, score))
}

fn joined(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

fn clause(lead: &str, effects: &[Effect], score: Score) -> Option<String> {
    let phrases: Vec<String> = effects.iter().map(|effect| phrase(effect, score)).collect();
    (!phrases.is_empty()).then(|| format!("{lead} {}", phrases.join(", and ")))
}

fn listed(conditions: &[Condition]) -> String {
    conditions.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

fn when(holds: bool, words: &str) -> &str {
    if holds { words } else { "" }
}

fn phrase(effect: &Effect, score: Score) -> String {
    let own_roll = format!("d20 + WIL + {score}");
    match effect {
        Effect::Attack { hit, by: Some(by), .. } => joined([
            Some(format!(
                "attack, 2d12 + INT + psionics against 12 + defence{}",
                when(by.meets_psi_def(), " + Psi Def")
            )),
            clause("on a hit,", hit, score),
        ]),
        Effect::Save { stat, failed, passed, by } => joined([
            Some(format!(
                "a save of 2d12 + {stat}{}{} against force",
                when(*stat == Stat::Agi, " + cover"),
                when(by.is_some_and(Discipline::meets_psi_def), " + Psi Def")
            )),
            clause("if failed,", failed, score),
            clause("if passed,", passed, score),
        ]),
        Effect::Pull(distance) => format!("a pull of {} towards the caster", distance.at(score)),
        Effect::Swap => "the caster and the target change places".into(),
        Effect::Feed(amount) => format!("the caster heals {}", amount.at(score)),
        Effect::Siphon(psi) => format!("up to {} of its psi goes to the caster", psi.at(score)),
        Effect::Disrupt => "its concentration and its focus break".into(),
        Effect::Attack { adds, hit, .. } => {
            let roll = adds.map_or(own_roll, |stat| format!("d20 + {stat}"));
            joined([
                Some(format!("attack, {roll} against defence")),
                clause("on a hit,", hit, score),
            ])
        }
        Effect::Contest { against, won, lost } => joined([
            Some(format!("contest, {own_roll} against {}", resistance(against))),
            clause("on a win,", won, score),
            clause("if resisted,", lost, score),
        ]),
        Effect::Check { stat, skilled, touching, passed } => {
            let (skill, touch) = (format!(" + {score}"), format!(" ({touching:+} when touching)"));
            joined([
                Some(format!(
                    "a check of d20 + {stat}{}{}",
                    when(*skilled, &skill),
                    when(*touching != 0, &touch)
                )),
                clause("if passed,", passed, score),
            ])
        }
        Effect::Primary(effects) => {
            clause("on the unit aimed at:", effects, score).unwrap_or_default()
        }
        Effect::Damage { halved: true, .. } => "half of that".into(),
        Effect::Damage { amount, kind, subdual, plus_half, located, ignores_armor, .. } => {
            let half = plus_half.map(|stat| format!(" + half {stat}")).unwrap_or_default();
            let (location, armor) = (
                when(*located, " times the hit location"),
                when(*ignores_armor, ", ignoring armor"),
            );
            format!(
                "{}{half} {kind}{} damage{location}{armor}",
                amount.at(score),
                when(*subdual, " non-lethal")
            )
        }
        Effect::Heal(amount) => format!("heals {} and stops bleeding", amount.at(score)),
        Effect::Inflict { condition, rounds, until_damaged } => {
            let span = rounds.as_ref().map(|rounds| {
                format!(" for {}", Rounds((*rounds.at(score)).max(0).unsigned_abs()))
            });
            let until = if span.is_some() { " or until damaged" } else { " until damaged" };
            format!("{condition}{}{}", span.unwrap_or_default(), when(*until_damaged, until))
        }
        Effect::Cure(conditions) => format!("ends {}", listed(conditions)),
        Effect::Cleanse(conditions) => {
            format!("ends {}, each by a contest of {own_roll} with its source", listed(conditions))
        }
        Effect::Maim { locations, disarms, grip } => {
            let (what, later) = (
                if *locations == 1 {
                    "a location is".into()
                } else {
                    format!("{locations} locations are")
                },
                format!(", and later rolls have {grip:+}"),
            );
            format!(
                "{what} disabled{} until the next round{}",
                when(*disarms, " and weapons stopped"),
                when(*grip != 0, &later)
            )
        }
        Effect::Suggest(order) => match order {
            Order::Go => "its next turn is spent going to a cell, unless the way is a hazard",
            Order::HoldFire => "in its next turn it harms nobody",
            Order::DropPower => "its next turn is spent dropping its deepest power",
            Order::OpenDoor => "its next turn is spent going to a door and opening it",
        }
        .into(),
        Effect::Share { draws } => format!(
            "{} psi, up to the higher of the two talents",
            if *draws { "draws" } else { "gives" }
        ),
        Effect::Release => "it ends".into(),
        Effect::Push(distance) => format!("knockback {}", distance.at(score)),
        Effect::Teleport => "teleport to a free cell in sight".into(),
        Effect::Ferry { radius, unwilling } => {
            format!(
                "teleports the caster and those chosen within {}; the unwilling contest with {}",
                radius.at(score),
                resistance(unwilling)
            )
        }
        Effect::Scan { stat, psionic_only } => {
            format!(
                "a check of d20 + {stat} + {score} finds each {}mind in range, until the end of the next turn",
                when(*psionic_only, "psionic ")
            )
        }
        Effect::Hurl => "throws a loose thing, or the pebble that is always at hand".into(),
        Effect::Send => {
            "sends a held item to a friend, or to a cell, where one with an area goes off".into()
        }
        Effect::Store => {
            "puts a held item in a pocket dimension, where it cannot be dropped".into()
        }
        Effect::Fetch => "takes an item out of the pocket dimension".into(),
        Effect::Work => "works a door or a lever; with Blind Psi, picks a lock".into(),
        Effect::Unmake => "destroys a lock or a loose thing".into(),

        Effect::Attach { modifiers, conditions, gifts, temp_hp, decoys, escape, tick, at_once, fades, rounds, after } => {
            let changes = modifiers.0.iter().map(|(what, amount)| what.changed_by(*amount.at(score)));
            let changes: Vec<String> = (changes.chain(conditions.iter().map(Condition::to_string)))
                .chain(temp_hp.iter().map(|hp| format!("{} temporary HP", hp.at(score))))
                .chain(decoys.iter().map(|count| format!("{} decoys, each as likely to take a hit as the real one, and then gone", count.at(score))))
                .chain(gifts.iter().map(|gift| gift_phrase(gift, score)))
                .collect();
            let ticks = if *at_once { "at once and each time it is renewed," } else { "each time it is renewed," };
            joined([
                (!changes.is_empty()).then(|| format!("while it lasts: {}", changes.join(", "))),
                clause(ticks, tick, if *fades { score.plus(-1).unwrap_or(score) } else { score }),
                fades.then(|| "it weakens by one Score each time, until nothing is left".into()),
                escape.as_ref().map(|_| "the target contests again as each of its turns starts".into()),
                rounds.as_ref().map(|rounds| format!("it lasts {} rounds at most", rounds.at(score))),
                clause("afterwards,", after, score),
            ])
        }
        Effect::Zone { soak, solid, cover, contact, tick, screens, at_end } => joined([
            Some("the area stays".into()),
            soak.as_ref().map(|soak| format!("stops steps and pushes at its edge, and soaks {} damage (not psychic) crossing it either way", soak.at(score))),
            solid.as_ref().map(|hp| format!("is a wall of {} HP a cell, with a gap wherever someone or something stands", hp.at(score))),
            cover.then(|| "gives half cover".into()),
            screens.then(|| "enemies see nobody through it, except a neighbour".into()),
            clause("as its time runs out, at the start of its caster's turn, all in it take", at_end, score),
            clause(if solid.is_some() { "a unit in a gap as it appears, or pushed into it, takes" } else { "once a turn, a unit that touches it takes" }, contact, score),
            clause("at once and each time it is renewed, on all in it:", tick, score),
        ]),
        Effect::Sense { what, against, link } => joined([
            Some(format!("while it lasts, {}", match what {
                Sense::Minds => "shows where minds and astral forms are, through any wall but gold",
                Sense::Moods => "shows where a hostile mind is, its mood, and whom it means to attack",
                Sense::Sight => "sees units through smoke, darkness and walls, ignoring partial cover; a barrier or gold stops it",
                Sense::Thoughts => "shows a hostile mind's place, sheet and plan",
            })),
            against.as_ref().map(|against| format!("it keeps this out with {}", resistance(against))),
            (*link != 0).then(|| format!("a linked friend has {link:+} to attack a unit that the caster sees")),
        ]),
        Effect::Carry { speed, brake, hampers } => joined([
            Some(format!("holds a loose thing{}, to steer up to {} a round", when(hampers.is_some(), " or a unit"), speed.at(score))),
            hampers.as_ref().map(|penalty| format!("a carried unit cannot move, and attacks at -{}", penalty.at(score))),
            brake.map(|brake| format!("a moving prop loses {brake} a second of its speed in each second")),
        ]),
        Effect::Project => "an unseen form, which passes any wall but gold, sees for the side and can be steered once a turn; the body is Helpless".into(),
        Effect::Channel => "while it lasts, it can be used again with each action".into(),

    }
}

fn gift_phrase(gift: &Gift, score: Score) -> String {
    match gift {
        Gift::Resist(kind) => format!("halves {kind} damage"),
        Gift::Invisible => "seen only by neighbours, until it uses anything harmful".into(),
        Gift::Forewarned => "reacts as often as it likes".into(),
        Gift::IgnoreStun => "cannot be stunned".into(),
        Gift::IgnoreWounds => "no penalty for being Wounded".into(),
        Gift::HalveFalls => "halves the damage of falls".into(),
        Gift::KeepsFighting => "free to make weapon attacks despite the focus".into(),
        Gift::Unfettered => "free to move and attack despite the focus".into(),
        Gift::Fly(speed) => format!("flies at {} a round", speed.at(score)),
        Gift::Hover(speed) => {
            format!("floats, moving only up and down, at {} a round", speed.at(score))
        }
        Gift::Magnify(kind) => format!(
            "up to {score} extra psi on a power that deals {kind} damage adds as many dice to its first roll, and on a cone of this talent that deals none, as many times its length; a C1 power then needs both focus slots"
        ),
        Gift::Unsighted(range) => format!(
            "within {}, and not through gold, a power that is no attack or cone needs no line to a unit whose place is known",
            range.at(score)
        ),
        Gift::FeelPsionics(range) => format!(
            "a check of d20 + PER + {score} finds an unseen enemy that uses a power within {}",
            range.at(score)
        ),
        Gift::Veil => format!("WIL + {score} is taken from rolls to find this unit"),
        Gift::Thrift(table) => {
            let rows: Vec<String> =
                table.iter().map(|(least, face)| format!("{face} from {least}")).collect();
            format!(
                "each payment is waived on a high d20; by INT + {score}, it needs {}",
                rows.join(", ")
            )
        }
        Gift::Meditate => format!(
            "between fights, a check of d20 + WIL + {score} restores 1 psi, and 1 more for each point of its margin"
        ),
    }
}

fn resistance(resistance: &Resistance) -> String {
    if resistance.defence {
        return "d20 + defence".into();
    }
    let stats: Vec<String> = resistance.stats.iter().map(ToString::to_string).collect();
    let talent =
        resistance.or_talent.map(|talent| format!(" (or WIL + {talent:?})")).unwrap_or_default();
    format!(
        "d20 + {}{}{}{talent}",
        stats.join(" or "),
        when(resistance.psi_def, " + Psi Def"),
        when(resistance.cover, " + cover")
    )
}
