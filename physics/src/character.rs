//! `Character`: how a body that walks gets about, and what it is touching.

use dacapo_sim::{Angle, Entity, Fx, State, Vec2};

/// What makes a [`RigidBody`](crate::RigidBody) walk and not tumble.
///
/// A character never turns. It goes exactly as fast as it is told until a wall stops it, and then
/// slides along the wall. Dynamic bodies push it, and it pushes them, by their masses.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Character {
    /// The direction in which floors face. With none, as when seen from above, all is wall.
    pub up: Option<Angle>,
    /// The steepest slope that it stands on, up to 80°. It is 46° at first.
    pub slope_max: Angle,
    /// The highest step that it walks up.
    pub step_height: Fx,
    /// How far down it follows a floor that falls away, as on stairs or at the top of a hill.
    pub snap_distance: Fx,
    pub(crate) floor: Option<Surface>,
    pub(crate) wall: Option<Surface>,
    pub(crate) ceiling: Option<Surface>,
    pub(crate) is_crushed: bool,
    pub(crate) is_dropping: bool,
}

/// Something that a character stands on, or has run into.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Surface {
    /// Whose body it is.
    pub entity: Entity,
    /// Which of that body's colliders it is.
    pub collider: u16,
    /// Points out of it, toward the character.
    pub normal: Vec2,
    /// Where the character touches it.
    pub point: Vec2,
}

impl Character {
    /// One for a platformer, who walks up steps of this height, and follows them down.
    pub fn side_on(step_height: Fx) -> Self {
        Self {
            up: Some(-Angle::QUARTER),
            step_height,
            snap_distance: step_height,
            ..Self::top_down()
        }
    }

    /// One who is seen from above.
    pub fn top_down() -> Self {
        Self {
            up: None,
            slope_max: Angle::degrees(46),
            step_height: Fx::ZERO,
            snap_distance: Fx::ZERO,
            floor: None,
            wall: None,
            ceiling: None,
            is_crushed: false,
            is_dropping: false,
        }
    }

    /// What it stands on. That can be any kind of body.
    pub fn floor(&self) -> Option<Surface> {
        self.floor
    }

    /// The static or kinematic wall that it ran into in the last step.
    pub fn wall(&self) -> Option<Surface> {
        self.wall
    }

    /// The static or kinematic ceiling that it hit in the last step.
    pub fn ceiling(&self) -> Option<Surface> {
        self.ceiling
    }

    /// Whether it is inside something and has no way out, as between a lift and a ceiling.
    pub fn is_crushed(&self) -> bool {
        self.is_crushed
    }

    /// Lets it fall through the one-way platform that it stands on. On any other floor, nothing
    /// happens.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }
}
