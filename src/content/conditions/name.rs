//! A condition's name, as files and events give it.

use std::{collections::BTreeSet, fmt, sync::Mutex};

use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

const LONGEST_NAME: usize = 30;

/// The name of a condition. The library says what it does.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Condition(&'static str);

/// The conditions that the rules themselves start, end or act on.
impl Condition {
    pub const DOWN: Self = Self("Down");
    pub const DEAD: Self = Self("Dead");
    pub const UNCONSCIOUS: Self = Self("Unconscious");
    pub const WOUNDED: Self = Self("Wounded");
    pub const STUNNED: Self = Self("Stunned");
    pub const BLEEDING: Self = Self("Bleeding");
    pub const DISTRACTED: Self = Self("Distracted");
    pub const DOMINATED: Self = Self("Dominated");
    pub const SUGGESTED: Self = Self("Suggested");
    pub const FRIGHTENED: Self = Self("Frightened");
    pub const CONFUSED: Self = Self("Confused");
    pub const HELPLESS: Self = Self("Helpless");
    pub const AIRBORNE: Self = Self("Airborne");
    pub const CARRIED: Self = Self("Carried");
    pub const ESCAPED: Self = Self("Escaped");
}

impl Condition {
    pub fn named(name: &str) -> Result<Self, String> {
        // Serde writes a bare name only from a static string, so each distinct one is kept for good.
        static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if !is_word || name.chars().count() > LONGEST_NAME {
            return Err(format!(
                "a condition's name is one word of at most {LONGEST_NAME} letters, such as Prone or OnFire"
            ));
        }
        let mut names = NAMES.lock().expect("nothing panics while it holds the names");
        let name = names.get(name).copied().unwrap_or_else(|| String::leak(name.into()));
        names.insert(name);
        Ok(Self(name))
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    /// These are read off a unit's HP, so nothing inflicts them.
    pub fn follows_from_health(self) -> bool {
        [Self::DOWN, Self::DEAD, Self::UNCONSCIOUS, Self::WOUNDED].contains(&self)
    }

    /// Whether it can be put on a unit by itself, with no effect of its own kind behind it.
    pub fn can_be_inflicted(self) -> bool {
        let needs_an_effect =
            [Self::DOMINATED, Self::SUGGESTED, Self::AIRBORNE, Self::CARRIED, Self::ESCAPED];
        !self.follows_from_health() && !needs_an_effect.contains(&self)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl Serialize for Condition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("Condition", 0, self.0)
    }
}

/// Reads `Prone` and `"Prone"` alike.
impl<'de> Deserialize<'de> for Condition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = <Box<RawValue>>::deserialize(deserializer)?;
        Self::named(written.trim().get_ron().trim_matches('"')).map_err(D::Error::custom)
    }
}
