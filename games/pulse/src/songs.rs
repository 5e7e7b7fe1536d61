//! The songs that come with the game.

use dacapo_sim::BuiltIn;

pub const FIRST_STEPS: BuiltIn =
    BuiltIn::new("first-steps.chart", include_bytes!("../songs/first-steps.chart"));
pub const AFTERGLOW: BuiltIn =
    BuiltIn::new("afterglow.mid", include_bytes!("../songs/afterglow.mid"));
pub const CLOCKWORK: BuiltIn =
    BuiltIn::new("clockwork.mid", include_bytes!("../songs/clockwork.mid"));
pub const OVERDRIVE: BuiltIn =
    BuiltIn::new("overdrive.mid", include_bytes!("../songs/overdrive.mid"));
