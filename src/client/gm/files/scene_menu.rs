//! The dialog that asks which scene of a Foundry module to open.

use bevy_egui::egui::{Context, Modal, ScrollArea, Ui, vec2};

use crate::{
    client::{
        theme,
        widgets::{ButtonStyle, as_menu, button, first, text},
    },
    import::SceneEntry,
};

/// The names of a map's variants differ only at their ends, so a row is wide.
const WIDTH: f32 = 720.0;

/// Once it is answered, gives the scene's number, or `None` for none.
pub(super) fn ask_for_scene(
    context: &Context,
    module: &str,
    scenes: &[SceneEntry],
) -> Option<Option<usize>> {
    let mut chosen = None;
    let mut rows = |ui: &mut Ui| {
        let answers = scenes.iter().map(|scene| (scene.to_string(), Some(scene.number)));
        for (label, answer) in answers.chain([("Cancel".into(), None)]) {
            if first(button(ui, vec2(WIDTH, 30.0), &label, "", ButtonStyle::Plain)).clicked() {
                chosen = Some(answer);
            }
        }
    };
    let dialog = Modal::new("scenes".into()).frame(theme::dialog()).show(context, |ui| {
        ui.label(text(format!("Which scene of {module}?"), theme::LARGE, theme::TEXT));
        ui.set_max_height(520.0);
        ScrollArea::vertical().show(ui, |ui| as_menu(ui, &mut rows));
    });
    chosen.or(dialog.should_close().then_some(None))
}
