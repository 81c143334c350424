//! Thin doors: they open from both sides wherever they lie, and glazed ones let sight through.

use mindfield::{
    ai::{AiPlayer, Skill},
    content::{Goal, Level, Objective, Sheet, SideId},
    grid::{Cell, Door, Map},
    rules::{Battle, Command, Outcome, Viewer},
};
use proptest::prelude::*;

use crate::support::{level, seeded};

/// The steps that only opening this door allows, from cells where a unit can stand.
pub fn barred_steps(map: &Map, door: Door) -> Vec<(Cell, Cell)> {
    let mut opened = map.clone();
    opened.set_door(door, true);
    let starts =
        map.cells_around(map.door_middle(door).cell(), 6).filter(|&at| map.has_footing(at));
    starts
        .flat_map(|from| from.neighbours().map(move |to| (from, to)))
        .filter(|&(from, to)| opened.lets_walk(from, to) && !map.lets_walk(from, to))
        .collect()
}

fn with_a_walker(place: &Level, at: Cell) -> Level {
    let walker = level(r#"(map: ["."], units: [(id: "a", side: "blue", at: (0, 0))])"#);
    let units = vec![Sheet { at, ..walker.units[0].clone() }];
    Level { units, sides: walker.sides, max_rounds: 5, ..place.clone() }
}

/// With only what its own side knows.
pub fn walks_through(place: &Level, door: Door, from: Cell, to: Cell) -> bool {
    let mut battle = Battle::start(&with_a_walker(place, from), 0).0;
    let mut commands = [Command::Door(door), Command::Move(vec![to])].into_iter();
    commands.all(|command| battle.submit(Viewer::Side(SideId(0)), command).is_ok())
        && battle.view(Viewer::All).units[0].at == Some(to)
}

/// The fight after the AI has had a few rounds to reach any of these cells.
fn ai_walk(place: &Level, from: Cell, cells: Vec<Cell>) -> Battle {
    let objectives = vec![Objective { side: SideId(0), goal: Goal::Reach { cells, unit: None } }];
    let mut battle = Battle::start(&Level { objectives, ..with_a_walker(place, from) }, 0).0;
    AiPlayer::default().fight_out(&mut battle, &[Skill::Quick], 0, |_| true);
    battle
}

/// Through the door, or round its end where that is as quick.
pub fn ai_gets_past(place: &Level, from: Cell, to: Cell) -> bool {
    ai_walk(place, from, vec![to]).turn().outcome == Some(Outcome::Victory(SideId(0)))
}

/// From each side of a [`divided`] map to the other.
fn ai_crosses(place: &Level) -> bool {
    [(0, 7), (7, 0)].into_iter().all(|(start, end)| {
        let far_side = (0..6).map(|y| Cell::new(end, y)).collect();
        let battle = ai_walk(place, Cell::new(start, 3), far_side);
        battle.turn().outcome == Some(Outcome::Victory(SideId(0)))
    })
}

/// A wall from the top of a map to its bottom, with a door between two shares of its length.
fn divided((top, bottom): (f64, f64), (first, last): (f64, f64), glazed: bool) -> Level {
    let at = |along: f64| format!("({:?}, {:?})", top + (bottom - top) * along, 6.0 * along);
    let [start, hinge, latch, end] = [0.0, first, last, 1.0].map(at);
    level(&format!(
        "(map: {:?}, walls: [[{start}, {hinge}], [{latch}, {end}]], doors: [(from: {hinge}, to: {latch}, glazed: {glazed})])",
        ["........"; 6]
    ))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_door_is_passed_from_every_cell_whose_step_it_bars(
        top in 100..700, slant in prop_oneof![Just(0), -99..100, -600..600], first in 5..60, width in 19..35, glazed: bool,
    ) {
        let share = |hundredths: i32| f64::from(hundredths) / 100.0;
        let ends = (share(top), share((top + slant).clamp(100, 700)));
        let place = divided(ends, (share(first), share(first + width)), glazed);
        let door = place.map.doors().next().unwrap();
        let steps = barred_steps(&place.map, door);
        prop_assert!(steps.len() >= 2);
        for (from, to) in steps {
            prop_assert!(walks_through(&place, door, from, to), "from {from} to {to}");
            prop_assert!(ai_gets_past(&place, from, to), "the AI, from {from} to {to}");
        }
        prop_assert!(ai_crosses(&place));
    }
}

#[test]
fn the_ai_opens_a_door_that_only_a_diagonal_step_passes() {
    let place = divided((1.0, 7.0), (0.45, 0.55), false);
    let steps = barred_steps(&place.map, place.map.doors().next().unwrap());
    assert_eq!(steps, [(Cell::new(4, 2), Cell::new(3, 3)), (Cell::new(3, 3), Cell::new(4, 2))]);
    assert!(ai_crosses(&place));
}

#[test]
fn a_door_is_not_worked_through_a_wall_or_from_two_cells_away() {
    let place = level(
        r#"(map: ["...."], walls: [[(3, 0), (3, 1)]], doors: [(from: (2.1, 0), to: (2.1, 1))])"#,
    );
    let doors = [0, 1, 2, 3].map(|x| place.map.doors_beside(Cell::new(x, 0)).count());
    assert_eq!(doors, [0, 1, 1, 0]);
}

#[test]
fn a_glazed_door_is_still_glazed_after_a_save() {
    let map = divided((4.0, 4.0), (0.3, 0.7), true).map;
    let read: Map = ron::from_str(&ron::to_string(&*map).unwrap()).unwrap();
    assert!(!read.blocks(Cell::new(0, 3).centre(), Cell::new(7, 3).centre()));
}
