//! A level's script: running it a step at a time, and showing the result.

mod checks;
mod commands;
mod json;
mod sketch;
mod transcript;

use commands::Names;
pub use json::{event_json, fight_began_json, json_lines};
pub use sketch::sketch;
pub use transcript::{expectations, script_text, step_for};

use crate::{
    content::{Level, Place, Reason, ScriptStep},
    rules::{Battle, Command, Edit, Event, Refusal, UnitId, View, Viewer},
};

/// A step that did not go as its script says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub place: Place,
    pub headline: String,
    pub expected: String,
    pub found: String,
}

impl Failure {
    fn new(
        headline: impl Into<String>,
        expected: impl Into<String>,
        found: impl Into<String>,
    ) -> Self {
        Self {
            place: Place::default(),
            headline: headline.into(),
            expected: expected.into(),
            found: found.into(),
        }
    }

    /// Narrows its place to one field of the step.
    fn at(self, field: &str) -> Self {
        Self { place: Place::top(field), ..self }
    }
}

/// A script, and how far it has got.
pub struct Runner {
    steps: Vec<ScriptStep>,
    next: usize,
}

impl Runner {
    pub fn new(level: &Level) -> Self {
        Self { steps: level.script.clone(), next: 0 }
    }

    pub fn upcoming(&self) -> Option<&ScriptStep> {
        self.steps.get(self.next)
    }

    /// The command that the next step would give, if it is one and can be given.
    pub fn upcoming_command(&self, battle: &Battle) -> Option<Command> {
        Some(command_of(battle, self.upcoming().filter(|step| step.is_command())?).ok()?.1)
    }

    /// As [`Self::upcoming_command`], with why it cannot be given.
    pub fn checked_command(&self, battle: &Battle) -> Result<Command, Failure> {
        let place = Place::top("script").index(self.next);
        legal_command(battle, &self.steps[self.next])
            .map_err(|failure| Failure { place, ..failure })
    }

    /// Passes over the next step, which has been carried out some other way.
    pub fn skip(&mut self) {
        self.next += 1;
    }

    /// The place in the script of the step that runs next, if any is left.
    pub fn next_step(&self) -> Option<usize> {
        (self.next < self.steps.len()).then_some(self.next)
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// Runs the next step, adding its events to `log`. After the last, no rolls may be left over.
    pub fn step(&mut self, battle: &mut Battle, log: &mut Vec<Event>) -> Result<(), Failure> {
        let Some(index) = self.next_step() else { return Ok(()) };
        self.next += 1;
        let located = |index: usize, failure: Failure| Failure {
            place: Place::top("script").index(index).join(&failure.place),
            ..failure
        };
        run_step(&self.steps[index], battle, log)
            .and_then(|()| check_faces(battle))
            .map_err(|failure| located(index, failure))?;
        if self.next_step().is_some() {
            return Ok(());
        }
        let view = battle.view(Viewer::All);
        for unit in &view.units {
            let (id, unused) = (&unit.identity.id, battle.dice().unused(unit.id.0));
            let supplies =
                |step: &ScriptStep| matches!(step, ScriptStep::Rolls(roller, _) if roller == id);
            if let Some(index) =
                self.steps.iter().rposition(supplies).filter(|_| !unused.is_empty())
            {
                let failure = Failure::new(
                    format!("`{id}` has rolls left over"),
                    "every face to be rolled",
                    format!("{unused:?} never rolled"),
                );
                return Err(located(index, failure));
            }
        }
        match view.turn.offer {
            Some(offer) => Err(located(index, unanswered(&view, offer.unit, "the script ends"))),
            None => Ok(()),
        }
    }

    pub fn run_to_end(&mut self, battle: &mut Battle, log: &mut Vec<Event>) -> Result<(), Failure> {
        while self.next_step().is_some() {
            self.step(battle, log)?;
        }
        Ok(())
    }
}

fn unanswered(view: &View, unit: UnitId, instead: &str) -> Failure {
    let id = &view.unit(unit).identity.id;
    Failure::new(
        format!("`{id}` is offered a reaction, and gets no answer"),
        format!(
            "{}(unit: \"{id}\", ...) or Pass(\"{id}\")",
            if view.is_counter_on_offer() { "Counter" } else { "React" }
        ),
        instead,
    )
}

fn show_refusal(refusal: Refusal) -> String {
    format!("{:?} ({refusal})", refusal.reason())
}

/// The command of a step, and the viewer who gives it.
fn command_of(battle: &Battle, step: &ScriptStep) -> Result<(Viewer, Command), Refusal> {
    let all = battle.view(Viewer::All);
    let (viewer, step) = match step {
        ScriptStep::AsPlayer(step) => {
            (Viewer::Side(all.unit(all.turn.decider().ok_or(Refusal::FightOver)?).team()), &**step)
        }
        _ => (Viewer::All, step),
    };
    Names { all: &all, skip: 0 }
        .command(&battle.view(viewer), step)
        .map(|command| (viewer, command))
}

fn legal_command(battle: &Battle, step: &ScriptStep) -> Result<Command, Failure> {
    let checked = command_of(battle, step)
        .and_then(|(viewer, command)| battle.view(viewer).check(&command).map(|_| command));
    checked.map_err(|refusal| refused(&battle.view(Viewer::All), refusal))
}

fn run_step(step: &ScriptStep, battle: &mut Battle, log: &mut Vec<Event>) -> Result<(), Failure> {
    let view = battle.view(Viewer::All);
    let (names, edit) =
        (Names { all: &view, skip: 0 }, |edit: Edit| (Viewer::All, Command::Edit(edit)));
    let commands = match step {
        ScriptStep::Dice(biases) => {
            biases.0.iter().map(|(id, bias)| edit(Edit::LoadDice(names.unit(id), *bias))).collect()
        }
        ScriptStep::Rolls(id, faces) => {
            vec![edit(Edit::SupplyRolls(names.unit(id), faces.clone()))]
        }
        ScriptStep::Refused(reason, step) => return expect_refusal(battle, *reason, step),
        step if step.is_command() => {
            vec![command_of(battle, step).map_err(|refusal| refused(&view, refusal))?]
        }
        step => return checks::check(battle, &names, step),
    };
    for (viewer, command) in commands {
        let events = battle.submit(viewer, command);
        log.extend(events.map_err(|refusal| refused(&battle.view(Viewer::All), refusal))?);
    }
    Ok(())
}

fn refused(view: &View, refusal: Refusal) -> Failure {
    match (view.turn.offer, view.turn.decider()) {
        (Some(offer), _) if refusal == Refusal::ReactionWaits => {
            unanswered(view, offer.unit, "another command")
        }
        (_, Some(unit)) => Failure::new(
            format!("`{}` is refused this command", view.unit(unit).identity.id),
            "it to be allowed",
            show_refusal(refusal),
        ),
        (_, None) => {
            Failure::new("this command is refused", "it to be allowed", show_refusal(refusal))
        }
    }
}

fn expect_refusal(battle: &Battle, reason: Reason, step: &ScriptStep) -> Result<(), Failure> {
    let expected = format!("{reason:?}");
    match command_of(battle, step).and_then(|(viewer, command)| battle.view(viewer).check(&command))
    {
        Err(refusal) if refusal.reason() == reason => Ok(()),
        Err(refusal @ Refusal::ReactionWaits) => Err(refused(&battle.view(Viewer::All), refusal)),
        Err(refusal) => Err(Failure::new(
            "this command is refused for another reason",
            expected,
            show_refusal(refusal),
        )),
        Ok(_) => Err(Failure::new("this command is not refused", expected, "that it is allowed")),
    }
}

fn check_faces(battle: &Battle) -> Result<(), Failure> {
    let Some(misfit) = battle.dice().misfit() else { return Ok(()) };
    let view = battle.view(Viewer::All);
    let headline = format!(
        "`{}` was given a face that its die does not have",
        view.units[misfit.seat].identity.id
    );
    Err(Failure::new(headline, format!("a face of a d{}", misfit.sides), misfit.face.to_string()))
}
