//! The blocking loop: an `App` shown by a `Frontend`.

use std::time::Duration;

use dacapo_media::{Event, Frontend};
use dacapo_shell::App;
use dacapo_shell::internal::{Error, Result};

use crate::interrupt;
use crate::terminal::warn;

/// The pointer's button can only be polled, so the loop looks this often between frames.
const SLEEP_MAX: Duration = Duration::from_millis(2);
const SLEEP_MIN: Duration = Duration::from_micros(100);

/// Runs the app until it has finished.
pub fn show(mut app: App, mut frontend: Box<dyn Frontend>) -> Result<()> {
    interrupt::listen();
    if let Some(Err(cause)) = app.take_mixer().map(|mixer| frontend.open_speaker(mixer)) {
        warn(format!("there is no sound device, so the game is silent ({cause})"));
    }
    let mut events = Vec::new();
    let mut window = Ok(());
    while !app.is_finished() {
        frontend.poll(&mut events);
        events.extend((interrupt::is_requested() || window.is_err()).then_some(Event::Closed));
        events.drain(..).for_each(|event| app.event(event));
        let (width, height) = frontend.size();
        app.resize(width, height);
        if app.update(frontend.now())? {
            window = frontend.present(app.pixels());
        } else if !app.is_busy() {
            frontend.sleep(app.until_next_tick().clamp(SLEEP_MIN, SLEEP_MAX));
        }
    }
    window.map_err(|cause| Error::new(format!("the window has failed: {cause}")))
}
