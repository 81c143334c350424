//! The map of the GM's table: the mouse and keys over it, and what its tools mark on it.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Key, PointerButton, Response, Ui};

use super::{Tab, TableContents, Tools, areas::pins, measuring, requests::Request};
use crate::{
    art::{cell_under, centre, position},
    client::{
        board::{self, Framing, Marks, Pointer},
        input::aim_marks::mark_name,
        theme,
    },
    editor::{Change, Piece},
    grid::{Cell, Door, Spot},
    rules::{Overrule, Viewer},
};

/// What the left button has hold of.
enum Drag {
    View,
    Piece(Piece, Cell),
    Pin(usize, Cell),
    Stroke(Vec<Vec2>),
}

#[derive(Default)]
pub(super) struct Surface {
    /// In cells, while it is over the map.
    pointer: Option<Vec2>,
    drag: Option<Drag>,
    /// The part of a notch that has been scrolled.
    scrolled: f32,
}

impl Surface {
    /// What the brush has been dragged over, or else where it is.
    pub fn stroke(&self) -> &[Vec2] {
        if let Some(Drag::Stroke(stroke)) = &self.drag { stroke } else { self.pointer.as_slice() }
    }
}

pub(super) fn show(
    ui: &mut Ui,
    framing: &mut Framing,
    tab: Tab,
    takes_keys: bool,
    contents: &TableContents,
    tools: &mut Tools,
) {
    framing.banner = 0.0;
    let response = board::widget(ui, framing);
    let Pointer { at: pointer, confirms, is_pinching } = Pointer::on(&response, framing);
    if is_pinching {
        tools.surface.drag = None;
    } else if let Some(pointer) = pointer {
        follow_clicks(&response, confirms, tab, pointer, contents, tools);
        follow_drags(&response, framing, tab, pointer, contents, tools);
        follow_wheel(&response, framing, tab, contents, tools);
    }
    let pressed = |event: &egui::Event| match event {
        egui::Event::Key { key, pressed: true, modifiers, .. }
            if takes_keys && !modifiers.command =>
        {
            Some(*key)
        }
        _ => None,
    };
    for key in ui.input(|input| input.events.iter().filter_map(pressed).collect::<Vec<_>>()) {
        press(key, framing, tab, contents, tools);
    }
    tools.surface.pointer = pointer;
}

fn follow_clicks(
    response: &Response,
    confirms: bool,
    tab: Tab,
    pointer: Vec2,
    contents: &TableContents,
    Tools { aiming, pieces, brush, requests, .. }: &mut Tools,
) {
    let (view, cell) = (&contents.view, cell_under(pointer));
    let spot = if aiming.at_corners && tab == Tab::Areas {
        Spot::Corner(cell_under(pointer + Vec2::splat(0.5)))
    } else {
        cell.into()
    };
    aiming.pointed = Some(spot).filter(|&spot| view.map.holds(spot)).or(aiming.pointed);
    if response.clicked_by(PointerButton::Primary) || response.clicked_by(PointerButton::Secondary)
    {
        requests.push(Request::ClearNotice);
    }
    match tab {
        Tab::Areas if response.clicked_by(PointerButton::Secondary) => aiming.toggle_hold(),
        _ if response.clicked_by(PointerButton::Secondary) => pieces.put_down(),
        _ if !confirms => {}
        Tab::Map => requests.extend(brush.finish(contents, &[pointer])),
        _ if !view.map.holds(spot) => {}
        Tab::Pieces | Tab::Overrule => requests.extend(pieces.click(contents, pointer)),
        Tab::Areas => aiming.click(view, spot),
        _ => aiming.aim_from(view, Some(spot)),
    }
}

fn follow_drags(
    response: &Response,
    framing: &mut Framing,
    tab: Tab,
    pointer: Vec2,
    contents: &TableContents,
    tools: &mut Tools,
) {
    let (surface, cell) = (&mut tools.surface, cell_under(pointer));
    if response.drag_started() {
        let start = response
            .ctx
            .input(|input| input.pointer.press_origin())
            .map_or(pointer, |origin| framing.to_board(origin));
        let pin = tools
            .pins
            .handle_at(start)
            .filter(|_| tab == Tab::Areas)
            .map(|pin| Drag::Pin(pin, cell_under(start)));
        let piece =
            contents.piece_at(cell_under(start)).map(|piece| Drag::Piece(piece, cell_under(start)));
        surface.drag = Some(match tab {
            _ if !response.drag_started_by(PointerButton::Primary) => Drag::View,
            Tab::Map => Drag::Stroke(vec![start]),
            _ => pin.or(piece).unwrap_or(Drag::View),
        });
    }
    match &mut surface.drag {
        Some(Drag::View) if response.dragged() => framing.pan(response.drag_delta()),
        Some(Drag::Stroke(stroke)) if stroke.last() != Some(&pointer) => stroke.push(pointer),
        _ => {}
    }
    match surface.drag.take_if(|_| !response.dragged()) {
        Some(Drag::Stroke(stroke)) => tools.requests.extend(tools.brush.finish(contents, &stroke)),
        Some(Drag::Pin(pin, from)) => tools.requests.push(Request::Pins(pins::moved(
            contents,
            pin,
            (cell.x - from.x, cell.y - from.y),
        ))),
        Some(Drag::Piece(piece, from)) if from != cell => {
            let Some((old, new)) =
                contents.cells_of(piece).zip(contents.dragged(piece, from, cell))
            else {
                return;
            };
            // An aim that came from the unit goes with it.
            if matches!(tools.aiming.from, Some(Spot::Cell(at)) if old.holds(at))
                && contents.has_room(Some(piece), new)
            {
                tools.aiming.from = Some(new.first.into());
            }
            tools.requests.push(contents.moving(piece, new.first));
        }
        _ => {}
    }
}

fn follow_wheel(
    response: &Response,
    framing: &mut Framing,
    tab: Tab,
    contents: &TableContents,
    Tools { surface, aiming, .. }: &mut Tools,
) {
    let mut notches = board::wheel_notches(response);
    if tab == Tab::Areas {
        surface.scrolled += std::mem::take(&mut notches);
        if surface.scrolled.abs() >= 1.0 {
            aiming.resize(&contents.view, std::mem::take(&mut surface.scrolled).signum() as i32);
        }
    }
    board::zoom_by_wheel(response, notches, framing);
}

fn press(
    key: Key,
    framing: &mut Framing,
    tab: Tab,
    contents: &TableContents,
    Tools { aiming, pieces, requests, .. }: &mut Tools,
) {
    let map = contents.view.map;
    match key {
        Key::Escape if matches!(tab, Tab::Pieces | Tab::Overrule) => {
            if pieces.is_holding() {
                pieces.put_down()
            } else {
                pieces.chosen = None
            }
        }
        Key::Escape if tab == Tab::Areas && aiming.wall_start.is_some() => {
            (aiming.wall_start, aiming.held) = (None, None)
        }
        Key::Escape => aiming.aim_from(&contents.view, None),
        Key::Delete | Key::Backspace if tab == Tab::Pieces => {
            requests.extend(pieces.remove_chosen())
        }
        Key::Home => framing.fit(),
        Key::Plus | Key::Equals => framing.zoom(1.25, None),
        Key::Minus => framing.zoom(0.8, None),
        Key::F => {
            let door = aiming.pointed.and_then(|spot| map.door_named_by(spot.point().cell()));
            let swing = |door: Door| {
                if contents.session.is_some() {
                    Overrule::Door(door, map.is_open(door) == Some(false)).into()
                } else {
                    Change::SwingDoor(door).into()
                }
            };
            requests.push(door.map_or(Request::Say(Err("point at a door first".into())), swing));
        }
        _ if tab == Tab::Areas => aiming.press(key, contents, requests),
        _ => {}
    }
}

pub(super) fn mark(marks: &mut Marks, tab: Tab, contents: &TableContents, tools: &mut Tools) {
    let Tools { aiming, pins, brush, surface, simulator, cover, .. } = tools;
    let (view, pointed) = (&contents.view, surface.pointer.map(cell_under));
    match (&surface.drag, pointed) {
        (&Some(Drag::Pin(pin, from)), Some(to)) => {
            pins.refresh(contents, &pins::moved(contents, pin, (to.x - from.x, to.y - from.y)))
        }
        _ => pins.refresh(contents, &contents.extras.pins),
    }
    pins.mark(marks, view);
    aiming.refresh(contents);
    match tab {
        Tab::Areas if matches!(surface.drag, None | Some(Drag::View)) => {
            aiming.mark(marks, view, pointed.is_some())
        }
        Tab::Cover if let Some(from) = aiming.from.or(aiming.pointed) => {
            cover.mark(marks, contents, from.point().cell())
        }
        Tab::Ruler => measuring::mark_ruler(marks, view, aiming),
        Tab::Map => brush.mark(marks, view.map, surface.stroke()),
        Tab::Fight | Tab::Simulate => simulator.mark(marks, contents),
        _ => {}
    }
    let caster = aiming.from.and_then(|from| {
        if let Spot::Cell(cell) = from { view.standing_at(cell)?.footprint() } else { None }
    });
    match (tab, caster) {
        (Tab::Areas | Tab::Cover, Some(caster)) => marks.frame(caster, theme::GOLD),
        (Tab::Areas | Tab::Ruler | Tab::Cover, _) if let Some(from) = aiming.from => {
            marks.ring(position(from.point()), 1.2, theme::GOLD)
        }
        _ => {}
    }
    mark_name(marks, view, pointed);
    mark_pieces(marks, tab, contents, tools);
}

/// The piece that is chosen, and where one that is held or dragged would go.
fn mark_pieces(
    marks: &mut Marks,
    tab: Tab,
    contents: &TableContents,
    Tools { pieces, surface, .. }: &Tools,
) {
    let (is_placing, pointed) =
        (matches!(tab, Tab::Pieces | Tab::Overrule), surface.pointer.map(cell_under));
    if let Some(place) =
        pieces.chosen.filter(|_| is_placing).and_then(|piece| contents.cells_of(piece))
    {
        marks.brackets(place, theme::GOLD);
    }
    let (piece, place) = match (&surface.drag, pointed) {
        (&Some(Drag::Piece(piece, from)), Some(to)) => {
            marks.arrow(centre(from), centre(to), 1.0, theme::GOLD);
            (Some(piece), contents.dragged(piece, from, to))
        }
        _ => (
            None,
            surface
                .pointer
                .filter(|_| is_placing)
                .and_then(|pointer| pieces.place_for(contents, pointer)),
        ),
    };
    if let Some(place) = place {
        // While the players look, a red frame would tell of what is hidden there.
        let is_refused = contents.view.viewer == Viewer::All && !contents.has_room(piece, place);
        marks.frame(place, if is_refused { theme::HARM } else { theme::GOLD });
    }
}
