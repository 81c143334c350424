//! The AI uses every power, each in a scene where that pays.

use mindfield::{
    ai::{AiPlayer, Skill},
    content::{Level, Library, Power},
    rules::{Battle, Event, UnitId},
    script::Runner,
};

use crate::{ai::fight_out, support::level};

const OPEN: &str = "..................";
const GUNMAN: &str =
    r#"(id: "e", side: "red", at: (16, 1), hp: 40, weapon: (damage: "2d6", range: "10 yd"))"#;
const BRAWLER: &str = r#"(id: "f", side: "red", at: (17, 0), hp: 40, weapon: (damage: "2d6"))"#;
const ADEPTS: &str = r#"(id: "e", side: "red", at: (7, 1), hp: 90, innate: {"psychic_scream": 9}, psi: Adept(powers: [], limit: 1)),
    (id: "f", side: "red", at: (7, 2), hp: 90, innate: {"force_wave": 9, "undertow": 9}, weapon: (damage: "3d6", range: "20 yd"))"#;
const RIFLE: &str = r#"weapon: (damage: "3d6", range: "20 yd")"#;

/// `a` knows one power. Each field is a part of the level's text.
#[derive(Default)]
struct Scene {
    row: Option<&'static str>,
    own: &'static str,
    also_knows: &'static str,
    others: Option<String>,
    rest: &'static str,
}

fn rival(talent: &str, power: &str) -> Option<String> {
    Some(format!(
        r#"(id: "e", side: "red", at: (11, 1), hp: 90, stats: {{WIL: 6}}, psi: Psion(talents: {{{talent}: 5}}, skills: {{"{power}": 5}}))"#
    ))
}

fn with_friend(friend: &str) -> Option<String> {
    Some(format!(r#"(id: "b", side: "blue", at: (1, 0), hp: 60, {friend}), {GUNMAN}"#))
}

fn scene_for(power: &Power) -> Scene {
    let plain = Scene::default();
    let walled = Scene { row: Some("......#..........."), ..Scene::default() };
    let chasm =
        Scene { row: Some("....______........"), others: Some(BRAWLER.into()), ..Scene::default() };
    match power.id.as_str() {
        "empathy" | "sense_minds" | "blind_senses" | "astral_projection" | "blind_psi"
        | "sense_psionics" => walled,
        "flight" | "short_hop" | "mega_tport" => chasm,
        "bone_sheath" => Scene {
            others: Some(
                [GUNMAN, &GUNMAN.replace("1)", "2)").replace("\"e\"", "\"g\"")].join(", "),
            ),
            ..chasm
        },
        "megakinesis" => Scene { row: Some("..........__......"), ..plain },
        "micro_manipulation" => Scene {
            row: Some("...+.............."),
            rest: "locks: [(door: (3, 0)), (door: (3, 1)), (door: (3, 2))],",
            also_knows: r#""blind_psi": 1"#,
            ..plain
        },
        "levitate" => Scene { own: RIFLE, others: Some(BRAWLER.into()), ..plain },
        "shield" => Scene {
            others: Some(format!(
                r#"(id: "b", side: "blue", at: (5, 0), hp: 200, speed: "0 yd"), {GUNMAN}, {BRAWLER}"#
            )),
            ..plain
        },
        "telepathy" | "mega_telepathy" => Scene { others: with_friend(RIFLE), ..plain },
        "heal_mind" => Scene { others: with_friend("is: [Confused]"), ..plain },
        "mind_linking" => {
            Scene { others: with_friend("psi_spent: 24, psi: Psion(talents: {Pyro: 3})"), ..plain }
        }
        "mind_block" => {
            let pair = rival("Telepath", "mind_blast").map(|one| {
                format!("{one}, {}", one.replace("\"e\"", "\"f\"").replace("(11, 1)", "(11, 2)"))
            });
            Scene { own: RIFLE, others: pair, ..plain }
        }
        "pain_gate" => Scene { row: chasm.row, others: rival("Telepath", "mind_blast"), ..plain },
        "mind_over_pain" => {
            Scene { own: RIFLE, others: Some(GUNMAN.replace("2d6", "30 + 1d6")), ..plain }
        }
        "pyro_resist" | "cryo_resist" | "electro_resist" => {
            Scene { others: rival(&power.school(), &power.id.replace("resist", "bolt")), ..plain }
        }
        "quick_mend" | "cellular_regeneration" => Scene { own: "hurt: 30", ..plain },
        "port_object" => Scene {
            row: Some("....__............"),
            others: Some(BRAWLER.replace("17", "6")),
            own: r#"items: ["mine"]"#,
            rest: r#"gear: {"mine": (weight: "1 lb", use: (target: Point, area: Burst("1 yd"), effects: [Damage(amount: "4d6", kind: Fire)]))},"#,
            ..plain
        },
        "dimensional_storage" => Scene { own: r#"stored: ["grenade"]"#, ..plain },
        "raise_stone" | "premonition" => Scene { others: Some(ADEPTS.into()), ..plain },
        "siphon" => Scene { own: "psi_spent: 8", others: Some(ADEPTS.into()), ..plain },
        "stanch" => Scene { own: "is: [Bleeding]", ..plain },
        "knit_flesh" => Scene { own: "hurt: 30", ..plain },
        "glimpse" => Scene { own: RIFLE, ..plain },
        "rift_gate" => chasm,
        "nudge" => Scene {
            row: Some("..........._......"),
            others: Some(GUNMAN.replace("(16, 1)", "(10, 1)")),
            ..plain
        },
        "transpose" => Scene {
            others: Some(format!(
                r#"(id: "b", side: "blue", at: (8, 1), hp: 60, hurt: 45), {GUNMAN}, {BRAWLER}"#
            )),
            ..plain
        },
        _ => plain,
    }
}

/// The raw talent is made too dear to use unless it is the one on trial, so that it cannot stand in.
fn simulation(power: &Power, powers: &str) -> Level {
    let Scene { row, own, also_knows, others, rest } = scene_for(power);
    let library = Library::shipped();
    let talent = power.talent.map_or("Soma".into(), |_| power.school());
    let raw = library.powers().iter().filter(|raw| {
        raw.raw && raw.id != power.id && raw.school() == talent && !powers.contains(raw.id.as_str())
    });
    let dear: String =
        raw.map(|raw| format!(r#"{0:?}: (like: {0:?}, cost: "1000"),"#, raw.id)).collect();
    let psi = match power.discipline {
        Some(_) => format!("Adept(psionics: 6, pool: 20, limit: 4, powers: [{:?}])", power.id),
        None => {
            format!("Psion(talents: {{{talent}: 4}}, skills: {{{:?}: 4, {also_knows}}})", power.id)
        }
    };
    level(&format!(
        r#"(map: {:?}, powers: {{{dear}{powers}}}, max_rounds: 6, {rest} units: [
            (id: "a", side: "blue", at: (0, 1), hp: 60, stats: {{WIL: 4}},
             psi: {psi}, {own}),
            {}])"#,
        [row.unwrap_or(OPEN); 3],
        others.unwrap_or(format!("{GUNMAN}, {BRAWLER}")),
    ))
}

fn happens(level: &Level, test: impl Fn(&Event) -> bool) -> bool {
    (0..4).any(|seed| fight_out(level, seed).1.iter().any(&test))
}

fn uses(level: &Level, id: &str) -> bool {
    happens(
        level,
        |event| matches!(event, Event::Used { unit: UnitId(0), power, .. } if level.library.power(*power).id == id),
    )
}

#[test]
fn it_uses_every_power_that_can_be_used() {
    let library = Library::shipped();
    let unused = library
        .powers()
        .iter()
        .filter(|power| !power.modes.is_empty() && !uses(&simulation(power, ""), &power.id));
    assert_eq!(unused.map(|power| power.id.as_str()).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn it_magnifies() {
    for (talent, element) in [("Pyro", "pyro"), ("Cryo", "cryo"), ("Electro", "electro")] {
        let level = level(&format!(
            r#"(map: [{OPEN:?}, {OPEN:?}], max_rounds: 4, units: [{GUNMAN},
                (id: "a", side: "blue", at: (0, 1), hp: 60, psi: Psion(talents: {{{talent}: 3}}, skills: {{"{element}_magnify": 3}}))])"#
        ));
        assert!(
            happens(&level, |event| matches!(event, Event::Paid { psi, .. } if psi.halves() > 2)),
            "{element}"
        );
    }
}

#[test]
fn it_judges_a_power_by_its_effects_and_not_its_name() {
    let library = Library::shipped();
    let rewritten = |id: &str, damage: &str| {
        let text = format!(
            r#""{id}": (talent: Pyro, focus: C1, cost: "1", range: "9 yd", target: Creature, effects: [Damage(amount: "{damage}", kind: Fire)])"#
        );
        uses(&simulation(library.power(library.find(id).unwrap()), &text), id)
    };
    assert!(rewritten("pyro_resist", "3d6") && !rewritten("pyro_bolt", "0"));
}

/// `a` knows every skill of its talent, at a Score of 4, and acts after a script.
fn master_uses(
    power: &str,
    (row, own, others): (&str, &str, &str),
    rest: &str,
    script: &str,
) -> bool {
    let library = Library::shipped();
    let talent = library.power(library.find(power).unwrap()).school();
    let known = library.powers().iter().filter(|power| power.school() == talent && !power.raw);
    let skills: String = known.map(|power| format!("{:?}: 4,", power.id)).collect();
    let level = level(&format!(
        r#"(map: {:?}, max_rounds: 3, {rest} script: [Dice({{"a": Fair}}), {script}], units: [
        (id: "a", side: "blue", at: (0, 1), hp: 60, stats: {{WIL: 4}}, psi: Psion(talents: {{{talent}: 4}}, skills: {{{skills}}}), {own}), {others}])"#,
        [row; 3]
    ));
    let (mut battle, mut is_used) = (Battle::start(&level, 0).0, false);
    Runner::new(&level).run_to_end(&mut battle, &mut Vec::new()).unwrap();
    AiPlayer::default().fight_out(&mut battle, &[Skill::Quick; 2], 0, |events| {
        is_used |= events.iter().any(|event| matches!(event, Event::Used { unit: UnitId(0), power: used, .. } if library.power(*used).id == power));
        !is_used
    });
    is_used
}

#[test]
fn a_master_of_a_whole_talent_finds_a_use_for_its_lesser_skills() {
    let master = |x: i32| {
        format!(
            r#"(id: "e", side: "red", at: ({x}, 2), hp: 90, stats: {{WIL: 3}}, psi: Psion(talents: {{Telepath: 4}}, skills: {{"domination": 4}})), (id: "b", side: "blue", at: (2, 0), hp: 60, weapon: (damage: "6d6", range: "30 yd"))"#
        )
    };
    let (order, enthral) = (
        r#"order: ["e", "a", "b"],"#,
        r#"Dice({"e": High, "b": Low}), Use(power: "domination", at: Unit("b")), EndTurn, Dice({"e": Fair})"#,
    );
    let far_gunman = r#"(id: "b", side: "blue", at: (1, 0), weapon: (damage: "9d6", range: "40 yd")), (id: "e", side: "red", at: (29, 1), hp: 999, speed: "0 yd")"#;
    let stunners = r#"(id: "e", side: "red", at: (8, 1), like: "telepath", hp: 90), (id: "f", side: "red", at: (8, 2), like: "telepath", hp: 90),
        (id: "g", side: "red", at: (8, 0), like: "telepath", hp: 90)"#;
    let giant =
        r#"(id: "e", side: "red", at: (3, 1), hp: 200, weapon: (damage: "9d6", range: "9 yd"))"#;
    let lever = "locks: [(door: (6, 0)), (door: (6, 1)), (door: (6, 2))], levers: [(at: (3, 1), doors: [(6, 1)])], objectives: [Reach(cells: [(7, 1)])],";
    let cases = [
        (
            "micro_manipulation",
            master_uses(
                "micro_manipulation",
                (".__...+.", "", r#"(id: "b", side: "blue", at: (5, 0), is: [Held])"#),
                lever,
                "",
            ),
        ),
        ("heal_mind", master_uses("heal_mind", (OPEN, "", &master(16)), order, enthral)),
        (
            "suggestion",
            master_uses(
                "suggestion",
                (OPEN, r#"psi_spent: 39"#, giant),
                r#"order: ["a", "e"],"#,
                "",
            ),
        ),
        (
            "telepathy",
            master_uses(
                "telepathy",
                (&".".repeat(30), r#"speed: "0 yd", psi_spent: 38.5"#, far_gunman),
                "",
                "",
            ),
        ),
        ("pain_gate", master_uses("pain_gate", (OPEN, RIFLE, stunners), "", "")),
    ];
    assert!(cases.iter().all(|&(_, is_used)| is_used), "{cases:?}");
}
