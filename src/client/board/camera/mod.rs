//! Points each board's camera as its framing says, follows the action, and shakes at a heavy blow.

pub mod framing;
mod graphics;

use bevy::{
    camera::{CameraUpdateSystems, CompositingSpace, ScalingMode, Viewport},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
};
use bevy_egui::{EguiPostUpdateSet, egui::Pos2};

use super::{Framing, SecondWindow, map::chunks::area_of, parts::BoardSystems};
use crate::{
    art::position,
    client::{
        playback::{Cue, Playback, Subject},
        preferences::Preferences,
        redraw::Redraw,
    },
    grid::{Cell, Footprint, Terrain},
    rules::Event,
};

const SHAKE_SECONDS: f32 = 0.35;
/// In cells.
const WIDEST_SHAKE: f32 = 0.13;

pub fn plugin(app: &mut App) {
    app.add_plugins(graphics::plugin)
        .add_systems(
            Update,
            (measure_maps, follow_action, glide).chain().in_set(BoardSystems::Match),
        )
        .add_systems(
            PostUpdate,
            aim_cameras
                .after(EguiPostUpdateSet::EndPass)
                .before(CameraUpdateSystems)
                .before(TransformSystems::Propagate),
        );
}

/// The seconds of shaking that are left.
#[derive(Component, Default)]
pub struct Shake(pub f32);

pub(super) fn camera() -> impl Bundle {
    (
        Camera2d,
        Camera { is_active: false, ..default() },
        // The art smooths its own edges, and multisampling halves a software renderer's frame rate.
        (Msaa::Off, Tonemapping::None, DebandDither::Disabled),
        // As in an SVG, so that the board and exported pictures look alike.
        CompositingSpace::Srgb,
        Shake::default(),
    )
}

fn measure_maps(mut boards: Query<(&Subject, &mut Framing, Has<SecondWindow>), Changed<Subject>>) {
    for (subject, mut framing, is_for_players) in &mut boards {
        // Even how far the map goes on is a secret.
        if let Some(known) = subject.extras.explored.bounds().filter(|_| is_for_players) {
            framing.set_map(area_of(known));
            continue;
        }
        let map = subject.view().map;
        let whole = Rect::from_corners(Vec2::ZERO, ivec2(map.width(), map.height()).as_vec2());
        let last = Cell::new(map.width() - 1, map.height() - 1);
        // A side that is all wall fades into the night, and need not all be shown.
        let spare = |from: (i32, i32), to: (i32, i32)| {
            let side = Footprint { first: from.into(), last: to.into() };
            let is_walled = side.cells().all(|cell| map.terrain(cell) == Some(Terrain::Wall));
            if is_walled && !subject.keeps_secrets() && last.x.min(last.y) > 1 { 0.7 } else { 0.0 }
        };
        let (left, top) = (spare((0, 0), (0, last.y)), spare((0, 0), (last.x, 0)) * 0.3);
        let (right, bottom) =
            (spare((last.x, 0), (last.x, last.y)), spare((0, last.y), (last.x, last.y)));
        framing.set_map(Rect { min: vec2(left, top), max: whole.max - vec2(right, bottom) });
    }
}

fn follow_action(
    mut cues: MessageReader<Cue>,
    mut boards: Query<(&Playback, &mut Framing, &mut Shake)>,
    preferences: Res<Preferences>,
) {
    for cue in cues.read() {
        let Ok((playback, mut framing, mut shake)) = boards.get_mut(cue.board) else { continue };
        let point = match cue.event {
            Event::TurnBegan { unit } | Event::Moved { unit, .. } => playback.middle(unit),
            Event::Used { at, .. } | Event::UsedItem { at, .. } | Event::Attacked { at, .. } => {
                Some(position(at.point()))
            }
            _ => None,
        };
        if let Some(point) = point {
            framing.keep_in_sight(point);
        }
        if cue.is_heavy && cue.seconds > 0.0 && preferences.shake && !framing.is_fixed() {
            shake.0 = SHAKE_SECONDS;
        }
    }
}

fn glide(mut boards: Query<(&mut Framing, &mut Shake)>, mut redraw: ResMut<Redraw>) {
    for (mut framing, mut shake) in &mut boards {
        shake.0 = (shake.0 - redraw.seconds).max(0.0);
        if framing.glide(redraw.seconds.min(0.1)) || shake.0 > 0.0 {
            redraw.request();
        }
    }
}

fn aim_cameras(
    mut boards: Query<(
        &Framing,
        &Shake,
        &mut Camera,
        &mut Projection,
        &mut Transform,
        Has<SecondWindow>,
    )>,
    windows: Query<(&Window, Has<SecondWindow>)>,
) {
    for (framing, shake, mut camera, mut projection, mut transform, is_second) in &mut boards {
        let Some((window, _)) = windows.iter().find(|&(_, own)| own == is_second) else { continue };
        let density = framing.pixels_per_point();
        let [first, last] = [framing.screen().min, framing.screen().max].map(|end| {
            (vec2(end.x, end.y) * density).round().as_uvec2().min(window.physical_size())
        });
        camera.is_active = first.cmplt(last).all();
        if !camera.is_active {
            continue;
        }
        camera.viewport =
            Some(Viewport { physical_position: first, physical_size: last - first, ..default() });
        let [from, to] = [first, last]
            .map(|end| framing.to_board(Pos2::from((end.as_vec2() / density).to_array())));
        *projection = Projection::Orthographic(OrthographicProjection {
            scaling_mode: ScalingMode::Fixed { width: to.x - from.x, height: to.y - from.y },
            ..OrthographicProjection::default_2d()
        });
        let jolt = vec2((shake.0 * 90.0).sin(), (shake.0 * 67.0).cos())
            * WIDEST_SHAKE
            * (shake.0 / SHAKE_SECONDS).powi(2);
        transform.translation = ((from.midpoint(to) + jolt) * vec2(1.0, -1.0)).extend(0.0);
    }
}
