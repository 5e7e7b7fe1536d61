//! A ready-made world: bodies that collide, look and sound, and behaviours that drive them.
//!
//! Every component is optional, and a game keeps stores of its own beside these. The stock order of a
//! tick is the game's own input, then [`update`], [`move_and_collide`] and [`late_update`].
//!
//! ```
//! use dacapo_sim::stock::{self, Behaviour, Stock, World};
//! use dacapo_sim::*;
//!
//! #[derive(State)]
//! struct Sky {
//!     world: World<Habit>,
//! }
//!
//! #[derive(State)]
//! enum Habit {
//!     Fall,
//! }
//!
//! impl Behaviour<Sky> for Habit {
//!     fn step(&mut self, me: Entity, _: &mut Sky, step: &mut Step<Sky>) {
//!         step.push(me, vec2(0, 60));
//!     }
//! }
//!
//! impl Stock for Sky {
//!     type Behaviour = Habit;
//!     type Terrain = ();
//!
//!     fn world(&mut self) -> &mut World<Habit> {
//!         &mut self.world
//!     }
//! }
//!
//! impl Game for Sky {
//!     const ABOUT: About = About::new("sky", 100, 100);
//!     type Content = ();
//!
//!     fn start(_: &(), _: &Setup) -> Self {
//!         let mut world = World::new(());
//!         if let Ok(stone) = world.spawn(Importance::Important) {
//!             stone.body(Body::default()).behaviour(Habit::Fall);
//!         }
//!         Self { world }
//!     }
//!
//!     fn systems(&self) -> &'static [System<Self>] {
//!         systems![stock::update, stock::move_and_collide, stock::late_update]
//!     }
//! #   fn draw(&self, _: &(), _: &View, _: &mut Picture) {}
//! #   fn outcome(&self) -> Outcome { Outcome::default() }
//! }
//!
//! let mut run = Simulation::<Sky>::default();
//! run.step(&[]);
//! assert_eq!(run.state().world.bodies.values()[0].position, vec2(0, 1));
//! ```

mod behaviour;
mod collider;
mod contact;
mod hum;
mod look;
mod motion;
mod scratch;
mod touching;
mod world;

pub use behaviour::{Behaviour, Behaviours, Stock, collide, late_update, move_and_collide, update};
pub use collider::{Collider, Kind, Layers, Terrain};
pub use contact::{Contact, Phase};
pub use hum::Hum;
pub use look::{Animation, Figure, Look, Pose};
pub use world::{Spawned, World};
