//! A simulation's results as one page that needs no other file and runs no script.

use std::cmp::Reverse;

use html_escape::encode_text;
use svg::{
    Node,
    node::element::{Group, Rectangle, SVG, Title},
};

use super::{
    Picture, PictureError, PictureOptions,
    scene::{DARK, LIGHT, disc, draw_map, side_colour, token, words},
};
use crate::{
    content::{Level, SideId},
    rules::{Battle, Viewer},
    sim::{MEANS_NOTE, Rows, Share, Simulation, Tally, quantile},
    storage::SceneExtras,
};

const STYLE: &str = "body{background:#141926;color:#eef1f8;font:16px/1.45 system-ui,sans-serif;max-width:900px;margin:2em auto;padding:0 1em}\
h2{margin:1.6em 0 .4em;font-size:1.2em;color:#ffd166}p{color:#a3aec6}svg{width:100%;height:auto;display:block}div{overflow-x:auto}\
table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}td,th{padding:.25em .6em;text-align:right;border-bottom:1px solid #39455f}\
td:first-child,th:first-child{text-align:left;overflow-wrap:anywhere;min-width:7em}th{color:#a3aec6;font-weight:500}";
const MUTED: &str = "#a3aec6";
/// Of every plot, in its own units.
const WIDTH: f32 = 860.0;

pub fn report_html(
    extras: &SceneExtras,
    simulation: &Simulation,
    tally: &Tally,
) -> Result<String, PictureError> {
    let level = &simulation.level;
    let paragraph = |text: &str| format!("<p>{}</p>", encode_text(text));
    let sections = [
        ("Who wins", [win_plot(level, tally).to_string(), table(&tally.outcome_table(simulation))].concat()),
        ("How long it takes", [paragraph(&tally.rounds_line()), rounds_plot(tally).to_string()].concat()),
        ("Where units fall", [paragraph("A disc's area is how often a unit of that side goes down in the cell. Rings are where units start."), falls_map(extras, level, tally)?.to_string()].concat()),
        ("Units", table(&tally.unit_table(level))),
        ("Powers and weapons", [paragraph(MEANS_NOTE), table(&tally.means_table())].concat()),
        ("Fights to look at", paragraph(&tally.examples_line(simulation))),
    ];
    let name = encode_text(&level.name);
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\"><title>{name}</title><style>{STYLE}</style>\n<h1>{name}</h1>{}\n",
        paragraph(&tally.headline(simulation))
    );
    for (title, body) in sections.iter() {
        page += &format!("<h2>{title}</h2>\n{body}\n");
    }
    Ok(page + "</html>\n")
}

fn table(rows: &Rows) -> String {
    let row = |(place, cells): (usize, &Vec<String>)| {
        let tag = if place == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>\n",
            cells
                .iter()
                .map(|cell| format!("<{tag}>{}</{tag}>", encode_text(cell)))
                .collect::<String>()
        )
    };
    format!("<div><table>{}</table></div>", rows.iter().enumerate().map(row).collect::<String>())
}

fn plot(width: f32, height: f32, label: &str) -> SVG {
    SVG::new().set("viewBox", (0.0, 0.0, width, height)).set("role", "img").set("aria-label", label)
}

fn bar((x, y): (f32, f32), (width, height): (f32, f32), colour: &str) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
        .set("fill", colour)
}

/// A bar for each outcome, with a whisker over its interval.
fn win_plot(level: &Level, tally: &Tally) -> SVG {
    const LEFT: f32 = 150.0;
    let (along, bottom) = (
        |share: f64| LEFT + share as f32 * (WIDTH - LEFT - 70.0),
        36.0 * (level.sides.len() + 1) as f32,
    );
    let mut plot = plot(WIDTH, bottom + 26.0, "The share of fights that each side wins");
    for quarter in 0..=4_u8 {
        let x = along(f64::from(quarter) / 4.0);
        plot.append(bar((x, 0.0), (1.0, bottom), "#39455f"));
        plot.append(
            words(&format!("{}%", quarter * 25), (x, bottom + 18.0), 14.0, MUTED)
                .set("text-anchor", "middle"),
        );
    }
    let sides = level
        .sides
        .iter()
        .enumerate()
        .map(|(side, name)| (name.as_str(), side_colour(SideId(side)), tally.wins[side]));
    for (row, (name, colour, count)) in
        sides.chain([("draw", MUTED.into(), tally.draws)]).enumerate()
    {
        let (y, Share { rate, low, high }) = (36.0 * row as f32 + 6.0, tally.share(count));
        plot.append(
            words(&name.chars().take(16).collect::<String>(), (LEFT - 10.0, y + 17.0), 16.0, LIGHT)
                .set("text-anchor", "end"),
        );
        plot.append(bar((LEFT, y), (along(rate) - LEFT, 24.0), &colour));
        plot.append(bar((along(low), y + 11.0), (along(high) - along(low), 2.0), LIGHT));
        plot.append(words(
            &format!("{:.1}%", rate * 100.0),
            (along(high) + 8.0, y + 17.0),
            16.0,
            LIGHT,
        ));
    }
    plot
}

fn rounds_plot(tally: &Tally) -> SVG {
    const HEIGHT: f32 = 150.0;
    let (last, most) =
        (quantile(&tally.rounds, 100).max(10), tally.rounds.values().copied().max().unwrap_or(1));
    let (width, mut plot) =
        (WIDTH / last as f32, plot(WIDTH, HEIGHT + 42.0, "How many fights end in each round"));
    for (&round, &count) in &tally.rounds {
        let (x, height, percent) = (
            width * (round as f32 - 1.0),
            HEIGHT * count as f32 / most as f32,
            tally.mean(count) * 100.0,
        );
        plot.append(
            bar((x + width * 0.08, 20.0 + HEIGHT - height), (width * 0.84, height), "#c09bff")
                .add(Title::new(format!("Round {round}: {percent:.1}%"))),
        );
        if (width > 34.0 && percent >= 1.0) || count == most {
            plot.append(
                words(
                    &format!("{percent:.0}%"),
                    (x + width / 2.0, 15.0 + HEIGHT - height),
                    13.0,
                    LIGHT,
                )
                .set("text-anchor", "middle"),
            );
        }
    }
    for round in (1..=last).step_by(last.div_ceil(25) as usize) {
        plot.append(
            words(&round.to_string(), (width * (round as f32 - 0.5), HEIGHT + 38.0), 14.0, MUTED)
                .set("text-anchor", "middle"),
        );
    }
    plot
}

fn falls_map(extras: &SceneExtras, level: &Level, tally: &Tally) -> Result<SVG, PictureError> {
    let (mut board, most) = (Group::new(), tally.falls.values().copied().max().unwrap_or(1));
    let battle = Battle::unstarted(level);
    let view = battle.view(Viewer::All);
    draw_map(&mut board, &Picture::new(extras, &view, None, PictureOptions::default())?)?;
    let mut falls: Vec<_> = tally.falls.iter().collect();
    // The larger go underneath.
    falls.sort_by_key(|&(_, count)| Reverse(count));
    for (&(cell, side), &count) in falls {
        let fall =
            disc(cell.centre(), 0.5 * (count as f32 / most as f32).sqrt(), &side_colour(side))
                .set("stroke", DARK)
                .set("stroke-width", 0.015);
        board.append(fall.add(Title::new(format!("{cell}: {count} of {}", level.sides[side.0]))));
    }
    for unit in &level.units {
        let ring = |colour: &str, width: f64| {
            token(unit.size.at(unit.at), 0.12, "none")
                .set("stroke", colour)
                .set("stroke-width", width)
        };
        // A dark edge sets the ring off from a disc of its own colour.
        board.append(ring(DARK, 0.12));
        board.append(ring(&side_colour(unit.side), 0.06).add(Title::new(unit.name.as_str())));
    }
    Ok(plot(level.map.width() as f32, level.map.height() as f32, "The map, with where units fall")
        .add(board))
}
