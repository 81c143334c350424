//! Turns cues into movements of units and props.
//!
//! Each frame, a piece's [`Stance`] is first set to where it has been told to be. Its animations then bend that.

use std::f32::consts::PI;

use bevy::prelude::*;

use crate::{
    art::{Pose, middle_of, position},
    client::{
        board::{OnBoard, parts::BoardSystems},
        playback::{Cue, Playback, Subject},
    },
    grid::{Cell, Size},
    rules::{Event, Fate, Motion, UnitId, UnitOrThing},
};

pub fn plugin(app: &mut App) {
    let ticks =
        (tick::<Travel>, tick::<Hop>, tick::<Strike>, tick::<Recoil>, tick::<Fall>, tick::<Climb>);
    app.add_systems(
        Update,
        (ticks, start_animations, (travel, hop, strike, recoil, fall, climb).chain())
            .chain()
            .in_set(BoardSystems::Animate),
    );
}

#[derive(Component, Clone, Copy, PartialEq)]
#[require(Stance, Facing)]
pub struct Piece(pub UnitOrThing);

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Stance {
    /// The middle of its cells; `None` if it is not on the board.
    pub at: Option<Vec2>,
    /// In yards.
    pub height: f32,
    pub pose: Pose,
    /// How far its body is from where it stands, in cells.
    pub sway: Vec2,
    /// In radians, clockwise.
    pub lean: f32,
    pub stretch: Vec2,
    /// From 0 to 1.
    pub flash: f32,
}

impl Default for Stance {
    fn default() -> Self {
        Self {
            at: None,
            height: 0.0,
            pose: Pose::Stand,
            sway: Vec2::ZERO,
            lean: 0.0,
            stretch: Vec2::ONE,
            flash: 0.0,
        }
    }
}

/// 1 to the right, -1 to the left.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub struct Facing(pub f32);

impl Facing {
    fn turn(&mut self, way: Vec2) {
        if way.x.abs() > 0.01 {
            self.0 = way.x.signum();
        }
    }
}

#[derive(Component, Deref)]
struct Animation<T: Send + Sync + 'static> {
    #[deref]
    what: T,
    seconds: f32,
    /// From 0 to 1.
    progress: f32,
}

struct Travel {
    points: Vec<Vec2>,
    motion: Motion,
}

struct Hop {
    from: Vec2,
}

struct Strike {
    at: Vec2,
}

struct Recoil {
    way: Vec2,
}

struct Fall {
    from: Vec2,
    fate: Fate,
}

struct Climb {
    from: f32,
}

fn start<T: Send + Sync + 'static>(piece: &mut EntityCommands, cue: &Cue, what: T) {
    piece.insert(Animation { what, seconds: cue.seconds, progress: 0.0 });
}

fn tick<T: Send + Sync + 'static>(
    mut pieces: Query<(Entity, &OnBoard, &mut Animation<T>)>,
    boards: Query<&Playback>,
    mut commands: Commands,
) -> Result {
    for (piece, board, mut animation) in &mut pieces {
        let playback = boards.get(board.0)?;
        animation.progress += playback.step / animation.seconds;
        if animation.progress >= 1.0 || playback.is_idle() {
            commands.entity(piece).remove::<Animation<T>>();
        }
    }
    Ok(())
}

fn start_animations(
    mut cues: MessageReader<Cue>,
    boards: Query<(&Subject, &Playback)>,
    pieces: Query<(Entity, &OnBoard, &Piece)>,
    mut commands: Commands,
) {
    for cue in cues.read().filter(|cue| cue.seconds > 0.0) {
        let Ok((subject, playback)) = boards.get(cue.board) else { continue };
        let Some(load) = mover(&cue.event) else { continue };
        let Some((piece, ..)) =
            pieces.iter().find(|(_, on, piece)| on.0 == cue.board && piece.0 == load)
        else {
            continue;
        };
        let (piece, view) = (&mut commands.entity(piece), subject.view());
        let size = match load {
            UnitOrThing::Unit(unit) => view.unit(unit).body.size,
            UnitOrThing::Thing(thing) => view.thing(thing).size,
        };
        let aimed = |target: Option<UnitId>| target.and_then(|target| playback.middle(target));
        match cue.event {
            Event::Moved { motion: Motion::Teleport, from, .. } => {
                start(piece, cue, Hop { from: middle_of(size.at(from)) })
            }
            Event::Moved { motion, from, ref path, .. } => {
                start(piece, cue, Travel { points: points(size, from, path), motion })
            }
            Event::ThingMoved { from, ref path, .. } => {
                start(piece, cue, Travel { points: points(size, from, path), motion: Motion::Push })
            }
            Event::Attacked { target, at, .. }
            | Event::Used { target, at, .. }
            | Event::UsedItem { target, at, .. } => {
                start(piece, cue, Strike { at: aimed(target).unwrap_or(position(at.point())) })
            }
            Event::Shoved { target, .. } => {
                start(piece, cue, Strike { at: aimed(Some(target)).unwrap_or_default() })
            }
            Event::ShovedProp { thing, .. } => start(
                piece,
                cue,
                Strike { at: playback.things[thing.0].map(middle_of).unwrap_or_default() },
            ),
            Event::Damaged { unit, by, .. } => {
                let way =
                    playback.middle(unit).zip(playback.middle(by)).map(|(own, other)| own - other);
                let weight = if cue.is_heavy { 2.0 } else { 1.0 };
                start(
                    piece,
                    cue,
                    Recoil { way: way.unwrap_or_default().normalize_or_zero() * weight },
                )
            }
            Event::Collided { .. } | Event::Rammed { .. } => {
                start(piece, cue, Recoil { way: Vec2::ZERO })
            }
            Event::Downed { fate, .. } => {
                if let Some(place) = cue.before.as_ref().and_then(|before| before.place) {
                    start(piece, cue, Fall { from: middle_of(place), fate })
                }
            }
            Event::Climbed { .. } | Event::Fell { .. } => start(
                piece,
                cue,
                Climb { from: cue.before.as_ref().map_or(0.0, |before| before.height as f32) },
            ),
            _ => {}
        }
    }
}

fn mover(event: &Event) -> Option<UnitOrThing> {
    match *event {
        Event::ThingMoved { thing, .. } => Some(UnitOrThing::Thing(thing)),
        Event::Damaged { amount: 0, .. } => None,
        _ => Cue::unit_of(event).map(UnitOrThing::Unit),
    }
}

fn points(size: Size, from: Cell, path: &[Cell]) -> Vec<Vec2> {
    [from].iter().chain(path).map(|&cell| middle_of(size.at(cell))).collect()
}

fn travel(mut pieces: Query<(&Animation<Travel>, &mut Stance, &mut Facing)>) {
    for (travel, mut stance, mut facing) in &mut pieces {
        let eased =
            if travel.motion == Motion::Push { travel.progress.powf(0.7) } else { travel.progress };
        let steps = eased * (travel.points.len() - 1) as f32;
        let Some(&[from, to]) = travel.points.get(steps as usize..steps as usize + 2) else {
            continue;
        };
        stance.at = Some(from.lerp(to, steps.fract()));
        match travel.motion {
            Motion::Walk => {
                facing.turn(to - from);
                if stance.pose != Pose::Float {
                    stance.pose = if (steps as usize).is_multiple_of(2) {
                        Pose::StepLeft
                    } else {
                        Pose::StepRight
                    };
                    stance.sway.y = -0.06 * (steps.fract() * PI).sin();
                }
            }
            Motion::Push => {
                facing.turn(from - to);
                (stance.pose, stance.lean) =
                    (Pose::Hurt, 0.35 * (to - from).x * (eased * PI).sin());
                stance.sway.y = -0.22 * (eased * PI).sin();
            }
            Motion::Carry | Motion::Teleport => stance.pose = Pose::Float,
        }
    }
}

/// A teleporting figure narrows to nothing, and widens again where it lands.
fn hop(mut pieces: Query<(&Animation<Hop>, &mut Stance)>) {
    for (hop, mut stance) in &mut pieces {
        let whole = (hop.progress * 2.0 - 1.0).abs();
        (stance.stretch, stance.flash) = (vec2(whole, 1.5 - 0.5 * whole), 1.0 - whole);
        if hop.progress < 0.5 {
            stance.at = Some(hop.from);
        }
    }
}

fn strike(mut pieces: Query<(&Animation<Strike>, &mut Stance, &mut Facing)>) {
    for (strike, mut stance, mut facing) in &mut pieces {
        let way = stance.at.map_or(Vec2::ZERO, |at| strike.at - at);
        facing.turn(way);
        // A neighbour is lunged at.
        let reach = if way.length() < 1.6 { 0.3 } else { 0.08 };
        (stance.pose, stance.sway) =
            (Pose::Strike, way.normalize_or_zero() * reach * (strike.progress * PI).sin());
    }
}

fn recoil(mut pieces: Query<(&Animation<Recoil>, &mut Stance, &mut Facing)>) {
    for (recoil, mut stance, mut facing) in &mut pieces {
        facing.turn(-recoil.way);
        let left = (1.0 - recoil.progress).powi(2);
        (stance.pose, stance.sway, stance.flash) = (Pose::Hurt, recoil.way * 0.12 * left, left);
        stance.stretch = vec2(1.0 + 0.12 * left, 1.0 - 0.1 * left);
    }
}

fn fall(mut pieces: Query<(&Animation<Fall>, &mut Stance, &Facing)>) {
    for (fall, mut stance, facing) in &mut pieces {
        let fallen = fall.progress.powi(2);
        match fall.fate {
            Fate::Fallen => {
                (stance.at, stance.pose, stance.lean) =
                    (Some(fall.from), Pose::Hurt, -2.0 * fallen * facing.0);
                (stance.stretch, stance.sway.y) = (Vec2::splat(1.0 - fallen), 0.1 * fallen);
            }
            Fate::Escaped => {
                (stance.at, stance.pose, stance.stretch.x) =
                    (Some(fall.from), Pose::Stand, 1.0 - fallen)
            }
            Fate::Dead | Fate::Unconscious if fall.progress < 0.7 => {
                (stance.pose, stance.lean) = (Pose::Hurt, -2.6 * fallen * facing.0);
                stance.sway.x = 0.7 * fallen * facing.0;
            }
            Fate::Dead | Fate::Unconscious => {
                stance.sway.y = -0.06 * ((fall.progress - 0.7) / 0.3 * PI).sin()
            }
        }
    }
}

fn climb(mut pieces: Query<(&Animation<Climb>, &mut Stance)>) {
    for (climb, mut stance) in &mut pieces {
        (stance.height, stance.pose) =
            (climb.from.lerp(stance.height, climb.progress), Pose::Float);
    }
}
