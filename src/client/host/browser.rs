//! A canvas on a page. `web/page.js` is the other half.

use std::path::{Path, PathBuf};

use bevy::{
    prelude::*,
    window::{FileDragAndDrop, PrimaryWindow, WindowEvent},
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use bevy_egui::egui::Context;
use wasm_bindgen::prelude::*;

use super::{Graphics, Picked, bevy_plugins};
use crate::{
    launch::{Opening, WindowError},
    storage::store,
};

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// What follows the `#` of the page's address.
    #[wasm_bindgen(js_name = takeLink)]
    fn take_link() -> String;
    #[wasm_bindgen(js_name = showLink)]
    fn show_link(ending: &str);
    #[wasm_bindgen(js_name = showStopped)]
    fn show_stopped();
    fn tell(title: &str, words: &str);
    #[wasm_bindgen(js_name = printLine)]
    pub fn print_line(line: &str);
    /// Hides the progress bar. The page calls `wake` when the game has something to hear.
    fn begin(wake: JsValue);
    #[wasm_bindgen(js_name = takeDropped)]
    fn take_dropped() -> Option<String>;
    #[wasm_bindgen(js_name = askToOpen)]
    fn ask_to_open(title: &str, endings: Vec<String>);
    #[wasm_bindgen(js_name = askToSave)]
    fn ask_to_save(title: &str, name: &str, folder: &str);
    /// A path, or nothing at all if the picker was closed.
    #[wasm_bindgen(js_name = takePicked)]
    fn take_picked() -> Option<String>;
}

pub const HAS_WINDOWS: bool = false;

/// A link that cannot be opened leads to the menu, with a message.
pub fn opening_of_page() -> Opening {
    Opening::of_link(&take_link()).unwrap_or_else(|why| {
        tell("This link cannot be opened", &crate::content::sentence(&why));
        Opening::Game { start: None, seed: None, json: false, difficulty: None }
    })
}

pub fn new_app() -> Result<App, WindowError> {
    let window = Window {
        title: "Mindfield".into(),
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(bevy_plugins(window, Graphics::OpenGl))
        .insert_resource(Graphics::OpenGl)
        .add_systems(Startup, hear_the_page)
        .add_systems(First, pass_on_drops)
        .add_systems(Last, show_stopped.run_if(on_message::<AppExit>));
    Ok(app)
}

fn hear_the_page(proxy: Res<EventLoopProxyWrapper>) {
    let proxy = (**proxy).clone();
    let wake = move || _ = proxy.send_event(WinitUserEvent::WakeUp);
    begin(Closure::<dyn Fn()>::new(wake).into_js_value());
}

fn pass_on_drops(window: Single<Entity, With<PrimaryWindow>>, mut commands: Commands) {
    if let Some(path) = take_dropped() {
        let dropped = FileDragAndDrop::DroppedFile { window: *window, path_buf: short(&path) };
        commands
            .write_message(dropped.clone())
            .write_message(WindowEvent::FileDragAndDrop(dropped));
    }
}

/// The user has never seen the name of the folder, so messages should not show it.
fn short(path: &str) -> PathBuf {
    let path = Path::new(path);
    path.strip_prefix(store::absolute(Path::new("."))).unwrap_or(path).into()
}

pub fn share_link(_: &Context, ending: &str) -> &'static str {
    show_link(ending);
    "The link shows the whole scene."
}

/// The page draws it, since a browser lets only the page's own buttons choose a file.
pub struct FilePicker;

impl FilePicker {
    pub fn to_open(title: &str, endings: &[&'static str], _: Option<&Path>) -> Self {
        ask_to_open(title, endings.iter().map(|ending| format!(".{ending}")).collect());
        Self
    }

    pub fn to_save(title: &str, name: &str, folder: Option<&Path>) -> Self {
        ask_to_save(
            title,
            name,
            &store::absolute(folder.unwrap_or(Path::new("."))).to_string_lossy(),
        );
        Self
    }

    pub fn show(&mut self, context: &Context) -> Option<Picked> {
        let path = take_picked()?;
        context.request_repaint();
        Some(if path.is_empty() { Picked::Nothing } else { Picked::File(short(&path)) })
    }
}
