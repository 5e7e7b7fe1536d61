//! The samples and the music.

use std::sync::LazyLock;

use dacapo::prelude::*;
use dacapo::sound::{Notation, Tune};
use dacapo::text::Text;
use dacapo::{Asset, BuiltIn};

use crate::rules::Slimes;

pub const ZAP_FILE: BuiltIn = BuiltIn::new("zap.wav", include_bytes!("assets/zap.wav"));
pub const SPLAT_FILE: BuiltIn = BuiltIn::new("splat.wav", include_bytes!("assets/splat.wav"));
pub const BOOM_FILE: BuiltIn = BuiltIn::new("boom.wav", include_bytes!("assets/boom.wav"));

pub static ZAP: LazyLock<Asset> = LazyLock::new(|| ZAP_FILE.asset());
pub static SPLAT: LazyLock<Asset> = LazyLock::new(|| SPLAT_FILE.asset());
pub static BOOM: LazyLock<Asset> = LazyLock::new(|| BOOM_FILE.asset());

static CALM: LazyLock<Tune> = LazyLock::new(|| {
    tune(
        "120  12  45  69:2 72:1 76:1 74:2 72:2 71:2 74:1 77:1 76:4
          120  32  55  45:4 45:4 43:4 40:4",
    )
});
static CROWDED: LazyLock<Tune> = LazyLock::new(|| {
    tune(
        "120  80     35  69:1 69:1 72:1 76:1 74:1 74:1 72:1 69:1 71:1 71:1 74:1 77:1 76:2 68:2
          120  38     55  45:1 57:1 45:1 57:1 45:1 57:1 45:1 57:1 43:1 55:1 43:1 55:1 40:2 52:2
          120  drums  45  36:2 38:2 36:1 36:1 38:2 36:2 38:2 36:1 36:1 38:1 38:1",
    )
});

/// A sample that comes from one place in the room.
pub fn at(position: Vec2, file: &Asset) -> Sample {
    Sample::of(file).pan(position.x / 200 - Fx::lit("0.8"))
}

/// The music grows wilder as the room fills.
pub fn music(game: &Slimes, view: &View, soundscape: &mut Soundscape) {
    if game.hearts > 0 {
        let now = view.tick.seconds();
        soundscape.cross_fade(CALM.at(now), CROWDED.at(now), game.danger);
    }
}

fn tune(voices: &str) -> Tune {
    let mut notation = Notation::default();
    let voices = Text::decode(voices.as_bytes());
    voices.rows().try_for_each(|mut row| notation.add_voice(&mut row)).expect("the tune is valid");
    notation.finish()
}
