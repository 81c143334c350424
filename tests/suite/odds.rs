//! The odds that are shown are held to every face of every die, and to how often things happen in play.

use std::collections::BTreeMap;

use mindfield::{
    ai::{Forecast, random_command},
    content::{Condition, Library, SideId, Time, UnitId},
    grid::Cell,
    preview::{Odds, Query, UnitResult, Victim},
    rules::{Battle, Command, Edit, EffectId, Event, UnitView, Usage, Viewer},
    script::Runner,
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    builds::random_level,
    support::{Desk, level},
};

/// How things stand for a unit once a command has resolved: its HP, its cell, its conditions, and how many powers it keeps up.
type Standing = (i32, Option<Cell>, Vec<Condition>, usize);

/// For each unit.
type Spreads = Vec<BTreeMap<Standing, f64>>;

fn tally(spreads: &mut Spreads, battle: &Battle, chance: f64, started_with: &[EffectId]) {
    let view = battle.view(Viewer::All);
    spreads.resize(view.units.len(), BTreeMap::new());
    for unit in &view.units {
        let kept = view
            .lasting
            .iter()
            .filter(|own| own.sustained.caster == unit.id && started_with.contains(&own.id()))
            .count();
        let standing = (unit.health.hp, unit.at, unit.traits.conditions.iter().collect(), kept);
        *spreads[unit.id.0].entry(standing).or_default() += chance;
    }
}

fn powers_in(battle: &Battle) -> Vec<EffectId> {
    battle.view(Viewer::All).lasting.iter().map(|power| power.id()).collect()
}

fn shown(battle: &Battle, odds: &Odds) -> Spreads {
    let view = battle.view(Viewer::All);
    let of_unit = |unit: &UnitView| {
        let standing = |result: &UnitResult| {
            let is_kept = |id: EffectId| result.ended.iter().all(|&(ended, ..)| ended != id);
            let kept = view
                .lasting
                .iter()
                .filter(|own| own.sustained.caster == unit.id && is_kept(own.id()))
                .count();
            (result.status.hp, result.status.at, result.status.conditions.clone(), kept)
        };
        match odds.of_unit(unit.id) {
            Some(own) => own.spread(standing).into_iter().collect(),
            None => BTreeMap::from([(standing(&UnitResult::before(unit)), 1.0)]),
        }
    };
    view.units.iter().map(of_unit).collect()
}

/// Runs all of a script but its last command, and gives that.
pub fn poised(text: &str) -> (Battle, Command) {
    let level = level(text);
    let (mut battle, mut runner) = (Battle::start(&level, 0).0, Runner::new(&level));
    for _ in 1..level.script.len() {
        runner
            .step(&mut battle, &mut Vec::new())
            .unwrap_or_else(|failure| panic!("{failure:?} in {text}"));
    }
    let command = runner.upcoming_command(&battle).unwrap();
    (battle, command)
}

/// What has happened, less the faces of dice whose outcome is known. A cast's own d20 can serve again, so that is kept if `keeps_own`.
fn story(events: &[Event], keeps_own: bool) -> String {
    let told = |event: &Event| match event {
        Event::Contest { roll, won, .. } => format!("{won} {:?}", keeps_own.then_some(roll.total)),
        Event::Check { passed, .. } => passed.to_string(),
        Event::Rolled { roll, .. } => roll.total.to_string(),
        other => format!("{other:?}"),
    };
    events.iter().map(told).collect()
}

/// Plays `command` with each face of each die. Ways that have come to the same story are followed as one.
fn enumerated(battle: &Battle, command: &Command, keeps_own: bool) -> Spreads {
    let (start, powers) = (battle.snapshot(), powers_in(battle));
    let (mut scratch, mut found) = (Battle::from_snapshot(start.clone()), Spreads::new());
    // By the events so far, and the faces of a roll that is not yet complete.
    type Faces = Vec<(UnitId, i32)>;
    let mut open: BTreeMap<(usize, String, Faces), (Faces, f64)> =
        BTreeMap::from([(Default::default(), (Vec::new(), 1.0))]);
    let play = |scratch: &mut Battle, faces: &Faces| {
        let supplies =
            faces.iter().map(|&(unit, face)| Command::Edit(Edit::SupplyRolls(unit, vec![face])));
        let (events, dice) = scratch
            .rehearse(
                start.clone(),
                supplies.chain([command.clone()]).map(|command| (Viewer::All, command)).collect(),
            )
            .unwrap();
        (events, dice.first().copied())
    };
    while let Some(((told, _, pending), (faces, chance))) = open.pop_first() {
        let Some(die) = play(&mut scratch, &faces).1 else {
            tally(&mut found, &scratch, chance, &powers);
            continue;
        };
        for face in 1..=die.sides {
            let [faces, pending] =
                [&faces, &pending].map(|faces| [&faces[..], &[(die.unit, face)]].concat());
            let (events, next) = play(&mut scratch, &faces);
            let now = next.map_or(events.len(), |next| next.events_before);
            let is_midway = next.is_some() && now == die.events_before;
            let key = (
                now.max(told),
                story(&events[..now], keeps_own),
                if is_midway { pending } else { Vec::new() },
            );
            open.entry(key).or_insert((faces, 0.0)).1 += chance / f64::from(die.sides);
        }
    }
    found
}

#[test]
fn the_odds_shown_are_those_of_every_way_that_the_dice_can_fall() {
    const PISTOL: &str = r#"weapon: (damage: "2d6", range: "20 yd")"#;
    const TELEK: &str = r#"psi: Psion(talents: {Telek: 3}, skills: {"blast": 2, "crush": 2, "shield": 1, "hold": 3})"#;
    const ADEPT: &str = r#"psi: Adept(powers: ["force_lance", "force_wave", "psychic_scream", "iron_skin", "mirror_image"])"#;
    const FOCUSED: &str = r#"hp: 12, psi: Psion(talents: {Soma: 2}, skills: {"bone_sheath": 1})"#;
    let sheath = r#"Use(power: "bone_sheath"),"#;
    let cases = [
        ("...o....", PISTOL, "hp: 9, armor: 1", "", r#"Attack("b")"#),
        ("........", PISTOL, FOCUSED, sheath, r#"Attack("b")"#),
        ("........", PISTOL, ADEPT, r#"Use(power: "iron_skin"),"#, r#"Attack("b")"#),
        ("........", PISTOL, ADEPT, r#"Use(power: "mirror_image"),"#, r#"Attack("b")"#),
        ("........", PISTOL, TELEK, r#"Use(power: "shield", at: Cell(4, 0)),"#, r#"Attack("b")"#),
        ("........", r#"like: "pyro""#, "hp: 10", "", r#"Use(power: "flame", at: Unit("b"))"#),
        (
            "........",
            r#"like: "telepath""#,
            FOCUSED,
            sheath,
            r#"Use(power: "mind_blast", at: Unit("b"))"#,
        ),
        ("......#.", TELEK, "hp: 14", "", r#"Use(power: "blast", mode: "burst", at: Cell(4, 0))"#),
        (".....__.", TELEK, "hp: 30", "", r#"Use(power: "blast", mode: "burst", at: Cell(4, 0))"#),
        ("........", TELEK, "hp: 24", "", r#"Use(power: "blast", mode: "contact", at: Unit("b"))"#),
        ("........", TELEK, "hp: 7", "", r#"Use(power: "crush", at: Unit("b"), called: Torso)"#),
        (
            "........",
            r#"psi: Psion(talents: {Port: 3}, skills: {"port_strike": 3})"#,
            "hp: 15",
            "",
            r#"Use(power: "port_strike", at: Unit("b"))"#,
        ),
        (
            "........",
            &format!("is: [Distracted], {ADEPT}"),
            "hp: 11",
            "",
            r#"Use(power: "force_lance", at: Unit("b"))"#,
        ),
        (".....#..", ADEPT, FOCUSED, sheath, r#"Use(power: "force_wave", at: Unit("b"))"#),
        ("........", ADEPT, FOCUSED, sheath, r#"Use(power: "psychic_scream", at: Unit("b"))"#),
    ];
    for (row, actor, victim, before, last) in cases {
        // The bystander keeps the fight from ending, and the victim has no reaction left to counter with.
        let text = format!(
            r#"(map: ["{row}", ".#######", ".#......"], order: ["b", "a", "c"], units: [(id: "a", side: "blue", at: (0, 0), {actor}), (id: "b", side: "red", at: (4, 0), {victim}),
            (id: "c", side: "red", at: (2, 2))], script: [Place("a", (7, 2)), {before} Place("a", (0, 0)), EndTurn, {last}])"#
        );
        let (battle, command) = poised(&text);
        assert_exact(&battle, &command, last.contains("crush"), &text);
    }
}

fn assert_exact(battle: &Battle, command: &Command, keeps_own: bool, text: &str) {
    let odds = Odds::of(Query::of_command(&battle.view(Viewer::All), command));
    assert!(odds.is_exact, "{text}");
    assert_eq!(
        format!("{:.9?}", shown(battle, &odds)),
        format!("{:.9?}", enumerated(battle, command, keeps_own)),
        "{text}"
    );
}

/// These share a d20, block one another's way and slam into each other, which is where sharing branches could go wrong.
#[test]
fn the_odds_for_several_units_are_those_of_every_way_that_the_dice_can_fall() {
    for (row, last) in [
        ("......#.", r#"Use(power: "gust", at: Cell(3, 0))"#),
        ("......_.", r#"Use(power: "gust", at: Cell(3, 0))"#),
        ("........", r#"Use(power: "glare", at: Cell(3, 0))"#),
    ] {
        let text = format!(
            r#"(map: ["{row}", ".#######", ".#......"], order: ["a", "b", "c", "d"], house: (collision: "1d2", stun_dc: 30),
            powers: {{"gust": (talent: Telek, focus: C1, cost: "1", target: Point, area: Cone("5 yd"), effects: [Damage(amount: "1d3", kind: Physical), Push("2 yd")]),
                "glare": (like: "gust", effects: [Contest(against: (stats: [PER]), won: [Damage(amount: "1d3", kind: Fire), Inflict(condition: Blinded)])])}},
            units: [(id: "a", side: "blue", at: (0, 0), is: [Blinded], psi: Psion(talents: {{Telek: 1}}, skills: {{"gust": 1, "glare": 1}})),
                (id: "b", side: "red", at: (4, 0), hp: 20, hurt: 16), (id: "c", side: "red", at: (5, 0), hp: 20, hurt: 17, stats: {{PER: 9}}), (id: "d", side: "red", at: (2, 2))], script: [{last}])"#
        );
        let (battle, command) = poised(&text);
        assert_exact(&battle, &command, true, &text);
    }
}

/// Plays a command with real dice, passing up every reaction.
fn played(battle: &Battle, command: &Command, times: u32) -> Spreads {
    let (start, powers) = (battle.snapshot(), powers_in(battle));
    let (mut scratch, mut found) = (Battle::from_snapshot(start.clone()), Spreads::new());
    for seed in 0..times {
        scratch.restore(start.clone());
        scratch.reseed(1_000_000 + u64::from(seed));
        scratch.submit(Viewer::All, command.clone()).unwrap();
        while let Some(offer) = scratch.turn().offer {
            scratch.submit(Viewer::All, Command::Pass(offer.unit)).unwrap();
        }
        tally(&mut found, &scratch, 1.0 / f64::from(times), &powers);
    }
    found
}

/// Returns whether the command could go more than one way.
fn assert_as_played(battle: &Battle, command: &Command, seed: u64) -> bool {
    const TIMES: u32 = 100;
    let odds = Query::knowing_all(battle, command).odds().unwrap();
    let shown = shown(battle, &odds);
    let is_certain = odds.is_exact && shown.iter().all(|spread| spread.len() == 1);

    for (unit, (shown, played)) in
        shown.iter().zip(played(battle, command, if is_certain { 3 } else { TIMES })).enumerate()
    {
        for standing in shown.keys().chain(played.keys()) {
            let [chance, share] =
                [shown, &played].map(|spread| spread.get(standing).copied().unwrap_or(0.0));
            // Five standard deviations, and a little more for what is rare. What exact odds rule out must never happen.
            let leeway = 5.0 * (chance * (1.0 - chance).max(0.0) / f64::from(TIMES)).sqrt()
                + if !odds.is_exact {
                    0.1
                } else if chance > 0.0 {
                    0.025
                } else {
                    0.0
                };
            assert!(
                (chance - share).abs() <= leeway,
                "seed {seed}, {command:?}, unit {unit}: {standing:?} is shown at {chance}, and played at {share}"
            );
        }
    }
    !is_certain
}

#[test]
fn the_odds_of_random_commands_in_random_fights_are_how_often_things_happen() {
    let fights = std::env::var("ODDS_FIGHTS").map_or(80, |count| count.parse().unwrap());
    let (mut tried, mut uncertain) = (BTreeMap::<String, u32>::new(), 0);
    for seed in 0..fights {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut battle = Battle::start(&random_level(&mut rng), seed).0;
        for _ in 0..60 {
            let view = battle.view(Viewer::All);
            let commands: Vec<Command> =
                (0..6).filter_map(|_| random_command(&view, &mut rng)).collect();
            // Chance seldom finds the one door or lever that some powers need.
            let unit = view.turn.decider();
            let untried = unit
                .into_iter()
                .flat_map(|unit| view.means_of(unit).map(move |means| (unit, means)))
                .filter(|&(unit, means)| {
                    !tried.contains_key(view.means_name(unit, means))
                        || (!tried.contains_key("Continue")
                            && view.means_name(unit, means) == "Rift Gate")
                });
            let sought: Vec<Command> = untried
                .filter_map(|(_, means)| {
                    let uses = view
                        .map
                        .cells_around(Cell::new(5, 3), 5)
                        .map(|cell| Command::Use(Usage::new(means, Some(cell.into()))));
                    uses.into_iter().find(|command| view.check(command).is_ok())
                })
                .collect();
            for command in commands.iter().chain(&sought) {
                let kind = match command {
                    Command::Use(usage) => {
                        view.means_name(view.turn.decider().unwrap(), usage.means).to_owned()
                    }
                    other => {
                        format!("{other:?}").chars().take_while(char::is_ascii_alphabetic).collect()
                    }
                };
                // Each kind gets its share, so that the common ones do not take all the time.
                let count = tried.entry(kind).or_default();
                if u64::from(*count) < fights / 16 {
                    *count += 1;
                    uncertain += u32::from(assert_as_played(&battle, command, seed));
                }
            }
            // A long manifestation has to be begun before it can be continued.
            let is_long = |command: &&Command| matches!(command, Command::Use(usage) if view.mode(unit.unwrap(), usage.means).is_some_and(|(mode, _)| matches!(mode.time, Time::Rounds(_))));
            let Some(command) =
                commands.iter().chain(&sought).find(is_long).or(commands.first()).cloned()
            else {
                break;
            };
            drop(view);
            battle.submit(Viewer::All, command).unwrap();
        }
    }
    let library = Library::shipped();
    let powers = library
        .powers()
        .iter()
        .filter(|power| power.modes.iter().any(|mode| mode.time != Time::Reaction))
        .map(|power| power.name.as_str());
    let others = [
        "Move",
        "Steer",
        "Drop",
        "EndTurn",
        "React",
        "Counter",
        "Pass",
        "OverManifest",
        "Continue",
        "Dissipate",
        "Door",
        "Bind",
        "Climb",
    ];
    let missed: Vec<&str> =
        powers.chain(others).filter(|&kind| !tried.contains_key(kind)).collect();
    assert!(
        missed.is_empty() && uncertain > 100,
        "{missed:?} were never tried, and {uncertain} were uncertain"
    );
}

#[test]
fn odds_that_are_too_much_work_are_sampled_and_say_so() {
    let (battle, command) = poised(
        r#"(map: ["..."], order: ["a", "b"], script: [Attack("b")],
        units: [(id: "a", side: "blue", at: (0, 0), weapon: (damage: "100d20", range: "9 yd")), (id: "b", side: "red", at: (2, 0), hp: 5000)])"#,
    );
    let view = battle.view(Viewer::All);
    let odds = Odds::of(Query::of_command(&view, &command));
    let victim = &Victim::all(&view, view.unit(UnitId(0)), None, &odds)[0];
    let own = victim.odds.as_ref().unwrap();
    assert!(!odds.is_exact && victim.tag.starts_with("about "), "{}", victim.tag);
    assert!((own.test_chance().unwrap() - 0.475).abs() < 0.06);
    assert_eq!(own.damage(true), Some(100..=2000));
}

#[test]
fn a_sides_odds_show_nothing_that_it_does_not_know() {
    let told = |hidden: &str, viewer: Viewer| {
        let (battle, command) = poised(&format!(
            r#"(map: ["......::::"], order: ["a", "b", "c"], script: [Use(power: "blast", mode: "burst", at: Cell(4, 0))], units: [
            (id: "a", side: "blue", at: (0, 0), psi: Psion(talents: {{Telek: 3}}, skills: {{"blast": 3}})), (id: "b", side: "red", at: (5, 0), hp: 99), (id: "c", side: "red", at: {hidden})])"#
        ));
        format!("{:?}", Odds::of(Query::of_command(&battle.view(viewer), &command)))
    };
    assert_eq!(told("(8, 0)", Viewer::Side(SideId(0))), told("(9, 0)", Viewer::Side(SideId(0))));
    assert_ne!(told("(8, 0)", Viewer::All), told("(9, 0)", Viewer::All));
}

#[test]
fn the_ais_estimate_of_damage_is_near_the_truth() {
    let (mut errors, mut truths) = (Vec::new(), 0.0);
    for seed in 0..90 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut battle = Battle::start(&random_level(&mut rng), seed).0;
        for _ in 0..40 {
            let view = battle.view(Viewer::All);
            let Some(command) = random_command(&view, &mut rng) else { break };
            if let (Command::Use(_), Ok(Some(aim))) = (&command, view.check(&command))
                && aim.effects.summary().damages
            {
                let odds = Odds::of(Query::of_command(&view, &command));
                for forecast in Forecast::all(&view, view.active().unwrap(), &aim) {
                    let spread = odds
                        .of_unit(forecast.unit)
                        .map(|own| own.spread(|result| result.damage.unwrap_or(0)))
                        .unwrap_or_default();
                    let truth: f64 =
                        spread.iter().map(|&(damage, chance)| f64::from(damage) * chance).sum();
                    errors.push((forecast.mean_damage as f64 / 100.0 - truth).abs());
                    truths += truth;
                }
            }
            drop(view);
            battle.submit(Viewer::All, command).unwrap();
        }
    }
    let (near, off) =
        (errors.iter().filter(|&&error| error <= 1.0).count(), errors.iter().sum::<f64>() / truths);
    assert!(
        errors.len() > 100 && near * 10 >= errors.len() * 9 && off < 0.12,
        "{near} of {} are within 1 HP, and all are {off} off",
        errors.len()
    );
}

#[test]
fn the_command_gives_the_odds_of_a_scripts_last_command() {
    let level = r#"(map: ["....._"], order: ["a", "e"], units: [(id: "a", side: "blue", at: (3, 0), psi: Adept(powers: ["force_wave"])), (id: "e", side: "red", at: (4, 0), hp: 99)],
        script: [Dice({"e": High}), Use(power: "force_wave", at: Cell(5, 0)), Expect(unit: "e", at: (4, 0))])"#;
    let desk = Desk::with("wave.ron", level);
    let json = desk.run("odds wave.ron --json").json();
    let (unit, falls) = (&json["units"][0], json["units"][0]["down"].as_f64().unwrap());
    assert_eq!(
        (&json["exact"], &unit["id"], json["units"].as_array().unwrap().len()),
        (&true.into(), &"e".into(), 1)
    );
    assert!(
        (0.3..0.9).contains(&falls) && unit["at"][0] == serde_json::json!([null, falls]),
        "{unit}"
    );
    assert!(desk.run("odds wave.ron").out.contains("ends in a pit"));
    desk.write(
        "far.ron",
        level.replace(r#"Use(power: "force_wave", at: Cell(5, 0))"#, "Move(5, 0)"),
    );
    let refused = desk.run("odds far.ron");
    assert!(refused.status == 1 && refused.err.contains("is refused"), "{refused:?}");
    assert_eq!(desk.run("odds warehouse").status, 2);
    desk.write(
        "wrong.ron",
        level.replace(
            "Dice(",
            r#"ExpectChance(of: Punch("e"), unit: "e", hp: 99, percent: 50), Dice("#,
        ),
    );
    assert!(desk.run("run wrong.ron").err.contains("expected 50%, found 53%"));
}
