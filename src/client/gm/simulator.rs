//! Simulating the open scene in the background.

use std::sync::Arc;

use bevy_egui::egui::{Grid, Ui, vec2};

use super::{
    TableContents,
    files::{FileAction, FilePurpose},
    requests::Request,
    sides::Lineup,
};
use crate::{
    art::centre,
    client::{
        board::Marks,
        forms::{list, note},
        theme,
        widgets::{ButtonStyle, button, gauge, heading, text},
    },
    content::SideId,
    picture::report_html,
    session::{Commander, Seat},
    sim::{Running, Simulation, Tally},
    storage::SceneExtras,
};

const COUNTS: [u64; 3] = [100, 1000, 10_000];

struct Job {
    running: Running,
    /// The scene's text, by which it is known whether the results are still its own.
    text: String,
}

pub(super) struct Simulator {
    fights: u64,
    job: Option<Job>,
}

impl Default for Simulator {
    fn default() -> Self {
        Self { fights: COUNTS[1], job: None }
    }
}

impl Simulator {
    fn start(&mut self, contents: &TableContents, lineup: &Lineup) {
        let level = contents.draft.level().clone();
        let skills =
            lineup.seats(level.sides.len()).iter().map(|seat| seat.commander.skill()).collect();
        let seed = level.seed.unwrap_or(0);
        let running =
            Running::start(Simulation { saved: None, seed, level, skills, fights: self.fights });
        self.job = Some(Job { running, text: contents.draft.file().source.text.clone() });
    }

    fn results(&self) -> Option<(&Simulation, &Tally)> {
        let running = &self.job.as_ref()?.running;
        Some((&running.simulation, running.tally()?))
    }

    /// The work of writing it, to be done on another thread.
    pub fn report(
        &self,
        extras: Arc<SceneExtras>,
    ) -> Result<impl FnOnce() -> Result<String, String> + use<>, String> {
        let (job, (_, tally)) =
            self.job.as_ref().zip(self.results()).ok_or("simulate the scene first")?;
        let (simulation, tally) = (Arc::clone(&job.running.simulation), tally.clone());
        Ok(move || report_html(&extras, &simulation, &tally).map_err(|error| error.to_string()))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        contents: &TableContents,
        lineup: &Lineup,
        requests: &mut Vec<Request>,
    ) {
        self.job.take_if(|job| job.text != contents.draft.file().source.text);
        if !contents.draft.level().has_an_end() {
            return;
        }
        ui.separator();
        if let Some(Job { running, .. }) = &mut self.job
            && let Some(done) = running.poll()
        {
            ui.ctx().request_repaint();
            ui.horizontal(|ui| {
                gauge(
                    ui,
                    260.0,
                    &format!("{done} of {} fights", running.simulation.fights),
                    done as f32 / running.simulation.fights as f32,
                    theme::PSI,
                );
                if ui.button("Stop").clicked() {
                    running.stop();
                }
            });
            return;
        }
        ui.horizontal(|ui| {
            if button(ui, vec2(130.0, 28.0), "Simulate", "", ButtonStyle::Plain).clicked() {
                self.start(contents, lineup);
            }
            for count in COUNTS {
                ui.selectable_value(&mut self.fights, count, count.to_string());
            }
            note(ui, "fights");
        });
        match self.results() {
            Some((simulation, tally)) => show_results(ui, simulation, tally, requests),
            None => note(ui, "The quick AI stands in for a side that is run by hand."),
        }
    }

    /// Where units fall.
    pub fn mark(&self, marks: &mut Marks, contents: &TableContents) {
        let is_current =
            self.job.as_ref().is_some_and(|job| job.text == contents.draft.file().source.text);
        let Some((_, tally)) = self.results().filter(|_| is_current) else { return };
        let most = tally.falls.values().copied().max().unwrap_or(1);
        for (&(cell, side), &count) in &tally.falls {
            let size = (count as f32 / most as f32).sqrt();
            marks.side_ring(side, centre(cell), size);
        }
    }
}

fn show_results(ui: &mut Ui, simulation: &Simulation, tally: &Tally, requests: &mut Vec<Request>) {
    heading(ui, &format!("{} fights, with 95% intervals", tally.fights));
    let colours =
        (0..simulation.skills.len()).map(|side| theme::side(SideId(side))).chain([theme::MUTED]);
    for ((row, &count), colour) in tally.outcome_table(simulation)[1..]
        .iter()
        .zip(tally.wins.iter().chain([&tally.draws]))
        .zip(colours)
    {
        gauge(
            ui,
            ui.available_width(),
            &format!("{}: {}", row[0], row[2]),
            tally.mean(count) as f32,
            colour,
        );
    }
    note(ui, &tally.rounds_line());
    note(ui, "The marks on the map are where each side's units fall.");
    ui.horizontal_wrapped(|ui| {
        requests.extend(
            ui.button("Save the report...")
                .clicked()
                .then_some(Request::File(FileAction::Choose(FilePurpose::Report))),
        );
        let watched = list(
            ui,
            "watch",
            "Watch a fight",
            tally
                .examples(&simulation.level)
                .into_iter()
                .map(|(what, seed)| (seed, format!("Seed {seed}: {what}"))),
        );
        requests.extend(watched.map(|seed| {
            Request::StartFight(
                Some(seed),
                simulation.skills.iter().map(|&skill| Seat::of(Commander::Ai(skill))).collect(),
            )
        }));
    });
    Grid::new("units").min_col_width(10.0).spacing([10.0, 1.0]).show(ui, |ui| {
        for (place, row) in tally.unit_table(&simulation.level).iter().enumerate() {
            let cells = row.iter().take(4).map(|cell| cell.chars().take(24).collect::<String>());
            for cell in cells {
                ui.label(text(
                    cell,
                    theme::SMALL,
                    if place == 0 { theme::MUTED } else { theme::TEXT },
                ));
            }
            ui.end_row();
        }
    });
}
