//! From the camp to a battle.

use bevy::prelude::*;

use super::Game;
use crate::{
    art::centre,
    campaign::{CampChoice, Campaign, Course},
    client::{
        board::Framing,
        keys::Action,
        menus::{CampAction, MenuAction, Shell},
        playback::Subject,
        states::Screen,
    },
    grid::Cell,
    launch::Start,
    profile::{self, Pace},
};

impl Game {
    fn shell(&self) -> &Shell {
        self.world().resource()
    }

    fn campaign(&self) -> &Campaign {
        self.shell().campaign.as_ref().unwrap()
    }

    fn click_in_camp(&mut self, cell: Cell) {
        let point = self.all::<Framing>()[0].to_screen(centre(cell));
        self.click_at(vec2(point.x, point.y));
    }
}

#[test]
fn the_talk_is_skipped_and_a_hero_is_placed_with_clicks_and_speaks_in_the_battle() {
    let mut game = Game::at(None, |settings| settings.pace = Pace::Instant);
    game.pick(MenuAction::NewCampaign);
    game.press(Action::Cancel);
    assert_eq!(
        (game.state(), game.campaign().lines_heard),
        (Screen::Camp, game.campaign().camp_talk().len())
    );
    let ((id, from), to) = (game.campaign().party().remove(0), Cell::new(1, 3));
    game.click_in_camp(from);
    game.click_in_camp(to);
    assert_eq!(game.all::<Subject>()[0].view().unit_called(&id).unwrap().at, Some(to));

    game.pick(MenuAction::March);
    game.until(|game| game.is_waiting_for_player());
    game.frames(2);
    assert_eq!(game.fight().view().active().unwrap().at, Some(to));
    assert_eq!(game.shell().banner.lines[0].0, id);
    // The strip moves the map down, and clicks must follow it.
    game.click(Cell::new(2, 3));
    assert_eq!(game.fight().view().active().unwrap().at, Some(Cell::new(2, 3)));
    game.until(|game| game.is_waiting_for_player());
    game.press(Action::EndTurn);
    game.until(|game| game.is_waiting_for_player());
    game.frames(2);
    assert!(game.shell().banner.lines.is_empty());
}

#[test]
fn a_battle_goes_on_from_the_last_command_and_its_talk_is_not_repeated() {
    let mut game = Game::at(None, |settings| settings.pace = Pace::Instant);
    game.pick(MenuAction::NewCampaign);
    game.pick(MenuAction::March);
    game.until(|game| game.is_waiting_for_player());
    game.click(Cell::new(2, 3));
    game.until(|game| game.is_waiting_for_player());
    game.frames(2);
    assert!(!game.shell().banner.lines.is_empty());
    game.until(|game| !game.shell().is_saving());
    game.frames(2);
    game.until(|game| !game.shell().is_saving());
    // The first game is still open, as when a page is reloaded with no warning.
    let path = game.home.path().join("saves/Campaign 1.mfsave");
    let save = Box::new(profile::Game::open(&path).unwrap());
    let mut game = Game::at(Some(Start::Save(save, path)), |_| {});
    game.until(|game| game.is_waiting_for_player());
    game.frames(2);
    assert_eq!(game.fight().view().active().unwrap().at, Some(Cell::new(2, 3)));
    assert!(game.shell().banner.lines.is_empty());
}

#[test]
fn the_camps_map_shows_the_wounds_that_the_nights_choice_leaves() {
    let mut campaign = Campaign::new("test".into(), 1);
    campaign.won.push(Course::shipped().chapters[0].level.clone());
    campaign.squad[0].character.0.hurt = 9;
    let id = campaign.squad[0].id().to_owned();
    let save = Box::new(profile::Game { session: None, campaign: Some(campaign) });
    let mut game = Game::at(Some(Start::Save(save, "test".into())), |_| {});
    for (choice, hurt) in [(CampChoice::Errand, 9), (CampChoice::Sleep, 0)] {
        game.pick(CampAction::Choose(choice).into());
        game.frames(2);
        let health = *game.all::<Subject>()[0].view().unit_called(&id).unwrap().health;
        assert_eq!(health.full - health.hp, hurt);
    }
}
