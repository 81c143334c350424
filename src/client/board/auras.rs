//! Lasting powers: barriers, burning ground, and the tethers that show who keeps them up.

use bevy_egui::egui::{Align2, Color32, Shape, Stroke, vec2};

use super::{Canvas, centre, terrain::noise};
use crate::{
    client::{
        playback::{Aura, Playback},
        theme,
    },
    grid::Cell,
    rules::View,
};

pub fn paint(canvas: &Canvas, view: &View, playback: &Playback) {
    for (index, aura) in playback.auras.iter().enumerate() {
        let colour = theme::talent(view.library().power(aura.power).talent);
        match aura.soak {
            Some(soak) => paint_barrier(canvas, aura, soak, colour),
            None => paint_hazard(canvas, &aura.cells, colour),
        }
        let Some(caster) = playback.tokens[aura.caster.0].at else { continue };
        let nearest = aura
            .cells
            .iter()
            .map(|&cell| centre(cell))
            .min_by(|a, b| a.distance(caster).total_cmp(&b.distance(caster)));
        let bearers = || aura.bearers.iter().filter_map(|bearer| playback.tokens[bearer.0].at);
        for end in bearers().chain(nearest).filter(|end| end.distance(caster) > 0.5) {
            let (ends, dash) = ([canvas.at(caster), canvas.at(end)], canvas.scale() * 0.14);
            canvas.painter.extend(Shape::dashed_line(
                &ends,
                canvas.stroke(0.04, theme::faded(colour, 0.7)),
                dash,
                dash,
            ));
        }
        let earlier =
            playback.auras[..index].iter().filter(|other| other.bearers == aura.bearers).count();
        for bearer in bearers() {
            let radius = canvas.scale() * (0.5 + 0.07 * earlier as f32);
            let middle = canvas.at(bearer) - vec2(0.0, canvas.scale() * 0.07);
            canvas.painter.circle(
                middle,
                radius,
                theme::faded(colour, 0.14),
                canvas.stroke(0.04, colour),
            );
        }
    }
}

fn paint_barrier(canvas: &Canvas, aura: &Aura, soak: i32, colour: Color32) {
    let shimmer = 0.3 + 0.04 * (canvas.seconds * 2.0).sin();
    canvas.region(&aura.cells, theme::faded(colour, shimmer), canvas.stroke(0.08, colour));
    let top = aura.cells.iter().map(|cell| cell.y).min();
    let row: Vec<&Cell> = aura.cells.iter().filter(|cell| Some(cell.y) == top).collect();
    if let Some(&&cell) = row.get(row.len() / 2) {
        canvas.plate(
            canvas.within(cell, 0.5, 0.0),
            Align2::CENTER_CENTER,
            &format!("soaks {soak}"),
            theme::SMALL,
            colour,
        );
    }
}

fn paint_hazard(canvas: &Canvas, cells: &[Cell], colour: Color32) {
    canvas.region(cells, theme::faded(colour, 0.4), canvas.stroke(0.03, theme::faded(colour, 0.8)));
    for &cell in cells {
        for (tongue, x) in (0..).zip([0.25, 0.75, 0.5]) {
            let flicker = (canvas.seconds * 6.0 + noise(cell, tongue) * 20.0).sin();
            for (size, tint) in [(1.0, colour), (0.5, colour.lerp_to_gamma(theme::TEXT, 0.6))] {
                let (width, height) = (0.17 * size, (0.6 + 0.12 * flicker) * size);
                let outline = [
                    (x - width, 0.78),
                    (x + 0.04 * flicker, 0.85 - height),
                    (x + width, 0.78),
                    (x, 0.9),
                ];
                let points = outline.map(|(x, y)| canvas.within(cell, x, y)).to_vec();
                canvas.painter.add(Shape::convex_polygon(
                    points,
                    theme::faded(tint, 0.85),
                    Stroke::NONE,
                ));
            }
        }
    }
}
