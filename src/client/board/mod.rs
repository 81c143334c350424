//! The board: painting it layer by layer, and reading the mouse over it.

mod action;
mod auras;
mod backdrop;
mod camera;
mod canvas;
mod guides;
mod scenery;
mod terrain;
mod tokens;

pub use auras::{paint as paint_auras, paint_labels};
pub use backdrop::Backdrop;
use bevy_egui::egui::{PointerButton, Pos2, Rect, Sense, Ui, pos2};
pub use camera::Camera;
pub use canvas::Canvas;
pub use guides::{paint_aim, paint_over as paint_outcomes};
pub use tokens::{paint as paint_tokens, paint_badge};

use super::{
    controls::Action,
    fight::{Fight, Scene},
    intents::{Intent, Intents},
    playback::Playback,
    theme,
};
use crate::{
    content::Underlay,
    grid::{Cell, Map},
    rules::View,
    script::Bitmap,
};

/// The middle of a cell, in cells from the map's top left.
pub fn centre(cell: Cell) -> Pos2 {
    pos2(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
}

/// The board is a widget like the panels, so egui gives each click to one of them alone.
pub fn show(ui: &mut Ui, fight: &mut Fight, intents: &mut Intents) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let (in_hand, scripted) = (fight.in_hand(), fight.script.is_some());
    let Scene { view, hand, playback, camera, fog, readings, picture } = fight.scene();
    let (seconds, frame_seconds) = ui.input(|input| (input.time as f32, input.stable_dt));
    camera.frame(response.rect, view.map, frame_seconds);
    let canvas = Canvas { painter, camera, seconds };

    let (moved, scroll, pinch) = ui.input(|input| {
        (input.pointer.delta().length() > 0.0, input.smooth_scroll_delta.y, input.zoom_delta())
    });
    let pointer = response.hover_pos();
    if moved || response.clicked() || !hand.by_keys {
        intents.push(Intent::Point(pointer.map(|pointer| camera.to_board(pointer))));
    }
    if response.clicked_by(PointerButton::Primary) && !scripted {
        intents.push(Intent::Key(Action::Confirm));
    } else if response.clicked_by(PointerButton::Secondary) {
        intents.push(Intent::Back);
    } else if response.dragged() {
        intents.push(Intent::Pan(response.drag_delta()));
    }
    if pointer.is_some() && (scroll != 0.0 || pinch != 1.0) {
        intents.push(Intent::Zoom(pinch * (scroll * 0.003).exp(), pointer));
    }

    paint_map(&canvas, &view, playback, picture);
    fog.paint(&canvas, &view);
    if in_hand.is_some() {
        guides::paint_under(&canvas, &view, hand);
    }
    auras::paint(&canvas, &view, playback);
    guides::paint_cursor(&canvas, &view, in_hand, hand);
    tokens::paint(&canvas, &view, playback);
    auras::paint_labels(&canvas, &view, playback, readings);
    if in_hand.is_some() {
        guides::paint_over(&canvas, &view, &hand.prospect);
    }
    action::paint(&canvas, &view, playback);
}

/// The ground, the walls and the things.
pub fn paint_map(
    canvas: &Canvas,
    view: &View,
    playback: &Playback,
    (picture, backdrop): (Option<&(Underlay, Bitmap)>, &mut Backdrop),
) {
    canvas.painter.rect_filled(canvas.painter.clip_rect(), 0.0, theme::NIGHT);
    let whole = Rect::from_min_max(
        canvas.at(Pos2::ZERO),
        canvas.at(pos2(view.map.width() as f32, view.map.height() as f32)),
    );
    canvas.fill(picture.map(|_| (whole, theme::FLOOR)));
    terrain::paint_ground(canvas, view.map, backdrop.paint(canvas, view.map, picture));
    terrain::paint_walls(canvas, view.map);
    scenery::paint(canvas, view, playback);
}

/// A whole map, small, for the menu.
pub fn paint_thumbnail(
    ui: &Ui,
    rect: bevy_egui::egui::Rect,
    map: &Map,
    units: impl Iterator<Item = (Cell, crate::content::SideId)>,
) {
    let mut camera = Camera::default();
    camera.fit();
    camera.frame(rect, map, 0.0);
    let canvas = Canvas { painter: ui.painter_at(rect), camera: &camera, seconds: 0.0 };
    terrain::paint_ground(&canvas, map, false);
    terrain::paint_walls(&canvas, map);
    for (cell, side) in units {
        canvas.painter.add(tokens::outline(
            canvas.at(centre(cell)),
            canvas.scale() * 0.45,
            side,
            theme::side(side),
            bevy_egui::egui::Stroke::NONE,
        ));
    }
}
