//! Everything that is drawn before a click: reach, routes, areas, victims and landings.

use std::collections::BTreeSet;

use bevy::math::{Rect, Vec2, vec2};
use bevy_egui::egui::Color32;

use super::{
    click_preview::{Click, ClickPreview},
    route::Route,
    selection::Selection,
    tool::Tool,
};
use crate::{
    art::{Figure, centre, middle_of, position},
    client::{
        board::{Fill, Label, Marks, lift, room_of},
        theme,
    },
    content::Glyph,
    grid::{Cell, Cover, Footprint, Length, Spot},
    preview::{EnemyThreat, Landing, Ruler, Stop, ThreatLevel, UnitOdds, Victim},
    rules::{Aim, UnitId, UnitOrThing, View},
};

pub fn cover_sign(cover: Cover) -> &'static str {
    match cover {
        Cover::Half => "½",
        Cover::ThreeQuarters => "¾",
        Cover::None | Cover::Total => "",
    }
}

pub fn mark_selection(marks: &mut Marks, view: &View, selection: &Selection, ruler: Ruler) {
    let colour = match &selection.tool {
        Tool::Walk => theme::MOVE,
        Tool::Shove => theme::GOLD,
        Tool::Dissipate(_) => theme::PSI,
        Tool::Aim(usage) => theme::means(view, usage.means),
        Tool::Steer(effect) => view
            .effect(*effect)
            .map_or(theme::PSI, |lasting| theme::power(view, lasting.sustained.power)),
    };
    if selection.reach.len() > 1 || selection.tool != Tool::Walk {
        let aimed: BTreeSet<&Cell> =
            selection.preview.aim.iter().flat_map(|aim| &aim.cells).collect();
        let unaimed = selection.reach.iter().filter(|cell| !aimed.contains(cell));
        marks.cells(Vec::from_iter(unaimed.copied()), Fill::RANGE, colour);
    }
    marks.cells(&selection.brinks[..], Fill::plain("marks/brink"), theme::GOLD);
    marks.cells(&selection.threatened[..], Fill::THREAT, theme::HARM);
    if let Some((place, Some(threats))) = &selection.preview.outlook {
        mark_threats(marks, *place, threats);
    }
    mark_preview(marks, view, &selection.preview, colour, ruler);
}

pub fn mark_cursor(marks: &mut Marks, view: &View, unit: Option<UnitId>, selection: &Selection) {
    let Some(cursor) = selection.aim().filter(|cursor| view.map.contains(cursor.cell())) else {
        return;
    };
    let mode = selection.usage().zip(unit).and_then(|(usage, unit)| view.mode(unit, usage.means));
    let spot = mode.map_or(cursor.cell().into(), |(mode, _)| cursor.spot(mode));
    let middle = selection.preview.door.map_or(spot.point(), |door| view.map.door_middle(door));
    let colour = if matches!(selection.preview.click, Click::Refused(_)) {
        theme::HARM
    } else {
        theme::TEXT
    };
    let size = if matches!(spot, Spot::Corner(_)) { 0.5 } else { 1.0 };
    marks.sign_in_air("marks/cursor", position(middle), Vec2::splat(size), colour);
}

/// Names the unit in the cell that is pointed at.
pub fn mark_name(marks: &mut Marks, view: &View, pointed: Option<Cell>) {
    if let Some(unit) = pointed.and_then(|cell| view.standing_at(cell))
        && let Some(place) = unit.filled()
    {
        marks.label(Label::words(unit.name(), theme::side(unit.side())).above(room_of(place)));
    }
}

pub fn mark_preview(
    marks: &mut Marks,
    view: &View,
    preview: &ClickPreview,
    colour: Color32,
    ruler: Ruler,
) {
    if let Some(aim) = &preview.aim {
        mark_aim(marks, view, aim, colour, ruler);
        if let Some(to) =
            aim.to.filter(|_| aim.area.is_none() && matches!(preview.click, Click::Command(_)))
        {
            marks.arrow(position(aim.at.point()), centre(to), 0.9, colour);
        }
    }
    for &(load, cell) in &preview.arrivals {
        mark_ghost(marks, view, load, cell);
    }
    if let Some(route) = &preview.route {
        mark_route(marks, route, ruler);
    }
    for victim in &preview.victims {
        let Some(place) = view.unit(victim.unit).footprint() else { continue };
        marks.brackets(place, if victim.is_ally { theme::GOLD } else { theme::TEXT });
        mark_odds(marks, victim, place);
        if let Some(&(most, _)) =
            victim.odds.as_ref().map(UnitOdds::hp_losses).as_deref().and_then(<[_]>::last)
        {
            marks.wound(victim.unit, most);
        }
        if let Some(landing) = &victim.landing {
            mark_landing(marks, view, victim.unit, place, landing);
        }
    }
}

pub fn mark_aim(marks: &mut Marks, view: &View, aim: &Aim, colour: Color32, ruler: Ruler) {
    marks.cells(&aim.cells[..], Fill::AREA, colour);
    let is_open =
        |&cell: &Cell| view.map.terrain(cell).is_some_and(|terrain| !terrain.stops_lines());
    marks.cells(
        Vec::from_iter(aim.blocked.iter().copied().filter(is_open)),
        Fill::BLOCKED,
        theme::MUTED,
    );
    let (from, at) = (centre(aim.from), position(aim.at.point()));
    // A cone or a line is aimed by a direction, whose point may be far beyond it.
    let directed = aim.area.filter(|(shape, _)| !shape.is_centred() && aim.to.is_none());
    let longest = directed
        .map_or(f32::MAX, |(shape, _)| view.map.grid.millicells_in(shape.length()) as f32 / 1000.0);
    if from.distance(at) > 1.0 {
        let end = from.move_towards(at, longest);
        marks.dashes([from.move_towards(at, 0.45), end.move_towards(from, 0.3)], 0.7, colour);
    }
    if aim.area.is_none() {
        return;
    }
    let origin = position(aim.origin.point());
    if view.standing_at(aim.origin.point().cell()).is_none() {
        marks.dot(origin, 0.22, theme::TEXT);
    }
    if aim.aimed_height > 0 {
        let above = Rect::from_center_size(at - Vec2::Y * lift(aim.aimed_height as f32), Vec2::ONE);
        marks.label(
            Label::words(
                format!("aimed {} up", ruler.show(Length::yards(aim.aimed_height.into()))),
                colour,
            )
            .above(above),
        );
    }
}

/// A unit or a thing, faintly, where it would end.
fn mark_ghost(marks: &mut Marks, view: &View, load: UnitOrThing, cell: Cell) {
    match load {
        UnitOrThing::Thing(thing) => marks.frame(view.thing(thing).size.at(cell), theme::GOLD),
        UnitOrThing::Unit(unit) => {
            let unit = view.unit(unit);
            let place = unit.body.size.at(cell);
            if place.is_large() {
                marks.frame(place, theme::side(unit.side()));
            }
            marks.ghost(Figure::of(view, unit), place);
        }
    }
}

fn mark_route(marks: &mut Marks, route: &Route, ruler: Ruler) {
    let middle = |&cell: &Cell| middle_of(route.size.at(cell));
    let mut line: Vec<Vec2> = [route.from].iter().chain(&route.cells).map(middle).collect();
    let (Some(&end), Some(&second)) = (line.last(), line.get(1)) else { return };
    line[0] = line[0].move_towards(second, 0.3);
    marks.line(&line[..=route.affordable], 1.0, theme::TEXT);
    marks.dashes(&line[route.affordable..], 0.8, theme::HARM);
    let colour = if route.affordable == route.cells.len() { theme::TEXT } else { theme::HARM };
    marks.dot(end, 0.3, colour);
    for cell in &route.burns {
        marks.label(Label::words("!", theme::HARM).sized(theme::BODY).at(middle(cell)));
    }
    marks.label(
        Label::words(ruler.show(route.length), colour)
            .above(Rect::from_center_size(end, Vec2::splat(route.size.down.into()))),
    );
}

fn mark_landing(marks: &mut Marks, view: &View, unit: UnitId, from: Footprint, landing: &Landing) {
    let end = landing.at.map(|cell| from.size().at(cell));
    if let Some(end) = end {
        let [start, stop] = [from, end].map(middle_of);
        mark_ghost(marks, view, UnitOrThing::Unit(unit), end.first);
        marks.arrow(
            start.move_towards(stop, 0.3),
            stop.move_towards(start, 0.25),
            1.1,
            theme::GOLD,
        );
    }
    let word = match landing.stop {
        None => return,
        Some(Stop::Pit) => "falls",
        Some(Stop::Obstacle | Stop::Unit(_)) => "slam",
    };
    marks.label(Label::words(word, theme::GOLD).below(room_of(end.unwrap_or(from))));
}

fn mark_odds(marks: &mut Marks, victim: &Victim, place: Footprint) {
    let lines = [
        Some(format!("{}{}", if victim.is_ally { "ALLY  " } else { "" }, victim.tag)),
        (victim.down > 0).then(|| format!("down {}{}%", victim.about, victim.down)),
        victim
            .cover_that_counts
            .map(|cover| format!("{} cover", cover_sign(cover.min(Cover::ThreeQuarters)))),
    ];
    let text = lines.into_iter().flatten().collect::<Vec<_>>().join("\n");
    if !text.trim().is_empty() {
        let colour = if victim.is_ally { theme::GOLD } else { theme::TEXT };
        marks.label(Label::words(text.trim(), colour).above(room_of(place)));
    }
}

/// A solid line comes from an enemy in range, and a dashed one from an enemy that would have to move.
fn mark_threats(marks: &mut Marks, place: Footprint, threats: &[EnemyThreat]) {
    let half = |place: Footprint| 0.5 * f32::from(place.size().across);
    for enemy in threats {
        let [there, here] = [enemy.place, place].map(middle_of);
        let (from, to) =
            (there.move_towards(here, half(enemy.place)), here.move_towards(there, half(place)));
        match enemy.threat {
            ThreatLevel::InRange => marks.arrow(from, to, 0.55, theme::faded(theme::HARM, 0.85)),
            ThreatLevel::AfterMoving => {
                marks.dashes([from, to], 0.45, theme::faded(theme::GOLD, 0.7))
            }
            ThreatLevel::Unknown => marks.label(
                Label::words("?", theme::PSI)
                    .sized(theme::BODY)
                    .beside(room_of(enemy.place), Vec2::X),
            ),
            ThreatLevel::OutOfReach => {}
        }
        let eye = if enemy.is_seen { Glyph::Eye } else { Glyph::ShutEye };
        marks.label(
            Label::signs(vec![(eye, theme::TEXT)]).beside(room_of(enemy.place), vec2(-1.0, -0.6)),
        );
        if enemy.threat > ThreatLevel::Unknown && !cover_sign(enemy.cover).is_empty() {
            marks.label(
                Label::words(cover_sign(enemy.cover), theme::GOOD)
                    .sized(theme::BODY)
                    .at(to.lerp(from, 0.25)),
            );
        }
    }
}
