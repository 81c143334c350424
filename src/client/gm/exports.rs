//! What the File menu's exports take from the table.

use std::path::Path;

use super::{GmTable, export_form::PictureOrder, subject_of};
use crate::{
    client::{fight::Fight, playback::Subject},
    export::{universal_vtt, vtt_warnings, write_export},
    picture::PictureOptions,
    session::TableView,
};

impl GmTable {
    pub(super) fn subject_for(&self, table_view: TableView, fight: Option<&Fight>) -> Subject {
        match fight {
            Some(fight) => Subject { viewer: table_view.viewer(), table_view, ..fight.subject() },
            None => subject_of(&self.scene.draft, table_view),
        }
    }

    /// While the players are looking, it is always for them.
    pub(super) fn picture_order(
        &self,
        for_players: bool,
        options: PictureOptions,
        fight: Option<&Fight>,
    ) -> PictureOrder {
        let (view, aiming) = (self.view, &self.tools.aiming);
        let view = TableView { for_players: for_players || view.for_players, ..view };
        PictureOrder {
            subject: self.subject_for(view, fight),
            aimed: aiming.reading().filter(|_| aiming.held.is_some()).map(|reading| reading.probe),
            options: PictureOptions { enemy_numbers: view.enemy_numbers, ..options },
        }
    }
}

/// Gives what the format could not hold.
pub(super) fn write_vtt(path: &Path, subject: &Subject) -> Result<Vec<String>, String> {
    let view = subject.view();
    let bytes = universal_vtt(&subject.extras, &view, None).map_err(|error| error.to_string())?;
    write_export(path, &bytes, false).map_err(|error| error.to_string())?;
    Ok(vtt_warnings(&view))
}
