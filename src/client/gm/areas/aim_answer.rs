//! What the aim in hand comes to: whom it catches, in the panel and on the board.

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, Ui};

use crate::{
    client::{
        board::Marks,
        gm::ContentsKey,
        input::{aim_marks::mark_preview, click_preview::ClickPreview, finder::Finder},
        theme,
        widgets::{heading, sentence, text},
    },
    picture::outline,
    preview::{Odds, Probe, Reading, Ruler, explain_refusal},
    rules::{UnitOrThing, View},
    session::part_in_sight,
};

pub type Question = (ContentsKey, Probe);

pub struct AimAnswer {
    pub question: Question,
    /// `None` for a power with no area, and for an area that cannot be placed.
    pub reading: Option<Reading>,
    /// As the board draws it.
    preview: ClickPreview,
    /// It says whom the aim catches, but not yet what it does to them.
    awaits_odds: bool,
}

impl AimAnswer {
    pub fn new(view: &View, question @ (_, probe): Question) -> Self {
        let (mut reading, mut preview) = (None, ClickPreview::default());
        if probe.template.has_area(view.library()) {
            match probe.read(view) {
                Ok(whole) => {
                    let seen = reading.insert(part_in_sight(view, whole));
                    (preview.aim, preview.warnings) =
                        (Some(seen.aim.clone()), seen.warnings().collect());
                }
                Err(_) if probe.from.is_none() => preview.hint = "Click where it starts.".into(),
                Err(error) => preview.hint = sentence(&error.to_string()),
            }
        } else if let Some((aim, caster)) = probe.aim_without_area(view).zip(probe.unit(view)) {
            match aim {
                Ok(aim) => {
                    if is_landing(view, probe) {
                        preview
                            .arrivals
                            .push((UnitOrThing::Unit(caster.id), aim.at.point().cell()));
                    }
                    preview.aim = Some(aim);
                }
                Err(refusal) => preview.hint = sentence(&explain_refusal(view, caster, refusal)),
            }
        }
        if let Some(aim) = &preview.aim {
            preview.victims = probe.victims(view, aim, &Odds::NOTHING);
        }
        Self { question, reading, awaits_odds: preview.aim.is_some(), preview }
    }

    pub fn find_odds(&mut self, view: &View, finder: &mut Finder<Question, Odds>) {
        let probe = self.question.1;
        if self.awaits_odds
            && let Some(aim) = &self.preview.aim
            && let Some(odds) = finder.find(&self.question, || {
                let query = probe.query(view, aim);
                || Odds::of(query)
            })
        {
            (self.preview.victims, self.awaits_odds) = (probe.victims(view, aim, odds), false);
        }
    }

    pub fn show(&self, ui: &mut Ui, view: &View) {
        let ClickPreview { hint, warnings, victims, .. } = &self.preview;
        if !hint.is_empty() {
            ui.label(hint);
        }
        for warning in warnings {
            ui.label(text(warning, theme::BODY, theme::GOLD));
        }
        if let Some(reading) = &self.reading {
            let count = reading.area.cells.len();
            let cells = if count == 1 { "cell" } else { "cells" };
            heading(ui, &format!("{count} {cells}, {} caught", victims.len()));
        }
        for victim in victims {
            let side = view.unit(victim.unit).side();
            let colour = if victim.is_ally { theme::GOLD } else { theme::side(side) };
            ui.label(text(victim.summary(view), theme::BODY, colour));
        }
        if self.awaits_odds {
            ui.ctx().request_repaint();
        }
        ui.separator();
    }

    pub fn mark(&self, marks: &mut Marks, view: &View) {
        mark_preview(marks, view, &self.preview, theme::GLASS, Ruler::of_map(view.map));
        if let Some(reading) = &self.reading {
            mark_outline(marks, view, reading, theme::TEXT);
        }
    }
}

pub(super) fn is_landing(view: &View, probe: Probe) -> bool {
    probe.template.mode(view.library()).is_some_and(|(mode, _)| mode.target.is_landing())
}

pub(super) fn mark_outline(marks: &mut Marks, view: &View, reading: &Reading, colour: Color32) {
    for edge in outline(&view.map.grid, reading) {
        marks.line(Vec::from_iter(edge.into_iter().map(Vec2::from)), 0.5, colour);
    }
}
