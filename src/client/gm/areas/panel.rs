//! The Areas tab's panel: choosing a power or a shape, and its measures.

use std::{fmt::Display, str::FromStr};

use bevy_egui::egui::{Button, TextWrapMode, Ui};

use super::aiming::{Aiming, templates_of};
use crate::{
    client::{
        forms::{entry, list, note, parsed, row, stepper},
        gm::{TableContents, requests::Request},
        theme,
        widgets::text,
    },
    content::{AreaTemplate, PowerId, Score},
    grid::{Length, Shape},
    rules::View,
};

impl Aiming {
    pub fn show(&mut self, ui: &mut Ui, contents: &TableContents, requests: &mut Vec<Request>) {
        let (view, library) = (&contents.view, contents.view.library());
        if let Some(template) = self.choose(ui, view) {
            self.take_up(template);
            self.held = self.held.filter(|_| template.has_area(library));
        }
        let (template, grid) = (self.template(view), &view.map.grid);
        let has_area = template.has_area(library);
        let range = template.describe_range(library, grid).filter(|_| has_area);
        let range = range.map(|range| format!(", range {range}")).unwrap_or_default();
        ui.label(text(template.describe(library, grid) + &range, theme::BODY, theme::GLASS));
        let size = self.show_size(ui, view);
        let height = if has_area { self.show_height(ui, view) } else { Ok(()) };
        if let Err(why) = size.and(height) {
            requests.push(Request::Say(Err(why)));
        }
        ui.horizontal(|ui| {
            if ui.add_enabled(has_area, Button::new("Best aim (B)")).clicked() {
                requests.push(self.next_best_aim(view));
            }
            for (words, follows) in [("Pin it (P)", false), ("Pin to unit (U)", true)] {
                let pin = ui.add_enabled(has_area && self.held.is_some(), Button::new(words));
                let how = "Press the key while you aim an area, or first hold the aim with a right click.";
                if pin.on_disabled_hover_text(how).clicked() {
                    requests.push(self.pin(contents, follows));
                }
            }
        });
        ui.separator();
        if let Some(answer) = &self.answer {
            answer.show(ui, view);
        }
    }

    /// The caster's own powers, the plain shapes, and a list of every power.
    fn choose(&self, ui: &mut Ui, view: &View) -> Option<AreaTemplate> {
        let (library, grid, held) = (view.library(), &view.map.grid, self.template(view));
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for own in self.caster(view).map(|unit| templates_of(view, unit)).unwrap_or_default() {
                if ui.selectable_label(own.is_like(held), own.title(library)).clicked() {
                    chosen = Some(own);
                }
            }
        });
        let size =
            if held.has_area(library) { held.shape(library).size() } else { grid.cell.times(3) };
        let size = size.max(grid.cell);
        ui.horizontal_wrapped(|ui| {
            for (shape, name) in [
                (Shape::Burst(size), "Burst"),
                (Shape::Ring(size.half(), size), "Ring"),
                (Shape::Square(size), "Square"),
                (Shape::Cone(size, None), "Cone"),
                (Shape::Line(size, None), "Line"),
                (Shape::Run(size), "Wall"),
            ] {
                let is_held = held.is_like(AreaTemplate::Plain(shape));
                if ui.selectable_label(is_held, name).clicked() {
                    chosen = Some(if is_held { held } else { AreaTemplate::Plain(shape) });
                }
            }
        });
        let score = held.mode(library).map_or(Score::LOWEST, |(_, score)| score);
        let mut powers: Vec<PowerId> = (0..library.powers().len()).map(PowerId).collect();
        powers.sort_by_key(|&power| &library.power(power).name);
        let all = powers.into_iter().flat_map(|power| {
            AreaTemplate::all_of(library, power, score)
                .chain(AreaTemplate::ranges_of(library, power, score))
        });
        let any = ui.scope(|ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            list(ui, "power", "Any power", all.map(|any| (any, any.describe(library, grid))))
        });
        chosen.or(any.inner)
    }

    fn show_size(&mut self, ui: &mut Ui, view: &View) -> Result<(), String> {
        let template = self.template(view);
        let plain = if let AreaTemplate::Plain(shape) = template { Some(shape) } else { None };
        let name = match template.mode(view.library()) {
            None => "Size",
            Some((mode, _)) if mode.manifest.is_some() => "Extra",
            Some(_) => "Score",
        };
        let resized = row(ui, name, |ui| {
            if let Some(step) = stepper(ui) {
                self.resize(view, step);
            }
            let resized = plain.and_then(|shape| {
                let size = parsed(ui, "length", &shape.size(), 60.0, str::parse::<Length>)?;
                Some(size.map(|size| shape.with_size(size)))
            });
            ui.checkbox(&mut self.at_corners, "Corners (C)");
            resized
        });
        let reshaped = plain.and_then(|shape| show_second_measure(ui, shape));
        if let Some(shape) = resized.or(reshaped) {
            self.take_up(AreaTemplate::Plain(shape?.checked()?));
        }
        Ok(())
    }

    fn show_height(&mut self, ui: &mut Ui, view: &View) -> Result<(), String> {
        let typed = row(ui, "Height", |ui| {
            if let Some(step) = stepper(ui) {
                self.raise(view, step);
            }
            let height = self.height.map(|yards| Length::yards(yards.into()));
            optional(ui, "height", height, "that of its target")
        });
        let Some(height) = typed.transpose()? else { return Ok(()) };
        let (yards, ceiling) = (height.map(Length::whole_yards), view.scenario.ceiling);
        if yards > Some(ceiling) {
            return Err(format!("the ceiling is {ceiling} yd high"));
        }
        self.height = yards;
        Ok(())
    }
}

/// A ring's hole, a cone's angle or a line's width.
fn show_second_measure(ui: &mut Ui, shape: Shape) -> Option<Result<Shape, String>> {
    Some(match shape {
        Shape::Ring(inner, outer) => {
            row(ui, "Inner", |ui| parsed(ui, "inner", &inner, 60.0, str::parse::<Length>))?
                .map(|inner| Shape::Ring(inner, outer))
        }
        Shape::Cone(length, angle) => {
            row(ui, "Degrees", |ui| optional(ui, "angle", angle, "the scene's own cone"))?
                .map(|angle| Shape::Cone(length, angle))
        }
        Shape::Line(length, width) => {
            row(ui, "Width", |ui| optional(ui, "width", width, "the cells that it crosses"))?
                .map(|width| Shape::Line(length, width))
        }
        Shape::Burst(_) | Shape::Dome(_) | Shape::Square(_) | Shape::Run(_) => return None,
    })
}

/// A field that can be left empty, with a note of what that means.
fn optional<T: Display + FromStr<Err: Display>>(
    ui: &mut Ui,
    id: &str,
    current: Option<T>,
    if_empty: &str,
) -> Option<Result<Option<T>, String>> {
    let typed = entry(ui, id, &current.as_ref().map(T::to_string).unwrap_or_default(), 60.0);
    if current.is_none() {
        note(ui, if_empty);
    }
    let typed = typed?;
    let value = (!typed.trim().is_empty()).then(|| typed.parse::<T>()).transpose();
    Some(value.map_err(|why| format!("\"{typed}\" will not do: {why}")))
}
