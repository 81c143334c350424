//! The ruler, the map of cover and sight, and the conventions that all measuring follows.

use bevy_egui::egui::{Align2, Color32, Ui};

use super::{TableContents, aiming::Aiming, requests::Request};
use crate::{
    client::{
        board::{self, Canvas, centre},
        fog::OUT_OF_SIGHT,
        forms::list,
        theme,
        widgets::{heading, sentence, text},
    },
    content::written_as,
    editor::Change,
    grid::{Cell, ConeRule, Cover, DistanceRule, Length, LengthUnit},
    rules::{View, cover},
    session::is_out_of_sight,
};

/// The heat map reaches this many cells, so that a large map does not stall the window.
const HEAT_REACH: i64 = 30;

pub(super) fn show_conventions(ui: &mut Ui, contents: &TableContents, requests: &mut Vec<Request>) {
    let mut rules = contents.view.map.grid;
    let cells = [
        Length::yards(1),
        Length::feet(5),
        Length::feet(10),
        Length::metres(1),
        Length::metres(3).half(),
        Length::metres(2),
    ];
    let distances = [
        (DistanceRule::Exact, "Exact: a straight line"),
        (DistanceRule::Alternating, "Alternating: every second diagonal is double"),
        (DistanceRule::Equal, "Equal: a diagonal is one cell"),
    ];
    let cones =
        [(ConeRule::Quarter, "Quarter: 90°"), (ConeRule::Narrow, "Narrow: as wide as it is long")];
    ui.horizontal_top(|ui| {
        rules.cell = list(
            ui,
            "cell",
            format!("{} cells", rules.cell),
            cells.map(|cell| (cell, cell.to_string())),
        )
        .unwrap_or(rules.cell);
        rules.distance = list(
            ui,
            "distance",
            format!("{:?}", rules.distance),
            distances.map(|(rule, words)| (rule, words.into())),
        )
        .unwrap_or(rules.distance);
        rules.cone = list(
            ui,
            "cone",
            format!("{:?} cone", rules.cone),
            cones.map(|(rule, words)| (rule, words.into())),
        )
        .unwrap_or(rules.cone);
    });
    requests.extend(
        (rules != contents.view.map.grid)
            .then(|| Change::Field("grid", Some(written_as(&rules))).into()),
    );
}

fn ends(aiming: &Aiming) -> Option<(Cell, Cell)> {
    aiming.from.zip(aiming.pointed).map(|(from, to)| (from.point().cell(), to.point().cell()))
}

pub(super) fn show_ruler(ui: &mut Ui, view: &View, aiming: &Aiming) {
    let Some((from, to)) = ends(aiming) else {
        return drop(ui.label("Click where to measure from."));
    };
    let rules = view.map.grid;
    let lengths = |millicells: i64| {
        [LengthUnit::Yard, LengthUnit::Foot, LengthUnit::Metre]
            .map(|unit| rules.cell.show_scaled(millicells, unit))
            .join(" = ")
    };
    heading(ui, &format!("From {from} to {to}"));
    ui.label(text(lengths(rules.millicells_apart(from, to)), theme::LARGE, theme::GOLD));
    if is_out_of_sight(view, from) || is_out_of_sight(view, to) {
        return drop(ui.label(OUT_OF_SIGHT));
    }
    ui.label(view.map.shortest_walk(from, to).map_or("No walk leads there.".into(), |walk| {
        format!("On foot: {}.", lengths(rules.millicells(walk)))
    }));
    ui.label(sentence(&cover::between(view, from, to).to_string()));
}

pub(super) fn paint_ruler(canvas: &Canvas, view: &View, aiming: &Aiming) {
    let Some((from, to)) = ends(aiming) else { return };
    canvas.arrow(canvas.at(centre(from)), canvas.at(centre(to)), canvas.stroke(0.06, theme::GOLD));
    let length = view.map.grid.show(view.map.grid.millicells_apart(from, to));
    canvas.plate(
        canvas.within(to, 0.5, 0.0),
        Align2::CENTER_BOTTOM,
        &length,
        theme::LARGE,
        theme::GOLD,
    );
}

pub(super) fn show_cover_key(ui: &mut Ui) {
    for cover in [Cover::None, Cover::Half, Cover::ThreeQuarters] {
        ui.label(text(
            format!("{}  {}", sentence(&cover.to_string()), board::cover_sign(cover)),
            theme::BODY,
            cover_colour(cover),
        ));
    }
    ui.label("Dark cells have total cover. Someone in a crossed cell can be hit, but not seen.");
}

fn cover_colour(cover: Cover) -> Color32 {
    match cover {
        Cover::None => theme::GOOD,
        Cover::Half => theme::GOLD,
        Cover::ThreeQuarters => theme::HARM,
        Cover::Total => theme::NIGHT,
    }
}

pub(super) fn paint_cover(canvas: &Canvas, view: &View, from: Cell) {
    let shown = canvas
        .visible_cells(view.map)
        .filter(|&cell| i64::from(cell.steps_to(from)) <= HEAT_REACH && view.map.has_room(cell));
    let covers: Vec<(Cell, Cover)> =
        shown.map(|cell| (cell, cover::between(view, from, cell))).collect();
    canvas.fill(covers.iter().map(|&(cell, cover)| {
        (
            canvas.rect(cell),
            theme::faded(cover_colour(cover), if cover == Cover::Total { 0.75 } else { 0.5 }),
        )
    }));
    for &(cell, cover) in covers.iter().filter(|_| canvas.scale() >= 14.0) {
        canvas.painter.text(
            canvas.within(cell, 0.05, 0.0),
            Align2::LEFT_TOP,
            board::cover_sign(cover),
            theme::font(canvas.scale() * 0.5),
            theme::TEXT,
        );
    }
    for &(cell, _) in covers
        .iter()
        .filter(|&&(cell, cover)| cover != Cover::Total && !view.map.sees_occupant(from, cell))
    {
        canvas.cross(
            canvas.at(centre(cell)),
            canvas.scale() * 0.16,
            canvas.stroke(0.05, theme::TEXT),
        );
    }
}
