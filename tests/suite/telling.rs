//! What the window tells a player before a click is true, and in plain words.

use mindfield::{
    content::{SideId, UnitId},
    grid::{Cell, Length},
    preview::{
        AttackPlan, Danger, EnemyThreat, LengthsIn, Odds, Query, Ruler, ThreatLevel, Victim,
        explain_refusal, forfeits, warnings, zone_harm,
    },
    rules::{Command, Event, Means, View, Viewer},
};

use crate::odds::poised;

const BLUE: Viewer = Viewer::Side(SideId(0));

/// To the first unit.
pub fn threats_at(view: &View, cell: Cell) -> Vec<EnemyThreat> {
    Danger::to(view, UnitId(0)).at(view, cell)
}

/// The first unit is `a`, at the top left, and the second its enemy `b`. They take turns in that order.
fn duel(map: &str, [own, enemy]: [&str; 2], script: &str) -> String {
    format!(
        r#"(map: {map}, order: ["a", "b"], units: [(id: "a", side: "blue", at: (0, 0), {own}), (id: "b", side: "red", {enemy})], script: [{script}])"#
    )
}

const ROW: &str = r#"["...................."]"#;

#[test]
fn danger_counts_an_enemy_where_it_was_last_seen() {
    let level = duel(
        r#"["........", ".#####..", "........"]"#,
        ["", r#"at: (7, 0), like: "guard""#],
        "EndTurn, Move(7, 2), EndTurn, EndTurn",
    );
    let (battle, _) = poised(&level);
    let view = battle.view(BLUE);
    assert_eq!(view.unit(UnitId(1)).at, None);
    let threat = threats_at(&view, Cell::new(3, 0))[0];
    assert!(threat.is_remembered && threat.threat > ThreatLevel::Unknown, "{threat:?}");
}

#[test]
fn danger_is_unknown_from_a_mind_that_has_not_shown_its_powers() {
    for (enemy, expected) in [
        (r#"like: "adept""#, ThreatLevel::Unknown),
        (r#"like: "bruiser""#, ThreatLevel::OutOfReach),
    ] {
        let (battle, _) = poised(&duel(ROW, ["", &format!("at: (19, 0), {enemy}")], "EndTurn"));
        assert_eq!(threats_at(&battle.view(BLUE), Cell::new(0, 0))[0].threat, expected);
    }
}

#[test]
fn danger_counts_a_hop_over_a_pit() {
    for (psi, expected) in [
        (r#"psi: Psion(talents: {Port: 2}, skills: {"blink": 2})"#, ThreatLevel::AfterMoving),
        ("", ThreatLevel::OutOfReach),
    ] {
        let (battle, _) =
            poised(&duel(r#"["........__.."]"#, ["", &format!("at: (10, 0), {psi}")], "EndTurn"));
        let view = battle.view(Viewer::All);
        assert_eq!(threats_at(&view, Cell::new(0, 0))[0].threat, expected);
        let threatened = Danger::to(&view, UnitId(0)).threatened_by(&view, UnitId(1), 20);
        assert_eq!(threatened.contains(&Cell::new(0, 0)), expected == ThreatLevel::AfterMoving);
    }
}

#[test]
fn cells_from_which_a_shove_or_a_blast_ends_in_a_pit_are_marked() {
    let cells: Vec<Cell> = (1..7).map(|x| Cell::new(x, 1)).collect();
    for (enemy, farthest) in [(r#"like: "bruiser""#, 1), (r#"like: "telek""#, 3)] {
        let (battle, _) = poised(&duel(
            r#"[".#######", "_......."]"#,
            ["", &format!("at: (7, 1), {enemy}")],
            "EndTurn",
        ));
        let view = battle.view(Viewer::All);
        assert_eq!(Danger::to(&view, UnitId(0)).brinks(&view, &cells), cells[..farthest]);
    }
}

#[test]
fn a_foretold_zone_says_what_it_does_and_warns_of_a_turn_ended_in_it() {
    let seer = r#"at: (8, 0), psi: Adept(powers: ["foretold_ruin"])"#;
    for (walk, warns) in [("", true), ("Move(7, 0),", false)] {
        let script = format!(
            r#"EndTurn, Use(power: "foretold_ruin", at: Cell(0, 0)), EndTurn, {walk} EndTurn"#
        );
        let (battle, command) = poised(&duel(ROW, [r#"speed: "20 yd""#, seer], &script));
        let view = battle.view(BLUE);
        let harm = zone_harm(&view, &view.lasting[0]).unwrap();
        assert!(
            harm.starts_with(|letter: char| letter.is_ascii_digit())
                && harm.ends_with("when b's next turn starts"),
            "{harm}"
        );
        let said = warnings(&view, &command, &Odds::of(Query::of_command(&view, &command)));
        assert_eq!(
            said,
            Vec::from_iter(warns.then(|| format!("This leaves a in Foretold Ruin: {harm}.")))
        );
    }
}

#[test]
fn a_command_forfeits_only_the_powers_that_the_rules_would_then_refuse() {
    let telek = |skills: &str| format!("psi: Psion(talents: {{Telek: 3}}, skills: {{{skills}}})");
    let adept = r#"psi: Adept(powers: ["iron_skin", "force_lance", "mind_spike"])"#;
    for (own, step, lost) in [
        (telek(r#""shield": 2"#), "Move(5, 0)", None),
        (telek(r#""shield": 2, "hold": 1"#), "Move(5, 0)", Some("Hold")),
        (adept.into(), r#"Use(power: "iron_skin", at: Unit("a"))"#, Some("Force Lance")),
    ] {
        let (battle, command) = poised(&duel(ROW, [&own, "at: (9, 0)"], step));
        assert_eq!(
            forfeits(&battle.view(BLUE), &command),
            lost.map(|name| format!("After it, {name} cannot be used this turn."))
        );
    }
}

#[test]
fn disadvantage_gives_its_reason() {
    for (own, at, reason) in [("", 1, "(b is too close)"), ("is: [Blinded]", 1, "(Blinded)")] {
        let (battle, command) = poised(&duel(
            ROW,
            [&format!(r#"like: "guard", {own}"#), &format!("at: ({at}, 0)")],
            r#"Attack("b")"#,
        ));
        let view = battle.view(BLUE);
        let (aim, odds) =
            (view.check(&command).unwrap(), Odds::of(Query::of_command(&view, &command)));
        let working = Victim::all(&view, view.unit(UnitId(0)), aim.as_ref(), &odds)
            .remove(0)
            .working
            .unwrap();
        assert!(working.contains(&format!("at a disadvantage {reason}")), "{working}");
    }
}

#[test]
fn a_counter_is_offered_with_its_target() {
    let (battle, _) = poised(&duel(
        ROW,
        [r#"like: "adept""#, r#"at: (5, 0), like: "pyro""#],
        r#"EndTurn, Use(power: "flame", at: Unit("a")), Pass("a")"#,
    ));
    assert_eq!(battle.view(BLUE).turn.offer.unwrap().aimed_at, Some(Cell::new(0, 0).into()));
}

#[test]
fn a_walk_does_not_halt_for_an_enemy_that_is_where_it_was_remembered() {
    let map = r#"[".........", ".#######.", "........."]"#;
    for (enemy_turn, halts) in [("", false), ("Move(7, 2),", true)] {
        let script = format!("Move(0, 2), Move(0, 0), EndTurn, {enemy_turn} EndTurn, EndTurn");
        let (mut battle, _) = poised(&duel(map, ["", "at: (6, 2)"], &script));
        let path = [(0, 1), (0, 2), (1, 2)].map(Cell::from).to_vec();
        let events = battle.submit(BLUE, Command::Move(path)).unwrap();
        assert_eq!(events.contains(&Event::Halted { unit: UnitId(0) }), halts);
    }
}

#[test]
fn a_mind_that_is_being_read_keeps_its_name_out_of_sight() {
    let script = r#"Dice({"a": High, "b": Low}), Use(power: "empathy"), EndTurn, Move(3, 2), EndTurn, EndTurn"#;
    let (battle, _) = poised(&duel(
        r#"[".....", ".###.", "....."]"#,
        [r#"like: "telepath""#, "at: (4, 0)"],
        script,
    ));
    let view = battle.view(BLUE);
    assert_eq!((view.unit(UnitId(1)).is_seen(), view.name_of(UnitId(1))), (false, "b"));
}

#[test]
fn the_obvious_attack_is_the_weapon_after_the_shortest_walk() {
    for (own, x, plan) in [
        ("guard", 5, Some(0)),
        ("guard", 13, Some(3)),
        ("bruiser", 5, Some(4)),
        ("bruiser", 13, None),
    ] {
        let (battle, _) =
            poised(&duel(ROW, [&format!(r#"like: "{own}""#), &format!("at: ({x}, 0)")], "EndTurn"));
        let found = AttackPlan::against(&battle.view(BLUE), UnitId(1), None);
        assert_eq!(
            found.map(|found| (found.walk.len(), found.attack.means)),
            plan.map(|steps| (steps, Means::Weapon))
        );
    }
}

#[test]
fn a_refusal_names_who_and_why() {
    let script = r#"Use(power: "shield", at: Cell(0, 0), mode: "c2"), EndTurn, EndTurn, EndTurn"#;
    let (battle, _) = poised(&duel(ROW, [r#"name: "Ode", like: "telek""#, "at: (9, 0)"], script));
    let view = battle.view(BLUE);
    let refusal = view.check(&Command::Dash).unwrap_err();
    assert_eq!(
        explain_refusal(&view, view.unit(UnitId(0)), refusal),
        "Ode can't do that while keeping up Shield"
    );
}

#[test]
fn every_length_in_a_sentence_is_shown_in_one_unit() {
    let ruler = |unit| Ruler { unit, cell: Length::feet(5) };
    let words = "Range 10 m, burst (5 ft); knockback 2.5 yd. 2d6 more, and 3 more at 1. m";
    assert_eq!(
        ruler(LengthsIn::Cells).reword(words),
        "Range 6.5 cells, burst (1 cell); knockback 1.5 cells. 2d6 more, and 3 more at 1. m"
    );
    assert_eq!(ruler(LengthsIn::Feet).reword("speed 6 yd"), "speed 18 ft");
}

#[test]
fn a_stunned_mind_means_to_attack_nobody() {
    for (conditions, target) in [("", Some(UnitId(0))), ("Stunned", None)] {
        let enemy = format!(r#"at: (4, 0), like: "guard", is: [{conditions}]"#);
        let script = r#"Dice({"a": High, "b": Low}), Use(power: "empathy"), EndTurn"#;
        let (battle, _) = poised(&duel(ROW, [r#"like: "telepath""#, &enemy], script));
        assert_eq!(mindfield::ai::intent(&battle, BLUE, UnitId(1)).unwrap().target, target);
    }
}

#[test]
fn only_news_halts_a_large_unit_a_flyer_or_a_walk_on_other_cells() {
    let map =
        r#"["..........", "..........", "..########", "..........", "..........", ".........."]"#;
    let flyer = r#"psi: Psion(talents: {Telek: 9}, skills: {"flight": 9})"#;
    for (more, own, enemy, first) in [
        ("", "size: 2", "", ""),
        ("", "", "size: 2", ""),
        ("", flyer, "", r#"Use(power: "flight"),"#),
        (r#", grid: (cell: "5 ft")"#, "", "", ""),
    ] {
        for (enemy_turn, halts) in [("", false), ("Move(7, 3),", true)] {
            let units = [format!(r#"speed: "40 yd", {own}"#), format!("at: (8, 3), {enemy}")];
            let script = format!(
                "{first} Move(0, 3), Move(0, 0), Move(4, 0), EndTurn, {enemy_turn} EndTurn, Move(0, 4)"
            );
            let (mut battle, walk) =
                poised(&duel(&format!("{map}{more}"), [&units[0], &units[1]], &script));
            let events = battle.submit(BLUE, walk).unwrap();
            assert_eq!(
                events.contains(&Event::Halted { unit: UnitId(0) }),
                halts,
                "{more}{own}{enemy}"
            );
        }
    }
}

#[test]
fn a_stunned_enemy_is_a_danger_again_once_it_has_lost_its_turn() {
    let level = |turns: &str| {
        format!(
            r#"(map: {ROW}, order: ["a", "b", "c"], units: [(id: "a", side: "blue", at: (0, 0), like: "telepath"),
            (id: "b", side: "red", at: (4, 0), like: "guard", hp: 50), (id: "c", side: "blue", at: (19, 0))],
            script: [Dice({{"a": High, "b": Low}}), Use(power: "mind_blast", at: Unit("b")), {turns}])"#
        )
    };
    for (turns, expected) in
        [("EndTurn", ThreatLevel::OutOfReach), ("EndTurn, EndTurn", ThreatLevel::InRange)]
    {
        let (battle, _) = poised(&level(turns));
        let view = battle.view(BLUE);
        assert!(!view.unit(UnitId(1)).can_act());
        assert_eq!(threats_at(&view, Cell::new(1, 0))[0].threat, expected, "{turns}");
        let intention = mindfield::ai::intent(&battle, Viewer::All, UnitId(1)).unwrap();
        assert_eq!(intention.target.is_some(), expected == ThreatLevel::InRange);
    }
}

#[test]
fn a_blast_that_would_chip_its_own_sides_wall_is_warned_of() {
    let (battle, command) = poised(
        r#"(map: ["..........", ".........."], order: ["a", "c", "b"], units: [
        (id: "a", side: "blue", at: (0, 0), psi: Psion(talents: {Cryo: 3}, skills: {"cryo_wall": 3})),
        (id: "c", side: "blue", at: (0, 1), like: "telek"), (id: "b", side: "red", at: (9, 1))],
        script: [Use(power: "cryo_wall", at: Cell(3, 0), to: Cell(3, 1)), EndTurn, Use(power: "blast", at: Cell(2, 1))])"#,
    );
    let view = battle.view(BLUE);
    let told = warnings(&view, &command, &Odds::of(Query::of_command(&view, &command)));
    assert!(told.contains(&"This damages your Cryo Wall.".into()), "{told:?}");
}
