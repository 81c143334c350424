//! A side is told, shown and refused nothing that depends on what it cannot see.

use mindfield::{
    ai::{self, AiPlayer, AiSeed, Skill, random_command},
    content::{Awareness, Gift, SideId},
    rules::{Battle, Command, Event, Snapshot, Target, UnitId, Usage, Viewer, pace},
    script::{Runner, event_json},
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::Value;

use crate::{builds::random_level, support::level};

const BLUE: Viewer = Viewer::Side(SideId(0));

/// Blue sees the guard, and nothing of the room beyond the wall.
fn with_lurker(lurker: &str) -> Battle {
    let text = format!(
        r#"(map: ["........#.....", "...o....#..+..", "........#....."], order: ["a", "guard", "lurker"], units: [
            (id: "a", side: "blue", at: (0, 1), like: "telek"), (id: "guard", side: "red", at: (7, 1), like: "guard"),
            (id: "lurker", side: "red", {lurker})])"#
    );
    Battle::start(&level(&text), 1).0
}

#[test]
fn an_unseen_enemy_changes_neither_the_view_nor_the_choice_of_the_ai() {
    let twins = [
        with_lurker(r#"at: (9, 1), like: "pyro""#),
        with_lurker(r#"at: (13, 2), like: "bruiser", hurt: 9"#),
    ];
    let [first, second] = twins
        .each_ref()
        .map(|battle| (format!("{:?}", battle.view(BLUE).units), ai::choose(&battle.view(BLUE))));
    assert_eq!(first, second);
    assert!(first.1.is_some_and(|command| command != Command::EndTurn));
}

#[test]
fn what_happens_out_of_sight_is_not_told_or_shown() {
    let mut battle = with_lurker(r#"at: (10, 1), like: "soma""#);
    for _ in 0..2 {
        battle.submit(Viewer::All, Command::EndTurn).unwrap();
    }
    battle.keep_news();
    let door = battle.view(Viewer::All).map.doors().next().unwrap();
    for command in [
        Command::Door(door),
        pace::move_to(&battle.view(Viewer::All), (9, 0).into()).unwrap(),
        Command::Dash,
    ] {
        battle.submit(Viewer::All, command).unwrap();
    }
    assert_eq!(battle.take_news(SideId(0)), []);
    assert_eq!(
        [Viewer::All, BLUE].map(|viewer| battle.view(viewer).map.is_open(door)),
        [Some(true), Some(false)]
    );
}

#[test]
fn an_enemys_skills_are_known_only_once_it_has_shown_them() {
    let duel = level(
        r#"(map: ["........"], order: ["e", "a"], units: [(id: "a", side: "blue", at: (0, 0), hp: 99), (id: "e", side: "red", at: (7, 0), like: "pyro")])"#,
    );
    let mut battle = Battle::start(&duel, 0).0;
    let known = |battle: &Battle| {
        battle.view(BLUE).unit(UnitId(1)).powers.score(duel.library.find("pyro_bolt").unwrap())
    };
    assert_eq!(known(&battle), None);
    let bolt = battle.view(Viewer::All).means_of(UnitId(1)).next().unwrap();
    let usage = Usage::new(bolt, Some(Target::Unit(UnitId(0))));
    battle.submit(Viewer::All, Command::Use(usage)).unwrap();
    assert!(known(&battle).is_some());
}

fn units_named(json: &Value) -> Vec<String> {
    let Value::Object(fields) = json else { return Vec::new() };
    let own = ["unit", "by", "target"]
        .iter()
        .filter_map(|key| Some(fields.get(*key)?.as_str()?.to_owned()));
    own.chain(fields.values().flat_map(units_named)).collect()
}

#[test]
fn the_news_names_only_units_that_are_in_sight() {
    let mut hidden_turns = 0;
    for seed in 0..40 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut battle = Battle::start(&random_level(&mut rng), seed).0;
        battle.keep_news();
        for _ in 0..150 {
            let Some(command) = random_command(&battle.view(Viewer::All), &mut rng) else { break };
            let mut seen: Vec<bool> = battle
                .view(BLUE)
                .units
                .iter()
                .map(|unit| unit.sighting.awareness == Awareness::Seen)
                .collect();
            battle.submit(Viewer::All, command).unwrap();
            let news = battle.take_news(SideId(0));
            let all = battle.view(Viewer::All);
            for event in &news {
                if let Event::Spotted { unit, .. } = event {
                    seen[unit.0] = true;
                }
                // Sense Psionics says who.
                if let Event::Found { unit, target } = *event
                    && all
                        .unit(unit)
                        .traits
                        .gifts
                        .iter()
                        .any(|(_, gift, _)| matches!(gift, Gift::FeelPsionics(_)))
                    && target != UnitId::SOMEONE
                {
                    seen[target.0] = true;
                }
                hidden_turns += usize::from(*event == Event::TurnBegan { unit: UnitId::SOMEONE });
            }
            for name in news.iter().flat_map(|event| units_named(&event_json(&all, event))) {
                assert!(
                    seen[all.unit_called(&name).unwrap().id.0],
                    "seed {seed}: {name} in {news:?}"
                );
            }
        }
    }
    assert!(hidden_turns > 10);
}

#[test]
fn no_ai_chooses_otherwise_when_an_unseen_enemy_is_moved_or_the_dice_are_others() {
    // From the dark the lurker sees blue, and from behind the wall it does not.
    let battle = |lurker: &str, seed: u64| {
        let text = format!(
            r#"(map: [".........#..", "...o.....#..", "........:#.."], order: ["a", "guard", "lurker"], units: [
                (id: "a", side: "blue", at: (0, 1), like: "pyro"), (id: "guard", side: "red", at: (7, 1), like: "guard"), (id: "lurker", side: "red", {lurker})])"#
        );
        Battle::start(&level(&text), seed).0
    };
    let twins = [
        battle(r#"at: (8, 2), like: "marksman""#, 1),
        battle(r#"at: (11, 0), like: "bruiser""#, 2),
    ];
    for skill in Skill::ALL {
        let [first, second] = twins.each_ref().map(|battle| {
            AiPlayer::default().choose(skill, &battle.view(BLUE), AiSeed { seed: 4, commands: 0 })
        });
        assert!(first.is_some() && first == second, "{skill}");
    }
    assert!(
        Snapshot::imagined(&twins[0].view(BLUE), |_| ())
            == Snapshot::imagined(&twins[1].view(BLUE), |_| ())
    );
}

#[test]
fn sense_psionics_says_who_and_blind_psi_does_not() {
    let name_found_by = |skill: &str| {
        let level = level(&format!(
            r#"(map: ["..#.."], order: ["a", "e"], units: [
            (id: "a", side: "blue", at: (0, 0), psi: Psion(talents: {{Telek: 3}}, skills: {{"{skill}": 3}})),
            (id: "e", name: "Ode", side: "red", at: (4, 0), like: "pyro")], script: [Dice({{"a": High}}), Use(power: "{skill}")])"#
        ));
        let mut battle = Battle::start(&level, 0).0;
        Runner::new(&level).run_to_end(&mut battle, &mut Vec::new()).unwrap();
        let view = battle.view(BLUE);
        assert!(view.units[1].at.is_some(), "{skill}");
        view.units[1].name().to_owned()
    };
    assert_eq!(["sense_psionics", "blind_psi"].map(name_found_by), ["Ode", "Someone"]);
}
