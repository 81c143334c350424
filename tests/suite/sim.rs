//! `mindfield sim`: its counts, its seeds, its report and its exit status.

use std::sync::atomic::Ordering::Relaxed;

use mindfield::{
    ai::Skill,
    content::Source,
    rules::{Event, Outcome, Viewer},
    sim::{Progress, Running, Share, Simulation, Tally, replay},
    storage::LevelFile,
};
use serde_json::json;

use crate::support::{Desk, level};

const BENCH: &str = include_str!("../../benches/bench.ron");
/// Kit does 5 a turn and cannot miss or be harmed, so that all is known beforehand.
const SURE: &str = r#"(name: "</title><script>&", map: ["..."], order: ["kit", "ode"],
    powers: {"zap": (name: "<i>Zap", talent: Pyro, focus: C1, cost: "1", range: "9 yd", target: Creature, effects: [Damage(amount: "5", kind: Fire)]), "flame": (like: "flame", cost: "99")},
    units: [(id: "kit", name: "<b>Kit", side: "<blue>", at: (0, 0), armor: 99, speed: "0 yd", psi: Psion(talents: {Pyro: 1}, skills: {"zap": 1})),
        (id: "ode", side: "red", at: (2, 0), hp: 12, speed: "0 yd")])"#;

#[test]
fn the_counts_of_a_fight_that_is_known_beforehand() {
    let json = Desk::with("a.ron", SURE).run("sim a.ron --fights 7 --json").json();
    assert_eq!(
        [
            &json["fights"],
            &json["wins"],
            &json["draws"],
            &json["turns"],
            &json["uses"],
            &json["rounds"]
        ],
        [
            &json!(7),
            &json!({"<blue>": 7, "red": 0}),
            &json!(0),
            &json!(35),
            &json!({"zap": 21}),
            &json!({"3": 7})
        ]
    );
    let unit = |place: usize| {
        ["dealt", "taken", "psi"].map(|key| json["units"][place][key].as_f64().unwrap())
    };
    assert_eq!([unit(0), unit(1)], [[12.0, 0.0, 3.0], [0.0, 12.0, 0.0]]);
    assert_eq!(
        [
            &json["means"][0]["damage"],
            &json["means"][0]["downs"],
            &json["units"][1]["survival"]["rate"]
        ],
        [&json!(84), &json!(7), &json!(0.0)]
    );
}

#[test]
fn namesakes_are_told_apart_and_wide_letters_keep_their_column() {
    let text =
        SURE.replace("<b>Kit", "李明").replace(r#"id: "ode","#, r#"id: "ode", name: "李明","#);
    let out = Desk::with("a.ron", text).run("sim a.ron --fights 1").out;
    let rows = "Unit, in a fight    Survives  Deals  Takes  Psi spent\n\
        李明 (kit, <blue>)    100.0%   12.0    0.0        3.0\n\
        李明 (ode, red)         0.0%    0.0   12.0        0.0\n";
    assert!(out.contains(rows), "{out}");
}

#[test]
fn intervals_are_wilsons() {
    // The worked example of Newcombe (1998), "Two-sided confidence intervals for the single proportion".
    assert_eq!(Share::of(81, 263), Share { rate: 0.308, low: 0.2553, high: 0.3662 });
    assert_eq!(Share::of(0, 20), Share { rate: 0.0, low: 0.0, high: 0.1611 });
}

#[test]
fn the_same_seed_prints_the_same_bytes_on_any_number_of_threads() {
    let desk = Desk::with("a.ron", BENCH);
    let [one, two, other] = ["--threads 1 --seed 5", "--threads 2 --seed 5", "--seed 6"]
        .map(|options| desk.run(&format!("sim a.ron --fights 24 --json {options}")));
    assert_eq!(one.json()["fights"], 24);
    assert!(one.out == two.out && one.json()["turns"] != other.json()["turns"]);
}

#[test]
fn any_one_fight_can_be_played_again_and_written_out() {
    let file = LevelFile::from_source(Source::new("bench", BENCH)).unwrap();
    for skills in [[Skill::Quick; 2], [Skill::Random, Skill::Quick]] {
        let simulation = Simulation {
            saved: None,
            level: file.level.clone(),
            skills: skills.into(),
            fights: 6,
            seed: 3,
        };
        let (tally, mut turns, mut wins) = (simulation.run(1, &Progress::default()), 0, vec![0; 2]);
        for fight in 0..simulation.fights {
            let mut session = replay(&file, &skills, simulation.seed_of(fight));
            turns += session
                .take_events(Viewer::All)
                .iter()
                .filter(|event| matches!(event, Event::TurnBegan { .. }))
                .count() as u64;
            if let Some(Outcome::Victory(side)) = session.battle().turn().outcome {
                wins[side.0] += 1;
            }
        }
        assert_eq!((tally.turns, tally.wins), (turns, wins));
    }
    let desk = Desk::with("a.ron", BENCH);
    let example =
        desk.run("sim a.ron --fights 3 --ai red=random --json").json()["examples"][0].clone();
    desk.write(
        "b.ron",
        desk.run(&format!("sim a.ron --ai red=random --script {}", example["seed"])).out,
    );
    assert!(
        example["what"] == "blue wins" && desk.read("b.ron").contains("ExpectWinner(\"blue\")")
    );
    assert_eq!(desk.run("run b.ron").status, 0);
}

#[test]
fn a_trial_that_is_stopped_counts_only_whole_fights() {
    let (simulation, progress) = (
        Simulation {
            saved: None,
            level: level(BENCH),
            skills: vec![Skill::Quick; 2],
            fights: 1_000_000,
            seed: 0,
        },
        Progress::default(),
    );
    let tally = std::thread::scope(|scope| {
        let work = scope.spawn(|| simulation.run(1, &progress));
        while progress.done.load(Relaxed) < 3 {
            std::thread::yield_now();
        }
        progress.is_stopped.store(true, Relaxed);
        work.join().unwrap()
    });
    assert_eq!(
        tally,
        Simulation { fights: tally.fights, ..simulation }.run(1, &Progress::default())
    );
}

#[test]
fn a_band_of_wins_decides_the_exit_status() {
    let desk = Desk::with("a.ron", SURE);
    for (options, status, said) in [
        ("--expect-win <blue>=90..100 --expect-win red=..5", 0, ""),
        ("--expect-win red=45..55", 1, "red wins 0.00% of 5 fights"),
        ("--expect-win red=0.45..0.55", 2, "per cent"),
        ("--expect-win rde=1..50", 2, "did you mean `red`?"),
        ("--ai red=clever", 2, "random, quick and deep"),
        ("--report a.ron", 2, ".html"),
        ("--report nowhere/a.html", 2, "no folder nowhere"),
        ("--seed -1", 2, "invalid value '-1'"),
    ] {
        let ran = desk.run(&format!("sim a.ron --fights 5 {options}"));
        assert!(ran.status == status && ran.err.contains(said), "{options}: {ran:?}");
    }
}

#[test]
fn the_report_needs_no_other_file_and_keeps_names_as_text() {
    let desk = Desk::with("a.ron", SURE);
    assert_eq!(desk.run("sim a.ron --fights 5 --report a.html").status, 0);
    let page = desk.read("a.html").replace(r#"href="data:image/png;base64,"#, "");
    assert!(
        ["&lt;script&gt;&amp;", "&lt;b&gt;Kit", "&lt;i&gt;Zap", "(2, 0): 5 of red"]
            .iter()
            .all(|text| page.contains(text)),
        "{page}"
    );
    assert!(
        ["<script", "<b>", "<i>", "<blue", "src=", "href="]
            .iter()
            .all(|markup| !page.contains(markup)),
        "{page}"
    );
}

#[test]
fn armor_temporary_hp_and_magnify_are_credited_to_their_powers() {
    let tally_of = |psi: &str| {
        let level = level(&format!(
            r#"(map: ["......"], units: [(id: "a", side: "blue", at: (0, 0), hp: 60, armor: 1, speed: "0 yd", {psi}),
            (id: "e", side: "red", at: (5, 0), hp: 60, speed: "0 yd", weapon: (damage: "10", range: "9 yd"))])"#
        ));
        Simulation { saved: None, level, skills: vec![Skill::Quick; 2], fights: 20, seed: 0 }
            .run(1, &Progress::default())
    };
    let of = |tally: &Tally, id: &str| {
        tally.means.iter().find(|means| means.id.as_deref() == Some(id)).unwrap().clone()
    };
    let hardened = of(
        &tally_of(r#"psi: Psion(talents: {Soma: 10}, skills: {"harden_flesh": 10})"#),
        "harden_flesh",
    );
    assert!(hardened.spared > 0 && hardened.spared.is_multiple_of(5), "{hardened:?}");
    let padded = of(
        &tally_of(r#"psi: Psion(talents: {Telek: 4}, skills: {"telekinetic_strength": 4})"#),
        "telekinetic_strength",
    );
    assert!((1..=16 * padded.uses).contains(&padded.spared), "{padded:?}");
    let tally = tally_of(r#"psi: Psion(talents: {Pyro: 3}, skills: {"pyro_magnify": 3})"#);
    let (flame, magnify) = (of(&tally, "flame"), of(&tally, "pyro_magnify"));
    assert!(magnify.damage > 0 && (1..=flame.uses).contains(&magnify.uses), "{magnify:?}");
    assert_eq!(
        (flame.damage + magnify.damage, flame.half_points + magnify.half_points),
        (tally.units[0].dealt, tally.units[0].half_points)
    );
}

#[test]
fn magnify_has_no_part_in_a_weapon_attack_that_follows_a_power() {
    // The one point pays for the power, and leaves none to magnify it.
    let level = level(
        r#"(map: ["......"], powers: {"flare": (talent: Pyro, focus: C1, cost: "1", time: Minor, range: "9 yd",
            target: Creature, effects: [Damage(amount: "1d4 + 20", kind: Fire)])},
        units: [(id: "e", side: "red", at: (5, 0), hp: 60, speed: "0 yd"),
            (id: "a", side: "blue", at: (0, 0), speed: "0 yd", weapon: (damage: "3d6", range: "9 yd"),
             psi: Latent(talent: Pyro, score: 1, pool: 1, skills: {"flare": 1, "pyro_magnify": 1}))])"#,
    );
    let tally =
        Simulation { saved: None, level, skills: vec![Skill::Quick; 2], fights: 20, seed: 0 }
            .run(1, &Progress::default());
    let used: Vec<_> = tally.used_means().iter().map(|means| means.name.as_str()).collect();
    assert_eq!(used, ["Weapon", "flare"]);
}

#[test]
fn what_has_changed_between_two_simulations_is_put_in_words() {
    let of = |units: &str, map: &str| {
        Simulation::quick(level(&format!(r#"(map: ["{map}"], units: [{units}])"#)), 1)
    };
    let first = of(
        r#"(id: "a", side: "blue", at: (0, 0), hp: 10, stats: {STR: 1}), (id: "b", side: "red", at: (2, 0)), (id: "c", side: "red", at: (3, 0))"#,
        ".....",
    );
    let mut second = of(
        r#"(id: "a", side: "blue", at: (1, 0), hp: 14, stats: {STR: 3}), (id: "b", side: "red", at: (2, 0)), (id: "d", side: "red", at: (3, 0))"#,
        "....#",
    );
    second.skills[1] = Skill::Deep;
    assert_eq!(first.changes_since(&first), [""; 0]);
    assert_eq!(
        second.changes_since(&first),
        [
            "a: HP 10 to 14, STR 1 to 3, moved",
            "d added",
            "c removed",
            "red: quick to deep AI",
            "Changed: the map"
        ]
    );
}

#[test]
fn workers_add_up_to_the_tally_of_a_plain_run() {
    // Not a whole number of reports.
    let simulation = Simulation::quick(LevelFile::open("duel".as_ref()).unwrap().level, 305);
    let mut running = Running::start(simulation.clone());
    while running.poll().is_some() {
        std::thread::yield_now();
    }
    assert_eq!(running.tally(), Some(&simulation.run(2, &Progress::default())));
}
