//! What a run shows and plays, as a list and then loaded.

use dacapo_media::task::Progress;
use dacapo_media::{Atlas, SoundFile};
use dacapo_sim::picture::Sprite;
use dacapo_sim::{About, Asset, Run};

use super::paths::AssetPaths;

/// Unlike a run, it can be shared with a thread.
#[derive(Clone, Debug)]
pub struct AssetList {
    pub(super) game: About,
    pub(super) sprites: Vec<Sprite>,
    pub(super) recordings: Vec<Asset>,
}

pub struct Assets {
    /// With the sprites that it was asked to hold. `None` if there are none.
    pub atlas: Option<(Vec<Sprite>, Atlas)>,
    pub sound_files: Vec<(Asset, SoundFile<'static>)>,
}

impl AssetList {
    pub fn of(run: &dyn Run) -> Self {
        Self { game: *run.game().about(), sprites: run.sprites(), recordings: run.assets() }
    }

    pub(crate) fn without_recordings(self) -> Self {
        Self { recordings: Vec::new(), ..self }
    }

    /// The same without its sprites, if they are those that are `loaded` already.
    pub(crate) fn except(self, loaded: &[Sprite]) -> Self {
        if self.sprites == loaded { Self { sprites: Vec::new(), ..self } } else { self }
    }
}

impl AssetPaths {
    pub(crate) async fn load_assets(&self, list: AssetList, progress: &Progress) -> Assets {
        let sound_files = self.sound_files(&list, progress).await;
        let atlas = self.atlas(&list, progress).await;
        Assets { sound_files, atlas: (!list.sprites.is_empty()).then_some((list.sprites, atlas)) }
    }
}
