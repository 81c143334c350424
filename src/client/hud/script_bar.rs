//! Stepping through a level's script, in place of the power bar.

use bevy_egui::egui::{Align2, Sense, Ui, vec2};

use crate::{
    client::{
        hud::ShownFight,
        input::{InputQueue, PlayerInput},
        keys::Action,
        theme,
        widgets::{ButtonStyle, button, line_in},
    },
    content::Place,
};

pub fn show(ui: &mut Ui, fight: &ShownFight, inputs: &mut InputQueue) {
    let Some(script) = &fight.script else { return };
    let count = script.runner.step_count();
    let (headline, colour, detail) = match (&script.failure, script.runner.next_step()) {
        (Some(failure), _) => {
            let (line, _) = script.step_text(&failure.place);
            (
                format!("Failed at line {line}: {}.", failure.headline),
                theme::HARM,
                format!("Expected {}, found {}.", failure.expected, failure.found),
            )
        }
        (None, Some(index)) => {
            let (line, step) = script.step_text(&Place::top("script").index(index));
            (format!("Next is step {} of {count}, at line {line}:", index + 1), theme::MUTED, step)
        }
        (None, None) => {
            (format!("The script has passed, all {count} steps."), theme::GOOD, String::new())
        }
    };
    for (words, colour) in [(headline, colour), (detail, theme::TEXT)] {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
        line_in(ui, rect, Align2::LEFT_CENTER, &words, 16.0, colour);
    }
    let live = |look: ButtonStyle| if script.can_step() { look } else { ButtonStyle::Dim };
    let (size, plain) = (vec2(150.0, 36.0), ButtonStyle::Plain);
    let run = if script.running && script.can_step() { "Pause" } else { "Run on" };
    ui.horizontal(|ui| {
        for (label, action, look) in [
            ("Next step", Action::Confirm, live(ButtonStyle::Lit(theme::GOLD))),
            (run, Action::Dash, live(plain)),
            ("Play from here", Action::EndTurn, plain),
        ] {
            fight.key_button(ui, size, label, action, look, inputs);
        }
        if button(ui, size, "Restart", "", plain).clicked() {
            inputs.push(PlayerInput::Restart);
        }
    });
}
