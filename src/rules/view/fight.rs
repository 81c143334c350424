//! A fight as one side knows it. It holds no dice, so nothing that reads it can see the future.

use std::sync::Arc;

use bevy::ecs::{prelude::*, system::SystemParam};
use serde::{Deserialize, Serialize};

use super::{
    maybe_changed::MaybeChanged,
    unit::{UnitRow, UnitView},
};
use crate::{
    content::{House, Library, Mechanisms, Mode, Score, SideId, Thing, UnitId, Whereabouts},
    grid::{Cell, Footprint, Length, Map},
    rules::{
        command::Means,
        movement::space::Placed,
        refusal::Refusal,
        state::{
            ALOFT, Board, Concentration, EffectId, EntityIndex, KeptBy, Knowledge, LastingRow,
            LastingView, Scenario, SideKnowledge, ThingId, Traits, Turn, UnitBundle,
        },
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewer {
    /// A GM, a script's author, or the rules themselves.
    All,
    Side(SideId),
}

impl Viewer {
    /// `None` for one who knows all.
    pub(crate) fn known(self, knowledge: &Knowledge) -> Option<&SideKnowledge> {
        if let Self::Side(side) = self { knowledge.0.get(side.0) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct View<'a> {
    pub viewer: Viewer,
    pub scenario: &'a Scenario,
    pub map: &'a Map,
    pub(crate) shared_map: &'a Arc<Map>,
    pub mechanisms: &'a Mechanisms,
    pub turn: MaybeChanged<'a, Turn>,
    pub units: Vec<UnitView<'a>>,
    pub things: Vec<&'a Thing>,
    /// Oldest first.
    pub lasting: Vec<LastingView<'a>>,
    /// Private, since it holds every side's.
    knowledge: &'a Knowledge,
    stranger_traits: &'a Traits,
}

pub type Queries<'a, 's> =
    (Query<'a, 's, UnitRow>, Query<'a, 's, &'static Thing>, Query<'a, 's, LastingRow>);

type Resources<'a> =
    (&'a Scenario, &'a Arc<Map>, &'a Mechanisms, &'a Turn, &'a Knowledge, &'a EntityIndex);

/// Gives a view to a system that changes what the sides know, and so holds that apart.
#[derive(SystemParam)]
pub struct Battlefield<'w, 's> {
    scenario: Res<'w, Scenario>,
    board: Res<'w, Board>,
    mechanisms: Res<'w, Mechanisms>,
    turn: Res<'w, Turn>,
    entities: Res<'w, EntityIndex>,
    units: Query<'w, 's, UnitRow>,
    things: Query<'w, 's, &'static Thing>,
    lasting: Query<'w, 's, LastingRow>,
}

impl Battlefield<'_, '_> {
    /// It cannot be asked what a side knows.
    pub fn view(&self) -> View<'_> {
        static NOTHING: Knowledge = Knowledge(Vec::new());
        self.view_with(Viewer::All, &NOTHING)
    }

    fn view_with<'a>(&'a self, viewer: Viewer, knowledge: &'a Knowledge) -> View<'a> {
        let resources = (
            &*self.scenario,
            viewer.known(knowledge).map_or(&self.board.0, |known| &known.map),
            &*self.mechanisms,
            &*self.turn,
            knowledge,
            &*self.entities,
        );
        View::gather(
            viewer,
            resources,
            (self.units.as_readonly(), self.things.as_readonly(), self.lasting.as_readonly()),
        )
    }
}

/// Gives a system a view.
#[derive(SystemParam)]
pub struct ViewSource<'w, 's> {
    battlefield: Battlefield<'w, 's>,
    knowledge: Res<'w, Knowledge>,
}

impl ViewSource<'_, '_> {
    pub fn view(&self) -> View<'_> {
        self.view_of(Viewer::All)
    }

    pub fn view_of(&self, viewer: Viewer) -> View<'_> {
        self.battlefield.view_with(viewer, &self.knowledge)
    }
}

impl<'a> View<'a> {
    /// `map` is as the viewer knows it.
    #[inline(never)]
    pub(crate) fn gather(
        viewer: Viewer,
        (scenario, map, mechanisms, turn, knowledge, entities): Resources<'a>,
        (units, things, lasting): Queries<'a, 'a>,
    ) -> Self {
        let known = viewer.known(knowledge);
        let mut view = Self {
            viewer,
            scenario,
            map,
            shared_map: map,
            mechanisms,
            turn: MaybeChanged::AsItIs(turn),
            units: Vec::with_capacity(entities.units.len()),
            things: Vec::new(),
            lasting: Vec::with_capacity(entities.lasting.len()),
            knowledge,
            stranger_traits: &entities.stranger_traits,
        };
        for columns in
            units.contiguous_iter_inner().expect("a unit's components are all kept in tables")
        {
            let (first, all_shown) = (view.units.len(), columns.1.2);
            UnitView::read_all(columns, &mut view.units);
            if let Some(known) = known {
                for (unit, shown) in view.units[first..].iter_mut().zip(all_shown) {
                    unit.mask(
                        &known.sightings[unit.id.0],
                        shown,
                        &scenario.strangers,
                        &entities.stranger_traits,
                    );
                }
            }
        }
        // A query has no order of its own.
        if !view.units.is_sorted_by_key(|unit| unit.id) {
            view.units.sort_unstable_by_key(|unit| unit.id);
        }
        for (_, unit, traits) in
            entities.apparent_traits.iter().filter(|(side, ..)| viewer == Viewer::Side(*side))
        {
            if view.units[unit.0].is_seen() {
                view.units[unit.0].traits = traits;
            }
        }
        for &(id, entity) in entities
            .lasting
            .iter()
            .filter(|(id, _)| known.is_none_or(|known| known.effects.contains(id)))
        {
            let Ok(mut power) = lasting.get_inner(entity).map(LastingView::new) else { continue };
            power.astral =
                power.astral.filter(|_| known.is_none_or(|known| known.forms.contains(&id)));
            view.lasting.push(power);
        }
        match known {
            _ if entities.things.is_empty() => {}
            Some(known) => view.things.extend(&known.things),
            None => view
                .things
                .extend(entities.things.iter().filter_map(|&thing| things.get_inner(thing).ok())),
        }
        view
    }

    /// Adds the sides' knowledge to a view of a [`Battlefield`].
    pub(crate) fn knowing(self, knowledge: &'a Knowledge) -> Self {
        Self { knowledge, ..self }
    }

    pub(crate) fn knowledge_of(&self, side: SideId) -> &'a SideKnowledge {
        &self.knowledge.0[side.0]
    }

    /// Where the viewer's side started, and where it has stood to search, each with the last round in which it did.
    pub fn search_record(&self) -> Option<(Cell, &'a [(Cell, u32)])> {
        let Viewer::Side(side) = self.viewer else { return None };
        Some((self.knowledge_of(side).home, &self.knowledge_of(side).searched))
    }

    pub fn library(&self) -> &'a Library {
        &self.scenario.library
    }

    pub fn house(&self) -> &'a House {
        &self.scenario.library.house
    }

    pub fn unit(&self, id: UnitId) -> &UnitView<'a> {
        &self.units[id.0]
    }

    /// As [`Self::unit`], for an id that comes from a command.
    pub(crate) fn require_unit(&self, id: UnitId) -> Result<&UnitView<'a>, Refusal> {
        self.units.get(id.0).ok_or(Refusal::BadTarget("there is no such unit"))
    }

    /// An ordinary person of a side, who is not in the fight. `None` in a level without units.
    pub fn stand_in(&self, side: SideId) -> Option<UnitView<'a>> {
        let UnitBundle { identity, health, body, powers, .. } =
            self.scenario.strangers.get(side.0)?;
        let (traits, concentration) = (self.stranger_traits, Concentration::default());
        let mut unit = self.units.first()?.clone();
        (unit.id, unit.at, unit.height, unit.health) = (UnitId::SOMEONE, None, 0, health);
        (unit.identity, unit.body, unit.powers, unit.traits, unit.concentration) =
            (identity, body, powers, traits, concentration);
        Some(unit)
    }

    pub fn unit_called(&self, id: &str) -> Option<&UnitView<'a>> {
        self.units.iter().find(|unit| unit.identity.id == id)
    }

    pub fn active(&self) -> Option<&UnitView<'a>> {
        self.turn.active().map(|id| self.unit(id))
    }

    pub fn standing_at(&self, cell: Cell) -> Option<&UnitView<'a>> {
        self.units.iter().find(|unit| unit.fills(cell))
    }

    /// The height of whoever stands in a cell, or else of the ground.
    pub(crate) fn height_at(&self, cell: Cell) -> i32 {
        self.standing_at(cell).map_or(0, |unit| unit.height)
    }

    /// The cells of the unit that stands in a cell, or else of the prop there.
    pub(crate) fn body_at(&self, cell: Cell) -> Option<Footprint> {
        self.standing_at(cell)
            .and_then(UnitView::footprint)
            .or_else(|| self.thing(self.prop_at(cell)?).footprint())
    }

    /// The standing units that other sides command, and whose places are known.
    pub fn enemies_of(&self, id: UnitId) -> impl DoubleEndedIterator<Item = &UnitView<'a>> {
        let team = self.unit(id).team();
        self.units.iter().filter(move |other| other.team() != team && other.stands_at().is_some())
    }

    pub fn thing(&self, id: ThingId) -> &'a Thing {
        self.things[id.0]
    }

    pub fn things_at(&self, place: Whereabouts) -> impl Iterator<Item = ThingId> {
        (0..self.things.len()).map(ThingId).filter(move |&id| self.thing(id).place == place)
    }

    pub fn prop_at(&self, cell: Cell) -> Option<ThingId> {
        self.things
            .iter()
            .position(|thing| thing.filled().is_some_and(|place| place.holds(cell)))
            .map(ThingId)
    }

    pub fn item_use(&self, id: ThingId) -> Option<&'a Mode> {
        self.library().gear[self.things.get(id.0)?.gear?].usage.as_ref()
    }

    pub fn effect(&self, id: EffectId) -> Option<&LastingView<'a>> {
        self.lasting.iter().find(|lasting| lasting.id() == id)
    }

    pub fn mode_of(&self, lasting: &LastingView) -> &'a Mode {
        &self.library().power(lasting.sustained.power).modes[lasting.sustained.mode]
    }

    pub fn sustained_by(&self, unit: UnitId) -> impl Iterator<Item = &LastingView<'a>> {
        self.lasting.iter().filter(move |lasting| {
            lasting.sustained.caster == unit && lasting.sustained.kept_by != KeptBy::Itself
        })
    }

    /// Whether a stronger use of the same power `also` applies, so that this one does not count.
    pub fn is_outdone(&self, lasting: &LastingView, also: impl Fn(&LastingView) -> bool) -> bool {
        self.lasting.iter().any(|other| other.outdoes(lasting) && also(other))
    }

    /// Whether the viewer may give this unit its orders.
    pub fn commands(&self, unit: UnitId) -> bool {
        [Viewer::All, Viewer::Side(self.unit(unit).team())].contains(&self.viewer)
    }

    /// How a unit uses `means`, and at what Score. `None` for one that it does not have.
    pub fn mode(&self, unit: UnitId, means: Means) -> Option<(&'a Mode, Score)> {
        let user = self.unit(unit);
        match means {
            Means::Weapon | Means::Fists => Some((&user.weapon(means).mode, Score::LOWEST)),
            Means::Item(item) => {
                let mode = self
                    .item_use(item)
                    .filter(|_| self.thing(item).place == Whereabouts::Held(unit))?;
                Some((mode, Score::LOWEST))
            }
            Means::Power { power, mode } => {
                let score = user.powers.score(power)?;
                Some((self.library().power(power).modes.get(mode)?, score))
            }
        }
    }

    pub fn means_name(&self, unit: UnitId, means: Means) -> &'a str {
        match means {
            Means::Weapon | Means::Fists => &self.unit(unit).weapon(means).name,
            Means::Item(item) => &self.thing(item).name,
            Means::Power { power, .. } => &self.library().power(power).name,
        }
    }

    /// A unit's weapon, every mode of every power, one of each kind of usable item, and its fists.
    pub fn means_of(&self, unit: UnitId) -> impl Iterator<Item = Means> + use<'a> {
        let (user, library) = (self.unit(unit), self.library());
        let powers = user.powers.skills.iter().flat_map(|&(power, _)| {
            (0..library.power(power).modes.len()).map(move |mode| Means::Power { power, mode })
        });
        let mut items: Vec<ThingId> = self
            .things_at(Whereabouts::Held(unit))
            .filter(|&item| self.item_use(item).is_some())
            .collect();
        items.sort_by_key(|&item| self.thing(item).gear);
        items.dedup_by_key(|item| self.thing(*item).gear);
        user.arms
            .weapon
            .iter()
            .map(|_| Means::Weapon)
            .chain(powers)
            .chain(items.into_iter().map(Means::Item))
            .chain([Means::Fists])
    }

    /// Range, counting height. The eight neighbours are always in it, unless far above or below.
    pub fn is_in_range(&self, from: &UnitView, cell: Cell, height: i32, range: Length) -> bool {
        let rise = (from.height - height).abs();
        from.footprint().map(|own| own.nearest_to(cell)).is_some_and(|at| {
            (at.touches(cell) && rise < ALOFT)
                || self.map.grid.within_rising(
                    at.into(),
                    cell.into(),
                    Length::yards(rise.into()),
                    range,
                )
        })
    }

    /// As [`Self::is_in_range`], to the nearest cell of a body.
    pub fn reaches(&self, from: &UnitView, body: Placed, range: Length) -> bool {
        from.footprint().is_some_and(|own| {
            self.is_in_range(from, own.nearest_pair(body.place).1, body.height, range)
        })
    }

    /// Events that a side is told may name a unit that it could not see.
    pub fn name_of(&self, unit: UnitId) -> &str {
        self.units.get(unit.0).map_or("Someone", |unit| unit.name())
    }
}
