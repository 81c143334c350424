//! Wrong files exit with 2, and name the file, the line and the cause. Oddly saved ones just work.

use mindfield::content::{Level, Library, Source, Time};
use proptest::prelude::*;

use crate::support::{Desk, seeded};

const GOOD: &str = r#"(
    format: 1,
    grid: (cell: "1 yd"),
    map: [
        "..#.",
        "....",
    ],
    walls: [[(1.0, 0.0), (1.0, 1.0)]],
    units: [
        (id: "zoë", side: "blue", at: (0, 1), stats: {WIL: 4},
         psi: Psion(talents: {Pyro: 3}, skills: {"pyro_bolt": 3})),
        (id: "kit", side: "red", at: (3, 1), hp: 16,
         weapon: (name: "Pistol", damage: "2d6", range: "20 yd")),
    ],
    order: ["zoë", "kit"],
    script: [
        Dice({"zoë": High, "kit": Low}),
        Use(power: "pyro_bolt", at: Unit("kit")),
        Expect(unit: "kit", hp: 7),
    ],
)"#;

#[test]
fn each_fault_is_named_at_its_line() {
    let desk = Desk::new();
    for (good, bad, line, words) in [
        ("format: 1", "format: 2, future: 1", 2, "format 2"),
        (r#""1 yd""#, r#""0 yd""#, 3, "at least 0.1 ft"),
        (r#""1 yd""#, r#""1 furlong""#, 3, "yd, ft, m and mi"),
        (r#""....","#, r#""...","#, 6, "this row has 3 cells"),
        (r#""....","#, r#"".?..","#, 6, "unknown map letter '?' at (1, 1)"),
        ("(1.0, 1.0)]", "(1.0, 9.0)]", 8, "off the map"),
        (", (1.0, 1.0)]", "]", 8, "two different points"),
        ("(1.0, 0.0), (1.0, 1.0)", "(0.5, 0.0), (0.5, 2.0)", 10, "thin wall runs through"),
        ("stats:", "stat:", 10, "did you mean `stats`?"),
        ("WIL: 4", "WILL: 4", 10, "did you mean `WIL`?"),
        ("WIL: 4", "WIL: 31", 10, "from 0 to 30"),
        ("WIL: 4", "WIL: 4, WIL: 5", 10, "given twice"),
        ("Pyro: 3", "Pyro: 11", 11, "from 1 to 10"),
        ("Pyro: 3", "Pyro: 2", 11, "above its talent"),
        ("Pyro: 3", "Telek: 3", 11, "needs the talent Pyro"),
        (r#""pyro_bolt": 3"#, r#""pyro_blot": 3"#, 11, "did you mean `pyro_bolt`?"),
        ("(3, 1)", "(4, 1)", 12, "off the map"),
        ("hp: 16", "hp: 16, size: 5", 12, "from 1 to 4"),
        ("(3, 1)", "(2, 1), size: 2", 12, "is 2 by 2 cells, which puts (2, 2) off the map"),
        ("(3, 1)", "(1, 0), size: 2", 12, "which puts (2, 0) in a wall"),
        ("at: (0, 1)", "at: (0, 0), size: 2", 10, "across a thin wall"),
        (r#""....","#, r#""...@","#, 12, "where `crate` already stands"),
        ("(3, 1)", "(2, 0)", 12, "in a wall"),
        ("(3, 1)", "(0, 1)", 12, "already stands"),
        (r#"id: "kit""#, r#"id: "zoë""#, 12, "two units have the id"),
        (r#"side: "red", "#, "", 12, "`side` is missing"),
        (r#""red""#, r#""Blue""#, 12, "nearly the side `blue`"),
        ("hp: 16", r#"hp: 16, phases: [(hp: 16, text: "")]"#, 12, "above 0 HP and below 16"),
        ("hp: 16", r#"hp: 16, phases: [(hp: 8, text: "", armor: -1)]"#, 12, "from 0 to"),
        ("stats:", "overwatch: true, stats:", 10, "only a unit with a weapon"),
        ("format: 1", r#"like: "wart""#, 2, "not the name of a shipped level"),
        ("hp: 16", "hp: 0", 12, "from 1 to"),
        ("hp: 16", "hp: 16, hurt: 16", 12, "from 0 to 15"),
        ("hp: 16", "hp: 16, is: [Dead]", 12, "follows from HP"),
        ("hp: 16", r#"hp: 16, like: "gaurd""#, 12, "did you mean `guard`?"),
        ("hp: 16", r#"hp: 16, items: ["granade"]"#, 12, "did you mean `grenade`?"),
        ("stats:", "level: 1, stats:", 10, "1 more character points"),
        (
            "Psion(talents: {Pyro: 3}, skills: {",
            r#"Latent(talent: Pyro, score: 3, skills: {"meditation": 1, "#,
            11,
            "only a Psion",
        ),
        (
            "    order:",
            r#"props: [(id: "car", at: (3, 1), weight: "1 lb")], order:"#,
            15,
            "already stands",
        ),
        (
            "    order:",
            r#"props: [(id: "car", at: (3, 0), weight: "1 lb", speed: "9 ft")], order:"#,
            15,
            "`towards`",
        ),
        ("    order:", "locks: [(door: (0, 0))], order:", 15, "no door"),
        ("    order:", r#"objectives: [Protect(unit: "kat")], order:"#, 15, "did you mean `kit`?"),
        ("    order:", "objectives: [Reach(cells: [(2, 0)])], order:", 15, "nobody can stand"),
        ("    order:", r#"include: ["../elsewhere.ron"], order:"#, 15, "this level's folder"),
        (
            "    order:",
            r#"powers: {"x": (talent: Pyro, focus: C1, cost: "1", target: Point, effects: [Teleport])}, order:"#,
            15,
            "does not go with",
        ),
        ("    order:", r#"powers: {"a": (like: "b"), "b": (like: "a")}, order:"#, 15, "circle"),
        (
            "    order:",
            r#"powers: {"a": (like: "blast", cost: "6 / (score - 1)")}, order:"#,
            15,
            "zero",
        ),
        (
            "    order:",
            r#"powers: {"a": (like: "blast", cost: "99999 * 99999 * 99999 * score")}, order:"#,
            15,
            "too large",
        ),
        ("hp: 16", "hp: 16, speed: 6", 12, "double quotes"),
        ("hp: 16,", "hp: 16", 13, "comma"),
        ("2d6", "2d0", 13, "sides"),
        (r#""Pistol""#, "“Pistol”", 13, "straight double quotes"),
        (r#"["zoë", "kit"]"#, r#"["zoë"]"#, 15, "leaves out `kit`"),
        (r#"Unit("kit")"#, r#"Unit("kat")"#, 18, "did you mean `kit`?"),
        (r#"unit: "kit", hp: 7"#, r#"unit: "kit""#, 19, "checks nothing"),
        ("    ],\n)", "    ],", 20, "ends too soon"),
    ] {
        assert!(GOOD.contains(good), "{good}");
        desk.write("bad.ron", GOOD.replacen(good, bad, 1));
        let ran = desk.run("check bad.ron");
        assert!(
            ran.status == 2
                && ran.err.contains(&format!("bad.ron:{line}:"))
                && ran.err.contains(words),
            "{bad}:\n{}",
            ran.err
        );
    }
}

#[test]
fn every_command_refuses_a_bad_file() {
    let desk = Desk::with("bad.ron", "(map: [])");
    for command in [
        "run bad.ron",
        "area bad.ron --from 0,0 --burst 1yd",
        "measure bad.ron --from 0,0 --to 0,0",
        "run missing.ron",
    ] {
        let ran = desk.run(command);
        assert!(ran.status == 2 && ran.err.contains(".ron"), "{ran:?}");
    }
}

#[test]
fn a_file_as_people_save_it_gives_the_same_fight() {
    let events = |bytes: Vec<u8>| {
        let ran = Desk::with("fight.ron", bytes).run("run fight.ron --json");
        assert_eq!(ran.status, 0, "{}", ran.err);
        ran.out
    };
    let utf16 = |text: &str| {
        [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    };
    let loose = GOOD
        .replace("2d6", "2D6")
        .replace("1 yd", "3ft")
        .replace("\"pyro_bolt\"", "\"Pyro Bolt\"")
        .replace("    ", "\t");
    for saved in [
        GOOD.replace('\n', "\r\n").into(),
        format!("\u{feff}{GOOD} // the end").into(),
        utf16(GOOD),
        loose.into(),
        GOOD.replace("1 yd", "1 Yard")
            .replace("2d6", "2D6 + 0")
            .replace("20 yd", "18.288 metres")
            .into(),
        [0xfeff].into_iter().chain(GOOD.encode_utf16()).flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(events(saved), events(GOOD.into()));
    }
}

#[test]
fn names_and_paths_can_be_in_any_script() {
    let ran =
        Desk::with("戦い-é.ron", GOOD.replace("zoë", "Зоя 火")).run("run 戦い-é.ron --verbose");
    assert!(
        ran.status == 0
            && ran.out.contains("Зоя 火 uses Pyro Bolt")
            && ran.out.contains("戦い-é.ron"),
        "{ran:?}"
    );
}

#[test]
fn check_reports_every_fault_and_runs_no_script() {
    let text = GOOD
        .replace("(3, 1)", "(2, 0)")
        .replace("Pyro: 3", "Pyro: 2")
        .replace("power: \"pyro_bolt\"", "power: \"pyro_blot\"");
    let desk = Desk::with("three.ron", text);
    assert_eq!(
        desk.run("check three.ron --json").json_lines()[0]["faults"].as_array().unwrap().len(),
        3
    );
    desk.write("fails.ron", GOOD.replace("hp: 7", "hp: 8"));
    assert_eq!(
        ["check fails.ron", "run fails.ron"].map(|command| desk.run(command).status),
        [0, 1]
    );
}

#[test]
fn text_in_another_encoding_is_refused_rather_than_garbled() {
    let latin: Vec<u8> = GOOD.chars().map(|letter| letter as u8).collect();
    let ran = Desk::with("old.ron", latin).run("check old.ron");
    assert!(ran.status == 2 && ran.err.contains("line 10 is not UTF-8"), "{ran:?}");
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_level_is_read_or_located_without_a_panic(
        at in 0..GOOD.chars().count(), cut in 0..4_usize, put in r#"[-0-9(){}\[\]",:.dé/*\\ ]{0,3}|99999999999|NaN"#,
    ) {
        let text: String = GOOD.chars().take(at).chain(put.chars()).chain(GOOD.chars().skip(at + cut)).collect();
        let source = Source::new("damaged", text);
        for fault in Level::read(&source).err().into_iter().flat_map(|faults| faults.0) {
            prop_assert!(source.text.get(source.span(&fault.place)).is_some());
        }
    }
}

#[test]
fn a_new_character_keeps_to_the_character_rules() {
    let fault = |unit: &str| {
        let text = format!(r#"(map: ["."], units: [(id: "a", side: "blue", at: (0, 0), {unit})])"#);
        Level::read(&Source::new("character", text))
            .err()
            .map(|faults| faults.0[0].cause.clone())
            .unwrap_or_default()
    };
    for (unit, words) in [
        (
            r#"level: 1, psi: Psion(talents: {Telek: 2}, skills: {"blast": 1})"#,
            "no character starts with a Rare skill",
        ),
        (r#"level: 2, psi: Psion(talents: {Telek: 2}, skills: {"blast": 1})"#, "`studied`"),
        (
            r#"level: 1, psi: Psion(talents: {Telek: 2}, skills: {"hold": 2, "shield": 1})"#,
            "take 3 skill points",
        ),
        ("level: 1, psi: Psion(talents: {Telek: 1, Pyro: 1})", "character points"),
        ("level: 2, psi: Latent(talent: Soma, score: 3)", "character points"),
    ] {
        assert!(fault(unit).contains(words), "{unit}: {}", fault(unit));
    }
    assert_eq!(
        fault(
            r#"level: 2, studied: ["blast"], psi: Psion(talents: {Telek: 3, Pyro: 1}, skills: {"blast": 3})"#
        ),
        ""
    );
}

#[test]
fn a_house_rule_under_a_powers_shown_name_replaces_that_power() {
    let text = GOOD
        .replace("    order:", r#"powers: {"Pyro Bolt": (like: "pyro_bolt", cost: "4")}, order:"#)
        .replace("hp: 7),", r#"hp: 7), Expect(unit: "zoë", psi: 26),"#);
    let ran = Desk::with("house.ron", text).run("run house.ron");
    assert_eq!(ran.status, 0, "{}", ran.err);
}

#[test]
fn a_house_powers_modes_keep_the_inherited_time_and_are_found_by_any_spelling() {
    let text = r#"(powers: {"crowd": (like: "mirror_image", modes: [(name: "a few"), (name: "a_lot", time: Action)])})"#;
    let library = Library::shipped().including(&Source::new("house", text)).unwrap();
    let power = library.power(library.find("crowd").unwrap());
    for (name, time) in [("A Few", Time::Minor), ("a_few", Time::Minor), ("a lot", Time::Action)] {
        assert_eq!(power.modes[power.find_mode(name).unwrap()].time, time, "{name}");
    }
    let twice = Source::new("house", text.replace("a_lot", "A_few"));
    let faults = Library::shipped().including(&twice).err().unwrap();
    assert!(faults.0[0].cause.contains("`name` of its own"), "{faults:?}");
}

#[test]
fn a_fault_in_an_included_file_names_that_file_which_can_be_checked_alone() {
    let desk = Desk::with("level.ron", r#"(map: ["."], include: ["table.rules.ron"])"#);
    desk.write("table.rules.ron", "(house: (stun_dc: 12))");
    assert_eq!(desk.run("check table.rules.ron").status, 0);
    desk.write("table.rules.ron", "(house: (stun_dc: 999))");
    for name in ["level.ron", "table.rules.ron"] {
        assert_eq!(
            desk.run(&format!("check {name} --json")).json_lines()[0]["faults"][0]["file"],
            "table.rules.ron"
        );
    }
}

#[test]
fn a_likely_slip_is_warned_of() {
    for (sides, rest, words) in [
        (["party", "pary"], "", "`pary` and `party` are two sides"),
        (["blue", "red"], "objectives: [Survive(rounds: 200)],", "raise `max_rounds`"),
        (["team 1", "team 2"], "", ""),
    ] {
        let text = format!(
            r#"(map: [".."], {rest} units: [(id: "a", side: {:?}, at: (0, 0)), (id: "b", side: {:?}, at: (1, 0))])"#,
            sides[0], sides[1]
        );
        for command in ["check a.ron", "sim a.ron --fights 1"] {
            let ran = Desk::with("a.ron", &text).run(command);
            assert!(
                ran.status == 0
                    && ran.err.contains(words)
                    && ran.err.is_empty() == words.is_empty(),
                "{ran:?}"
            );
        }
    }
}

#[test]
fn common_slips_are_named() {
    let desk = Desk::with("notes.md", "keep");
    desk.write("crypt.ron.txt", GOOD);
    desk.write("hash.ron", format!("# mine\n{GOOD}"));
    desk.write("square.ron", GOOD.replace("(0, 1)", "[0, 1]"));
    desk.write("space.ron", GOOD.replace("hp: 16", "hp:\u{a0}16"));
    for (command, words) in [
        ("check crypt.ron", "did you mean `crypt.ron.txt`"),
        ("check hash.ron", "a comment starts with //"),
        ("check square.ron", "round brackets"),
        ("check space.ron", "no-break space"),
        ("sim .", "it is a folder"),
        ("run duel --junit notes.md", "would overwrite"),
    ] {
        let ran = desk.run(command);
        assert!(ran.status == 2 && ran.err.contains(words), "{command}: {}", ran.err);
    }
    assert_eq!(desk.read("notes.md"), "keep");
}

#[test]
fn a_level_that_is_like_a_shipped_one_has_its_faults_named_at_its_own_lines() {
    let text = "(\n    like: \"ward\",\n    script: [\n        Attack(\"nobody\"),\n    ],\n)";
    let ran = Desk::with("own.ron", text).run("check own.ron");
    assert!(ran.status == 2 && ran.err.contains("own.ron:4:"), "{}", ran.err);
}
