//! A level's own conditions: their faults, their words, saves, and the AI. Their rules are in `tests/fights/conditions`.

use mindfield::{
    content::{Condition, Library},
    preview::{Odds, Query, Victim, warnings},
    rules::{Battle, Event, Snapshot, UnitId, Viewer},
};
use serde_json::json;

use crate::{
    ai::fight_out,
    odds::poised,
    support::{Desk, level},
};

const LEVEL: &str = r#"(map: ["......"], order: ["a", "b"], max_rounds: 1,
    conditions: {"Prone": (modifiers: {Attack: -4}, speed_percent: 50, forbids: [Hands])},
    powers: {"trip": (talent: Telek, focus: C1, cost: "0.5", range: "9 yd", target: Creature, effects: [Inflict(condition: Prone, rounds: "2")])},
    units: [(id: "a", side: "blue", at: (0, 0), psi: Psion(talents: {Telek: 1}, skills: {"trip": 1})), (id: "b", side: "red", at: (5, 0), like: "guard")])"#;

#[test]
fn the_ai_uses_a_condition_that_it_has_never_heard_of_and_a_save_keeps_it() {
    let (battle, events) = fight_out(&level(LEVEL), 0);
    let prone = Condition::named("Prone").unwrap();
    assert!(
        events.iter().any(
            |event| matches!(event, Event::Afflicted { condition, .. } if *condition == prone)
        )
    );
    let saved: Snapshot = ron::from_str(&ron::to_string(&battle.snapshot()).unwrap()).unwrap();
    let battle = Battle::from_snapshot(saved);
    let view = battle.view(Viewer::All);
    assert!(view.units[1].is(prone));
    assert_eq!(
        view.library().condition(prone).describe(view.house()),
        "-4 on attacks; half speed; cannot use weapons or items"
    );
}

#[test]
fn every_shipped_condition_says_what_it_does() {
    let library = Library::shipped();
    let silent = library
        .conditions()
        .filter(|&own| library.condition(own).describe(&library.house).is_empty());
    assert_eq!((Vec::from_iter(silent), library.conditions().count()), (Vec::new(), 21));
}

#[test]
fn a_slip_in_a_condition_is_named() {
    for (from, to, expected) in [
        ("condition: Prone", "condition: Prnoe", "did you mean `Prone`?"),
        (r#"like: "guard""#, "is: [prone]", "unknown condition `prone`"),
        ("max_rounds: 1", r#"script: [Afflict("a", Stuned)]"#, "did you mean `Stunned`?"),
        (
            "max_rounds: 1",
            r#"gear: {"net": (weight: "1 lb", use: (target: Creature, effects: [Cure([Netted])]))}"#,
            "unknown condition `Netted`",
        ),
        (r#""Prone": ("#, r#""On fire": (), "Prone": ("#, "one word"),
        (r#""Prone": ("#, r#""held": (), "Prone": ("#, "is nearly `Held`"),
        ("Attack: -4", r#"Attack: "-wonded_penalty""#, "did you mean `wounded_penalty`?"),
        ("speed_percent: 50", "speed_percent: 5000", "from 0 to 400"),
        ("[Hands]", "[Hnads]", "did you mean `Hands`?"),
        ("[Hands]", "[Actions]", "the choices are `Turn`, `Movement`, `Reactions`, `Hands`"),
        ("speed_percent: 50", "badge: Prone", "`Bricks`, `Sink`"),
        ("speed_percent: 50", "speed_percent: 0.5", "for a half, write `speed_percent: 50`"),
        ("speed_percent: 50", "speed_percent: 50%", "a whole number was expected"),
        ("speed_percent: 50", "hp_loss: 0.5", "a whole number was expected"),
        (
            "max_rounds: 1",
            r#"script: [ExpectChance(of: EndTurn, unit: "b", is: [Prone], percent: 0.62)]"#,
            "for a half, write `percent: 50`",
        ),
        ("speed_percent: 50", r#"wears_off: "1 min""#, r#"`wears_off: After("1 min")`"#),
        ("condition: Prone", "condition: Dead", "`Dead` follows from a unit's HP"),
        ("condition: Prone", "condition: Carried", "`Carried` follows from another effect"),
        (r#""Prone": ("#, r#""Wounded": (worth: 30), "Prone": ("#, "`worth` would do nothing"),
    ] {
        let ran = Desk::with("a.ron", LEVEL.replace(from, to)).run("check a.ron");
        assert!(ran.status == 2 && ran.err.contains(expected), "{to}: {ran:?}");
    }
}

/// Nobody can move or be hurt by a blow. `a` has the power `p`, and `f` is its friend.
fn with_power(condition: &str, effects: &str, script: &str) -> String {
    format!(
        r#"(map: ["......"], order: ["a", "b", "f"], max_rounds: 3, conditions: {{"Own": ({condition})}}, script: [{script}],
        powers: {{"p": (name: "P", talent: Telek, focus: C1, time: Action, cost: "1", range: "9 yd", target: Creature, effects: [{effects}]), "telekinesis": (like: "telekinesis", cost: "99")}},
        units: [(id: "a", side: "blue", at: (0, 0), armor: 99, speed: "0 yd", psi: Psion(talents: {{Telek: 3}}, skills: {{"p": 3}})),
            (id: "b", side: "red", at: (5, 0), hp: 12, armor: 99, speed: "0 yd"), (id: "f", name: "f", side: "blue", at: (1, 0), like: "guard", armor: 99, speed: "0 yd")])"#
    )
}

#[test]
fn the_odds_tell_of_the_hp_that_a_condition_takes() {
    for (loss, expected) in [(5, "loses 5 HP\n"), (50, "loses 12 HP; down 100%\n")] {
        let script = r#"Use(power: "p", at: Unit("b")), EndTurn"#;
        let text = with_power(&format!("hp_loss: {loss}"), "Inflict(condition: Own)", script);
        let out = Desk::with("a.ron", text).run("odds a.ron").out;
        assert!(out.contains(&format!("b (red), not caught: {expected}")), "{out}");
    }
}

#[test]
fn the_odds_in_json_have_each_conditions_chance() {
    let effects = "Inflict(condition: Held), Contest(against: (stats: [AGI]), won: [Inflict(condition: Own)])";
    let text = with_power("", effects, r#"Use(power: "p", at: Unit("b"))"#);
    let json = Desk::with("a.ron", text).run("odds a.ron --json").json();
    // With a lead of 3, a d20 beats another in 247 ways of 400.
    assert_eq!(json["units"][0]["conditions"], json!({"Held": 1.0, "Own": 0.6175}));
}

#[test]
fn a_tag_gives_a_conditions_chance_where_it_is_not_the_rolls() {
    let contest = |won: &str| format!("Contest(against: (stats: [AGI]), won: [{won}])");
    let inflict = "Inflict(condition: Own)";
    for (effects, expected) in [
        (inflict.into(), ["Own", "Own"]),
        (contest(inflict), ["62%  Own", "62%  Own"]),
        (format!("{}, {inflict}", contest("Disrupt")), ["62%  Own 100%", "62%"]),
    ] {
        let (battle, command) =
            poised(&with_power("", &effects, r#"Use(power: "p", at: Unit("b"))"#));
        let view = battle.view(Viewer::All);
        let odds = Odds::of(Query::of_command(&view, &command));
        let mut victim = Victim::all(&view, view.unit(UnitId(0)), None, &odds).remove(0);
        let open = victim.tag.clone();
        victim.hide_numbers();
        assert_eq!([open, victim.tag], expected, "{effects}");
    }
}

#[test]
fn a_helpful_condition_on_a_friend_is_not_warned_of() {
    for (amount, expected) in [(2, &[][..]), (-2, &["This hurts f."])] {
        let (battle, command) = poised(&with_power(
            &format!("modifiers: {{Attack: {amount}}}"),
            "Inflict(condition: Own)",
            r#"Use(power: "p", at: Unit("f"))"#,
        ));
        let view = battle.view(Viewer::All);
        let odds = Odds::of(Query::of_command(&view, &command));
        assert_eq!(warnings(&view, &command, &odds), expected);
    }
}

#[test]
fn the_ai_gives_a_condition_to_the_side_that_its_worth_says() {
    let own = Condition::named("Own").unwrap();
    for effects in [r#"Inflict(condition: Own, rounds: "3")"#, "Attach(conditions: [Own])"] {
        for (condition, expected) in [
            ("modifiers: {Attack: 5, Defence: 5}", true),
            ("worth: -100", true),
            ("modifiers: {Attack: 5, Defence: 5}, worth: 0", false),
            ("modifiers: {Attack: 5, Defence: 5}, worth: 50", false),
        ] {
            let (_, events) = fight_out(&level(&with_power(condition, effects, "EndTurn")), 0);
            let mut bearers = events.iter().filter_map(|event| match *event {
                Event::Afflicted { unit, condition } if condition == own => Some(unit),
                Event::Sustained { target, .. } => target,
                _ => None,
            });
            assert_eq!(bearers.any(|unit| unit != UnitId(1)), expected, "{effects}: {condition}");
        }
    }
}

#[test]
fn the_simulator_credits_a_conditions_hp_to_what_gave_it() {
    for effects in [
        "Inflict(condition: Own)",
        "Contest(against: (stats: [AGI]), won: [Attach(conditions: [Own])])",
        "Attach(at_once: true, tick: [Inflict(condition: Own)])",
    ] {
        let text = with_power("hp_loss: 6", effects, "EndTurn").replace("rounds: 3", "rounds: 30");
        let json = Desk::with("a.ron", text).run("sim a.ron --fights 3 --json").json();
        let power = json["means"].as_array().unwrap().iter().find(|means| means["name"] == "P");
        assert_eq!(
            [&json["units"][0]["dealt"], &power.unwrap()["damage"], &power.unwrap()["downs"]],
            [&json!(12.0), &json!(36), &json!(3)],
            "{effects}"
        );
    }
}

#[test]
fn a_power_is_explained_with_what_its_conditions_do() {
    let out = Desk::with("a.ron", LEVEL).run("powers trip --level a.ron").out;
    let last = "\n\nProne: -4 on attacks; half speed; cannot use weapons or items.\n";
    assert!(out.ends_with(last) && !out.contains("\n\n\n"), "{out}");
}
