//! Where things are and how they are turned, alone or as the parts of a parent.

use super::{Vec3, vec3};
use crate::math::{Angle, Fx};
use crate::state::{Entity, State};
use crate::world::Store;

/// An entity's place within its parent. Keep them in a store, whose [`pose`](Store::pose) gives the
/// place in the world.
///
/// ```
/// use dacapo_sim::space::{Transform, vec3};
/// use dacapo_sim::{Angle, Entities, Store};
///
/// let (mut entities, mut transforms) = (Entities::new(), Store::new());
/// let (tower, gun) = (entities.spawn()?, entities.spawn()?);
/// let turned = Transform { yaw: Angle::QUARTER, ..Transform::at(vec3(100, 0, 0)) };
/// transforms.insert(&entities, tower, turned);
/// transforms.insert(&entities, gun, Transform::at(vec3(0, 20, 5)).under(tower));
/// assert_eq!(transforms.pose(gun).map(|it| it.position), Some(vec3(105, 20, 0)));
/// # Ok::<(), dacapo_sim::SpawnError>(())
/// ```
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transform {
    /// With none, it is placed in the world itself.
    pub parent: Option<Entity>,
    /// In the parent's coordinates.
    pub position: Vec3,
    /// Turns its z toward its x.
    pub yaw: Angle,
    /// Then turns its y toward its z.
    pub pitch: Angle,
    /// Then turns its x toward its y.
    pub roll: Angle,
}

/// A place, and three axes at right angles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    /// Where its origin is.
    pub position: Vec3,
    /// Its own x, y and z, each of length 1.
    pub axes: [Vec3; 3],
}

impl Transform {
    /// The most transforms in a line from a child to its root.
    pub const DEPTH_MAX: usize = 32;

    /// One with no parent, not turned.
    pub fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    /// The same as a child.
    pub fn under(self, parent: Entity) -> Self {
        Self { parent: Some(parent), ..self }
    }

    /// Its pose in its parent's coordinates.
    pub fn local(&self) -> Pose {
        let mut pose = Pose::at(self.position);
        for (angle, from, to) in [(self.yaw, 2, 0), (self.pitch, 1, 2), (self.roll, 0, 1)] {
            if angle != Angle::ZERO {
                let a = pose.axes[from];
                let b = pose.axes[to];
                let cos = angle.cos();
                let sin = angle.sin();
                pose.axes[from] = a * cos + b * sin;
                pose.axes[to] = b * cos - a * sin;
            }
        }
        pose
    }
}

impl Store<Transform> {
    /// The last of an entity's parents, or itself. `None` just where [`pose`](Self::pose) is.
    #[inline]
    pub fn root(&self, mut entity: Entity) -> Option<Entity> {
        for _ in 0..Transform::DEPTH_MAX {
            let Some(parent) = self.get(entity)?.parent else { return Some(entity) };
            entity = parent;
        }
        None
    }

    /// An entity's pose in the world, as its transform and its parents' are at this moment. `None` if
    /// one of those is gone, or if they form a ring or pass [`Transform::DEPTH_MAX`].
    pub fn pose(&self, entity: Entity) -> Option<Pose> {
        let mut transform = self.get(entity)?;
        let mut pose = transform.local();
        for _ in 0..Transform::DEPTH_MAX {
            let Some(parent) = transform.parent else { return Some(pose) };
            transform = self.get(parent)?;
            let outer = transform.local();
            pose = Pose {
                position: outer.point(pose.position),
                axes: pose.axes.map(|axis| outer.direction(axis)),
            };
        }
        None
    }
}

impl Pose {
    /// One that is not turned.
    pub const fn at(position: Vec3) -> Self {
        Self { position, axes: [vec3(1, 0, 0), Vec3::UP, vec3(0, 0, 1)] }
    }

    /// Where one of its own points is.
    pub fn point(&self, own: Vec3) -> Vec3 {
        self.position + self.direction(own)
    }

    /// Which way one of its own directions runs.
    pub fn direction(&self, own: Vec3) -> Vec3 {
        self.axes[0] * own.x + self.axes[1] * own.y + self.axes[2] * own.z
    }

    /// A direction in its own coordinates.
    pub fn own_direction(&self, direction: Vec3) -> Vec3 {
        let [x, y, z]: [Fx; 3] = self.axes.map(|axis| axis.dot(direction));
        Vec3 { x, y, z }
    }
}
