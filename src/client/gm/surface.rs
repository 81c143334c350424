//! The map of the GM's table: the mouse and keys over it, and the order in which it is painted.

use bevy_egui::egui::{self, Key, MouseWheelUnit, PointerButton, Pos2, Response, Sense, Ui, Vec2};

use super::{ContentsKey, Tab, TableContents, Tools, instruments, pins, requests::Request};
use crate::{
    client::{
        board::{self, Backdrop, Camera, Canvas, centre},
        fog::Fog,
        input::selection::cell_under,
        playback::spot_position,
        theme,
    },
    editor::{Change, Piece},
    grid::{Cell, Door, Footprint, Spot},
    rules::{Overrule, Viewer},
};

/// How far a touchpad scrolls for one notch of a wheel, in points.
const NOTCH: f32 = 40.0;

/// What the left button has hold of.
enum Dragged {
    View,
    Piece(Piece, Cell),
    Pin(usize, Cell),
    Stroke(Vec<Pos2>),
}

pub(super) struct Surface {
    pub camera: Camera,
    pub backdrop: Backdrop,
    fog: (Fog, Option<ContentsKey>),
    grip: Option<Dragged>,
    /// The part of a notch that has been scrolled.
    scrolled: f32,
}

impl Default for Surface {
    fn default() -> Self {
        let (mut camera, mut fog) = (Camera::default(), Fog::default());
        camera.fit();
        fog.is_thick = true;
        Self { camera, backdrop: Backdrop::default(), fog: (fog, None), grip: None, scrolled: 0.0 }
    }
}

pub(super) fn show(
    ui: &mut Ui,
    (tab, takes_keys): (Tab, bool),
    contents: &TableContents,
    tools: &mut Tools,
) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
    tools.surface.camera.frame(response.rect, contents.view.map, 0.0);
    let pointer = response
        .interact_pointer_pos()
        .or(response.hover_pos())
        .map(|pointer| tools.surface.camera.to_board(pointer));
    if let Some(pointer) = pointer {
        follow_clicks(&response, (tab, pointer), contents, tools);
        follow_drags(ui, &response, (tab, pointer), contents, tools);
        follow_wheel(ui, &response, tab, contents, tools);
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
        press(key, tab, contents, tools);
    }
    paint(painter, (tab, pointer), contents, tools);
}

fn follow_clicks(
    response: &Response,
    (tab, pointer): (Tab, Pos2),
    contents: &TableContents,
    Tools { aiming, shelf, brush, requests, .. }: &mut Tools,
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
        requests.push(Request::Hush);
    }
    match tab {
        Tab::Areas if response.clicked_by(PointerButton::Secondary) => aiming.toggle_hold(),
        _ if response.clicked_by(PointerButton::Secondary) => shelf.put_down(),
        _ if !response.clicked_by(PointerButton::Primary) => {}
        Tab::Map => requests.extend(brush.finish(contents, &[pointer])),
        _ if !view.map.holds(spot) => {}
        Tab::Pieces | Tab::Overrule => requests.extend(shelf.click(contents, pointer)),
        _ => aiming.aim_from(view, Some(spot)),
    }
}

fn follow_drags(
    ui: &Ui,
    response: &Response,
    (tab, pointer): (Tab, Pos2),
    contents: &TableContents,
    tools: &mut Tools,
) {
    let (surface, cell) = (&mut tools.surface, cell_under(pointer));
    if response.drag_started() {
        let start = ui
            .input(|input| input.pointer.press_origin())
            .map_or(pointer, |origin| surface.camera.to_board(origin));
        let pin = tools
            .pins
            .handle_at(start)
            .filter(|_| tab == Tab::Areas)
            .map(|pin| Dragged::Pin(pin, cell_under(start)));
        let piece = contents
            .piece_at(cell_under(start))
            .map(|piece| Dragged::Piece(piece, cell_under(start)));
        surface.grip = Some(match tab {
            _ if !response.drag_started_by(PointerButton::Primary) => Dragged::View,
            Tab::Map => Dragged::Stroke(vec![start]),
            _ => pin.or(piece).unwrap_or(Dragged::View),
        });
    }
    match &mut surface.grip {
        Some(Dragged::View) if response.dragged() => surface.camera.pan(response.drag_delta()),
        Some(Dragged::Stroke(stroke)) if stroke.last() != Some(&pointer) => stroke.push(pointer),
        _ => {}
    }
    match surface.grip.take_if(|_| !response.dragged()) {
        Some(Dragged::Stroke(stroke)) => {
            tools.requests.extend(tools.brush.finish(contents, &stroke))
        }
        Some(Dragged::Pin(pin, from)) => tools.requests.push(Request::Pins(pins::moved(
            contents,
            pin,
            (cell.x - from.x, cell.y - from.y),
        ))),
        Some(Dragged::Piece(piece, from)) if from != cell => {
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
    ui: &Ui,
    response: &Response,
    tab: Tab,
    contents: &TableContents,
    Tools { surface, aiming, .. }: &mut Tools,
) {
    let turned = |event: &egui::Event| match event {
        egui::Event::MouseWheel { delta, unit, modifiers, .. } if !modifiers.command => {
            delta.y / if *unit == MouseWheelUnit::Point { NOTCH } else { 1.0 }
        }
        _ => 0.0,
    };
    let (mut zoom, notches) =
        ui.input(|input| (input.zoom_delta(), input.events.iter().map(turned).sum::<f32>()));
    if tab == Tab::Areas {
        surface.scrolled += notches;
        if surface.scrolled.abs() >= 1.0 {
            aiming.resize(&contents.view, std::mem::take(&mut surface.scrolled).signum() as i32);
        }
    } else {
        zoom *= 1.12_f32.powf(notches);
    }
    if zoom != 1.0 {
        surface.camera.zoom(zoom, response.hover_pos());
    }
}

fn press(
    key: Key,
    tab: Tab,
    contents: &TableContents,
    Tools { aiming, shelf, surface, requests, .. }: &mut Tools,
) {
    let map = contents.view.map;
    match key {
        Key::Escape if matches!(tab, Tab::Pieces | Tab::Overrule) => {
            if shelf.is_holding() {
                shelf.put_down()
            } else {
                shelf.chosen = None
            }
        }
        Key::Escape => aiming.aim_from(&contents.view, None),
        Key::Delete | Key::Backspace if tab == Tab::Pieces => {
            requests.extend(shelf.remove_chosen())
        }
        Key::Home => surface.camera.fit(),
        Key::Plus | Key::Equals => surface.camera.zoom(1.25, None),
        Key::Minus => surface.camera.zoom(0.8, None),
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

fn paint(
    painter: egui::Painter,
    (tab, pointer): (Tab, Option<Pos2>),
    contents: &TableContents,
    Tools { aiming, pins, brush, shelf, surface, simulator, .. }: &mut Tools,
) {
    let (view, canvas) =
        (&contents.view, &Canvas { painter, camera: &surface.camera, seconds: 0.0 });
    let pointed = pointer.map(cell_under);
    match (&surface.grip, pointed) {
        (&Some(Dragged::Pin(pin, from)), Some(to)) => {
            pins.refresh(contents, &pins::moved(contents, pin, (to.x - from.x, to.y - from.y)))
        }
        _ => pins.refresh(contents, &contents.extras.pins),
    }
    aiming.refresh(contents);
    let stroke =
        if let Some(Dragged::Stroke(stroke)) = &surface.grip { stroke } else { pointer.as_slice() };
    board::paint_map(
        canvas,
        view,
        contents.playback,
        (brush.picture(contents, stroke).as_ref(), &mut surface.backdrop),
    );
    if tab == Tab::Fight {
        simulator.paint(canvas, contents);
    }
    let is_aiming = tab == Tab::Areas && matches!(surface.grip, None | Some(Dragged::View));
    if let (Tab::Cover, Some(from)) = (tab, aiming.from.or(aiming.pointed)) {
        instruments::paint_cover(canvas, view, from.point().cell());
    }
    pins.paint_under(canvas, view);
    if is_aiming {
        aiming.paint_under(canvas, view);
    }
    let (fog, fog_key) = &mut surface.fog;
    if fog_key.replace(contents.key) != Some(contents.key) {
        fog.clear();
    }
    fog.paint(canvas, view);
    board::paint_auras(canvas, view, contents.playback);
    let ring = |at: Pos2| {
        canvas.painter.circle_stroke(
            canvas.at(at),
            canvas.scale() * 0.55,
            canvas.stroke(0.07, theme::GOLD),
        )
    };
    let mark = |place: Footprint| {
        if place.is_large() {
            canvas.frame(place, theme::GOLD)
        } else {
            ring(centre(place.first));
        }
    };
    let caster = aiming.from.and_then(|from| {
        if let Spot::Cell(cell) = from { view.standing_at(cell)?.footprint() } else { None }
    });
    match (tab, caster) {
        (Tab::Areas | Tab::Cover, Some(caster)) => mark(caster),
        (Tab::Areas | Tab::Ruler | Tab::Cover, _) => _ = aiming.from.map(spot_position).map(ring),
        (Tab::Map, _) => brush.paint(canvas, view.map, stroke),
        _ => shelf.chosen.and_then(|piece| contents.cells_of(piece)).into_iter().for_each(mark),
    }
    board::paint_tokens(canvas, view, contents.playback, contents.table_view);
    board::paint_labels(canvas, view, contents.playback, &[]);
    pins.paint_over(canvas);
    if is_aiming {
        aiming.paint_over(canvas, view, pointer.is_some());
    }
    if tab == Tab::Ruler {
        instruments::paint_ruler(canvas, view, aiming);
    }
    if let (&Some(Dragged::Piece(_, from)), Some(to)) = (&surface.grip, pointed) {
        canvas.arrow(
            canvas.at(centre(from)),
            canvas.at(centre(to)),
            canvas.stroke(0.07, theme::GOLD),
        );
    }
    let (piece, place) = match surface.grip {
        Some(Dragged::Piece(piece, from)) => {
            (Some(piece), pointed.and_then(|to| contents.dragged(piece, from, to)))
        }
        _ => (
            None,
            pointer
                .filter(|_| matches!(tab, Tab::Pieces | Tab::Overrule))
                .and_then(|pointer| shelf.place_for(contents, pointer)),
        ),
    };
    if let Some(place) = place {
        // While the players look, a red frame would tell of what is hidden there.
        let is_refused = view.viewer == Viewer::All && !contents.has_room(piece, place);
        canvas.frame(place, if is_refused { theme::HARM } else { theme::GOLD });
    }
}
