//! A GM's question: whom would this area catch, aimed like this, whoever's turn it is?

use super::{Odds, Query, Victim};
use crate::{
    content::{AreaTemplate, Score, SideId, Targeting},
    grid::{Area, AreaError, Cell, Length, Point, Shape, Spot},
    rules::{Aim, Attempt, Means, Snapshot, UnitId, UnitView, View, aiming, areas, cover},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    pub template: AreaTemplate,
    /// Whoever stands here is the caster. With none, a burst starts where it is aimed.
    pub from: Option<Spot>,
    pub at: Spot,
    /// The far end of a wall that starts at `at`. With none, a wall runs from `from` towards `at`.
    pub to: Option<Spot>,
    /// Of the point aimed at, in yards. With none, it is that of whoever is there, or the ground.
    pub height: Option<i32>,
}

/// The answer to a probe.
#[derive(Clone, Debug)]
pub struct Reading {
    pub probe: Probe,
    pub shape: Shape,
    pub area: Area,
    pub aim: Aim,

    /// The power's range, if the aim is beyond it.
    pub beyond: Option<Length>,
    /// A wall has made a burst start short of where it was aimed.
    pub cut_short: bool,
    /// A dome or a wall is aimed behind total cover, where its caster could not put it.
    pub is_walled_off: bool,
}

impl Probe {
    pub fn new(template: AreaTemplate, from: Option<Spot>, at: Spot) -> Self {
        Self { template, from, at, to: None, height: None }
    }

    /// The unit that it is aimed from.
    pub fn unit<'s, 'a>(&self, view: &'s View<'a>) -> Option<&'s UnitView<'a>> {
        if let Some(Spot::Cell(cell)) = self.from { view.standing_at(cell) } else { None }
    }

    /// That unit, or an ordinary person of the first side in its place.
    pub fn caster<'a>(&self, view: &View<'a>) -> Option<UnitView<'a>> {
        self.unit(view).cloned().or_else(|| view.stand_in(SideId(0)))
    }

    /// Whether `from` is only where a wall starts, so that whoever stands there need not have raised it.
    fn starts_a_wall(&self, shape: Shape) -> bool {
        shape.is_wall() && self.to.is_none()
    }

    /// Its name and shape, and its height if it is given one.
    pub fn describe(&self, view: &View) -> String {
        let words = self.template.describe(view.library(), &view.map.grid);
        match self.height {
            Some(yards @ 1..) => format!("{words}, {yards} yd up"),
            _ => words,
        }
    }

    /// Where it comes from and what it is aimed at. Of a large caster or target, the rules choose the cell.
    pub(super) fn ends(&self, view: &View, shape: Shape, targeting: Targeting) -> (Spot, Spot) {
        let body_at = |spot: Spot| {
            if let Spot::Cell(cell) = spot { view.standing_at(cell)?.footprint() } else { None }
        };
        let from = self.from.unwrap_or(self.at);
        let own = self.from.and_then(body_at).filter(|_| !self.starts_a_wall(shape));
        let at = match (targeting, body_at(self.at)) {
            (Targeting::Caster, _) => own.map_or(from, |own| own.middle_cell().into()),
            (Targeting::Creature | Targeting::Friend, Some(target)) => {
                own.unwrap_or(from.point().cell().into()).nearest_pair(target).1.into()
            }
            _ => self.at,
        };
        (own.map_or(from, |own| own.nearest_to(at.point().cell()).into()), at)
    }

    pub fn read(self, view: &View) -> Result<Reading, AreaError> {
        let (map, shape, mode) =
            (view.map, self.template.shape(view.library()), self.template.mode(view.library()));
        let caster = self.caster(view);
        let targeting = mode.map_or(Targeting::Point, |(mode, _)| mode.target);
        let (from, at) = self.ends(view, shape, targeting);
        let (effects, score) =
            mode.map_or(([].into(), Score::LOWEST), |(mode, score)| (mode.effects.clone(), score));
        let mut aim = Aim { at, ..Aim::upon(effects, score, from.point().cell(), []) };
        let cast = mode.map(|(mode, _)| mode).zip(caster.as_ref());
        // Where no target could be picked, the area is still shown, as if aimed at the ground.
        if let Some((mode, caster)) = cast.filter(|_| {
            targeting == Targeting::Creature && view.standing_at(at.point().cell()).is_some()
        }) {
            let mut caster = caster.clone();
            caster.at = caster.at.filter(|_| caster.is_large()).or(Some(aim.from));
            _ = aiming::aim_at_creature(view, &caster, mode, &mut aim);
        }
        // A cone or a line that comes from no unit is level.
        let start_height = self.unit(view).map_or(self.height.unwrap_or(0), |unit| unit.height);
        let ends = self.to.map_or((from, at), |to| (at, to));
        aim.to = self.to.map(|to| to.point().cell());
        let area = areas::lay(view, (start_height, self.height), shape, ends, &mut aim)?;
        if let Some((mode, caster)) = cast {
            if !self.starts_a_wall(shape) {
                aim.spare_caster(caster.id, mode, None);
            }
            aim.disadvantage = mode.is_attack()
                && caster.at.is_some()
                && aiming::has_disadvantage(view, caster, mode);
        }
        let is_placed = shape.is_centred() || self.to.is_some();
        Ok(Reading {
            beyond: mode
                .filter(|&mode| is_placed && !self.is_in_range(view, mode, from, at))
                .map(|(mode, score)| mode.range_at(score)),
            cut_short: shape.bursts() && area.origin != at,
            is_walled_off: is_placed
                && shape.stands_whole()
                && aim.target.is_none()
                && from != at
                && !map.has_clear_path(from, at),
            probe: self,
            shape,
            area,
            aim,
        })
    }

    /// What `aim` would do, if this is a power and that catches anyone.
    pub fn query(&self, view: &View, aim: &Aim) -> Option<Query> {
        let AreaTemplate::Power { power, mode, .. } = self.template else { return None };
        let caster = self.caster(view).filter(|_| !aim.caught.is_empty())?;
        let (fight, caster) = Snapshot::with_caster(view, &caster);
        let (means, aim) = (Means::Power { power, mode }, Box::new(aim.clone()));
        Some(Query { fight, attempt: Attempt::Power { caster, means, aim } })
    }

    /// `odds` answer [`Self::query`].
    pub fn victims(&self, view: &View, aim: &Aim, odds: &Odds) -> Vec<Victim> {
        let caster = self.caster(view);
        caster.map(|caster| Victim::all(view, &caster, Some(aim), odds)).unwrap_or_default()
    }
}

impl Reading {
    /// "Guard, Guard 2 and nobody else"
    pub fn caught_in_words(&self, view: &View) -> String {
        let names = Vec::from_iter(self.caught().map(|unit| view.name_of(unit)));
        if names.is_empty() {
            "nobody".into()
        } else {
            format!("{} and nobody else", names.join(", "))
        }
    }

    /// Where its label goes, and where it is taken hold of: the middle of what it affects.
    pub fn handle(&self) -> Spot {
        let middle = self.area.affected().min_by_key(|cell| {
            self.area
                .affected()
                .step_by(1 + self.area.cells.len() / 50)
                .map(|other| cell.distance_squared(other))
                .sum::<i32>()
        });
        middle.filter(|_| !self.shape.is_centred()).map_or(self.area.origin, Spot::Cell)
    }

    pub fn victims(&self, view: &View) -> Vec<Victim> {
        self.probe.victims(view, &self.aim, &Odds::of(self.probe.query(view, &self.aim)))
    }

    /// Why the area is not where it was aimed, or could not be put there.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        [
            self.beyond.map(|range| format!("This is beyond its range of {range}.")),
            self.cut_short.then(|| "A wall is in the way, so it starts on the near side.".into()),
            self.is_walled_off
                .then(|| "A wall is in the way, so its caster could not put it there.".into()),
        ]
        .into_iter()
        .flatten()
    }

    pub fn caught(&self) -> impl Iterator<Item = UnitId> {
        self.aim.caught.iter().map(|caught| caught.unit)
    }

    /// Why a cell is or is not affected, with the lines that decided it, each with whether it is blocked.
    pub fn explain(&self, view: &View, cell: Cell) -> (String, Vec<(Point, bool)>) {
        let (mut words, lines) = self.explain_cell(view, cell);
        // A large unit is judged by all its cells, and one in the air by its height.
        if let Some(unit) =
            view.standing_at(cell).filter(|unit| unit.is_large() || unit.height != self.aim.height)
        {
            words += &match self.aim.caught.iter().find(|caught| caught.unit == unit.id) {
                Some(caught) => format!(" {} is caught, with {}.", unit.name(), caught.cover),
                None => format!(" {} is not caught.", unit.name()),
            };
        }
        (words, lines)
    }

    fn explain_cell(&self, view: &View, cell: Cell) -> (String, Vec<(Point, bool)>) {
        let (map, cover) = (view.map, self.area.cover_at(cell));
        if cover.is_none() && !self.area.blocked.contains(&cell) {
            let near = map.grid.within(self.area.origin, cell.into(), self.shape.length());
            let why = match self.shape {
                Shape::Ring(..) if near => "its centre is in the ring's hole".into(),
                Shape::Square(_) | Shape::Line(_, Some(_)) => {
                    "its centre is outside the shape".into()
                }
                _ if near => "its centre is off to the side of the shape".into(),
                _ => format!(
                    "its centre is more than {} from where the area starts",
                    map.grid.show(map.grid.millicells_in(self.shape.length()))
                ),
            };
            return (format!("{cell} is not affected: {why}."), Vec::new());
        }
        if self.shape.stands_whole() {
            let verdict = if cover.is_some() {
                "is in the shape, which needs no line"
            } else {
                "is not reached: a wall cuts the run short"
            };
            return (format!("{cell} {verdict}."), Vec::new());
        }
        let lines: Vec<(Point, bool)> = map
            .samples(cell)
            .into_iter()
            .map(|sample| (sample, map.blocks(self.area.eye, sample)))
            .collect();
        let blocked = lines.iter().filter(|&&(_, blocked)| blocked).count();
        let heights = (self.aim.height, view.standing_at(cell).map_or(0, |unit| unit.height));
        let line = cover::Line { from: self.area.origin, to: cell, heights };
        let verdict =
            match cover.map(|walls| (walls, cover::along(view, line, walls, UnitId::SOMEONE))) {
                None => "so it is not affected".into(),
                Some((walls, all)) if walls == all => format!("so it is affected, with {all}"),
                Some((_, all)) => {
                    format!("so it is affected; a body or an obstacle on the way gives {all}")
                }
            };
        (format!("Walls block {blocked} of the 4 lines to {cell}, {verdict}."), lines)
    }
}
