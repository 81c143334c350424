//! Rising, climbing and falling.

use bevy::ecs::prelude::*;

use super::ground;
use crate::{
    content::{Condition, Gift, Score, Stat, UnitId},
    grid::{Cell, Length},
    rules::{
        combat::{bonus, damage::Blow},
        events::{
            event::{Event, Motion},
            roll::{Purpose, Why},
        },
        movement::space::Placed,
        powers::casting::Casts,
        state::{ALOFT, EntityIndex, Fate, Position, Turn},
        steps::{referee::StepInput, table::Step},
        view::fight::View,
    },
};

/// A fall deals its dice for each of these.
const FALL_STEP: Length = Length::feet(10);

/// How many times a fall from some yards up deals its dice.
pub(crate) fn fall_dice(height: i32) -> i32 {
    Length::yards(height.into()).count_of(FALL_STEP) as i32
}

pub(crate) fn climb(
    StepInput((unit, yards), referee): StepInput<(UnitId, i32)>,
    entities: Res<EntityIndex>,
    positions: Query<&Position>,
    mut turn: ResMut<Turn>,
) {
    turn.budget.climbed += yards.abs();
    let height = positions.get(entities[unit]).map_or(0, |position| position.height) + yards;
    referee.next([Step::SetHeight(unit, height), Step::TouchZones(unit, None)]);
}

pub(crate) fn set_height(
    StepInput((unit, height), referee): StepInput<(UnitId, i32)>,
    entities: Res<EntityIndex>,
    mut positions: Query<&mut Position>,
) {
    if let Ok(mut position) = positions.get_mut(entities[unit])
        && position.height != height
    {
        position.height = height;
        referee.log(Event::Climbed { unit, height });
    }
}

/// A unit with nothing to hold it up comes down, beside whatever it cannot stand on.
pub(crate) fn fall_if_unsupported(
    StepInput(id, referee): StepInput<UnitId>,
    view: &View,
    _: &mut Casts,
) {
    let unit = view.unit(id);
    let Some(body) =
        Placed::unit(unit).filter(|_| !unit.is(Condition::CARRIED)).map(Placed::on_the_ground)
    else {
        return;
    };
    // It slides off a barrier that it would fall through.
    let is_open = |&cell: &Cell| {
        !Placed { height: unit.height, ..body }.is_fenced(view, body.at(cell), |_| true)
    };
    let firm = ground::has_room(view, body) && is_open(&body.place.first);
    if firm && unit.height == 0 {
        return;
    }
    if unit.traits.can_float() {
        return referee.next(
            (!ground::has_room(view, body) && !unit.is_aloft())
                .then_some(Step::SetHeight(id, ALOFT)),
        );
    }
    referee.log(Event::Fell { unit: id, yards: unit.height });
    let mut steps = vec![Step::SetHeight(id, 0)];
    if !firm {
        let over_pit = body.is_over_a_pit(view);
        let is_ledge = |&cell: &Cell| body.obstruction(view, cell).is_none();
        let beside = if over_pit {
            ground::free_cells_near(view, body, 1).into_iter().find(is_ledge)
        } else {
            ground::nearest_free_cell(view, body, is_open)
                .or_else(|| ground::nearest_free_cell(view, body, |_| true))
        };
        match beside.filter(|_| {
            !over_pit
                || referee.check(
                    Purpose::Ledge,
                    id,
                    bonus::for_check(view, unit, Stat::Agi),
                    view.house().ledge_dc,
                )
        }) {
            Some(cell) => steps.insert(0, Step::Relocate(id, Motion::Push, cell)),
            None => return referee.first(Step::Down(id, Fate::Fallen)),
        }
    }
    let drops = fall_dice(unit.height);
    if drops > 0 {
        let mut blow = Blow::physical(
            id,
            id,
            referee.roll_dice(Purpose::Fall, id, &view.house().fall.at(Score::LOWEST).times(drops)),
        );
        if let Some((power, _)) = unit.traits.giver(&Gift::HalveFalls) {
            blow.change(Why::Power(power), blow.amount / 2);
        }
        steps.push(Step::Blow(blow));
    }
    referee.next(steps.into_iter().chain([Step::TouchZones(id, None)]));
}
