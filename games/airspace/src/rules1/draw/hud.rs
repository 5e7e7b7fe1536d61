//! The words over the picture.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Fx, Picture, Rect, Status, fx, vec2};

use crate::rules1::state::{Airspace, LULL_TICKS};
use crate::scenery::stage::{DIM, GOLD, Layer, PALE, Stage};

pub fn draw(game: &Airspace, stage: Stage<'_>, picture: &mut Picture) {
    let Stage { tuning, view, .. } = stage;
    picture.set_layer(Layer::Over as i16);
    picture.text(vec2(26, 36), TextStyle::left(34).mono(), PALE, game.score);
    if let Some(best) = view.best_score {
        picture.text(vec2(28, 68), TextStyle::left(18), DIM, format_args!("best {best}"));
    }
    picture.text(vec2(974, 34), TextStyle::right(28), PALE, format_args!("Wave {}", game.wave));
    let coming = u32::from(game.unlaunched) + game.missiles.len();
    for missile in 0..coming.min(60) as i32 {
        picture.disc(
            vec2(970 - missile % 20 * 11, 64 + missile / 20 * 11),
            fx(3),
            tuning.missile_color,
        );
    }
    for (house, at) in (0..game.houses.len() + game.ruins.len()).zip(0..60) {
        let color = if house < game.houses.len() { GOLD } else { DIM.alpha(60) };
        picture.rounded_rect(Rect::new(26 + at % 7 * 15, 724 - at / 7 * 20, 10, 15), fx(2), color);
    }

    let left = fx(game.lull_ticks.into());
    let since_end = fx(view.ticks_since_end.min(30) as i32);
    if game.status != Status::Playing {
        let title =
            if game.status == Status::Won { "The city stands" } else { "The city has fallen" };
        let words = format!("{} points by wave {}", game.score, game.wave);
        banner(title, &words, since_end.progress(Fx::ZERO, fx(20)), picture);
    } else if game.lull_ticks > 0 {
        let words = match game.wave.saturating_sub(1) {
            0 => "Hold on the dot by a missile's shadow. Let go when the marker turns gold.".into(),
            last => {
                format!("{} houses stand: +{}", game.houses.len(), game.house_bonus(last, tuning))
            }
        };
        let strength = (left.min(fx(LULL_TICKS.into()) - left) / 15).min(Fx::ONE);
        banner(&format!("Wave {}", game.wave), &words, strength, picture);
    }
}

fn banner(title: &str, words: &str, strength: Fx, picture: &mut Picture) {
    picture.text(vec2(500, 140), TextStyle::center(64), PALE.faded(strength), title);
    picture.text(vec2(500, 200), TextStyle::center(25), GOLD.faded(strength), words);
}
