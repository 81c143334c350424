//! The campaign's battles, and what happens between them.

use mindfield::{
    ai::{AiPlayer, Skill},
    campaign::{
        CampChoice, Campaign, Chapter, CharacterChange, Course, GoalState, OptionalGoal, Reward,
        Speech, Talk, When,
    },
    content::{Condition, Level, Library, Psi, Sheet, SideId, Stat, Talent},
    grid::Cell,
    profile::Game,
    rules::{Battle, Command, Edit, Event, Fate, Motion, Outcome, Overrule, UnitId, Viewer},
    script::Runner,
    sim::{Progress, Simulation, Tally},
    storage::LevelFile,
};

use crate::support::{level, project};

const PLAYER: SideId = SideId(0);
const WIN: Option<Outcome> = Some(Outcome::Victory(PLAYER));

fn chapters() -> &'static [Chapter] {
    &Course::shipped().chapters
}

fn simulate(level: Level, fights: u64) -> Tally {
    Simulation { saved: None, level, skills: vec![Skill::Quick; 2], fights, seed: 1 }
        .run(2, &Progress::default())
}

/// A campaign that has come to this battle with no wound and no reward.
fn campaign_at(battle: usize) -> Campaign {
    let mut campaign = Campaign::new("test".into(), 1);
    for chapter in &chapters()[..battle] {
        campaign.won.push(chapter.level.clone());
        campaign.catch_up();
        campaign.spend_as_advised();
    }
    campaign
}

fn start(campaign: &Campaign) -> Battle {
    Battle::start(&campaign.battle().unwrap().level, campaign.seed).0
}

fn overrule(battle: &mut Battle, overrule: Overrule) {
    battle.submit(Viewer::All, Command::Edit(Edit::Overrule(overrule))).unwrap();
}

fn knock_out(battle: &mut Battle, side: SideId) {
    let units = battle.view(Viewer::All).units.len();
    for unit in (0..units).map(UnitId) {
        if battle.view(Viewer::All).unit(unit).side() == side {
            overrule(battle, Overrule::Hp(unit, 0));
        }
    }
}

#[test]
fn the_battles_are_short_and_get_harder() {
    let mut wins = Vec::new();
    for (place, chapter) in chapters().iter().enumerate() {
        let tally = simulate(chapter.file().level.clone(), 100);
        let rounds: u64 = tally.rounds.iter().map(|(&round, count)| u64::from(round) * count).sum();
        println!("{}: {} wins, {rounds} rounds", chapter.level, tally.wins[0]);
        assert!(rounds <= if place == 0 { 400 } else { 800 }, "{}: {rounds}", chapter.level);
        wins.push(tally.wins[0]);
    }
    assert!(
        wins[0] >= 95
            && (40..=70).contains(&wins[7])
            && wins.windows(2).all(|pair| pair[1] <= pair[0] + 10),
        "{wins:?}"
    );
}

/// Each keeps its weapon, and its raw talent or its praxis. A Telepath's harms nobody, so she keeps Mind Blast.
#[test]
fn a_squad_with_only_its_plainest_attacks_mostly_loses_each_battle_after_the_second() {
    for chapter in &chapters()[2..] {
        let mut level = chapter.file().level.clone();
        for unit in level.units.iter_mut().filter(|unit| unit.side == PLAYER) {
            let known = std::mem::take(&mut unit.powers.skills);
            let is_plain = |power| {
                let power = level.library.power(power);
                power.raw || ["mind_spike", "mind_blast"].contains(&power.id.as_str())
            };
            unit.powers.skills = known.into_iter().filter(|&(power, _)| is_plain(power)).collect();
        }
        let wins = simulate(level, 40).wins[0];
        println!("{}: {wins} wins", chapter.level);
        assert!(wins < 20, "{}: {wins} of 40", chapter.level);
    }
}

#[test]
fn the_first_turn_of_the_campaign_throws_someone() {
    let level = campaign_at(0).battle().unwrap().level;
    for seed in 0..20 {
        let (mut battle, mut has_thrown) = (Battle::start(&level, seed).0, false);
        AiPlayer::default().fight_out(&mut battle, &[Skill::Quick; 2], seed, |events| {
            let is_throw =
                |event: &Event| matches!(event, Event::Moved { motion: Motion::Push, .. });
            has_thrown |= events.iter().any(is_throw);
            !events.iter().any(|event| matches!(event, Event::TurnBegan { .. }))
        });
        assert!(has_thrown, "seed {seed}");
    }
}

#[test]
fn each_battle_is_written_for_the_squad_that_the_campaign_brings() {
    for (place, chapter) in chapters().iter().enumerate() {
        let (brought, written) =
            (campaign_at(place).battle().unwrap().level, &chapter.file().level);
        assert_eq!(brought.order, written.order);
        for (own, model) in brought.units.iter().zip(&written.units) {
            let numbers = |unit: &Sheet| {
                let mut skills = unit.powers.skills.clone();
                skills.sort();
                (unit.id.clone(), unit.at, unit.hp, unit.psi_spent, skills)
            };
            assert_eq!(numbers(own), numbers(model), "{}", chapter.level);
        }
        let cells = chapter.start_cells();
        assert!(chapter.heroes().iter().all(|hero| cells.contains(&hero.0.at.unwrap())));
    }
    let second = &chapters()[1].file().level;
    let is_telepath = |unit: &Sheet| unit.powers.talent(Talent::Telepath).is_some();
    assert!(second.units.iter().any(|unit| unit.side == PLAYER && is_telepath(unit)));
}

#[test]
fn every_hero_acts_before_any_enemy_and_nobody_starts_wounded() {
    for place in 1..chapters().len() {
        let mut campaign = campaign_at(place);
        campaign.choice = CampChoice::Errand;
        for member in &mut campaign.squad {
            member.character.0.hurt = member.character.0.hp.unwrap() - 1;
        }
        let mut battle = start(&campaign);
        for (id, _) in campaign.party() {
            let view = battle.view(Viewer::All);
            let hero = view.active().unwrap();
            assert!(hero.identity.id == id && !hero.is(Condition::WOUNDED));
            assert!(hero.health.hp < hero.health.full);
            drop(view);
            battle.submit(Viewer::All, Command::EndTurn).unwrap();
        }
    }
}

#[test]
fn the_player_chooses_who_goes_and_where() {
    let mut campaign = campaign_at(1);
    assert!(campaign.bring("bram").unwrap_err().contains("only 4 can go"));
    campaign.leave_behind("sable");
    campaign.bring("bram").unwrap();
    assert!(campaign.place("bram", Cell::new(12, 8)).unwrap_err().contains("starting area"));
    campaign.place("bram", Cell::new(1, 7)).unwrap();
    let (first, cell) = campaign.party().remove(0);
    campaign.place("bram", cell).unwrap();
    let battle = start(&campaign);
    let view = battle.view(Viewer::All);
    let cell_of = |id: &str| view.unit_called(id).and_then(|unit| unit.at);
    assert_eq!(["bram", &first, "sable"].map(cell_of), [Some(cell), Some(Cell::new(1, 7)), None]);
    for (id, _) in campaign.party() {
        campaign.leave_behind(&id);
    }
    assert!(campaign.battle().unwrap_err().contains("nobody is going"));
}

#[test]
fn a_night_goes_to_sleep_or_to_the_errand() {
    let mut campaign = campaign_at(1);
    let ode = &mut campaign.squad[0].character;
    (ode.0.hurt, ode.0.psi_spent) = (10, ode.psi());
    let morning = |campaign: &Campaign| {
        let battle = start(campaign);
        let view = battle.view(Viewer::All);
        let ode = view.unit_called("ode").unwrap();
        let grenades = view.things.iter().filter(|thing| thing.id == "grenade").count();
        (ode.health.full - ode.health.hp, ode.pool.left, grenades)
    };
    assert_eq!(morning(&campaign), (0, Psi::points(11), 0));
    campaign.choice = CampChoice::Errand;
    let (hurt, psi, grenades) = morning(&campaign);
    assert!((hurt, grenades) == (10, 3) && (Psi::points(2)..=Psi::points(8)).contains(&psi));

    let mut battle = start(&campaign);
    knock_out(&mut battle, SideId(1));
    campaign.conclude(&battle.view(Viewer::All));
    assert_eq!(
        (campaign.supplies_in_words().as_str(), campaign.choice),
        ("3 grenades", CampChoice::Sleep)
    );
}

#[test]
fn a_defeat_changes_nothing_but_the_dice() {
    let mut campaign = campaign_at(1);
    campaign.choice = CampChoice::Errand;
    let ode = &mut campaign.squad[0].character;
    (ode.0.hurt, ode.0.psi_spent) = (10, ode.psi());
    let before = campaign.clone();
    for _ in 0..5 {
        let mut battle = start(&campaign);
        knock_out(&mut battle, PLAYER);
        campaign.conclude(&battle.view(Viewer::All));
        assert_eq!(campaign.battle().unwrap().source, before.battle().unwrap().source);
        assert!(campaign.won == before.won && campaign.seed != before.seed);
    }
}

#[test]
fn a_goal_pays_only_when_it_is_met_and_its_reward_reaches_later_heroes() {
    for (has_lost_one, collar) in [(false, 9), (true, 7)] {
        let mut campaign = campaign_at(1);
        let mut battle = start(&campaign);
        if has_lost_one {
            overrule(&mut battle, Overrule::Hp(UnitId(1), 0));
        }
        knock_out(&mut battle, SideId(1));
        campaign.conclude(&battle.view(Viewer::All));
        assert_eq!(campaign.collar(campaign.member("mara").unwrap()), Some(Psi::points(collar)));
    }
    let mut campaign = campaign_at(2);
    campaign.choice = CampChoice::Errand;
    let mut battle = start(&campaign);
    knock_out(&mut battle, SideId(1));
    campaign.conclude(&battle.view(Viewer::All));
    assert_eq!(campaign.rewards, [Reward::Stat(Stat::Agi)]);
    assert_eq!(campaign.member("nives").unwrap().character.stat(Stat::Agi), 5);
}

#[test]
fn each_kind_of_goal_follows_the_fight() {
    use GoalState::{Met, Missed, OnCourse, Open};
    let level = level(
        r#"(map: ["..._", "...."], order: ["a", "b", "x", "y"], items: [(item: "keycard", at: (0, 0))],
        units: [(id: "a", side: "blue", at: (1, 0)), (id: "b", side: "blue", at: (0, 1)),
            (id: "x", side: "red", at: (2, 0)), (id: "y", side: "red", at: (3, 1))],
        script: [Dice({"a": High, "x": Low}), Take("keycard"), RefundTurn, Shove(2, 0), SetHp("b", 0),
            EndTurn, EndTurn, SetHp("y", 0)])"#,
    );
    let goals = [
        (OptionalGoal::Pits(1), Open, Met),
        (OptionalGoal::Pits(2), Open, Missed),
        (OptionalGoal::Pits(3), Missed, Missed),
        (OptionalGoal::WinByRound(1), OnCourse, Missed),
        (OptionalGoal::WinByRound(2), OnCourse, Met),
        (OptionalGoal::NobodyDown, OnCourse, Missed),
        (OptionalGoal::Carry("keycard".into()), Open, Met),
        (OptionalGoal::Defeat("y".into()), Open, Met),
        (OptionalGoal::Guard("a".into()), OnCourse, Met),
        (OptionalGoal::Guard("b".into()), OnCourse, Missed),
        (OptionalGoal::Guard("stranger".into()), Missed, Missed),
    ];
    let (before, mut after) = (Battle::start(&level, 0).0, Battle::start(&level, 0).0);
    Runner::new(&level).run_to_end(&mut after, &mut Vec::new()).unwrap();
    for (goal, first, last) in goals {
        let states = [&before, &after].map(|battle| goal.state(&battle.view(Viewer::All)));
        assert_eq!(states, [first, last], "{goal:?}");
    }
}

#[test]
fn every_goal_is_open_at_first_and_all_talk_has_a_face_and_a_moment() {
    let (cast, library) = (Talk::cast(), Library::shipped());
    for chapter in chapters() {
        let (level, talk) = (&chapter.file().level, Talk::of(chapter));
        let battle = Battle::start(level, 0).0;
        assert_ne!(chapter.goal.state(&battle.view(Viewer::All)), GoalState::Missed);
        for reward in chapter.errand.iter().map(|errand| &errand.reward).chain([&chapter.reward]) {
            match reward {
                Reward::Skill(id) => assert!(library.power(library.find(id).unwrap()).rare),
                Reward::Supplies(_, id) => assert!(library.gear.iter().any(|gear| gear.id == *id)),
                Reward::Stat(_) | Reward::Psi(_) | Reward::Epilogue => {}
            }
        }
        assert!(talk.before.len().min(talk.during.len()).min(talk.after.len()) >= 2);
        let remarks = talk.during.iter().map(|remark| &remark.1);
        for Speech(id, _) in talk.before.iter().chain(remarks).chain(&talk.after) {
            assert!(cast.units.iter().any(|unit| unit.id == *id), "{id}");
        }
        for remark in &talk.during {
            if let When::Down(id) | When::Phase(id, _) = &remark.0 {
                assert!(level.units.iter().any(|unit| unit.id == *id), "{id}");
            }
        }
    }
}

#[test]
fn the_last_foe_is_large_and_goes_through_its_phases_in_the_scripted_win() {
    let level = LevelFile::open(&project("tests/fights/campaign/mindfield.ron")).unwrap().level;
    let (mut battle, mut log) = Battle::start(&level, level.seed.unwrap());
    Runner::new(&level).run_to_end(&mut battle, &mut log).unwrap();
    let phases = log.iter().filter(|event| matches!(event, Event::PhaseBegan { .. }));
    let view = battle.view(Viewer::All);
    let foe = view.unit_called("frame").unwrap();
    assert_eq!((phases.count(), foe.name(), foe.body.size.across), (2, "Director", 3));
}

#[test]
fn a_squad_goes_through_the_campaign_and_no_hero_is_killed() {
    let (mut campaign, mut downs) = (Campaign::new("test".into(), 1), 0);
    for _ in 0..40 {
        campaign.spend_as_advised();
        let Ok(file) = campaign.battle() else { break };
        let mut battle = Battle::start(&file.level, campaign.seed).0;
        AiPlayer::default().fight_out(&mut battle, &[Skill::Quick; 2], campaign.seed, |_| true);
        let (view, won) = (battle.view(Viewer::All), campaign.won.len());
        for hero in view.units.iter().filter(|unit| campaign.goes(&unit.identity.id)) {
            assert_ne!(hero.health.down, Some(Fate::Dead));
            downs += usize::from(hero.health.down == Some(Fate::Unconscious));
        }
        campaign.conclude(&view);
        assert_eq!(campaign.won.len() > won, battle.turn().outcome == WIN);
    }
    assert!(campaign.chapter().is_none() && downs > 0, "{campaign:?}");
    assert_eq!(campaign.squad.len(), 9);
    assert!(campaign.squad.iter().all(|member| member.character.level() == 5));
    let forget = CharacterChange::Talent(Talent::Telek, -1);
    assert_eq!(
        campaign.member("ode").unwrap().with_change(forget).unwrap_err(),
        "what was learnt before this camp stays learnt"
    );
}

#[test]
fn a_campaign_of_format_1_keeps_its_squad_and_gains_who_has_joined_since() {
    let Game { session, campaign } =
        Game::open(&project("tests/frozen/campaign-1.mfsave")).unwrap();
    let (saved, session) = (campaign.unwrap(), session.unwrap());
    let mut campaign = saved.clone();
    campaign.catch_up();
    let (kept, joined) = campaign.squad.split_at(saved.squad.len());
    assert_eq!((kept, joined[0].id(), &campaign.won), (&saved.squad[..], "sable", &saved.won));
    assert_eq!(campaign.battle().unwrap().source, saved.battle().unwrap().source);

    // The battle that it was saved in, which is the earlier Culvert, still counts.
    let mut battle = Battle::from_snapshot(session.battle().snapshot());
    knock_out(&mut battle, SideId(1));
    campaign.conclude(&battle.view(Viewer::All));
    assert_eq!(campaign.battle().unwrap().level.name, "The Archive");
}
