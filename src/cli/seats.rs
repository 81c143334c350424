//! The `--ai SIDE=KIND` option.

use super::Error;
use crate::{ai::Skill, content::nearest_name, session::Commander};

#[derive(Clone, Debug)]
pub struct SideAi {
    pub side: Option<String>,
    skill: Skill,
}

/// With no side named, it applies to every side that the AI runs.
pub fn parse_side_ai(text: &str) -> Result<SideAi, String> {
    let (side, kind) =
        text.rsplit_once('=').map_or((None, text), |(side, kind)| (Some(side.into()), kind));
    let skill =
        Skill::ALL.into_iter().find(|skill| skill.to_string().eq_ignore_ascii_case(kind.trim()));
    Ok(SideAi {
        side,
        skill: skill.ok_or("the kinds of AI are random, quick and deep, as in red=deep")?,
    })
}

pub fn find_side(sides: &[String], name: &str) -> Result<usize, Error> {
    let unknown = || Error::Usage {
        cause: format!("unknown side `{name}`"),
        help: nearest_name(name, sides.iter().map(String::as_str)),
    };
    sides
        .iter()
        .position(|side| side.to_lowercase() == name.trim().to_lowercase())
        .ok_or_else(unknown)
}

/// Changes the `commanders` of `sides`. An option that names a side wins over one that does not.
pub fn assign(
    options: &[SideAi],
    sides: &[String],
    commanders: &mut [Commander],
) -> Result<(), Error> {
    for option in options.iter().filter(|option| option.side.is_none()) {
        for commander in commanders.iter_mut().filter(|commander| **commander != Commander::Person)
        {
            *commander = Commander::Ai(option.skill);
        }
    }
    for (side, skill) in
        options.iter().filter_map(|option| Some((option.side.as_ref()?, option.skill)))
    {
        commanders[find_side(sides, side)?] = Commander::Ai(skill);
    }
    Ok(())
}
