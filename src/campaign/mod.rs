//! Squads that outlast a fight: building characters, skirmishes, and the campaign.

mod character;
mod course;
mod fresh;
mod progress;
mod skirmish;

pub use character::{Character, CharacterChange, WEAPONS};
pub use course::{Chapter, Course};
pub use fresh::{Band, fresh_skirmish};
pub use progress::{Campaign, Member};
pub use skirmish::{LARGEST_SQUAD, Squad, skirmish};

use crate::{
    content::{Place, Sheet},
    storage::LevelFile,
};

/// Takes out of a level what belongs to one telling of it, and gives it these units.
fn restaged(file: &LevelFile, units: &[String], dropped: &[&str]) -> Result<LevelFile, String> {
    let (mut source, top) = (file.source.clone(), Place::default());
    for field in ["script", "seed", "order", "units"].iter().chain(dropped) {
        source.set(&top, field, None);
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
