//! What a click would come to: the exact odds for each unit caught, or how a cell stands with each enemy.

use bevy_egui::egui::{Align2, Rect, Sense, Ui, pos2, vec2};

use crate::{
    client::{
        forms::note,
        theme,
        widgets::{heading, text},
    },
    preview::{EnemyThreat, ThreatLevel, UnitOdds, Victim, percent},
    rules::View,
};

pub fn show_victims(ui: &mut Ui, view: &View, victims: &[Victim]) {
    heading(ui, "What would happen");
    for victim in victims {
        let unit = view.unit(victim.unit);
        let (ally, colour) =
            if victim.is_ally { (" (ALLY)", theme::GOLD) } else { ("", theme::side(unit.side())) };
        let cover = victim.cover_that_counts.map(|cover| format!(", {cover}")).unwrap_or_default();
        ui.label(text(format!("{}{ally}{cover}", unit.name()), theme::BODY, colour));
        for line in victim.working.iter().chain([&victim.results()]).filter(|line| !line.is_empty())
        {
            ui.label(text(line, theme::SMALL, theme::TEXT));
        }
        let losses = victim.odds.as_ref().map(UnitOdds::hp_losses).unwrap_or_default();
        if unit.is_seen() && (victim.down > 0 || losses.iter().any(|&(loss, _)| loss > 0)) {
            if victim.down > 0 {
                ui.label(text(format!("Down {}{}%", victim.about, victim.down), 14.0, theme::GOLD));
            }
            // With many caught there is no room for the whole spread.
            if victims.len() <= 3
                && losses.iter().any(|&(_, chance)| percent(chance) != percent(losses[0].1))
            {
                show_spread(ui, &losses, unit.health.hp);
            }
        }
        ui.add_space(4.0);
    }
}

/// A bar for each amount of HP that can be lost. That which downs the unit is marked.
fn show_spread(ui: &mut Ui, losses: &[(i32, f64)], hp: i32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 60.0), Sense::hover());
    let (painter, floor, font) = (ui.painter(), rect.bottom() - 14.0, theme::font(11.0));
    let tallest = losses.iter().map(|&(_, chance)| chance).fold(0.0, f64::max);
    let width = (rect.width() / losses.len() as f32).min(34.0);
    let every = (20.0 / width).ceil() as usize;
    for (place, &(loss, chance)) in losses.iter().enumerate() {
        let (middle, top) = (
            rect.left() + width * (place as f32 + 0.5),
            floor - 1.0 - 28.0 * (chance / tallest) as f32,
        );
        let colour = if loss >= hp {
            theme::GOLD
        } else if loss == 0 {
            theme::MUTED
        } else {
            theme::HARM
        };
        painter.rect_filled(
            Rect::from_min_max(pos2(middle - width * 0.4, top), pos2(middle + width * 0.4, floor)),
            1.0,
            colour,
        );
        if place == 0 || (place >= every && (losses.len() - 1 - place).is_multiple_of(every)) {
            painter.text(
                pos2(middle, floor + 1.0),
                Align2::CENTER_TOP,
                if loss >= hp { "out".into() } else { loss.to_string() },
                font.clone(),
                theme::MUTED,
            );
            painter.text(
                pos2(middle, top),
                Align2::CENTER_BOTTOM,
                percent(chance).to_string(),
                font.clone(),
                theme::TEXT,
            );
        }
    }
    ui.label(text(
        format!(
            "Chance in % of each loss of HP. Mean {:.1}.",
            losses.iter().map(|&(loss, chance)| f64::from(loss) * chance).sum::<f64>()
        ),
        12.0,
        theme::MUTED,
    ));
}

pub fn show_threats(ui: &mut Ui, view: &View, threats: &[EnemyThreat]) {
    heading(ui, "From that cell");
    for enemy in threats {
        let (threat, colour) = match enemy.threat {
            ThreatLevel::InRange => ("can strike you as it stands", theme::HARM),
            ThreatLevel::AfterMoving => ("can move and strike you", theme::GOLD),
            ThreatLevel::Unknown if enemy.is_remembered => {
                ("is out of sight: danger unknown", theme::PSI)
            }
            ThreatLevel::Unknown => {
                ("may have powers that it has not shown: danger unknown", theme::PSI)
            }
            ThreatLevel::OutOfReach => ("cannot reach you", theme::GOOD),
        };
        ui.label(text(format!("{} {threat}", view.name_of(enemy.unit)), 14.0, colour));
        if enemy.can_push_into_pit {
            ui.label(text("It could push you into a pit.", 14.0, theme::HARM));
        }
        let sight = match (enemy.is_remembered, enemy.is_seen) {
            (true, _) => "That is from where it was last seen",
            (false, true) => "You see it",
            (false, false) => "You do not see it",
        };
        note(ui, &format!("{sight}, and you have {}.", enemy.cover));
    }
    ui.add_space(8.0);
}
