//! What a game can be called.

use std::path::Path;

const LENGTH_MAX: usize = 64;
/// Cargo cannot build a program of these names, or the game's own code needs them.
const TAKEN: &[&str] = &["build", "dacapo", "deps", "examples", "incremental"];

/// The last part of a folder's path, if it can name a package.
pub fn of_folder(folder: &Path) -> Result<&str, String> {
    let is_allowed = |sign: char| sign.is_ascii_alphanumeric() || "-_".contains(sign);
    let is_valid = |name: &&str| {
        name.starts_with(|sign: char| sign.is_ascii_alphabetic())
            && name.len() <= LENGTH_MAX
            && name.chars().all(is_allowed)
    };
    match folder.file_name().and_then(|name| name.to_str()).filter(is_valid) {
        Some(name) if TAKEN.contains(&name) => {
            Err(format!("the name `{name}` is taken; choose another"))
        }
        Some(name) => Ok(name),
        None => Err(format!(
            "{folder:?} cannot name a game: a name begins with a letter, and has up to {LENGTH_MAX} \
             letters from A to Z, digits, `-` and `_`"
        )),
    }
}
