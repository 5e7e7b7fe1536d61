use dacapo_pulse::{Chart, Pulse};
use dacapo_sim::{ContentError, Fact, Fx, Game, Source};

use crate::read;

const ON: &[u8] = &[0, 0x90, 60, 100];
const END: &[u8] = &[0, 0xff, 0x2f, 0];
/// One second a beat.
const SLOW: &[u8] = &[0, 0xff, 0x51, 3, 0x0f, 0x42, 0x40];

pub fn chunk(kind: &[u8], body: &[u8]) -> Vec<u8> {
    [kind, &(body.len() as u32).to_be_bytes(), body].concat()
}

pub fn file(format: u8, division: [u8; 2], tracks: &[&[&[u8]]]) -> Vec<u8> {
    let header = chunk(b"MThd", &[0, format, 0, tracks.len() as u8, division[0], division[1]]);
    let tracks = tracks.iter().map(|events| chunk(b"MTrk", &[&events.concat()[..], END].concat()));
    [header].into_iter().chain(tracks).flatten().collect()
}

/// The notes, and when the first and the last begin.
fn facts(chart: &Chart) -> [Fx; 3] {
    ["notes", "first_note_s", "last_note_s"].map(|key| {
        match Pulse::describe(chart).into_iter().find(|fact| fact.0 == key).unwrap().1 {
            Fact::Count(count) => Fx::ratio(count as i64, 1),
            Fact::Number(number) => number,
            other => panic!("{other}"),
        }
    })
}

fn shown(bytes: &[u8]) -> String {
    read("a.mid", bytes).map_or_else(|error| error, |chart| format!("{:?}", facts(&chart)))
}

#[test]
fn running_status_crosses_meta_and_sysex_events() {
    let events: &[&[u8]] = &[
        ON,
        &[0, 0xff, 5, 2, b'l', b'a'],
        &[96, 62, 100],
        &[0, 0xf0, 1, 0xf7],
        &[96, 64, 100],
        &[9, 64, 0],
    ];
    assert_eq!(shown(&file(0, [0, 96], &[events])), "[3, 0, 1]");
}

#[test]
fn tracks_play_together_in_format_1_and_in_turn_in_format_2() {
    let tracks: &[&[&[u8]]] = &[&[SLOW, ON, &[96, 60, 0]], &[&[96, 0x91, 50, 90]]];
    assert_eq!(shown(&file(1, [0, 96], tracks)), "[2, 0, 1]");
    assert_eq!(shown(&file(2, [0, 96], tracks)), "[2, 0, 1.5]");
}

#[test]
fn smpte_time_ignores_the_tempo() {
    assert_eq!(shown(&file(0, [-25_i8 as u8, 4], &[&[SLOW, ON, &[50, 62, 100]]])), "[2, 0, 0.5]");
}

#[test]
fn a_riff_wrapper_and_unknown_chunks_change_nothing() {
    let plain = file(0, [0, 96], &[&[&[48, 0x90, 60, 100]]]);
    let odd = [&plain[..14], &chunk(b"Junk", b"abc"), &plain[14..]].concat();
    let wrapped = [b"RIFF\0\0\0\0RMIDdata", &(odd.len() as u32).to_le_bytes()[..], &odd].concat();
    assert_eq!([shown(&odd), shown(&wrapped)], ["[1, 0.25, 0.25]"; 2]);
}

#[test]
fn what_is_no_song_is_refused_with_its_cause() {
    let three_hours: &[&[u8]] = &[SLOW, &[0xd4, 0x30, 0x90, 60, 100]];
    let cases: [(&[u8], &str); 7] = [
        (b"", "a.mid: the file is empty"),
        (b"<html>", "a.mid: byte 0: this is not a MIDI file: it does not begin with `MThd`"),
        (&file(0, [0, 96], &[&[]]), "a.mid: the MIDI file has no notes"),
        (&file(3, [0, 96], &[&[ON]]), "a.mid: byte 8: MIDI has formats 0, 1 and 2, not 3"),
        (&file(0, [0, 0], &[&[ON]]), "a.mid: byte 12: the header divides time into 0 ticks"),
        (
            &file(0, [0, 1], &[three_hours]),
            "a.mid: its last note is at 10800 s; the limits are two hours and 900,000 beats",
        ),
        (
            &[b"MThd", &vec![0; 16 << 20][..]].concat(),
            "a.mid: it has 16777220 bytes, and the limit is 16 MiB",
        ),
    ];
    for (bytes, message) in cases {
        assert_eq!(shown(bytes), message);
    }
}

/// What is read, and what is said about it.
fn with_warnings(bytes: &[u8]) -> Result<(String, String), ContentError> {
    let mut source = Source::new("a.mid", bytes);
    let chart = Pulse::read_content(&mut source)?;
    Ok((format!("{:?}", facts(&chart)), source.warnings().join("; ")))
}

#[test]
fn a_file_cut_at_any_byte_is_never_misread_without_a_word() {
    let whole = file(1, [0, 96], &[&[SLOW, ON, &[96, 62, 100]], &[ON]]);
    assert_eq!(with_warnings(&whole).unwrap().1, "");
    for len in 0..whole.len() {
        if let Ok((_, warnings)) = with_warnings(&whole[..len]) {
            assert!(
                warnings.ends_with("the file ends after 1 of its 2 tracks"),
                "{len}: {warnings}"
            );
        }
    }
}

#[test]
fn wrong_lengths_and_counts_are_a_warning_and_lose_no_note() {
    let whole = file(1, [0, 96], &[&[ON, &[96, 62, 100]], &[ON, &[96, 0x90, 64, 100]]]);
    // The lowest bytes of the count of tracks, and of their two lengths.
    for (at, errors) in [(11, -2..=2), (21, -11..=30), (40, -12..=30)] {
        for error in errors.filter(|&error| error != 0) {
            let mut odd = whole.clone();
            odd[at] = odd[at].wrapping_add_signed(error);
            let (found, warnings) = with_warnings(&odd).unwrap();
            assert!(
                found == "[4, 0, 0.5]" && !warnings.is_empty(),
                "{at} {error}: {found} {warnings}"
            );
        }
    }
    let stray = [&whole[..33], b"\0\0\0", &whole[33..]].concat();
    assert_eq!(with_warnings(&stray).unwrap().1, "byte 33: 3 stray bytes are passed over");
}

#[test]
fn a_data_byte_above_127_is_a_warning() {
    let events: &[&[u8]] =
        &[&[0, 0xb0, 7, 255], &[0, 0xc0, 128], ON, &[96, 0x90, 200, 9], &[0, 0x90, 62, 255]];
    let warnings = "byte 24: a value of 255 is taken as 127, the highest (and 2 more like it); \
        byte 35: there is no key 200, so a note is not played";
    assert_eq!(
        with_warnings(&file(0, [0, 96], &[events])).unwrap(),
        ("[2, 0, 0.5]".into(), warnings.into())
    );
}

#[test]
#[ignore = "needs the folder of public test files, named by DACAPO_TEST_DATA"]
fn every_public_file_reads_as_an_independent_reader_has_it() {
    let folder = crate::public_files();
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 50);
    for row in table.lines().skip(1) {
        let [name, expect, values @ ..] = &row.split('\t').collect::<Vec<_>>()[..] else {
            panic!()
        };
        match (read(name, &std::fs::read(folder.join(name)).unwrap()), *expect) {
            (Ok(chart), "read" | "either") => {
                let is_near = |(found, text): (Fx, &&str)| {
                    (found - text.parse::<Fx>().unwrap()).abs() <= Fx::lit("0.001")
                };
                assert!(
                    facts(&chart).into_iter().zip(values).all(is_near),
                    "{row}: {:?}",
                    facts(&chart)
                );
                crate::start(chart, &[]);
            }
            (Err(_), "refuse" | "either") => {}
            (found, _) => panic!("{row}: {:?}", found.map(|chart| facts(&chart))),
        }
    }
}
