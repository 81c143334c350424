//! Once the board has caught up, asking whoever is next.

use bevy::prelude::*;

use super::Fight;
use crate::{
    ai::{self, Intention},
    client::{
        board::{Caption, MainBoard},
        input::placing::handle_of,
        playback::Subject,
        redraw::Redraw,
        states::Overlay,
    },
    rules::{UnitId, Viewer},
};

/// Shows the summary only once, so that the board can be looked at afterwards.
pub(super) fn show_outcome(mut fight: ResMut<Fight>, mut overlay: ResMut<NextState<Overlay>>) {
    if fight.is_ready()
        && fight.outcome().is_some()
        && !fight.has_gm()
        && !std::mem::replace(&mut fight.untold.has_shown_outcome, true)
    {
        overlay.set(Overlay::Outcome);
    }
}

pub(super) fn run_ai(mut fight: ResMut<Fight>, mut redraw: ResMut<Redraw>) {
    if fight.is_ready()
        && fight.outcome().is_none()
        && !fight.is_guided()
        && !fight.is_a_persons_move()
    {
        let fight = &mut *fight;
        if fight.ai_worker.poll(&mut fight.session) {
            fight.show_changes();
        }
        redraw.request();
    }
}

/// Between two people at one screen, once the last words have faded.
pub(super) fn change_seats(
    fight: Res<Fight>,
    captions: Query<(), With<Caption>>,
    mut overlay: ResMut<NextState<Overlay>>,
) {
    if let (Some(side), Viewer::Side(seated)) = (fight.session.deciding_side(), fight.viewer)
        && side != seated
        && fight.is_ready()
        && fight.outcome().is_none()
        && !fight.has_gm()
        && !fight.is_guided()
        && fight.is_a_persons_move()
        && captions.is_empty()
    {
        overlay.set(Overlay::Curtain(side));
    }
}

/// Reads the setting only as an offer arrives, so that changing it does not answer the offer on the screen.
pub(super) fn answer_reactions(mut fight: ResMut<Fight>) {
    let unit = fight
        .in_hand()
        .filter(|_| fight.is_ready() && !fight.selection.is_prepared() && !fight.is_guided());
    if let Some(answer) =
        unit.and_then(|unit| fight.selection.reaction_setting(unit).answer(&fight.view(), unit))
    {
        let viewer = fight.viewer;
        if fight.session.give(viewer, answer, false).is_ok() {
            fight.show_changes();
        }
    }
}

/// The round, whose turn it is, and who decides.
type Decision = (u32, Option<UnitId>, UnitId);

/// Works out what the player is to be shown of the unit in hand.
pub(super) fn prepare_decision(
    mut fight: ResMut<Fight>,
    subject: Single<&Subject, With<MainBoard>>,
    mut redraw: ResMut<Redraw>,
    mut last: Local<Option<Decision>>,
) {
    let in_hand = fight.in_hand().filter(|_| fight.is_ready());
    if in_hand.is_some() || fight.awaits_reading() {
        let read = fight.intentions.find(&(), || {
            let subject = subject.clone();
            move || read_minds(&subject)
        });
        if read.is_none() {
            redraw.request();
        }
    }
    let Some(unit) = in_hand else { return };
    let (view, selection) = fight.split();
    let decision = (view.turn.round, view.turn.active(), unit);
    if last.replace(decision) != Some(decision) {
        selection.page = 0;
        // Someone playing by keys starts with the cursor on the unit that they are to command.
        if let Some(place) = view.unit(unit).footprint().filter(|_| selection.by_keys) {
            selection.point_at(handle_of(place));
        }
    }
    selection.refresh(&view, unit);
    if !selection.look_ahead(&view, unit, &subject) {
        redraw.request();
    }
    fight.censor_preview();
}

fn read_minds(subject: &Subject) -> Vec<(UnitId, Intention)> {
    let view = subject.view();
    let others = view.units.iter().filter(|unit| !view.commands(unit.id));
    others
        .filter_map(|unit| Some((unit.id, ai::intent(&subject.battle, subject.viewer, unit.id)?)))
        .collect()
}
