//! The options, and the numbers behind the rules. Lengths are in pixels, and speeds in pixels a second.

use dacapo_sim::prelude::*;
use dacapo_sim::{GameOption, OptionKind};

pub const FIGHTERS: GameOption = GameOption::new(
    "fighters",
    OptionKind::Whole(2, 4),
    "4",
    "how many fight; bots take the seats that players leave empty",
);
pub const SKILL: GameOption = GameOption::new(
    "skill",
    OptionKind::Choice(&["easy", "normal", "hard"]),
    "normal",
    "how quick the bots are",
);
pub const WINS: GameOption =
    GameOption::new("wins", OptionKind::Whole(1, 5), "3", "how many rounds win the match");

pub const METER: Fx = fx(32);
pub const GRAVITY: Vec2 = vec2(0, 900);

pub const RUN_SPEED: Fx = fx(125);
/// The part of that speed which is left to one who carries something.
pub const LADEN: Fx = Fx::lit("0.8");
/// How much a fighter's speed can change in a tick.
pub const GRIP_ON_FLOOR: Fx = fx(20);
pub const GRIP_IN_AIR: Fx = fx(11);
pub const JUMP_SPEED: Fx = fx(320);
pub const AIR_JUMP_SPEED: Fx = fx(290);
/// A jump still counts this long after leaving a ledge, or this long before landing.
pub const JUMP_GRACE_TICKS: u8 = 6;

/// A shove hits for its first ticks, and the next must wait for the rest.
pub const SHOVE_HIT_TICKS: u8 = 6;
pub const SHOVE_TICKS: u8 = 26;
/// How far from a fighter's middle its mitt lands, and how large it counts as.
pub const REACH: Fx = fx(11);
pub const MITT_RADIUS: Fx = fx(8);
/// A blow sends a fighter off at this speed, and faster for each bruise that it has.
pub const KNOCK_SPEED: Fx = fx(150);
pub const KNOCK_SPEED_A_BRUISE: Fx = fx(26);
pub const BRUISES_MAX: u8 = 12;
pub const TUMBLE_TICKS: u8 = 20;
pub const TUMBLE_TICKS_A_BRUISE: u8 = 3;
/// One who has just got up cannot be hit or grabbed.
pub const SAFE_TICKS: u8 = 20;

pub const THROW_SPEED: Fx = fx(380);
/// How long a fighter can be held. Each press of a button takes some of it away.
pub const HELD_TICKS: u8 = 80;
pub const WRIGGLE_TICKS: u8 = 9;
/// What was thrown or shoved bowls fighters over for this long, if it hits this fast.
pub const HURLED_TICKS: u8 = 50;
pub const BOWLING_SPEED: Fx = fx(110);

pub const READY_TICKS: u32 = 110;
pub const CHEER_TICKS: u32 = 130;
/// When in a round the water begins to rise. It begins sooner once only bots are left.
pub const FLOOD_TICKS: u32 = 35 * 60;
pub const FLOOD_SPEED: Fx = fx(7);
/// How long furniture floats before it sinks, and is dropped in again.
pub const FLOAT_TICKS: u16 = 240;
