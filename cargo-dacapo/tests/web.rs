//! What `cargo dacapo web` refuses, before it builds anything. `.ci/web` builds sites with it.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Its error, for a game with no dependencies but stand-ins for these packages.
fn refusal(packages: &[(&str, &str)], prepare: impl FnOnce(&Path, &mut Command)) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = scratch.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let mut manifest = String::from("[package]\nname = 'game'\n[workspace]\n[dependencies]\n");
    for (name, version) in packages {
        manifest += &format!("{name}.path = '{name}'\n");
        write(
            &format!("{name}/Cargo.toml"),
            &format!("[package]\nname = '{name}'\nversion = '{version}'"),
        );
        write(&format!("{name}/src/lib.rs"), "");
        write(&format!("{name}/page/index.html"), "");
    }
    write("Cargo.toml", &manifest);
    write("src/main.rs", "");

    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-dacapo"));
    // With this, it does not look for the target's standard library, which need not be installed.
    command
        .current_dir(scratch.path())
        .args(["dacapo", "web"])
        .env("CARGO_UNSTABLE_BUILD_STD", "std");
    prepare(scratch.path(), &mut command);
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

const FRONTEND: (&str, &str) = ("dacapo-frontend-web", "0.1.0");

#[test]
fn it_says_what_is_lacking_and_how_to_install_it() {
    let said = refusal(&[], |_, _| {});
    assert!(said.contains("`game` does not depend on a `dacapo`"), "{said}");
    let said = refusal(&[FRONTEND, ("wasm-bindgen", "0.2.7")], |_, _| {});
    assert!(said.contains("`cargo install wasm-bindgen-cli --version 0.2.7`"), "{said}");
    // Cargo knows no `--print`, so it names no folder, as a compiler without the target would.
    let said = refusal(&[], |_, command| {
        command.env_remove("CARGO_UNSTABLE_BUILD_STD").env("RUSTC", env!("CARGO"));
    });
    assert!(said.contains("`rustup target add wasm32-unknown-unknown`"), "{said}");
}

#[test]
fn a_page_of_the_users_own_is_not_written_over() {
    let said = refusal(&[FRONTEND, ("wasm-bindgen", "0.2.130")], |folder, command| {
        fs::write(folder.join("index.html"), "mine").unwrap();
        command.args(["--out", "."]);
    });
    assert!(said.contains("index.html\" is not from an earlier site"), "{said}");
}
