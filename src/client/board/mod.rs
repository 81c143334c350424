//! The board: painting it layer by layer, and reading the mouse over it.

mod action;
mod auras;
mod backdrop;
mod camera;
mod canvas;
mod figures;
mod flavour;
mod guides;
mod outlook;
mod scenery;
mod terrain;
mod tokens;

pub use auras::{paint as paint_auras, paint_labels};
pub use backdrop::Backdrop;
use bevy_egui::egui::{PointerButton, Pos2, Rect, Sense, Ui, Vec2, pos2};
pub use camera::Camera;
pub use canvas::Canvas;
pub use guides::{paint_aim, paint_over as paint_outcomes};
pub use outlook::cover_sign;
pub use tokens::{outline as side_outline, paint as paint_tokens, paint_badge};

use super::{
    fight::{BoardScene, Fight},
    input::{
        controls::Action,
        handling::{InputQueue, PlayerInput},
    },
    playback::Playback,
    theme,
};
use crate::{
    content::{Level, MapPicture, SideId},
    grid::{Cell, Footprint},
    rules::{Battle, View, Viewer},
    session::TableView,
    storage::Bitmap,
};

/// The middle of a cell, in cells from the map's top left.
pub fn centre(cell: Cell) -> Pos2 {
    pos2(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
}

/// As [`centre`], of all the cells of a body.
pub fn middle_of(place: Footprint) -> Pos2 {
    centre(place.first).lerp(centre(place.last), 0.5)
}

/// The board is a widget like the panels, so egui gives each click to one of them alone.
pub fn show(ui: &mut Ui, fight: &mut Fight, inputs: &mut InputQueue) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let (in_hand, scripted) = (fight.in_hand(), fight.script.is_some() || fight.replay.is_some());
    let (seconds, marker) = (fight.clock, fight.prompt().and_then(|prompt| prompt.place));
    let table_view = fight.session.table_view;
    let BoardScene { view, selection, playback, camera, fog, readings, picture } = fight.scene();

    camera.frame(response.rect, view.map, ui.input(|input| input.stable_dt.min(0.1)));
    let canvas = Canvas { painter, camera, seconds };

    let (moved, scroll, pinch) = ui.input(|input| {
        (input.pointer.delta().length() > 0.0, input.smooth_scroll_delta.y, input.zoom_delta())
    });
    let pointer = response.hover_pos();
    if moved || response.clicked() || !selection.by_keys {
        inputs.push(PlayerInput::Point(pointer.map(|pointer| camera.to_board(pointer))));
    }
    if response.clicked_by(PointerButton::Primary) && !scripted {
        inputs.push(PlayerInput::Key(Action::Confirm));
    } else if response.clicked_by(PointerButton::Secondary) {
        inputs.push(PlayerInput::Back);
    } else if response.dragged() {
        inputs.push(PlayerInput::Pan(response.drag_delta()));
    }
    if pointer.is_some() && (scroll != 0.0 || pinch != 1.0) {
        inputs.push(PlayerInput::Zoom(pinch * (scroll * 0.003).exp(), pointer));
    }

    paint_map(&canvas, &view, playback, picture);
    if in_hand.is_some() && fog.is_thick {
        // Thick fog covers the lit cells too, since their shape gives walls away.
        guides::paint_under(&canvas, &view, selection);
    }
    fog.paint(&canvas, &view);
    if in_hand.is_some() && !fog.is_thick {
        guides::paint_under(&canvas, &view, selection);
    }
    auras::paint(&canvas, &view, playback);
    guides::paint_cursor(&canvas, &view, in_hand, selection);
    tokens::paint(&canvas, &view, playback, table_view);
    auras::paint_labels(&canvas, &view, playback, readings);
    if let Some(place) = marker {
        guides::paint_marker(&canvas, place);
    }
    if in_hand.is_some() {
        for (place, threats) in selection.preview.outlook.iter() {
            outlook::paint(&canvas, *place, threats);
        }
        guides::paint_over(&canvas, &view, &selection.preview);
    }

    action::paint(&canvas, &view, playback);
}

/// The ground, the walls and the things.
pub fn paint_map(
    canvas: &Canvas,
    view: &View,
    playback: &Playback,
    (picture, backdrop): (Option<&(MapPicture, Bitmap)>, &mut Backdrop),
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

/// A level as its first side finds it, to be looked at in a menu.
pub struct Diorama {
    battle: Battle,
    viewer: Viewer,
}

impl Diorama {
    pub fn of(level: &Level) -> Self {
        Self {
            battle: Battle::at_first_sight(level),
            viewer: if level.units.is_empty() { Viewer::All } else { Viewer::Side(SideId(0)) },
        }
    }

    pub fn show(&self, ui: &mut Ui, size: Vec2) {
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        let (view, mut camera) = (self.battle.view(self.viewer), Camera::default());
        camera.fit();
        camera.frame(rect, view.map, 0.0);
        let (canvas, playback) = (
            Canvas { painter: ui.painter_at(rect), camera: &camera, seconds: 0.0 },
            Playback::settled(&view),
        );
        paint_map(&canvas, &view, &playback, (None, &mut Backdrop::default()));
        tokens::paint(&canvas, &view, &playback, TableView::default());
    }
}
