//! `calibrate`: finds the sound's latency.

use clap::Args;

use super::flags::Comfort;
use crate::Program;
use crate::app::Calibration;
use crate::error::Result;
use crate::machine::terminal::say;
use crate::words::shown;

#[derive(Args)]
pub struct Calibrate {}

impl Calibrate {
    pub fn run(self, program: &mut Program) -> Result<u8> {
        let settings = program.folders.settings();
        let instead = format!("`latency_ms` can also be set in {}", shown(&settings));
        let mut shell = Comfort::default().open(program, "latency", Calibration::SIZE, &instead)?;
        if let Some(latency_ms) = shell.show(&mut Calibration::new())?.flatten() {
            say(format!("{}: latency_ms = {latency_ms}", shown(&settings)))?;
        }
        Ok(0)
    }
}
