//! Events as JSON, with names in place of the numbers that the rules use.

use serde_json::{Value, json};

use crate::{
    content::Level,
    rules::{Event, View, narration},
};

/// What comes before a fight's events.
pub fn fight_began_json(file: &str, level: &Level, seed: u64) -> Value {
    json!({"event": "fight_began", "file": file, "name": level.name, "seed": seed})
}

/// A line for each of the events that led up to `now`.
pub fn json_lines(now: &View, events: &[Event]) -> Vec<String> {
    narration::tell_each(now, events, |view, event| event_json(view, event).to_string())
}

/// The event's fields, and its `text` as the log has it.
pub fn event_json(view: &View, event: &Event) -> Value {
    let mut json = serde_json::to_value(event).unwrap_or_default();
    put_names(view, &mut json);
    if let Event::Used { power, mode, .. } = *event {
        json["mode"] = view.library().power(power).modes[mode].name.as_str().into();
    }
    json["text"] = narration::narrate(view, event).into();
    json
}

fn put_names(view: &View, json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| put_names(view, item)),
        Value::Object(fields) => {
            for (key, value) in fields {
                match (key.as_str(), value.as_u64().map(|number| number as usize)) {
                    ("unit" | "by" | "target", Some(unit)) => {
                        *value = view.units.get(unit).map(|unit| unit.identity.id.as_str()).into()
                    }
                    ("power", Some(power)) => {
                        *value = view.library().powers()[power].id.as_str().into()
                    }
                    ("thing", Some(thing)) => *value = view.things[thing].id.as_str().into(),
                    ("side", Some(side)) => *value = view.scenario.sides[side].as_str().into(),
                    _ => put_names(view, value),
                }
            }
        }
        _ => {}
    }
}
