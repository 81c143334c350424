//! The screens around a fight, and what carries over between them.

mod builder;
mod camp;
mod home;
mod layout;
mod lessons;
mod saves;
mod settings;
mod shell;
mod skirmish;
mod squads;

use std::path::PathBuf;

use bevy::{input::keyboard::KeyCode, prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Ui},
};
pub use shell::Shell;

use super::{
    Preferences,
    fight::Fight,
    input::{
        controls::Action,
        handling::{InputQueue, PlayerInput, carry_out},
    },
    panels::{dialogs, draw_fight, question::ask},
    theme,
};
use crate::ai::Skill;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_screen)
        .add_systems(Update, carry_out_choices.before(carry_out))
        .add_systems(Last, save_on_exit.after(bevy::window::ExitSystems));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Home,
    Fight,
    Lessons,
    Camp,
    /// A member of the campaign's squad.
    Training(usize),
    Skirmish,
    /// One of the player's own.
    Squad(usize),
    Saves,
    Settings,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MenuAction {
    Open(Screen),
    Back,
    Lesson(usize),
    NewCampaign,
    /// To the campaign's next battle.
    March,
    Skirmish,
    Load(PathBuf),
    Save(String),
    /// From now on, and for the fight that is on.
    Difficulty(Skill),
    Restart,
    /// A member of one of the player's own squads.
    Dismiss {
        squad: usize,
        member: usize,
    },
    ResetKeys,
    /// To the question that is being asked.
    Answer(bool),
    Replay,
    /// From a finished fight.
    Onward,
    Leave,
    Quit,
}

impl MenuAction {
    /// For one that cannot be taken back: the question, what would be lost, and the button that goes ahead.
    fn question(&self) -> Option<[&'static str; 3]> {
        match self {
            Self::Restart => Some([
                "Restart this battle?",
                "All that has happened in it will be lost.",
                "Restart",
            ]),
            Self::Dismiss { .. } => Some([
                "Dismiss this character?",
                "The character cannot be brought back.",
                "Dismiss",
            ]),
            Self::ResetKeys => Some([
                "Put the usual keys back?",
                "The keys that you chose will be lost.",
                "Put them back",
            ]),
            _ => None,
        }
    }
}

fn carry_out_choices(world: &mut World) {
    let mut fight = world.remove_resource::<Fight>();
    let inputs = std::mem::take(&mut **world.resource_mut::<InputQueue>());
    let pressed = world.resource::<ButtonInput<KeyCode>>().get_just_pressed().next().copied();
    let mut shell = world.resource_mut::<Shell>();
    let takes_keys = !shell.is_typing && !shell.hear_key(pressed);
    let mut left = Vec::new();
    let has_dialog = !shell.profile.complaints.is_empty() || shell.asking.is_some();
    for intent in
        inputs.into_iter().filter(|intent| !has_dialog || !matches!(intent, PlayerInput::Key(_)))
    {
        match intent {
            PlayerInput::Pick(choice) => shell.choose(choice, &mut fight),
            intent if shell.screen == Screen::Fight => left.push(intent),
            PlayerInput::Key(Action::Cancel) if takes_keys => {
                shell.choose(MenuAction::Back, &mut fight)
            }
            _ => {}
        }
    }
    for fight in fight.iter() {
        shell.keep_up_with(fight);
    }
    let (preferences, has_quit) = (shell.preferences.clone(), shell.has_quit);
    world.resource_mut::<Preferences>().set_if_neq(preferences);
    world.resource_mut::<InputQueue>().extend(left);
    if has_quit {
        world.write_message(AppExit::Success);
    }
    if let Some(fight) = fight {
        world.insert_resource(fight);
    }
}

fn save_on_exit(
    mut exits: MessageReader<AppExit>,
    mut shell: ResMut<Shell>,
    fight: Option<Res<Fight>>,
) {
    if let Some(fight) = fight.filter(|_| exits.read().count() > 0) {
        shell.autosave(Some(&fight));
    }
}

fn draw_screen(
    mut contexts: EguiContexts,
    window: Single<&Window, With<PrimaryWindow>>,
    mut fight: Option<ResMut<Fight>>,
    mut shell: ResMut<Shell>,
    mut inputs: ResMut<InputQueue>,
) -> Result {
    let room = if shell.screen == Screen::Fight {
        theme::LEAST_ROOM
    } else {
        layout::PAGE + egui::vec2(32.0, 32.0)
    };
    let root = &mut theme::root(
        contexts.ctx_mut()?,
        egui::vec2(window.width(), window.height()),
        shell.preferences.enlargement,
        room,
    );
    draw(root, &mut shell, fight.as_deref_mut(), &mut inputs);
    Ok(())
}

fn draw(root: &mut Ui, shell: &mut Shell, fight: Option<&mut Fight>, inputs: &mut InputQueue) {
    let context = root.ctx().clone();
    shell.is_typing = context.text_edit_focused() || shell.setup.is_browsing();
    match (shell.screen, fight) {
        (Screen::Fight, Some(fight)) => {
            draw_fight(root, fight, inputs);
            if shell.asking.is_none() {
                dialogs::show(&context, fight, shell.onward(fight), inputs);
            }
        }
        (screen, fight) => {
            let choice = layout::page(root, screen, |ui| match screen {
                Screen::Home | Screen::Fight => home::show(ui, shell),
                Screen::Lessons => lessons::show(ui, shell),
                Screen::Camp => camp::show(ui, shell),
                Screen::Training(member) => camp::show_training(ui, shell, member),
                Screen::Skirmish => skirmish::show(ui, shell),
                Screen::Squad(squad) => squads::show(ui, shell, squad),
                Screen::Saves => saves::show(ui, shell, fight.is_some()),
                Screen::Settings => settings::show(ui, shell),
            });
            inputs.extend(choice.map(PlayerInput::Pick));
        }
    }
    if let Some([title, loss, verb]) = shell.asking.as_ref().and_then(MenuAction::question) {
        let answer = ask(&context, (title, loss), &[("Cancel", false), (verb, true)], false);
        inputs.extend(answer.map(|goes_ahead| PlayerInput::Pick(MenuAction::Answer(goes_ahead))));
    }
    layout::show_complaints(&context, &mut shell.profile.complaints);
}
