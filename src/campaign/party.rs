//! Who goes to the next battle, and where each starts.

use super::{Campaign, Chapter, PLAYER, restaged, unit_texts};
use crate::{
    content::{WrittenUnit, written_as},
    grid::Cell,
    storage::LevelFile,
};

impl Campaign {
    fn next_chapter(&self) -> Result<&'static Chapter, String> {
        self.chapter().ok_or("the campaign is over".into())
    }

    /// The ids and cells of those who go, in the order in which they act.
    pub fn party(&self) -> Vec<(String, Cell)> {
        let heroes = self.chapter().map_or(&[][..], Chapter::heroes);
        let advised = heroes.iter().filter_map(|hero| Some((hero.id().into(), hero.0.at?)));
        self.party.clone().unwrap_or_else(|| advised.collect())
    }

    pub fn goes(&self, id: &str) -> bool {
        self.party().iter().any(|(own, _)| own == id)
    }

    pub fn leave_behind(&mut self, id: &str) {
        self.party = Some(self.party().into_iter().filter(|(own, _)| own != id).collect());
    }

    /// It acts after those who are going already, and stands as near as it can to the last of them.
    pub fn bring(&mut self, id: &str) -> Result<(), String> {
        let (chapter, mut party) = (self.next_chapter()?, self.party());
        self.member(id).ok_or("there is no such member")?;
        if self.goes(id) {
            return Ok(());
        }
        let places = chapter.heroes().len();
        if party.len() >= places {
            return Err(format!("only {places} can go, so leave someone in camp first"));
        }
        let free = chapter.start_cells().into_iter();
        let cell = free
            .filter(|cell| party.iter().all(|(_, taken)| taken != cell))
            .min_by_key(|cell| party.last().map(|&(_, last)| cell.steps_to(last)))
            .ok_or("the starting area is full")?;
        party.push((id.into(), cell));
        self.party = Some(party);
        Ok(())
    }

    /// Whoever is in that cell changes places with it.
    pub fn place(&mut self, id: &str, cell: Cell) -> Result<(), String> {
        if !self.next_chapter()?.start_cells().contains(&cell) {
            return Err("that cell is outside the starting area".into());
        }
        let mut party = self.party();
        let &(_, from) = party.iter().find(|(own, _)| own == id).ok_or("that hero is not going")?;
        for (own, at) in &mut party {
            if own == id {
                *at = cell;
            } else if *at == cell {
                *at = from;
            }
        }
        self.party = Some(party);
        Ok(())
    }

    /// The next battle. The party shares out the supplies, and all of it acts before any enemy.
    pub fn battle(&self) -> Result<LevelFile, String> {
        let (chapter, mut morning) = (self.next_chapter()?, self.clone());
        morning.catch_up();
        let (morning, party, file) = (morning.in_the_morning(), self.party(), chapter.file());
        if party.is_empty() {
            return Err("nobody is going; choose someone first".into());
        }
        let heroes = party.iter().enumerate().filter_map(|(place, (id, cell))| {
            let share = morning.supplies.iter().skip(place).step_by(party.len());
            let unit = WrittenUnit {
                side: Some(file.level.sides[PLAYER.0].clone()),
                at: Some(*cell),
                items: Some(Vec::from_iter(share.cloned())).filter(|items| !items.is_empty()),
                never_dies: true,
                ..morning.member(id)?.character.0.clone()
            };
            Some((id.as_str(), written_as(&unit)))
        });
        let others = unit_texts(file)
            .filter(|(sheet, _)| chapter.heroes().iter().all(|hero| hero.id() != sheet.id))
            .map(|(sheet, text)| (sheet.id.as_str(), text));
        let (order, units): (Vec<&str>, Vec<String>) = heroes.chain(others).unzip();
        restaged(file, &units, &[("order", Some(&written_as(&order)))])
    }
}
