//! A level that starts from a shipped one.

use crate::content::{
    Faults, Place, Source,
    parse::{fault::PlacePart, source::children},
    shipped_level,
};

/// Copies the fields that `source` lacks from the level that it is `like`.
pub(crate) fn fill_in(source: &mut Source) -> Result<(), Faults> {
    let place = Place::top("like");
    let Some(value) = source.get(&place) else { return Ok(()) };
    let name = ron::from_str::<String>(value).ok();
    let Some(model) = name.as_deref().and_then(shipped_level) else {
        let mut faults = Faults::default();
        faults.add(place, format!("{value} is not the name of a shipped level"));
        return Err(faults);
    };
    // A failing step is reported by its line, so the script must not move.
    let script_line = |source: &Source| source.line_of(&Place::top("script"));
    let line = script_line(source);
    source.set(&Place::default(), "like", None);
    let lost_lines = line.saturating_sub(script_line(source));
    source.text.insert_str(0, &source.line_ending().repeat(lost_lines));
    for (key, text) in children(&model.text).unwrap_or_default() {
        if let PlacePart::Field(field) = key
            && source.get(&Place::top(&field)).is_none()
        {
            source.set(&Place::default(), &field, Some(text));
        }
    }
    Ok(())
}
