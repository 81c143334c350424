//! Which drawings stand for props, items, levers and locks.

use bevy::math::{Affine2, Vec2, vec2};

use super::{Drawing, Layer, corner, position};
use crate::{
    content::{Thing, Weight},
    rules::{View, doors},
    session::is_out_of_sight,
};

/// Whether a prop is a crate: a loose one of the map, or one such as `crate2`.
pub fn is_crate(thing: &Thing) -> bool {
    thing.bulky
        && !thing.size.is_large()
        && thing.id.trim_end_matches(|letter: char| letter.is_ascii_digit()) == "crate"
}

/// Whether any of a thing lies in the viewer's sight.
pub fn is_shown(view: &View, thing: &Thing) -> bool {
    thing.footprint().is_some_and(|place| place.cells().any(|cell| !is_out_of_sight(view, cell)))
}

/// The drawing that a word of its name or id calls for, and where that goes from the middle of its cells.
pub fn thing_drawing(thing: &Thing) -> (Drawing, Affine2) {
    let words = format!("{} {}", thing.name, thing.id).to_lowercase();
    let named =
        words.split(|letter: char| !letter.is_ascii_alphabetic()).find_map(|word| match word {
            "crate" | "chair" | "table" | "barrel" | "statue" | "skip" | "car" | "truck"
                if thing.bulky =>
            {
                Some(word)
            }
            "drum" if thing.bulky => Some("barrel"),
            "grenade" | "medkit" | "keycard" | "dossier" if !thing.bulky => Some(word),
            "gas" if !thing.bulky => Some("gas_bomb"),
            _ => None,
        });
    let name = named.unwrap_or(match thing.bulky {
        false => "parcel",
        true if thing.weight < Weight::pounds(200) => "light",
        true => "heavy",
    });
    let drawing = Drawing::new(format!("props/{name}"));
    let (own, cells) =
        (drawing.bounds().max, vec2(thing.size.across.into(), thing.size.down.into()));
    // A long drawing is turned to lie along its cells.
    let (angle, room) = if own.x > own.y && cells.y > cells.x {
        (std::f32::consts::FRAC_PI_2, vec2(cells.y, cells.x))
    } else {
        (0.0, cells)
    };
    let stretch = if thing.size.is_large() { room / own } else { Vec2::splat(own.x.powf(-0.6)) };
    let place = Affine2::from_scale_angle_translation(stretch, angle, Vec2::ZERO)
        * Affine2::from_translation(-own / 2.0);
    (drawing.enlarged(stretch.max_element().ceil() as u8), place)
}

/// The levers, and the locks that still hold.
pub fn fittings(view: &View) -> [Layer; 2] {
    let levers = view.mechanisms.levers.iter().map(|lever| corner(lever.at));
    let locks = view.mechanisms.locks.iter().filter(|lock| doors::is_locked(view, lock.door));
    let locks = locks.map(|lock| position(view.map.door_middle(lock.door)) - 0.5);
    [("terrain/lever", levers.collect::<Vec<_>>()), ("terrain/lock", locks.collect())].map(
        |(name, corners)| Layer {
            drawing: Drawing::new(name),
            places: corners.into_iter().map(Affine2::from_translation).collect(),
        },
    )
}
