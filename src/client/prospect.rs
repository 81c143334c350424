//! What a click at the cursor would do, worked out by the rules before it is made.

use bevy_egui::egui::Pos2;

use super::{
    playback::point_position,
    tools::{Hand, Tool, cell_under, command_for},
};
use crate::{
    content::{AreaSpec, Effect, Targeting},
    dice::Odds,
    grid::{Cell, Cover, Door, Travel},
    preview::{Forecast, Landing, preview},
    rules::{Aim, Command, Means, Refusal, ShoveEnd, Target, UnitId, UnitView, Usage, View},
};

pub struct Route {
    pub from: Cell,
    pub cells: Vec<Cell>,
    /// How many of `cells` the movement left will pay for.
    pub affordable: usize,
    pub cost: String,
    /// The cells at which a hazard would act.
    pub burns: Vec<Cell>,
}

/// What is in store for one unit that is caught.
pub struct Victim {
    pub unit: UnitId,
    pub is_ally: bool,
    pub cover: Cover,
    /// A few characters, for the board.
    pub tag: String,
    /// The whole of it, for the side panel.
    pub lines: Vec<String>,
    pub landing: Option<Landing>,
}

#[derive(Default)]
pub enum Click {
    #[default]
    Nothing,
    Refused(String),
    Command(Command),
    /// Fixes the first end of a wall.
    Anchor(Cell),
}

#[derive(Default)]
pub struct Prospect {
    pub click: Click,
    /// What the click does, in words.
    pub hint: String,
    pub route: Option<Route>,
    pub door: Option<Door>,
    pub aim: Option<Aim>,
    pub victims: Vec<Victim>,
}

impl Prospect {
    pub fn of(view: &View, unit: UnitId, hand: &Hand) -> Self {
        let actor = view.unit(unit);
        match (hand.tool, hand.cursor.filter(|&cursor| view.map.contains(cell_under(cursor)))) {
            (Tool::Aim { means, first }, Some(_)) => {
                Self::of_aim(view, actor, means, first, hand).unwrap_or_default()
            }
            (Tool::Walk, Some(cursor)) if view.turn.offer.is_none() => {
                match closed_door_at(view, cursor) {
                    Some(door) => Self::of_door(view, door),
                    None => Self::of_walk(view, actor, cell_under(cursor)),
                }
            }
            _ => Self::default(),
        }
    }

    fn trying(view: &View, command: Result<Command, Refusal>, hint: String) -> Self {
        let checked = command.and_then(|command| view.check(&command).map(|aim| (command, aim)));
        match checked {
            Ok((command, aim)) => {
                Self { click: Click::Command(command), hint, aim, ..Self::default() }
            }
            Err(refusal) => Self { click: Click::Refused(refusal.to_string()), ..Self::default() },
        }
    }

    fn of_door(view: &View, door: Door) -> Self {
        let command = Command::Door(door);
        let mut prospect =
            Self::trying(view, Ok(command.clone()), "Open the door (minor action).".into());
        if matches!(view.check(&command), Err(Refusal::OutOfRange(_))) {
            prospect.click = Click::Refused("a closed door; stand beside it to open it".into());
        }
        Self { door: Some(door), ..prospect }
    }

    fn of_walk(view: &View, actor: &UnitView, goal: Cell) -> Self {
        if let Some(other) = view.standing_at(goal) {
            let advice =
                format!("to attack {}, first choose a weapon or power below", other.name());
            return if other.opposes(actor) {
                Self { click: Click::Refused(advice), ..Self::default() }
            } else {
                Self::default()
            };
        }
        let command = view.move_to(goal);
        let cells = match &command {
            Ok(Command::Move(path)) => Some(path.clone()),
            Err(Refusal::TooFar) => view.way_to(actor, goal),
            _ => None,
        };
        let route = cells.zip(actor.at).map(|(cells, from)| Route::new(view, actor, from, cells));
        let hint = route.as_ref().map_or(String::new(), |route| {
            let enemies = view.enemies_of(actor.id).filter_map(|enemy| enemy.at);
            let mut away = view.clone();
            away.units[actor.id.0].at = None;
            let cover = match enemies.map(|enemy| away.cover(enemy, goal)).min() {
                Some(Cover::Total) => " Total cover there.".into(),
                Some(Cover::None) => " No cover there.".into(),
                Some(cover) => format!(" At least {cover} there."),
                None => String::new(),
            };
            format!(
                "Walk {}.{}{cover}",
                route.cost,
                if route.burns.is_empty() { "" } else { " The way crosses a hazard!" }
            )
        });
        let lost = command.as_ref().ok().and_then(|command| forfeited(view, actor, command));
        let warning = lost
            .map(|name| format!(" After it, {name} cannot be used this turn."))
            .unwrap_or_default();
        let mut prospect = Self::trying(view, command, hint + &warning);
        if let Some(terrain) = view.map.terrain(goal).filter(|terrain| !terrain.has_footing()) {
            prospect.click = Click::Refused(format!("nobody can stand in a {}", terrain.name()));
        }
        Self { route, ..prospect }
    }

    fn of_aim(
        view: &View,
        actor: &UnitView,
        means: Means,
        first: Option<Cell>,
        hand: &Hand,
    ) -> Option<Self> {
        let (mode, score) = view.mode(actor.id, means)?;
        let cursor = Target::Spot(hand.spot(mode)?);
        let usage = match first {
            Some(first) => Usage { to: Some(cursor), ..Usage::new(means, Some(first.into())) },
            None => Usage::new(means, Some(cursor).filter(|_| mode.target != Targeting::Caster)),
        };
        let mut prospect =
            Self::trying(view, Ok(command_for(view, actor.id, usage)), String::new());
        let Some(aim) = &prospect.aim else { return Some(prospect) };
        if mode.target != Targeting::Landing {
            let forecasts = preview(view, actor, (mode, score), aim);
            prospect.victims =
                forecasts.iter().map(|forecast| Victim::new(view, actor, forecast)).collect();
        }
        let allies = prospect.victims.iter().filter(|victim| victim.is_ally).count();
        let enemies = prospect.victims.len() - allies;
        let count = |count: usize, one: &str, many: &str| {
            format!("{count} {}", if count == 1 { one } else { many })
        };
        prospect.hint = match (mode.target, aim.target) {
            (Targeting::Landing, _)
                if view.hazards_met(actor.id, None, hand.cell()?).next().is_some() =>
            {
                "Teleport here, into a hazard!".into()
            }
            (Targeting::Landing, _) => "Teleport here.".into(),
            _ if aim.is_area => format!(
                "Catches {} and {}.",
                count(enemies, "enemy", "enemies"),
                count(allies, "ally", "allies")
            ),
            (_, Some(target)) => format!("Use it on {}.", view.unit(target).name()),
            (_, None) => "Strike the barrier. It is always hit.".into(),
        };
        if matches!(mode.area, Some(AreaSpec::Burst(_))) && Target::Spot(aim.at) != cursor {
            prospect.hint += " A wall is in the way, so it bursts on the near side.";
        }
        if matches!(mode.area, Some(AreaSpec::Wall(_))) && first.is_none() {
            (prospect.click, prospect.hint) = (
                Click::Anchor(hand.cell()?),
                "Start the wall here, then choose its other end.".into(),
            );
        }
        Some(prospect)
    }
}

/// The name of a power that the unit could use now, but not after this move.
fn forfeited<'a>(view: &View<'a>, actor: &UnitView, command: &Command) -> Option<&'a str> {
    let Command::Move(path) = command else { return None };
    let mut after = view.clone();
    after.turn.to_mut().budget.walked = view.check_walk(actor, path).ok()?;
    let usable = |view: &View, means: Means| view.check_means(actor, means, false).is_ok();
    let lost =
        view.means_of(actor.id).find(|&means| usable(view, means) && !usable(&after, means))?;
    Some(&view.library().power(lost.power()?).name)
}

/// A closed door that fills the cell under the cursor, or a thin one that the cursor is on.
fn closed_door_at(view: &View, cursor: Pos2) -> Option<Door> {
    let mut doors =
        view.map.doors_at(cell_under(cursor)).filter(|&door| view.map.is_open(door) == Some(false));
    doors.find(|&door| match door {
        Door::Cell(_) => true,
        Door::Thin(number) => {
            let segment = view.map.walls()[number].segment;
            let (from, to) = (point_position(segment.from), point_position(segment.to));
            let along = ((cursor - from).dot(to - from) / (to - from).length_sq()).clamp(0.0, 1.0);
            from.lerp(to, along).distance(cursor) < 0.2
        }
    })
}

impl Route {
    fn new(view: &View, actor: &UnitView, from: Cell, cells: Vec<Cell>) -> Self {
        let table = &view.map.table;
        let (before, allowance) =
            (view.turn.budget.walked, view.allowance(actor).unwrap_or_default());
        let steps = || [from].into_iter().chain(cells.iter().copied()).zip(cells.iter().copied());
        let totals: Vec<Travel> = Vec::from_iter(steps().scan(before, |walked, (from, to)| {
            *walked = view.map.after_step(*walked, from, to);
            Some(*walked)
        }));
        Self {
            from,
            affordable: totals
                .iter()
                .take_while(|&&walked| table.affords(walked, allowance))
                .count(),
            cost: table.show(
                table.millicells(totals.last().copied().unwrap_or(before))
                    - table.millicells(before),
            ),
            burns: steps()
                .filter(|&(from, to)| view.hazards_met(actor.id, Some(from), to).next().is_some())
                .map(|(_, to)| to)
                .collect(),
            cells,
        }
    }
}

impl Victim {
    fn new(view: &View, actor: &UnitView, forecast: &Forecast) -> Self {
        let unit = view.unit(forecast.unit);
        let mut lines = Vec::new();
        let mut tag = Vec::new();
        if let Some(test) = &forecast.test {
            let (chance, verb) = (test.odds.percent(), if test.is_attack { "hit" } else { "win" });
            let worse = if test.disadvantage { " at a disadvantage" } else { "" };
            let (own, other) =
                (view.show_modifiers(&test.bonus.0), view.show_modifiers(&test.against.0));
            lines.push(format!("{chance}% to {verb}: d20{own}{worse}, against d20{other}"));
            tag.push(format!("{chance}%"));
        }
        let mut results = Vec::new();
        if let Some(damage) = forecast.damage {
            let amount = if damage.least == damage.most {
                damage.least.to_string()
            } else {
                format!("{}-{}", damage.least, damage.most)
            };
            let shielded = if forecast.mean_soaked > 0 { " past the barrier" } else { "" };
            let regardless = if forecast.test.is_some() && forecast.sure_damage > 0 {
                " either way"
            } else {
                ""
            };
            results
                .push(format!("{amount} damage{shielded}{regardless}, of {} HP", unit.health.hp));
            tag.push(format!("{amount} dmg"));
        }
        let mut conditions: Vec<_> = forecast
            .conditions
            .iter()
            .filter(|(_, odds, _)| *odds > Odds::NEVER)
            .map(|&(condition, ..)| condition)
            .collect();
        if let Some((Effect::Attach { conditions: held, .. }, _)) = forecast.attach {
            conditions.extend(held);
        }
        results.extend(conditions.iter().map(ToString::to_string));
        tag.extend(conditions.first().filter(|_| tag.len() < 2).map(ToString::to_string));
        results.extend(forecast.landing.as_ref().map(|landing| describe_landing(view, landing)));
        lines.extend((!results.is_empty()).then(|| results.join("; ")));
        Self {
            unit: unit.id,
            is_ally: !unit.opposes(actor),
            cover: forecast.cover,
            tag: tag.join("  "),
            lines,
            landing: forecast.landing.clone(),
        }
    }
}

fn describe_landing(view: &View, landing: &Landing) -> String {
    let through = if landing.hazards.is_empty() { "" } else { " through a hazard" };
    match landing.end {
        ShoveEnd::Clear => format!("pushed {} cells{through}", landing.path.len()),
        ShoveEnd::Wall => format!("slammed{through} into an obstacle"),
        ShoveEnd::Unit(other) => format!("slammed{through} into {}", view.unit(other).name()),
        ShoveEnd::Pit => "pushed into a pit".into(),
    }
}
