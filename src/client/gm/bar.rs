//! The bar along the top, with the file commands and the tabs, and the line of advice below the map.

use bevy_egui::egui::{self, Align, Button, Checkbox, Key, Layout, Ui};

use super::{
    GmTable, Tab, TableContents, Tools,
    files::{Exit, FileAction, FilePurpose},
    requests::Request,
};
use crate::{
    client::{
        board::Pointer,
        fight::Fight,
        host, theme,
        widgets::{notice_line, text},
    },
    session::TableView,
};

pub(super) fn show(ui: &mut Ui, table: &mut GmTable, fight: Option<&Fight>) {
    let mut requests = Vec::new();
    ui.horizontal_centered(|ui| {
        ui.menu_button("File", |ui| show_file_menu(ui, table, fight.is_some(), &mut requests));
        let draft = &table.scene.draft;
        let (back, forth) = fight.map_or((draft.can_undo(), draft.can_redo()), |fight| {
            (fight.session.can_undo(), fight.session.can_redo())
        });
        for (label, can, request, keys) in
            [("Undo", back, Request::Undo, "Ctrl+Z"), ("Redo", forth, Request::Redo, "Ctrl+Y")]
        {
            if ui.add_enabled(can, Button::new(label)).on_hover_text(keys).clicked() {
                requests.push(request);
            }
        }
        ui.separator();
        for tab in GmTable::tabs(fight.is_some()) {
            let name = if tab == Tab::Pieces { "Units".into() } else { format!("{tab:?}") };
            if ui
                .add_enabled(
                    table.may_show(tab),
                    Button::selectable(table.tab == tab, text(name, 16.0, theme::TEXT)),
                )
                .on_disabled_hover_text("Not while the players are looking.")
                .clicked()
            {
                (table.tab, table.notice) = (tab, None);
            }
        }
        ui.separator();
        let (mut view, has_party) = (table.view, !table.scene.draft.level().units.is_empty());
        ui.add_enabled(has_party, Checkbox::new(&mut view.for_players, "Players' view"))
            .on_hover_text("Hides all that the first side cannot see (F2).");
        table.screen.show_menu(ui, &mut view.enemy_numbers);
        if view != table.view {
            requests.push(Request::View(view));
        }
        if fight.is_some_and(|fight| fight.in_hand().is_some() || fight.waits_for_gm())
            && table.tab == Tab::Play
            && ui.button("AI plays this turn").clicked()
        {
            requests.push(Request::Delegate);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| show_title(ui, table, fight));
    });
    // In a field, undo is the field's own.
    let is_tables =
        |request: &Request| !table.is_typing || !matches!(request, Request::Undo | Request::Redo);
    requests.extend(
        shortcut(ui, fight.is_some(), table.view)
            .filter(|request| is_tables(request) && !table.is_asking()),
    );
    table.tools.requests.extend(requests);
}

fn copy_link(ui: &Ui, table: &GmTable) -> Result<String, String> {
    if table.view.for_players {
        return Err("a link holds the whole scene; turn the players' view off first".into());
    }
    let link = table.scene.draft.file().to_link()?;
    Ok(host::share_link(ui.ctx(), &format!("#scene={link}")).into())
}

/// Where a fight is played there is no line below the map, so a notice stands here.
fn show_title(ui: &mut Ui, table: &GmTable, fight: Option<&Fight>) {
    let unsaved = match (
        fight.is_none_or(|fight| table.files.has_saved(fight)),
        table.scene.draft.is_saved(),
    ) {
        (true, true) => "",
        (true, false) => " (scene not saved)",
        (false, true) => " (fight not saved)",
        (false, false) => " (scene and fight not saved)",
    };
    let name = fight.map_or(&table.scene.subject.extras.name, |fight| &fight.session.extras.name);
    let (words, colour) = match table.notice.as_ref().filter(|_| table.tab == Tab::Play) {
        Some(notice) => notice_line(notice),
        None => (format!("{name}{unsaved}"), theme::MUTED),
    };
    ui.add(egui::Label::new(text(words, 14.0, colour)).truncate());
}

fn show_file_menu(
    ui: &mut Ui,
    table: &mut GmTable,
    is_fighting: bool,
    requests: &mut Vec<Request>,
) {
    let of_fight = [
        ("Save the fight", "Ctrl+S", FileAction::Save),
        ("Save the fight as...", "", FileAction::Choose(FilePurpose::Fight)),
        ("Save as scripted fight...", "", FileAction::Choose(FilePurpose::Script)),
        ("End the fight", "", FileAction::EndFight),
        ("Export the log...", "", FileAction::Choose(FilePurpose::Log)),
    ];
    let of_scene = [
        ("Save", "Ctrl+S", FileAction::Save),
        ("Save as...", "", FileAction::Choose(FilePurpose::Scene)),
    ];
    let first = [
        ("New scene", "", FileAction::New),
        ("Open or import...", "Ctrl+O", FileAction::Choose(FilePurpose::Open)),
    ];
    let exports = [
        ("Export a picture...", "", FileAction::PlanPicture { for_players: false }),
        ("Export Universal VTT...", "", FileAction::Choose(FilePurpose::Vtt)),
    ];
    let mut entry = |ui: &mut Ui, (label, keys, file_action): &(&str, &str, FileAction)| {
        if ui.add(Button::new(*label).shortcut_text(*keys)).clicked() {
            requests.push(Request::File(file_action.clone()));
        }
    };
    for own in [&first[..], if is_fighting { &of_fight[..] } else { &of_scene }, &exports].concat()
    {
        entry(ui, &own);
    }
    if !is_fighting && ui.button("Copy link").clicked() {
        table.notice = Some(copy_link(ui, table));
    }
    entry(ui, &("Main menu", "", FileAction::Exit(Exit::MainMenu)));
    if host::HAS_WINDOWS {
        entry(ui, &("Quit", "Ctrl+Q", FileAction::Exit(Exit::Quit)));
    }
}

fn shortcut(ui: &Ui, is_fighting: bool, view: TableView) -> Option<Request> {
    let request = |event: &egui::Event| {
        let egui::Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
        Some(match (key, modifiers.command, modifiers.shift) {
            (Key::F2, ..) => Request::View(TableView { for_players: !view.for_players, ..view }),
            (Key::Z, true, false) => Request::Undo,
            (Key::Z, true, true) | (Key::Y, true, _) => Request::Redo,
            (Key::S, true, false) => Request::File(FileAction::Save),
            (Key::S, true, true) => Request::File(FileAction::Choose(if is_fighting {
                FilePurpose::Fight
            } else {
                FilePurpose::Scene
            })),
            (Key::O, true, _) => Request::File(FileAction::Choose(FilePurpose::Open)),
            (Key::Q, true, _) if host::HAS_WINDOWS => Request::File(FileAction::Exit(Exit::Quit)),
            _ => return None,
        })
    };
    ui.input(|input| input.events.iter().find_map(request))
}

pub(super) fn show_status(
    ui: &mut Ui,
    tab: Tab,
    notice: Option<Result<String, String>>,
    contents: &TableContents,
    tools: &Tools,
) {
    const AIMING: &str = "Wheel: size.  Ctrl+wheel: zoom.  Left, right: turn.  Page up, down: height.  Esc: no caster.  F: door.";
    const EDITING: &str =
        "Right drag: pan.  Wheel: zoom.  Home: fit.  F: open or close a door.  Ctrl+Z: undo.";
    let (advice, keys) = match tab {
        Tab::Areas => (tools.aiming.advice(&contents.view), AIMING),
        Tab::Ruler | Tab::Cover => ("Click the cell to measure from.".into(), EDITING),
        Tab::Map => (tools.brush.advice().into(), EDITING),
        Tab::Pieces | Tab::Overrule => (tools.pieces.advice(tab).into(), EDITING),
        Tab::Simulate => ("The odds from here. The fight itself waits.".into(), EDITING),
        Tab::Roster => ("Each change to a roster is written to its file at once.".into(), EDITING),
        Tab::Fight | Tab::Play => {
            ("Choose who runs each side, and start the fight.".into(), EDITING)
        }
    };
    const TOUCHING: &str =
        "Tap a cell to point at it, and tap it again to click.  Two fingers: pan and zoom.";
    let keys = if Pointer::is_finger(ui.ctx()) { TOUCHING } else { keys };
    let (said, colour) = notice.as_ref().map_or((String::new(), theme::TEXT), notice_line);
    let is_why = tab == Tab::Areas && tools.aiming.held.is_some();
    let lines = if notice.is_some() && is_why {
        [(said, colour), (advice, theme::TEXT)]
    } else {
        [(if notice.is_some() { said } else { advice }, colour), (keys.into(), theme::MUTED)]
    };
    for ((words, colour), size) in lines.into_iter().zip([theme::BODY, theme::SMALL]) {
        ui.add(egui::Label::new(text(words, size, colour)).truncate());
    }
}
