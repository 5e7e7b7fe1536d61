//! The collision layers.

use dacapo_sim::stock::Layers;

pub const TANK: Layers = Layers::only(1);
pub const ENEMIES: Layers = Layers::only(2);
pub const BASES: Layers = Layers::only(3);
pub const OUR_SHOTS: Layers = Layers::only(4);
pub const THEIR_SHOTS: Layers = Layers::only(5);
