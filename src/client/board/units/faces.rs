//! A unit that has a portrait is shown as that, in a ring of its side's colour, in place of its figure.

use bevy::prelude::*;
use resvg::tiny_skia::{
    FillRule, FilterQuality, Paint, PathBuilder, Pattern, Pixmap, SpreadMode, Stroke,
    Transform as Scaling,
};

use super::tokens::{Body, Token};
use crate::{
    client::{
        board::{OnBoard, material::image_of_pixels, parts::BoardSystems},
        playback::Subject,
        theme,
    },
    content::SideId,
    picture::pixels,
    storage::Portrait,
};

/// In a figure's cells, from between its feet.
const DIAMETER: f32 = 0.94;
const HEIGHT: f32 = 0.42;
/// In pixels, for each cell of a unit's size.
const DETAIL: u32 = 128;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (match_faces, hide_figures).chain().in_set(BoardSystems::Mark));
}

/// A child of a [`Body`], so that it moves as the figure would.
#[derive(Component)]
pub struct Face(Portrait);

fn match_faces(
    boards: Query<(Entity, &Subject), Changed<Subject>>,
    tokens: Query<&Token>,
    bodies: Query<(Entity, &OnBoard, &ChildOf), With<Body>>,
    faces: Query<(Entity, &ChildOf, &Face)>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) -> Result {
    for (board, subject) in &boards {
        if subject.extras.portraits.0.is_empty() && faces.is_empty() {
            continue;
        }
        let view = subject.view();
        for (body, _, parent) in bodies.iter().filter(|(_, on, _)| on.0 == board) {
            let token = tokens.get(parent.0)?;
            let name = view.unit(token.unit).body.portrait.as_deref();
            let portrait = subject.extras.portraits.get(name);
            let old = faces.iter().find(|(_, parent, _)| parent.0 == body);
            if old.map(|(.., face)| &face.0) == portrait {
                continue;
            }
            if let Some((old, ..)) = old {
                commands.entity(old).despawn();
            }
            let width = DETAIL * u32::from(token.figure.size);
            if let Some(portrait) = portrait
                && let Some(disc) = disc_of(portrait, token.figure.side, width)
            {
                let mut image = image_of_pixels(&disc);
                // A sprite's shader converts its colours, as the board's own material does not.
                image.texture_descriptor.format = image.texture_descriptor.format.add_srgb_suffix();
                let (image, custom_size) = (images.add(image), Some(Vec2::splat(DIAMETER)));
                commands.entity(body).with_child((
                    (OnBoard(board), Face(portrait.clone())),
                    Sprite { image, custom_size, ..default() },
                    Transform::from_xyz(0.0, HEIGHT, 0.0),
                ));
            }
        }
    }
    Ok(())
}

/// The face takes the tint that the figure has just been given, and is never mirrored.
fn hide_figures(
    mut faces: Query<(&ChildOf, &mut Sprite), With<Face>>,
    mut bodies: Query<(&Transform, &mut Sprite), (With<Body>, Without<Face>)>,
) {
    for (parent, mut face) in &mut faces {
        let Ok((transform, mut figure)) = bodies.get_mut(parent.0) else { continue };
        face.color = std::mem::replace(&mut figure.color, Color::NONE);
        face.flip_x = transform.scale.x < 0.0;
    }
}

fn disc_of(portrait: &Portrait, side: SideId, width: u32) -> Option<Pixmap> {
    let (face, mut disc) =
        (pixels(&portrait.face, width as usize).ok()?, Pixmap::new(width, width)?);
    let (middle, rim) = (width as f32 / 2.0, Stroke { width: 8.0, ..default() });
    let circle = PathBuilder::from_circle(middle, middle, middle - rim.width / 2.0 - 1.0)?;
    let scale = width as f32 / face.width() as f32;
    let shader = Pattern::new(
        face.as_ref(),
        SpreadMode::Pad,
        FilterQuality::Bilinear,
        1.0,
        Scaling::from_scale(scale, scale),
    );
    let [ground, edge] = [theme::PANEL, theme::side(side)].map(|colour| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(colour.r(), colour.g(), colour.b(), u8::MAX);
        paint
    });
    for paint in [ground, Paint { shader, ..default() }] {
        disc.fill_path(&circle, &paint, FillRule::Winding, Scaling::identity(), None);
    }
    disc.stroke_path(&circle, &edge, &rim, Scaling::identity(), None);
    Some(disc)
}
