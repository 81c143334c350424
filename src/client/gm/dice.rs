//! Asking for the table's real dice.

use bevy_egui::egui::{self, Align2, Context, Key, TextEdit, vec2};

use super::requests::Request;
use crate::{
    client::{
        fight::Fight,
        forms::note,
        theme,
        widgets::{sentence, text},
    },
    rules::{UnitView, Viewer, topic},
};

#[derive(Default)]
pub(super) struct DiceTray {
    typed: String,
}

/// An empty line leaves the die to chance.
fn faces(typed: &str) -> Request {
    let words = typed.split([' ', ',', '+']).filter(|word| !word.is_empty());
    match words
        .map(|word| {
            word.parse().map(Some).map_err(|_| format!("\"{word}\" is not a face of a die"))
        })
        .collect::<Result<Vec<_>, _>>()
    {
        Ok(faces) if faces.is_empty() => Request::Faces(vec![None]),
        Ok(faces) => Request::Faces(faces),
        Err(why) => Request::Say(Err(why)),
    }
}

impl DiceTray {
    pub fn show(
        &mut self,
        context: &Context,
        fight: &Fight,
        complaint: Option<&String>,
        requests: &mut Vec<Request>,
    ) {
        let Some(question) = fight.session.question() else { return };
        let (view, die) = (fight.view(), question.die);
        let tray = egui::Window::new("dice")
            .title_bar(false)
            .resizable(false)
            .frame(theme::dialog().inner_margin(12.0));
        tray.anchor(Align2::LEFT_BOTTOM, vec2(4.0, -4.0)).show(context, |ui| {
            ui.set_width(context.viewport_rect().width() - 292.0);
            let story = question.story.iter().skip(question.story.len().saturating_sub(2));
            for line in story.filter(|_| view.viewer == Viewer::All) {
                note(ui, line);
            }
            if view.viewer != Viewer::All {
                note(
                    ui,
                    &format!(
                        "{} is acting.",
                        view.active()
                            .filter(|unit| unit.is_seen())
                            .map_or("Someone unseen", UnitView::name)
                    ),
                );
            }
            let purpose =
                question.purpose.map(|purpose| format!(": {}", topic(purpose))).unwrap_or_default();
            let roller = view
                .units
                .get(die.unit.0)
                .filter(|unit| unit.is_seen())
                .map_or("Someone", UnitView::name);
            ui.label(text(
                format!("{roller} rolls a d{}{purpose}", die.sides),
                theme::LARGE,
                theme::GOLD,
            ));
            ui.horizontal(|ui| {
                ui.add(
                    TextEdit::singleline(&mut self.typed)
                        .desired_width(110.0)
                        .font(theme::font(theme::LARGE)),
                )
                .request_focus();
                if ui.button("Enter").clicked() || ui.input(|input| input.key_pressed(Key::Enter)) {
                    requests.push(faces(&std::mem::take(&mut self.typed)));
                }
                requests.extend(ui.button("Roll it for me").clicked().then(|| faces("")));
                let withdraws = question.is_by_hand()
                    && (ui.button("Take the move back").clicked()
                        || ui.input(|input| input.key_pressed(Key::Escape)));
                requests.extend(withdraws.then_some(Request::Withdraw));
                let so_far: Vec<String> = question.faces().map(|face| face.to_string()).collect();
                note(
                    ui,
                    &if so_far.is_empty() {
                        String::new()
                    } else {
                        format!("So far: {}", so_far.join(", "))
                    },
                );
            });
            match complaint {
                Some(why) => _ = ui.label(text(sentence(why), theme::SMALL, theme::HARM)),
                None => {
                    note(ui, "Type the face, with nothing added. Several go on one line, as 4 2 6.")
                }
            }
        });
    }
}
