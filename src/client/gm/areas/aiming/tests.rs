//! Clicks and keys on the Areas tab.

use bevy_egui::egui::Key;

use super::Aiming;
use crate::{
    client::gm::{GmTable, TableContents, requests::Request},
    content::Source,
    editor::{Document, Draft},
    grid::{Cell, Spot},
    storage::LevelFile,
};

const SCENE: &str = r#"(map: ["........", "........", "........", "........"], units: [
    (id: "mara", side: "blue", at: (0, 0), psi: Psion(talents: {Pyro: 3}, skills: {"pyro_wall": 3})),
    (id: "jo", side: "blue", at: (0, 3), psi: Psion(talents: {Port: 1}, skills: {"blink": 1})),
    (id: "near", side: "red", at: (3, 0)), (id: "far", side: "red", at: (6, 3))])"#;

fn at_table(test: impl FnOnce(&mut Aiming, &TableContents)) {
    let (mut table, file) = (GmTable::default(), LevelFile::from_source(Source::new("", SCENE)));
    table.take_up(Document::Scene(Box::new(Draft::new(file.unwrap(), None))), &mut None);
    let (contents, tools) = table.contents(None);
    test(&mut tools.aiming, &contents);
}

fn point(aiming: &mut Aiming, contents: &TableContents, cell: (i32, i32)) {
    aiming.pointed = Some(Spot::Cell(cell.into()));
    aiming.refresh(contents);
}

fn click(aiming: &mut Aiming, contents: &TableContents, cell: (i32, i32)) {
    aiming.click(&contents.view, Spot::Cell(cell.into()));
    point(aiming, contents, cell);
}

#[test]
fn a_wall_starts_where_it_is_clicked_and_keeps_its_caster() {
    at_table(|aiming, contents| {
        click(aiming, contents, (0, 0));
        click(aiming, contents, (3, 0));
        point(aiming, contents, (3, 2));
        let wall = aiming.reading().unwrap();
        assert_eq!(wall.aim.cells, [(3, 0), (3, 1), (3, 2)].map(Cell::from));
        assert_eq!((wall.probe.from, wall.beyond), (Some(Cell::new(0, 0).into()), None));
        click(aiming, contents, (5, 0));
        assert!(aiming.reading().unwrap().beyond.is_some());
        aiming.press(Key::B, contents, &mut Vec::new());
        aiming.refresh(contents);
        assert_eq!(aiming.reading().unwrap().caught().count(), 2);
    });
}

#[test]
fn each_caster_brings_its_own_powers() {
    at_table(|aiming, contents| {
        let (view, mut titles) = (&contents.view, Vec::new());
        for cell in [(0, 0), (6, 3), (0, 0), (0, 3)] {
            click(aiming, contents, cell);
            titles.push(aiming.template(view).title(view.library()));
        }
        assert_eq!(titles[..3], ["Pyro Wall", "Plain", "Pyro Wall"]);
        let own = super::templates_of(view, &view.units[1]);
        assert!(own.contains(&aiming.template(view)));
        let blink = own.into_iter().find(|own| own.title(view.library()) == "Blink").unwrap();
        aiming.take_up(blink);
        aiming.refresh(contents);
        let reach = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)].map(Cell::from);
        assert_eq!(aiming.range.as_ref().unwrap().1, reach);
    });
}

#[test]
fn an_area_is_pinned_to_the_unit_that_it_is_centred_on() {
    at_table(|aiming, contents| {
        let mut requests = Vec::new();
        aiming.press(Key::PageUp, contents, &mut requests);
        point(aiming, contents, (6, 3));
        aiming.press(Key::U, contents, &mut requests);
        let [Request::Pins(pins)] = &requests[..] else { panic!("nothing was pinned") };
        assert_eq!(
            (pins[0].unit.as_deref(), pins[0].at, pins[0].height),
            (Some("far"), Cell::new(0, 0).into(), Some(1))
        );
    });
}
