//! Gravity, flocks and the camera.

use dacapo_sim::*;

#[test]
fn a_circular_orbit_keeps_its_radius_within_a_thousandth_over_100_turns() {
    let sun = Attractor { position: vec2(40, -70), radius: fx(300), mass: fx(810) };
    for radius in [fx(330), fx(900), fx(3000)] {
        let speed = (fx(81_000_000) / radius).sqrt();
        let position = sun.position + Vec2::new(radius, Fx::ZERO);
        let mut body = Body { position, velocity: Vec2::new(Fx::ZERO, speed) };
        let mut turns = Fx::ZERO;
        while turns < fx(100) {
            let before = (body.position - sun.position).angle();
            body.fall(|point| Gravity(fx(100_000)).at(point, [sun]));
            turns += ((body.position - sun.position).angle() - before).signed_turns();
            let error = body.position.distance(sun.position) - radius;
            assert!(error.abs() < radius / 1000, "{error} of {radius} after {turns} turns");
        }
    }
}

#[test]
fn the_pull_falls_with_the_square_outside_a_ball_and_to_nothing_at_its_middle() {
    let ball = Attractor { position: Vec2::ZERO, radius: fx(10), mass: fx(8) };
    let pulls = [0, 5, 10, 20].map(|x| Gravity(fx(100)).at(vec2(x, 0), [ball]).x);
    assert_eq!(pulls, [0, -4, -8, -2].map(fx));
}

#[test]
fn each_instinct_of_a_flock_does_its_own_work_among_neighbours_alone() {
    let steered = |[separation, alignment, cohesion]: [i32; 3]| {
        let [separation, alignment, cohesion] = [separation, alignment, cohesion].map(fx);
        let instincts =
            Instincts { sight: fx(100), spacing: fx(64), separation, alignment, cohesion };
        let mover = Body { position: vec2(32, 0), velocity: vec2(0, 7) };
        let mut members = [Body::at(Vec2::ZERO), mover, Body::at(vec2(-101, 0))];
        Flock::default().steer(&mut members, &instincts);
        assert_eq!(members[2].velocity, Vec2::ZERO);
        members[0].velocity
    };
    let each = [[120, 0, 0], [0, 60, 0], [0, 0, 60]].map(steered);
    assert_eq!(each, [vec2(-1, 0), vec2(0, 7), vec2(32, 0)]);
}

#[test]
fn a_camera_rests_in_its_dead_zone_looks_ahead_and_halves_what_is_left() {
    let rig = Rig { dead_zone: fx(20), look_ahead_s: Fx::HALF, catch_up: Fx::HALF };
    let mut camera = Camera::new(Vec2::ZERO, Fx::ONE);
    let mut follow = |body| {
        camera.follow(body, Fx::ONE, &rig);
        camera.focus.x
    };
    let mover = Body { position: Vec2::ZERO, velocity: vec2(200, 0) };
    let path = [Body::at(vec2(19, 0)), mover, mover, mover].map(&mut follow);
    assert_eq!(path, [0, 40, 60, 70].map(fx));
}
