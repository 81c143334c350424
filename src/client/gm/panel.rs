//! The controls of the GM's table, and its answers in words.

use bevy_egui::egui::{ComboBox, ScrollArea, Ui};

use super::{GmTable, Instrument, surface::cover_colour};
use crate::{
    client::{
        panels::widgets::{heading, sentence, text},
        theme,
    },
    content::PowerId,
    grid::{ConeRule, Cover, DistanceRule, Length, LengthUnit, Shape},
    preview::Template,
};

pub fn show(ui: &mut Ui, table: &mut GmTable) {
    ui.label(text(&table.file.level.name, theme::LARGE, theme::TEXT));
    ui.horizontal(|ui| {
        for (instrument, name) in [
            (Instrument::Area, "Area"),
            (Instrument::Ruler, "Ruler"),
            (Instrument::Cover, "Cover and sight"),
        ] {
            ui.selectable_value(&mut table.instrument, instrument, name)
                .clicked()
                .then(|| table.notice.clear());
        }
    });
    show_conventions(ui, table);
    ui.separator();
    match table.instrument {
        Instrument::Area => {
            show_templates(ui, table);
            ui.separator();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| show_answer(ui, table));
        }
        Instrument::Ruler => show_ruler(ui, table),
        Instrument::Cover => {
            for cover in [Cover::None, Cover::Half, Cover::ThreeQuarters] {
                ui.label(text(sentence(&cover.to_string()), theme::BODY, cover_colour(cover)));
            }
            ui.label(
                "Dark cells have total cover. Someone in a crossed cell can be hit, but not seen.",
            );
        }
    }
}

fn show_conventions(ui: &mut Ui, table: &mut GmTable) {
    let before = table.file.level.map.table;
    let mut rules = before;
    ui.horizontal(|ui| {
        ComboBox::from_id_salt("cell")
            .width(70.0)
            .selected_text(format!("{} cells", rules.cell))
            .show_ui(ui, |ui| {
                for cell in [
                    Length::yards(1),
                    Length::feet(5),
                    Length::feet(10),
                    Length::metres(1),
                    Length::metres(3).half(),
                    Length::metres(2),
                ] {
                    ui.selectable_value(&mut rules.cell, cell, cell.to_string());
                }
            });
        ComboBox::from_id_salt("distance")
            .width(95.0)
            .selected_text(format!("{:?}", rules.distance))
            .show_ui(ui, |ui| {
                for (rule, words) in [
                    (DistanceRule::Exact, "Exact: a straight line"),
                    (DistanceRule::Alternating, "Alternating: every second diagonal is double"),
                    (DistanceRule::Equal, "Equal: a diagonal is one cell"),
                ] {
                    ui.selectable_value(&mut rules.distance, rule, words);
                }
            });
        ComboBox::from_id_salt("cone")
            .width(105.0)
            .selected_text(format!("{:?} cone", rules.cone))
            .show_ui(ui, |ui| {
                for (rule, words) in [
                    (ConeRule::Quarter, "Quarter: 90°"),
                    (ConeRule::Narrow, "Narrow: as wide as it is long"),
                ] {
                    ui.selectable_value(&mut rules.cone, rule, words);
                }
            });
    });
    if rules != before {
        table.change_map(|map| map.table = rules);
    }
}

fn show_templates(ui: &mut Ui, table: &mut GmTable) {
    let (library, length, score) =
        (table.file.level.library.clone(), table.plain_length(), table.score());
    let rules = table.file.level.map.table;
    ui.horizontal_wrapped(|ui| {
        for template in table.own_templates() {
            ui.selectable_value(&mut table.template, template, template.name(&library));
        }
    });
    ui.horizontal(|ui| {
        for (shape, name) in [
            (Shape::Burst(length), "Burst"),
            (Shape::Cone(length), "Cone"),
            (Shape::Line(length), "Line"),
            (Shape::Run(length), "Wall"),
        ] {
            ui.selectable_value(&mut table.template, Template::Plain(shape), name);
        }
        ComboBox::from_id_salt("power").height(480.0).selected_text("Any power").show_ui(
            ui,
            |ui| {
                for template in (0..library.powers().len())
                    .flat_map(|power| Template::all_of(&library, PowerId(power), score))
                {
                    ui.selectable_value(
                        &mut table.template,
                        template,
                        template.describe(&library, &rules),
                    );
                }
            },
        );
    });
    ui.label(text(table.template.describe(&library, &rules), theme::BODY, theme::GLASS));
    ui.horizontal(|ui| {
        for (label, step) in [("Smaller", -1), ("Larger", 1)] {
            ui.button(label).clicked().then(|| table.resize(step));
        }
        ui.button("Best aim (B)").clicked().then(|| table.show_best_aim());
        ui.checkbox(&mut table.at_corners, "Corners (C)");
    });
    ui.horizontal(|ui| {
        for ending in ["png", "svg"] {
            if ui.button(format!("Export {}", ending.to_uppercase())).clicked() {
                table.notice = table
                    .export(ending)
                    .map_or_else(|why| sentence(&why), |path| format!("Wrote {}.", path.display()));
            }
        }
    });
}

fn show_answer(ui: &mut Ui, table: &GmTable) {
    let (view, Some((_, reading, prospect))) = (table.view(), &table.answer) else { return };
    let reading = match reading {
        Ok(reading) => reading,
        Err(_) if table.from.is_none() => return drop(ui.label("Click where it starts.")),
        Err(error) => return drop(ui.label(sentence(&error.to_string()))),
    };
    let warnings = [
        reading.beyond.map(|range| format!("This is beyond its range of {range}.")),
        reading.cut_short.then(|| "A wall is in the way, so it starts on the near side.".into()),
    ];
    warnings
        .into_iter()
        .flatten()
        .for_each(|warning| _ = ui.label(text(warning, theme::BODY, theme::GOLD)));
    heading(ui, &format!("{} cells, {} caught", reading.area.cells.len(), prospect.victims.len()));
    for victim in &prospect.victims {
        ui.label(text(
            victim.summary(&view),
            theme::BODY,
            if victim.is_ally { theme::GOLD } else { theme::side(view.unit(victim.unit).side()) },
        ));
    }
}

fn show_ruler(ui: &mut Ui, table: &GmTable) {
    let Some((from, to)) =
        table.from.zip(table.pointed).map(|(from, to)| (from.point().cell(), to.point().cell()))
    else {
        return drop(ui.label("Click where to measure from."));
    };
    let (view, rules) = (table.view(), table.file.level.map.table);
    let lengths = |millicells: i64| {
        [LengthUnit::Yard, LengthUnit::Foot, LengthUnit::Metre]
            .map(|unit| rules.cell.show_scaled(millicells, unit))
            .join(" = ")
    };
    heading(ui, &format!("From {from} to {to}"));
    ui.label(text(lengths(rules.millicells_apart(from, to)), theme::LARGE, theme::GOLD));
    ui.label(view.map.shortest_walk(from, to).map_or("No walk leads there.".into(), |walk| {
        format!("On foot: {}.", lengths(rules.millicells(walk)))
    }));
    ui.label(sentence(&view.cover(from, to).to_string()));
}

pub fn show_status(ui: &mut Ui, table: &GmTable) {
    let asked = table
        .reading()
        .zip(table.pointed)
        .filter(|_| table.held.is_some() && table.instrument == Instrument::Area);
    let why = asked.map(|(reading, spot)| reading.explain(&table.view(), spot.point().cell()).0);
    let advice = match table.instrument {
        Instrument::Area if table.from.is_some() => {
            "Point to aim. Right click holds the aim, to ask why of any cell."
        }
        Instrument::Area => "Click the caster, or the cell that it comes from.",
        Instrument::Ruler | Instrument::Cover => "Click the cell to measure from.",
    };
    let said = [table.notice.as_str(), why.as_deref().unwrap_or(advice)].join(" ");
    ui.label(text(said.trim(), theme::BODY, theme::TEXT));
    ui.label(text("Wheel or up, down: size.  Left, right: turn.  Esc: no caster.  F: door.  Drag: pan.  Ctrl and wheel: zoom.", theme::SMALL, theme::MUTED));
}
