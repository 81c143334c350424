//! Choosing a lesson.

use bevy_egui::egui::{Align, Align2, Layout, Ui, UiBuilder, vec2};

use super::{MenuAction, Shell, layout::title};
use crate::{
    campaign::Course,
    client::{
        theme,
        widgets::{ButtonStyle, first, line_in, text, tile},
    },
};

pub fn show(ui: &mut Ui, shell: &mut Shell) -> Option<MenuAction> {
    let (mut choice, lessons) = (title(ui, "Lessons", None), &Course::shipped().lessons);
    let next =
        lessons.iter().position(|name| !shell.profile.records.lessons.contains(name)).unwrap_or(0);
    ui.horizontal_wrapped(|ui| {
        for (place, name) in lessons.iter().enumerate() {
            let card = tile(
                ui,
                vec2(392.0, 296.0),
                if place == next { ButtonStyle::Lit(theme::GOLD) } else { ButtonStyle::Plain },
            );
            let (inside, is_done) =
                (card.rect.shrink(12.0), shell.profile.records.lessons.contains(name));
            let (file, diorama) = shell.shown(name);
            let face = &mut ui
                .new_child(UiBuilder::new().max_rect(inside).layout(Layout::top_down(Align::Min)));
            diorama.show(face, vec2(inside.width(), 190.0));
            let heading = face
                .label(text(
                    format!("{}  {}", place + 1, file.level.name),
                    theme::LARGE,
                    theme::TEXT,
                ))
                .rect;
            line_in(
                face,
                heading.with_max_x(inside.right()),
                Align2::RIGHT_CENTER,
                if is_done { "Done" } else { "" },
                theme::BODY,
                theme::GOOD,
            );
            face.label(text(&file.level.briefing, 14.0, theme::MUTED));
            choice = if place == next { first(card) } else { card }
                .clicked()
                .then_some(MenuAction::Lesson(place))
                .or(choice.take());
        }
    });
    choice
}
