//! The whole game, played in a headless `App`.

mod board;
mod campaign;
mod panels;
mod players_screen;
mod playing;
mod roster;
mod running;
mod table;
mod touch;

use bevy::{input::ButtonState, prelude::*};
use tempfile::TempDir;

use super::{
    Headless,
    board::{Framing, MainBoard},
    fight::Fight,
    input::{InputQueue, PlayerInput},
    keys::Action,
    menus::{MenuAction, Shell},
};
use crate::{
    art::centre,
    content::Source,
    grid::Cell,
    launch::{Opening, Start},
    profile::{Profile, Settings},
    session::Commander,
    storage::LevelFile,
};

/// A wall hides the lurker from Mara, and the guard has no way to her.
const YARD: &str = r#"(map: ["......#...", "......#...", "....__####", "...._....."], seed: 1, order: ["mara", "guard", "lurker"],
    units: [(id: "mara", name: "Mara", like: "pyro", side: "blue", at: (0, 1)),
        (id: "guard", side: "red", at: (5, 3), hp: 12), (id: "lurker", like: "guard", side: "red", at: (9, 0))])"#;

fn level(text: &str) -> LevelFile {
    LevelFile::from_source(Source::new("test", text)).unwrap()
}

#[derive(Deref, DerefMut)]
struct Game {
    #[deref]
    app: Headless,
    home: TempDir,
}

impl Game {
    fn open(opening: Opening, adjust: impl FnOnce(&mut Settings)) -> Self {
        let home = TempDir::new().unwrap();
        let mut profile = Profile::open(home.path().into());
        adjust(&mut profile.settings);
        let mut game = Self { app: Headless::open(opening, profile, (1280, 720)), home };
        game.wait_for_boards();
        game
    }

    fn at(start: Option<Start>, adjust: impl FnOnce(&mut Settings)) -> Self {
        Self::open(Opening::Game { start, seed: None, json: false, difficulty: None }, adjust)
    }

    fn playing(file: LevelFile, commanders: Option<Vec<Commander>>) -> Self {
        Self::at(Some(Start::Level(Box::new(file), commanders)), |_| {})
    }

    fn fight(&self) -> &Fight {
        self.world().resource()
    }

    fn state<S: States>(&self) -> S {
        self.world().resource::<State<S>>().get().clone()
    }

    fn all<C: Component>(&mut self) -> Vec<&C> {
        let mut query = self.world_mut().query::<&C>();
        query.iter(self.world()).collect()
    }

    fn board<C: Component>(&mut self) -> &C {
        let mut query = self.world_mut().query_filtered::<&C, With<MainBoard>>();
        query.single(self.world()).unwrap()
    }

    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.update();
        }
    }

    /// Runs frames, however many other threads make that, until something holds.
    fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let is_reached = (0..100_000).any(|_| {
            self.update();
            holds(self)
        });
        assert!(is_reached);
    }

    fn send(&mut self, input: PlayerInput) {
        self.world_mut().resource_mut::<InputQueue>().push(input);
        self.frames(2);
    }

    fn press(&mut self, action: Action) {
        self.send(PlayerInput::Key(action));
    }

    fn pick(&mut self, action: MenuAction) {
        self.world_mut().resource_mut::<Shell>().chosen.push(action);
        self.wait_for_boards();
    }

    fn click_at(&mut self, pixel: Vec2) {
        self.point_at(pixel);
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.frames(2);
            self.set_button(state);
        }
        self.frames(2);
    }

    fn pixel_of(&mut self, cell: Cell) -> Vec2 {
        let point = self.board::<Framing>().to_screen(centre(cell));
        vec2(point.x, point.y)
    }

    fn click(&mut self, cell: Cell) {
        let pixel = self.pixel_of(cell);
        self.click_at(pixel);
    }
}
