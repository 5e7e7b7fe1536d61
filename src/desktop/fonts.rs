//! The fonts that are installed, for letters that ours lack.

use std::sync::LazyLock;

use dacapo_media::OutlineFont;
use fontdb::{Database, FaceInfo, Style, Weight};

/// They are not looked at until a letter is missing.
static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    database
});

/// The plainest font that has a letter.
pub fn find(letter: char) -> Option<OutlineFont> {
    let mut faces: Vec<_> = INSTALLED.faces().collect();
    faces.sort_by_key(|face| oddness(face));
    let read = |bytes: &[u8], index| {
        OutlineFont::file_has(bytes, index, letter)
            .then(|| OutlineFont::read(bytes.to_vec(), index).ok())?
    };
    faces.into_iter().find_map(|face| INSTALLED.with_face_data(face.id, read)?)
}

/// How unlike our own a font looks. macOS has one that shows a box for every letter.
fn oddness(face: &FaceInfo) -> impl Ord + use<> {
    let name = &face.post_script_name;
    (
        name.contains("LastResort"),
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        face.monospaced,
        !name.contains("Sans") && !name.contains("Gothic"),
    )
}
