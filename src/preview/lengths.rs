//! Giving every length on a screen in one unit. The rules keep each in the unit that its source wrote it in.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::grid::{Length, LengthUnit, Map};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LengthsIn {
    #[default]
    Cells,
    Yards,
    Feet,
    Metres,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruler {
    pub unit: LengthsIn,
    pub cell: Length,
}

impl Ruler {
    /// In the unit that a map's cells are given in.
    pub fn of_map(map: &Map) -> Self {
        let unit = match map.grid.cell.natural_unit() {
            LengthUnit::Foot => LengthsIn::Feet,
            LengthUnit::Yard | LengthUnit::Mile => LengthsIn::Yards,
            LengthUnit::Metre => LengthsIn::Metres,
        };
        Self { unit, cell: map.grid.cell }
    }

    /// To a tenth, rounded down, so that a range is never shown as longer than it is.
    pub fn show(self, length: Length) -> String {
        let (one, names) = match self.unit {
            LengthsIn::Cells => (self.cell, ["cell", "cells"]),
            LengthsIn::Yards => (Length::yards(1), ["yd"; 2]),
            LengthsIn::Feet => (Length::feet(1), ["ft"; 2]),
            LengthsIn::Metres => (Length::metres(1), ["m"; 2]),
        };
        let tenths = length.times(10).count_of(one);
        let name = names[usize::from(tenths != 10)];
        match tenths % 10 {
            0 => format!("{} {name}", tenths / 10),
            tenth => format!("{}.{tenth} {name}", tenths / 10),
        }
    }

    /// The game's own words, with each length in them shown in this unit.
    pub fn reword(self, text: &str) -> String {
        let mut words: Vec<Cow<str>> = Vec::new();
        for word in text.split(' ') {
            let (unit, after) = word
                .split_at(word.find(|letter: char| !letter.is_alphabetic()).unwrap_or(word.len()));
            let last = words.last().map_or("", |last| last);
            if !last.ends_with(|letter: char| letter.is_ascii_digit())
                || LengthUnit::split(unit).is_err()
            {
                words.push(word.into());
                continue;
            }
            let (before, amount) = last.split_at(
                last.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.')
                    .len(),
            );
            match format!("{amount} {unit}").parse::<Length>() {
                Ok(length) if !before.ends_with(char::is_alphabetic) => {
                    let shown = format!("{before}{}{after}", self.show(length));
                    words.pop();
                    words.push(shown.into());
                }
                _ => words.push(word.into()),
            }
        }
        words.join(" ")
    }
}
