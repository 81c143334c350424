//! A fight as one side takes it to be, to look ahead in. It is made from that side's view alone.

use std::sync::Arc;

use super::{
    Snapshot, View, Viewer,
    resolve::{Casts, Step, Steps},
    state::*,
};
use crate::{content::Awareness, dice::Roller, grid::Cell};

impl Snapshot {
    /// A unit that is only remembered stands where it was last seen, and `guess` fills in what else the
    /// view leaves out. `None` while a reaction waits, since the steps behind that are hidden.
    pub fn imagined(view: &View, guess: impl FnOnce(&mut [UnitBundle])) -> Option<Self> {
        let Viewer::Side(side) = view.viewer else { return None };
        let units = view.units.iter().map(|unit| {
            let is_vacant = |&cell: &Cell| {
                unit.stands()
                    && view.check_free(cell, false).is_ok()
                    && view.units[..unit.id.0].iter().all(|other| other.trace.place != Some(cell))
            };
            UnitBundle {
                identity: unit.identity.clone(),
                position: Position {
                    cell: unit.at.or(unit.trace.place.filter(is_vacant)),
                    height: unit.height,
                },
                health: *unit.health,
                body: unit.body.clone(),
                arms: unit.arms.clone(),
                pool: unit.pool,
                powers: unit.powers.clone(),
                afflictions: unit.afflictions.clone(),
                readiness: Readiness { initiative: 0, reaction: unit.has_reaction },
                reputation: Reputation(unit.powers.clone()),
                career: unit.career.clone(),
                stamina: unit.stamina.clone(),
                exertion: unit.exertion().clone(),
            }
        });
        let mut units: Vec<UnitBundle> = units.collect();
        guess(&mut units);
        let own = view.knowledge_of(side);
        // The others are taken to know where everyone is until they look, which is the safer guess.
        let remembered = |unit: &UnitBundle| Trace {
            awareness: Awareness::Remembered,
            place: unit.position.cell,
            health: Some(unit.health),
            insight: None,
        };
        let others = SideKnowledge {
            traces: units.iter().map(remembered).collect(),
            findings: Vec::new(),
            searched: Vec::new(),
            ..own.clone()
        };
        let knowledge = (0..view.setting.sides.len())
            .map(|other| if other == side.0 { own.clone() } else { others.clone() });
        let mut turn = Turn { order_is_fixed: true, ..Turn::clone(&view.turn) };
        turn.budget.unaware.clear();
        let mut steps = Steps::default();
        steps.next([Step::Look]);
        turn.offer.is_none().then(|| Self {
            setting: view.setting.clone(),
            board: Board(Arc::clone(&own.map)),
            turn,
            chance: Chance(Roller::new(0, units.len())),
            steps,
            casts: Casts::default(),
            things: own.things.clone(),
            mechanisms: view.mechanisms.clone(),
            knowledge: Knowledge(knowledge.collect()),
            lasting: view.lasting.iter().map(LastingParts::from).collect(),
            next_effect: EffectId(view.lasting.last().map_or(0, |last| last.id().0 + 1)),
            units,
        })
    }
}
