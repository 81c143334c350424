//! What a harmful zone does, and when.

use crate::{
    content::{Effect, does_harm},
    rules::{LastingView, UnitView, View, zones_awaiting},
};

/// "1d6 fire, on entering or starting a turn here". `None` for one that does no harm.
pub fn zone_harm(view: &View, zone: &LastingView) -> Option<String> {
    let caster = view.name_of(zone.sustained.caster);
    let (effects, when) = match zone {
        LastingView { area: None, .. } | LastingView { solid: Some(_), .. } => return None,
        LastingView { delayed: Some(delayed), .. } => {
            (&delayed.0, format!("when {caster}'s next turn starts"))
        }
        LastingView { ticking: Some(ticking), .. } => {
            (&ticking.effects, format!("as each of {caster}'s turns starts"))
        }
        LastingView { hazard: Some(hazard), .. } => {
            (&hazard.contact, "on entering, or starting a turn here".into())
        }
        _ => return None,
    };
    let damage = Effect::first_damage(effects, zone.sustained.score)
        .map(|(dice, kind)| format!("{dice} {kind}"));
    let name = &view.library().power(zone.sustained.power).name;
    does_harm(view.library(), effects)
        .then(|| format!("{}, {when}", damage.unwrap_or(name.clone())))
}

/// That a unit stands where a zone is still to harm it.
pub(super) fn staying_warning(view: &View, unit: &UnitView) -> Option<String> {
    let zone = view.effect(*zones_awaiting(view, unit).first()?)?;
    let name = &view.library().power(zone.sustained.power).name;
    Some(format!("This leaves {} in {name}: {}.", unit.name(), zone_harm(view, zone)?))
}
