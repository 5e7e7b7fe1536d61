//! Results go to standard output; warnings and progress go to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use dacapo_shell::Notice;
use dacapo_shell::internal::{Error, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints a result, and a line end.
pub fn say(text: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{text}").map_err(|error| match error.kind() {
        // Whoever was reading has had enough, as `head` does. Shells know the code.
        ErrorKind::BrokenPipe => Error::with_code("", 141),
        _ => Error::new(format!("cannot write to standard output: {error}")),
    })
}

pub fn note(text: impl Display) {
    // If this fails, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

pub fn tell(notice: Notice) {
    match notice {
        Notice::Warning(warning) => warn(warning),
        // A closed terminal is no reason to stop a game.
        Notice::Saved(line) => _ = say(line),
        _ => {}
    }
}

/// A bar that shows on a terminal alone, and leaves nothing behind.
pub fn progress(doing: &'static str, length: Option<u64>) -> ProgressBar {
    let template = match length {
        Some(_) => "{prefix} {wide_bar} {percent}%, {eta} left",
        None => "{prefix} {spinner} {human_pos} {msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style).with_prefix(doing).with_finish(ProgressFinish::AndClear)
}
