//! The `Expect` steps.

use std::{collections::BTreeSet, fmt::Display};

use super::{Failure, commands::Names};
use crate::{
    ai::intent,
    content::{Condition, ScriptStep, SideId, Whereabouts},
    grid::Cell,
    preview::{Query, UnitResult, percent},
    rules::{Battle, Outcome, UnitView, View, Viewer, cover},
};

fn same<T: PartialEq + Display>(
    what: impl Display,
    field: &str,
    expected: Option<T>,
    found: T,
) -> Result<(), Failure> {
    match expected.filter(|expected| *expected != found) {
        Some(expected) => Err(Failure::new(
            format!("{what} is not as expected"),
            expected.to_string(),
            found.to_string(),
        )
        .at(field)),
        None => Ok(()),
    }
}

fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

fn position(at: Option<Cell>) -> String {
    at.map_or("off the map".into(), |at| at.to_string())
}

fn conditions(
    unit: &UnitView,
    field: &str,
    wanted: bool,
    conditions: &[Condition],
) -> Result<(), Failure> {
    let Some(condition) = conditions.iter().find(|&&condition| unit.is(condition) != wanted) else {
        return Ok(());
    };
    let (is, should) = if wanted { ("is not", "") } else { ("is", "not ") };
    let headline = format!("`{}` {is} {condition}", unit.identity.id);
    Err(Failure::new(
        headline,
        format!("{should}{condition}"),
        listed(unit.traits.conditions.iter()),
    )
    .at(field))
}

fn outcome(view: &View, outcome: Option<Outcome>) -> String {
    match outcome {
        Some(Outcome::Victory(side)) => format!("a win for `{}`", view.scenario.sides[side.0]),
        Some(Outcome::Draw) => "a draw".into(),
        None => "a fight that is not over".into(),
    }
}

fn sorted<'a>(ids: impl IntoIterator<Item = &'a String>) -> String {
    let mut ids: Vec<&String> = ids.into_iter().collect();
    ids.sort();
    listed(ids)
}

fn check_unit(names: &Names, step: &ScriptStep) -> Result<(), Failure> {
    let ScriptStep::Expect {
        unit: id,
        hp,
        psi,
        at,
        is,
        not,
        sustains,
        height,
        temp_hp,
        disabled,
        holds,
        stores,
        scores,
        markers,
    } = step
    else {
        return Ok(());
    };
    let (view, unit) = (names.all, names.all.unit(names.unit(id)));
    same(format!("the HP of `{id}`"), "hp", *hp, unit.health.hp)?;
    same(format!("the temporary HP of `{id}`"), "temp_hp", *temp_hp, unit.traits.temp_hp)?;
    same(format!("the psi of `{id}`"), "psi", *psi, unit.pool.left)?;
    same(format!("the place of `{id}`"), "at", at.map(|at| at.to_string()), position(unit.at))?;
    same(format!("the height of `{id}`"), "height", *height, unit.height)?;
    conditions(unit, "is", true, is)?;
    conditions(unit, "not", false, not)?;
    let parts = |locations: &[_]| {
        listed(locations.iter().map(|location| format!("{location:?}")).collect::<BTreeSet<_>>())
    };
    same(
        format!("what is disabled of `{id}`"),
        "disabled",
        disabled.as_deref().map(parts),
        parts(&unit.traits.disabled),
    )?;
    for (field, expected, place) in [
        ("holds", holds, Whereabouts::Held(unit.id)),
        ("stores", stores, Whereabouts::Stored(unit.id)),
    ] {
        same(
            format!("what `{id}` {field}"),
            field,
            expected.as_ref().map(sorted),
            sorted(view.things_at(place).map(|item| &view.thing(item).id)),
        )?;
    }
    same(
        format!("what `{id}` is marked with"),
        "markers",
        markers.as_ref().map(sorted),
        sorted(&unit.afflictions.markers),
    )?;
    for (power, score) in &scores.0 {
        same(
            format!("the Score of `{id}` in `{power}`"),
            "scores",
            Some(*score),
            unit.powers.score(names.power(power)).map_or(0, Into::into),
        )?;
    }
    let ids = |powers: BTreeSet<_>| {
        listed(powers.into_iter().map(|power| &view.library().power(power).id))
    };
    let expected =
        sustains.as_ref().map(|powers| ids(powers.iter().map(|name| names.power(name)).collect()));
    same(
        format!("what `{id}` sustains"),
        "sustains",
        expected,
        ids(view.sustained_by(unit.id).map(|lasting| lasting.sustained.power).collect()),
    )
}

fn check_chance(
    battle: &Battle,
    of: &ScriptStep,
    unit: &UnitView,
    holds: impl Fn(&UnitResult) -> bool,
    expected: i32,
) -> Result<(), Failure> {
    /// How many points off a sampled chance may be.
    const LEEWAY: i32 = 5;
    let command = super::legal_command(battle, of).map_err(|failure| failure.at("of"))?;
    let odds = Query::knowing_all(battle, &command).odds().map_err(|refusal| {
        Failure::new("this step has no odds", "a unit's command", refusal.to_string()).at("of")
    })?;
    let unchanged = || f64::from(holds(&UnitResult::before(unit)));
    let found = percent(odds.of_unit(unit.id).map_or_else(unchanged, |own| own.chance(&holds)));
    if found == expected || (!odds.is_exact && (found - expected).abs() <= LEEWAY) {
        return Ok(());
    }
    let found = format!("{}{found}%", if odds.is_exact { "" } else { "about " });
    Err(Failure::new("the chance is not as expected", format!("{expected}%"), found).at("percent"))
}

pub fn check(battle: &Battle, names: &Names, step: &ScriptStep) -> Result<(), Failure> {
    let view = names.all;
    let unit_called = |id: &str| view.unit(names.unit(id));
    let viewer = |name: &String| {
        view.scenario
            .sides
            .iter()
            .position(|side| side == name)
            .map_or(Viewer::All, |side| Viewer::Side(SideId(side)))
    };
    match step {
        ScriptStep::Expect { .. } => check_unit(names, step),
        ScriptStep::ExpectProp { prop, at, speed, gone } => {
            let thing = view.thing(names.thing(prop, false));
            same(
                format!("the place of `{prop}`"),
                "at",
                at.map(|at| at.to_string()),
                position(thing.at()),
            )?;
            same(
                format!("the speed of `{prop}`"),
                "speed",
                *speed,
                thing.velocity.map(|velocity| velocity.speed).unwrap_or_default(),
            )?;
            same(
                format!("whether `{prop}` is gone"),
                "gone",
                *gone,
                thing.place == Whereabouts::Gone,
            )
        }
        ScriptStep::ExpectDoor { at, open } => {
            let state = |open: Option<bool>| {
                open.map_or("no door", |open| if open { "open" } else { "closed" })
            };
            same(
                format!("the door at {at}"),
                "open",
                Some(state(Some(*open))),
                state(view.map.door_named_by(*at).and_then(|door| view.map.is_open(door))),
            )
        }
        ScriptStep::ExpectKnown { side, unit, is } => {
            let awareness = battle.view(viewer(side)).unit(names.unit(unit)).sighting.awareness;
            same(
                format!("what `{side}` knows of `{unit}`"),
                "is",
                Some(format!("{is:?}")),
                format!("{awareness:?}"),
            )
        }
        ScriptStep::ExpectIntent { side, unit, mood, target, plan } => {
            let unread = || {
                Failure::new(
                    format!("`{side}` is not reading the mind of `{unit}`"),
                    "a power that reads it",
                    "none",
                )
            };
            let intent = intent(battle, viewer(side), names.unit(unit)).ok_or_else(unread)?;
            same(format!("the mood of `{unit}`"), "mood", mood.as_deref(), intent.mood)?;
            same(
                format!("the target of `{unit}`"),
                "target",
                target.as_deref(),
                intent.target.map_or("nobody", |unit| &view.unit(unit).identity.id),
            )?;
            same(
                format!("the plan of `{unit}`"),
                "plan",
                plan.as_deref(),
                intent.plan.as_deref().unwrap_or("unread"),
            )
        }
        ScriptStep::ExpectTurn { unit, round } => {
            let active = view.active().map_or("nobody", |unit| &unit.identity.id);
            same("the unit whose turn it is", "unit", unit.as_deref(), active)?;
            same("the round", "round", *round, view.turn.round)
        }
        ScriptStep::ExpectCover { from, to, is } => {
            let cover = unit_called(from)
                .at
                .zip(unit_called(to).at)
                .map(|(from, to)| format!("{:?}", cover::between(view, from, to)));
            let what = format!("the cover of `{to}` from `{from}`");
            same(what, "is", Some(format!("{is:?}")), cover.unwrap_or("a unit off the map".into()))
        }
        ScriptStep::ExpectChance { of, unit, is, not, hp, at, percent } => {
            let holds = |result: &UnitResult| {
                is.iter().all(|&condition| result.is(condition))
                    && !not.iter().any(|&condition| result.is(condition))
                    && hp.is_none_or(|hp| result.status.hp == hp)
                    && at.is_none_or(|at| result.status.at == Some(at))
            };
            check_chance(battle, of, unit_called(unit), holds, (*percent).into())
        }
        ScriptStep::ExpectWinner(side) => same(
            "the outcome",
            "",
            Some(format!("a win for `{side}`")),
            outcome(view, view.turn.outcome),
        ),
        ScriptStep::ExpectDraw => same(
            "the outcome",
            "",
            Some(outcome(view, Some(Outcome::Draw))),
            outcome(view, view.turn.outcome),
        ),
        _ => Ok(()),
    }
}
