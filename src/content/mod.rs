//! Powers, conditions, units and levels: their written form, checked into the form that the rules use.

mod assets;
mod conditions;
mod glyph;
mod house;
mod levels;
mod library;
mod parse;
mod powers;
mod units;

pub use assets::{
    shipped, shipped_level, shipped_levels, shipped_props, shipped_text, shipped_units,
};
pub use conditions::{
    Ability, Condition, ConditionRules, Conditions, Number, UnitKind, WearsOff, conditions_given,
    does_harm, inflicts_help, is_boon, may_help,
};
pub use glyph::Glyph;
pub use house::House;
pub use levels::{
    area_template::AreaTemplate,
    level::Level,
    limits::{LONGEST_MOVE, MOST_SIDES, MOST_UNITS, MOST_WALL_SEGMENTS},
    objective::{Goal, Objective},
    picture::MapPicture,
    pin::{Pin, Tint},
    script::{Awareness, Reason, ScriptStep, ScriptTarget},
    theme::Theme,
    things::{Gear, Lever, Lock, Mechanisms, ShippedProp, Thing, Velocity, Whereabouts},
};
pub(crate) use levels::{
    like::fill_in,
    map::{CRATE_LETTER, WrittenDoor, crates_in},
};
pub use library::{Library, PowerId};
pub use parse::{
    fault::{Fault, Faults, Place, nearest_name},
    quantity::{Psi, Rounds, Weight},
    rewrite::written_as,
    scaled::{Scaled, Score},
    source::{Entries, Source},
};
pub use powers::{
    area_spec::AreaSpec,
    descriptions::{capitalised, describe_effects, describe_gift, sentence},
    discipline::{Discipline, Manifest, Training},
    effect::{Effect, Order, Resistance, Sense},
    effect_list::{EffectRef, EffectSummary, Effects},
    gift::{Attribute, Gift},
    power::{Called, Focus, Mode, Period, Power, Reaction, Targeting, Time},
    summary::Summary,
    tags::Tag,
};
pub use units::{
    career::{Calling, Career, Growth, Powers, Untrainable},
    phase::{Phase, WrittenPhase},
    roster::{Role, RosterEntry, WrittenRoster, name_through},
    sheet::{Pool, Sheet, SideId, UnitId, Weapon, WrittenUnit, WrittenWeapon, free_name},
    sheet_value::SheetValue,
    stats::{DamageKind, Location, Stat, Stats, Talent},
    written_psi::WrittenPsi,
};

/// "A, B and C"
pub fn and_list(names: &[&str]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}
