//! The exact odds are held to an enumeration of every die, through the real rules.

use std::collections::BTreeMap;

use mindfield::{
    content::{Condition, UnitId},
    grid::Cell,
    preview::{Chances, Peril, Rival, Victim, rounds_paid_for, warnings},
    rules::{Battle, Command, Edit, Event, Viewer},
    script::Runner,
};

use crate::support::level;

const VICTIM: UnitId = UnitId(1);

/// Runs all of a script but its last command, and gives that.
fn poised(text: &str) -> (Battle, Command) {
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
fn enumerated(battle: &Battle, command: &Command, keeps_own: bool) -> Chances {
    let (start, before) = (battle.snapshot(), battle.view(Viewer::All));
    let held = before.sustained_by(VICTIM).count();
    let (mut scratch, mut losses) = (Battle::from_snapshot(start.clone()), BTreeMap::new());
    let mut found = Chances { loses_hold: (held > 0).then_some(0.0), ..Chances::default() };
    // By the events so far, and the faces of a roll that is not yet complete.
    type Faces = Vec<(UnitId, i32)>;
    let mut open: BTreeMap<(usize, String, Faces), (Faces, f64)> =
        BTreeMap::from([(Default::default(), (Vec::new(), 1.0))]);
    let mut play = |faces: &Faces| {
        let supplies =
            faces.iter().map(|&(unit, face)| Command::Edit(Edit::SupplyRolls(unit, vec![face])));
        let (events, dice) = scratch
            .rehearse(
                start.clone(),
                supplies.chain([command.clone()]).map(|command| (Viewer::All, command)).collect(),
            )
            .unwrap();
        let after = scratch.view(Viewer::All);
        let unit = after.unit(VICTIM);
        (
            events,
            dice.first().copied(),
            (
                unit.health.hp,
                unit.stands(),
                unit.is(Condition::STUNNED),
                after.sustained_by(VICTIM).count(),
            ),
        )
    };
    while let Some(((told, _, pending), (faces, chance))) = open.pop_first() {
        let (_, die, (hp, stands, is_stunned, holds)) = play(&faces);
        let Some(die) = die else {
            *losses.entry(before.unit(VICTIM).health.hp - hp).or_default() += chance;
            found.down += if stands { 0.0 } else { chance };
            found.stunned += if stands && is_stunned { chance } else { 0.0 };
            found.loses_hold =
                found.loses_hold.map(|sum| sum + if holds < held { chance } else { 0.0 });
            continue;
        };
        for face in 1..=die.sides {
            let [faces, pending] =
                [&faces, &pending].map(|faces| [&faces[..], &[(die.unit, face)]].concat());
            let (events, next, _) = play(&faces);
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
    Chances { losses: losses.into_iter().collect(), ..found }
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
        let (view, Command::Use(usage)) = (battle.view(Viewer::All), &command) else {
            panic!("{last}")
        };
        let victims = Victim::all_by(
            &view,
            view.unit(UnitId(0)),
            usage,
            &view.check(&command).unwrap().unwrap(),
        );
        let shown = victims
            .iter()
            .find(|victim| victim.unit == VICTIM)
            .and_then(|victim| victim.chances.clone())
            .unwrap();
        let real = enumerated(&battle, &command, last.contains("crush"));
        let rounded = |chances: &Chances| format!("{chances:.9?}");
        assert_eq!(rounded(&shown), rounded(&real), "{last} on ({victim})");
    }
}

#[test]
fn a_cell_shows_who_is_seen_from_it_its_cover_and_who_can_reach_it() {
    let (battle, _) = poised(
        r#"(map: ["...o................", ".########.##########", "...................."], units: [(id: "a", side: "blue", at: (0, 0)), (id: "near", side: "red", at: (8, 0), like: "guard"),
        (id: "far", side: "red", at: (16, 0), like: "guard"), (id: "walled", side: "red", at: (19, 2))], script: [EndTurn])"#,
    );
    let rivals = Rival::all_from(&battle.view(Viewer::All), UnitId(0), Cell::new(2, 0));
    let told: Vec<_> =
        rivals.iter().map(|rival| (rival.is_seen, rival.cover.to_string(), rival.peril)).collect();
    assert_eq!(
        told,
        [
            (true, "half cover".into(), Peril::InRange),
            (true, "half cover".into(), Peril::AfterMoving),
            (false, "total cover".into(), Peril::OutOfReach)
        ]
    );
}

#[test]
fn the_rounds_that_a_pool_pays_for_are_those_that_the_power_lasts() {
    let (mut battle, command) = poised(
        r#"(map: ["."], units: [(id: "a", side: "blue", at: (0, 0), psi: Latent(talent: Soma, score: 2, pool: 7, skills: {"bone_sheath": 1}))], script: [Use(power: "bone_sheath")])"#,
    );
    let Command::Use(usage) = &command else { panic!() };
    let promised = rounds_paid_for(
        &battle.view(Viewer::All),
        battle.view(Viewer::All).unit(UnitId(0)),
        Some(usage),
    );
    battle.submit(Viewer::All, command).unwrap();
    let lasted = (0..10)
        .take_while(|_| {
            battle.submit(Viewer::All, Command::EndTurn).is_ok()
                && !battle.view(Viewer::All).lasting.is_empty()
        })
        .count();
    assert_eq!((promised, lasted), (Some(2), 2));
}

#[test]
fn what_would_hurt_a_friend_or_end_a_power_is_warned_of() {
    for (script, expected) in [
        (r#"Use(power: "force_wave", at: Cell(3, 0))"#, &["This hurts friend."][..]),
        (
            r#"Use(power: "iron_skin"), EndTurn, EndTurn, EndTurn, Use(power: "premonition")"#,
            &["This ends Iron Skin."],
        ),
        (
            r#"Use(power: "veil"), EndTurn, EndTurn, EndTurn, Use(power: "force_lance", at: Unit("foe"))"#,
            &["This ends Veil."],
        ),
        (r#"Use(power: "force_lance", at: Unit("foe"))"#, &[]),
    ] {
        let (battle, command) = poised(&format!(
            r#"(map: ["....."], order: ["a", "friend", "foe"], script: [{script}], units: [(id: "friend", side: "blue", at: (2, 0)), (id: "foe", side: "red", at: (4, 0)),
            (id: "a", side: "blue", at: (0, 0), psi: Adept(powers: ["force_wave", "force_lance", "iron_skin", "premonition", "veil"]))])"#
        ));
        assert_eq!(warnings(&battle.view(Viewer::All), &command), expected, "{script}");
    }
}
