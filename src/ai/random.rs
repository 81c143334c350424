//! Random legal play, which reaches corners of the rules that good play never does.

use rand::{Rng, RngExt, seq::IndexedRandom};

use crate::{
    grid::{Cell, Spot},
    rules::{Command, Means, Target, UnitView, Usage, View},
};

const TRIES: usize = 30;

/// A legal command for the unit that the fight is waiting for, if that is the viewer's.
pub fn random_command(view: &View, rng: &mut impl Rng) -> Option<Command> {
    let me = view.unit(view.turn.decider().filter(|&unit| view.commands(unit))?);
    let legal = (0..TRIES)
        .filter_map(|_| any_command(view, me, rng))
        .find(|command| view.check(command).is_ok());
    Some(legal.unwrap_or(if view.turn.offer.is_some() {
        Command::Pass(me.id)
    } else {
        Command::EndTurn
    }))
}

fn any_command(view: &View, me: &UnitView, rng: &mut impl Rng) -> Option<Command> {
    let own: Vec<_> = view.sustained_by(me.id).map(|lasting| lasting.id()).collect();
    if view.turn.offer.is_some() {
        let reacts = rng.random_ratio(9, 10);
        return Some(if reacts {
            Command::React(me.id, any_usage(view, me, rng)?)
        } else {
            Command::Pass(me.id)
        });
    }
    Some(match rng.random_range(0..40) {
        0..=2 => Command::EndTurn,
        3..=8 => {
            let walks = view.walks(me);
            Command::Move(walks.path_to(*walks.reached().get(1..)?.choose(rng)?)?)
        }
        9 => Command::Dash,
        10 => Command::Drop(*own.choose(rng)?),
        11 => Command::Lapse { effect: *own.choose(rng)?, lapsing: rng.random() },
        12 | 13 => Command::Door(*view.map.doors_beside(me.at?).collect::<Vec<_>>().choose(rng)?),
        14 => Command::Bind(view.units.choose(rng)?.id),
        _ => Command::Use(any_usage(view, me, rng)?),
    })
}

fn any_usage(view: &View, me: &UnitView, rng: &mut impl Rng) -> Option<Usage> {
    let means: Vec<Means> = view.means_of(me.id).collect();
    let at = any_target(view, me, rng).filter(|_| rng.random_ratio(5, 6));
    let to = any_target(view, me, rng).filter(|_| rng.random_ratio(1, 4));
    Some(Usage { to, ..Usage::new(*means.choose(rng)?, at) })
}

fn any_target(view: &View, me: &UnitView, rng: &mut impl Rng) -> Option<Target> {
    let unit = view.units.choose(rng)?;
    let near = if rng.random() { unit.at? } else { me.at? };
    let cell = Cell::new(near.x + rng.random_range(-3..=3), near.y + rng.random_range(-3..=3));
    Some(match rng.random_range(0..8) {
        0..=3 => Target::Unit(unit.id),
        4 => Target::Spot(Spot::Corner(cell)),
        _ => cell.into(),
    })
}
