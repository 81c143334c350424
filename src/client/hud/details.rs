//! The middle of the side panel: what an aim would do, or else whatever the cursor is on.

use bevy_egui::egui::{Color32, ScrollArea, Ui};

use super::{
    ShownFight,
    power_bar::describe_means,
    sheet::{show_conditions, show_vitals},
};
use crate::{
    client::{
        playback::known_place,
        theme,
        widgets::{heading, sentence, text},
    },
    content::{Effect, Score, Sense, Stat, Summary, Talent, describe_gift},
    grid::{Cell, Terrain},
    preview::{may_be_magnified, may_hide_powers},
    rules::{
        Caught, KeptBy, LastingView, Means, UnitView, View, bonus, counters, doors, manifesting,
        narration, zones,
    },
};

pub fn show(ui: &mut Ui, fight: &ShownFight, height: f32) {
    let (view, selection) = (fight.view(), &fight.selection);
    let cell = selection.cell().filter(|&cell| view.map.contains(cell));
    ScrollArea::vertical()
        .id_salt("details")
        .max_height(height)
        .min_scrolled_height(0.0)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let known = cell.and_then(|cell| {
                let is_there =
                    |unit: &&UnitView| known_place(unit).is_some_and(|at| at.holds(cell));
                view.standing_at(cell).or_else(|| view.units.iter().find(is_there))
            });
            match (selection.usage().zip(fight.in_hand()), known) {
                _ if !selection.preview.victims.is_empty() => {
                    super::odds::show_victims(ui, &view, &selection.preview.victims);
                    // Pointing at an enemy is also how its sheet is read.
                    if let Some(unit) =
                        known.filter(|unit| selection.usage().is_none() && unit.is_seen())
                    {
                        show_known(ui, fight, &view, unit);
                    }
                }
                _ if let Some((place, threats)) =
                    selection.preview.outlook.as_ref().filter(|(_, threats)| {
                        threats.as_ref().is_none_or(|all| !all.is_empty()) && known.is_none()
                    }) =>
                {
                    super::odds::show_threats(ui, &view, threats.as_deref().unwrap_or_default());
                    show_cell(ui, fight, &view, cell.unwrap_or(place.first));
                }
                (Some((usage, unit)), _) => describe_means(ui, fight, unit, usage),
                _ if fight.in_hand().is_some() && view.is_counter_on_offer() => {
                    show_countered(ui, fight, &view)
                }
                (_, Some(unit)) => show_known(ui, fight, &view, unit),
                _ => {
                    if let Some(cell) = cell.filter(|&cell| !fight.conceals(&view, cell)) {
                        show_cell(ui, fight, &view, cell);
                    }
                    show_briefing(ui, &view, fight);
                }
            }
        });
}

fn show_known(ui: &mut Ui, fight: &ShownFight, view: &View, unit: &UnitView) {
    if unit.is_seen() {
        // The active unit's are already above.
        if fight.in_hand().or(fight.playback.active) != Some(unit.id) {
            show_vitals(ui, fight, view, unit);
        }
    } else {
        heading(ui, unit.name());
        ui.label(text(
            if unit.at.is_some() { "A mind is sensed here." } else { "Last known to be here." },
            14.0,
            theme::TEXT,
        ));
    }
    for (_, intention) in fight.intentions().iter().filter(|(read, _)| *read == unit.id) {
        let plan = intention
            .plan
            .clone()
            .or(intention.target.map(|target| format!("attack {}", view.name_of(target))));
        let words = format!(
            "Feels {}{}.",
            intention.mood,
            plan.map(|plan| format!(", and means to {plan}")).unwrap_or_default()
        );
        ui.label(text(fight.in_units(&words), theme::SMALL, theme::talent(Talent::Telepath)));
    }
    let reads_minds = |lasting: &&LastingView| {
        view.commands(lasting.sustained.caster)
            && view
                .mode_of(lasting)
                .has(|effect| matches!(effect, Effect::Sense { what: Sense::Moods, .. }))
    };
    if let Some(lasting) = view.lasting.iter().find(reads_minds)
        && unit.sighting.insight.is_none()
    {
        let power = &view.library().power(lasting.sustained.power).name;
        let words = format!("Its plan is unknown: it is too far for {power}, or has kept it out.");
        small(ui, words, theme::talent(Talent::Telepath));
    }
    if unit.is_seen() && fight.hides_numbers_of(view, unit.id) {
        show_effects(ui, view, unit);
    } else if unit.is_seen() {
        show_unit(ui, fight, view, unit);
    }
}

/// The power that may be countered, in each of its modes, since the mode is not told.
fn show_countered(ui: &mut Ui, fight: &ShownFight, view: &View) {
    let Some((caster, id)) =
        view.turn.offer.and_then(|offer| Some((view.unit(offer.attacker), offer.means.power()?)))
    else {
        return;
    };
    let (power, score) = (
        view.library().power(id),
        counters::apparent_score(view, caster, id).unwrap_or(Score::LOWEST),
    );
    ui.label(text(&power.name, theme::LARGE, theme::power(view, id)));
    for mode in &power.modes {
        let summary = Summary::of(mode, score);
        let more = if mode.manifest.is_some_and(|manifest| manifest.increments) {
            let limit = if fight.hides_numbers_of(view, caster.id) {
                "its limit".into()
            } else {
                manifesting::limit(view, caster).to_string()
            };
            format!(", or with extra points up to {limit}")
        } else if may_be_magnified(mode, score) {
            ", or more if it is magnified".into()
        } else {
            String::new()
        };
        ui.label(text(
            sentence(&format!("{}{more}; {}", summary.price(), fight.in_units(&summary.reach()))),
            14.0,
            theme::GOLD,
        ));
        ui.label(text(fight.in_units(&summary.effects.join(" ")), theme::SMALL, theme::TEXT));
    }
}

fn show_briefing(ui: &mut Ui, view: &View, fight: &ShownFight) {
    heading(ui, &fight.session.extras.name);
    for (place, objective) in view.scenario.objectives.iter().enumerate() {
        let words = sentence(narration::describe_objective(view, objective).trim_end_matches('.'));
        if view.turn.failed.contains(&place) {
            ui.label(text(words, 14.0, theme::MUTED).strikethrough());
            small(ui, "No longer possible.".into(), theme::HARM);
        } else {
            ui.label(text(words, 14.0, theme::GOLD));
        }
    }
    match fight.session.extras.briefing.as_str() {
        "" if view.scenario.objectives.is_empty() => {
            ui.label(text("The last side standing wins.", 14.0, theme::GOOD))
        }
        briefing => ui.label(text(briefing, 14.0, theme::TEXT)),
    };
    ui.add_space(4.0);
    ui.label(text("Point at anything to learn about it.", theme::SMALL, theme::MUTED));
}

fn small(ui: &mut Ui, words: String, colour: Color32) {
    ui.label(text(words, theme::SMALL, colour));
}

/// What anyone who sees a unit can tell.
fn show_effects(ui: &mut Ui, view: &View, unit: &UnitView) {
    show_conditions(ui, view, unit);
    if unit.is_on_overwatch {
        small(ui, "On overwatch: may attack an enemy that walks in its sight".into(), theme::GOLD);
    }
    for lasting in view.lasting.iter() {
        let (own, name) = (lasting.sustained, &view.library().power(lasting.sustained.power).name);
        let words = match own.kept_by {
            KeptBy::Focus if own.caster == unit.id => format!("Sustains {name}"),
            KeptBy::Concentration if own.caster == unit.id => format!("Concentrates on {name}"),
            _ if lasting.is_on(unit.id) && lasting.attached.is_some_and(|on| on.decoys > 0) => {
                format!("Under {name}, decoys: {}", unit.traits.decoys)
            }
            _ if lasting.is_on(unit.id) => format!("Under {name}"),
            _ => continue,
        };
        small(ui, words, theme::power(view, own.power));
    }
}

fn show_unit(ui: &mut Ui, fight: &ShownFight, view: &View, unit: &UnitView) {
    let defence = bonus::for_defence(view, &Caught::in_the_open(unit.id)).total();
    small(
        ui,
        format!(
            "Defence {defence:+}, armor {}, speed {}",
            unit.traits.armor,
            fight.preferences.ruler(view).show(unit.speed())
        ),
        theme::TEXT,
    );
    if let Some(phase) = unit.body.phases.first() {
        small(ui, format!("It changes at {} HP.", phase.hp), theme::GOLD);
    }
    let stats = Stat::ALL.map(|stat| format!("{stat} {}", unit.stat(stat))).join("  ");
    if unit.is_read() {
        small(ui, stats, theme::MUTED);
    } else if may_hide_powers(unit) {
        small(ui, "It may have powers that it has not shown yet.".into(), theme::MUTED);
    }
    show_effects(ui, view, unit);
    for &(id, score) in &unit.powers.skills {
        let power = view.library().power(id);
        for gift in power.gifts.iter() {
            small(
                ui,
                format!("{}: {}", power.name, fight.in_units(&describe_gift(gift, score))),
                theme::power(view, id),
            );
        }
    }
    for means in view
        .means_of(unit.id)
        .filter(|means| !matches!(means, Means::Fists | Means::Power { mode: 1.., .. }))
    {
        let Some((mode, score)) = view.mode(unit.id, means) else { continue };
        let damage = mode.first_damage(score).map(|dice| format!("{dice}, ")).unwrap_or_default();
        small(
            ui,
            format!(
                "{}: {damage}{}",
                view.means_name(unit.id, means),
                fight.in_units(&Summary::of(mode, score).reach())
            ),
            theme::means(view, means),
        );
    }
}

fn show_cell(ui: &mut Ui, fight: &ShownFight, view: &View, cell: Cell) {
    let mut notes: Vec<(String, String)> = Vec::new();
    for thing in
        view.things.iter().filter(|thing| thing.footprint().is_some_and(|place| place.holds(cell)))
    {
        let moving = thing.velocity.map(|velocity| {
            format!(
                " It moves {} a second as each round ends, and runs down whoever is in its way.",
                fight.preferences.ruler(view).show(velocity.speed)
            )
        });
        let what = if thing.bulky {
            "Blocks the way and gives half cover. Someone strong enough can shove it."
        } else {
            "Pick it up from beside it."
        };
        notes.push((
            thing.name.clone(),
            format!("{}. {what}{}", thing.weight, moving.unwrap_or_default()),
        ));
    }
    if view.mechanisms.lever_at(cell).is_some() {
        let words = "Opens or closes the doors that it is joined to, locked or not. Pull it from beside it.";
        notes.push(("Lever".into(), words.into()));
    }
    for lock in view
        .map
        .doors_at(cell)
        .filter(|&door| doors::is_locked(view, door))
        .filter_map(|door| view.mechanisms.lock_on(door))
    {
        notes.push((
            "Lock".into(),
            format!(
                "Needs {}a lever, or a power that picks or destroys it.",
                lock.key.as_ref().map(|key| format!("the {key}, ")).unwrap_or_default()
            ),
        ));
    }
    let ice = zones::solid_at(view, cell)
        .and_then(|wall| wall.solid?.0.iter().find(|(at, _)| *at == cell));
    notes.extend(ice.map(|(_, hp)| ("This cell".into(), format!("{hp} HP."))));
    for (title, words) in &notes {
        heading(ui, title);
        ui.label(text(words, 14.0, theme::TEXT));
    }
    let terrain = view.map.terrain(cell).filter(|&terrain| terrain != Terrain::Floor);
    if let Some(terrain) = terrain {
        heading(ui, terrain.name());
        ui.label(text(explain(terrain), 14.0, theme::TEXT));
    }
    let zones: Vec<_> =
        view.lasting.iter().filter(|zone| zone.covers(cell)).map(|zone| zone.sustained).collect();
    for zone in &zones {
        let power = view.library().power(zone.power);
        heading(ui, &format!("{}'s {}", view.unit(zone.caster).name(), power.name));
        ui.label(text(
            fight.in_units(&Summary::of(&power.modes[zone.mode], zone.score).effects.join(" ")),
            14.0,
            theme::TEXT,
        ));
    }
    if !notes.is_empty() || terrain.is_some() || !zones.is_empty() {
        ui.add_space(10.0);
    }
}

fn explain(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Floor => "",
        Terrain::GoldWall => "A wall that no psionic sense passes.",
        Terrain::Wall => "Stops bodies, shots and areas. Its corners give cover.",
        Terrain::ClosedDoor => "As a wall, until someone beside it opens it with a minor action.",
        Terrain::OpenDoor => "Someone beside it can close it with a minor action.",
        Terrain::Window => "Stops bodies, but not shots, areas or teleports.",
        Terrain::LowObstacle => {
            "Fixed to the floor. Stops bodies. Gives half cover to whoever is behind it, and does not hinder a shooter who stands beside it."
        }
        Terrain::Ice => "A wall, until it is broken or its power ends. Attacks on it always hit.",
        Terrain::Pit => "Cannot be walked into. Anyone pushed in is out of the fight.",
        Terrain::Rough => "Costs double to walk into.",
        Terrain::Smoke => "Shots and areas pass. Sight does not, except to a neighbour.",
        Terrain::Darkness => "Someone in it is seen only by their neighbours.",
    }
}
