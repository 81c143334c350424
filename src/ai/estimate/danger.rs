//! How dangerous each cell is.

use super::{harm, objectives};
use crate::{
    ai::{forecast::Worth, situation::Situation},
    content::{Ability, Attribute},
    grid::{Cell, Cover, Lines, Map, Size},
    rules::{ALOFT, LastingView, UnitView},
};

/// In per cent, for each kind of cover. An enemy can walk to a better angle, so none is worth all that it seems.
const EXPOSURE: [i32; 4] = [100, 80, 65, 40];

/// What one unit might do next turn to someone in a cell.
pub struct Threat<'m> {
    from: Cell,
    lines: Lines<'m>,
    /// The squares of how far it strikes from where it is, and after a walk.
    near: i32,
    far: i32,
    /// For each of those, under each kind of cover.
    harms: [[i32; 4]; 2],
    /// The harm that no single move escapes.
    least: i32,
}

impl Threat<'_> {
    #[inline]
    pub fn at(&self, cell: Cell) -> Worth {
        let apart = cell.distance_squared(self.from);
        if apart > self.far {
            return 0;
        }
        self.harms[usize::from(apart > self.near)][self.lines.ground_cover_of(cell) as usize].into()
    }
}

/// What it costs to end the turn in a cell.
pub struct DangerMap<'m> {
    /// The map, for a unit that is in the air.
    map_below: Option<&'m Map>,
    threats: Vec<Threat<'m>>,
    /// The sum of the threats' own.
    least: i32,
    zones: Vec<(&'m LastingView<'m>, Worth)>,
    /// The cells beside a pit that an enemy could walk up to.
    pit_edges: Vec<Cell>,
    /// What it costs to risk a shove there.
    shove_risk: Worth,
    /// Where it would be in a friend's way.
    reserved: Vec<Cell>,
    size: Size,
}

impl DangerMap<'_> {
    #[inline]
    pub fn at(&self, cell: Cell) -> Worth {
        self.below(Worth::MAX, cell).unwrap_or(Worth::MAX)
    }

    #[inline]
    pub fn is_reserved(&self, cell: Cell) -> bool {
        self.reserved.iter().any(|&reserved| self.size.at(cell).holds(reserved))
    }

    /// No cell has less.
    pub fn least(&self) -> Worth {
        (self.least >> 1).into()
    }

    /// `None` as soon as it is known to be `ceiling` or more.
    #[inline(always)]
    pub fn below(&self, ceiling: Worth, cell: Cell) -> Option<Worth> {
        // Enemies have others to attack too, so each threat counts for half.
        let (mut twice, most) = (Worth::from(self.least), ceiling.saturating_mul(2));
        for threat in &self.threats {
            twice += (threat.at(cell) - Worth::from(threat.least)).max(0);
            if twice >= most {
                return None;
            }
        }
        // Over a pit, a lapse of focus is the end.
        let brink = if self.map_below.is_some_and(|map| map.is_pit(cell)) { 400 } else { 0 };
        let zones: Worth =
            self.zones.iter().filter(|(zone, _)| zone.covers(cell)).map(|&(_, harm)| harm).sum();
        let edge = if self.pit_edges.contains(&cell) { self.shove_risk } else { 0 };
        let nuisance = if self.is_reserved(cell) { 5_000 } else { 0 };
        Some((twice >> 1) + brink + edge + zones + nuisance).filter(|&danger| danger < ceiling)
    }
}

/// `percent` is how much of it counts.
#[inline(always)]
pub(crate) fn threat<'v>(ai: &Situation<'v>, enemy: &UnitView, percent: i32) -> Option<Threat<'v>> {
    let firepower = ai.firepower(enemy);
    let out_of_reach = firepower.reach == 1 && (enemy.height - ai.me.height).abs() >= ALOFT;
    let disarmed = out_of_reach
        || (firepower.is_weapon && (enemy.lacks(Ability::Hands) || enemy.is_disarmed()));
    let from = enemy.cell_nearest(ai.me).filter(|_| enemy.can_act() && !disarmed)?;
    let square = |cells: i64| (cells.min(Map::LARGEST as i64 * 2) as i32).pow(2).max(2);
    let blow = firepower.per_turn.min(100_000) as i32 * percent / 100;
    let harms =
        [100, 80].map(|readiness| EXPOSURE.map(|exposure| blow * exposure * readiness / 10_000));
    let least = if ai.is_within(firepower.reach + 1, from, ai.here) {
        harms[1][Cover::Total as usize]
    } else {
        0
    };
    Some(Threat {
        from,
        lines: ai.view.map.lines(from),
        near: square(firepower.reach),
        far: square(firepower.reach + ai.stride(enemy)),
        harms,
        least,
    })
}

pub(crate) fn threat_at(ai: &Situation, enemy: &UnitView, cell: Cell) -> Worth {
    threat(ai, enemy, 100).map_or(0, |threat| threat.at(cell))
}

pub(crate) fn of_cells<'v>(ai: &Situation<'v>) -> DangerMap<'v> {
    let mut danger = of_zones(ai);
    let wariness = wariness(ai);
    danger.threats.reserve_exact(ai.enemies.len());
    for enemy in ai.enemies.iter() {
        danger.threats.extend(threat(ai, enemy, wariness));
    }
    danger.least = danger.threats.iter().map(|threat| threat.least).sum();
    danger
}

/// How much it minds being attacked, in per cent. Each point from a power stops some of the harm, and a blow that it draws is spared a friend.
fn wariness(ai: &Situation) -> i32 {
    let boosts = ai.me.traits.boosts.iter();
    let guards =
        boosts.filter(|boost| matches!(boost.attribute, Attribute::Armor | Attribute::Defence));
    let points: i32 = guards.map(|boost| boost.amount).sum();
    if points > 0 && !objectives::must_keep_safe(ai) { (100 - 15 * points).max(10) } else { 100 }
}

/// For a unit that pays the enemy no heed.
pub(crate) fn of_zones<'v>(ai: &Situation<'v>) -> DangerMap<'v> {
    let zones = ai
        .view
        .lasting
        .iter()
        .filter(|zone| zone.area.is_some())
        .map(|zone| (zone, harm::of_zone(ai, zone, ai.me)));
    let (pit_edges, shove_risk) = pit_edges(ai);
    DangerMap {
        map_below: (ai.me.height > 0).then_some(ai.view.map),
        least: 0,
        threats: Vec::new(),
        zones: zones.filter(|&(_, harm)| harm > 0).collect(),
        pit_edges,
        shove_risk,
        reserved: objectives::cells_to_keep_clear(ai),
        size: ai.me.body.size,
    }
}

fn pit_edges(ai: &Situation) -> (Vec<Cell>, Worth) {
    let pits = ai
        .view
        .map
        .pits_around(ai.here, 2 * ai.stride(ai.me) as u32 + 1)
        .filter(|_| ai.me.height == 0 && !ai.me.is_large());
    let may_be_shoved = |&cell: &Cell| {
        ai.view.map.has_footing(cell)
            && ai.enemies.iter().any(|enemy| {
                enemy.at.is_some_and(|at| ai.is_within(ai.stride(enemy) + 1, at, cell))
            })
    };
    let mut cells: Vec<Cell> = pits.flat_map(Cell::neighbours).filter(may_be_shoved).collect();
    cells.sort_unstable();
    cells.dedup();
    let risk = if cells.is_empty() { 0 } else { harm::worth_of_removing(ai, ai.me) / 4 };
    (cells, risk)
}
