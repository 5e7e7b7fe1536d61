//! A game's own fonts, and text that is measured and wrapped.

use dacapo_media::{Atlas, Canvas, Renderer};
use dacapo_sim::picture::{BitmapFont, Filter, Size, TextStyle, Typeface};
use dacapo_sim::{Asset, Color, Fx, Picture, fx, vec2};

const SHEET: &[u8] = include_bytes!("../../../examples/slimes/assets/font.png");
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789?%> ";

fn with(typeface: &Typeface, file: &[u8]) -> (Renderer, Picture) {
    let mut atlas = Atlas::default();
    atlas.add_typeface(typeface, file).unwrap();
    let mut renderer = Renderer::new();
    renderer.set_atlas(atlas);
    let mut picture = Picture::new(Size::new(400, 60));
    picture.set_metrics(renderer.metrics());
    (renderer, picture)
}

fn painted(renderer: &mut Renderer, picture: &Picture) -> Canvas {
    let mut canvas = Canvas::new(400, 60);
    renderer.render(picture, &mut canvas);
    canvas
}

fn bitmap() -> Typeface {
    BitmapFont::new(Asset::new("font.png", SHEET), 6, 7, LETTERS).proportional(1).into()
}

#[test]
fn a_bitmap_font_is_drawn_pixel_for_pixel() {
    let (mut renderer, mut picture) = with(&bitmap(), SHEET);
    picture.set_filter(Filter::Nearest);
    picture.text(vec2(0, 4), TextStyle::left(7).typeface(&bitmap()), Color::WHITE, "HI 5");
    let canvas = painted(&mut renderer, &picture);
    let sign = |&pixel: &u32| match pixel {
        0 => ' ',
        0xff_ffff => '#',
        _ => '?',
    };
    let rows = canvas.pixels().chunks(400).map(|row| row.iter().map(sign).collect::<String>());
    let rows: Vec<_> =
        rows.map(|row| row.trim_end().to_owned()).filter(|row| !row.is_empty()).collect();
    assert_eq!(
        rows,
        [
            "#  # ###    ####",
            "#  #  #     #",
            "####  #     ###",
            "#  #  #        #",
            "#  # ###    ###"
        ]
    );
}

#[test]
fn text_is_as_wide_as_it_is_measured_in_every_kind_of_font() {
    let file = epaint_default_fonts::HACK_REGULAR;
    let outline = Typeface::Outline(Asset::new("a.ttf", file));
    let widths = [(&outline, file, false), (&outline, file, true), (&bitmap(), SHEET, true)].map(
        |(typeface, file, is_used)| {
            let (mut renderer, mut picture) = with(typeface, file);
            let style =
                if is_used { TextStyle::left(28).typeface(typeface) } else { TextStyle::left(28) };
            // The bitmap font lacks the last letter, so a built-in one stands in.
            let text = "WILL IT FIT Ж";
            picture.text(vec2(0, 30), style, Color::WHITE, text);
            let canvas = painted(&mut renderer, &picture);
            let lit = canvas.pixels().iter().enumerate().filter(|it| *it.1 != 0);
            let right = lit.map(|(at, _)| at as i32 % 400 + 1).max().unwrap();
            assert!((picture.measure(style, text).round() - right).abs() <= 2, "{right}");
            right
        },
    );
    assert!(widths[0] != widths[1] && widths[1] != widths[2], "{widths:?}");
}

#[test]
fn lines_break_at_newlines_between_words_and_within_a_word_that_is_too_long() {
    let (_, picture) = with(&bitmap(), SHEET);
    let style = TextStyle::left(7).typeface(&bitmap());
    let lines = picture.wrap(style, fx(30), "AB CD EF\n\nABCDEFGH  A");
    assert_eq!(lines, ["AB CD", "EF", "", "ABCDEF", "GH  A"]);
    assert_eq!(picture.wrap(style, Fx::ZERO, "AЖ"), ["A", "Ж"]);
}

#[test]
fn a_font_that_cannot_be_used_says_why() {
    let why = |typeface: Typeface, file: &[u8]| {
        Atlas::default().add_typeface(&typeface, file).unwrap_err().to_string()
    };
    let sheet = Asset::new("font.png", SHEET);
    insta::assert_snapshot!(
        [
            why(Typeface::Outline(sheet.clone()), SHEET),
            why(BitmapFont::new(sheet.clone(), 6, 7, "A").into(), b"junk"),
            why(BitmapFont::new(sheet.clone(), 0, 7, "AB").into(), SHEET),
            why(BitmapFont::new(sheet, 30, 14, LETTERS).into(), SHEET),
        ]
        .join("\n")
    );
}
