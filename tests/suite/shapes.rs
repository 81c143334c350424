//! Rings, squares, wide lines and cones of any angle, against the same shapes worked out in floats.

use std::collections::BTreeSet;

use mindfield::grid::{Angle, Cell, DistanceRule, GridRules, Length, Map, Shape, Spot, Terrain};
use proptest::{prelude::*, sample::select};

use crate::support::seeded;

const SIZE: i32 = 17;
/// In cells or radians. A centre this near an edge is on it.
const HAIR: f64 = 1e-9;

fn open_map(distance: DistanceRule) -> Map {
    let rules = GridRules { cell: Length::feet(5), distance, ..GridRules::default() };
    Map::new(rules, SIZE as usize, vec![Terrain::Floor; (SIZE * SIZE) as usize], Vec::new())
}

fn cells_of(map: &Map, shape: Shape, from: Spot, at: Spot) -> BTreeSet<Cell> {
    map.area(shape, from, at).unwrap().affected().collect()
}

fn spots() -> impl Strategy<Value = Spot> {
    (0..SIZE, 0..SIZE, any::<bool>()).prop_map(|(x, y, is_corner)| {
        if is_corner { Spot::Corner(Cell::new(x, y)) } else { Cell::new(x, y).into() }
    })
}

fn rules() -> impl Strategy<Value = DistanceRule> {
    select(&[DistanceRule::Exact, DistanceRule::Alternating, DistanceRule::Equal][..])
}

/// Half of them have edges that run through the centres of cells.
fn hundredths_of_degrees() -> impl Strategy<Value = i64> {
    prop_oneof![1..=36_000_i64, (1..=12_i64).prop_map(|twelfths| twelfths * 3000)]
}

/// The cells whose centres pass `test`, which is given the way to each from `origin`, in cells.
fn cells_where(map: &Map, origin: Spot, test: impl Fn(f64, f64) -> bool) -> BTreeSet<Cell> {
    let passes = |&cell: &Cell| {
        let (dx, dy) = origin.offset_to(cell.into());
        test(dx as f64 / 2.0, dy as f64 / 2.0)
    };
    map.cells().filter(passes).collect()
}

/// As the manual gives it. From a corner, a rule that counts steps counts to the cell's far corner.
fn distance(rule: DistanceRule, x: f64, y: f64) -> f64 {
    let (longer, shorter) = (x.abs().max(y.abs()).ceil(), x.abs().min(y.abs()).ceil());
    match rule {
        DistanceRule::Exact => x.hypot(y),
        DistanceRule::Alternating => longer + (shorter / 2.0).floor(),
        DistanceRule::Equal => longer,
    }
}

/// How far ahead and how far aside a point is, facing from one spot to another.
fn facing(from: Spot, at: Spot, x: f64, y: f64) -> (f64, f64) {
    let (dx, dy) = from.offset_to(at);
    let (sine, cosine) = (dy as f64).atan2(dx as f64).sin_cos();
    (x * cosine + y * sine, (y * cosine - x * sine).abs())
}

fn cells_in(feet: i64) -> f64 {
    feet as f64 / 5.0
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_ring_holds_the_centres_between_its_radii(rule in rules(), at in spots(), inner in 0..30_i64, more in 0..25_i64) {
        let (map, between) = (open_map(rule), cells_in(inner) - HAIR..=cells_in(inner + more) + HAIR);
        prop_assert_eq!(
            cells_of(&map, Shape::Ring(Length::feet(inner), Length::feet(inner + more)), at, at),
            cells_where(&map, at, |x, y| between.contains(&distance(rule, x, y)))
        );
    }

    #[test]
    fn a_square_holds_the_centres_within_half_its_side(rule in rules(), at in spots(), side in 0..70_i64) {
        let map = open_map(rule);
        prop_assert_eq!(
            cells_of(&map, Shape::Square(Length::feet(side)), at, at),
            cells_where(&map, at, |x, y| x.abs().max(y.abs()) <= cells_in(side) / 2.0 + HAIR)
        );
    }

    #[test]
    fn a_cone_holds_the_centres_within_half_its_angle(rule in rules(), from in spots(), at in spots(), length in 0..70_i64, angle in hundredths_of_degrees()) {
        prop_assume!(from != at);
        let (map, half) = (open_map(rule), (angle as f64 / 200.0).to_radians());
        let inside = |x: f64, y: f64| {
            let (ahead, aside) = facing(from, at, x, y);
            (x, y) != (0.0, 0.0) && aside.atan2(ahead) <= half + HAIR && distance(rule, x, y) <= cells_in(length) + HAIR
        };
        let cone = Shape::Cone(Length::feet(length), Angle::of(angle, 100).ok());
        prop_assert_eq!(cells_of(&map, cone, from, at), cells_where(&map, from, inside));
    }

    #[test]
    fn a_wide_line_holds_the_centres_in_its_rectangle(rule in rules(), from in spots(), at in spots(), length in 0..70_i64, width in 1..40_i64) {
        prop_assume!(from != at);
        let (map, (dx, dy)) = (open_map(rule), from.offset_to(at));
        // An even number of steps each way is measured with no rounding.
        let (far_x, far_y) = (2.0 * dx as f64, 2.0 * dy as f64);
        let end = cells_in(length) * far_x.hypot(far_y) / distance(rule, far_x, far_y);
        let inside = |x: f64, y: f64| {
            let (ahead, aside) = facing(from, at, x, y);
            (x, y) != (0.0, 0.0) && (-HAIR..=end + HAIR).contains(&ahead) && aside <= cells_in(width) / 2.0 + HAIR
        };
        let line = Shape::Line(Length::feet(length), Some(Length::feet(width)));
        prop_assert_eq!(cells_of(&map, line, from, at), cells_where(&map, from, inside));
    }

    #[test]
    fn asking_of_each_cell_gives_the_thin_line_or_the_wall_that_is_laid(rule in rules(), from in spots(), at in spots(), feet in 0..70_i64) {
        let map = open_map(rule);
        for shape in [Shape::Line(Length::feet(feet), None), Shape::Run(Length::feet(feet))] {
            let Ok(area) = map.area(shape, from, at) else { continue };
            let held = map.cells().filter(|&cell| map.grid.shape_holds(shape, (from, at), cell));
            prop_assert_eq!(BTreeSet::from_iter(area.affected()), held.collect::<BTreeSet<_>>(), "{}", shape);
        }
    }

    #[test]
    fn a_cone_is_round(angle in hundredths_of_degrees(), way in (-9..9_i64, 1..9_i64, -4..4), point in (-9..9_i64, 1..9_i64, -4..4)) {
        // In yards, where half a cell is 2.5 ft.
        let [aim, offset] = [way, point].map(|(x, y, up)| [x as f64 * 2.5 / 3.0, y as f64 * 2.5 / 3.0, f64::from(up)]);
        let dot = |one: [f64; 3], other: [f64; 3]| one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
        let cosine = dot(aim, offset) / (dot(aim, aim) * dot(offset, offset)).sqrt();
        let [way, point] = [way, point].map(|(x, y, up)| ((x, y), up));
        prop_assert_eq!(
            open_map(DistanceRule::Exact).grid.in_round_cone(Angle::of(angle, 100).ok(), way, point),
            cosine >= (angle as f64 / 200.0).to_radians().cos() - 1e-12
        );
    }
}

#[test]
fn a_cone_of_90_degrees_is_the_quarter_cone_at_every_aim() {
    let (map, from) = (open_map(DistanceRule::Exact), Spot::Cell(Cell::new(8, 8)));
    for at in map.cells().map(Spot::Corner) {
        let [own, usual] = ["90".parse().ok(), None]
            .map(|angle| cells_of(&map, Shape::Cone(Length::feet(40), angle), from, at));
        assert_eq!(own, usual, "{at}");
    }
}

#[test]
fn an_angle_reads_back_as_it_was_written() {
    for text in ["0.01", "53.13", "60", "359.99", "360"] {
        assert_eq!(text.parse::<Angle>().unwrap().to_string(), text);
    }
    assert_eq!("60°".parse::<Angle>(), "60".parse());
    for text in ["0", "-5", "360.01", "wide", "", "1e99"] {
        assert!(text.parse::<Angle>().is_err(), "{text}");
    }
}
