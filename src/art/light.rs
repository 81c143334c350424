//! Pools of lamplight, and the dark between them. They are only a look: sight is a rule of its own.

use bevy::math::{Rect, Vec2, Vec3, vec2, vec3};
use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

use super::{FloorPlan, cell_under, centre, corner, floor_plan::passes_near, noise, palette};
use crate::grid::{Cell, Terrain};

/// Pixels along a cell. They are stretched smooth.
pub const LIGHT_DETAIL: u32 = 3;
/// With fewer pixels to a cell than this, pools of light would be only noise.
pub const LEAST_LIT_SCALE: f32 = 20.0;
/// In cells.
const REACH: f32 = 3.2;
/// There is a ceiling lamp somewhere in each square of this side.
const SPACING: i32 = 7;
const DEEPEST_SHADE: f32 = 0.4;
const BRIGHTEST_GLOW: f32 = 0.1;

/// What to lay over a part of the map, with a border of one pixel so that parts join smoothly.
pub fn light(plan: &FloorPlan) -> Pixmap {
    let (detail, first) = (LIGHT_DETAIL as f32, corner(plan.part.first));
    let size = ((corner(plan.part.last) + 1.0 - first) * detail + 2.0).as_uvec2();
    let mut brightness = vec![0.0; size.element_product() as usize];
    for lamp in FloorPlan::with_margin(plan.part).cells().filter_map(|cell| lamp_at(plan, cell)) {
        let reach = Rect::from_center_half_size(lamp, Vec2::splat(REACH));
        let is_near = |ends: &[Vec2; 2]| passes_near(*ends, reach);
        let walls: Vec<[Vec2; 2]> = plan.thin_walls.iter().copied().filter(is_near).collect();
        let [from, to] = [-REACH, REACH]
            .map(|reach| ((lamp + reach - first) * detail + 2.0).as_uvec2().min(size));
        for (x, y) in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y))) {
            let point = first + (vec2(x as f32, y as f32) - 0.5) / detail;
            brightness[(y * size.x + x) as usize] += lit_by(plan, &walls, lamp, point);
        }
    }
    let colours = palette::theme(plan.theme);
    let mut pixels = Pixmap::new(size.x, size.y).expect("a part has cells");
    for (pixel, brightness) in pixels.pixels_mut().iter_mut().zip(brightness) {
        let brightness = f32::min(brightness, 1.0);
        let (shade, glow) =
            (DEEPEST_SHADE * (1.0 - brightness), BRIGHTEST_GLOW * brightness.powi(2));
        let [red, green, blue] = (rgb(colours.shade) * shade + rgb(colours.lamp) * glow).to_array();
        let opacity = (255.0 * (shade + glow)).ceil() as u8;
        *pixel = PremultipliedColorU8::from_rgba(red as u8, green as u8, blue as u8, opacity)
            .expect("no colour is over 255");
    }
    pixels
}

fn rgb(colour: u32) -> Vec3 {
    let [_, red, green, blue] = colour.to_be_bytes().map(f32::from);
    vec3(red, green, blue)
}

fn lamp_at(plan: &FloorPlan, cell: Cell) -> Option<Vec2> {
    if plan.has_lamp(cell) {
        return Some(centre(cell) + vec2(0.0, 0.55));
    }
    let square = Cell::new(cell.x.div_euclid(SPACING), cell.y.div_euclid(SPACING));
    let offset = |salt: u8| 2 + (noise(square, salt) * 4.0) as i32;
    let is_its_place =
        cell == Cell::new(square.x * SPACING + offset(3), square.y * SPACING + offset(4));
    let is_open = |terrain: Terrain| !terrain.is_solid() && terrain != Terrain::Darkness;
    (is_its_place && plan.at(cell).is_some_and(is_open)).then(|| centre(cell))
}

fn lit_by(plan: &FloorPlan, walls: &[[Vec2; 2]], lamp: Vec2, point: Vec2) -> f32 {
    let (distance, own) = (lamp.distance(point), cell_under(point));
    let is_shaded = || {
        let steps = (distance * 3.0) as u8;
        let way =
            (1..steps).map(|step| cell_under(lamp.lerp(point, f32::from(step) / f32::from(steps))));
        walls.iter().any(|&ends| crosses([lamp, point], ends))
            || way
                .filter(|&cell| cell != own)
                .any(|cell| plan.at(cell).is_some_and(Terrain::stops_lines))
    };
    if distance >= REACH || plan.at(own) == Some(Terrain::Darkness) || is_shaded() {
        return 0.0;
    }
    // Nearly even in the middle, so that it reads as a pool with an edge.
    let inside = ((1.0 - distance / REACH) * 1.45).min(1.0);
    inside * inside * (3.0 - 2.0 * inside)
}

fn crosses(one: [Vec2; 2], other: [Vec2; 2]) -> bool {
    let parts = |[from, to]: [Vec2; 2], [left, right]: [Vec2; 2]| {
        (to - from).perp_dot(left - from) * (to - from).perp_dot(right - from) < 0.0
    };
    parts(one, other) && parts(other, one)
}
