//! The room, its panel, and the pause menu.

use dacapo::picture::{Filter, Scaling, Sprite};
use dacapo::prelude::*;
use dacapo::shell::Menu;

use crate::art::{ART, FONT, PANEL, frame};
use crate::rules::{BLAST_REACH, BLAST_RELOAD_TICKS, Slimes, Wizard};

pub const DARK: Color = Color::hex(0x1b1626);
pub const PALE: Color = Color::hex(0xf6f1e3);
pub const GREEN: Color = Color::hex(0x7fdc6a);
const GOLD: Color = Color::hex(0xffd95e);

pub fn game(game: &Slimes, view: &View, picture: &mut Picture) {
    picture.set_scaling(Scaling::Whole);
    picture.set_filter(Filter::Nearest);
    picture.set_hint_area(Rect::new(0, 16, 320, 160));
    floor(picture);
    let now = view.tick.0 + view.ticks_since_end;
    for &(position, tick) in &game.splats {
        let splat = ART.tag("splat").and_then(|splat| splat.once(now - tick.0));
        splat.into_iter().for_each(|sprite| put(sprite, position, picture));
    }
    for (slime, body) in game.slimes.iter() {
        picture.tagged(slime, |picture| put(frame("slime", now), body.position, picture));
    }
    for (wizard, colour) in game.wizards.iter().zip(["blue", "orange"]) {
        self::wizard(wizard, colour, view, picture);
    }
    for spark in game.sparks.values() {
        put(frame("spark", now), spark.position, picture);
    }
    wall(game, picture);
    if game.hearts == 0 {
        picture.nine_slice(&PANEL, Rect::new(100, 66, 120, 32), Fx::ONE, Color::WHITE);
        picture.text(vec2(160, 82), TextStyle::center(14).typeface(&FONT), GREEN, "SLIMED");
    }
}

/// Returns where each row is, so that it can be clicked.
pub fn menu(menu: &Menu<'_>, picture: &mut Picture) -> Vec<Rect> {
    let style = TextStyle::left(7).typeface(&FONT);
    picture.nine_slice(
        &PANEL,
        Rect::new(4, 20, 92, 28 + 11 * menu.rows.len() as i32),
        Fx::ONE,
        Color::WHITE,
    );
    picture.text(vec2(12, 31), style, GOLD, menu.title.to_uppercase());
    let row = |(place, words): (usize, &String)| {
        let middle = 46 + 11 * place as i32;
        if place == menu.chosen {
            picture.text(vec2(12, middle), style, GREEN, '>');
        }
        picture.text(vec2(19, middle), style, PALE, words.to_uppercase());
        Rect::new(8, middle - 5, 84, 11)
    };
    menu.rows.iter().enumerate().map(row).collect()
}

fn put(sprite: &Sprite, center: Vec2, picture: &mut Picture) {
    picture.sprite(sprite, center, vec2(8, 8), Angle::ZERO);
}

fn floor(picture: &mut Picture) {
    let mut wear = Rng::new(1);
    for row in 1..11 {
        for column in 0..20 {
            let tag = if wear.below(5) == 0 { "worn floor" } else { "floor" };
            put(frame(tag, 0), vec2(column, row) * 16 + vec2(8, 8), picture);
        }
    }
}

fn wizard(wizard: &Wizard, colour: &str, view: &View, picture: &mut Picture) {
    let Body { position, velocity } = wizard.body;
    let doing = if velocity == Vec2::ZERO { "stands" } else { "walks" };
    let half_size = vec2(if wizard.faces_left { -8 } else { 8 }, 8);
    picture.sprite(
        frame(&format!("{colour} {doing}"), view.tick.0),
        position,
        half_size,
        Angle::ZERO,
    );

    let strength = wizard.blast_strength();
    if strength > Fx::ZERO && view.ticks_since_end == 0 {
        picture.ring(position, BLAST_REACH * (Fx::ONE - strength * strength), strength * 6, GOLD);
    }
}

/// The wall at the top bears the hearts, the score, and how soon each wizard can blast.
fn wall(game: &Slimes, picture: &mut Picture) {
    for column in 0..20 {
        put(frame("wall", 0), vec2(16 * column + 8, 8), picture);
    }
    for heart in 0..i32::from(game.hearts) {
        put(frame("heart", 0), vec2(11 * heart + 10, 8), picture);
    }
    picture.nine_slice(&PANEL, Rect::new(136, 0, 48, 15), Fx::ONE, Color::WHITE);
    picture.text(vec2(160, 8), TextStyle::center(7).typeface(&FONT), PALE, game.outcome().score());
    for (left, wizard) in [280, 240].into_iter().zip(game.wizards.iter().rev()) {
        let charge = wizard.ticks_since_blast.min(BLAST_RELOAD_TICKS);
        let width = (32 * charge / BLAST_RELOAD_TICKS) as i32;
        picture.rect(Rect::new(left - 1, 5, 34, 5), DARK);
        picture.rect(
            Rect::new(left, 6, width, 3),
            if charge == BLAST_RELOAD_TICKS { GOLD } else { PALE },
        );
    }
}
