//! Squads that outlast a fight: building characters, skirmishes, and the campaign.

mod camp;
mod character;
mod course;
mod fresh;
mod goal;
mod member;
mod party;
mod progress;
mod reward;
mod skirmish;
mod talk;

pub use camp::CampChoice;
pub use character::{Character, CharacterChange, WEAPONS};
pub use course::{Chapter, Course, Errand};
pub use fresh::{Band, fresh_skirmish};
pub use goal::{GoalState, OptionalGoal};
pub use member::Member;
pub use progress::Campaign;
pub use reward::Reward;
pub use skirmish::{LARGEST_SQUAD, Squad, skirmish};
pub use talk::{Remark, Speech, Talk, When};

use crate::{
    content::{Level, Place, Sheet, SideId, Source, WrittenUnit, written_as},
    grid::Cell,
    storage::LevelFile,
};

const PLAYER: SideId = SideId(0);

/// Takes out of a level what belongs to one telling of it, and gives it these units and other fields.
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
    Ok(LevelFile { picture: file.picture.clone(), ..staged })
}

/// Each of a level's units, with the text that it is written in.
fn unit_texts(file: &LevelFile) -> impl Iterator<Item = (&Sheet, String)> {
    (0..).zip(&file.level.units).filter_map(|(place, sheet)| {
        Some((sheet, file.source.get(&Place::top("units").index(place))?.to_owned()))
    })
}

/// A level of one row, with these units side by side. One with no side is the player's.
fn line_up<'u>(units: impl Iterator<Item = &'u WrittenUnit>) -> Option<Level> {
    let place = |(x, unit): (i32, &WrittenUnit)| {
        let side = unit.side.clone().or(Some("blue".into()));
        written_as(&WrittenUnit { side, at: Some(Cell::new(x, 0)), ..unit.clone() })
    };
    let units: Vec<String> = (0..).zip(units).map(place).collect();
    let text = format!("(map: [{:?}], units: [{}])", ".".repeat(units.len()), units.join(", "));
    Level::read(&Source::new("camp", text)).ok()
}
