//! The colours of the moment, and of each threat.

use dacapo_sim::{Angle, Color, Fx};

use super::scene::Phase;
use crate::chart::attack::Attack;
use crate::chart::content::Chart2;
use crate::chart::palette::Palette;
use crate::chart::section::{Mood, Section};
use crate::stage::Stage;
use crate::state::{Pulse2, Threat};

/// How the section lights the arena.
pub struct Light {
    pub palette: Palette,
    pub hue: Angle,
    /// From 0 in the quietest part to 1 in a chorus.
    pub brightness: Fx,
    /// From 0 to 1, as the sun rises behind the arena for a chorus.
    pub sunburst: Fx,
}

/// A threat, with all that is needed to draw it.
pub struct Shown<'a> {
    pub threat: &'a Threat,
    pub attack: &'a Attack,
    pub phase: Phase,
    pub color: Color,
    pub stage: Stage<'a>,
}

impl Light {
    /// It changes within the first half beat of a section.
    pub fn of(game: &Pulse2, chart: &Chart2) -> Self {
        let beat = game.clock.beat;
        let begun = &chart.sections()[..chart.timeline.sections_begun(beat)];
        let present = begun.last().or(chart.sections().first()).unwrap_or(&Section::USUAL);
        let previous = begun.iter().rev().nth(1).unwrap_or(present);
        let arrived = (beat - present.at).0.progress(Fx::ZERO, Fx::HALF);
        let blend = |of: fn(&Section) -> Fx| of(previous).lerp(of(present), arrived);
        let palette = chart.timeline.palette_at(beat);
        Self {
            palette,
            hue: palette.sky + Angle::from_turns(blend(hue_degrees) / 360),
            brightness: blend(brightness),
            sunburst: blend(|section| Fx::from(i32::from(is_loud(section)))),
        }
    }
}

pub fn is_loud(section: &Section) -> bool {
    matches!(section.mood, Mood::Chorus | Mood::Climax)
}

fn brightness(section: &Section) -> Fx {
    match section.mood {
        Mood::Quiet => section.energy / 5,
        Mood::Verse => Fx::lit("0.15") + section.energy / 4,
        Mood::Chorus | Mood::Climax => Fx::ONE,
    }
}

/// Each theme leans a little way from the sky's own hue.
fn hue_degrees(section: &Section) -> Fx {
    Fx::from(if is_loud(section) { 0 } else { i32::from(section.theme) * 11 % 29 - 14 })
}
