//! A world that is restored in place gets back its bodies and shapes with no allocation.

use dacapo_physics::{RigidBody, Shape};
use dacapo_sim::state::{Decoder, Order, encode};
use dacapo_sim::{Command, Entity, State, Vec2};

use crate::scene::{Scene, ball, block, xy};

/// A line of this many points, which rises and falls.
fn hills(points: u8) -> Shape {
    let point = |index: u8| xy(f64::from(index) - 4.0, f64::from(index % 2) / 4.0);
    Shape::chain(&(0..points).map(point).collect::<Vec<_>>()).unwrap()
}

#[test]
fn a_body_that_was_despawned_removed_reshaped_or_replaced_comes_back_in_its_own_memory() {
    let guesses: [fn(&mut Scene, [Entity; 2]); 8] = [
        |scene, [_, crate_]| scene.command(Command::Despawn { entity: crate_ }),
        |scene, [ground, _]| scene.command(Command::Despawn { entity: ground }),
        |scene, [_, crate_]| assert!(scene.physics.remove(crate_) && !scene.physics.remove(crate_)),
        |scene, [_, crate_]| scene.physics.set_shape(crate_, 0, ball(0.3)).unwrap(),
        |scene, [ground, _]| scene.physics.set_shape(ground, 0, ball(0.3)).unwrap(),
        |scene, [ground, _]| scene.physics.set_shape(ground, 0, hills(3)).unwrap(),
        |scene, [ground, _]| scene.physics.set_shape(ground, 0, hills(90)).unwrap(),
        |scene, [_, crate_]| {
            let body = RigidBody::dynamic(Vec2::ZERO).with(ball(0.3)).with(ball(0.4));
            scene.physics.add(&scene.entities, crate_, body).unwrap();
        },
    ];
    for (number, guess) in guesses.into_iter().enumerate() {
        let mut scene = Scene::earth(Vec2::ZERO);
        let bodies = [scene.fixed(0.0, 0.0, hills(20)), scene.dynamic(0.0, -1.0, block(1.0, 1.0))];
        scene.dynamic(2.0, -1.0, ball(0.5));
        scene.run(30);
        let (mut straight, saved) = (scene.clone(), encode(&scene, 1));

        guess(&mut scene, bodies);
        for _ in 0..16 {
            scene.obey(Order::BeginStep);
            scene.run(1);
        }
        let restore = || scene.decode_in_place(&mut Decoder::new(&saved, 1)).unwrap();
        assert_eq!(allocation_counter::measure(restore).count_total, 0, "guess {number}");

        // Bodies are equal only if all that is worked out from their points is equal too.
        assert!(scene.physics.bodies().eq(straight.physics.bodies()), "guess {number}");
        scene.run(60);
        straight.run(60);
        assert_eq!(encode(&scene, 1), encode(&straight, 1), "guess {number}");
    }
}
