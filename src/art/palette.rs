//! The colours of sides, schools and themes, as `0xrrggbb`.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use crate::content::{Discipline, Power, SideId, Talent, Theme, shipped};

/// Of what belongs to no school.
const STEEL: u32 = 0x9db4c4;

/// Of floor that a level's own picture does not cover.
pub const BARE_FLOOR: u32 = 0x2b3446;

/// The player's side is 0, and the others take the remaining looks in turn.
pub(super) fn side_look(side: SideId) -> usize {
    side.0.checked_sub(1).map_or(0, |rival| 1 + rival % 3)
}

pub fn side(side: SideId) -> u32 {
    [0x6fb7ff, 0xff6f6b, 0xffd166, 0x72dd94][side_look(side)]
}

pub fn talent(talent: Talent) -> u32 {
    match talent {
        Talent::Telek => 0x7fe3d4,
        Talent::Telepath => 0xf593e0,
        Talent::Port => 0xc09bff,
        Talent::Soma => 0x72dd94,
        Talent::Pyro => 0xff9a45,
        Talent::Cryo => 0x8fd8f0,
        Talent::Electro => 0xffd166,
    }
}

pub fn discipline(discipline: Discipline) -> u32 {
    match discipline {
        Discipline::Illusion => 0xb4b0ff,
        Discipline::Metabiosis => 0xb9e26b,
        Discipline::Metareality => 0xe0b98a,
        Discipline::Telepathy => 0xff8fb8,
        Discipline::Telekinesis => 0x5fd0ff,
        Discipline::Clairvoyance => 0xfff09a,
    }
}

pub fn school(power: &Power) -> u32 {
    power.talent.map(talent).or(power.discipline.map(discipline)).unwrap_or(STEEL)
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct ThemeColours {
    pub shade: u32,
    pub lamp: u32,
    pub rim: u32,
}

pub(super) fn theme(theme: Theme) -> ThemeColours {
    static THEMES: LazyLock<BTreeMap<String, ThemeColours>> =
        LazyLock::new(|| shipped("art/themes.ron"));
    THEMES[theme.id()]
}
