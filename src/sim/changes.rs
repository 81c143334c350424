//! What differs between the fights that two simulations start from, in words.

use super::Simulation;
use crate::{
    content::{Stat, UnitId, Whereabouts},
    rules::{Battle, UnitView, View, Viewer},
};

impl Simulation {
    /// A line for each unit that differs, and then one for each other thing that does.
    pub fn changes_since(&self, earlier: &Self) -> Vec<String> {
        let battles = [earlier, self].map(|simulation| match &simulation.saved {
            Some(saved) => Battle::from_snapshot(saved.clone()),
            None => Battle::unstarted(&simulation.level),
        });
        let [was, now] = [0, 1].map(|place| battles[place].view(Viewer::All));
        let mut changes = Vec::new();
        for unit in &now.units {
            let Some(old) = was.unit_called(&unit.identity.id) else {
                changes.push(format!("{} added", unit.name()));
                continue;
            };
            let own = unit_changes((&was, old), (&now, unit));
            changes
                .extend((!own.is_empty()).then(|| format!("{}: {}", unit.name(), own.join(", "))));
        }
        let gone = was.units.iter().filter(|unit| now.unit_called(&unit.identity.id).is_none());
        changes.extend(gone.map(|unit| format!("{} removed", unit.name())));
        for (side, skill) in self.level.sides.iter().zip(&self.skills) {
            let mut old = earlier.level.sides.iter().zip(&earlier.skills);
            if let Some((_, old)) = old.find(|&(other, old)| other == side && old != skill) {
                changes.push(format!("{side}: {old} to {skill} AI"));
            }
        }
        let (old, new) = (&earlier.level, &self.level);
        let loose = |view: &View| -> Vec<_> {
            view.things
                .iter()
                .filter(|thing| thing.at().is_some())
                .map(|&thing| thing.clone())
                .collect()
        };
        let others = [
            (
                "the map",
                old.map != new.map
                    || old.mechanisms != new.mechanisms
                    || old.ceiling != new.ceiling,
            ),
            ("props or items", loose(&was) != loose(&now)),
            ("powers or house rules", old.library != new.library),
            ("how it ends", old.objectives != new.objectives || old.max_rounds != new.max_rounds),
            (
                "the order of turns",
                was.units.len() == now.units.len() && was.turn.order != now.turn.order,
            ),
            ("the seed", earlier.seed != self.seed),
        ];
        let differing = others.into_iter().filter(|&(_, differs)| differs);
        changes.extend(differing.map(|(what, _)| format!("Changed: {what}")));
        let [then, start] = [&was, &now].map(starting_point);
        changes.extend((then != start).then(|| format!("From {start}")));
        changes
    }
}

fn starting_point(view: &View) -> String {
    match view.active().filter(|_| view.turn.round > 0) {
        Some(unit) => format!("{}'s turn in round {}", unit.name(), view.turn.round),
        None => "the start".into(),
    }
}

fn unit_changes((was, old): (&View, &UnitView), (now, new): (&View, &UnitView)) -> Vec<String> {
    let figures = figures(was, old).into_iter().zip(figures(now, new));
    let mut changes: Vec<String> = figures
        .filter(|(old, new)| old != new)
        .map(|((name, old), (_, new))| format!("{name} {old} to {new}"))
        .collect();
    let items = |view: &View, unit: UnitId| -> Vec<String> {
        let held = view.things_at(Whereabouts::Held(unit));
        held.map(|item| view.thing(item).id.clone()).collect()
    };
    let others = [
        (if new.at.is_some() { "moved" } else { "off the map" }, old.at != new.at),
        ("weapon changed", old.arms.weapon != new.arms.weapon),
        ("powers changed", old.powers != new.powers),
        ("items changed", items(was, old.id) != items(now, new.id)),
    ];
    changes.extend(others.into_iter().filter(|&(_, differs)| differs).map(|(what, _)| what.into()));
    for (words, one, other) in [("now", new, old), ("no longer", old, new)] {
        let conditions = one.traits.conditions.iter().filter(|&condition| !other.is(condition));
        changes.extend(conditions.map(|condition| format!("{words} {condition}")));
    }
    if changes.is_empty() && (old.body != new.body || old.is_on_overwatch != new.is_on_overwatch) {
        changes.push("sheet changed".into());
    }
    changes
}

fn figures(view: &View, unit: &UnitView) -> Vec<(String, String)> {
    let out_of =
        |left: String, full: String| if left == full { full } else { format!("{left}/{full}") };
    let body = unit.body;
    let named = [
        ("side", view.scenario.sides[unit.side().0].clone()),
        ("HP", out_of(unit.health.hp.to_string(), unit.health.full.to_string())),
        ("psi", out_of(unit.pool.left.to_string(), unit.pool.full.to_string())),
        ("armor", body.armor.to_string()),
        ("Psi Def", body.psi_def.to_string()),
        ("speed", body.speed.to_string()),
        ("size", body.size.across.to_string()),
    ];
    let stats = Stat::ALL.map(|stat| (stat.to_string(), body.stats[stat].to_string()));
    named.into_iter().map(|(name, value)| (name.into(), value)).chain(stats).collect()
}
