//! The players' window: opening it, its scale, and the order and log beside its board.

use bevy::{
    prelude::*,
    window::{Monitor, WindowMode, WindowResolution},
};
use bevy_egui::{
    EguiContext,
    egui::{Align2, CentralPanel, Key, Panel, Ui},
};

use crate::client::{
    board::{self, Framing, SecondWindow, second_egui_camera},
    fight::Fight,
    gm::GmTable,
    hud::{fixed, log, order},
    playback::{Playback, Subject},
    preferences::Preferences,
    states::Screen,
    theme,
    widgets::text,
};

const PANEL_WIDTH: f32 = 256.0;

pub(super) fn open_or_close(
    mut table: ResMut<GmTable>,
    parts: Query<Entity, With<SecondWindow>>,
    mut commands: Commands,
) {
    let screen = &mut table.screen;
    if screen.is_open && screen.window.is_none() {
        let window = Window {
            title: "Mindfield: the players' screen".into(),
            resolution: WindowResolution::new(1280, 720),
            focused: false,
            ..default()
        };
        let window = commands.spawn((window, SecondWindow, DespawnOnExit(Screen::Table))).id();
        commands.spawn((second_egui_camera(window), DespawnOnExit(Screen::Table)));
        screen.window = Some(window);
    } else if !screen.is_open && screen.window.take().is_some() {
        for part in &parts {
            commands.entity(part).despawn();
        }
    }
}

pub(super) fn keep_settings(
    table: Res<GmTable>,
    mut window: Single<&mut Window, With<SecondWindow>>,
    mut boards: Query<&mut Framing, With<SecondWindow>>,
    monitors: Query<&Monitor>,
) {
    let screen = &table.screen;
    if screen.is_full_screen == (window.mode == WindowMode::Windowed) {
        window.mode = match screen.is_full_screen {
            true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            false => WindowMode::Windowed,
        };
    }
    let inch = pixels_of_its_screen(&window, &monitors).as_vec2().length() / screen.diagonal;
    for mut framing in &mut boards {
        framing.fix_scale(screen.is_for_miniatures.then_some(inch));
    }
}

fn pixels_of_its_screen(window: &Window, monitors: &Query<&Monitor>) -> UVec2 {
    let corner =
        if let WindowPosition::At(corner) = window.position { corner } else { IVec2::ZERO };
    let middle = corner + window.physical_size().as_ivec2() / 2;
    let holds_it = |monitor: &&Monitor| {
        let corner = monitor.physical_position;
        IRect::from_corners(corner, corner + monitor.physical_size().as_ivec2()).contains(middle)
    };
    monitors.iter().find(holds_it).map_or(window.physical_size(), Monitor::physical_size)
}

pub(super) fn draw(
    mut context: Single<&mut EguiContext, With<SecondWindow>>,
    window: Single<&Window, With<SecondWindow>>,
    board: Option<Single<(&Subject, &Playback, &mut Framing), With<SecondWindow>>>,
    mut table: ResMut<GmTable>,
    fight: Option<Res<Fight>>,
    preferences: Res<Preferences>,
) {
    let size = (window.width(), window.height()).into();
    let (root, screen) =
        (&mut theme::root(context.get_mut(), size, 100, theme::LEAST_ROOM), &mut table.screen);
    root.input(|input| {
        screen.is_full_screen ^= input.key_pressed(Key::F11);
        screen.is_full_screen &= !input.key_pressed(Key::Escape);
    });
    let Some((subject, playback, mut framing)) = board.map(Single::into_inner) else {
        let (middle, font) = (root.max_rect().center(), theme::font(theme::LARGE));
        let words = "Waiting for the party to be placed.";
        root.painter().text(middle, Align2::CENTER_CENTER, words, font, theme::MUTED);
        return;
    };
    // It stays between fights, or the map would shift under the miniatures.
    if screen.has_panel {
        fixed(Panel::right("order"), PANEL_WIDTH).show(root, |ui| match &fight {
            Some(fight) => {
                let (view, lines) = (subject.view(), fight.session.log_for(subject.table_view));
                let portraits = &subject.extras.portraits;
                order::show(ui, &view, playback, subject.table_view, portraits, None);
                ui.separator();
                log::show(ui, lines, playback, preferences.ruler(&view));
            }
            None => _ = ui.label(text("No fight is on.", theme::BODY, theme::MUTED)),
        });
    }
    CentralPanel::no_frame().show(root, |ui| follow_mouse(ui, &mut framing));
}

fn follow_mouse(ui: &mut Ui, framing: &mut Framing) {
    let response = board::widget(ui, framing);
    if response.dragged() {
        framing.pan(response.drag_delta());
    }
    board::zoom_by_wheel(&response, board::wheel_notches(&response), framing);
    if ui.input(|input| input.key_pressed(Key::Home)) {
        framing.fit();
    }
}
