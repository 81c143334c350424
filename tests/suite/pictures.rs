//! Pictures under the grid, as cameras and print shops save them, and the fonts of exports.

use image::{ImageEncoder, Rgb, RgbImage, codecs::jpeg::JpegEncoder};
use mindfield::{picture::pixels, script::Bitmap};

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
