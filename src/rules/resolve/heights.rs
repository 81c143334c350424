//! Rising, climbing and falling.

use bevy::ecs::prelude::*;

use super::{Casts, Due, Step, damage::Blow};
use crate::{
    content::{Condition, Gift, Score, Stat},
    grid::{Length, Map},
    rules::{Event, Motion, Purpose, View, Why, state::*},
};

/// A fall deals its dice for each of these.
const FALL_STEP: Length = Length::feet(10);

pub fn climb(
    Due((unit, yards), referee): Due<(UnitId, i32)>,
    roster: Res<Roster>,
    positions: Query<&Position>,
    mut turn: ResMut<Turn>,
) {
    turn.budget.climbed += yards.abs();
    let height = positions.get(roster[unit]).map_or(0, |position| position.height) + yards;
    referee.next([Step::SetHeight(unit, height), Step::TouchZones(unit, None)]);
}

pub fn set_height(
    Due((unit, height), referee): Due<(UnitId, i32)>,
    roster: Res<Roster>,
    mut positions: Query<&mut Position>,
) {
    if let Ok(mut position) = positions.get_mut(roster[unit])
        && position.height != height
    {
        position.height = height;
        referee.log(Event::Climbed { unit, height });
    }
}

/// A unit in the air with nothing to hold it up comes down, beside whatever it cannot stand on.
pub fn fall_if_unsupported(Due(id, referee): Due<UnitId>, view: &View, _: &mut Casts) {
    let unit = view.unit(id);
    let Some(at) = unit.stands_at().filter(|_| unit.height > 0 && !unit.is(Condition::CARRIED))
    else {
        return;
    };
    let firm = view.map.has_footing(at) && view.prop_at(at).is_none();
    if unit.traits.can_float() {
        return referee.next((!firm && !unit.is_aloft()).then_some(Step::SetHeight(id, ALOFT)));
    }
    referee.log(Event::Fell { unit: id, yards: unit.height });
    let mut steps = vec![Step::SetHeight(id, 0)];
    if !firm {
        let over_pit = view.map.is_pit(at);
        let reaches = if over_pit { &[1][..] } else { &[1, 4, Map::LARGEST as i64] };
        let beside =
            reaches.iter().find_map(|&reach| view.free_cells_near(at, reach).first().copied());
        match beside.filter(|_| {
            !over_pit
                || referee.check(
                    Purpose::Ledge,
                    id,
                    view.check_bonus(unit, Stat::Agi),
                    view.house().ledge_dc,
                )
        }) {
            Some(cell) => steps.insert(0, Step::Relocate(id, Motion::Push, cell)),
            None => return referee.first(Step::Down(id, Fate::Fallen)),
        }
    }
    let drops = Length::yards(unit.height.into()).count_of(FALL_STEP) as i32;
    if drops > 0 {
        let mut blow = Blow::physical(
            id,
            id,
            referee.plain(Purpose::Fall, id, &view.house().fall.at(Score::LOWEST).times(drops)),
        );
        if let Some((power, _)) = unit.traits.giver(&Gift::HalveFalls) {
            blow.change(Why::Power(power), blow.amount / 2);
        }
        steps.push(Step::Blow(blow));
    }
    referee.next(steps.into_iter().chain([Step::TouchZones(id, None)]));
}
