//! A fight as one side knows it. It holds no dice, so nothing that reads it can see the future.

use std::borrow::Cow;

use bevy::ecs::{prelude::*, system::SystemParam};

use crate::{
    content::{Condition, House, Library, Mode, Score, SideId, Stat, Weapon},
    grid::{Cell, Map},
    rules::{Means, state::*},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// A GM, a script's author, or the rules themselves.
    All,
    Side(SideId),
}

/// Owned or `Cow` fields can be changed on a copy of a view, to ask "what if".
#[derive(Clone, Debug)]
pub struct UnitView<'a> {
    pub id: UnitId,
    pub identity: &'a Identity,
    pub at: Option<Cell>,
    pub health: Health,
    pub body: &'a Body,
    pub arms: &'a Arms,
    pub pool: PsiPool,
    pub powers: &'a Powers,
    pub afflictions: &'a Afflictions,
    pub readiness: Readiness,
    pub concentration: Concentration,
    pub traits: Cow<'a, Traits>,
}

impl<'a> UnitView<'a> {
    pub fn name(&self) -> &'a str {
        &self.identity.name
    }

    pub fn side(&self) -> SideId {
        self.identity.side
    }

    pub fn is(&self, condition: Condition) -> bool {
        self.traits.conditions.has(condition)
    }

    pub fn stat(&self, stat: Stat) -> i32 {
        self.traits.stats[stat]
    }

    pub fn stands(&self) -> bool {
        self.health.down.is_none()
    }

    /// Its cell, unless it is down.
    pub fn stands_at(&self) -> Option<Cell> {
        self.at.filter(|_| self.stands())
    }

    pub fn can_act(&self) -> bool {
        self.stands() && !self.is(Condition::Stunned)
    }

    pub fn opposes(&self, other: &UnitView) -> bool {
        self.side() != other.side()
    }

    pub fn weapon(&self, means: Means) -> &'a Weapon {
        self.arms.weapon.as_ref().filter(|_| means == Means::Weapon).unwrap_or(&self.arms.fists)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct LastingView<'a> {
    pub sustained: &'a Sustained,
    pub upkeep: Option<&'a Upkeep>,
    pub attached: Option<&'a Attached>,
    pub area: Option<&'a AreaOfEffect>,
    pub soak: Option<&'a Soak>,
    pub hazard: Option<&'a Hazard>,
}

impl LastingView<'_> {
    pub fn id(&self) -> EffectId {
        self.sustained.id
    }

    pub fn is_on(&self, unit: UnitId) -> bool {
        self.attached.is_some_and(|attached| attached.bearers.contains(&unit))
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.area.is_some_and(|area| area.contains(cell))
    }
}

#[derive(Clone, Debug)]
pub struct View<'a> {
    pub viewer: Viewer,
    pub setting: &'a Setting,
    pub map: &'a Map,
    pub turn: Cow<'a, Turn>,
    pub units: Vec<UnitView<'a>>,
    /// Oldest first.
    pub lasting: Vec<LastingView<'a>>,
}

pub type UnitRow = (
    &'static Identity,
    &'static Position,
    &'static Health,
    &'static Body,
    &'static Arms,
    &'static PsiPool,
    &'static Powers,
    &'static Afflictions,
    &'static Readiness,
    &'static Concentration,
    &'static Traits,
);

pub type LastingRow = (
    &'static Sustained,
    Option<&'static Upkeep>,
    Option<&'static Attached>,
    Option<&'static AreaOfEffect>,
    Option<&'static Soak>,
    Option<&'static Hazard>,
);

/// Gives a system an all-seeing view.
#[derive(SystemParam)]
pub struct Field<'w, 's> {
    setting: Res<'w, Setting>,
    board: Res<'w, Board>,
    turn: Res<'w, Turn>,
    roster: Res<'w, Roster>,
    units: Query<'w, 's, UnitRow>,
    lasting: Query<'w, 's, LastingRow>,
}

impl Field<'_, '_> {
    pub fn view(&self) -> View<'_> {
        let resources = (&*self.setting, &*self.board, &*self.turn, &*self.roster);
        View::gather(Viewer::All, resources, self.units.as_readonly(), self.lasting.as_readonly())
    }
}

impl<'a> View<'a> {
    pub(in crate::rules) fn gather(
        viewer: Viewer,
        (setting, board, turn, roster): (&'a Setting, &'a Board, &'a Turn, &Roster),
        units: Query<'a, '_, UnitRow>,
        lasting: Query<'a, '_, LastingRow>,
    ) -> Self {
        let unit = |id: UnitId| {
            let row = units.get_inner(roster[id]).expect("every unit in the roster is whole");
            let (
                identity,
                position,
                &health,
                body,
                arms,
                &pool,
                powers,
                afflictions,
                &readiness,
                &concentration,
                traits,
            ) = row;
            let (at, traits) = (position.0, Cow::Borrowed(traits));
            UnitView {
                id,
                identity,
                at,
                health,
                body,
                arms,
                pool,
                powers,
                afflictions,
                readiness,
                concentration,
                traits,
            }
        };
        let power = |&(_, entity): &(EffectId, Entity)| {
            let (sustained, upkeep, attached, area, soak, hazard) =
                lasting.get_inner(entity).ok()?;
            Some(LastingView { sustained, upkeep, attached, area, soak, hazard })
        };
        Self {
            viewer,
            setting,
            map: &board.0,
            turn: Cow::Borrowed(turn),
            units: roster.unit_ids().map(unit).collect(),
            lasting: roster.lasting.iter().filter_map(power).collect(),
        }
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

    pub fn unit_called(&self, id: &str) -> Option<&UnitView<'a>> {
        self.units.iter().find(|unit| unit.identity.id == id)
    }

    pub fn active(&self) -> Option<&UnitView<'a>> {
        self.turn.active().map(|id| self.unit(id))
    }

    pub fn standing_at(&self, cell: Cell) -> Option<&UnitView<'a>> {
        self.units.iter().find(|unit| unit.stands_at() == Some(cell))
    }

    /// The standing units of other sides.
    pub fn enemies_of(&self, id: UnitId) -> impl Iterator<Item = &UnitView<'a>> {
        let side = self.unit(id).side();
        self.units.iter().filter(move |other| other.side() != side && other.stands_at().is_some())
    }

    pub fn effect(&self, id: EffectId) -> Option<&LastingView<'a>> {
        self.lasting.iter().find(|lasting| lasting.id() == id)
    }

    pub fn sustained_by(&self, unit: UnitId) -> impl Iterator<Item = &LastingView<'a>> {
        self.lasting.iter().filter(move |lasting| lasting.sustained.caster == unit)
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
        [Viewer::All, Viewer::Side(self.unit(unit).side())].contains(&self.viewer)
    }

    /// How a unit uses `means`, and at what Score. `None` for a power that it does not know.
    pub fn mode(&self, unit: UnitId, means: Means) -> Option<(&'a Mode, Score)> {
        let unit = self.unit(unit);
        match means {
            Means::Weapon | Means::Fists => Some((&unit.weapon(means).mode, Score::LOWEST)),
            Means::Power { power, mode } => {
                let score = unit.powers.score(power)?;
                Some((self.library().power(power).modes.get(mode)?, score))
            }
        }
    }

    /// Every weapon and every mode of every power that a unit has.
    pub fn means_of(&self, unit: UnitId) -> impl Iterator<Item = Means> + use<'a> {
        let (unit, library) = (self.unit(unit), self.library());
        let powers = unit.powers.skills.iter().flat_map(|&(power, _)| {
            (0..library.power(power).modes.len()).map(move |mode| Means::Power { power, mode })
        });
        unit.arms.weapon.iter().map(|_| Means::Weapon).chain(powers).chain([Means::Fists])
    }
}
