//! The three cards between two mazes.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Button, Fx, Picture, Rect, View, fx, vec2};

use super::icons;
use crate::art::gauges;
use crate::art::palette::{DIM, GREEN, GROOVE, NIGHT, PALE, PLATE};
use crate::art::views::WHOLE;
use crate::layout::card;
use crate::state::Tanks2;
use crate::systems::scenes::REFIT_TICKS;
use crate::tank::Tank2;
use crate::upgrade::Upgrade;

pub fn draw(
    game: &Tanks2,
    offer: [Upgrade; 3],
    picks: [u8; 4],
    settled: [bool; 4],
    view: &View,
    picture: &mut Picture,
) {
    picture.rect(WHOLE, NIGHT.alpha(190));
    picture.text(vec2(510, 120), TextStyle::center(64), GREEN, "Refit");
    let next = format_args!("Take one with you into maze {}.", game.level.saturating_add(1));
    picture.text(vec2(510, 182), TextStyle::center(22), PALE, next);
    for (index, upgrade) in (0..).zip(offer) {
        let area = card(index);
        let pickers = game.tanks.iter().filter(|tank| picks[usize::from(tank.player)] == index);
        let rim = pickers.clone().next().map(Tank2::color);
        picture.rounded_rect(area.grown(fx(3)), fx(19), rim.unwrap_or(GROOVE));
        picture.rounded_rect(area, fx(16), PLATE);
        face(upgrade, area, rim.is_some(), picture);
        ranks(game, upgrade, area, picture);
        for (row, tank) in (0..).zip(pickers).filter(|_| game.tanks.len() > 1) {
            let state = if settled[usize::from(tank.player)] { " is ready" } else { "" };
            let words = format_args!("Player {}{state}", tank.player + 1);
            picture.text(
                area.center() + vec2(0, 164 + 22 * row),
                TextStyle::center(18),
                tank.color(),
                words,
            );
        }
    }
    let [less, more, fire] = [Button::Left, Button::Right, Button::A].map(|it| view.name_of(it));
    let hint = format_args!("{less} and {more} choose. {fire} takes it.");
    picture.text(vec2(510, 644), TextStyle::center(20), PALE, hint);
    let left =
        Fx::ratio(REFIT_TICKS.saturating_sub(game.scenes.ticks()).into(), REFIT_TICKS.into());
    gauges::bar(Rect::new(360, 208, 300, 4), left, DIM, picture);
}

fn face(upgrade: Upgrade, area: Rect, is_picked: bool, picture: &mut Picture) {
    let percent = upgrade.percent();
    let (name, gain) = match upgrade {
        Upgrade::Armour => ("Armour", "One more plate".into()),
        Upgrade::Reserve => ("Reserve tank", format!("{percent}% more fuel")),
        Upgrade::Engine => ("Engine", format!("{percent}% more speed")),
        Upgrade::Loader => ("Loader", format!("{percent}% more shots a second")),
        Upgrade::Ricochet => ("Ricochet", "Shots bounce once more".into()),
    };
    let at = |y: i32| area.center() + vec2(0, y);
    let color = if is_picked { PALE } else { DIM };
    picture.glow(at(-62), fx(90), color.alpha(40)).additive();
    icons::upgrade(upgrade, at(-62), fx(4), color, picture);
    picture.text(at(24), TextStyle::center(30), color, name);
    picture.text(at(58), TextStyle::center(18), DIM, gain);
}

/// How much of it each player has already.
fn ranks(game: &Tanks2, upgrade: Upgrade, area: Rect, picture: &mut Picture) {
    for (column, tank) in (0..).zip(&game.tanks) {
        let at = area.center() + vec2(29 * (2 * column + 1 - game.tanks.len() as i32), 104);
        if tank.rank(upgrade) == Upgrade::RANK_MAX {
            picture.text(at + vec2(0, 19), TextStyle::center(14), tank.color(), "points");
        }
        for rank in 0..Upgrade::RANK_MAX {
            let color = if rank < tank.rank(upgrade) { tank.color() } else { GROOVE };
            picture.disc(at + vec2(15 * (i32::from(rank) - 1), 0), fx(6), color);
        }
    }
}
