//! Playing events back at a pace that the eye can follow.
//!
//! The battle is already past them, so tokens and zones are mirrored here, and catch up.

use std::collections::VecDeque;

use bevy_egui::egui::{Color32, Pos2, vec2};

use super::board::middle_of;
use crate::{
    content::{Condition, PowerId, Psi, Thing},
    grid::{Cell, Point, Size, Spot},
    rules::{EffectId, Event, LastingView, Motion, ThingId, UnitId, UnitOrThing, UnitView, View},
};

/// A unit as it is shown. Positions are in cells.
#[derive(Clone, Debug)]
pub struct Token {
    /// Its middle.
    pub at: Option<Pos2>,
    pub fills: Size,
    pub is_on_overwatch: bool,
    pub hp: i32,
    pub psi: Psi,
    pub down: bool,
    pub conditions: Vec<Condition>,
    /// From 0 to 1, as it vanishes and appears.
    pub size: f32,
    /// In yards.
    pub height: f32,
}

impl Token {
    fn of(unit: &UnitView) -> Self {
        let conditions = unit.traits.conditions.iter().collect();
        Self {
            at: unit.footprint().filter(|_| unit.is_seen()).map(middle_of),
            fills: unit.body.size,
            is_on_overwatch: unit.is_on_overwatch,
            height: unit.height as f32,
            hp: unit.health.hp,
            psi: unit.pool.left,
            down: !unit.stands(),
            conditions,
            size: 1.0,
        }
    }

    /// How many cells wide it is.
    pub fn side(&self) -> f32 {
        self.fills.across.into()
    }
}

fn place_of(thing: &Thing) -> Option<Pos2> {
    thing.footprint().map(middle_of)
}

/// How a lasting power's area is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AreaStyle {
    Flames,
    Storm,
    Phantom,
    Foretold,
    Stone,
    /// The map draws it.
    Ice,
}

/// A lasting power as it is shown.
#[derive(Clone, Debug)]
pub struct Aura {
    pub id: EffectId,
    pub power: PowerId,
    pub caster: UnitId,
    pub bearers: Vec<UnitId>,
    pub cells: Vec<Cell>,
    pub soak: Option<i32>,
    pub look: AreaStyle,
    pub decoys: i32,
    /// The thing that it holds.
    pub thing: Option<ThingId>,
    /// Its astral form.
    pub form: Option<Cell>,
}

impl Aura {
    fn of(lasting: &LastingView) -> Self {
        Self {
            id: lasting.id(),
            power: lasting.sustained.power,
            caster: lasting.sustained.caster,
            bearers: lasting.subjects().collect(),
            cells: match lasting.solid {
                Some(solid) => solid.0.iter().map(|&(cell, _)| cell).collect(),
                None => lasting.area.map(|area| area.cells().to_vec()).unwrap_or_default(),
            },
            look: match lasting {
                LastingView { solid: Some(_), hazard: Some(_), .. } => AreaStyle::Ice,
                LastingView { solid: Some(_), .. } => AreaStyle::Stone,
                LastingView { ticking: Some(_), .. } => AreaStyle::Storm,
                LastingView { concealment: Some(_), .. } => AreaStyle::Phantom,
                LastingView { delayed: Some(_), .. } => AreaStyle::Foretold,
                _ => AreaStyle::Flames,
            },
            decoys: lasting.attached.map_or(0, |attached| attached.decoys),
            thing: lasting.carrying.and_then(|carrying| {
                if let UnitOrThing::Thing(thing) = carrying.load { Some(thing) } else { None }
            }),
            form: lasting.astral.map(|form| form.at),
            soak: lasting.soak.map(|soak| soak.left),
        }
    }
}

/// Words that rise from a token and fade.
pub struct Caption {
    pub at: Pos2,
    pub text: String,
    pub colour: Color32,
    /// From 0 to 1.
    pub age: f32,
}

pub struct PlayingEvent {
    pub event: Event,
    seconds: f32,
    elapsed: f32,
}

impl PlayingEvent {
    pub fn progress(&self) -> f32 {
        (self.elapsed / self.seconds).min(1.0)
    }
}

pub struct Playback {
    waiting: VecDeque<Event>,
    pub beat: Option<PlayingEvent>,
    pub tokens: Vec<Token>,
    pub things: Vec<Option<Pos2>>,
    pub auras: Vec<Aura>,
    pub captions: Vec<Caption>,

    pub active: Option<UnitId>,
    pub round: u32,
    focus: Option<Pos2>,
    /// Set by an impatient click, until all that is waiting has played.
    pub hurried: bool,
}

const FLOATER_SECONDS: f32 = 1.3;

pub fn spot_position(spot: Spot) -> Pos2 {
    point_position(spot.point())
}

pub fn point_position(point: Point) -> Pos2 {
    point.position().into()
}

impl Playback {
    /// With nothing to play: the fight as it stands.
    pub fn settled(view: &View) -> Self {
        let mut playback = Self {
            waiting: VecDeque::new(),
            beat: None,
            tokens: view.units.iter().map(Token::of).collect(),
            things: view.things.iter().map(|thing| place_of(thing)).collect(),
            auras: Vec::new(),
            captions: Vec::new(),
            active: None,
            round: view.turn.round,
            focus: None,
            hurried: false,
        };
        playback.catch_up(view);
        playback
    }

    /// How many events it has yet to begin.
    pub fn backlog(&self) -> usize {
        self.waiting.len()
    }

    /// `view` is the fight after `events`, and may have reinforcements in it.
    pub fn queue(&mut self, view: &View, events: Vec<Event>) {
        self.tokens.extend(view.units.iter().skip(self.tokens.len()).map(Token::of));
        self.things.resize(view.things.len(), None);
        self.waiting.extend(events);
    }

    pub fn is_idle(&self) -> bool {
        self.beat.is_none() && self.waiting.is_empty()
    }

    /// Where something has just happened that the camera should show.
    pub fn take_focus(&mut self) -> Option<Pos2> {
        self.focus.take()
    }

    pub fn fade(&mut self, seconds: f32) {
        for caption in self.captions.iter_mut() {
            caption.age += seconds / FLOATER_SECONDS;
        }
        self.captions.retain(|caption| caption.age < 1.0);
    }

    pub fn advance(&mut self, view: &View, seconds: f32) {
        if self.is_idle() {
            return;
        }
        let mut left = if self.hurried { seconds * 6.0 } else { seconds };
        while let Some(mut beat) = self.beat.take().or_else(|| self.begin_next(view)) {
            let used = left.min(beat.seconds - beat.elapsed);
            (beat.elapsed, left) = (beat.elapsed + used, left - used);
            self.animate(view, &beat);
            if beat.elapsed < beat.seconds && left <= 0.0 {
                self.beat = Some(beat);
                return;
            }
        }
        self.catch_up(view);
    }

    /// Makes all that is mirrored as the view has it.
    pub fn catch_up(&mut self, view: &View) {
        self.tokens = view.units.iter().map(Token::of).collect();
        self.things = view.things.iter().map(|thing| place_of(thing)).collect();
        self.auras = view.lasting.iter().map(Aura::of).collect();
        self.hurried = false;
        // A unit that began its turn unseen was not announced.
        self.active =
            view.active().filter(|unit| unit.is_seen() && view.turn.round > 0).map(|unit| unit.id);
    }

    /// `None` for a unit that is not seen.
    pub fn place(&self, unit: UnitId) -> Option<Pos2> {
        self.tokens.get(unit.0)?.at
    }

    /// How many cells wide a unit is.
    pub fn side_of(&self, unit: UnitId) -> f32 {
        self.tokens.get(unit.0).map_or(1.0, Token::side)
    }

    fn float(&mut self, unit: UnitId, text: impl ToString, colour: Color32) {
        let Some(at) = self.place(unit) else { return };
        let at = at - vec2(0.0, 0.4 * (self.side_of(unit) - 1.0));
        // Words over one token stack up rather than overlap.
        for other in self.captions.iter_mut().filter(|other| other.at.x == at.x) {
            other.at.y -= 0.45;
        }
        self.captions.push(Caption { at, text: text.to_string(), colour, age: 0.0 });
    }

    /// Shows what of the next event shows at once, and gives it its time.
    fn begin_next(&mut self, view: &View) -> Option<PlayingEvent> {
        let event = self.waiting.pop_front()?;

        self.mirror(view, &event);
        if let Some((unit, text, colour)) = super::captions::caption(view, &event) {
            self.float(unit, text, colour);
        }
        let seconds = match &event {
            Event::Moved { motion: Motion::Walk, path, .. } => (0.09 * path.len() as f32).min(1.2),
            Event::Moved { motion: Motion::Push, path, .. } => (0.07 * path.len() as f32).min(0.6),
            Event::ThingMoved { path, .. } | Event::Moved { motion: Motion::Carry, path, .. } => {
                (0.08 * path.len() as f32).min(0.9)
            }
            Event::Moved { .. }
            | Event::UsedItem { .. }
            | Event::Compelled { .. }
            | Event::Countered { .. }
            | Event::MayCounter { .. }
            | Event::Opposed { .. }
            | Event::Worked { .. }
            | Event::OverManifested { .. }
            | Event::Used { .. }
            | Event::Downed { .. }
            | Event::TurnLost { .. } => 0.45,
            Event::Attacked { .. }
            | Event::Climbed { .. }
            | Event::Shoved { .. }
            | Event::ShovedProp { .. }
            | Event::KeepsWatch { .. }
            | Event::Healed { .. }
            | Event::Damaged { .. }
            | Event::Afflicted { .. }
            | Event::Soaked { .. } => 0.3,
            Event::TurnBegan { .. }
            | Event::Contest { .. }
            | Event::Collided { .. }
            | Event::Ended { .. } => 0.2,
            _ => f32::EPSILON,
        };
        Some(PlayingEvent { event, seconds, elapsed: 0.0 })
    }

    fn mirror(&mut self, view: &View, event: &Event) {
        match *event {
            Event::RoundBegan { round } => self.round = round,
            Event::TurnBegan { unit } => {
                (self.active, self.focus) =
                    (Some(unit).filter(|&unit| unit != UnitId::SOMEONE), self.place(unit))
            }
            Event::Spotted { unit, at } => {
                let token = Token::of(view.unit(unit));
                self.tokens[unit.0] =
                    Token { at: Some(middle_of(token.fills.at(at))), down: false, ..token }
            }
            Event::KeepsWatch { unit } => self.tokens[unit.0].is_on_overwatch = true,
            Event::LostSight { unit } => self.tokens[unit.0].at = None,
            Event::Handled { thing, .. } => self.things[thing.0] = place_of(view.thing(thing)),
            Event::Moved { unit, ref path, .. } => {
                self.focus = path.last().map(|&cell| middle_of(self.tokens[unit.0].fills.at(cell)))
            }
            Event::Used { at, .. } | Event::UsedItem { at, .. } | Event::Attacked { at, .. } => {
                self.focus = Some(spot_position(at))
            }
            Event::Paid { unit, left, .. }
            | Event::Opposed { unit, left, .. }
            | Event::Regained { unit, left, .. }
            | Event::Drained { unit, left, .. } => self.tokens[unit.0].psi = left,
            Event::Damaged { unit, hp, .. }
            | Event::Bled { unit, hp, .. }
            | Event::Healed { unit, hp, .. } => self.tokens[unit.0].hp = hp,
            Event::Afflicted { unit, condition } => self.tokens[unit.0].conditions.push(condition),
            Event::Recovered { unit, condition } => {
                self.tokens[unit.0].conditions.retain(|&other| other != condition)
            }
            Event::Sustained { effect, .. } => {
                self.auras.retain(|aura| aura.id != effect);
                self.auras.extend(view.effect(effect).map(Aura::of));
            }
            Event::Soaked { effect, left, .. } => {
                for aura in self.auras.iter_mut().filter(|aura| aura.id == effect) {
                    aura.soak = Some(left);
                }
            }
            Event::Ended { effect, .. } => self.auras.retain(|aura| aura.id != effect),
            _ => {}
        }
    }

    fn animate(&mut self, view: &View, beat: &PlayingEvent) {
        let progress = beat.progress();
        match &beat.event {
            Event::Moved { unit, motion: Motion::Teleport, from, path } => {
                let token = &mut self.tokens[unit.0];
                let cell = path.last().filter(|_| progress > 0.5).unwrap_or(from);
                token.at = Some(middle_of(token.fills.at(*cell)));
                token.size = (progress * 2.0 - 1.0).abs();
            }
            Event::Moved { unit, from, path, .. } => {
                let token = &mut self.tokens[unit.0];
                token.at = Some(along(token.fills, *from, path, progress))
            }
            Event::ThingMoved { thing, from, path } => {
                self.things[thing.0] = Some(along(view.thing(*thing).size, *from, path, progress))
            }
            Event::Climbed { unit, height } => {
                let token = &mut self.tokens[unit.0];
                token.height += (*height as f32 - token.height) * progress;
            }
            Event::Downed { unit, .. } => {
                let token = &mut self.tokens[unit.0];
                (token.size, token.down) = (1.0 - progress, progress >= 1.0);
            }
            _ => {}
        }
    }
}

fn along(size: Size, from: Cell, path: &[Cell], progress: f32) -> Pos2 {
    let centre = |cell: Cell| middle_of(size.at(cell));
    let steps = progress * path.len() as f32;
    let step = (steps as usize).min(path.len() - 1);
    centre(step.checked_sub(1).map_or(from, |earlier| path[earlier]))
        .lerp(centre(path[step]), steps - step as f32)
}
