//! The scripted fights under `tests/fights`, and the shipped levels.

use mindfield::{
    content::{Library, shipped_levels},
    rules::{Battle, Event},
    script::Runner,
    storage::{LevelFile, level_paths},
};

use crate::support::project;

#[test]
fn every_scripted_fight_passes_and_every_power_is_used_in_one() {
    let mut failures = Vec::new();
    let mut unused: Vec<String> = Library::shipped().ids().map(String::from).collect();
    for path in level_paths(&project("tests/fights")).unwrap() {
        let LevelFile { level, source, .. } = LevelFile::open(&path).unwrap();
        assert!(!level.script.is_empty(), "{} has no script", path.display());
        let (mut battle, mut log) = Battle::start(&level, level.seed.unwrap_or(0));
        if let Err(failure) = Runner::new(&level).run_to_end(&mut battle, &mut log) {
            failures.push(format!("{}: {failure:?}", path.display()));
        }
        for event in log {
            if let Event::Used { power, .. } = event {
                unused.retain(|id| *id != level.library.power(power).id);
            }
        }
        // A skill that is never used by itself counts where the fight fails without its gifts.
        for id in unused.clone().into_iter().filter(|id| source.text.contains(&format!("{id:?}"))) {
            let blank = format!("format: 1, powers: {{{id:?}: (like: {id:?}, gifts: [])}},");
            let without = crate::support::level(&source.text.replacen("format: 1,", &blank, 1));
            let passive = without
                .library
                .powers()
                .iter()
                .any(|power| power.id == id && power.modes.is_empty());
            if passive
                && Runner::new(&without)
                    .run_to_end(&mut Battle::start(&without, 0).0, &mut Vec::new())
                    .is_err()
            {
                unused.retain(|other| *other != id);
            }
        }
    }
    assert!(
        failures.is_empty(),
        "`mindfield run tests/fights` says more:\n{}",
        failures.join("\n")
    );
    assert_eq!(unused, [""; 0], "these powers have no scripted fight");
}

#[test]
fn the_shipped_levels_open_and_have_two_sides() {
    let levels = shipped_levels();
    assert!(levels.len() >= 3 && levels.iter().any(|level| level.name == "warehouse"));
    for source in levels {
        assert!(LevelFile::from_source(source).unwrap().level.sides.len() >= 2);
    }
}
