//! The map of the GM's table: the mouse and keys over it, and what the instruments draw on it.

use bevy_egui::egui::{self, Align2, Key, PointerButton, Pos2, Response, Sense, Ui};

use super::{GmTable, Instrument};
use crate::{
    client::{
        board::{self, Canvas, centre},
        playback::{point_position, spot_position},
        theme,
        tools::cell_under,
    },
    grid::{Cell, Cover, Spot},
    picture::outline,
    rules::{View, Viewer},
};

/// The heat map reaches this many cells, so that a large map does not stall the window.
const HEAT_REACH: i64 = 30;

pub fn show(ui: &mut Ui, table: &mut GmTable) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
    table.camera.frame(response.rect, &table.file.level.map, 0.0);
    follow_mouse(ui, &response, table);
    follow_keys(ui, table);
    table.refresh();

    let (view, canvas) =
        (table.battle.view(Viewer::All), Canvas { painter, camera: &table.camera, seconds: 0.0 });
    board::paint_map(&canvas, &view, &table.tokens, (&table.file, &mut table.backdrop));
    let pointed = table.pointed.map(|spot| spot.point().cell());
    let answer = table.answer.as_ref().filter(|_| table.instrument == Instrument::Area);
    let answer = answer.and_then(|(_, reading, prospect)| Some((reading.as_ref().ok()?, prospect)));
    if let Some((reading, prospect)) = answer {
        board::paint_aim(&canvas, &view, prospect, theme::GLASS);
        let edge =
            outline(&view.map.table, reading).into_iter().map(|point| canvas.at(point.into()));
        canvas.painter.line(edge.collect(), canvas.stroke(0.04, theme::TEXT));
    }
    let origin = table.from.map(|from| from.point().cell());
    match (table.instrument, origin.or(pointed), pointed) {
        (Instrument::Cover, Some(from), _) => paint_cover(&canvas, &view, from),
        (Instrument::Ruler, Some(from), Some(to)) => {
            canvas.arrow(
                canvas.at(centre(from)),
                canvas.at(centre(to)),
                canvas.stroke(0.06, theme::GOLD),
            );
            let length = view.map.table.show(view.map.table.millicells_apart(from, to));
            canvas.plate(
                canvas.within(to, 0.5, 0.0),
                Align2::CENTER_BOTTOM,
                &length,
                theme::LARGE,
                theme::GOLD,
            );
        }
        _ => {}
    }
    board::paint_tokens(&canvas, &view, &table.tokens);
    if let Some(from) = table.from {
        canvas.painter.circle_stroke(
            canvas.at(spot_position(from)),
            canvas.scale() * 0.5,
            canvas.stroke(0.07, theme::GOLD),
        );
    }
    let Some((reading, prospect)) = answer else { return };
    board::paint_outcomes(&canvas, &view, prospect);
    if let Some(cell) = pointed.filter(|_| table.held.is_some() && response.hovered()) {
        canvas.region(&[cell], egui::Color32::TRANSPARENT, canvas.stroke(0.05, theme::TEXT));
        for (sample, blocked) in reading.explain(&view, cell).1 {
            let ends = [reading.area.eye, sample].map(|point| canvas.at(point_position(point)));
            canvas.painter.line_segment(
                ends,
                canvas.stroke(0.035, if blocked { theme::HARM } else { theme::GOOD }),
            );
        }
    }
}

fn follow_mouse(ui: &Ui, response: &Response, table: &mut GmTable) {
    if response.dragged() {
        table.camera.pan(response.drag_delta());
    }
    let Some(pointer) = response.hover_pos() else { return };
    let Pos2 { x, y } = table.camera.to_board(pointer);
    let spot = if table.at_corners {
        Spot::Corner(Cell::new(x.round() as i32, y.round() as i32))
    } else {
        cell_under(Pos2 { x, y }).into()
    };
    if table.file.level.map.holds(spot) {
        table.pointed = Some(spot);
        if response.clicked_by(PointerButton::Primary) {
            table.aim_from(Some(spot));
        }
    }
    if response.clicked_by(PointerButton::Secondary) {
        toggle_hold(table);
    }
    let (zoom, notches) = ui.input(|input| {
        let turned = |event: &egui::Event| match event {
            egui::Event::MouseWheel { delta, modifiers, .. }
                if !modifiers.command && delta.y != 0.0 =>
            {
                delta.y.signum() as i32
            }
            _ => 0,
        };
        (input.zoom_delta(), input.events.iter().map(turned).sum::<i32>())
    });
    if zoom != 1.0 {
        table.camera.zoom(zoom, Some(pointer));
    }
    if notches != 0 {
        table.resize(notches.signum());
    }
}

fn toggle_hold(table: &mut GmTable) {
    table.held = table.pointed.filter(|_| table.held.is_none());
    table.notice.clear();
}

fn follow_keys(ui: &Ui, table: &mut GmTable) {
    let pressed = |event: &egui::Event| {
        if let egui::Event::Key { key, pressed: true, .. } = event { Some(*key) } else { None }
    };
    let keys: Vec<Key> = ui.input(|input| input.events.iter().filter_map(pressed).collect());
    for key in keys.into_iter().filter(|_| !ui.ctx().text_edit_focused()) {
        match key {
            Key::Space => toggle_hold(table),
            Key::Escape => table.aim_from(None),
            Key::ArrowUp => table.resize(1),
            Key::ArrowDown => table.resize(-1),
            Key::ArrowLeft => table.turn(-15.0),
            Key::ArrowRight => table.turn(15.0),
            Key::B => table.show_best_aim(),
            Key::C => table.at_corners ^= true,
            Key::Home => table.camera.fit(),
            Key::Plus | Key::Equals => table.camera.zoom(1.25, None),
            Key::Minus => table.camera.zoom(0.8, None),
            Key::F => {
                let cell = table.pointed.map(|spot| spot.point().cell());
                table.change_map(|map| {
                    cell.and_then(|cell| map.door_named_by(cell))
                        .into_iter()
                        .for_each(|door| map.set_door(door, map.is_open(door) == Some(false)))
                });
            }
            _ => {}
        }
    }
}

pub fn cover_colour(cover: Cover) -> egui::Color32 {
    match cover {
        Cover::None => theme::GOOD,
        Cover::Half => theme::GOLD,
        Cover::ThreeQuarters => theme::HARM,
        Cover::Total => theme::NIGHT,
    }
}

fn paint_cover(canvas: &Canvas, view: &View, from: Cell) {
    let shown = canvas
        .visible_cells(view.map)
        .filter(|&cell| i64::from(cell.steps_to(from)) <= HEAT_REACH && view.map.has_room(cell));
    let covers: Vec<(Cell, Cover)> = shown.map(|cell| (cell, view.cover(from, cell))).collect();
    canvas.fill(covers.iter().map(|&(cell, cover)| {
        (
            canvas.rect(cell),
            theme::faded(cover_colour(cover), if cover == Cover::Total { 0.75 } else { 0.5 }),
        )
    }));
    for &(cell, _) in covers
        .iter()
        .filter(|&&(cell, cover)| cover != Cover::Total && !view.map.sees_occupant(from, cell))
    {
        canvas.cross(
            canvas.at(centre(cell)),
            canvas.scale() * 0.16,
            canvas.stroke(0.05, theme::TEXT),
        );
    }
}
