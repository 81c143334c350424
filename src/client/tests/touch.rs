//! Playing with a finger.

use bevy::{input::touch::TouchPhase, prelude::*};

use super::{Game, YARD, level};
use crate::{client::board::Framing, grid::Cell, rules::UnitId};

impl Game {
    fn tap(&mut self, cell: Cell) {
        let pixel = self.pixel_of(cell);
        for phase in [TouchPhase::Started, TouchPhase::Ended] {
            self.touch(0, phase, pixel);
            self.frames(3);
        }
    }

    /// Each finger goes from one pixel to another.
    fn swipe(&mut self, fingers: &[[Vec2; 2]]) {
        for step in 0..=10_u8 {
            let phase = match step {
                0 => TouchPhase::Started,
                10 => TouchPhase::Ended,
                _ => TouchPhase::Moved,
            };
            for (finger, [from, to]) in (0..).zip(fingers) {
                self.touch(finger, phase, from.lerp(*to, f32::from(step) / 10.0));
            }
            self.frames(1);
        }
        self.frames(2);
    }

    fn place_of_mara(&self) -> Option<Cell> {
        self.fight().view().unit(UnitId(0)).at
    }
}

fn yard() -> Game {
    let mut game = Game::playing(level(YARD), None);
    game.until(|game| game.is_waiting_for_player());
    game
}

#[test]
fn one_tap_previews_and_a_second_on_that_cell_confirms() {
    let mut game = yard();
    for cell in [Cell::new(1, 1), Cell::new(2, 1)] {
        game.tap(cell);
        assert_eq!(game.fight().selection.cell(), Some(cell));
        assert!(game.fight().selection.preview.route.is_some());
        assert_eq!(game.place_of_mara(), Some(Cell::new(0, 1)));
    }
    game.tap(Cell::new(2, 1));
    assert_eq!(game.place_of_mara(), Some(Cell::new(2, 1)));
}

#[test]
fn a_drag_pans_and_a_pinch_zooms_and_neither_gives_a_command() {
    let mut game = yard();
    game.tap(Cell::new(2, 1));
    let (start, scale) = (game.pixel_of(Cell::new(2, 1)), game.board::<Framing>().scale());
    game.swipe(&[[start, start + vec2(100.0, 0.0)]]);
    let moved = game.pixel_of(Cell::new(2, 1));
    assert!(moved.x > start.x + 50.0);
    // The first finger stays on the cell that was tapped.
    game.swipe(&[[moved, moved], [moved + vec2(100.0, 0.0), moved + vec2(160.0, 0.0)]]);
    assert!(game.board::<Framing>().scale() > scale * 1.3);
    assert_eq!(game.place_of_mara(), Some(Cell::new(0, 1)));
}
