//! A roster and portraits at the GM's table.

use std::fs;

use bevy::prelude::*;
use tempfile::TempDir;

use super::{Game, YARD, level};
use crate::{
    client::{board::parts_for_tests::Face, fight::Fight, playback::Subject},
    content::SideId,
    editor::{Document, Draft},
    launch::Opening,
    rules::{Battle, Command, Edit, Overrule, UnitId, Viewer},
};

fn table_in(folder: &TempDir, text: &str) -> Game {
    let path = folder.path().join("yard.ron");
    fs::write(&path, text).unwrap();
    Game::open(Opening::Table(Document::Scene(Box::new(Draft::open(&path).unwrap()))), |_| {})
}

#[test]
fn ending_a_fight_offers_to_carry_wounds_back_and_that_can_still_be_done_later() {
    for carries_back in [true, false] {
        let folder = TempDir::new().unwrap();
        let mut game = table_in(&folder, YARD);
        game.table().keep_in_new_roster(0, &folder.path().join("party.ron"));
        game.frames(2);
        game.table().start_fight_by_hand();
        game.frames(2);
        let wound = Command::Edit(Edit::Overrule(Overrule::Hp(UnitId(0), 15)));
        game.world_mut().resource_mut::<Fight>().submit(wound).unwrap();
        game.table().end_fight_unsaved(carries_back);
        game.frames(2);
        assert!(!game.world().contains_resource::<Fight>());
        let roster = || fs::read_to_string(folder.path().join("party.roster.ron")).unwrap();
        assert_eq!(roster().contains("hurt: 9"), carries_back);
        game.table().carry_back();
        game.frames(2);
        assert!(roster().contains("hurt: 9"));
        assert_eq!(game.board::<Subject>().view().units[0].health.hp, 15);
    }
}

#[test]
fn a_rosters_monster_is_placed_against_the_party_and_its_character_with_it() {
    let folder = TempDir::new().unwrap();
    let roster =
        r#"(characters: [(id: "hero", like: "soma")], monsters: [(id: "ogre", like: "brute")])"#;
    fs::write(folder.path().join("party.roster.ron"), roster).unwrap();
    let mut game =
        table_in(&folder, &YARD.replace("seed: 1,", r#"include: ["party.roster.ron"],"#));
    for (id, side) in [("ogre", Some("red")), ("hero", None)] {
        game.table().take_from_roster(id);
        game.frames(2);
        assert_eq!(game.table().side_to_place(), side);
    }
}

#[test]
fn a_portrait_is_on_the_board_only_for_those_who_have_met_its_unit() {
    let folder = TempDir::new().unwrap();
    image::RgbImage::new(8, 8).save(folder.path().join("face.png")).unwrap();
    let with_faces = ["mara", "lurker"].iter().fold(YARD.to_owned(), |text, id| {
        text.replace(&format!("id: {id:?},"), &format!("id: {id:?}, portrait: \"face.png\","))
    });
    let mut game = table_in(&folder, &with_faces);
    assert_eq!(game.all::<Face>().len(), 2);
    let mut subjects = game.world_mut().query::<&mut Subject>();
    let mut subject = subjects.single_mut(game.world_mut()).unwrap();
    subject.battle = Battle::at_first_sight(&level(&with_faces).level).into();
    subject.viewer = Viewer::Side(SideId(0));
    game.wait_for_boards();
    assert_eq!(game.all::<Face>().len(), 1);
}
