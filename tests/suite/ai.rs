//! The AI: it closes in, takes cover, and uses powers for what they do.

use mindfield::{
    ai::{self, AiPlayer, AiSeed, Skill, random_command},
    content::{Level, SideId, shipped_levels},
    grid::{Cell, Cover},
    rules::{Battle, Command, Event, Means, Outcome, Refusal, UnitId, Usage, Viewer, cover},
    script::Runner,
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{builds::random_level, support::level};

const PISTOL: &str = r#"weapon: (damage: "2d6", range: "10 yd")"#;

pub fn fight_out(level: &Level, seed: u64) -> (Battle, Vec<Event>) {
    let (mut battle, mut log) = Battle::start(level, seed);
    AiPlayer::default().fight_out(
        &mut battle,
        &vec![Skill::Quick; level.sides.len()],
        seed,
        |events| {
            log.extend_from_slice(events);
            log.len() < 100_000
        },
    );
    assert!(battle.view(Viewer::All).turn.outcome.is_some(), "seed {seed} never ends");
    (battle, log)
}

/// The ids of the powers that the first unit used, in order.
pub fn powers_used<'l>(level: &'l Level, log: &[Event]) -> Vec<&'l str> {
    let id = |event: &Event| match *event {
        Event::Used { unit: UnitId(0), power, .. } => Some(level.library.power(power).id.as_str()),
        _ => None,
    };
    log.iter().filter_map(id).collect()
}

fn first_turn(text: &str) -> (Battle, Vec<Event>) {
    let (mut battle, mut log) = (Battle::start(&level(text), 0).0, Vec::new());
    while battle.view(Viewer::All).turn.decider() == Some(UnitId(0)) {
        let side = Viewer::Side(SideId(0));
        log.extend(battle.submit(side, ai::choose(&battle.view(side)).unwrap()).unwrap());
    }
    (battle, log)
}

#[test]
fn it_closes_in_through_doors() {
    let maze = level(
        r#"(map: ["...#.......", "...#.####..", "...+.#.....", "...#.#....."], walls: [[(9, 1), (10, 1)]], doors: [(from: (10, 1), to: (11, 1))], units: [
            (id: "a", side: "blue", at: (0, 0), hp: 100), (id: "e", side: "red", at: (6, 3), speed: "0 yd")])"#,
    );
    let (battle, log) = fight_out(&maze, 0);
    assert_eq!(battle.view(Viewer::All).turn.outcome, Some(Outcome::Victory(SideId(0))));
    assert_eq!(
        log.iter().filter(|event| matches!(event, Event::DoorMoved { open: true, .. })).count(),
        2
    );
}

#[test]
fn it_shoots_and_ends_its_turn_in_cover() {
    let (battle, log) = first_turn(&format!(
        r#"(map: ["..........", "..........", "..........", "..o......."], order: ["a", "e"], units: [
            (id: "a", side: "blue", at: (1, 0), {PISTOL}), (id: "e", side: "red", at: (9, 3), hp: 100, {PISTOL})])"#
    ));
    let view = battle.view(Viewer::All);
    assert!(log.iter().any(|event| matches!(event, Event::Attacked { .. })));
    assert_eq!(
        cover::between(&view, view.units[1].at.unwrap(), view.units[0].at.unwrap()),
        Cover::Half
    );
}

#[test]
fn it_blasts_an_enemy_into_a_pit_and_spares_its_ally() {
    let (battle, _) = first_turn(
        r#"(map: ["..........", "........._", ".........."], order: ["a", "b", "e"], units: [
            (id: "a", side: "blue", at: (0, 1), like: "telek"), (id: "b", side: "blue", at: (2, 0)), (id: "e", side: "red", at: (7, 1), hp: 100)])"#,
    );
    let view = battle.view(Viewer::All);
    assert_eq!((view.units[2].at, view.units[1].health.hp), (None, 20));
}

#[test]
fn sides_that_cannot_meet_draw_at_the_last_round() {
    let apart = level(
        r#"(map: [".#."], max_rounds: 3, units: [(id: "a", side: "blue", at: (0, 0)), (id: "e", side: "red", at: (2, 0))])"#,
    );
    let battle = fight_out(&apart, 0).0;
    let turn = battle.view(Viewer::All).turn;
    assert_eq!((turn.outcome, turn.round), (Some(Outcome::Draw), 4));
}

#[test]
fn a_side_commands_only_its_own_units() {
    let duel = level(
        r#"(map: ["..."], order: ["a", "e"], units: [(id: "a", side: "blue", at: (0, 0)), (id: "e", side: "red", at: (2, 0))])"#,
    );
    let (mut battle, red) = (Battle::start(&duel, 0).0, Viewer::Side(SideId(1)));
    assert_eq!(ai::choose(&battle.view(red)), None);
    assert_eq!(battle.submit(red, Command::EndTurn), Err(Refusal::NotYours));
}

#[test]
fn it_finishes_random_fights() {
    for seed in 0..12 {
        let level =
            Level { max_rounds: 10, ..random_level(&mut Xoshiro256PlusPlus::seed_from_u64(seed)) };
        fight_out(&level, seed);
    }
}

#[test]
fn it_searches_for_an_enemy_that_it_has_never_seen() {
    let rooms = level(
        r#"(map: ["....#....#..", "....+....#.:", "....#....+.."], units: [
            (id: "a", side: "blue", at: (0, 0), hp: 100), (id: "e", side: "red", at: (11, 1), speed: "0 yd")])"#,
    );
    assert_eq!(
        fight_out(&rooms, 0).0.view(Viewer::All).turn.outcome,
        Some(Outcome::Victory(SideId(0)))
    );
}

#[test]
fn it_pulls_a_lever_and_brings_back_the_prize() {
    let vault = level(
        r#"(map: [".....+..", ".....#.."], locks: [(door: (5, 0))], levers: [(at: (2, 1), doors: [(5, 0)])],
            items: [(item: "dossier", at: (7, 1))], objectives: [Retrieve(item: "dossier", cells: [(0, 0)])],
            units: [(id: "a", side: "blue", at: (0, 1))])"#,
    );
    assert_eq!(
        fight_out(&vault, 0).0.view(Viewer::All).turn.outcome,
        Some(Outcome::Victory(SideId(0)))
    );
}

#[test]
fn it_beats_random_play_on_every_plain_shipped_level_from_either_side() {
    for level in shipped_levels()
        .iter()
        .map(|source| Level::read(source).unwrap())
        .filter(|level| level.objectives.is_empty())
    {
        for side in [SideId(0), SideId(1)] {
            let (mut battle, mut rng) =
                (Battle::start(&level, 1).0, Xoshiro256PlusPlus::seed_from_u64(1));
            while battle.view(Viewer::All).turn.round < 100 {
                let chosen = ai::choose(&battle.view(Viewer::Side(side)))
                    .map(|command| (Viewer::Side(side), command));
                let Some((viewer, command)) = chosen.or_else(|| {
                    Some((Viewer::All, random_command(&battle.view(Viewer::All), &mut rng)?))
                }) else {
                    break;
                };
                battle.submit(viewer, command).unwrap();
            }
            assert_eq!(
                battle.view(Viewer::All).turn.outcome,
                Some(Outcome::Victory(side)),
                "{}",
                level.name
            );
        }
    }
}

#[test]
fn what_a_pilot_remembers_changes_none_of_its_choices() {
    let mut ai_player = AiPlayer::default();
    for seed in 0..12 {
        let level = random_level(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut battle = Battle::start(&level, seed).0;
        for commands in 0..120 {
            let Some(side) = battle.deciding_side().map(Viewer::Side) else { break };
            let command = ai_player
                .choose(Skill::Quick, &battle.view(side), AiSeed { seed, commands })
                .map(|plan| plan.command);
            let afresh = AiPlayer::without_a_cache().choose(
                Skill::Quick,
                &battle.view(side),
                AiSeed { seed, commands },
            );
            assert_eq!(command, afresh.map(|plan| plan.command), "seed {seed}");
            battle.submit(side, command.unwrap()).unwrap();
        }
    }
}

#[test]
fn it_shoots_whoever_is_concentrating() {
    for holder in ["e", "f"] {
        let other = if holder == "e" { "f" } else { "e" };
        let level = level(&format!(
            r#"(map: ["........", "........", "........"], order: [{holder:?}, "a", {other:?}, "b"], units: [
                (id: "a", side: "blue", at: (0, 1), {PISTOL}), (id: "b", side: "blue", at: (3, 1)),
                (id: "e", side: "red", at: (7, 0), like: "telek"), (id: "f", side: "red", at: (7, 2), like: "telek")],
                script: [Dice({{{holder:?}: High, "b": Low}}), Use(power: "hold", at: Unit("b")), EndTurn])"#
        ));
        let (mut battle, mut log) = Battle::start(&level, 0);
        Runner::new(&level).run_to_end(&mut battle, &mut log).unwrap();
        AiPlayer::default().fight_out(&mut battle, &[Skill::Quick; 2], 0, |events| {
            log.extend_from_slice(events);
            !events.iter().any(|event| matches!(event, Event::Attacked { .. }))
        });
        let victim = log.iter().find_map(|event| {
            if let Event::Attacked { target, .. } = event { *target } else { None }
        });
        assert_eq!(level.units[victim.unwrap().0].id, holder);
    }
}

#[test]
fn it_spends_no_psi_where_a_weapon_does_as_well() {
    let (battle, log) = first_turn(
        r#"(map: ["........"], order: ["a", "e"], units: [(id: "a", side: "blue", at: (0, 0), like: "pyro", stats: {REF: 7}, weapon: (damage: "4d6", range: "10 yd")), (id: "e", side: "red", at: (7, 0), hp: 99)])"#,
    );
    let pool = battle.view(Viewer::All).units[0].pool;
    assert!(
        log.iter().any(|event| matches!(event, Event::Attacked { .. })) && pool.left == pool.full
    );
}

#[test]
fn deep_finishes_random_fights() {
    for seed in 0..2 {
        let level =
            Level { max_rounds: 1, ..random_level(&mut Xoshiro256PlusPlus::seed_from_u64(seed)) };
        let mut battle = Battle::start(&level, seed).0;
        AiPlayer::default().fight_out(
            &mut battle,
            &[Skill::Deep, Skill::Quick, Skill::Quick],
            seed,
            |_| true,
        );
        assert!(battle.turn().outcome.is_some());
    }
}

#[test]
fn deep_hides_from_an_adept_that_has_yet_to_show_a_power() {
    let duel = level(&format!(
        r#"(map: ["........", "..#.....", "..#.....", "..#....."], order: ["a", "e"], units: [
            (id: "a", side: "blue", at: (1, 0), {PISTOL}),
            (id: "e", side: "red", at: (7, 0), hp: 100, speed: "0 yd", stats: {{INT: 5}}, psi: Adept(psionics: 4, pool: 20, limit: 3, powers: ["mind_spike"]))])"#
    ));
    let cover_taken = |skill: Skill| {
        let mut battle = Battle::start(&duel, 0).0;
        AiPlayer::default().fight_out(&mut battle, &[skill; 2], 0, |events| {
            !events.contains(&Event::TurnBegan { unit: UnitId(1) })
        });
        let view = battle.view(Viewer::All);
        cover::between(&view, view.units[1].at.unwrap(), view.units[0].at.unwrap())
    };
    assert_eq!([Skill::Quick, Skill::Deep].map(cover_taken), [Cover::None, Cover::Total]);
}

#[test]
fn it_breaks_through_a_raised_wall_that_shuts_it_in() {
    let shut_in = level(
        r#"(map: [".........", ".........", "........."], order: ["e", "a"], units: [
            (id: "a", side: "blue", at: (0, 1), hp: 100, weapon: (damage: "2d6")),
            (id: "e", side: "red", at: (8, 1), hp: 5, speed: "0 yd", psi: Adept(psionics: 2, pool: 2, limit: 3, powers: ["raise_stone"]))])"#,
    );
    let (mut battle, red) = (Battle::start(&shut_in, 0).0, Viewer::Side(SideId(1)));
    let stone = Means::Power { power: shut_in.library.find("raise_stone").unwrap(), mode: 0 };
    let [top, bottom] = [0, 2].map(|y| Some(Cell::new(4, y).into()));
    battle.submit(red, Command::Use(Usage { to: bottom, ..Usage::new(stone, top) })).unwrap();
    assert_eq!(battle.view(Viewer::All).map.iced_cells().count(), 3);
    AiPlayer::default().fight_out(&mut battle, &[Skill::Quick; 2], 0, |_| true);
    assert_eq!(battle.turn().outcome, Some(Outcome::Victory(SideId(0))));
}

#[test]
fn it_shoves_a_crate_that_blocks_its_only_way() {
    let level = level(
        r#"(map: ["...#....", "...@....", "...#...."], max_rounds: 30, units: [
    (id: "a", side: "blue", at: (0, 0), like: "bruiser"), (id: "e", side: "red", at: (7, 2), speed: "0 yd")])"#,
    );
    let (battle, log) = fight_out(&level, 0);
    assert!(log.iter().any(|event| matches!(event, Event::ShovedProp { .. })));
    assert_eq!(battle.turn().outcome, Some(Outcome::Victory(SideId(0))));
}

#[test]
fn it_shoves_an_enemy_into_a_pit() {
    let (_, log) = first_turn(
        r#"(map: ["......", "...._.", "......"], order: ["a", "e"], units: [
    (id: "a", side: "blue", at: (0, 0), like: "bruiser"), (id: "e", side: "red", at: (3, 1), hp: 100)])"#,
    );
    assert!(log.iter().any(|event| matches!(event, Event::Shoved { .. })), "{log:?}");
}

#[test]
fn large_units_find_a_gap_that_fits_and_fight_it_out() {
    let level = level(
        r#"(map: [".....#......", "............", ".....#......", ".....#......", "............", "............"], max_rounds: 40, units: [
    (id: "a", side: "blue", at: (0, 0), like: "brute"), (id: "e", side: "red", at: (10, 0), like: "brute")])"#,
    );
    assert!(matches!(fight_out(&level, 0).0.turn().outcome, Some(Outcome::Victory(_))));
}

#[test]
fn it_throws_a_car_and_fires_on_overwatch() {
    let (_, log) = first_turn(
        r#"(map: ["..........", "..........", ".........."], order: ["a", "e"],
    props: [(id: "car", at: (2, 0), size: (3, 2), weight: "3000 lb")], units: [
    (id: "a", side: "blue", at: (0, 2), psi: Psion(talents: {Telek: 4}, skills: {"megakinesis": 4})), (id: "e", side: "red", at: (8, 1), hp: 100)])"#,
    );
    assert!(log.iter().any(|event| matches!(event, Event::Rammed { .. })), "{log:?}");
    let level = level(
        r#"(map: [".............."], order: ["a", "e"], max_rounds: 2, units: [
    (id: "a", side: "blue", at: (0, 0), like: "guard", speed: "0 yd"), (id: "e", side: "red", at: (13, 0), like: "bruiser")])"#,
    );
    let log = fight_out(&level, 0).1;
    let second_round =
        log.iter().position(|event| *event == Event::RoundBegan { round: 2 }).unwrap();
    assert!(
        log[..second_round]
            .iter()
            .any(|event| matches!(event, Event::Attacked { unit: UnitId(0), .. })),
        "{log:?}"
    );
}

#[test]
fn it_lets_a_power_lapse_that_would_take_all_of_its_next_turn() {
    let (_, log) = first_turn(
        r#"(map: ["......"], order: ["a", "e"], units: [
        (id: "a", side: "blue", at: (0, 0), psi: Psion(talents: {Telek: 4}, skills: {"crush": 4})),
        (id: "e", side: "red", at: (5, 0), hp: 90, speed: "0 yd")])"#,
    );
    assert!(
        log.iter().any(|event| matches!(event, Event::Marked { lapsing: true, .. })),
        "{log:?}"
    );
}

#[test]
fn it_links_minds_only_with_a_friend_who_can_get_at_the_enemy() {
    let first_power = |range: &str| {
        let text = format!(
            r#"(map: ["....................", "...................."], order: ["a", "b", "e"], units: [
            (id: "a", side: "blue", at: (0, 0), psi: Psion(talents: {{Telepath: 5}}, skills: {{"mind_blast": 5, "mega_telepathy": 5}})),
            (id: "b", side: "blue", at: (0, 1), weapon: (damage: "6d6", range: "{range}")),
            (id: "e", side: "red", at: (19, 0), hp: 90)])"#
        );
        powers_used(&level(&text), &first_turn(&text).1)[0].to_owned()
    };
    assert_eq!(["20 yd", "5 yd"].map(first_power), ["mega_telepathy", "mind_blast"]);
}
