//! Finds the velocities that contacts and joints allow, by the "soft step" method of Erin Catto.
//!
//! Contacts are found once a tick, and the tick is solved in several substeps. In each, forces are
//! added, and every constraint gives again what it gave the last time. Then each in turn corrects
//! its own error, softly, as a stiff and heavily damped spring would; the bodies move; and a second
//! pass takes away the speed that was only for correcting. So overlaps close gently.
//! Bounces come last, and then a check that no energy has been made.

pub mod bodies;
mod bounce;
mod coloring;
pub mod contacts;
mod energy;
mod factor;
pub mod islands;
mod joint_axis;
mod joint_pin;
pub mod joints;
mod softness;
pub mod units;

use bodies::Bodies;
use contacts::Contacts;
use energy::EnergyGuard;
use joints::Joints;
use softness::Pass;

#[derive(Debug, Default)]
pub struct Solver {
    pub bodies: Bodies,
    pub contacts: Contacts,
    pub joints: Joints,
    pub energy: EnergyGuard,
}

impl Solver {
    /// Runs a tick, once the bodies, the contacts and the joints have been loaded.
    pub fn solve(&mut self, substeps: u8) {
        let Self { bodies, contacts, joints, energy } = self;
        contacts.encounters.iter().for_each(|encounter| energy.connect(&encounter.pair));
        joints.measure(bodies);
        for _ in 0..substeps {
            bodies.accelerate();
            joints.warm_start(&mut bodies.speeds);
            contacts.warm_start(&mut bodies.speeds);
            joints.solve(&mut bodies.speeds, Pass::Correct);
            contacts.correct(&mut bodies.speeds);

            bodies.advance();
            joints.measure(bodies);
            joints.solve(&mut bodies.speeds, Pass::Relax);
            contacts.relax(&mut bodies.speeds, &bodies.travels);
        }
        contacts.bounce(&mut bodies.speeds);
        bodies.limit_speeds();
        energy.enforce(bodies);
    }
}
