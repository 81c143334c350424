//! A number in a condition's rules, which may be one of the house numbers.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, Visitor},
};

use crate::content::{House, nearest_name};

const LARGEST: i32 = 1000;

/// Written `-2`, `"-2"` or `"-wounded_penalty"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Fixed(i32),
    /// By its place in [`House::NAMES`].
    House {
        place: usize,
        is_negated: bool,
    },
}

impl Number {
    pub fn value(self, house: &House) -> i32 {
        match self {
            Self::Fixed(value) => value,
            Self::House { place, is_negated: false } => house.number(place),
            Self::House { place, is_negated: true } => -house.number(place),
        }
    }

    fn parse(text: &str) -> Result<Self, String> {
        let name = text.trim_start_matches('-');
        match (text.parse(), House::NAMES.iter().position(|&known| known == name)) {
            (Ok(value), _) if (-LARGEST..=LARGEST).contains(&value) => Ok(Self::Fixed(value)),
            (_, Some(place)) => Ok(Self::House { place, is_negated: name != text }),
            _ => {
                let advice = nearest_name(name, House::NAMES.iter().copied());
                Err(format!(
                    "`{text}` is neither a whole number from -{LARGEST} to {LARGEST} nor a house number{}",
                    advice.map(|advice| format!("; {advice}")).unwrap_or_default()
                ))
            }
        }
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Fixed(value) => serializer.serialize_i32(value),
            Self::House { place, is_negated } => serializer.collect_str(&format_args!(
                "{}{}",
                if is_negated { "-" } else { "" },
                House::NAMES[place]
            )),
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader;

        impl Visitor<'_> for Reader {
            type Value = Number;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a whole number, or the name of a house number in quotes")
            }

            fn visit_i64<E: Error>(self, value: i64) -> Result<Number, E> {
                self.visit_str(&value.to_string())
            }

            fn visit_u64<E: Error>(self, value: u64) -> Result<Number, E> {
                self.visit_str(&value.to_string())
            }

            fn visit_f64<E: Error>(self, _: f64) -> Result<Number, E> {
                Err(E::custom("a whole number was expected"))
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Number, E> {
                Number::parse(text.trim()).map_err(E::custom)
            }
        }

        deserializer.deserialize_any(Reader)
    }
}
