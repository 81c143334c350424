//! The powers, conditions, items and house numbers in play: the shipped ones, with what a level adds.

use std::{
    collections::{BTreeSet, VecDeque},
    sync::{Arc, LazyLock},
};

use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{
    Condition, ConditionRules, Entries, Faults, Gear, House, Mode, Place, Power, RosterEntry,
    Source,
    assets::{shipped, shipped_powers},
    house::HouseChanges,
    levels::things::WrittenGear,
    parse::fault::find_among,
    powers::written::WrittenPower,
};

/// A power's place in a [`Library`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PowerId(pub usize);

/// All the data that a fight is played by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Library {
    powers: Vec<Power>,
    pub house: House,
    pub gear: Vec<Gear>,
    /// A save without this field uses the shipped ones.
    #[serde(default = "shipped_conditions")]
    conditions: Entries<Condition, Arc<ConditionRules>>,
    /// The units of the rosters that the level includes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roster: Vec<RosterEntry>,
}

fn shipped_conditions() -> Entries<Condition, Arc<ConditionRules>> {
    shipped("conditions.ron")
}

/// What a level, or a file that it includes, adds to the library or changes in it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Additions {
    pub house: Option<HouseChanges>,
    pub powers: Entries<String, WrittenPower>,
    pub gear: Entries<String, WrittenGear>,
    pub conditions: Entries<Condition, ConditionRules>,
    /// Read afterwards, by [`Library::add_roster`].
    #[serde(rename = "characters")]
    pub _characters: IgnoredAny,
    #[serde(rename = "monsters")]
    pub _monsters: IgnoredAny,
}

impl Library {
    pub fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Library>> = LazyLock::new(|| {
            let house = shipped("house.ron");
            let mut library = Library {
                powers: Vec::new(),
                house,
                gear: Vec::new(),
                conditions: shipped_conditions(),
                roster: Vec::new(),
            };
            let mut faults = Faults::default();
            for powers in shipped_powers() {
                library.add_powers(powers, &Place::default(), &mut faults);
            }
            library.add_gear(shipped("gear.ron"), &Place::default(), &mut faults);
            // A stable sort keeps each school's powers in their written order.
            library
                .powers
                .sort_by_key(|power| (power.discipline, power.talent.is_none(), power.talent));
            Arc::new(faults.or(library).expect("the shipped powers are sound"))
        });
        Arc::clone(&SHIPPED)
    }

    /// This library with the powers, conditions, items and house numbers of an included file.
    pub fn including(self: Arc<Self>, source: &Source) -> Result<Arc<Self>, Faults> {
        let mut faults = Faults::default();
        let library = self.with(source.parse()?, &mut faults);
        faults.or(library)
    }

    pub(crate) fn with(
        mut self: Arc<Self>,
        Additions { house, powers, gear, conditions, .. }: Additions,
        faults: &mut Faults,
    ) -> Arc<Self> {
        if house.is_some() || !powers.0.is_empty() || !gear.0.is_empty() || !conditions.0.is_empty()
        {
            let library = Arc::make_mut(&mut self);
            house.unwrap_or_default().apply(&mut library.house, &Place::top("house"), faults);
            library.add_conditions(conditions, faults);
            library.add_powers(powers, &Place::top("powers"), faults);
            library.add_gear(gear, &Place::top("gear"), faults);
        }
        self
    }

    /// Adds conditions, each in place of any that has its name.
    fn add_conditions(&mut self, written: Entries<Condition, ConditionRules>, faults: &mut Faults) {
        for (condition, rules) in written.0 {
            let place = Place::top("conditions").field(condition);
            rules.check(condition, &self.house, &place, faults);
            let is_namesake =
                |known: &Condition| known.name().to_lowercase() == condition.name().to_lowercase();
            match self.conditions.0.iter_mut().find(|(known, _)| is_namesake(known)) {
                Some((known, old)) if *known == condition => *old = Arc::new(rules),
                Some((known, _)) => faults.add_with_help(
                    place,
                    format!("the condition `{condition}` is nearly `{known}`"),
                    Some(format!("write `{known}` to replace that one, or choose another name")),
                ),
                None => self.conditions.0.push((condition, Arc::new(rules))),
            }
        }
    }

    fn add_gear(
        &mut self,
        written: Entries<String, WrittenGear>,
        place: &Place,
        faults: &mut Faults,
    ) {
        for (id, gear) in written.0 {
            self.gear.retain(|known| known.id != id);
            let gear = gear.check(&id, &place.field(&id), faults);
            self.check_conditions(
                gear.usage.iter().flat_map(Mode::conditions),
                &place.field(&id),
                faults,
            );
            self.gear.push(gear);
        }
    }

    /// Adds powers, each in place of any that has its id.
    fn add_powers(
        &mut self,
        written: Entries<String, WrittenPower>,
        place: &Place,
        faults: &mut Faults,
    ) {
        let mut waiting = VecDeque::from(written.0);
        let mut passed_over = 0;
        while let Some((id, power)) = waiting.pop_front() {
            // One may be like another that is written after it.
            let model =
                power.like.as_ref().filter(|like| self.find(like).is_none()).and_then(|like| {
                    (*like == id || waiting.iter().any(|(other, _)| other == like))
                        .then_some(like.clone())
                });
            if model.is_some() && passed_over <= waiting.len() {
                waiting.push_back((id, power));
                passed_over += 1;
                continue;
            }
            // A key that is a power's shown name means that power, as it does anywhere else.
            let (key, id) =
                (id.clone(), self.find(&id).map_or(id, |known| self.power(known).id.clone()));
            let power = match model {
                Some(like) => {
                    faults.add(place.field(&key).field("like"), format!("`{id}` is like `{like}`, and following `like` from there goes round in a circle"));
                    Power { id: id.clone(), name: id.clone(), ..self.powers[0].clone() }
                }
                None => power.check(&id, self, &place.field(&key), faults),
            };
            self.check_conditions(
                power.modes.iter().flat_map(Mode::conditions),
                &place.field(&key),
                faults,
            );
            match self.powers.iter_mut().find(|known| known.id == id) {
                Some(known) => *known = power,
                None => self.powers.push(power),
            }
            passed_over = 0;
        }
    }

    pub fn conditions(&self) -> impl Iterator<Item = Condition> + Clone {
        self.conditions.0.iter().map(|&(condition, _)| condition)
    }

    pub fn knows_condition(&self, condition: Condition) -> bool {
        self.conditions().any(|known| known == condition)
    }

    pub fn condition(&self, condition: Condition) -> &Arc<ConditionRules> {
        let found = self.conditions.0.iter().find(|(known, _)| *known == condition);
        &found.expect("every condition's name is checked as it is read").1
    }

    pub(crate) fn check_conditions(
        &self,
        named: impl IntoIterator<Item = Condition>,
        place: &Place,
        faults: &mut Faults,
    ) {
        for condition in BTreeSet::from_iter(named) {
            find_among(
                self.conditions().map(Condition::name),
                "condition",
                condition.name(),
                place,
                faults,
            );
        }
    }

    pub fn power(&self, id: PowerId) -> &Power {
        &self.powers[id.0]
    }

    pub fn powers(&self) -> &[Power] {
        &self.powers
    }

    /// Finds a power by its id, or by its name as the game shows it.
    pub fn find(&self, name: &str) -> Option<PowerId> {
        let shown = |power: &Power| {
            [&power.id, &power.name]
                .iter()
                .any(|own| own.to_lowercase() == name.trim().to_lowercase())
        };
        let exact = self.powers.iter().position(|power| power.id == name);
        exact.or_else(|| self.powers.iter().position(shown)).map(PowerId)
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.powers.iter().map(|power| power.id.as_str())
    }

    pub(crate) fn find_gear(&self, id: &str, place: &Place, faults: &mut Faults) -> Option<usize> {
        find_among(self.gear.iter().map(|gear| gear.id.as_str()), "item", id, place, faults)
    }

    pub(crate) fn find_or_fault(
        &self,
        name: &str,
        place: Place,
        faults: &mut Faults,
    ) -> Option<PowerId> {
        let found = self.find(name);
        if found.is_none() {
            faults.unknown(place, "power", name, self.ids());
        }
        found
    }
}
