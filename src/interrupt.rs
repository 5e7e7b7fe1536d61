//! Ctrl-C, as a request to stop and tidy up.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// What shells expect of a process that Ctrl-C ended.
pub const EXIT_CODE: u8 = 130;

/// A signal that comes this soon is the first one again: `timeout` and `sudo` send theirs twice.
const ECHO_MAX: Duration = Duration::from_millis(100);

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on, the first Ctrl-C or termination signal only asks. A second ends the process.
pub fn listen() {
    let mut first = None::<Instant>;
    let handler = move || {
        IS_REQUESTED.store(true, Ordering::Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO_MAX {
            std::process::exit(EXIT_CODE.into());
        }
    };
    // This fails if there is a handler already, which is then this one or the embedding program's.
    sparing_nohup(|| _ = ctrlc::set_handler(handler));
}

/// `nohup` starts a program with the hang-up signal ignored, and `ctrlc` would listen to it again.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call can read or ignore a signal")]
fn sparing_nohup(set_handler: impl FnOnce()) {
    // SAFETY: All zeros are a valid action, and with no new action the call only reads the old one.
    let is_ignored = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    };
    set_handler();
    if is_ignored {
        // SAFETY: No code runs for a signal that is ignored.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
}

#[cfg(not(unix))]
fn sparing_nohup(set_handler: impl FnOnce()) {
    set_handler();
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
