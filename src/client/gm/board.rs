//! Telling the table's board what to show.

use std::sync::Arc;

use bevy::prelude::*;

use super::{GmTable, Tab, fighting::dice, surface};
use crate::client::{
    board::{Framing, MainBoard, Marks, OnBoard, new_board},
    fight::Fight,
    playback::{Playback, Subject},
    preferences::Preferences,
    states::Screen,
};

/// What the board has yet to be told.
#[derive(Default)]
pub(super) struct BoardNews {
    /// Another scene has been opened.
    pub is_new: bool,
    /// Where the new scene is to be seen from close by, and not as a whole.
    pub close_on: Option<Vec2>,
    pub has_changed: bool,
    pub jump_to: Option<Vec2>,
}

/// Holds the marks of the GM's tools. The board's own are those of the fight.
#[derive(Component)]
#[require(Marks)]
pub(super) struct ToolMarks;

pub(super) fn spawn_board(
    mut table: ResMut<GmTable>,
    old: Query<Entity, With<MainBoard>>,
    mut commands: Commands,
) {
    if std::mem::take(&mut table.news.is_new) {
        for board in &old {
            commands.entity(board).despawn();
        }
        let framing = table.news.close_on.take().map_or(Framing::whole_map(), Framing::for_playing);
        let board = (
            new_board(table.scene.subject.clone(), framing),
            MainBoard,
            DespawnOnExit(Screen::Table),
        );
        let board = commands.spawn(board).id();
        commands.spawn((ToolMarks, OnBoard(board)));
    }
}

/// While a fight is on, `fight::feed` does this instead.
pub(super) fn feed_board(
    mut table: ResMut<GmTable>,
    fight: Option<Res<Fight>>,
    board: Single<(&mut Subject, &mut Playback, &mut Framing), With<MainBoard>>,
) {
    let (mut subject, mut playback, mut framing) = board.into_inner();
    if let Some(point) = table.news.jump_to.take() {
        framing.jump_to(point);
    }
    if fight.is_some() {
        return;
    }
    if std::mem::take(&mut table.news.has_changed) {
        *subject = table.scene.subject.clone();
        *playback = Playback::settled(&subject.view());
    }
    let (contents, tools) = table.contents(None);
    let picture = tools.brush.picture(&contents, tools.surface.stroke());
    if picture.as_ref().map(|(place, _)| place)
        != subject.extras.picture.as_ref().map(|(place, _)| place)
    {
        Arc::make_mut(&mut subject.extras).picture = picture;
    }
}

pub(super) fn mark_tools(
    mut table: ResMut<GmTable>,
    fight: Option<Res<Fight>>,
    preferences: Res<Preferences>,
    mut listed: Single<&mut Marks, With<ToolMarks>>,
) {
    let (tab, mut marks) = (table.tab, Marks::default());
    let (contents, tools) = table.contents(fight.as_deref());
    if tab == Tab::Play {
        tools.pins.refresh(&contents, &contents.extras.pins);
        tools.pins.mark_edges(&mut marks);
        if let Some(fight) = &fight {
            dice::mark(&mut marks, fight, &preferences);
        }
    } else {
        surface::mark(&mut marks, tab, &contents, tools);
    }
    listed.set_if_neq(marks);
}
