//! What the GM points out on the players' board: pinned areas, an aim, and pings.

use bevy::prelude::*;

use crate::{
    client::{
        board::{Fill, Framing, MainBoard, Marks, OnBoard, SecondWindow},
        fight::Fight,
        gm::{GmTable, Tab, TableContents, fighting::dice::aim_being_rolled},
        playback::Subject,
        redraw::Redraw,
        theme,
    },
    rules::Aim,
    session::{TableView, is_out_of_sight},
};

const PING_SECONDS: f32 = 3.0;

#[derive(Component)]
#[require(Marks)]
pub(super) struct Ping {
    at: Vec2,
    seconds: f32,
}

pub(super) fn mark_board(
    mut table: ResMut<GmTable>,
    fight: Option<Res<Fight>>,
    board: Single<(&Subject, &mut Marks), With<SecondWindow>>,
) {
    let (table, (subject, mut listed)) = (&mut *table, board.into_inner());
    let contents = TableContents {
        view: subject.view(),
        extras: &subject.extras,
        draft: &table.scene.draft,
        session: None,
        key: table.contents_key(fight.as_deref()),
    };
    let (view, mut marks) = (&contents.view, Marks::default());
    table.screen.pins.refresh(&contents, &contents.extras.pins);
    table.screen.pins.mark(&mut marks, view);
    // An unseen caster's aim would give it away.
    if table.screen.shows_aim
        && let Some(aim) = aim_in_hand(table, fight.as_deref())
        && !is_out_of_sight(view, aim.from)
    {
        let cells = aim.cells.iter().copied().chain([aim.at.point().cell()]);
        let seen = cells.take(aim.cells.len().max(1)).filter(|&cell| !is_out_of_sight(view, cell));
        marks.cells(Vec::from_iter(seen), Fill::AREA, theme::GLASS);
    }
    listed.set_if_neq(marks);
}

fn aim_in_hand(table: &GmTable, fight: Option<&Fight>) -> Option<Aim> {
    if table.tab == Tab::Areas {
        return table.tools.aiming.reading().map(|reading| reading.aim.clone());
    }
    let fight = fight.filter(|_| table.tab == Tab::Play)?;
    let party = fight.session.view(TableView::PLAYERS.viewer());
    let view = fight.view();
    let is_seen = party.unit(view.turn.decider()?).is_seen();
    let rolled = aim_being_rolled(fight, &view).map(|(aim, _)| aim);
    rolled.or_else(|| fight.selection.preview.aim.clone()).filter(|_| is_seen)
}

pub(super) fn spread_pings(
    mut table: ResMut<GmTable>,
    mut boards: Query<(Entity, &mut Framing), Or<(With<MainBoard>, With<SecondWindow>)>>,
    mut pings: Query<(Entity, &mut Ping, &mut Marks)>,
    mut redraw: ResMut<Redraw>,
    mut commands: Commands,
) {
    if let Some(at) = table.screen.ping.take() {
        for (board, mut framing) in &mut boards {
            framing.keep_in_sight(at);
            commands.spawn((OnBoard(board), Ping { at, seconds: 0.0 }));
        }
    }
    for (entity, mut ping, mut marks) in &mut pings {
        ping.seconds += redraw.seconds;
        redraw.request();
        *marks = Marks::default();
        let wave = ping.seconds.fract();
        for (size, opacity) in [(1.0, 1.0), (1.0 + 2.5 * wave, 1.0 - wave)] {
            let colour = theme::faded(theme::GOLD, opacity);
            marks.sign_in_air("marks/ring", ping.at, Vec2::splat(size), colour);
        }
        marks.sign_in_air("marks/dot", ping.at, Vec2::splat(0.4), theme::GOLD);
        if ping.seconds > PING_SECONDS {
            commands.entity(entity).try_despawn();
        }
    }
}
