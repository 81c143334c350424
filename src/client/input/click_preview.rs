//! What a click at the cursor would do, worked out by the rules before it is made.

use bevy::math::Vec2;

use super::{
    hints::{
        CATCHES_EDGE, all_warnings, consequences, describe_catch, describe_object, refusal_words,
    },
    placing::place_over,
    route::Route,
    tool::{Cursor, Tool, command_for, is_another_at, takes_two_clicks},
};
use crate::{
    art::{cell_under, position},
    content::{AreaSpec, Targeting, Time, and_list},
    grid::{Cell, Door, Footprint},
    preview::{AttackPlan, EnemyThreat, Odds, Query, Victim, after_walk, forfeits},
    rules::{
        Aim, Command, EffectId, KnockbackEnd, Means, Obstruction, Placed, Refusal, Target, UnitId,
        UnitOrThing, UnitView, Usage, View, aiming, counters, ground, knockback, manifesting,
        overwatch, pace, shoving, teleports, usage,
    },
};

#[derive(Default)]
pub enum Click {
    #[default]
    Nothing,
    Refused(String),
    Command(Command),
    /// A walk, and then an attack.
    Attack(AttackPlan),
    /// Fixes the first of two points.
    Anchor(Cell),
}

#[derive(Default)]
pub struct ClickPreview {
    pub click: Click,
    /// What the click does, in words.
    pub hint: String,
    pub route: Option<Route>,
    pub door: Option<Door>,
    pub aim: Option<Aim>,
    pub victims: Vec<Victim>,
    /// Where units and props would end.
    pub arrivals: Vec<(UnitOrThing, Cell)>,
    /// The cells that the unit would end in, and how it would stand with each enemy there, once that is found.
    pub outlook: Option<(Footprint, Option<Vec<EnemyThreat>>)>,
    pub warnings: Vec<String>,
    /// The command whose odds have yet to give the victims their figures, and the warnings.
    pub awaited: Option<Command>,
    /// A cell beyond this turn's walk, to which the way has yet to be found.
    pub far_goal: Option<Cell>,
}

impl ClickPreview {
    pub fn of(
        view: &View,
        unit: UnitId,
        tool: &Tool,
        cursor: Option<Cursor>,
        favourite: Option<Means>,
    ) -> Self {
        let actor = view.unit(unit);
        if let Some(offer) = view.turn.offer.filter(|offer| offer.is_overwatch) {
            return Self::of_overwatch(
                view,
                actor,
                view.unit(offer.attacker),
                cursor.map(Cursor::cell),
            );
        }
        match (tool, cursor.filter(|cursor| view.map.contains(cursor.cell()))) {
            (Tool::Aim(usage), cursor) => {
                Self::of_aim(view, actor, usage, cursor).unwrap_or_default()
            }
            (Tool::Steer(effect), Some(cursor)) => Self::of_steer(view, actor, *effect, cursor.at),
            (Tool::Shove, Some(cursor)) => Self::of_shove(view, cursor.cell()),
            (&Tool::Dissipate(place), Some(cursor)) => {
                Self::of_dissipation(view, cursor.cell(), place)
            }
            (Tool::Walk, Some(cursor)) if view.turn.offer.is_none() => {
                match closed_door_at(view, cursor.at) {
                    Some(door) => Self::of_door(view, door),
                    None => Self::of_walk(view, actor, cursor.at, favourite),
                }
            }
            _ => Self::default(),
        }
    }

    /// What the odds are to be found for: the command, and any walk before it.
    pub fn queries(&self, view: &View) -> [Option<Query>; 2] {
        let Some(command) = &self.awaited else { return [None, None] };
        match &self.click {
            Click::Attack(plan) => [
                after_walk(view, &plan.walk).and_then(|after| Query::of_command(&after, command)),
                Query::of_command(view, &Command::Move(plan.walk.clone())),
            ],
            _ => [Query::of_command(view, command).or_else(|| Query::of_overwatch(view)), None],
        }
    }

    pub fn add_odds(&mut self, view: &View, unit: UnitId, [odds, of_walk]: &[Odds; 2]) {
        let Some(command) = self.awaited.take() else { return };
        let mut after = None;
        if let Click::Attack(plan) = &self.click {
            after = after_walk(view, &plan.walk);
            self.warnings = all_warnings(view, &Command::Move(plan.walk.clone()), of_walk);
        }
        let view = after.as_ref().unwrap_or(view);
        self.victims = Victim::all(view, view.unit(unit), self.aim.as_ref(), odds);
        self.warnings.extend(all_warnings(view, &command, odds));
        if let Command::Use(usage) = &command {
            let points = usage::points(view, view.unit(unit), usage).rounded_up();
            for victim in &mut self.victims {
                if manifesting::limit(view, view.unit(victim.unit)) < points {
                    victim.rule_out_counter();
                }
            }
        }
    }

    fn trying(view: &View, command: Result<Command, Refusal>, hint: String) -> Self {
        let checked = command.and_then(|command| view.check(&command).map(|aim| (command, aim)));
        match checked {
            Ok((command, aim)) => Self {
                awaited: Some(command.clone()),
                click: Click::Command(command),
                hint,
                aim,
                ..Self::default()
            },
            Err(refusal) => {
                Self { click: Click::Refused(refusal_words(view, refusal)), ..Self::default() }
            }
        }
    }

    fn of_dissipation(view: &View, at: Cell, place: usize) -> Self {
        let effects = counters::active_effects(view, at);
        let Some(effect) = effects.get(place % effects.len().max(1)) else {
            return Self::default();
        };
        let hint = format!(
            "Dissipate {} for {} psi.",
            view.library().power(effect.power).name,
            effect.points
        );
        Self::trying(
            view,
            Ok(Command::Dissipate { at, power: effect.power, spend: effect.points }),
            hint,
        )
    }

    fn of_door(view: &View, door: Door) -> Self {
        let command = Command::Door(door);
        let mut preview =
            Self::trying(view, Ok(command.clone()), "Open the door (minor action).".into());
        if matches!(view.check(&command), Err(Refusal::OutOfRange(_))) {
            preview.click = Click::Refused("a closed door; stand beside it to open it".into());
        }
        Self { door: Some(door), ..preview }
    }

    /// The odds show wherever the cursor is, but only a click on the walker fires.
    fn of_overwatch(view: &View, actor: &UnitView, walker: &UnitView, cell: Option<Cell>) -> Self {
        let command = Command::React(actor.id, overwatch::shot_at(walker.id));
        let preview = Self::trying(view, Ok(command), format!("Attack {}.", walker.name()));
        if cell.is_some_and(|cell| walker.fills(cell)) {
            preview
        } else {
            Self { click: Click::Nothing, ..preview }
        }
    }

    fn of_shove(view: &View, cell: Cell) -> Self {
        let mut preview = Self::trying(view, Ok(Command::Shove(cell)), String::new());
        let Ok(shove) = shoving::check_shove(view, cell) else { return preview };
        let (path, end) = knockback::trace(view, shove);
        let name = match shove.load {
            UnitOrThing::Unit(unit) => view.name_of(unit).into(),
            // The odds give the landings of units alone.
            UnitOrThing::Thing(prop) => {
                preview.arrivals.extend(path.last().map(|&cell| (shove.load, cell)));
                format!("the {}", view.thing(prop).name)
            }
        };
        preview.hint = match end {
            KnockbackEnd::Clear => format!("Shove {name} one cell."),
            KnockbackEnd::Pit => format!("Shove {name} into the pit."),
            KnockbackEnd::Stopped(Obstruction::Wall(_)) => {
                format!("Shove {name} against what is behind it. It will not move.")
            }
            KnockbackEnd::Stopped(Obstruction::Units(others)) => {
                let others: Vec<&str> = others.iter().map(|&other| view.name_of(other)).collect();
                format!("Shove {name} into {}.", and_list(&others))
            }
        };
        preview
    }

    fn of_attack(
        view: &View,
        actor: &UnitView,
        enemy: &UnitView,
        favourite: Option<Means>,
    ) -> Option<Self> {
        let plan = AttackPlan::against(view, enemy.id, favourite)?;
        let (after, means) =
            (after_walk(view, &plan.walk)?, view.means_name(actor.id, plan.attack.means));
        let mut preview = Self::of_use(&after, after.unit(actor.id), &plan.attack);
        let usable = view.mode(actor.id, plan.attack.means)?;
        let cost = usage::least_cost(actor, plan.attack.means, usable);
        let price = if cost.halves() > 0 { format!(", for {cost} psi") } else { String::new() };
        let words = format!("{} with {means}{price}.{}", enemy.name(), preview.hint);
        if plan.walk.is_empty() {
            preview.hint = format!("Attack {words}");
            return Some(preview);
        }
        let route = Route::new(view, actor, actor.at?, plan.walk.clone());
        preview.hint = format!("Walk {}, and attack {words}", route.length);
        preview.arrivals.push((UnitOrThing::Unit(actor.id), *plan.walk.last()?));
        Some(Self { click: Click::Attack(plan), route: Some(route), ..preview })
    }

    /// Its hint is only what the use would cost afterwards.
    fn of_use(view: &View, actor: &UnitView, usage: &Usage) -> Self {
        let mut preview =
            Self::trying(view, Ok(Command::Use(usage.clone())), consequences(view, actor, usage));
        preview.victims = Victim::all(view, actor, preview.aim.as_ref(), &Odds::NOTHING);
        preview
    }

    fn of_walk(view: &View, actor: &UnitView, cursor: Vec2, favourite: Option<Means>) -> Self {
        let (size, pointed) = (actor.body.size, cell_under(cursor));
        if let Some(other) = view.standing_at(pointed).filter(|other| other.id != actor.id) {
            if !other.opposes(actor) || view.turn.budget.action_spent {
                return Self::default();
            }
            let why = format!(
                "{} has no plain attack that would reach {} this turn",
                actor.name(),
                other.name()
            );
            return Self::of_attack(view, actor, other, favourite)
                .unwrap_or(Self { click: Click::Refused(why), ..Self::default() });
        }
        let goal = walk_goal(view, actor, cursor);
        let outlook = || (size.at(goal), None);
        if actor.at == Some(goal) {
            return Self { outlook: Some(outlook()), ..Self::default() };
        }
        let command = pace::move_in_reach(view, goal);
        let route = match (&command, actor.at) {
            (Ok(Command::Move(path)), Some(from)) => {
                Some(Route::new(view, actor, from, path.clone()))
            }
            _ => None,
        };
        let hint = route.as_ref().map_or(String::new(), |route| format!("Walk {}.", route.length));
        let outlook = command.is_ok().then(outlook);
        let arrivals = Vec::from_iter(
            (size.is_large() && route.is_some()).then_some((UnitOrThing::Unit(actor.id), goal)),
        );
        let lost = command.as_ref().ok().and_then(|command| forfeits(view, command));
        let warning = lost.map(|words| format!(" {words}")).unwrap_or_default();
        let mut far_goal = (command == Err(Refusal::TooFar)).then_some(goal);
        let is_refused = command.is_err() && !actor.is_aloft();
        let mut preview = Self::trying(view, command, hint + &warning);
        let no_floor = view.map.terrain(pointed).filter(|terrain| !terrain.has_footing());
        let misfits =
            size.is_large() && ground::check_room(view, Placed::unit_at(actor, goal)).is_err();
        let why = match no_floor.filter(|_| is_refused && (misfits || !size.is_large())) {
            Some(terrain) => Some(format!("nobody can stand in a {}", terrain.name())),
            None => misfits.then(|| format!("{} does not fit there", actor.name())),
        };
        if let Some(why) = why {
            (preview.click, far_goal) = (Click::Refused(why), None);
        }
        Self { route, outlook, arrivals, far_goal, ..preview }
    }

    pub fn add_far_way(&mut self, view: &View, actor: &UnitView, way: &Result<Vec<Cell>, Refusal>) {
        let Some((goal, from)) = self.far_goal.take().zip(actor.at) else { return };
        match way {
            Ok(cells) => {
                self.route = Some(Route::new(view, actor, from, cells.clone()));
                if actor.is_large() {
                    self.arrivals.push((UnitOrThing::Unit(actor.id), goal));
                }
            }
            &Err(refusal) => self.click = Click::Refused(refusal_words(view, refusal)),
        }
    }

    fn of_steer(view: &View, actor: &UnitView, effect: EffectId, cursor: Vec2) -> Self {
        let body = view.effect(effect).and_then(|power| Placed::of(view, power.carrying?.load));
        let goal = match body.filter(|&body| !is_another_at(view, body, cell_under(cursor))) {
            Some(body) => place_over(body.place.size(), cursor, |cell| {
                !is_another_at(view, body, cell)
                    && view.check(&Command::Steer(effect, cell.into())).is_ok()
            }),
            None => cell_under(cursor),
        };
        let mut preview =
            Self::trying(view, Ok(Command::Steer(effect, goal.into())), "Steer it here.".into());
        let Some(aim) = &preview.aim else { return preview };
        let (Some(haul), Some(body)) = (&aim.haul, body) else {
            preview.hint = describe_object(view, actor, aim).unwrap_or(preview.hint);
            return preview;
        };
        preview.hint = match haul.into {
            Some(other) if body.is_bulky(view) => {
                format!("Slam it into {}. That ends its steering this round.", view.name_of(other))
            }
            Some(other) if !view.unit(other).opposes(actor) => {
                format!("Hand it to {}.", view.name_of(other))
            }
            _ if body.at(goal).is_over_a_pit(view) => {
                let chance =
                    if matches!(body.load, UnitOrThing::Unit(_)) { CATCHES_EDGE } else { "" };
                format!("Hold it over the pit, and then Drop. {chance}")
            }
            _ => preview.hint,
        };
        let end = haul.path.last().filter(|_| body.place.is_large());
        preview.arrivals.extend(end.map(|&cell| (body.load, cell)));
        preview.route = Some(Route {
            size: body.place.size(),
            from: body.place.first,
            cells: haul.path.clone(),
            affordable: haul.path.len(),
            length: view.map.grid.cell.times(haul.path.len() as i64),
            burns: Vec::new(),
        });
        preview
    }

    /// `pointed` is `None` off the map.
    fn of_aim(
        view: &View,
        actor: &UnitView,
        held: &Usage,
        pointed: Option<Cursor>,
    ) -> Option<Self> {
        let (mode, _) = view.mode(actor.id, held.means)?;
        let cursor = pointed.map(|pointed| Target::Spot(pointed.spot(mode)));
        let anchors = takes_two_clicks(mode) && held.at.is_none();
        let usage = match mode.target {
            Targeting::Caster => held.clone(),
            target if target.is_landing() && actor.is_large() => {
                let landing = |cell: Cell| Usage { at: Some(cell.into()), ..held.clone() };
                let suits = |cell: Cell| aiming::aim(view, actor, &landing(cell)).is_ok();
                landing(place_over(actor.body.size, pointed?.at, suits))
            }
            // Any cell will do for the second point, while the first is being tried.
            _ if anchors && mode.needs_second_point() => Usage {
                at: Some(cursor?),
                to: view
                    .map
                    .doors()
                    .next()
                    .map_or(cursor, |door| Some(view.map.door_middle(door).cell().into())),
                ..held.clone()
            },
            _ if held.at.is_some() => Usage { to: Some(cursor?), ..held.clone() },
            _ => Usage { at: Some(cursor?), ..held.clone() },
        };
        let mut preview =
            Self::trying(view, Ok(command_for(view, actor.id, usage.clone())), String::new());
        let Some(aim) = &preview.aim else { return Some(preview) };

        if mode.target.is_landing() {
            preview.arrivals = [(UnitOrThing::Unit(actor.id), aim.cell().ok()?)]
                .into_iter()
                .chain(teleports::landing_cells(view, actor, aim, &aim.companions))
                .collect();
            preview.outlook = aim.cell().ok().map(|cell| (actor.body.size.at(cell), None));
        } else {
            preview.victims = Victim::all(view, actor, Some(aim), &Odds::NOTHING);
        }
        preview.hint =
            describe_object(view, actor, aim).unwrap_or_else(|| match (mode.target, aim.target) {
                (target, _) if target.is_landing() => "Teleport here.".into(),
                _ if aim.area.is_some() => describe_catch(view, actor, aim),
                (Targeting::Caster, _) => "Click the board to use it.".into(),
                (_, Some(target)) => format!("Use it on {}.", view.name_of(target)),
                (Targeting::Cell, None) => "Send it here.".into(),
                (_, None) => "Strike it. It is always hit.".into(),
            });
        if matches!(mode.area, Some(AreaSpec::Burst(_)))
            && mode.target == Targeting::Point
            && Some(Target::Spot(aim.at)) != cursor
        {
            preview.hint += " A wall is in the way, so it bursts on the near side.";
        }

        if let Time::Rounds(turns) = mode.time {
            preview.hint +=
                &format!(" It takes the action of {turns} turns, and is paid for in the last.");
        }
        if mode.manifest.is_some()
            && manifesting::difficulty(view, actor, usage::points(view, actor, &usage)).is_some()
        {
            preview.hint += " Conditions are difficult: it takes a check.";
        }
        preview.hint += &consequences(view, actor, &usage);
        if anchors {
            (preview.click, preview.hint) = (
                Click::Anchor(pointed?.cell()),
                "Click here first, and then choose the second point.".into(),
            );
        }
        Some(preview)
    }
}

/// Where the unit's top left would end. A place in reach comes before one that it only fits in.
fn walk_goal(view: &View, actor: &UnitView, cursor: Vec2) -> Cell {
    if !actor.is_large() {
        return cell_under(cursor);
    }
    let (size, walks) = (actor.body.size, pace::walks(view, actor));
    let fits = |cell: Cell| ground::check_room(view, Placed::unit_at(actor, cell)).is_ok();
    let is_in_reach = |cell: Cell| walks.travel_to(cell).is_some() && fits(cell);
    Some(place_over(size, cursor, is_in_reach))
        .filter(|&cell| is_in_reach(cell))
        .unwrap_or_else(|| place_over(size, cursor, fits))
}

/// A closed door that fills the cell under the cursor, or a thin one that the cursor is on.
fn closed_door_at(view: &View, cursor: Vec2) -> Option<Door> {
    let mut doors =
        view.map.doors_at(cell_under(cursor)).filter(|&door| view.map.is_open(door) == Some(false));
    doors.find(|&door| match door {
        Door::Cell(_) => true,
        Door::Thin(number) => {
            let segment = view.map.walls()[number].segment;
            let (from, to) = (position(segment.from), position(segment.to));
            let along =
                ((cursor - from).dot(to - from) / (to - from).length_squared()).clamp(0.0, 1.0);
            from.lerp(to, along).distance(cursor) < 0.2
        }
    })
}
