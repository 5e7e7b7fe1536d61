//! What a tuning file sets under both rules versions. The hashes of rules 1 depend on it.

use dacapo_sim::sound::{Bus, Envelope, Wave};
use dacapo_sim::tuning;
use dacapo_sim::*;

tuning! {
    /// The numbers, colours and sounds behind the rules. The city is 960 across.
    ///
    /// It is the whole content of rules 1, and the base of [`Tuning2`](crate::Tuning2).
    pub struct Tuning {
        /// Fewer stand if there is no room.
        houses: 14 in 1..=60,
        /// The least width or depth of a house.
        house_width_min: 44 in 10..=150,
        /// The most.
        house_width_max: 84 in 10..=150,
        /// The least height.
        house_height_min: 30 in 10..=250,
        /// The most.
        house_height_max: 120 in 10..=250,
        /// In the first wave.
        missiles: 6 in 1..=100,
        /// With each later wave.
        missiles_added: 2 in 0..=20,
        /// Units a second, in the first wave.
        missile_speed: 44 in 10..=600,
        /// With each later wave.
        missile_speed_added: 5 in 0..=100,
        /// Ticks from one salvo to the next, in the first wave.
        salvo_ticks: 270 in 10..=3600,
        /// Percent of missiles that split, added with each later wave.
        split_percent: 12 in 0..=100,
        /// What one splits into.
        warheads: 3 in 2..=6,
        /// Units a second that the marker rises.
        rise_speed: 400 in 30..=3000,
        /// Degrees a second.
        laser_turn: 360 in 30..=6000,
        /// Ticks from a laser's shot until it is idle.
        reload_ticks: 100 in 1..=1200,
        /// Of a laser's sphere; that of a destroyed missile is two thirds of it.
        blast_radius: 84 in 10..=300,
        /// Ticks that a sphere lasts.
        blast_ticks: 96 in 6..=1200,
        /// Points, times the missile's place in its chain.
        missile_score: 25 in 0..=100_000,
        /// Points at the end of a wave, times its number.
        house_score: 20 in 0..=100_000,
        ;
        /// At the top of the picture.
        sky_color: Color = Color::hex(0x070a24),
        /// At the bottom.
        haze_color: Color = Color::hex(0x46265c),
        /// The disc.
        ground_color: Color = Color::hex(0x1f3557),
        /// Each house is somewhere between this colour and the next.
        house_color: Color = Color::hex(0x9db8f0),
        /// The other end of that range.
        house_color_other: Color = Color::hex(0xe9c9c0),
        /// And its beam, and the marker.
        laser_color: Color = Color::hex(0x4ff0d8),
        /// And its trail.
        missile_color: Color = Color::hex(0xff5a5a),
        /// A missile that will split.
        splitter_color: Color = Color::hex(0xff7df0),
        /// A laser's sphere flashes between this and the laser's colour.
        blast_color: Color = Color::hex(0xffc04a),
        /// A laser fires.
        laser_sound: Cue = sound(Wave::Triangle, 1320, [5, 80, 140, 120], 60).slide(-14).sent(0, percent(20), percent(35)),
        /// A missile is destroyed.
        burst_sound: Cue = sound(Wave::Noise, 520, [2, 160, 160, 350], 35).slide(-8).sent(0, percent(40), percent(15)),
        /// A missile hits.
        hit_sound: Cue = sound(Wave::Noise, 140, [2, 350, 380, 20], 40).slide(-12).sent(1, percent(70), Fx::ZERO),
        /// No laser is idle.
        dud_sound: Cue = sound(Wave::Square, 98, [2, 40, 70, 30], 40).volume(percent(35)),
        /// A wave begins.
        alarm_sound: Cue = sound(Wave::Saw, 294, [250, 0, 600, 400], 100).slide(5).volume(percent(22)).sent(1, percent(50), percent(40)),
        /// Bus 1.
        near_bus: Bus = Bus { reverb: Seconds::millis(900), delay: Seconds::millis(216), feedback: percent(35) },
        /// Bus 2.
        far_bus: Bus = Bus { reverb: Seconds::millis(2600), delay: Seconds::millis(577), feedback: percent(45) },
    }
}

/// The times are of the attack, the decay, the whole until the release, and the release.
pub fn sound(wave: Wave, hz: i32, times_ms: [i32; 4], sustain_percent: i64) -> Cue {
    let [attack, decay, length, release] = times_ms.map(Seconds::millis);
    let envelope = Envelope { attack, decay, sustain: percent(sustain_percent), release };
    Cue::new(wave, 0, length).hertz(fx(hz)).shaped(envelope)
}

pub fn percent(parts: i64) -> Fx {
    Fx::ratio(parts, 100)
}

pub const WAVES: GameOption = GameOption::new(
    "waves",
    OptionKind::Whole(0, 99),
    "0",
    "how many waves win the game; 0 goes on for ever",
);

/// What no single number's range can say.
pub fn check_sizes(tuning: &Tuning, _: &Setup) -> Result<(), Invalid> {
    let Tuning { house_width_min, house_width_max, house_height_min, house_height_max, .. } =
        *tuning;
    Invalid::when(
        house_width_min > house_width_max,
        "`house_width_min` is above `house_width_max`",
    )?;
    Invalid::when(
        house_height_min > house_height_max,
        "`house_height_min` is above `house_height_max`",
    )
}
