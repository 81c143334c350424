//! Changing values in a file's text, so that its comments and its layout stay as they were typed.

use std::ops::Range;

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::{
    fault::PlacePart,
    source::{child, children, options},
};
use crate::content::{Place, Source};

const INDENT: &str = "    ";

/// A value on one line, as a person would write it.
pub fn written_as(value: &impl Serialize) -> String {
    let layout = PrettyConfig::new().compact_arrays(true).compact_structs(true).compact_maps(true);
    options().to_string_pretty(value, layout).expect("all that a level holds can be written")
}

/// What has its default is left out of what is written.
pub(crate) fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn comments_in(mut text: &str) -> Vec<&str> {
    let mut comments = Vec::new();
    while let Some(rest) = text.find(['"', '/']).map(|start| &text[start..]) {
        let mut is_escaped = true;
        let closes_quote = |letter: char| {
            !std::mem::replace(&mut is_escaped, false) && {
                is_escaped = letter == '\\';
                letter == '"'
            }
        };
        let length = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.lines().next().map(str::len),
            [b'/', b'*', ..] => rest.find("*/").map(|end| end + 2),
            [b'"', ..] => rest.find(closes_quote).map(|end| end + 1),
            _ => Some(1),
        };
        let (part, after) = rest.split_at(length.unwrap_or(rest.len()));
        comments.extend((part.len() > 1 && part.starts_with('/')).then_some(part));
        text = after;
    }
    comments
}

impl Source {
    /// The text of the value at `place`, if there is one.
    pub fn get(&self, place: &Place) -> Option<&str> {
        place.0.iter().try_fold(self.text.as_str(), child)
    }

    pub fn remove_comments(&mut self) {
        let comments = comments_in(&self.text).into_iter().map(|comment| self.range_of(comment));
        for comment in Vec::from_iter(comments).into_iter().rev() {
            self.text.replace_range(comment, " ");
        }
    }

    fn parts(&self, place: &Place) -> Vec<Range<usize>> {
        let parts = self.get(place).and_then(children).unwrap_or_default();
        parts.into_iter().map(|(_, text)| self.range_of(text)).collect()
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    /// As it is written out, with one line break at its end.
    pub fn file_text(&self) -> String {
        format!("{}{}", self.text.trim_end(), self.line_ending())
    }

    pub(crate) fn line_ending(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// A line break, and the indentation of the line that holds `offset`.
    fn break_as_at(&self, offset: usize) -> String {
        let line = &self.text[self.line_start(offset)..offset];
        format!("{}{}", self.line_ending(), &line[..line.len() - line.trim_start().len()])
    }

    /// The comments in what goes are kept, before what comes.
    fn replace(&mut self, old: Range<usize>, new: &str) {
        let line = self.break_as_at(old.start);
        let kept = comments_in(&self.text[old.clone()]).into_iter().map(|comment| {
            format!("{comment}{}", if comment.starts_with("//") { &line } else { " " })
        });
        let text: String = kept.chain([new.into()]).collect();
        self.text.replace_range(old, &text);
    }

    /// Gives a field of the struct at `owner` a value, or with none takes the field out.
    pub fn set(&mut self, owner: &Place, field: &str, value: Option<&str>) {
        let value = value.map(|value| Vec::from_iter(value.lines()).join(self.line_ending()));
        match (self.get(&owner.field(field)).map(|text| self.range_of(text)), value) {
            (Some(old), Some(value)) => self.replace(old, &value),
            (Some(old), None) => {
                self.cut(self.text[..old.start].rfind(field).unwrap_or(old.start)..old.end)
            }
            (None, Some(value)) => self.add(owner, &format!("{field}: {value}")),
            (None, None) => {}
        }
    }

    /// Gives each of the file's own fields the value that it has in a struct.
    pub fn adopt(&mut self, value: &impl Serialize) {
        let fresh = written_as(value);
        for (key, text) in children(&fresh).unwrap_or_default() {
            if let PlacePart::Field(field) = key
                && self.get(&Place::top(&field)) != Some(text)
            {
                self.set(&Place::default(), &field, Some(text));
            }
        }
    }

    /// Adds to one of the file's own lists, which need not be there yet.
    pub fn push(&mut self, list: &str, item: &str) {
        if self.get(&Place::top(list)).is_none() {
            self.set(&Place::default(), list, Some("[]"));
        }
        self.add(&Place::top(list), item);
    }

    /// Puts the items that `change` gives in place of each for which it gives any.
    pub fn splice(&mut self, list: &str, mut change: impl FnMut(usize) -> Option<Vec<String>>) {
        for (index, old) in self.parts(&Place::top(list)).into_iter().enumerate().rev() {
            match change(index) {
                Some(items) if items.is_empty() => self.cut(old),
                Some(items) => {
                    let items = items.join(&format!(",{}", self.break_as_at(old.start)));
                    self.replace(old, &items);
                }
                None => {}
            }
        }
    }

    /// Where the comma after a value ends, or else the value.
    fn past_comma(&self, end: usize) -> usize {
        self.text[end..]
            .trim_start()
            .strip_prefix(',')
            .map_or(end, |rest| self.text.len() - rest.len())
    }

    fn rest_of_line(&self, offset: usize) -> &str {
        self.text[offset..].lines().next().unwrap_or_default()
    }

    fn add(&mut self, owner: &Place, item: &str) {
        let Some(last) = self.parts(owner).pop() else {
            let Some(empty) = self.get(owner).map(|text| self.range_of(text)) else { return };
            let line = self.break_as_at(empty.start);
            let closing = if self.text[empty.clone()].contains('\n') { "" } else { &line };
            return self
                .text
                .insert_str(empty.start + 1, &format!("{line}{INDENT}{item},{closing}"));
        };
        let after = self.past_comma(last.end);
        let rest = self.rest_of_line(after);
        if !rest.trim().is_empty() && !rest.trim_start().starts_with("//") {
            return self.text.insert_str(last.end, &format!(", {item}"));
        }
        let (line_end, line) = (after + rest.len(), self.break_as_at(last.start));
        self.text.insert_str(line_end, &format!("{line}{item},"));
        if after == last.end {
            self.text.insert(after, ',');
        }
    }

    /// Takes out a part with its comma, and its line if nothing else is on that.
    fn cut(&mut self, part: Range<usize>) {
        let (line_start, end) = (self.line_start(part.start), self.past_comma(part.end));
        let (before, rest) = (&self.text[line_start..part.start], self.rest_of_line(end));
        let range = if before.trim().is_empty() && rest.trim().is_empty() {
            line_start..self.text[end..].find('\n').map_or(end, |length| end + length + 1)
        } else if end == part.end {
            line_start
                + before
                    .trim_end()
                    .strip_suffix(',')
                    .filter(|_| !before.contains("//"))
                    .map_or(before.len(), str::len)..end
        } else {
            part.start..end + rest.len() - rest.trim_start().len()
        };
        self.replace(range, "");
    }
}
