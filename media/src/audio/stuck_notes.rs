//! Ends the notes of a song that a MIDI instrument would have let go.
//!
//! A song is content, so it reaches hashes and stays as it was read: each note-off has gone to the
//! oldest note of its key. Where a key is struck once more than it is let go, every later note has
//! then taken the end that was meant for the next, and the last lasts as long as the song.

use std::collections::BTreeMap;

use dacapo_sim::song::{Message, SongEvent};
use dacapo_sim::{Seconds, Song};

/// A note, and its place among the events.
struct Span {
    index: usize,
    start: Seconds,
    end: Seconds,
}

/// The song as it should sound.
pub fn without_stuck_notes(song: &Song) -> Song {
    let keys = spans_by_key(song);
    let song_end = song.length();
    let stuck = keys.values().flat_map(|spans| true_ends(spans, song_end));
    let mut ends = stuck.chain(silenced_ends(song)).peekable();
    if ends.peek().is_none() {
        return song.clone();
    }
    let mut events = song.events().to_vec();
    for (index, end) in ends {
        if let SongEvent { at, message: Message::Note(note), .. } = &mut events[index] {
            note.length = note.length.min(end - *at);
        }
    }
    Song::new(events).expect("notes that are shortened stay valid")
}

fn spans_by_key(song: &Song) -> BTreeMap<(u8, u8), Vec<Span>> {
    let mut keys = BTreeMap::<_, Vec<_>>::new();
    for (index, &SongEvent { at, channel, message }) in song.events().iter().enumerate() {
        if let Message::Note(note) = message {
            let span = Span { index, start: at, end: at + note.length };
            keys.entry((channel, note.key)).or_default().push(span);
        }
    }
    keys
}

/// Of a key's notes, those that overlap one another up to the song's end. Each is let go by the
/// first end that comes after its start.
fn true_ends(spans: &[Span], song_end: Seconds) -> impl Iterator<Item = (usize, Seconds)> {
    let overlap =
        |earlier: &Span, later: &Span| later.start < earlier.end && earlier.end <= later.end;
    let is_stuck = |chain: &&[Span]| chain.last().is_some_and(|last| last.end == song_end);
    let chain = spans.chunk_by(overlap).next_back().filter(is_stuck).unwrap_or_default();
    chain.iter().filter_map(|span| {
        let first = chain.get(chain.partition_point(|it| it.end <= span.start))?;
        (first.end < span.end).then_some((span.index, first.end))
    })
}

/// The notes that are still held when their channel is told All Sound Off, All Notes Off, or to
/// change its mode.
fn silenced_ends(song: &Song) -> impl Iterator<Item = (usize, Seconds)> {
    let mut next_silence = [None; 16];
    song.events().iter().enumerate().rev().filter_map(move |(index, event)| {
        let silence = &mut next_silence[usize::from(event.channel)];
        match event.message {
            Message::Control { controller: 120 | 123..=127, .. } => *silence = Some(event.at),
            Message::Note(note) => {
                let is_within = |at: &Seconds| event.at < *at && *at < event.at + note.length;
                return silence.filter(is_within).map(|at| (index, at));
            }
            _ => {}
        }
        None
    })
}
