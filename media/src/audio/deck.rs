//! `Deck`: what the desk knows of one of the mixer's two players of music.

use dacapo_sim::Fx;
use dacapo_sim::sound::{Music, Track};

use super::repeat::LoopPoints;
use super::streamer::Streamer;

/// One for the music, and one for what it is fading from.
pub const DECKS: usize = 2;

#[derive(Default)]
pub struct Deck {
    /// What the player has been given, as it was last declared.
    pub loaded: Option<Music>,
    pub is_playing: bool,
    /// One for each of the loaded layers that is a sound file.
    pub streamers: Vec<Streamer>,
}

/// How much a deck must change to play some music. The least is first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Jump(Fx),
    Load,
    Interrupt,
}

impl Deck {
    pub fn has(&self, music: &Music) -> bool {
        self.loaded.as_ref().is_some_and(|loaded| {
            is_same(&loaded.track, &music.track) && LoopPoints::of(loaded) == LoopPoints::of(music)
        })
    }

    fn change_to(&self, music: &Music) -> Change {
        match &self.loaded {
            Some(loaded) if self.has(music) => {
                Change::Jump((loaded.position - music.position).0.abs())
            }
            _ if self.is_playing => Change::Interrupt,
            _ => Change::Load,
        }
    }
}

/// Puts the pieces in the order of the decks that are to play them. A piece that is playing stays on
/// its deck, so that it goes on without a break when it becomes the one that fades.
pub fn assign<'a>(
    [first, second]: [Option<&'a Music>; DECKS],
    decks: &[Deck; DECKS],
) -> [Option<&'a Music>; DECKS] {
    let least_change = |order: &[Option<&Music>; DECKS]| {
        decks.iter().zip(order).filter_map(|(deck, music)| Some(deck.change_to((*music)?))).min()
    };
    std::cmp::min_by_key([first, second], [second, first], least_change)
}

fn is_same(a: &Track, b: &Track) -> bool {
    match (a, b) {
        (Track::Song(a), Track::Song(b)) => a.is(b),
        _ => a == b,
    }
}
