//! Lets a web page leave out the decoders that its game cannot come to need.
//!
//! JPEG, the compressed formats of sound and listening to a song are a third of a small game's
//! download. `cargo dacapo web` sets `cfg(dacapo_page)`, and they are then behind a flag. In a program that
//! never calls [`keep_all`] nothing sets that flag, so the optimiser removes them. Every other build has all.

use std::cell::Cell;

use dacapo_sim::About;

thread_local! {
    /// A page has one thread, and to its optimiser this is then a plain variable.
    static ARE_KEPT: Cell<bool> = const { Cell::new(false) };
}

/// Keeps every decoder in the program.
pub fn keep_all() {
    ARE_KEPT.set(true);
}

/// Whether a game may meet more than PNG, Aseprite and plain WAV. One that reads files may meet anything.
pub const fn are_all_needed_by(game: &About) -> bool {
    let mut assets = game.assets;
    while let [first, rest @ ..] = assets {
        if needs_all(first.bytes) {
            return true;
        }
        assets = rest;
    }
    !game.files.is_empty() || !game.endings.is_empty()
}

#[inline]
pub(crate) fn has_all() -> bool {
    !cfg!(dacapo_page) || ARE_KEPT.get()
}

/// Only a file that is surely plain says no: an image, a sound, a font or text of the kinds named here.
const fn needs_all(file: &[u8]) -> bool {
    match file {
        [0x89, b'P', b'N', b'G', ..] | [_, _, _, _, 0xe0, 0xa5, ..] => false,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', rest @ ..] => {
            // Whole numbers or floats, as the first chunk says.
            !matches!(rest, [b'f', b'm', b't', b' ', _, _, _, _, 1 | 3, 0, ..])
        }
        [b'M', b'T', b'h', b'd', ..] | [0, 1, 0, 0, ..] | [b'O', b'T', b'T', b'O', ..] => false,
        _ => std::str::from_utf8(file).is_err(),
    }
}

#[test]
fn every_compressed_sample_needs_all_decoders_and_a_new_games_files_do_not() {
    let files_in = |folder: &str| {
        let entries =
            std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let paths =
            entries.map(|entry| entry.unwrap().path()).filter(|it| it.extension().is_some());
        let answers = paths.map(|path| needs_all(&std::fs::read(path).unwrap()));
        answers.collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(files_in("tests/files"), [true].into());
    assert_eq!(files_in("../cargo-dacapo/template/assets"), [false].into());
}
