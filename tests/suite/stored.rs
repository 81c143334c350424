//! What is stored outlives damage, a full disk and later releases. The samples in `tests/frozen` are never written again.

use std::fs;

use mindfield::{
    campaign::{Campaign, Squad},
    profile::{Game, Pace, Profile},
    storage::LevelFile,
};

use crate::support::{Desk, project};

#[test]
fn settings_and_squads_persist_and_a_typed_comment_stays() {
    let desk = Desk::with("settings.ron", "\u{feff}(\r\n\tscale: 115, // my telly\r\n)");
    let mut profile = Profile::open(desk.path(""));
    (profile.settings.pace, profile.records.squads) = (Pace::Fast, Squad::presets().to_vec());
    profile.store_settings();
    profile.store_records();
    let again = Profile::open(desk.path(""));
    assert_eq!(
        (again.settings.scale, again.settings.pace, &again.records, again.complaints.len()),
        (115, Pace::Fast, &profile.records, 0)
    );
    assert!(desk.read("settings.ron").contains("// my telly"));
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_kept() {
    for (damaged, cause) in [
        ("(scale: 1", "settings.ron:1"),
        ("(scale: 9000)", "from 50 to 200"),
        ("(format: 2)", "format 2"),
    ] {
        let desk = Desk::with("settings.ron", damaged);
        let mut profile = Profile::open(desk.path(""));
        assert!(
            profile.settings.scale == 100 && profile.complaints[0].contains(cause),
            "{:?}",
            profile.complaints
        );
        profile.store_settings();
        assert_eq!(desk.read("settings.ron.damaged-1"), damaged);
    }
}

#[test]
fn a_damaged_save_is_listed_with_its_cause_and_never_written_over() {
    let desk = Desk::new();
    let (mut profile, campaign) = (Profile::open(desk.path("")), Campaign::new("../out".into(), 1));
    profile.save("../out", None, Some(&campaign)).unwrap();
    assert_eq!(
        Game::open(&desk.path("saves/---out.mfsave")).unwrap().campaign.as_ref(),
        Some(&campaign)
    );
    let damaged = desk.read("saves/---out.mfsave").replace("Mara", "Mora");
    desk.write("saves/---out.mfsave", &damaged);
    assert!(profile.saves()[0].title.as_ref().unwrap_err().contains("damaged"));
    profile.save("../out", None, Some(&campaign)).unwrap();
    assert_eq!(desk.read("saves/---out.mfsave.damaged-1"), damaged);
}

/// Past the limit on a file's size, a write fails as on a full disk, or the program is killed in the middle of it.
#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_leaves_the_earlier_file_whole() {
    for (signal, status) in [("trap '' XFSZ", 2), ("true", 128 + 25)] {
        let desk = Desk::with("odds.html", "earlier");
        let ran = desk.shell(&format!(
            "{signal}; ulimit -f 2; mindfield sim duel --fights 2 --report odds.html"
        ));
        assert_eq!((ran.status, desk.read("odds.html").as_str()), (status, "earlier"), "{ran:?}");
    }
}

#[test]
fn the_frozen_level_of_format_1_opens_whole() {
    let LevelFile { level, .. } = LevelFile::open(&project("tests/frozen/format-1.ron")).unwrap();
    assert_eq!(
        (level.units.len(), level.things.len(), level.objectives.len(), level.map.walls().len()),
        (3, 3, 1, 3)
    );
    let ran = Desk::with("old.ron", fs::read(project("tests/frozen/format-1.ron")).unwrap())
        .run("run old.ron");
    assert_eq!(ran.status, 0, "{}", ran.err);
}

#[test]
fn the_frozen_campaign_of_format_1_opens_whole_and_goes_on() {
    let Game { session, campaign } =
        Game::open(&project("tests/frozen/campaign-1.mfsave")).unwrap();
    let (session, campaign) = (session.unwrap(), campaign.unwrap());
    let squad: Vec<_> = campaign
        .squad
        .iter()
        .map(|member| (member.id(), member.character.sheet().unwrap().career.level))
        .collect();
    assert_eq!(squad, [("mara", 2), ("ode", 2), ("bram", 2), ("kit", 2)]);
    assert_eq!(
        (campaign.won.as_slice(), &campaign.squad[1].character.0.studied),
        (&["ward".to_owned()][..], &vec!["blast".to_owned()])
    );
    assert!(
        session.extras.name == "The Culvert"
            && session.deciding_side().is_some()
            && campaign.battle().is_ok()
    );
}

#[test]
fn the_frozen_settings_and_records_of_format_1_open_whole() {
    let Profile { settings, records, complaints, .. } =
        Profile::open(project("tests/frozen/profile-1"));
    assert_eq!(
        (settings.scale, settings.pace, settings.rewind, settings.keys["end turn"].as_str()),
        (115, Pace::Fast, true, "F5"),
        "{complaints:?}"
    );
    assert!(
        records.lessons.contains("cover")
            && records.squads[0].members[0].sheet().unwrap().name == "Ash"
    );
}

#[test]
fn a_fight_alone_is_never_saved_over_a_campaign() {
    let whole = fs::read(project("tests/frozen/campaign-1.mfsave")).unwrap();
    let desk = Desk::with("campaign.mfsave", &whole);
    let path = desk.path("campaign.mfsave");
    let refusal = Game::open(&path).unwrap().session.unwrap().save(&path).unwrap_err();
    assert!(refusal.cause.contains("holds a campaign"), "{refusal}");
    assert_eq!(desk.bytes("campaign.mfsave"), whole);
}

#[test]
fn run_and_sim_go_on_from_a_save_of_format_1_even_one_that_waits_on_a_reaction() {
    for name in ["format-1", "reaction-1", "counter-1"] {
        let desk = Desk::with(
            "a.mfsave",
            std::fs::read(project(&format!("tests/frozen/{name}.mfsave"))).unwrap(),
        );
        let odds = desk.run("sim a.mfsave --fights 4 --seed 1 --json").json();
        let example = &odds["examples"][0];
        let events =
            desk.run(&format!("run a.mfsave --seed {} --json", example["seed"])).json_lines();
        let ending = &events[events.len() - 2];
        assert_eq!(format!("{} wins", ending["side"].as_str().unwrap()), example["what"], "{name}");
        assert!(events.iter().all(|event| event["purpose"] != "initiative"), "{name} began again");
        assert!(desk.run("sim a.mfsave --script 1").err.contains("not from a save"));
    }
}

#[test]
fn a_command_that_takes_no_save_says_which_do() {
    let desk = Desk::with("a.mfsave", fs::read(project("tests/frozen/format-1.mfsave")).unwrap());
    for command in ["check", "odds", "powers --level"] {
        let ran = desk.run(&format!("{command} a.mfsave"));
        assert!(
            ran.status == 2 && ran.err.contains("it is a save") && ran.err.contains("`sim`"),
            "{ran:?}"
        );
    }
}
