//! Every panel of the GM's table fits a window of 1280x720.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::{EguiContext, PrimaryEguiContext, egui};

use super::Game;
use crate::{
    client::{board::Framing, gm::GmTable},
    content::Source,
    editor::{Document, Draft, Piece},
    launch::Opening,
    storage::LevelFile,
};

const LONG: &str = "Wilhelmina Featherstonehaugh-Cholmondeley, Warden of the Western Marches";

/// Each `NAME` is a long one.
const SCENE: &str = r#"(name: "NAME", include: ["NAME.roster.ron"], map: ["............", "............", "............"],
    powers: {"own": (like: "pyro_flash", name: "NAME bolt")}, gear: {"orb": (name: "NAME orb", weight: "1 lb")},
    conditions: {"WeighedDownByManyManyMemories": (speed_percent: 50)},
    areas: [(label: "NAME", shape: Burst("2 yd"), from: Cell(5, 1), at: Cell(5, 1))],
    props: [(id: "car", name: "NAME car", at: (9, 0), weight: "3000 lb", size: (2, 1))], items: [(item: "orb", at: (11, 2))],
    order: ["pyro", "hero", "latent", "adept", "ogre"],
    units: [
        (id: "pyro", name: "NAME 1", side: "NAME's friends", at: (0, 0), items: ["orb", "medkit"], is: [WeighedDownByManyManyMemories],
            psi: Psion(talents: {Pyro: 3, Telek: 2}, skills: {"own": 3, "blast": 2})),
        (id: "hero", like: "hero", side: "NAME's friends", at: (1, 0)),
        (id: "latent", name: "NAME 2", like: "jumper", side: "NAME's foes", at: (2, 0)),
        (id: "adept", name: "NAME 3", like: "adept", side: "NAME's foes", at: (3, 0)),
        (id: "ogre", like: "ogre", side: "red", at: (4, 0)),
    ])"#;
const ROSTER: &str = r#"(characters: [(id: "hero", name: "NAME 4", like: "soma", hurt: 12, items: ["medkit"])],
    monsters: [(id: "ogre", name: "NAME 5", like: "brute")])"#;

impl Game {
    pub(super) fn table(&mut self) -> Mut<'_, GmTable> {
        self.world_mut().resource_mut()
    }

    pub(super) fn egui(&mut self) -> egui::Context {
        let mut contexts =
            self.world_mut().query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
        contexts.single_mut(self.world_mut()).unwrap().get_mut().clone()
    }

    /// The widgets that are cut off at a side, or that lie over the map.
    fn overflows(&mut self) -> Vec<egui::Rect> {
        self.frames(3);
        let map = self.board::<Framing>().screen();
        let context = self.egui();
        let window = context.viewport_rect();
        assert!(map.width() > window.width() * 0.7 && map.height() > window.height() * 0.7);
        let widgets: Vec<egui::WidgetRect> = context.viewport(|viewport| {
            viewport.prev_pass.widgets.get_layer(egui::LayerId::background()).copied().collect()
        });
        assert!(widgets.len() > 20);
        let overflows = |widget: &&egui::WidgetRect| {
            let (whole, shown) = (widget.rect, widget.interact_rect.intersect(window));
            let is_cut = whole.left() < shown.left() - 1.0 || whole.right() > shown.right() + 1.0;
            // Those that hold the whole map are the map itself and what is around it.
            let is_over_map = shown.is_positive() && shown.intersects(map.shrink(1.0));
            whole.is_positive() && !whole.contains_rect(map) && (is_cut || is_over_map)
        };
        widgets.iter().filter(overflows).map(|widget| widget.rect).collect()
    }
}

#[test]
fn every_panel_of_the_table_fits_with_long_names() {
    let [scene, roster] = [SCENE, ROSTER].map(|text| Source::new("", text.replace("NAME", LONG)));
    let file = LevelFile::assemble(scene, vec![roster]).map_err(|error| error.summary()).unwrap();
    let scene = Document::Scene(Box::new(Draft::new(file, None)));
    let mut game = Game::open(Opening::Table(scene), |_| {});
    let pieces = (0..5).map(Piece::Unit).chain([Piece::Prop(0), Piece::Item(0)]);
    let picks = Vec::from_iter([None].into_iter().chain(pieces.map(Some)));
    let mut faulty = BTreeSet::new();
    for is_fighting in [false, true] {
        if is_fighting {
            game.table().start_fight_by_hand();
            game.wait_for_boards();
        }
        for place in 0..GmTable::tab_count(is_fighting) {
            let tab = game.table().open_tab(place, is_fighting);
            for &piece in &picks {
                game.table().pick(piece);
                // Both a roster's list and one of its sheets are seen.
                game.table().edit_kept(if piece.is_some() { "hero" } else { "" });
                if let Some(rect) = game.overflows().last() {
                    faulty.insert(format!("{tab}, with {piece:?} chosen: {rect:?}"));
                }
            }
        }
    }
    assert!(faulty.is_empty(), "{faulty:#?}");
    // Lists that are made too wide on purpose are noticed.
    game.table().open_tab(0, true);
    game.egui().global_style_mut(|style| style.spacing.icon_width = 90.0);
    assert!(!game.overflows().is_empty());
}
