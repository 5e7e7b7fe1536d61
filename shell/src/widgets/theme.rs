//! The colours and the parts that all screens share.

use dacapo_sim::picture::{Filter, TextStyle, Viewport};
use dacapo_sim::text::Printable;
use dacapo_sim::{Color, Fx, Picture, Rect, Vec2, fx, vec2};

pub const NIGHT: Color = Color::hex(0x0b0e18);
pub const PANEL: Color = Color::hex(0x151a2b);
pub const RAISED: Color = Color::hex(0x2a3250);
pub const DIM: Color = Color::hex(0x97a3c7);
pub const PALE: Color = Color::hex(0xe8eeff);
pub const ACCENT: Color = Color::hex(0x4fb2ff);
pub const GOOD: Color = Color::hex(0x62e39c);
pub const WARNING: Color = Color::hex(0xffcf5e);
pub const BAD: Color = Color::hex(0xff6b7d);

/// Screens are laid out this high, whatever a game's resolution.
pub const HEIGHT: i32 = 800;
const KEY_STYLE: TextStyle = TextStyle::center(15).mono();

/// Puts what follows over a game's picture, in units of which it is [`HEIGHT`] high. Returns how
/// wide it is in those.
pub fn overlay(picture: &mut Picture) -> i32 {
    let size = picture.size();
    let zoom = fx(size.height.into()) / HEIGHT;
    picture.set_layer(i16::MAX);
    picture.set_filter(Filter::Smooth);
    picture.enter_viewport(Viewport { area: size.rect(), origin: Vec2::ZERO, zoom });
    (fx(size.width.into()) / zoom).round()
}

/// The width of fixed-width text.
pub fn width_of(text: &str, style: TextStyle) -> i32 {
    (style.size * text.chars().count() as i32 * Fx::lit("0.52")).round()
}

/// Text that is safe to show, cut to at most `length` characters.
pub fn clipped(text: impl std::fmt::Display, length: usize) -> String {
    let text = Printable(text).to_string();
    if text.chars().count() <= length {
        return text;
    }
    text.chars().take(length.saturating_sub(1)).chain(['…']).collect()
}

/// Breaks text into lines of at most `length` characters.
pub fn wrapped(text: &str, length: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < length => {
                *line = format!("{line} {word}");
            }
            _ => lines.push(clipped(word, length)),
        }
    }
    lines
}

/// The first lines of an error, across the top of a picture of this `width`.
pub fn banner(picture: &mut Picture, width: i32, error: &str) {
    const STYLE: TextStyle = TextStyle::left(21).mono();
    let length = ((width - 20) / width_of("m", STYLE)).max(1) as usize;
    let lines = error.lines().flat_map(|line| wrapped(line, length));
    for (top, line) in (0..).step_by(30).zip(lines.take(8)) {
        picture.rect(Rect::new(0, top, width, 31), NIGHT);
        picture.text(vec2(10, top + 15), STYLE, BAD, line);
    }
}

/// A key's cap, which ends at `right`.
pub fn cap(picture: &mut Picture, right: Vec2, keys: &str, strength: Fx) {
    let half = vec2(cap_width(keys) / 2, 12);
    let center = right - Vec2::new(half.x, Fx::ZERO);
    picture.rounded_rect(Rect::around(center, half), fx(5), RAISED.faded(strength));
    picture.text(center, KEY_STYLE, PALE.faded(strength), keys);
}

/// A row of keys and what they do, centred on a point.
pub fn hints(picture: &mut Picture, center: Vec2, hints: &[(&str, &str)], strength: Fx) {
    const GAP: i32 = 18;
    let width =
        |(keys, action): &(&str, &str)| cap_width(keys) + 7 + width_of(action, KEY_STYLE) + GAP;
    let half = (hints.iter().map(width).sum::<i32>() - GAP) / 2;
    picture.rounded_rect(
        Rect::around(center, vec2(half + 8, 15)),
        fx(8),
        PANEL.alpha(215).faded(strength),
    );
    let mut at = center - vec2(half, 0);
    for hint @ (keys, action) in hints {
        cap(picture, at + vec2(cap_width(keys), 0), keys, strength);
        let style = TextStyle::left(15).mono();
        picture.text(at + vec2(cap_width(keys) + 7, 0), style, DIM.faded(strength), action);
        at += vec2(width(hint), 0);
    }
}

/// The largest area of a picture's shape in the middle of `room`.
pub fn fitted(picture: &Picture, room: Rect) -> Rect {
    let size = picture.size().rect().size();
    let room_size = room.size();
    Rect::around(room.center(), size * (room_size.x / size.x).min(room_size.y / size.y) / 2)
}

fn cap_width(keys: &str) -> i32 {
    (width_of(keys, KEY_STYLE) + 14).max(24)
}
