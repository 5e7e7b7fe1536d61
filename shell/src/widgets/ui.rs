//! `Ui`: the picture that a screen draws, and the parts of it that the pointer can click.

use std::fmt::Display;

use dacapo_sim::picture::{Align, Filter, Size, TextStyle, Viewport};
use dacapo_sim::text::Printable;
use dacapo_sim::{Color, Fx, Picture, Rect, Vec2, fx, vec2};

use super::area::Area;
use crate::context::Context;
use crate::input::Signal;
use crate::look::Theme;

pub const GOOD: Color = Color::hex(0x62e39c);
pub const WARNING: Color = Color::hex(0xffcf5e);
pub const BAD: Color = Color::hex(0xff6b7d);

/// The least size of most pages.
pub const PAGE: Size = Size::new(960, 720);
/// What is drawn over a game is laid out this high, whatever the game's resolution.
const OVERLAY_HEIGHT: i32 = 800;
const SMALL_OVERLAY_HEIGHT: i32 = 480;
/// The least size of every page on a phone that is held upright.
const UPRIGHT_PAGE: Size = Size::new(560, 720);

pub struct Ui {
    pub picture: Picture,
    pub theme: Theme,
    /// Whether hints name a gamepad's controls.
    pub is_on_pad: bool,
    /// Whether they are buttons for a finger, and name no keys.
    pub is_touched: bool,
    is_small: bool,
    /// How long a unit of what is being drawn is in the picture.
    pub zoom: Fx,
    /// What a click means in each area of the picture. A later one covers an earlier.
    zones: Vec<(Rect, Signal)>,
}

/// The size that has the window's shape, and is just as wide or as high as the `least`.
pub fn page_size(least: Size, context: &Context) -> Size {
    let (width, height) = context.canvas.size();
    let least = match context.is_small {
        false => least,
        true if width < height => UPRIGHT_PAGE,
        true => Size::new(least.width * 3 / 4, least.height * 3 / 4),
    };
    let stretched = |own: u16, other: u16, along: u16, across: u16| {
        let length = (u32::from(other) * u32::from(along)).div_ceil(across.max(1).into());
        length.clamp(own.into(), u32::from(own) * 3) as u16
    };
    Size::new(
        stretched(least.width, least.height, width, height),
        stretched(least.height, least.width, height, width),
    )
}

impl Ui {
    pub fn new() -> Self {
        Self {
            picture: Picture::new(PAGE),
            theme: Theme::default(),
            is_on_pad: false,
            is_touched: false,
            is_small: false,
            zoom: Fx::ONE,
            zones: Vec::new(),
        }
    }

    pub fn begin_frame(&mut self, context: &Context) {
        self.picture.set_metrics(context.renderer.metrics());
        self.theme = context.look.theme;
        self.is_on_pad = context.devices.pad_in_use.is_some();
        self.is_touched = context.is_touched;
        self.is_small = context.is_small;
        self.zoom = Fx::ONE;
        self.zones.clear();
    }

    /// Empties the picture, and makes it fill the window.
    pub fn begin_page(&mut self, least: Size, context: &Context) -> Area {
        self.picture.reset(page_size(least, context));
        self.picture.set_background(self.theme.background);
        Area::of(self.picture.size())
    }

    /// Puts what follows over all that has been drawn.
    pub fn begin_overlay(&mut self) -> Area {
        let size = self.picture.size();
        self.zoom = fx(size.height.into())
            / if self.is_small { SMALL_OVERLAY_HEIGHT } else { OVERLAY_HEIGHT };
        self.picture.set_layer(i16::MAX);
        self.picture.set_filter(Filter::Smooth);
        self.picture.enter_viewport(self.viewport());
        self.area_of(size.rect())
    }

    /// A rectangle of the picture, in the units of what is being drawn.
    pub fn area_of(&self, rect: Rect) -> Area {
        let [left, top, width, height] = [rect.min.x, rect.min.y, rect.size().x, rect.size().y]
            .map(|length| (length / self.zoom).round());
        Area { left, top, width, height }
    }

    /// Makes a click in an area give a signal.
    pub fn zone(&mut self, area: Rect, signal: Signal) {
        self.zones.push((self.viewport().rect_to_picture(area), signal));
    }

    /// Keeps all that has been drawn so far from being clicked.
    pub fn cover_zones(&mut self) {
        self.zones.clear();
    }

    pub fn signal_at(&self, point: Vec2) -> Option<Signal> {
        self.zones.iter().rev().find(|zone| zone.0.contains(point)).map(|zone| zone.1)
    }

    pub fn fill(&mut self, area: Area, corner_radius: i32, color: Color) {
        self.picture.rounded_rect(area.rect(), fx(corner_radius), color);
    }

    /// A line of anyone's text, cut short if the area is too narrow.
    pub fn label(&mut self, area: Area, style: TextStyle, color: Color, text: impl Display) {
        let at = match style.align {
            Align::Left => area.left_middle(),
            Align::Center => area.middle(),
            Align::Right => area.right_middle(),
        };
        let mut text = Printable(text).to_string();
        if self.width_of(style, &text) > area.width && !text.is_empty() {
            let room = fx(area.width) - self.picture.measure(style, "…");
            let ends: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
            let fitting =
                ends.partition_point(|&at| self.picture.measure(style, &text[..at]) <= room);
            text = format!("{}…", text[..ends[fitting.saturating_sub(1)]].trim_end());
        }
        self.picture.text(at, style, color, text);
    }

    /// Anyone's text, in lines that are no wider than `width`.
    pub fn lines(&self, style: TextStyle, width: i32, text: &str) -> Vec<String> {
        let wrap = |line| {
            let line = Printable(line).to_string();
            self.picture
                .wrap(style, fx(width), &line)
                .into_iter()
                .map(String::from)
                .collect::<Vec<_>>()
        };
        text.lines().flat_map(wrap).collect()
    }

    /// As many lines of anyone's text as fit in the area.
    pub fn paragraph(&mut self, mut area: Area, style: TextStyle, color: Color, text: &str) {
        let height = line_height(style);
        for line in self.lines(style, area.width, text).iter().take((area.height / height) as usize)
        {
            self.label(area.cut_top(height), style, color, line);
        }
    }

    /// A small triangle that points along `way`.
    pub fn arrow(&mut self, at: Vec2, way: Vec2, color: Color) {
        let side = way.perpendicular() * 7;
        self.picture.polygon(&[at + way * 5, at - way * 4 + side, at - way * 4 - side], color);
    }

    /// The two strokes that stand for a pause.
    pub fn pause_sign(&mut self, at: Vec2) {
        for side in [-4, 4] {
            self.picture.rect(Rect::around(at + vec2(side, 0), vec2(2, 8)), self.theme.text);
        }
    }

    /// A bar that is filled from the left, by a `share` from 0 to 1.
    pub fn bar(&mut self, area: Area, share: Fx, track: Color) {
        let start = area.left_middle();
        self.picture.line(start, area.right_middle(), fx(8), track);
        self.picture.line(start, start + vec2(area.width, 0) * share, fx(8), self.theme.accent);
    }

    /// The heading of a page, across its top.
    pub fn heading(&mut self, page: &mut Area, title: impl Display) {
        let bar = page.cut_top(72);
        self.fill(bar, 0, self.theme.panel);
        self.label(bar.inset(28, 0), TextStyle::left(34), self.theme.text, title);
    }

    pub fn width_of(&self, style: TextStyle, text: &str) -> i32 {
        self.picture.measure(style, text).floor() + 1
    }

    fn viewport(&self) -> Viewport {
        Viewport { area: self.picture.size().rect(), origin: Vec2::ZERO, zoom: self.zoom }
    }
}

pub fn line_height(style: TextStyle) -> i32 {
    style.size.round() * 5 / 4
}
