//! `Tuning`: the numbers of rules 2.

use dacapo_sim::*;

/// Speeds are in units a second, and their changes in units a second squared.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Tuning {
    pub gravity: Fx,
    pub run_speed: Fx,
    pub run_up: Fx,
    pub brake: Fx,
    pub jump_speed: Fx,
    /// A jump that is pressed this long before landing still happens.
    pub jump_buffer_ticks: u8,
    pub steering: Fx,
    /// How long one flight can be steered for. With no limit, any world could be left for any other.
    pub steering_ticks: u8,
    pub speed_max: Fx,
    /// A dive reaches ground that is this far from the feet.
    pub dive_reach: Fx,
    pub dive_speed: Fx,
    /// The player is adrift if nothing lies within this of their way for `lookout_s`.
    pub haven_reach: Fx,
    pub lookout_s: Fx,
    /// A flight that lasts longer is adrift wherever it is, so that no orbit lasts for ever.
    pub flight_ticks_max: u16,
    /// A player who has been adrift for this long is lost.
    pub adrift_ticks_max: u8,
    pub flower_radius: Fx,
    pub star_radius: Fx,
    pub shard_radius: Fx,
    pub thorn_height: Fx,
    pub beam_radius: Fx,
    pub beetle_radius: Fx,
    pub king_radius: Fx,
    /// A king gains this part of its first speed with each life that it loses.
    pub king_rage: Fx,
    /// After a stomp, a king neither hurts nor is hurt for this long.
    pub daze_ticks: u8,
    pub stomp_speed: Fx,
    /// A planet that has crumbled is back after this long.
    pub regrow_s: Fx,
    /// A planet burns for this part of the cycle of its flare.
    pub flare_part: Fx,
    /// The nova falls no further behind the player than this, and is set back to it after a death.
    pub nova_lag: Fx,
    pub bug_speed: Fx,
    pub bug_chase: Fx,
    /// Bugs chase a player who is this near.
    pub bug_scent: Fx,
    pub instincts: Instincts,
    pub star_score: u16,
    pub par_score: u16,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            gravity: fx(100_000),
            run_speed: fx(530),
            run_up: fx(800),
            brake: fx(2000),
            jump_speed: fx(500),
            jump_buffer_ticks: 8,
            steering: fx(150),
            steering_ticks: 60,
            speed_max: fx(2400),
            dive_reach: fx(340),
            dive_speed: fx(1150),
            haven_reach: fx(400),
            lookout_s: Fx::lit("2.5"),
            flight_ticks_max: 330,
            adrift_ticks_max: 75,
            flower_radius: fx(105),
            star_radius: fx(24),
            shard_radius: fx(40),
            thorn_height: fx(44),
            beam_radius: fx(20),
            beetle_radius: fx(40),
            king_radius: fx(78),
            king_rage: Fx::lit("0.45"),
            daze_ticks: 80,
            stomp_speed: fx(520),
            regrow_s: fx(3),
            flare_part: Fx::lit("0.33"),
            nova_lag: fx(1450),
            bug_speed: fx(230),
            bug_chase: fx(420),
            bug_scent: fx(900),
            instincts: Instincts {
                sight: fx(260),
                spacing: fx(80),
                separation: fx(1500),
                alignment: fx(2),
                cohesion: fx(2),
            },
            star_score: 100,
            par_score: 1000,
        }
    }
}
