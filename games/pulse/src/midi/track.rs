//! The events of one track.
//!
//! midly decodes each message, but the framing is ours: its own stops without a word at a byte that
//! it dislikes, and forgets the running status across meta and SysEx events, which real files rely on.

use dacapo_sim::{Beat, ContentError, Fx, Tempo};
use midly::MidiMessage;
use midly::live::LiveEvent;

use super::bytes::Bytes;
use super::flaws::{Flaw, Flaws};

#[derive(Clone, Copy)]
pub enum Event {
    Channel(u8, MidiMessage),
    Tempo(Tempo),
    /// The length of a bar.
    Metre(Beat),
}

/// Adds a track's events, with their ticks counted from `tick`, and returns the tick of its end.
pub fn read(
    mut track: Bytes<'_>,
    mut tick: i64,
    events: &mut Vec<(i64, Event)>,
    flaws: &mut Flaws,
) -> Result<i64, ContentError> {
    let mut running_status = None;
    while !track.rest.is_empty() {
        tick += i64::from(track.variable("an event's time")?);
        let start = track;
        let status = match track.byte("an event")? {
            status @ 0x80.. => status,
            _ => {
                track = start;
                running_status.ok_or_else(|| start.error("a data byte has no status before it"))?
            }
        };
        match status {
            ..0xf0 => {
                running_status = Some(status);
                events.extend(channel_event(status, &mut track, flaws)?.map(|event| (tick, event)));
            }
            0xff => {
                let kind = track.byte("a meta event")?;
                let body = sized(&mut track, "a meta event")?;
                events.extend(meta_event(kind, body)?.map(|event| (tick, event)));
                // Some programs pad a track with zeros after its end.
                if kind == 0x2f && track.rest.iter().all(|&byte| byte == 0) {
                    break;
                }
            }
            0xf0 | 0xf7 => _ = sized(&mut track, "a SysEx event")?,
            0xf4 | 0xf5 => return Err(start.error(format!("MIDI has no message {status:#x}"))),
            // Messages for a cable, which do not belong in a file, but whose lengths are known.
            0xf1 | 0xf3 => _ = track.take(1, "a system message")?,
            0xf2 => _ = track.take(2, "a system message")?,
            _ => {}
        }
    }
    Ok(tick)
}

fn sized<'a>(track: &mut Bytes<'a>, what: &str) -> Result<Bytes<'a>, ContentError> {
    let len = track.variable(what)?;
    track.take(len as usize, what)
}

/// Data bytes go up to 127. A higher value is taken as that, but a higher key names no note.
fn channel_event(
    status: u8,
    track: &mut Bytes<'_>,
    flaws: &mut Flaws,
) -> Result<Option<Event>, ContentError> {
    let len = if matches!(status >> 4, 0xc | 0xd) { 1 } else { 2 };
    let data = track.take(len, "a message")?;
    let [first, last] = [data.rest[0], data.rest[len - 1]];
    match (status >> 4, first) {
        (0x8..=0xa, 128..) => {
            flaws.note(Flaw::NoSuchKey, &data, || {
                format!("there is no key {first}, so a note is not played")
            });
            return Ok(None);
        }
        (0xb, 128..) => {
            flaws.note(Flaw::NoSuchController, &data, || format!("there is no controller {first}"));
            return Ok(None);
        }
        _ if !data.rest.is_ascii() => {
            let cause = || format!("a value of {} is taken as 127, the highest", first.max(last));
            flaws.note(Flaw::ValueTooHigh, &data, cause);
        }
        _ => {}
    }
    match LiveEvent::parse(&[status, first.min(127), last.min(127)][..=len]) {
        Ok(LiveEvent::Midi { channel, message }) => {
            Ok(Some(Event::Channel(channel.as_int(), message)))
        }
        _ => Err(data.error(format!("a message {status:#x} makes no sense"))),
    }
}

fn meta_event(kind: u8, mut body: Bytes<'_>) -> Result<Option<Event>, ContentError> {
    Ok(match (kind, body.rest) {
        (0x51, _) => {
            let start = body;
            let micros = body.number(3, "a tempo")?;
            let tempo = Tempo::from_micros_per_beat(micros);
            Some(Event::Tempo(tempo.map_err(|error| start.error(error.to_string()))?))
        }
        // A metre only groups the attacks, so a senseless one is no reason to refuse a song.
        (0x58, &[count @ 1..=255, power @ 0..=6, ..]) => {
            Some(Event::Metre(Beat(Fx::ratio(4 * i64::from(count), 1 << power))))
        }
        _ => None,
    })
}
