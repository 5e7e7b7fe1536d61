//! `Section`: a verse, a chorus or another part of a song.

use dacapo_sim::{Beat, Fx, State};

use super::setting::{Keyword, Setting, Settings};

/// A part of a song. It is a checkpoint in casual play, and can be practised by itself.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Its first beat.
    pub at: Beat,
    /// What kind of part it is.
    pub mood: Mood,
    /// Sections that sound alike have the same number, from 1.
    pub theme: u8,
    /// From 0 to 1, beside the rest of its song.
    pub energy: Fx,
}

/// What kind of part a [`Section`] is.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mood {
    /// A time to breathe.
    Quiet,
    /// The song's ordinary pace.
    Verse,
    /// The loud part, which comes back.
    Chorus,
    /// The peak of the song, which has its boss.
    Climax,
}

impl Keyword for Mood {
    const EXPECTED: &str = "a mood";
    const WORDS: &[(&str, Self)] = &[
        ("quiet", Self::Quiet),
        ("verse", Self::Verse),
        ("chorus", Self::Chorus),
        ("climax", Self::Climax),
    ];
}

impl Section {
    pub(crate) const USUAL: Self =
        Self { at: Beat::ZERO, mood: Mood::Verse, theme: 1, energy: Fx::HALF };

    pub(crate) fn settings(&mut self) -> Settings<'_> {
        vec![
            ("mood", Setting::Word(&mut self.mood)),
            ("theme", Setting::Count(&mut self.theme, 1..=99)),
            ("energy", Setting::Number(&mut self.energy, Fx::ZERO..=Fx::ONE)),
        ]
    }
}
