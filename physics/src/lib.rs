//! Physics that rolls back: rigid bodies, characters and tile maps, in fixed point.
//!
//! A [`Physics`] is a field of a game's state. It holds a [`RigidBody`] for each entity that has one,
//! each made of [`Collider`]s, and the [`Joint`]s between them. A [`Character`] is a body that walks.
//! [`tiles`] has the maps of the Tiled editor, and [`paths`] finds ways across a grid.

#![no_std]
#![deny(clippy::float_arithmetic)]

extern crate alloc;
#[cfg(feature = "tiled")]
extern crate std;

// A module imports only from those that stand above it in this list.
pub mod limits;

mod error;

mod geometry;

mod character;
mod collider;
mod contact;
mod mass;
mod settings;

mod body;

mod joint;

mod world;

mod mover;
mod solver;

mod step;

mod physics;

mod draw;
mod query;

pub mod paths;
pub mod tiles;

pub use body::{Kind, RigidBody};
pub use character::{Character, Surface};
pub use collider::Collider;
pub use contact::Contact;
pub use dacapo_sim::stock::{Layers, Phase};
pub use error::PhysicsError;
pub use geometry::shape::Shape;
pub use joint::{Joint, JointId, Motor, Spring};
pub use physics::Physics;
pub use query::{Hit, Query};
