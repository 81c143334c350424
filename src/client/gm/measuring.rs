//! The ruler, the map of cover and sight, and the conventions that all measuring follows.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{Color32, Ui};

use super::{ContentsKey, TableContents, areas::aiming::Aiming, requests::Request};
use crate::{
    art::centre,
    client::{
        board::{Fill, Label, Marks, OUT_OF_SIGHT},
        forms::list,
        input::aim_marks::cover_sign,
        theme,
        widgets::{heading, sentence, text},
    },
    content::written_as,
    editor::Change,
    grid::{Cell, ConeRule, Cover, DistanceRule, Length, LengthUnit},
    rules::{View, cover},
    session::is_out_of_sight,
};

/// The map of cover reaches this many cells, so that a large map does not stall the window.
const COVER_REACH: i64 = 30;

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
        let cells = cells.map(|cell| (cell, cell.to_string()));
        let distances = distances.map(|(rule, words)| (rule, words.into()));
        let cones = cones.map(|(rule, words)| (rule, words.into()));
        rules.cell = list(ui, "cell", format!("{} cells", rules.cell), cells).unwrap_or(rules.cell);
        rules.distance = list(ui, "distance", format!("{:?}", rules.distance), distances)
            .unwrap_or(rules.distance);
        rules.cone =
            list(ui, "cone", format!("{:?} cone", rules.cone), cones).unwrap_or(rules.cone);
    });
    if rules != contents.view.map.grid {
        requests.push(Change::Field("grid", Some(written_as(&rules))).into());
    }
}

fn ends(aiming: &Aiming) -> Option<(Cell, Cell)> {
    aiming.from.zip(aiming.pointed).map(|(from, to)| (from.point().cell(), to.point().cell()))
}

pub(super) fn show_ruler(ui: &mut Ui, view: &View, aiming: &Aiming) {
    let Some((from, to)) = ends(aiming) else {
        ui.label("Click where to measure from.");
        return;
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
        ui.label(OUT_OF_SIGHT);
        return;
    }
    ui.label(view.map.shortest_walk(from, to).map_or("No walk leads there.".into(), |walk| {
        format!("On foot: {}.", lengths(rules.millicells(walk)))
    }));
    ui.label(sentence(&cover::between(view, from, to).to_string()));
}

pub(super) fn mark_ruler(marks: &mut Marks, view: &View, aiming: &Aiming) {
    let Some((from, to)) = ends(aiming) else { return };
    marks.arrow(centre(from), centre(to), 0.9, theme::GOLD);
    let length = view.map.grid.show(view.map.grid.millicells_apart(from, to));
    marks.label(
        Label::words(length, theme::GOLD)
            .sized(theme::LARGE)
            .above(Rect::from_center_size(centre(to), Vec2::ONE)),
    );
}

pub(super) fn show_cover_key(ui: &mut Ui) {
    for cover in [Cover::Half, Cover::ThreeQuarters] {
        ui.label(text(
            format!("{}  {}", sentence(&cover.to_string()), cover_sign(cover)),
            theme::BODY,
            cover_colour(cover),
        ));
    }
    ui.label("Unmarked cells have no cover, and dark ones total cover. Someone in a crossed cell can be hit, but not seen.");
}

fn cover_colour(cover: Cover) -> Color32 {
    match cover {
        Cover::None => theme::GOOD,
        Cover::Half => theme::GOLD,
        Cover::ThreeQuarters => theme::HARM,
        Cover::Total => theme::NIGHT,
    }
}

/// The cover that each cell has from one, kept until that or the map changes.
#[derive(Default)]
pub(super) struct CoverMap {
    made_for: Option<(ContentsKey, Cell)>,
    /// With whether someone there would be seen.
    cells: Vec<(Cell, Cover, bool)>,
}

impl CoverMap {
    pub fn mark(&mut self, marks: &mut Marks, contents: &TableContents, from: Cell) {
        let view = &contents.view;
        if self.made_for.replace((contents.key, from)) != Some((contents.key, from)) {
            let cells =
                view.map.cells_around(from, COVER_REACH).filter(|&cell| view.map.has_room(cell));
            self.cells = cells
                .map(|cell| {
                    (cell, cover::between(view, from, cell), view.map.sees_occupant(from, cell))
                })
                .collect();
        }
        let those = |test: &dyn Fn(Cover, bool) -> bool| {
            Vec::from_iter(
                self.cells
                    .iter()
                    .filter(|&&(_, cover, is_seen)| test(cover, is_seen))
                    .map(|&(cell, ..)| cell),
            )
        };
        for (cover, pattern, opacity) in [
            (Cover::Half, "marks/half", 1.0),
            (Cover::ThreeQuarters, "marks/three-quarters", 1.0),
            (Cover::Total, "marks/fill", 0.7),
        ] {
            marks.cells(
                those(&|own, _| own == cover),
                Fill::plain(pattern),
                theme::faded(cover_colour(cover), opacity),
            );
        }
        marks.cells(
            those(&|cover, is_seen| cover != Cover::Total && !is_seen),
            Fill::BLOCKED,
            theme::TEXT,
        );
    }
}
