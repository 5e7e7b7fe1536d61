//! Collect the coins in a walled room: the stock world, a camera, a sound effect and music.
//!
//!     cargo run --example coins -- play

use std::process::ExitCode;
use std::sync::LazyLock;

use dacapo::collision::Shape;
use dacapo::prelude::*;
use dacapo::sound::{Notation, Tune, Wave};
use dacapo::stock::{self, Behaviour, Collider, Contact, Figure, Kind, Layers, Look, Stock, World};
use dacapo::text::Text;
use dacapo::{Camera, Importance, Rig, SpawnError};

const LEVEL: [&str; 9] = [
    "###############",
    "#o..#..o..#..o#",
    "#...#.....#...#",
    "#.....###.....#",
    "#.o....@....o.#",
    "#.....###.....#",
    "#...#.....#...#",
    "#o..#..o..#..o#",
    "###############",
];
const COINS: u64 = 8;
const TILE: i32 = 56;
const RIG: Rig = Rig { dead_zone: fx(30), look_ahead_s: Fx::lit("0.2"), catch_up: Fx::lit("0.08") };

const CHIME: Cue = Cue::new(Wave::Triangle, 83, Seconds::millis(180)).slide(5);

static THEME: LazyLock<Tune> = LazyLock::new(|| {
    let voices = Text::decode(
        b"132  12     60  72:1 76:1 79:2 77:1 76:1 74:2 71:1 74:1 77:2 76:2 72:2
          132  32     70  48:4 53:4 55:4 48:4
          132  drums  35  36:2 42:2 38:2 42:2 36:2 42:2 38:2 42:2",
    );
    let mut notation = Notation::default();
    voices.rows().try_for_each(|mut row| notation.add_voice(&mut row)).expect("the theme is valid");
    notation.finish()
});

#[derive(State)]
struct Coins {
    world: World<Role>,
    camera: Camera,
    collected: u64,
}

#[derive(State)]
enum Role {
    Hero,
    Coin,
}

impl Stock for Coins {
    type Behaviour = Role;
    type Terrain = ();

    fn world(&mut self) -> &mut World<Role> {
        &mut self.world
    }
}

fn spawn(world: &mut World<Role>, tile: char, position: Vec2) -> Result<(), SpawnError> {
    let wall = Shape::Box(Rect::around(Vec2::ZERO, vec2(TILE, TILE) / 2));
    let (kind, shape, color, role) = match tile {
        '#' => (Kind::Static, wall, 0x3d4a7a, None),
        '@' => (Kind::Solid, Shape::circle(fx(18)), 0x4fb2ff, Some(Role::Hero)),
        'o' => (Kind::Sensor, Shape::circle(fx(10)), 0xffd95e, Some(Role::Coin)),
        _ => return Ok(()),
    };
    let spawned = world
        .spawn(Importance::Important)?
        .body(Body::at(position))
        .collider(Collider::new(kind, Layers::only(1), [shape]))
        .look(Look::new(Figure::Shape(shape), Color::hex(color)));
    if let Some(role) = role {
        spawned.behaviour(role);
    }
    Ok(())
}

impl Behaviour<Coins> for Role {
    fn step(&mut self, me: Entity, game: &mut Coins, step: &mut Step<Coins>) {
        if let (Self::Hero, Some(body)) = (self, game.world.bodies.get_mut(me)) {
            body.velocity = step.input(0).direction() * 260;
            game.camera.follow(*body, Fx::ONE, &RIG);
        }
    }

    fn contact(&mut self, contact: &Contact, game: &mut Coins, step: &mut Step<Coins>) {
        if matches!(self, Self::Coin) {
            step.despawn(contact.entity);
            step.cue(CHIME);
            game.collected += 1;
        }
    }
}

impl Game for Coins {
    const ABOUT: About = About::new("coins", 640, 480)
        .summary("Collect every coin.")
        .controls(&[Control::directions("move")]);

    type Content = ();

    fn start(_: &(), _: &Setup) -> Self {
        let mut world = World::new(());
        for (row, tiles) in (-4..).zip(LEVEL) {
            for (column, tile) in (-7..).zip(tiles.chars()) {
                spawn(&mut world, tile, vec2(column, row) * TILE).expect("the level fits the cap");
            }
        }
        Self { world, camera: Camera::new(Vec2::ZERO, Fx::ONE), collected: 0 }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![stock::update, stock::move_and_collide, stock::late_update]
    }

    fn draw(&self, _: &(), view: &View, picture: &mut Picture) {
        picture.set_background(Color::hex(0x151a30));
        picture.enter_viewport(self.camera.viewport(Self::ABOUT.size.rect()));
        self.world.draw(view.tick, picture, |_, _| {});
        picture.leave_viewport();
        let score = format_args!("{} of {COINS}", self.collected);
        picture.text(vec2(20, 22), TextStyle::left(26), Color::WHITE, score);
    }

    fn sound(&self, _: &(), view: &View, soundscape: &mut Soundscape) {
        if !self.outcome().is_over() {
            soundscape.music = Some(THEME.at(view.tick.seconds()));
        }
    }

    fn outcome(&self) -> Outcome {
        let status = if self.collected == COINS { Status::Won } else { Status::Playing };
        Outcome::new(status, [self.collected])
    }
}

fn main() -> ExitCode {
    dacapo::main::<Coins>()
}
