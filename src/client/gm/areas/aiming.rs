//! The area or the power in hand, and aiming it.

use bevy::math::{Vec2, vec2};
use bevy_egui::egui::Key;

use super::aim_answer::{AimAnswer, Question, is_landing};
use crate::{
    art::position,
    client::{
        board::{Fill, Marks, OUT_OF_SIGHT},
        gm::{TableContents, requests::Request},
        input::{finder::Finder, placing::covered},
        theme,
    },
    content::{AreaTemplate, Pin, Tint},
    grid::{Cell, Shape, Spot},
    preview::{Odds, Probe, Reading},
    rules::{UnitView, View},
    session::is_out_of_sight,
};

#[derive(Default)]
pub struct Aiming {
    /// With none, a burst of three cells.
    template: Option<AreaTemplate>,
    pub from: Option<Spot>,
    /// The first cell of a caster's wall, once it is chosen.
    pub wall_start: Option<Spot>,
    /// Where the pointer last was on the map.
    pub pointed: Option<Spot>,
    /// Where it is aimed, while the pointer is free to ask why.
    pub held: Option<Spot>,
    /// In yards.
    pub height: Option<i32>,
    pub at_corners: bool,
    /// Nothing is drawn until the GM next takes an area up, so that one just pinned can be seen.
    pub is_put_away: bool,
    pub answer: Option<AimAnswer>,
    odds: Finder<Question, Odds>,
    /// The cells in the power's range, and what they were found for.
    range: Option<(Question, Vec<Cell>)>,
    /// How many best aims have been gone through.
    best_shown: usize,
}

/// A unit's powers that have an area, and then those that have only a range.
pub(super) fn templates_of(view: &View, unit: &UnitView) -> Vec<AreaTemplate> {
    let (library, skills) = (view.library(), unit.powers.skills.iter());
    let areas =
        skills.clone().flat_map(|&(power, score)| AreaTemplate::all_of(library, power, score));
    let ranges = skills.flat_map(|&(power, score)| AreaTemplate::ranges_of(library, power, score));
    areas.chain(ranges).collect()
}

impl Aiming {
    pub fn template(&self, view: &View) -> AreaTemplate {
        self.template.unwrap_or(AreaTemplate::Plain(Shape::Burst(view.map.grid.cell.times(3))))
    }

    pub fn take_up(&mut self, template: AreaTemplate) {
        (self.template, self.is_put_away, self.best_shown) = (Some(template), false, 0);
    }

    /// All that is chosen, before it is pointed anywhere.
    fn unaimed(&self, view: &View) -> Probe {
        let probe = Probe::new(self.template(view), self.from, Cell::new(0, 0).into());
        let height = self.height.filter(|_| probe.template.has_area(view.library()));
        Probe { height, ..probe }
    }

    pub fn caster<'s, 'a>(&self, view: &'s View<'a>) -> Option<&'s UnitView<'a>> {
        self.unaimed(view).unit(view)
    }

    /// Whether a unit has a wall in hand, which takes two points besides its own.
    fn raises_wall(&self, view: &View) -> bool {
        self.template(view).shape(view.library()).is_wall() && self.caster(view).is_some()
    }

    fn aimed_at(&self, view: &View, spot: Spot) -> Probe {
        if !self.raises_wall(view) {
            return Probe { at: spot, ..self.unaimed(view) };
        }
        let end = Spot::Cell(spot.point().cell());
        Probe { at: self.wall_start.unwrap_or(end), to: Some(end), ..self.unaimed(view) }
    }

    pub fn reading(&self) -> Option<&Reading> {
        self.answer.as_ref()?.reading.as_ref()
    }

    pub fn refresh(&mut self, contents: &TableContents) {
        self.wall_start = self.wall_start.filter(|_| self.raises_wall(&contents.view));
        let (view, at) = (&contents.view, self.held.or(self.pointed).filter(|_| !self.is_put_away));
        let question = at.map(|at| (contents.key, self.aimed_at(view, at)));
        if question != self.answer.as_ref().map(|answer| answer.question) {
            self.answer = question.map(|question| AimAnswer::new(view, question));
        }
        if let Some(answer) = &mut self.answer {
            answer.find_odds(view, &mut self.odds);
        }
        let question = (!self.is_put_away).then(|| (contents.key, self.unaimed(view)));
        if question != self.range.as_ref().map(|&(question, _)| question) {
            self.range = question.map(|question| (question, lit_range(view, question.1)));
        }
    }

    /// Picks the caster, or the start of its wall: any cell with no unit, or an enemy that it can reach.
    pub fn click(&mut self, view: &View, spot: Spot) {
        let cell = spot.point().cell();
        let is_reached = matches!(self.template(view), AreaTemplate::Plain(_))
            || self.range.as_ref().is_some_and(|(_, cells)| cells.contains(&cell));
        let starts_wall = |caster: &UnitView| {
            view.standing_at(cell).is_none_or(|unit| unit.opposes(caster) && is_reached)
        };
        if self.raises_wall(view) && !self.is_put_away && self.caster(view).is_some_and(starts_wall)
        {
            (self.wall_start, self.held) = (Some(cell.into()), None);
        } else {
            self.aim_from(view, Some(spot));
        }
    }

    /// Another unit brings its own powers. An empty cell keeps what is in hand.
    pub fn aim_from(&mut self, view: &View, from: Option<Spot>) {
        let (last, held) = (self.caster(view).map(|unit| unit.id), self.template(view));
        (self.from, self.held, self.wall_start) = (from, None, None);
        if let Some(unit) = self.caster(view).filter(|unit| Some(unit.id) != last) {
            let (own, library) = (templates_of(view, unit), view.library());
            let same = own.iter().find(|own| own.is_like(held));
            let plain = matches!(held, AreaTemplate::Plain(_)).then_some(held);
            let area = own.iter().find(|own| own.has_area(library));
            // A plain shape that the GM chose gives way only to another area.
            let chosen = plain.filter(|_| self.template.is_some() && area.is_none());
            self.template = chosen.or(same.or(own.first()).copied());
        }
        (self.is_put_away, self.best_shown) = (false, 0);
    }

    pub fn toggle_hold(&mut self) {
        (self.held, self.is_put_away) = (self.pointed.filter(|_| self.held.is_none()), false);
    }

    /// By a cell, a Score or an extra point.
    pub fn resize(&mut self, view: &View, step: i32) {
        let cell = view.map.grid.cell;
        let template = match self.template(view) {
            AreaTemplate::Plain(shape) if step > 0 => {
                AreaTemplate::Plain(shape.with_size(shape.size().plus(cell)))
            }
            AreaTemplate::Plain(shape) => {
                AreaTemplate::Plain(shape.with_size(shape.size().less(cell).max(cell)))
            }
            AreaTemplate::Power { power, mode, score } => {
                AreaTemplate::Power { power, mode, score: score.plus(step).unwrap_or(score) }
            }
        };
        self.take_up(template);
    }

    /// By a yard. Below the ground, it is aimed at whoever is there again.
    pub fn raise(&mut self, view: &View, step: i32) {
        let height = self.height.unwrap_or(0) + step;
        self.height = (height >= 0).then(|| height.min(view.scenario.ceiling));
    }

    fn turn(&mut self, view: &View, degrees: f32) {
        let Some((from, at)) = self.wall_start.or(self.from).zip(self.held.or(self.pointed)) else {
            return;
        };
        let (dx, dy) = from.offset_to(at);
        let is_placed = self.template(view).shape(view.library()).is_centred()
            || (self.raises_wall(view) && self.wall_start.is_none());
        let way = vec2(dx as f32, dy as f32);
        // A direction is given by a far point, so that it can be fine.
        let way = Vec2::from_angle(way.to_angle() + degrees.to_radians())
            * if is_placed { way.length() / 2.0 } else { 60.0 };
        let turned =
            Spot::Cell(from.point().cell()).shifted(way.x.round() as i32, way.y.round() as i32);
        self.held =
            Some(turned).filter(|&turned| !is_placed || view.map.holds(turned)).or(self.held);
    }

    pub fn next_best_aim(&mut self, view: &View) -> Request {
        let probe = self.unaimed(view);
        if !probe.template.has_area(view.library()) {
            return Request::Say(Err("only an area has a best aim".into()));
        }
        if self.from.is_none() && !probe.template.shape(view.library()).is_centred() {
            return Request::Say(Err("click the caster first".into()));
        }
        let best = probe.best_aims(view);
        let place = self.best_shown % best.len().max(1);
        (self.best_shown, self.is_put_away) = (place + 1, false);
        let Some(Probe { at, to, .. }) = best.get(place).map(|reading| reading.probe) else {
            return Request::Say(Err(
                "no aim in range catches an enemy and spares every ally".into()
            ));
        };
        (self.wall_start, self.held) = (to.map(|_| at), to.or(Some(at)));
        let aim = to.map_or(format!("at {at}"), |to| format!("from {at} to {to}"));
        let caught = best[place].caught_in_words(view);
        Request::Say(Ok(format!(
            "Best aim {} of {}: {aim}. It catches {caught}.",
            place + 1,
            best.len()
        )))
    }

    /// A pin that `follows` moves with the unit that it is centred on, or else with its caster.
    pub fn pin(&mut self, contents: &TableContents, follows: bool) -> Request {
        let Some(&Reading { probe, shape, .. }) = self.reading() else {
            return Request::Say(Err("aim an area first".into()));
        };
        let (view, pins) = (&contents.view, &contents.extras.pins);
        let Probe { template, from, at, to, height } = probe;
        let label = match template {
            AreaTemplate::Power { power, .. } => view.library().power(power).name.clone(),
            AreaTemplate::Plain(_) => format!("Area {}", pins.len() + 1),
        };
        let colour = Tint::FOR_PINS
            .into_iter()
            .min_by_key(|&tint| pins.iter().filter(|pin| pin.colour == tint).count())
            .unwrap_or_default();
        let mut pin =
            Pin { label, template, from, at, colour, hidden: false, to, height, unit: None };
        if follows {
            let centre = view.standing_at(at.point().cell()).filter(|_| shape.is_centred());
            let unit = centre.or(probe.unit(view));
            match unit.and_then(|unit| probe.pinned_to(view, unit, pin)) {
                Some(following) => pin = following,
                None => return Request::Say(Err("aim it at a unit, or from one".into())),
            }
        }
        (self.held, self.wall_start, self.is_put_away) = (None, None, true);
        Request::Pins([&pins[..], &[pin]].concat())
    }

    pub fn press(&mut self, key: Key, contents: &TableContents, requests: &mut Vec<Request>) {
        let view = &contents.view;
        match key {
            Key::Space => self.toggle_hold(),
            Key::ArrowUp => self.resize(view, 1),
            Key::ArrowDown => self.resize(view, -1),
            Key::ArrowLeft => self.turn(view, -15.0),
            Key::ArrowRight => self.turn(view, 15.0),
            Key::PageUp => self.raise(view, 1),
            Key::PageDown => self.raise(view, -1),
            Key::B => requests.push(self.next_best_aim(view)),
            Key::C => self.at_corners ^= true,
            Key::P => requests.push(self.pin(contents, false)),
            Key::U => requests.push(self.pin(contents, true)),
            _ => {}
        }
    }

    pub fn advice(&self, view: &View) -> String {
        let asked = self.reading().zip(self.pointed).filter(|_| self.held.is_some());
        match asked {
            Some((_, spot)) if is_out_of_sight(view, spot.point().cell()) => OUT_OF_SIGHT,
            Some((reading, spot)) => return reading.explain(view, spot.point().cell()).0,
            _ if self.is_put_away => {
                "Drag a pinned area by its dot to move it. Click a caster to aim another."
            }
            _ if self.from.is_none() => "Click the caster, or the cell that it comes from.",
            _ if self.wall_start.is_some() => {
                "Point to where the wall ends. Right click holds it, and a click starts it elsewhere."
            }
            _ if self.raises_wall(view) => "Click where the wall starts. Esc lets go of the caster.",
            _ if !self.template(view).has_area(view.library()) => {
                "The lit cells are in its reach. Point at one to see what it would do."
            }
            _ => "Point to aim. Right click holds the aim, to ask why of any cell, or to export it.",
        }
        .into()
    }

    /// `asks_why` is whether the pointer is on the map.
    pub fn mark(&self, marks: &mut Marks, view: &View, asks_why: bool) {
        if let Some((_, cells)) = &self.range {
            marks.cells(&cells[..], Fill::RANGE, theme::PSI);
        }
        let Some(answer) = &self.answer else { return };
        answer.mark(marks, view);
        let asked = self.pointed.filter(|_| self.held.is_some() && asks_why);
        let cell =
            asked.map(|spot| spot.point().cell()).filter(|&cell| !is_out_of_sight(view, cell));
        let Some((reading, cell)) = answer.reading.as_ref().zip(cell) else { return };
        marks.cells([cell], Fill::OUTLINE, theme::TEXT);
        for (sample, blocked) in reading.explain(view, cell).1 {
            let ends = [reading.area.eye, sample].map(position);
            if blocked {
                marks.dashes(ends, 0.5, theme::HARM)
            } else {
                marks.line(ends, 0.5, theme::GOOD)
            }
        }
    }
}

/// As much of it as the viewer sees. For a teleport, it is all the cells that the caster could fill.
fn lit_range(view: &View, probe: Probe) -> Vec<Cell> {
    let mut cells = probe.range(view);
    if let Some(caster) = probe.unit(view).filter(|_| is_landing(view, probe)) {
        cells = covered(caster.body.size, cells);
    }
    cells.retain(|&cell| !is_out_of_sight(view, cell));
    cells
}

#[cfg(test)]
mod tests;
