//! The parsers that are this project's own take any text without a panic. `PROPTEST_CASES` makes a run longer.

use mindfield::{
    content::{Level, Rounds, Source, Weight, written_as},
    editor::Document,
    grid::Length,
    rules::Battle,
    script::Runner,
};
use proptest::prelude::*;

use crate::support::{Desk, seeded};

const NUMBER: &str =
    r"-?(0|1|2|7|0\.5|\.|1,5|1e9|NaN|inf|99999|2147483647|9223372036854775807|0\.0000000001|½|٣)";

fn formula() -> impl Strategy<Value = String> {
    let atom = prop_oneof![NUMBER, "score|extra|d6|2[dD]6|d0|100d1000|é|"].boxed();
    atom.prop_recursive(4, 16, 2, |part| {
        prop_oneof![
            (part.clone(), r"[-+*/d,] ?", part.clone())
                .prop_map(|(left, sign, right)| format!("{left}{sign}{right}")),
            ("|-|up|down|by_score", part, r"\)?\)?")
                .prop_map(|(name, inner, end)| format!("{name}({inner}{end}")),
        ]
    })
}

fn cases() -> u32 {
    std::env::var("PROPTEST_CASES").map_or(1000, |cases| cases.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(cases()))]

    #[test]
    fn a_quantity_that_is_read_is_read_again_as_it_is_shown(number in NUMBER, unit in " ?(yd|Yards|ft|'|m|metres|mi|lb|kg|h|min|rounds|days|µ|)") {
        let text = format!("{number}{unit}");
        if let Ok(length) = text.parse::<Length>() { prop_assert!(length.to_string().parse::<Length>().is_ok()); }
        if let Ok(weight) = text.parse::<Weight>() { prop_assert!(weight.to_string().parse::<Weight>().is_ok()); }
        if let Ok(time) = Source::new("", format!("{text:?}")).parse::<Rounds>() { prop_assert_eq!(Source::new("", written_as(&time)).parse::<Rounds>().ok(), Some(time)); }
    }

    #[test]
    fn a_formula_is_refused_or_can_be_used(formula in formula(), place in 0..4_usize) {
        let mut parts = ["1", "9", "1", "1"];
        parts[place] = &formula;
        let [cost, range, damage, push] = parts;
        let text = format!(
            r#"(map: ["...."], order: ["a", "b"], script: [Use(power: "x", at: Unit("b"))], units: [(id: "a", side: "x", at: (0, 0), psi: Psion(talents: {{Pyro: 10}}, skills: {{"x": 10}})), (id: "b", side: "y", at: (1, 0))],
            powers: {{"x": (talent: Pyro, focus: C1, cost: "{cost}", range: "{range} yd", target: Creature, effects: [Damage(amount: "{damage}", kind: Fire), Push("{push} yd")])}})"#
        );
        match Level::read(&Source::new("fuzz", text)) {
            Ok(level) => {
                let mut battle = Battle::start(&level, 0).0;
                _ = Runner::new(&level).run_to_end(&mut battle, &mut Vec::new());
                prop_assert!((0..=20).contains(&battle.view(mindfield::rules::Viewer::All).units[1].health.hp));
            }
            Err(faults) => prop_assert!(!faults.0[0].cause.is_empty()),
        }
    }

    #[test]
    fn a_vtt_map_with_any_numbers_is_refused_or_opens(numbers in prop::collection::vec(prop_oneof![9 => "[0-5]", 1 => r"-?(2\.5|1e30|1e-30|3000|2147483648)"], 12)) {
        let point = |place: usize| format!(r#"{{"x": {}, "y": {}}}"#, numbers[2 * place], numbers[2 * place + 1]);
        let text = format!(
            r#"{{"resolution": {{"map_origin": {}, "map_size": {}, "pixels_per_grid": 70}}, "line_of_sight": [[{}, {}]], "portals": [{{"bounds": [{}, {}], "closed": true}}]}}"#,
            point(0), point(1), point(2), point(3), point(4), point(5)
        );
        if let Err(error) = Document::open(&Desk::with("map.uvtt", text).path("map.uvtt")) {
            prop_assert!(error.summary().contains("map.uvtt"), "{}", error.summary());
        }
    }
}
