//! Three dimensions. x runs right, y runs up, and z runs toward a viewer who sees them so.

mod perspective;
mod shapes;
mod transform;
mod vector;

pub use perspective::{Perspective, Projected};
pub use shapes::{Cuboid, Plane, Ray, Sphere};
pub use transform::{Pose, Transform};
pub use vector::{Vec3, vec3};
