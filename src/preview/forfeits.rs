//! The powers that a command would rule out for the rest of the turn.

use super::after_walk;
use crate::{
    content::Time,
    rules::{Command, Means, View, manifesting, usage},
};

/// A sentence that names them, if there are any. A power counts only if the rules would then refuse each of its modes.
pub fn forfeits(view: &View, command: &Command) -> Option<String> {
    let actor = view.actor().ok()?;
    let (after, used) = match command {
        Command::Move(path) => (after_walk(view, path)?, None),
        Command::Use(usage) => {
            let (mode, _) = view.mode(actor.id, usage.means)?;
            let (manifest, mut after) =
                (mode.manifest.filter(|_| mode.time == Time::Minor)?, view.clone());
            manifesting::note_power(&mut after.turn.to_mut().budget, mode.time, manifest.praxis);
            (after, usage.means.power())
        }
        _ => return None,
    };
    let is_usable = |view: &View, power| {
        let mut modes = view.means_of(actor.id).filter(|means| means.power() == Some(power));
        modes.any(|means| usage::check_means(view, view.unit(actor.id), means, false).is_ok())
    };
    let firsts =
        view.means_of(actor.id).filter(|means| matches!(means, Means::Power { mode: 0, .. }));
    let lost = firsts.filter_map(Means::power).filter(|&power| {
        Some(power) != used && is_usable(view, power) && !is_usable(&after, power)
    });
    let names: Vec<&str> = lost.map(|power| view.library().power(power).name.as_str()).collect();
    let names = match names[..] {
        [] => return None,
        [one] => one.into(),
        [one, other] => format!("{one} and {other}"),
        [one, ..] => format!("{one} and {} other powers", names.len() - 1),
    };
    Some(format!("After it, {names} cannot be used this turn."))
}
