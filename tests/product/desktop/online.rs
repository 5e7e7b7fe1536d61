//! Two windows that meet from the launcher. Hosting and searching reach for every interface, so each
//! window has a network namespace of its own, and a cable joins the two.

use super::{Desktop, Running};
use crate::sandbox::wait_until;

/// Its argument is the program. The second starts once the first one's window has been seen.
const TWO_MACHINES: &str = r#"
mount -t tmpfs tmpfs /run
for machine in host guest; do ip netns add $machine; done
ip -netns host link add eth0 type veth peer name eth0 netns guest
number=0
for machine in host guest; do
    ip -netns $machine address add 10.9.0.$((++number))/24 dev eth0
    ip -netns $machine link set eth0 up
    ip -netns $machine route add default dev eth0
    DACAPO_HOME=$machine ip netns exec $machine "$1" &
    until [[ -e $machine.seen ]]; do sleep 0.1; done
done
wait
"#;

impl Desktop {
    fn windows(&self) -> Vec<String> {
        let said = self.tool("xdotool", "search --onlyvisible --name dacapo").output().unwrap();
        String::from_utf8(said.stdout).unwrap().lines().map(String::from).collect()
    }

    fn press_in(&self, window: &str, keys: &str) {
        self.xdotool(&format!(
            "windowraise {window} windowfocus --sync {window} sleep 0.2 key --delay 200 {keys}"
        ));
    }

    /// The whole replays of a machine, the oldest first.
    fn finished_replays(&self, machine: &str) -> Vec<Vec<u8>> {
        let folder = self.sandbox.path(&format!("{machine}/replays"));
        let mut paths: Vec<_> =
            folder.read_dir().into_iter().flatten().map(|it| it.unwrap().path()).collect();
        paths.sort();
        paths.retain(|path| self.sandbox.call(&format!("verify {}", path.display())).code == 0);
        paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, iproute2, and leave to make namespaces"]
fn two_windows_go_from_the_launcher_through_a_match_and_a_rematch_by_keys_alone() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    // The song ends a few seconds after this beat.
    sandbox.write("host/settings.toml", "[choices.pulse]\nfrom = 144");
    // `unshare` ignores a request to stop, and `timeout` follows that up.
    let line =
        "--kill-after 1 300 unshare --map-root-user --net --mount --pid --kill-child bash -ec";
    let mut machines = desktop.tool("timeout", line);
    let _machines =
        Running::new(machines.args([TWO_MACHINES, "bash", env!("CARGO_BIN_EXE_dacapo")]));
    let mut windows = Vec::new();
    for machine in ["host", "guest"] {
        wait_until(|| desktop.windows().len() > windows.len());
        windows.extend(desktop.windows().into_iter().find(|it| !windows.contains(it)));
        sandbox.write(&format!("{machine}.seen"), "");
    }
    let [host, guest] = &windows[..] else { panic!("{windows:?}") };

    desktop.press_in(host, "Tab Tab Tab Tab Down Return sleep 2 key Return");
    // With rooms, there are two more rows above the search.
    let to_search =
        if cfg!(feature = "rooms") { "Down Down Down Down Down" } else { "Down Down Down" };
    desktop.press_in(
        guest,
        &format!("Tab Tab Tab Tab {to_search} Return sleep 2 key Down Return sleep 3 key Return"),
    );
    for matches in 1..=2 {
        wait_until(|| {
            ["host", "guest"].iter().all(|it| desktop.finished_replays(it).len() == matches)
        });
        if matches == 1 {
            desktop.xdotool("sleep 1");
            windows.iter().for_each(|window| desktop.press_in(window, "Return"));
        }
    }
    let replays = desktop.finished_replays("host");
    assert!(replays == desktop.finished_replays("guest") && replays[0] != replays[1]);
    for window in &windows {
        desktop.press_in(window, "alt+F4");
    }
    wait_until(|| desktop.windows().is_empty());
}
