//! Lasting powers: barriers, burning ground, and the tethers that show who keeps them up.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::chunks::area_of;
use crate::{
    art::{Drawing, Figure, centre, feet_of, middle_of, noise, position},
    client::{
        board::{
            Fill, Label, Marks, OnBoard,
            marks::label::room_at,
            parts::{BoardSystems, Depth},
            room_of,
            textures::{ArtSprite, colour},
            units::{
                animation::{Piece, Stance},
                tokens::lift,
            },
        },
        playback::{Element, Playback, ShownZone, Subject, ZoneLook},
        redraw::Redraw,
        theme,
    },
    rules::{UnitOrThing, View, aiming},
};

/// A larger zone has its flames or bolts in only some of its cells.
const MOST_SPRITES: usize = 22;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, match_zones.in_set(BoardSystems::Match))
        .add_systems(Update, (mark_zones, flicker).in_set(BoardSystems::Place));
}

/// Its children are its flames and its light.
#[derive(Component)]
pub struct Zone(ShownZone);

/// Holds the marks of all of a board's zones, and of the powers that are still being worked.
#[derive(Component)]
#[require(Marks)]
struct ZoneMarks;

#[derive(Component)]
struct Flicker {
    size: Vec2,
    /// In radians a second.
    speed: f32,
    phase: f32,
    /// The share by which its height changes.
    amount: f32,
}

fn match_zones(
    boards: Query<(Entity, &Subject, Ref<Playback>), Changed<Playback>>,
    zones: Query<(Entity, &OnBoard, &Zone)>,
    mut commands: Commands,
) {
    for (board, subject, playback) in &boards {
        if playback.is_added() {
            commands.spawn((OnBoard(board), ZoneMarks));
        }
        let mut wanted: Vec<&ShownZone> = playback.zones.iter().collect();
        for (entity, _, Zone(zone)) in zones.iter().filter(|(_, on, _)| on.0 == board) {
            if wanted.extract_if(.., |own| (own.id, &own.cells) == (zone.id, &zone.cells)).count()
                == 0
            {
                commands.entity(entity).despawn();
            }
        }
        for zone in wanted {
            fill_zone(
                &mut commands.spawn((OnBoard(board), Zone(zone.clone()))),
                OnBoard(board),
                &subject.view(),
                zone,
            );
        }
    }
}

fn fill_zone(parent: &mut EntityCommands, board: OnBoard, view: &View, zone: &ShownZone) {
    let tint = colour(theme::power(view, zone.power));
    let (drawing, size, tint_of_drawing) =
        match (zone.look, Element::of_power(view.library().power(zone.power))) {
            (ZoneLook::Barrier | ZoneLook::Solid, _) => return,
            (ZoneLook::Phantom, _) => ("effects/phantom", 1.0, tint),
            (ZoneLook::Foretold, _) => ("effects/eye", 0.4, tint),
            (_, Element::Fire) => ("effects/flames", 1.0, Color::WHITE),
            (_, Element::Lightning) => ("effects/bolts", 1.0, Color::WHITE),
            (_, Element::Ice) => ("effects/star", 0.5, tint),
            _ => ("effects/spiral", 0.4, tint),
        };
    let is_phantom = zone.look == ZoneLook::Phantom;
    let share = if is_phantom || zone.look == ZoneLook::Wall {
        1.0
    } else {
        MOST_SPRITES as f32 / zone.cells.len() as f32
    };
    // A storm's flames are low, so that those who stand in it still show.
    let size = if zone.look == ZoneLook::Storm { f32::min(size, 0.6) } else { size };
    for &cell in zone.cells.iter().filter(|&&cell| noise(cell, 5) < share) {
        let drawing = Drawing::new(drawing);
        // One that stands on its origin goes at the foot of its cell.
        let foot = centre(cell) - vec2(0.0, drawing.bounds().center().y * 0.75 * size);
        let mut place = Depth::Figure.at(foot);
        place.translation.z = Depth::Figure.at(centre(cell) - 0.1).translation.z;
        let flicker = |size: f32, speed: f32, amount: f32| Flicker {
            size: Vec2::splat(size),
            speed,
            phase: noise(cell, 6) * 20.0,
            amount,
        };
        let sprite = Sprite { color: tint_of_drawing, flip_x: noise(cell, 7) < 0.5, ..default() };
        parent.with_child((
            board,
            ArtSprite(drawing),
            sprite,
            place,
            flicker(size, 9.0, if is_phantom { 0.01 } else { 0.12 }),
        ));
        if !is_phantom && noise(cell, 8) < 12.0 / zone.cells.len() as f32 {
            let glow = (
                ArtSprite(Drawing::new("effects/glow")),
                Sprite { color: tint.with_alpha(0.3), ..default() },
            );
            parent.with_child((
                board,
                glow,
                Depth::Ground.at(centre(cell)),
                flicker(3.2, 6.0, 0.06),
            ));
        }
    }
}

fn flicker(mut sprites: Query<(&Flicker, &mut Transform)>, mut redraw: ResMut<Redraw>) {
    for (flicker, mut transform) in &mut sprites {
        let turn = redraw.clock * flicker.speed + flicker.phase;
        let change =
            vec2(-0.4 * turn.sin(), turn.sin() + 0.5 * (turn * 2.3).sin()) * flicker.amount;
        transform.scale = (flicker.size * (1.0 + change)).extend(1.0);
        redraw.request_ambient();
    }
}

fn mark_zones(
    mut lists: Query<(&OnBoard, &mut Marks), With<ZoneMarks>>,
    boards: Query<(&Subject, Ref<Playback>)>,
    pieces: Query<(&OnBoard, &Piece, &Stance)>,
) -> Result {
    for (board, mut marks) in &mut lists {
        let (subject, playback) = boards.get(board.0)?;
        if playback.is_changed() {
            let (view, mut new) = (subject.view(), Marks::default());
            let stance = |load: UnitOrThing| {
                pieces
                    .iter()
                    .find(|(on, piece, _)| on.0 == board.0 && piece.0 == load)
                    .map(|(.., stance)| stance)
            };
            for zone in &playback.zones {
                mark_cells(&mut new, &view, zone);
                mark_bearers(&mut new, &view, &playback, zone, stance);
            }
            mark_work_in_progress(&mut new, &view, &playback);
            marks.set_if_neq(new);
        }
    }
    Ok(())
}

fn mark_cells(marks: &mut Marks, view: &View, zone: &ShownZone) {
    let colour = theme::power(view, zone.power);
    match zone.look {
        ZoneLook::Barrier => marks.cells(&zone.cells[..], Fill::BARRIER, colour),
        ZoneLook::Wall | ZoneLook::Storm | ZoneLook::Foretold => {
            marks.cells(&zone.cells[..], Fill::HAZARD, colour)
        }
        ZoneLook::Phantom | ZoneLook::Solid => {}
    }
    if let Some((harm, &cell)) = zone.harm.as_ref().zip(zone.cells.get(zone.cells.len() / 2)) {
        marks
            .label(Label::words(harm.replacen(", ", "\n", 1), colour).sized(11.0).at(centre(cell)));
    }
    let whole =
        zone.cells.iter().map(|&cell| area_of(cell.into())).reduce(|one, other| one.union(other));
    if let Some((soak, whole)) = zone.soak.zip(whole) {
        marks.sign_in_air(
            "effects/bubble",
            whole.center() - Vec2::Y * 0.15,
            whole.size() * 1.15,
            theme::faded(colour, 0.8),
        );
        let name = &view.library().power(zone.power).name;
        marks.label(
            Label::words(format!("{name} {soak}"), colour).at(whole.center().with_y(whole.min.y)),
        );
    }
}

/// Whom and what it holds, and a tether from its caster to those and to its nearest cell. They follow the figures as those move.
fn mark_bearers<'a>(
    marks: &mut Marks,
    view: &View,
    playback: &Playback,
    zone: &ShownZone,
    stance: impl Fn(UnitOrThing) -> Option<&'a Stance>,
) {
    let colour = theme::power(view, zone.power);
    let middle = |unit| playback.place(unit).and(stance(UnitOrThing::Unit(unit))?.at);
    let mut ends: Vec<Vec2> = Vec::new();
    for (unit, at) in zone.bearers.iter().filter_map(|&unit| Some((unit, middle(unit)?))) {
        let earlier = playback
            .zones
            .iter()
            .take_while(|other| other.id != zone.id)
            .filter(|other| other.bearers.contains(&unit));
        let (cells, height) = (view.unit(unit).body.size, playback.units[unit.0].height as f32);
        let room = room_at(at + feet_of(cells) - Vec2::Y * lift(height), cells.across.into());
        let size = room.height() * (1.15 + 0.12 * earlier.count() as f32);
        match Element::of_power(view.library().power(zone.power)) {
            Element::Fire if unit != zone.caster => marks.sign(
                "effects/flames",
                room.center().with_y(room.max.y),
                Vec2::splat(size),
                Color32::WHITE,
            ),
            Element::Lightning if unit != zone.caster => marks.sign_in_air(
                "effects/bolts",
                room.center().with_y(room.max.y),
                Vec2::splat(size * 0.8),
                Color32::WHITE,
            ),
            _ => marks.sign("effects/bubble", room.center(), Vec2::splat(size), colour),
        }
        marks.sign("effects/glow", at, Vec2::splat(size * 2.0), theme::faded(colour, 0.4));
        if zone.decoys > 0 {
            marks.label(
                Label::words(format!("decoys: {}", zone.decoys), colour).sized(11.0).above(room),
            );
        }
        ends.push(at);
    }
    if let Some((thing, at)) =
        zone.thing.and_then(|thing| Some((thing, stance(UnitOrThing::Thing(thing))?.at?)))
    {
        let size = view.thing(thing).size;
        marks.sign("effects/bubble", at, vec2(size.across.into(), size.down.into()) * 1.4, colour);
        ends.push(at);
    }
    if let Some(form) = zone.astral_form {
        marks.ghost(Figure::of(view, view.unit(zone.caster)), form.into());
        marks.sign("effects/glow", centre(form), Vec2::splat(2.0), theme::faded(colour, 0.5));
        ends.push(centre(form));
    }
    let Some(caster) = middle(zone.caster) else { return };
    let cells = zone.cells.iter().filter(|_| zone.look != ZoneLook::Solid).copied().map(centre);
    ends.extend(cells.min_by(|one, other| one.distance(caster).total_cmp(&other.distance(caster))));
    for end in ends.into_iter().filter(|end| end.distance(caster) > 1.1) {
        marks.dashes(
            [caster.move_towards(end, 0.45), end.move_towards(caster, 0.45)],
            0.65,
            colour,
        );
    }
}

fn mark_work_in_progress(marks: &mut Marks, view: &View, playback: &Playback) {
    for unit in &view.units {
        let Some((progress, place)) = unit.progress().zip(playback.place(unit.id)) else {
            continue;
        };
        let colour = theme::power(view, progress.power);
        let working = unit.exertion().working.as_ref();
        if let Some(goal) = working.and_then(|working| aiming::locate(view, working.usage.at?).ok())
        {
            marks.ring(position(goal.point()), 0.9, colour);
            marks.dashes([middle_of(place), position(goal.point())], 0.7, colour);
        }
        let words = format!(
            "{} {}/{}",
            view.library().power(progress.power).name,
            progress.done,
            progress.turns
        );
        marks.label(Label::words(words, colour).above(room_of(place)));
    }
}
