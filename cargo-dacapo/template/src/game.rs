//! The game: its state, the systems that change it, and its picture.

use dacapo::Asset;
use dacapo::picture::{Filter, Scaling, Sprite};
use dacapo::prelude::*;

use crate::assets::{self, APPLE, GRASS, PICKUP, WALK};

/// Where the hedgehog can walk, and apples fall.
const LAWN: Rect = Rect::new(8, 28, 304, 140);
const SPEED: i32 = 110;
const START_TICKS: u32 = 15 * TICKS_PER_SECOND;

/// All that changes in a run. Floats and hash maps are refused here, since they differ between machines.
#[derive(State)]
pub struct Orchard {
    hedgehog: Body,
    faces_left: bool,
    apple: Vec2,
    eaten: u32,
    ticks_left: u32,
    rng: Rng,
}

fn walk(game: &mut Orchard, step: &mut Step<Orchard>) {
    let hedgehog = &mut game.hedgehog;
    hedgehog.velocity = step.input(0).direction() * SPEED;
    hedgehog.advance();
    hedgehog.position = LAWN.nearest(hedgehog.position);
    if hedgehog.velocity.x != Fx::ZERO {
        game.faces_left = hedgehog.velocity.x < Fx::ZERO;
    }
}

/// Each apple gives some time, and a little less than the one before.
fn eat(game: &mut Orchard, step: &mut Step<Orchard>) {
    game.ticks_left -= 1;
    if game.hedgehog.position.is_within(fx(12), game.apple) {
        game.eaten += 1;
        game.ticks_left += 90_u32.saturating_sub(2 * game.eaten);
        game.apple.x = game.rng.between(LAWN.min.x, LAWN.max.x);
        game.apple.y = game.rng.between(LAWN.min.y, LAWN.max.y);
        step.play(Sample::of(&PICKUP));
    }
}

impl Game for Orchard {
    const ABOUT: About = About::new(env!("CARGO_PKG_NAME"), 320, 176)
        .summary("Gather apples before the time is up.")
        .controls(&[Control::directions("walk")])
        .assets(assets::FILES);

    type Content = ();

    fn start(_: &(), setup: &Setup) -> Self {
        Self {
            hedgehog: Body::at(vec2(80, 96)),
            faces_left: false,
            apple: vec2(240, 96),
            eaten: 0,
            ticks_left: START_TICKS,
            rng: Rng::new(setup.seed()),
        }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![walk, eat]
    }

    fn outcome(&self) -> Outcome {
        let status = if self.ticks_left == 0 { Status::Lost } else { Status::Playing };
        Outcome::new(status, [u64::from(self.eaten)])
    }

    fn sprites(_: &()) -> Vec<Sprite> {
        assets::sprites()
    }

    fn samples(_: &()) -> Vec<Asset> {
        vec![PICKUP.clone()]
    }

    fn draw(&self, _: &(), view: &View, picture: &mut Picture) {
        picture.set_scaling(Scaling::Whole);
        picture.set_filter(Filter::Nearest);
        for row in 0..11 {
            for column in 0..20 {
                let center = vec2(16 * column + 8, 16 * row + 8);
                picture.sprite(&GRASS, center, vec2(8, 8), Angle::ZERO);
            }
        }
        picture.sprite(&APPLE, self.apple, vec2(8, 8), Angle::ZERO);
        let is_walking = self.hedgehog.velocity != Vec2::ZERO;
        if let Some(frame) = WALK.looped(if is_walking { view.tick.0 } else { 0 }) {
            let half_size = vec2(if self.faces_left { -8 } else { 8 }, 8);
            picture.sprite(frame, self.hedgehog.position, half_size, Angle::ZERO);
        }

        let width = (100 * self.ticks_left / START_TICKS) as i32;
        picture.rect(Rect::new(0, 0, 320, 18), Color::hex(0x1b1626));
        picture.rect(Rect::new(314 - width, 6, width, 6), Color::hex(0xffd95e));
        let best = view.best_score.unwrap_or(0);
        let score = format_args!("Apples {}    Best {best}", self.eaten);
        picture.text(vec2(6, 9), TextStyle::left(12), Color::WHITE, score);
        if self.ticks_left == 0 {
            picture.text(vec2(160, 70), TextStyle::center(28), Color::WHITE, "Time is up");
        }
    }

    /// Makes the hedgehog move smoothly on a display that is faster than 60 Hz.
    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.hedgehog.tween(&before.hedgehog, fraction);
    }
}
