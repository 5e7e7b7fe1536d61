//! Turns what editors save into plain text with `\n` line ends.

use alloc::string::String;

/// Plain text with `\n` line ends, from UTF-8, UTF-16 or UTF-32.
///
/// Bytes that are no character become U+FFFD, which is harmless in a comment and an error in a field.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] => utf32(bytes, u32::from_be_bytes),
        // Without a byte-order mark, UTF-16 shows in the zero half of its first character.
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    // Joined files have byte-order marks in the middle; old DOS tools end a file with Ctrl-Z.
    text.trim_end_matches('\u{1a}')
        .replace('\u{feff}', "")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (units, rest) = bytes.as_chunks();
    let characters = char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok);
    collect(characters, rest)
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let (units, rest) = bytes.as_chunks();
    collect(units.iter().copied().map(unit).map(char::from_u32), rest)
}

fn collect(characters: impl Iterator<Item = Option<char>>, left_over: &[u8]) -> String {
    let cut_short = (!left_over.is_empty()).then_some(None);
    characters.chain(cut_short).map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}
