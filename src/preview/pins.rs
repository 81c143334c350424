//! Where a pinned area is now, and making one follow a unit.

use super::Probe;
use crate::{
    content::Pin,
    grid::{Cell, Footprint, Spot},
    rules::{UnitView, View},
};

/// Whether a spot is in a body, or on its edge.
fn is_on(body: Footprint, spot: Spot) -> bool {
    let (dx, dy) = spot.offset_to(body.nearest_to(spot.point().cell()).into());
    dx.abs().max(dy.abs()) <= 1
}

impl Probe {
    /// If the pin follows a unit, its points are still relative to that unit.
    pub fn as_written(pin: &Pin) -> Self {
        let &Pin { template, from, at, to, height, .. } = pin;
        Self { template, from, at, to, height }
    }

    /// `None` for a pin that follows a unit that is out of the viewer's sight, or that has carried it off the map.
    pub fn of_pin(view: &View, pin: &Pin) -> Option<Self> {
        let (probe, &Pin { template, to, height, .. }) = (Self::as_written(pin), pin);
        let Some(id) = &pin.unit else { return Some(probe) };
        let unit = view.unit_called(id).filter(|unit| unit.is_seen())?;
        let Cell { x, y } = unit.footprint()?.middle_cell();
        let probe = Self { height: Some(unit.height + height.unwrap_or(0)), ..probe.shifted(x, y) };
        let is_placed = template.shape(view.library()).is_centred() || to.is_some();
        let mut starts = probe.from.into_iter().chain(is_placed.then_some(probe.at));
        starts.all(|spot| view.map.holds(spot)).then_some(probe)
    }

    /// `pin` with this area, following no unit.
    pub fn pinned(self, pin: Pin) -> Pin {
        let Self { template, from, at, to, height } = self;
        Pin { template, from, at, to, height, unit: None, ..pin }
    }

    /// As [`Self::pinned`], but following `unit`. A centred area goes around it, a cone or a line comes
    /// from it, and a wall keeps its distance. `None` for a unit off the map.
    pub fn pinned_to(self, view: &View, unit: &UnitView, pin: Pin) -> Option<Pin> {
        let (body, shape) = (unit.footprint()?, self.template.shape(view.library()));
        let middle = body.middle_cell();
        let probe = match self.from {
            _ if shape.is_centred() => Self {
                from: self.from.filter(|&from| is_on(body, from)),
                at: if is_on(body, self.at) { self.at } else { middle.into() },
                ..self
            },
            Some(from) if shape.starts_at_caster() && !is_on(body, from) => {
                let Cell { x, y } = from.point().cell();
                Self { from: Some(middle.into()), ..self.shifted(middle.x - x, middle.y - y) }
            }
            _ => self,
        };
        let height = self.height.map(|height| height - unit.height).filter(|&above| above > 0);
        let pin = Self { height, ..probe.shifted(-middle.x, -middle.y) }.pinned(pin);
        Some(Pin { unit: Some(unit.identity.id.clone()), ..pin })
    }

    fn shifted(self, dx: i32, dy: i32) -> Self {
        let shift = |spot: Spot| spot.shifted(dx, dy);
        Self { from: self.from.map(shift), at: shift(self.at), to: self.to.map(shift), ..self }
    }
}
