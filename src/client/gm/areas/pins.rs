//! The areas that are pinned to the table.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{Button, TextWrapMode, Ui, vec2};

use super::aim_answer::mark_outline;
use crate::{
    art::{cell_under, centre, position},
    client::{
        board::{Fill, Label, Marks},
        forms::{entry, list, note, row},
        gm::{ContentsKey, TableContents, requests::Request},
        theme,
        widgets::heading,
    },
    content::{Pin, Tint},
    grid::Spot,
    preview::{Probe, Reading},
    rules::{UnitView, View, Viewer},
    session::{is_out_of_sight, pin_in_sight},
};

#[derive(Default)]
pub struct Pinboard {
    /// For each pin, its area and that area's handle, unless it cannot be placed or seen.
    readings: Vec<Option<(Reading, Spot)>>,
    read_for: Option<(ContentsKey, Vec<Pin>)>,
}

/// A burst or a wall with a caster keeps it, and anything else moves as a whole.
pub fn moved(contents: &TableContents, place: usize, (dx, dy): (i32, i32)) -> Vec<Pin> {
    let mut pins = contents.extras.pins.clone();
    if let Some(pin) = pins.get_mut(place) {
        let keeps_origin =
            pin.template.shape(contents.view.library()).is_centred() || pin.to.is_some();
        pin.from = pin.from.map(|from| if keeps_origin { from } else { from.shifted(dx, dy) });
        (pin.at, pin.to) = (pin.at.shifted(dx, dy), pin.to.map(|to| to.shifted(dx, dy)));
    }
    pins
}

impl Pinboard {
    pub fn refresh(&mut self, contents: &TableContents, pins: &[Pin]) {
        if self.read_for.as_ref().is_none_or(|(key, read)| *key != contents.key || read != pins) {
            let read = |pin: &Pin| {
                let reading = pin_in_sight(&contents.view, pin)?;
                let handle = reading.handle();
                Some((reading, handle))
            };
            (self.readings, self.read_for) =
                (pins.iter().map(read).collect(), Some((contents.key, pins.to_vec())));
        }
    }

    fn shown(&self) -> impl Iterator<Item = (usize, &Pin, &Reading, Vec2)> {
        let pins = self.read_for.iter().flat_map(|(_, pins)| pins).zip(&self.readings).enumerate();
        pins.filter_map(|(place, (pin, read))| {
            read.as_ref()
                .filter(|_| !pin.hidden)
                .map(|(reading, handle)| (place, pin, reading, position(handle.point())))
        })
    }

    /// The pin whose dot is at a point of the board. One that follows a unit has no dot, and moves with that.
    pub fn handle_at(&self, point: Vec2) -> Option<usize> {
        self.shown()
            .filter(|(_, pin, _, handle)| pin.unit.is_none() && handle.distance(point) < 0.3)
            .last()
            .map(|(place, ..)| place)
    }

    /// Where the last pin that is shown lies, and whom it catches.
    pub fn last_answer(&self, view: &View) -> Option<(Vec2, String)> {
        let (_, pin, reading, handle) = self.shown().last()?;
        let name = if pin.label.is_empty() { "The pinned area" } else { &pin.label };
        Some((handle, format!("{name} catches {}.", reading.caught_in_words(view))))
    }

    pub fn mark(&self, marks: &mut Marks, view: &View) {
        for (_, pin, reading, handle) in self.shown() {
            let colour = theme::hex(pin.colour.rgb());
            marks.cells(&reading.aim.cells[..], Fill::AREA, theme::faded(colour, 0.8));
            mark_outline(marks, view, reading, theme::faded(colour, 0.6));
            if !is_out_of_sight(view, cell_under(handle)) {
                if pin.unit.is_none() {
                    marks.sign_in_air("marks/dot", handle, Vec2::splat(0.4), colour);
                }
                Self::label(marks, pin, handle);
            }
        }
    }

    /// Lightly enough to go over a fight that is being played.
    pub fn mark_edges(&self, marks: &mut Marks) {
        for (_, pin, reading, _) in self.shown() {
            marks.cells(&reading.aim.cells[..], Fill::OUTLINE, theme::hex(pin.colour.rgb()));
            Self::label(
                marks,
                pin,
                reading.aim.cells.first().copied().map(centre).unwrap_or_default(),
            );
        }
    }

    fn label(marks: &mut Marks, pin: &Pin, over: Vec2) {
        if !pin.label.is_empty() {
            marks.label(
                Label::words(&pin.label, theme::hex(pin.colour.rgb()))
                    .above(Rect::from_center_size(over, Vec2::ONE)),
            );
        }
    }

    pub fn show(&self, ui: &mut Ui, contents: &TableContents, requests: &mut Vec<Request>) {
        let (view, mut pins, mut gone) = (&contents.view, contents.extras.pins.clone(), None);
        let listed = pins.iter_mut().enumerate().filter(|&(place, _)| {
            view.viewer == Viewer::All || self.shown().any(|(shown, ..)| shown == place)
        });
        for (count, (place, pin)) in listed.enumerate() {
            if count == 0 {
                heading(ui, "Pinned");
            }
            ui.horizontal(|ui| {
                let swatch = ui.add(
                    Button::new("").fill(theme::hex(pin.colour.rgb())).min_size(vec2(22.0, 20.0)),
                );
                if swatch
                    .on_hover_text(format!("{:?}. Click for another colour.", pin.colour))
                    .clicked()
                {
                    pin.colour = Tint::FOR_PINS[(pin.colour as usize + 1) % Tint::FOR_PINS.len()];
                }
                pin.label =
                    entry(ui, ("label", place), &pin.label, 140.0).unwrap_or(pin.label.clone());
                ui.checkbox(&mut pin.hidden, "Hide");
                if ui.button("Remove").clicked() {
                    gone = Some(place);
                }
            });
            if let Some(following) = choose_unit(ui, view, place, pin) {
                *pin = following;
            }
            let reading = self.readings.get(place).and_then(Option::as_ref);
            let probe = reading.map_or(Probe::as_written(pin), |(own, _)| own.probe);
            note(ui, &format!("{}.", probe.describe(view)));
            ui.label(reading.map_or("It cannot be placed there.".into(), |(reading, _)| {
                format!("It catches {}.", reading.caught_in_words(view))
            }));
        }
        if let Some(place) = gone {
            pins.remove(place);
        }
        if pins != contents.extras.pins {
            requests.push(Request::Pins(pins));
        }
    }
}

/// The pin as it would be, once the GM chooses whom it follows.
fn choose_unit(ui: &mut Ui, view: &View, place: usize, pin: &Pin) -> Option<Pin> {
    let followed = pin.unit.as_ref().and_then(|id| view.unit_called(id));
    let units = view.units.iter().filter(|unit| unit.is_seen() && unit.at.is_some());
    let name = |unit: Option<&UnitView>| unit.map_or("Nobody", UnitView::name).to_owned();
    let choices = [None].into_iter().chain(units.map(Some)).map(|unit| (unit, name(unit)));
    let chosen = row(ui, "Follows", |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        list(ui, ("follows", place), name(followed), choices)
    })?;
    match (chosen, Probe::of_pin(view, pin)) {
        // An area that is off the map can still go to another unit.
        (Some(unit), probe) => {
            probe.unwrap_or(Probe::as_written(pin)).pinned_to(view, unit, pin.clone())
        }
        (None, probe) => Some(probe?.pinned(pin.clone())),
    }
}
