//! `Base`: a core within four walls. What it does is in `systems`.

use dacapo_sim::collision::Shape;
use dacapo_sim::{Angle, Color, Fx, Rect, State, Vec2, fx, vec2};

use crate::fort::{self, INNER, LAYER, WALL_HITS};
use crate::maze::Cell;
use crate::tuning::Tuning2;

/// From one shot of a volley to the next.
const FAN_DEGREES: i32 = 19;

/// One of the six that a maze has.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Base {
    /// Where it stands.
    pub cell: Cell,
    /// The hits that each wall can still take: east, south, west and north.
    pub walls: [u8; 4],
    /// The hits that the core can still take.
    pub core: u8,
    /// How much longer it fights back, and its enemies hunt from afar.
    pub alarm_ticks: u16,
    /// The enemies that it has launched in this alarm.
    pub(crate) reserves_used: u8,
    /// The volley that it is about to fire.
    pub(crate) volley: Option<Volley>,
    pub(crate) reload_ticks: u16,
    pub(crate) launch_ticks: u16,
    pub(crate) mend_ticks: u16,
    pub(crate) flash_ticks: u8,
}

/// A fan of shots. Its directions are fixed when the warning begins.
#[derive(State, Clone, Copy, Debug)]
pub struct Volley {
    pub aim: Angle,
    pub shots: u8,
    pub ticks_left: u16,
}

impl Base {
    pub(crate) const COLOR: Color = Color::hex(0xff5ca8);
    pub(crate) const IN_A_MAZE: u32 = 6;
    /// It sees, and fires at, a tank that is this near.
    pub(crate) const SIGHT: Fx = fx(340);

    pub(crate) fn new(cell: Cell, tuning: &Tuning2) -> Self {
        Self {
            cell,
            walls: [WALL_HITS; 4],
            core: tuning.core_hits as u8,
            alarm_ticks: 0,
            reserves_used: 0,
            volley: None,
            reload_ticks: 0,
            launch_ticks: 0,
            mend_ticks: 0,
            flash_ticks: 0,
        }
    }

    /// Where its core is.
    pub fn position(&self) -> Vec2 {
        self.cell.center()
    }

    /// Whether it fights back.
    pub fn is_alarmed(&self) -> bool {
        self.alarm_ticks > 0
    }

    /// The box round it when it is whole.
    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(self.position(), vec2(1, 1) * (INNER + LAYER * i32::from(WALL_HITS)))
    }

    pub(crate) fn shapes(&self) -> impl Iterator<Item = Shape> + Clone + use<> {
        let position = self.position();
        fort::shapes(self.walls).map(move |shape| shape.moved(position))
    }
}

impl Volley {
    /// The direction of each shot.
    pub fn ways(self) -> impl Iterator<Item = Vec2> {
        let half = i32::from(self.shots / 2);
        (-half..=half)
            .map(move |index| (self.aim + Angle::degrees(index * FAN_DEGREES)).direction())
    }
}
