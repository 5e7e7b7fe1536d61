//! What every part of the picture needs to know, and the strokes that several use.

use std::fmt::Display;

use dacapo_sim::picture::TextStyle;
use dacapo_sim::space::Vec3;
use dacapo_sim::{Angle, Color, Entity, Fx, Picture, Rect, Vec2, fx};

use crate::flyer::{Flyer, Kind};
use crate::forecast::Threat;
use crate::scenery::stage::Stage;
use crate::state::Airspace2;
use crate::tuning::Tuning2;

/// Behind words and marks, so that they can be read over a blast.
pub const INK: Color = Color::hex(0x0a0c22);
/// A missile that will hit nothing.
const HARMLESS: Color = Color::hex(0x8088a8);

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub game: &'a Airspace2,
    pub tuning: &'a Tuning2,
    pub stage: Stage<'a>,
    /// The most urgent is first.
    pub threats: &'a [Threat],
}

impl Frame<'_> {
    /// Whether it is a missile that will hit nothing. One that splits never is.
    pub fn is_harmless(&self, entity: Entity, flyer: &Flyer) -> bool {
        matches!(flyer.kind, Kind::Missile | Kind::Dodger { .. })
            && self.threats.iter().all(|threat| threat.flyer != entity)
    }

    pub fn color_of(&self, entity: Entity, flyer: &Flyer) -> Color {
        let Tuning2 { base, added } = self.tuning;
        match flyer.kind {
            _ if self.is_harmless(entity, flyer) => HARMLESS,
            Kind::Missile => base.missile_color,
            Kind::Splitter { .. } => base.splitter_color,
            Kind::Dodger { .. } => added.dodger_color,
            Kind::Bomber { .. } => added.bomber_color,
            Kind::Crate => added.crate_color,
        }
    }

    /// It swings between 0 and 1, or rests halfway for a viewer who wants less flashing.
    pub fn pulse(&self, period_ticks: i64) -> Fx {
        if self.stage.view.reduce_flashing {
            return Fx::HALF;
        }
        Angle::ratio(self.stage.now().0.into(), period_ticks).sin() / 2 + Fx::HALF
    }

    /// Where the seconds of the most urgent threat are written, if there is one.
    pub fn countdown(&self) -> Option<Vec2> {
        let head = self.point(self.game.flyers.get(self.threats.first()?.flyer)?.position)?;
        Some(Vec2::new(head.x + fx(58), head.y.max(fx(16))))
    }

    /// Where a place is in the picture.
    pub fn point(&self, place: Vec3) -> Option<Vec2> {
        self.stage.camera.project(place).map(|seen| seen.point)
    }
}

/// Words on a dark plate. Both are as faint as the colour is.
pub fn label(at: Vec2, size: i32, color: Color, words: impl Display, picture: &mut Picture) {
    let style = TextStyle::center(size).mono();
    let half_size = Vec2::new(picture.measure(style, &words) / 2 + fx(7), fx(size) * 2 / 3);
    picture.rounded_rect(Rect::around(at, half_size), fx(7), INK.alpha(color.a));
    picture.text(at, style, color, words);
}
