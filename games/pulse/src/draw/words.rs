//! The chart's captions, and what is said of sections.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Button, Color, Fx, Picture, Status, fx, vec2};

use super::hud;
use super::scene::{DIM, MIDDLE, PALE, Scene};
use crate::chart::content::Chart2;
use crate::chart::setting::Word;
use crate::state::Pulse2;

const CAPTION_STYLE: TextStyle = TextStyle::center(29);
const CAPTION_WIDTH: Fx = fx(420);
const CLEAN: Color = Color::hex(0x9dffc4);

/// The last caption to have begun, on the floor, where it hides nothing.
pub fn caption(scene: &Scene<'_>, chart: &Chart2, picture: &mut Picture) {
    let captions = &chart.timeline.captions;
    let begun = &captions[..captions.partition_point(|caption| caption.at <= scene.clock.beat)];
    let Some(caption) = begun.last() else { return };
    let age = (scene.clock.beat - caption.at).0;
    let strength = age.min(caption.life.0 - age).progress(Fx::ZERO, Fx::HALF);
    if strength > Fx::ZERO {
        let words = caption.words.replace("{dash}", scene.view.name_of(Button::A));
        let words = words.replace("{focus}", scene.view.name_of(Button::B));
        picture.paragraph(
            vec2(0, -172),
            CAPTION_WIDTH,
            CAPTION_STYLE,
            PALE.faded(strength),
            &words,
        );
    }
}

/// Which section this is, the count-in, and the news of a clean section or a rewind.
pub fn sections(scene: &Scene<'_>, game: &Pulse2, chart: &Chart2, picture: &mut Picture) {
    let number = number(game, chart);
    if let Some(section) = chart.sections().get(number - 1) {
        let words = format_args!("{number}/{}  {}", chart.sections().len(), section.mood.word());
        picture.text(vec2(22, 80), TextStyle::left(16), PALE, words);
    }
    if game.is_casual {
        picture.text(vec2(778, 742), TextStyle::right(16), DIM, "casual");
    }
    if game.rewinds == 0 {
        hud::count_in(scene, game.counted_in_at, hud::title(scene, 20), picture);
    } else {
        hud::count_in(scene, game.counted_in_at, format_args!("Section {number} again"), picture);
    }
    let fresh = scene.afterglow(game.clean_at, 1600);
    if fresh > Fx::ZERO && !scene.outcome.is_over() {
        let words = format_args!("Clean  +{}", chart.clean_score);
        picture.text(vec2(778, 84), TextStyle::right(19), CLEAN.faded(fresh * 3), words);
    }
    if let Some(ticks) = game.rewinding {
        let strength = fx(ticks.min(60) as i32).progress(fx(15), fx(35));
        picture.text(MIDDLE - vec2(0, 140), TextStyle::center(50), PALE.faded(strength), "Rewind");
    }
}

/// A line for the foot of the results.
pub fn remark(game: &Pulse2, chart: &Chart2) -> String {
    match (game.status, game.rewinds) {
        (Status::Lost, _) if chart.sections().len() > 1 => {
            format!("Practise section {}, or try casual mode", number(game, chart))
        }
        (Status::Won, 1) => "Casual, with one rewind".into(),
        (Status::Won, rewinds) if game.is_casual => format!("Casual, with {rewinds} rewinds"),
        _ => String::new(),
    }
}

/// Of the section that is being played, or counted in, from 1.
fn number(game: &Pulse2, chart: &Chart2) -> usize {
    chart.timeline.sections_begun(game.clock.beat.max(game.checkpoint.at)).max(1)
}
