//! The words before and after a maze, and the enemies on the title screen.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Angle, Fx, Game, Picture, Rect, View, fx, vec2};

use super::enemies;
use crate::art::banners::band;
use crate::art::palette::{DIM, GREEN, NIGHT, PALE, PINK};
use crate::art::vehicles::Frame;
use crate::enemy::Kind;
use crate::state::{Scene2, Tanks2};
use crate::tank::BOOST;

/// For each kind: its name, and what to do about it.
const ROGUES: [[&str; 3]; 3] = [
    ["Scout", "Shoot it before it", "raises the alarm."],
    ["Hunter", "When its line turns", "bright, get off it."],
    ["Siege gun", "Leave the circle,", "or get in close."],
];

pub fn announce(game: &Tanks2, view: &View, area: Rect, picture: &mut Picture) {
    let (color, heading, detail) = match *game.scenes.top() {
        _ if game.outcome().is_over() => return,
        Scene2::Briefing => (PALE, format!("Maze {}", game.level), advice(game.level, view)),
        Scene2::Defeated => {
            let is_dry = game.tanks.iter().any(|tank| tank.fuel == 0);
            (
                PINK,
                if is_dry { "Out of fuel" } else { "Destroyed" }.into(),
                "That was the last life.".into(),
            )
        }
        Scene2::Cleared { bonus } => (GREEN, "Maze cleared".into(), format!("Bonus {bonus}")),
        _ => return,
    };
    band(area, color, [&heading, &detail], game.scenes.ticks(), picture);
}

/// A row at the foot of the title screen.
pub fn rogues(view: &View, picture: &mut Picture) {
    picture.set_hint_area(Rect::new(0, 0, 1020, 100));
    for (kind, [name, first, second]) in Kind::ALL.into_iter().zip(ROGUES) {
        let at = vec2(250 + 260 * kind as i32, 646);
        picture.rounded_rect(Rect::around(at, vec2(124, 48)), fx(14), NIGHT.alpha(232));
        let angle = Angle::from_turns(view.tick.seconds().0 / 9);
        let frame = Frame { place: at - vec2(78, 0), angle };
        enemies::body(kind, frame, angle, Fx::ZERO, kind.color(), picture);
        picture.text(at + vec2(-32, -22), TextStyle::left(21), kind.color(), name);
        picture.text(at + vec2(-32, 5), TextStyle::left(16), DIM, first);
        picture.text(at + vec2(-32, 25), TextStyle::left(16), DIM, second);
    }
}

fn advice(level: u16, view: &View) -> String {
    match level % 5 {
        1 => "Destroy the six bases. Green cans are fuel.".into(),
        2 => format!("{} boosts, at three times the fuel.", view.name_of(BOOST)),
        3 => "A base robs its far walls to shore up the near one.".into(),
        4 => "Shells hurt hunters too.".into(),
        _ => "The longer you take, the higher the threat.".into(),
    }
}
