//! A small notation for music, counted in sixteenth notes.

use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind};

const TICKS_PER_STEP: u32 = 24;
const DRUMS: u8 = 9;

pub const KICK: u8 = 36;
pub const STICK: u8 = 37;
pub const SNARE: u8 = 38;
pub const CLAP: u8 = 39;
pub const HAT: u8 = 42;
pub const LOW_TOM: u8 = 43;
pub const OPEN_HAT: u8 = 46;
pub const HIGH_TOM: u8 = 48;
pub const CRASH: u8 = 49;
pub const RIDE: u8 = 51;
pub const BLOCK: u8 = 76;

/// A piece, written one section after another. Parts begin at the present section's start.
pub struct Piece {
    bar_steps: u32,
    section: u32,
    chords: Vec<[u8; 3]>,
    events: Vec<(u32, TrackEventKind<'static>)>,
}

/// A channel, and how hard it is played.
#[derive(Clone, Copy)]
pub struct Player {
    channel: u8,
    velocity: u8,
    octaves: i8,
}

impl Player {
    /// The same player, some octaves higher.
    pub fn up(self, octaves: i8) -> Self {
        Self { octaves: self.octaves + octaves, ..self }
    }
}

impl Piece {
    pub fn new(bpm: u32, beats_per_bar: u8) -> Self {
        let metre = TrackEventKind::Meta(MetaMessage::TimeSignature(beats_per_bar, 2, 24, 8));
        let bar_steps = 4 * u32::from(beats_per_bar);
        let mut piece =
            Self { bar_steps, section: 0, chords: Vec::new(), events: vec![(0, metre)] };
        piece.tempo(bpm);
        piece
    }

    /// A General MIDI program, its velocity, its pan from 0 to 127, and its reverb.
    pub fn player(
        &mut self,
        channel: u8,
        program: u8,
        velocity: u8,
        pan: u8,
        reverb: u8,
    ) -> Player {
        self.send(0, channel, MidiMessage::ProgramChange { program: program.into() });
        for (controller, value) in [(7, 112), (10, pan), (91, reverb)] {
            let (controller, value) = (controller.into(), value.into());
            self.send(0, channel, MidiMessage::Controller { controller, value });
        }
        Player { channel, velocity, octaves: 0 }
    }

    /// Begins the next section, which has a bar for each chord, such as `Am F C G`.
    pub fn section(&mut self, chords: &str) {
        self.section += self.chords.len() as u32 * self.bar_steps;
        let triad = |name: &str| {
            let (root, third) = name.strip_suffix('m').map_or((name, 4), |root| (root, 3));
            // Roots lie from E3 to D#4, so that no chord leaps far from the last.
            let root = 52 + (key(&format!("{}4", root.to_lowercase())) - 52) % 12;
            [root, root + third, root + 7]
        };
        self.chords = chords.split_whitespace().map(triad).collect();
    }

    pub fn tempo(&mut self, bpm: u32) {
        let tempo = MetaMessage::Tempo((60_000_000 / bpm).into());
        self.events.push((self.section * TICKS_PER_STEP, TrackEventKind::Meta(tempo)));
    }

    /// A tune, such as `e5:3 -:1 g#5:12 |`: notes and rests with their lengths, and bar lines.
    pub fn tune(&mut self, player: Player, tune: &str) {
        let mut step = 0;
        for word in tune.split_whitespace() {
            let Some((note, length)) = word.split_once(':') else {
                assert_eq!(step % self.bar_steps, 0, "a bar is the wrong length in {tune}");
                continue;
            };
            let length = length.parse().expect("a length");
            if note != "-" {
                self.note(player, step, length, key(note));
            }
            step += length;
        }
    }

    /// The same figure on each bar's chord. A word is a step: `.` holds, `-` rests, and digits are
    /// the chord's notes from the root up, so `02` is a fifth and `3` the octave.
    pub fn figure(&mut self, player: Player, figure: &str) {
        let words: Vec<&str> = figure.split_whitespace().collect();
        assert_eq!(words.len() as u32, self.bar_steps, "a figure is one bar: {figure}");
        for (bar, chord) in (0..).zip(self.chords.clone()) {
            for (step, word) in words.iter().enumerate() {
                let length = 1 + words[step + 1..].iter().take_while(|&&next| next == ".").count();
                for degree in word.chars().filter_map(|digit| digit.to_digit(10)) {
                    let key = chord[degree as usize % 3] + 12 * (degree / 3) as u8;
                    self.note(player, bar * self.bar_steps + step as u32, length as u32, key);
                }
            }
        }
    }

    /// Drum patterns, repeated through the section: `X` is loud, `x` plain and `o` soft.
    pub fn drums(&mut self, patterns: &[(u8, &str)]) {
        for &(drum, pattern) in patterns {
            self.strike(0..self.chords.len() as u32 * self.bar_steps, drum, pattern);
        }
    }

    /// A crash on the section's first beat.
    pub fn crash(&mut self) {
        self.strike(0..1, CRASH, "X");
    }

    /// Drum patterns that end with the section.
    pub fn fill(&mut self, patterns: &[(u8, &str)]) {
        let end = self.chords.len() as u32 * self.bar_steps;
        for &(drum, pattern) in patterns {
            self.strike(end - pattern.len() as u32..end, drum, pattern);
        }
    }

    pub fn to_midi(&self) -> Vec<u8> {
        let mut events = self.events.clone();
        events.sort_by_key(|&(tick, _)| tick);
        events.push((events[events.len() - 1].0, TrackEventKind::Meta(MetaMessage::EndOfTrack)));
        let mut last = 0;
        let track = events.into_iter().map(|(tick, kind)| TrackEvent {
            delta: (tick - std::mem::replace(&mut last, tick)).into(),
            kind,
        });
        let timing = Timing::Metrical((4 * TICKS_PER_STEP as u16).into());
        let smf =
            Smf { header: Header::new(Format::SingleTrack, timing), tracks: vec![track.collect()] };
        let mut bytes = Vec::new();
        smf.write_std(&mut bytes).expect("a vector takes any bytes");
        bytes
    }

    fn strike(&mut self, steps: std::ops::Range<u32>, drum: u8, pattern: &str) {
        for (step, mark) in steps.zip(pattern.chars().cycle()) {
            let velocity = [('X', 118), ('x', 94), ('o', 62)].into_iter().find(|own| own.0 == mark);
            if let Some((_, velocity)) = velocity {
                self.note(Player { channel: DRUMS, velocity, octaves: 0 }, step, 1, drum);
            }
        }
    }

    /// Notes on the beat are leant on, and each ends just before the next.
    fn note(&mut self, player: Player, step: u32, length: u32, key: u8) {
        let accent = [8, 0, 4, 0][step as usize % 4];
        let key = key.saturating_add_signed(12 * player.octaves).into();
        let start = (self.section + step) * TICKS_PER_STEP;
        let vel = (player.velocity + accent).into();
        self.send(start, player.channel, MidiMessage::NoteOn { key, vel });
        let end = start + length * TICKS_PER_STEP - 4;
        self.send(end, player.channel, MidiMessage::NoteOn { key, vel: 0.into() });
    }

    fn send(&mut self, tick: u32, channel: u8, message: MidiMessage) {
        self.events.push((tick, TrackEventKind::Midi { channel: channel.into(), message }));
    }
}

/// `c4` is middle C, and `c#4` and `db4` are just above it.
fn key(name: &str) -> u8 {
    let [letter, accidental @ .., octave] = name.as_bytes() else { panic!("{name} is no note") };
    let natural = [9, 11, 0, 2, 4, 5, 7][usize::from(letter - b'a')] + 12 * (octave - b'0' + 1);
    natural + u8::from(accidental == b"#") - u8::from(accidental == b"b")
}
