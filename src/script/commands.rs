//! From the names that a script uses to the commands that a fight takes.

use crate::{
    content::{PowerId, ScriptStep, ScriptTarget},
    grid::{Cell, Door, Spot},
    rules::{Command, EffectId, Means, Refusal, Target, UnitId, Usage, View},
};

pub fn unit(view: &View, id: &str) -> UnitId {
    view.unit_called(id).expect("a level's script names only its own units").id
}

pub fn power(view: &View, name: &str) -> PowerId {
    view.library().find(name).expect("a level's script names only powers that it has")
}

fn target(view: &View, target: &Option<ScriptTarget>) -> Option<Target> {
    target.as_ref().map(|target| match *target {
        ScriptTarget::Unit(ref id) => Target::Unit(unit(view, id)),
        ScriptTarget::Cell(x, y) => Cell::new(x, y).into(),
        ScriptTarget::Corner(x, y) => Target::Spot(Spot::Corner(Cell::new(x, y))),
    })
}

/// The oldest use of a power that the active unit sustains.
fn sustained(view: &View, name: &str) -> Result<EffectId, Refusal> {
    let mut own = view.sustained_by(view.actor()?.id);
    own.find(|lasting| lasting.sustained.power == power(view, name))
        .map(|lasting| lasting.id())
        .ok_or(Refusal::NotSustained)
}

/// The door that fills a cell, or else the thin door nearest its middle, preferring one in reach.
fn door(view: &View, cell: Cell) -> Result<Door, Refusal> {
    let in_reach: Vec<Door> =
        view.actor()?.at.into_iter().flat_map(|at| view.map.doors_beside(at)).collect();
    let nearest = view.map.doors_at(cell).min_by_key(|door| {
        let (middle, centre) = (view.map.door_middle(*door), cell.centre());
        (
            *door != Door::Cell(cell),
            !in_reach.contains(door),
            (middle.x - centre.x).abs() + (middle.y - centre.y).abs(),
        )
    });
    Ok(nearest.unwrap_or(Door::Cell(cell)))
}

pub fn command(view: &View, step: &ScriptStep) -> Result<Command, Refusal> {
    let strike = |means: Means, target: Target| Command::Use(Usage::new(means, Some(target)));
    Ok(match step {
        &ScriptStep::Move(x, y) => view.move_to(Cell::new(x, y))?,
        ScriptStep::MoveVia(cells) => {
            // People write a route both with and without the cell that it starts in.
            let start = view.actor()?.at;
            Command::Move(cells[usize::from(cells.first().copied() == start)..].to_vec())
        }
        ScriptStep::Attack(id) => strike(Means::Weapon, Target::Unit(unit(view, id))),
        &ScriptStep::AttackCell(x, y) => strike(Means::Weapon, Cell::new(x, y).into()),
        ScriptStep::Punch(id) => strike(Means::Fists, Target::Unit(unit(view, id))),
        ScriptStep::Use { power: name, at, to, mode, extra } => {
            let power = power(view, name);
            let mode = mode
                .as_ref()
                .and_then(|mode| view.library().power(power).find_mode(mode))
                .unwrap_or(0);
            Command::Use(Usage {
                means: Means::Power { power, mode },
                at: target(view, at),
                to: target(view, to),
                extra: *extra,
            })
        }
        ScriptStep::React { unit: id, power: name, at, extra } => {
            let power = power(view, name);
            let mode = view
                .library()
                .power(power)
                .modes
                .iter()
                .position(|mode| mode.reaction.is_some())
                .unwrap_or(0);
            Command::React(
                unit(view, id),
                Usage {
                    extra: *extra,
                    ..Usage::new(Means::Power { power, mode }, target(view, at))
                },
            )
        }
        ScriptStep::Dash => Command::Dash,
        ScriptStep::Drop(name) => Command::Drop(sustained(view, name)?),
        ScriptStep::Lapse(name) => Command::Lapse { effect: sustained(view, name)?, lapsing: true },
        &ScriptStep::Door(x, y) => Command::Door(door(view, Cell::new(x, y))?),
        ScriptStep::Bind(id) => Command::Bind(unit(view, id)),
        ScriptStep::Pass(id) => Command::Pass(unit(view, id)),
        ScriptStep::EndTurn => Command::EndTurn,
        _ => return Err(Refusal::BadTarget("this step is not a command")),
    })
}
