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

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;
    use crate::{
        client::gm::{
            files::{FileAction, FilePurpose},
            requests::Request,
        },
        editor::{Document, Draft},
    };

    fn finish(table: &mut GmTable, action: FileAction) {
        table.carry_out(Request::File(action), &mut None);
        while table.files.is_working() {
            std::thread::yield_now();
            table.finish_work(&mut None);
        }
    }

    #[test]
    fn a_module_asks_for_a_scene_and_one_that_is_refused_loses_nothing() {
        let (folder, mut table) = (TempDir::new().unwrap(), GmTable::default());
        let scene = |name: &str, grid: u8| {
            format!(
                r#"{{"name": "{name}", "width": 300, "height": 200, "grid": 100, "gridType": {grid}}}"#
            )
        };
        let path = folder.path().join("scenes.db");
        fs::write(&path, [scene("Moor", 2), scene("Crypt", 1)].join("\n")).unwrap();
        finish(&mut table, FileAction::Take(path.clone()));
        assert!(table.is_asking());
        finish(&mut table, FileAction::TakeScene(path.clone(), 1));
        let why = table.notice.clone().unwrap().unwrap_err();
        assert!(why.contains("scenes.db") && why.contains("hexes") && !table.is_asking());
        assert_eq!(table.scene.draft.level().name, "New scene");
        finish(&mut table, FileAction::TakeScene(path, 2));
        assert_eq!((&*table.scene.draft.level().name, &table.scene.draft.path), ("Crypt", &None));
    }

    #[test]
    fn a_handout_for_the_party_leaves_out_whom_it_cannot_see() {
        let (folder, mut table) = (TempDir::new().unwrap(), GmTable::default());
        let level = folder.path().join("a.ron");
        let text = r#"(map: [".#."], units: [(id: "mara", side: "blue", at: (0, 0)), (id: "lurker", side: "red", at: (2, 0))])"#;
        fs::write(&level, text).unwrap();
        table.take_up(Document::Scene(Box::new(Draft::open(&level).unwrap())), &mut None);
        for for_players in [false, true] {
            let path = folder.path().join("a.svg");
            finish(&mut table, FileAction::PlanPicture { for_players });
            finish(&mut table, FileAction::Use(FilePurpose::Svg, path.clone()));
            let svg = fs::read_to_string(path).unwrap();
            assert_eq!([svg.contains("mara"), svg.contains("lurker")], [true, !for_players]);
            assert!(!table.is_asking());
        }
    }
}
