//! The middle of the side panel: what an aim would do, or else whatever the cursor is on.

use bevy_egui::egui::{ScrollArea, Ui};

use super::{
    power_bar::{describe_means, title},
    sheet::{show_conditions, show_vitals},
    widgets::{heading, text},
};
use crate::{
    client::{fight::Fight, prospect::Victim, theme, tools::Tool},
    content::{Stat, Summary},
    grid::{Cell, Terrain},
    rules::{Caught, Means, UnitView, View},
};

pub fn show(ui: &mut Ui, fight: &Fight) {
    let (view, hand) = (fight.view(), &fight.hand);
    let cell = hand.cell().filter(|&cell| view.map.contains(cell));
    ScrollArea::vertical().id_salt("details").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        match (hand.tool, fight.in_hand(), cell.and_then(|cell| view.standing_at(cell))) {
            _ if !hand.prospect.victims.is_empty() => {
                show_victims(ui, &view, &hand.prospect.victims)
            }
            (Tool::Aim { means, .. }, Some(unit), _) => describe_means(ui, &view, unit, means),
            (.., Some(unit)) => {
                show_vitals(ui, &view, unit, &fight.playback.tokens[unit.id.0]);
                show_unit(ui, &view, unit);
            }
            _ => {
                if !cell.is_some_and(|cell| show_cell(ui, &view, cell)) {
                    heading(ui, &fight.file.level.name);
                    ui.label(text(&fight.file.level.briefing, 14.0, theme::TEXT));
                    ui.add_space(4.0);
                    ui.label(text(
                        format!("Point at anything to learn about it. Seed {}.", fight.seed),
                        theme::SMALL,
                        theme::MUTED,
                    ));
                }
            }
        }
    });
}

fn show_victims(ui: &mut Ui, view: &View, victims: &[Victim]) {
    heading(ui, "Who is caught");
    for victim in victims {
        let unit = view.unit(victim.unit);
        let (ally, colour) =
            if victim.is_ally { (" (ALLY)", theme::GOLD) } else { ("", theme::side(unit.side())) };
        ui.label(text(format!("{}{ally}, {}", unit.name(), victim.cover), theme::BODY, colour));
        // With many caught, the results matter more than the working.
        for line in victim.lines.iter().skip(if victims.len() > 2 {
            victim.lines.len().saturating_sub(1)
        } else {
            0
        }) {
            ui.label(text(line, theme::SMALL, theme::TEXT));
        }
    }
}

fn show_unit(ui: &mut Ui, view: &View, unit: &UnitView) {
    let small =
        |ui: &mut Ui, words: String, colour| drop(ui.label(text(words, theme::SMALL, colour)));
    let defence = view.defence_bonus(&Caught::in_the_open(unit.id)).total();
    small(
        ui,
        format!("Defence {defence:+}, armor {}, speed {}", unit.traits.armor, view.speed(unit)),
        theme::TEXT,
    );
    small(ui, Stat::ALL.map(|stat| format!("{stat} {}", unit.stat(stat))).join("  "), theme::MUTED);
    show_conditions(ui, view, unit);
    for lasting in view.sustained_by(unit.id) {
        let power = view.library().power(lasting.sustained.power);
        small(
            ui,
            format!("Sustains {} ({:?})", power.name, lasting.sustained.focus),
            theme::talent(power.talent),
        );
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
                title(view, unit.id, means),
                Summary::of(mode, score).reach()
            ),
            theme::means(view, means),
        );
    }
}

/// Returns whether there was anything to say.
fn show_cell(ui: &mut Ui, view: &View, cell: Cell) -> bool {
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
            Summary::of(&power.modes[zone.mode], zone.score).effects.join(" "),
            14.0,
            theme::TEXT,
        ));
    }
    terrain.is_some() || !zones.is_empty()
}

fn explain(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Floor => "",
        Terrain::Wall | Terrain::GoldWall => {
            "Stops bodies, shots and areas. Its corners give cover."
        }
        Terrain::ClosedDoor => "As a wall, until someone beside it opens it with a minor action.",
        Terrain::OpenDoor => "Someone beside it can close it with a minor action (F).",
        Terrain::Window => "Stops bodies, but not shots, areas or teleports.",
        Terrain::LowObstacle => {
            "Stops bodies. Gives half cover to whoever is behind it, and does not hinder a shooter who stands beside it."
        }
        Terrain::Pit => "Cannot be walked into. Anyone pushed in is out of the fight.",
        Terrain::Rough => "Costs double to walk into.",
        Terrain::Smoke => "Shots and areas pass. Sight does not, except to a neighbour.",
        Terrain::Darkness => "Someone in it is seen only by their neighbours.",
    }
}
