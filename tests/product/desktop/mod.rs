//! A real window under Xvfb, real key events, and sound that is captured from cpal. With the feature
//! `winit`, the same tests run in that window.

#![cfg(all(target_os = "linux", feature = "window", feature = "audio"))]

mod games;
mod machines;
#[cfg(feature = "online")]
mod online;
mod pad;
#[cfg(feature = "winit")]
mod shipping;
mod wine;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::exports::{left_channel, rms};
use crate::sandbox::{Said, Sandbox, wait_until};

/// The keys that pause a game, choose to leave it, and agree to that.
const LEAVE: &str = "key Escape Next Return Down Return";

/// The colour of the first player's ship in `pulse`.
const SHIP: [u8; 3] = [0x2f, 0x9b, 0xff];

/// These tests play in real time, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

/// A process that does not outlive its test.
struct Running(Option<Child>);

struct Desktop {
    sandbox: Sandbox,
    display: String,
    _server: Running,
    _turn: MutexGuard<'static, ()>,
}

impl Running {
    fn new(command: &mut Command) -> Self {
        Self(Some(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()))
    }

    fn finish(mut self) -> Said {
        wait_until(|| self.0.as_mut().unwrap().try_wait().unwrap().is_some());
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            // Unlike a kill, this lets a server remove its sockets.
            let _ = Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status();
            let _ = child.wait();
        }
    }
}

impl Desktop {
    fn new() -> Self {
        Self::with_screen("1400x900x24")
    }

    fn with_screen(screen: &str) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let sandbox = Sandbox::new();
        let line = &format!("-displayfd 1 -screen 0 {screen} -nolisten tcp -noreset");
        let mut server = Running::new(&mut sandbox.tool("Xvfb", line));
        let mut number = String::new();
        BufReader::new(server.0.as_mut().unwrap().stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        sandbox.write("alsa.conf", "pcm.!default { type pulse }");
        Self { sandbox, display: format!(":{}", number.trim()), _server: server, _turn: turn }
    }

    fn tool(&self, program: &str, line: &str) -> Command {
        let mut command = self.sandbox.tool(program, line);
        let path = |name| self.sandbox.path(name);
        command
            .env("DISPLAY", &self.display)
            .env("HOME", path(""))
            .env("XDG_RUNTIME_DIR", path(""));
        command.env("PULSE_SERVER", format!("unix:{}", path("pulse.sock").display()));
        command.env("ALSA_CONFIG_PATH", path("alsa.conf"));
        // Many desktops name an input method that is not running.
        command.env("XMODIFIERS", "@im=ibus");
        command
    }

    /// A sound server that plays at real pace, and a recorder of all that it plays.
    fn listen(&self) -> [Running; 2] {
        let socket = self.sandbox.path("pulse.sock");
        let mut server =
            self.tool("pulseaudio", "-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no");
        server.args([
            "-L",
            "module-null-sink sink_name=cap rate=48000 channels=2 norewinds=1",
            "-L",
        ]);
        let server = Running::new(server.arg(format!(
            "module-native-protocol-unix socket={} auth-anonymous=1",
            socket.display()
        )));
        wait_until(|| socket.exists());
        let line = "-d cap.monitor --latency-msec=20 --raw --format=s16le --channels=1 --rate=48000 heard.raw";
        let recorder = Running::new(&mut self.tool("parec", line));
        wait_until(|| self.sandbox.path("heard.raw").metadata().is_ok_and(|file| file.len() > 0));
        [recorder, server]
    }

    /// Starts the program, and gives its window the focus. Returns the window's id too.
    fn open(&self, line: &str) -> (Running, String) {
        self.start(&mut self.tool(env!("CARGO_BIN_EXE_dacapo"), line), "dacapo")
    }

    /// The same for any program, with a word of its title.
    fn start(&self, command: &mut Command, title: &str) -> (Running, String) {
        let program = Running::new(command);
        let id =
            self.xdotool(&format!("search --sync --onlyvisible --name {title}")).trim().to_owned();
        self.xdotool(&format!("windowmove {id} 0 0 windowfocus --sync {id}"));
        wait_until(|| self.screen().iter().any(|&pixel| pixel != [0; 3]));
        (program, id)
    }

    fn xdotool(&self, line: &str) -> String {
        let said = Running::new(&mut self.tool("xdotool", line)).finish();
        assert_eq!(said.code, 0, "{line}: {said:?}");
        said.out
    }

    /// What the recorder has heard so far.
    fn heard(&self) -> Vec<f64> {
        let bytes = self.sandbox.read("heard.raw");
        bytes.as_chunks().0.iter().map(|&it| f64::from(i16::from_le_bytes(it)) / 32_768.0).collect()
    }

    /// What was heard is a replay's own sound: their loudness rises and falls together.
    fn assert_has_heard(&self, replay: &str) {
        let heard = self.heard();
        self.sandbox.ok(&format!("export {replay} -o a.wav"));
        let [heard, meant] = [heard, left_channel(&self.sandbox.read("a.wav"))].map(|samples| {
            // A beep of the count-in is over after a third of a second.
            let goes_on =
                |at: usize| samples[at + 16_000..][..4800].iter().any(|it| it.abs() > 0.005);
            let first =
                (0..samples.len()).find(|&at| samples[at].abs() > 0.02 && goes_on(at)).unwrap();
            samples[first..].chunks(4800).map(rms).collect::<Vec<_>>()
        });
        // A song may begin with a rest.
        let audible = heard.iter().zip(&meant).filter(|(_, meant)| **meant > 0.01).take(20);
        let alike = audible.filter(|(heard, meant)| (0.7..1.4).contains(&(*heard / *meant)));
        assert!(
            alike.count() >= 15 && heard.iter().any(|&level| level > 0.03),
            "{heard:?}\n{meant:?}"
        );
    }

    /// The screen's pixels, row by row.
    fn screen(&self) -> Vec<[u8; 3]> {
        let dump = self.tool("xwd", "-root -silent").output().unwrap().stdout;
        let pixels = dump[dump.len() - 1400 * 900 * 4..].as_chunks().0.iter();
        pixels.map(|&[blue, green, red, _]| [red, green, blue]).collect()
    }

    /// The middle of all that has the ship's blue, above the row of lives.
    fn ship(&self) -> Option<(usize, usize)> {
        let screen = self.screen();
        let blue: Vec<_> = (0..1400 * 700).filter(|&at| screen[at] == SHIP).collect();
        let mean = |part: fn(&usize) -> usize| {
            blue.iter().map(part).sum::<usize>().checked_div(blue.len())
        };
        mean(|at| at % 1400).zip(mean(|at| at / 1400))
    }
}
