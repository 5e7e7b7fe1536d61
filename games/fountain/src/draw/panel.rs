//! The budgets, as the registry reports them.

use std::fmt::Display;

use dacapo_sim::picture::{TextStyle, Viewport};
use dacapo_sim::{Color, Fx, Importance, Picture, Rect, Usage, Vec2, fx, vec2};

use crate::garden::WIDTH;
use crate::state::Fountain;

const AREA: Rect = Rect::new(WIDTH - 286, 16, 270, 296);
const PALE: Color = Color::hex(0xe8eeff);
const DIM: Color = Color::hex(0xa2add0);
/// In the order of [`Importance::ALL`].
const KINDS: [(&str, Color); 5] = [
    ("decorative", Color::hex(0x58b6ff)),
    ("minor", Color::hex(0x6fdc6a)),
    ("unknown", Color::hex(0x8a90a8)),
    ("important", Color::hex(0xd9a6ff)),
    ("essential", Color::hex(0xffc94d)),
];

pub fn draw(game: &Fountain, picture: &mut Picture) {
    let entities = &game.world.entities;
    let nearest = game.nearest_fountain();
    if let Some((fountain, place)) = nearest {
        let spray = game.sprays.get(fountain).copied().unwrap_or(0);
        picture.text(
            place + vec2(0, 17),
            TextStyle::center(15).mono(),
            PALE,
            format_args!("spray {spray}%"),
        );
    }

    picture.enter_viewport(Viewport { area: AREA, origin: AREA.min, zoom: Fx::ONE });
    picture.rounded_rect(
        Rect { min: Vec2::ZERO, max: AREA.size() },
        fx(12),
        Color::hex(0x0b0f26).alpha(205),
    );
    gauge(22, "Main registry", entities.usage(), picture);
    let kinds = Importance::ALL.into_iter().zip(KINDS).rev();
    for (y, (importance, (name, color))) in (60..).step_by(19).zip(kinds) {
        picture.disc(vec2(21, y), fx(4), color);
        row(vec2(32, y), name, entities.usage().of(importance), picture);
    }
    let drops = nearest.map(|(fountain, _)| entities.usage_under(fountain));
    gauge(166, "Nearest fountain", drops.unwrap_or_default(), picture);
    gauge(208, "Whole world", entities.world_usage(), picture);
    row(vec2(16, 252), "Refused", entities.refusals(), picture);
    row(vec2(16, 274), "Evicted", entities.evictions(), picture);
    picture.leave_viewport();
}

fn row(at: Vec2, name: &str, value: impl Display, picture: &mut Picture) {
    picture.text(at, TextStyle::left(17), DIM, name);
    picture.text(Vec2::new(fx(254), at.y), TextStyle::right(15).mono(), PALE, value);
}

fn gauge(y: i32, name: &str, usage: Usage, picture: &mut Picture) {
    row(vec2(16, y), name, format_args!("{}/{}", usage.total(), usage.limit), picture);
    let mut bar = Rect::new(16, y + 13, 238, 6);
    picture.rect(bar, PALE.alpha(36));
    for (importance, (_, color)) in Importance::ALL.into_iter().zip(KINDS).rev() {
        bar.max.x =
            bar.min.x + Fx::ratio(238 * i64::from(usage.of(importance)), usage.limit.into());
        picture.rect(bar, color);
        bar.min.x = bar.max.x;
    }
}
