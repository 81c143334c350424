//! Everything that is drawn before a click: reach, routes, areas, victims and landings.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Shape, Vec2, vec2};

use super::{Canvas, centre, middle_of, tokens::paint_badge};
use crate::{
    client::{
        input::{
            click_preview::{Click, ClickPreview, Route},
            selection::{Selection, Tool},
        },
        playback::{point_position, spot_position},
        theme,
    },
    grid::{Cell, Cover, Spot},
    preview::{Landing, Stop, Victim},
    rules::{UnitId, UnitOrThing, View},
};

fn colour_of(view: &View, selection: &Selection) -> Color32 {
    match &selection.tool {
        Tool::Walk => theme::MOVE,
        Tool::Shove => theme::GOLD,
        Tool::Dissipate(_) => theme::PSI,
        Tool::Aim(usage) => theme::means(view, usage.means),
        Tool::Steer(effect) => view
            .effect(*effect)
            .map_or(theme::PSI, |lasting| theme::power(view, lasting.sustained.power)),
    }
}

/// The part that lies on the ground, under the tokens.
pub fn paint_under(canvas: &Canvas, view: &View, selection: &Selection) {
    let colour = colour_of(view, selection);
    if selection.reach.len() > 1 || selection.tool != Tool::Walk {
        canvas.region(
            &selection.reach,
            theme::faded(colour, 0.2),
            canvas.stroke(0.04, theme::faded(colour, 0.8)),
        );
    }
    paint_aim(canvas, view, &selection.preview, colour);
}

pub fn paint_aim(canvas: &Canvas, view: &View, preview: &ClickPreview, colour: Color32) {
    let Some(aim) = &preview.aim else { return };
    canvas.region(&aim.cells, theme::faded(colour, 0.45), canvas.stroke(0.06, colour));
    let (from, at) = (centre(aim.from), spot_position(aim.at));
    // A cone or a line is aimed by a direction, whose point may be far beyond it.
    let longest = aim
        .area
        .filter(|(shape, _)| !shape.is_centred() && aim.to.is_none())
        .map_or(f32::MAX, |(shape, _)| view.map.grid.millicells_in(shape.length()) as f32 / 1000.0);
    let ends =
        [from, from.lerp(at, (longest / from.distance(at)).min(1.0))].map(|end| canvas.at(end));
    let dash = canvas.scale() * 0.16;
    canvas.painter.extend(Shape::dashed_line(&ends, canvas.stroke(0.05, colour), dash, dash));
    if let Some(to) =
        aim.to.filter(|_| aim.area.is_none() && matches!(preview.click, Click::Command(_)))
    {
        canvas.arrow(ends[1], canvas.at(centre(to)), canvas.stroke(0.06, colour));
    }
    for victim in &preview.victims {
        let ring = canvas.stroke(0.05, if victim.is_ally { theme::GOLD } else { theme::TEXT });
        if let Some(body) = view.unit(victim.unit).footprint().map(|place| canvas.block(place)) {
            canvas.painter.circle_stroke(body.center(), body.width() * 0.54, ring);
        }
    }
    if aim.area.is_some() {
        canvas.painter.circle_filled(
            canvas.at(spot_position(aim.origin)),
            canvas.scale() * 0.1,
            theme::TEXT,
        );
    }
}

pub fn paint_cursor(canvas: &Canvas, view: &View, unit: Option<UnitId>, selection: &Selection) {
    let Some(cell) = selection.cell().filter(|&cell| view.map.contains(cell)) else { return };
    let mode = selection.usage().zip(unit).and_then(|(usage, unit)| view.mode(unit, usage.means));
    let spot = mode.and_then(|(mode, _)| selection.spot(mode)).unwrap_or(cell.into());
    let middle = selection
        .preview
        .door
        .map_or(spot_position(spot), |door| point_position(view.map.door_middle(door)));
    let refused = matches!(selection.preview.click, Click::Refused(_));
    let stroke = canvas.stroke(0.06, if refused { theme::HARM } else { theme::TEXT });
    let size = canvas.scale() * if matches!(spot, Spot::Corner(_)) { 0.25 } else { 0.5 };
    for way in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        let corner = canvas.at(middle) + way * size;
        canvas.painter.line(
            vec![
                corner - vec2(way.x, 0.0) * size * 0.5,
                corner,
                corner - vec2(0.0, way.y) * size * 0.5,
            ],
            stroke,
        );
    }
}

/// The part that must be read over everything else.
pub fn paint_over(canvas: &Canvas, view: &View, preview: &ClickPreview) {
    for &(load, cell) in &preview.arrivals {
        paint_ghost(canvas, view, load, cell);
    }
    if let Some(route) = &preview.route {
        paint_route(canvas, route);
    }
    let blocked = preview.aim.iter().flat_map(|aim| &aim.blocked);
    for &cell in blocked
        .filter(|&&cell| view.map.terrain(cell).is_some_and(|terrain| !terrain.stops_lines()))
    {
        canvas.fill([(canvas.rect(cell), theme::faded(theme::NIGHT, 0.45))]);
        canvas.cross(
            canvas.at(centre(cell)),
            canvas.scale() * 0.16,
            canvas.stroke(0.05, theme::MUTED),
        );
    }
    let placed = || {
        preview
            .victims
            .iter()
            .filter_map(|victim| Some((victim, canvas.block(view.unit(victim.unit).footprint()?))))
    };
    let places =
        view.units.iter().filter_map(|unit| unit.filled()).map(|place| canvas.block(place));
    let aimed = preview.aim.as_ref().map(|aim| {
        Rect::from_center_size(canvas.at(spot_position(aim.at)), Vec2::splat(canvas.scale()))
    });
    let mut taken: Vec<Rect> =
        places.chain(aimed).map(|rect| rect.shrink(canvas.scale() * 0.05)).collect();
    for (victim, body) in placed() {
        if let Some(landing) = &victim.landing {
            taken.extend(paint_landing(canvas, view, victim, landing, body));
        }
    }
    for (victim, body) in placed() {
        paint_tag(canvas, victim, body, &mut taken);
    }
}

/// A unit or a thing, faintly, where it would end.
fn paint_ghost(canvas: &Canvas, view: &View, load: UnitOrThing, cell: Cell) {
    match load {
        UnitOrThing::Thing(thing) => canvas.frame(view.thing(thing).size.at(cell), theme::GOLD),
        UnitOrThing::Unit(unit) => {
            let unit = view.unit(unit);
            let place = unit.body.size.at(cell);
            if place.is_large() {
                canvas.frame(place, theme::side(unit.side()));
            }
            let body = canvas.block(place);
            paint_badge(&canvas.painter, body.center(), body.width() * 0.3, unit, 0.6);
        }
    }
}

fn paint_route(canvas: &Canvas, route: &Route) {
    let points: Vec<Pos2> = [route.from]
        .iter()
        .chain(&route.cells)
        .map(|&cell| canvas.at(middle_of(route.size.at(cell))))
        .collect();
    let (Some(&end), Some(&second)) = (points.last(), points.get(1)) else { return };
    let mut line = points.clone();
    // It starts at the token's edge rather than over its face.
    line[0] += (second - points[0]).normalized() * canvas.scale() * 0.45;
    let dash = canvas.scale() * 0.12;
    canvas.painter.line(line[..=route.affordable].to_vec(), canvas.stroke(0.08, theme::TEXT));
    canvas.painter.extend(Shape::dashed_line(
        &line[route.affordable..],
        canvas.stroke(0.06, theme::HARM),
        dash,
        dash,
    ));
    let colour = if route.affordable == route.cells.len() { theme::TEXT } else { theme::HARM };
    canvas.painter.circle_filled(end, canvas.scale() * 0.13, colour);
    for &cell in &route.burns {
        canvas.plate(
            canvas.at(middle_of(route.size.at(cell))),
            Align2::CENTER_CENTER,
            "!",
            theme::BODY,
            theme::HARM,
        );
    }
    canvas.plate(
        end - vec2(0.0, canvas.scale() * (0.05 + 0.5 * f32::from(route.size.down))),
        Align2::CENTER_BOTTOM,
        &route.cost,
        theme::SMALL,
        colour,
    );
}

/// Returns the room that the ghost takes.
fn paint_landing(
    canvas: &Canvas,
    view: &View,
    victim: &Victim,
    landing: &Landing,
    body: Rect,
) -> Option<Rect> {
    let (scale, width, from) = (canvas.scale(), body.width(), body.center());
    let end =
        landing.at.map(|cell| canvas.at(middle_of(view.unit(victim.unit).body.size.at(cell))));
    if let Some((cell, end)) = landing.at.zip(end) {
        let way = (end - from).normalized() * scale;
        paint_ghost(canvas, view, UnitOrThing::Unit(victim.unit), cell);
        canvas.arrow(from + way * 0.35, end - way * 0.36, canvas.stroke(0.07, theme::GOLD));
    }
    let word = match landing.stop {
        None => {
            return end.map(|end| Rect::from_center_size(end, Vec2::splat(width * 0.8)));
        }
        Some(Stop::Pit) => "falls",
        Some(Stop::Obstacle | Stop::Unit(_)) => "slam",
    };
    let at = end.unwrap_or(from) + vec2(0.0, width * if end.is_some() { 0.3 } else { 0.5 });
    let rect = canvas.plate_rect(at, Align2::CENTER_TOP, word, theme::SMALL);
    canvas.plate_in(rect, word, theme::SMALL, theme::GOLD);
    Some(rect.union(Rect::from_center_size(end.unwrap_or(from), Vec2::splat(width * 0.8))))
}

/// Puts a victim's odds wherever near it they hide least.
fn paint_tag(canvas: &Canvas, victim: &Victim, body: Rect, taken: &mut Vec<Rect>) {
    let out = body.width() * 0.5 + canvas.scale() * 0.12;
    let colour = if victim.is_ally { theme::GOLD } else { theme::TEXT };

    let cover = match victim.cover {
        None | Some(Cover::None) => "",
        Some(Cover::Half) => "\n½ cover",
        Some(Cover::ThreeQuarters | Cover::Total) => "\n¾ cover",
    };
    let down = if victim.down > 0 {
        format!("\ndown {}{}%", victim.about, victim.down)
    } else {
        String::new()
    };
    let text = format!("{}{}{down}{cover}", if victim.is_ally { "ALLY  " } else { "" }, victim.tag);
    let text = text.trim();
    let sides = [
        (Vec2::UP, Align2::CENTER_BOTTOM),
        (Vec2::RIGHT, Align2::LEFT_CENTER),
        (Vec2::LEFT, Align2::RIGHT_CENTER),
        (Vec2::DOWN, Align2::CENTER_TOP),
        (vec2(0.7, -0.7), Align2::LEFT_BOTTOM),
        (vec2(-0.7, -0.7), Align2::RIGHT_BOTTOM),
        (vec2(0.7, 0.7), Align2::LEFT_TOP),
        (vec2(-0.7, 0.7), Align2::RIGHT_TOP),
    ];
    let places = sides.map(|(way, anchor)| {
        canvas.plate_rect(body.center() + way * out, anchor, text, theme::SMALL)
    });
    let hidden = |rect: &Rect| {
        taken
            .iter()
            .filter(|other| other.intersects(*rect))
            .map(|other| other.intersect(*rect).area() as i32)
            .sum::<i32>()
    };
    if let Some(rect) = places.into_iter().min_by_key(hidden).filter(|_| !text.is_empty()) {
        canvas.plate_in(rect, text, theme::SMALL, colour);
        taken.push(rect);
    }
}

/// Where a lesson points.
pub fn paint_marker(canvas: &Canvas, place: Pos2) {
    let (at, scale) = (canvas.at(place), canvas.scale());
    canvas.painter.circle_stroke(at, scale * 0.6, canvas.stroke(0.07, theme::GOLD));
    let tip = at + vec2(-0.45, 0.45) * scale;
    canvas.arrow(tip + vec2(-0.5, 0.5) * scale, tip, canvas.stroke(0.09, theme::GOLD));
}
