//! The dialog that asks which scene of a Foundry module to open.

use bevy_egui::egui::{Color32, Context, Key};

use crate::{
    client::{dialogs::menu, theme, widgets::text},
    import::SceneEntry,
};

/// Once it is answered, gives the scene's number, or `None` for none.
pub(super) fn ask_for_scene(
    context: &Context,
    module: &str,
    scenes: &[SceneEntry],
) -> Option<Option<usize>> {
    let labels: Vec<String> = scenes.iter().map(SceneEntry::to_string).collect();
    let answers =
        labels.iter().zip(scenes).map(|(label, scene)| (label.as_str(), Some(scene.number)));
    let title = text(format!("Which scene of {module}?"), theme::LARGE, theme::TEXT);
    let look = ("scenes", 420.0, Color32::from_black_alpha(100));
    let chosen = menu(context, look, |ui| _ = ui.label(title), answers.chain([("Cancel", None)]));
    chosen.or(context.input(|input| input.key_pressed(Key::Escape)).then_some(None))
}
