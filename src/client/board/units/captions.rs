//! The words that rise from a unit.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::{
    client::{
        board::{
            Label, Marks, OnBoard,
            parts::{BoardSystems, Fleeting},
            room_of,
        },
        playback::{Cue, Playback, Subject},
        redraw::Redraw,
        theme,
    },
    content::{Condition, PowerId},
    rules::{Event, GmChange, Purpose, UnitId, View},
};

const SECONDS: f32 = 1.3;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn_captions, raise_captions).chain().in_set(BoardSystems::Animate));
}

#[derive(Component)]
#[require(Marks, Fleeting)]
pub struct Caption {
    pub text: String,
    colour: Color32,
    over: Rect,
    /// From 0 to 1.
    age: f32,
}

fn spawn_captions(
    mut cues: MessageReader<Cue>,
    boards: Query<(&Subject, &Playback)>,
    mut commands: Commands,
) {
    for cue in cues.read() {
        let Ok((subject, playback)) = boards.get(cue.board) else { continue };
        if let Some((unit, text, colour)) = words_for(&subject.view(), playback, &cue.event)
            && let Some(place) = playback.place(unit)
        {
            commands.spawn((
                OnBoard(cue.board),
                Caption { text, colour, over: room_of(place), age: 0.0 },
            ));
        }
    }
}

fn raise_captions(
    mut captions: Query<(Entity, &mut Caption, &mut Marks)>,
    mut redraw: ResMut<Redraw>,
    mut commands: Commands,
) {
    for (entity, mut caption, mut marks) in &mut captions {
        caption.age += redraw.seconds / SECONDS;
        redraw.request();
        if caption.age >= 1.0 {
            commands.entity(entity).despawn();
            continue;
        }
        let is_a_number = caption.text.starts_with(['-', '+']);
        let colour = theme::faded(
            caption.colour.lerp_to_gamma(Color32::WHITE, 0.25),
            (1.0 - caption.age) * 6.0,
        );
        let over = caption.over.translate(Vec2::NEG_Y * 0.35 * caption.age.sqrt());
        *marks = Marks::default();
        marks.label(Label::floating(&caption.text, colour, caption.age, is_a_number).above(over));
    }
}

fn words_for(view: &View, playback: &Playback, event: &Event) -> Option<(UnitId, String, Color32)> {
    let power = |power: PowerId| view.library().power(power);
    Some(match *event {
        Event::Used { unit, power: id, .. } => {
            (unit, power(id).name.clone(), theme::power(view, id))
        }
        Event::Contest { purpose, ref against, won: false, .. } => {
            let word = match purpose {
                Purpose::Attack => "Miss",
                Purpose::Escape => "Breaks free",
                _ if playback.is_about_to_hurt(against.unit) => "Resists in part",
                _ => "Resists",
            };
            (against.unit, word.into(), theme::TEXT)
        }
        Event::Damaged { unit, amount: 0, .. } => (unit, "No harm".into(), theme::TEXT),
        Event::Damaged { unit, amount, kind, .. } => {
            (unit, format!("-{amount}"), theme::damage(kind))
        }
        Event::Bled { unit, amount, .. } => (unit, format!("-{amount}"), theme::HARM),
        Event::Collided { unit, .. } => (unit, "Slam".into(), theme::GOLD),
        Event::Afflicted { unit, condition } => {
            (unit, condition.to_string(), theme::condition(view, condition))
        }
        Event::TurnLost { unit, .. } => (unit, "Loses the turn".into(), theme::GOLD),
        Event::Healed { unit, amount, .. } => (unit, format!("+{amount}"), theme::GOOD),
        Event::Regained { unit, psi, .. } => (unit, format!("+{psi} psi"), theme::PSI),
        Event::Struck { unit, location } => (unit, location.to_string(), theme::GOLD),
        Event::Maimed { unit, .. } => (unit, "Disabled".into(), theme::HARM),
        Event::Fizzled { unit } => (unit, "Blocked by something unseen".into(), theme::HARM),
        Event::Halted { unit } => (unit, "Enemy!".into(), theme::GOLD),
        Event::Compelled { unit, impulse } => (
            unit,
            format!("{impulse:?}").replace("sOut", "s out"),
            theme::condition(view, Condition::CONFUSED),
        ),
        Event::Handled { unit, thing, .. } => (unit, view.thing(thing).name.clone(), theme::GOOD),
        Event::MayCounter { by, power: id, .. } => {
            (by, format!("Starts {}", power(id).name), theme::MUTED)
        }
        Event::Opposed { unit, power: id, .. } => {
            (unit, format!("Fights {}", power(id).name), theme::PSI)
        }
        Event::Countered { unit, .. } => (unit, "Countered".into(), theme::GOLD),
        Event::FellShort { unit } => (unit, "Too few points".into(), theme::TEXT),
        Event::Check {
            purpose: Purpose::Counter | Purpose::Dissipate | Purpose::Manifest,
            ref roll,
            passed: false,
            ..
        } => (roll.unit, "Fails".into(), theme::TEXT),
        Event::OverManifested { unit } => (unit, "Over-manifests".into(), theme::HARM),
        Event::BrokeOff { unit, .. } => (unit, "Broken off".into(), theme::MUTED),
        Event::DecoyHit { unit, .. } => (unit, "A decoy".into(), theme::TEXT),
        Event::Drained { unit, psi, .. } => (unit, format!("-{psi} psi"), theme::PSI),
        Event::Overruled { unit, ruling: GmChange::Arrives(_) } => {
            (unit, "Arrives".into(), theme::GOLD)
        }
        Event::Shoved { unit, .. } | Event::ShovedProp { unit, .. } => {
            (unit, "Shove".into(), theme::TEXT)
        }
        Event::PhaseBegan { unit, .. } => (unit, "New phase".into(), theme::HARM),
        Event::KeepsWatch { unit } => (unit, "Overwatch".into(), theme::GOLD),
        Event::Dashed { unit } => (unit, "Dash".into(), theme::TEXT),
        Event::Ended { unit, power: id, .. } => {
            (unit, format!("{} ends", power(id).name), theme::MUTED)
        }
        _ => return None,
    })
}
