//! Short-lived sprites that fly, spin and fade. Flashes of light are particles too.

use bevy::prelude::*;

use crate::{
    art::Drawing,
    client::{
        board::{
            Board, OnBoard,
            parts::{BoardSystems, Depth, Fleeting},
            textures::{ArtSprite, Textures},
        },
        playback::Playback,
        redraw::Redraw,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (prepare_shapes, move_particles).in_set(BoardSystems::Place));
}

/// Each is a drawing in `assets/art/effects`, which points to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Arc,
    Beam,
    Debris,
    Ember,
    Glow,
    Plus,
    Shard,
    Spark,
    Spiral,
    Star,
    Streak,
    Wave,
}

impl Shape {
    const ALL: [Self; 12] = {
        use Shape::*;
        [Arc, Beam, Debris, Ember, Glow, Plus, Shard, Spark, Spiral, Star, Streak, Wave]
    };

    fn drawing(self) -> Drawing {
        let enlargement = if self == Self::Wave { 3 } else { 1 };
        Drawing::new(format!("effects/{self:?}").to_lowercase()).enlarged(enlargement)
    }
}

/// Lengths are in cells, and times in seconds.
#[derive(Component, Clone, Debug)]
#[require(Fleeting)]
pub struct Particle {
    pub shape: Shape,
    pub colour: Color,
    pub from: Vec2,
    /// All the way that it goes, slowing as it does.
    pub flight: Vec2,
    /// How far it has dropped by its end.
    pub drop: f32,
    pub angle: f32,
    pub spin: f32,
    /// At its start and at its end.
    pub sizes: [Vec2; 2],
    /// Below zero while it waits to appear.
    pub age: f32,
    pub life: f32,
    /// It keeps its speed and its opacity to its end.
    pub is_shot: bool,
    /// It lies on the ground.
    pub is_light: bool,
}

impl Particle {
    pub fn new(shape: Shape, colour: Color, from: Vec2, size: f32, life: f32) -> Self {
        Self {
            shape,
            colour,
            from,
            flight: Vec2::ZERO,
            drop: 0.0,
            angle: 0.0,
            spin: 0.0,
            sizes: [Vec2::splat(size); 2],
            age: 0.0,
            life,
            is_shot: false,
            is_light: false,
        }
    }

    /// It points the way that it goes.
    pub fn flying(self, flight: Vec2) -> Self {
        Self { flight, angle: flight.to_angle(), ..self }
    }

    pub fn growing(self, factor: f32) -> Self {
        Self { sizes: [self.sizes[0], self.sizes[0] * factor], ..self }
    }

    pub fn after(self, seconds: f32) -> Self {
        Self { age: self.age - seconds, ..self }
    }

    pub fn on(self, board: Entity) -> impl Bundle {
        (OnBoard(board), ArtSprite(self.shape.drawing()), Visibility::Hidden, self)
    }
}

/// A particle would be over before its texture was drawn.
fn prepare_shapes(mut boards: Query<&mut Textures, Added<Board>>, images: Res<Assets<Image>>) {
    for mut textures in &mut boards {
        for shape in Shape::ALL {
            textures.prepare(shape.drawing(), &images);
        }
    }
}

fn move_particles(
    mut particles: Query<(
        Entity,
        &OnBoard,
        &mut Particle,
        &mut Sprite,
        &mut Transform,
        &mut Visibility,
    )>,
    boards: Query<&Playback>,
    mut redraw: ResMut<Redraw>,
    mut commands: Commands,
) -> Result {
    for (entity, board, mut particle, mut sprite, mut transform, mut visibility) in &mut particles {
        let step = if particle.is_added() { 0.0 } else { boards.get(board.0)?.step };
        particle.age += step;
        if step > 0.0 {
            redraw.request();
        }
        let progress = particle.age / particle.life;
        if progress >= 1.0 {
            commands.entity(entity).despawn();
        } else if progress >= 0.0 {
            let (eased, fade) = if particle.is_shot {
                (progress, 1.0)
            } else {
                (1.0 - (1.0 - progress).powi(2), 1.0 - progress.powi(2))
            };
            let at = particle.from
                + particle.flight * eased
                + Vec2::Y * particle.drop * progress.powi(2);
            *transform = if particle.is_light { Depth::Ground } else { Depth::Effect }
                .at(at)
                .with_rotation(Quat::from_rotation_z(-particle.angle - particle.spin * progress))
                .with_scale(particle.sizes[0].lerp(particle.sizes[1], eased).extend(1.0));
            // Those of one shape share a depth, so that they are drawn together.
            transform.translation.z += 0.5 + 0.01 * f32::from(particle.shape as u8);
            sprite.color = particle.colour.with_alpha(particle.colour.alpha() * fade);
            visibility.set_if_neq(Visibility::Inherited);
        }
    }
    Ok(())
}
