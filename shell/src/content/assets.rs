//! What a run shows and plays, as a list and then loaded.

use std::collections::BTreeSet;

use dacapo_media::Atlas;
use dacapo_media::task::Progress;
use dacapo_sim::picture::{Sprite, SpriteId, Typeface};
use dacapo_sim::{About, Asset, Run};

use super::paths::AssetPaths;
use super::sounds::Sounds;

/// Unlike a run, it can be shared with a thread.
#[derive(Clone, Debug)]
pub struct AssetList {
    pub(super) game: About,
    pub graphics: Graphics,
    pub(super) recordings: Vec<Asset>,
    pub(super) samples: Vec<Asset>,
    known_missing: Vec<Asset>,
}

/// What a game has listed for its atlas.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graphics {
    pub(super) sprites: Vec<Sprite>,
    /// Those of the sprites, since each item of each frame is looked for among them.
    pub(super) sprite_ids: BTreeSet<SpriteId>,
    pub(super) typefaces: Vec<Typeface>,
}

pub struct Assets {
    /// With what it was asked to hold. `None` if that is nothing.
    pub atlas: Option<(Graphics, Atlas)>,
    pub sounds: Sounds,
}

impl AssetList {
    pub fn of(run: &dyn Run) -> Self {
        let sprites = run.sprites();
        let sprite_ids = sprites.iter().map(Sprite::id).collect();
        Self {
            game: *run.game().about(),
            graphics: Graphics { sprites, sprite_ids, typefaces: run.typefaces() },
            recordings: run.assets(),
            samples: run.sample_files(),
            known_missing: Vec::new(),
        }
    }

    pub fn without_music(self) -> Self {
        Self { recordings: Vec::new(), ..self }
    }

    /// The same, with no warning for some files that the player has been told are `missing`.
    #[cfg(feature = "online")]
    pub(crate) fn expecting(self, missing: &[Asset]) -> Self {
        Self { known_missing: missing.to_vec(), ..self }
    }

    /// Whether a file is worth looking for.
    pub(super) fn may_find(&self, asset: &Asset) -> bool {
        !self.known_missing.contains(asset)
    }

    pub(crate) fn without_sound(self) -> Self {
        Self { recordings: Vec::new(), samples: Vec::new(), ..self }
    }

    /// The same without its graphics, if they are those that are `loaded` already.
    pub(crate) fn except(self, loaded: &Graphics) -> Self {
        if self.graphics == *loaded { Self { graphics: Graphics::default(), ..self } } else { self }
    }
}

impl PartialEq for AssetList {
    fn eq(&self, other: &Self) -> bool {
        (&self.graphics, &self.recordings, &self.samples)
            == (&other.graphics, &other.recordings, &other.samples)
    }
}

impl AssetPaths {
    pub(crate) async fn load_assets(&self, list: AssetList, progress: &Progress) -> Assets {
        let sounds = self.sounds(&list, progress).await;
        let atlas = self.atlas(&list, progress).await;
        Assets {
            sounds,
            atlas: (list.graphics != Graphics::default()).then_some((list.graphics, atlas)),
        }
    }
}
