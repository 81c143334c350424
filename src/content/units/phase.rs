//! What a unit turns into as it loses HP.

use serde::{Deserialize, Serialize};

use super::{
    sheet::{Sheet, WrittenUnit, WrittenWeapon, stats_over},
    written_psi::WrittenPsi,
};
use crate::{
    content::{Entries, Faults, Library, Place, Pool, Stat, parse::rewrite::is_usual},
    grid::Length,
};

const MOST_PHASES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phase {
    /// It begins at this many HP or fewer.
    pub hp: i32,
    /// For the log.
    pub text: String,
    /// The unit from then on, with no phases of its own.
    pub form: Sheet,
}

/// What it leaves out stays as it was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenPhase {
    hp: i32,
    text: String,
    #[serde(default, skip_serializing_if = "is_usual")]
    name: Option<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    stats: Entries<Stat, i32>,
    #[serde(default, skip_serializing_if = "is_usual")]
    armor: Option<i32>,
    #[serde(default, skip_serializing_if = "is_usual")]
    speed: Option<Length>,
    #[serde(default, skip_serializing_if = "is_usual")]
    weapon: Option<WrittenWeapon>,
    #[serde(default, skip_serializing_if = "is_usual")]
    psi: Option<WrittenPsi>,
}

impl WrittenPhase {
    fn change(self, unit: &mut WrittenUnit) {
        unit.stats = stats_over(&self.stats, std::mem::take(&mut unit.stats));
        unit.name = self.name.or(unit.name.take());
        unit.armor = self.armor.or(unit.armor);
        unit.speed = self.speed.or(unit.speed);
        unit.weapon = self.weapon.or(unit.weapon.take());
        unit.psi = self.psi.or(unit.psi.take());
    }
}

/// `unit` has no faults of its own, and `first` is its sheet.
pub(super) fn check_phases(
    mut unit: WrittenUnit,
    first: &Sheet,
    library: &Library,
    sides: &mut Vec<String>,
    place: &Place,
    faults: &mut Faults,
) -> Vec<Phase> {
    let (written, place) = (std::mem::take(&mut unit.phases), place.field("phases"));
    if written.len() > MOST_PHASES {
        faults.add(place, format!("a unit has at most {MOST_PHASES} phases"));
        return Vec::new();
    }
    unit.psi_spent = Default::default();
    let mut phases: Vec<Phase> = Vec::new();
    for (index, phase) in written.into_iter().enumerate() {
        let (place, hp, text) = (place.index(index), phase.hp, phase.text.clone());
        let before = phases.last().map_or(first.hp, |last| last.hp);
        if !(1..before).contains(&hp) {
            let cause = format!("this phase must begin above 0 HP and below {before}");
            faults.add(place.field("hp"), cause);
        }
        phase.change(&mut unit);
        let form = unit.clone().check(library, sides, &place, faults);
        if matches!(form.pool, Pool::Rolled(_)) {
            faults.add(place.field("psi"), "a Latent with phases needs a `pool`");
        }
        phases.push(Phase { hp, text, form });
    }
    phases
}
