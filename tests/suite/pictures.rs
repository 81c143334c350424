//! Pictures under the grid, as cameras and print shops save them, and the fonts of exports.

use image::{ImageEncoder, Rgb, RgbImage, codecs::jpeg::JpegEncoder};
use mindfield::{
    picture::{pixels, svg_to_png},
    storage::Bitmap,
};

use crate::{import::red_png, support::Desk};

const LEVEL: &str = r#"(map: ["..", ".."], picture: (file: "under"))"#;
/// A TIFF header and one field, which says to turn the picture a quarter clockwise.
const TURN_RIGHT: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

/// Red on the left and blue on the right.
fn jpeg(width: u32, exif: &[u8]) -> Vec<u8> {
    let colour = |x: u32, _| Rgb(if x < width / 2 { [255, 0, 0] } else { [0, 0, 255] });
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.encode_image(&RgbImage::from_fn(width, 16, colour)).unwrap();
    bytes
}

/// The colour in the middle of each quarter of an area that is this large, in reading order.
fn quarters((width, height): (u32, u32), at: impl Fn(u32, u32) -> [u8; 3]) -> String {
    let letter = |(x, y): (u32, u32)| match at(x * width / 4, y * height / 4) {
        [200..=255, ..60, ..60] => 'r',
        [..60, ..60, 200..=255] => 'b',
        _ => '?',
    };
    [(1, 1), (3, 1), (1, 3), (3, 3)].into_iter().map(letter).collect()
}

#[test]
fn turned_cmyk_and_very_wide_jpegs_draw_in_the_window_and_in_exports() {
    for (bytes, size, colours) in [
        (jpeg(32, TURN_RIGHT), (16, 32), "rrbb"),
        (include_bytes!("../pictures/cmyk.jpg").to_vec(), (32, 16), "rbrb"),
        (jpeg(17_000, &[]), (17_000, 16), "rbrb"),
    ] {
        let bitmap = Bitmap::new(bytes.clone()).unwrap();
        assert_eq!((bitmap.width, bitmap.height), size);
        let texture = pixels(&bitmap, 4096).unwrap();
        let at = |x, y| texture.pixel(x, y).map(|at| [at.red(), at.green(), at.blue()]).unwrap();
        assert!(texture.width() <= 4096);
        assert_eq!(quarters((texture.width(), texture.height()), at), colours, "{size:?}");

        let desk = Desk::with("a.ron", LEVEL);
        desk.write("under", bytes);
        assert_eq!(
            ["check a.ron", "area a.ron --out a.png"].map(|line| desk.run(line).status),
            [0, 0]
        );
        let export = image::load_from_memory(&desk.bytes("a.png")).unwrap().into_rgb8();
        assert_eq!(quarters((144, 144), |x, y| export.get_pixel(x, y).0), colours, "{size:?}");
    }
}

#[test]
fn check_refuses_a_picture_that_would_not_draw() {
    let desk = Desk::with("a.ron", LEVEL);
    desk.write("under", &red_png()[..50]);
    let ran = desk.run("check a.ron");
    assert!(
        ran.status == 2 && ran.err.contains("damaged") && ran.err.contains("a.ron:1:"),
        "{ran:?}"
    );
}

fn drawn(text: &str, attributes: &str) -> image::RgbaImage {
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="900" height="40"><text y="28" font-size="20" {attributes}>{text}</text></svg>"#
    );
    image::load_from_memory(&svg_to_png(&svg).unwrap()).unwrap().into_rgba8()
}

#[test]
fn a_label_in_two_scripts_stays_centred() {
    let inked = |picture: image::RgbaImage| {
        let columns =
            picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).map(|(x, ..)| x);
        columns.fold((u32::MAX, 0), |(first, last), x| (first.min(x), last.max(x)))
    };
    let (first, last) = inked(drawn("Иван &amp; Ann", r#"x="450" text-anchor="middle""#));
    let (start, end) = inked(drawn("Иван &amp; Ann", r#"x="10""#));
    assert!(first.midpoint(last).abs_diff(450) <= 2 && (last - first).abs_diff(end - start) <= 1);
    assert!(end - start > 80);
}

/// Missing letters are all drawn as the same box, so changing one would change nothing.
#[test]
#[ignore = "needs the Noto fonts"]
fn names_in_many_scripts_draw_on_one_line() {
    let line = "1 佐藤, 2 민수, 3 Nguyễn, 4 سلام, 5 דוד, 6 น้ำฝน";
    let plain = drawn(line, "");
    for (letter, other) in
        [('藤', "林"), ('수', "호"), ('ễ', "ộ"), ('م', "ق"), ('ו', "ש"), ('ฝ', "ก")]
    {
        assert!(drawn(&line.replace(letter, other), "") != plain, "{letter} is not drawn");
    }
}

#[test]
fn an_export_draws_units_and_props_at_their_size_and_crates_as_crates() {
    let export = |level: &str| {
        let desk = Desk::with("a.ron", level);
        assert_eq!(desk.run("area a.ron --out a.png").status, 0);
        image::load_from_memory(&desk.bytes("a.png")).unwrap().into_rgb8()
    };
    let bare = export(r#"(map: ["........", "........", "........"])"#);
    let full = export(
        r#"(map: ["........", "........", "@......."], props: [(id: "car", at: (0, 0), weight: "3000 lb", size: (4, 2))],
        units: [(id: "w", side: "red", at: (4, 0), like: "walker")])"#,
    );
    let at = |picture: &image::RgbImage, (x, y): (f32, f32)| {
        picture.get_pixel((x * 72.0) as u32, (y * 72.0) as u32).0
    };
    let is_covered = |point| at(&bare, point) != at(&full, point);
    assert_eq!(
        [(3.4, 1.3), (3.5, 2.5), (0.5, 2.5), (6.3, 2.0), (7.5, 2.5)].map(is_covered),
        [true, false, true, true, false]
    );
    let [red, _, blue] = at(&full, (0.35, 2.6));
    assert!(red > blue + 30, "a crate is brown");
}
