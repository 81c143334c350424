//! A trial's results in words and rows, the same for the terminal, the report and the window.

use super::{MeansTally, Simulation, Tally, UnitTally, quantile};
use crate::content::{Level, Sheet};

/// The first row has the headings.
pub type Rows = Vec<Vec<String>>;

/// What goes with the table of powers and weapons.
pub const MEANS_NOTE: &str = "From the third column on, the figures are for one use. A power is credited with what its armor and temporary HP stop, and Magnify with its extra points and dice. HP lost to a condition counts for what gave it, unless the unit had it from the start.";

fn rows(headings: &[&str], body: impl Iterator<Item = Vec<String>>) -> Rows {
    [headings.iter().map(|&heading| heading.into()).collect()].into_iter().chain(body).collect()
}

impl Tally {
    pub fn headline(&self, simulation: &Simulation) -> String {
        let last = simulation.seed_of(simulation.fights - 1);
        let seeds = match simulation.fights {
            asked if asked != self.fights => format!(" of {asked}"),
            1 => format!(", with the seed {last}"),
            _ => format!(", with the seeds {} to {last}", simulation.seed_of(0)),
        };
        format!(
            "{}: {} fight{}{seeds}.",
            simulation.level.name,
            self.fights,
            if self.fights == 1 { "" } else { "s" }
        )
    }

    pub fn rounds_line(&self) -> String {
        let [least, low, median, high, most] =
            [0, 10, 50, 90, 100].map(|percent| quantile(&self.rounds, percent));
        format!(
            "Rounds: {:.1} on average and {median} at the median; 80% take {low} to {high}, and all take {least} to {most} rounds. {}.",
            self.mean_rounds(),
            self.out_of_rounds_words()
        )
    }

    pub fn out_of_rounds_words(&self) -> String {
        format!("{} of {} fights ran out of rounds", self.out_of_rounds, self.fights)
    }

    pub fn examples_line(&self, simulation: &Simulation) -> String {
        let examples = self
            .examples(&simulation.level)
            .into_iter()
            .map(|(what, seed)| format!("{seed} ({what})"));
        let usage = match simulation.saved {
            Some(_) => "`run --seed`, where quick plays every side",
            None => "`play --watch --seed` or `sim --script`, with the same --ai",
        };
        format!("Seeds for {usage}: {}.", Vec::from_iter(examples).join(", "))
    }

    pub fn outcome_table(&self, simulation: &Simulation) -> Rows {
        let names = simulation
            .level
            .sides
            .iter()
            .zip(&simulation.skills)
            .map(|(side, skill)| format!("{side} ({skill}) wins"))
            .chain(["Draw".into()]);
        let body = names
            .zip(self.wins.iter().chain([&self.draws]))
            .map(|(name, &count)| vec![name, count.to_string(), self.share(count).to_string()]);
        rows(&["Outcome", "Fights", "Share (95% interval)"], body)
    }

    pub fn unit_table(&self, level: &Level) -> Rows {
        let row = |(sheet, unit): (&Sheet, &UnitTally)| {
            let figures =
                [self.mean(unit.dealt), self.mean(unit.taken), self.mean(unit.half_points) / 2.0]
                    .map(|mean| format!("{mean:.1}"));
            let has_namesake =
                level.units.iter().any(|other| other.name == sheet.name && other.id != sheet.id);
            let id = if has_namesake { format!("{}, ", sheet.id) } else { String::new() };
            [
                format!("{} ({id}{})", sheet.name, level.sides[sheet.side.0]),
                format!("{:.1}%", self.mean(unit.survived) * 100.0),
            ]
            .into_iter()
            .chain(figures)
            .collect()
        };
        rows(
            &["Unit, in a fight", "Survives", "Deals", "Takes", "Psi spent"],
            level.units.iter().zip(&self.units).map(row),
        )
    }

    pub fn means_table(&self) -> Rows {
        let row = |means: &MeansTally| {
            let totals =
                [means.damage, means.friendly_damage, means.downs, means.conditions, means.spared]
                    .map(|total| means.each(total));
            let figures = [self.mean(means.uses), means.each(means.half_points) / 2.0]
                .into_iter()
                .chain(totals);
            [means.name.clone()]
                .into_iter()
                .chain(figures.map(|figure| format!("{figure:.2}")))
                .collect()
        };
        rows(
            &[
                "Power or weapon",
                "Uses a fight",
                "Psi a use",
                "Damage",
                "To own side",
                "Downs",
                "Conditions",
                "Heals or shields",
            ],
            self.used_means().into_iter().map(row),
        )
    }
}
