//! The one palette, and the sizes of type.

use bevy_egui::egui::{self, Color32, FontId, Stroke, TextStyle, Ui, vec2};

use super::{fonts::SystemFonts, right_to_left::RightToLeft};
use crate::{
    art::palette,
    content::{Condition, DamageKind, Power, PowerId, SideId, Talent},
    rules::{Means, View},
};

pub const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub const NIGHT: Color32 = hex(0x0b0e16);
pub const PANEL: Color32 = hex(0x141926);
pub const RAISED: Color32 = hex(0x20283b);
pub const EDGE: Color32 = hex(0x39455f);
pub const TEXT: Color32 = hex(0xeef1f8);
pub const MUTED: Color32 = hex(0xa3aec6);

/// Behind a dialog.
pub const DIMMED: Color32 = Color32::from_black_alpha(140);
pub const PRESSED: Color32 = hex(0x434e68);
pub const GLASS: Color32 = hex(0x8fd8f0);

pub const GOLD: Color32 = hex(0xffd166);
pub const GOOD: Color32 = hex(0x72dd94);
pub const HARM: Color32 = hex(0xff6f6b);
pub const PSI: Color32 = hex(0xc09bff);
pub const FIRE: Color32 = hex(0xff9a45);
pub const MOVE: Color32 = hex(0x6fb7ff);

pub const SMALL: f32 = 13.0;
pub const BODY: f32 = 15.0;
pub const LARGE: f32 = 19.0;
pub const TITLE: f32 = 30.0;

pub fn font(size: f32) -> FontId {
    // Whole sizes keep zooming from filling the glyph atlas.
    FontId::proportional(size.round().max(1.0))
}

pub fn faded(colour: Color32, opacity: f32) -> Color32 {
    colour.gamma_multiply(opacity.clamp(0.0, 1.0))
}

pub fn side(side: SideId) -> Color32 {
    hex(palette::side(side))
}

pub fn talent(talent: Talent) -> Color32 {
    hex(palette::talent(talent))
}

pub fn power(view: &View, power: PowerId) -> Color32 {
    school(view.library().power(power))
}

pub fn school(power: &Power) -> Color32 {
    hex(palette::school(power))
}

pub fn means(view: &View, means: Means) -> Color32 {
    means.power().map_or(TEXT, |id| power(view, id))
}

pub fn damage(kind: DamageKind) -> Color32 {
    match kind {
        DamageKind::Physical => HARM,
        DamageKind::Fire => FIRE,
        DamageKind::Cold => GLASS,
        DamageKind::Shock => GOLD,
        DamageKind::Psychic => talent(Talent::Telepath),
    }
}

pub fn condition(view: &View, condition: Condition) -> Color32 {
    hex(view.library().condition(condition).tint().rgb())
}

/// What a fight or the GM's table needs, in points.
pub const LEAST_ROOM: egui::Vec2 = vec2(1060.0, 596.0);

/// Styles egui, and scales it so that the layout made for 1280x720 suits any window. It is enlarged
/// only as far as leaves `least_room`.
pub fn root(context: &egui::Context, size: egui::Vec2, percent: u32, least_room: egui::Vec2) -> Ui {
    let fit = (size / vec2(1280.0, 720.0)).min_elem();
    // A large screen gets more room as well as larger type.
    let usual = if fit > 1.0 { 1.0 + (fit - 1.0) * 0.7 } else { fit.max(0.4) };
    context.set_zoom_factor(
        (usual * percent as f32 / 100.0).min((size / least_room).min_elem()).max(0.3),
    );
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A press that stays in place is a click, however slow the hand or the frame.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    context.plugin_or_default::<SystemFonts>();
    context.plugin_or_default::<RightToLeft>();
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        style.text_styles.insert(TextStyle::Body, font(BODY));
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.interact_size.y = 16.0;
        style.spacing.tooltip_width = 380.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.15;
        style.animation_time = 0.0;
        style.scroll_animation = egui::style::ScrollAnimation::none();
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.visuals.text_cursor.blink = false;
        let visuals = &mut style.visuals;
        visuals.override_text_color = Some(TEXT);
        (visuals.panel_fill, visuals.window_fill) = (PANEL, PANEL);
        visuals.window_stroke = Stroke::new(1.0, EDGE);
        visuals.widgets.noninteractive.bg_stroke = Stroke::new(1.0, EDGE);
        for (widget, fill) in [
            (&mut visuals.widgets.inactive, RAISED),
            (&mut visuals.widgets.hovered, EDGE),
            (&mut visuals.widgets.active, PRESSED),
            (&mut visuals.widgets.open, EDGE),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        }
        visuals.widgets.inactive.bg_stroke = Stroke::new(1.0, EDGE);
        (visuals.extreme_bg_color, visuals.selection.bg_fill) =
            (NIGHT, MOVE.lerp_to_gamma(NIGHT, 0.55));
        style.text_styles.insert(TextStyle::Button, font(14.0));
        style.spacing.button_padding = vec2(6.0, 2.0);
    });
    Ui::new(
        context.clone(),
        "screen".into(),
        egui::UiBuilder::new()
            .layer_id(egui::LayerId::background())
            .max_rect(context.viewport_rect()),
    )
}

pub fn dialog() -> egui::Frame {
    egui::Frame::new()
        .fill(PANEL)
        .stroke(Stroke::new(1.5, EDGE))
        .corner_radius(8.0)
        .inner_margin(24.0)
}
