//! The recordings of one run, within limits on them all.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use dacapo_media::SoundFile;
use dacapo_sim::host::Heard;
use dacapo_sim::text::Printable;
use dacapo_sim::{Asset, Run, state};

use super::Shelves;
use crate::machine::input::quietly;
use crate::machine::terminal::warn;

/// The files stay in memory while they play,
const BYTES_MAX: usize = 1 << 30;
/// and each is decoded once through when it is opened.
const SECONDS_MAX: u64 = 6 * 3600;

/// What the recordings that have been opened add up to.
#[derive(Clone, Debug, Default)]
struct SoundBudget {
    bytes: usize,
    seconds: u64,
}

/// Listens to each recording once, however often content names it.
#[derive(Clone, Debug, Default)]
pub struct Listener {
    heard: BTreeMap<u64, Result<Heard, String>>,
    budget: SoundBudget,
}

impl Shelves {
    /// Opens the recordings that a run plays. One that is missing is a warning, and silence.
    pub fn sound_files(&self, run: &dyn Run) -> Vec<(Asset, SoundFile<'static>)> {
        let (mut budget, mut seen) = (SoundBudget::default(), BTreeSet::new());
        let open = |asset: Asset| {
            let file = self.bytes_of(&asset, run).and_then(|bytes| budget.open(bytes.into()));
            let silent =
                |why: &String| warn(format!("{} is silent: {why}", Printable(asset.name())));
            file.inspect_err(silent).ok().map(|file| (asset, file))
        };
        run.assets()
            .into_iter()
            .filter(|asset| seen.insert(asset.hash()))
            .filter_map(open)
            .collect()
    }
}

impl Listener {
    pub fn listen(&mut self, bytes: &[u8]) -> Result<Heard, String> {
        let listen = || {
            let file = self.budget.open(bytes.into())?;
            if file.lost_frames() > 0 {
                let seconds = file.lost_frames() as f64 / f64::from(file.rate());
                warn(format!(
                    "the recording is damaged or cut short: {seconds:.2} s of it are lost"
                ));
            }
            Ok(file.listen())
        };
        self.heard.entry(state::hash(bytes)).or_insert_with(listen).clone()
    }
}

impl SoundBudget {
    fn open<'a>(&mut self, bytes: Cow<'a, [u8]>) -> Result<SoundFile<'a>, String> {
        self.bytes = self.bytes.saturating_add(bytes.len());
        self.check()?;
        let file = quietly(|| SoundFile::open(bytes))?;
        self.seconds += file.frames() / u64::from(file.rate());
        self.check().map(|()| file)
    }

    fn check(&self) -> Result<(), String> {
        let fits = self.bytes <= BYTES_MAX && self.seconds <= SECONDS_MAX;
        fits.then_some(())
            .ok_or_else(|| "the limits for all recordings together are six hours and 1 GiB".into())
    }
}
