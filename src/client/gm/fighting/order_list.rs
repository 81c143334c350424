//! The order of turns on the Overrule tab, in which initiative is typed and units are dragged.

use bevy_egui::egui::{Button, CursorIcon, Sense, Stroke, Ui, Vec2};

use crate::{
    client::{
        forms::{entry, note},
        gm::requests::{Request, asked},
        theme,
        widgets::text,
    },
    editor::Piece,
    rules::{Battle, Overrule, UnitId, UnitView, View},
};

pub fn show(
    ui: &mut Ui,
    battle: &Battle,
    view: &View,
    chosen: &mut Option<Piece>,
    requests: &mut Vec<Request>,
) {
    for (place, &id) in view.turn.order.iter().enumerate() {
        let (unit, piece) = (view.unit(id), Some(Piece::Unit(id.0)));
        let row = ui.horizontal(|ui| {
            let total = battle.initiative(id).map(|total| total.to_string()).unwrap_or_default();
            let typed = entry(ui, ("initiative", id.0), &total, 26.0).map(|typed| {
                typed.trim().parse().map_err(|_| format!("\"{typed}\" is not a whole number"))
            });
            requests.extend(asked(typed, |total| Overrule::Initiative(id, total)));
            let colour = if *chosen == piece { theme::TEXT } else { theme::side(unit.side()) };
            let words = text(format!("{}, {}", unit.name(), state(view, unit)), 14.0, colour);
            let name = Button::selectable(*chosen == piece, words).truncate();
            let name =
                ui.add(name.sense(Sense::click_and_drag())).on_hover_cursor(CursorIcon::Grab);
            name.dnd_set_drag_payload(id);
            if name.clicked() {
                *chosen = piece;
            }
        });
        // The gaps between rows take a drop too.
        let room = row.response.rect.with_max_x(ui.max_rect().right());
        let room = room.expand2(Vec2::Y * ui.spacing().item_spacing.y * 0.5);
        let target = ui.interact(room, ui.id().with(("place", place)), Sense::hover());
        if let Some(dragged) =
            target.dnd_hover_payload::<UnitId>().filter(|dragged| **dragged != id)
        {
            let goes_down = view.turn.order[..place].contains(&dragged);
            let edge = if goes_down { room.bottom() } else { room.top() };
            ui.painter().hline(room.x_range(), edge, Stroke::new(2.0, theme::GOLD));
            let dropped = target.dnd_release_payload::<UnitId>();
            requests.extend(dropped.map(|unit| Overrule::MoveInOrder(*unit, place + 1).into()));
        }
    }
    ui.horizontal(|ui| {
        if ui.button("Roll again").on_hover_text("Everyone who stands rolls initiative.").clicked()
        {
            let standing = view.units.iter().filter(|unit| unit.stands()).map(|unit| unit.id);
            requests.push(Overrule::RollInitiative(standing.collect()).into());
        }
        note(ui, "Type an initiative, or drag a name.");
    });
}

fn state(view: &View, unit: &UnitView) -> String {
    match unit.health.hp {
        _ if unit.at.is_none() => "off the map".into(),
        _ if !unit.stands() => "down".into(),
        hp if view.turn.active() == Some(unit.id) => format!("{hp} HP, acting"),
        hp if view.turn.still_to_act().contains(&unit.id) => format!("{hp} HP"),
        hp => format!("{hp} HP, has acted"),
    }
}
