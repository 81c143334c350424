//! The area in hand: choosing it, aiming it, and whom it catches.

use bevy::math::{Vec2, vec2};
use bevy_egui::egui::{Button, Color32, Key, Ui};

use super::{ContentsKey, TableContents, requests::Request};
use crate::{
    art::position,
    client::{
        board::{Fill, Marks, OUT_OF_SIGHT},
        forms::{list, parsed, row, stepper},
        input::{aim_marks::mark_preview, click_preview::ClickPreview, finder::Finder},
        theme,
        widgets::{heading, sentence, text},
    },
    content::{AreaTemplate, Pin, PowerId, Score, Tint},
    grid::{AreaError, Cell, Length, Shape, Spot},
    picture::outline,
    preview::{Odds, Probe, Reading, Ruler, Victim},
    rules::View,
    session::{is_out_of_sight, part_in_sight},
};

type AimAnswer = ((ContentsKey, Probe), Result<Reading, AreaError>, ClickPreview);

#[derive(Default)]
pub(super) struct Aiming {
    /// With none, a burst of three cells.
    template: Option<AreaTemplate>,
    pub from: Option<Spot>,
    /// Where the pointer last was on the map.
    pub pointed: Option<Spot>,
    /// Where it is aimed, while the pointer is free to ask why.
    pub held: Option<Spot>,
    pub at_corners: bool,
    /// Nothing is drawn until the GM next takes an area up, so that one just pinned can be seen.
    pub is_put_away: bool,
    /// The answer to the last probe, and that answer as the board draws it.
    answer: Option<AimAnswer>,
    odds: Finder<(ContentsKey, Probe), Odds>,
    /// The answer says whom the area catches, but not yet what it does to them.
    awaits_odds: bool,
    /// How many best aims have been gone through.
    best_shown: usize,
}

fn show_victims(ui: &mut Ui, view: &View, victims: &[Victim]) {
    for victim in victims {
        let colour =
            if victim.is_ally { theme::GOLD } else { theme::side(view.unit(victim.unit).side()) };
        ui.label(text(victim.summary(view), theme::BODY, colour));
    }
}

impl Aiming {
    fn template(&self, view: &View) -> AreaTemplate {
        self.template.unwrap_or(AreaTemplate::Plain(Shape::Burst(view.map.grid.cell.times(3))))
    }

    fn take_up(&mut self, template: AreaTemplate) {
        (self.template, self.is_put_away, self.best_shown) = (Some(template), false, 0);
    }

    pub fn reading(&self) -> Option<&Reading> {
        self.answer.as_ref()?.1.as_ref().ok()
    }

    pub fn refresh(&mut self, contents: &TableContents) {
        let (view, at) = (&contents.view, self.held.or(self.pointed).filter(|_| !self.is_put_away));
        let asked = at
            .map(|at| (contents.key, Probe { template: self.template(view), from: self.from, at }));
        if asked != self.answer.as_ref().map(|&(asked, ..)| asked) {
            self.answer = asked.map(|asked| {
                let (reading, mut preview) = (
                    asked.1.read(view).map(|reading| part_in_sight(view, reading)),
                    ClickPreview::default(),
                );
                if let Ok(reading) = &reading {
                    (preview.aim, preview.victims) =
                        (Some(reading.aim.clone()), reading.victims_by(view, &Odds::NOTHING));
                }
                (asked, reading, preview)
            });
            self.awaits_odds = self.reading().is_some();
        }
        if self.awaits_odds
            && let Some((asked, Ok(reading), preview)) = &mut self.answer
            && let Some(odds) = self.odds.find(asked, || {
                let query = reading.query(view);
                || Odds::of(query)
            })
        {
            (preview.victims, self.awaits_odds) = (reading.victims_by(view, odds), false);
        }
    }

    /// The areas of the unit that things are aimed from.
    fn own_templates(&self, view: &View) -> Vec<AreaTemplate> {
        let Some(Spot::Cell(cell)) = self.from else { return Vec::new() };
        let skills = view.standing_at(cell).into_iter().flat_map(|unit| &unit.powers.skills);
        skills
            .flat_map(|&(power, score)| AreaTemplate::all_of(view.library(), power, score))
            .collect()
    }

    /// A unit brings its first area with it.
    pub fn aim_from(&mut self, view: &View, from: Option<Spot>) {
        (self.from, self.held) = (from, None);
        let (own, held) = (self.own_templates(view), self.template(view));
        self.take_up(own.first().copied().filter(|_| !own.contains(&held)).unwrap_or(held));
    }

    pub fn toggle_hold(&mut self) {
        (self.held, self.is_put_away) = (self.pointed.filter(|_| self.held.is_none()), false);
    }

    /// By a cell, a Score or an extra point.
    pub fn resize(&mut self, view: &View, step: i32) {
        let cell = view.map.grid.cell;
        self.take_up(match self.template(view) {
            AreaTemplate::Plain(shape) if step > 0 => {
                AreaTemplate::Plain(shape.with_length(shape.length().plus(cell)))
            }
            AreaTemplate::Plain(shape) => {
                AreaTemplate::Plain(shape.with_length(shape.length().less(cell).max(cell)))
            }
            AreaTemplate::Power { power, mode, score } => {
                AreaTemplate::Power { power, mode, score: score.plus(step).unwrap_or(score) }
            }
        });
    }

    fn turn(&mut self, view: &View, degrees: f32) {
        let Some((from, at)) = self.from.zip(self.held.or(self.pointed)) else { return };
        let (dx, dy) = from.offset_to(at);
        let (way, is_centred) =
            (vec2(dx as f32, dy as f32), self.template(view).shape(view.library()).is_centred());
        // A direction is given by a far point, so that it can be fine.
        let way = Vec2::from_angle(way.to_angle() + degrees.to_radians())
            * if is_centred { way.length() / 2.0 } else { 60.0 };
        let turned =
            Spot::Cell(from.point().cell()).shifted(way.x.round() as i32, way.y.round() as i32);
        self.held =
            Some(turned).filter(|&turned| !is_centred || view.map.holds(turned)).or(self.held);
    }

    fn next_best_aim(&mut self, view: &View) -> Request {
        let best =
            Probe { template: self.template(view), from: self.from, at: Cell::new(0, 0).into() }
                .best_aims(view);
        let place = self.best_shown % best.len().max(1);
        (self.best_shown, self.is_put_away) = (place + 1, false);
        self.held = best.get(place).map(|reading| reading.probe.at).or(self.held);
        let found = best.get(place).map(|reading| {
            format!(
                "Best aim {} of {}: at {}, with no ally caught.",
                place + 1,
                best.len(),
                reading.probe.at
            )
        });
        Request::Say(found.ok_or("no aim in range catches an enemy and spares every ally".into()))
    }

    fn pin(&mut self, contents: &TableContents) -> Request {
        let Some(Probe { template, from, at }) = self.reading().map(|reading| reading.probe) else {
            return Request::Say(Err("aim an area first".into()));
        };
        let (pins, library) = (&contents.extras.pins, contents.view.library());
        let label = match template {
            AreaTemplate::Power { power, .. } => library.power(power).name.clone(),
            AreaTemplate::Plain(_) => format!("Area {}", pins.len() + 1),
        };
        let colour = Tint::FOR_PINS
            .into_iter()
            .min_by_key(|&tint| pins.iter().filter(|pin| pin.colour == tint).count())
            .unwrap_or_default();
        (self.held, self.is_put_away) = (None, true);
        Request::Pins(
            [&pins[..], &[Pin { label, template, from, at, colour, hidden: false }]].concat(),
        )
    }

    pub fn press(&mut self, key: Key, contents: &TableContents, requests: &mut Vec<Request>) {
        let view = &contents.view;
        match key {
            Key::Space => self.toggle_hold(),
            Key::ArrowUp => self.resize(view, 1),
            Key::ArrowDown => self.resize(view, -1),
            Key::ArrowLeft => self.turn(view, -15.0),
            Key::ArrowRight => self.turn(view, 15.0),
            Key::B => requests.push(self.next_best_aim(view)),
            Key::C => self.at_corners ^= true,
            Key::P => requests.push(self.pin(contents)),
            _ => {}
        }
    }

    pub fn advice(&self, view: &View) -> String {
        match (self.reading().zip(self.pointed).filter(|_| self.held.is_some()), self.from) {
            (Some((_, spot)), _) if is_out_of_sight(view, spot.point().cell()) => {
                OUT_OF_SIGHT.into()
            }
            (Some((reading, spot)), _) => reading.explain(view, spot.point().cell()).0,
            _ if self.is_put_away => {
                "Drag a pinned area by its dot to move it. Click a caster to aim another.".into()
            }
            (None, Some(_)) => {
                "Point to aim. Right click holds the aim, to ask why of any cell, or to export it."
                    .into()
            }
            (None, None) => "Click the caster, or the cell that it comes from.".into(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, contents: &TableContents, requests: &mut Vec<Request>) {
        let (view, library, rules) =
            (&contents.view, contents.view.library(), &contents.view.map.grid);
        let before = self.template(view);
        let (mut template, length) = (before, before.shape(library).length().max(rules.cell));
        let score = before.mode(library).map_or(Score::LOWEST, |(_, score)| score);
        ui.horizontal_wrapped(|ui| {
            for own in self.own_templates(view) {
                self.is_put_away &=
                    !ui.selectable_value(&mut template, own, own.name(library)).clicked();
            }
        });
        ui.horizontal(|ui| {
            for (shape, name) in [
                (Shape::Burst(length), "Burst"),
                (Shape::Cone(length), "Cone"),
                (Shape::Line(length), "Line"),
                (Shape::Run(length), "Wall"),
            ] {
                self.is_put_away &=
                    !ui.selectable_value(&mut template, AreaTemplate::Plain(shape), name).clicked();
            }
            let all = (0..library.powers().len())
                .flat_map(|power| AreaTemplate::all_of(library, PowerId(power), score));
            template =
                list(ui, "power", "Any power", all.map(|any| (any, any.describe(library, rules))))
                    .unwrap_or(template);
        });
        ui.label(text(template.describe(library, rules), theme::BODY, theme::GLASS));
        let step = row(ui, "Size", |ui| {
            let step = stepper(ui);
            if let AreaTemplate::Plain(shape) = template {
                match parsed(ui, "length", (&shape.length(), 60.0), str::parse::<Length>) {
                    Some(Ok(length)) => template = AreaTemplate::Plain(shape.with_length(length)),
                    refused => requests
                        .extend(refused.and_then(Result::err).map(|why| Request::Say(Err(why)))),
                }
            }
            ui.checkbox(&mut self.at_corners, "Corners (C)");
            step
        });
        if template != before {
            self.take_up(template);
        }
        if let Some(step) = step {
            self.resize(view, step);
        }
        ui.horizontal(|ui| {
            requests.extend(ui.button("Best aim (B)").clicked().then(|| self.next_best_aim(view)));
            let pin = ui
                .add_enabled(self.held.is_some(), Button::new("Pin it (P)"))
                .on_disabled_hover_text(
                    "Press P while you aim, or first hold the aim with a right click.",
                );
            requests.extend(pin.clicked().then(|| self.pin(contents)));
        });
        ui.separator();
        self.show_answer(ui, view);
    }

    fn show_answer(&self, ui: &mut Ui, view: &View) {
        let Some((_, reading, preview)) = &self.answer else { return };
        let reading = match reading {
            Ok(reading) => reading,
            Err(_) if self.from.is_none() => return drop(ui.label("Click where it starts.")),
            Err(error) => return drop(ui.label(sentence(&error.to_string()))),
        };
        let warnings = [
            reading.beyond.map(|range| format!("This is beyond its range of {range}.")),
            reading
                .cut_short
                .then(|| "A wall is in the way, so it starts on the near side.".into()),
        ];
        for warning in warnings.into_iter().flatten() {
            ui.label(text(warning, theme::BODY, theme::GOLD));
        }
        heading(
            ui,
            &format!("{} cells, {} caught", reading.area.cells.len(), preview.victims.len()),
        );
        show_victims(ui, view, &preview.victims);
        if self.awaits_odds {
            ui.ctx().request_repaint();
        }
        ui.separator();
    }

    /// `asks_why` is whether the pointer is on the map.
    pub fn mark(&self, marks: &mut Marks, view: &View, asks_why: bool) {
        let Some((_, Ok(reading), preview)) = &self.answer else { return };
        mark_preview(marks, view, preview, theme::GLASS, Ruler::of_map(view.map));
        mark_outline(marks, view, reading, theme::TEXT);
        let Some(cell) = self
            .pointed
            .filter(|_| self.held.is_some() && asks_why)
            .map(|spot| spot.point().cell())
            .filter(|&cell| !is_out_of_sight(view, cell))
        else {
            return;
        };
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

pub(super) fn mark_outline(marks: &mut Marks, view: &View, reading: &Reading, colour: Color32) {
    marks.line(
        Vec::from_iter(outline(&view.map.grid, reading).into_iter().map(Vec2::from)),
        0.5,
        colour,
    );
}
