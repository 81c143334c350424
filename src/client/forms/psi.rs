//! Choosing a calling, its talents and its powers. Only what the calling allows is offered.

use bevy_egui::egui::Ui;

use super::{chips, entry, list, named, note, row, stepper};
use crate::content::{Calling, Entries, Library, Power, Powers, Psi, Score, Talent, WrittenPsi};

/// The powers once they are changed; `Some(None)` is an ordinary mind.
pub fn psi_form(
    ui: &mut Ui,
    library: &Library,
    psi: Option<&WrittenPsi>,
) -> Option<Option<WrittenPsi>> {
    let mut changed = psi.cloned();
    let callings = [Calling::Mundane, Calling::Psion, Calling::Latent, Calling::Adept].map(named);
    let calling = psi.map_or(Calling::Mundane, WrittenPsi::calling);
    row(ui, "Calling", |ui| {
        if let Some(chosen) = list(ui, "calling", format!("{calling:?}"), callings)
            .filter(|&chosen| chosen != calling)
        {
            changed = WrittenPsi::novice(chosen);
        }
    });
    match &mut changed {
        None => {}
        Some(WrittenPsi::Psion { talents, skills }) => {
            let several = talents.0.len() > 1;
            talents.0.retain_mut(|(talent, score)| {
                scored(ui, &format!("{talent:?}"), score, None, several)
            });
            let others = Talent::ALL
                .into_iter()
                .filter(|other| talents.0.iter().all(|(own, _)| own != other));
            let added = row(ui, "", |ui| list(ui, "talent", "Add a talent", others.map(named)));
            talents.0.extend(added.map(|talent| (talent, Score::LOWEST)));
            skills_form(ui, library, Calling::Psion, &talents.0, skills);
        }
        Some(WrittenPsi::Latent { talent, score, skills, .. }) => {
            let all = Talent::ALL.map(named);
            let chosen = row(ui, "Talent", |ui| list(ui, "talent", format!("{talent:?}"), all));
            *talent = chosen.unwrap_or(*talent);
            scored(ui, &format!("{talent:?}"), score, None, false);
            skills_form(ui, library, Calling::Latent, &[(*talent, *score)], skills);
        }
        Some(WrittenPsi::Adept { powers, disciplines, psionics, limit, pool }) => {
            let mut points = pool.map(|pool| pool.halves() / 2);
            let before = points;
            row(ui, "Psionics", |ui| {
                for (name, value) in [("", psionics), ("Limit", limit), ("Pool", &mut points)] {
                    if !name.is_empty() {
                        note(ui, name);
                    }
                    let shown = value.map(|value| value.to_string()).unwrap_or_default();
                    match entry(ui, name, &shown, 30.0).as_deref().map(str::trim) {
                        None => {}
                        Some("") => *value = None,
                        Some(typed) => *value = typed.parse().ok().or(*value),
                    }
                }
            });
            row(ui, "", |ui| note(ui, "Left empty, they follow from its level."));
            if points != before {
                *pool = points.and_then(|points| Psi::try_from(f64::from(points)).ok());
            }
            let shown = |name: &String| {
                library.find(name).map_or(name.clone(), |id| library.power(id).name.clone())
            };
            let gone =
                ui.horizontal_wrapped(|ui| chips(ui, powers.iter().map(shown).enumerate())).inner;
            if let Some(place) = gone {
                powers.remove(place);
            }
            let unknown = library.powers().iter().filter(|power| {
                power.discipline.is_some() && !powers.iter().any(|own| shown(own) == power.name)
            });
            if let Some(id) =
                row(ui, "", |ui| list(ui, "power", "Add a power", unknown.map(offered)))
            {
                powers.push(id);
                *disciplines = None;
            }
        }
    }
    (changed.as_ref() != psi).then_some(changed)
}

fn offered(power: &Power) -> (String, String) {
    (power.id.clone(), format!("{} ({})", power.name, power.school()))
}

/// Returns whether it stays.
fn scored(ui: &mut Ui, name: &str, score: &mut Score, cap: Option<Score>, can_go: bool) -> bool {
    row(ui, "", |ui| {
        *score = stepper(ui).and_then(|step| score.plus(step)).unwrap_or(*score);
        let words = format!("{name} {score}");
        if !can_go {
            ui.label(&words);
        }
        let stays = chips(ui, can_go.then_some(((), words))).is_none();
        // A long name may have taken the whole line.
        if cap == Some(*score) && ui.available_width() > 30.0 {
            note(ui, "at its talent");
        }
        stays
    })
}

/// A skill is held to its talent, and goes with it.
fn skills_form(
    ui: &mut Ui,
    library: &Library,
    calling: Calling,
    talents: &[(Talent, Score)],
    skills: &mut Entries<String, Score>,
) {
    let mut mind = Powers::default();
    for &(talent, score) in talents.iter() {
        mind.set_talent(talent, score, library);
    }
    skills.0.retain_mut(|(name, score)| {
        let known = library.find(name).map(|id| library.power(id));
        let Some((power, cap)) = known.and_then(|power| Some((power, mind.cap(power, calling)?)))
        else {
            return false;
        };
        let stays = scored(ui, &power.name, score, Some(cap), true);
        *score = if power.raw { cap } else { cap.min(*score) };
        stays
    });
    let is_known = |power: &Power| {
        skills.0.iter().any(|(name, _)| library.find(name) == library.find(&power.id))
    };
    let open = library
        .powers()
        .iter()
        .filter(|power| !power.raw && mind.cap(power, calling).is_some() && !is_known(power));
    let added = row(ui, "", |ui| {
        list(
            ui,
            "skill",
            "Add a skill",
            open.map(|power| ((power.id.clone(), mind.cap(power, calling)), offered(power).1)),
        )
    });
    skills.0.extend(added.and_then(|(id, cap)| Some((id, cap?))));
}
