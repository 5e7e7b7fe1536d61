//! No command: the launcher, or with no display the demo.

use super::demo::Demo;
use super::flags::Comfort;
use crate::Program;
use crate::app::Launcher;
use crate::error::Result;
use crate::machine::terminal::note;

pub fn run(program: &mut Program) -> Result<u8> {
    match Comfort::default().try_open(program, "launcher", Launcher::SIZE)? {
        Ok(mut shell) => {
            Launcher::new(program.name, &program.games, &program.folders).show(&mut shell)?;
            Ok(0)
        }
        Err(no_display) => {
            note(format!("{no_display}; running `{} demo`", program.name));
            Demo::default().run(program)
        }
    }
}
