//! What a MIDI channel remembers: its instrument and its controllers.

use dacapo_sim::song::Message;

/// The two halves of a registered parameter's number.
type Parameter = (u8, u8);
const BEND_RANGE: Parameter = (0, 0);
const FINE_TUNING: Parameter = (0, 1);
const COARSE_TUNING: Parameter = (0, 2);
const NO_PARAMETER: Parameter = (127, 127);

/// Levels run from 0 to 1; `pan` and `bend` from -1.
#[derive(Clone, Copy)]
pub struct Channel {
    pub program: u8,
    pub pan: f32,
    pub modulation: f32,
    pub reverb: f32,
    pub is_sustained: bool,
    volume: f32,
    expression: f32,
    bend: f32,
    bend_semitones: f32,
    fine_semitones: f32,
    coarse_semitones: f32,
    parameter: Parameter,
}

impl Channel {
    pub const NEW: Self = Self {
        program: 0,
        pan: 0.0,
        modulation: 0.0,
        reverb: 40.0 / 127.0,
        is_sustained: false,
        volume: 100.0 / 127.0,
        expression: 1.0,
        bend: 0.0,
        bend_semitones: 2.0,
        fine_semitones: 0.0,
        coarse_semitones: 0.0,
        parameter: NO_PARAMETER,
    };

    pub fn apply(&mut self, message: Message) {
        match message {
            Message::Program(program) => self.program = program,
            Message::Bend(bend) => self.bend = f32::from(bend) / 8192.0,
            Message::Control { controller, value } => self.control(controller, value),
            _ => {}
        }
    }

    /// General MIDI makes loudness the square of each level.
    pub fn gain(&self) -> f32 {
        (self.volume * self.expression).powi(2)
    }

    pub fn semitones(&self) -> f32 {
        self.bend * self.bend_semitones + self.fine_semitones + self.coarse_semitones
    }

    fn control(&mut self, controller: u8, value: u8) {
        let level = f32::from(value) / 127.0;
        let from_middle = f32::from(value) - 64.0;
        match (controller, self.parameter) {
            (1, _) => self.modulation = level,
            (6, BEND_RANGE) => self.bend_semitones = value.into(),
            (6, FINE_TUNING) => self.fine_semitones = from_middle / 64.0,
            (6, COARSE_TUNING) => self.coarse_semitones = from_middle,
            (7, _) => self.volume = level,
            (10, _) => self.pan = from_middle / 63.0,
            (11, _) => self.expression = level,
            (64, _) => self.is_sustained = value >= 64,
            (91, _) => self.reverb = level,
            (98 | 99, _) => self.parameter = NO_PARAMETER,
            (100, _) => self.parameter.1 = value,
            (101, _) => self.parameter.0 = value,
            (121, _) => {
                self.modulation = 0.0;
                self.expression = 1.0;
                self.bend = 0.0;
                self.is_sustained = false;
                self.parameter = NO_PARAMETER;
            }
            _ => {}
        }
    }
}
