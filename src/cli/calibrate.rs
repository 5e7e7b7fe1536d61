//! `calibrate`: finds the sound's latency.

use clap::Args;
use dacapo_shell::internal::{CALIBRATION_SIZE, Result, shown};

use super::flags::Preferences;
use crate::{Program, window};

#[derive(Args)]
pub struct Calibrate {}

impl Calibrate {
    pub fn run(self, program: &mut Program) -> Result<u8> {
        let settings = program.folders.settings();
        let instead = format!("`latency_ms` can also be set in {}", shown(&settings));
        let mut app = Preferences::default().app(program)?;
        let frontend = program.need_window("latency", CALIBRATION_SIZE, &instead)?;
        app.calibrate();
        window::show(app, frontend).map(|()| 0)
    }
}
