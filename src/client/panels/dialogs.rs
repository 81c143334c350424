//! The dialogs that cover a fight.

use bevy_egui::egui::{Color32, Context, Modal, ScrollArea, Ui, vec2};

use super::{help, summary};
use crate::client::{
    fight::{Fight, Overlay},
    input::{
        controls::Action,
        handling::{InputQueue, PlayerInput},
    },
    screens::{MenuAction, Screen},
    theme,
    widgets::{ButtonStyle, as_menu, button, first, text},
};

/// `onward` is what to call the way on from a finished fight.
pub fn show(context: &Context, fight: &Fight, onward: &str, inputs: &mut InputQueue) {
    let Some(overlay) = fight.overlay else { return };
    let (width, backdrop) = match overlay {
        Overlay::Help => (930.0, Color32::from_black_alpha(140)),
        Overlay::Curtain(_) => (360.0, theme::NIGHT),
        Overlay::Outcome => (560.0, Color32::from_black_alpha(140)),
        Overlay::Menu => (300.0, Color32::from_black_alpha(140)),
    };
    Modal::new(format!("{overlay:?}").into()).frame(theme::dialog()).backdrop_color(backdrop).show(
        context,
        |ui| {
            let screen = context.viewport_rect().size() - vec2(64.0, 64.0);
            ui.set_width(screen.x.min(width));
            ui.set_max_height(screen.y);
            ScrollArea::both().show(ui, |ui| {
                ui.vertical_centered(|ui| {
                    as_menu(ui, |ui| {
                        let choices = show_heading(ui, fight, overlay, onward);
                        ui.add_space(12.0);
                        for (place, (label, intent)) in choices.into_iter().enumerate() {
                            let pressed = button(
                                ui,
                                vec2(280.0, 34.0),
                                label,
                                "",
                                if place == 0 {
                                    ButtonStyle::Lit(theme::GOLD)
                                } else {
                                    ButtonStyle::Plain
                                },
                            );
                            inputs.extend(
                                if place == 0 { first(pressed) } else { pressed }
                                    .clicked()
                                    .then_some(intent),
                            );
                        }
                        ui.add_space(2.0);
                    })
                })
            });
        },
    );
}

/// Returns the choices that go under it.
fn show_heading<'a>(
    ui: &mut Ui,
    fight: &Fight,
    overlay: Overlay,
    onward: &'a str,
) -> Vec<(&'a str, PlayerInput)> {
    let (resume, restart) = (
        ("Back to the fight", PlayerInput::Cover(None)),
        ("Restart this battle", PlayerInput::Pick(MenuAction::Restart)),
    );
    let save = fight
        .coach
        .is_none()
        .then_some(("Save or load", PlayerInput::Pick(MenuAction::Open(Screen::Saves))));
    match overlay {
        Overlay::Help => {
            help::show(ui, &fight.preferences.keys);
            vec![resume]
        }
        Overlay::Menu => {
            ui.label(text("Paused", theme::TITLE, theme::TEXT));
            let summary = fight
                .outcome()
                .map(|_| ("The summary", PlayerInput::Cover(Some(Overlay::Outcome))));
            let rest = [
                ("Settings", PlayerInput::Pick(MenuAction::Open(Screen::Settings))),
                ("How to play", PlayerInput::Cover(Some(Overlay::Help))),
                restart,
                ("Main menu", PlayerInput::Pick(MenuAction::Leave)),
                ("Quit", PlayerInput::Pick(MenuAction::Quit)),
            ];
            [resume].into_iter().chain(summary).chain(save).chain(rest).collect()
        }
        Overlay::Curtain(side) => {
            ui.label(text(
                format!("Over to {}", fight.view().scenario.sides[side.0]),
                theme::TITLE,
                theme::side(side),
            ));
            ui.label("The other player should look away now.");
            vec![("I am ready", PlayerInput::Cover(None))]
        }
        Overlay::Outcome => {
            summary::show(ui, fight);
            let rewind = fight.can_undo().then_some(("Rewind", PlayerInput::Key(Action::Undo)));
            [
                (onward, PlayerInput::Pick(MenuAction::Onward)),
                ("Watch the replay", PlayerInput::Pick(MenuAction::Replay)),
                restart,
            ]
            .into_iter()
            .chain(rewind)
            .chain([("Look at the board", PlayerInput::Cover(None))])
            .collect()
        }
    }
}
