//! Keeps a figure on the board for each unit.

use bevy::prelude::*;

use super::animation::{Facing, Piece, Stance};
use crate::{
    art::{self, Drawing, Figure, Pose, middle_of},
    client::{
        board::{
            Marks, OnBoard,
            marks::label::room_at,
            parts::{BoardSystems, Depth, visible_if},
            textures::{ArtSprite, Textures, colour},
        },
        playback::{Playback, Presence, Subject},
        preferences::Preferences,
        redraw::Redraw,
        theme,
    },
    content::Gift,
    grid::Size,
    rules::{UnitId, UnitOrThing},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (match_tokens, reset_stances).chain().in_set(BoardSystems::Match))
        .add_systems(
            Update,
            (place_tokens, pose_bodies, place_rings, place_turn_markers)
                .in_set(BoardSystems::Place),
        );
}

/// It stands at its unit's feet. Its children are its [`Body`], its [`Ring`] and its [`TurnMarker`].
#[derive(Component, PartialEq)]
#[require(Marks)]
pub struct Token {
    pub unit: UnitId,
    pub figure: Figure,
    /// It is seen only by its own side.
    pub is_veiled: bool,
}

impl Token {
    pub fn feet(&self, stance: &Stance) -> Option<Vec2> {
        Some(stance.at? + art::feet_of(Size::square(self.figure.size)))
    }
}

/// A token's figure, with the pose that it is drawn in.
#[derive(Component)]
pub struct Body(pub Pose);

/// Shows the side, and a large unit's cells.
#[derive(Component)]
struct Ring;

/// Over the unit whose turn it is.
#[derive(Component)]
struct TurnMarker;

/// How far up the screen something is drawn at a height in yards, in cells.
pub fn lift(height: f32) -> f32 {
    (0.2 * height).min(0.9)
}

fn match_tokens(
    mut boards: Query<(Entity, &Subject, &mut Textures), Changed<Subject>>,
    tokens: Query<(Entity, &OnBoard, &Token, &Facing)>,
    images: Res<Assets<Image>>,
    mut commands: Commands,
) {
    for (board, subject, mut textures) in &mut boards {
        let (view, on_board) = (subject.view(), OnBoard(board));
        let mut old: Vec<_> = tokens.iter().filter(|(_, on, ..)| on.0 == board).collect();
        for unit in &view.units {
            let is_veiled = unit.traits.gifts.iter().any(|(_, gift, _)| *gift == Gift::Invisible);
            let token = Token { unit: unit.id, figure: Figure::of(&view, unit), is_veiled };
            if old.extract_if(.., |(_, _, other, _)| **other == token).count() > 0 {
                continue;
            }
            for pose in Pose::ALL {
                textures.prepare(token.figure.drawing(pose), &images);
            }
            let is_in_the_east =
                unit.sighting.place.or(unit.at).is_some_and(|cell| 2 * cell.x > view.map.width());
            let earlier = old
                .iter()
                .find(|(_, _, other, _)| other.unit == unit.id)
                .map(|(.., facing)| **facing);
            let facing = earlier.unwrap_or(Facing(if is_in_the_east { -1.0 } else { 1.0 }));
            let (size, body) = (unit.body.size, ArtSprite(token.figure.drawing(Pose::Stand)));
            let scale = Vec3::new(size.across.into(), size.across.into(), 1.0);
            let mut entity =
                commands.spawn((on_board, Piece(UnitOrThing::Unit(unit.id)), token, facing));
            entity
                .with_child((on_board, Body(Pose::Stand), body))
                .with_child((
                    on_board,
                    TurnMarker,
                    ArtSprite(Drawing::new("marks/pointer")),
                    Sprite { color: colour(theme::GOLD), ..default() },
                ))
                .with_child((
                    on_board,
                    Ring,
                    ArtSprite(art::side_ring(unit.side(), size)),
                    Depth::Ring.at(Vec2::ZERO).with_scale(scale),
                ));
            if size.is_large() {
                entity.with_child((
                    (on_board, Ring, ArtSprite(Drawing::new("marks/base").enlarged(size.across))),
                    Sprite { color: colour(theme::side(unit.side())), ..default() },
                    Depth::Body.at(-art::feet_of(size)).with_scale(scale),
                ));
            }
        }
        for (entity, ..) in old {
            commands.entity(entity).despawn();
        }
    }
}

fn reset_stances(
    mut tokens: Query<(&OnBoard, &Token, &mut Stance)>,
    boards: Query<&Playback>,
) -> Result {
    for (board, token, mut stance) in &mut tokens {
        let unit = &boards.get(board.0)?.units[token.unit.0];
        let pose = match unit.height {
            _ if unit.is_down => Pose::Fallen,
            0 => Pose::Stand,
            _ => Pose::Float,
        };
        stance.set_if_neq(Stance {
            at: unit.place.map(middle_of),
            height: unit.height as f32,
            pose,
            ..default()
        });
    }
    Ok(())
}

fn place_tokens(
    mut tokens: Query<(&Token, &Stance, &mut Transform, &mut Visibility), Changed<Stance>>,
) {
    for (token, stance, mut transform, mut visibility) in &mut tokens {
        let feet = token.feet(stance);
        visibility.set_if_neq(visible_if(feet.is_some()));
        transform.translation = (feet.unwrap_or_default() * vec2(1.0, -1.0)).extend(0.0);
    }
}

fn pose_bodies(
    mut bodies: Query<(&ChildOf, &mut Body, &mut ArtSprite, &mut Sprite, &mut Transform)>,
    tokens: Query<(&OnBoard, &Token, &Stance, &Facing)>,
    boards: Query<&Playback>,
    preferences: Res<Preferences>,
    mut redraw: ResMut<Redraw>,
) -> Result {
    for (parent, mut body, mut art, mut sprite, mut transform) in &mut bodies {
        let (board, token, stance, facing) = tokens.get(parent.0)?;
        let (Some(at), unit) = (stance.at, &boards.get(board.0)?.units[token.unit.0]) else {
            continue;
        };
        if std::mem::replace(&mut body.0, stance.pose) != stance.pose {
            art.0 = token.figure.drawing(stance.pose);
        }
        let is_breathing = unit.presence == Presence::Seen && !unit.is_down;
        let breath =
            if is_breathing { (redraw.clock * 2.4 + token.unit.0 as f32 * 1.7).sin() } else { 0.0 };
        redraw.request_ambient();
        let hover = lift(stance.height) + if stance.height > 0.0 { 0.03 * breath } else { 0.0 };
        let depth = if stance.pose == Pose::Fallen { Depth::Body } else { Depth::Figure };
        let scale = stance.stretch
            * vec2(facing.0, 1.0 + 0.016 * breath)
            * Figure::SCALE
            * f32::from(token.figure.size);
        *transform = Transform {
            translation: vec3(stance.sway.x, hover - stance.sway.y, depth.at(at).translation.z),
            rotation: Quat::from_rotation_z(-stance.lean),
            scale: scale.extend(1.0),
        };
        let brightness = 1.0 + if preferences.flashes { 5.0 * stance.flash } else { 0.0 };
        sprite.color = match unit.presence {
            Presence::Sensed => colour(theme::PSI).with_alpha(0.8),
            Presence::Remembered => Color::srgba(0.6, 0.65, 0.8, 0.45),
            Presence::Seen if stance.pose == Pose::Fallen => Color::srgb(0.7, 0.7, 0.75),
            Presence::Seen => Color::linear_rgba(
                brightness,
                brightness,
                brightness,
                if token.is_veiled { 0.5 } else { 1.0 },
            ),
        };
    }
    Ok(())
}

fn place_rings(
    mut rings: Query<(&ChildOf, &mut Sprite, &mut Visibility), With<Ring>>,
    tokens: Query<(&OnBoard, &Token)>,
    boards: Query<&Playback>,
) -> Result {
    for (parent, mut sprite, mut visibility) in &mut rings {
        let (board, token) = tokens.get(parent.0)?;
        let unit = &boards.get(board.0)?.units[token.unit.0];
        visibility.set_if_neq(visible_if(!unit.is_down));
        sprite.color.set_alpha(if unit.presence == Presence::Remembered { 0.4 } else { 1.0 });
    }
    Ok(())
}

fn place_turn_markers(
    mut markers: Query<(&ChildOf, &mut Transform, &mut Visibility), With<TurnMarker>>,
    tokens: Query<(&OnBoard, &Token, &Stance)>,
    boards: Query<&Playback>,
    redraw: Res<Redraw>,
) -> Result {
    for (parent, mut transform, mut visibility) in &mut markers {
        let (board, token, stance) = tokens.get(parent.0)?;
        let playback = boards.get(board.0)?;
        let is_shown = playback.active == Some(token.unit)
            && playback.place(token.unit).is_some()
            && !playback.units[token.unit.0].is_down;
        visibility.set_if_neq(visible_if(is_shown));
        if is_shown {
            let head = room_at(Vec2::ZERO, token.figure.size.into()).min.y - lift(stance.height);
            *transform = Depth::Air.at(vec2(0.0, head - 0.05 + 0.03 * (redraw.clock * 5.0).sin()));
        }
    }
    Ok(())
}
