//! Ctrl-C, and a terminal that is closed.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::sandbox::{Sandbox, wait_until};

/// In a group of its own, as a shell would start it.
fn start(command: &mut Command) -> Child {
    command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn signal_group(child: &Child, signal: &str) {
    let line = format!("kill -s {signal} -- -{}", child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

fn length(sandbox: &Sandbox, name: &str) -> u64 {
    sandbox.path(name).metadata().map_or(0, |file| file.len())
}

#[test]
fn a_hang_up_ends_a_run_unless_it_is_under_nohup() {
    for (wrapper, code) in [("env", 130), ("nohup", 0)] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.tool(wrapper, "");
        command.arg(env!("CARGO_BIN_EXE_dacapo"));
        let mut run =
            start(command.args("run fountain --random --ticks 20000 --record a.replay".split(' ')));
        wait_until(|| length(&sandbox, "a.replay") > 1000);
        signal_group(&run, "HUP");
        assert_eq!(run.wait().unwrap().code(), Some(code), "{wrapper}");
        assert_eq!(sandbox.json("info a.replay")["ticks"] == 20_000, code == 0);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn ctrl_c_in_an_mp4_export_leaves_no_draft() {
    let sandbox = Sandbox::new();
    sandbox.ok("run pulse --bot --ticks 1900 --record a.replay");
    sandbox.write("out/other", "");
    let files = || std::fs::read_dir(sandbox.path("out")).unwrap().map(Result::unwrap);
    let mut export = start(&mut sandbox.command("export a.replay -o out/a.mp4"));
    wait_until(|| files().any(|file| file.metadata().unwrap().len() > 0));
    signal_group(&export, "INT");
    assert_eq!((export.wait().unwrap().code(), files().count()), (Some(130), 1));
}
