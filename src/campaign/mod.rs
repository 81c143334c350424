//! Squads that outlast a fight: building characters, skirmishes, and the campaign.

mod camp;
mod character;
mod course;
mod fresh;
mod goal;
mod member;
mod party;
mod progress;
mod recovery;
mod reward;
mod skirmish;
mod talk;

use std::sync::Arc;

pub use camp::CampChoice;
pub use character::{Character, CharacterChange, WEAPONS};
pub use course::{Chapter, Course, Errand};
pub use fresh::{Band, FreshSkirmishService, fresh_skirmish};
pub use goal::{GoalState, OptionalGoal};
pub use member::Member;
pub use progress::Campaign;
pub use recovery::{after_resting, take_wounds};
pub use reward::Reward;
pub use skirmish::{LARGEST_SQUAD, Squad, skirmish};
pub use talk::{Remark, Speech, Talk, When};

use crate::{
    content::{Level, Library, Place, Sheet, SideId, Source, WrittenUnit, written_as},
    grid::Cell,
    storage::LevelFile,
};

const PLAYER: SideId = SideId(0);

/// A level with these units and changes, and without its script, seed and order.
fn restaged(
    file: &LevelFile,
    units: &[String],
    changes: &[(&str, Option<&str>)],
) -> Result<LevelFile, String> {
    let (mut source, top) = (file.source.clone(), Place::default());
    let dropped = ["script", "seed", "order", "units"].map(|field| (field, None));
    for &(field, value) in dropped.iter().chain(changes) {
        source.set(&top, field, value);
    }
    source.set(
        &top,
        "units",
        Some(&format!(
            "[\n{}    ]",
            units.iter().map(|unit| format!("        {unit},\n")).collect::<String>()
        )),
    );
    let staged =
        LevelFile::assemble(source, file.included.clone()).map_err(|error| error.summary())?;
    Ok(LevelFile { picture: file.picture.clone(), portraits: file.portraits.clone(), ..staged })
}

/// Each of a level's units, with the text that it is written in.
fn unit_texts(file: &LevelFile) -> impl Iterator<Item = (&Sheet, String)> {
    (0..).zip(&file.level.units).filter_map(|(place, sheet)| {
        Some((sheet, file.source.get(&Place::top("units").index(place))?.to_owned()))
    })
}

/// A level with these units side by side. One with no side is the player's.
fn line_up<'u>(
    units: impl Iterator<Item = &'u WrittenUnit>,
    library: Arc<Library>,
) -> Option<Level> {
    let (mut width, mut height, mut placed) = (0, 0, Vec::new());
    for unit in units {
        let (side, at) = (unit.side.clone().or(Some("blue".into())), Some(Cell::new(width, 0)));
        placed.push(written_as(&WrittenUnit { side, at, ..unit.clone() }));
        let size = unit.filled_in(&library).size.unwrap_or(1);
        (width, height) = (width + size, height.max(size));
    }
    let map = vec![".".repeat(width as usize); height as usize];
    let text = format!("(map: {map:?}, units: [{}])", placed.join(", "));
    Level::read_with(&Source::new("camp", text), library).ok()
}
