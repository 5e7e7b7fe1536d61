//! Three dimensions, against wide and floating references.

use dacapo_sim::space::{Cuboid, Perspective, Plane, Ray, Sphere, Transform, Vec3, vec3};
use dacapo_sim::*;
use proptest::prelude::*;

use crate::seeded;

/// Of every size, from one step to the largest.
fn number() -> impl Strategy<Value = Fx> {
    (any::<i64>(), 0..64_u32).prop_map(|(bits, shift)| Fx::from_bits(bits >> shift))
}

fn vector(part: fn() -> BoxedStrategy<Fx>) -> impl Strategy<Value = Vec3> {
    (part(), part(), part()).prop_map(|(x, y, z)| Vec3::new(x, y, z))
}

fn wild() -> impl Strategy<Value = Vec3> {
    vector(|| number().boxed())
}

fn tame() -> impl Strategy<Value = Vec3> {
    vector(|| (-500_i64 << 32..500 << 32).prop_map(Fx::from_bits).boxed())
}

fn bits(vector: Vec3) -> [i128; 3] {
    [vector.x, vector.y, vector.z].map(|it| it.to_bits().into())
}

fn is_near(a: Vec3, b: Vec3) -> bool {
    a.is_within(Fx::lit("0.001"), b)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_sphere_touches_a_box_just_as_a_wide_reference_says(center in wild(), middle in wild(), size in wild(), slack in -1..=1_i64) {
        let cuboid = Cuboid::around(middle, Vec3::new(size.x.abs(), size.y.abs(), size.z.abs()));
        let [point, min, max] = [center, cuboid.min, cuboid.max].map(bits);
        let nearest = [0, 1, 2].map(|axis| point[axis].clamp(min[axis], max[axis]));
        let gaps = [0, 1, 2].map(|axis| point[axis].abs_diff(nearest[axis]).pow(2));
        let squared = gaps.into_iter().fold(0, u128::saturating_add);
        // The radius is within a step of the gap, where a narrow test would go wrong.
        let radius = (squared.isqrt().min(i64::MAX as u128 - 1) as i64 + slack).max(0);
        let sphere = Sphere::new(center, Fx::from_bits(radius));
        let touches = squared <= (radius as u128).pow(2);
        prop_assert_eq!(sphere.contact(cuboid).map(bits), touches.then_some(nearest));
        prop_assert_eq!(sphere.touches(Sphere::new(cuboid.nearest(center), Fx::ZERO)), touches);
    }

    #[test]
    fn any_vector_but_zero_normalizes_to_length_one(vector in wild()) {
        let expected = if vector == Vec3::ZERO { Fx::ZERO } else { Fx::ONE };
        prop_assert!((vector.normalized().length() - expected).abs() <= Fx::EPSILON * 2);
    }

    #[test]
    fn the_ray_through_a_projected_point_passes_through_that_point(eye in tame(), target in tame(), point in tame()) {
        let camera = Perspective::new(eye, target, vec2(400, 300), fx(900));
        let seen = camera.project(point);
        prop_assert_eq!(seen.is_some(), camera.depth(point) >= Perspective::NEAR);
        if let Some(seen) = seen {
            let hit = camera.ray(seen.point).hit(Plane { point, normal: camera.pose().axes[2] });
            prop_assert!(hit.is_some_and(|hit| is_near(hit, point)), "{hit:?}");
        }
    }
}

#[test]
fn a_ray_misses_a_plane_that_is_behind_it_or_beside_it() {
    let hit = |direction| Ray { origin: vec3(1, 10, 0), direction }.hit(Plane::GROUND);
    assert_eq!(
        [vec3(1, -2, 0), vec3(1, 0, 0), vec3(1, 2, 0)].map(hit),
        [Some(vec3(6, 0, 0)), None, None]
    );
}

#[test]
fn a_child_follows_each_turn_of_its_parents_and_has_no_place_in_a_ring_or_as_an_orphan() {
    let mut entities = Entities::new();
    let mut transforms = Store::new();
    let [root, arm, tip] = [(); 3].map(|()| entities.spawn().unwrap());
    transforms.insert(&entities, root, Transform::at(vec3(100, 0, 0)));
    transforms.insert(&entities, arm, Transform::at(vec3(0, 0, 10)).under(root));
    transforms.insert(&entities, tip, Transform::at(vec3(0, 5, 0)).under(arm));
    let place = |transforms: &Store<Transform>| transforms.pose(tip).map(|it| it.position);
    assert_eq!(place(&transforms), Some(vec3(100, 5, 10)));
    transforms[arm].roll = Angle::QUARTER;
    assert_eq!(place(&transforms), Some(vec3(95, 0, 10)));
    transforms[arm].roll = Angle::ZERO;
    transforms[arm].pitch = Angle::QUARTER;
    assert_eq!(place(&transforms), Some(vec3(100, 0, 15)));
    transforms[root].yaw = Angle::QUARTER;
    assert_eq!(place(&transforms), Some(vec3(115, 0, 0)));

    transforms[root].parent = Some(tip);
    assert_eq!(place(&transforms), None);
    transforms.remove(root);
    assert_eq!(place(&transforms), None);
}
