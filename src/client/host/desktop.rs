//! A window on a desktop.

#[path = "renderer.rs"]
mod renderer;

use std::{
    io::{self, Write},
    path::Path,
};

use bevy::{
    prelude::*,
    render::RenderPlugin,
    window::{Monitor, PrimaryWindow, WindowResolution},
    winit::WinitPlugin,
};
use bevy_egui::egui::{self, Align2, Context};
use egui_file_dialog::{DialogState, FileDialog};
use renderer::{Renderer, choose_display, choose_renderer};

use super::{Picked, bevy_plugins};
use crate::launch::WindowError;

/// Whether the game can quit, and can open a second window.
pub const HAS_WINDOWS: bool = true;

pub fn new_app() -> Result<App, WindowError> {
    let _connection = choose_display()?;
    let mut app = App::new();
    app.add_plugins(WinitPlugin::default());
    let Renderer { creation, graphics } = choose_renderer(app.world().resource())?;
    let window = Window {
        title: "Mindfield".into(),
        resolution: WindowResolution::new(1280, 720),
        resize_constraints: WindowResizeConstraints {
            min_width: 800.0,
            min_height: 480.0,
            ..default()
        },
        ..default()
    };
    let plugins = bevy_plugins(window, graphics)
        .disable::<WinitPlugin>()
        .set(RenderPlugin { render_creation: creation, ..default() });
    app.add_plugins(plugins).insert_resource(graphics).add_systems(Update, fill_screen);
    Ok(app)
}

/// Sets the size as well as maximising, since there may be no window manager to do it.
fn fill_screen(
    monitors: Query<&Monitor>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut done: Local<bool>,
) {
    let smallest = monitors.iter().min_by_key(|monitor| monitor.physical_height);
    if let Some(monitor) = smallest.filter(|_| !*done) {
        *done = true;
        window.resolution.set_physical_resolution(monitor.physical_width, monitor.physical_height);
        window.set_maximized(true);
    }
}

pub fn print_line(line: &str) {
    // A reader that has gone away is no reason to stop the game.
    _ = writeln!(io::stdout(), "{line}");
}

/// Copies the end of a link, from its `#`, and says what to do with it.
pub fn share_link(context: &Context, ending: &str) -> &'static str {
    context.copy_text(ending.into());
    "Copied. Paste it after the address of a Mindfield site. The link shows the whole scene."
}

pub struct FilePicker(Box<FileDialog>);

impl FilePicker {
    fn dialog(title: &str, folder: Option<&Path>) -> FileDialog {
        FileDialog::new()
            .title(title)
            .initial_directory(folder.unwrap_or(Path::new(".")).into())
            .default_size([820.0, 440.0])
            .anchor(Align2::CENTER_CENTER, egui::Vec2::ZERO)
    }

    pub fn to_open(title: &str, endings: &[&'static str], folder: Option<&Path>) -> Self {
        let mut dialog = Self::dialog(title, folder)
            .add_file_filter_extensions("What it opens", endings.into())
            .default_file_filter("What it opens");
        dialog.pick_file();
        Self(Box::new(dialog))
    }

    pub fn to_save(title: &str, name: &str, folder: Option<&Path>) -> Self {
        let mut dialog = Self::dialog(title, folder).default_file_name(name);
        dialog.save_file();
        Self(Box::new(dialog))
    }

    /// To be called on each frame until it answers.
    pub fn show(&mut self, context: &Context) -> Option<Picked> {
        self.0.update(context);
        let picked = self.0.take_picked().map(Picked::File);
        picked.or((*self.0.state() != DialogState::Open).then_some(Picked::Nothing))
    }
}
