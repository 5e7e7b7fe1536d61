//! The score along the top, and the banners.

use dacapo_physics::tiles::TileMap;
use dacapo_sim::prelude::*;

use crate::art::{ART, COLORS, NAMES, frame, put, write};
use crate::content;
use crate::fighter::Pose;
use crate::state::{Phase, Tumble};
use crate::tuning::BRUISES_MAX;

const GOLD: Color = Color::hex(0xffd53e);
const HOT: Color = Color::hex(0xff4040);
const FADED: Color = Color::hex(0x8a7fa6);

pub fn draw(game: &Tumble, map: &TileMap, picture: &mut Picture) {
    let (seats, width) = (game.fighters.len() as i32, 66 + 9 * i32::from(game.wins_needed.min(5)));
    for seat in 0..seats {
        let middle = 480 * (2 * seat + 1) / (2 * seats);
        card(game, seat as usize, Rect::new(middle - width / 2, 2, width, 22), picture);
    }
    banner(game, map, picture);
}

/// A fighter's face, its bruises and its stars.
fn card(game: &Tumble, seat: usize, area: Rect, picture: &mut Picture) {
    let fighter = &game.fighters[seat];
    let is_out = fighter.pose == Pose::Out;
    picture.nine_slice(&ART.panel, area, Fx::ONE, Color::WHITE);
    let face = &ART.fighters[seat][if is_out { frame::TUMBLE } else { frame::IDLE }];
    put(picture, face, area.min + vec2(13, 11), Angle::ZERO).color =
        if is_out { FADED } else { Color::WHITE };

    let at = area.min + vec2(24, 11) - Vec2::new(Fx::ZERO, fx((fighter.jolt() * 2).round()));
    if is_out {
        write(picture, at, TextStyle::left(10), FADED, "OUT");
    } else {
        let heat = Color::WHITE.mix(HOT, Fx::ratio(fighter.bruises.into(), BRUISES_MAX.into()));
        write(
            picture,
            at,
            TextStyle::left(10),
            heat,
            format_args!("{}%", u32::from(fighter.bruises) * 10),
        );
    }
    for win in 0..game.wins_needed.min(5) {
        let star = if win < fighter.wins { &ART.star } else { &ART.no_star };
        put(picture, star, area.min + vec2(66 + 9 * i32::from(win), 11), Angle::ZERO);
    }
}

fn banner(game: &Tumble, map: &TileMap, picture: &mut Picture) {
    let say = |picture: &mut Picture, y, size, color, text: &str| {
        write(picture, vec2(240, y), TextStyle::center(size), color, text);
    };
    match game.phase {
        Phase::Ready => {
            if game.round == 0 {
                put(picture, &ART.logo, vec2(240, 58), Angle::ZERO);
            } else {
                say(picture, 68, 30, GOLD, &format!("Round {}", game.round.saturating_add(1)));
            }
            say(picture, 94, 10, Color::WHITE, content::title(map));
        }
        Phase::Fight if game.phase_ticks() < 35 => say(picture, 68, 30, GOLD, "Tumble!"),
        Phase::Fight if game.is_flooding() && game.ticks - game.flood_begins < 120 => {
            say(picture, 44, 20, Color::WHITE, "The water is rising!");
        }
        Phase::Fight => {}
        Phase::Cheer { winner } | Phase::Over { winner } => {
            let seat = usize::from(winner);
            let (name, color) = (NAMES[seat], COLORS[seat]);
            if game.fighters[seat].wins >= game.wins_needed {
                say(picture, 60, 30, color, &format!("{name} wins!"));
            } else {
                say(picture, 60, 20, color, &format!("{name} stays dry!"));
            }
        }
    }
}
