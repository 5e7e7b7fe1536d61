//! Makes a score of what was heard in a recording: a tempo that follows its beats, its bars, and notes
//! that fall on beats and half beats.

use dacapo_sim::host::{Heard, HeardBeat};
use dacapo_sim::{Beat, Fx, Seconds, Tempo, TempoMap, fx};

use crate::score::{Note, Score, rounded};

/// The tempo changes where it would otherwise miss a beat by more than this many seconds.
const BEAT_ERROR_MAX: Fx = Fx::lit("0.01");
/// Tempos are rounded, so none may hold for longer.
const STEADY_BEATS_MAX: usize = 1024;
/// A sound that is further from every half beat is no note.
const OFF_GRID_MAX: Fx = Fx::lit("0.045");
/// Beat 0 is the first downbeat, if that is among so many beats.
const PICKUP_BEATS_MAX: usize = 8;

/// With the recording's beats from beat 0 on. `None` if no tempo fits them.
pub fn score_of(heard: &Heard) -> Option<(Score, &[HeardBeat])> {
    let pickup = heard.beats.iter().take(PICKUP_BEATS_MAX).position(|beat| beat.is_downbeat);
    let beats = &heard.beats[pickup.unwrap_or(0)..];
    let (tempo, offset) = match beats {
        [first, _, ..] => {
            let offset = Seconds(thousandths(first.at.0));
            (following(beats, offset)?, offset)
        }
        _ => {
            let tempo = TempoMap::new(Tempo::from_bpm(thousandths(heard.tempo.bpm())).ok()?);
            let beat = tempo.seconds_at(Beat::whole(1)).0;
            (tempo, Seconds(thousandths((heard.first_beat.0 / beat).fract() * beat)))
        }
    };
    let notes = heard.onsets.iter().filter_map(|onset| {
        let beat = Beat(fx((tempo.beat_at(onset.at - offset).0 * 2).round()) / 2);
        let at = tempo.seconds_at(beat);
        let is_on_grid = beat >= Beat::ZERO && (onset.at - offset - at).0.abs() <= OFF_GRID_MAX;
        let part = onset.band.into();
        is_on_grid.then_some(Note {
            at,
            beat,
            part,
            key: onset.key,
            force: onset.strength,
            length: onset.length,
        })
    });
    let notes = notes.collect();
    Some((
        Score { notes, tempo, metres: metres(beats), offset, length: heard.length - offset },
        beats,
    ))
}

/// A tempo with few changes that meets all the beats.
fn following(beats: &[HeardBeat], offset: Seconds) -> Option<TempoMap> {
    let mut map = TempoMap::default();
    let mut from = 0;
    while from + 1 < beats.len() {
        let beat = Beat::whole(from as i32);
        let (count, period) = steady_run(map.seconds_at(beat) + offset, &beats[from + 1..]);
        let bpm = thousandths(fx(60) / period).clamp(fx(10), fx(1000));
        map.change(beat, Tempo::from_bpm(bpm).ok()?).ok()?;
        from += count;
    }
    Some(map)
}

/// How many of the `beats` after a `start` one period can meet, and that period in seconds.
fn steady_run(start: Seconds, beats: &[HeardBeat]) -> (usize, Fx) {
    let mut periods = Fx::MIN..=Fx::MAX;
    let mut run = (1, Fx::HALF);
    for (count, beat) in (1..).zip(beats.iter().take(STEADY_BEATS_MAX)) {
        let period = (beat.at - start).0 / count;
        if periods.contains(&period) {
            run = (count as usize, period);
        }
        let slack = BEAT_ERROR_MAX / count;
        periods = (period - slack).max(*periods.start())..=(period + slack).min(*periods.end());
        if periods.is_empty() {
            break;
        }
    }
    run
}

/// From each of these beats on, the length of a bar.
fn metres(beats: &[HeardBeat]) -> Vec<(Beat, Beat)> {
    let downbeats: Vec<_> =
        (0..).zip(beats).filter(|it| it.1.is_downbeat).map(|it| Beat::whole(it.0)).collect();
    let mut metres: Vec<_> = downbeats.windows(2).map(|bar| (bar[0], bar[1] - bar[0])).collect();
    metres.dedup_by_key(|metre| metre.1);
    metres
}

/// A chart shows these numbers, so they get no more decimals than they deserve.
fn thousandths(number: Fx) -> Fx {
    rounded(Beat(number)).0
}
