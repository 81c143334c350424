//! The lessons, the campaign and skirmishes.

use std::collections::BTreeSet;

use mindfield::{
    ai,
    campaign::{Character, CharacterChange, Course, GoalState, Squad, skirmish},
    content::{Calling, Library, SideId, Stat, Talent, shipped_levels},
    picture::Icon,
    rules::{Battle, Command, Event, Outcome, Viewer},
    script::Runner,
    session::{Awaited, Coach, Session},
    storage::LevelFile,
};

use crate::support::project;

const WIN: Option<Outcome> = Some(Outcome::Victory(SideId(0)));

fn chapters() -> impl Iterator<Item = LevelFile> {
    Course::shipped().chapters.iter().map(|chapter| Course::level(&chapter.level))
}

#[test]
fn every_lesson_and_battle_has_a_scripted_win_and_the_battles_use_every_talent_and_discipline() {
    let mut schools = BTreeSet::new();
    let wins = Course::shipped().chapters.iter().map(|chapter| {
        let path = project(&format!("tests/fights/campaign/{}.ron", chapter.level));
        let win = LevelFile::open(&path).unwrap();
        assert_eq!(win.level.units, chapter.file().level.units);
        win
    });
    for (place, LevelFile { level, .. }) in
        wins.chain(Course::shipped().lessons.iter().map(|name| Course::level(name))).enumerate()
    {
        let (mut battle, mut log) = Battle::start(&level, level.seed.unwrap_or(0));
        Runner::new(&level)
            .run_to_end(&mut battle, &mut log)
            .unwrap_or_else(|failure| panic!("{}: {failure:?}", level.name));
        assert_eq!(battle.turn().outcome, WIN, "{}", level.name);
        if let Some(chapter) = Course::shipped().chapters.get(place) {
            let goal = chapter.goal.state(&battle.view(Viewer::All));
            assert_eq!(goal, GoalState::Met, "{}", level.name);
        }
        schools.extend(log.iter().filter(|_| place < Course::shipped().chapters.len()).filter_map(
            |event| match *event {
                Event::Used { unit, power, .. } if level.units[unit.0].side == SideId(0) => {
                    Some(level.library.power(power).school())
                }
                _ => None,
            },
        ));
    }
    let library = Library::shipped();
    let unused: BTreeSet<String> = library
        .powers()
        .iter()
        .filter(|power| power.talent.is_some() || power.discipline.is_some())
        .map(|power| power.school())
        .filter(|school| !schools.contains(school))
        .collect();
    assert_eq!(unused, BTreeSet::new());
}

#[test]
fn a_lesson_leads_its_player_by_commands_that_they_could_give_and_allows_no_other() {
    for name in &Course::shipped().lessons {
        let file = Course::level(name);
        let (mut session, mut coach, mut given) =
            (Session::start(&file, 0), Coach::new(&file.level), 0);
        while coach.awaited != Some(Awaited::Free) {
            match coach.awaited.clone() {
                Some(Awaited::Command(command)) => {
                    let view = session.view(Viewer::Side(SideId(0)));
                    assert!(
                        coach.allows(&view, &command) && !coach.allows(&view, &Command::Dash),
                        "{name}"
                    );
                    session.give(Viewer::Side(SideId(0)), command, true).unwrap();
                    coach.note_command();
                    given += 1;
                }
                Some(_) => coach.acknowledge(),
                None => coach.advance(&mut session),
            }
        }
        let last_words = file.level.script.iter().rev().find_map(|step| match step {
            mindfield::content::ScriptStep::Say(words)
            | mindfield::content::ScriptStep::Show(_, words) => Some(words),
            _ => None,
        });
        assert!(
            given > 0 && coach.words.as_ref().map(|(words, _)| words) == last_words,
            "{name} went astray"
        );
        assert_eq!(session.battle().turn().outcome, None, "{name} leaves nothing to do alone");
    }
}

#[test]
fn the_builder_enforces_the_rules_of_both_traditions() {
    let skill = |id: &str| CharacterChange::Skill(Library::shipped().find(id).unwrap(), 1);
    let adept = CharacterChange::Calling(Calling::Adept);
    for (steps, why) in [
        (vec![skill("hold"), skill("hold"), skill("shield")], "skill points"),
        (vec![skill("blast")], "Rare"),
        (vec![skill("pyro_bolt")], "needs the talent Pyro"),
        (vec![CharacterChange::Talent(Talent::Telek, 1)], "character points"),
        (
            vec![CharacterChange::Level(1), skill("hold"), skill("hold"), skill("hold")],
            "above its talent",
        ),
        (vec![CharacterChange::Stat(Stat::Wil, 1); 4], "from 1 to 5"),
        (vec![adept, skill("force_lance"), skill("veil")], "disciplines"),
        (vec![adept, skill("force_lance"), skill("force_wave"), skill("undertow")], "skill points"),
    ] {
        let (last, first) = steps.split_last().unwrap();
        let character = first
            .iter()
            .fold(Character::new("Test"), |character, &step| character.rebuilt(step).unwrap());
        let refusal = character.rebuilt(*last).unwrap_err();
        assert!(refusal.contains(why), "{steps:?}: {refusal}");
    }
}

#[test]
fn any_two_squads_can_meet_on_any_map() {
    let bare = LevelFile::from_source(mindfield::content::Source::new(
        "bare",
        r#"(map: ["....#...", "....+..."])"#,
    ))
    .unwrap();
    let maps = shipped_levels()
        .into_iter()
        .map(|source| LevelFile::from_source(source).unwrap())
        .chain(chapters())
        .chain([bare]);
    for (file, pair) in maps.zip(Squad::presets().windows(2).cycle()) {
        let level = skirmish(&file, [Some(&pair[0]), Some(&pair[1])])
            .unwrap_or_else(|why| panic!("{}: {why}", file.source.name))
            .level;
        let names: Vec<&str> = level.units.iter().map(|unit| unit.name.as_str()).collect();
        assert_eq!(
            names,
            Vec::from_iter(pair.iter().flat_map(|squad| &squad.members).map(Character::name))
        );
        assert!(level.sides.len() == 2 && level.objectives.is_empty() && level.script.is_empty());
    }
}

#[test]
fn every_power_has_an_icon_of_its_own() {
    let library = Library::shipped();
    let icons: BTreeSet<Icon> = library
        .ids()
        .map(|id| Icon::of_power(id).unwrap_or_else(|| panic!("{id} has none")))
        .collect();
    assert_eq!(icons.len(), library.powers().len());
}

#[test]
fn the_minds_that_are_read_in_the_second_battle_mean_harm_to_several_heroes() {
    let (battle, _) = Battle::start(&Course::level("culvert").level, 0);
    let read = battle.view(Viewer::All).units.iter().map(|unit| unit.id).collect::<Vec<_>>();
    let intentions = read.into_iter().filter_map(|unit| ai::intent(&battle, Viewer::All, unit));
    let view = battle.view(Viewer::All);
    let targets = intentions.filter_map(|intention| intention.target);
    let heroes = BTreeSet::from_iter(targets.filter(|&unit| view.unit(unit).side() == SideId(0)));
    assert_eq!(heroes.len(), 3);
}

#[test]
fn an_enemy_who_is_dropped_into_a_pit_counts_for_whoever_let_go() {
    let file = Course::level("throwing");
    let (mut session, mut runner) = (Session::start(&file, 0), Runner::new(&file.level));
    while runner.next_step().is_some() {
        session.follow(&mut runner).unwrap();
    }
    assert_eq!(session.unit_records()[0].downs, 2);
}
