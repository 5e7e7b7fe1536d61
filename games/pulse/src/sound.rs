//! The music: the song, and then a few bars for the results.

use std::sync::LazyLock;

use dacapo_sim::sound::{Music, Notation, Tune};
use dacapo_sim::text::Text;
use dacapo_sim::{Status, Tick, View};

use crate::chart::content::Chart2;
use crate::clock::FADE_TICKS;
use crate::state::Pulse2;

static WON: LazyLock<Tune> = LazyLock::new(|| {
    tune(
        "260  11     90  72:1 76:1 79:1 84:3 83:1 84:1 88:12
         260  89     60  64:3 65:5 67:12
         260  89     60  67:3 69:5 72:12
         260  38     80  48:3 41:5 36:10
         260  drums  55  36:3 38:3 38:1 38:1 49:12",
    )
});

static LOST: LazyLock<Tune> = LazyLock::new(|| {
    tune(
        "170  11     80  76:1 72:1 71:2 69:8
         170  89     55  62:4 60:8
         170  38     70  40:4 33:7",
    )
});

pub fn music(game: &Pulse2, chart: &Chart2, view: &View) -> Option<Music> {
    let (track, offset) = (&chart.backing.music, chart.backing.offset);
    if let Some(ticks) = game.rewinding {
        return game.clock.music(track, offset, Status::Lost, ticks);
    }
    game.clock.music(track, offset, game.status, view.ticks_since_end).or_else(|| {
        let ending = if game.status == Status::Won { &WON } else { &LOST };
        Some(Music::new(&ending.track, Tick(view.ticks_since_end - FADE_TICKS).seconds()))
    })
}

fn tune(voices: &str) -> Tune {
    let mut notation = Notation::default();
    let voices = Text::decode(voices.as_bytes());
    voices.rows().try_for_each(|mut row| notation.add_voice(&mut row)).expect("the tune is valid");
    notation.finish()
}
