//! `Tanks`: all that changes during a run.

use dacapo_sim::collision::{Segment, Shape};
use dacapo_sim::sound::Listener;
use dacapo_sim::stock::{Animation, Collider, Figure, Kind, Layers, Look, World};
use dacapo_sim::*;

use crate::draw::Sprite;
use crate::roles::Base;
use crate::{Cell, DENSITY, Maze, Role, Scene, Tuning, sounds};

pub const TANK: Layers = Layers::only(1);
pub const ENEMIES: Layers = Layers::only(2);
pub const BASES: Layers = Layers::only(3);
pub const OUR_SHOTS: Layers = Layers::only(4);
pub const THEIR_SHOTS: Layers = Layers::only(5);

/// The tank's outline as it faces along +x, with a tapered nose.
pub const HULL: [Vec2; 6] =
    [vec2(22, -7), vec2(22, 7), vec2(13, 15), vec2(-19, 15), vec2(-19, -15), vec2(13, -15)];
/// Driving burns this much fuel in a tick, and standing burns 1.
pub const DRIVING_BURN: u32 = 3;
pub const BLAST_TICKS: u16 = 36;
const ENTITIES_MAX: u32 = 256;
/// Mazes after this one are no harder.
const HARDEST: i32 = 12;

/// A run of the game.
#[derive(State, Clone, Debug)]
#[non_exhaustive]
pub struct Tanks {
    /// Which screen is up.
    pub scenes: Scenes<Scene>,
    /// The maze, and all that is in it.
    pub world: World<Role, Maze>,
    /// The player's.
    pub tank: Tank,
    /// Which maze this is, from 1.
    pub level: u16,
    /// From 1 to 5.
    pub density: u8,
    /// With the one in use.
    pub lives: u8,
    pub(crate) score: u64,
    pub(crate) status: Status,
    pub(crate) rng: Rng,
}

/// What the player's tank has besides its body.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tank {
    /// Its body's.
    pub entity: Entity,
    /// Which way the hull faces.
    pub hull: Angle,
    /// Which way the gun points, from the hull's heading.
    pub turret: Angle,
    /// In ticks of standing still.
    pub fuel: u32,
    /// Forward, in units a second.
    pub(crate) speed: Fx,
    /// How far the tracks have run, which only drawing needs.
    pub(crate) odometer: Angle,
    pub(crate) follows_pointer: bool,
    pub(crate) reload_ticks: u16,
    /// In this step, by a shot or by an enemy itself.
    pub(crate) is_hit: bool,
}

impl Tanks {
    pub(crate) fn new(tuning: &Tuning, setup: &Setup) -> Self {
        let (first, density) = match setup.number(&DENSITY).floor() as u8 {
            0 => (Scene::Title, 3),
            chosen => (Scene::Briefing { level: 1 }, chosen),
        };
        let (world, tank) = lay_out(1, density, tuning, setup);
        let (scenes, lives, rng) = (Scenes::new(first), tuning.lives as u8, Rng::new(setup.seed()));
        Self {
            scenes,
            world,
            tank,
            level: 1,
            density,
            lives,
            score: 0,
            status: Status::Playing,
            rng,
        }
    }

    /// Makes the maze of the present level and density.
    pub(crate) fn rebuild(&mut self, step: &Step<Self>) {
        (self.world, self.tank) = lay_out(self.level, self.density, step.content, step.setup);
    }

    /// Where the tank is.
    pub fn position(&self) -> Vec2 {
        self.world.bodies[self.tank.entity].position
    }

    /// Where each base that is left stands.
    pub fn bases(&self) -> impl Iterator<Item = Vec2> {
        self.on(BASES).map(|(_, body)| body.position)
    }

    /// The bodies on some layers.
    pub(crate) fn on(&self, layers: Layers) -> impl Iterator<Item = (Entity, &Body)> {
        let all = self.world.colliders.join(&self.world.bodies);
        all.filter(move |it| it.1.layers.meets(layers)).map(|(entity, _, body)| (entity, body))
    }

    pub(crate) fn is_on(&self, entity: Option<Entity>, layers: Layers) -> bool {
        entity.and_then(|it| self.world.colliders.get(it)).is_some_and(|it| it.layers.meets(layers))
    }

    /// Whether no wall and no base is between two points.
    pub(crate) fn has_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.world.cast(Segment::new(from, to), Layers::TERRAIN | BASES).is_none()
    }

    /// From 0, in the first maze.
    pub(crate) fn hardness(&self) -> i32 {
        i32::from(self.level).clamp(1, HARDEST) - 1
    }

    pub(crate) fn earn(&mut self, points: i32) {
        self.score = self.score.saturating_add(points as u64);
    }

    pub(crate) fn listener(&self) -> Listener {
        Listener { position: self.position(), reach: fx(900) }
    }

    pub(crate) fn sound_at(&self, place: Vec2, cues: &[Cue], step: &mut Step<Self>) {
        cues.iter()
            .filter_map(|&cue| self.listener().place(cue, place))
            .for_each(|it| step.cue(it));
    }

    /// A blast is decorative: with no room for it, there is none.
    pub(crate) fn blast(&mut self, place: Vec2, sprite: Sprite, color: Color, step: &Step<Self>) {
        let Ok(blast) = self.world.spawn(Importance::Decorative) else { return };
        let animation = Animation { frames: u16::MAX, frame_ticks: 1, since: step.tick + 1 };
        let look = Look::new(Figure::Sprite(sprite as u16), color).on_layer(6).animated(animation);
        blast.body(Body::at(place)).look(look);
    }
}

impl Tank {
    pub(crate) fn full_fuel(tuning: &Tuning) -> u32 {
        tuning.fuel_s as u32 * TICKS_PER_SECOND * DRIVING_BURN
    }

    /// Its real outline, from its position, with the hull facing this way.
    pub fn outline(hull: Angle) -> [Shape; 6] {
        Segment::outline(HULL.map(|corner| corner.rotated(hull))).map(Shape::Segment)
    }

    /// Which way the gun points in the maze.
    pub fn aim(&self) -> Angle {
        self.hull + self.turret
    }
}

/// Blasts burn out, in whichever scene.
pub fn fade(game: &mut Tanks, step: &mut Step<Tanks>) {
    for (entity, look) in game.world.looks.iter() {
        let is_blast = game.world.entities.importance(entity) == Some(Importance::Decorative);
        if is_blast && look.animation.frame(step.tick) >= BLAST_TICKS {
            step.despawn(entity);
        }
    }
}

/// A maze depends on the seed, the level and the density alone.
fn lay_out(level: u16, density: u8, tuning: &Tuning, setup: &Setup) -> (World<Role, Maze>, Tank) {
    let (maze, sites) = Maze::generate(&mut Rng::stream(setup.seed(), level.into()), density);
    let (mut world, hull) = (World::new(maze), Angle::degrees(270));
    world.entities = Entities::with_cap(ENTITIES_MAX);
    let tank = world.spawn(Importance::Essential).expect("the world is empty");
    let entity = tank
        .body(Body::at(Cell::MIDDLE.center()))
        .collider(Collider::new(Kind::Solid, TANK, Tank::outline(hull)))
        .look(Look::new(Figure::Sprite(Sprite::Tank as u16), Color::hex(0x4fe0a0)).on_layer(4))
        .hum(sounds::ENGINE)
        .entity();
    let garrison = tuning.garrison + i32::from(level).min(HARDEST) - 1;
    sites.into_iter().for_each(|site| Base::build(&mut world, site, garrison.max(0) as u32));

    let (turret, speed, odometer, follows_pointer, reload_ticks, is_hit) = Default::default();
    let fuel = Tank::full_fuel(tuning);
    (
        world,
        Tank { entity, hull, turret, fuel, speed, odometer, follows_pointer, reload_ticks, is_hit },
    )
}
