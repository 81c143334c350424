//! The GM's table: a scene to edit and to ask questions of, and a fight to run from it.
//!
//! The panels and the map only read a [`TableContents`], and leave [`Request`]s for the table to carry out.

mod areas;
mod bar;
mod board;
mod contents;
mod editing;
mod fighting;
mod files;
#[cfg(test)]
mod for_tests;
mod measuring;
mod players_screen;
mod requests;
mod surface;

use std::{path::PathBuf, sync::Arc};

use areas::{aiming::Aiming, pins::Pinboard};
use bevy::{
    prelude::*,
    window::{FileDragAndDrop, WindowCloseRequested},
};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{CentralPanel, Panel, ScrollArea, TextWrapMode, Ui},
};
use board::BoardNews;
use editing::{map_tab::Brush, pieces_tab::PieceLibrary, roster_tab::RosterPanel};
use fighting::{dice::DiceTray, overrule_tab, sides::Lineup, simulator::Simulator};
use files::{Exit, FileAction, Files, autosaver::Autosaver};
pub(super) use players_screen::PlayersScreen;
use requests::Request;
use surface::Surface;

use super::{
    board::{Framing, LabelSystems, MainBoard},
    fight::{Fight, GmPresence},
    hud::{ShownFight, draw_fight, fixed, help},
    input::{InputQueue, PlayerInput},
    playback::{Playback, Subject},
    root::Root,
    states::{Overlay, Phase, Screen},
    theme,
};
use crate::{
    editor::{Document, Draft},
    rules::{Battle, View, Viewer},
    session::{Session, TableView},
    storage::SceneExtras,
};

pub fn plugin(app: &mut App) {
    let at_table = || in_state(Screen::Table);
    app.add_plugins(players_screen::plugin)
        .add_systems(OnEnter(Screen::Table), set_up)
        .add_systems(OnExit(Screen::Table), clear_away)
        .add_systems(
            Update,
            (withhold_keys, carry_out_requests, board::spawn_board)
                .chain()
                .in_set(Phase::Table)
                .run_if(at_table()),
        )
        .add_systems(
            Update,
            (board::feed_board, board::mark_tools).in_set(Phase::Feed).run_if(at_table()),
        )
        .add_systems(EguiPrimaryContextPass, draw_table.before(LabelSystems).run_if(at_table()));
}

/// What the table opens with.
#[derive(Resource)]
pub struct TableSetup {
    pub autosave_folder: PathBuf,
    /// With none, a blank scene.
    pub document: Option<Document>,
    /// Files of the player's own that could not be read.
    pub complaints: Vec<String>,
}

fn set_up(mut setup: ResMut<TableSetup>, mut commands: Commands) {
    let (mut table, mut fight) = (GmTable::default(), None);
    table.take_up(
        setup.document.take().unwrap_or_else(|| Document::Scene(Box::new(Draft::blank()))),
        &mut fight,
    );
    table.start_autosaving(&setup.autosave_folder);
    table.notice = setup.complaints.drain(..).next().map(Err).or(table.notice.take());
    commands.insert_resource(table);
    if let Some(fight) = fight {
        commands.insert_resource(fight);
    }
}

fn clear_away(mut commands: Commands, mut overlay: ResMut<NextState<Overlay>>) {
    commands.remove_resource::<GmTable>();
    commands.remove_resource::<Fight>();
    overlay.set(Overlay::None);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Areas,
    Ruler,
    Cover,
    Map,
    Pieces,
    Fight,
    Play,
    Overrule,
    Simulate,
    Roster,
}

/// A draft, and what is worked out from it to be shown.
struct OpenScene {
    draft: Draft,
    subject: Subject,
}

fn subject_of(draft: &Draft, table_view: TableView) -> Subject {
    let viewer = table_view.viewer();
    let battle = if viewer == Viewer::All {
        Battle::unstarted(draft.level())
    } else {
        Battle::at_first_sight(draft.level())
    };
    Subject {
        battle: Arc::new(battle),
        viewer,
        extras: Arc::new(draft.file().extras()),
        table_view,
    }
}

/// What is on the table: the fight if there is one, and otherwise the scene.
struct TableContents<'a> {
    view: View<'a>,
    extras: &'a SceneExtras,
    draft: &'a Draft,
    session: Option<&'a Session>,
    /// What was worked out under another key is stale.
    key: ContentsKey,
}

type ContentsKey = (u64, Option<u64>);

/// What the GM has in hand on each tab.
#[derive(Default)]
struct Tools {
    aiming: Aiming,
    pins: Pinboard,
    brush: Brush,
    pieces: PieceLibrary,
    roster: RosterPanel,
    lineup: Lineup,
    simulator: Simulator,
    cover: measuring::CoverMap,
    surface: Surface,
    requests: Vec<Request>,
}

#[derive(Resource)]
pub(super) struct GmTable {
    scene: OpenScene,
    tab: Tab,
    view: TableView,
    pub(super) screen: PlayersScreen,
    tools: Tools,
    news: BoardNews,
    files: Files,
    autosaver: Autosaver,
    dice: DiceTray,
    /// Counts the changes to the scene, and to what is on the table.
    epoch: u64,
    /// What came of the last thing asked for, or why it was refused.
    pub(super) notice: Option<Result<String, String>>,
    /// A field or a dialog has the keyboard.
    is_typing: bool,
    /// A field of a form has the keyboard.
    is_in_a_field: bool,
    /// File requests that wait for a field to be left, or for other work on files to end.
    postponed: Vec<Request>,
}

impl Default for GmTable {
    fn default() -> Self {
        let draft = Draft::blank();
        Self {
            scene: OpenScene { subject: subject_of(&draft, TableView::default()), draft },
            news: BoardNews::default(),
            tab: Tab::Areas,
            view: TableView::default(),
            screen: PlayersScreen::default(),
            tools: Tools::default(),
            files: Files::default(),
            autosaver: Autosaver::default(),
            dice: DiceTray::default(),
            epoch: 0,
            notice: None,
            is_typing: false,
            is_in_a_field: false,
            postponed: Vec::new(),
        }
    }
}

impl GmTable {
    fn contents<'a>(&'a mut self, fight: Option<&'a Fight>) -> (TableContents<'a>, &'a mut Tools) {
        let (scene, session) = (&self.scene, fight.map(|fight| &fight.session));
        let contents = TableContents {
            view: fight.map_or_else(|| scene.subject.view(), Fight::view),
            extras: session.map_or(&*scene.subject.extras, |session| &session.extras),
            draft: &scene.draft,
            session,
            key: self.contents_key(fight),
        };
        (contents, &mut self.tools)
    }

    fn contents_key(&self, fight: Option<&Fight>) -> ContentsKey {
        (self.epoch, fight.map(|fight| fight.session.revision()))
    }

    fn is_asking(&self) -> bool {
        self.files.is_asking() || self.autosaver.is_asking()
    }

    fn tabs(is_fighting: bool) -> Vec<Tab> {
        [
            &[Tab::Areas, Tab::Ruler, Tab::Cover][..],
            if is_fighting {
                &[Tab::Play, Tab::Overrule, Tab::Simulate, Tab::Roster][..]
            } else {
                &[Tab::Map, Tab::Pieces, Tab::Roster, Tab::Fight]
            },
        ]
        .concat()
    }

    /// The players are shown no tab that lists what they cannot see.
    fn may_show(&self, tab: Tab) -> bool {
        !self.view.for_players || matches!(tab, Tab::Areas | Tab::Ruler | Tab::Cover | Tab::Play)
    }
}

/// The game's own keys work only where the fight is played.
fn withhold_keys(
    table: Res<GmTable>,
    mut inputs: ResMut<InputQueue>,
    keys: Res<ButtonInput<KeyCode>>,
    mut is_shortcut: Local<bool>,
) {
    // A shortcut lasts until all its keys are let go, in whatever order.
    let modifiers =
        [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
    *is_shortcut = keys.any_pressed(modifiers)
        || keys.any_just_released(modifiers)
        || keys.just_pressed(KeyCode::F2)
        || (*is_shortcut && keys.get_pressed().len() > 0);
    if table.tab != Tab::Play || table.is_typing || *is_shortcut {
        inputs.clear();
    }
}

fn carry_out_requests(world: &mut World) {
    let drops: Vec<FileDragAndDrop> =
        world.resource_mut::<Messages<FileDragAndDrop>>().drain().collect();
    let closed = Vec::from_iter(world.resource_mut::<Messages<WindowCloseRequested>>().drain());
    let mut fight = world.remove_resource::<Fight>();
    let mut table = world.resource_mut::<GmTable>();
    let is_players = |request: &WindowCloseRequested| Some(request.window) == table.screen.window;
    let (closes, shuts_screen) = (!closed.iter().all(is_players), closed.iter().any(is_players));
    table.screen.is_open &= !shuts_screen;
    let (file_requests, mut requests): (Vec<Request>, Vec<Request>) =
        table.tools.requests.drain(..).partition(|request| matches!(request, Request::File(_)));
    table.postponed.extend(file_requests);
    for drop in drops {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            table.postponed.push(Request::File(FileAction::Take(path_buf)));
        }
    }
    if closes {
        table.postponed.push(Request::File(FileAction::Exit(Exit::Quit)));
    }
    if !table.is_in_a_field && !table.files.is_working() {
        requests.append(&mut table.postponed);
    }
    table.finish_work(&mut fight);
    for request in requests {
        // Work on files may end the fight, whose wounds can be carried back after that.
        if let (Request::File(_), Some(fight)) = (&request, &fight) {
            table.tools.roster.last_fight = Some(fight.subject().battle);
        }
        table.carry_out(request, &mut fight);
    }
    if !GmTable::tabs(fight.is_some()).contains(&table.tab) || !table.may_show(table.tab) {
        table.tab = if fight.is_some() { Tab::Play } else { Tab::Areas };
    }
    if let Some(fight) = &mut fight {
        fight.gm = if table.tab != Tab::Play || table.is_asking() {
            GmPresence::Away
        } else {
            GmPresence::Watching
        };
    }
    table.keep_safe(fight.as_ref());
    let hides_help = fight.is_none() || table.is_asking();
    match table.files.exit {
        Some(Exit::Quit) => _ = world.write_message(AppExit::Success),
        Some(Exit::MainMenu) => world.resource_mut::<NextState<Screen>>().set(Screen::Home),
        None => {}
    }
    if hides_help {
        NextState::set_if_neq(&mut world.resource_mut::<NextState<Overlay>>(), Overlay::None);
    }
    if let Some(fight) = fight {
        world.insert_resource(fight);
    }
}

fn draw_table(
    mut root: Root,
    mut table: ResMut<GmTable>,
    fight: Option<Res<Fight>>,
    board: Single<(&Playback, &mut Framing), With<MainBoard>>,
    overlay: Res<State<Overlay>>,
    mut inputs: ResMut<InputQueue>,
) -> Result {
    let (mut ui, (playback, mut framing)) = (root.ui(theme::LEAST_ROOM)?, board.into_inner());
    let (context, table, preferences, root) =
        (&ui.ctx().clone(), &mut *table, &*root.preferences, &mut ui);
    let asks_dice = table.tab == Tab::Play
        && fight.as_ref().is_some_and(|fight| fight.session.question().is_some());
    // A button that kept the keyboard would take Space and the arrows from the map.
    let has_dialog = table.is_asking() || asks_dice;
    let has_help = **overlay == Overlay::Help;
    if !has_dialog && !has_help && (!context.text_edit_focused() || !table.postponed.is_empty()) {
        context.memory_mut(|memory| {
            if let Some(id) = memory.focused() {
                memory.surrender_focus(id);
            }
        });
    }
    table.is_in_a_field = context.text_edit_focused() && !has_dialog;
    table.is_typing = table.is_in_a_field || has_dialog;
    fixed(Panel::top("table"), 36.0).show(root, |ui| bar::show(ui, table, fight.as_deref()));
    table.screen.take_shortcuts(root, &framing);
    let (tab, takes_keys, notice) = (table.tab, !table.is_typing, table.notice.clone());
    if let Some(fight) = fight.as_deref().filter(|_| tab == Tab::Play) {
        draw_fight(
            root,
            &ShownFight { fight, playback, preferences, overlay: **overlay },
            &mut framing,
            &mut inputs,
        );
        if has_help && help::show(context, &preferences.bindings) {
            inputs.push(PlayerInput::Uncover);
        }
    } else {
        let (contents, tools) = table.contents(fight.as_deref());
        fixed(Panel::right("controls"), 350.0).show(root, |ui| {
            if matches!(tab, Tab::Map | Tab::Pieces | Tab::Overrule) {
                tools.simulator.show_strip(ui, &contents, &tools.lineup);
            }
            // What is too wide then scrolls, and does not push the panel under the map.
            ScrollArea::both()
                .id_salt(tab as u8)
                .auto_shrink(false)
                .show(ui, |ui| show_tab(ui, tab, &contents, tools));
        });
        fixed(Panel::bottom("status"), 58.0)
            .show(root, |ui| bar::show_status(ui, tab, notice, &contents, tools));
        CentralPanel::no_frame()
            .show(root, |ui| surface::show(ui, &mut framing, tab, takes_keys, &contents, tools));
    }
    if let Some(fight) = fight.as_deref().filter(|_| asks_dice && !table.is_asking()) {
        table.dice.show(
            context,
            fight,
            table.notice.as_ref().and_then(|notice| notice.as_ref().err()),
            &mut table.tools.requests,
        );
    }
    if table.autosaver.is_asking() {
        table.autosaver.show(context, &mut table.tools.requests);
    } else {
        table.files.show(context, &mut table.tools.requests);
    }
    Ok(())
}

fn show_tab(ui: &mut Ui, tab: Tab, contents: &TableContents, tools: &mut Tools) {
    if matches!(tab, Tab::Areas | Tab::Ruler | Tab::Cover | Tab::Map) {
        ui.add_enabled_ui(contents.session.is_none(), |ui| {
            measuring::show_conventions(ui, contents, &mut tools.requests)
        });
        ui.separator();
    }
    match tab {
        Tab::Areas => {
            tools.aiming.show(ui, contents, &mut tools.requests);
            tools.pins.show(ui, contents, &mut tools.requests);
        }
        Tab::Ruler => measuring::show_ruler(ui, &contents.view, &tools.aiming),
        Tab::Cover => measuring::show_cover_key(ui),
        Tab::Map => tools.brush.show(ui, contents, &mut tools.requests),
        Tab::Pieces => tools.pieces.show(ui, contents, &mut tools.requests),
        Tab::Fight => {
            tools.lineup.show(ui, contents, &mut tools.requests);
            tools.simulator.show(ui, contents, &tools.lineup, &mut tools.requests);
        }
        Tab::Overrule => {
            // Its rows end in names, which may be long.
            ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
            overrule_tab::show(ui, contents, tools)
        }
        Tab::Roster => tools.roster.show(ui, contents, &mut tools.requests),
        Tab::Simulate => tools.simulator.show(ui, contents, &tools.lineup, &mut tools.requests),
        Tab::Play => {}
    }
}
