//! A unit's powers as they are written, checked against what its calling allows.

use serde::{Deserialize, Serialize};

use crate::content::{
    Calling, Discipline, Entries, Faults, Library, Place, Pool, PowerId, Psi, Score, Sheet, Stat,
    Talent, Training, parse::rewrite::is_usual,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum WrittenPsi {
    Psion {
        talents: Entries<Talent, Score>,
        #[serde(default, skip_serializing_if = "is_usual")]
        skills: Entries<String, Score>,
    },
    Latent {
        talent: Talent,
        score: Score,
        #[serde(default, skip_serializing_if = "is_usual")]
        pool: Option<Psi>,
        #[serde(default, skip_serializing_if = "is_usual")]
        skills: Entries<String, Score>,
    },
    /// What is left out follows from the unit's level.
    Adept {
        #[serde(default, skip_serializing_if = "is_usual")]
        psionics: Option<i32>,
        #[serde(default, skip_serializing_if = "is_usual")]
        pool: Option<Psi>,
        #[serde(default, skip_serializing_if = "is_usual")]
        limit: Option<i32>,
        #[serde(default, skip_serializing_if = "is_usual")]
        powers: Vec<String>,
        #[serde(default, skip_serializing_if = "is_usual")]
        disciplines: Option<Vec<Discipline>>,
    },
}

impl WrittenPsi {
    /// The least that a calling can have. `None` for one with no powers.
    pub fn novice(calling: Calling) -> Option<Self> {
        let (talent, score, skills) = (Talent::Telek, Score::LOWEST, Entries::default());
        Some(match calling {
            Calling::Mundane => return None,
            Calling::Psion => Self::Psion { talents: Entries(vec![(talent, score)]), skills },
            Calling::Latent => Self::Latent { talent, score, pool: None, skills },
            Calling::Adept => Self::Adept {
                psionics: None,
                pool: None,
                limit: None,
                powers: Vec::new(),
                disciplines: None,
            },
        })
    }

    pub fn calling(&self) -> Calling {
        match self {
            Self::Psion { .. } => Calling::Psion,
            Self::Latent { .. } => Calling::Latent,
            Self::Adept { .. } => Calling::Adept,
        }
    }

    pub(crate) fn check(
        self,
        sheet: &mut Sheet,
        library: &Library,
        place: &Place,
        faults: &mut Faults,
    ) {
        let will = sheet.stats[Stat::Wil];
        let (calling, talents, pool, skills) = match self {
            Self::Psion { talents, skills } => (Calling::Psion, talents.0, None, skills),
            Self::Latent { talent, score, pool, skills } => {
                (Calling::Latent, vec![(talent, score)], pool, skills)
            }
            Self::Adept { .. } => return self.check_adept(sheet, library, place, faults),
        };
        if talents.is_empty() {
            faults.add(place.field("talents"), "a Psion needs at least one talent");
        }
        sheet.career.calling = calling;
        for (talent, score) in talents {
            sheet.powers.set_talent(talent, score, library);
        }
        let dice = calling.pool_dice(will, sheet.powers.highest_talent());
        sheet.pool = match pool {
            Some(pool) => Pool::Fixed(pool),
            None if dice.groups.is_empty() => Pool::Fixed(Psi::points(dice.bonus)),
            None => Pool::Rolled(dice),
        };
        for (name, score) in skills.0 {
            let place = place.field("skills").field(&name);
            let Some(id) = library.find_or_fault(&name, place.clone(), faults) else { continue };
            let power = library.power(id);
            let school = power.school();
            match sheet.powers.cap(power, calling) {
                _ if power.discipline.is_some() => faults.add(place, format!("`{name}` is a power of {school}: list it in an Adept's `powers`, or under `praxis` or `innate`")),
None if power.talent.is_none() => faults.add(
                    place,
                    format!("`{name}` is a general skill, which only a Psion can learn"),
                ),
                None => faults.add(
                    place,
                    format!("`{name}` needs the talent {school}, which this unit lacks"),
                ),
                Some(cap) if score > cap => faults.add(
                    place,
                    format!("the skill `{name}` is {score}, above its talent, which is {cap}"),
                ),
                Some(cap) if power.raw && score < cap => faults.add(
                    place,
                    format!("`{name}` comes with its talent, and always has its Score, {cap}"),
                ),
                Some(_) if power.raw => {}
                Some(_) if sheet.powers.score(id).is_some() => {
                    faults.add(place, format!("the skill `{name}` is given twice"))
                }
                Some(_) => sheet.powers.set_skill(id, score),
            }
        }
    }

    fn check_adept(self, sheet: &mut Sheet, library: &Library, place: &Place, faults: &mut Faults) {
        let Self::Adept { psionics, pool, limit, powers, disciplines } = self else { return };
        let level = sheet.career.level;
        let psionics = psionics.map_or(Training::psionics_at(level), |psionics| {
            faults.bounded(place.field("psionics"), "`psionics`", psionics, 0..=Stat::HIGHEST)
        });
        let limit = limit.map_or(Training::limit_at(level), |limit| {
            faults.bounded(place.field("limit"), "`limit`", limit, 1..=100).unsigned_abs()
        });
        let listed = disciplines.is_some();
        sheet.powers.training =
            Training { psionics, limit, disciplines: disciplines.unwrap_or_default() };
        sheet.career.calling = Calling::Adept;
        sheet.pool = Pool::Fixed(pool.unwrap_or(Training::pool_at(level)));
        for (index, name) in powers.iter().enumerate() {
            let place = place.field("powers").index(index);
            let Some(id) = grant(name, sheet, library, &place, faults) else { continue };
            match sheet.powers.training.lacks(library.power(id)) {
                Some(lacking) if listed => faults.add(
                    place,
                    format!(
                        "`{name}` needs the discipline {lacking:?}, which is not among this Adept's"
                    ),
                ),
                lacking => sheet.powers.training.disciplines.extend(lacking),
            }
        }
    }
}

/// Gives a unit a discipline's power.
fn grant(
    name: &str,
    sheet: &mut Sheet,
    library: &Library,
    place: &Place,
    faults: &mut Faults,
) -> Option<PowerId> {
    let id = library.find_or_fault(name, place.clone(), faults)?;
    if library.power(id).discipline.is_none() {
        faults.add(place.clone(), format!("`{name}` belongs to no discipline; it is one of the `skills` of a Psion or a Latent"));
        return None;
    }
    if sheet.powers.score(id).is_some() {
        faults.add(place.clone(), format!("the power `{name}` is given twice"));
    }
    sheet.powers.set_skill(id, Score::LOWEST);
    Some(id)
}

/// Any unit may have these, whatever its calling.
pub(crate) fn check_praxis_and_innate(
    praxis: &[String],
    innate: &Entries<String, i32>,
    sheet: &mut Sheet,
    library: &Library,
    place: &Place,
    faults: &mut Faults,
) {
    for (index, name) in praxis.iter().enumerate() {
        let place = place.field("praxis").index(index);
        if grant(name, sheet, library, &place, faults).is_some_and(|id| !library.power(id).praxis) {
            faults.add(place, format!("`{name}` is no praxis; give it some uses under `innate`"));
        }
    }
    for (name, uses) in &innate.0 {
        let place = place.field("innate").field(name);
        let uses =
            faults.bounded(place.clone(), "the number of uses", *uses, 1..=100).unsigned_abs();
        let id = grant(name, sheet, library, &place, faults);
        sheet.powers.innate.extend(id.map(|id| (id, uses)));
    }
}
