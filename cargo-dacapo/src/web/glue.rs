//! Has wasm-bindgen write the script that joins a module to its page.

use std::path::Path;
use std::process::Command;

/// That of the wasm-bindgen which is built into this tool.
pub const BINDGEN_VERSION: &str = "0.2.130";
/// It writes `game.js`, `game.d.ts` and `game_bg.wasm`.
const NAME: &str = "game";

/// The tool must be of the very version that the game has compiled in.
pub enum Bindgen {
    BuiltIn,
    Installed,
}

impl Bindgen {
    pub fn of_version(version: &str) -> Result<Self, String> {
        if version == BINDGEN_VERSION {
            return Ok(Self::BuiltIn);
        }
        let said = Command::new("wasm-bindgen").arg("--version").output();
        let fits = said.is_ok_and(|it| {
            String::from_utf8_lossy(&it.stdout).split_whitespace().any(|it| it == version)
        });
        fits.then_some(Self::Installed).ok_or_else(|| {
            format!(
                "the game has wasm-bindgen {version}, and this tool has {BINDGEN_VERSION} built in; install \
                 the game's with `cargo install wasm-bindgen-cli --version {version}`"
            )
        })
    }

    pub fn write_glue(&self, module: &Path, folder: &Path) -> Result<(), String> {
        let written = match self {
            Self::BuiltIn => run_built_in(module, folder),
            Self::Installed => run_installed(module, folder),
        };
        written.map_err(|cause| format!("wasm-bindgen has failed on {module:?}: {cause}"))
    }
}

fn run_built_in(module: &Path, folder: &Path) -> Result<(), String> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(NAME).typescript(true).remove_name_section(true);
    bindgen.web(true).and_then(|it| it.generate(folder)).map_err(|cause| format!("{cause:#}"))
}

fn run_installed(module: &Path, folder: &Path) -> Result<(), String> {
    let mut bindgen = Command::new("wasm-bindgen");
    bindgen
        .args(["--target=web", "--remove-name-section", "--out-name", NAME, "--out-dir"])
        .args([folder, module]);
    let status = bindgen.status().map_err(|cause| cause.to_string())?;
    status.success().then_some(()).ok_or_else(|| status.to_string())
}

#[test]
fn the_version_is_the_one_that_is_built_in() {
    let pinned = format!("wasm-bindgen-cli-support = \"={BINDGEN_VERSION}\"");
    assert!(include_str!("../../Cargo.toml").contains(&pinned));
}
