//! The names and phrases that events are told with.

use super::event::{Compulsion, Ending, GmChange, ItemMove, Motion};
use crate::{
    content::{Condition, Location, PowerId, SideId, UnitId},
    grid::{Cell, Spot},
    rules::{
        state::{Fate, ThingId},
        view::fight::View,
    },
};

/// What stands for an id in a sentence.
pub trait Named {
    fn name_in(self, view: &View) -> String;
}

impl Named for UnitId {
    fn name_in(self, view: &View) -> String {
        view.name_of(self).into()
    }
}

impl Named for PowerId {
    fn name_in(self, view: &View) -> String {
        view.library().power(self).name.clone()
    }
}

impl Named for ThingId {
    fn name_in(self, view: &View) -> String {
        view.thing(self).name.clone()
    }
}

impl Named for SideId {
    fn name_in(self, view: &View) -> String {
        view.scenario.sides[self.0].clone()
    }
}

impl Named for Condition {
    fn name_in(self, _: &View) -> String {
        self.name().to_lowercase()
    }
}

impl Named for Ending {
    fn name_in(self, _: &View) -> String {
        cause(self).into()
    }
}

impl Named for &Vec<Location> {
    fn name_in(self, _: &View) -> String {
        self.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and the ")
    }
}

fn cause(ending: Ending) -> &'static str {
    match ending {
        Ending::Dropped => "it is dropped",
        Ending::Lapsed => "it lapses",
        Ending::Unpaid => "there is no psi to pay for it",
        Ending::TimeUp => "its time is up",
        Ending::FocusLost => "focus is lost",
        Ending::Broken => "it is broken",
        Ending::Escaped => "its target is free",
        Ending::TargetGone => "its target is gone",
        Ending::OutOfRange => "it is out of range",
        Ending::Overruled => "the GM rules so",
        Ending::Spent => "it is used up",
        Ending::Dissipated => "it is dissipated",
        Ending::Replaced => "concentration goes elsewhere",
    }
}

pub(crate) fn compulsion(compulsion: Compulsion) -> &'static str {
    match compulsion {
        Compulsion::Obeys => "does as was suggested",
        Compulsion::Balks => "sees no sense in the suggestion",
        Compulsion::Flees => "runs in fear",
        Compulsion::Idles => "stands bewildered",
        Compulsion::Wanders => "wanders off",
        Compulsion::LashesOut => "turns on whoever is nearest",
        Compulsion::Clears => "has a clear moment",
    }
}

pub(crate) fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Unconscious => "is knocked out",
        Fate::Dead => "is killed",
        Fate::Escaped => "escapes",
        Fate::Fallen => "falls into a pit",
    }
}

pub(crate) fn ruling(unit: &str, ruling: &GmChange) -> String {
    match ruling {
        GmChange::Hp(hp) => format!("The GM sets {unit} to {hp} HP."),
        GmChange::Psi(psi) => format!("The GM sets {unit} to {psi} psi."),
        GmChange::Place(at) => format!("The GM puts {unit} at {at}."),
        GmChange::Arrives(at) => format!("{unit} arrives at {at}."),
        GmChange::Order(place) => format!("{unit} is now number {place} in the order."),
        GmChange::Refund => format!("{unit} has the whole turn again."),
        GmChange::Initiative(total) => format!("{unit} has initiative {total}."),
        GmChange::Sheet(value) => format!("The GM gives {unit} {value}."),
        GmChange::Removed => format!("The GM takes {unit} off the map."),
        GmChange::Marker(words) => format!("{unit} is marked: {words}"),
        GmChange::MarkerOff(words) => format!("{unit} is no longer marked: {words}"),
    }
}

pub(crate) fn movement(
    view: &View,
    unit: UnitId,
    motion: Motion,
    from: Cell,
    path: &[Cell],
) -> String {
    let verb = match motion {
        Motion::Walk if view.units.get(unit.0).is_some_and(|unit| unit.height > 0) => "flies",
        Motion::Walk => "walks",
        Motion::Push => "is forced",
        Motion::Teleport => "teleports",
        Motion::Carry => "is carried",
    };
    let to = path.last().copied().unwrap_or(from);
    let end = if to == from && path.len() > 1 { "and back".into() } else { format!("to {to}") };
    format!("{} {verb} from {from} {end}.", view.name_of(unit))
}

pub(crate) fn mode(view: &View, power: PowerId, mode: usize) -> String {
    let name = view.library().power(power).modes[mode].title();
    if name.is_empty() { String::new() } else { format!(" ({name})") }
}

pub(crate) fn aim(view: &View, unit: UnitId, target: Option<UnitId>, at: Spot) -> String {
    match target {
        Some(target) if target == unit => String::new(),
        Some(target) => format!(" on {}", view.name_of(target)),
        None => format!(" at {at}"),
    }
}

pub(crate) fn sustaining(
    view: &View,
    unit: UnitId,
    power: PowerId,
    target: Option<UnitId>,
) -> String {
    let on = target
        .filter(|&target| target != unit)
        .map(|target| format!(" on {}", view.name_of(target)));
    let (unit, power, on) =
        (view.name_of(unit), view.library().power(power), on.unwrap_or_default());
    match power.discipline {
        Some(_) => format!("{unit}'s {} takes hold{on}.", power.name),
        None => format!("{unit} sustains {}{on}.", power.name),
    }
}

pub(crate) fn handling(
    view: &View,
    unit: UnitId,
    thing: ThingId,
    handling: ItemMove,
    at: Option<Cell>,
    holder: Option<UnitId>,
) -> String {
    let place = holder
        .map(|holder| holder.name_in(view))
        .or(at.map(|at| at.to_string()))
        .unwrap_or("somewhere unseen".into());
    let (unit, item) = (view.name_of(unit), &view.thing(thing).name);
    match handling {
        ItemMove::Taken => format!("{unit} picks up the {item}."),
        ItemMove::Dropped => format!("{unit} drops the {item}."),
        ItemMove::Stored => format!("{unit} stores the {item} away."),
        ItemMove::Fetched => format!("{unit} fetches the {item} out."),
        ItemMove::Sent if unit == place => format!("{unit} takes the {item} in hand."),
        ItemMove::Sent => format!("{unit} sends the {item} to {place}."),
        ItemMove::Hurled => format!("{unit} hurls the {item}, which lands at {place}."),
        ItemMove::Spent => format!("The {item} is used up."),
        ItemMove::Destroyed => format!("The {item} is destroyed."),
        ItemMove::Lost => format!("The {item} is lost in a pit."),
        ItemMove::Placed => format!("The GM puts the {item} at {place}."),
    }
}
