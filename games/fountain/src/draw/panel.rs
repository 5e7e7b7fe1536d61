//! The garden's limits, and how near each is, in plain words.

use dacapo_sim::picture::{TextStyle, Viewport};
use dacapo_sim::{Button, Color, Fx, Importance, Picture, Rect, Usage, Vec2, View, fx, vec2};

use crate::garden::WIDTH;
use crate::state::{Fountain, Limit};

const AREA: Rect = Rect::new(WIDTH - 316, 14, 302, 294);
/// Where words begin and end, within the panel.
const LEFT: i32 = 18;
const RIGHT: i32 = 284;
const PALE: Color = Color::hex(0xe8eeff);
const DIM: Color = Color::hex(0xa2add0);
const GOLD: Color = Color::hex(0xffc94d);
const WATER: Color = Color::hex(0x58b6ff);
const FIRE: Color = Color::hex(0xff8a40);
/// With no more room than this, a fountain with the usual spray spurts plainly.
const SPURTING_DROPS: u32 = 32;

pub fn draw(game: &Fountain, view: &View, picture: &mut Picture) {
    if let Some((fountain, place)) = game.nearest_fountain() {
        let spray = game.sprays.get(fountain).copied().unwrap_or(0);
        let room = game.usage(Limit::Drops).limit;
        let style = TextStyle::center(15);
        let words = format_args!("spray {spray}%, room for {room}");
        let margin = picture.measure(style, words) / 2 + fx(6);
        let x = place.x.max(margin).min(fx(WIDTH) - margin);
        picture.text(Vec2::new(x, place.y + fx(17)), style, PALE, words);
    }

    picture.enter_viewport(Viewport { area: AREA, origin: AREA.min, zoom: Fx::ONE });
    let whole = Rect { min: Vec2::ZERO, max: AREA.size() };
    picture.rounded_rect(whole, fx(12), Color::hex(0x0b0f26).alpha(215));
    for (top, limit) in (8..).step_by(68).zip([Limit::Drops, Limit::Things, Limit::World]) {
        gauge(game, limit, top, picture);
    }
    let entities = &game.world.entities;
    let counts = [
        (226, "Found no room", entities.refusals()),
        (246, "Removed to make room", entities.evictions()),
    ];
    for (y, name, count) in counts {
        picture.text(vec2(LEFT, y), TextStyle::left(16), DIM, name);
        picture.text(vec2(RIGHT, y), TextStyle::right(16), PALE, count);
    }
    if game.chosen.is_some() {
        let [less, more, next] = [Button::L, Button::R, Button::Start].map(|it| view.name_of(it));
        let keys = format_args!("{less} less room, {more} more, {next} next");
        picture.text(vec2(LEFT, 274), TextStyle::left(16), GOLD, keys);
    }
    picture.leave_viewport();
}

fn gauge(game: &Fountain, limit: Limit, top: i32, picture: &mut Picture) {
    let usage = game.usage(limit);
    let (name, color) = match limit {
        Limit::Drops => ("Nearest fountain", WATER),
        Limit::Things => ("Things", FIRE),
        Limit::World => ("Everything", Color::hex(0xd9a6ff)),
    };
    let is_chosen = game.chosen == Some(limit);
    if is_chosen {
        picture.rounded_rect(Rect::new(8, top, RIGHT + 2, 66), fx(8), GOLD.alpha(34));
    }
    picture.text(
        vec2(LEFT, top + 16),
        TextStyle::left(17),
        if is_chosen { GOLD } else { PALE },
        name,
    );
    let count = format_args!("{} of {}", usage.total(), usage.limit);
    picture.text(vec2(RIGHT, top + 16), TextStyle::right(17), PALE, count);

    let mut bar = Rect::new(LEFT, top + 30, RIGHT - LEFT, 6);
    picture.rect(bar, PALE.alpha(36));
    bar.max.x =
        bar.min.x.lerp(bar.max.x, Fx::ratio(usage.total().into(), usage.limit.max(1).into()));
    picture.rect(bar, color);
    picture.text(vec2(LEFT, top + 51), TextStyle::left(15), DIM, remark(game, limit, usage));
}

/// What a limit counts, or what it is doing to the garden.
fn remark(game: &Fountain, limit: Limit, usage: Usage) -> String {
    // Some drops and flames die in every tick, so a limit that binds is seldom quite reached.
    let is_full = usage.total() >= usage.limit - usage.limit / 8;
    let some = |importance, name: &str| match usage.of(importance) {
        1 => format!("1 {name}"),
        count => format!("{count} {name}s"),
    };
    match limit {
        Limit::Drops if game.sprays.is_empty() => "There is no fountain.".into(),
        Limit::Drops if usage.limit <= SPURTING_DROPS => {
            "With so little room, a jet spurts.".into()
        }
        Limit::Drops if is_full => "Full: new drops wait for old ones.".into(),
        Limit::Drops if game.chosen.is_none() => "Its drops in the air.".into(),
        Limit::Drops => format!("Its drops. Try room for only {SPURTING_DROPS}."),
        Limit::Things if is_full => "Full: new flames must wait.".into(),
        Limit::Things => format!(
            "You, {}, {}, {}.",
            some(Importance::Minor, "frog"),
            some(Importance::Important, "fountain"),
            some(Importance::Decorative, "flame")
        ),
        Limit::World if is_full => "Full: drops and flames take turns.".into(),
        Limit::World => "All things and all drops together.".into(),
    }
}
