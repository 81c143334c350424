//! A campaign from one battle to the next.

use serde::{Deserialize, Serialize};

use super::{
    CampChoice, Chapter, Character, CharacterChange, Course, GoalState, Member, PLAYER, Reward,
    camp::rest,
};
use crate::{
    content::{Library, Psi, Whereabouts, WrittenUnit},
    grid::Cell,
    rules::{Fate, Outcome, UnitView, View},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Campaign {
    /// What its autosave is called.
    pub name: String,
    /// The levels of the battles won.
    pub won: Vec<String>,
    pub squad: Vec<Member>,
    /// What has happened since the last battle, a sentence for each thing.
    pub news: Vec<String>,
    /// For the next battle's dice.
    pub seed: u64,
    #[serde(default)]
    pub(super) defeats: u64,
    /// The lasting ones. Whoever joins later gets them too.
    #[serde(default)]
    pub rewards: Vec<Reward>,
    /// Kinds of item, one entry for each that the squad has.
    #[serde(default)]
    pub supplies: Vec<String>,
    #[serde(default)]
    pub choice: CampChoice,
    /// `None` is the party that the next battle advises.
    #[serde(default)]
    pub(super) party: Option<Vec<(String, Cell)>>,
    /// How many lines of this camp's talk have been read or skipped.
    #[serde(default)]
    pub lines_heard: usize,
}

impl Campaign {
    pub fn new(name: String, seed: u64) -> Self {
        let mut campaign = Self { name, seed, ..Self::default() };
        campaign.catch_up();
        campaign.news.clear();
        campaign
    }

    /// `None` once all are won.
    pub fn chapter(&self) -> Option<&'static Chapter> {
        Course::shipped().chapters.iter().find(|chapter| !self.won.contains(&chapter.level))
    }

    pub fn member(&self, id: &str) -> Option<&Member> {
        self.squad.iter().find(|member| member.id() == id)
    }

    /// Brings in the heroes and the levels that are due by the next battle. An older save may lack some.
    pub fn catch_up(&mut self) {
        let Some(next) = self.chapter() else { return };
        let chapters = &Course::shipped().chapters;
        let earlier = chapters.iter().take_while(|chapter| chapter.level != next.level);
        for hero in earlier.chain([next]).flat_map(Chapter::heroes) {
            self.enlist(hero);
        }
        let mut has_risen = false;
        for Member { character, .. } in &mut self.squad {
            while character.level() < next.squad_level()
                && let Ok(risen) = character.with_change(CharacterChange::Level(1))
            {
                (*character, has_risen) = (risen, true);
            }
        }
        if has_risen {
            self.news.push(format!("Everyone reaches level {}.", next.squad_level()));
        }
    }

    fn enlist(&mut self, hero: &Character) {
        if let Some(member) = self.squad.iter_mut().find(|member| member.id() == hero.id()) {
            learn(&mut member.character, &hero.0.studied);
            return;
        }
        let mut character =
            Character(WrittenUnit { side: None, at: None, psi_spent: Psi::ZERO, ..hero.0.clone() });
        for member in &self.squad {
            learn(&mut character, &member.character.0.studied);
        }
        for reward in &self.rewards {
            reward.improve(&mut character);
        }
        self.news.push(format!("{} joins the squad.", character.name()));
        self.squad.push(Member::new(character));
    }

    /// Spends everyone's points as the battles to come were balanced for.
    pub fn spend_as_advised(&mut self) {
        let chapters = &Course::shipped().chapters;
        let (past, ahead) = chapters.split_at(self.won.len().min(chapters.len()));
        let sheets =
            ahead.iter().chain(past.iter().rev()).flat_map(|chapter| &chapter.file().level.units);
        for sheet in sheets {
            if let Some(member) = self.squad.iter_mut().find(|member| member.id() == sheet.id) {
                member.grow_towards(&sheet.powers);
            }
        }
    }

    /// Goes to camp from the battle that `all` shows. After anything but a win, only the dice change.
    pub fn conclude(&mut self, all: &View) {
        let Some(chapter) = self.chapter() else { return };
        if all.turn.outcome != Some(Outcome::Victory(PLAYER)) {
            (self.seed, self.defeats) = (self.seed.wrapping_add(1), self.defeats + 1);
            self.news = vec!["The battle is lost. The squad is back as it was before it.".into()];
            return;
        }
        *self = Self {
            news: Vec::new(),
            seed: self.seed.wrapping_add(1),
            choice: CampChoice::Sleep,
            party: None,
            lines_heard: 0,
            ..self.in_the_morning()
        };
        self.come_back(all);
        if chapter.goal.state(all) == GoalState::Met {
            self.gain(&chapter.reward);
            self.news.insert(0, format!("The optional goal was met: {}.", chapter.reward));
        } else {
            self.news.insert(0, "The optional goal was missed.".into());
        }
        self.won.push(chapter.level.clone());
        self.squad.iter_mut().for_each(Member::settle);
        self.catch_up();
    }

    /// The party keeps its wounds, what it carries and what it has seen. Those who stayed have slept.
    fn come_back(&mut self, all: &View) {
        let (library, seed) = (Library::shipped(), self.rest_seed());
        let stayed = self.squad.iter_mut().filter(|member| all.unit_called(member.id()).is_none());
        rest(stayed.collect(), library.house.full_rest, seed);
        self.supplies.clear();
        for unit in all.units.iter().filter(|unit| unit.side() == PLAYER) {
            if let Some(member) = self.squad.iter_mut().find(|own| own.id() == unit.identity.id) {
                member.come_back_as(unit);
                self.news.extend(recovery_of(unit));
            }
            let places = [Whereabouts::Held(unit.id), Whereabouts::Stored(unit.id)];
            let carried = places.into_iter().flat_map(|place| all.things_at(place));
            let kinds = carried
                .filter(|&item| all.item_use(item).is_some())
                .map(|item| all.thing(item).id.clone());
            self.supplies.extend(kinds.filter(|id| library.gear.iter().any(|gear| gear.id == *id)));
            for &seen in &unit.career.studied {
                self.share_skill(&all.library().power(seen).id);
            }
        }
    }

    /// What one has seen, it shows the rest.
    fn share_skill(&mut self, id: &str) {
        let library = Library::shipped();
        let Some(power) = library.find(id).map(|power| library.power(power)) else { return };
        let learners = self.squad.iter_mut().map(|member| member.character.study(power));
        if learners.filter(|&is_new| is_new).count() == self.squad.len() {
            self.news.push(format!(
                "The squad has seen {}, a Rare {} skill, and can now learn it.",
                power.name,
                power.school()
            ));
        }
    }

    pub fn is_at_its_last_battle(&self) -> bool {
        self.won.len() + 1 == Course::shipped().chapters.len()
    }

    pub fn title(&self) -> String {
        let course = Course::shipped();
        match self.chapter() {
            Some(_) => format!(
                "{}, battle {} of {}",
                course.campaign,
                self.won.len() + 1,
                course.chapters.len()
            ),
            None => format!("{}, won", course.campaign),
        }
    }
}

fn learn(character: &mut Character, rare_skills: &[String]) {
    for id in rare_skills {
        Reward::Skill(id.clone()).improve(character);
    }
}

fn recovery_of(unit: &UnitView) -> Option<String> {
    match unit.health.down? {
        Fate::Fallen => Some(format!("{} is hauled out of the pit.", unit.name())),
        Fate::Unconscious | Fate::Dead => Some(format!("{} comes round.", unit.name())),
        Fate::Escaped => None,
    }
}
