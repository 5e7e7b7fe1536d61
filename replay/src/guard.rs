//! Turns a game's panic into a value, without the panic message that the thread would print.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use dacapo_sim::Tick;

use crate::{Crash, CrashCause, Part};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    static LOCATION: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs a game's rules on the way to `tick`, and returns its panic in place of printing it. After a
/// crash, the state that it was changing is unsound.
pub fn guarded<T>(tick: Tick, work: impl FnOnce() -> T) -> Result<T, Crash> {
    install_hook();
    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    result.map_err(|payload| {
        let message = payload.downcast_ref::<&str>().copied();
        let message = message.or_else(|| payload.downcast_ref::<String>().map(String::as_str));
        let message = message.unwrap_or("no message").to_owned();
        Crash {
            tick,
            part: Part::Rules,
            system: None,
            cause: CrashCause::Panic { message, location: LOCATION.take() },
        }
    })
}

impl Part {
    /// As [`guarded`], for this part of a game.
    pub fn guard<T>(self, tick: Tick, work: impl FnOnce() -> T) -> Result<T, Crash> {
        guarded(tick, work).map_err(|crash| Crash { part: self, ..crash })
    }
}

/// Every other panic still goes to the hook that was there before.
fn install_hook() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let outer = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if IS_GUARDED.get() && cfg!(panic = "unwind") {
                LOCATION.set(panic.location().map(ToString::to_string));
            } else {
                outer(panic);
            }
        }));
    });
}
