//! Asking for the table's real dice.

use bevy_egui::egui::{self, Align2, Context, Key, TextEdit, vec2};

use crate::{
    art::middle_of,
    client::{
        board::{Marks, conceals},
        fight::Fight,
        forms::note,
        gm::requests::Request,
        input::aim_marks::mark_aim,
        preferences::Preferences,
        theme,
        widgets::{sentence, text},
    },
    rules::{Aim, Command, Means, UnitId, View, Viewer, aiming},
    session::DiceRequest,
};

#[derive(Default)]
pub struct DiceTray {
    typed: String,
}

/// An empty line leaves the roll to chance.
fn faces(typed: &str) -> Request {
    let words = typed.split([' ', ',', '+']).filter(|word| !word.is_empty());
    let faces: Result<_, _> = words
        .map(|word| word.parse().map_err(|_| format!("\"{word}\" is not a face of a die")))
        .collect();
    faces.map_or_else(|why| Request::Say(Err(why)), Request::Faces)
}

fn advice(question: &DiceRequest) -> &'static str {
    match question.dice.each_die().count() {
        1 => "Type the face, with nothing added.",
        _ if question.takes_a_total() => "Type their total or each face, with nothing added.",
        _ => "Type each face, with spaces between and nothing added.",
    }
}

pub fn aim_being_rolled(fight: &Fight, view: &View) -> Option<(Aim, Means)> {
    let (Command::Use(usage) | Command::React(_, usage)) = fight.session.question()?.command()
    else {
        return None;
    };
    let actor = view.turn.decider().filter(|&actor| view.commands(actor))?;
    Some((aiming::aim(view, view.unit(actor), usage).ok()?, usage.means))
}

/// Keeps the aim on the board while its dice are rolled, and shows whose roll it is and against whom.
pub fn mark(marks: &mut Marks, fight: &Fight, preferences: &Preferences) {
    let view = fight.view();
    let Some((question, words)) =
        fight.session.question().zip(fight.session.question_words(view.viewer))
    else {
        return;
    };
    if let Some((mut aim, means)) = aim_being_rolled(fight, &view) {
        for cells in [&mut aim.cells, &mut aim.blocked] {
            cells.retain(|&cell| view.viewer == Viewer::All || !conceals(&view, cell));
        }
        mark_aim(marks, &view, &aim, theme::means(&view, means), preferences.ruler(&view));
    }
    let place = |unit: UnitId| view.units.get(unit.0).filter(|unit| unit.is_seen())?.footprint();
    for other in words.others.into_iter().filter_map(place) {
        marks.frame(other, theme::HARM);
    }
    if let Some(roller) = place(question.unit) {
        marks.ring(middle_of(roller), f32::from(roller.size().across) + 0.3, theme::GOLD);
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
        let words = fight.session.question_words(fight.view().viewer);
        let Some((question, words)) = fight.session.question().zip(words) else { return };
        let tray = egui::Window::new("dice")
            .title_bar(false)
            .resizable(false)
            .frame(theme::dialog().inner_margin(12.0));
        tray.anchor(Align2::LEFT_BOTTOM, vec2(4.0, -4.0)).show(context, |ui| {
            ui.set_width(context.viewport_rect().width() - 292.0);
            // It hides the whole of the power bar.
            ui.set_min_height(88.0);
            for line in &words.story[words.story.len().saturating_sub(2)..] {
                note(ui, line);
            }
            ui.label(text(&words.headline, theme::LARGE, theme::GOLD));
            if !words.terms.is_empty() {
                ui.label(text(&words.terms, theme::BODY, theme::TEXT));
            }
            ui.horizontal_wrapped(|ui| {
                ui.add(
                    TextEdit::singleline(&mut self.typed)
                        .desired_width(110.0)
                        .font(theme::font(theme::LARGE)),
                )
                .request_focus();
                if ui.button("Enter").clicked() || ui.input(|input| input.key_pressed(Key::Enter)) {
                    requests.push(faces(&std::mem::take(&mut self.typed)));
                }
                if ui.button("Roll it for me").clicked() {
                    requests.push(faces(""));
                }
                let withdraws = question.is_by_hand()
                    && (ui.button("Cancel").clicked()
                        || ui.input(|input| input.key_pressed(Key::Escape)));
                if withdraws {
                    requests.push(Request::Withdraw);
                }
                match complaint {
                    Some(why) => _ = ui.label(text(sentence(why), theme::SMALL, theme::HARM)),
                    None => note(ui, advice(question)),
                }
            });
        });
    }
}
