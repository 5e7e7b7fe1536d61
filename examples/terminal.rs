//! A frontend for the terminal, which plays any game. Each character is two pixels, so use a small font.
//!
//!     cargo run --release --example terminal -- play tanks

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use crossterm::event::{
    self, KeyCode, KeyEventKind, KeyModifiers, KeyboardEnhancementFlags as Flags, MouseEventKind,
};
use crossterm::style::{Color, Colors, Print, ResetColor, SetColors};
use crossterm::{cursor, execute, queue, terminal};
use dacapo::media::{Canvas, Event, Frontend, FrontendError, Key};
use dacapo::{AnyGame, Program};

const GAMES: &[AnyGame] = &[
    dacapo_pulse::GAME,
    dacapo_tanks::GAME,
    dacapo_orbit::GAME,
    dacapo_airspace::GAME,
    dacapo_fountain::GAME,
    dacapo_tumble::GAME,
];
/// Most terminals never say that a key has come up. There it counts as down for this long.
const HOLD: Duration = Duration::from_millis(130);

struct Terminal {
    clock: Instant,
    tells_releases: bool,
    /// When each key that is down was last heard of.
    held: BTreeMap<Key, Duration>,
    /// The upper and the lower pixel of each character on the screen.
    shown: Vec<Option<[u32; 2]>>,
    frames: usize,
}

impl Terminal {
    fn open() -> io::Result<Self> {
        if !io::stdout().is_terminal() {
            return Err(io::Error::other("this is not a terminal"));
        }
        terminal::enable_raw_mode()?;
        let tells_releases = terminal::supports_keyboard_enhancement().unwrap_or(false);
        let this = Self {
            clock: Instant::now(),
            tells_releases,
            held: BTreeMap::new(),
            shown: Vec::new(),
            frames: 0,
        };
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            cursor::Hide,
            event::EnableMouseCapture
        )?;
        if tells_releases {
            let flags = Flags::REPORT_EVENT_TYPES | Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
            execute!(io::stdout(), event::PushKeyboardEnhancementFlags(flags))?;
        }
        Ok(this)
    }

    fn translate(&mut self, raw: event::Event, events: &mut Vec<Event>) {
        match raw {
            event::Event::Key(raw)
                if raw.code.is_char('c') && raw.modifiers == KeyModifiers::CONTROL =>
            {
                events.push(Event::Closed);
            }
            event::Event::Key(raw) if let Some(key) = key_of(raw.code) => {
                let is_release = raw.kind == KeyEventKind::Release;
                events.push(if is_release { Event::Up(key) } else { Event::Down(key) });
                if !self.tells_releases {
                    self.held.insert(key, self.now());
                }
            }
            event::Event::Mouse(mouse) => {
                events.push(Event::Pointer(mouse.column.into(), 2 * i32::from(mouse.row)));
                events.extend(match mouse.kind {
                    MouseEventKind::Down(_) => Some(Event::Down(Key::Click)),
                    MouseEventKind::Up(_) => Some(Event::Up(Key::Click)),
                    MouseEventKind::ScrollDown => Some(Event::Scroll(1)),
                    MouseEventKind::ScrollUp => Some(Event::Scroll(-1)),
                    _ => None,
                });
            }
            event::Event::Resize(..) => self.shown.clear(),
            _ => {}
        }
    }

    /// Writes what has changed, and one whole row in turn, in case something was printed over it.
    fn paint(&mut self, canvas: &Canvas) -> io::Result<()> {
        let width = canvas.size().0;
        let rows = canvas.size().1 / 2;
        self.shown.resize(usize::from(width) * usize::from(rows), None);
        self.frames += 1;
        let mut out = Vec::new();
        let mut cursor = None;
        let places = (0..rows).flat_map(|row| (0..width).map(move |column| (column, row)));
        for ((column, row), shown) in places.zip(&mut self.shown) {
            let pixels = [0, 1].map(|half| canvas.pixel(column, 2 * row + half).unwrap_or(0));
            if shown.replace(pixels) == Some(pixels)
                && usize::from(row) != self.frames % usize::from(rows)
            {
                continue;
            }
            if cursor.replace((column + 1, row)) != Some((column, row)) {
                queue!(out, cursor::MoveTo(column, row))?;
            }
            let [upper, lower] =
                pixels.map(u32::to_be_bytes).map(|[_, r, g, b]| Color::Rgb { r, g, b });
            queue!(out, SetColors(Colors::new(upper, lower)), Print('▀'))?;
        }
        queue!(out, cursor::MoveTo(0, 0))?;
        io::stdout().write_all(&out).and_then(|()| io::stdout().flush())
    }
}

impl Frontend for Terminal {
    fn now(&self) -> Duration {
        self.clock.elapsed()
    }

    fn sleep(&mut self, duration: Duration) {
        std::thread::sleep(duration);
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        while event::poll(Duration::ZERO).unwrap_or(false)
            && let Ok(raw) = event::read()
        {
            self.translate(raw, events);
        }
        let now = self.now();
        events.extend(
            self.held.extract_if(.., |_, since| now > *since + HOLD).map(|it| Event::Up(it.0)),
        );
    }

    fn size(&self) -> (u16, u16) {
        terminal::size().map_or((80, 48), |(columns, rows)| (columns.max(1), 2 * rows.max(1)))
    }

    fn present(&mut self, canvas: &Canvas) -> Result<(), FrontendError> {
        self.paint(canvas).map_err(|error| FrontendError(error.to_string()))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to put back.
        if self.tells_releases {
            let _ = execute!(io::stdout(), event::PopKeyboardEnhancementFlags);
        }
        let _ = execute!(
            io::stdout(),
            event::DisableMouseCapture,
            ResetColor,
            cursor::Show,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

fn key_of(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(' ') => Key::Space,
        KeyCode::Char(sign) => Key::Char(sign.to_ascii_lowercase()),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}

fn main() -> ExitCode {
    let program = Program::new("dacapo", GAMES).frontend(|_title, _size| match Terminal::open() {
        Ok(terminal) => Ok(Box::new(terminal)),
        Err(error) => Err(FrontendError(error.to_string())),
    });
    program.main()
}
