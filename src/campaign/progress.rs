//! A campaign under way: the squad, and what each battle leaves it with.

use serde::{Deserialize, Serialize};

use super::{Chapter, Character, CharacterChange, Course, restaged, unit_texts};
use crate::{
    content::{
        Condition, Level, Library, PowerId, Powers, Rounds, Sheet, SideId, Source, Talent,
        WrittenUnit, written_as,
    },
    grid::Cell,
    rules::{Battle, Command, Edit, Outcome, UnitView, View, Viewer},
    storage::LevelFile,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub character: Character,
    /// As it came to this camp. Only points spent since then can be taken back.
    settled: Character,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Campaign {
    /// What its autosave is called.
    pub name: String,
    /// The levels of the battles won.
    pub won: Vec<String>,
    pub squad: Vec<Member>,
    /// What has happened since the last battle, a sentence for each thing.
    pub news: Vec<String>,
    /// That of the next battle's dice.
    pub seed: u64,
}

impl Member {
    pub fn id(&self) -> &str {
        self.character.0.id.as_deref().unwrap_or_default()
    }

    /// The character with a point spent or taken back, or why that cannot be.
    pub fn amended(&self, amendment: CharacterChange) -> Result<Character, String> {
        if !matches!(amendment, CharacterChange::Talent(..) | CharacterChange::Skill(..)) {
            return Err("in a campaign only talents and skills are chosen".into());
        }
        let changed = self.character.amended(amendment)?;
        let (now, before) = (changed.sheet()?.powers, self.settled.sheet()?.powers);
        let keeps = before.skills.iter().all(|&(power, score)| now.score(power) >= Some(score))
            && before.talents.iter().all(|&(talent, score)| now.talent(talent) >= Some(score));
        keeps.then_some(changed).ok_or("what was learnt before this camp stays learnt".into())
    }

    /// Whether any point that it has could be spent on anything.
    pub fn can_grow(&self) -> bool {
        let talents = Talent::ALL.into_iter().map(|talent| CharacterChange::Talent(talent, 1));
        let (for_talents, for_skills) = self.character.points();
        let skills = (0..Library::shipped().powers().len())
            .filter(|&power| for_skills > 0 && !Library::shipped().powers()[power].praxis)
            .map(|power| CharacterChange::Skill(PowerId(power), 1));
        talents
            .filter(|_| for_talents > 0)
            .chain(skills)
            .any(|amendment| self.amended(amendment).is_ok())
    }

    /// Spends what it can towards `model`, and any skill points that are then left on what it knows.
    fn grow_towards(&mut self, model: &Powers) {
        let mut raise = |amendment: CharacterChange, wanted: &dyn Fn(&Powers) -> bool| {
            while let Some(grown) = self
                .amended(amendment)
                .ok()
                .filter(|_| self.character.sheet().is_ok_and(|sheet| wanted(&sheet.powers)))
            {
                self.character = grown;
            }
        };
        for &(talent, score) in model.talents.iter() {
            raise(CharacterChange::Talent(talent, 1), &|own| own.talent(talent) < Some(score));
        }
        for &(power, score) in model.skills.iter() {
            raise(CharacterChange::Skill(power, 1), &|own| own.score(power) < Some(score));
        }
        for &(talent, _) in model.talents.iter() {
            raise(CharacterChange::Talent(talent, 1), &|_| true);
        }
        for &(power, _) in model.skills.iter() {
            raise(CharacterChange::Skill(power, 1), &|own| own.score(power).is_some());
        }
    }

    /// Takes on the wounds and the spent psi of its unit. Whoever went down is carried off, and comes round with half their HP.
    fn come_back_as(&mut self, unit: &UnitView) {
        let own = &mut self.character.0;
        own.hurt = if unit.is(Condition::DOWN) {
            unit.health.full / 2
        } else {
            unit.health.full - unit.health.hp
        };
        own.psi_spent = unit.pool.full - unit.pool.left;
    }
}

impl Campaign {
    pub fn new(name: String, seed: u64) -> Self {
        let mut campaign =
            Self { name, won: Vec::new(), squad: Vec::new(), news: Vec::new(), seed };
        campaign.enlist();
        campaign.news.clear();
        campaign
    }

    /// `None` once all are won.
    pub fn chapter(&self) -> Option<&'static Chapter> {
        Course::shipped().chapters.iter().find(|chapter| !self.won.contains(&chapter.level))
    }

    fn written_battle(&self) -> Option<LevelFile> {
        self.chapter().map(|chapter| Course::level(&chapter.level))
    }

    pub fn member(&self, id: &str) -> Option<&Member> {
        self.squad.iter().find(|member| member.id() == id)
    }

    /// Those whom the next battle names for the first time join, as it has them.
    fn enlist(&mut self) {
        let Some(file) = self.written_battle() else { return };
        for (sheet, text) in unit_texts(&file).filter(|(sheet, _)| sheet.side == SideId(0)) {
            let Some(unit) = Source::new("", text)
                .parse::<WrittenUnit>()
                .ok()
                .filter(|unit| unit.level.is_some() && self.member(&sheet.id).is_none())
            else {
                continue;
            };
            let mut character =
                Character(WrittenUnit { side: None, at: None, items: None, ..unit });
            let library = Library::shipped();
            for id in self
                .squad
                .iter()
                .flat_map(|member| &member.character.0.studied)
                .filter_map(|id| library.find(id))
            {
                character.study(library.power(id));
            }
            self.news.push(format!("{} joins the squad.", sheet.name));
            self.squad.push(Member { settled: character.clone(), character });
        }
    }

    /// The next battle, with the squad as it is.
    pub fn battle(&self) -> Result<LevelFile, String> {
        let file = self.written_battle().ok_or("the campaign is over")?;
        let cast = |(sheet, text): (&Sheet, String)| {
            self.member(&sheet.id).filter(|_| sheet.side == SideId(0)).map_or(text, |member| {
                written_as(&WrittenUnit {
                    side: Some(file.level.sides[0].clone()),
                    at: Some(sheet.at),
                    items: Some(sheet.items.clone()).filter(|items| !items.is_empty()),
                    ..member.character.0.clone()
                })
            })
        };
        restaged(&file, &unit_texts(&file).map(cast).collect::<Vec<_>>(), &[])
    }

    /// Spends the points of those in the next battle as that battle was balanced for.
    pub fn spend_as_advised(&mut self) {
        let Some(file) = self.written_battle() else { return };
        for member in &mut self.squad {
            if let Some(sheet) = file.level.units.iter().find(|sheet| sheet.id == member.id()) {
                member.grow_towards(&sheet.powers);
            }
        }
    }

    /// Goes to camp from the battle that `all` shows. After anything but a win, the squad rests a night and can try again.
    pub fn conclude(&mut self, all: &View) {
        let Some(chapter) = self.chapter() else { return };
        let (has_won, library) =
            (all.turn.outcome == Some(Outcome::Victory(SideId(0))), Library::shipped());
        self.news = vec![if has_won {
            chapter.after.clone()
        } else {
            "The squad falls back, to rest and try again.".into()
        }];
        for unit in all.units.iter().filter(|unit| unit.side() == SideId(0)) {
            for member in self.squad.iter_mut().filter(|member| member.id() == unit.identity.id) {
                member.come_back_as(unit);
            }
            for power in unit
                .career
                .studied
                .iter()
                .filter_map(|&id| library.find(&all.library().power(id).id))
                .map(|id| library.power(id))
            {
                // What one has seen, it shows the rest.
                let learners = self
                    .squad
                    .iter_mut()
                    .map(|member| member.character.study(power))
                    .filter(|&is_new| is_new)
                    .count();
                self.news.extend((learners == self.squad.len()).then(|| {
                    format!(
                        "The squad has seen {}, a Rare {} skill, and can now learn it.",
                        power.name,
                        power.school()
                    )
                }));
            }
        }
        self.seed += 1;
        self.rest(if has_won { chapter.rest } else { library.house.full_rest });
        if has_won {
            self.won.push(chapter.level.clone());
        }
        for member in &mut self.squad {
            if has_won
                && chapter.levels_up
                && let Ok(risen) = member.character.amended(CharacterChange::Level(1))
            {
                member.character = risen;
            }
            member.settled = member.character.clone();
        }
        self.news.extend(
            self.squad
                .first()
                .filter(|_| has_won && chapter.levels_up)
                .map(|member| format!("Everyone reaches level {}.", member.character.level())),
        );
        self.enlist();
    }

    /// The squad is put on a map of its own, so that the rules do the resting.
    fn rest(&mut self, time: Rounds) {
        let placed = |(x, member): (i32, &Member)| {
            written_as(&WrittenUnit {
                side: Some("camp".into()),
                at: Some(Cell::new(x, 0)),
                ..member.character.0.clone()
            })
        };
        let units: Vec<String> = (0..).zip(&self.squad).map(placed).collect();
        let Ok(camp) = Level::read(&Source::new(
            "camp",
            format!("(map: [{:?}], units: [{}])", ".".repeat(units.len()), units.join(", ")),
        )) else {
            return;
        };
        let mut battle = Battle::start(&camp, self.seed).0;
        if battle
            .submit(Viewer::All, Command::Edit(Edit::PassTime { rounds: time, resting: true }))
            .is_ok()
        {
            for (member, unit) in self.squad.iter_mut().zip(&battle.view(Viewer::All).units) {
                member.come_back_as(unit);
            }
            let note = if time < camp.library.house.full_rest {
                ", which brings back some psi but no HP"
            } else {
                ""
            };
            self.news.push(format!("The squad rests for {time}{note}."));
        }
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
