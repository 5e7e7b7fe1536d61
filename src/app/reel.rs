//! `Reel`: a tape for each run that is played in a window.

use dacapo_replay::{Header, Summary, Turn};
use dacapo_sim::{Run, View};

use crate::error::Result;
use crate::machine::terminal::{say, warn};
use crate::machine::{Best, Feats, Folders, Output, Tape};
use crate::words::{brief, shown};

pub struct Reel {
    folders: Folders,
    /// Where the first run goes, if the user has said. Later ones are numbered after it.
    chosen: Option<Output>,
    has_begun: bool,
    tape: Option<Tape>,
    /// What the run is measured against, unless it is a branch.
    best: Option<(Best, Feats)>,
}

impl Reel {
    pub fn new(chosen: Option<Output>, folders: &Folders) -> Self {
        Self { folders: folders.clone(), chosen, has_begun: false, tape: None, best: None }
    }

    /// Begins to record a run. Only the very file that the user asked for is worth not playing for.
    pub fn begin(&mut self, run: &dyn Run) -> Result<()> {
        self.best = Some((Best::like(run, &self.folders), Feats::like(run, &self.folders)));
        let output = match (&self.chosen, std::mem::replace(&mut self.has_begun, true)) {
            (Some(chosen), false) => {
                return Tape::new(chosen, run).map(|tape| self.tape = Some(tape));
            }
            (Some(chosen), true) => Ok(chosen.successor()),
            (None, _) => self.folders.new_replay(run.game().about().name),
        };
        let tape = output.and_then(|output| Tape::new(&output, run));
        let unrecorded = |cause: &str| warn(format!("this run is not recorded: {cause}"));
        self.tape = tape.inspect_err(|error| unrecorded(&error.message)).ok();
        Ok(())
    }

    pub fn step(&mut self, run: &mut dyn Run, turn: &Turn) -> Result<()> {
        match &mut self.tape {
            Some(tape) => tape.step(run, turn)?,
            None => turn.apply(run)?,
        }
        if let (Some(feat), Some((_, feats))) = (run.feat(), &mut self.best) {
            feats.note(feat);
        }
        Ok(())
    }

    /// For a run that is stepped elsewhere.
    #[cfg(feature = "online")]
    pub fn tape(&mut self) -> Option<&mut Tape> {
        self.tape.as_mut()
    }

    /// Keeps this run from counting as a high score.
    pub fn disqualify(&mut self) {
        self.best = None;
    }

    pub fn show_bests(&self, view: &mut View) {
        if let Some((best, feats)) = &self.best {
            (view.best_score, view.bests) = (best.score(), feats.bests());
        }
    }

    pub fn is_recording(&self) -> bool {
        self.tape.as_ref().is_some_and(Tape::is_whole)
    }

    /// Ends the run's file, says where it is, and keeps it if it has the best score.
    pub fn end(&mut self, run: &dyn Run) {
        let Some(tape) = self.tape.take() else { return };
        let path = tape.path().to_owned();
        if !tape.finish() {
            return;
        }
        // A closed terminal is no reason to stop a game.
        let _ = say(format!("{}: {}", shown(&path), brief(&Header::of(run), &Summary::of(run))));
        let keep = |(best, feats): &(Best, Feats)| {
            best.offer(&path, run.outcome().score_of(run.setup().players())).and(feats.keep(&path))
        };
        if let Some(Err(error)) = self.best.as_ref().map(keep) {
            warn(format!("the high score is not kept: {}", error.message));
        }
    }
}
