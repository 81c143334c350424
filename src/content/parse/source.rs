//! A file's text: parsing it, and finding a value's place in it again for a message.

use std::{collections::BTreeMap, fmt, marker::PhantomData, ops::Range};

use ron::{
    Options,
    error::{Position, SpannedError},
    extensions::Extensions,
    value::RawValue,
};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor},
};

use super::fault::{Faults, Place, PlacePart, nearest_name, nearest_word};
use crate::content::levels::limits::MOST_ENTRIES;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// What messages call the file.
    pub name: String,
    pub text: String,
}

pub(crate) fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut source = Self { name: name.into(), text: text.into() };
        // RON wants a line comment ended, even at the end of a file.
        source.text += source.line_ending();
        source
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Faults> {
        options().from_str(&self.text).map_err(|error| self.explain(&error))
    }

    fn offset_of(&self, Position { line, col }: Position) -> usize {
        let start: usize = self.text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        start + self.text[start..].chars().take(col - 1).map(char::len_utf8).sum::<usize>()
    }

    fn explain(&self, error: &SpannedError) -> Faults {
        use ron::Error;
        let [start, end] = [error.span.start, error.span.end].map(|at| self.offset_of(at));
        let mut faults = Faults::default();
        // The parser stops at such a space, and blames whatever it was reading.
        if let Some(space) = self.text[end..].chars().next().and_then(odd_space) {
            let cause = format!("this is {space}; take it out, or type an ordinary one");
            faults.add(Place(vec![PlacePart::Offset(end)]), cause);
            return faults;
        }
        let rest = self.text[start..].trim_start();
        let offset =
            (self.text.len() - rest.len()).min(self.text.trim_end().len().saturating_sub(1));
        let before = &self.text[..self.text.len() - rest.len()];
        let (field, follows_digit) =
            (last_field(before), before.ends_with(|last: char| last.is_ascii_digit()));
        let (cause, help) = match &error.code {
            Error::NoSuchStructField { expected, found, .. } => {
                (format!("unknown field `{found}`"), nearest_name(found, expected.iter().copied()))
            }
            Error::NoSuchEnumVariant { expected, found, .. } => {
                (format!("unknown name `{found}`"), Some(nearest_word(found, expected)))
            }
            Error::MissingStructField { field, .. } => (format!("`{field}` is missing"), None),
            Error::DuplicateStructField { field, .. } => {
                (format!("`{field}` is given twice"), None)
            }
            _ if self.text.trim().is_empty() => {
                ("the file is empty".into(), Some("the least level is (map: [\"...\"])".into()))
            }
            _ if rest.is_empty() => {
                ("the file ends too soon".into(), Some("a bracket or a quote is not closed".into()))
            }
            _ if rest.starts_with(['“', '”', '‘', '\'']) => {
                ("text goes in straight double quotes, like \"this\"".into(), None)
            }
            _ if rest.starts_with('#') || error.code == Error::ExpectedAttribute => {
                ("a comment starts with //".into(), None)
            }
            _ if rest.starts_with('[') && error.code == Error::ExpectedStructLike => {
                ("round brackets were expected, as in (3, 4)".into(), None)
            }
            // The parser takes the digits for a whole number, and stops at what follows them.
            _ if follows_digit
                && matches!(rest.as_bytes(), [b'.', b'0'..=b'9', ..] | [b'%', ..]) =>
            {
                (
                    "a whole number was expected".into(),
                    field.ends_with("percent").then(|| format!("for a half, write `{field}: 50`")),
                )
            }
            Error::ExpectedIdentifier if field == "wears_off" => (
                "`After(...)` or `WithRest` was expected".into(),
                Some("as in `wears_off: After(\"1 min\")`".into()),
            ),
            Error::ExpectedIdentifier => (
                "a name without quotes was expected".into(),
                Some(
                    "as in `talent: Pyro`, `is: [Held]`, `at: Unit(\"kit\")` or `at: Cell(3, 4)`"
                        .into(),
                ),
            ),
            Error::ExceededRecursionLimit => (
                "brackets are nested too deeply here".into(),
                Some("effects go at most 22 deep".into()),
            ),
            Error::ExpectedInteger => ("a whole number was expected".into(), None),
            Error::ExpectedString => (
                "text in double quotes was expected".into(),
                Some("names, lengths and dice are quoted: \"mara\", \"6 yd\", \"2d6\"".into()),
            ),
            Error::ExpectedDifferentStructName { found, .. }
                if self.text[end..].trim_start().starts_with('(') =>
            {
                (format!("take out the name `{found}`; only the brackets are written"), None)
            }
            Error::ExpectedNamedStructLike(_) | Error::ExpectedDifferentStructName { .. } => {
                ("fields in round brackets were expected: (name: value, ...)".into(), None)
            }
            Error::ExpectedMap => {
                ("entries in curly brackets were expected: {key: value, ...}".into(), None)
            }
            Error::ExpectedArray => ("a list in square brackets was expected".into(), None),
            Error::ExpectedComma => {
                ("a comma, or a closing bracket or quote, is missing before this".into(), None)
            }
            other => (other.to_string(), None),
        };
        faults.add_with_help(
            Place(vec![PlacePart::Offset(self.text.floor_char_boundary(offset))]),
            cause,
            help,
        );
        faults
    }

    /// The bytes of the value at `place`, or of the nearest value around it.
    pub fn span(&self, place: &Place) -> Range<usize> {
        self.span_finder()(place)
    }

    /// As [`Self::span`], for many places: no part of the text is taken apart twice.
    pub fn span_finder(&self) -> impl FnMut(&Place) -> Range<usize> {
        let mut known = BTreeMap::new();
        move |place| self.span_among(place, &mut known)
    }

    fn span_among<'s>(
        &'s self,
        place: &Place,
        known: &mut BTreeMap<(usize, usize), Vec<(PlacePart, &'s str)>>,
    ) -> Range<usize> {
        let letter = |text: &str, start: usize| {
            start..start + text[start..].chars().next().map_or(0, char::len_utf8)
        };
        let mut found = self.text.as_str();
        for key in &place.0 {
            let inner = match key {
                PlacePart::Offset(offset) => return letter(&self.text, *offset),
                PlacePart::Letter(index) => found
                    .char_indices()
                    .nth(index + 1)
                    .map(|(start, _)| &found[letter(found, start)]),
                _ => {
                    let parts = known
                        .entry((found.as_ptr().addr(), found.len()))
                        .or_insert_with(|| children(found).unwrap_or_default());
                    parts.iter().find(|(name, _)| name == key).map(|&(_, text)| text)
                }
            };
            match inner {
                Some(inner) => found = inner,
                None => break,
            }
        }
        self.range_of(found.trim_end())
    }

    /// Where a slice of its own text lies.
    pub(crate) fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    pub fn line_of(&self, place: &Place) -> usize {
        self.line_and_column(self.span(place).start).0
    }

    /// The line and column of a byte, both counted from 1.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..offset];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count();
        (before.matches('\n').count() + 1, column + 1)
    }
}

/// The name before the last colon of `text`.
fn last_field(text: &str) -> &str {
    let (before, _) = text.rsplit_once(':').unwrap_or_default();
    let mut words =
        before.trim_end().rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.next().unwrap_or_default()
}

/// What to call a space that text pasted from a page brings along, and that RON does not take for one.
fn odd_space(letter: char) -> Option<&'static str> {
    match letter {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some("a no-break space"),
        '\u{200b}' | '\u{2060}' | '\u{feff}' => Some("a zero-width space"),
        '\u{2000}'..='\u{200a}' | '\u{205f}' | '\u{3000}' => Some("a typographic space"),
        _ => None,
    }
}

pub(crate) fn child<'a>(value: &'a str, key: &PlacePart) -> Option<&'a str> {
    children(value)?.into_iter().find(|(name, _)| name == key).map(|(_, text)| text)
}

/// The text of each field, entry or item of a RON value.
pub(crate) fn children(value: &str) -> Option<Vec<(PlacePart, &str)>> {
    struct Children {
        /// A map's keys are values in their own right; a struct's are bare names.
        is_map: bool,
    }

    impl<'de> Visitor<'de> for Children {
        type Value = Vec<(PlacePart, &'de RawValue)>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a value with parts")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            let mut children = Vec::new();
            while let Some(item) = items.next_element()? {
                children.push((PlacePart::Index(children.len()), item));
            }
            Ok(children)
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let unquoted = |key: &RawValue| key.trim().get_ron().trim_matches('"').to_owned();
            let mut children = Vec::new();
            while let Some(name) =
                if self.is_map { entries.next_key()?.map(unquoted) } else { entries.next_key()? }
            {
                children.push((PlacePart::Field(name), entries.next_value()?));
            }
            Ok(children)
        }
    }

    let mut reader = ron::Deserializer::from_str(value).ok()?;
    let children =
        (&mut reader).deserialize_any(Children { is_map: value.starts_with('{') }).ok()?;
    Some(children.into_iter().map(|(key, text)| (key, text.trim().get_ron())).collect())
}

/// A RON map in its written order. A key given twice is an error, since either could be meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entries<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Serialize, V: Serialize> Serialize for Entries<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, K: Deserialize<'de> + PartialEq, V: Deserialize<'de>> Deserialize<'de> for Entries<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader<K, V>(PhantomData<(K, V)>);

        impl<'de, K: Deserialize<'de> + PartialEq, V: Deserialize<'de>> Visitor<'de> for Reader<K, V> {
            type Value = Entries<K, V>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("entries in curly brackets")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut entries: Vec<(K, V)> = Vec::new();
                while let Some(key) = map.next_key()? {
                    if entries.iter().any(|(earlier, _)| *earlier == key) {
                        return Err(de::Error::custom("this key is given twice"));
                    }
                    if entries.len() == MOST_ENTRIES {
                        return Err(de::Error::custom(format!(
                            "curly brackets hold at most {MOST_ENTRIES} entries"
                        )));
                    }
                    entries.push((key, map.next_value()?));
                }
                Ok(Entries(entries))
            }
        }

        deserializer.deserialize_map(Reader(PhantomData))
    }
}
