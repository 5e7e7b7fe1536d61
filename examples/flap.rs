//! Flap through the gaps: a game with a content file, an option, a picture, an invariant and a bot.
//!
//!     cargo run --example flap -- play --set goal=20

use std::process::ExitCode;
use std::sync::LazyLock;

use dacapo::picture::{Sprite, TextStyle};
use dacapo::*;

const RADIUS: Fx = fx(16);
const BIRD_X: Fx = fx(160);

tuning! {
    /// The numbers behind the rules.
    pub struct Tuning {
        /// Units a tick, at which the gates come.
        speed: 3 in 1..=12,
        /// How high a gate's opening is.
        gap: 150 in 60..=300,
    }
}

const GOAL: GameOption =
    GameOption::new("goal", OptionKind::Whole(1, 999), "10", "how many gates win the game");

const ASSETS: &[BuiltIn] = &[BuiltIn::new("bird.png", include_bytes!("bird.png"))];
static BIRD: LazyLock<Sprite> = LazyLock::new(|| Sprite::whole(&ASSETS[0], 64, 64));

#[derive(State)]
struct Flap {
    bird: Body,
    /// The middle of the next gate's opening.
    gate: Vec2,
    passed: i32,
    status: Status,
    rng: Rng,
}

fn fly(game: &mut Flap, step: &mut Step<Flap>) {
    let falling = game.bird.velocity.y + fx(20);
    game.bird.velocity.y = if step.pressed(0, Button::A) { fx(-360) } else { falling };
    game.bird.advance();
    game.gate.x -= fx(step.content.speed);
    if game.gate.x < fx(-30) {
        game.gate = vec2(670, game.rng.int(150..=330));
        game.passed += 1;
    }
}

fn judge(game: &mut Flap, step: &mut Step<Flap>) {
    let place = game.bird.position;
    let is_hit = |post: &Rect| post.grown(RADIUS).contains(place);
    if posts(game, step.content).iter().any(is_hit) || !Flap::ABOUT.size.rect().contains(place) {
        game.status = Status::Lost;
    } else if game.passed >= step.setup.number(&GOAL).floor() {
        game.status = Status::Won;
    }
}

fn posts(game: &Flap, tuning: &Tuning) -> [Rect; 2] {
    [-1, 1]
        .map(|side| Rect::around(game.gate + vec2(0, side * (tuning.gap / 2 + 200)), vec2(30, 200)))
}

impl Game for Flap {
    const ABOUT: About = About::new("flap", 640, 480)
        .summary("Flap through the gaps.")
        .controls(&[Control { buttons: &[Button::A], action: "flap" }])
        .options(&[GOAL])
        .assets(ASSETS);

    type Content = Tuning;
    tuned!();

    fn start(_: &Tuning, setup: &Setup) -> Self {
        let bird = Body::at(Vec2::new(BIRD_X, fx(120)));
        Self {
            bird,
            gate: vec2(670, 240),
            passed: 0,
            status: Status::Playing,
            rng: Rng::new(setup.seed()),
        }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![fly, judge]
    }

    fn sprites(_: &Tuning) -> Vec<Sprite> {
        vec![BIRD.clone()]
    }

    fn draw(&self, tuning: &Tuning, _: &View, picture: &mut Picture) {
        picture.set_background(Color::hex(0x6ec6e6));
        for post in posts(self, tuning) {
            picture.rounded_rect(post, fx(10), Color::hex(0x2f8f5b));
        }
        let tilt = Angle::from_turns(self.bird.velocity.y / 5000);
        picture.sprite(&BIRD, self.bird.position, vec2(24, 24), tilt);
        picture.text(vec2(320, 50), TextStyle::center(48), Color::WHITE, self.passed);
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(self.status, [self.passed as u64])
    }

    fn invariants(&self, _: &Tuning) -> Result<(), Invalid> {
        Invalid::unless((0..=999).contains(&self.passed), "the count of gates is in range")
    }

    fn bot(_player: u8) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Pilot))
    }
}

struct Pilot;

impl Bot<Flap> for Pilot {
    fn play(&mut self, run: &Simulation<Flap>, _pending: &[Input]) -> Input {
        let Flap { bird, gate, .. } = run.state();
        let is_low = bird.position.y > gate.y + fx(25) && bird.velocity.y > fx(-300);
        if is_low { Button::A.into() } else { Input::IDLE }
    }
}

fn main() -> ExitCode {
    dacapo::main::<Flap>()
}

#[test]
fn the_game_is_deterministic() {
    dacapo::replay::assert_deterministic::<Flap>(5000);
}
