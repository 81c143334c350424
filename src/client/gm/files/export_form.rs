//! The dialog that asks what a picture is to show, and of which part of the map.

use bevy::math::vec2;
use bevy_egui::egui::{
    self, Button, Color32, ColorImage, Context, DragValue, Modal, Rect, Sense, Stroke, StrokeKind,
    TextureHandle, TextureOptions, Ui,
};

use crate::{
    art::{cell_under, corner},
    client::{
        drawings::egui_image,
        forms::note,
        playback::Subject,
        theme,
        widgets::{heading, text},
    },
    grid::{Cell, Footprint},
    picture::{
        Crop, MOST_CELL_PIXELS, Picture, PictureError, PictureKind, PictureOptions, box_around,
        render,
    },
    preview::{Probe, Reading},
};

/// For the overview, in points.
const ROOM: egui::Vec2 = egui::vec2(600.0, 440.0);

/// All that a picture is made from.
#[derive(Clone)]
pub struct PictureSpec {
    pub subject: Subject,
    /// The aim that is held.
    pub aimed: Option<Probe>,
    pub options: PictureOptions,
}

impl PictureSpec {
    pub fn draw<T>(
        &self,
        finish: impl FnOnce(Picture) -> Result<T, PictureError>,
    ) -> Result<T, String> {
        let view = self.subject.view();
        let aimed: Option<Reading> = self.aimed.and_then(|probe| probe.read(&view).ok());
        let picture = Picture::new(&self.subject.extras, &view, aimed.as_ref(), self.options);
        picture.and_then(finish).map_err(|error| error.to_string())
    }
}

pub enum Answer {
    Png,
    Svg,
    /// Draw it again, for the players or for the GM.
    ForPlayers(bool),
    Cancel,
}

pub struct ExportForm {
    pub spec: PictureSpec,
    may_change_view: bool,
    overview: ColorImage,
    texture: Option<TextureHandle>,
    /// What the options come to, or why they come to no picture.
    outcome: Option<(PictureOptions, Result<(Footprint, u16), String>)>,
}

impl ExportForm {
    /// It draws the map, which is slow.
    pub fn new(spec: PictureSpec, may_change_view: bool) -> Result<Self, String> {
        let whole = PictureSpec { options: PictureOptions::default(), ..spec.clone() };
        let overview = egui_image(&whole.draw(|picture| render(&picture.overview(ROOM.x)?))?);
        Ok(Self { spec, may_change_view, overview, texture: None, outcome: None })
    }

    pub fn show(&mut self, context: &Context) -> Option<Answer> {
        let outcome = self.outcome();
        let dialog = Modal::new("export".into()).frame(theme::dialog()).show(context, |ui| {
            ui.label(text("Export a picture", theme::LARGE, theme::TEXT));
            let columns = |ui: &mut Ui| {
                self.show_overview(ui, outcome.as_ref().ok().map(|&(part, _)| part));
                ui.add_space(8.0);
                ui.vertical(|ui| {
                    ui.set_width(250.0);
                    self.show_choices(ui, &outcome)
                })
                .inner
            };
            ui.horizontal_top(columns).inner
        });
        if dialog.should_close() { Some(Answer::Cancel) } else { dialog.inner }
    }

    /// The part, and the pixels of a cell.
    fn outcome(&mut self) -> Result<(Footprint, u16), String> {
        let spec = &self.spec;
        self.outcome.take_if(|(options, _)| *options != spec.options);
        let measure = |picture: Picture| Ok((picture.part(), picture.cell_pixels()));
        self.outcome.get_or_insert_with(|| (spec.options, spec.draw(measure))).1.clone()
    }

    fn show_overview(&mut self, ui: &mut Ui, part: Option<Footprint>) {
        let cells = {
            let map = self.spec.subject.view().map;
            egui::vec2(map.width() as f32, map.height() as f32)
        };
        let scale = (ROOM / cells).min_elem();
        let (rect, response) = ui.allocate_exact_size(cells * scale, Sense::DRAG);
        let texture = self.texture.get_or_insert_with(|| {
            ui.ctx().load_texture("overview", self.overview.clone(), TextureOptions::LINEAR)
        });
        egui::Image::new(&*texture).paint_at(ui, rect);
        let ends =
            ui.input(|input| input.pointer.press_origin()).zip(response.interact_pointer_pos());
        if let Some((from, to)) = ends.filter(|_| response.dragged()) {
            let cell = |point: egui::Pos2| {
                let at = (rect.shrink(0.1).clamp(point) - rect.min) / scale;
                cell_under(vec2(at.x, at.y))
            };
            self.spec.options.crop =
                box_around([from, to].map(cell)).map_or(Crop::Whole, Crop::Cells);
        }
        let Some(Footprint { first, last }) = part else { return };
        let point = |cell: Cell| rect.min + egui::Vec2::from(corner(cell).to_array()) * scale;
        let chosen = Rect::from_min_max(point(first), point(last) + egui::Vec2::splat(scale));
        let painter = ui.painter_at(rect);
        let shade = Stroke::new(ROOM.x, Color32::from_black_alpha(150));
        painter.rect_stroke(chosen, 0.0, shade, StrokeKind::Outside);
        painter.rect_stroke(chosen, 0.0, Stroke::new(2.0, theme::GOLD), StrokeKind::Inside);
    }

    fn show_choices(
        &mut self,
        ui: &mut Ui,
        outcome: &Result<(Footprint, u16), String>,
    ) -> Option<Answer> {
        let (options, mut answer) = (&mut self.spec.options, None);
        heading(ui, "Picture");
        ui.radio_value(&mut options.kind, PictureKind::Handout, "Handout, with names and a legend");
        ui.radio_value(&mut options.kind, PictureKind::CleanMap, "Clean map, on the grid");
        ui.radio_value(&mut options.kind, PictureKind::AreasAlone, "Areas alone, transparent");
        let mut for_players = self.spec.subject.table_view.for_players;
        let only_seen = egui::Checkbox::new(&mut for_players, "Only what the party sees");
        if ui.add_enabled(self.may_change_view, only_seen).changed() {
            answer = Some(Answer::ForPlayers(for_players));
        }
        ui.add_space(10.0);
        heading(ui, "Part");
        ui.radio_value(&mut options.crop, Crop::Whole, "All of it");
        ui.radio_value(&mut options.crop, Crop::AroundAreas, "Around the areas");
        note(ui, "Or drag a box on the map.");
        ui.add_space(10.0);
        heading(ui, "Size");
        let usual = outcome.as_ref().map_or(100, |&(_, pixels)| pixels);
        let mut pixels = options.cell_pixels.unwrap_or(usual);
        let field =
            DragValue::new(&mut pixels).range(1..=MOST_CELL_PIXELS).suffix(" pixels a cell");
        if ui.add(field).changed() {
            options.cell_pixels = Some(pixels);
        }
        match outcome {
            Ok((Footprint { first, last }, _)) => {
                note(ui, &format!("{} by {} cells", last.x - first.x + 1, last.y - first.y + 1))
            }
            Err(why) => {
                _ = ui.label(text(format!("Not possible: {why}."), theme::SMALL, theme::HARM))
            }
        }
        ui.add_space(12.0);
        ui.horizontal(|ui| {
            for (label, is_possible, own) in [
                ("Save PNG...", outcome.is_ok(), Answer::Png),
                ("Save SVG...", outcome.is_ok(), Answer::Svg),
                ("Cancel", true, Answer::Cancel),
            ] {
                if ui.add_enabled(is_possible, Button::new(label)).clicked() {
                    answer = Some(own);
                }
            }
        });
        answer
    }
}
