//! A small game: catch the falling stars, and miss no more than two.
//!
//!     cargo run --example catch -- play

use std::process::ExitCode;

use dacapo::prelude::*;
use dacapo::sound::Wave;

const FLOOR: Fx = fx(440);
const REACH: Fx = fx(48);
const MISSES_MAX: u8 = 3;

#[derive(State)]
struct Catch {
    basket: Fx,
    entities: Entities,
    stars: Store<Body>,
    rng: Rng,
    caught: u32,
    missed: u8,
}

fn steer(game: &mut Catch, step: &mut Step<Catch>) {
    let moved = game.basket + step.input(0).direction().x * 9;
    game.basket = moved.clamp(REACH, fx(640) - REACH);
}

fn drop_star(game: &mut Catch, step: &mut Step<Catch>) {
    if step.tick.0.is_multiple_of(45)
        && let Ok(star) = game.entities.spawn()
    {
        let position = Vec2::new(game.rng.between(fx(20), fx(620)), fx(-10));
        let velocity = vec2(0, 150 + 8 * game.caught as i32);
        game.stars.insert(&game.entities, star, Body { position, velocity });
    }
}

fn fall(game: &mut Catch, step: &mut Step<Catch>) {
    for (star, body) in game.stars.iter_mut() {
        body.advance();
        if body.position.y < FLOOR {
            continue;
        }
        step.despawn(star);
        let is_caught = (body.position.x - game.basket).abs() <= REACH;
        game.caught += u32::from(is_caught);
        game.missed += u8::from(!is_caught);
        let key = if is_caught { 84 } else { 43 };
        step.cue(Cue::new(Wave::Triangle, key, Seconds::millis(300)));
    }
}

impl Game for Catch {
    const ABOUT: About = About::new("catch", 640, 480)
        .summary("Catch the stars.")
        .controls(&[Control { buttons: &[Button::Left, Button::Right], action: "move" }]);

    type Content = ();

    fn start(_: &(), setup: &Setup) -> Self {
        Self {
            basket: fx(320),
            entities: Entities::new(),
            stars: Store::new(),
            rng: Rng::new(setup.seed()),
            caught: 0,
            missed: 0,
        }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![steer, drop_star, fall]
    }

    fn draw(&self, _: &(), _: &View, picture: &mut Picture) {
        let gold = Color::hex(0xffd95e);
        let blue = Color::hex(0x4fb2ff);
        picture.set_background(Color::hex(0x0e1430));
        for (star, body) in self.stars.iter() {
            picture.glow(body.position, fx(36), gold.alpha(140)).additive();
            picture.disc(body.position, fx(9), gold).tag(star);
        }
        let basket = Rect::around(Vec2::new(self.basket, FLOOR + fx(9)), Vec2::new(REACH, fx(9)));
        picture.rounded_rect(basket, fx(9), blue);
        picture.text(vec2(20, 30), TextStyle::left(32), Color::WHITE, self.caught);
        for life in self.missed..MISSES_MAX {
            picture.disc(vec2(560 + 28 * i32::from(life), 30), fx(8), blue);
        }
    }

    fn outcome(&self) -> Outcome {
        let status = if self.missed >= MISSES_MAX { Status::Lost } else { Status::Playing };
        Outcome::new(status, [self.caught.into()])
    }
}

fn main() -> ExitCode {
    dacapo::main::<Catch>()
}
