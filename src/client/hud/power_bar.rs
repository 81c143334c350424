//! The buttons for weapons, items and powers, and for the rest of a turn.

use bevy_egui::egui::{Align, Align2, Layout, Rect, RectAlign, Response, Tooltip, Ui, vec2};

use crate::{
    client::{
        drawings::Paint,
        hud::ShownFight,
        input::{
            InputQueue, PlayerInput,
            hints::{held_over_a_pit, refusal_words},
            options::{ButtonEffect, choices},
            selection::PAGE,
            tool::{Tool, modes_of, slots},
        },
        keys::Action,
        states::Overlay,
        theme,
        widgets::{ButtonStyle, line_in, sentence, text, text_width, tile},
    },
    content::{Psi, Summary, Time},
    picture::Icon,
    preview::{CounterTerms, forfeits},
    rules::{Command, Means, Refusal, UnitId, Usage, View, usage},
};

const HEIGHT: f32 = 57.0;
const CHOICE_HEIGHT: f32 = 24.0;

pub fn show(ui: &mut Ui, fight: &ShownFight, inputs: &mut InputQueue) {
    let (view, selection) = (fight.view(), &fight.selection);
    // The bar stays up while the player's own move plays out, so that it does not flicker.
    let shown = view
        .turn
        .decider()
        .filter(|&unit| fight.is_played(unit) && fight.playback.active == Some(unit));
    let Some(unit) = fight.in_hand().or(shown).filter(|_| fight.overlay == Overlay::None) else {
        return;
    };
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), CHOICE_HEIGHT),
        Layout::left_to_right(Align::Min),
        |ui| {
            ui.set_min_height(CHOICE_HEIGHT);
            show_choices(ui, fight, unit, inputs);
        },
    );
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        let reacting = view.turn.offer.is_some();
        let is_done = view.turn.budget.action_spent
            && !reacting
            && view.sustained_by(unit).all(|own| held_over_a_pit(&view, own).is_none());
        let look = match (fight.prompts(Action::EndTurn), fight.is_guided()) {
            (true, _) => ButtonStyle::Lit(theme::GOLD),
            (_, true) => ButtonStyle::Dim,
            _ if is_done => ButtonStyle::Lit(theme::GOLD),
            _ => ButtonStyle::Plain,
        };
        let label = if reacting { "Pass" } else { "End turn" };
        fight.key_button(ui, vec2(98.0, HEIGHT), label, Action::EndTurn, look, inputs);
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            if let Some(terms) = CounterTerms::of(&view) {
                return show_spends(ui, fight, &terms, inputs);
            }
            let (slots, pages) = selection.page_of(slots(&view, unit));
            let more = if pages > 1 { 82.0 } else { 0.0 };
            let width = ((ui.available_width() - more) / slots.len().clamp(1, PAGE) as f32 - 6.0)
                .min(160.0);
            for (slot, means) in slots.into_iter().enumerate() {
                let action = Action::Slot(slot as u8);
                if show_slot(ui, fight, &view, unit, means, action, width) {
                    inputs.push(PlayerInput::Key(action));
                }
            }
            if pages > 1 {
                let size = vec2(76.0, HEIGHT);
                fight
                    .key_button(ui, size, "More", Action::Page, ButtonStyle::Plain, inputs)
                    .on_hover_text(format!("Page {} of {pages}", selection.page % pages + 1));
            }
        });
    });
}

fn show_spends(ui: &mut Ui, fight: &ShownFight, terms: &CounterTerms, inputs: &mut InputQueue) {
    let width = (ui.available_width() / terms.spends.len().max(1) as f32 - 6.0).min(190.0);
    for (slot, spend) in (0_u8..9).zip(&terms.spends) {
        let action = Action::Slot(slot);
        let response = tile(ui, vec2(width, HEIGHT), ButtonStyle::lit_if(fight.prompts(action)));
        let (top, bottom) = response.rect.shrink2(vec2(8.0, 6.0)).split_top_bottom_at_fraction(0.5);
        let name = format!("Counter: {spend} psi");
        let odds = format!("{}% if it has {spend} or less", terms.odds.percent());
        line_in(ui, top, Align2::LEFT_CENTER, &name, theme::BODY, theme::TEXT);
        line_in(ui, top, Align2::RIGHT_CENTER, &fight.key(action), theme::SMALL, theme::GOLD);
        line_in(ui, bottom, Align2::LEFT_CENTER, &odds, theme::SMALL, theme::PSI);
        if response.clicked() {
            inputs.push(PlayerInput::Key(action));
        }
    }
}

fn show_choices(ui: &mut Ui, fight: &ShownFight, unit: UnitId, inputs: &mut InputQueue) {
    let view = &fight.view();
    for choice in choices(view, unit, &fight.selection) {
        let key = fight.key(choice.action);
        let look = match &choice.effect {
            _ if fight.prompts(choice.action) => ButtonStyle::Lit(theme::GOLD),
            ButtonEffect::Command(command) if view.check(command).is_err() => ButtonStyle::Dim,
            ButtonEffect::Tool(Tool::Steer(_)) | ButtonEffect::Command(Command::Continue) => {
                ButtonStyle::Lit(theme::PSI)
            }
            _ => ButtonStyle::Plain,
        };
        let width = text_width(ui, format!("{}{key}", choice.label), theme::SMALL) + 30.0;
        let size = vec2(width, CHOICE_HEIGHT);
        let response = fight.key_button(ui, size, &choice.label, choice.action, look, inputs);
        tip_above_bar(ui, &response, |ui| _ = ui.label(choice.tip));
    }
}

/// Returns whether it was pressed.
fn show_slot(
    ui: &mut Ui,
    fight: &ShownFight,
    view: &View,
    unit: UnitId,
    means: Means,
    action: Action,
    width: f32,
) -> bool {
    let held = fight.selection.usage().map(|usage| usage.means);
    let held = held.filter(|held| modes_of(view, means).contains(held));
    let (means, chosen) = (held.unwrap_or(means), held.is_some());
    let Some((mode, score)) = view.mode(unit, means) else { return false };
    let (summary, colour, reacting) =
        (Summary::of(mode, score), theme::means(view, means), view.turn.offer.is_some());
    let refuses = |means: Means| usage::check_means(view, view.unit(unit), means, reacting).err();
    let refusal = refuses(means)
        .filter(|_| modes_of(view, means).into_iter().all(|other| refuses(other).is_some()));
    let running = view.sustained_by(unit).any(|own| Some(own.sustained.power) == means.power());
    let look = match refusal {
        _ if chosen => ButtonStyle::Lit(colour),
        _ if fight.prompts(action) => ButtonStyle::Lit(theme::GOLD),
        Some(_) if !running => ButtonStyle::Dim,
        _ => ButtonStyle::Plain,
    };
    let response = tile(ui, vec2(width, HEIGHT), look);
    let inside = response.rect.shrink2(vec2(7.0, 3.0));
    let row = |top: f32, height: f32, left: f32| {
        Rect::from_min_max(
            inside.min + vec2(left, top),
            inside.right_top() + vec2(4.0, top + height),
        )
    };
    Icon::of(view.library(), means, mode).paint(
        ui.painter(),
        inside.left_bottom() + vec2(11.0, -17.0),
        10.0,
        look.ink(colour),
    );
    let name = view.means_name(unit, means);
    line_in(
        ui,
        row(0.0, 20.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        if name.len() as f32 * 7.5 > width { theme::SMALL } else { theme::BODY },
        look.ink(theme::TEXT),
    );
    line_in(
        ui,
        row(36.0, 17.0, 0.0).translate(vec2(-4.0, 0.0)),
        Align2::RIGHT_CENTER,
        &fight.key(action),
        theme::SMALL,
        look.ink(theme::GOLD),
    );
    let timing = summary.timing();
    let time = if reacting {
        "react"
    } else {
        timing.trim_end_matches(" action").trim_start_matches("whole ")
    };
    let price = match means.power().and_then(|power| view.unit(unit).innate_uses(power)) {
        Some(uses) => format!("{uses} left"),
        None if mode.manifest.is_some_and(|manifest| manifest.praxis) => "no psi".into(),
        None if let Some(usage) =
            fight.selection.usage().filter(|usage| chosen && usage.extra > 0) =>
        {
            format!("{} psi", usage::cost(view, view.unit(unit), usage))
        }
        None => summary.price(),
    };
    let (first, second) = match means {
        Means::Power { .. } if running => (price, "sustained".into()),
        Means::Power { .. } => (price, format!("{time} {}", "•".repeat(mode.focus.slots().into()))),
        _ => (
            mode.first_damage(score).map_or("item".into(), ToString::to_string),
            fight.in_units(&summary.range),
        ),
    };
    let second = refusal.filter(|_| !running).map_or(second, |refusal| brief(refusal).into());
    line_in(ui, row(20.0, 17.0, 27.0), Align2::LEFT_CENTER, &first, theme::SMALL, look.ink(colour));
    line_in(
        ui,
        row(36.0, 17.0, 27.0).with_max_x(inside.right() - 9.0),
        Align2::LEFT_CENTER,
        &second,
        theme::SMALL,
        look.ink(theme::MUTED),
    );
    let clicked = response.clicked();
    // Once it is in hand, the side panel says the same, and a tooltip would hide its settings.
    if !chosen {
        tip_above_bar(ui, &response, |ui| {
            describe_means(ui, fight, unit, &Usage::new(means, None));
            let written = summary.reach();
            if fight.in_units(&written) != written {
                ui.label(text(
                    format!("In the units of its rules: {written}."),
                    theme::SMALL,
                    theme::MUTED,
                ));
            }
            if let Some(words) = forfeits(view, &Command::Use(Usage::new(means, None))) {
                ui.label(text(words, 14.0, theme::GOLD));
            }
            if let Some(refusal) = refusal {
                ui.label(text(
                    fight.in_units(&sentence(&refusal_words(view, refusal))),
                    14.0,
                    theme::HARM,
                ));
            }
        });
    }
    clicked
}

/// A tooltip that leaves the status line in sight.
fn tip_above_bar(ui: &Ui, response: &Response, show: impl FnOnce(&mut Ui)) {
    let mut tip = Tooltip::for_enabled(response);
    let above = response.rect.with_min_y(ui.clip_rect().top());
    tip.popup = tip.popup.anchor(above).align(RectAlign::TOP_START);
    tip.show(|ui| {
        ui.set_width(340.0);
        show(ui);
    });
}

/// Why a button is dim, in the room that it has. Its tooltip says more.
fn brief(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::NoTime(Time::Reaction) => "if attacked",
        Refusal::NoTime(Time::WholeTurn) => "turn begun",
        Refusal::MovedTooFar(_) => "has moved",
        Refusal::NoTime(_) | Refusal::PraxisOnly | Refusal::AlreadyTicked => "next turn",
        Refusal::FocusFull(_) | Refusal::Focused(_) => "mind busy",
        Refusal::NotEnoughPsi { .. } => "low psi",
        Refusal::OverPsionicLimit(_) => "over limit",
        Refusal::NoUsesLeft => "used up",
        _ => "hindered",
    }
}

/// All about a weapon, item or power, at its user's Score.
pub fn describe_means(
    ui: &mut Ui,
    fight: &ShownFight,
    unit: UnitId,
    &Usage { means, extra, .. }: &Usage,
) {
    let view = &fight.view();
    let Some((mode, score)) = view.mode(unit, means) else { return };
    let summary = Summary::of(mode, mode.rank(score, extra));
    let power = means.power().map(|power| view.library().power(power));
    let price =
        if summary.cost > Psi::ZERO { format!("{}, ", summary.price()) } else { String::new() };
    let name = format!("{}  {}", view.means_name(unit, means), mode.title());
    ui.label(text(name, theme::LARGE, theme::means(view, means)));
    ui.label(text(
        fight.in_units(&sentence(&format!("{price}{}, {}", summary.timing(), summary.reach()))),
        14.0,
        theme::GOLD,
    ));
    ui.label(text(fight.in_units(&summary.effects.join(" ")), 14.0, theme::TEXT));
    let Some(power) = power else { return };
    if power.modes.len() > 1 {
        let names: Vec<String> = power.modes.iter().map(|mode| mode.title()).collect();
        ui.label(text(format!("Modes: {}.", names.join(", ")), theme::SMALL, theme::TEXT));
    }
    ui.label(text(mode.focus.explain_for(mode), theme::SMALL, theme::MUTED));
    ui.label(text(&power.text, theme::SMALL, theme::MUTED).italics());
}
