//! A green job means that something was checked, and a red one points at the cause.

use std::fs;

use mindfield::{ai::Skill, content::Source, sim::replay, storage::LevelFile};

use crate::support::Desk;

/// Nobody can reach anybody, and there are two medkits.
fn apart(fields: &str) -> String {
    format!(
        r#"(map: ["..#."], max_rounds: 2, order: ["a", "e"], items: [(item: "medkit", at: (0, 0)), (item: "medkit", at: (1, 0))],
    units: [(id: "a", side: "blue", at: (0, 0)), (id: "e", side: "red", at: (3, 0))],
    {fields})"#
    )
}

const CHECKED: &str = "script: [ExpectTurn(round: 1)]";

#[test]
fn a_band_fails_when_most_fights_run_out_of_rounds() {
    let desk = Desk::with("a.ron", apart(""));
    let ran = desk.run("sim a.ron --fights 4 --expect-win red=0..20");
    assert!(ran.status == 1 && ran.err.contains("4 of 4 fights ran out of rounds"), "{ran:?}");
    assert_eq!(desk.run("sim a.ron --fights 4 --json").json()["out_of_rounds"], 4);
    assert!(desk.run("sim a.ron --fights 4").out.contains("4 of 4 fights ran out of rounds"));
    assert!(desk.run("sim duel --fights 4").out.contains("0 of 4 fights ran out of rounds"));
}

#[test]
fn what_checks_nothing_does_not_count_as_passed() {
    let desk = Desk::with("bare.ron", apart(""));
    desk.write("idle.ron", apart("script: [EndTurn]"));
    desk.write("expects.ron", apart(CHECKED));
    desk.write("refuses.ron", apart("script: [Refused(Unreachable, Move(2, 0))]"));
    let ran = desk.run("run . --junit r.xml");
    assert!(
        ran.status == 0 && ran.out.ends_with("2 passed, 0 failed, 2 checked nothing\n"),
        "{ran:?}"
    );
    assert!(
        ran.out.contains("bare.ron: it has no script")
            && ran.out.contains("idle.ron: its script has no Expect")
    );
    assert_eq!(desk.read("r.xml").matches("<skipped").count(), 2);
    for (name, checked) in [("bare", false), ("idle", false), ("expects", true)] {
        let lines = desk.run(&format!("run {name}.ron --json")).json_lines();
        assert_eq!(lines.last().unwrap()["checked"], checked);
    }
}

#[test]
fn which_fails_past_the_last_candidate() {
    for (step, status, words) in [
        (r#"Which(2, Take("medkit"))"#, 0, ""),
        (r#"Which(3, Take("medkit"))"#, 1, "`Which` counts past"),
        ("Which(9, EndTurn)", 1, "`Which` counts past"),
        (r#"UseItem(item: "medkit", at: Which(3, "medkit"))"#, 2, "has 2 called `medkit`"),
        (r#"UseItem(item: "medkit", at: Which(0, "medkit"))"#, 2, "counts from 1"),
    ] {
        let ran = Desk::with("a.ron", apart(&format!("script: [{step}]"))).run("run a.ron");
        assert!(ran.status == status && ran.err.contains(words), "{step}: {ran:?}");
    }
}

#[test]
fn every_fight_among_namesakes_can_be_written_as_a_script() {
    let text = r#"(map: [".....", "....."], max_rounds: 10,
        units: [(id: "a", side: "blue", at: (0, 0), items: ["grenade"]), (id: "e", side: "red", at: (4, 1), items: ["grenade", "grenade"])],
        items: [(item: "grenade", at: (1, 1)), (item: "grenade", at: (2, 0)), (item: "grenade", at: (3, 0))])"#;
    let file = LevelFile::from_source(Source::new("namesakes", text)).unwrap();
    let script =
        |seed: u64| replay(&file, &[Skill::Random; 2], seed).as_script().unwrap().source.text;
    assert!(Vec::from_iter((0..100).map(script)).concat().contains("at: Which(2, \"grenade\")"));
}

#[test]
fn junit_points_at_the_line_and_makes_its_folder() {
    let desk = Desk::with(
        "fails.ron",
        apart("script: [EndTurn,\nExpectWinner(\"red\")]").replace("red", "r\u{fffe}d"),
    );
    desk.write("includes.ron", apart(r#"include: ["bad.rules.ron"]"#));
    desk.write("bad.rules.ron", "(\n\n\n\nnonsense: 1)");
    assert_eq!(desk.run("run fails.ron includes.ron --junit reports/new/r.xml").status, 2);
    let xml = desk.read("reports/new/r.xml");
    let document = resvg::usvg::roxmltree::Document::parse(&xml).unwrap();
    let tagged =
        |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));
    let places =
        tagged("testcase").map(|case| ["file", "line"].map(|key| case.attribute(key).unwrap()));
    assert_eq!(Vec::from_iter(places), [["fails.ron", "4"], ["bad.rules.ron", "5"]]);
    assert!(tagged("testsuite").next().unwrap().has_attribute("time"));
    let ran = desk.run("run duel --junit fails.ron/r.xml");
    assert!(ran.status == 2 && ran.out.is_empty(), "{ran:?}");
}

#[test]
fn hidden_files_and_lock_links_are_left_out_of_a_folder() {
    let desk = Desk::with("a.ron", apart(CHECKED));
    desk.write("._a.ron", b"\0\x05\x16\x07");
    fs::create_dir(desk.path(".old")).unwrap();
    desk.write(".old/a.ron", "(");
    #[cfg(unix)]
    std::os::unix::fs::symlink("me@host.123", desk.path(".#a.ron")).unwrap();
    assert!(desk.run("run .").out.ends_with("1 passed, 0 failed\n"));
    assert_eq!(
        ["check .", "check .old", "check ._a.ron"].map(|line| desk.run(line).status),
        [0, 2, 2]
    );
}

#[test]
fn carriage_returns_alone_end_lines() {
    let text = format!("// Mine\n{}", apart("// Fails\nscript: [ExpectDraw]"));
    let run = |text: String| Desk::with("a.ron", text).run("run a.ron").err;
    assert!(run(text.clone()).contains("a.ron:5:"));
    assert_eq!(run(text.replace('\n', "\r")), run(text));
}

#[test]
fn a_no_break_space_is_named_wherever_it_is() {
    let text = " ( // Mine\n map : [ \".\" , ] , seed : 1 , grid : ( cone : Narrow ) ) ";
    let comment = text.find("//").unwrap()..text.find('\n').unwrap();
    for (at, _) in text.match_indices(' ').filter(|(at, _)| !comment.contains(at)) {
        let typed = format!("{}\u{a0}{}", &text[..at], &text[at + 1..]);
        let ran = Desk::with("a.ron", &typed).run("check a.ron");
        assert!(ran.status == 2 && ran.err.contains("no-break space"), "{typed:?}: {}", ran.err);
    }
}

#[test]
fn a_name_before_brackets_and_a_file_of_rules_are_named() {
    let desk = Desk::with("named.ron", format!("Level{}", apart("")));
    desk.write("unit.ron", apart("").replace("(id: \"e\"", "Unit(id: \"e\""));
    desk.write("table.rules.ron", r#"(powers: {"pyro_bolt": (like: "pyro_bolt", cost: "2.5")})"#);
    for (command, words) in [
        ("check named.ron", "take out the name `Level`"),
        ("check unit.ron", "take out the name `Unit`"),
        ("sim table.rules.ron", "rules for levels to include"),
    ] {
        let ran = desk.run(command);
        assert!(ran.status == 2 && ran.err.contains(words), "{ran:?}");
    }
    assert!(desk.run("powers pyro_bolt --level table.rules.ron").out.contains("2.5 psi"));
}
