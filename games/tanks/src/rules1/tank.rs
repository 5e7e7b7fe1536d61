//! A player's tank.

use dacapo_sim::collision::{Segment, Shape};
use dacapo_sim::stock::{Collider, Figure, Kind, Layers, Look, World};
use dacapo_sim::*;

use crate::layout::{HULL, START_OFFSETS};
use crate::maze::{Cell, Maze};
use crate::rules1::layers::{BASES, ENEMIES, TANK, THEIR_SHOTS};
use crate::rules1::role::Role;
use crate::rules1::sprite::Sprite;
use crate::rules1::tuning::Tuning;
use crate::sounds;

/// Driving burns this much fuel in a tick, and standing burns 1.
pub const DRIVING_BURN: u32 = 3;
pub const SHIELD_TICKS: u16 = 180;
const COLORS: [u32; 4] = [0x4fe0a0, 0x58b8ff, 0xf4ec6a, 0xc9a2ff];

/// What a player's tank has besides its body, under rules 1. Its successor is [`Tank2`](crate::Tank2).
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tank {
    /// Whose it is, from 0.
    pub player: u8,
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
    /// While partners fight on: how long until it is mended, and has lost its shield after that.
    pub(crate) comeback_ticks: u16,
}

impl Tank {
    /// Tanks pass through each other, and through each other's shots.
    pub(crate) fn build(player: u8, world: &mut World<Role, Maze>, tuning: &Tuning) -> Self {
        let hull = Angle::degrees(270);
        let place = Cell::MIDDLE.center() + seat(player).1;
        let collider = Collider::new(Kind::Solid, TANK, Self::outline(hull));
        let entity = world
            .spawn(Importance::Essential)
            .expect("tanks come first")
            .body(Body::at(place))
            .collider(collider.meeting(Layers::TERRAIN | BASES | ENEMIES | THEIR_SHOTS))
            .look(
                Look::new(Figure::Sprite(Sprite::Tank as u16), Color::hex(seat(player).0))
                    .on_layer(4),
            )
            .hum(sounds::ENGINE)
            .entity();
        let fuel = Self::full_fuel(tuning);
        Self {
            player,
            entity,
            hull,
            turret: Angle::ZERO,
            fuel,
            speed: Fx::ZERO,
            odometer: Angle::ZERO,
            follows_pointer: false,
            reload_ticks: 0,
            is_hit: false,
            comeback_ticks: 0,
        }
    }

    /// Its real outline, from its position, with the hull facing this way.
    pub fn outline(hull: Angle) -> [Shape; 6] {
        Segment::outline(HULL.map(|corner| corner.rotated(hull))).map(Shape::Segment)
    }

    /// Which way the gun points in the maze.
    pub fn aim(&self) -> Angle {
        self.hull + self.turret
    }

    /// Whether it is out of the battle for now.
    pub fn is_wrecked(&self) -> bool {
        self.comeback_ticks > SHIELD_TICKS
    }

    pub(crate) fn full_fuel(tuning: &Tuning) -> u32 {
        tuning.fuel_s as u32 * TICKS_PER_SECOND * DRIVING_BURN
    }

    pub(crate) fn color(&self) -> Color {
        Color::hex(seat(self.player).0)
    }

    /// A wreck does nothing.
    pub(crate) fn input<G: Game>(&self, step: &Step<G>) -> Input {
        let input = step.input(self.player);
        if self.is_wrecked() { Input { pointer: input.pointer, ..Input::IDLE } } else { input }
    }
}

/// A player's colour, and where they start.
fn seat(player: u8) -> (u32, Vec2) {
    let seat = usize::from(player) % COLORS.len();
    (COLORS[seat], START_OFFSETS[seat])
}
