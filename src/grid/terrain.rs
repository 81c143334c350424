//! What a map letter stands for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Floor,
    Wall,
    GoldWall,
    ClosedDoor,
    OpenDoor,
    Window,
    LowObstacle,
    Pit,
    Rough,
    Smoke,
    Darkness,
    /// A wall that a power has raised. No level is written with it.
    Ice,
}

impl Terrain {
    /// Those that a level can be written with.
    pub const ALL: [Self; 11] = [
        Self::Floor,
        Self::Wall,
        Self::GoldWall,
        Self::ClosedDoor,
        Self::OpenDoor,
        Self::Window,
        Self::LowObstacle,
        Self::Pit,
        Self::Rough,
        Self::Smoke,
        Self::Darkness,
    ];

    fn legend(self) -> (char, &'static str) {
        match self {
            Self::Floor => ('.', "floor"),
            Self::Wall => ('#', "wall"),
            Self::GoldWall => ('$', "gold-shielded wall"),
            Self::ClosedDoor => ('+', "closed door"),
            Self::OpenDoor => ('/', "open door"),
            Self::Window => ('=', "window"),
            Self::LowObstacle => ('o', "low obstacle"),
            Self::Pit => ('_', "pit"),
            Self::Rough => ('~', "rough ground"),
            Self::Smoke => ('*', "smoke"),
            Self::Darkness => (':', "darkness"),
            Self::Ice => ('%', "raised wall"),
        }
    }

    pub fn letter(self) -> char {
        self.legend().0
    }

    pub fn name(self) -> &'static str {
        self.legend().1
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|terrain| terrain.letter() == letter)
    }

    pub fn stops_lines(self) -> bool {
        matches!(self, Self::Wall | Self::GoldWall | Self::ClosedDoor | Self::Ice)
    }

    /// Whether even brushing its corner stops a step.
    pub fn is_solid(self) -> bool {
        self.stops_lines() || self == Self::Window
    }

    /// Solid, and not a door that could be opened.
    pub fn is_fixed_solid(self) -> bool {
        self.is_solid() && !self.is_door()
    }

    pub fn stops_steps(self) -> bool {
        self.is_solid() || self == Self::LowObstacle
    }

    pub fn has_footing(self) -> bool {
        !self.stops_steps() && self != Self::Pit
    }

    pub fn is_door(self) -> bool {
        matches!(self, Self::ClosedDoor | Self::OpenDoor)
    }
}
