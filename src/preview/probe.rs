//! A GM's question: whom would this area catch, aimed like this, whoever's turn it is?

use super::{Odds, Query, Victim};
use crate::{
    content::{AreaTemplate, Pin, Score, SideId, Targeting},
    grid::{Area, AreaError, Cell, Length, Point, Shape, Spot},
    rules::{Aim, Attempt, Means, Snapshot, UnitId, UnitView, View, aiming, areas, cover},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    pub template: AreaTemplate,
    /// Whoever stands here is the caster. With none, a burst starts where it is aimed.
    pub from: Option<Spot>,
    pub at: Spot,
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
}

impl From<&Pin> for Probe {
    fn from(pin: &Pin) -> Self {
        Self { template: pin.template, from: pin.from, at: pin.at }
    }
}

impl Probe {
    /// The unit that it is aimed from, or an ordinary person of the first side in its place.
    pub fn caster<'a>(&self, view: &View<'a>) -> Option<UnitView<'a>> {
        let standing =
            if let Some(Spot::Cell(cell)) = self.from { view.standing_at(cell) } else { None };
        standing.cloned().or_else(|| view.stand_in(SideId(0)))
    }

    /// Where it comes from and what it is aimed at. Of a large caster or target, the rules choose the cell.
    pub(super) fn ends(&self, view: &View, shape: Shape, targeting: Targeting) -> (Spot, Spot) {
        let body_at = |spot: Spot| {
            if let Spot::Cell(cell) = spot { view.standing_at(cell)?.footprint() } else { None }
        };
        let from = self.from.unwrap_or(self.at);
        // A wall starts where it is told to, whoever stands there.
        let own = self.from.and_then(body_at).filter(|_| !matches!(shape, Shape::Run(_)));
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
        let area = areas::lay(
            view,
            caster.as_ref().map_or(0, |caster| caster.height),
            shape,
            (from, at),
            &mut aim,
        )?;
        let cut_short = matches!(shape, Shape::Burst(_)) && area.origin != at;
        if let Some((mode, caster)) = cast {
            // Whoever stands at a wall's first cell need not have raised it.
            if !matches!(shape, Shape::Run(_)) {
                aim.spare_caster(caster.id, mode, None);
            }
            aim.disadvantage = mode.is_attack()
                && caster.at.is_some()
                && aiming::has_disadvantage(view, caster, mode);
        }
        let range = mode.filter(|_| shape.is_centred()).map(|(mode, score)| mode.range_at(score));
        let standing = caster.as_ref().filter(|caster| caster.at.is_some());
        let beyond = range.filter(|&range| match (from, at, standing) {
            (_, Spot::Cell(cell), Some(caster)) => !view.is_in_range(
                caster,
                cell,
                view.standing_at(cell).map_or(0, |unit| unit.height),
                range,
            ),
            (Spot::Cell(from), ..) => !map.grid.in_range(from, at, range),
            (corner, ..) => !map.grid.within(corner, at, range),
        });

        Ok(Reading { probe: self, shape, area, aim, beyond, cut_short })
    }
}

impl Reading {
    /// Where its label goes, and where it is taken hold of: the middle of what it affects.
    pub fn handle(&self) -> Spot {
        let middle = self.area.affected().min_by_key(|cell| {
            self.area
                .affected()
                .step_by(1 + self.area.cells.len() / 50)
                .map(|other| cell.square_to(other))
                .sum::<i32>()
        });
        middle.filter(|_| !self.shape.is_centred()).map_or(self.area.origin, Spot::Cell)
    }

    /// What the power would do, if it is a power and catches anyone.
    pub fn query(&self, view: &View) -> Option<Query> {
        let AreaTemplate::Power { power, mode, .. } = self.probe.template else { return None };
        let caster = self.probe.caster(view).filter(|_| !self.aim.caught.is_empty())?;
        let (fight, caster) = Snapshot::with_caster(view, &caster);
        let (means, aim) = (Means::Power { power, mode }, Box::new(self.aim.clone()));
        Some(Query { fight, attempt: Attempt::Power { caster, means, aim } })
    }

    /// `odds` answer [`Self::query`].
    pub fn victims_by(&self, view: &View, odds: &Odds) -> Vec<Victim> {
        let caster = self.probe.caster(view);
        caster.map(|caster| Victim::all(view, &caster, Some(&self.aim), odds)).unwrap_or_default()
    }

    pub fn victims(&self, view: &View) -> Vec<Victim> {
        self.victims_by(view, &Odds::of(self.query(view)))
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
            let why = if near {
                "its centre is off to the side of the shape".into()
            } else {
                format!(
                    "its centre is more than {} from where the area starts",
                    map.grid.show(map.grid.millicells_in(self.shape.length()))
                )
            };
            return (format!("{cell} is not affected: {why}."), Vec::new());
        }
        if matches!(self.shape, Shape::Dome(_) | Shape::Run(_)) {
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
