//! Keeps a rollback from repeating a sound.

use dacapo_sim::{Cue, Fx, Tick};

use super::PREDICTION_TICKS_MAX;

#[derive(Default)]
pub struct Echoes {
    /// Those of ticks that may yet be rolled back.
    heard: Vec<(Tick, Cue)>,
    /// Those that were heard, in ticks that have been undone.
    undone: Vec<(Tick, Cue)>,
    pub fresh: Vec<Cue>,
}

impl Echoes {
    pub fn undo_after(&mut self, tick: Tick) {
        self.undone.extend(self.heard.extract_if(.., |heard| heard.0 > tick));
    }

    /// A corrected input may move a sound by some ticks, or to one side. It is still the same sound.
    pub fn offer(&mut self, tick: Tick, cues: &[Cue]) {
        let timbre = |cue: Cue| cue.pan(Fx::ZERO).volume(Fx::ONE);
        for &cue in cues {
            match self.undone.iter().position(|undone| timbre(undone.1) == timbre(cue)) {
                Some(index) => _ = self.undone.remove(index),
                None => self.fresh.push(cue),
            }
            self.heard.push((tick, cue));
        }
    }

    pub fn forget_before(&mut self, confirmed: Tick) {
        self.heard.retain(|heard| heard.0 > confirmed);
        self.undone.retain(|undone| undone.0 + PREDICTION_TICKS_MAX.into() > confirmed);
    }
}
