//! Ctrl-C, as a request to stop and tidy up.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

/// What shells expect of a process that Ctrl-C ended.
pub const EXIT_CODE: u8 = 130;

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on, the first Ctrl-C or termination signal only asks. A second ends the process.
pub fn listen() {
    // This fails if there is a handler already, which is then this one or the embedding program's.
    let _ = ctrlc::set_handler(|| {
        if IS_REQUESTED.swap(true, Ordering::Relaxed) {
            std::process::exit(EXIT_CODE.into());
        }
    });
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}

pub fn flow() -> ControlFlow<()> {
    if is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// The exit code of a command that has done what it could.
pub fn exit_code() -> u8 {
    if is_requested() { EXIT_CODE } else { 0 }
}
