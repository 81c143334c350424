//! The active unit: its HP and psi, what is left of its turn, and what its mind has in hand.

use bevy_egui::egui::{Align, Align2, Layout, ScrollArea, Sense, Ui, vec2};

use crate::{
    client::{
        hud::ShownFight,
        input::{
            InputQueue, PlayerInput,
            hints::{held_over_a_pit, upkeep_words},
        },
        keys::Action,
        portraits::paint_portrait,
        theme,
        widgets::{ButtonStyle, button, gauge, line_in, text},
    },
    content::{Focus, Rounds, Summary, Whereabouts},
    preview::{Ruler, ends_before_its_turn, rounds_paid_for},
    rules::{Command, KeptBy, LastingView, ManifestProgress, UnitView, View, manifesting, pace},
};

/// So that what is under it does not jump from turn to turn.
const LEAST_HEIGHT: f32 = 122.0;

pub fn show(ui: &mut Ui, fight: &ShownFight, inputs: &mut InputQueue) {
    let view = fight.view();
    let Some(unit) = fight
        .in_hand()
        .or(fight.playback.active)
        .map(|unit| view.unit(unit))
        .filter(|unit| unit.is_seen())
    else {
        return ui.add_space(LEAST_HEIGHT);
    };
    let top = ui.cursor().top();
    show_vitals(ui, fight, &view, unit);
    if view.turn.active() == Some(unit.id) && !fight.hides_numbers_of(&view, unit.id) {
        show_budget(ui, &view, unit, fight.preferences.ruler(&view));
    }
    show_focus(ui, &view, unit);
    ScrollArea::vertical()
        .id_salt("sustained")
        .max_height(130.0)
        .min_scrolled_height(0.0)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            for (place, lasting) in view.sustained_by(unit.id).enumerate() {
                show_sustained(
                    ui,
                    fight,
                    lasting,
                    Some(place).filter(|_| fight.in_hand() == view.turn.active()),
                    inputs,
                );
            }
            if let Some(words) = rounds_paid_for(&view, unit, None)
                .and_then(upkeep_words)
                .filter(|_| view.commands(unit.id))
            {
                ui.label(text(words, theme::SMALL, theme::PSI));
            }
            for lasting in view.lasting.iter().filter(|lasting| {
                lasting.sustained.kept_by == KeptBy::Itself && lasting.is_on(unit.id)
            }) {
                show_sustained(ui, fight, lasting, None, inputs);
            }
            show_conditions(ui, &view, unit);
        });
    ui.add_space((top + LEAST_HEIGHT - ui.cursor().top()).max(0.0));
}

/// A unit's name over its HP and psi.
pub fn show_vitals(ui: &mut Ui, fight: &ShownFight, view: &View, unit: &UnitView) {
    let (shown, is_secret) =
        (&fight.playback.units[unit.id.0], fight.hides_numbers_of(view, unit.id));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 38.0), Sense::hover());
    paint_portrait(
        ui.painter(),
        rect.with_max_x(rect.left() + rect.height()),
        view,
        unit,
        &fight.session.extras.portraits,
        1.0,
    );
    let talents: Vec<String> =
        unit.powers.talents.iter().map(|(talent, score)| format!("{talent:?} {score}")).collect();
    let role = if unit.is_adept() && !is_secret {
        format!("Adept, limit {}", manifesting::limit(view, unit))
    } else if talents.is_empty() || is_secret {
        format!("Side: {}", view.scenario.sides[unit.side().0])
    } else {
        talents.join(", ")
    };
    let (name, rest) = rect.with_min_x(rect.left() + 46.0).split_top_bottom_at_fraction(0.58);
    line_in(ui, name, Align2::LEFT_CENTER, unit.name(), theme::LARGE, theme::TEXT);
    line_in(ui, rest, Align2::LEFT_CENTER, &role, theme::SMALL, theme::MUTED);
    if is_secret {
        return;
    }
    ui.horizontal(|ui| {
        let (full, width) = (unit.pool.full, (ui.available_width() - 6.0) / 2.0);
        let mut words = format!("HP {} / {}", shown.hp, unit.health.full);
        if unit.traits.temp_hp > 0 {
            words += &format!("  +{}", unit.traits.temp_hp);
        }
        gauge(ui, width, &words, shown.hp as f32 / unit.health.full as f32, theme::GOOD);
        if full.halves() > 0 {
            let share = shown.psi.halves() as f32 / full.halves() as f32;
            gauge(ui, width, &format!("Psi {} / {full}", shown.psi), share, theme::PSI);
        }
    });
}

/// Each is explained in a line, or by hovering where there are too many for that.
pub fn show_conditions(ui: &mut Ui, view: &View, unit: &UnitView) {
    let crowded = unit.traits.conditions.iter().count() > 1;
    ui.horizontal_wrapped(|ui| {
        for condition in unit.traits.conditions.iter() {
            let meaning = view.library().condition(condition).describe(view.house());
            let words = match condition {
                _ if ends_before_its_turn(view, unit, condition) => {
                    format!("{condition}, but not by its next turn")
                }
                _ if crowded => condition.to_string(),
                _ => format!("{condition}: {meaning}"),
            };
            ui.label(text(words, theme::SMALL, theme::condition(view, condition)))
                .on_hover_text(meaning);
        }
        for marker in &unit.afflictions.markers {
            ui.label(text(marker, theme::SMALL, theme::GOLD));
        }
        for location in &unit.traits.disabled {
            ui.label(text(format!("{location} disabled"), theme::SMALL, theme::HARM));
        }
    });
    for (verb, place) in
        [("Holds", Whereabouts::Held(unit.id)), ("Stores", Whereabouts::Stored(unit.id))]
    {
        let names: Vec<&str> =
            view.things_at(place).map(|item| view.thing(item).name.as_str()).collect();
        if !names.is_empty() {
            ui.label(text(format!("{verb} {}", names.join(", ")), theme::SMALL, theme::GOOD));
        }
    }
}

fn show_budget(ui: &mut Ui, view: &View, unit: &UnitView, ruler: Ruler) {
    let (budget, grid) = (&view.turn.budget, &view.map.grid);
    let allowance = grid.millicells_in(pace::allowance(view, unit).unwrap_or_default());
    let left = (allowance - grid.millicells(budget.walked)).max(0);
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 6.0) / 2.0;
        let words = match left {
            ..1000 => "No move left".into(),
            _ => format!("Move {}", ruler.show(grid.cell.thousandths(left))),
        };
        gauge(ui, width, &words, left as f32 / allowance.max(1) as f32, theme::MOVE);
        for (name, spent) in [("Action", budget.action_spent), ("Minor", budget.minor_spent)] {
            let part = gauge(ui, (width - 6.0) / 2.0, name, f32::from(!spent), theme::GOLD);
            if spent {
                ui.painter().hline(
                    part.rect.shrink(4.0).x_range(),
                    part.rect.center().y,
                    (1.0, theme::MUTED),
                );
            }
            part.on_hover_text(if spent { "Spent this turn." } else { "Still to use this turn." });
        }
    });
}

fn show_concentration(ui: &mut Ui, view: &View, unit: &UnitView) {
    let name = |power| &view.library().power(power).name;
    let held = view
        .sustained_by(unit.id)
        .find(|own| own.sustained.kept_by == KeptBy::Concentration)
        .map(|own| own.sustained.power);
    let (words, share) = match (unit.progress(), held) {
        (Some(ManifestProgress { power, done, turns }), _) => {
            (format!("{}: {done} of {turns} turns", name(power)), done as f32 / turns as f32)
        }
        (_, Some(power)) => (format!("Concentrating on {}", name(power)), 1.0),
        _ => ("Concentration: free".into(), 0.0),
    };
    gauge(ui, ui.available_width(), &words, share, theme::PSI)
        .on_hover_text("One thing at a time. Damage forces a check to keep it.");
}

fn show_focus(ui: &mut Ui, view: &View, unit: &UnitView) {
    if unit.is_adept() || unit.concentrates() {
        show_concentration(ui, view, unit);
    }
    if unit.powers.talents.is_empty() {
        return;
    }
    let mut held = view.sustained_by(unit.id).flat_map(|lasting| {
        std::iter::repeat_n(lasting.sustained, lasting.sustained.focus.slots().into())
    });
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 6.0) / 2.0;
        for _ in 0..Focus::SLOTS {
            match held.next() {
                Some(own) => {
                    let name = &view.library().power(own.power).name;
                    gauge(ui, width, name, 1.0, theme::power(view, own.power))
                        .on_hover_text(format!("Its focus is on {name}. {}", own.focus.explain()))
                }
                None => gauge(ui, width, "• Focus: free", 0.0, theme::PSI).on_hover_text(
                    "The dots on a power's button are how many free slots it needs.",
                ),
            };
        }
    });
}

/// `place` is given where the player can let go of it.
fn show_sustained(
    ui: &mut Ui,
    fight: &ShownFight,
    lasting: &LastingView,
    place: Option<usize>,
    inputs: &mut InputQueue,
) {
    let (view, own) = (&fight.view(), lasting.sustained);
    let power = view.library().power(own.power);
    let summary = Summary::of(&power.modes[own.mode], own.score);
    let price = if own.lapsing {
        "will lapse".into()
    } else if let Some(duration) = own.duration {
        format!("{} left", Rounds(duration.saturating_sub(own.age)))
    } else {
        summary.price()
    };
    let decoys =
        lasting.attached.filter(|on| on.decoys > 0).map(|on| format!(", decoys: {}", on.decoys));
    let words = format!("{}, {price}{}", power.name, decoys.unwrap_or_default());
    ui.label(text(words, theme::SMALL, theme::power(view, own.power)))
        .on_hover_text(summary.effects.join("\n"));
    let Some(place) = place else { return };
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 22.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            let action = Action::Drop(place as u8);
            let size = vec2(74.0, 22.0);
            let look = ButtonStyle::lit_if(
                fight.prompts(action) || held_over_a_pit(view, lasting).is_some(),
            );
            let drop = button(ui, size, "Drop", &fight.key(action), look);
            if drop.on_hover_text("End it now. This is free.").clicked() {
                inputs.push(PlayerInput::Command(Command::Drop(own.id)));
            }
            if own.kept_by == KeptBy::Focus {
                let look = ButtonStyle::lit_if(own.lapsing || fight.prompts_lapse_of(own.id));
                let lapse = button(ui, size, "Lapse", &fight.key(Action::Lapse), look);
                let tip = "Let it end when its next payment falls due, rather than pay again.";
                if lapse.on_hover_text(tip).clicked() {
                    let command = Command::Lapse { effect: own.id, lapsing: !own.lapsing };
                    inputs.push(PlayerInput::Command(command));
                }
            }
        },
    );
}
