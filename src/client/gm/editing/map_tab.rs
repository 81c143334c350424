//! Changing the map: terrain, thin walls, its size and its picture.

use bevy::math::{Vec2, vec2};
use bevy_egui::egui::{Button, Ui};

use crate::{
    art::cell_under,
    client::{
        board::{Fill, Marks},
        forms::{decimal, entry, list, note, number, row, stepper},
        gm::{
            TableContents,
            files::{FileAction, FilePurpose},
            requests::{Request, asked},
        },
        theme,
        widgets::heading,
    },
    content::{MapPicture, Theme, capitalised, written_as},
    editor::{Change, aligned},
    grid::{Cell, Footprint, Map, Segment, Terrain, WallKind},
    import::{Edge, Vertex},
    storage::Bitmap,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BrushKind {
    Paint(Terrain),
    Crates,
    Line(WallKind),
    GlazedDoor,
    Erase,
    MovePicture,
    AlignPicture,
}

pub struct Brush {
    kind: BrushKind,
    /// A drag fills the box between its ends, rather than the cells that it passes.
    fills_box: bool,
    /// How many places in a cell's width a wall's end may take.
    snap: f32,
    /// How many of the picture's squares wide the box is that aligns it.
    squares: u16,
}

impl Default for Brush {
    fn default() -> Self {
        Self { kind: BrushKind::Paint(Terrain::Wall), fills_box: false, snap: 1.0, squares: 5 }
    }
}

fn theme_name(theme: Theme) -> String {
    capitalised(&theme.id().replace('_', " "))
}

fn vertex(point: Vec2) -> Vertex {
    let tidy = |cells: f32| (f64::from(cells) * 100.0).round() / 100.0;
    Vertex { x: tidy(point.x), y: tidy(point.y) }
}

impl Brush {
    pub fn advice(&self) -> &'static str {
        match self.kind {
            BrushKind::Paint(_) => {
                "Click or drag to paint. Floor rubs terrain out. To use your own map, drop it here or choose File > Open or import."
            }
            BrushKind::Crates => {
                "Click or drag to paint loose crates, which can be shoved. Floor rubs them out."
            }
            BrushKind::GlazedDoor => {
                "Drag from one end to the other. A glazed door is a window while it is closed."
            }
            BrushKind::Line(_) => {
                "Drag from one end to the other. A door or a window cuts its own gap in a thin wall."
            }
            BrushKind::Erase => "Click a thin wall, door or window to erase it.",
            BrushKind::MovePicture => "Drag the picture into place.",
            BrushKind::AlignPicture => {
                "Drag a box exactly over some of the picture's own squares. A wider one aligns it better."
            }
        }
    }

    fn cells(&self, map: &Map, stroke: &[Vec2]) -> Vec<Cell> {
        let mut cells: Vec<Cell> = match stroke.first().zip(stroke.last()) {
            Some((&from, &to)) if self.fills_box => {
                Footprint { first: cell_under(from.min(to)), last: cell_under(from.max(to)) }
                    .cells()
                    .collect()
            }
            _ => {
                let between = stroke.windows(2).flat_map(|ends| {
                    Segment::between(cell_under(ends[0]), cell_under(ends[1])).crossed_cells()
                });
                between.chain(stroke.iter().copied().map(cell_under)).collect()
            }
        };
        cells.retain(|&cell| map.contains(cell));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn snapped(&self, map: &Map, point: Vec2) -> Vec2 {
        ((point * self.snap).round() / self.snap)
            .clamp(Vec2::ZERO, vec2(map.width() as f32, map.height() as f32))
    }

    /// Where the picture lies while `stroke` is being made.
    pub fn picture(
        &self,
        contents: &TableContents,
        stroke: &[Vec2],
    ) -> Option<(MapPicture, Bitmap)> {
        let (mut placement, bitmap) = contents.extras.picture.clone()?;
        if let (BrushKind::MovePicture, [first, .., last]) = (self.kind, stroke) {
            let Vertex { x, y } = vertex(Vec2::from(placement.top_left) + (*last - *first));
            placement.top_left = (x as f32, y as f32);
        }
        Some((placement, bitmap))
    }

    /// What a finished stroke asks for. A click is a stroke of one point.
    pub fn finish(&self, contents: &TableContents, stroke: &[Vec2]) -> Option<Request> {
        let (map, (&first, &last)) = (contents.view.map, stroke.first().zip(stroke.last())?);
        let [from, to] = [first, last].map(|end| vertex(self.snapped(map, end)));
        let edge = (from != to).then_some(Edge(from, to));
        let change = match self.kind {
            BrushKind::Paint(terrain) => Change::Paint(self.cells(map, stroke), terrain),
            BrushKind::Crates => Change::PaintCrates(self.cells(map, stroke)),
            BrushKind::Line(kind) => Change::DrawWall(kind, edge?),
            BrushKind::GlazedDoor => Change::DrawGlazedDoor(edge?),
            BrushKind::Erase => Change::EraseWall(vertex(last)),
            BrushKind::MovePicture => Change::Picture(self.picture(contents, stroke)?.0, None),
            BrushKind::AlignPicture => {
                let (placement, _) =
                    contents.extras.picture.as_ref().filter(|_| (first.x - last.x).abs() > 0.1)?;
                return Some(covering(
                    aligned(placement, map, [first.into(), last.into()], self.squares),
                    contents,
                ));
            }
        };
        Some(change.into())
    }

    pub fn mark(&self, marks: &mut Marks, map: &Map, stroke: &[Vec2]) {
        let Some((&first, &last)) = stroke.first().zip(stroke.last()) else { return };
        match self.kind {
            BrushKind::Paint(_) | BrushKind::Crates => {
                marks.cells(self.cells(map, stroke), Fill::AREA, theme::GOLD)
            }
            BrushKind::Line(_) | BrushKind::GlazedDoor => {
                let ends = [first, last].map(|end| self.snapped(map, end));
                marks.line(ends, 2.0, theme::GOLD);
                for end in ends {
                    marks.dot(end, 0.32, theme::GOLD);
                }
            }
            BrushKind::Erase => marks.sign("marks/cross", last, Vec2::splat(0.4), theme::HARM),
            BrushKind::AlignPicture => {
                for line in 0..=self.squares {
                    let x =
                        first.x + (last.x - first.x) * f32::from(line) / f32::from(self.squares);
                    marks.line([first.with_x(x), last.with_x(x)], 0.35, theme::GOLD);
                }
                for y in [first.y, last.y] {
                    marks.line([first.with_y(y), last.with_y(y)], 0.35, theme::GOLD);
                }
            }
            BrushKind::MovePicture => {}
        }
    }

    pub fn show(&mut self, ui: &mut Ui, contents: &TableContents, requests: &mut Vec<Request>) {
        let map = contents.view.map;
        let name = row(ui, "Name", |ui| entry(ui, "name", &contents.extras.name, 240.0));
        requests.extend(name.map(|name| Change::Field("name", Some(written_as(&name))).into()));
        let themes = Theme::ALL.map(|theme| (theme, theme_name(theme)));
        let theme =
            row(ui, "Theme", |ui| list(ui, "theme", theme_name(contents.extras.theme), themes));
        requests.extend(theme.map(|theme| Change::Field("theme", Some(written_as(&theme))).into()));
        row(ui, "Cells", |ui| {
            requests.extend(asked(number(ui, "width", map.width()), |width| {
                Change::Resize(width, map.height())
            }));
            note(ui, "across, and");
            requests.extend(asked(number(ui, "height", map.height()), |height| {
                Change::Resize(map.width(), height)
            }));
            note(ui, "down");
        });
        ui.separator();
        heading(ui, "Terrain, by the cell");
        ui.horizontal_wrapped(|ui| {
            for terrain in Terrain::ALL {
                self.offer(ui, BrushKind::Paint(terrain), &capitalised(terrain.name()));
            }
            self.offer(ui, BrushKind::Crates, "Loose crate");
        });
        ui.checkbox(&mut self.fills_box, "A drag fills a box");
        ui.separator();
        heading(ui, "Thin, between cells");
        ui.horizontal(|ui| {
            self.offer(ui, BrushKind::Line(WallKind::Wall), "Wall");
            self.offer(ui, BrushKind::Line(WallKind::ClosedDoor), "Door");
            self.offer(ui, BrushKind::GlazedDoor, "Glazed door");
            self.offer(ui, BrushKind::Line(WallKind::Window), "Window");
            self.offer(ui, BrushKind::Erase, "Erase");
        });
        row(ui, "Ends snap", |ui| {
            [(1.0, "to corners"), (2.0, "to halves"), (100.0, "not at all")]
                .map(|(snap, words)| ui.selectable_value(&mut self.snap, snap, words))
        });
        ui.separator();
        heading(ui, "Picture");
        ui.horizontal(|ui| {
            if ui.button("Choose...").clicked() {
                requests.push(Request::File(FileAction::Choose(FilePurpose::Picture)));
            }
            match contents.extras.picture {
                Some(_) => {
                    if ui.button("Remove").clicked() {
                        requests.push(Change::Field("picture", None).into());
                    }
                }
                None => note(ui, "or drop a PNG, JPEG or WebP here."),
            }
        });
        if let Some(picture) = &contents.extras.picture {
            self.show_picture(ui, contents, picture, requests);
        }
    }

    fn offer(&mut self, ui: &mut Ui, kind: BrushKind, name: &str) {
        if ui.add(Button::new(name).selected(self.kind == kind)).clicked() {
            self.kind = kind;
        }
    }

    fn show_picture(
        &mut self,
        ui: &mut Ui,
        contents: &TableContents,
        (placement, bitmap): &(MapPicture, Bitmap),
        requests: &mut Vec<Request>,
    ) {
        let ((left, top), (width, height)) =
            (placement.top_left, placement.size(contents.view.map));
        let placed = |top_left, size| MapPicture {
            file: placement.file.clone(),
            top_left,
            size: Some(size),
        };
        ui.horizontal(|ui| {
            ui.horizontal(|ui| {
                self.offer(ui, BrushKind::MovePicture, "Move");
                self.offer(ui, BrushKind::AlignPicture, "Align by a box");
            });
            self.squares = stepper(ui).map_or(self.squares, |step| {
                self.squares.saturating_add_signed(step as i16).clamp(1, 99)
            });
            note(ui, &format!("{} wide", self.squares));
        });
        row(ui, "A square is", |ui| {
            let pixels = decimal(ui, "pixels", (bitmap.width as f32 / width * 10.0).round() / 10.0);
            requests.extend(asked(pixels, |pixels| {
                let size = (bitmap.width as f32 / pixels, bitmap.height as f32 / pixels);
                covering(placed((left, top), size), contents)
            }));
            note(ui, &format!("of its {} by {} pixels", bitmap.width, bitmap.height));
        });
        let moved = |top_left| Change::Picture(placed(top_left, (width, height)), None);
        row(ui, "Top left", |ui| {
            requests.extend(asked(decimal(ui, "left", left), |left| moved((left, top))));
            requests.extend(asked(decimal(ui, "top", top), |top| moved((left, top))));
        });
        let sized = |size| Change::Picture(placed((left, top), size), None);
        row(ui, "Size", |ui| {
            requests.extend(asked(decimal(ui, "across", width), |width| sized((width, height))));
            requests.extend(asked(decimal(ui, "down", height), |height| sized((width, height))));
            note(ui, "in cells");
        });
    }
}

/// Lays the picture so, and makes the map as large. It shrinks only while there is nothing on it to cut off.
fn covering(placement: MapPicture, contents: &TableContents) -> Request {
    let (map, ((left, top), (width, height))) =
        (contents.view.map, (placement.top_left, placement.size(contents.view.map)));
    let is_bare = contents.draft.pieces().next().is_none()
        && map.walls().is_empty()
        && map.cells().all(|cell| map.terrain(cell) == Some(Terrain::Floor));
    let side = |cells: f32, now: i32| (cells.round() as i32).max(if is_bare { 1 } else { now });
    Request::Change(vec![
        Change::Picture(placement, None),
        Change::Resize(side(left + width, map.width()), side(top + height, map.height())),
    ])
}
