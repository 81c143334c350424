//! Lasting powers: barriers, burning ground, and the tethers that show who keeps them up.

use std::f32::consts::TAU;

use bevy_egui::egui::{Align2, Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::{Canvas, centre, flavour::Flavour, middle_of, terrain::noise};
use crate::{
    ai::Intention,
    client::{
        glyphs::Drawing,
        playback::{AreaStyle, Aura, Playback, spot_position},
        theme,
    },
    content::{Glyph, Talent},
    grid::Cell,
    rules::{UnitId, View, aiming},
};

pub fn paint(canvas: &Canvas, view: &View, playback: &Playback) {
    for (index, aura) in playback.auras.iter().enumerate() {
        let (colour, flavour) =
            (theme::power(view, aura.power), Flavour::of_power(view.library().power(aura.power)));
        match aura.soak {
            Some(_) => canvas.region(
                &aura.cells,
                theme::faded(colour, 0.3 + 0.04 * (canvas.seconds * 2.0).sin()),
                canvas.stroke(0.08, colour),
            ),
            None => match aura.look {
                AreaStyle::Flames if flavour == Flavour::Fire => {
                    paint_hazard(canvas, &aura.cells, colour)
                }
                AreaStyle::Flames | AreaStyle::Storm => {
                    paint_storm(canvas, &aura.cells, flavour.glyph(), colour)
                }
                AreaStyle::Phantom => paint_masonry(
                    canvas,
                    &aura.cells,
                    theme::faded(colour, 0.3 + 0.08 * (canvas.seconds * 3.0).sin()),
                    colour,
                ),
                AreaStyle::Stone => paint_masonry(
                    canvas,
                    &aura.cells,
                    colour.lerp_to_gamma(theme::WALL_FACE, 0.55),
                    colour,
                ),
                AreaStyle::Foretold => {
                    canvas.region(
                        &aura.cells,
                        theme::faded(colour, 0.2 + 0.08 * (canvas.seconds * 5.0).sin()),
                        canvas.stroke(0.06, colour),
                    );
                    for &cell in aura.cells.iter() {
                        Glyph::Eye.paint(
                            &canvas.painter,
                            canvas.within(cell, 0.5, 0.5),
                            canvas.scale() * 0.16,
                            theme::faded(colour, 0.6),
                        );
                    }
                }
                AreaStyle::Ice => {}
            },
        }
        let bearers = aura
            .bearers
            .iter()
            .filter_map(|&bearer| Some((playback.place(bearer)?, playback.side_of(bearer))));
        let thing = aura.thing.and_then(|thing| {
            let size = view.thing(thing).size;
            Some((playback.things[thing.0]?, f32::from(size.across.max(size.down))))
        });
        // Each with how many cells wide it is.
        let held: Vec<(Pos2, f32)> =
            bearers.chain(thing).chain(aura.form.map(|form| (centre(form), 1.0))).collect();
        let earlier =
            playback.auras[..index].iter().filter(|other| other.bearers == aura.bearers).count();
        for &(at, side) in &held {
            let middle = canvas.at(at) - vec2(0.0, canvas.scale() * 0.07);
            canvas.painter.circle(
                middle,
                canvas.scale() * (0.5 * side + 0.07 * earlier as f32),
                theme::faded(colour, 0.14),
                canvas.stroke(0.04, colour),
            );
            for decoy in 0..aura.decoys {
                let way =
                    Vec2::angled(canvas.seconds * 0.8 + TAU * decoy as f32 / aura.decoys as f32);
                canvas.painter.circle(
                    middle + way * canvas.scale() * (0.5 * side + 0.05),
                    canvas.scale() * 0.14,
                    theme::faded(colour, 0.5),
                    canvas.stroke(0.03, colour),
                );
            }
        }
        if let Some(form) = aura.form {
            Glyph::Eye.paint(
                &canvas.painter,
                canvas.within(form, 0.5, 0.43),
                canvas.scale() * 0.3,
                colour,
            );
        }
        let Some(caster) = playback.place(aura.caster) else { continue };
        let nearest = aura
            .cells
            .iter()
            .filter(|_| aura.look != AreaStyle::Stone)
            .map(|&cell| centre(cell))
            .min_by(|a, b| a.distance(caster).total_cmp(&b.distance(caster)));
        for end in held
            .into_iter()
            .map(|(at, _)| at)
            .chain(nearest)
            .filter(|end| end.distance(caster) > 0.5)
        {
            let (ends, dash) = ([canvas.at(caster), canvas.at(end)], canvas.scale() * 0.14);
            canvas.painter.extend(Shape::dashed_line(
                &ends,
                canvas.stroke(0.04, theme::faded(colour, 0.7)),
                dash,
                dash,
            ));
        }
    }
}

/// What must be read over the tokens: what barriers have left, and what is read in minds.
pub fn paint_labels(
    canvas: &Canvas,
    view: &View,
    playback: &Playback,
    readings: &[(UnitId, Intention)],
) {
    for (Aura { cells, power, .. }, soak) in
        playback.auras.iter().filter_map(|aura| Some((aura, aura.soak?)))
    {
        if let Some(&cell) =
            cells.iter().min_by_key(|cell| (view.standing_at(**cell).is_some(), cell.y))
        {
            canvas.plate(
                canvas.within(cell, 0.5, 0.5),
                Align2::CENTER_CENTER,
                &soak.to_string(),
                theme::BODY,
                theme::power(view, *power),
            );
        }
    }
    for (unit, progress) in view.units.iter().filter_map(|unit| Some((unit.id, unit.progress()?))) {
        let Some(at) = playback.place(unit).map(|at| canvas.at(at)) else { continue };
        let goal = view
            .unit(unit)
            .exertion()
            .working
            .as_ref()
            .and_then(|working| aiming::locate(view, working.usage.at?).ok());
        if let Some(goal) = goal.map(|goal| canvas.at(spot_position(goal))) {
            let stroke = canvas.stroke(0.05, theme::power(view, progress.power));
            canvas.painter.circle_stroke(goal, canvas.scale() * 0.4, stroke);
            canvas.painter.extend(Shape::dashed_line(
                &[at, goal],
                stroke,
                canvas.scale() * 0.14,
                canvas.scale() * 0.14,
            ));
        }
        let words = format!(
            "{} {}/{}",
            view.library().power(progress.power).name,
            progress.done,
            progress.turns
        );
        canvas.plate(
            at - vec2(0.0, canvas.scale() * 0.55 * playback.side_of(unit)),
            Align2::CENTER_BOTTOM,
            &words,
            12.0,
            theme::power(view, progress.power),
        );
    }
    let colour = theme::talent(Talent::Telepath);
    for (at, intent) in readings.iter().filter_map(|(unit, intent)| {
        Some((canvas.at(middle_of(view.unit(*unit).footprint()?)), intent))
    }) {
        if let Some(target) =
            intent.target.and_then(|target| playback.place(target)).map(|target| canvas.at(target))
        {
            let gap = (target - at).normalized() * canvas.scale() * 0.5;
            canvas.arrow(at + gap, target - gap, canvas.stroke(0.04, theme::faded(colour, 0.7)));
        }
        canvas.plate(
            at + vec2(0.0, canvas.scale() * 0.5),
            Align2::CENTER_TOP,
            intent.mood,
            12.0,
            colour,
        );
    }
}

fn paint_masonry(canvas: &Canvas, cells: &[Cell], fill: Color32, mortar: Color32) {
    const JOINTS: [[(f32, f32); 2]; 4] = [
        [(0.0, 0.5), (1.0, 0.5)],
        [(0.5, 0.0), (0.5, 0.5)],
        [(0.2, 0.5), (0.2, 1.0)],
        [(0.8, 0.5), (0.8, 1.0)],
    ];
    canvas.region(cells, fill, canvas.stroke(0.04, mortar));
    for (&cell, ends) in cells.iter().flat_map(|cell| JOINTS.map(|ends| (cell, ends))) {
        canvas.painter.line_segment(
            ends.map(|(x, y)| canvas.within(cell, x, y)),
            canvas.stroke(0.025, theme::faded(mortar, 0.7)),
        );
    }
}

fn paint_storm(canvas: &Canvas, cells: &[Cell], glyph: Glyph, colour: Color32) {
    canvas.region(cells, theme::faded(colour, 0.28), canvas.stroke(0.04, colour));
    for &cell in cells {
        let (x, fall) =
            (0.3 + 0.4 * noise(cell, 1), 0.3 + (canvas.seconds + noise(cell, 2)).fract() * 0.4);
        glyph.paint(&canvas.painter, canvas.within(cell, x, fall), canvas.scale() * 0.24, colour);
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
