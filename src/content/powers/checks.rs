//! What a mode must keep to, so that the rules can carry it out.

use std::collections::BTreeSet;

use crate::content::{
    AreaSpec, Condition, Effect, Faults, Focus, Manifest, Mode, Period, Place, Psi, Score, Tag,
    Targeting, Time, levels::limits::MOST_EFFECTS,
};

pub(crate) fn checked(mode: Mode, place: &Place, faults: &mut Faults) -> Mode {
    let all = Effect::flatten(&mode.effects);
    let later = Effect::flatten_later(&mode.effects);
    if all.len() + later.len() > MOST_EFFECTS {
        faults.add(place.clone(), format!("a power has at most {MOST_EFFECTS} effects"));
    }
    let count = |effects: &[&Effect], test: &dyn Fn(&Effect) -> bool| {
        effects.iter().filter(|effect| test(effect)).count()
    };
    let top: Vec<&Effect> = mode.effects.iter().collect();

    for condition in BTreeSet::from_iter(mode.all_effects().flat_map(barred_conditions)) {
        let origin = if condition.follows_from_health() { "a unit's HP" } else { "another effect" };
        faults.add(
            place.clone(),
            format!("`{condition}` follows from {origin}, and cannot be inflicted"),
        );
    }

    if let Some(cause) = mode.area.as_ref().and_then(AreaSpec::fault) {
        faults.add(place.clone(), cause);
    }

    let on_self = matches!(mode.target, Targeting::Caster | Targeting::Landing);
    let served =
        |target: Targeting, test: fn(&Effect) -> bool| mode.target != target || mode.has(test);
    let rules = [
        (all.is_empty() && mode.reaction.is_none(), "a power needs at least one effect"),
        (
            mode.time == Time::Reaction && mode.reaction.is_none(),
            "`time: Reaction` needs a `reaction`",
        ),
        (
            matches!(mode.time, Time::Rounds(turns) if turns < 2 || mode.manifest.is_none()),
            "`Rounds` is 2 or more, and is for a power with a `discipline`",
        ),
        (
            mode.has(|effect| *effect == Effect::Swap) && mode.area.is_some(),
            "a Swap takes no `area`",
        ),
        (
            mode.has(|effect| matches!(effect, Effect::Push(_)))
                && mode.has(|effect| matches!(effect, Effect::Pull(_))),
            "a power pushes or pulls, but not both",
        ),
        (
            mode.has(|effect| matches!(effect, Effect::Zone { at_end, .. } if !at_end.is_empty()))
                && mode.manifest.is_none_or(|manifest| manifest.duration.is_none()),
            "`at_end` needs a `duration`",
        ),
        (
            count(&all, &Effect::lasts) > 1,
            "a power can have one effect that is sustained, and no more",
        ),
        (
            mode.lasting().is_none() && mode.per != Period::Use,
            "a cost by the round or minute needs an effect that is sustained, such as Attach or Zone",
        ),
        (
            mode.has(|effect| matches!(effect, Effect::Zone { .. })) && mode.area.is_none(),
            "a Zone needs an `area`",
        ),
        (
            count(&all, &Effect::is_for_the_whole_use) > count(&top, &Effect::is_for_the_whole_use),
            "an effect on the whole use, such as a Zone, cannot depend on a roll",
        ),
        (mode.target == Targeting::Point && mode.area.is_none(), "`target: Point` needs an `area`"),
        (
            mode.target != Targeting::Point
                && mode.area.as_ref().is_some_and(|area| !area.at(Score::LOWEST).is_centred()),
            "a Cone, Line or Wall needs `target: Point`",
        ),
        (
            mode.area.is_some()
                && !matches!(
                    mode.target,
                    Targeting::Point | Targeting::Caster | Targeting::Creature
                ),
            "only `target: Point`, `Caster` or `Creature` takes an `area`",
        ),
        (
            all.iter().any(|effect| !effect.suits(mode.target)),
            "one of its effects does not go with its `target`, or belongs in a `tick`",
        ),
        (
            !(served(Targeting::Landing, moves_caster)
                && served(Targeting::Remembered, moves_caster)
                && served(Targeting::Cell, Effect::is_global)
                && served(Targeting::Object, Effect::is_global)),
            "none of its effects makes use of its `target`",
        ),
        (
            mode.reaction.is_some() && (!on_self || mode.is_attack()),
            "a reaction targets Caster or Landing, and is no attack",
        ),
        (
            count(&later, &|effect| effect.is(Tag::NeverLater)) > 0,
            "`tick`, `contact` and `after` cannot attack, move anything or start another lasting effect",
        ),
    ];
    let manifest_rules =
        mode.manifest.into_iter().flat_map(|manifest| manifest_rules(&mode, manifest));
    for (_, cause) in rules.into_iter().chain(manifest_rules).filter(|&(broken, _)| broken) {
        faults.add(place.clone(), cause);
    }
    mode
}

/// Those that `effect` would give, and cannot.
fn barred_conditions(effect: &Effect) -> impl Iterator<Item = Condition> {
    effect.conditions().iter().copied().filter(move |&own| match effect {
        Effect::Inflict { .. } => !own.can_be_inflicted(),
        Effect::Attach { .. } => !own.can_be_inflicted() && own != Condition::DOMINATED,
        _ => false,
    })
}

fn moves_caster(effect: &Effect) -> bool {
    matches!(effect, Effect::Teleport | Effect::Ferry { .. })
}

/// The rules for a discipline's power, each with whether it is broken.
fn manifest_rules(mode: &Mode, manifest: Manifest) -> [(bool, &'static str); 6] {
    let cost = mode.cost.constant().filter(|cost| cost.halves() % 2 == 0);
    let contests = |effect: &Effect| {
        matches!(
            effect,
            Effect::Contest { .. }
                | Effect::Cleanse(_)
                | Effect::Ferry { .. }
                | Effect::Sense { against: Some(_), .. }
                | Effect::Attach { escape: Some(_), .. }
        )
    };
    let is_steered = |effect: &Effect| {
        matches!(
            effect,
            Effect::Carry { .. } | Effect::Project | Effect::Channel | Effect::Sense { .. }
        ) || matches!(effect, Effect::Attach { conditions, .. } if conditions.contains(&Condition::DOMINATED))
    };
    [
        (
            mode.focus != Focus::C0 || mode.per != Period::Use,
            "a discipline's power has no `focus` or `per`: give it `concentration` or a `duration`",
        ),
        (cost.is_none(), "a discipline's power costs a fixed, whole number of points"),
        (
            manifest.praxis && (manifest.increments || cost != Some(&Psi::ZERO)),
            "a praxis costs nothing, and has no increments",
        ),
        (
            mode.all_effects().any(contests),
            "a discipline's power is resisted by `Attack` or `Save`, and never by a contest",
        ),
        (
            mode.lasting().is_none() && (manifest.concentration || manifest.duration.is_some()),
            "`concentration` and `duration` need an effect that lasts, such as Attach or Zone",
        ),
        (
            mode.lasting().is_some_and(is_steered) && !manifest.concentration,
            "what its caster steers or senses through needs `concentration`",
        ),
    ]
}
