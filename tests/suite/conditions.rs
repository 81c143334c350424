//! A level's own conditions: their faults, their words, saves, and the AI. Their rules are in `tests/fights/conditions`.

use mindfield::{
    content::{Condition, Library},
    rules::{Battle, Event, Snapshot, Viewer},
};

use crate::{
    ai::fight_out,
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
    ] {
        let ran = Desk::with("a.ron", LEVEL.replace(from, to)).run("check a.ron");
        assert!(ran.status == 2 && ran.err.contains(expected), "{to}: {ran:?}");
    }
}
