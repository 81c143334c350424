//! Choosing among the scenes of a Foundry module's `.db`, which has one on each line.

use std::{fmt, path::Path};

use serde::{Deserialize, de::IgnoredAny};

use super::text_of;
use crate::storage::LoadError;

#[derive(Deserialize)]
struct Record {
    #[serde(rename = "_id")]
    id: Option<String>,
    name: Option<String>,
    grid: Option<IgnoredAny>,
    walls: Option<Vec<IgnoredAny>>,
}

#[derive(Clone, Debug)]
pub struct SceneEntry {
    /// From 1.
    pub number: usize,
    name: String,
    walls: usize,
}

impl fmt::Display for SceneEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. {}, ", self.number, self.name.replace(char::is_control, " "))?;
        match self.walls {
            0 => write!(f, "no walls"),
            1 => write!(f, "1 wall"),
            walls => write!(f, "{walls} walls"),
        }
    }
}

pub fn scenes_in(path: &Path) -> Result<Vec<SceneEntry>, LoadError> {
    Ok(entries(path, &text_of(path)?)?.into_iter().map(|(entry, _)| entry).collect())
}

/// Each scene with its line.
fn entries<'t>(path: &Path, text: &'t str) -> Result<Vec<(SceneEntry, &'t str)>, LoadError> {
    let mut records: Vec<(Record, &str)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let record: Record = serde_json::from_str(line).map_err(|error| {
            let cause = error.to_string().replace(" at line 1 ", " at ");
            LoadError::unreadable(
                path,
                format!("line {number} is not a whole Foundry scene: {cause}"),
            )
        })?;
        // Foundry adds a line for each change to a scene, and one with no grid to delete it.
        match records.iter_mut().find(|(earlier, _)| record.id.is_some() && earlier.id == record.id)
        {
            Some(earlier) => *earlier = (record, line),
            None => records.push((record, line)),
        }
    }
    records.retain(|(record, _)| record.grid.is_some());
    if records.is_empty() {
        return Err(LoadError::unreadable(path, "it holds no Foundry scenes"));
    }
    let entry = |(number, (Record { name, walls, .. }, line)): (usize, (Record, &'t str))| {
        let walls = walls.map_or(0, |walls| walls.len());
        (SceneEntry { number, name: name.unwrap_or_default(), walls }, line)
    };
    Ok((1..).zip(records).map(entry).collect())
}

/// The line of the scene that has this number or name, or of the only one.
pub(super) fn choose<'t>(
    path: &Path,
    text: &'t str,
    wanted: Option<&str>,
) -> Result<&'t str, LoadError> {
    let entries = entries(path, text)?;
    let number = wanted.and_then(|wanted| wanted.parse().ok());
    let number = number.filter(|number| (1..=entries.len()).contains(number));
    let is_wanted = |entry: &SceneEntry| match (number, wanted) {
        (Some(number), _) => entry.number == number,
        (None, Some(name)) => entry.name.trim().to_lowercase() == name.trim().to_lowercase(),
        (None, None) => true,
    };
    let found: Vec<_> = entries.iter().filter(|(entry, _)| is_wanted(entry)).collect();
    let cause = match (&found[..], wanted) {
        ([(_, line)], _) => return Ok(line),
        (_, None) => format!("it holds {} scenes", found.len()),
        ([], Some(name)) => format!("it has no scene {name:?}"),
        (_, Some(name)) => format!("it has {} scenes called {name:?}", found.len()),
    };
    let list: String = entries.iter().map(|(entry, _)| format!("\n{entry}")).collect();
    let help = format!(
        "`import` and `gm` take --scene with a number or a name, and `import --list` lists them:{list}"
    );
    Err(LoadError::Unreadable { path: path.into(), cause, help: Some(help) })
}
