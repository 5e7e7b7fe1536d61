//! What a player can press, and choose with `--set`.

use dacapo_sim::{
    Beat, Button, Control, GameOption, Interval, Invalid, OptionKind, Setup, State, fx,
};

pub const CONTROLS: &[Control] = &[
    Control::directions("move"),
    Control { buttons: &[Button::A], action: "dash" },
    Control { buttons: &[Button::B], action: "focus" },
];

pub const DIFFICULTY: GameOption = GameOption::new(
    "difficulty",
    OptionKind::Choice(&Difficulty::NAMES),
    "normal",
    "how many of the song's notes attack, and how fast",
);

pub const PITCH: GameOption = GameOption::new(
    "pitch",
    OptionKind::Decimal(fx(-12), fx(12)),
    "0",
    "semitones higher, and so faster, like a record",
);

pub const FROM: GameOption = GameOption::new(
    "from",
    OptionKind::Decimal(fx(0), fx(1_000_000)),
    "0",
    "the beat to begin at, to practise a passage",
);

pub const MODE: GameOption = GameOption::new(
    "mode",
    OptionKind::Choice(&["classic", "casual"]),
    "classic",
    "in casual play, the last life lost only rewinds the section",
)
.since(2);

pub const SECTION: GameOption = GameOption::new(
    "section",
    OptionKind::Whole(1, 9999),
    "1",
    "the section to begin at, to practise it",
)
.since(2);

/// Which of a chart's three levels is played.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    /// For a first try.
    Easy,
    /// The default.
    Normal,
    /// For those who know the song.
    Hard,
}

impl Difficulty {
    /// From the easiest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];
    const NAMES: [&str; 3] = ["easy", "normal", "hard"];

    /// What `--set` and charts call it.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub(crate) fn of(setup: &Setup) -> Self {
        Self::ALL[setup.choice(&DIFFICULTY)]
    }
}

pub fn pitch(setup: &Setup) -> Interval {
    Interval::from_semitones(setup.number(&PITCH))
}

pub fn from(setup: &Setup) -> Beat {
    Beat(setup.number(&FROM))
}

pub fn check_from(setup: &Setup, end: Beat) -> Result<(), Invalid> {
    let from = from(setup);
    Invalid::when(from >= end, format_args!("from={from} is not before its end, at beat {end}"))
}

pub fn is_casual(setup: &Setup) -> bool {
    setup.text(&MODE) == "casual"
}

/// From 0.
pub fn section(setup: &Setup) -> usize {
    (setup.number(&SECTION).floor() - 1).max(0) as usize
}
