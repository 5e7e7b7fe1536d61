//! The report at the end of a run: a column for each player.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Color, Fx, Game, Picture, Rect, Status, TICKS_PER_SECOND, View, fx, vec2};

use crate::art::palette::{DIM, GREEN, GROOVE, NIGHT, PALE, PINK, PLATE};
use crate::art::views::WHOLE;
use crate::enemy::Kind;
use crate::pickup::Supply;
use crate::state::Tanks2;
use crate::tally::Tally;
use crate::tuning::Tuning2;

/// A row's name, its colour, and its figure.
type Row = (&'static str, Color, fn(&Tally) -> String);

const COLUMN: i32 = 130;
const ROW: i32 = 30;

pub fn draw(game: &Tanks2, tuning: &Tuning2, view: &View, picture: &mut Picture) {
    picture.set_hint_area(WHOLE);
    picture.rect(WHOLE, NIGHT.alpha(170));
    let half_width = 190 + COLUMN * game.tanks.len() as i32 / 2;
    let sheet = Rect::new(510 - half_width, 28, 2 * half_width, 622);
    picture.rounded_rect(sheet.grown(fx(2)), fx(20), GROOVE);
    picture.rounded_rect(sheet, fx(18), PLATE);
    heading(game, tuning, view, picture);

    let left = 510 - half_width + 36;
    let right = |player: u8| {
        510 + half_width - 36 - COLUMN * (game.tanks.len() as i32 - 1 - i32::from(player))
    };
    picture.text(vec2(left, 214), TextStyle::left(24), PALE, "Score");
    for tank in &game.tanks {
        picture.text(
            vec2(right(tank.player), 214),
            TextStyle::right(26).mono(),
            tank.color(),
            tank.score,
        );
    }
    for (index, (name, color, figure)) in (0..).zip(rows()) {
        let y = 256 + ROW * index;
        if index % 2 == 0 {
            let stripe = Rect::new(left - 14, y - ROW / 2, 2 * half_width - 44, ROW);
            picture.rounded_rect(stripe, fx(6), GROOVE.alpha(90));
        }
        picture.text(vec2(left, y), TextStyle::left(19), color, name);
        for tank in &game.tanks {
            picture.text(
                vec2(right(tank.player), y),
                TextStyle::right(19).mono(),
                PALE,
                figure(&tank.tally),
            );
        }
    }
}

fn heading(game: &Tanks2, tuning: &Tuning2, view: &View, picture: &mut Picture) {
    let (title, color) =
        if game.status == Status::Won { ("Victory", GREEN) } else { ("Game over", PINK) };
    picture.glow(vec2(510, 84), fx(170), color.alpha(40)).additive();
    picture.text(vec2(510, 84), TextStyle::center(58), color, title);
    let seconds = game.battle_ticks / TICKS_PER_SECOND;
    let threat = game.threat(tuning).points();
    let run = format_args!(
        "Maze {}, threat {threat}, after {}:{:02}",
        game.level,
        seconds / 60,
        seconds % 60
    );
    picture.text(vec2(510, 138), TextStyle::center(20), PALE, run);
    match view.best_score {
        Some(best) if game.outcome().score() > best => {
            picture.text(vec2(510, 168), TextStyle::center(19), GREEN, "A new high score");
        }
        Some(best) => {
            picture.text(
                vec2(510, 168),
                TextStyle::center(19),
                DIM,
                format_args!("High score {best}"),
            );
        }
        None => {}
    }
}

fn rows() -> [Row; 13] {
    [
        ("Bases destroyed", PINK, |it| it.bases.to_string()),
        ("Scouts", Kind::Scout.color(), |it| it.kills[Kind::Scout as usize].to_string()),
        ("Hunters", Kind::Hunter.color(), |it| it.kills[Kind::Hunter as usize].to_string()),
        ("Siege guns", Kind::Siege.color(), |it| it.kills[Kind::Siege as usize].to_string()),
        ("Shots fired", DIM, |it| it.shots.to_string()),
        ("Accuracy", DIM, |it| {
            format!("{}%", (Fx::ratio(it.hits.into(), it.shots.max(1).into()) * 100).round())
        }),
        ("Cells driven", DIM, |it| it.cells.to_string()),
        ("Fuel cans", Supply::Fuel.color(), |it| it.cans.to_string()),
        ("Crates", Supply::Spread.color(), |it| it.crates.to_string()),
        ("Times spotted", DIM, |it| it.marks.to_string()),
        ("Armour lost", DIM, |it| it.plates_lost.to_string()),
        ("Times destroyed", DIM, |it| it.wrecks.to_string()),
        ("Times out of fuel", DIM, |it| it.times_dry.to_string()),
    ]
}
