//! What a client reads from the room server, one message a line. What is read must print to the same,
//! in plain characters, and a signal must become WebRTC's text without adding anything to it.

#![no_main]

use dacapo_rooms::protocol::{Notice, Signal};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    for notice in text.lines().chain([&*text]).filter_map(Notice::read) {
        let printed = notice.to_string();
        assert!(printed.bytes().all(|it| matches!(it, b' '..=b'~') && !b"\"\\".contains(&it)));
        assert_eq!(Notice::read(&printed).as_ref(), Some(&notice));
        match notice {
            Notice::From(_, signal @ Signal::Candidate(_)) => {
                assert_eq!(Signal::of_candidate_json(&signal.webrtc_text()), Some(signal));
            }
            Notice::From(_, signal) => {
                assert_eq!(Signal::all_in_sdp(&signal.webrtc_text()), Some(vec![signal]));
            }
            _ => {}
        }
    }
});
