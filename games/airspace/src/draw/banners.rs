//! The words in the sky: before a wave, after it, and at the end.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Color, Fx, Picture, Rect, Status, fx, vec2};

use super::frame::{Frame, INK};
use crate::scenery::stage::{DIM, GOLD, Layer, PALE};
use crate::state::{BRIEFING_TICKS, Phase};
use crate::systems::waves::REST_TICKS;
use crate::tuning::Tuning2;

const FADE_TICKS: Fx = fx(15);
/// A wave's news stays this long into its raid, for slow readers.
const NEWS_TICKS: u16 = 180;

pub fn draw(frame: Frame<'_>, picture: &mut Picture) {
    let game = frame.game;
    picture.set_layer(Layer::Words as i16);
    let ticks = fx(game.phase_ticks.into());
    let until = |end: u16, now: Fx| ((fx(end.into()) - now) / FADE_TICKS).clamp(Fx::ZERO, Fx::ONE);
    let arrived = ticks.progress(Fx::ZERO, FADE_TICKS);
    match game.phase {
        _ if game.status != Status::Playing => ending(frame, picture),
        Phase::Briefing => {
            let strength = arrived.min(until(BRIEFING_TICKS, ticks));
            title(&format!("Wave {}", game.wave), strength, picture);
            news(frame, arrived, picture);
        }
        Phase::Raid => news(frame, until(NEWS_TICKS, ticks), picture),
        Phase::Tally { houses, shots, rebuilt, rest_ticks } => {
            let strength = arrived.min(until(REST_TICKS, fx(rest_ticks.into())));
            tally(frame, [houses, shots, rebuilt], strength, picture);
        }
    }
}

fn title(words: &str, strength: Fx, picture: &mut Picture) {
    picture.text(vec2(500, 156), TextStyle::center(60), PALE.faded(strength), words);
}

/// Says what is new in this wave, if anything is.
fn news(frame: Frame<'_>, strength: Fx, picture: &mut Picture) {
    let Tuning2 { base, added } = frame.tuning;
    let (words, color): (_, Color) = match i32::from(frame.game.wave) {
        _ if strength == Fx::ZERO => return,
        1 => ("Aim by a shadow until the circle lights up. Hold, and let go on gold.", GOLD),
        wave if wave == added.bomber_wave => {
            ("A bomber is coming. Bring it down before it drops its load.", added.bomber_color)
        }
        wave if wave == added.dodger_wave => {
            ("Green diamonds dodge. Hit them dead on, or tire them out.", added.dodger_color)
        }
        wave if wave == added.crate_wave => ("Shoot the crate for more shots.", added.crate_color),
        2 if base.split_percent > 0 => {
            ("Pink missiles split. Grey ones will miss: save your shots.", base.splitter_color)
        }
        6 => ("Catch a salvo high up, and one shot starts a chain.", GOLD),
        7 => ("To call off a shot, hold on until the marker is down again.", GOLD),
        _ => return,
    };
    picture.text(vec2(500, 212), TextStyle::center(24), color.faded(strength), words);
}

fn tally(
    frame: Frame<'_>,
    [houses, shots, rebuilt]: [u16; 3],
    strength: Fx,
    picture: &mut Picture,
) {
    let Frame { game, tuning, .. } = frame;
    let height = if rebuilt > 0 { 166 } else { 134 };
    picture.rounded_rect(Rect::new(320, 116, 360, height), fx(14), INK.faded(strength * 4 / 5));
    let heading = format_args!("Wave {} is over", game.wave);
    picture.text(vec2(500, 146), TextStyle::center(32), PALE.faded(strength), heading);
    let rows = [
        (190, "Houses", houses, tuning.base.house_score),
        (222, "Shots left", shots, tuning.added.shot_score),
    ];
    let figures = TextStyle::right(20).mono();
    for (y, name, count, worth) in rows {
        let each = worth as u64 * u64::from(game.wave);
        picture.text(vec2(344, y), TextStyle::left(21), DIM.faded(strength), name);
        picture.text(vec2(570, y), figures, PALE.faded(strength), format_args!("{count} × {each}"));
        picture.text(vec2(656, y), figures, GOLD.faded(strength), u64::from(count) * each);
    }
    if rebuilt > 0 {
        let words =
            if rebuilt == 1 { "A bonus house!".into() } else { format!("{rebuilt} bonus houses!") };
        picture.text(vec2(500, 256), TextStyle::center(23), GOLD.faded(strength), words);
    }
}

fn ending(frame: Frame<'_>, picture: &mut Picture) {
    let game = frame.game;
    let view = frame.stage.view;
    let strength = fx(view.ticks_since_end.min(30) as i32).progress(Fx::ZERO, fx(20));
    let is_won = game.status == Status::Won;
    title(if is_won { "The city stands" } else { "The city has fallen" }, strength, picture);
    let is_best = view.best_score.is_some_and(|best| game.score > best);
    let praise = if is_best { ": your best yet" } else { "" };
    let words = format_args!("{} points by wave {}{praise}", game.score, game.wave);
    picture.text(vec2(500, 212), TextStyle::center(25), GOLD.faded(strength), words);
}
