//! The board's entities follow the fight, for whoever is looking.

use std::collections::BTreeSet;

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{Game, YARD, level};
use crate::{
    art::{Pose, centre, middle_of},
    client::{
        audio::PlaySound,
        board::{
            Caption, Framing, OnBoard, new_board,
            parts_for_tests::{Particle, Shake, Stance, Token, Zone},
        },
        fight::Fight,
        keys::Action,
        playback::{Playback, Subject},
        states::FightMode,
    },
    content::SideId,
    grid::Cell,
    launch::Start,
    profile::{Pace, Settings},
    rules::Viewer,
    sound::Sound,
    storage::LevelFile,
};

/// For each unit.
fn stances(game: &mut Game, viewer: Viewer) -> Vec<Stance> {
    let mut query = game.world_mut().query::<(&OnBoard, &Token, &Stance)>();
    let is_the_viewers =
        |board: &OnBoard| game.world().get::<Subject>(board.0).unwrap().viewer == viewer;
    let mut tokens: Vec<_> =
        query.iter(game.world()).filter(|(board, ..)| is_the_viewers(board)).collect();
    tokens.sort_by_key(|(_, token, _)| token.unit);
    tokens.into_iter().map(|(.., stance)| stance.clone()).collect()
}

#[test]
fn a_figure_walks_through_the_cells_between() {
    let mut game = Game::playing(level(YARD), None);
    game.until(|game| game.is_waiting_for_player());
    game.click(Cell::new(4, 1));
    let (viewer, mut seen) = (game.fight().view().viewer, Vec::new());
    game.until(|game| {
        seen.push(stances(game, viewer).remove(0));
        game.is_waiting_for_player()
    });
    let way: Vec<f32> = seen.iter().map(|stance| stance.at.unwrap().x).collect();
    assert!(
        way[0] < 1.5 && way.windows(2).all(|pair| (0.0..0.3).contains(&(pair[1] - pair[0]))),
        "{way:?}"
    );
    assert!(
        [Pose::StepLeft, Pose::StepRight]
            .iter()
            .all(|&pose| seen.iter().any(|stance| stance.pose == pose))
    );
    assert_eq!(
        seen.last().map(|stance| (stance.at, stance.pose)),
        Some((Some(centre(Cell::new(4, 1))), Pose::Stand))
    );
}

#[test]
fn nothing_that_one_viewer_saw_flies_on_for_the_next() {
    let mut game = Game::playing(level(YARD), None);
    game.until(|game| game.is_waiting_for_player());
    game.press(Action::Slot(0));
    game.click(Cell::new(5, 3));
    game.until(|game| !game.all::<Particle>().is_empty() && !game.all::<Caption>().is_empty());
    game.world_mut().resource_mut::<Fight>().look_as(Viewer::Side(SideId(1)));
    game.update();
    assert!(game.all::<Particle>().is_empty() && game.all::<Caption>().is_empty());
}

#[test]
fn two_boards_show_one_fight_to_different_viewers() {
    let mut game = Game::playing(level(YARD), None);
    let (viewer, subject) = (game.fight().view().viewer, game.fight().subject());
    let mut framing = Framing::whole_map();
    framing.place(game.board::<Framing>().screen(), 1.0);
    game.world_mut().spawn(new_board(Subject { viewer: Viewer::All, ..subject }, framing));
    game.wait_for_boards();
    assert_eq!(
        [viewer, Viewer::All].map(|viewer| stances(&mut game, viewer)[2].at),
        [None, Some(vec2(9.5, 0.5))]
    );

    let mut parts = game.world_mut().query::<(&OnBoard, &RenderLayers)>();
    let mut layers = BTreeSet::new();
    for (board, layer) in parts.iter(game.world()) {
        assert_eq!(game.world().get(board.0), Some(layer));
        layers.insert(layer.clone());
    }
    assert_eq!(layers.len(), 2);
}

#[test]
fn after_each_step_of_a_battle_the_board_is_the_fight() {
    for name in ["culvert", "icehouse"] {
        let win = format!("{}/tests/fights/campaign/{name}.ron", env!("CARGO_MANIFEST_DIR"));
        let start = Start::Level(Box::new(LevelFile::open(win.as_ref()).unwrap()), None);
        let mut game = Game::at(Some(start), |settings| settings.pace = Pace::Instant);
        assert_eq!(game.state::<FightMode>(), FightMode::Script);
        while game.fight().script.as_ref().unwrap().can_step() {
            game.press(Action::Confirm);
            let (stances, zones) = (stances(&mut game, Viewer::All), game.all::<Zone>().len());
            let view = game.fight().view();
            assert_eq!((stances.len(), zones), (view.units.len(), view.lasting.len()));
            for (stance, unit) in stances.iter().zip(&view.units) {
                assert_eq!(
                    (stance.at, stance.pose == Pose::Fallen),
                    (unit.footprint().map(middle_of), !unit.stands())
                );
            }
        }
        assert!(game.is_over());
    }
}

/// What is seen and heard of one use of a power on a unit that is sure to be hit.
#[derive(Default)]
struct Spectacle {
    shapes: BTreeSet<String>,
    sounds: BTreeSet<Sound>,
    has_light: bool,
    has_shaken: bool,
    has_held_still: bool,
}

fn watch(talent: &str, power: &str, target: &str, adjust: impl FnOnce(&mut Settings)) -> Spectacle {
    let text = format!(
        r#"(map: ["........"], order: ["a", "b"], units: [(id: "b", side: "red", at: (5, 0), hp: 18, stats: {{FIT: 30}}),
            (id: "a", side: "blue", at: (1, 0), psi: Psion(talents: {{{talent}: 4}}, skills: {{"{power}": 4}}))],
            script: [Dice({{"a": High, "b": Low}}), Use(power: "{power}", at: {target})])"#
    );
    let (mut game, mut seen) =
        (Game::at(Some(Start::Level(Box::new(level(&text)), None)), adjust), Spectacle::default());
    game.press(Action::Dash);
    game.until(|game| {
        for particle in game.all::<Particle>() {
            seen.shapes.insert(format!("{:?}", particle.shape));
            seen.has_light |= particle.is_light;
        }
        seen.sounds.extend(
            game.world()
                .resource::<Messages<PlaySound>>()
                .iter_current_update_messages()
                .map(|play| play.sound),
        );
        seen.has_shaken |= game.board::<Shake>().0 > 0.0;
        seen.has_held_still |=
            game.board::<Playback>().step == 0.0 && !game.board::<Playback>().is_idle();
        game.fight().is_told() && !game.fight().script.as_ref().unwrap().can_step()
    });
    assert!(game.fight().script.as_ref().unwrap().failure.is_none(), "{power}");
    seen
}

#[test]
fn each_element_has_its_own_particles_light_and_sound() {
    let uses = [
        ("Pyro", "pyro_bolt", r#"Unit("b")"#, "Ember", Sound::Fire),
        ("Cryo", "cryo_bolt", r#"Unit("b")"#, "Shard", Sound::Ice),
        ("Electro", "electro_bolt", r#"Unit("b")"#, "Spark", Sound::Lightning),
        ("Telek", "blast", "Cell(6, 0)", "Arc", Sound::Force),
        ("Telepath", "mind_blast", r#"Unit("b")"#, "Spiral", Sound::Mind),
        ("Port", "blink", "Cell(3, 0)", "Star", Sound::Teleport),
    ];
    for (talent, power, target, ..) in uses {
        let seen = watch(talent, power, target, |_| {});
        assert!(seen.has_light, "{power}");
        for (_, other, _, shape, sound) in uses {
            assert_eq!(
                (seen.shapes.contains(shape), seen.sounds.contains(&sound)),
                (other == power, other == power),
                "{power}: {shape}"
            );
        }
    }
}

#[test]
fn a_heavy_hit_has_weight_and_its_shake_and_flashes_can_be_turned_off() {
    for is_on in [true, false] {
        let seen = watch("Pyro", "pyro_bolt", r#"Unit("b")"#, |settings| {
            (settings.shake, settings.flashes) = (is_on, is_on)
        });
        assert!(
            seen.has_held_still
                && seen.shapes.contains("Debris")
                && seen.sounds.contains(&Sound::HeavyHit)
        );
        assert_eq!((seen.has_shaken, seen.has_light), (is_on, is_on));
    }
}
