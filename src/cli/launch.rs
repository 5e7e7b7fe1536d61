//! No command: the launcher, or with no display the demo.

use dacapo_shell::internal::{LAUNCHER_SIZE, Result};

use super::demo::Demo;
use super::flags::Preferences;
use crate::terminal::note;
use crate::{Program, window};

pub fn run(program: &mut Program) -> Result<u8> {
    let mut app = Preferences::default().app(program)?;
    match program.open_window("launcher", LAUNCHER_SIZE) {
        Ok(frontend) => {
            app.open_launcher(program.name, &program.games);
            window::show(app, frontend).map(|()| 0)
        }
        Err(no_display) => {
            note(format!("{no_display}; running `{} demo`", program.name));
            Demo::default().run(program)
        }
    }
}
