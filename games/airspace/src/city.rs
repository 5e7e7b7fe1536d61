//! What the player defends: houses and lasers.

use dacapo_sim::space::{Cuboid, Pose, Transform, Vec3, vec3};
use dacapo_sim::{Angle, Color, Entity, State, Tick, fx};

/// A house, or its ruin.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct House {
    /// The room that it takes while it stands.
    pub bounds: Cuboid,
    /// Whether it does.
    pub stands: bool,
    pub(crate) color: Color,
    /// When it last fell or was rebuilt.
    pub(crate) changed: Option<Tick>,
}

/// A laser, which turns to its goal before it fires.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Turret {
    /// The ground under it.
    pub foot: Vec3,
    /// What it has left in this wave.
    pub shots: u8,
    /// What it is doing.
    pub duty: Duty,
    pub(crate) yaw: Angle,
    /// From straight up.
    pub(crate) pitch: Angle,
}

/// What a [`Turret`] is doing.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Duty {
    Idle,
    Turning { goal: Vec3 },
    Reloading { goal: Vec3, since: Tick },
    Wrecked { since: Tick },
}

/// Something that a missile can destroy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    House(Entity),
    /// By its place among the lasers.
    Laser(usize),
}

impl Turret {
    pub(crate) fn new(foot: Vec3, shots: u8) -> Self {
        let yaw = Angle::atan2(-foot.x, -foot.z);
        Self { foot, shots, duty: Duty::Idle, yaw, pitch: Angle::degrees(35) }
    }

    /// Whether no missile has hit it in this wave.
    pub fn stands(&self) -> bool {
        !matches!(self.duty, Duty::Wrecked { .. })
    }

    /// Whether it could take a shot now.
    pub fn is_ready(&self) -> bool {
        self.duty == Duty::Idle && self.shots > 0
    }

    pub(crate) fn bounds(&self) -> Cuboid {
        Cuboid::around(self.foot.at_height(fx(38)), vec3(34, 38, 34))
    }

    /// The ball that it aims with. The barrel runs along its y.
    pub(crate) fn head(&self) -> Pose {
        let place = Transform::at(self.foot.at_height(fx(57)));
        Transform { yaw: self.yaw, pitch: self.pitch, ..place }.local()
    }
}
