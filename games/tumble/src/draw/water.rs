//! The water, as columns whose tops ripple.

use dacapo_sim::prelude::*;

const USUAL_COLOR: Color = Color::hex(0x3a86c8);
const COLUMN_WIDTH: i32 = 4;

pub fn draw(level: Fx, color: Option<Color>, visible: Rect, now: Tick, picture: &mut Picture) {
    let color = color.unwrap_or(USUAL_COLOR);
    let foam = color.mix(Color::WHITE, Fx::lit("0.7"));
    let (left, right) =
        (visible.min.x.floor().div_euclid(COLUMN_WIDTH), visible.max.x.floor() / COLUMN_WIDTH);
    // A stored state may have any level at all. Beyond these, it looks the same.
    let calm = level.max(visible.min.y - fx(8)).min(visible.max.y + fx(8)).round();
    for column in left..=right {
        let wave = |length: i64, ticks: i64| {
            (Angle::ratio(column.into(), length) + Angle::ratio(now.0.into(), ticks)).sin()
        };
        let top = calm + (wave(17, 110) + wave(-7, 170) * 2 / 3).round();
        let x = column * COLUMN_WIDTH;
        picture.rect(Rect::new(x, top, COLUMN_WIDTH, 1), foam);
        picture.rect(Rect::new(x, top + 1, COLUMN_WIDTH, calm + 4 - top), color.alpha(190));
    }
    for (depth, height, alpha) in [(5, 7, 195), (12, 2000, 205)] {
        let band =
            Rect::new(left * COLUMN_WIDTH, calm + depth, (right - left + 1) * COLUMN_WIDTH, height);
        picture.rect(band, color.mix(Color::BLACK, Fx::ratio(depth.into(), 70)).alpha(alpha));
    }
}

#[test]
fn water_at_any_level_is_drawn_beside_the_view() {
    let drawn = |level| {
        let mut picture = Picture::new(dacapo_sim::picture::Size::new(480, 270));
        draw(level, None, Rect::new(0, 0, 480, 270), Tick(30), &mut picture);
        format!("{:?}", picture.items())
    };
    assert_eq!([drawn(Fx::MIN), drawn(Fx::MAX)], [drawn(fx(-8)), drawn(fx(278))]);
    assert_ne!(drawn(Fx::MAX), drawn(fx(269)));
}
