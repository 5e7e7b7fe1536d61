//! Rigid bodies, beside rapier2d with enhanced determinism, and Box2D. Each engine is given the same
//! scene, takes four substeps, and lets nothing sleep.

mod box2d;
mod ours;
mod rapier;
mod scenes;

use crate::race::{Race, Side};
use box2d::Box2d;
use ours::Ours;
use rapier::Rapier;
use scenes::Scene;

const RAPIER: &str = "rapier2d, enhanced determinism";
/// How far back a rollback goes.
const ROLLBACK_TICKS: u32 = 8;

/// What each of the three can do.
trait Engine: 'static {
    fn new(scene: &Scene) -> Self;
    fn step(&mut self);
    /// Each body's position and angle, in the scene's order.
    fn poses(&mut self) -> Vec<[f32; 3]>;
}

/// What the two that can roll back can do.
trait Rollback: Engine {
    /// Saves the state in a buffer of its own, and returns the bytes and their hash.
    fn save(&mut self) -> (&[u8], u64);
    fn restore(&mut self, bytes: &[u8]);
}

/// An engine, once its scene is well under way.
fn settled<E: Engine>(scene: &Scene) -> E {
    let mut engine = E::new(scene);
    (0..scene.settling_ticks).for_each(|_| engine.step());
    engine
}

fn stepping<E: Engine>(scene: &Scene) -> Side {
    let mut engine = settled::<E>(scene);
    Side::new(4, move || engine.step())
}

fn against_rapier(scene: &Scene) -> Race {
    Race { peer: RAPIER, ours: stepping::<Ours>(scene), theirs: stepping::<Rapier>(scene) }
}

pub fn pyramid() -> Race {
    against_rapier(&scenes::pyramid())
}

pub fn tumbler() -> Race {
    against_rapier(&scenes::tumbler(2000))
}

pub fn joints() -> Race {
    against_rapier(&scenes::net())
}

fn rolling_back<E: Rollback>() -> Side {
    let mut engine = settled::<E>(&scenes::tumbler(500));
    let start = engine.save().0.to_vec();
    let mut again = move || {
        engine.restore(&start);
        let step = |_| {
            engine.step();
            engine.save().1
        };
        (0..ROLLBACK_TICKS).map(step).last()
    };
    assert_eq!(again(), again(), "a rollback must end in the same state each time");
    Side::new(2, again)
}

pub fn rollback() -> Race {
    Race { peer: RAPIER, ours: rolling_back::<Ours>(), theirs: rolling_back::<Rapier>() }
}

/// Prints each scene's time beside Box2D, how far off each engine is, and the size of a snapshot.
pub fn report() {
    fn error<E: Engine>(scene: &Scene) -> f32 {
        (scene.error)(scene, &settled::<E>(scene).poses()) * 1000.0
    }
    println!("\nBeside Box2D 3 with AVX2, and the errors of Dacapo, rapier2d and Box2D:");
    for (name, scene) in [
        ("pyramid", scenes::pyramid()),
        ("tumbler", scenes::tumbler(2000)),
        ("joints", scenes::net()),
    ] {
        let race =
            Race { peer: name, ours: stepping::<Ours>(&scene), theirs: stepping::<Box2d>(&scene) };
        let [ours, theirs] = race.run();
        let errors = [error::<Ours>(&scene), error::<Rapier>(&scene), error::<Box2d>(&scene)];
        println!(
            "{name:<17}{:>6.2}x {ours} against {theirs}  {errors:.1?} mm {}",
            theirs.over(&ours),
            scene.error_is
        );
    }
    let scene = scenes::tumbler(500);
    let ours = settled::<Ours>(&scene).save().0.len();
    let theirs = settled::<Rapier>(&scene).save().0.len();
    println!(
        "A snapshot of 500 bodies has {ours} bytes, and rapier2d's {theirs}: {:.2} of it.",
        ours as f64 / theirs as f64
    );
}
