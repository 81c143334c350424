//! What can be done in camp.

use crate::{
    campaign::{CampChoice, Campaign, Speech},
    client::menus::{MenuAction, Shell},
    grid::Cell,
};

#[derive(Clone, Debug, PartialEq)]
pub enum CampAction {
    /// So many more lines of talk.
    Hear(usize),
    Choose(CampChoice),
    Bring(String),
    LeaveBehind(String),
    /// The hero whom the next click on the map places.
    Pick(String),
    /// Picks whoever is there, or else puts the picked hero there.
    Click(Cell),
    SpendAsAdvised,
}

impl From<CampAction> for MenuAction {
    fn from(action: CampAction) -> Self {
        Self::Camp(action)
    }
}

impl Shell {
    pub fn act_in_camp(&mut self, action: CampAction) -> Result<(), String> {
        let campaign = self.campaign.as_mut().ok_or("no campaign is under way")?;
        match action {
            CampAction::Hear(lines) => campaign.lines_heard += lines,
            CampAction::Choose(choice) => campaign.choice = choice,
            CampAction::Bring(id) => {
                campaign.bring(&id)?;
                self.picked = Some(id);
            }
            CampAction::LeaveBehind(id) => campaign.leave_behind(&id),
            CampAction::Pick(id) => self.picked = Some(id),
            CampAction::Click(cell) => {
                let there = campaign.party().into_iter().find(|&(_, at)| at == cell);
                match (self.picked.clone().filter(|id| campaign.goes(id)), there) {
                    (Some(id), _) => {
                        campaign.place(&id, cell)?;
                        self.picked = None;
                    }
                    (None, Some((id, _))) => self.picked = Some(id),
                    (None, None) => return Err("click a hero first, and then a cell".into()),
                }
            }
            CampAction::SpendAsAdvised => campaign.spend_as_advised(),
        }
        self.autosave(None);
        Ok(())
    }

    /// The lines of this camp's talk that are still to be read.
    pub fn unheard(&self) -> Vec<&'static Speech> {
        let unheard = |campaign: &Campaign| {
            campaign.camp_talk().into_iter().skip(campaign.lines_heard).collect()
        };
        self.campaign.as_ref().map(unheard).unwrap_or_default()
    }
}
