//! A fight as one side knows it. It holds no dice, so nothing that reads it can see the future.

use std::{borrow::Cow, collections::BTreeMap};

use bevy::ecs::{prelude::*, system::SystemParam};

use super::{UnitRow, UnitView};
use crate::{
    content::{House, Library, Mechanisms, Mode, Score, SideId, Thing, Whereabouts},
    grid::{Cell, Map},
    rules::{LastingView, Means, state::*},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// A GM, a script's author, or the rules themselves.
    All,
    Side(SideId),
}

#[derive(Clone, Debug)]
pub struct View<'a> {
    pub viewer: Viewer,
    pub setting: &'a Setting,
    pub map: &'a Map,
    pub mechanisms: &'a Mechanisms,
    pub turn: Cow<'a, Turn>,
    pub units: Vec<UnitView<'a>>,
    pub things: Vec<&'a Thing>,
    /// Oldest first.
    pub lasting: Vec<LastingView<'a>>,
    /// Private, since it holds every side's.
    knowledge: &'a Knowledge,
}

pub type Queries<'a, 's> =
    (Query<'a, 's, UnitRow>, Query<'a, 's, &'static Thing>, Query<'a, 's, LastingRow>);
type Resources<'a> = (&'a Setting, &'a Board, &'a Mechanisms, &'a Turn, &'a Knowledge, &'a Roster);

/// Gives a system a view.
#[derive(SystemParam)]
pub struct Field<'w, 's> {
    setting: Res<'w, Setting>,
    board: Res<'w, Board>,
    mechanisms: Res<'w, Mechanisms>,
    turn: Res<'w, Turn>,
    knowledge: Res<'w, Knowledge>,
    roster: Res<'w, Roster>,
    units: Query<'w, 's, UnitRow>,
    things: Query<'w, 's, &'static Thing>,
    lasting: Query<'w, 's, LastingRow>,
}

impl Field<'_, '_> {
    pub fn view(&self) -> View<'_> {
        self.view_of(Viewer::All)
    }

    pub fn view_of(&self, viewer: Viewer) -> View<'_> {
        let resources = (
            &*self.setting,
            &*self.board,
            &*self.mechanisms,
            &*self.turn,
            &*self.knowledge,
            &*self.roster,
        );
        View::gather(
            viewer,
            resources,
            (self.units.as_readonly(), self.things.as_readonly(), self.lasting.as_readonly()),
        )
    }

    /// Lets a system that has to do only with lasting powers skip making a view.
    pub fn has_lasting(&self) -> bool {
        !self.roster.lasting.is_empty()
    }

    pub fn board(&self) -> &Board {
        &self.board
    }
}

impl<'a> View<'a> {
    pub(in crate::rules) fn gather(
        viewer: Viewer,
        (setting, board, mechanisms, turn, knowledge, roster): Resources<'a>,
        (units, things, lasting): Queries<'a, '_>,
    ) -> Self {
        let known = if let Viewer::Side(side) = viewer { knowledge.0.get(side.0) } else { None };
        let unit = |id: UnitId| {
            let row = units.get_inner(roster[id]).expect("every unit in the roster is whole");
            UnitView::new(id, row, known.map(|known| known.traces[id.0]), &setting.strangers)
        };
        let power = |&(id, entity): &(EffectId, Entity)| {
            let mut power = LastingView::new(lasting.get_inner(entity).ok()?);
            power.astral =
                power.astral.filter(|_| known.is_none_or(|known| known.forms.contains(&id)));
            known.is_none_or(|known| known.effects.contains(&id)).then_some(power)
        };
        let mut units_known: Vec<UnitView> = roster.unit_ids().map(unit).collect();
        let unnoticed = roster
            .lasting
            .iter()
            .filter(|(id, _)| known.is_some_and(|known| !known.effects.contains(id)));
        for hidden in unnoticed
            .filter_map(|&(_, entity)| lasting.get_inner(entity).ok())
            .map(LastingView::new)
        {
            hidden
                .subjects()
                .for_each(|subject| units_known[subject.0].overlook(hidden.sustained.power));
        }
        let true_things =
            || roster.things.iter().filter_map(|&thing| things.get_inner(thing).ok()).collect();
        Self {
            viewer,
            setting,
            map: known.map_or(&board.0, |known| &known.map),
            mechanisms,
            turn: Cow::Borrowed(turn),
            units: units_known,
            things: known.map_or_else(true_things, |known| known.things.iter().collect()),
            lasting: roster.lasting.iter().filter_map(power).collect(),
            knowledge,
        }
    }

    pub(in crate::rules) fn knowledge_of(&self, side: SideId) -> &'a SideKnowledge {
        &self.knowledge.0[side.0]
    }

    /// Where the viewer's side started, and the last round in which it searched each cell.
    pub fn search_record(&self) -> Option<(Cell, &'a BTreeMap<Cell, u32>)> {
        let Viewer::Side(side) = self.viewer else { return None };
        Some((self.knowledge_of(side).home, &self.knowledge_of(side).searched))
    }

    pub fn library(&self) -> &'a Library {
        &self.setting.library
    }

    pub fn house(&self) -> &'a House {
        &self.setting.library.house
    }

    pub fn unit(&self, id: UnitId) -> &UnitView<'a> {
        &self.units[id.0]
    }

    /// An ordinary person of a side, who is not in the fight. `None` in a level without units.
    pub fn stand_in(&self, side: SideId) -> Option<UnitView<'a>> {
        let UnitBundle { identity, health, body, powers, .. } =
            self.setting.strangers.get(side.0)?;
        let (traits, concentration) = (Cow::Owned(Traits::of(body)), Concentration::default());
        Some(UnitView {
            id: UnitId::SOMEONE,
            at: None,
            height: 0,
            health: *health,
            identity,
            body,
            powers,
            traits,
            concentration,
            ..self.units.first()?.clone()
        })
    }

    pub fn unit_called(&self, id: &str) -> Option<&UnitView<'a>> {
        self.units.iter().find(|unit| unit.identity.id == id)
    }

    pub fn active(&self) -> Option<&UnitView<'a>> {
        self.turn.active().map(|id| self.unit(id))
    }

    pub fn standing_at(&self, cell: Cell) -> Option<&UnitView<'a>> {
        self.units.iter().find(|unit| unit.stands_at() == Some(cell))
    }

    /// The standing units that other sides command, and whose places are known.
    pub fn enemies_of(&self, id: UnitId) -> impl Iterator<Item = &UnitView<'a>> {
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
        self.things_at(Whereabouts::Ground(cell)).find(|&id| self.thing(id).bulky)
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
            lasting.sustained.caster == unit && lasting.sustained.keeping != Keeping::Itself
        })
    }

    /// Whether a stronger use of the same power `also` applies, and so puts this one in the shade.
    pub fn is_outdone(&self, lasting: &LastingView, also: impl Fn(&LastingView) -> bool) -> bool {
        let own = lasting.sustained;
        self.lasting.iter().any(|other| {
            other.sustained.power == own.power
                && other.sustained.strength() > own.strength()
                && also(other)
        })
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
}
