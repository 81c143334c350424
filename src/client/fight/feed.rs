//! Telling the board what has happened in the fight, and what is being aimed.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Fight, GmPresence};
use crate::{
    art::{middle_of, position},
    client::{
        board::{Fill, Framing, Label, MainBoard, Marks, new_board, room_of},
        input::aim_marks::{mark_cursor, mark_name, mark_selection},
        playback::{Playback, Subject},
        preferences::Preferences,
        redraw::Redraw,
        states::Screen,
        theme,
    },
    content::{AreaTemplate, Score, Talent},
    grid::Cell,
    preview::Probe,
    rules::{Battle, Event, Offer, View, counters},
};

#[derive(Default)]
pub struct Untold {
    /// The board that is up, if any, was made for another fight.
    is_new: bool,
    has_changed: bool,
    /// The board is to jump to the fight as it stands, before any events.
    skips: bool,
    events: Vec<Event>,
    /// The board has events that it has not finished with.
    is_playing: bool,
    pub has_shown_outcome: bool,
}

impl Untold {
    pub fn of_a_new_fight() -> Self {
        Self { is_new: true, skips: true, ..default() }
    }

    pub fn add(&mut self, events: Vec<Event>) {
        self.has_changed = true;
        self.events.extend(events);
    }

    pub fn skip_all(&mut self) {
        (self.skips, self.events) = (true, Vec::new());
    }

    pub fn is_empty(&self) -> bool {
        !self.has_changed && !self.is_playing
    }

    pub fn tell(self, playback: &mut Playback, view: &View) {
        if self.skips {
            *playback = Playback::settled(view);
        }
        playback.queue(view, self.events);
    }
}

impl Fight {
    /// What the players' screen has yet to show, if anything.
    pub fn take_party_news(&mut self) -> Option<Untold> {
        Some(std::mem::take(&mut self.untold_to_party))
            .filter(|news| news.has_changed || news.skips)
    }

    pub fn subject(&self) -> Subject {
        Subject {
            battle: Arc::new(Battle::from_snapshot(self.session.battle().snapshot())),
            viewer: self.viewer,
            extras: Arc::new(self.session.extras.clone()),
            table_view: self.session.table_view,
        }
    }
}

/// The GM's table has a board of its own.
pub(super) fn spawn_board(
    mut fight: ResMut<Fight>,
    old: Query<(Entity, &Framing), With<MainBoard>>,
    mut kept: Local<Option<Framing>>,
    mut commands: Commands,
) {
    let is_new = std::mem::take(&mut fight.untold.is_new);
    // The board goes while another screen is up, but its framing is to come back.
    *kept =
        old.iter().next().map(|(_, framing)| framing.clone()).or(kept.take()).filter(|_| !is_new);
    if fight.has_gm() || (!is_new && !old.is_empty()) {
        return;
    }
    for (board, _) in &old {
        commands.entity(board).despawn();
    }
    let subject = fight.subject();
    let framing = kept.take().unwrap_or_else(|| Framing::for_playing(subject.middle_of_party()));
    commands.spawn((new_board(subject, framing), MainBoard, DespawnOnExit(Screen::Fight)));
}

pub(super) fn feed_board(
    mut fight: ResMut<Fight>,
    board: Single<(&mut Subject, &mut Playback), With<MainBoard>>,
) {
    if !fight.untold.has_changed {
        return;
    }
    let (mut subject, mut playback) = board.into_inner();
    let untold = std::mem::replace(&mut fight.untold, Untold { is_playing: true, ..default() });
    *subject = fight.subject();
    untold.tell(&mut playback, &subject.view());
}

pub(super) fn note_progress(
    mut fight: ResMut<Fight>,
    playback: Single<&Playback, With<MainBoard>>,
    mut redraw: ResMut<Redraw>,
) {
    if std::mem::replace(&mut fight.untold.is_playing, !playback.is_idle()) && playback.is_idle() {
        redraw.request();
    }
}

pub(super) fn mark_fight(
    fight: Option<Res<Fight>>,
    preferences: Res<Preferences>,
    mut listed: Single<&mut Marks, With<MainBoard>>,
) {
    let mut marks = Marks::default();
    if let Some(fight) = fight.filter(|fight| fight.gm != GmPresence::Away) {
        let (view, in_hand) = (fight.view(), fight.in_hand());
        if in_hand.is_some() {
            mark_selection(&mut marks, &view, &fight.selection, preferences.ruler(&view));
        }
        mark_cursor(&mut marks, &view, in_hand, &fight.selection);
        mark_minds(&mut marks, &view, &fight);
        if let Some((offer, at)) = view
            .turn
            .offer
            .filter(|_| in_hand.is_some())
            .and_then(|offer| Some((offer, offer.aimed_at?)))
        {
            let (from, to) =
                (view.unit(offer.attacker).footprint().map(middle_of), position(at.point()));
            marks.ring(to, 1.2, theme::HARM);
            marks.cells(area_on_offer(&view, offer).unwrap_or_default(), Fill::HAZARD, theme::HARM);
            if let Some(from) = from.filter(|from| from.distance(to) > 1.0) {
                marks.arrow(
                    from.move_towards(to, 0.5),
                    to.move_towards(from, 0.6),
                    1.0,
                    theme::HARM,
                );
            }
        }
        if let Some(place) = fight.prompt(&preferences.bindings).and_then(|prompt| prompt.place) {
            marks.ring(place, 1.35, theme::GOLD);
            marks.arrow(place + vec2(-1.0, 1.0), place + vec2(-0.47, 0.47), 1.4, theme::GOLD);
        }
        let pointed = fight
            .selection
            .cell()
            .filter(|_| fight.is_told() && fight.selection.preview.victims.is_empty());
        mark_name(&mut marks, &view, pointed);
    }
    listed.set_if_neq(marks);
}

/// The least that a power which may be countered would cover, if it has only one mode.
fn area_on_offer(view: &View, offer: Offer) -> Option<Vec<Cell>> {
    let (caster, power) = (view.unit(offer.attacker), offer.means.power()?);
    let score = counters::apparent_score(view, caster, power).unwrap_or(Score::LOWEST);
    let template = AreaTemplate::Power { power, mode: 0, score };
    let [mode] = &view.library().power(power).modes[..] else { return None };
    mode.area.as_ref()?;
    let probe = Probe::new(template, Some(caster.at?.into()), offer.aimed_at?);
    Some(probe.read(view).ok()?.aim.cells)
}

fn mark_minds(marks: &mut Marks, view: &View, fight: &Fight) {
    let colour = theme::talent(Talent::Telepath);
    for (unit, intention) in fight.intentions() {
        let Some(place) = view.unit(*unit).footprint() else { continue };
        if let Some(target) = intention.target.and_then(|target| view.unit(target).filled()) {
            let [from, to] = [place, target].map(middle_of);
            marks.arrow(
                from.move_towards(to, 0.5),
                to.move_towards(from, 0.5),
                0.55,
                theme::faded(colour, 0.7),
            );
        }
        marks.label(Label::words(intention.mood, colour).sized(12.0).above(room_of(place)));
    }
}
