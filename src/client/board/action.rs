//! The flashes, shots and rising words of the event being played.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Align2, Color32, Pos2, Stroke, Vec2, vec2};

use super::{Canvas, centre};
use crate::{
    client::{
        playback::{Playback, spot_position},
        theme,
    },
    content::Targeting,
    rules::{Event, Motion, UnitId, View},
};

pub fn paint(canvas: &Canvas, view: &View, playback: &Playback) {
    if let Some(beat) = &playback.beat {
        paint_event(canvas, view, playback, &beat.event, beat.progress());
    }
    for floater in &playback.floaters {
        let at = canvas.at(floater.at - vec2(0.0, 0.45 + floater.age * 0.7));
        let size = if floater.text.starts_with('-') { theme::LARGE } else { theme::BODY };
        canvas.plate(
            at,
            Align2::CENTER_BOTTOM,
            &floater.text,
            size,
            theme::faded(floater.colour, (1.0 - floater.age) * 4.0),
        );
    }
}

fn paint_event(
    canvas: &Canvas,
    view: &View,
    playback: &Playback,
    event: &Event,
    progress: f32,
) -> Option<()> {
    let place = |unit: &UnitId| playback.place(*unit);
    match event {
        Event::Attacked { unit, at, .. } => {
            paint_shot(canvas, place(unit)?, spot_position(*at), progress, theme::TEXT)
        }
        Event::Used { unit, at, cells, .. } | Event::UsedItem { unit, at, cells, .. } => {
            let (mode, colour) = match *event {
                Event::Used { power, mode, .. } => {
                    (&view.library().power(power).modes[mode], theme::power(view, power))
                }
                Event::UsedItem { thing, .. } => (view.item_use(thing)?, theme::FIRE),
                _ => return None,
            };
            let from_caster = mode.area.as_ref().is_some_and(|area| area.starts_at_caster());
            let origin = place(unit).filter(|_| from_caster).unwrap_or(spot_position(*at));
            let radius =
                cells.iter().map(|&cell| centre(cell).distance(origin)).fold(1.0, f32::max);
            // A wave of light runs out from the origin through the cells.
            canvas.fill(cells.iter().map(|&cell| {
                let wave = progress * 1.6 - 0.6 * centre(cell).distance(origin) / radius;
                (canvas.rect(cell), theme::faded(colour, 0.85 * (wave.clamp(0.0, 1.0) * PI).sin()))
            }));
            match mode.target {
                Targeting::Creature | Targeting::Friend | Targeting::Object => {
                    paint_shot(canvas, place(unit)?, origin, progress, colour)
                }
                _ => paint_ring(canvas, place(unit)?, progress, colour),
            }
        }
        Event::Moved { motion: Motion::Teleport, from, path, .. } => {
            paint_ring(canvas, centre(*from), 1.0 - progress, theme::PSI);
            paint_ring(canvas, centre(*path.last()?), progress, theme::PSI);
        }
        Event::Damaged { unit, kind, amount: 1.., .. } => {
            paint_sparks(canvas, place(unit)?, progress, theme::damage(*kind))
        }
        Event::Healed { unit, .. } => paint_ring(canvas, place(unit)?, 1.0 - progress, theme::GOOD),
        Event::Collided { unit, .. } | Event::Rammed { unit, .. } => {
            paint_sparks(canvas, place(unit)?, progress, theme::GOLD)
        }
        Event::Afflicted { unit, condition } => {
            paint_ring(canvas, place(unit)?, 1.0 - progress, theme::condition(*condition))
        }
        Event::Soaked { effect, .. } => {
            let barrier = playback.auras.iter().find(|aura| aura.id == *effect)?;
            canvas.region(
                &barrier.cells,
                theme::faded(theme::TEXT, 0.4 * (1.0 - progress)),
                Stroke::NONE,
            );
        }
        _ => {}
    }
    Some(())
}

fn paint_shot(canvas: &Canvas, from: Pos2, to: Pos2, progress: f32, colour: Color32) {
    let along = |share: f32| canvas.at(from.lerp(to, share.clamp(0.0, 1.0)));
    canvas.painter.line_segment(
        [along(0.0), along(progress)],
        canvas.stroke(0.03, theme::faded(colour, 0.35)),
    );
    canvas
        .painter
        .line_segment([along(progress - 0.2), along(progress)], canvas.stroke(0.1, colour));
    canvas.painter.circle_filled(along(progress), canvas.scale() * 0.11, theme::TEXT);
}

fn paint_ring(canvas: &Canvas, middle: Pos2, progress: f32, colour: Color32) {
    let stroke = canvas.stroke(0.09, theme::faded(colour, 1.2 - progress));
    canvas.painter.circle_stroke(
        canvas.at(middle),
        canvas.scale() * (0.3 + 0.7 * progress),
        stroke,
    );
}

fn paint_sparks(canvas: &Canvas, middle: Pos2, progress: f32, colour: Color32) {
    let (middle, scale) = (canvas.at(middle), canvas.scale());
    canvas.painter.circle_filled(middle, scale * 0.4, theme::faded(colour, 0.8 * (1.0 - progress)));
    for way in (0..8_u8).map(|spark| Vec2::angled(TAU * f32::from(spark) / 8.0 + 0.3) * scale) {
        let ends = [middle + way * (0.3 + 0.5 * progress), middle + way * (0.5 + 0.4 * progress)];
        canvas.painter.line_segment(ends, canvas.stroke(0.06, colour));
    }
}
