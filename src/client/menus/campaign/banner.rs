//! The strip over a campaign's battle, with its optional goal and what is said in it.

use std::collections::{BTreeSet, VecDeque};

use bevy_egui::egui::{Align, Area, Context, Frame, Layout, Margin, Rect, Ui, UiBuilder, vec2};

use super::talk::Speakers;
use crate::{
    campaign::{Chapter, GoalState, Speech, Talk},
    client::{
        fight::Fight,
        theme,
        widgets::{ButtonStyle, button, text},
    },
    content::sentence,
    rules::{UnitId, Viewer},
};

pub const HEIGHT: f32 = 58.0;
const GOAL_WIDTH: f32 = 310.0;

/// It follows the fight only once the board has caught up, so that it gives nothing away early.
#[derive(Default)]
pub struct Banner {
    /// Places among the battle's remarks.
    queued: BTreeSet<usize>,
    /// The first is shown.
    pub(in crate::client) lines: VecDeque<&'static Speech>,
    /// The round and the hero of the player's latest turn.
    turn: Option<(u32, UnitId)>,
    /// The line that is shown came part-way through that turn.
    is_late: bool,
    is_muted: bool,
    is_resumed: bool,
    /// How the optional goal stands, and its count.
    goal: Option<(GoalState, Option<(usize, usize)>)>,
    /// The session's revision when it was last looked at.
    revision: Option<u64>,
}

impl Banner {
    /// For a battle that has been loaded. What was due before then is not said again.
    pub fn resumed() -> Self {
        Self { is_resumed: true, ..Self::default() }
    }

    /// A line that is not clicked away stays for one whole turn of the player's.
    pub fn follow(&mut self, chapter: &'static Chapter, fight: &Fight) {
        let revision = Some(fight.session.revision());
        if !fight.is_told() || fight.replay.is_some() || self.revision == revision {
            return;
        }
        let all = fight.session.view(Viewer::All);
        let remarks = || Talk::of(chapter).during.iter().enumerate();
        if std::mem::replace(&mut self.revision, revision).is_none() && self.is_resumed {
            let said = remarks().filter(|(_, remark)| remark.is_due(chapter, &all));
            self.queued.extend(said.map(|(place, _)| place));
        }
        self.goal = Some((chapter.goal.state(&all), chapter.goal.count(&all)));
        let hero = fight.in_hand().filter(|&hero| all.turn.active() == Some(hero));
        if hero.is_none() && fight.outcome().is_none() {
            return;
        }
        let turn = hero.map(|hero| (all.turn.round, hero));
        let is_new_turn = std::mem::replace(&mut self.turn, turn) != turn;
        if is_new_turn && !std::mem::take(&mut self.is_late) {
            self.lines.pop_front();
        }
        self.is_late |= !is_new_turn && self.lines.is_empty();
        for (place, remark) in remarks() {
            if !self.is_muted && remark.is_due(chapter, &all) && self.queued.insert(place) {
                self.lines.push_back(&remark.1);
            }
        }
    }

    pub fn show(&mut self, context: &Context, strip: Rect, chapter: &Chapter, speakers: &Speakers) {
        let margin = Margin::symmetric(8, 3);
        Area::new("campaign".into()).fixed_pos(strip.min).fade_in(false).show(context, |ui| {
            Frame::new().fill(theme::PANEL).inner_margin(margin).show(ui, |ui| {
                let room = strip - margin;
                ui.set_min_size(room.size());
                let (talk, goal) = room.split_left_right_at_x(room.right() - GOAL_WIDTH);
                ui.scope_builder(UiBuilder::new().max_rect(goal), |ui| self.show_goal(ui, chapter));
                let from_the_right = Layout::right_to_left(Align::Center);
                let talk = UiBuilder::new().max_rect(talk.with_max_x(talk.right() - 16.0));
                ui.scope_builder(talk.layout(from_the_right), |ui| self.show_talk(ui, speakers));
            });
        });
    }

    fn show_goal(&self, ui: &mut Ui, chapter: &Chapter) {
        let Some((state, count)) = self.goal else { return };
        let (note, colour) = match state {
            GoalState::Open => ("Optional goal", theme::GOLD),
            GoalState::OnCourse if chapter.goal.stays_met() => {
                ("Optional goal: done. Now win the battle", theme::GOOD)
            }
            GoalState::OnCourse => ("Optional goal: kept so far", theme::GOOD),
            GoalState::Met => ("Optional goal: met", theme::GOOD),
            GoalState::Missed => ("Optional goal: missed", theme::HARM),
        };
        let count = count.map(|(done, needed)| format!(": {done} of {needed}")).unwrap_or_default();
        let goal = chapter.goal.describe(&chapter.file().level);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(text(note, 12.0, colour));
        ui.label(text(format!("{goal}{count}"), 14.0, theme::TEXT));
        ui.label(text(sentence(&format!("reward: {}", chapter.reward)), 12.0, theme::MUTED));
    }

    fn show_talk(&mut self, ui: &mut Ui, speakers: &Speakers) {
        let Some(&line) = self.lines.front() else { return };
        let mut press = |label| button(ui, vec2(64.0, 25.0), label, "", ButtonStyle::Plain);
        if press("Skip all").on_hover_text("No more talk in this battle").clicked() {
            self.lines.clear();
            self.is_muted = true;
        }
        if press("Go on").clicked() {
            self.lines.pop_front();
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            speakers.show_speech(ui, line, 50.0, 14.0)
        });
    }
}
