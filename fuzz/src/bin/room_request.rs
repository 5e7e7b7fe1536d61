//! What the room server reads from a client, one message a line. What is read must print to the same,
//! and a signal must still be one when the server has passed it on.

#![no_main]

use dacapo_rooms::protocol::{Notice, Request};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    for request in text.lines().chain([&*text]).filter_map(Request::read) {
        assert_eq!(Request::read(&request.to_string()).as_ref(), Some(&request));
        if let Request::To(id, signal) = request {
            let notice = Notice::From(id, signal);
            assert_eq!(Notice::read(&notice.to_string()), Some(notice));
        }
    }
});
