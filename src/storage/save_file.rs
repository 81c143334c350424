//! What every save file has around its contents. It is the same in every format, so that a newer save
//! is called newer rather than damaged.

use std::path::Path;

use ron::value::RawValue;
use serde::Deserialize;

use crate::{
    content::written_as,
    storage::{LoadError, read_text},
};

pub const SAVE_ENDING: &str = "mfsave";
const FORMAT: u32 = 1;
const LARGEST_SAVE_MIB: u64 = 640;

pub fn is_save(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(SAVE_ENDING))
}

/// A fight, a campaign, or a fight of a campaign, each as RON.
#[derive(Clone, Debug, Default)]
pub struct SaveFile {
    pub title: String,
    pub fight: Option<String>,
    pub campaign: Option<String>,
}

#[derive(Deserialize)]
struct SaveHeader {
    save: u32,
}

#[derive(Deserialize)]
struct WrittenSave {
    checksum: u32,
    title: String,
    fight: Option<Box<RawValue>>,
    campaign: Option<Box<RawValue>>,
}

impl SaveFile {
    /// The rules trust what a snapshot says, so one that has been damaged must not reach them.
    fn checksum(&self) -> u32 {
        crc32fast::hash(
            self.fight
                .iter()
                .chain(&self.campaign)
                .map(|part| part.trim())
                .collect::<String>()
                .as_bytes(),
        )
    }

    pub fn text(&self) -> String {
        let part = |part: &Option<String>| {
            part.as_ref().map_or("None".into(), |text| format!("Some(\n{text}\n)"))
        };
        format!(
            "// A saved game of Mindfield. It is not for editing.\n(save: {FORMAT}, checksum: {}, title: {}, campaign: {}, fight: {})\n",
            self.checksum(),
            written_as(&self.title),
            part(&self.campaign),
            part(&self.fight)
        )
    }

    pub fn read(text: &str) -> Result<Self, String> {
        let cut_short = |_| "it is cut short, or is not a saved game";
        let SaveHeader { save } = ron::from_str(text).map_err(cut_short)?;
        if save != FORMAT {
            return Err(format!(
                "it is in save format {save}, and this Mindfield reads format {FORMAT}; upgrade to open it"
            ));
        }
        let WrittenSave { checksum, title, fight, campaign } =
            ron::from_str(text).map_err(cut_short)?;
        let [fight, campaign] =
            [fight, campaign].map(|part| part.map(|part| part.get_ron().to_owned()));
        Some(Self { title, fight, campaign })
            .filter(|saved| saved.checksum() == checksum)
            .ok_or("it has been damaged or edited since it was saved".into())
    }

    pub fn open(path: &Path) -> Result<Self, LoadError> {
        Self::read(&read_text(path, LARGEST_SAVE_MIB)?.text)
            .map_err(|cause| LoadError::unreadable(path, cause))
    }
}
