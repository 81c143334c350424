//! Simulating the open scene or the fight in the background, and comparing each run with the one before.

use std::sync::Arc;

use bevy_egui::egui::{Frame, Grid, Label, Margin, Panel, Ui, vec2};

use super::sides::Lineup;
use crate::{
    art::centre,
    client::{
        board::Marks,
        forms::{list, note},
        gm::{
            ContentsKey, TableContents,
            files::{FileAction, FilePurpose},
            requests::Request,
        },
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
const RUNS_KEPT: usize = 12;
const CHANGES_SHOWN: usize = 6;

/// What was simulated, by which it is known whether results are still those of the table.
#[derive(PartialEq)]
enum Origin {
    /// Its text.
    Scene(String),
    Fight(ContentsKey),
}

impl Origin {
    fn of(contents: &TableContents) -> Self {
        match contents.session {
            Some(_) => Self::Fight(contents.key),
            None => Self::Scene(contents.draft.file().source.text.clone()),
        }
    }
}

struct Run {
    /// From 1.
    number: usize,
    simulation: Arc<Simulation>,
    tally: Tally,
    origin: Origin,
    /// Since the run before.
    changes: Vec<String>,
}

impl Run {
    /// In per cent.
    fn wins_of(&self, side: &str) -> Option<f64> {
        let place = self.simulation.level.sides.iter().position(|other| other == side)?;
        Some(self.tally.mean(self.tally.wins[place]) * 100.0)
    }

    fn survival_of(&self, id: &str) -> Option<String> {
        let place = self.simulation.level.units.iter().position(|unit| unit.id == id)?;
        Some(format!("{:.0}%", self.tally.mean(self.tally.units[place].survived) * 100.0))
    }

    /// How the party does, and did in the run before.
    fn verdict(&self, before: Option<&Self>) -> String {
        let party = &self.simulation.level.sides[0];
        let was = before.and_then(|before| before.wins_of(party));
        let was = was.map(|wins| format!(", was {wins:.0}%")).unwrap_or_default();
        format!("{party} wins {:.0}%{was}", self.wins_of(party).unwrap_or_default())
    }
}

pub struct Simulator {
    fights: u64,
    job: Option<(Running, Origin)>,
    /// The newest first.
    runs: Vec<Run>,
}

impl Default for Simulator {
    fn default() -> Self {
        Self { fights: COUNTS[1], job: None, runs: Vec::new() }
    }
}

impl Simulator {
    fn start(&mut self, contents: &TableContents, lineup: &Lineup) {
        let scene = contents.draft.level();
        let saved = contents.session.map(|session| session.battle().snapshot());
        let level = saved
            .as_ref()
            .map_or_else(|| scene.clone(), |saved| saved.as_level(&contents.extras.name));
        let seats = contents
            .session
            .map_or_else(|| lineup.seats(level.sides.len()), |session| session.seats.clone());
        let skills = seats.iter().map(|seat| seat.commander.skill()).collect();
        let seed = scene.seed.unwrap_or(0);
        let running =
            Running::start(Simulation { saved, seed, level, skills, fights: self.fights });
        self.job = Some((running, Origin::of(contents)));
    }

    /// Keeps a run that has ended. Of one that has not, it gives how many fights have.
    fn poll(&mut self) -> Option<u64> {
        if let Some(done) = self.job.as_mut()?.0.poll() {
            return Some(done);
        }
        let (running, origin) = self.job.take()?;
        let (simulation, before) = (Arc::clone(&running.simulation), self.runs.first());
        let run = Run {
            number: before.map_or(1, |before| before.number + 1),
            tally: running.tally()?.clone(),
            changes: before
                .map(|before| simulation.changes_since(&before.simulation))
                .unwrap_or_default(),
            simulation,
            origin,
        };
        self.runs.insert(0, run);
        self.runs.truncate(RUNS_KEPT);
        None
    }

    fn current(&self, contents: &TableContents) -> Option<&Run> {
        self.runs.first().filter(|run| run.origin == Origin::of(contents))
    }

    /// The work of writing it, to be done on another thread.
    pub fn report(
        &self,
        extras: Arc<SceneExtras>,
    ) -> Result<impl FnOnce() -> Result<String, String> + use<>, String> {
        let run = self.runs.first().ok_or("simulate the scene first")?;
        let (simulation, tally) = (Arc::clone(&run.simulation), run.tally.clone());
        Ok(move || report_html(&extras, &simulation, &tally).map_err(|error| error.to_string()))
    }

    /// The button with `rest` beside it, or how far a run has got.
    fn show_controls(
        &mut self,
        ui: &mut Ui,
        contents: &TableContents,
        lineup: &Lineup,
        rest: impl FnOnce(&mut Self, &mut Ui),
    ) {
        ui.horizontal(|ui| {
            if let (Some(done), Some((running, _))) = (self.poll(), &mut self.job) {
                ui.ctx().request_repaint();
                let all = running.simulation.fights;
                let words = format!("{done} of {all} fights");
                gauge(ui, 260.0, &words, done as f32 / all as f32, theme::PSI);
                if ui.button("Stop").clicked() {
                    running.stop();
                }
                return;
            }
            if button(ui, vec2(96.0, 26.0), "Simulate", "", ButtonStyle::Plain).clicked() {
                self.start(contents, lineup);
                ui.ctx().request_repaint();
            }
            rest(self, ui);
        });
    }

    /// One line at the foot of a tab that edits.
    pub fn show_strip(&mut self, ui: &mut Ui, contents: &TableContents, lineup: &Lineup) {
        if !is_undecided(contents) {
            return;
        }
        let verdict = |this: &mut Self, ui: &mut Ui| {
            let Some(run) = this.runs.first() else { return };
            let (words, colour) = match this.current(contents) {
                Some(_) => (run.verdict(this.runs.get(1)), theme::TEXT),
                None => (format!("Before your changes, {}", run.verdict(None)), theme::MUTED),
            };
            let label = Label::new(text(words, theme::SMALL, colour)).truncate();
            ui.add(label.show_tooltip_when_elided(false)).on_hover_ui(|ui| this.show_runs(ui));
        };
        let frame = Frame::new().inner_margin(Margin { top: 5, ..Margin::ZERO });
        let strip = Panel::bottom("simulator").resizable(false).exact_size(34.0).frame(frame);
        strip.show(ui, |ui| self.show_controls(ui, contents, lineup, verdict));
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        contents: &TableContents,
        lineup: &Lineup,
        requests: &mut Vec<Request>,
    ) {
        ui.separator();
        if is_undecided(contents) {
            self.show_controls(ui, contents, lineup, |this, ui| {
                for count in COUNTS {
                    ui.selectable_value(&mut this.fights, count, count.to_string());
                }
                note(ui, "fights");
            });
        } else {
            note(
                ui,
                "There is nothing to simulate until two sides stand, or one has an objective.",
            );
        }
        if self.runs.is_empty() {
            return note(ui, "The quick AI stands in for a side that is run by hand.");
        }
        let current = self.current(contents);
        if self.runs.len() > 1 || current.is_none() {
            self.show_runs(ui);
        }
        match current {
            Some(run) => show_results(ui, run, self.runs.get(1), requests),
            None => note(ui, "Things have changed since. Simulate again to compare."),
        }
    }

    fn show_runs(&self, ui: &mut Ui) {
        heading(ui, "Runs, the newest first");
        for (place, run) in self.runs.iter().enumerate() {
            let (verdict, tally) = (run.verdict(self.runs.get(place + 1)), &run.tally);
            let words = format!(
                "{}. {verdict} ({} fights, {:.1} rounds)",
                run.number,
                tally.fights,
                tally.mean_rounds()
            );
            let share = tally.mean(tally.wins[0]) as f32;
            gauge(ui, ui.available_width().min(334.0), &words, share, theme::side(SideId(0)));
            match run.changes.split_at(run.changes.len().min(CHANGES_SHOWN)) {
                ([], _) if run.number == 1 => {}
                ([], _) => note(ui, "No change to units, map or rules."),
                (shown, []) => note(ui, &shown.join("\n")),
                (shown, rest) => {
                    note(ui, &shown.join("\n"));
                    let more = text(format!("and {} more", rest.len()), theme::SMALL, theme::MUTED);
                    ui.label(more).on_hover_text(rest.join("\n"));
                }
            }
        }
    }

    /// Where units fall.
    pub fn mark(&self, marks: &mut Marks, contents: &TableContents) {
        let Some(Run { tally, .. }) = self.current(contents) else { return };
        let most = tally.falls.values().copied().max().unwrap_or(1);
        for (&(cell, side), &count) in &tally.falls {
            let size = (count as f32 / most as f32).sqrt();
            marks.side_ring(side, centre(cell), size);
        }
    }
}

fn is_undecided(TableContents { view, draft, .. }: &TableContents) -> bool {
    view.turn.outcome.is_none() && (draft.level().has_an_end() || view.scenario.sides.len() > 1)
}

fn show_results(ui: &mut Ui, run: &Run, before: Option<&Run>, requests: &mut Vec<Request>) {
    let Run { simulation, tally, .. } = run;
    heading(ui, &format!("{} fights, with 95% intervals", tally.fights));
    let colours =
        (0..simulation.skills.len()).map(|side| theme::side(SideId(side))).chain([theme::MUTED]);
    for ((row, &count), colour) in tally.outcome_table(simulation)[1..]
        .iter()
        .zip(tally.wins.iter().chain([&tally.draws]))
        .zip(colours)
    {
        let words = format!("{}: {}", row[0], row[2]);
        gauge(ui, ui.available_width(), &words, tally.mean(count) as f32, colour);
    }
    note(ui, &tally.rounds_line());
    note(ui, "The marks on the map are where each side's units fall.");
    ui.horizontal_wrapped(|ui| {
        if ui.button("Save the report...").clicked() {
            requests.push(Request::File(FileAction::Choose(FilePurpose::Report)));
        }
        // A fight that is watched starts from the scene.
        if simulation.saved.is_some() {
            return;
        }
        let examples = tally.examples(&simulation.level).into_iter();
        let examples = examples.map(|(what, seed)| (seed, format!("Seed {seed}: {what}")));
        if let Some(seed) = list(ui, "watch", "Watch a fight", examples) {
            let seats = simulation.skills.iter().map(|&skill| Seat::of(Commander::Ai(skill)));
            requests.push(Request::StartFight(Some(seed), seats.collect()));
        }
    });
    Grid::new("units").min_col_width(10.0).spacing([10.0, 1.0]).show(ui, |ui| {
        let mut rows = tally.unit_table(&simulation.level);
        if let Some(before) = before {
            let earlier = simulation.level.units.iter().map(|unit| before.survival_of(&unit.id));
            let cells =
                ["Was".to_owned()].into_iter().chain(earlier.map(Option::unwrap_or_default));
            for (row, cell) in rows.iter_mut().zip(cells) {
                row.insert(2, cell);
            }
        }
        for (place, row) in rows.iter().enumerate() {
            let colour = if place == 0 { theme::MUTED } else { theme::TEXT };
            for cell in &row[..row.len() - 1] {
                ui.label(text(String::from_iter(cell.chars().take(19)), theme::SMALL, colour));
            }
            ui.end_row();
        }
    });
}
