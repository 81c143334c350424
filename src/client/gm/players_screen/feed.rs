//! Telling the players' board what the party knows, and keeping track of what it has explored.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    client::{
        board::{Framing, MainBoard, SecondWindow, in_second_window, new_board},
        fight::Fight,
        gm::{ContentsKey, GmTable, subject_of},
        playback::{Playback, Subject},
        states::Screen,
    },
    grid::CellSet,
    session::{TableView, explore},
};

pub(super) fn feed_board(
    mut table: ResMut<GmTable>,
    mut fight: Option<ResMut<Fight>>,
    mut boards: Query<(Entity, &mut Subject, &mut Playback, &mut Framing), With<SecondWindow>>,
    new_scene: Query<(), Added<MainBoard>>,
    mut shown: Local<Option<(ContentsKey, Option<Entity>)>>,
    mut commands: Commands,
) {
    let (table, is_new) = (&mut *table, !new_scene.is_empty());
    let now = Some((table.contents_key(fight.as_deref()), table.screen.window));
    let forgets = std::mem::take(&mut table.screen.forgets);
    let news = fight.as_mut().and_then(|fight| fight.take_party_news());
    let has_party = !table.scene.draft.level().units.is_empty() || fight.is_some();
    if is_new || forgets {
        table.screen.explored = CellSet::default();
    }
    if let Some(fight) = fight.as_mut().filter(|_| forgets) {
        fight.session.extras.explored = CellSet::default();
    }
    let mut board = boards.single_mut().ok();
    if let Some((old, ..)) = board.take_if(|_| is_new || !has_party) {
        commands.entity(old).try_despawn();
    }
    if let Some((_, subject, _, framing)) = &mut board
        && std::mem::take(&mut table.screen.finds_party)
    {
        framing.jump_to(subject.middle_of_party());
    }
    let has_changed = std::mem::replace(&mut *shown, now) != now;
    if !has_party || !(has_changed || forgets || is_new || news.is_some()) {
        return;
    }
    if let Some(fight) = &mut fight {
        fight.session.explore();
    }
    let Some(window) = table.screen.window else { return };
    let new = party_subject(table, fight.as_deref_mut());
    let Some((_, mut subject, mut playback, _)) = board else {
        let framing = Framing::for_playing(new.middle_of_party());
        let board = new_board(new, framing);
        commands.spawn((board, in_second_window(window), DespawnOnExit(Screen::Table)));
        return;
    };
    *subject = new;
    match news {
        Some(news) => news.tell(&mut playback, &subject.view()),
        None if fight.is_some() => {}
        None => *playback = Playback::settled(&subject.view()),
    }
}

/// The screen and the fight each learn what the other has explored. While the screen is shut it learns
/// nothing, so that placing the party or trying a fight out gives nothing away.
fn party_subject(table: &mut GmTable, fight: Option<&mut Fight>) -> Subject {
    let (table_view, explored) =
        (TableView { for_players: true, ..table.view }, &mut table.screen.explored);
    let mut subject = match fight {
        Some(fight) => {
            fight.session.extras.explored.add_all(explored);
            explored.clone_from(&fight.session.extras.explored);
            Subject { viewer: table_view.viewer(), table_view, ..fight.subject() }
        }
        None => {
            let subject = subject_of(&table.scene.draft, table_view);
            explore(&subject.view(), explored);
            subject
        }
    };
    Arc::make_mut(&mut subject.extras).explored.clone_from(explored);
    subject
}
