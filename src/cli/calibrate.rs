//! `calibrate`: finds the sound's latency.

use clap::Args;
use dacapo_shell::internal::{CALIBRATION_SIZE, Result, shown};

use super::flags::Preferences;
use crate::Program;

#[derive(Args)]
pub struct Calibrate {}

impl Calibrate {
    pub fn run(self, program: &mut Program) -> Result<u8> {
        let settings = program.runtime.folders.settings();
        let instead = format!("`latency_ms` can also be set in {}", shown(&settings));
        let mut app = Preferences::default().app(program)?;
        let window = program.need_window(None, CALIBRATION_SIZE, &instead)?;
        app.calibrate();
        window.show(app).map(|()| 0)
    }
}
