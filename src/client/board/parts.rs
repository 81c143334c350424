//! What makes an entity part of a board, so that only that board's camera sees it.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use crate::client::{playback::Playback, states::Phase};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, drop_fleeting_parts.in_set(BoardSystems::Match))
        .add_observer(give_board_a_layer)
        .add_observer(put_part_on_layer)
        .configure_sets(
            Update,
            (
                BoardSystems::Match,
                BoardSystems::Animate,
                BoardSystems::Place,
                BoardSystems::Mark,
                BoardSystems::Draw,
            )
                .chain()
                .in_set(Phase::Board),
        );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoardSystems {
    /// Entities are spawned and despawned to match what is shown.
    Match,
    Animate,
    /// Their transforms and drawings are set.
    Place,
    /// Marks get their shapes.
    Mark,
    /// Drawings get their textures.
    Draw,
}

#[derive(Component)]
pub struct Board;

/// The one on which the fight is played, or the GM's scene is edited.
#[derive(Component)]
pub struct MainBoard;

#[derive(Component, Clone, Copy)]
#[relationship(relationship_target = BoardParts)]
#[require(Transform, Visibility)]
pub struct OnBoard(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = OnBoard, linked_spawn)]
pub struct BoardParts(Vec<Entity>);

/// Left by an event. It goes if the board jumps to another moment or another viewer.
#[derive(Component, Default)]
pub struct Fleeting;

/// From back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    BareFloor,
    Picture,
    Floor,
    Light,
    /// Walls and cover go over the light, so that they always stand out.
    Wall,
    ThinWall,
    Prop,
    /// Marks that the fog must hide, since their shape would give walls away.
    UnderFog,
    Fog,
    /// Marks on the ground, and the light of powers.
    Ground,
    Body,
    Ring,
    /// Sorted by row among themselves.
    Figure,
    /// Marks that must be read over the figures.
    Air,
    Effect,
}

impl Depth {
    /// Places something at a point of the map. The map's `y` grows downwards, and the world's upwards.
    pub fn at(self, point: Vec2) -> Transform {
        let row = if self == Self::Figure { point.y / 300.0 } else { 0.0 };
        Transform::from_xyz(point.x, -point.y, 10.0 * f32::from(self as u8) + row)
    }

    /// For the layers of one thing, which are drawn in the map's own coordinates.
    pub fn layer(self, number: usize) -> Transform {
        self.at(Vec2::ZERO) * Transform::from_xyz(0.0, 0.0, 0.01 * number as f32)
    }
}

pub fn visible_if(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}

fn give_board_a_layer(
    added: On<Add, Board>,
    others: Query<&RenderLayers, With<Board>>,
    mut commands: Commands,
) {
    let is_free = |&layer: &usize| others.iter().all(|other| *other != RenderLayers::layer(layer));
    let layer = (1..).find(is_free).unwrap_or_default();
    commands
        .entity(added.entity)
        .insert(RenderLayers::layer(layer))
        .entry::<Camera>()
        .and_modify(move |mut camera| camera.order = layer.cast_signed());
}

fn put_part_on_layer(
    added: On<Add, OnBoard>,
    parts: Query<&OnBoard>,
    boards: Query<&RenderLayers, With<Board>>,
    mut commands: Commands,
) {
    if let Ok(layer) = parts.get(added.entity).and_then(|part| boards.get(part.0)) {
        commands.entity(added.entity).insert(layer.clone());
    }
}

fn drop_fleeting_parts(
    mut boards: Query<(Entity, &mut Playback)>,
    parts: Query<(Entity, &OnBoard), With<Fleeting>>,
    mut commands: Commands,
) {
    for (board, mut playback) in boards.iter_mut().filter(|(_, playback)| playback.has_jumped) {
        playback.has_jumped = false;
        for (part, _) in parts.iter().filter(|(_, on)| on.0 == board) {
            commands.entity(part).despawn();
        }
    }
}
