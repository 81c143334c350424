//! The `Expect` steps.

use std::{collections::BTreeSet, fmt::Display};

use super::{Failure, commands};
use crate::{
    content::{Condition, ScriptStep},
    grid::Cell,
    rules::{Outcome, UnitView, View},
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
        Some(Outcome::Victory(side)) => format!("a win for `{}`", view.setting.sides[side.0]),
        Some(Outcome::Draw) => "a draw".into(),
        None => "a fight that is not over".into(),
    }
}

pub fn check(view: &View, step: &ScriptStep) -> Result<(), Failure> {
    let unit_called = |id: &str| view.unit(commands::unit(view, id));
    match step {
        ScriptStep::Expect { unit: id, hp, psi, at, is, not, sustains } => {
            let unit = unit_called(id);
            same(format!("the HP of `{id}`"), "hp", *hp, unit.health.hp)?;
            same(format!("the psi of `{id}`"), "psi", *psi, unit.pool.left)?;
            same(
                format!("the place of `{id}`"),
                "at",
                at.map(|at| at.to_string()),
                position(unit.at),
            )?;
            conditions(unit, "is", true, is)?;
            conditions(unit, "not", false, not)?;
            let ids = |powers: BTreeSet<_>| {
                listed(powers.into_iter().map(|power| &view.library().power(power).id))
            };
            let expected = sustains
                .as_ref()
                .map(|names| ids(names.iter().map(|name| commands::power(view, name)).collect()));
            let found =
                ids(view.sustained_by(unit.id).map(|lasting| lasting.sustained.power).collect());
            same(format!("what `{id}` sustains"), "sustains", expected, found)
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
                .map(|(from, to)| format!("{:?}", view.cover(from, to)));
            let what = format!("the cover of `{to}` from `{from}`");
            same(what, "is", Some(format!("{is:?}")), cover.unwrap_or("a unit off the map".into()))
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
