//! A fight as people play it: overrules, real dice, undo, saves, and writing it out as a script.

use mindfield::{
    ai::{AiPlayer, random_command},
    content::{Condition, SheetValue, SideId, Source, WrittenUnit},
    dice::Bias,
    grid::Cell,
    rules::{Battle, Command, Edit, Means, Overrule, Target, ThingId, UnitId, Usage, Viewer},
    script::Runner,
    session::{Session, TableView},
    storage::{LevelFile, SceneExtras},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    builds::{random_level_text, random_overrule},
    random_play::assert_placed_soundly,
    support::{Desk, project},
};

fn start(text: &str, seed: u64) -> Session {
    Session::start(&LevelFile::from_source(Source::new("test", text)).unwrap(), seed)
}

/// Random play by each side on what it knows, with a GM who meddles.
fn meddled(seed: u64, commands: usize) -> Session {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut session = start(&random_level_text(&mut rng), seed);
    for given in 0.. {
        let all = session.view(Viewer::All);
        if given >= commands && all.turn.offer.is_none() {
            break;
        }
        let played = session.deciding_side().map(Viewer::Side).filter(|_| rng.random_ratio(4, 5));
        let (viewer, command) = match played {
            Some(viewer) => (viewer, random_command(&session.view(viewer), &mut rng).unwrap()),
            None => (Viewer::All, Command::Edit(Edit::Overrule(random_overrule(&all, &mut rng)))),
        };
        let before = session.battle().snapshot();
        if session.give(viewer, command, true).is_err() {
            assert_eq!(session.battle().snapshot(), before, "seed {seed}");
        }
        assert_placed_soundly(&session.view(Viewer::All), seed);
    }
    session
}

#[test]
fn any_fight_written_as_a_script_plays_again_to_the_same_state() {
    let mut text = String::new();
    for seed in 0..60 {
        let session = meddled(seed, 120);
        let file = session.as_script().unwrap_or_else(|why| panic!("seed {seed}: {why}"));
        let mut replayed = Battle::start(&file.level, seed).0;
        Runner::new(&file.level).run_to_end(&mut replayed, &mut Vec::new()).unwrap();
        assert!(replayed.snapshot() == session.battle().snapshot(), "seed {seed}");
        text += &file.source.text;
    }
    for step in [
        "Reinforce(",
        "SetHp(",
        "EndPower(",
        "GiveTurn(",
        "AsPlayer(",
        "Counter(",
        "React(",
        "KeepUp(",
        "NewSide(",
        "SetInitiative(",
        "RollInitiative(",
        "MoveInOrder(",
        "SetSheet(",
        "Kill(",
        "Remove(",
        "Mark(",
        "PlaceProp(",
    ] {
        assert!(text.contains(step), "no fight had {step}");
    }
}

#[test]
fn a_save_opens_as_it_was_and_goes_on_alike() {
    for seed in 0..8 {
        let mut session = meddled(seed, 40);
        let mut twin = Session::from_save_text(&session.save_text().replace('\n', "\r\n")).unwrap();
        for _ in 0..10 {
            session.let_ai_decide(&mut AiPlayer::default(), false);
            twin.let_ai_decide(&mut AiPlayer::default(), false);
        }
        assert!(twin.save_text() == session.save_text(), "seed {seed}");
    }
}

#[test]
fn undo_and_redo_go_through_every_state() {
    let mut session = meddled(5, 60);
    let mut states = vec![session.save_text()];
    while session.can_undo() {
        session.undo();
        states.push(session.save_text());
    }
    assert!(states.len() > 30);
    assert!(states.pop() == Some(meddled(5, 0).save_text()));
    for state in states.iter().rev() {
        session.redo();
        assert!(session.save_text() == *state);
    }
    assert!(!session.can_redo());
}

const DUEL: &str = r#"// Kept in the script.
(map: ["......"], order: ["mara", "kit"], units: [
    (id: "mara", side: "blue", at: (0, 0), like: "guard"), (id: "kit", side: "red", at: (5, 0), hp: 40, like: "guard")])"#;

fn shot() -> Command {
    Command::Use(Usage::new(Means::Weapon, Some(Target::Unit(UnitId(1)))))
}

#[test]
fn a_script_is_written_with_its_levels_line_endings() {
    let text = start(&DUEL.replace('\n', "\r\n"), 1).as_script().unwrap().source.text;
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count(), "{text:?}");
}

#[test]
fn undo_passes_over_what_the_ai_did_and_a_new_command_ends_redo() {
    let mut session = start(DUEL, 1);
    let opening = session.save_text();
    session.give(Viewer::All, Command::EndTurn, true).unwrap();
    while session.deciding_side() == Some(SideId(1)) {
        session.let_ai_decide(&mut AiPlayer::default(), false);
    }
    session.undo();
    assert!(session.save_text() == opening && session.can_redo());
    session.give(Viewer::All, shot(), true).unwrap();
    assert!(!session.can_redo() && session.as_script().is_ok());
}

fn overrule(session: &mut Session, overrule: Overrule) {
    session.give(Viewer::All, Command::Edit(Edit::Overrule(overrule)), true).unwrap();
}

fn with_real_dice(text: &str) -> Session {
    let mut session = start(text, 1);
    for seat in &mut session.seats {
        seat.real_dice = true;
    }
    session
}

fn question(session: &Session, viewer: Viewer) -> String {
    let words = session.question_words(viewer).unwrap();
    format!("{}. {}", words.headline, words.terms)
}

const BLUE: Viewer = Viewer::Side(SideId(0));

#[test]
fn real_dice_are_asked_for_a_roll_at_a_time_and_end_up_in_the_script() {
    let mut session = with_real_dice(DUEL);
    let (before, mut asked) = (session.battle().snapshot(), Vec::new());
    session.give(Viewer::All, shot(), true).unwrap();
    for (numbers, cause) in [
        (&[21][..], "a d20 has no face 21"),
        (&[1, 20, 3], "that is more faces than there are dice to roll"),
        (&[17, 4, 13], "2d6 cannot come to 13"),
        (&[17, 4, 7, 1], "a d6 has no face 7"),
    ] {
        assert_eq!(session.answer(numbers), Err(cause.into()));
    }
    for numbers in [&[17][..], &[4], &[6, 2]] {
        assert_eq!(session.battle().snapshot(), before);
        asked.push(question(&session, Viewer::All));
        session.answer(numbers).unwrap();
    }
    assert_eq!(
        asked,
        [
            "mara rolls 1d20: an attack (Pistol). Against kit's d20+2. The game adds 3 REF.",
            "kit rolls 1d20: defence (Pistol). Against mara's 20. The game adds 2 AGI.",
            "mara rolls 2d6: damage (Pistol). Against kit."
        ]
    );
    assert_eq!(session.view(Viewer::All).units[1].health.hp, 40 - (6 + 2 - 1));
    let script = session.as_script().unwrap().source.text;
    assert!(
        script.contains(r#"Rolls("mara", [6, 2])"#) && script.starts_with("// Kept"),
        "{script}"
    );
    assert_eq!(Desk::with("fight.ron", script).run("run fight.ron").status, 0);
}

#[test]
fn a_total_stands_for_its_dice() {
    for total in 2..=12 {
        let mut session = with_real_dice(DUEL);
        session.give(Viewer::All, shot(), true).unwrap();
        session.answer(&[17, 4, total]).unwrap();
        assert_eq!(session.view(Viewer::All).units[1].health.hp, 40 - (total - 1));
    }
}

#[test]
fn a_save_asks_for_2d12_once_and_keeps_an_enemys_numbers_from_the_players() {
    let mut session = with_real_dice(
        r#"(map: ["......"], order: ["ode", "kit"],
        powers: {"jolt": (name: "Jolt", discipline: Telekinesis, cost: "1", range: "9 yd", target: Creature,
            effects: [Save(stat: FIT, failed: [Damage(amount: "2d4 + 1d6", kind: Physical)])])},
        units: [(id: "ode", side: "blue", at: (0, 0), innate: {"jolt": 1}), (id: "kit", side: "red", at: (3, 0), stats: {FIT: 4})])"#,
    );
    let power = session.view(Viewer::All).library().find("jolt").unwrap();
    let usage = Usage::new(Means::Power { power, mode: 0 }, Some(Target::Unit(UnitId(1))));
    session.give(Viewer::All, Command::Use(usage), true).unwrap();
    let whole = question(&session, Viewer::All);
    session.table_view = TableView::PLAYERS;
    let players = question(&session, BLUE);
    session.answer(&[2]).unwrap();
    assert_eq!(
        [whole, players, question(&session, BLUE)],
        [
            "kit rolls 2d12: to resist (Jolt). Against ode's 14. The game adds 4 FIT.",
            "kit rolls 2d12: to resist (Jolt). Against ode's 14.",
            "ode rolls 2d4 + 1d6: damage (Jolt). Against kit."
        ]
    );
}

#[test]
fn an_unseen_attacker_is_not_named_in_a_request_for_dice() {
    let mut session = with_real_dice(
        r#"(map: ["......"], order: ["kit", "mara"], units: [(id: "mara", side: "blue", at: (0, 0), is: [Blinded]),
        (id: "kit", side: "red", at: (5, 0), like: "guard")])"#,
    );
    let shot = Usage::new(Means::Weapon, Some(Target::Unit(UnitId(0))));
    session.give(Viewer::All, Command::Use(shot), true).unwrap();
    assert_eq!(question(&session, BLUE), "Someone rolls 1d20: an attack. Against mara's d20+2.");
    session.answer(&[17]).unwrap();
    assert_eq!(
        question(&session, BLUE),
        "mara rolls 1d20: defence. Against Someone. The game adds 2 AGI."
    );
}

#[test]
fn real_dice_decide_who_goes_first() {
    for (faces, first) in [([20, 1], 0), ([1, 20], 1)] {
        let text = DUEL.replace(r#"order: ["mara", "kit"],"#, "");
        let file = LevelFile::from_source(Source::new("test", text)).unwrap();
        let mut session = Session::start_seated(&file, 1, with_real_dice(DUEL).seats).unwrap();
        assert!(question(&session, Viewer::All).starts_with("mara rolls 1d20: initiative."));
        session.answer(&faces).unwrap();
        let turn = session.battle().turn();
        assert_eq!(
            (turn.active(), turn.still_to_act()),
            (Some(UnitId(first)), &[UnitId(1 - first)][..])
        );
        let told =
            |words| session.log(Viewer::All).iter().filter(|line| line.1.contains(words)).count();
        assert_eq!([told("initiative"), told("'s turn")], [2, 1]);
        assert!(session.as_script().is_ok());
    }
}

fn newcomer(side: &str, x: i32) -> Box<WrittenUnit> {
    let (id, like) = (Some("wolf".into()), Some("guard".into()));
    let (side, at) = (Some(side.into()), Some(Cell::new(x, 0)));
    Box::new(WrittenUnit { id, like, side, at, ..WrittenUnit::default() })
}

#[test]
fn the_party_learns_nothing_of_what_is_ruled_out_of_its_sight() {
    let mut session = start(&DUEL.replace("......", "...#...@."), 1);
    let known = |session: &Session| {
        let view = session.view(BLUE);
        let kit = &view.units[1];
        let shown =
            view.units.iter().filter(|unit| unit.has_been_met() || unit.at.is_some()).count();
        format!(
            "{:?}",
            (session.log(BLUE), &view.things[0], kit.afflictions, kit.body, kit.health, shown)
        )
    };
    let (before, kit) = (known(&session), UnitId(1));
    for hidden in [
        Overrule::Hp(kit, 7),
        Overrule::Place(kit, Cell::new(4, 0)),
        Overrule::Afflict(kit, Condition::named("Poisoned").unwrap()),
        Overrule::Order(vec![UnitId(0), kit]),
        Overrule::Initiative(kit, -5),
        Overrule::Sheet(kit, SheetValue::Armor(9)),
        Overrule::Marker(kit, "traitor".into(), true),
        Overrule::PlaceThing(ThingId(0), Cell::new(8, 0)),
        Overrule::NewSide(newcomer("wolves", 6)),
        Overrule::MoveInOrder(UnitId(2), 2),
        Overrule::Remove(kit),
    ] {
        overrule(&mut session, hidden.clone());
        assert_eq!(known(&session), before, "{hidden:?}");
    }
}

#[test]
fn the_party_is_not_told_where_things_are_put_out_of_its_sight_or_an_enemys_new_stat() {
    let mut session = start(&DUEL.replace("......", ".@....#..."), 1);
    session.table_view = TableView::PLAYERS;
    let told = session.log(BLUE).len();
    overrule(&mut session, Overrule::Sheet(UnitId(1), SheetValue::Armor(9)));
    overrule(&mut session, Overrule::Marker(UnitId(1), "limps".into(), true));
    overrule(&mut session, Overrule::PlaceThing(ThingId(0), Cell::new(9, 0)));
    overrule(&mut session, Overrule::Place(UnitId(1), Cell::new(8, 0)));
    assert_eq!(
        Vec::from_iter(session.log(BLUE)[told..].iter().map(|line| line.1.as_str())),
        ["kit is marked: limps", "kit is out of sight."]
    );
    assert_eq!(session.view(BLUE).things[0].at(), None);
}

#[test]
fn a_new_side_has_a_seat_and_a_log_and_can_be_undone_saved_and_fought_out() {
    let (mut session, mut ai) = (start(DUEL, 1), AiPlayer::default());
    session.let_ai_decide(&mut ai, false);
    let before = session.save_text();
    overrule(&mut session, Overrule::NewSide(newcomer("wolves", 3)));
    let after = session.save_text();
    session.undo();
    assert!(session.save_text() == before && session.seats.len() == 2);
    session.redo();
    assert!(session.save_text() == after && session.seats.len() == 3);
    let mut session = Session::from_save_text(&after).unwrap();
    while session.deciding_side().is_some() {
        session.let_ai_decide(&mut ai, false);
    }
    let wolves = session.log(Viewer::Side(SideId(2)));
    assert!(wolves.iter().any(|line| line.1.starts_with("wolf attacks")), "{wolves:?}");
    assert!(session.as_script().is_ok());
}

#[test]
fn a_damaged_or_newer_save_is_refused_by_its_cause() {
    let save = start(DUEL, 1).save_text();
    for (text, cause) in [
        (save[..save.len() / 2].to_owned(), "cut short"),
        (save.replace("hp:40", "hp:41"), "damaged or edited"),
        (save.replace("(save: 1,", "(save: 2,"), "upgrade to open it"),
        (DUEL.into(), "not a saved game"),
    ] {
        let ran = Desk::with("a.mfsave", text).run("measure a.mfsave --from 0,0 --to 1,0");
        assert!(ran.status == 2 && ran.err.contains(cause), "{cause}: {ran:?}");
    }
}

/// It was saved while a counter was on offer, with a Shield, a wall of fire and a pinned area on the board,
/// under a Pyro Bolt of 9d4 that no release has shipped. It is never written again.
#[test]
fn the_frozen_save_of_format_1_opens_whole() {
    let mut session = Session::open(&project("tests/frozen/format-1.mfsave")).unwrap();
    let view = session.view(Viewer::All);
    let names: Vec<&str> = view
        .lasting
        .iter()
        .map(|lasting| view.library().power(lasting.sustained.power).id.as_str())
        .collect();
    assert_eq!(names, ["shield", "pyro_wall"]);
    let state: Vec<_> = view
        .units
        .iter()
        .map(|unit| (unit.name(), unit.health.hp, unit.at.unwrap().into()))
        .collect();
    assert_eq!(
        state,
        [("ode", 26, (0, 0)), ("mara", 11, (0, 4)), ("vex", 60, (8, 4)), ("pim", 24, (8, 0))]
    );
    assert!(view.is_counter_on_offer());
    let SceneExtras { name, pins, picture, .. } = &session.extras;
    assert_eq!(
        (name.as_str(), pins[0].label.as_str(), picture.as_ref().unwrap().1.width),
        ("Frozen", "Ambush", 6)
    );
    assert!(session.log(Viewer::All).iter().any(|line| line.1 == "The GM sets mara to 11 HP."));
    let loaded = [Edit::LoadDice(UnitId(3), Bias::High), Edit::LoadDice(UnitId(2), Bias::Low)]
        .map(Command::Edit);
    for command in loaded.into_iter().chain([Command::Pass(UnitId(2))]) {
        session.give(Viewer::All, command, true).unwrap();
    }
    assert_eq!(session.view(Viewer::All).units[2].health.hp, 60 - 36);
}

#[test]
fn undo_is_free_until_a_die_is_rolled_or_something_is_revealed() {
    let blue = Viewer::Side(SideId(0));
    let mut session = start(
        r#"(map: ["...#..", "......"], order: ["mara", "kit"], units: [(id: "mara", side: "blue", at: (2, 0), like: "guard"), (id: "kit", side: "red", at: (4, 0), hp: 40)])"#,
        1,
    );
    let walk = |x: i32, y: i32| Command::Move(vec![Cell::new(x, y)]);
    let mut is_free_after = |command: Command| {
        session.give(blue, command, true).unwrap();
        session.is_undo_free()
    };
    assert_eq!(
        [walk(1, 0), walk(2, 0), walk(2, 1), walk(3, 1), shot(), Command::EndTurn]
            .map(&mut is_free_after)[..],
        [true, true, false, true, false, false]
    );
}

#[test]
fn a_rewind_brings_back_the_same_dice() {
    let mut session = start(DUEL, 1);
    let mut shoot = || {
        session.give(Viewer::All, shot(), true).unwrap();
        let log = session.log(Viewer::All).to_vec();
        session.undo();
        log
    };
    assert_eq!(shoot(), shoot());
}

#[test]
fn a_saved_fight_is_replayed_both_ways() {
    let played = mindfield::sim::replay(
        &LevelFile::from_source(Source::new("test", DUEL)).unwrap(),
        &[mindfield::ai::Skill::Quick; 2],
        3,
    );
    let mut session = Session::from_save_text(&played.save_text()).unwrap();
    session.rebuild_history();
    let count = session.place_in_history().1;
    let mut state_at = |place: usize| {
        session.seek(place);
        (session.battle().snapshot(), session.unit_records().to_vec())
    };
    let forwards: Vec<_> = (0..count).map(&mut state_at).collect();
    assert!(count > 4 && (0..count).rev().map(state_at).eq(forwards.iter().rev().cloned()));
    assert!(
        forwards[0].0 == start(DUEL, 3).battle().snapshot()
            && forwards[count - 1].0 == played.battle().snapshot()
    );
    assert!(
        played.unit_records()[1].dealt > 0
            && played.unit_records()[1].dealt == played.unit_records()[0].taken
    );
}

#[test]
fn a_unit_keeps_its_old_name_in_all_that_is_told_until_its_phase_begins() {
    let text = r#"(map: ["..."], order: ["kit", "egg"], units: [
        (id: "kit", name: "Kit", side: "blue", at: (0, 0), weapon: (damage: "10", range: "10 yd")),
        (id: "egg", name: "Egg", side: "red", at: (2, 0), hp: 30, phases: [
            (hp: 25, text: "It hatches.", name: "Grub"), (hp: 20, text: "It moults.", name: "Moth")])],
        script: [Dice({"kit": High, "egg": Low}), Attack("egg"), EndTurn])"#;
    let check = |told: String| {
        let (before, after) = told.split_once("It hatches.").expect(&told);
        assert!(before.contains("Kit attacks Egg") && before.contains("Egg takes 10"), "{told}");
        assert!(!before.contains("Moth") && after.contains("Moth's turn"), "{told}");
    };
    let desk = Desk::with("egg.ron", text);
    check(desk.run("run egg.ron --verbose").out);
    check(desk.run("run egg.ron --json").out);
    desk.write("egg.ron", text.replace("EndTurn", r#"EndTurn, Expect(unit: "egg", hp: 1)"#));
    check(desk.run("run egg.ron").err.split_once("The last events").unwrap().1.into());

    let mut session = start(text, 0);
    let shot = Usage::new(Means::Weapon, Some(Target::Unit(UnitId(1))));
    for command in [
        Command::Edit(Edit::LoadDice(UnitId(0), Bias::High)),
        Command::Edit(Edit::LoadDice(UnitId(1), Bias::Low)),
        Command::Use(shot),
        Command::EndTurn,
    ] {
        session.give(Viewer::All, command, true).unwrap();
    }
    check(format!("{:?}", session.log(Viewer::All)));
    check(format!("{:?}", session.log_for(TableView::PLAYERS)));
}
