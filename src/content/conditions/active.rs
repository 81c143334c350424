//! The conditions that one unit has now.

use std::sync::Arc;

use enumset::EnumSet;

use super::{Ability, Condition, ConditionRules};
use crate::content::Library;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    list: Vec<(Condition, Arc<ConditionRules>)>,
    /// By any of them.
    forbidden: EnumSet<Ability>,
}

impl Conditions {
    pub fn add(&mut self, condition: Condition, library: &Library) {
        if !self.has(condition) {
            let rules = library.condition(condition);
            self.forbidden.extend(rules.forbids.iter().copied());
            self.list.push((condition, Arc::clone(rules)));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.forbidden.clear();
    }

    #[inline]
    pub fn has(&self, condition: Condition) -> bool {
        self.iter().any(|own| own == condition)
    }

    pub fn iter(&self) -> impl Iterator<Item = Condition> {
        self.list.iter().map(|&(condition, _)| condition)
    }

    pub fn with_rules(&self) -> impl Iterator<Item = (Condition, &ConditionRules)> {
        self.list.iter().map(|(condition, rules)| (*condition, &**rules))
    }

    pub fn any(&self, test: impl Fn(&ConditionRules) -> bool) -> bool {
        self.with_rules().any(|(_, rules)| test(rules))
    }

    #[inline]
    pub fn forbid(&self, ability: Ability) -> bool {
        self.forbidden.contains(ability)
    }

    /// The first that forbids `ability`.
    #[inline]
    pub fn forbidding(&self, ability: Ability) -> Option<Condition> {
        if !self.forbid(ability) {
            return None;
        }
        Some(self.with_rules().find(|(_, rules)| rules.forbids.contains(&ability))?.0)
    }
}
