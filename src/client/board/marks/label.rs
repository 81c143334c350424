//! Words and gauges on a board. They keep their size as it is zoomed, and egui draws them, since it has the fonts.

use bevy::math::{Rect, Vec2, vec2};
use bevy_egui::egui::{self, Align2, Color32, Painter, Stroke, StrokeKind};

use crate::{
    art::{feet_of, middle_of},
    client::{drawings::Paint, theme},
    content::Glyph,
    grid::Footprint,
};

/// Of a sign, in points.
const SIGN: f32 = 17.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub(super) content: Content,
    /// What it stands beside, in cells.
    pub(super) about: Rect,
    /// On which side of that it goes if there is room; zero for right on it.
    pub(super) way: Vec2,
    /// Those with the lowest are given their places first.
    pub(super) rank: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Words { text: String, size: f32, colour: Color32, has_plate: bool },
    Signs(Vec<(Glyph, Color32)>),
    Gauge(Gauge),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gauge {
    pub hp: i32,
    /// Shares of the full amount.
    pub health: f32,
    /// What would be left after the worst that is being aimed at it.
    pub safe: f32,
    pub psi: Option<f32>,
    pub is_wounded: bool,
    pub side: Color32,
}

/// What a figure that stands in these cells covers.
pub fn room_of(place: Footprint) -> Rect {
    room_at(middle_of(place) + feet_of(place.size()), place.size().across.into())
}

pub fn room_at(feet: Vec2, size: f32) -> Rect {
    let (half_width, height) = if size > 1.0 { (0.42, 0.86) } else { (0.3, 1.0) };
    Rect { min: feet - vec2(half_width, height) * size, max: feet + vec2(half_width, 0.14) * size }
}

impl Label {
    fn new(content: Content, rank: f32) -> Self {
        Self { content, about: Rect::EMPTY, way: Vec2::ZERO, rank }
    }

    pub fn gauge(gauge: Gauge) -> Self {
        Self::new(Content::Gauge(gauge), 0.0)
    }

    pub fn signs(signs: Vec<(Glyph, Color32)>) -> Self {
        Self::new(Content::Signs(signs), 1.0)
    }

    /// On a dark plate.
    pub fn words(text: impl Into<String>, colour: Color32) -> Self {
        Self::new(
            Content::Words { text: text.into(), size: theme::SMALL, colour, has_plate: true },
            2.0,
        )
    }

    /// It gives way to the others, and to older ones of its own kind. `age` is from 0 to 1.
    pub fn floating(text: &str, colour: Color32, age: f32, is_a_number: bool) -> Self {
        let size = if is_a_number { 27.0 } else { theme::BODY };
        Self::new(
            Content::Words { text: text.into(), size, colour, has_plate: !is_a_number },
            4.0 - age,
        )
    }

    pub fn sized(mut self, new: f32) -> Self {
        if let Content::Words { size, .. } = &mut self.content {
            *size = new;
        }
        self
    }

    pub fn at(self, point: Vec2) -> Self {
        self.beside(Rect::from_center_size(point, Vec2::ZERO), Vec2::ZERO)
    }

    pub fn above(self, about: Rect) -> Self {
        self.beside(about, Vec2::NEG_Y)
    }

    pub fn below(self, about: Rect) -> Self {
        self.beside(about, Vec2::Y)
    }

    pub fn beside(self, about: Rect, way: Vec2) -> Self {
        Self { about, way, ..self }
    }
}

impl Content {
    /// In points, where a cell is `scale` of them.
    pub fn size(&self, painter: &Painter, scale: f32) -> egui::Vec2 {
        match self {
            Self::Words { text, size, .. } => {
                painter.layout_no_wrap(text.clone(), theme::font(*size), theme::TEXT).size()
                    + egui::vec2(8.0, 2.0)
            }
            Self::Signs(signs) => {
                egui::vec2(signs.len().div_ceil(3) as f32, signs.len().min(3) as f32) * SIGN
            }
            Self::Gauge(_) => {
                egui::vec2((scale * 0.9).clamp(27.0, 64.0), (scale * 0.28).clamp(12.0, 17.0))
            }
        }
    }

    pub fn paint(&self, painter: &Painter, rect: egui::Rect) {
        match *self {
            Self::Words { ref text, size, colour, has_plate } => {
                let dark = theme::faded(theme::NIGHT, f32::from(colour.a()) / 255.0);
                let write = |offset: egui::Vec2, colour: Color32| {
                    painter.text(
                        rect.center() + offset,
                        Align2::CENTER_CENTER,
                        text,
                        theme::font(size),
                        colour,
                    )
                };
                if has_plate {
                    let edge = Stroke::new(1.0, theme::faded(colour, 0.6));
                    painter.rect(rect, 4.0, theme::faded(dark, 0.92), edge, StrokeKind::Inside);
                } else {
                    for way in 0..8_u8 {
                        write(
                            egui::Vec2::angled(f32::from(way) * std::f32::consts::FRAC_PI_4) * 2.6,
                            dark,
                        );
                    }
                    for way in [(0.8, 0.0), (-0.8, 0.0), (0.0, 0.8), (0.0, -0.8)] {
                        write(way.into(), colour);
                    }
                }
                write(egui::Vec2::ZERO, colour);
            }
            Self::Signs(ref signs) => {
                for (place, &(glyph, colour)) in (0_u8..).zip(signs) {
                    let middle = rect.min
                        + egui::vec2(f32::from(place / 3) + 0.5, f32::from(place % 3) + 0.5) * SIGN;
                    painter.circle(
                        middle,
                        SIGN / 2.0 - 0.5,
                        theme::NIGHT,
                        Stroke::new(1.0, colour),
                    );
                    glyph.paint(painter, middle, SIGN * 0.32, colour);
                }
            }
            Self::Gauge(ref gauge) => gauge.paint(painter, rect),
        }
    }
}

impl Gauge {
    fn paint(&self, painter: &Painter, rect: egui::Rect) {
        painter.rect(
            rect,
            3.0,
            theme::NIGHT,
            Stroke::new(1.0, theme::faded(self.side, 0.75)),
            StrokeKind::Inside,
        );
        let (at, font) =
            (rect.left_center() + egui::vec2(3.0, 0.0), theme::font(rect.height() - 1.0));
        let write = |at| painter.text(at, Align2::LEFT_CENTER, self.hp, font.clone(), theme::TEXT);
        // Written twice, to make it bold.
        let number = write(at);
        write(at + egui::vec2(0.5, 0.0));
        let bars = rect.shrink(2.5).with_min_x(number.right() + 2.0);
        let fill = |bar: egui::Rect, share: f32, colour: Color32| {
            painter.rect_filled(bar, 0.0, theme::RAISED);
            painter.rect_filled(
                bar.with_max_x(bar.left() + bar.width() * share.clamp(0.0, 1.0)),
                0.0,
                colour,
            );
        };
        let (health, psi) =
            bars.split_top_bottom_at_fraction(if self.psi.is_some() { 0.6 } else { 1.0 });
        fill(health, self.health, if self.is_wounded { theme::HARM } else { theme::GOOD });
        let [from, to] = [self.safe, self.health]
            .map(|share| health.lerp_inside([share.clamp(0.0, 1.0), 0.0]).x);
        if from < to {
            let lost = health.with_min_x(from).with_max_x(to);
            painter.rect(
                lost,
                0.0,
                theme::NIGHT,
                Stroke::new(1.0, theme::TEXT),
                StrokeKind::Inside,
            );
        }
        // The notch is at half, below which a unit is Wounded.
        painter.vline(health.center().x, health.y_range(), Stroke::new(1.0, theme::NIGHT));
        if let Some(share) = self.psi {
            fill(psi.with_min_y(psi.top() + 1.0), share, theme::PSI);
        }
    }
}
