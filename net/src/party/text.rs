//! Words from other machines, made short and harmless.

use dacapo_sim::text::Printable;

/// A member's name has at most this many letters.
pub const NAME_LETTERS_MAX: usize = 16;
/// The name of one who has given none.
pub const UNNAMED: &str = "Player";
pub const TITLE_LETTERS_MAX: usize = 40;

/// The start of `text`, without whatever could command a terminal or reorder a line.
pub fn plain(text: &str, letters_max: usize) -> String {
    let is_plain = |&letter: &char| Printable(letter).to_string().chars().eq([letter]);
    let kept: String = text.trim().chars().take(letters_max).filter(is_plain).collect();
    kept.trim().into()
}

pub fn name(text: &str) -> String {
    Some(plain(text, NAME_LETTERS_MAX)).filter(|name| !name.is_empty()).unwrap_or(UNNAMED.into())
}

#[test]
fn a_name_is_short_and_commands_nothing() {
    assert_eq!(name("  Zoë \u{1b}[2J\u{202e}\n"), "Zoë [2J");
    assert_eq!(name(&"あ".repeat(500)), "あ".repeat(NAME_LETTERS_MAX));
    assert_eq!(name("\u{7} "), "Player");
}
