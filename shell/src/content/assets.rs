//! What a run shows and plays, as a list and then loaded.

use dacapo_media::Atlas;
use dacapo_media::task::Progress;
use dacapo_sim::picture::Sprite;
use dacapo_sim::{About, Asset, Run};

use super::paths::AssetPaths;
use super::sounds::Sounds;

/// Unlike a run, it can be shared with a thread.
#[derive(Clone, Debug)]
pub struct AssetList {
    pub(super) game: About,
    pub(super) sprites: Vec<Sprite>,
    pub(super) recordings: Vec<Asset>,
    pub(super) samples: Vec<Asset>,
}

pub struct Assets {
    /// With the sprites that it was asked to hold. `None` if there are none.
    pub atlas: Option<(Vec<Sprite>, Atlas)>,
    pub sounds: Sounds,
}

impl AssetList {
    pub fn of(run: &dyn Run) -> Self {
        Self { game: *run.game().about(), sprites: run.sprites(), recordings: run.assets(), samples: run.sample_files() }
    }

    pub fn without_music(self) -> Self {
        Self { recordings: Vec::new(), ..self }
    }

    pub(crate) fn without_sound(self) -> Self {
        Self { recordings: Vec::new(), samples: Vec::new(), ..self }
    }

    /// The same without its sprites, if they are those that are `loaded` already.
    pub(crate) fn except(self, loaded: &[Sprite]) -> Self {
        if self.sprites == loaded { Self { sprites: Vec::new(), ..self } } else { self }
    }
}

impl AssetPaths {
    pub(crate) async fn load_assets(&self, list: AssetList, progress: &Progress) -> Assets {
        let sounds = self.sounds(&list, progress).await;
        let atlas = self.atlas(&list, progress).await;
        Assets { sounds, atlas: (!list.sprites.is_empty()).then_some((list.sprites, atlas)) }
    }
}
