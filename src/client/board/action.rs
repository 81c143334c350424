//! The flashes, shots and rising words of the event being played.

use std::f32::consts::PI;

use bevy_egui::egui::{Align2, Color32, Stroke, vec2};

use super::{Canvas, centre, flavour::Flavour, middle_of};
use crate::{
    client::{
        playback::{Playback, spot_position},
        theme,
    },
    content::Targeting,
    grid::Spot,
    rules::{Event, Motion, UnitId, View},
};

pub fn paint(canvas: &Canvas, view: &View, playback: &Playback) {
    if let Some(beat) = &playback.beat {
        paint_event(canvas, view, playback, &beat.event, beat.progress());
    }
    for caption in &playback.captions {
        let at = canvas.at(caption.at - vec2(0.0, caption.age * 0.45 - 0.15));
        let size = if caption.text.starts_with('-') { theme::LARGE } else { theme::BODY };
        canvas.plate(
            at,
            Align2::CENTER_BOTTOM,
            &caption.text,
            size,
            theme::faded(caption.colour, (1.0 - caption.age) * 4.0),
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
    let ring = |unit: &UnitId, progress: f32, colour: Color32| {
        let radius = playback.side_of(*unit) * 0.3 + 0.7 * progress;
        let stroke = canvas.stroke(0.09, theme::faded(colour, 1.2 - progress));
        canvas.painter.circle_stroke(canvas.at(place(unit)?), canvas.scale() * radius, stroke);
        Some(())
    };
    let aimed = |target: &Option<UnitId>, at: Spot| {
        target.as_ref().and_then(place).unwrap_or(spot_position(at))
    };
    match event {
        Event::Attacked { unit, at, target, .. } => Flavour::Plain.paint_shot(
            canvas,
            (place(unit)?, aimed(target, *at)),
            progress,
            theme::TEXT,
        ),
        Event::Used { unit, at, cells, target, .. }
        | Event::UsedItem { unit, at, cells, target, .. } => {
            let (mode, colour, flavour) = match *event {
                Event::Used { power, mode, .. } => (
                    &view.library().power(power).modes[mode],
                    theme::power(view, power),
                    Flavour::of_power(view.library().power(power)),
                ),
                Event::UsedItem { thing, .. } => {
                    (view.item_use(thing)?, theme::FIRE, Flavour::Plain)
                }
                _ => return None,
            };
            let from_caster = mode.area.as_ref().is_some_and(|area| area.starts_at_caster());
            let origin = place(unit).filter(|_| from_caster).unwrap_or(spot_position(*at));
            let radius =
                cells.iter().map(|&cell| centre(cell).distance(origin)).fold(1.0, f32::max);
            // A wave of light runs out from the origin through the cells.
            canvas.fill(cells.iter().map(|&cell| {
                let wave = progress * 1.6 - 0.6 * centre(cell).distance(origin) / radius;
                (canvas.rect(cell), theme::faded(colour, 0.6 * (wave.clamp(0.0, 1.0) * PI).sin()))
            }));
            for &cell in cells.iter().filter(|cell| (cell.x + cell.y) % 2 == 0) {
                let wave = progress * 1.6 - 0.6 * centre(cell).distance(origin) / radius;
                if (0.0..1.0).contains(&wave) {
                    flavour.paint_burst(canvas, centre(cell), wave, colour);
                }
            }
            match mode.target {
                Targeting::Creature | Targeting::Friend | Targeting::Object => {
                    let end = if cells.is_empty() { aimed(target, *at) } else { origin };
                    flavour.paint_shot(canvas, (place(unit)?, end), progress, colour)
                }
                _ => ring(unit, progress, colour)?,
            }
        }
        Event::Moved { unit, motion: Motion::Teleport, from, path } => {
            let fills = playback.tokens.get(unit.0)?.fills;
            Flavour::Teleport.paint_shot(
                canvas,
                (middle_of(fills.at(*path.last()?)), middle_of(fills.at(*from))),
                progress,
                theme::PSI,
            );
        }
        Event::Damaged { unit, kind, amount: 1.., .. } => Flavour::of_damage(*kind).paint_burst(
            canvas,
            place(unit)?,
            progress,
            theme::damage(*kind),
        ),
        Event::Healed { unit, .. } => ring(unit, 1.0 - progress, theme::GOOD)?,
        Event::Collided { unit, .. } | Event::Rammed { unit, .. } => {
            Flavour::Plain.paint_burst(canvas, place(unit)?, progress, theme::GOLD)
        }
        Event::Afflicted { unit, condition } => {
            ring(unit, 1.0 - progress, theme::condition(view, *condition))?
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
