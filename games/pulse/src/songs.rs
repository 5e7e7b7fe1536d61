//! The songs that come with the game.

use dacapo_sim::BuiltIn;

/// The first is the default.
pub const FILES: &[BuiltIn] = &[
    BuiltIn::new("afterglow.mid", include_bytes!("../songs/afterglow.mid")),
    BuiltIn::new("clockwork.mid", include_bytes!("../songs/clockwork.mid")),
    BuiltIn::new("overdrive.mid", include_bytes!("../songs/overdrive.mid")),
    BuiltIn::new("first-steps.chart", include_bytes!("../songs/first-steps.chart")),
];
