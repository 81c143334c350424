//! The drawings, and which of them stand for what.

use std::collections::BTreeSet;

use mindfield::{
    art::{self, Drawing, Figure, FloorPlan, Pose},
    campaign::Course,
    content::{Glyph, Library, SideId, Talent, Theme, shipped_props},
    grid::{Cell, Footprint, Size},
    rules::{Battle, Viewer},
    session::Session,
    sound::ambience,
    storage::SceneExtras,
};
use walkdir::WalkDir;

use crate::support::{level, project};

/// Which pixels it covers, at about the size at which it is played.
fn silhouette(drawing: &Drawing) -> Vec<bool> {
    drawing
        .clone()
        .enlarged(1)
        .pixels(40.0)
        .pixels()
        .iter()
        .map(|pixel| pixel.alpha() > 127)
        .collect()
}

/// The share of their pixels that only one of them covers.
fn difference(one: &[bool], other: &[bool]) -> f32 {
    let count = |test: fn(bool, bool) -> bool| {
        one.iter().zip(other).filter(|(one, other)| test(**one, **other)).count() as f32
    };
    count(|one, other| one != other) / count(|one, other| one || other)
}

fn figures(text: &str, viewer: Viewer) -> Vec<Figure> {
    let battle = Battle::at_first_sight(&level(text));
    let view = battle.view(viewer);
    view.units.iter().map(|unit| Figure::of(&view, unit)).collect()
}

#[test]
fn every_drawing_draws_something() {
    let root = project("assets/art");
    let files = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "svg")).collect();
    assert!(files.len() > 200);
    for file in files {
        let drawing = Drawing::new(
            file.strip_prefix(&root)
                .unwrap()
                .with_extension("")
                .to_string_lossy()
                .replace('\\', "/"),
        );
        assert!(
            drawing.pixels(32.0).pixels().iter().any(|pixel| pixel.alpha() > 0),
            "{}",
            drawing.name
        );
    }
}

#[test]
fn heroes_schools_and_kinds_of_unit_each_have_a_silhouette_of_their_own() {
    let alone = |fields: String| {
        figures(
            &format!(
                r#"(map: ["...", "...", "..."], units: [(id: "x", side: "blue", at: (0, 0), {fields})])"#
            ),
            Viewer::All,
        )
    };
    let talents = Talent::ALL.map(|talent| format!("psi: Psion(talents: {{{talent:?}: 1}})"));
    let library = Library::shipped();
    let disciplines: BTreeSet<_> =
        library.powers().iter().filter_map(|power| power.discipline).collect();
    let disciplines = disciplines.into_iter().map(|discipline| {
        let power =
            library.powers().iter().find(|power| power.discipline == Some(discipline)).unwrap();
        format!(r#"psi: Adept(powers: ["{}"])"#, power.id)
    });
    let kinds = ["guard", "marksman", "bruiser", "brute", "walker"]
        .map(|kind| format!(r#"like: "{kind}""#));
    let mut all: Vec<Figure> =
        talents.into_iter().chain(disciplines).chain(kinds).flat_map(alone).collect();
    let mut heroes = BTreeSet::new();
    for chapter in &Course::shipped().chapters {
        let battle = Battle::unstarted(&Course::level(&chapter.level).level);
        let view = battle.view(Viewer::All);
        all.extend(
            view.units
                .iter()
                .filter(|unit| unit.side() == SideId(0) && heroes.insert(unit.name().to_owned()))
                .map(|unit| Figure::of(&view, unit)),
        );
    }
    assert!(heroes.len() >= 9);
    let shapes: Vec<_> =
        all.iter().map(|figure| silhouette(&figure.drawing(Pose::Stand))).collect();
    for (place, (figure, shape)) in all.iter().zip(&shapes).enumerate() {
        for (other, other_shape) in all.iter().zip(&shapes).take(place) {
            assert!(difference(shape, other_shape) > 0.12, "{} and {}", figure.name, other.name);
        }
        for pose in [Pose::StepLeft, Pose::Strike, Pose::Hurt, Pose::Fallen] {
            assert!(
                difference(shape, &silhouette(&figure.drawing(pose))) > 0.02,
                "{} {pose:?}",
                figure.name
            );
        }
    }
}

#[test]
fn each_glyph_has_a_drawing() {
    // A faulty name is answered with all of the right ones.
    let names = ron::from_str::<Glyph>("Unheard").unwrap_err().to_string();
    let glyphs: Vec<Glyph> = names.split('`').flat_map(ron::from_str).collect();
    assert_eq!(glyphs.len(), std::fs::read_dir(project("assets/art/icons")).unwrap().count());
    assert!(glyphs.into_iter().all(|glyph| Drawing::of_glyph(glyph).exists()));
}

#[test]
fn each_of_four_sides_has_a_shape_of_its_own() {
    let rings = [0, 1, 2, 3].map(|side| silhouette(&art::side_ring(SideId(side), Size::ONE)));
    assert!(
        (0..4).all(|side| rings[..side].iter().all(|other| difference(&rings[side], other) > 0.15))
    );
}

#[test]
fn a_figure_tells_nothing_that_its_viewer_does_not_know() {
    let text = r#"(map: ["..#."], units: [(id: "a", side: "blue", at: (0, 0)),
        (id: "b", side: "red", at: (1, 0), psi: Adept(powers: ["force_lance"])), (id: "c", name: "Director", side: "red", at: (3, 0))])"#;
    let names =
        |viewer| figures(text, viewer).into_iter().map(|figure| figure.name).collect::<Vec<_>>();
    assert_eq!(names(Viewer::All), ["civilian", "telekinesis", "named/director"]);
    assert_eq!(names(Viewer::Side(SideId(0))), ["civilian", "civilian", "stranger"]);
}

#[test]
fn each_theme_draws_every_kind_of_terrain_with_floors_of_its_own() {
    let rows = [
        "##########$$########",
        "..+./.=.oooooo__~~~~",
        "oooo......**::__~~~~",
        "....................",
    ]
    .repeat(8);
    let battle = Battle::unstarted(&level(&format!("(map: {rows:?})")));
    let part = Footprint { first: Cell::new(0, 0), last: Cell::new(19, 31) };
    let mut floors = BTreeSet::new();
    for theme in Theme::ALL {
        let plan = FloorPlan::of(
            &battle.view(Viewer::All),
            &SceneExtras { theme, ..SceneExtras::default() },
            part,
            false,
        );
        let drawn: BTreeSet<String> = art::terrain(&plan)
            .into_iter()
            .flatten()
            .map(|layer| layer.drawing)
            .chain([art::floor(&plan)])
            .map(|drawing| drawing.name)
            .collect();
        assert!(drawn.iter().all(|name| Drawing::new(name).exists()));
        for file in std::fs::read_dir(project("assets/art/themes").join(theme.id())).unwrap() {
            let name = format!(
                "themes/{}/{}",
                theme.id(),
                file.unwrap().path().file_stem().unwrap().display()
            );
            assert!(drawn.contains(&name), "{name} is never drawn");
        }
        assert!(
            floors.insert(art::floor(&plan).pixels(8.0).take()) && ambience(theme.id()).is_some()
        );
    }
}

#[test]
fn each_shipped_prop_is_drawn_as_what_it_is() {
    for (id, _) in shipped_props() {
        let level =
            level(&format!(r#"(map: ["."], props: [(id: "{id}2", at: (0, 0), weight: "10 lb")])"#));
        assert_eq!(art::thing_drawing(&level.things[0]).0.name, format!("props/{id}"));
    }
}

#[test]
fn a_fight_keeps_its_theme_in_a_save() {
    let session = Session::start(&Course::level("icehouse"), 1);
    assert_eq!(
        Session::from_save_text(&session.save_text()).unwrap().extras.theme,
        Theme::ColdStore
    );
}
