//! The AI finds its way to the end of a fight.

use std::collections::HashSet;

use mindfield::{
    ai::{AiPlayer, AiSeed, Skill},
    content::{Level, SideId, shipped_levels},
    grid::{Cell, Footing, Map, Search},
    import::{import, is_universal_vtt},
    rules::{Battle, Command, Event, Outcome, Viewer},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{ai::fight_out, support::level};

/// The winners of twenty fights, none of which may be a draw.
fn blue_wins(text: &str) -> usize {
    let level = Level { max_rounds: 40, ..level(text) };
    let is_won = |&seed: &u64| match fight_out(&level, seed).0.turn().outcome {
        Some(Outcome::Victory(side)) => side == SideId(0),
        outcome => panic!("seed {seed}: {outcome:?} in {text}"),
    };
    (0..20).filter(is_won).count()
}

const FAR_OFF: &str = r#"(id: "e", side: "red", at: (0, 0), speed: "0 yd")"#;

#[test]
fn it_fetches_a_key_and_then_the_key_behind_that() {
    let text = format!(
        r###"(map: [".#....+..", "##....###", "##....+..", "##....#.."], locks: [(door: (6, 0), key: "brass"), (door: (6, 2), key: "iron")],
        gear: {{"brass": (weight: "1 lb"), "iron": (weight: "1 lb")}}, items: [(item: "brass", at: (2, 3)), (item: "iron", at: (8, 0))],
        objectives: [Reach(cells: [(8, 3)])], units: [(id: "a", side: "blue", at: (4, 1)), {FAR_OFF}])"###
    );
    assert_eq!(blue_wins(&text), 20);
}

#[test]
fn it_brings_its_key_to_the_door_that_a_friend_needs() {
    let text = format!(
        r###"(map: [".#........+.", "##........#."], locks: [(door: (10, 0), key: "keycard")], objectives: [Reach(cells: [(11, 1)], unit: "a")],
        units: [(id: "a", side: "blue", at: (8, 1)), (id: "b", side: "blue", at: (2, 1), items: ["keycard"]), {FAR_OFF}])"###
    );
    assert_eq!(blue_wins(&text), 20);
}

#[test]
fn it_steps_off_a_goal_that_a_friend_needs() {
    let text = format!(
        r###"(map: [".#......", "##......"], objectives: [Reach(cells: [(7, 1)], unit: "a")],
        units: [(id: "a", side: "blue", at: (2, 0)), (id: "b", side: "blue", at: (7, 1)), {FAR_OFF}])"###
    );
    assert_eq!(blue_wins(&text), 20);
}

#[test]
fn it_hunts_when_its_goal_is_out_of_reach() {
    let text = format!(
        r#"(map: ["..#........_.", "...........__"], objectives: [Reach(cells: [(12, 0)])],
        units: [(id: "a", side: "blue", at: (10, 0), like: "bruiser", hp: 99), {FAR_OFF}])"#
    );
    assert_eq!(blue_wins(&text), 20);
}

#[test]
fn it_goes_to_where_it_can_shoot_an_enemy_that_it_cannot_reach() {
    let text = format!(
        r#"(map: ["..#.........", "..#.........", ".._.........", "..#........."],
        units: [(id: "a", side: "blue", at: (11, 0), like: "guard"), {}])"#,
        FAR_OFF.replace("(0, 0)", "(0, 2)")
    );
    assert_eq!(blue_wins(&text), 20);
}

#[test]
fn it_dashes_over_ground_that_is_too_rough_for_a_walk() {
    let text = format!(
        r#"(map: [".~~~~."], units: [(id: "a", side: "blue", at: (5, 0), hp: 99, like: "bruiser", speed: "1 yd"), {FAR_OFF}])"#
    );
    assert_eq!(blue_wins(&text), 20);
}

#[test]
fn it_shoves_lifts_or_blasts_what_blocks_a_door() {
    for (weight, hero) in [
        ("40 lb", r#"like: "bruiser""#),
        ("450 lb", r#"psi: Psion(talents: {Telek: 3}, skills: {"blast": 3})"#),
        ("1500 lb", r#"psi: Psion(talents: {Telek: 3}, skills: {"megakinesis": 3})"#),
        ("450 lb", r#"psi: Adept(powers: ["force_wave"])"#),
    ] {
        let text = format!(
            r###"(map: [".#......#......", "##.............", "##......#......", "##......#......"], props: [(id: "safe", at: (8, 1), weight: "{weight}")],
            objectives: [Reach(cells: [(2, 3)])], units: [(id: "a", side: "blue", at: (14, 3), {hero}), {FAR_OFF}])"###
        );
        assert_eq!(blue_wins(&text), 20, "{hero}");
    }
}

#[test]
fn enemies_do_not_shove_a_crate_to_and_fro_for_ever() {
    for kind in ["bruiser", "brute"] {
        let text = format!(
            r#"(map: ["......#......", "......@......", "......@......", "......#......", "......#......"],
            units: [(id: "a", side: "blue", at: (0, 0), like: "{kind}"), (id: "e", side: "red", at: (11, 3), like: "{kind}")])"#
        );
        assert!((1..20).contains(&blue_wins(&text)), "{kind}");
    }
}

#[test]
fn a_shield_that_costs_nothing_does_not_stall_the_fight() {
    for time in ["Free", "Action"] {
        let text = format!(
            r#"(map: ["......", "......"], powers: {{"dome": (talent: Soma, focus: C0, time: {time}, cost: "0", range: "9 yd", target: Point, area: Dome("1 yd"), effects: [Zone(soak: "6")])}},
            units: [(id: "a", side: "blue", at: (0, 0), hp: 6, psi: Psion(talents: {{Soma: 3}}, skills: {{"dome": 3}})), (id: "e", side: "red", at: (5, 1), like: "guard", armor: 9)])"#
        );
        assert_eq!(blue_wins(&text), 0, "{time}");
    }
}

#[test]
fn a_protected_unit_does_no_worse_for_being_able_to_move() {
    let wins = |speed: &str| {
        blue_wins(&format!(
            r#"(map: [".#..............", ".#..............", "................"], objectives: [Protect(unit: "v")], units: [
            (id: "a", side: "blue", at: (5, 1), like: "marksman", hp: 50), (id: "v", side: "blue", at: (0, 0), hp: 6, speed: "{speed}"),
            (id: "e", side: "red", at: (15, 1), like: "guard")])"#
        ))
    };
    assert!(wins("6 yd") >= wins("0 yd").max(15));
}

#[test]
fn it_walks_a_long_maze_without_a_step_back_or_a_door_shut() {
    let row = |y: usize| match y % 4 {
        1 => format!("{}+", "#".repeat(59)),
        3 => format!("+{}", "#".repeat(59)),
        _ => ".".repeat(60),
    };
    let rows: Vec<String> = (0..21).map(row).collect();
    let maze = level(&format!(
        r#"(map: {rows:?}, objectives: [Reach(cells: [(59, 20)])], units: [(id: "a", side: "blue", at: (0, 0))])"#
    ));
    let (battle, log) = fight_out(&maze, 0);
    let mut visited = HashSet::new();
    for event in log {
        assert!(!matches!(event, Event::DoorMoved { open: false, .. }));
        if let Event::Moved { path, .. } = event {
            assert!(path.into_iter().all(|cell| visited.insert(cell)));
        }
    }
    assert_eq!(battle.turn().outcome, Some(Outcome::Victory(SideId(0))));
}

#[test]
#[ignore = "needs VTT_MAPS_DIR, a folder of Universal VTT maps"]
fn few_fights_on_real_maps_are_draws() {
    const KINDS: [&str; 9] =
        ["guard", "marksman", "bruiser", "pyro", "telek", "telepath", "soma", "jumper", "adept"];
    let folder =
        std::fs::read_dir(std::env::var_os("VTT_MAPS_DIR").expect("VTT_MAPS_DIR is set")).unwrap();
    let mut maps = 0;
    for path in folder.map(|entry| entry.unwrap().path()).filter(|path| is_universal_vtt(path)) {
        let (closed, rng) = (
            import(&path, "picture").unwrap().level.map,
            &mut Xoshiro256PlusPlus::seed_from_u64(1),
        );
        let mut open = Map::clone(&closed);
        for door in closed.doors() {
            open.set_door(door, true);
        }
        let cells: Vec<Cell> = closed.cells().filter(|&cell| closed.has_footing(cell)).collect();
        let is_drawn = |&seed: &u64| {
            let places = loop {
                let search = Search { starts: &[*cells.choose(rng).unwrap()], ..Search::default() };
                let routes = open.routes(search, |from, to| {
                    if open.lets_walk(from, to) {
                        Footing::Open { harm: 0 }
                    } else {
                        Footing::Barred
                    }
                });
                let joined: Vec<Cell> = routes
                    .reached()
                    .iter()
                    .copied()
                    .filter(|&cell| closed.has_footing(cell))
                    .collect();
                let count = 2 * rng.random_range(1..=3);
                if joined.len() >= count {
                    break Vec::from_iter(joined.sample(rng, count).copied());
                }
            };
            let unit = |(number, at): (usize, Cell)| {
                format!(
                    r#"(id: "u{number}", side: "{}", at: {at}, like: "{}"),"#,
                    number % 2,
                    KINDS.choose(rng).unwrap()
                )
            };
            let units: String = places.into_iter().enumerate().map(unit).collect();
            let floor = vec![".".repeat(closed.width() as usize); closed.height() as usize];
            let level = Level {
                map: closed.clone(),
                ..level(&format!("(map: {floor:?}, units: [{units}])"))
            };
            fight_out(&level, seed).0.turn().outcome == Some(Outcome::Draw)
        };
        let draws: Vec<u64> = (0..200).filter(is_drawn).collect();
        println!("{}: {} of 200 are draws", path.display(), draws.len());
        assert!(draws.len() < 4, "{draws:?}");
        maps += 1;
    }
    assert!(maps > 0);
}

#[test]
fn it_never_steps_away_and_straight_back() {
    for (level, seed) in shipped_levels()
        .iter()
        .flat_map(|source| (0..10).map(move |seed| (Level::read(source).unwrap(), seed)))
    {
        let (mut battle, mut player, mut last) =
            (Battle::start(&level, seed).0, AiPlayer::default(), None);
        for commands in 0..400 {
            let Some(side) = battle.deciding_side().map(Viewer::Side) else { break };
            let view = battle.view(side);
            let command =
                player.choose(Skill::Quick, &view, AiSeed { seed, commands }).unwrap().command;
            // Learning where an enemy is, or is not, may well turn it round.
            let known: Vec<_> = view
                .units
                .iter()
                .filter(|unit| !view.commands(unit.id))
                .map(|unit| (unit.sighting.place, unit.has_been_met()))
                .collect();
            let walk = if let Command::Move(path) = &command {
                Some((view.active().unwrap().at, path))
            } else {
                None
            };
            let is_back =
                walk.is_some_and(|(_, path)| last == Some((path.last().copied(), known.clone())));
            assert!(!is_back, "{}, seed {seed}: {command:?}", level.name);
            last = walk.map(|(from, _)| (from, known));
            drop(view);
            battle.submit(side, command).unwrap();
        }
    }
}

#[test]
fn it_finishes_what_a_person_would() {
    let pen = |map: &str, rest: &str, units: &str| {
        format!("(map: {map}, {rest}, units: [{units}, {FAR_OFF}])")
    };
    let locked = r#"locks: [(door: (7, 0), key: "keycard")], objectives: [Reach(cells: [(8, 0)])]"#;
    let (alcove, chasm) =
        (r###"[".#.....+.", "##....###"]"###, r###"[".#..._.+.", "##..._.##"]"###);
    for text in [
        // One without the key stands where the door is opened from.
        pen(
            alcove,
            locked,
            r#"(id: "a", side: "blue", at: (6, 0)), (id: "b", side: "blue", at: (2, 1), items: ["keycard"])"#,
        ),
        pen(
            alcove,
            locked,
            r#"(id: "a", side: "blue", at: (2, 0), stored: ["keycard"], psi: Psion(talents: {Port: 1}, skills: {"dimensional_storage": 1}))"#,
        ),
        // The key is across a chasm.
        pen(
            chasm,
            &format!(r#"items: [(item: "keycard", at: (2, 1))], {locked}"#),
            r#"(id: "a", side: "blue", at: (6, 1), psi: Psion(talents: {Port: 3}, skills: {"blink": 3}))"#,
        ),
        // Only a friend is strong enough for the crate.
        pen(
            r###"[".#..@....", "##..#...."]"###,
            r#"objectives: [Reach(cells: [(8, 1)], unit: "a")]"#,
            r#"(id: "a", side: "blue", at: (3, 0), stats: {STR: 1}), (id: "b", side: "blue", at: (2, 1), like: "bruiser")"#,
        ),
        // A friend who could never bring the prize home is nearer to it.
        pen(
            alcove,
            r#"items: [(item: "dossier", at: (6, 0))], objectives: [Retrieve(item: "dossier", cells: [(2, 1)])]"#,
            r#"(id: "a", side: "blue", at: (2, 0)), (id: "b", side: "blue", at: (5, 1), speed: "0 yd")"#,
        ),
        // An enemy behind it is no reason to turn back.
        pen(
            &format!(r#"[".#{}"]"#, ".".repeat(40)),
            "objectives: [Reach(cells: [(2, 0)])]",
            r#"(id: "a", side: "blue", at: (35, 0)), (id: "f", side: "red", at: (41, 0), like: "bruiser", speed: "0 yd")"#,
        ),
        pen(
            &format!(r#"[".#{}"]"#, ".".repeat(30)),
            "objectives: [Survive(rounds: 2)]",
            r#"(id: "a", side: "blue", at: (18, 0), hp: 4), (id: "f", side: "red", at: (31, 0), like: "bruiser")"#,
        ),
    ] {
        assert_eq!(blue_wins(&text), 20, "{text}");
    }
}
