//! `Pace`: what sets the difficulties apart. The numbers are set by how often a
//! [`Person`](crate::Person) clears a song.

use crate::options::Difficulty;

pub struct Pace {
    /// Of a bullet, in units a second.
    pub speed: i32,
    /// How many bullets a shot has, beside normal.
    pub count_percent: i32,
    /// How long it is from one strike to the next, beside normal.
    pub gap_percent: i32,
    /// How wide the way through a wall or a ring is, beside normal.
    pub room_percent: i32,
    /// From one aimed shot to the next.
    pub aimed_gap_ms: i32,
    /// How many times a figure is repeated round the arena.
    pub mirrors: i32,
}

const EASY: Pace = Pace {
    speed: 108,
    count_percent: 60,
    gap_percent: 135,
    room_percent: 135,
    aimed_gap_ms: 3600,
    mirrors: 1,
};
const NORMAL: Pace = Pace {
    speed: 135,
    count_percent: 100,
    gap_percent: 100,
    room_percent: 100,
    aimed_gap_ms: 2400,
    mirrors: 2,
};
const HARD: Pace = Pace {
    speed: 160,
    count_percent: 130,
    gap_percent: 80,
    room_percent: 80,
    aimed_gap_ms: 1500,
    mirrors: 3,
};

impl Pace {
    pub fn of(difficulty: Difficulty) -> &'static Self {
        match difficulty {
            Difficulty::Easy => &EASY,
            Difficulty::Normal => &NORMAL,
            Difficulty::Hard => &HARD,
        }
    }
}
