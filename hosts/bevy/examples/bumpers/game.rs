//! The rules: push a ball about, and light up the bumpers. Nothing here knows of Bevy.

use dacapo_sim::prelude::*;

pub const HALF_ARENA: Vec2 = vec2(380, 260);
pub const BALL_RADIUS: Fx = fx(16);
pub const BUMPERS: [Circle; 5] = [
    Circle::new(vec2(0, -40), fx(56)),
    Circle::new(vec2(-220, -130), fx(40)),
    Circle::new(vec2(220, -130), fx(40)),
    Circle::new(vec2(-170, 120), fx(32)),
    Circle::new(vec2(170, 120), fx(32)),
];
const KICK: Fx = fx(520);

#[derive(State)]
pub struct Bumpers {
    pub ball: Body,
    pub bumps: Events<Bump>,
    pub score: u64,
}

/// The ball has hit the bumper with this index.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Bump(pub u8);

fn roll(game: &mut Bumpers, step: &mut Step<Bumpers>) {
    let ball = &mut game.ball;
    ball.velocity = (ball.velocity + step.input(0).direction() * 18) * Fx::lit("0.99");
    ball.advance();
    let inside = Rect::around(Vec2::ZERO, HALF_ARENA).grown(-BALL_RADIUS).nearest(ball.position);
    if inside.x != ball.position.x {
        ball.velocity.x = -ball.velocity.x;
    }
    if inside.y != ball.position.y {
        ball.velocity.y = -ball.velocity.y;
    }
    ball.position = inside;
}

fn bump(game: &mut Bumpers, _: &mut Step<Bumpers>) {
    for (index, bumper) in (0..).zip(BUMPERS) {
        if bumper.touches(Circle::new(game.ball.position, BALL_RADIUS)) {
            let away = (game.ball.position - bumper.center).normalized();
            game.ball.position = bumper.center + away * (bumper.radius + BALL_RADIUS);
            game.ball.velocity = away * KICK;
            game.bumps.send(Bump(index));
            game.score += 10;
        }
    }
}

impl Game for Bumpers {
    const ABOUT: About = About::new("bumpers", 800, 560);
    type Content = ();

    fn start(_: &(), _: &Setup) -> Self {
        Self { ball: Body::at(vec2(10, 200)), bumps: Events::new(), score: 0 }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![roll, bump]
    }

    /// Bevy draws it.
    fn draw(&self, _: &(), _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::new(Status::Playing, [self.score])
    }
}
