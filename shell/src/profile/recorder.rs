//! `RunRecorder`: records each run that is played, and keeps the best.

use std::path::{Path, PathBuf};

use dacapo_replay::{FullTurn, Header, Summary};
use dacapo_sim::{Run, View};

use super::high_score::HighScore;
use super::level_records::LevelRecords;
use super::replay_file::ReplayFile;
use crate::error::Result;
use crate::platform::Platform;
use crate::words::{brief, shown};

pub struct RunRecorder {
    pub platform: Platform,
    /// Whether a next run that cannot be recorded is an error, and not just a warning.
    insists: bool,
    replay_file: Option<ReplayFile>,
    /// That of the last run, once it has ended with all of its ticks.
    finished: Option<PathBuf>,
    /// What the run is measured against, unless it is a branch.
    best: Option<(HighScore, LevelRecords)>,
}

impl RunRecorder {
    /// It `insists` on recording its first run if the user has asked for that very file.
    pub fn new(insists: bool, platform: &Platform) -> Self {
        Self { platform: platform.clone(), insists, replay_file: None, finished: None, best: None }
    }

    pub fn begin(&mut self, run: &dyn Run) -> Result<()> {
        let platform = &self.platform;
        let bests = || (HighScore::like(run, platform), LevelRecords::like(run, platform));
        self.best = run.game().about().is_scored.then(bests);
        self.finished = None;
        let insists = std::mem::take(&mut self.insists);
        match platform.storage.create_replay(&platform.folders.replays(), run.game().about().name) {
            Ok(file) => self.replay_file = Some(ReplayFile::new(file, run, platform)),
            Err(error) if insists => return Err(error),
            Err(error) => platform.warn(format!("this run is not recorded: {error}")),
        }
        Ok(())
    }

    pub fn step(&mut self, run: &mut dyn Run, turn: &FullTurn) -> Result<()> {
        match &mut self.replay_file {
            Some(replay_file) => replay_file.step(run, turn)?,
            None => turn.apply(run)?,
        }
        if let Some((_, feats)) = &mut self.best {
            feats.note(run, &self.platform);
        }
        Ok(())
    }

    /// For a run that is stepped elsewhere.
    #[cfg(feature = "online")]
    pub fn replay_file(&mut self) -> Option<&mut ReplayFile> {
        self.replay_file.as_mut()
    }

    /// Removes the run's file, since what it holds has turned out to be no part of the match.
    #[cfg(feature = "online")]
    pub fn discard(&mut self) {
        self.replay_file.take().into_iter().for_each(ReplayFile::discard);
    }

    /// Keeps this run from counting as a high score.
    pub fn disqualify(&mut self) {
        self.best = None;
    }

    pub fn show_bests(&self, view: &mut View) {
        if let Some((best, feats)) = &self.best {
            view.best_score = best.score();
            view.bests = feats.bests();
            view.ghost = feats.ghost();
        }
    }

    /// The file of the run that is under way, or has just ended.
    pub fn path(&self) -> Option<&Path> {
        self.replay_file.as_ref().map(ReplayFile::path).or(self.finished.as_deref())
    }

    pub fn is_recording(&self) -> bool {
        self.replay_file.as_ref().is_some_and(ReplayFile::is_whole)
    }

    /// Ends the run's file, says where it is, and keeps it if it has the best score.
    pub fn end(&mut self, run: &dyn Run) {
        let Some(replay_file) = self.replay_file.take() else { return };
        let path = replay_file.path().to_owned();
        if !replay_file.finish() {
            return;
        }
        self.finished = Some(path.clone());
        let platform = &self.platform;
        platform.tell_saved(format!(
            "{}: {}",
            shown(&path),
            brief(&Header::of(run), &Summary::of(run))
        ));
        let keep = |(best, feats): &(HighScore, LevelRecords)| {
            best.offer(&path, run.outcome().score_of(run.setup().players()), platform)
                .and(feats.keep(&path, platform))
        };
        if let Some(Err(error)) = self.best.as_ref().map(keep) {
            platform.warn(format!("the high score is not kept: {}", error.message));
        }
    }
}
