//! The labels of a unit: its HP and psi, its conditions, and its name where the figure is too small to tell.

use bevy::prelude::*;

use super::{
    animation::Stance,
    tokens::{Token, lift},
};
use crate::{
    client::{
        board::{
            Framing, Label, Marks, OnBoard,
            marks::label::{Gauge, room_at},
            parts::BoardSystems,
        },
        playback::{Playback, Presence, ShownUnit, Subject},
        preferences::Preferences,
        theme,
    },
    content::{Condition, Glyph},
    grid::Length,
    preview::Ruler,
    rules::{UnitView, View},
};

/// With fewer points to a cell than this, a unit has its name in place of its gauges.
const DETAILED: f32 = 27.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, label_tokens.in_set(BoardSystems::Place));
}

/// On a board whose units are to have no labels, such as one in a menu.
#[derive(Component)]
pub struct Unlabelled;

fn label_tokens(
    boards: Query<
        (Entity, &Subject, &Playback, &Framing, &Marks),
        (Without<Unlabelled>, Without<Token>),
    >,
    preferences: Res<Preferences>,
    mut tokens: Query<(&OnBoard, &Token, &Stance, &mut Marks)>,
) {
    for (board, subject, playback, framing, aimed) in &boards {
        let view = subject.view();
        for (_, token, stance, mut marks) in tokens.iter_mut().filter(|(on, ..)| on.0 == board) {
            let (unit, shown) = (view.unit(token.unit), &playback.units[token.unit.0]);
            let mut new = Marks::default();
            if let Some(feet) = token.feet(stance).filter(|_| !shown.is_down) {
                let mut room = room_at(feet, token.figure.size.into());
                room.min.y -=
                    lift(stance.height) + if playback.active == Some(unit.id) { 0.3 } else { 0.0 };
                new.keep_clear(room);
                let side = theme::side(unit.side());
                match shown.presence {
                    Presence::Sensed => {
                        new.label(Label::words("sensed", theme::PSI).sized(11.0).below(room))
                    }
                    Presence::Remembered => {
                        new.label(Label::words("last seen", theme::MUTED).sized(11.0).below(room))
                    }
                    Presence::Seen if framing.scale() < DETAILED => {
                        new.label(Label::words(unit.name(), side).sized(12.0).below(room))
                    }
                    Presence::Seen => {
                        let wound = aimed.wounds.iter().find(|(hurt, _)| *hurt == unit.id);
                        label_health(
                            &mut new,
                            room,
                            unit,
                            shown,
                            wound.map_or(0, |&(_, most)| most),
                            subject.table_view.hides_numbers_of(&view, unit.id),
                        );
                        label_state(
                            &mut new,
                            room,
                            &view,
                            shown,
                            token.is_veiled,
                            preferences.ruler(&view),
                        );
                        for marker in &unit.afflictions.markers {
                            new.label(Label::words(marker, theme::GOLD).sized(11.0).above(room));
                        }
                    }
                }
                if shown.presence == Presence::Seen
                    && view
                        .scenario
                        .objectives
                        .iter()
                        .any(|objective| objective.goal.is_about(unit.id))
                {
                    new.label(
                        Label::signs(vec![(Glyph::Flag, theme::GOOD)]).beside(room, Vec2::NEG_X),
                    );
                }
                if stance.height > 0.0 {
                    new.dashes([feet, feet - Vec2::Y * lift(stance.height)], 0.5, theme::MUTED);
                }
            }
            marks.set_if_neq(new);
        }
    }
}

fn label_health(
    marks: &mut Marks,
    room: Rect,
    unit: &UnitView,
    shown: &ShownUnit,
    at_stake: i32,
    hides_numbers: bool,
) {
    let (is_wounded, pool) =
        (shown.conditions.contains(&Condition::WOUNDED), unit.pool.full.halves());
    if !hides_numbers {
        let gauge = Gauge {
            hp: shown.hp,
            health: shown.hp as f32 / unit.health.full as f32,
            safe: (shown.hp - at_stake.max(0)) as f32 / unit.health.full as f32,
            psi: (pool > 0).then(|| shown.psi.halves() as f32 / pool as f32),
            is_wounded,
            side: theme::side(unit.side()),
        };
        marks.label(Label::gauge(gauge).below(room));
    } else if is_wounded {
        marks.label(Label::words("Wounded", theme::HARM).sized(11.0).below(room));
    }
}

fn label_state(
    marks: &mut Marks,
    room: Rect,
    view: &View,
    shown: &ShownUnit,
    is_veiled: bool,
    ruler: Ruler,
) {
    let badged = shown
        .conditions
        .iter()
        .filter(|&&own| !own.follows_from_health() && own != Condition::AIRBORNE);
    let signs: Vec<_> = badged
        .map(|&own| (view.library().condition(own).badge, theme::condition(view, own)))
        .chain(shown.is_on_overwatch.then_some((Glyph::Sights, theme::GOLD)))
        .collect();
    if !signs.is_empty() {
        marks.label(Label::signs(signs).beside(room, Vec2::X));
    }
    if shown.height > 0 {
        let colour = theme::condition(view, Condition::AIRBORNE);
        marks.label(
            Label::words(format!("{} up", ruler.show(Length::yards(shown.height.into()))), colour)
                .sized(11.0)
                .beside(room, Vec2::NEG_X),
        );
    }
    if is_veiled {
        marks.label(Label::words("unseen", theme::MUTED).sized(11.0).above(room));
    }
}
