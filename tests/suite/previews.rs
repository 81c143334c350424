//! What is shown before a click, besides the odds.

use mindfield::{
    content::{SideId, UnitId},
    grid::Cell,
    preview::{Odds, Query, ThreatLevel, Victim, overwatch_warning, rounds_paid_for, warnings},
    rules::{Command, Viewer, overwatch},
};

use crate::{odds::poised, telling::threats_at};

#[test]
fn a_cell_shows_who_is_seen_from_it_its_cover_and_who_can_reach_it() {
    let (battle, _) = poised(
        r#"(map: ["...o................", ".########.##########", "...................."], units: [(id: "a", side: "blue", at: (0, 0)), (id: "near", side: "red", at: (8, 0), like: "guard"),
        (id: "far", side: "red", at: (16, 0), like: "guard"), (id: "walled", side: "red", at: (19, 2))], script: [EndTurn])"#,
    );
    let threats = threats_at(&battle.view(Viewer::All), Cell::new(2, 0));
    let told: Vec<_> = threats
        .iter()
        .map(|enemy_threat| {
            (enemy_threat.is_seen, enemy_threat.cover.to_string(), enemy_threat.threat)
        })
        .collect();
    assert_eq!(
        told,
        [
            (true, "half cover".into(), ThreatLevel::InRange),
            (true, "half cover".into(), ThreatLevel::AfterMoving),
            (false, "total cover".into(), ThreatLevel::OutOfReach)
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
        let view = battle.view(Viewer::All);
        assert_eq!(
            warnings(&view, &command, &Odds::of(Query::of_command(&view, &command))),
            expected,
            "{script}"
        );
    }
}

#[test]
fn a_slam_a_hazard_and_a_possible_answer_are_named() {
    let units = r#"(id: "a", side: "blue", at: (0, 0), psi: Psion(talents: {Telek: 2, Pyro: 2}, skills: {"blast": 2, "pyro_wall": 2})),
        (id: "b", side: "red", at: (7, 0), hp: 99, psi: Psion(talents: {Port: 1}, skills: {"blink": 1})), (id: "c", side: "red", at: (9, 0), hp: 99, psi: Adept(powers: []))"#;
    for (script, expected) in [
        (
            r#"Use(power: "blast", mode: "burst", at: Cell(4, 0))"#,
            &[
                "b (red), no cover: 5-10 damage; slammed into c; 1-6 damage from that",
                "c (red), not caught: struck in a collision; 1-6 damage from that; may counter",
            ][..],
        ),
        (
            r#"Place("a", (6, 0)), Punch("b")"#,
            &["b (red), no cover: 48% to work; 2-5 damage; may react"],
        ),
        (
            r#"Use(power: "pyro_wall", at: Cell(1, 0)), Pass("c"), Move(2, 0)"#,
            &[
                "a (blue, ALLY), not caught: its Pyro Wall ends (43%); touches a hazard; 1-6 damage from that",
            ],
        ),
    ] {
        let (battle, command) = poised(&format!(
            r#"(map: ["..........", "......#..."], order: ["a", "b", "c"], units: [{units}], script: [{script}])"#
        ));
        let view = battle.view(Viewer::All);
        let (aim, odds) =
            (view.check(&command).unwrap(), Odds::of(Query::of_command(&view, &command)));
        let victims = Victim::all(&view, view.unit(UnitId(0)), aim.as_ref(), &odds);
        assert_eq!(
            Vec::from_iter(victims.iter().map(|victim| victim.summary(&view))),
            expected,
            "{script}"
        );
    }
}

#[test]
fn damage_is_classed_by_its_cause_and_not_by_when_it_lands() {
    let flyer = |climb: &str| {
        format!(
            r#"(map: ["....."], order: ["b", "a"], house: (fall: "1"), script: [Use(power: "flight"), {climb} EndTurn, Use(power: "mind_blast", at: Unit("b"))],
            units: [(id: "a", side: "blue", at: (0, 0), stats: {{WIL: 4}}, psi: Psion(talents: {{Telepath: 3}}, skills: {{"mind_blast": 3}})),
                (id: "b", side: "red", at: (4, 0), hp: 99, psi: Psion(talents: {{Telek: 5}}, skills: {{"flight": 5}}))])"#
        )
    };
    let swapped_into_fire = r#"(map: ["....."], order: ["a", "b"], script: [Use(power: "fire", at: Cell(0, 0)), Use(power: "swap", at: Unit("b"))],
        powers: {"fire": (talent: Pyro, focus: C1, cost: "1", range: "9 yd", target: Point, area: Burst("1 yd"), effects: [Zone(contact: [Damage(amount: "1", kind: Fire)])]),
            "swap": (talent: Pyro, focus: C0, cost: "1", range: "9 yd", target: Creature, effects: [Swap, Damage(amount: "5", kind: Fire)])},
        units: [(id: "a", side: "blue", at: (0, 0), psi: Psion(talents: {Pyro: 3}, skills: {"fire": 1, "swap": 1})), (id: "b", side: "red", at: (4, 0), hp: 99)])"#;
    for (text, own, later) in [
        (flyer(""), 4..=7, 0..=0),
        (flyer("Climb(2),"), 4..=7, 0..=1),
        (swapped_into_fire.into(), 5..=5, 1..=1),
    ] {
        let (battle, command) = poised(&text);
        let odds = Odds::of(Query::knowing_all(&battle, &command).into());
        let odds = odds.of_unit(UnitId(1)).unwrap();
        assert_eq!(
            (odds.damage(true), odds.range(|result| Some(result.later_damage))),
            (Some(own), Some(later)),
            "{text}"
        );
    }
}

#[test]
fn a_large_enemy_threatens_from_its_nearest_cell() {
    let (battle, _) = poised(
        r#"(map: [".....", "....."], units: [(id: "a", side: "blue", at: (4, 0)), (id: "b", side: "red", at: (0, 0), like: "brute")], script: [EndTurn])"#,
    );
    let threat = |x| threats_at(&battle.view(Viewer::All), Cell::new(x, 1))[0].threat;
    assert_eq!([2, 3].map(threat), [ThreatLevel::InRange, ThreatLevel::AfterMoving]);
}

#[test]
fn a_walk_under_overwatch_is_warned_of_and_the_shot_has_odds() {
    let (mut battle, _) = poised(
        r#"(map: ["......"], order: ["g", "a"], script: [Overwatch, EndTurn, EndTurn],
        units: [(id: "a", side: "blue", at: (0, 0)), (id: "g", name: "Gus", side: "red", at: (5, 0), like: "guard")])"#,
    );
    let (view, walk) = (battle.view(Viewer::Side(SideId(0))), Command::Move(vec![Cell::new(1, 0)]));
    let warning = |command: &Command| {
        overwatch_warning(&view, command, &Odds::of(Query::of_command(&view, command)))
    };
    assert_eq!(warning(&walk).as_deref(), Some("Gus may attack from overwatch."));
    assert_eq!(warning(&Command::Dash), None);

    battle.submit(Viewer::All, walk).unwrap();
    let shot = Command::React(UnitId(1), overwatch::shot_at(UnitId(0)));
    let losses = |query| Odds::of(query).of_unit(UnitId(0)).unwrap().hp_losses();
    let shown = losses(Query::of_overwatch(&battle.view(Viewer::All)));
    assert_eq!(shown, losses(Some(Query::knowing_all(&battle, &shot))));
}

#[test]
fn a_walk_to_where_a_blow_is_foretold_is_warned_of() {
    let warnings_of = |x: i32| {
        let (battle, command) = poised(&format!(
            r#"(map: ["................"], order: ["e", "a"], units: [(id: "a", side: "blue", at: (2, 0)), (id: "e", side: "red", at: (15, 0), psi: Adept(powers: ["foretold_ruin"]))],
            script: [Use(power: "foretold_ruin", at: Cell(10, 0)), EndTurn, Move({x}, 0)])"#
        ));
        let view = battle.view(Viewer::All);
        mindfield::preview::warnings(&view, &command, &Odds::of(Query::of_command(&view, &command)))
    };
    assert_eq!(
        [4, 5].map(warnings_of),
        [vec![], vec!["This takes a to where harm is still to come.".to_owned()]]
    );
}

#[test]
fn cover_is_named_only_where_it_changes_the_roll() {
    for (step, is_named) in
        [(r#"Attack("e")"#, true), (r#"Use(power: "mind_blast", at: Unit("e"))"#, false)]
    {
        let (battle, command) = poised(&format!(
            r#"(map: ["...o."], units: [(id: "a", side: "blue", at: (0, 0), like: "guard", psi: Psion(talents: {{Telepath: 4}}, skills: {{"mind_blast": 4}})),
            (id: "e", side: "red", at: (4, 0))], script: [{step}])"#
        ));
        let view = battle.view(Viewer::All);
        let (aim, odds) =
            (view.check(&command).unwrap(), Odds::of(Query::of_command(&view, &command)));
        let victim = &Victim::all(&view, view.unit(UnitId(0)), aim.as_ref(), &odds)[0];
        assert_eq!(victim.cover_that_counts.is_some(), is_named, "{step}");
    }
}
