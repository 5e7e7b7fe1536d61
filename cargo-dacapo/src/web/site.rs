//! The files of a site.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::build::Game;

const INDEX: &str = "index.html";
const MODULE: &str = "game_bg.wasm";
const GLUE: [&str; 2] = ["game.js", MODULE];
/// What shows that an index is one of ours.
const MARK: &str = r#"<meta name="generator" content="cargo dacapo web">"#;

/// Fails if the site would write over a file that is not from an earlier site. No file is ever removed.
pub fn check_folder(out: &Path, page_folder: &Path) -> Result<(), String> {
    if fs::read_to_string(out.join(INDEX)).is_ok_and(|index| index.contains(MARK)) {
        return Ok(());
    }
    let names = page_files(page_folder)?.into_iter().chain(GLUE.map(PathBuf::from));
    match names.map(|name| out.join(name)).find(|path| path.exists()) {
        Some(path) => Err(format!(
            "{path:?} is not from an earlier site, and would be lost; choose another --out"
        )),
        None => Ok(()),
    }
}

pub fn write(out: &Path, game: &Game, glue_folder: &Path) -> Result<(), String> {
    let read = |path: PathBuf| fs::read(&path).map_err(|cause| failure(&path, "read", &cause));
    let write = |name: &Path, bytes: &[u8]| {
        let path = out.join(name);
        fs::create_dir_all(out)
            .and_then(|()| fs::write(&path, bytes))
            .map_err(|cause| failure(&path, "written", &cause))
    };
    // The loading bar needs the length, and a host that compresses the module does not tell it. The name
    // is one that Cargo has taken for a program, so it has no markup in it.
    let module_bytes = read(glue_folder.join(MODULE))?.len();
    let index = String::from_utf8_lossy(&read(game.page_folder.join(INDEX))?)
        .replace("MODULE_BYTES", &module_bytes.to_string())
        .replace("GAME_NAME", &game.name);
    write(Path::new(INDEX), index.as_bytes())?;
    for name in page_files(&game.page_folder)?.iter().filter(|&name| name != INDEX) {
        write(name, &read(game.page_folder.join(name))?)?;
    }
    GLUE.iter().try_for_each(|name| write(Path::new(name), &read(glue_folder.join(name))?))
}

/// The names of the engine's own files.
fn page_files(page_folder: &Path) -> Result<Vec<PathBuf>, String> {
    let names = || -> io::Result<_> {
        fs::read_dir(page_folder)?.map(|entry| Ok(entry?.file_name().into())).collect()
    };
    names().map_err(|cause| failure(page_folder, "read", &cause))
}

fn failure(path: &Path, verb: &str, cause: &io::Error) -> String {
    format!("{path:?} cannot be {verb}: {cause}")
}
