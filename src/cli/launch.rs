//! No command: the program's game or its launcher, or with no display the demo.

use dacapo_shell::internal::{LAUNCHER_SIZE, Result};

use super::demo::Demo;
use super::flags::Preferences;
use crate::Program;
use crate::terminal::note;

pub fn run(program: &mut Program) -> Result<u8> {
    let mut app = Preferences::default().app(program)?;
    let first_game = program.first_game.take();
    let size = first_game.as_ref().map_or(LAUNCHER_SIZE, |request| request.size());
    match program.open_window(None, size) {
        Ok(window) => {
            match first_game {
                Some(request) => app.play_showing_errors(request),
                None => app.open_launcher(program.name, &program.games),
            }
            window.show(app).map(|()| 0)
        }
        Err(no_display) => {
            note(format!("{no_display}; running `{} demo`", program.name));
            Demo::default().run(program)
        }
    }
}
