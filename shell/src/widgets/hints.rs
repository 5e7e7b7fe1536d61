//! A game's keys, in rows over the foot of its picture.

use dacapo_sim::{About, Fx, Picture, Vec2, fx, vec2};

use super::theme;
use crate::profile::Keys;

/// In play they are shown for this long, and then fade.
const SHOWN_TICKS: i32 = 360;

pub fn strength(ticks_shown: u32) -> Fx {
    (fx(SHOWN_TICKS) - fx(ticks_shown.min(9999) as i32)) / 30 + Fx::ONE
}

/// Stacks the rows upward from `last`. `more` comes after the game's own.
pub fn draw(
    (game, keys, local_players): (&About, &Keys, u8),
    more: Option<(&str, &str)>,
    (last, strength): (Vec2, Fx),
    picture: &mut Picture,
) {
    let of = |player: u8| {
        let choices = if local_players == 1 { 2 } else { 1 };
        let all = game
            .controls
            .iter()
            .map(move |it| (keys.words(it, player, local_players, choices), it.action));
        all.filter(|(keys, _)| !keys.is_empty())
    };
    let rows: Vec<Vec<_>> = if local_players == 1 {
        let all: Vec<_> = of(0).chain(more.map(|(keys, action)| (keys.into(), action))).collect();
        let per_row = all.len().div_ceil(all.len().div_ceil(4).max(1));
        all.chunks(per_row.max(1)).map(Into::into).collect()
    } else {
        // A row has room for four. The pause menu has them all.
        let name = |player: u8| (format!("P{}", player + 1), "");
        (0..local_players)
            .map(|player| [name(player)].into_iter().chain(of(player).take(4)).collect())
            .collect()
    };
    for (up, row) in (0..).zip(rows.iter().rev()).filter(|_| strength > Fx::ZERO) {
        let row: Vec<_> = row.iter().map(|(keys, action)| (keys.as_str(), *action)).collect();
        theme::hints(picture, last - vec2(0, 30 * up), &row, strength);
    }
}
