//! The files of a new game.

use std::fs;
use std::path::Path;

use toml_edit::{DocumentMut, value};

use crate::name;
use crate::web::BINDGEN_VERSION;

/// Those that are the same in every new game.
const FILES: &[(&str, &[u8])] = &[
    ("src/main.rs", include_bytes!("../template/src/main.rs")),
    ("src/game.rs", include_bytes!("../template/src/game.rs")),
    ("src/assets.rs", include_bytes!("../template/src/assets.rs")),
    ("assets/sprites.png", include_bytes!("../template/assets/sprites.png")),
    ("assets/icon.png", include_bytes!("../template/assets/icon.png")),
    ("assets/pickup.wav", include_bytes!("../template/assets/pickup.wav")),
    ("clippy.toml", include_bytes!("../template/clippy.toml")),
    ("rustfmt.toml", include_bytes!("../template/rustfmt.toml")),
    (".cargo/config.toml", include_bytes!("../template/cargo-config.toml")),
    (".gitignore", b"/target\n"),
];
const MANIFEST: &str = include_str!("../template/manifest.toml");
const README: &str = include_str!("../template/README.md");

/// Writes a game into a folder that is new or empty.
pub fn write(folder: &Path, engine: Option<&Path>) -> Result<(), String> {
    let name = name::of_folder(folder)?;
    let manifest = manifest(name, engine)?;
    let readme = README.replacen("NAME", name, 1);
    if fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some()) {
        return Err(format!("{folder:?} has files in it already"));
    }
    let own = [("Cargo.toml", manifest.as_bytes()), ("README.md", readme.as_bytes())];
    for (file, bytes) in FILES.iter().chain(&own) {
        let path = folder.join(file);
        let written =
            fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, bytes));
        written.map_err(|cause| format!("{path:?} cannot be written: {cause}"))?;
    }
    Ok(())
}

fn manifest(name: &str, engine: Option<&Path>) -> Result<String, String> {
    let mut manifest: DocumentMut = MANIFEST.parse().expect("the template is valid");
    manifest["package"]["name"] = value(name);
    let for_the_web = &mut manifest["target"][r#"cfg(target_arch = "wasm32")"#]["dependencies"];
    for_the_web["wasm-bindgen"] = value(format!("={BINDGEN_VERSION}"));
    let dependency = &mut manifest["dependencies"]["dacapo"];
    let built_from = Path::new(env!("CARGO_MANIFEST_DIR")).parent().filter(|it| is_engine(it));
    match engine.or(built_from) {
        Some(folder) => dependency["path"] = value(whole_path(folder)?),
        // This tool has come from a registry, which has the engine too.
        None => dependency["version"] = value(env!("CARGO_PKG_VERSION")),
    }
    dependency.as_inline_table_mut().into_iter().for_each(toml_edit::InlineTable::fmt);
    Ok(manifest.to_string())
}

fn whole_path(engine: &Path) -> Result<String, String> {
    let path = std::path::absolute(engine).ok().filter(|it| is_engine(it));
    let path = path.ok_or_else(|| format!("{engine:?} is not a checkout of Dacapo"))?;
    path.into_os_string()
        .into_string()
        .map_err(|path| format!("{path:?} is not UTF-8, which Cargo needs"))
}

fn is_engine(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file() && folder.join("sim/Cargo.toml").is_file()
}
