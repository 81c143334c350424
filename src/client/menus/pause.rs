//! The dialogs that cover a fight.

use bevy_egui::egui::{Context, Ui};

use super::MenuAction;
use crate::client::{
    dialogs::menu,
    host::HAS_WINDOWS,
    hud::{ShownFight, help, summary},
    input::{InputQueue, PlayerInput},
    keys::Action,
    states::{Overlay, Screen},
    theme,
    widgets::text,
};

enum Answer {
    Input(PlayerInput),
    Menu(MenuAction),
}

/// `onward` is what to call the way on from a finished fight.
pub fn show(
    context: &Context,
    fight: &ShownFight,
    onward: &str,
    inputs: &mut InputQueue,
) -> Option<MenuAction> {
    let (uncover, restart) = (
        Answer::Input(PlayerInput::Uncover),
        Some(("Restart this battle", Answer::Menu(MenuAction::Restart))),
    );
    let choose = |label, action: MenuAction| Some((label, Answer::Menu(action)));
    let answer = match fight.overlay {
        Overlay::None => None,
        Overlay::Help => help::show(context, &fight.preferences.bindings).then_some(uncover),
        Overlay::Menu => {
            let answers = [
                fight.outcome().and(choose(onward, MenuAction::Onward)),
                Some((
                    fight.outcome().map_or("Back to the fight", |_| "Look at the board"),
                    uncover,
                )),
                fight.outcome().and(choose("The summary", MenuAction::Cover(Overlay::Outcome))),
                choose("Save or load", MenuAction::Open(Screen::Saves))
                    .filter(|_| fight.coach.is_none()),
                choose("Settings", MenuAction::Open(Screen::Settings)),
                choose("How to play", MenuAction::Cover(Overlay::Help)),
                restart,
                choose("Main menu", MenuAction::Leave),
                choose("Quit", MenuAction::Quit).filter(|_| HAS_WINDOWS),
            ];
            let heading = |ui: &mut Ui| {
                ui.label(text(
                    fight.outcome().map_or("Paused", |_| "The fight is over"),
                    theme::TITLE,
                    theme::TEXT,
                ));
                ui.label(text(
                    format!("{}, seed {}", fight.session.extras.name, fight.session.seed),
                    theme::SMALL,
                    theme::MUTED,
                ));
            };
            menu(context, "pause", 300.0, theme::DIMMED, heading, answers.into_iter().flatten())
        }
        Overlay::Curtain(side) => {
            let heading = |ui: &mut Ui| {
                ui.label(text(
                    format!("Over to {}", fight.view().scenario.sides[side.0]),
                    theme::TITLE,
                    theme::side(side),
                ));
                ui.label("The other player should look away now.");
            };
            menu(context, "curtain", 360.0, theme::NIGHT, heading, [("I am ready", uncover)])
        }
        Overlay::Outcome => {
            let answers = [
                choose(onward, MenuAction::Onward),
                choose("Watch the replay", MenuAction::Replay),
                restart,
                fight
                    .can_undo()
                    .then_some(("Rewind", Answer::Input(PlayerInput::Key(Action::Undo)))),
                Some(("Look at the board", uncover)),
            ];
            menu(
                context,
                "outcome",
                560.0,
                theme::DIMMED,
                |ui| summary::show(ui, fight),
                answers.into_iter().flatten(),
            )
        }
    };
    match answer? {
        Answer::Input(input) => inputs.push(input),
        Answer::Menu(action) => return Some(action),
    }
    None
}
