//! The rules in brief, and the keys as they are bound.

use bevy_egui::egui::{Color32, Context, Grid, Sense, Ui, vec2};

use crate::art::Drawing;
use crate::client::{
    dialogs::menu,
    drawings::paint_part,
    keys::{Action, Action::*, Bindings},
    theme,
    widgets::text,
};

const BASICS: [(&str, &str); 6] = [
    (
        "The goal",
        "Put every enemy down, or meet the objective. Your units stand in round blue rings. Chequered cells are out of your sight.",
    ),
    (
        "A turn",
        "Walk (in as many parts as you like), take one action and one minor action, then end the turn.",
    ),
    (
        "Cover",
        "Props, bodies and corners in the line of fire add to defence. Point at a target to see the odds.",
    ),
    (
        "Psi",
        "Powers cost psi, which does not come back in a fight. A sustained Talent is paid for again each round.",
    ),
    (
        "Focus",
        "A mind has two slots. The dots on a power's button are how many it needs, even for an instant.",
    ),
    (
        "Adepts",
        "They put extra points into powers, up to a limit, and can counter a power that they see start. A praxis is a power that costs nothing.",
    ),
];

/// What the mouse does, the actions whose keys do the same, and what that is.
const CONTROLS: [(&str, &[Action], &str); 18] = [
    ("Click", &[Confirm], "Walk, attack, or use what is chosen; hurry, then skip"),
    (
        "",
        &[Cursor(0, -1), Cursor(-1, 0), Cursor(0, 1), Cursor(1, 0)],
        "Move the cursor, as the mouse does",
    ),
    ("", &[Slot(0), Slot(1), Slot(2), Page], "Choose a weapon or power; show more"),
    ("", &[Mode, Extra, Called, Item, Party], "Change a setting of the power in hand"),
    ("", &[NextTarget], "Cursor to the next target"),
    ("Right click", &[Cancel], "Go back; the key again opens the menu"),
    ("", &[EndTurn], "End the turn, or decline a reaction"),
    ("", &[Undo], "Take back a move that rolled no dice"),
    ("", &[Dash, Shove, Overwatch], "Spend the action: dash; shove; overwatch"),
    ("", &[Work, Take, Bind], "Work a door or lever; take; bind a wound"),
    ("", &[Steer, Climb(1), Climb(-1)], "Steer a sustained power; climb; descend"),
    ("", &[OverManifest, Dissipate, Continue], "Over-manifest; dissipate; go on with a power"),
    ("", &[Reactions], "Reactions: ask, always or never"),
    ("", &[Drop(0), Drop(1)], "Drop the first or second sustained power"),
    ("", &[Lapse], "Let sustained powers lapse, or keep them up"),
    ("", &[Corners], "Aim areas at corners, or at cells"),
    ("Drag", &[Pan(0, -1), Pan(-1, 0), Pan(0, 1), Pan(1, 0)], "Pan"),
    ("Wheel", &[Zoom(1), Zoom(-1), Fit], "Zoom in; zoom out; fit the map"),
];

/// Returns whether it is to be put away.
pub fn show(context: &Context, keys: &Bindings) -> bool {
    menu(
        context,
        "help",
        930.0,
        theme::DIMMED,
        |ui| show_text(ui, keys),
        [("Back to the fight", ())],
    )
    .is_some()
}

fn show_text(ui: &mut Ui, keys: &Bindings) {
    ui.label(text("How to play", theme::TITLE, theme::TEXT));
    show_marks(ui);

    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(330.0);
            for (topic, words) in BASICS {
                ui.label(text(topic, theme::BODY, theme::GOLD));
                ui.label(words);
                ui.add_space(5.0);
            }
        });
        ui.add_space(20.0);
        Grid::new("controls").spacing([14.0, 4.0]).show(ui, |ui| {
            for (mouse, actions, what) in CONTROLS {
                let mut names = Vec::from_iter((!mouse.is_empty()).then(|| mouse.to_owned()));
                names.extend(actions.iter().map(|&action| keys.name(action)));
                ui.label(text(names.join(", "), theme::BODY, theme::GOLD));
                ui.label(what);
                ui.end_row();
            }
        });
    });
}

fn show_marks(ui: &mut Ui) {
    let marks = [
        ("marks/range", theme::MOVE, "In reach"),
        ("marks/area", theme::GLASS, "The area you aim"),
        ("marks/hazard", theme::FIRE, "Does harm"),
        ("marks/brink", theme::GOLD, "Risk of a fall"),
        ("themes/ward/cover-1", Color32::WHITE, "Fixed cover"),
        ("props/crate", Color32::WHITE, "Can be thrown"),
    ];
    ui.horizontal(|ui| {
        for (name, colour, meaning) in marks {
            let (drawing, (rect, _)) =
                (Drawing::new(name), ui.allocate_exact_size(vec2(30.0, 30.0), Sense::hover()));
            paint_part(ui.painter(), rect, &drawing, drawing.bounds(), colour);
            ui.label(meaning);
            ui.add_space(18.0);
        }
    });
}
