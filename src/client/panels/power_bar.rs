//! The buttons for weapons, powers and the rest of a turn.

use bevy_egui::egui::{Align, Align2, Layout, Rect, ScrollArea, Ui, vec2};

use super::widgets::{Look, button, line_in, sentence, text, tile};
use crate::{
    client::{
        Intent,
        controls::Action,
        fight::Fight,
        glyphs::Glyph,
        intents::Intents,
        theme,
        tools::{Tool, slots},
    },
    content::Summary,
    rules::{Command, Means, UnitId, View},
};

const HEIGHT: f32 = 62.0;

pub fn title(view: &View, unit: UnitId, means: Means) -> String {
    let Means::Power { power, mode } = means else {
        return view.unit(unit).weapon(means).name.clone();
    };
    let power = view.library().power(power);
    format!("{} {}", power.name, power.modes[mode].name.to_uppercase()).trim_end().into()
}

pub fn show(ui: &mut Ui, fight: &Fight, intents: &mut Intents) {
    let view = fight.view();
    // The bar stays up while the player's own move plays out, so that it does not flicker.
    let shown = view
        .turn
        .decider()
        .filter(|&unit| view.commands(unit) && fight.playback.active == Some(unit));
    let Some(unit) = fight.in_hand().or(shown).filter(|_| fight.overlay.is_none()) else { return };
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        show_turn_buttons(ui, &view, unit, intents);
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            let slots = slots(&view, unit);
            let width =
                (ui.available_width() / slots.len().max(1) as f32 - 6.0).clamp(112.0, 150.0);
            ScrollArea::horizontal().id_salt("powers").show(ui, |ui| {
                for (slot, means) in slots.into_iter().enumerate() {
                    let chosen =
                        matches!(fight.hand.tool, Tool::Aim { means: held, .. } if held == means);
                    let pressed = show_slot(ui, &view, (unit, means), (slot, width), chosen);
                    intents.extend(pressed.then_some(Intent::Choose(means)));
                }
            });
        });
    });
}

fn show_turn_buttons(ui: &mut Ui, view: &View, unit: UnitId, intents: &mut Intents) {
    let reacting = view.turn.offer.is_some();
    let look = if view.turn.budget.action_spent && !reacting {
        Look::Lit(theme::GOLD)
    } else {
        Look::Plain
    };
    let end =
        button(ui, vec2(104.0, HEIGHT), if reacting { "Pass" } else { "End turn" }, "E", look);
    intents.extend(end.clicked().then_some(Intent::Key(Action::EndTurn)));
    if reacting {
        return;
    }
    let door =
        view.unit(unit).at.and_then(|at| view.map.doors_beside(at).next()).map(Command::Door);
    let bind = view
        .units
        .iter()
        .map(|other| Command::Bind(other.id))
        .find(|bind| view.check(bind).is_ok());
    let extras = [
        (
            Some(Command::Dash),
            "Dash",
            "R",
            Action::Dash,
            "Spend the action on a second helping of movement.",
        ),
        (
            door,
            "Door",
            "F",
            Action::Door,
            "Open or close the door beside you, with the minor action.",
        ),
        (bind, "Bind", "B", Action::Bind, "Stop a wound's bleeding, with the action."),
    ];
    let extras: Vec<_> = extras.into_iter().filter(|(command, ..)| command.is_some()).collect();
    for column in extras.chunks(2) {
        ui.allocate_ui_with_layout(vec2(76.0, HEIGHT), Layout::top_down(Align::Min), |ui| {
            let height = if column.len() == 1 { HEIGHT } else { HEIGHT / 2.0 - 2.0 };
            for (command, label, key, action, tip) in column {
                let allowed = command.as_ref().is_some_and(|command| view.check(command).is_ok());
                let pressed = button(
                    ui,
                    vec2(76.0, height),
                    label,
                    key,
                    if allowed { Look::Plain } else { Look::Dim },
                )
                .on_hover_text(*tip);
                intents.extend(pressed.clicked().then_some(Intent::Key(*action)));
            }
        });
    }
}

/// Returns whether it was pressed.
fn show_slot(
    ui: &mut Ui,
    view: &View,
    (unit, means): (UnitId, Means),
    (slot, width): (usize, f32),
    chosen: bool,
) -> bool {
    let Some((mode, score)) = view.mode(unit, means) else { return false };
    let (summary, colour, reacting) =
        (Summary::of(mode, score), theme::means(view, means), view.turn.offer.is_some());
    let refusal = view.check_means(view.unit(unit), means, reacting).err();
    let running = view
        .sustained_by(unit)
        .any(|own| Means::Power { power: own.sustained.power, mode: own.sustained.mode } == means);
    let look = match refusal {
        _ if chosen => Look::Lit(colour),
        Some(_) if !running => Look::Dim,
        _ => Look::Plain,
    };
    let response = tile(ui, vec2(width, HEIGHT), look);
    let inside = response.rect.shrink2(vec2(8.0, 4.0));
    let row = |top: f32, height: f32, left: f32| {
        Rect::from_min_max(
            inside.min + vec2(left, top),
            inside.right_top() + vec2(4.0, top + height),
        )
    };
    Glyph::of_mode(means, mode).paint(
        ui.painter(),
        inside.left_bottom() + vec2(12.0, -17.0),
        11.0,
        look.ink(colour),
    );
    line_in(
        ui,
        row(0.0, 20.0, 0.0),
        Align2::LEFT_CENTER,
        &title(view, unit, means),
        theme::BODY,
        look.ink(theme::TEXT),
    );
    if slot < 9 {
        line_in(
            ui,
            row(36.0, 17.0, 0.0).translate(vec2(-4.0, 0.0)),
            Align2::RIGHT_CENTER,
            &(slot + 1).to_string(),
            theme::SMALL,
            look.ink(theme::GOLD),
        );
    }
    let time = if reacting { "reaction" } else { summary.timing().trim_end_matches(" action") };
    let (first, second) = match means {
        Means::Power { .. } if running => (summary.price(), "sustained".into()),
        Means::Power { .. } => {
            (summary.price(), format!("{:?} {}", mode.focus, time.trim_start_matches("whole ")))
        }
        _ => (
            mode.first_damage(score).map(ToString::to_string).unwrap_or_default(),
            summary.range.clone(),
        ),
    };
    line_in(ui, row(20.0, 17.0, 31.0), Align2::LEFT_CENTER, &first, theme::SMALL, look.ink(colour));
    line_in(
        ui,
        row(36.0, 17.0, 31.0),
        Align2::LEFT_CENTER,
        &second,
        theme::SMALL,
        look.ink(theme::MUTED),
    );
    let response = response.on_hover_ui(|ui| {
        ui.set_width(340.0);
        describe_means(ui, view, unit, means);
        if let Some(refusal) = refusal {
            ui.label(text(sentence(&format!("not now: {refusal}")), 14.0, theme::HARM));
        }
    });
    response.clicked()
}

/// All about a weapon or power, at its user's Score.
pub fn describe_means(ui: &mut Ui, view: &View, unit: UnitId, means: Means) {
    let Some((mode, score)) = view.mode(unit, means) else { return };
    let summary = Summary::of(mode, score);
    let power = means.power().map(|power| view.library().power(power));
    let price = power.map(|_| format!("{}, ", summary.price())).unwrap_or_default();
    ui.label(text(title(view, unit, means), theme::LARGE, theme::means(view, means)));
    ui.label(text(
        sentence(&format!("{price}{}, {}", summary.timing(), summary.reach())),
        14.0,
        theme::GOLD,
    ));
    ui.label(text(summary.effects.join(" "), 14.0, theme::TEXT));
    if let Some(power) = power {
        ui.label(text(mode.focus.explain_for(mode), theme::SMALL, theme::MUTED));
        ui.label(text(&power.text, theme::SMALL, theme::MUTED).italics());
    }
}
