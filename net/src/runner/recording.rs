//! A runner's replay, from the writer that it is given until its end mark.

use std::io::{self, Write};

use dacapo_replay::{FullTurn, Recorder};
use dacapo_sim::Run;

type Writer = Box<dyn Write + Send>;

#[derive(Default)]
pub struct Recording {
    /// Online, the seed is not known until all have joined, so the file cannot begin at once.
    waiting: Option<Writer>,
    recorder: Option<Recorder<Writer>>,
    error: Option<io::Error>,
}

impl Recording {
    pub fn to(writer: Writer) -> Self {
        Self { waiting: Some(writer), ..Self::default() }
    }

    /// Writes the header, if that is still to do.
    pub fn begin(&mut self, run: &dyn Run) {
        if let Some(writer) = self.waiting.take() {
            self.recorder = Some(Recorder::new(writer, run));
        }
    }

    /// The same, for a match that may begin its replay again. One writer cannot, so the recording ends.
    #[cfg(feature = "online")]
    pub fn begin_once(&mut self, run: &dyn Run) {
        if self.recorder.is_some() {
            self.end();
            self.error =
                Some(io::Error::other("the match has gone on differently without this machine"));
        }
        self.begin(run);
    }

    pub fn record(&mut self, turn: &FullTurn, after: Option<&dyn Run>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.record_full(turn, after);
        }
    }

    pub fn end(&mut self) {
        self.waiting = None;
        if let Some(Err(error)) = self.recorder.take().map(Recorder::finish) {
            self.error = Some(error);
        }
    }

    pub fn take_error(&mut self) -> Option<io::Error> {
        self.error.take().or_else(|| self.recorder.as_mut()?.take_error())
    }
}
