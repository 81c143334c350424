//! What is wrong with a file, and where in it.

use std::{fmt::Display, ops::RangeInclusive};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlacePart {
    Field(String),
    Index(usize),
    /// A character of a string.
    Letter(usize),
    /// A byte of the text, where it did not parse.
    Offset(usize),
}

/// The way from the top of a file to one of its values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place(pub(crate) Vec<PlacePart>);

impl Place {
    pub fn top(field: &str) -> Self {
        Self::default().field(field)
    }

    pub(crate) fn then(&self, key: PlacePart) -> Self {
        Self(self.0.iter().cloned().chain([key]).collect())
    }

    pub fn field(&self, name: impl Display) -> Self {
        self.then(PlacePart::Field(name.to_string()))
    }

    /// Goes on from here by the way that `inner` goes from the top.
    pub fn join(&self, inner: &Self) -> Self {
        Self([self.0.as_slice(), &inner.0].concat())
    }

    /// The field of the file that it lies in.
    pub fn section(&self) -> Option<&str> {
        if let PlacePart::Field(name) = self.0.first()? { Some(name) } else { None }
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(PlacePart::Index(index))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub place: Place,
    pub cause: String,
    pub help: Option<String>,
}

/// All the faults found so far, so that one reading reports them together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    pub fn add(&mut self, place: Place, cause: impl Into<String>) {
        self.add_with_help(place, cause, None);
    }

    pub fn add_with_help(&mut self, place: Place, cause: impl Into<String>, help: Option<String>) {
        self.0.push(Fault { place, cause: cause.into(), help });
    }

    pub fn unknown<'a>(
        &mut self,
        place: Place,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        self.add_with_help(place, format!("unknown {kind} `{name}`"), nearest_name(name, known));
    }

    /// Returns `value`, brought within `bounds` so that checking can go on.
    pub fn bounded(
        &mut self,
        place: Place,
        what: &str,
        value: i32,
        bounds: RangeInclusive<i32>,
    ) -> i32 {
        let (least, most) = (*bounds.start(), *bounds.end());
        if !bounds.contains(&value) {
            self.add(place, format!("{what} must be from {least} to {most}, not {value}"));
        }
        value.clamp(least, most)
    }

    /// The value, or after noting its absence a stand-in, so that checking can go on.
    pub fn required<T>(&mut self, value: Option<T>, stand_in: T, field: &str, place: &Place) -> T {
        value.unwrap_or_else(|| {
            self.add(place.clone(), format!("`{field}` is missing"));
            stand_in
        })
    }

    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

pub(crate) fn find_among<'a>(
    known: impl Iterator<Item = &'a str> + Clone,
    kind: &str,
    name: &str,
    place: &Place,
    faults: &mut Faults,
) -> Option<usize> {
    let found = known.clone().position(|other| other == name);
    if found.is_none() {
        faults.unknown(place.clone(), kind, name, known);
    }
    found
}

/// Advice on a name that is not among `known`: the nearest one, or else the choice.
pub fn nearest_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    const MOST_LISTED: usize = 20;
    let known: Vec<&str> = known.into_iter().collect();
    let name: String = name.to_lowercase().chars().take(100).collect();
    let slips = |other: &str| {
        strsim::damerau_levenshtein(
            &name,
            &other.chars().take(100).collect::<String>().to_lowercase(),
        )
    };
    let nearest = known.iter().min_by_key(|other| slips(other))?;
    if slips(nearest)
        <= name.chars().count().div_ceil(3).min(nearest.chars().count().saturating_sub(1))
    {
        return Some(format!("did you mean `{nearest}`?"));
    }
    (known.len() <= MOST_LISTED).then(|| format!("the choices are `{}`", known.join("`, `")))
}

/// As [`nearest_name`], for a word that the format fixes. Past a slip of one letter, another word may be meant, so all are listed.
pub(super) fn nearest_word(word: &str, known: &[&str]) -> String {
    let typed: String = word.to_lowercase().chars().take(100).collect();
    let is_near = |other: &&str| strsim::damerau_levenshtein(&typed, &other.to_lowercase()) <= 1;
    let nearest = known.iter().any(is_near).then(|| nearest_name(word, known.iter().copied()));
    nearest.flatten().unwrap_or_else(|| format!("the choices are `{}`", known.join("`, `")))
}
