//! The real program, run as a user would.

use serde_json::json;

use crate::support::Desk;

const ROOM: &str = r#"(
    map: ["...#..", "..o#..", "......"],
    units: [(id: "a", side: "blue", at: (0, 1)), (id: "e", side: "red", at: (2, 2)), (id: "f", side: "red", at: (4, 0))],
)"#;

fn duel(script: &str) -> String {
    format!(
        r#"(map: ["...."], order: ["<a&>", "e"], units: [
    (id: "<a&>", side: "blue", at: (0, 0), like: "pyro"), (id: "e", side: "red", at: (3, 0), like: "jumper")],
    script: [Dice({{"<a&>": High, "e": Low}}),
        {script}
    ])"#
    )
}

const BOLT: &str = r#"Use(power: "pyro_bolt", at: Unit("e"))"#;

#[test]
fn measure_gives_distance_walk_and_cover() {
    let desk = Desk::with("room.ron", ROOM);
    assert_eq!(
        desk.run("measure room.ron --from 0,0 --to 4,0 --json").json(),
        json!({"distance": 4.0, "path": 6.828, "cover": "Total", "seen": false})
    );
    assert_eq!(desk.run("measure room.ron --from 0,0 --to 3,0 --json").json()["path"], json!(null));
    assert_eq!(desk.run("measure room.ron --from 0,2 --to 5,2 --json").json()["cover"], "Half");
    assert!(desk.run("measure room.ron --from 0,0 --to 1,1").out.contains("1.4 yd (1.414 cells)"));
    assert_eq!(desk.run("measure room.ron --from 0,0 --to 9,9").status, 2);
}

#[test]
fn area_lists_cells_blocked_cells_and_who_is_caught() {
    let desk = Desk::with("room.ron", ROOM);
    let burst = desk.run("area room.ron --from 2,0 --burst 2yd --json").json();
    assert_eq!(burst["cells"], json!([[0, 0], [1, 0], [2, 0], [1, 1], [2, 1], [2, 2]]));
    assert_eq!(burst["blocked"], json!([[3, 0], [4, 0], [3, 1]]));
    assert_eq!(
        burst["units"],
        json!([{"id": "e", "side": "red", "chance": null, "damage": null, "lands": null, "at": [2, 2], "cover": "Half"}])
    );
    let flash =
        desk.run("area room.ron --from 0,2 --at 5,2 --power pyro_flash --score 1 --json").json();
    assert_eq!(flash["cells"], json!([[1, 1], [1, 2], [2, 2]]));
    let text = desk.run("area room.ron --from 2,0 --burst 2yd").out;
    assert!(text.contains("0 x x x # C") && text.contains("e (red), half cover"), "{text}");
    for wrong in
        ["--cone 2yd", "--at 0,0 --line 2yd", "--power hold", "--burst 2yd --cone 2yd", "--burst 2"]
    {
        assert_eq!(desk.run(&format!("area room.ron --from 0,0 {wrong}")).status, 2, "{wrong}");
    }
}

#[test]
fn powers_shows_the_numbers_at_a_score() {
    let desk = Desk::new();
    assert!(
        desk.run("powers --json")
            .json()
            .as_array()
            .unwrap()
            .iter()
            .any(|power| power["id"] == "blast")
    );
    let blast = desk.run("powers blast --score 3").out;
    assert!(
        ["range 6 yd", "1d6 + 6", "Knockback 3 yd", "5 psi"]
            .iter()
            .all(|words| blast.contains(words)),
        "{blast}"
    );
    assert!(desk.run("powers blats").err.contains("did you mean `blast`?"));
    assert_eq!(desk.run("powers blast --score 11").status, 2);
}

#[test]
fn a_failed_script_shows_the_line_the_values_the_dice_and_the_map() {
    let ran =
        Desk::with("duel.ron", duel(&format!("{BOLT}, Pass(\"e\"),\nExpect(unit: \"e\", hp: 1)")))
            .run("run duel.ron");
    assert_eq!(ran.status, 1);
    for words in ["duel.ron:5:23", "expected 1, found 13", "9 (d6 6 + 3)", "0 A . . B"] {
        assert!(ran.err.contains(words), "{words} is not in\n{}", ran.err);
    }
}

#[test]
fn each_kind_of_slip_fails_a_script() {
    for (script, words) in [
        (format!("{BOLT}, EndTurn"), "gets no answer"),
        (BOLT.to_owned(), "gets no answer"),
        (r#"Rolls("e", [3])"#.into(), "left over"),
        (format!(r#"Rolls("<a&>", [20, 7]), {BOLT}, Pass("e")"#), "a face of a d6"),
        ("Refused(Unreachable, Move(1, 0))".into(), "not refused"),
        ("Refused(Unreachable, Move(3, 0))".into(), "found Occupied"),
        ("Move(3, 0)".into(), "Occupied"),
        (r#"Pass("e")"#.into(), "no such reaction"),
        (r#"Expect(unit: "e", psi: 11.5)"#.into(), "expected 11.5, found 12"),
        (r#"Expect(unit: "e", at: (0, 0))"#.into(), "found (3, 0)"),
        (r#"Expect(unit: "e", is: [Held])"#.into(), "is not Held"),
        (r#"Expect(unit: "e", sustains: ["hold"])"#.into(), "found []"),
        ("ExpectTurn(round: 2)".into(), "expected 2, found 1"),
        (r#"ExpectCover(from: "e", to: "<a&>", is: Half)"#.into(), "found None"),
        (r#"ExpectWinner("blue")"#.into(), "not over"),
    ] {
        let ran = Desk::with("duel.ron", duel(&script)).run("run duel.ron");
        assert!(ran.status == 1 && ran.err.contains(words), "{script}: {ran:?}");
    }
}

#[test]
fn run_takes_a_folder_and_writes_junit_with_names_as_text() {
    let desk = Desk::with("good.ron", duel("ExpectTurn(round: 1)"));
    desk.write("fails.ron", duel(r#"Expect(unit: "<a&>", hp: 1)"#));
    assert_eq!(desk.run("run .").status, 1);
    desk.write("broken.ron", "(");
    let ran = desk.run("run . --junit report.xml");
    assert!(ran.status == 2 && ran.out.ends_with("1 passed, 2 failed\n"), "{ran:?}");
    let xml = desk.read("report.xml");
    assert!(
        xml.contains(r#"tests="3""#)
            && xml.contains(r#"failures="1" errors="1""#)
            && xml.contains("&lt;a&amp;&gt;")
            && !xml.contains("<a&>"),
        "{xml}"
    );
    assert_eq!(desk.run("run --junit good.ron fails.ron").status, 2);
    assert_eq!(desk.read("good.ron"), duel("ExpectTurn(round: 1)"));
}

#[test]
fn run_narrates_a_shipped_level_the_same_way_for_a_seed() {
    let desk = Desk::new();
    let story = desk.run("run warehouse --seed 5").out;
    assert!(story.contains("Round 2") && story.contains("The fight is won by"));
    assert_eq!(story, desk.run("run warehouse --seed 5").out);
    assert_ne!(
        story.lines().skip(1).collect::<String>(),
        desk.run("run warehouse --seed 6").out.lines().skip(1).collect::<String>()
    );
}

#[test]
fn json_events_name_their_units_and_powers() {
    let events = Desk::with("duel.ron", duel(&format!("{BOLT}, Pass(\"e\")")))
        .run("run duel.ron --json")
        .json_lines();
    let event = |kind: &str| events.iter().find(|event| event["event"] == kind).unwrap();
    assert_eq!(
        (&event("used")["power"], &event("used")["target"]),
        (&json!("pyro_bolt"), &json!("e"))
    );
    assert_eq!(
        (&event("contest")["roll"]["unit"], &event("damaged")["hp"]),
        (&json!("<a&>"), &json!(13))
    );
    assert_eq!(event("result")["passed"], true);
}

#[test]
fn check_reports_faults_as_json() {
    let ran = Desk::with("bad.ron", "(map: [\n\"?\"])").run("check bad.ron warehouse --json");
    let files = ran.json_lines();
    assert_eq!(
        (ran.status, &files[0]["faults"][0]["line"], &files[1]["ok"]),
        (2, &json!(2), &json!(true))
    );
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_the_headless_commands() {
    for command in ["", "play warehouse"] {
        let ran = Desk::new().run(command);
        assert!(
            ran.status == 2
                && ran.err.contains("mindfield run warehouse")
                && !ran.err.contains("panic"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_level_includes_a_file_of_house_rules_from_its_own_folder() {
    let desk = Desk::with(
        "table.rules.ron",
        r#"(powers: {"pyro_bolt": (like: "pyro_bolt", cost: "2.5")})"#,
    );
    let level = duel(&format!(r#"{BOLT}, Pass("e"), Expect(unit: "<a&>", psi: 27.5)"#)).replacen(
        "(map:",
        r#"(include: ["table.rules.ron"], map:"#,
        1,
    );
    desk.write("duel.ron", level);
    assert!(desk.run("run .").out.ends_with("1 passed, 0 failed\n"));
    assert!(desk.run("powers pyro_bolt --level duel.ron").out.contains("2.5 psi"));
    desk.write("table.rules.ron", "(\nhouse: (stun: 1))");
    assert!(desk.run("check duel.ron").err.contains("table.rules.ron:2:"));
}

#[test]
#[cfg(unix)]
fn bash_completes_a_level_with_shipped_names_and_with_files() {
    let desk = Desk::with("war room.ron", ROOM);
    desk.write("script.bash", desk.run("completions bash").out);
    let offered = |line: &str| {
        let ran = desk.shell(&format!(
            r#"source ./script.bash
            COMP_WORDS=(mindfield {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            completer=$(complete -p mindfield); completer=${{completer#*-F }}
            ${{completer%% *}} mindfield "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
            printf '%s,' "${{COMPREPLY[@]}}""#
        ));
        assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{line}");
        ran.out
    };
    let commands = ["play", "gm", "export", "run", "sim", "odds", "check", "area", "measure"];
    for before in commands.into_iter().chain(["run duel --json", "powers --level"]) {
        assert_eq!(offered(&format!("{before} war")), "warehouse,ward,war room.ron,", "{before}");
    }
    assert_eq!(offered("odds cov"), "cover,");
    assert_eq!(offered("play --wa"), "--watch,");
    for line in ["import war", "powers war"] {
        assert!(!offered(line).contains("warehouse"), "{line}");
    }
    assert!(!desk.run("play --help").out.contains("duel"));
}

#[test]
fn zsh_and_fish_are_given_shipped_names_and_files() {
    let desk = Desk::new();
    for (shell, files) in [("zsh", "; _files}"), ("fish", " -F -a ")] {
        let script = desk.run(&format!("completions {shell}")).out;
        let both = script.lines().filter(|line| line.contains(" duel ") && line.contains(files));
        assert_eq!(both.count(), 10, "{script}");
    }
}

#[test]
fn the_text_of_an_area_tells_a_side_only_what_it_sees() {
    let desk = Desk::with(
        "cell.ron",
        r#"(map: ["....#.o..", "....#....", "....#...."], units: [
            (id: "mara", side: "blue", at: (0, 1), hp: 21), (id: "guard", side: "red", at: (3, 1), hp: 22),
            (id: "lurker", side: "red", at: (7, 1), hp: 23)])"#,
    );
    let ask = |arguments: &str| {
        let ran = desk.run(&format!("area cell.ron {arguments}"));
        assert_eq!(ran.status, 0, "{ran:?}");
        ran.out
    };
    let top_row =
        |text: &str| text.lines().find(|line| line.starts_with("   0 ")).map(String::from);
    let (all, own) = (ask("--from 7,2 --burst 1yd"), ask("--from 7,2 --burst 1yd --side blue"));
    assert_eq!(top_row(&all).unwrap(), "   0 . . . . # . o . .");
    assert_eq!(top_row(&own).unwrap(), "   0 . . . . #");
    for part in ["lurker", "HP 22/22", "HP 23/23", " x"] {
        assert!(all.contains(part) && !own.contains(part), "{part}:\n{all}\n{own}");
    }
    for part in ["mara (blue) at (0, 1): HP 21/21\n", "guard (red) at (3, 1)\n", "Caught: nobody"] {
        assert!(own.contains(part), "{part}:\n{own}");
    }
    // The chance of going down would give the guard's HP away.
    let blast = "--from 0,1 --at 3,1 --power blast --score 6";
    let tells_of_down = |side: &str| {
        let text = ask(&format!("{blast} {side}"));
        text.lines()
            .find(|line| line.contains("guard (red), no cover"))
            .unwrap()
            .contains("; down ")
    };
    assert_eq!(["", "--side blue"].map(tells_of_down), [true, false]);
}

#[test]
fn a_level_with_no_name_is_called_after_its_file_and_not_its_folders() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("private")).unwrap();
    desk.write("private/room.ron", ROOM);
    desk.run("area private/room.ron --from 0,0 --burst 2yd --out handout.svg");
    desk.run("sim private/room.ron --fights 1 --report report.html");
    for written in ["handout.svg", "report.html"].map(|name| desk.read(name)) {
        assert!(written.contains("room.ron") && !written.contains("private"));
    }
}
