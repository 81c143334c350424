//! Props, items, locks, levers, and the cells of objectives.

use bevy_egui::egui::{Align2, Pos2, Rect, Shape, StrokeKind, vec2};

use super::{Canvas, centre, terrain::paint_crate};
use crate::{
    client::{
        glyphs::Drawing,
        playback::{Playback, point_position},
        theme,
    },
    content::{Glyph, Thing},
    picture::is_crate,
    rules::{View, doors},
};

pub fn paint(canvas: &Canvas, view: &View, playback: &Playback) {
    let (painter, scale) = (&canvas.painter, canvas.scale());
    for objective in &view.scenario.objectives {
        let colour = if objective.side.0 == 0 { theme::GOOD } else { theme::side(objective.side) };
        canvas.region(
            objective.goal.cells(),
            theme::faded(colour, 0.3),
            canvas.stroke(0.05, colour),
        );
        for &cell in objective.goal.cells().iter() {
            Glyph::Flag.paint(painter, canvas.at(centre(cell)), scale * 0.25, colour);
        }
    }
    for lever in &view.mechanisms.levers {
        let at = canvas.at(centre(lever.at));
        for &door in &lever.doors {
            let ends = [at, canvas.at(point_position(view.map.door_middle(door)))];
            painter.extend(Shape::dotted_line(
                &ends,
                theme::faded(theme::GOLD, 0.5),
                scale * 0.25,
                1.0,
            ));
        }
        painter.circle_filled(at, scale * 0.36, theme::RAISED);
        Glyph::Lever.paint(painter, at, scale * 0.26, theme::GOLD);
    }
    for lock in view.mechanisms.locks.iter().filter(|lock| doors::is_locked(view, lock.door)) {
        let at = canvas.at(point_position(view.map.door_middle(lock.door)));
        painter.circle_filled(at, scale * 0.26, theme::NIGHT);
        Glyph::Lock.paint(painter, at, scale * 0.18, theme::GOLD);
    }
    for (thing, at) in view
        .things
        .iter()
        .zip(&playback.things)
        .filter_map(|(thing, at)| Some((thing, canvas.at((*at)?))))
    {
        paint_thing(canvas, thing, at);
    }
}

fn paint_thing(canvas: &Canvas, thing: &Thing, at: Pos2) {
    let (painter, scale) = (&canvas.painter, canvas.scale());
    if !thing.bulky {
        painter.circle(at, scale * 0.27, theme::NIGHT, canvas.stroke(0.04, theme::GOOD));
        return Glyph::Parcel.paint(painter, at, scale * 0.17, theme::GOOD);
    }
    let cells = vec2(thing.size.across.into(), thing.size.down.into());
    if is_crate(thing) {
        paint_crate(canvas, at);
    } else {
        paint_prop(canvas, thing, Rect::from_center_size(at, (cells - vec2(0.16, 0.16)) * scale));
    }
    if let Some(velocity) = thing.velocity {
        let (dx, dy) = velocity.direction.offset();
        let way = vec2(dx as f32, dy as f32) * scale;
        let edge = at + way * cells * 0.5;
        canvas.arrow(edge, edge + way * 0.9, canvas.stroke(0.08, theme::HARM));
        canvas.plate(
            at - vec2(0.0, scale * (cells.y * 0.5 - 0.05)),
            Align2::CENTER_BOTTOM,
            &format!("{}/s", velocity.speed),
            theme::SMALL,
            theme::HARM,
        );
    }
}

fn paint_prop(canvas: &Canvas, prop: &Thing, body: Rect) {
    let (painter, scale) = (&canvas.painter, canvas.scale());
    painter.rect_filled(
        body.translate(vec2(0.04, 0.07) * scale),
        scale * 0.16,
        theme::faded(theme::NIGHT, 0.5),
    );
    painter.rect(
        body,
        scale * 0.16,
        theme::STEEL.lerp_to_gamma(theme::NIGHT, 0.5),
        canvas.stroke(0.05, theme::STEEL),
        StrokeKind::Inside,
    );
    if body.width() >= 20.0 {
        let name: String = prop.name.chars().take(4 * usize::from(prop.size.across)).collect();
        painter.text(
            body.center(),
            Align2::CENTER_CENTER,
            name,
            theme::font((scale * 0.29).max(10.0)),
            theme::TEXT,
        );
    }
}
