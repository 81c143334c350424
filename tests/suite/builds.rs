//! Random levels: a cluttered map, and units of random builds.

use std::fmt::Write;

use mindfield::{
    content::{Level, Library, Psi, SheetValue, Stat, Talent, WrittenUnit, shipped_units},
    editor::LibraryPiece,
    grid::Cell,
    rules::{Overrule, ThingId, View},
};
use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use crate::support::level;

const WIDTH: usize = 10;
const HEIGHT: usize = 7;

pub fn random_level(rng: &mut impl Rng) -> Level {
    level(&random_level_text(rng))
}

pub fn random_level_text(rng: &mut impl Rng) -> String {
    let letters: Vec<char> = ".".repeat(45).chars().chain("##$+/=oo__~*:".chars()).collect();
    let mut terrain: Vec<char> =
        (0..WIDTH * HEIGHT).map(|_| *letters.choose(rng).unwrap()).collect();
    let mut places: Vec<usize> = (0..terrain.len()).collect();
    places.shuffle(rng);
    let mut units = String::new();
    for (index, &place) in places.iter().take(rng.random_range(3..=7)).enumerate() {
        terrain[place] = '.';
        let (side, x, y) =
            (["blue", "red", "blue", "red", "green"][index % 5], place % WIDTH, place / WIDTH);
        writeln!(
            units,
            r#"(id: "u{index}", side: "{side}", at: ({x}, {y}), {}),"#,
            random_build(rng)
        )
        .unwrap();
    }
    let mut spot = |index: usize| {
        terrain[places[index]] = '.';
        format!("({}, {})", places[index] % WIDTH, places[index] / WIDTH)
    };
    let props = format!(
        r#"(id: "jar", at: {}, weight: "1 lb"), (id: "cart", at: {}, weight: "400 lb", speed: "{} ft", towards: (99, 40))"#,
        spot(10),
        spot(11),
        rng.random_range(0..30)
    );
    let (item, lever) = (spot(12), spot(13));
    let rows: Vec<String> = terrain.chunks(WIDTH).map(String::from_iter).collect();
    // Ends off the half cells keep a wall from running through anyone.
    let mut point =
        || format!("({}.01, {}.13)", rng.random_range(0..WIDTH), rng.random_range(0..HEIGHT));
    let (wall, x) = (format!("[{}, (5.07, 3.02)]", point()), rng.random_range(1..WIDTH));
    let distance = ["Exact", "Alternating", "Equal"].choose(rng).unwrap();
    let cell = ["1 yd", "5 ft", "1 m"].choose(rng).unwrap();
    format!(
        r#"(grid: (cell: "{cell}", distance: {distance}), map: {rows:?}, walls: [{wall}],
            doors: [(from: ({x}, 1), to: ({x}, 2))], locks: [(door: ({x}, 1))], levers: [(at: {lever}, doors: [({x}, 1)])],
            props: [{props}], items: [(item: "grenade", at: {item})], units: [{units}])"#
    )
}

pub fn random_build(rng: &mut impl Rng) -> String {
    let library = Library::shipped();
    let score = rng.random_range(1..=4);
    let (disciplines, skills): (Vec<_>, Vec<_>) =
        library.powers().iter().partition(|power| power.discipline.is_some());
    let powers: Vec<_> = skills.sample(rng, 6).collect();
    let manifested: Vec<&str> = disciplines.sample(rng, 7).map(|power| power.id.as_str()).collect();
    let mut talents: Vec<String> = powers
        .iter()
        .map(|power| format!("{:?}: {score}", power.talent.unwrap_or(Talent::Telek)))
        .collect();
    talents.sort();
    talents.dedup();
    let skills: Vec<String> =
        powers.iter().map(|power| format!("{:?}: {score}", power.id)).collect();
    let weapon = ["", r#"weapon: (damage: "2d6", range: "12 yd"),"#, r#"weapon: (damage: "1d8"),"#]
        .choose(rng)
        .unwrap();
    let items = ["", "", r#""medkit""#, r#""grenade", "gas_bomb""#].choose(rng).unwrap();
    let condition = [
        "",
        "",
        "",
        "",
        "",
        "Bleeding",
        "Stunned",
        "Staggered",
        "Poisoned",
        "Confused",
        "Frightened",
        "Distracted",
    ]
    .choose(rng)
    .unwrap();
    let psi = match rng.random_ratio(2, 5) {
        true => format!("Adept(limit: {}, pool: 20, powers: {:?})", score + 1, &manifested[1..]),
        false => {
            format!("Psion(talents: {{{}}}, skills: {{{}}})", talents.join(", "), skills.join(", "))
        }
    };
    format!(
        "hp: {}, armor: {}, stats: {{WIL: {}}}, is: [{condition}], items: [{items}], {weapon} innate: {{{:?}: 1}}, psi: {psi}",
        rng.random_range(6..=30),
        rng.random_range(0..=2),
        rng.random_range(0..=5),
        manifested[0]
    )
}

/// It may well be refused.
pub fn random_overrule(view: &View, rng: &mut impl Rng) -> Overrule {
    let (unit, condition) = (
        view.units.choose(rng).unwrap().id,
        *Vec::from_iter(view.library().conditions()).choose(rng).unwrap(),
    );
    let cell = Cell::new(rng.random_range(-1..=WIDTH as i32), rng.random_range(0..HEIGHT as i32));
    let mut order = view.turn.order.clone();
    order.shuffle(rng);
    match rng.random_range(0..20) {
        0 => Overrule::Hp(unit, rng.random_range(-1..4)),
        1 => Overrule::Psi(unit, Psi::points(rng.random_range(0..30))),
        2 => Overrule::Afflict(unit, condition),
        3 => Overrule::Cure(
            unit,
            view.unit(unit).traits.conditions.iter().last().unwrap_or(condition),
        ),
        4 => Overrule::Place(unit, cell),
        5 => view
            .lasting
            .choose(rng)
            .map_or(Overrule::RefundTurn, |lasting| Overrule::End(lasting.id())),
        6 => Overrule::BreakFocus(unit),
        7 => Overrule::Order(order),
        8 => Overrule::GiveTurn(unit),
        9 => Overrule::RefundTurn,
        10 => Overrule::Door(view.map.doors().last().unwrap(), rng.random()),
        11 => Overrule::Initiative(unit, rng.random_range(-2..25)),
        12 => Overrule::RollInitiative(order.split_off(order.len() / 2)),
        13 => Overrule::MoveInOrder(unit, rng.random_range(0..=order.len())),
        14 => {
            let value = rng.random_range(-1..9);
            let values = [
                SheetValue::Stat(*Stat::ALL.choose(rng).unwrap(), value),
                SheetValue::FullHp(value * 4),
                SheetValue::Armor(value),
            ];
            Overrule::Sheet(unit, *values.choose(rng).unwrap())
        }
        15 => [Overrule::Kill, Overrule::Remove].choose(rng).unwrap()(unit),
        16 => Overrule::Marker(unit, "\"on\" fire \\ é".into(), rng.random()),
        17 => Overrule::PlaceThing(ThingId(rng.random_range(0..=view.things.len())), cell),
        kind => {
            let stock = LibraryPiece::Unit(Some(shipped_units().choose(rng).unwrap().0.clone()));
            let side = if kind == 18 { "red".into() } else { format!("side {}", view.units.len()) };
            let unit = stock.unit(side, cell, |id| view.unit_called(id).is_some()).unwrap();
            let arrival = if kind == 18 { Overrule::Reinforce } else { Overrule::NewSide };
            arrival(Box::new(WrittenUnit { items: Some(vec!["grenade".into()]), ..unit }))
        }
    }
}
