//! Writing a scene, a fight or an export to a file.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{FilePurpose, FileResult, export_form::PictureSpec};
use crate::{
    client::{
        fight::Fight,
        gm::{GmTable, subject_of},
        playback::Subject,
    },
    export::{log_text, picture_file, universal_vtt, vtt_warnings, write_export},
    picture::PictureOptions,
    session::TableView,
    storage::{store, write_file},
};

impl GmTable {
    fn subject_for(&self, table_view: TableView, fight: Option<&Fight>) -> Subject {
        match fight {
            Some(fight) => Subject { viewer: table_view.viewer(), table_view, ..fight.subject() },
            None => subject_of(&self.scene.draft, table_view),
        }
    }

    /// While the players are looking, it is always for them.
    pub(super) fn picture_spec(
        &self,
        for_players: bool,
        options: PictureOptions,
        fight: Option<&Fight>,
    ) -> PictureSpec {
        let (view, aiming) = (self.view, &self.tools.aiming);
        let view = TableView { for_players: for_players || view.for_players, ..view };
        PictureSpec {
            subject: self.subject_for(view, fight),
            aimed: aiming.reading().filter(|_| aiming.held.is_some()).map(|reading| reading.probe),
            options: PictureOptions { enemy_numbers: view.enemy_numbers, ..options },
        }
    }

    pub(super) fn write(
        &mut self,
        purpose: FilePurpose,
        path: &Path,
        fight: Option<&Fight>,
    ) -> Result<(), String> {
        let session = || fight.map(|fight| &fight.session).ok_or("no fight is on");
        let is =
            |other: Option<PathBuf>| other.is_some_and(|other| store::is_same_file(path, &other));
        let draft = &mut self.scene.draft;
        let picture = draft
            .path
            .as_ref()
            .zip(draft.level().placement.as_ref())
            .map(|(level, placement)| level.with_file_name(&placement.file));
        if purpose != FilePurpose::Scene && (is(draft.path.clone()) || is(picture)) {
            return Err(format!(
                "{} is part of the open scene; choose another name",
                path.display()
            ));
        }
        match purpose {
            FilePurpose::Scene => draft.save(path),
            FilePurpose::Fight => {
                let session = session()?;
                session.save(path).map(|()| {
                    (self.files.fight_path, self.files.fight_saved) =
                        (Some(path.into()), Some(session.revision()))
                })
            }
            FilePurpose::Report => {
                let report = self.tools.simulator.report(Arc::clone(&self.scene.subject.extras))?;
                self.export(path, move |path| {
                    write_file(path, report()?.as_bytes()).map_err(|error| error.to_string())?;
                    Ok(Vec::new())
                });
                Ok(())
            }
            FilePurpose::Script => session()?.as_script()?.write(path),
            FilePurpose::Log => {
                write_export(path, log_text(session()?, self.view.viewer()).as_bytes(), false)
            }
            FilePurpose::Vtt => {
                let subject = self.subject_for(TableView::default(), fight);
                self.export(path, move |path| write_vtt(path, &subject));
                Ok(())
            }
            _ => {
                let spec = self.files.export_form.take().ok_or("no picture is chosen")?.spec;
                self.export(path, move |path| {
                    let bytes = spec.draw(|picture| picture_file(path, &picture))?;
                    write_export(path, &bytes, false).map_err(|error| error.to_string())?;
                    Ok(Vec::new())
                });
                Ok(())
            }
        }
        .map_err(|error| error.to_string())
    }

    fn export(
        &mut self,
        path: &Path,
        write: impl FnOnce(&Path) -> Result<Vec<String>, String> + Send + 'static,
    ) {
        self.files.start("Exporting", path.into(), move |path| {
            write(&path).map(|warnings| FileResult::Exported(path, warnings))
        });
    }
}

/// Gives what the format could not hold.
fn write_vtt(path: &Path, subject: &Subject) -> Result<Vec<String>, String> {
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
        client::gm::{files::FileAction, requests::Request},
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
