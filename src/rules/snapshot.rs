//! A whole fight as plain data, at any decision: the dice and the steps still waiting included.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    perception::sightlines::Sightlines,
    powers::casting::Casts,
    state::{
        Board, EffectId, EntityIndex, Identity, Knowledge, LastingParts, Scenario, SideKnowledge,
        Sighting, Traits, Turn, UnitBundle, UnitDice,
    },
    steps::{
        referee::Referee,
        table::{Step, Steps},
    },
};
use crate::{
    content::{Level, Mechanisms, Pool, Sheet, SideId, Theme, Thing, UnitId, Whereabouts},
    dice::Roller,
    grid::{Cell, Map},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    #[serde(rename = "setting")]
    pub(crate) scenario: Scenario,
    pub(crate) board: Board,
    pub(crate) turn: Turn,
    pub(crate) chance: UnitDice,
    pub(crate) steps: Steps,
    pub(crate) casts: Casts,
    pub(crate) units: Vec<UnitBundle>,
    pub(crate) things: Vec<Thing>,
    pub(crate) mechanisms: Mechanisms,
    pub(crate) knowledge: Knowledge,
    pub(crate) lasting: Vec<LastingParts>,
    pub(crate) next_effect: EffectId,
}

impl Snapshot {
    /// A level before its first die is rolled.
    pub fn opening(level: &Level, seed: u64) -> Self {
        let mut units = Vec::new();
        let mut opening = vec![Step::Look];
        for (index, sheet) in level.units.iter().enumerate() {
            units.push(UnitBundle::new(UnitId(index), sheet, &level.library.house));
            opening.extend(Step::rolled_pool(UnitId(index), sheet));
        }
        opening.extend(
            (0..units.len())
                .map(|unit| Step::RollInitiative(UnitId(unit)))
                .filter(|_| level.order.is_none()),
        );
        if !units.is_empty() {
            opening.extend([Step::NextTurn, Step::Settle]);
        }
        let mut steps = Steps::default();
        steps.next(opening);
        let firsts = || {
            (0..level.sides.len())
                .filter_map(|side| units.iter().find(|unit| unit.identity.side == SideId(side)))
        };
        let strangers = firsts().map(|unit| unit.stranger(&level.library.house)).collect();
        let knowledge = Knowledge(
            firsts()
                .map(|unit| unit.position.cell.unwrap_or((0, 0).into()))
                .map(|home| starting_knowledge(&level.map, level.things.iter(), units.len(), home))
                .collect(),
        );
        let order = level.order.clone().unwrap_or_else(|| (0..units.len()).collect());
        Self {
            scenario: Scenario {
                library: level.library.clone(),
                sides: level.sides.clone(),
                max_rounds: level.max_rounds,
                ceiling: level.ceiling,
                objectives: level.objectives.clone(),
                strangers,
            },
            board: Board(level.map.clone()),
            turn: Turn {
                order: order.into_iter().map(UnitId).collect(),
                order_is_fixed: level.order.is_some(),
                ..Turn::default()
            },
            chance: UnitDice(Roller::new(seed, units.len())),
            steps,
            casts: Casts::default(),
            units,
            things: level.things.clone(),
            mechanisms: level.mechanisms.clone(),
            knowledge,
            lasting: Vec::new(),
            next_effect: EffectId::default(),
        }
    }

    /// The fight as a level of this name, for what reports on it. What only a fight has, such as its lasting powers, is left out.
    pub fn as_level(&self, name: &str) -> Level {
        let sheet = |unit: &UnitBundle| {
            let (Identity { id, name, side }, body) = (unit.identity.clone(), &unit.body);
            Sheet {
                id,
                name,
                side,
                at: unit.position.cell.unwrap_or((0, 0).into()),
                hp: unit.health.full,
                hurt: unit.health.full - unit.health.hp,
                stats: body.stats,
                armor: body.armor,
                armor_penalty: body.armor_penalty,
                psi_def: body.psi_def,
                speed: body.speed,
                weight: body.weight,
                size: body.size,
                weapon: unit.arms.weapon.as_deref().cloned(),
                conditions: Vec::new(),
                pool: Pool::Fixed(unit.pool.full),
                psi_spent: unit.pool.full - unit.pool.left,
                focus_used: unit.stamina.focus_used,
                powers: unit.powers.clone(),
                career: unit.career.clone(),
                items: Vec::new(),
                stored: Vec::new(),
                overwatch: unit.readiness.overwatch,
                never_dies: body.never_dies,
                phases: body.phases.clone(),
                portrait: body.portrait.clone(),
            }
        };
        let Scenario { library, sides, max_rounds, ceiling, objectives, .. } =
            self.scenario.clone();
        Level {
            name: name.into(),
            briefing: String::new(),
            theme: Theme::default(),
            map: self.board.0.clone(),
            placement: None,
            pins: Vec::new(),
            library,
            sides,
            units: self.units.iter().map(sheet).collect(),
            things: self.things.clone(),
            mechanisms: self.mechanisms.clone(),
            objectives,
            ceiling,
            seed: None,
            order: None,
            max_rounds,
            script: Vec::new(),
        }
    }

    /// A copy that shares only the map's tables, since threads that count references to the same powers slow each other.
    pub fn unshared(&self) -> Self {
        fn copied<T: Serialize + DeserializeOwned>(value: &T) -> T {
            let text = ron::to_string(value).ok();
            text.and_then(|text| ron::from_str(&text).ok())
                .expect("what a save holds can be written and read")
        }
        let mut fight =
            Self { scenario: copied(&self.scenario), units: copied(&self.units), ..self.clone() };
        fight.board.0 = Arc::new(Map::clone(&self.board.0));
        for known in
            fight.knowledge.0.iter_mut().filter(|known| Arc::ptr_eq(&known.map, &self.board.0))
        {
            known.map = Arc::clone(&fight.board.0);
        }
        fight
    }

    pub(crate) fn of(world: &World, referee: &Referee) -> Self {
        let entities = world.resource::<EntityIndex>();
        Self {
            scenario: world.resource::<Scenario>().clone(),
            board: world.resource::<Board>().clone(),
            turn: world.resource::<Turn>().clone(),
            chance: referee.dice.clone(),
            steps: referee.steps.clone(),
            casts: world.resource::<Casts>().clone(),
            units: entities
                .units
                .iter()
                .filter_map(|&unit| UnitBundle::read(world.entity(unit)))
                .collect(),
            lasting: LastingParts::read_all(world),
            things: entities.things.iter().filter_map(|&thing| world.get(thing).cloned()).collect(),
            mechanisms: world.resource::<Mechanisms>().clone(),
            knowledge: world.resource::<Knowledge>().clone(),
            next_effect: entities.next_effect,
        }
    }

    /// Replaces the fight in `world`, whose systems are kept since they are dear to set up.
    pub(crate) fn restore_into(self, world: &mut World) -> Referee {
        let referee = Referee::new(self.chance, self.steps, &self.turn);
        if let Some(old) = world.remove_resource::<EntityIndex>() {
            for entity in old
                .units
                .into_iter()
                .chain(old.things)
                .chain(old.lasting.into_iter().map(|(_, entity)| entity))
            {
                world.despawn(entity);
            }
            // A world notes every removal until it is told that nobody will ask.
            world.clear_trackers();
        }
        let units =
            (0..).map(UnitId).zip(self.units).map(|(id, unit)| unit.spawn(id, world)).collect();
        let stranger_traits = self
            .scenario
            .strangers
            .first()
            .map(|stranger| Traits::of(&stranger.body))
            .unwrap_or_default();
        let things = self.things.into_iter().map(|thing| world.spawn(thing).id()).collect();
        world.insert_resource(EntityIndex {
            units,
            things,
            lasting: Vec::new(),
            next_effect: self.next_effect,
            stranger_traits,
            apparent_traits: Vec::new(),
        });
        for power in self.lasting {
            power.spawn(world);
        }
        world.insert_resource(self.scenario);
        world.insert_resource(self.board);
        world.insert_resource(self.turn);

        world.insert_resource(self.casts);

        world.insert_resource(self.mechanisms);
        world.insert_resource(self.knowledge);
        world.insert_resource(Sightlines::default());
        referee
    }
}

/// What a side knows before it looks: the layout, and what lies about in it.
pub(crate) fn starting_knowledge<'t>(
    map: &Arc<Map>,
    things: impl Iterator<Item = &'t Thing>,
    units: usize,
    home: Cell,
) -> SideKnowledge {
    let known = |thing: &Thing| Thing {
        place: thing.at().map_or(Whereabouts::Gone, Whereabouts::Ground),
        ..thing.clone()
    };
    SideKnowledge {
        sightings: vec![Sighting::default(); units],
        map: map.disguised(),
        things: things.map(known).collect(),
        effects: Vec::new(),
        forms: Vec::new(),
        findings: Vec::new(),
        vantages: Vec::new(),
        searched: Default::default(),
        home,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Source;

    #[test]
    fn a_world_keeps_no_more_for_having_held_more_fights() {
        let text = r#"(map: [".."], units: [(id: "a", side: "blue", at: (0, 0))])"#;
        let level = Level::read(&Source::new("alone", text)).unwrap();
        let (opening, mut world) = (Snapshot::opening(&level, 0), World::new());
        let mut kept_after = |fights: usize| {
            for _ in 0..fights {
                drop(opening.clone().restore_into(&mut world));
            }
            world.removed_components().iter().map(|(_, removals)| removals.len()).sum::<usize>()
        };
        assert_eq!(kept_after(3), kept_after(30));
    }
}
