//! Powers and items that help: boosts, barriers, healing and senses.

use super::{Mind, Worth, cache::Tool, forecast::Forecast};
use crate::{
    content::{
        AreaSpec, Effect, Focus, Gift, Mode, Period, Psi, Rounds, Sense, Targeting, Time,
        Whereabouts,
    },
    grid::{Cell, Cover, Length},
    rules::{
        ALOFT, Aim, Command, Load, Means, Object, Target, ThingId, UnitId, UnitView, Usage, View,
    },
};

/// What a way of looking for an enemy that nobody has found is worth.
const SEARCH: Worth = 140;

impl Mind<'_> {
    /// The best help that takes `time` or less, with its worth, if any is worth more than `floor`.
    pub(super) fn best_support(&self, time: Time, mut floor: Worth) -> Option<(Worth, Command)> {
        let mut best = None;
        self.each_support(time, &mut floor, |worth, command, floor| {
            (*floor, best) = (worth, Some((worth, command)))
        });
        best
    }

    /// Shows `found` each help that is worth more than `floor`, which it may raise.
    pub(super) fn each_support(
        &self,
        time: Time,
        floor: &mut Worth,
        mut found: impl FnMut(Worth, Command, &mut Worth),
    ) {
        let view = self.view;
        if let Some((worth, command)) = (time == Time::Action)
            .then(|| self.best_dissipation(*floor))
            .flatten()
            .filter(|(worth, _)| worth > floor)
        {
            found(worth, command, floor);
        }
        // A minor power would take the action instead, once the minor action is spent.
        let fits = |taken: Time| {
            time != Time::Minor
                || taken == Time::Free
                || (taken == Time::Minor && !view.turn.budget.minor_spent)
        };
        for tool @ Tool { means, mode, .. } in &self.kit.helpful {
            if !fits(mode.time_on(true))
                || self.would_distract(mode)
                || view.check_means(self.me, *means, false).is_err()
            {
                continue;
            }
            let most = self.most_extra(tool);
            for plain in self.helpful_usages(tool, *floor, fits(mode.time)) {
                for extra in [0].into_iter().chain((most > 0).then_some(most)) {
                    let command = Command::Use(Usage { extra, ..plain.clone() });
                    let Ok(Some(aim)) = view.check(&command) else { continue };
                    let is_timely = fits(mode.time_on(aim.target == Some(self.me.id)));
                    let worth = is_timely.then(|| {
                        self.support_worth(*means, mode, &aim)
                            - self.price(tool.cost + Psi::whole(extra))
                    });
                    if let Some(worth) = worth.filter(|worth| worth > floor) {
                        found(worth, command, floor);
                    }
                }
            }
        }
    }

    pub(super) fn takes_deep_focus(&self, command: &Command) -> bool {
        matches!(command, Command::Use(usage) if self.view.mode(self.me.id, usage.means).is_some_and(|(mode, _)| mode.focus >= Focus::C2))
    }

    fn helpful_usages(&self, tool: &Tool, floor: Worth, has_time_for_others: bool) -> Vec<Usage> {
        let (means, mode) = (tool.means, &tool.mode);
        let (view, plain) = (self.view, Usage::new(means, None));
        let at = |target: Target| Usage::new(means, Some(target));
        let with_items = |place: Whereabouts| {
            view.things_at(place).map(|item| Usage { item: Some(item), ..plain.clone() }).collect()
        };
        let friends = view
            .units
            .iter()
            .filter(|unit| unit.is_willing_for(self.me))
            .filter_map(UnitView::stands_at);
        match mode.target {
            Targeting::Caster if mode.has(|effect| *effect == Effect::Store) => {
                with_items(Whereabouts::Held(self.me.id))
            }
            Targeting::Caster if mode.has(|effect| *effect == Effect::Fetch) => {
                with_items(Whereabouts::Stored(self.me.id))
            }
            Targeting::Object => {
                let fetch = |thing: ThingId| Usage {
                    to: self.is_prize(thing).then_some(self.here.into()),
                    ..at(Target::Thing(thing))
                };
                (0..view.things.len())
                    .map(ThingId)
                    .filter(|&thing| self.is_prize(thing) || view.thing(thing).velocity.is_some())
                    .map(fetch)
                    .collect()
            }
            Targeting::Cell if mode.lasting().is_some() => {
                self.scouting_cells().into_iter().map(|cell| at(cell.into())).collect()
            }
            _ if mode.is_hostile() || mode.target.is_landing() => Vec::new(),
            Targeting::Caster => vec![plain],
            Targeting::Point if mode.takes_second_point() => self.wall_usages(&plain),
            _ => friends
                .filter(|&cell| {
                    (has_time_for_others || cell == self.here)
                        && tool.range.ranges(self.here, cell)
                        && self.might_shelter(tool, cell, floor)
                })
                .map(|cell| at(cell.into()))
                .collect(),
        }
    }

    /// While no enemy is known, some cells out of sight, the nearest to where they are sought first.
    pub(super) fn scouting_cells(&self) -> Vec<Cell> {
        if !self.enemies.is_empty() {
            return Vec::new();
        }
        let goal = self.approach().goals.first().copied().unwrap_or(self.here);
        let (view, map) = (self.view, self.view.map);
        let mut cells: Vec<Cell> = map
            .cells_around(self.here, 9)
            .filter(|&cell| map.has_footing(cell) && !view.watches(self.me.team(), cell))
            .collect();
        cells.sort_by_key(|&cell| map.table.millicells_apart(cell, goal));
        cells.into_iter().step_by(4).take(8).collect()
    }

    fn support_worth(&self, means: Means, mode: &Mode, aim: &Aim) -> Worth {
        let (view, searching) = (self.view, i64::from(self.enemies.is_empty()));
        let is_up = |target| {
            view.lasting.iter().any(|other| {
                Some(other.sustained.power) == means.power()
                    && (other.is_on(target)
                        || other.sensor.is_some_and(|sensor| {
                            other.sustained.caster == self.me.id
                                && sensor.only.is_none_or(|only| only == target)
                        }))
            })
        };
        if aim.target.is_some_and(is_up) {
            return 0;
        }
        let on_the_whole = Effect::flatten(&aim.effects).into_iter().map(|effect| match effect {
            Effect::Zone { soak: Some(soak), .. } => {
                self.shelter_worth(|at| aim.cells.contains(&at), *soak.at(aim.rank))
            }
            Effect::Zone { solid: Some(_), .. } | Effect::Zone { screens: true, .. } => {
                self.wall_worth(effect, &aim.cells)
            }
            Effect::Sense { what, link, .. } => self.sense_worth(
                (*what, (*link).into()),
                mode.range_at(aim.score),
                aim.target.filter(|&unit| unit != self.me.id),
            ),
            Effect::Scan { .. } => SEARCH / 3 * searching,
            Effect::Project => {
                SEARCH * 3 / 2
                    * searching
                    * i64::from(self.me.pool.left.halves() * 2 > self.me.pool.full.halves())
            }
            Effect::Store => 200 * i64::from(aim.item.is_some_and(|item| self.is_prize(item))),
            Effect::Fetch => {
                200 * i64::from(
                    aim.item
                        .is_some_and(|item| view.item_use(item).is_some() && !self.is_prize(item)),
                )
            }
            Effect::Share { draws } => aim.target.map_or(0, |other| {
                if *draws {
                    self.share_worth(view.unit(other), self.me)
                } else {
                    self.share_worth(self.me, view.unit(other))
                }
            }),
            Effect::Carry { .. } => self.catch_worth(aim),
            _ => 0,
        });
        let forecasts = Forecast::all(view, self.me, aim);
        let mending: Worth = forecasts
            .iter()
            .map(|forecast| {
                self.mending_worth(means, forecast) + self.swap_worth(forecast, aim.from)
            })
            .sum();
        on_the_whole.sum::<Worth>() + mending + self.boost_worth(means, mode, aim, &forecasts)
            - 150 * i64::from(aim.spends.is_some())
    }

    fn mending_worth(&self, means: Means, forecast: &Forecast) -> Worth {
        let unit = self.view.unit(forecast.unit);
        let may_heal =
            means.power().is_none_or(|power| unit.stamina.can_benefit(power, self.view.turn.round));
        let healed = forecast
            .healing
            .filter(|_| may_heal)
            .map_or(0, |healing| i64::from(healing.least + healing.most) * 40);
        healed
            + forecast
                .cures
                .iter()
                .map(|&condition| self.condition_harm(unit, condition) * 2)
                .sum::<Worth>()
    }

    fn boost_worth(&self, means: Means, mode: &Mode, aim: &Aim, forecasts: &[Forecast]) -> Worth {
        let (mut boosted, mut bearers) = (Vec::new(), Vec::new());
        for (unit, (attached, _), power) in forecasts
            .iter()
            .filter_map(|forecast| Some((forecast.unit, forecast.attach.as_ref()?, means.power()?)))
        {
            let bearer = self.view.unit(unit);
            let mut traits = bearer.traits.clone();
            attached.apply(self.view.library(), power, aim.rank, &mut traits);
            if !bearer.stamina.can_benefit(power, self.view.turn.round) {
                traits.temp_hp = bearer.traits.temp_hp;
            }
            boosted.push((unit, traits));
            // What only heals is let go of before its focus can cost anything.
            if !(attached.modifiers.is_empty()
                && attached.conditions.is_empty()
                && attached.gifts.is_empty()
                && attached.temp_hp == 0
                && attached.decoys == 0)
            {
                bearers.push(unit);
            }
        }
        if bearers.is_empty() {
            return 0;
        }
        let mut with: View = self.view.clone();
        for (unit, traits) in &boosted {
            let bearer = &mut with.units[unit.0];
            (bearer.traits, bearer.height) =
                (traits, bearer.height.max(if traits.can_float() { ALOFT } else { 0 }));
        }
        let me = &mut with.units[self.me.id.0];
        let hindrance = if me.traits.has(&Gift::Unfettered) { Focus::C0 } else { mode.focus };
        me.concentration.slots += mode.focus.slots();
        me.concentration.deepest = me.concentration.deepest.max(mode.focus);
        me.concentration.binding = me.concentration.binding.max(hindrance);
        // What is paid for by the minute, or costs an action, is meant for more than one round.
        let rounds = if mode.per == Period::Minute
            || mode.manifest.is_some_and(|manifest| {
                manifest.duration.is_none_or(|duration| duration >= Rounds::MINUTE)
            }) {
            3
        } else {
            1 + i64::from(mode.time == Time::Action)
        };
        self.gain(&with, &bearers) * rounds
    }

    /// `only` is the one unit that the sense would be open to.
    pub(super) fn sense_worth(
        &self,
        (what, link): (Sense, i64),
        range: Length,
        only: Option<UnitId>,
    ) -> Worth {
        let view = self.view;
        let reaches = |unit: &&UnitView| {
            unit.stands_at().is_some_and(|at| view.mind_reaches(self.me, at, unit.height, range))
        };
        let friends = view.units.iter().filter(|unit| {
            unit.id != self.me.id
                && !unit.opposes(self.me)
                && only.is_none_or(|only| only == unit.id)
        });
        let spots = self
            .enemies
            .iter()
            .any(|enemy| enemy.at.is_some_and(|at| view.sees_occupant(self.me, at)));
        // Each point on an attack turns about one miss in twelve into a hit.
        let linked: Worth = friends
            .filter(reaches)
            .map(|friend| self.menace(friend))
            .filter(|menace| spots && menace.is_attack)
            .map(|menace| menace.per_turn * link / 9)
            .sum();
        let covered = self.enemies.iter().copied().filter(reaches).any(|enemy| {
            !enemy.is_seen() || enemy.at.is_some_and(|at| view.cover(self.here, at) != Cover::None)
        });
        let piercing =
            if what == Sense::Sight && covered { self.menace(self.me).per_turn / 5 } else { 0 };
        linked + piercing + if self.enemies.is_empty() && only.is_none() { SEARCH } else { 0 }
    }

    /// Psi is worth more to a friend who has run out than to one who has plenty.
    fn share_worth(&self, giver: &UnitView, taker: &UnitView) -> Worth {
        let has_plenty = giver.pool.left.halves() * 2 > giver.pool.full.halves();
        let is_dry = taker.pool.left < Psi::points(3) && taker.pool.left < taker.pool.full;
        i64::from(has_plenty && is_dry)
            * 60
            * i64::from(giver.powers.highest_talent().max(taker.powers.highest_talent()))
    }

    /// Fetching a prize, or catching a prop that is rolling at a friend.
    fn catch_worth(&self, aim: &Aim) -> Worth {
        let Some(Object::Load(Load::Thing(id))) = aim.object else { return 0 };
        let thing = self.view.thing(id);
        let Some((at, velocity)) = thing.at().zip(thing.velocity) else {
            return 400 * i64::from(self.is_prize(id));
        };
        let ahead = std::iter::successors(Some(at), |cell| Some(cell.step(velocity.direction)))
            .take_while(|&cell| self.view.map.has_room(cell));
        let hit = ahead.filter_map(|cell| self.view.standing_at(cell)).next();
        hit.map_or(0, |unit| -self.signed(unit, 350 * velocity.speed.count_of(Length::feet(10))))
    }

    /// False for a dome that does nothing but soak, and that could not be worth `floor` around `middle`.
    fn might_shelter(&self, tool: &Tool, middle: Cell, floor: Worth) -> bool {
        let (Some(AreaSpec::Dome(radius)), [Effect::Zone { soak: Some(soak), .. }], None) =
            (&tool.mode.area, &*tool.mode.effects, tool.mode.manifest)
        else {
            return true;
        };
        let (radius, floor) =
            (self.view.map.table.reach(*radius.at(tool.score)), floor + self.price(tool.cost));
        let stopped = self
            .enemies
            .iter()
            .map(|enemy| self.menace(enemy))
            .filter(|menace| menace.barriers_stop_it);
        stopped.map(|menace| menace.per_turn).sum::<Worth>() / 2 > floor
            && self.shelter_worth(|at| radius.holds(middle.into(), at.into()), *soak.at(tool.score))
                > floor
    }

    /// One round behind a barrier, which also shuts in the friends who have yet to act.
    fn shelter_worth(&self, holds: impl Fn(Cell) -> bool, soak: i32) -> Worth {
        let inside = |unit: &&UnitView| unit.stands_at().is_some_and(&holds);
        let outside = self
            .enemies
            .iter()
            .filter(|enemy| !inside(enemy) && self.menace(enemy).barriers_stop_it);
        let friends =
            || self.view.units.iter().filter(inside).filter(|unit| !unit.opposes(self.me));
        let threat = |enemy: &&UnitView| {
            let threat = self.threat(enemy)?;
            friends().filter_map(|friend| Some(threat.at(friend.at?))).max()
        };
        let spared = outside.filter_map(threat).sum::<Worth>().min(i64::from(soak) * 100);
        let hindered = friends()
            .filter(|friend| friend.id != self.me.id)
            .map(|friend| self.menace(friend).per_turn);
        spared / 2 - hindered.sum::<Worth>()
    }
}
