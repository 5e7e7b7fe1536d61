//! A folder of its own for each test, and the program run in it with no display.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

/// Nearly two hours in which nothing attacks. A beat is a second.
pub const CALM: &str = "midi afterglow.mid\nbpm 60\nend 7000\n0 well pull=0";

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Said {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Copies all that is in a folder to here.
    pub fn copy_from(&self, folder: &Path) {
        let entries = WalkDir::new(folder).into_iter().map(Result::unwrap);
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            let name = file.path().strip_prefix(folder).unwrap().to_str().unwrap();
            self.write(name, fs::read(file.path()).unwrap());
        }
    }

    /// Any program, in this folder.
    pub fn tool(&self, program: impl AsRef<OsStr>, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(line.split_whitespace()).current_dir(&self.0).env("DACAPO_HOME", "home");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn command(&self, line: &str) -> Command {
        self.tool(env!("CARGO_BIN_EXE_dacapo"), line)
    }

    pub fn call(&self, line: &str) -> Said {
        self.command(line).output().unwrap().into()
    }

    /// Its output, if it succeeds.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let said = self.call(line);
        assert_eq!(said.code, 0, "{line}: {said:?}");
        said.out
    }

    /// Its one object, whatever its exit code.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let said = self.call(&format!("{line} --json"));
        serde_json::from_str(&said.out).unwrap_or_else(|_| panic!("{line}: {said:?}"))
    }

    /// The commands as they look in a terminal.
    pub fn transcript(&self, lines: &[&str]) -> String {
        let show = |line: &&str| {
            let Said { code, out, err } = self.call(line);
            let code = if code == 0 { String::new() } else { format!("[exit {code}]\n") };
            format!("$ dacapo {line}\n{out}{err}{code}\n")
        };
        lines.iter().map(show).collect()
    }
}

impl From<Output> for Said {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { code: output.status.code().unwrap_or(-1), out, err }
    }
}

/// Waits for something that another process is about to do.
#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let patience = (0..3000).map(|_| std::thread::sleep(std::time::Duration::from_millis(20)));
    assert!(patience.into_iter().any(|()| holds()), "it did not happen within a minute");
}

/// A file of the project.
pub fn checkout(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// A file from the folder of public test files.
pub fn public(name: &str) -> PathBuf {
    std::path::absolute(std::env::var_os("DACAPO_TEST_DATA").unwrap()).unwrap().join(name)
}

/// The flags that seat each of some players on loopback.
#[cfg(feature = "online")]
pub fn seats<const PLAYERS: usize>() -> [String; PLAYERS] {
    let sockets = [(); PLAYERS].map(|()| std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    let all = sockets.map(|socket| socket.local_addr().unwrap());
    std::array::from_fn(|own| {
        let peers = all.iter().filter(|&&it| it != all[own]).map(|it| format!(" --peer {it}"));
        format!("--player {} --listen {}{}", own + 1, all[own], peers.collect::<String>())
    })
}
