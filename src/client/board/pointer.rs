//! The mouse or a finger on a board. A finger cannot hover, so one tap points and a second confirms.

use bevy::math::Vec2;
use bevy_egui::egui::{Context, Event, Id, PointerButton, Response};

use super::Framing;
use crate::art::cell_under;

pub struct Pointer {
    /// In cells.
    pub at: Option<Vec2>,
    /// A left click, or a second tap on one cell.
    pub confirms: bool,
    /// Two fingers are moving the view.
    pub is_pinching: bool,
}

/// What is known of the touches since the mouse was last used.
#[derive(Clone, Copy, Default)]
struct Finger {
    /// A tap that has yet to be confirmed.
    tapped: Option<Vec2>,
    /// A second finger has come down since the screen was last let go.
    has_pinched: bool,
}

impl Pointer {
    /// Whether the screen was touched more lately than the mouse was moved.
    pub fn is_finger(context: &Context) -> bool {
        context.data(|data| data.get_temp::<Finger>(Id::NULL).is_some())
    }

    /// Also moves the view with two fingers.
    pub fn on(board: &Response, framing: &mut Framing) -> Self {
        let (context, is_click) = (&board.ctx, board.clicked_by(PointerButton::Primary));
        let has_event = |is: fn(&Event) -> bool| context.input(|input| input.events.iter().any(is));
        let known = context.data_mut(|data| data.remove_temp::<Finger>(Id::NULL));
        let finger = if has_event(|event| matches!(event, Event::Touch { .. })) {
            Some(known.unwrap_or_default())
        } else {
            known.filter(|_| !has_event(|event| matches!(event, Event::PointerMoved(_))))
        };
        let at = board.interact_pointer_pos().or(board.hover_pos()).map(|at| framing.to_board(at));
        let Some(mut finger) = finger else {
            return Self { at, confirms: is_click, is_pinching: false };
        };
        if let Some(pinch) = context.multi_touch() {
            framing.pan(pinch.translation_delta);
            framing.zoom(pinch.zoom_delta, Some(pinch.center_pos));
            finger.has_pinched = true;
        }
        let (is_pinching, is_tap) = (finger.has_pinched, is_click && !finger.has_pinched);
        let confirms = is_tap && at.map(cell_under) == finger.tapped.map(cell_under);
        let at = if is_tap || board.dragged() || board.drag_stopped() { at } else { finger.tapped };
        if is_tap {
            finger.tapped = at.filter(|_| !confirms);
        }
        finger.has_pinched &= context.input(|input| input.any_touches());
        context.data_mut(|data| data.insert_temp(Id::NULL, finger));
        Self { at, confirms, is_pinching }
    }
}
