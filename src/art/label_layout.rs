//! Gives each label a place where it covers no unit and no other label. Lengths are in points of its text.

use bevy::math::{Rect, Vec2};

/// How far a label may stray from what it is about, and by what steps.
const STRAYS: [f32; 8] = [0.0, 8.0, 18.0, 30.0, 44.0, 60.0, 80.0, 104.0];
const WAYS: [(f32, f32); 8] = [
    (0.0, -1.0),
    (0.0, 1.0),
    (1.0, 0.0),
    (-1.0, 0.0),
    (1.0, -1.0),
    (-1.0, -1.0),
    (1.0, 1.0),
    (-1.0, 1.0),
];

pub struct LabelLayout {
    bounds: Rect,
    taken: Vec<Rect>,
}

impl LabelLayout {
    pub fn new(bounds: Rect, obstacles: impl IntoIterator<Item = Rect>) -> Self {
        Self { bounds, taken: obstacles.into_iter().filter(|&rect| meet(rect, bounds)).collect() }
    }

    /// The free place that is nearest to `about`, and of those the nearest to the side that `way` points to.
    pub fn place(&mut self, size: Vec2, about: Rect, way: Vec2) -> Option<Rect> {
        let margin = size + STRAYS[STRAYS.len() - 1] + 2.0;
        let reach = Rect { min: about.min - margin, max: about.max + margin };
        let near: Vec<Rect> =
            self.taken.iter().copied().filter(|&other| meet(other, reach)).collect();
        let tries = STRAYS.into_iter().flat_map(|stray| {
            [way].into_iter().chain(WAYS.map(Vec2::from)).map(move |way| {
                let out = (about.size() + size) / 2.0 + stray + 1.0;
                Rect::from_center_size(about.center() + way * out, size)
            })
        });
        let kept_in_bounds = |rect: Rect| {
            let shift = (self.bounds.min - rect.min).max(Vec2::ZERO)
                + (self.bounds.max - rect.max).min(Vec2::ZERO);
            Rect::from_center_size(rect.center() + shift, size)
        };
        let place = tries
            .map(kept_in_bounds)
            .find(|rect| near.iter().all(|&other| !meet(other, rect.inflate(-0.25))))?;
        self.taken.push(place);
        Some(place)
    }

    /// The ends of a line from a label to what it is about.
    pub fn leader(label: Rect, about: Rect) -> [Vec2; 2] {
        [about.center().clamp(label.min, label.max), label.center().clamp(about.min, about.max)]
    }
}

fn meet(one: Rect, other: Rect) -> bool {
    one.min.cmple(other.max).all() && other.min.cmple(one.max).all()
}

#[cfg(test)]
mod tests {
    use bevy::math::vec2;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn no_label_covers_a_unit_or_another_label() {
        let screen = Rect::new(0.0, 0.0, 600.0, 400.0);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for crowd in 1..40 {
            let mut somewhere = || vec2(rng.random_range(0.0..600.0), rng.random_range(0.0..400.0));
            let units: Vec<_> =
                (0..crowd).map(|_| Rect::from_center_size(somewhere(), vec2(30.0, 56.0))).collect();
            let (mut layout, mut all) = (LabelLayout::new(screen, units.clone()), units.clone());
            for (&unit, size) in
                units.iter().flat_map(|unit| [(unit, (44.0, 13.0)), (unit, (80.0, 48.0))])
            {
                let Some(rect) = layout.place(size.into(), unit, Vec2::Y) else {
                    assert!(crowd > 10, "there is room for the labels of {crowd}");
                    continue;
                };
                assert!([rect.min, rect.max].iter().all(|&end| screen.inflate(0.01).contains(end)));
                assert!(all.iter().all(|&other| !meet(other, rect.inflate(-0.5))), "{crowd}");
                all.push(rect);
            }
        }
    }
}
