//! What the player has in hand: the chosen weapon or power, the cursor, and what they add up to.

use std::collections::{BTreeMap, VecDeque};

use bevy::math::Vec2;

use super::{
    click_preview::ClickPreview,
    finder::Finder,
    placing::covered,
    reaction_settings::ReactionSetting,
    threats::Threats,
    tool::{Cursor, Tool, is_another_at, shovable},
};
use crate::{
    art::{cell_under, centre},
    client::{
        keys::Action,
        playback::{Subject, known_place},
    },
    content::Targeting,
    grid::{Cell, Footprint, Shape, Size},
    preview::{AttackPlan, Odds},
    rules::{
        Command, Means, Placed, Refusal, UNDOING_RANGE, UnitId, UnitView, Usage, View, aiming,
        counters, pace, senses,
    },
};

/// How many buttons the power bar shows at once.
pub const PAGE: usize = 7;
/// Reach is not lit beyond this many cells.
const FARTHEST_SHOWN: i64 = 40;

#[derive(Default)]
pub struct Selection {
    pub tool: Tool,
    pub page: usize,
    pub reaction_settings: BTreeMap<UnitId, ReactionSetting>,
    /// The mode that each unit last used each power in.
    pub favourites: Vec<(UnitId, Means)>,
    /// In cells, from the map's top left.
    pub cursor: Option<Vec2>,
    /// The keys moved the cursor last, so it stays put when the mouse is elsewhere.
    pub by_keys: bool,
    pub at_corners: bool,
    /// Why the last thing tried was refused.
    pub complaint: Option<String>,
    /// The command that waits to be given again, and why.
    pub warned: Option<(Command, String)>,
    /// Where the unit can walk, or what is in range.
    pub reach: Vec<Cell>,
    /// Those of the cells that it can walk to from which an enemy could push it into a pit.
    pub brinks: Vec<Cell>,
    /// The cells that the enemy under the cursor threatens.
    pub threatened: Vec<Cell>,
    pub preview: ClickPreview,
    /// The attack that is to follow the walk that has been ordered.
    pub plan: Option<AttackPlan>,
    /// Keys that were pressed during an animation.
    pub early_keys: VecDeque<Action>,
    /// The last turn ended by itself, and the player has given no command since.
    pub follows_spent_turn: bool,
    threats: Option<Threats>,
    far_ways: Finder<Cell, Result<Vec<Cell>, Refusal>>,
    /// The unit and tool that `reach` was worked out for.
    reach_for: Option<(UnitId, Tool)>,
    preview_for: Option<(Option<Vec2>, bool)>,
    /// With whether a walk comes first.
    odds: Finder<(Command, bool), [Odds; 2]>,
}

impl Selection {
    pub fn cell(&self) -> Option<Cell> {
        self.cursor.map(cell_under)
    }

    pub fn reaction_setting(&self, unit: UnitId) -> ReactionSetting {
        self.reaction_settings.get(&unit).copied().unwrap_or_default()
    }

    pub fn usage(&self) -> Option<&Usage> {
        if let Tool::Aim(usage) = &self.tool { Some(usage) } else { None }
    }

    /// The slots on the page of the power bar that shows, and how many pages there are.
    pub fn page_of(&self, slots: Vec<Means>) -> (Vec<Means>, usize) {
        let size = if slots.len() > PAGE { PAGE - 1 } else { PAGE };
        let pages = slots.len().div_ceil(size).max(1);
        (slots.into_iter().skip(self.page % pages * size).take(size).collect(), pages)
    }

    pub fn aim(&self) -> Option<Cursor> {
        self.cursor.map(|at| Cursor { at, aims_at_corners: self.at_corners })
    }

    /// Forgets a refusal or a warning, which was about something else.
    pub fn clear_complaints(&mut self) {
        (self.complaint, self.warned) = (None, None);
    }

    pub fn point_at(&mut self, cell: Cell) {
        // Just short of the middle, so that it rounds to the cell's own top left corner.
        (self.cursor, self.by_keys) = (Some(centre(cell) - Vec2::splat(0.01)), true);
    }

    /// Forgets all that was worked out from a fight that has since changed.
    pub fn reset(&mut self) {
        *self = Self {
            cursor: self.cursor,
            by_keys: self.by_keys,
            at_corners: self.at_corners,
            page: self.page,
            plan: self.plan.take(),
            follows_spent_turn: self.follows_spent_turn,
            early_keys: std::mem::take(&mut self.early_keys),
            reaction_settings: std::mem::take(&mut self.reaction_settings),
            favourites: std::mem::take(&mut self.favourites),
            ..Self::default()
        };
    }

    /// Whether anything has been worked out since the fight last changed.
    pub fn is_prepared(&self) -> bool {
        self.reach_for.is_some()
    }

    /// Works out the reach and the preview again, where what they depend on has changed.
    pub fn refresh(&mut self, view: &View, unit: UnitId) {
        if self
            .reach_for
            .as_ref()
            .is_none_or(|(held_by, tool)| (*held_by, tool) != (unit, &self.tool))
        {
            (self.reach_for, self.preview_for) = (Some((unit, self.tool.clone())), None);
            self.reach = self.find_reach(view, unit).unwrap_or_default();
        }
        // A sixth of a cell is fine enough to tell a cell's middle from a door at its edge.
        let place = self.cursor.map(|cursor| (cursor * 6.0).floor());
        if self.preview_for.replace((place, self.at_corners)) != Some((place, self.at_corners)) {
            let favourite = self
                .favourites
                .iter()
                .rev()
                .find(|(user, _)| *user == unit)
                .map(|&(_, means)| means);
            self.preview = ClickPreview::of(view, unit, &self.tool, self.aim(), favourite);
        }
        if let Some(command) = &self.preview.awaited
            && let Some(odds) =
                self.odds.find(&(command.clone(), self.preview.route.is_some()), || {
                    let queries = self.preview.queries(view);
                    || queries.map(Odds::of)
                })
        {
            self.preview.add_odds(view, unit, odds);
        }
    }

    /// Adds what enemies could do, and any long way, as those are found. Returns whether there is nothing more to wait for.
    pub fn look_ahead(&mut self, view: &View, unit: UnitId, subject: &Subject) -> bool {
        let is_there = |unit: &&UnitView| {
            known_place(unit).zip(self.cell()).is_some_and(|(place, cell)| place.holds(cell))
        };
        let is_walking = self.tool == Tool::Walk;
        let pointed = view.units.iter().find(is_there).filter(|_| is_walking);
        let threats = self.threats.get_or_insert_with(|| Threats::to(unit, subject));
        if let Some(goal) = self.preview.far_goal
            && let Some(way) = self.far_ways.find(&goal, || {
                let subject = subject.clone();
                move || pace::way_beyond_reach(&subject.view(), goal)
            })
        {
            self.preview.add_far_way(view, view.unit(unit), way);
        }
        let mut is_done = self.preview.awaited.is_none() && self.preview.far_goal.is_none();
        // `None` where there is nothing to ask, and `Some(None)` until the answer comes.
        let mut take = |answer: Option<Option<&Vec<Cell>>>| {
            is_done &= answer != Some(None);
            answer.flatten().cloned().unwrap_or_default()
        };
        self.brinks =
            take((is_walking && !view.unit(unit).is_large()).then(|| threats.brinks(&self.reach)));
        self.threatened =
            take(pointed.map(|enemy| threats.cells_threatened_by(enemy.id, FARTHEST_SHOWN)));
        if let Some((place, found @ None)) = &mut self.preview.outlook {
            *found = threats.at(place.first).cloned();
            is_done &= found.is_some();
        }
        is_done
    }

    fn find_reach(&self, view: &View, unit: UnitId) -> Option<Vec<Cell>> {
        let (actor, map) = (view.unit(unit), view.map);
        let (own, size) = (actor.footprint()?, actor.body.size);
        let from = own.first;
        let around = |origin: Cell, length| {
            map.cells_around(
                origin,
                map.grid.cells_in(length).clamp(1, FARTHEST_SHOWN) + i64::from(size.across) - 1,
            )
        };
        let usage = match &self.tool {
            Tool::Walk => {
                let mut places =
                    view.actor().ok().map(|_| pace::walks(view, actor).reached().to_vec())?;
                places.retain(|&cell| {
                    !size.is_large() || pace::check_vacant(view, actor, cell).is_ok()
                });
                // One lit cell stands for having nowhere to go.
                return Some(if places.len() > 1 { covered(size, places) } else { places });
            }
            Tool::Shove => {
                let bodies = shovable(view, unit)
                    .filter(|body| view.check(&Command::Shove(body.first)).is_ok());
                return Some(bodies.flat_map(Footprint::cells).collect());
            }
            Tool::Steer(effect) => {
                let lasting = view.effect(*effect)?;
                let load = lasting.carrying.and_then(|carrying| Placed::of(view, carrying.load));
                let (slams, places): (Vec<Cell>, Vec<Cell>) =
                    around(from, view.mode_of(lasting).range_at(lasting.sustained.score))
                        .filter(|&cell| view.check(&Command::Steer(*effect, cell.into())).is_ok())
                        .partition(|&cell| {
                            load.is_some_and(|load| is_another_at(view, load, cell))
                        });
                let places = covered(load.map_or(Size::ONE, |load| load.place.size()), places);
                return Some(covered(Size::ONE, places.into_iter().chain(slams)));
            }
            Tool::Dissipate(_) => {
                return Some(
                    around(from, UNDOING_RANGE)
                        .filter(|&cell| !counters::active_effects(view, cell).is_empty())
                        .collect(),
                );
            }
            Tool::Aim(usage) => usage,
        };
        let (mode, score) = view.mode(unit, usage.means)?;
        let first =
            usage.at.and_then(|at| aiming::locate(view, at).ok()).map(|spot| spot.point().cell());
        let (origin, length) = match (mode.shape(score, usage.extra), first) {
            (Some(Shape::Run(length)), Some(first)) => (first, length.less(map.grid.cell)),
            (Some(Shape::Cone(length, _) | Shape::Line(length, _)), _) => (from, length),
            (_, Some(_)) => return None,
            _ => (from, mode.range_at(score)),
        };
        let within = |&cell: &Cell| match mode.target {
            Targeting::Caster => {
                senses::mind_reaches(view, actor, cell, 0, length) && mode.range.is_some()
            }
            Targeting::Landing | Targeting::Remembered | Targeting::Cell => {
                aiming::aim(view, actor, &Usage { at: Some(cell.into()), ..usage.clone() }).is_ok()
            }
            _ => {
                let origin = if first.is_some() { origin } else { own.nearest_to(cell) };
                map.grid.in_range(origin, cell.into(), length)
                    && map.has_clear_path(origin.into(), cell.into())
            }
        };
        let cells = around(origin, length).filter(within);
        Some(if mode.target.is_landing() { covered(size, cells) } else { cells.collect() })
    }

    /// The cells that Tab goes through, nearest first: those that the tool in hand is meant for.
    pub fn targets(&self, view: &View, unit: UnitId) -> Vec<Cell> {
        let actor = view.unit(unit);
        let mode =
            self.usage().and_then(|usage| view.mode(unit, usage.means)).map(|(mode, _)| mode);
        let units = |hostile: bool| {
            view.units
                .iter()
                .filter(move |other| other.opposes(actor) == hostile)
                .filter_map(|other| other.filled())
                .map(|body| body.middle_cell())
        };
        let mut cells: Vec<Cell> = match mode {
            _ if matches!(self.tool, Tool::Dissipate(_)) => self.reach.clone(),
            _ if self.tool == Tool::Shove => {
                shovable(view, unit).map(Footprint::middle_cell).collect()
            }
            Some(mode) if mode.target == Targeting::Object => {
                let doors = view.map.doors().map(|door| view.map.door_middle(door).cell());
                let all = view
                    .things
                    .iter()
                    .filter_map(|thing| thing.at())
                    .chain(view.mechanisms.levers.iter().map(|lever| lever.at))
                    .chain(doors)
                    .chain(units(true));
                all.filter(|&cell| {
                    self.usage().is_some_and(|usage| {
                        aiming::aim(view, actor, &Usage { at: Some(cell.into()), ..usage.clone() })
                            .is_ok()
                    })
                })
                .collect()
            }
            Some(mode) if mode.target == Targeting::Friend => units(false).collect(),
            Some(mode) if !mode.is_hostile() && !mode.target.is_landing() => {
                units(true).chain(units(false)).collect()
            }
            _ => units(true).collect(),
        };
        cells.sort_by_key(|&cell| {
            (actor.at.map(|at| view.map.grid.millicells_apart(at, cell)), cell)
        });
        cells.dedup();
        cells
    }
}
