//! Props and items, levers and locks, and the cells of objectives.

use std::collections::BTreeSet;

use bevy::{math::Affine2, prelude::*};

use super::{chunks::area_of, terrain::spawn_layers};
use crate::{
    art::{self, Drawing, Layer, centre, middle_of, position},
    client::{
        board::{
            Fill, Label, Marks, OnBoard, conceals,
            parts::{BoardSystems, Depth, visible_if},
            textures::ArtSprite,
            units::animation::{Piece, Stance},
        },
        playback::{Playback, Subject},
        theme,
    },
    grid::Footprint,
    rules::{ThingId, UnitOrThing, View, course_of},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        ((match_props, reset_stances).chain(), match_fittings).in_set(BoardSystems::Match),
    )
    .add_systems(Update, (place_props, mark_fittings).in_set(BoardSystems::Place));
}

/// A prop or an item.
#[derive(Component, PartialEq)]
pub struct Prop {
    thing: ThingId,
    drawing: (Drawing, Affine2),
    /// False where the players at the GM's table must not see it.
    is_shown: bool,
}

/// The levers and locks, which are its children.
#[derive(Component)]
#[require(Marks)]
struct Fittings([Layer; 2]);

fn match_props(
    boards: Query<(Entity, &Subject), Changed<Subject>>,
    props: Query<(Entity, &OnBoard, &Prop)>,
    mut commands: Commands,
) {
    for (board, subject) in &boards {
        let view = subject.view();
        let wanted = view.things.iter().enumerate().map(|(id, thing)| Prop {
            thing: ThingId(id),
            drawing: art::thing_drawing(thing),
            is_shown: !subject.keeps_secrets() || art::is_shown(&view, thing),
        });
        let mut wanted: Vec<Option<Prop>> = wanted.map(Some).collect();
        for (entity, _, prop) in props.iter().filter(|(_, on, _)| on.0 == board) {
            if wanted.get_mut(prop.thing.0).and_then(|own| own.take_if(|own| own == prop)).is_none()
            {
                commands.entity(entity).despawn();
            }
        }
        for prop in wanted.into_iter().flatten() {
            let (piece, sprite) =
                (Piece(UnitOrThing::Thing(prop.thing)), ArtSprite(prop.drawing.0.clone()));
            commands.spawn((OnBoard(board), piece, sprite, prop));
        }
    }
}

fn reset_stances(
    mut props: Query<(&OnBoard, &Prop, &mut Stance)>,
    boards: Query<&Playback>,
) -> Result {
    for (board, prop, mut stance) in &mut props {
        let playback = boards.get(board.0)?;
        let is_held = playback.zones.iter().any(|zone| zone.thing == Some(prop.thing));
        let at = playback.things[prop.thing.0].filter(|_| prop.is_shown).map(middle_of);
        stance.set_if_neq(Stance {
            at,
            sway: vec2(0.0, if is_held { -0.18 } else { 0.0 }),
            ..default()
        });
    }
    Ok(())
}

fn place_props(
    mut props: Query<(&Prop, &Stance, &mut Transform, &mut Visibility), Changed<Stance>>,
) {
    for (prop, stance, mut transform, mut visibility) in &mut props {
        visibility.set_if_neq(visible_if(stance.at.is_some()));
        let Some(at) = stance.at else { continue };
        let place =
            Affine2::from_angle_translation(stance.lean * 0.5, at + stance.sway) * prop.drawing.1;
        let (scale, angle, origin) = place.to_scale_angle_translation();
        *transform = Depth::Prop
            .at(origin)
            .with_rotation(Quat::from_rotation_z(-angle))
            .with_scale(scale.extend(1.0));
        transform.translation.z += at.y / 300.0;
    }
}

fn match_fittings(
    boards: Query<(Entity, &Subject), Changed<Subject>>,
    drawn: Query<(Entity, &OnBoard, &Fittings)>,
    mut commands: Commands,
) {
    for (board, subject) in &boards {
        let layers = art::fittings(&subject.view());
        match drawn.iter().find(|(_, on, _)| on.0 == board) {
            Some((.., old)) if old.0 == layers => continue,
            Some((old, ..)) => commands.entity(old).despawn(),
            None => {}
        }
        let mut parent = commands.spawn((OnBoard(board), Fittings(layers.clone())));
        spawn_layers(&mut parent, OnBoard(board), layers, |number| {
            Depth::ThinWall.layer(number + 10)
        });
    }
}

fn mark_fittings(
    mut fittings: Query<(&OnBoard, &mut Marks), With<Fittings>>,
    boards: Query<(Ref<Subject>, Ref<Playback>)>,
) -> Result {
    for (board, mut marks) in &mut fittings {
        let (subject, playback) = boards.get(board.0)?;
        if subject.is_changed() || playback.is_changed() {
            marks.set_if_neq(marks_of(&subject.view(), &playback, subject.keeps_secrets()));
        }
    }
    Ok(())
}

/// Goals, what each lever works, and where moving props are heading.
fn marks_of(view: &View, playback: &Playback, keeps_secrets: bool) -> Marks {
    let mut marks = Marks::default();
    let is_secret = |cell| keeps_secrets && conceals(view, cell);
    for objective in &view.scenario.objectives {
        let colour = if objective.side.0 == 0 { theme::GOOD } else { theme::side(objective.side) };
        marks.cells(objective.goal.cells(), Fill::GOAL, colour);
    }
    for lever in view.mechanisms.levers.iter().filter(|lever| !is_secret(lever.at)) {
        for door in lever
            .doors
            .iter()
            .map(|&door| view.map.door_middle(door))
            .filter(|door| !is_secret(door.cell()))
        {
            marks.dashes([centre(lever.at), position(door)], 0.35, theme::faded(theme::GOLD, 0.4));
        }
    }
    for (id, (thing, place)) in view.things.iter().zip(&playback.things).enumerate() {
        let Some((velocity, place)) = thing.velocity.zip(*place) else { continue };
        if keeps_secrets && !art::is_shown(view, thing) {
            continue;
        }
        let (way, body) = (IVec2::from(velocity.direction.offset()).as_vec2(), area_of(place));
        let edge = body.center() + way * body.half_size();
        marks.arrow(edge, edge + way * 0.9, 1.2, theme::HARM);
        let lane = course_of(view, ThingId(id)).flat_map(Footprint::cells);
        let ahead =
            BTreeSet::from_iter(lane.filter(|&cell| !place.holds(cell) && !is_secret(cell)));
        marks.cells(Vec::from_iter(ahead), Fill::HAZARD, theme::HARM);
        marks.label(Label::words("rolls as the round ends", theme::HARM).above(body));
    }
    marks
}
