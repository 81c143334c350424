//! The GM's table: a scene to ask questions of. Nothing done here changes its file.

mod panel;
mod surface;

use std::{path::PathBuf, sync::Arc};

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, CentralPanel, Frame, LayerId, Margin, Panel, Ui, UiBuilder},
};

use super::{
    board::{Backdrop, Camera},
    playback::Playback,
    prospect::Prospect,
    theme,
};
use crate::{
    cli::save,
    content::Score,
    grid::{AreaError, Cell, Length, Map, Shape, Spot},
    picture::{scene_svg, svg_to_png},
    preview::{Probe, Reading, Template, Victim},
    rules::{Battle, View, Viewer},
    script::LevelFile,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_table);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instrument {
    Area,
    Ruler,
    Cover,
}

#[derive(Resource)]
pub struct GmTable {
    file: LevelFile,
    battle: Battle,
    instrument: Instrument,
    template: Template,
    from: Option<Spot>,
    /// Where the pointer last was on the map.
    pointed: Option<Spot>,
    /// Where it is aimed, while the pointer is free to ask why.
    held: Option<Spot>,
    at_corners: bool,
    /// The answer to the last probe, and that answer as the board draws it.
    answer: Option<(Probe, Result<Reading, AreaError>, Prospect)>,
    /// How many best aims have been gone through.
    best_shown: usize,
    /// What came of the last thing asked for.
    notice: String,
    camera: Camera,
    backdrop: Backdrop,
    tokens: Playback,
}

impl GmTable {
    pub fn new(file: LevelFile) -> Self {
        let (battle, mut camera) = (Battle::unstarted(&file.level), Camera::default());
        camera.fit();
        Self {
            tokens: Playback::new(&battle.view(Viewer::All)),
            template: Template::Plain(Shape::Burst(file.level.map.table.cell.times(3))),
            instrument: Instrument::Area,
            from: None,
            pointed: None,
            held: None,
            at_corners: false,
            answer: None,
            best_shown: 0,
            notice: String::new(),
            backdrop: Backdrop::default(),
            camera,
            battle,
            file,
        }
    }

    fn view(&self) -> View<'_> {
        self.battle.view(Viewer::All)
    }

    fn probe(&self) -> Option<Probe> {
        Some(Probe { template: self.template, from: self.from, at: self.held.or(self.pointed)? })
    }

    fn reading(&self) -> Option<&Reading> {
        self.answer.as_ref()?.1.as_ref().ok()
    }

    fn refresh(&mut self) {
        let Some(probe) = self
            .probe()
            .filter(|&probe| self.answer.as_ref().is_none_or(|(asked, ..)| *asked != probe))
        else {
            return;
        };
        let (view, mut prospect) = (self.view(), Prospect::default());
        let reading = probe.read(&view);
        if let Ok(reading) = &reading {
            (prospect.aim, prospect.victims) =
                (Some(reading.aim.clone()), Victim::all_of(&view, reading));
        }
        self.answer = Some((probe, reading, prospect));
    }

    /// The areas of the unit that things are aimed from.
    fn own_templates(&self) -> Vec<Template> {
        let (view, Some(Spot::Cell(cell))) = (self.view(), self.from) else { return Vec::new() };
        let skills = view.standing_at(cell).into_iter().flat_map(|unit| &unit.powers.skills);
        skills.flat_map(|&(power, score)| Template::all_of(view.library(), power, score)).collect()
    }

    /// A unit brings its first area with it.
    fn aim_from(&mut self, from: Option<Spot>) {
        (self.from, self.held, self.best_shown) = (from, None, 0);
        self.notice.clear();
        let own = self.own_templates();
        self.template =
            own.first().copied().filter(|_| !own.contains(&self.template)).unwrap_or(self.template);
    }

    /// By a cell, a Score or an extra point.
    fn resize(&mut self, step: i32) {
        let cell = self.file.level.map.table.cell;
        self.notice.clear();
        self.template = match self.template {
            Template::Plain(shape) => Template::Plain(shape.with_length(if step > 0 {
                shape.length().plus(cell).min(cell.times(200))
            } else {
                shape.length().less(cell).max(cell)
            })),
            Template::Power { power, mode, score } => {
                Template::Power { power, mode, score: score.plus(step).unwrap_or(score) }
            }
        };
    }

    fn turn(&mut self, degrees: f32) {
        let Some((from, at)) = self.from.zip(self.held.or(self.pointed)) else { return };
        let (dx, dy) = from.offset_to(at);
        let way = egui::vec2(dx as f32, dy as f32);
        // A direction is given by a far point, so that it can be fine.
        let reach = if self.template.shape(&self.file.level.library).is_centred() {
            way.length() / 2.0
        } else {
            60.0
        };
        let (way, start) =
            (egui::Vec2::angled(way.angle() + degrees.to_radians()) * reach, from.point().cell());
        let turned =
            Spot::Cell(Cell::new(start.x + way.x.round() as i32, start.y + way.y.round() as i32));
        self.held = Some(turned)
            .filter(|&turned| reach == 60.0 || self.file.level.map.holds(turned))
            .or(self.held);
    }

    fn show_best_aim(&mut self) {
        let best = Probe { template: self.template, from: self.from, at: Cell::new(0, 0).into() }
            .best_aims(&self.view());
        let place = self.best_shown % best.len().max(1);
        (self.instrument, self.best_shown) = (Instrument::Area, place + 1);
        self.held = best.get(place).map(|reading| reading.probe.at).or(self.held);
        self.notice = match best.get(place) {
            Some(reading) => format!(
                "Best aim {} of {}: at {}, with no ally caught.",
                place + 1,
                best.len(),
                reading.probe.at
            ),
            None => "No aim in range catches an enemy and spares every ally.".into(),
        };
    }

    fn change_map(&mut self, change: impl FnOnce(&mut Map)) {
        change(Arc::make_mut(&mut self.file.level.map));
        (self.battle, self.answer) = (Battle::unstarted(&self.file.level), None);
    }

    /// Into the current folder, under a name that is not taken.
    fn export(&self, ending: &str) -> Result<PathBuf, String> {
        let svg = scene_svg(&self.file, &self.view(), self.reading().ok_or("aim an area first")?)
            .map_err(|error| error.to_string())?;
        let bytes = if ending == "png" {
            svg_to_png(&svg).map_err(|error| error.to_string())?
        } else {
            svg.into_bytes()
        };
        let path = (1_u32..)
            .map(|number| PathBuf::from(format!("area-{number}.{ending}")))
            .find(|path| !path.exists())
            .unwrap_or_default();
        save(&path, &bytes).map(|()| path).map_err(|error| error.to_string())
    }

    fn plain_length(&self) -> Length {
        self.template.shape(&self.file.level.library).length().max(self.file.level.map.table.cell)
    }

    fn score(&self) -> Score {
        if let Template::Power { score, .. } = self.template { score } else { Score::LOWEST }
    }
}

fn draw_table(
    mut contexts: EguiContexts,
    window: Single<&Window, With<PrimaryWindow>>,
    mut table: ResMut<GmTable>,
) -> Result {
    let context = contexts.ctx_mut()?;
    theme::apply(context, egui::vec2(window.width(), window.height()));
    let builder =
        UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    let root = &mut Ui::new(context.clone(), "table".into(), builder);
    let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(10, 6));
    Panel::right("controls")
        .resizable(false)
        .exact_size(350.0)
        .frame(frame)
        .show(root, |ui| panel::show(ui, &mut table));
    Panel::bottom("status")
        .resizable(false)
        .exact_size(58.0)
        .frame(frame)
        .show(root, |ui| panel::show_status(ui, &table));
    CentralPanel::no_frame().show(root, |ui| surface::show(ui, &mut table));
    Ok(())
}
