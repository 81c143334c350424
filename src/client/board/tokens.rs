//! Units: their side, HP, psi and conditions at a glance.

use std::f32::consts::TAU;

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};

use super::{Canvas, middle_of};
use crate::{
    client::{
        glyphs::Drawing,
        playback::{Playback, Token},
        theme,
    },
    content::{Awareness, Condition, Gift, Glyph, SideId},
    rules::{UnitView, View},
    session::TableView,
};

/// Below this size of cell, a token has no words or signs.
const READABLE: f32 = 24.0;

/// Each side has a shape as well as a colour: the player's is round.
pub fn outline(middle: Pos2, radius: f32, side: SideId, fill: Color32, stroke: Stroke) -> Shape {
    let (corners, radius) = match side.0.checked_sub(1).map(|enemy_threat| enemy_threat % 3) {
        None => (28_u8, radius),
        Some(0) => (4, radius * 1.25),
        Some(1) => (6, radius * 1.1),
        Some(_) => (5, radius * 1.15),
    };
    let corner = |index: u8| {
        middle + Vec2::angled(TAU * (f32::from(index) / f32::from(corners) - 0.25)) * radius
    };
    Shape::convex_polygon((0..corners).map(corner).collect(), fill, stroke)
}

/// A name's first letter, with its number, the initial of its last word, or its second letter.
fn initials(name: &str) -> String {
    let number = name
        .get(name.trim_end_matches(|letter: char| letter.is_ascii_digit()).len().max(1)..)
        .unwrap_or_default();
    let last_word = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .skip(1)
        .last();
    let second = last_word
        .map_or(name.chars().nth(1), |word| word.chars().next())
        .filter(|_| number.is_empty());
    name.chars()
        .take(1)
        .flat_map(char::to_uppercase)
        .chain(second)
        .chain(number.chars().take(3))
        .collect()
}

/// A unit's shape and initials, as on the board, for use anywhere.
pub fn paint_badge(painter: &Painter, middle: Pos2, radius: f32, unit: &UnitView, opacity: f32) {
    let colour = theme::side(unit.side());
    let (fill, edge) = (
        theme::faded(colour.lerp_to_gamma(theme::NIGHT, 0.6), opacity),
        theme::faded(colour, opacity),
    );
    painter.add(outline(
        middle,
        radius,
        unit.side(),
        fill,
        Stroke::new((radius * 0.14).max(1.0), edge),
    ));
    if radius > 6.0 {
        let initials = if unit.has_been_met() && unit.sighting.awareness != Awareness::Sensed {
            initials(unit.name())
        } else {
            "?".into()
        };
        let size = radius * if initials.chars().count() > 2 { 0.75 } else { 0.98 };
        painter.text(
            middle,
            Align2::CENTER_CENTER,
            initials,
            theme::font(size),
            theme::faded(theme::TEXT, opacity),
        );
    }
}

pub fn paint(canvas: &Canvas, view: &View, playback: &Playback, table_view: TableView) {
    let placed = || {
        view.units
            .iter()
            .zip(&playback.tokens)
            .filter_map(|(unit, token)| Some((unit, token, canvas.at(token.at?))))
    };
    let (painter, scale) = (&canvas.painter, canvas.scale());
    let on_screen = |&(_, token, at): &(&UnitView, &Token, Pos2)| {
        painter.clip_rect().expand(scale * token.side()).contains(at)
    };
    for unit in
        view.units.iter().filter(|unit| playback.is_idle() && !unit.is_seen() && unit.stands())
    {
        let Some(place) = unit.sighting.place.map(|cell| unit.body.size.at(cell)) else {
            continue;
        };
        let (at, scale) = (canvas.at(middle_of(place)), canvas.block(place).width());
        if unit.sighting.awareness == Awareness::Sensed {
            let ripple = (canvas.seconds * 0.7).fract();
            painter.circle_stroke(
                at,
                scale * (0.35 + 0.3 * ripple),
                canvas.stroke(0.04, theme::faded(theme::PSI, 1.0 - ripple)),
            );
        }
        paint_badge(painter, at, scale * 0.3, unit, if unit.at.is_some() { 0.9 } else { 0.4 });
    }
    for (unit, token, at) in placed().filter(|(_, token, _)| token.down) {
        canvas.cross(
            at,
            scale * 0.18 * token.side(),
            canvas.stroke(0.08, theme::faded(theme::side(unit.side()), 0.45)),
        );
    }
    for (unit, token, at) in placed().filter(on_screen).filter(|(_, token, _)| !token.down) {
        if token.fills.is_large() {
            // Its shape is smaller than its cells, so a base shows which those are.
            let (base, colour) = (
                Rect::from_center_size(at, Vec2::splat(scale * (token.side() - 0.1) * token.size)),
                theme::side(unit.side()),
            );
            painter.rect(
                base,
                scale * 0.2,
                theme::faded(colour, 0.14),
                canvas.stroke(0.03, theme::faded(colour, 0.6)),
                StrokeKind::Inside,
            );
        }
        // A unit in the air is drawn above its shadow, on a stalk.
        let lift = vec2(0.0, scale * (0.14 * token.height).min(0.6));
        let (ground, radius) =
            (at + vec2(0.0, scale * 0.02), scale * 0.29 * token.size * token.side());
        let middle = ground - lift;
        painter.line_segment([ground, middle], canvas.stroke(0.05, theme::MUTED));
        painter.add(outline(
            ground + vec2(0.0, scale * 0.06),
            radius * 1.08,
            unit.side(),
            theme::faded(theme::NIGHT, 0.6),
            Stroke::NONE,
        ));
        if playback.active == Some(unit.id) {
            let redraw = 1.28 + 0.05 * (canvas.seconds * 4.0).sin();
            painter.add(outline(
                middle,
                radius * redraw,
                unit.side(),
                Color32::TRANSPARENT,
                canvas.stroke(0.06, theme::GOLD),
            ));
        }
        // A veiled unit is seen only by its own side, and as a ghost.
        let is_veiled = unit.traits.gifts.iter().any(|(_, gift, _)| *gift == Gift::Invisible);
        let opacity = if is_veiled { 0.45 } else { 1.0 };
        paint_badge(painter, middle, radius, unit, opacity);
        if scale >= 20.0 {
            super::figures::paint(painter, middle, radius, unit, opacity);
        }
        if is_veiled {
            canvas.plate(
                middle - vec2(0.0, scale * 0.55 * token.side()),
                Align2::CENTER_BOTTOM,
                "unseen",
                12.0,
                theme::MUTED,
            );
        }
    }
    for (unit, token, at) in
        placed().filter(on_screen).filter(|(_, token, _)| !token.down && token.size > 0.9)
    {
        if !table_view.hides_numbers_of(view, unit.id) {
            paint_gauges(canvas, unit, token, at);
        } else if token.conditions.contains(&Condition::WOUNDED) && scale >= READABLE {
            canvas.plate(
                at + vec2(0.0, scale * 0.25 * token.side()),
                Align2::CENTER_TOP,
                "Wounded",
                11.0,
                theme::HARM,
            );
        }
        if scale >= READABLE {
            paint_conditions(canvas, view, token, at);
        }
    }
}

/// Bars and signs grow more slowly than the token. Gives their scale, and how much farther out they go.
fn trim(canvas: &Canvas, token: &Token) -> (f32, f32) {
    let scale = canvas.scale() * token.side().sqrt();
    (scale, 0.45 * (canvas.scale() * token.side() - scale))
}

fn paint_gauges(canvas: &Canvas, unit: &UnitView, token: &Token, at: Pos2) {
    let (painter, (scale, out)) = (&canvas.painter, trim(canvas, token));
    let at = at + vec2(0.0, out);
    let readable = scale >= READABLE;
    let bar = |top: f32, height: f32, share: f32, colour: Color32| {
        let left = if readable { -0.1 } else { -0.44 };
        let rect =
            Rect::from_min_max(at + vec2(left, top) * scale, at + vec2(0.46, top + height) * scale);
        canvas.fill([
            (rect.expand(1.0), theme::NIGHT),
            (rect.with_max_x(rect.lerp_inside(vec2(share, 0.0)).x), colour),
        ]);
    };
    // The notch is at half, below which a unit is Wounded.
    let notch = at + vec2(if readable { 0.18 } else { 0.01 }, 0.27) * scale;
    let health =
        if token.conditions.contains(&Condition::WOUNDED) { theme::HARM } else { theme::GOOD };
    bar(0.27, 0.1, token.hp as f32 / unit.health.full as f32, health);
    painter.line_segment([notch, notch + vec2(0.0, scale * 0.1)], Stroke::new(1.5, theme::NIGHT));
    if unit.pool.full.halves() > 0 {
        bar(0.4, 0.07, token.psi.halves() as f32 / unit.pool.full.halves() as f32, theme::PSI);
    }
    if !readable {
        return;
    }
    let number = painter.layout_no_wrap(
        token.hp.to_string(),
        theme::font((scale * 0.29).max(11.0)),
        theme::TEXT,
    );
    let place = Align2::RIGHT_CENTER.anchor_size(at + vec2(-0.13, 0.36) * scale, number.size());
    painter.rect_filled(place.expand2(vec2(1.5, -1.0)), 2.0, theme::NIGHT);
    painter.galley(place.min, number, theme::TEXT);
}

fn paint_conditions(canvas: &Canvas, view: &View, token: &Token, at: Pos2) {
    let (painter, (scale, out)) = (&canvas.painter, trim(canvas, token));
    let at = at + vec2(out, -out);
    if token.height >= 0.5 {
        canvas.plate(
            at + vec2(0.42, -0.05) * scale,
            Align2::LEFT_CENTER,
            &format!("{} yd", token.height.round()),
            11.0,
            theme::condition(view, Condition::AIRBORNE),
        );
    }
    let badges: Vec<(Glyph, Color32)> = token
        .conditions
        .iter()
        .copied()
        .filter(|&condition| !condition.follows_from_health() && condition != Condition::AIRBORNE)
        .map(|condition| {
            (view.library().condition(condition).badge, theme::condition(view, condition))
        })
        .chain(token.is_on_overwatch.then_some((Glyph::Sights, theme::GOLD)))
        .collect();
    let spacing = 0.5 / (badges.len().max(3) - 1) as f32;
    for (index, &(badge, colour)) in (0_u8..).zip(&badges) {
        let (middle, radius) = (
            at + vec2(0.38, -0.42 + spacing * f32::from(index) - (0.14 * token.height).min(0.6))
                * scale,
            scale * 0.17,
        );
        painter.circle(middle, radius, theme::NIGHT, Stroke::new(1.0, colour));
        badge.paint(painter, middle, radius * 0.68, colour);
    }
}
