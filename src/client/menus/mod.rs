//! The screens around a fight, and what carries over between them.

mod action;
mod builder;
mod campaign;
mod home;
mod layout;
mod lessons;
mod pause;
mod preview;
mod saves;
mod settings;
mod shell;
mod skirmish;

pub use action::{MenuAction, Place};
use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    window::{FileDragAndDrop, WindowCloseRequested},
};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Ui},
};
pub use campaign::camp_actions::CampAction;
use campaign::{banner, camp};
pub use shell::Shell;
use skirmish::squads;

use super::{
    board::{Framing, LabelSystems, MainBoard},
    dialogs::ask,
    fight::Fight,
    hud::{ShownFight, draw_fight},
    input::{InputQueue, PlayerInput, keyboard::KeySystems},
    keys::Action,
    playback::Playback,
    preferences::Preferences,
    redraw::Redraw,
    root::Root,
    states::{Overlay, Screen},
    theme,
};
use crate::{campaign::Campaign, storage::is_save};

pub fn plugin(app: &mut App) {
    let pages = (
        page(home::show).run_if(in_state(Screen::Home)),
        page(lessons::show).run_if(in_state(Screen::Lessons)),
        page(camp::show).run_if(in_state(Screen::Camp)),
        page(camp::show_training).run_if(in_state(Screen::Training)),
        page(skirmish::show).run_if(in_state(Screen::Skirmish)),
        page(squads::show).run_if(in_state(Screen::Squad)),
        page(saves::show).run_if(in_state(Screen::Saves)),
        page(settings::show).run_if(in_state(Screen::Settings)),
        draw_fight_screen.run_if(in_state(Screen::Fight)),
    );
    let in_game = || not(in_state(Screen::Table));
    app.add_systems(
        EguiPrimaryContextPass,
        (pages, draw_dialogs.run_if(in_game()), preview::match_boards).chain().before(LabelSystems),
    )
    // Before states change, so that no frame shows a screen without what it needs.
    .add_systems(
        PreUpdate,
        (take_menu_keys, take_dropped_files, carry_out_choices, keep_up)
            .chain()
            .after(KeySystems)
            .run_if(in_game()),
    )
    .add_systems(Update, close_window.run_if(in_game()))
    .add_systems(Last, save_on_exit.after(bevy::window::ExitSystems).run_if(in_game()));
}

fn take_menu_keys(
    mut shell: ResMut<Shell>,
    mut inputs: ResMut<InputQueue>,
    keys: Res<ButtonInput<KeyCode>>,
    screen: Res<State<Screen>>,
) {
    shell.rebinding.take_if(|_| **screen != Screen::Settings);
    let takes_keys = !shell.is_typing && !shell.hear_key(keys.get_just_pressed().next().copied());
    if !shell.profile.complaints.is_empty() || shell.asking.is_some() {
        inputs.retain(|input| !matches!(input, PlayerInput::Key(_)));
    }
    if **screen != Screen::Fight && inputs.take_key(Action::Cancel) && takes_keys {
        let unheard = if **screen == Screen::Camp { shell.unheard().len() } else { 0 };
        let skip = (unheard > 0).then(|| CampAction::Hear(unheard).into());
        shell.chosen.push(skip.unwrap_or(MenuAction::Back));
    }
    if inputs.take_input(&PlayerInput::Restart) {
        shell.chosen.push(MenuAction::Restart);
    }
}

/// A save is loaded, and anything else is taken as a map for a skirmish.
fn take_dropped_files(
    mut drops: ResMut<Messages<FileDragAndDrop>>,
    mut shell: ResMut<Shell>,
    screen: Res<State<Screen>>,
) {
    for drop in drops.drain() {
        let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop else { continue };
        if is_save(&path) && **screen != Screen::Fight {
            shell.chosen.push(MenuAction::Load(path));
        } else if matches!(**screen, Screen::Home | Screen::Skirmish) {
            shell.setup.open_file(path);
            shell.chosen.push(MenuAction::Open(Screen::Skirmish));
        }
    }
}

/// A choice may replace the fight, so this has the whole world.
fn carry_out_choices(world: &mut World) {
    let chosen = std::mem::take(&mut world.resource_mut::<Shell>().chosen);
    if chosen.is_empty() {
        return;
    }
    let mut place = Place {
        screen: **world.resource::<State<Screen>>(),
        overlay: **world.resource::<State<Overlay>>(),
        fight: world.remove_resource(),
    };
    for choice in chosen {
        world.resource_mut::<Shell>().choose(choice, &mut place);
    }
    // The key that pressed a button is not for the screen that follows.
    world.resource_mut::<InputQueue>().clear();
    NextState::set_if_neq(&mut world.resource_mut::<NextState<Screen>>(), place.screen);
    NextState::set_if_neq(&mut world.resource_mut::<NextState<Overlay>>(), place.overlay);
    if let Some(fight) = place.fight {
        world.insert_resource(fight);
    }
}

fn keep_up(
    mut shell: ResMut<Shell>,
    fight: Option<Res<Fight>>,
    mut preferences: ResMut<Preferences>,
    mut redraw: ResMut<Redraw>,
    mut exit: MessageWriter<AppExit>,
) {
    shell.is_fighting = fight.is_some();
    if let Some(fight) = fight {
        shell.keep_up_with(&fight);
        if shell.is_saving() {
            redraw.request();
        }
    }
    if preferences.settings != shell.profile.settings {
        *preferences = Preferences::of(&shell.profile.settings);
    }
    if shell.has_quit {
        exit.write(AppExit::Success);
    }
}

fn close_window(
    mut requests: ResMut<Messages<WindowCloseRequested>>,
    mut exit: MessageWriter<AppExit>,
) {
    if requests.drain().count() > 0 {
        exit.write(AppExit::Success);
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

#[derive(SystemParam)]
struct Page<'w, 's> {
    root: Root<'w, 's>,
    shell: ResMut<'w, Shell>,
    screen: Res<'w, State<Screen>>,
}

/// Makes a system of a function that lays out a screen.
fn page(show: fn(&mut Ui, &mut Shell) -> Option<MenuAction>) -> impl FnMut(Page) -> Result {
    move |Page { mut root, mut shell, screen }| {
        let root = &mut root.ui(layout::PAGE + egui::vec2(32.0, 32.0))?;
        let choice = layout::page(root, **screen, |ui| show(ui, &mut shell));
        shell.chosen.extend(choice);
        Ok(())
    }
}

fn draw_fight_screen(
    mut root: Root,
    mut shell: ResMut<Shell>,
    fight: Res<Fight>,
    board: Single<(&Playback, &mut Framing), With<MainBoard>>,
    overlay: Res<State<Overlay>>,
    mut inputs: ResMut<InputQueue>,
) -> Result {
    let (ui, (playback, mut framing)) = (&mut root.ui(theme::LEAST_ROOM)?, board.into_inner());
    let shown =
        ShownFight { fight: &fight, playback, preferences: &root.preferences, overlay: **overlay };
    let chapter = shell.campaign.as_ref().and_then(Campaign::chapter);
    let chapter = chapter.filter(|_| fight.replay.is_none());
    framing.banner = chapter.map_or(0.0, |_| banner::HEIGHT);
    draw_fight(ui, &shown, &mut framing, &mut inputs);
    if let Some(chapter) = chapter {
        let (Shell { banner, speakers, .. }, board) = (&mut *shell, framing.screen());
        banner.show(ui.ctx(), board.with_max_y(board.top() + banner::HEIGHT), chapter, speakers);
    }
    if shell.asking.is_none() {
        let choice = pause::show(ui.ctx(), &shown, shell.onward(&fight), &mut inputs);
        shell.chosen.extend(choice);
    }
    Ok(())
}

fn draw_dialogs(mut contexts: EguiContexts, mut shell: ResMut<Shell>) -> Result {
    let context = contexts.ctx_mut()?;
    shell.is_typing =
        context.text_edit_focused() || shell.setup.is_browsing() || shell.picker.is_some();
    if let Some([title, loss, verb]) = shell.asking.as_ref().and_then(MenuAction::question) {
        let answer = ask(context, title, loss, &[("Cancel", false), (verb, true)], false);
        shell.chosen.extend(answer.map(MenuAction::Answer));
    }
    layout::show_complaints(context, &mut shell.profile.complaints);
    Ok(())
}
