//! Past a limit the refusal is short and clear, within a cap on memory and processor time.

use std::fs;

use crate::support::{Desk, Ran};

/// The caps are far above what a refusal takes, and far below what taking these files at their word would.
fn capped(desk: &Desk, command: &str) -> Ran {
    desk.shell(&format!("ulimit -v 3000000 -t 100; mindfield {command}"))
}

fn listed(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

fn field_of(size: usize, rest: &str) -> String {
    format!("(map: [{}], {rest})", listed(size, |_| format!("{:?}", ".".repeat(size))))
}

fn power_with(effects: &str) -> String {
    field_of(
        2,
        &format!(
            r#"powers: {{"x": (talent: Pyro, focus: C1, cost: "1", range: "1 yd", target: Creature, effects: [{effects}])}}"#
        ),
    )
}

fn damage_of(amount: &str) -> String {
    power_with(&format!(r#"Damage(amount: "{amount}", kind: Fire)"#))
}

fn crowd(count: usize, sides: usize) -> String {
    format!(
        "units: [{}]",
        listed(count, |unit| format!(
            r#"(id: "u{unit}", side: "side {}", at: ({}, {}))"#,
            unit % sides,
            unit % 50,
            unit / 50
        ))
    )
}

#[test]
fn each_limit_is_refused_by_its_number() {
    for (text, words) in [
        (format!("(map: [{:?}])", ".".repeat(1_000_000)), "2048"),
        (format!("(map: [{}])", listed(2049, |_| r#"".""#.into())), "2048"),
        (field_of(50, &crowd(2001, 2)), "at most 2000 units"),
        (field_of(50, &crowd(101, 101)), "at most 100 sides"),
        (
            field_of(
                2,
                &format!("walls: [[{}]]", listed(200_002, |point| format!("({}, 0)", point % 2))),
            ),
            "at most 200000",
        ),
        (
            field_of(
                2,
                &format!(
                    "items: [{}]",
                    listed(10_001, |_| r#"(item: "medkit", at: (0, 0))"#.into())
                ),
            ),
            "at most 10000",
        ),
        (
            field_of(
                2,
                &format!("{}, script: [{}]", crowd(1, 1), listed(200_001, |_| "Dash".into())),
            ),
            "at most 200000",
        ),
        (
            field_of(
                2,
                &format!(
                    "gear: {{{}}}",
                    listed(2001, |kind| format!(r#""g{kind}": (name: "G", weight: "1 lb")"#))
                ),
            ),
            "at most 2000 entries",
        ),
        (damage_of("999999999d6"), "100"),
        (damage_of("1d999999999"), "1000"),
        (damage_of(&"(".repeat(100_000)), "200"),
        (power_with(&listed(101, |_| "Disrupt".into())), "100 effects"),
        (power_with(&"Primary([".repeat(100_000)), "nested too deeply"),
        (field_of(2, &format!("name: {}", "x".repeat(1_000_000))), "double quotes"),
        (field_of(2, &format!("{}: 1", "x".repeat(1_000_000))), "unknown field"),
    ] {
        let ran = capped(&Desk::with("big.ron", &text), "check big.ron");
        assert!(
            ran.status == 2 && ran.err.contains(words) && ran.err.len() < 3000,
            "{words}: {} {:.3000}",
            ran.status,
            ran.err
        );
    }
}

#[test]
fn an_oversized_file_or_picture_is_refused_unread() {
    let desk = Desk::with("picture.ron", r#"(map: ["."], picture: (file: "huge.png"))"#);
    fs::File::create(desk.path("huge.ron")).unwrap().set_len(1 << 33).unwrap();
    let mut huge = crate::import::red_png();
    huge[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    let checksum = crc32fast::hash(&huge[12..29]);
    huge[29..33].copy_from_slice(&checksum.to_be_bytes());
    desk.write("huge.png", huge);
    for (command, words) in
        [("check huge.ron", "over 32 MiB"), ("check picture.ron", "65536 by 65536 pixels")]
    {
        let ran = capped(&desk, command);
        assert!(ran.status == 2 && ran.err.contains(words), "{ran:?}");
    }
}

#[test]
fn a_large_level_within_the_limits_is_fought() {
    let ran = capped(
        &Desk::with("big.ron", field_of(256, &format!("max_rounds: 1, {}", crowd(500, 2)))),
        "sim big.ron --fights 1 --json",
    );
    assert!(ran.json()["turns"].as_u64().unwrap() >= 400);
}

#[test]
fn a_level_reads_nothing_outside_its_folder() {
    let desk = Desk::with("secret.rules.ron", "()");
    fs::create_dir(desk.path("inner")).unwrap();
    std::os::unix::fs::symlink(desk.path("secret.rules.ron"), desk.path("inner/link.rules.ron"))
        .unwrap();
    for name in
        ["../secret.rules.ron", desk.path("secret.rules.ron").to_str().unwrap(), "link.rules.ron"]
    {
        for field in [format!("include: [{name:?}]"), format!("picture: (file: {name:?})")] {
            desk.write("inner/level.ron", field_of(1, &field));
            let ran = desk.run("check inner/level.ron");
            assert!(ran.status == 2 && ran.err.contains("this level's folder"), "{field}: {ran:?}");
        }
    }
}

#[test]
fn piping_into_head_is_quiet() {
    for command in ["run warehouse --json", "powers --markdown", "completions bash"] {
        let ran = Desk::new().shell(&format!("set -o pipefail; mindfield {command} | head -c 1"));
        assert_eq!((ran.status, ran.out.len(), ran.err.as_str()), (0, 1, ""), "{command}");
    }
}
