//! What even a GM cannot rule: whatever would leave the fight in a state that the rules have no meaning for.

use super::View;
use crate::{
    content::MOST_UNITS,
    rules::{Overrule, Refusal, UnitId, refusal::require},
};

impl View<'_> {
    pub(super) fn check_overrule(&self, overrule: &Overrule) -> Result<(), Refusal> {
        let known = |unit: &UnitId| {
            self.units.get(unit.0).ok_or(Refusal::BadTarget("there is no such unit"))
        };
        let standing = |unit: &UnitId| {
            require(
                known(unit)?.stands(),
                Refusal::BadTarget("that unit is down; give it some HP first"),
            )
        };
        match overrule {
            Overrule::Hp(unit, hp) => {
                let unit = known(unit)?;
                require(
                    (0..=unit.health.full).contains(hp),
                    Refusal::BadTarget("HP runs from 0 to the unit's full amount"),
                )?;
                let has_room = unit.at.is_some_and(|at| self.check_free(at, false).is_ok());
                require(
                    unit.stands() || *hp == 0 || has_room,
                    Refusal::BadTarget("it has nowhere to stand; put it in a free cell first"),
                )
            }
            Overrule::Psi(unit, psi) => require(
                *psi <= known(unit)?.pool.full,
                Refusal::BadTarget("that is more than the unit's whole pool"),
            ),
            Overrule::Afflict(unit, condition) => {
                standing(unit)?;
                require(
                    self.library().knows_condition(*condition),
                    Refusal::BadTarget("there is no such condition"),
                )?;
                require(
                    condition.can_be_inflicted(),
                    Refusal::BadTarget("that condition comes only from HP or from a power"),
                )
            }
            Overrule::Cure(unit, condition) => {
                require(
                    known(unit)?.is(*condition),
                    Refusal::BadTarget("the unit does not have that condition"),
                )?;
                require(
                    !condition.follows_from_health(),
                    Refusal::BadTarget("that condition follows from HP"),
                )
            }
            Overrule::Place(unit, cell) => {
                require(self.map.contains(*cell), Refusal::OffMap)?;
                self.check_free(*cell, known(unit)?.is_aloft())
            }
            Overrule::End(effect) => self.effect(*effect).map(drop).ok_or(Refusal::NotSustained),
            Overrule::BreakFocus(unit) | Overrule::GiveTurn(unit) => standing(unit),
            Overrule::Order(order) => {
                let whole = order.len() == self.units.len()
                    && self.units.iter().all(|unit| order.contains(&unit.id));
                require(whole, Refusal::BadTarget("an order has every unit once"))
            }
            Overrule::RefundTurn => self.actor().map(drop),
            &Overrule::Door(door, open) => {
                require(
                    self.map.is_open(door) == Some(!open),
                    Refusal::BadTarget("there is no door there that would move"),
                )?;
                require(!self.is_doorway_taken(door), Refusal::Occupied)
            }
            Overrule::Reinforce(unit) => {
                let sheet = unit
                    .arriving(self.library(), &self.setting.sides)
                    .map_err(|_| Refusal::BadTarget("that unit's sheet has faults"))?;
                require(
                    self.unit_called(&sheet.id).is_none(),
                    Refusal::BadTarget("another unit has that id"),
                )?;
                require(
                    self.units.len() < MOST_UNITS,
                    Refusal::BadTarget("the fight holds as many units as it can"),
                )?;
                require(self.map.contains(sheet.at), Refusal::OffMap)?;
                self.check_free(sheet.at, false)
            }
        }
    }
}
