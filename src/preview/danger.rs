//! Where each enemy could strike in its next turn, by all that is known of it.

use std::collections::BTreeMap;

use super::traits_next_turn;
use crate::{
    content::{Effect, Focus, Mode, Score, Targeting, Time},
    grid::{Cell, Cover, Footprint, Length, Spot},
    rules::{
        Budget, KnockbackEnd, Means, Traits, UnitId, UnitOrThing, UnitView, View, cover, knockback,
        pace, senses, teleports, usage,
    },
};

/// How soon an enemy could strike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ThreatLevel {
    OutOfReach,
    /// Nothing that is known would reach, but it may have powers that it has not shown, or be elsewhere by now.
    Unknown,
    AfterMoving,
    InRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnemyThreat {
    pub unit: UnitId,
    pub place: Footprint,
    /// `place` is only where it was last known to be.
    pub is_remembered: bool,
    pub is_seen: bool,
    /// The cover that the cell gives against it.
    pub cover: Cover,
    pub threat: ThreatLevel,
    pub can_push_into_pit: bool,
}

/// The threats to one unit. They are worked out once, and then looked up for any cell.
#[derive(Clone, Debug)]
pub struct Danger {
    unit: UnitId,
    enemies: Vec<Enemy>,
    /// Of each unit, by its next turn.
    traits: Vec<Traits>,
}

#[derive(Clone, Debug)]
struct Enemy {
    id: UnitId,
    at: Cell,
    /// Where its top left could be when it acts, each with the deepest focus that it could then start.
    places: Vec<(Cell, Focus)>,
    attacks: Vec<Means>,
}

impl Danger {
    /// To `unit`, from each enemy whose place is known or remembered.
    pub fn to(view: &View, unit: UnitId) -> Self {
        // The unit will have moved, so it is in nobody's way.
        let traits = traits_next_turn(view);
        let mut later = next_turn(view, &traits, unit, None);
        let enemies: Vec<_> = later
            .enemies_of(unit)
            .filter_map(|enemy| Some((enemy.id, enemy.stands_at()?)))
            .collect();
        let enemies = enemies.into_iter().map(|(id, at)| Enemy::of(&mut later, id, at)).collect();
        drop(later);
        Self { unit, enemies, traits }
    }

    /// One for each enemy, with the unit's top left in `cell`.
    pub fn at(&self, view: &View, cell: Cell) -> Vec<EnemyThreat> {
        let there = next_turn(view, &self.traits, self.unit, Some(cell));
        let (own, target) = (there.unit(self.unit), view.unit(self.unit).body.size.at(cell));
        let threat_of = |enemy: &Enemy| {
            let other = there.unit(enemy.id);
            let threat = match enemy.strikes(&there, target).next() {
                Some(_) if enemy.strikes(&there, target).any(|(from, ..)| from == enemy.at) => {
                    ThreatLevel::InRange
                }
                Some(_) => ThreatLevel::AfterMoving,
                None if may_surprise(view, view.unit(enemy.id), other.can_act()) => {
                    ThreatLevel::Unknown
                }
                None => ThreatLevel::OutOfReach,
            };
            EnemyThreat {
                unit: enemy.id,
                place: other.body.size.at(enemy.at),
                is_remembered: view.unit(enemy.id).at.is_none(),
                is_seen: senses::sees_unit(&there, own, other),
                cover: cover::of_unit(&there, other, own),
                threat,
                can_push_into_pit: enemy.can_push_into_pit(&there, own),
            }
        };
        self.enemies.iter().map(threat_of).collect()
    }

    /// Those of `cells` from which some enemy could push the unit into a pit.
    pub fn brinks(&self, view: &View, cells: &[Cell]) -> Vec<Cell> {
        let mut there = next_turn(view, &self.traits, self.unit, None);
        let is_a_brink = |&cell: &Cell| {
            there.units[self.unit.0].at = Some(cell);
            self.enemies.iter().any(|enemy| enemy.can_push_into_pit(&there, there.unit(self.unit)))
        };
        cells.iter().copied().filter(is_a_brink).collect()
    }

    /// The cells in which one enemy could strike someone, up to `farthest` steps from it.
    pub fn threatened_by(&self, view: &View, enemy: UnitId, farthest: i64) -> Vec<Cell> {
        let Some(enemy) = self.enemies.iter().find(|own| own.id == enemy) else {
            return Vec::new();
        };
        let later = next_turn(view, &self.traits, self.unit, None);
        let cells =
            view.map.cells_around(enemy.at, farthest).filter(|&cell| view.map.has_footing(cell));
        cells.filter(|&cell| enemy.strikes(&later, cell.into()).next().is_some()).collect()
    }
}

/// With a whole turn's budget, `unit` in `place`, and its enemies where they were last known to be.
fn next_turn<'a>(
    view: &View<'a>,
    traits: &'a [Traits],
    unit: UnitId,
    place: Option<Cell>,
) -> View<'a> {
    let mut later = view.clone();
    later.turn.to_mut().budget = Budget::default();
    for (other, traits) in later.units.iter_mut().zip(traits) {
        other.traits = traits;
    }
    let team = view.unit(unit).team();
    for enemy in view
        .units
        .iter()
        .filter(|other| other.team() != team && other.at.is_none() && other.stands())
    {
        later.units[enemy.id.0].at = enemy.sighting.place;
    }
    later.units[unit.0].at = place;
    later
}

/// Whether a unit in sight may have powers that it has not shown.
pub fn may_hide_powers(unit: &UnitView) -> bool {
    !unit.is_read() && (unit.pool.full.halves() > 0 || !unit.powers.skills.is_empty())
}

fn may_surprise(view: &View, enemy: &UnitView, will_act: bool) -> bool {
    !view.commands(enemy.id)
        && !enemy.is_read()
        && (!enemy.is_seen() || (may_hide_powers(enemy) && will_act))
}

impl Enemy {
    fn of(view: &mut View, id: UnitId, at: Cell) -> Self {
        let enemy = view.unit(id).clone();
        // The psi of one that is not seen is not known.
        let can_pay = |means, usable| {
            !enemy.is_seen() || usage::least_cost(&enemy, means, usable) <= enemy.pool.left
        };
        let modes: Vec<(Means, (&Mode, Score))> = view
            .means_of(id)
            .filter_map(|means| Some((means, view.mode(id, means)?)))
            .filter(|&(means, usable)| enemy.can_act() && can_pay(means, usable))
            .collect();
        let hops: Vec<(&Mode, Score)> = modes
            .iter()
            .map(|&(_, usable)| usable)
            .filter(|(mode, _)| {
                mode.target == Targeting::Landing && matches!(mode.time, Time::Minor | Time::Free)
            })
            .collect();
        let mut places = BTreeMap::new();
        let mut add = |cell: Cell, focus: Focus| {
            let deepest = places.entry(cell).or_insert(focus);
            *deepest = focus.max(*deepest);
        };
        for (cell, focus) in walks_from(view, id, at) {
            add(cell, focus);
            for landing in landings(view, id, cell, &hops) {
                add(landing, focus.min(Focus::C2));
            }
        }
        for landing in landings(view, id, at, &hops) {
            for (cell, focus) in walks_from(view, id, landing) {
                add(cell, focus.min(Focus::C2));
            }
        }
        view.units[id.0].at = Some(at);
        let attacks = modes
            .iter()
            .filter(|(_, (mode, _))| mode.is_hostile())
            .map(|&(means, _)| means)
            .collect();
        Self { id, at, places: places.into_iter().collect(), attacks }
    }

    /// Each place and mode with which it could strike a body.
    fn strikes<'s>(
        &'s self,
        view: &'s View,
        target: Footprint,
    ) -> impl Iterator<Item = (Cell, &'s Mode, Score)> {
        let (map, size) = (view.map, view.unit(self.id).body.size);
        let modes = self.attacks.iter().filter_map(|&means| view.mode(self.id, means));
        modes.flat_map(move |(mode, score)| {
            let reach = mode.reach(score);
            let is_open = move |(from, to): (Cell, Cell)| {
                if reach == Length::ZERO {
                    map.can_touch(from, to)
                } else {
                    map.wall_cover(from, to) != Cover::Total
                }
            };
            let strikes = move |&&(from, focus): &&(Cell, Focus)| {
                let body = size.at(from);
                let (nearest, cell) = body.nearest_pair(target);
                mode.focus <= focus
                    && !body.overlaps(target)
                    && map.grid.in_range(nearest, cell.into(), reach)
                    && body.pairs(target).any(is_open)
            };
            self.places.iter().filter(strikes).map(move |&(from, _)| (from, mode, score))
        })
    }

    fn can_push_into_pit(&self, view: &View, unit: &UnitView) -> bool {
        /// No push is taken to go farther, in cells.
        const FARTHEST: u32 = 12;
        let (enemy, Some(target)) = (view.unit(self.id), unit.footprint()) else { return false };
        if view.map.pits_around(target.first, FARTHEST).next().is_none() {
            return false;
        }
        let falls = |distance: Length, origin: Spot, from: Cell, pulls: bool| {
            knockback::of(view, UnitOrThing::Unit(unit.id), distance, (origin, from), pulls)
                .is_some_and(|(_, knockback)| {
                    knockback::trace(view, knockback).1 == KnockbackEnd::Pit
                })
        };
        let by_hand = |(from, mode, _): (Cell, &Mode, Score)| {
            let (own, _) = enemy.body.size.at(from).nearest_pair(target);
            mode.range.is_none()
                && enemy.body.size.across >= unit.body.size.across
                && own.touches(target.nearest_to(own))
                && falls(Length::ZERO, own.into(), own, false)
        };
        let by_power = |(from, mode, score): (Cell, &Mode, Score)| {
            let Some(push @ (Effect::Push(distance) | Effect::Pull(distance))) =
                Effect::find(&mode.effects, &|effect| {
                    matches!(effect, Effect::Push(_) | Effect::Pull(_))
                })
            else {
                return false;
            };
            let falls_from = |origin: Cell| {
                falls(*distance.at(score), origin.into(), from, matches!(push, Effect::Pull(_)))
            };
            match mode
                .shape(score, 0)
                .filter(|shape| shape.is_centred() && mode.target == Targeting::Point)
            {
                // A burst can be put on any side of its victim that is in range.
                Some(shape) => view
                    .map
                    .cells_around(
                        target.middle_cell(),
                        view.map.grid.cells_in(shape.length()).min(3),
                    )
                    .filter(|&origin| {
                        view.map.grid.in_range(
                            origin,
                            target.nearest_to(origin).into(),
                            shape.length(),
                        )
                    })
                    .filter(|&origin| {
                        view.map.grid.in_range(from, origin.into(), mode.range_at(score))
                    })
                    .any(|origin| view.map.has_room(origin) && falls_from(origin)),
                None => falls_from(from),
            }
        };
        self.strikes(view, target).any(|strike| by_hand(strike) || by_power(strike))
    }
}

/// Each cell that a unit could walk to from `start`, with the deepest focus that it could then start.
fn walks_from(view: &mut View, unit: UnitId, start: Cell) -> Vec<(Cell, Focus)> {
    view.units[unit.0].at = Some(start);
    let (walks, half) = (pace::walks(view, view.unit(unit)), view.unit(unit).speed().half());
    let focus = |cell: Cell| match walks.travel_to(cell) {
        _ if cell == start => Focus::C3,
        Some(walk) if view.map.grid.affords(walk, half) => Focus::C2,
        _ => Focus::C1,
    };
    walks.reached().iter().map(|&cell| (cell, focus(cell))).collect()
}

fn landings(view: &mut View, unit: UnitId, from: Cell, hops: &[(&Mode, Score)]) -> Vec<Cell> {
    /// In cells.
    const FARTHEST: i64 = 10;
    view.units[unit.0].at = Some(from);
    let (view, grid) = (&*view, view.map.grid);
    let of_hop = |&(mode, score): &(&Mode, Score)| {
        let range = mode.range_at(score);
        let near = view.map.cells_around(from, grid.cells_in(range).min(FARTHEST));
        near.filter(|&cell| {
            grid.in_range(from, cell.into(), range)
                && teleports::check_landing(view, view.unit(unit), mode, cell).is_ok()
        })
        .collect::<Vec<_>>()
    };
    hops.iter().flat_map(of_hop).collect()
}
