//! A recording at one tempo, and any song cut into phrases.

use dacapo_sim::host::Heard;
use dacapo_sim::{Beat, Seconds, Tempo, TempoMap, fx};

use crate::score::{Note, Score, rounded};

/// A phrase lasts from this long up to twice as long.
const PHRASE_MIN: Seconds = Seconds::millis(1700);
/// With the rests after it, it counts for at most this long.
const RESTFUL_MAX: Seconds = Seconds::whole(8);

impl Score {
    /// `None` if nothing was heard.
    pub fn at_one_tempo(heard: &Heard) -> Option<Self> {
        // A chart shows these two, so they get no more decimals than they deserve.
        let tempo = TempoMap::new(Tempo::from_bpm(rounded(Beat(heard.tempo.bpm())).0).ok()?);
        let beat = tempo.seconds_at(Beat::whole(1)).0;
        let offset = Seconds(rounded(Beat((heard.first_beat.0 / beat).fract() * beat - beat)).0);
        let notes = heard.onsets.iter().map(|onset| {
            let at = (onset.at - offset).max(Seconds::ZERO);
            let part = onset.band.into();
            let key = onset.key;
            let force = onset.strength;
            Note { at, beat: rounded(tempo.beat_at(at)), part, key, force, length: Seconds::ZERO }
        });
        let (notes, length): (Vec<Note>, _) = (notes.collect(), heard.length - offset);
        (!notes.is_empty()).then_some(Self { notes, tempo, metres: Vec::new(), offset, length })
    }

    /// The notes of each phrase that has any, and how long it is with some of the rests after it.
    pub fn phrases(&self) -> Vec<(&[Note], Seconds)> {
        let mut phrases = Vec::new();
        let mut rest = &self.notes[..];
        let mut start = Seconds::ZERO;
        while !rest.is_empty() {
            let end = self.phrase_end(start);
            // A note that is played a little early belongs to the phrase that it anticipates.
            let count = rest.partition_point(|note| note.at < end - Seconds::millis(40));
            match (rest.split_off(..count), phrases.last_mut()) {
                (Some(notes @ [_, ..]), _) => phrases.push((notes, end - start)),
                (_, Some((_, length))) => *length = (*length + end - start).min(RESTFUL_MAX),
                _ => {}
            }
            start = end;
        }
        phrases
    }

    /// A bar, doubled or halved to a phrase's length, or less if the metre changes first.
    fn phrase_end(&self, start: Seconds) -> Seconds {
        let from = rounded(self.tempo.beat_at(start));
        let (past, coming) =
            self.metres.split_at(self.metres.partition_point(|own| rounded(own.0) <= from));
        let bar = past.last().map_or(fx(4), |&(_, bar)| bar.0);
        let ends = (-6..12).map(|power| from + Beat(bar * fx(power).exp2()));
        let mut ends = ends.map(|beat| self.tempo.seconds_at(beat));
        let end = ends.find(|&end| end >= start + PHRASE_MIN).unwrap_or(start + PHRASE_MIN);
        let change = coming.first().map(|&(beat, _)| self.tempo.seconds_at(beat));
        let change = change.filter(|&change| change >= start + Seconds::whole(1));
        end.min(change.unwrap_or(end)).min(start + Seconds(PHRASE_MIN.0 * 2))
    }
}
