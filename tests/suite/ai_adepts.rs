//! The AI increments, counters, dissipates and over-manifests where that pays, and only there.

use mindfield::{
    ai,
    content::SideId,
    grid::Cell,
    rules::{Battle, Command, Event, Outcome, UnitId, Usage, Viewer},
    script::Runner,
};

use crate::{
    ai::{fight_out, powers_used},
    support::level,
};

const BLUE: Viewer = Viewer::Side(SideId(0));

/// The fight at the end of `script`, in which `e` goes first. Blue's `a` is at (0, 1).
fn after(own: &str, enemies: &str, script: &str) -> Battle {
    let level = level(&format!(
        r#"(map: ["..........", "..........", ".........."], order: ["e", "a"], script: [Dice({{"e": High, "a": Low}}), {script}],
            units: [(id: "a", side: "blue", at: (0, 1), hp: 60, stats: {{INT: 4}}, {own}), {enemies}])"#
    ));
    let (mut battle, mut runner) = (Battle::start(&level, 0).0, Runner::new(&level));
    // A script that stops at an offer fails as it ends, with the offer still waiting.
    let ended = runner.run_to_end(&mut battle, &mut Vec::new());
    assert!(
        ended.is_ok() || (runner.next_step().is_none() && battle.view(BLUE).turn.offer.is_some()),
        "{ended:?}"
    );
    battle
}

fn plan(battle: &Battle) -> Command {
    ai::choose(&battle.view(BLUE)).unwrap()
}

const LANCER: &str = r#"psi: Adept(psionics: 4, powers: ["force_lance"])"#;
const RIVAL: &str = r#"(id: "e", side: "red", at: (6, 1), hp: 60, psi: Adept(powers: ["force_lance", "iron_skin"]))"#;

fn lanced_with(extra: u32) -> Battle {
    after(LANCER, RIVAL, &format!(r#"Use(power: "force_lance", at: Unit("a"), extra: {extra})"#))
}

#[test]
fn it_increments() {
    assert!(
        matches!(plan(&after(LANCER, RIVAL, "EndTurn")), Command::Use(usage) if usage.extra == 2)
    );
}

#[test]
fn it_counters_what_hurts_and_passes_what_it_cannot_beat() {
    assert!(matches!(plan(&lanced_with(2)), Command::Counter(_, 3)));
    let master = RIVAL.replace("Adept(", "Adept(psionics: 30, ");
    assert!(matches!(
        plan(&after(LANCER, &master, r#"Use(power: "force_lance", at: Unit("a"))"#)),
        Command::Pass(_)
    ));
}

#[test]
fn neither_the_view_nor_the_news_nor_the_choice_depends_on_the_hidden_spend() {
    let [least, most] = [0, 2].map(|extra| {
        let mut battle = after(LANCER, RIVAL, r#"Dice({"e": Fair})"#);
        battle.keep_news();
        let means = battle.view(Viewer::All).means_of(UnitId(1)).next().unwrap();
        let usage = Usage { extra, ..Usage::new(means, Some(Cell::new(0, 1).into())) };
        battle.submit(Viewer::All, Command::Use(usage)).unwrap();
        let news = battle.take_news(SideId(0));
        assert!(matches!(news[..], [Event::MayCounter { .. }]));
        (news, format!("{:?}", battle.view(BLUE)), plan(&battle))
    });
    assert_eq!(least, most);
}

#[test]
fn it_dissipates_a_strong_effect_but_not_a_weak_one() {
    let armored = |extra: u32| {
        let script = format!(r#"Use(power: "iron_skin", extra: {extra}), Pass("a"), EndTurn"#);
        plan(&after(
            r#"psi_spent: 9, psi: Adept(psionics: 8, powers: ["glimmer"])"#,
            RIVAL,
            &script,
        ))
    };
    assert!(matches!(armored(2), Command::Dissipate { spend: 3, .. }));
    assert!(matches!(armored(0), Command::Use(_) | Command::Move(_)), "{:?}", armored(0));
}

#[test]
fn it_over_manifests_to_reach_a_power_unless_that_could_fell_it() {
    let stretched = |hurt: i32| {
        let own = format!(
            r#"hurt: {hurt}, speed: "0 yd", psi: Adept(psionics: 9, limit: 2, powers: ["psychic_scream"])"#
        );
        plan(&after(&own, RIVAL, "EndTurn"))
    };
    assert_eq!(stretched(0), Command::OverManifest);
    assert_ne!(stretched(52), Command::OverManifest);
}

#[test]
fn it_gives_up_one_concentration_for_a_better_but_not_for_a_worse() {
    let next_power = |first: &str| {
        let own = r#"speed: "0 yd", psi: Adept(psionics: 8, pool: 20, powers: ["iron_skin", "stone_jaws", "veil"])"#;
        let enemies = r#"(id: "e", side: "red", at: (8, 1), hp: 90, weapon: (damage: "4d6", range: "12 yd"))"#;
        let battle = after(
            own,
            enemies,
            &format!(r#"EndTurn, Dice({{"e": Low}}), {first}, EndTurn, EndTurn"#),
        );
        let view = battle.view(BLUE);
        assert!(view.units[0].concentrates());
        if let Command::Use(usage) = plan(&battle) {
            view.means_name(UnitId(0), usage.means).to_owned()
        } else {
            String::new()
        }
    };
    assert_eq!(next_power(r#"Use(power: "iron_skin")"#), "Stone Jaws");
    assert!(["", "Fists"].contains(&&*next_power(r#"Use(power: "stone_jaws", at: Unit("e"))"#)));
}

#[test]
fn it_dashes_out_from_under_a_foretold_blow_that_it_cannot_walk_out_of() {
    let seer =
        r#"(id: "e", side: "red", at: (9, 1), psi: Adept(psionics: 9, powers: ["foretold_ruin"]))"#;
    let battle = after(
        r#"weapon: (damage: "2d6", range: "12 yd")"#,
        seer,
        r#"Use(power: "foretold_ruin", at: Cell(0, 1)), EndTurn"#,
    );
    assert_eq!(plan(&battle), Command::Dash);
}

#[test]
fn it_takes_a_gate_to_its_objective_rather_than_fight_across_a_chasm() {
    let level = level(&format!(
        r#"(map: {:?}, objectives: [Reach(cells: [(19, 1)])], units: [
            (id: "a", side: "blue", at: (0, 1), hp: 60, stats: {{INT: 5, WIL: 20}}, psi: Adept(psionics: 5, pool: 24, limit: 4,
                powers: ["embrittle", "rift_gate", "transpose", "raise_stone", "stone_jaws", "upheaval"])),
            (id: "e", side: "red", at: (17, 0), like: "marksman", hp: 200)])"#,
        ["....______.........."; 3]
    ));
    let (battle, log) = fight_out(&level, 0);
    assert_eq!(powers_used(&level, &log), ["rift_gate"]);
    assert_eq!(battle.turn().outcome, Some(Outcome::Victory(SideId(0))));
}
