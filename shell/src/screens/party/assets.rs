//! `OfferAssets`: the songs and pictures of what the host offers. They are not sent, so each machine
//! looks for its own.

use std::path::PathBuf;

use dacapo_media::task::Task;
use dacapo_net::party::{Offer, Party};
use dacapo_replay::guarded;
use dacapo_sim::{Asset, Run, Tick};

use crate::content::{AssetList, AssetPaths, Assets};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::screens::launcher::preview::Preview;

pub struct OfferAssets {
    paths: AssetPaths,
    /// The party's round, when its offer was last looked at.
    round: Option<u32>,
    /// What has been loaded, or is being.
    loaded: Option<AssetList>,
    job: Option<Job<(Assets, Vec<Asset>)>>,
    pub missing: Vec<Asset>,
    pub preview: Preview,
}

impl OfferAssets {
    pub fn new(paths: AssetPaths) -> Self {
        Self {
            paths,
            round: None,
            loaded: None,
            job: None,
            missing: Vec::new(),
            preview: Preview::None,
        }
    }

    pub fn are_loaded_for(&self, party: &Party) -> bool {
        self.round == Some(party.round()) && self.job.is_none()
    }

    pub fn is_busy(&self) -> bool {
        self.job.as_ref().is_some_and(Job::is_busy)
    }

    pub fn work(&mut self, party: &Party, context: &mut Context) -> Result<()> {
        let Some(offer) = party.offer() else { return Ok(()) };
        if self.round.replace(party.round()) != Some(party.round()) {
            self.begin(offer, context)?;
        }
        if let Some((assets, missing)) = self.job.as_mut().and_then(Job::poll).transpose()? {
            context.use_assets(assets);
            self.missing = missing;
            self.job = None;
            self.preview = Preview::of_run(copy_of(offer)?);
        }
        Ok(())
    }

    /// Takes those of the `files`, or of their neighbours, that are missing. Returns whether any was.
    pub fn adopt(&mut self, files: &[PathBuf]) -> bool {
        let is_found = |asset: &&Asset| files.iter().any(|file| self.paths.adopt(asset, file));
        let has_found = self.missing.iter().filter(is_found).count() > 0;
        if has_found {
            self.round = None;
            self.loaded = None;
        }
        has_found
    }

    fn begin(&mut self, offer: &Offer, context: &Context) -> Result<()> {
        let run = copy_of(offer)?;
        let list = guarded(Tick::ZERO, || AssetList::of(&*run))?;
        let wanted = Some(list.clone());
        if self.loaded == wanted {
            if self.job.is_none() {
                self.preview = Preview::of_run(run);
            }
            return Ok(());
        }
        self.loaded = wanted;
        self.preview = Preview::None;
        self.missing.clear();
        let paths = self.paths.clone();
        let loading = Task::new(|progress| async move {
            paths.remember(&*run);
            let missing = paths.missing(&*run);
            Ok((paths.load_assets(list.expecting(&missing), &progress).await, missing))
        });
        self.job = Some(Job::new(loading, &context.platform));
        Ok(())
    }
}

fn copy_of(offer: &Offer) -> Result<Box<dyn Run>> {
    let run = offer.run();
    guarded(Tick::ZERO, || run.restart(run.setup().clone()))?.map_err(Error::new)
}
