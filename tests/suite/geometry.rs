//! Shapes, cover and lines: known counts, symmetries, and fast routines against brute force.

use std::collections::BTreeSet;

use mindfield::grid::{
    Area, Cell, ConeRule, Cover, DistanceRule, Footing, GridRules, Length, Map, Point, Search,
    Segment, Shape, Size, Spot, Terrain, Wall, WallKind,
};
use proptest::{collection::vec, prelude::*, sample::select};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::support::{level, seeded};

const SIZE: i32 = 8;
const CELL: i64 = Point::PER_CELL;

fn open_map(distance: DistanceRule, cone: ConeRule) -> Map {
    Map::new(
        GridRules { cell: Length::feet(5), distance, cone },
        20,
        vec![Terrain::Floor; 400],
        Vec::new(),
    )
}

fn cell(x: i32, y: i32) -> Spot {
    Spot::Cell(Cell::new(x, y))
}

fn affected(map: &Map, shape: Shape, from: Spot, at: Spot) -> Vec<(i32, i32)> {
    map.area(shape, from, at).unwrap().affected().map(Into::into).collect()
}

#[test]
fn bursts_from_a_corner_cover_the_known_counts() {
    let corner = Spot::Corner(Cell::new(10, 10));
    for (rule, counts) in [
        (DistanceRule::Alternating, [4, 12, 24, 44, 96]),
        (DistanceRule::Exact, [4, 12, 32, 52, 112]),
        (DistanceRule::Equal, [4, 16, 36, 64, 144]),
    ] {
        let map = open_map(rule, ConeRule::Quarter);
        let count =
            |feet: i64| affected(&map, Shape::Burst(Length::feet(feet)), corner, corner).len();
        assert_eq!([5, 10, 15, 20, 30].map(count), counts, "{rule:?}");
    }
}

#[test]
fn both_cones_include_their_edges_and_leave_out_their_start() {
    let cone = |rule| {
        affected(
            &open_map(DistanceRule::Equal, rule),
            Shape::Cone(Length::feet(10), None),
            cell(5, 5),
            cell(9, 5),
        )
    };
    assert_eq!(cone(ConeRule::Narrow), [(7, 4), (6, 5), (7, 5), (7, 6)]);
    assert_eq!(
        cone(ConeRule::Quarter),
        [(7, 3), (6, 4), (7, 4), (6, 5), (7, 5), (6, 6), (7, 6), (7, 7)]
    );
}

#[test]
fn a_line_takes_the_cells_whose_insides_it_crosses() {
    let map = open_map(DistanceRule::Exact, ConeRule::Quarter);
    let line = |at| affected(&map, Shape::Line(Length::feet(15), None), cell(0, 0), at);
    assert_eq!(line(cell(1, 1)), [(1, 1), (2, 2)]);
    assert_eq!(line(cell(2, 1)), [(1, 0), (1, 1), (2, 1)]);
}

#[test]
fn each_count_of_blocked_lines_gives_its_cover() {
    // A wall rises just in front of the target, at a slant so that it hides one point at a time.
    let cover = |wall: &str| {
        let map =
            level(&format!(r#"(map: ["......", "......", "......"], walls: [[{wall}]])"#)).map;
        map.wall_cover_from(Cell::new(0, 1).centre(), Cell::new(5, 1))
    };
    assert_eq!(cover("(5, 0), (5, 1.2)"), Cover::None);
    assert_eq!(cover("(5, 0), (5, 1.28)"), Cover::Half);
    assert_eq!(cover("(5, 0), (5, 1.5)"), Cover::Half);
    assert_eq!(cover("(5, 0), (5, 1.72)"), Cover::ThreeQuarters);
    assert_eq!(cover("(5, 0), (5, 1.8)"), Cover::Total);
}

#[test]
fn a_wall_cut_corner_of_a_cell_gives_no_view_past_the_wall() {
    let map = level(r#"(map: ["...", "...", "..."], walls: [[(0, 2.8), (2.8, 0)]])"#).map;
    assert_eq!(map.wall_cover(Cell::new(0, 0), Cell::new(1, 1)), Cover::Total);
}

#[test]
fn darkness_hides_a_unit_and_smoke_all_behind_it() {
    let map = level(r#"(map: ["..:.*.."])"#).map;
    let sees = |from: i32, to: i32| map.sees_occupant(Cell::new(from, 0), Cell::new(to, 0));
    assert_eq!([sees(0, 2), sees(1, 2), sees(2, 0), sees(0, 3)], [false, true, true, true]);
    assert_eq!([sees(3, 4), sees(3, 5), sees(6, 4)], [true, false, false]);
}

/// One of the eight ways to turn and mirror a square map.
#[derive(Clone, Copy, Debug)]
struct Symmetry(u8);

impl Symmetry {
    fn point(self, Point { x, y }: Point) -> Point {
        let flip =
            |at: i64, bit: u8| if self.0 & bit == 0 { at } else { i64::from(SIZE) * CELL - at };
        let (x, y) = (flip(x, 1), flip(y, 2));
        if self.0 & 4 == 0 { Point { x, y } } else { Point { x: y, y: x } }
    }

    fn cell(self, cell: Cell) -> Cell {
        self.point(cell.centre()).cell()
    }

    fn spot(self, spot: Spot) -> Spot {
        match spot {
            Spot::Cell(cell) => Spot::Cell(self.cell(cell)),
            Spot::Corner(_) => Spot::Corner(self.point(spot.point()).cell()),
        }
    }

    fn map(self, map: &Map) -> Map {
        let mut terrain = vec![Terrain::Floor; (SIZE * SIZE) as usize];
        for cell in map.cells() {
            let moved = self.cell(cell);
            terrain[(moved.y * SIZE + moved.x) as usize] = map.terrain(cell).unwrap();
        }
        let turn = |wall: &Wall| Wall {
            segment: Segment::new(self.point(wall.segment.from), self.point(wall.segment.to)),
            ..*wall
        };
        Map::new(map.grid, SIZE as usize, terrain, map.walls().iter().map(turn).collect())
    }
}

/// Quarter cells, so that walls often run exactly through corners, centres and sample points.
fn points() -> impl Strategy<Value = Point> {
    let along = || (0..=i64::from(SIZE) * 4).prop_map(|quarters| quarters * CELL / 4);
    (along(), along()).prop_map(|(x, y)| Point { x, y })
}

fn segments() -> impl Strategy<Value = Segment> {
    (points(), points()).prop_map(|(from, to)| Segment::new(from, to))
}

fn cells() -> impl Strategy<Value = Cell> {
    (0..SIZE, 0..SIZE).prop_map(Cell::from)
}

fn spots() -> impl Strategy<Value = Spot> {
    prop_oneof![
        cells().prop_map(Spot::Cell),
        (0..=SIZE, 0..=SIZE).prop_map(|at| Spot::Corner(at.into()))
    ]
}

fn maps() -> impl Strategy<Value = Map> {
    let terrain = prop_oneof![4 => Just(Terrain::Floor), 1 => select(&Terrain::ALL[..])];
    let kind = select(
        &[
            WallKind::Wall,
            WallKind::Wall,
            WallKind::Window,
            WallKind::ClosedDoor,
            WallKind::OpenDoor,
        ][..],
    );
    let wall = (segments(), kind).prop_map(|(segment, kind)| Wall {
        segment,
        kind,
        glazed: false,
        secret: false,
    });
    let distance =
        select(&[DistanceRule::Exact, DistanceRule::Alternating, DistanceRule::Equal][..]);
    let cone = select(&[ConeRule::Quarter, ConeRule::Narrow][..]);
    (vec(terrain, (SIZE * SIZE) as usize), vec(wall, 0..4), distance, cone).prop_map(
        |(terrain, walls, distance, cone)| {
            Map::new(
                GridRules { distance, cone, ..GridRules::default() },
                SIZE as usize,
                terrain,
                walls,
            )
        },
    )
}

fn shapes() -> impl Strategy<Value = Shape> {
    let kinds: [fn(Length) -> Shape; 10] = [
        Shape::Burst,
        Shape::Dome,
        Shape::Square,
        Shape::Run,
        |size| Shape::Ring(size.half(), size),
        |size| Shape::Cone(size, None),
        |size| Shape::Cone(size, "60".parse().ok()),
        |size| Shape::Cone(size, "270".parse().ok()),
        |size| Shape::Line(size, None),
        |size| Shape::Line(size, Some(size.half())),
    ];
    (select(kinds.to_vec()), 0..20_i64).prop_map(|(kind, feet)| kind(Length::feet(feet)))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_is_looked_up_is_what_is_traced_as_doors_and_ice_change(mut map in maps(), from in cells(), iced in cells()) {
        let untouched = map.clone();
        for stage in 0..3 {
            for to in map.cells().chain(map.cells()) {
                let lines = map.lines(from);
                prop_assert_eq!(
                    (lines.cover_of(to), lines.cover_from(to), lines.cover_from_centre(to), lines.sees(to)),
                    (cover_line_by_line(&map, from, to), cover_line_by_line(&map, to, from), map.wall_cover_from(from.centre(), to), sees_line_by_line(&map, from, to))
                );
            }
            map.set_ice(iced, stage == 0);
            map.doors().collect::<Vec<_>>().into_iter().for_each(|door| map.set_door(door, stage == 1));
        }
        prop_assert!(untouched.cells().all(|to| untouched.wall_cover(from, to) == untouched.trace_wall_cover(from, to)));
    }

    #[test]
    fn a_line_passes_through_the_cells_that_it_crosses(from in spots(), target in cells(), cell in cells()) {
        let crossed = Segment::new(from.point(), target.centre()).crossed_cells().any(|crossed| crossed == cell);
        prop_assert_eq!(from.passes_through(target, cell), crossed && cell != target && from != cell.into());
    }

    #[test]
    fn total_cover_is_mutual(map in maps(), from in cells()) {
        for to in map.cells() {
            prop_assert_eq!(map.wall_cover(from, to) == Cover::Total, map.wall_cover(to, from) == Cover::Total);
        }
    }

    #[test]
    fn cover_and_steps_are_the_same_turned_or_mirrored(map in maps(), from in cells(), turn in (1..8_u8).prop_map(Symmetry)) {
        let turned = turn.map(&map);
        let measure = |map: &Map, from: Cell, to: Cell| {
            let steps = from.steps_to(to) == 1 && map.lets_walk(from, to);
            (map.wall_cover(from, to), map.has_obstacle_between(from.into(), to), map.sees_cell(from, to), steps)
        };
        for to in map.cells() {
            prop_assert_eq!(measure(&map, from, to), measure(&turned, turn.cell(from), turn.cell(to)));
        }
    }

    #[test]
    fn areas_are_the_same_turned_or_mirrored(map in maps(), shape in shapes(), from in spots(), at in spots()) {
        let outline = |area: Area, turn: Symmetry| {
            let cells: BTreeSet<_> = area.cells.iter().map(|&(cell, cover)| (turn.cell(cell), cover)).collect();
            let blocked: BTreeSet<_> = area.blocked.iter().map(|&cell| turn.cell(cell)).collect();
            (turn.spot(area.origin), cells, blocked)
        };
        for turn in (1..8).map(Symmetry) {
            let turned = turn.map(&map).area(shape, turn.spot(from), turn.spot(at));
            prop_assert_eq!(map.area(shape, from, at).map(|area| outline(area, turn)), turned.map(|area| outline(area, Symmetry(0))));
        }
    }

    #[test]
    fn a_line_is_blocked_exactly_when_it_touches_a_wall(map in maps(), line in segments()) {
        let inside = |cell: Cell| (line.from.x - cell.centre().x).abs().max((line.from.y - cell.centre().y).abs()) <= CELL / 2;
        let mut solid = map.cells().filter(|&cell| map.terrain(cell).unwrap().stops_lines());
        let touches = solid.any(|cell| inside(cell) || Segment::edges_of(cell).iter().any(|&edge| line.touches(edge)))
            || map.walls().iter().any(|wall| wall.kind.terrain().stops_lines() && line.touches(wall.segment));
        prop_assert_eq!(map.blocks(line.from, line.to), touches);
    }

    #[test]
    fn crossed_cells_are_those_found_by_creeping_along(line in segments().prop_filter("a point", |line| line.from != line.to)) {
        // Crossings are at least 1/1024 of the line apart, so these steps skip no cell.
        let crept = (0..4096).map(|step: i64| {
            let along = |from: i64, to: i64| from + (to - from) * (2 * step + 1) / 8192;
            Point { x: along(line.from.x, line.to.x), y: along(line.from.y, line.to.y) }
        });
        let mut expected: Vec<Cell> = crept.filter(|point| point.x % CELL != 0 && point.y % CELL != 0).map(Point::cell).collect();
        expected.dedup();
        prop_assert_eq!(line.crossed_cells().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn no_step_shortens_a_shortest_walk(map in maps(), from in cells()) {
        let footing = |from, to| if map.lets_walk(from, to) { Footing::Open { harm: 0 } } else { Footing::Barred };
        let routes = map.routes(Search { starts: &[from], ..Search::default() }, footing);
        for &cell in routes.reached() {
            for next in cell.neighbours().filter(|&next| map.lets_walk(cell, next)) {
                let through = map.after_step(routes.travel_to(cell).unwrap(), cell.into(), next, false);
                prop_assert!(map.grid.millicells(routes.travel_to(next).unwrap()) <= map.grid.millicells(through));
            }
        }
    }
}

fn cover_line_by_line(map: &Map, from: Cell, to: Cell) -> Cover {
    map.samples(from).map(|eye| map.wall_cover_from(eye, to)).into_iter().min().unwrap()
}

fn sees_line_by_line(map: &Map, from: Cell, to: Cell) -> bool {
    let is_smoky = |line: Segment| {
        !from.touches(to)
            && line.crossed_cells().any(|cell| map.terrain(cell) == Some(Terrain::Smoke))
    };
    map.samples(from).into_iter().any(|eye| {
        map.samples(to)
            .into_iter()
            .any(|end| !map.blocks(eye, end) && !is_smoky(Segment::new(eye, end)))
    })
}

#[test]
fn long_lines_traced_together_are_as_traced_one_by_one() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let terrain = (0..200 * 200)
        .map(|_| if rng.random_ratio(1, 150) { Terrain::Wall } else { Terrain::Floor })
        .collect();
    let (map, mut covers) =
        (Map::new(GridRules::default(), 200, terrain, Vec::new()), BTreeSet::new());
    for _ in 0..5_000 {
        let [from, to] =
            [(); 2].map(|()| Cell::new(rng.random_range(0..200), rng.random_range(0..200)));
        assert_eq!(
            map.trace_wall_cover(from, to),
            cover_line_by_line(&map, from, to),
            "{from} to {to}"
        );
        covers.insert(map.trace_wall_cover(from, to));
    }
    assert_eq!(covers.len(), 4);
}

#[test]
fn a_large_body_at_the_greatest_coordinates_does_not_wrap_round() {
    let far = Cell::new(i32::MAX, i32::MAX - 1);
    let body = Size::square(3).at(far);
    assert!(body.holds(far));
    assert_eq!((body.nearest_to(Cell::new(0, 0)), body.middle_cell()), (far, far));
}
