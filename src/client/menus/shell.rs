//! What the player is in the middle of, and going from one screen to the next.

use std::{collections::BTreeMap, path::Path};

use bevy::prelude::Resource;

use super::{
    MenuAction, Place,
    campaign::{banner::Banner, camp::Camp, talk::Speakers},
    skirmish::Setup,
};
use crate::{
    campaign::{Campaign, Course},
    client::{
        fight::{Fight, PLAYER, fresh_seed},
        host::FilePicker,
        keys::{Action, Bindings},
        playback::Subject,
        preferences::LaunchOptions,
        states::{Overlay, Screen},
    },
    launch::Start,
    profile::{Game, Profile, SaveEntry, Saved, Saving},
    rules::{Outcome, Viewer},
    session::{Commander, TableView},
    storage::LevelFile,
};

const AUTOSAVE: &str = "Autosave";
const INTERRUPTED: &str = "Before loading";
const PREVIOUS: &str = "Previous autosave";

#[derive(Resource)]
pub struct Shell {
    pub(super) profile: Profile,
    pub(super) launch: LaunchOptions,
    /// Egui may lay a frame out twice, so screens only queue what they want done.
    pub(in crate::client) chosen: Vec<MenuAction>,
    pub(super) is_fighting: bool,
    /// The place of the member who is being trained, or of the squad that is being built.
    pub(super) edited: usize,
    pub(in crate::client) campaign: Option<Campaign>,
    pub(super) camp: Option<Camp>,
    /// The id of the hero whom the next click on the camp's map places.
    pub(super) picked: Option<String>,
    pub(super) speakers: Speakers,
    pub(in crate::client) banner: Banner,
    /// Its place among the shipped lessons.
    lesson: Option<usize>,
    pub(super) setup: Setup,
    pub(super) saves: Vec<SaveEntry>,
    /// For a save that is not among those.
    pub(super) picker: Option<FilePicker>,
    /// What came of the last thing asked for on this screen, or why it was refused.
    pub(super) notice: Option<Result<String, String>>,
    /// What waits for the player to confirm it.
    pub(super) asking: Option<MenuAction>,
    /// What the next key that is pressed will do.
    pub(super) rebinding: Option<Action>,
    pub(super) has_heard_key: bool,
    pub(super) is_typing: bool,
    pub(super) has_quit: bool,
    saving: Option<Saving>,
    /// The player has been told that autosaves are failing.
    has_warned: bool,
    /// The revision of the fight at the last autosave.
    saved_revision: Option<u64>,
    /// The autosave holds another fight than this one.
    is_autosave_foreign: bool,
    shown: BTreeMap<&'static str, (LevelFile, Subject)>,
}

impl Shell {
    pub(in crate::client) fn new(mut profile: Profile, launch: LaunchOptions) -> Self {
        profile.complaints.extend(Bindings::read(&profile.settings.keys).1);
        Self {
            saves: profile.saves(),
            profile,
            launch,
            chosen: Vec::new(),
            is_fighting: false,
            edited: 0,
            campaign: None,
            camp: None,
            picked: None,
            speakers: Speakers::new(),
            banner: Banner::default(),
            lesson: None,
            setup: Setup::default(),
            picker: None,
            notice: None,
            asking: None,
            rebinding: None,
            has_heard_key: false,
            is_typing: false,
            has_quit: false,
            saving: None,
            has_warned: false,
            saved_revision: None,
            is_autosave_foreign: true,
            shown: BTreeMap::new(),
        }
    }

    /// A shipped level, opened once.
    pub(super) fn shown(&mut self, name: &'static str) -> &(LevelFile, Subject) {
        self.shown.entry(name).or_insert_with(|| {
            let file = Course::level(name);
            let subject = Subject::preview_of(&file);
            (file, subject)
        })
    }

    /// There is no fight where a campaign is between battles.
    pub fn begin(&mut self, start: Start) -> Place {
        (self.lesson, self.campaign, self.saved_revision) = (None, None, None);
        self.banner = Banner::default();
        self.is_autosave_foreign =
            !matches!(&start, Start::Save(_, path) if self.is_autosave(path));
        match start {
            Start::Level(file, commanders) => {
                Place::in_fight(Fight::new(&file, commanders.as_deref(), self.launch))
            }
            Start::Save(game, path) => {
                self.banner = Banner::resumed();
                // Going back to an older save must not write over what came after it.
                self.campaign = game.campaign.map(|mut campaign| {
                    campaign.catch_up();
                    if self.profile.save_path(&campaign.name) != path {
                        campaign.name = self.profile.free_name("Campaign");
                    }
                    campaign
                });
                game.session.map_or(Place::on(Screen::Camp), |mut session| {
                    // Real dice and the players' view belong to the GM's table.
                    session.table_view = TableView::default();
                    for seat in session.seats.iter_mut() {
                        seat.real_dice = false;
                    }
                    let mover = session
                        .deciding_side()
                        .filter(|side| session.seats[side.0].commander == Commander::Person);
                    let viewer = mover.map_or(session.players_view(), Viewer::Side);
                    let is_shared = session
                        .seats
                        .iter()
                        .filter(|seat| seat.commander == Commander::Person)
                        .count()
                        > 1;
                    let overlay =
                        mover.filter(|_| is_shared).map_or(Overlay::None, Overlay::Curtain);
                    Place {
                        overlay,
                        ..Place::in_fight(Fight::of(session, viewer, self.launch.json))
                    }
                })
            }
        }
    }

    pub(super) fn choose(&mut self, choice: MenuAction, place: &mut Place) {
        if choice.question().is_some() {
            self.asking = Some(choice);
            return;
        }
        self.finish_saving();
        self.notice = self.attempt(choice, place).transpose();
        if matches!(place.screen, Screen::Home | Screen::Saves) {
            self.saves = self.profile.saves();
        }
    }

    fn attempt(&mut self, choice: MenuAction, place: &mut Place) -> Result<Option<String>, String> {
        match (choice, place.fight.as_mut()) {
            (MenuAction::Open(screen), _) => place.screen = screen,
            (MenuAction::Cover(overlay), _) => place.overlay = overlay,
            (MenuAction::Train(member), _) => {
                (self.edited, place.screen) = (member, Screen::Training)
            }
            (MenuAction::Build(squad), _) => (self.edited, place.screen) = (squad, Screen::Squad),
            (MenuAction::Answer(goes_ahead), _) => {
                if let Some(choice) = self.asking.take().filter(|_| goes_ahead) {
                    return self.attempt(choice, place);
                }
            }
            (MenuAction::Dismiss { squad, member }, _) => {
                self.profile.records.squads[squad].members.remove(member);
                self.profile.store_records();
            }
            (MenuAction::ResetKeys, _) => {
                self.profile.settings.keys.clear();
                self.profile.store_settings();
            }
            (MenuAction::Difficulty(skill), fight) => {
                self.launch.difficulty = skill;
                let seats = fight.into_iter().flat_map(|fight| &mut fight.session.seats);
                for seat in seats.filter(|seat| seat.commander != Commander::Person) {
                    seat.commander = Commander::Ai(skill);
                }
            }
            (MenuAction::Back, Some(_)) => place.screen = Screen::Fight,
            (MenuAction::Back, None) => {
                place.screen = match place.screen {
                    Screen::Training => Screen::Camp,
                    Screen::Saves | Screen::Settings if self.campaign.is_some() => Screen::Camp,
                    Screen::Squad => Screen::Skirmish,
                    _ => {
                        self.campaign = None;
                        Screen::Home
                    }
                }
            }
            (MenuAction::Lesson(number), _) => {
                *place = self.begin(Start::Level(
                    Box::new(Course::level(&Course::shipped().lessons[number])),
                    None,
                ));
                self.lesson = Some(number);
            }
            (MenuAction::NewCampaign, _) => {
                self.campaign = Some(Campaign::new(
                    self.profile.free_name("Campaign"),
                    self.launch.seed.unwrap_or_else(fresh_seed),
                ));
                place.screen = Screen::Camp;
            }
            (MenuAction::Camp(action), _) => self.act_in_camp(action)?,
            (MenuAction::March, _) => {
                let campaign = self.campaign.as_ref().ok_or("no campaign is under way")?;
                *place = Place::in_fight(Fight::new(
                    &campaign.battle()?,
                    None,
                    LaunchOptions { seed: Some(campaign.seed), ..self.launch },
                ));
                (self.saved_revision, self.picked, self.banner) = (None, None, Banner::default());
            }
            (MenuAction::Skirmish, _) => {
                *place = self
                    .begin(self.setup.start(&self.profile.records.squads, self.launch.difficulty)?)
            }
            (MenuAction::Load(path), fight) => {
                let game = Game::open(&path).map_err(|error| error.summary())?;
                // What is opened will save itself over the autosave of the fight that it interrupts.
                match fight {
                    Some(fight) if self.campaign.is_none() => {
                        self.keep(INTERRUPTED.into(), Some(fight))
                    }
                    Some(fight) if !self.is_autosave(&path) => self.autosave(Some(fight)),
                    _ => {}
                }
                *place = self.begin(Start::Save(Box::new(game), path));
            }
            (MenuAction::Save(name), fight) => {
                self.profile.save(
                    &name,
                    fight.map(|fight| &fight.session),
                    self.campaign.as_ref(),
                )?;
                return Ok(Some(format!("Saved as {name}.")));
            }
            (MenuAction::Quit, _) => self.has_quit = true,
            (MenuAction::Restart, Some(fight)) => {
                fight.restart(self.launch);
                (self.banner, self.saved_revision) = (Banner::default(), None);
                place.overlay = Overlay::None;
            }
            (MenuAction::Replay, Some(fight)) => {
                fight.begin_replay();
                place.overlay = Overlay::None;
            }
            (MenuAction::Leave, Some(fight)) => {
                self.autosave(Some(fight));
                (*place, self.campaign, self.lesson) = (Place::on(Screen::Home), None, None);
            }
            (MenuAction::Onward, Some(fight)) => {
                match (self.next_lesson(fight), &mut self.campaign) {
                    (_, Some(campaign)) => {
                        campaign.conclude(&fight.session.view(Viewer::All));
                        *place = Place::on(Screen::Camp);
                        self.autosave(None);
                    }
                    (Some(next), None) => return self.attempt(MenuAction::Lesson(next), place),
                    (None, None) => return self.attempt(MenuAction::Leave, place),
                }
            }
            (_, None) => {}
        }
        Ok(None)
    }

    fn next_lesson(&self, fight: &Fight) -> Option<usize> {
        self.lesson
            .map(|place| place + usize::from(has_won(fight)))
            .filter(|&next| next < Course::shipped().lessons.len())
    }

    /// What the way on from a finished fight is called.
    pub(super) fn onward(&self, fight: &Fight) -> &'static str {
        match self.next_lesson(fight) {
            _ if self.campaign.as_ref().is_some_and(Campaign::is_at_its_last_battle)
                && has_won(fight) =>
            {
                "To the ending"
            }
            _ if self.campaign.is_some() => "To camp",
            next @ Some(_) if next == self.lesson => "Try the lesson again",
            Some(_) => "Next lesson",
            None => "Main menu",
        }
    }

    /// Records a lesson that is won, and saves at each of the player's decisions, since a page can close with no warning.
    pub(super) fn keep_up_with(&mut self, fight: &Fight) {
        if let Some(place) = self.lesson.filter(|_| has_won(fight))
            && self.profile.records.lessons.insert(Course::shipped().lessons[place].clone())
        {
            self.profile.store_records();
        }
        if let Some(chapter) = self.campaign.as_ref().and_then(Campaign::chapter) {
            self.banner.follow(chapter, fight);
        }
        if let Some(saved) = self.saving.as_mut().and_then(Saving::poll) {
            self.saving = None;
            self.note_saved(saved);
        }
        let now = Some(fight.session.revision());
        if self.saving.is_none()
            && fight.replay.is_none()
            && self.saved_revision != now
            && (fight.in_hand().is_some() || fight.outcome().is_some())
        {
            self.saved_revision = now;
            self.start_saving(self.autosave_name(), Some(fight));
        }
    }

    pub(in crate::client) fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    fn autosave_name(&self) -> String {
        self.campaign.as_ref().map_or(AUTOSAVE, |campaign| &campaign.name).into()
    }

    fn is_autosave(&self, path: &Path) -> bool {
        self.profile.save_path(&self.autosave_name()) == path
    }

    pub(super) fn autosave(&mut self, fight: Option<&Fight>) {
        self.keep(self.autosave_name(), fight);
    }

    fn keep(&mut self, name: String, fight: Option<&Fight>) {
        self.start_saving(name, fight);
        self.finish_saving();
    }

    /// Lessons, scripts, replays and fights that are only watched are not saved.
    fn start_saving(&mut self, name: String, fight: Option<&Fight>) {
        self.finish_saving();
        let is_played = |fight: &Fight| {
            fight.coach.is_none()
                && fight.script.is_none()
                && fight.replay.is_none()
                && fight.view().viewer != Viewer::All
        };
        if !fight.is_none_or(is_played) {
            return;
        }
        if name == AUTOSAVE && std::mem::take(&mut self.is_autosave_foreign) {
            self.profile.rename_save(AUTOSAVE, PREVIOUS);
        }
        let session = fight.map(|fight| &fight.session);
        self.saving = Some(self.profile.start_saving(&name, session, self.campaign.as_ref()));
    }

    fn finish_saving(&mut self) {
        if let Some(saving) = self.saving.take() {
            self.note_saved(saving.wait());
        }
    }

    fn note_saved(&mut self, saved: Saved) {
        if let Err(why) = self.profile.note_saved(saved)
            && !self.has_warned
        {
            self.profile.complaints.push(format!("The game could not be saved: {why}."));
            self.has_warned = true;
        }
    }
}

fn has_won(fight: &Fight) -> bool {
    fight.outcome() == Some(Outcome::Victory(PLAYER))
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;
    use crate::ai::Skill;

    fn shell(home: &TempDir) -> Shell {
        Shell::new(Profile::open(home.path().into()), LaunchOptions::default())
    }

    fn skirmish(shell: &mut Shell, level: &str) -> Place {
        let seats = vec![Commander::Person, Commander::Ai(Skill::Deep)];
        shell.begin(Start::Level(Box::new(Course::level(level)), Some(seats)))
    }

    #[test]
    fn a_fight_that_is_left_by_loading_can_be_taken_up_again() {
        let home = TempDir::new().unwrap();
        let mut shell = shell(&home);
        let mut place = skirmish(&mut shell, "duel");
        shell.choose(MenuAction::Save("old".into()), &mut place);
        place = skirmish(&mut shell, "warehouse");
        let left = place.fight.as_ref().unwrap().session.save_text();
        shell.choose(MenuAction::Load(shell.profile.save_path("old")), &mut place);
        assert_ne!(place.fight.as_ref().unwrap().session.save_text(), left);
        shell.autosave(place.fight.as_ref());
        shell.choose(MenuAction::Load(shell.profile.save_path(INTERRUPTED)), &mut place);
        assert_eq!(place.fight.unwrap().session.save_text(), left);
    }

    #[test]
    fn a_new_fight_keeps_the_autosave_of_the_one_before() {
        let home = TempDir::new().unwrap();
        let mut shell = shell(&home);
        let mut place = skirmish(&mut shell, "duel");
        let left = place.fight.as_ref().unwrap().session.save_text();
        shell.choose(MenuAction::Leave, &mut place);
        place = skirmish(&mut shell, "warehouse");
        shell.autosave(place.fight.as_ref());
        shell.autosave(place.fight.as_ref());
        shell.choose(MenuAction::Load(shell.profile.save_path(PREVIOUS)), &mut place);
        assert_eq!(place.fight.unwrap().session.save_text(), left);
    }

    #[test]
    fn a_battle_restarts_only_once_that_is_confirmed() {
        let home = TempDir::new().unwrap();
        let mut shell = shell(&home);
        let mut place = skirmish(&mut shell, "duel");
        place.fight.as_mut().unwrap().delegate();
        for (choice, has_restarted) in [
            (MenuAction::Restart, false),
            (MenuAction::Answer(false), false),
            (MenuAction::Restart, false),
            (MenuAction::Answer(true), true),
        ] {
            shell.choose(choice, &mut place);
            assert_eq!(place.fight.as_ref().unwrap().session.revision() == 0, has_restarted);
        }
    }

    #[test]
    fn the_ai_keeps_its_skill_until_another_difficulty_is_chosen() {
        let home = TempDir::new().unwrap();
        let mut shell = shell(&home);
        let mut place = skirmish(&mut shell, "duel");
        for (choice, skill) in [
            (MenuAction::Open(Screen::Settings), Skill::Deep),
            (MenuAction::Back, Skill::Deep),
            (MenuAction::Difficulty(Skill::Random), Skill::Random),
        ] {
            shell.choose(choice, &mut place);
            let seats = &place.fight.as_ref().unwrap().session.seats;
            assert_eq!(
                [seats[0].commander, seats[1].commander],
                [Commander::Person, Commander::Ai(skill)]
            );
        }
    }
}
