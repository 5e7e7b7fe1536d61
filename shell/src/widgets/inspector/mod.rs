//! Outlines, counts, and the fields of the entity that was clicked. It works from the picture's
//! tags and the state tree, so it needs no code in a game.

mod lines;

use dacapo_sim::picture::{Size, TextStyle, Viewport};
use dacapo_sim::space::{Pose, Vec3};
use dacapo_sim::state::Room;
use dacapo_sim::{Color, Entity, Fx, Picture, Rect, Run, Tick, Vec2, fx, vec2};
use lines::{Kind, Line, lines};

use super::area::Area;
use super::ui::{BAD, GOOD, Ui, WARNING};
use crate::words::shortened;

/// The least size of a screen that has an inspector.
pub const WINDOW: Size = Size::new(1160, 860);
const BLUE: Color = Color::hex(0x4fb2ff);
/// In the game's picture.
const AXIS_LENGTH: Fx = fx(90);
/// While the game goes on, the tree is built only every so many frames.
const REFRESH_FRAMES: u32 = 10;
const LINE: i32 = 19;
const STYLE: TextStyle = TextStyle::left(15).mono();

/// The parts of a screen that has an inspector.
pub struct Parts {
    pub game: Area,
    /// At the right of the game, or below it on a narrow page.
    pub panel: Area,
    /// Below both.
    pub foot: Area,
}

impl Parts {
    pub fn of(size: Size) -> Self {
        let mut game = Area::of(size);
        let is_narrow = game.is_narrow();
        let foot = game.cut_bottom(if is_narrow { 156 } else { 92 });
        let panel =
            if is_narrow { game.cut_bottom(game.height * 2 / 5) } else { game.cut_right(380) };
        Self { game, panel, foot }
    }

    /// From the game's picture to the screen.
    pub fn frame(&self, game: &Picture) -> Viewport {
        let area = self.game.fitting(game.size());
        Viewport { area, origin: area.min, zoom: area.size().x / i32::from(game.size().width) }
    }
}

#[derive(Default)]
pub struct Inspector {
    pub is_open: bool,
    picked: Option<Entity>,
    lines: Vec<Line>,
    /// The tick that the lines show, and how many frames ago they were made.
    shown: Option<(Tick, u32)>,
    first_line: usize,
    /// The path of the field that is being edited.
    chosen: Option<String>,
}

impl Inspector {
    pub fn toggle(&mut self) {
        *self = Self { is_open: !self.is_open, ..Self::default() };
    }

    /// Picks the smallest entity under a point of the window, or none.
    pub fn pick(&mut self, point: Vec2, game: &Picture, parts: &Parts) {
        let slack = vec2(6, 6);
        let is_hit =
            |area: &Rect| Rect { min: area.min - slack, max: area.max + slack }.contains(point);
        let hits = outlines(game, parts).into_iter().filter(|(_, area)| is_hit(area));
        let picked = hits.min_by_key(|(_, area)| area.size().length()).map(|(entity, _)| entity);
        *self = Self { is_open: true, picked, ..Self::default() };
    }

    /// Chooses the field at a point of the window, among the lines in `area`; or none.
    pub fn choose(&mut self, point: Option<Vec2>, area: Rect) {
        let down = point.map(|it| it + vec2(0, LINE / 2)).filter(|&it| area.contains(it));
        let line = down.and_then(|it| {
            self.lines.get(self.first_line + ((it.y - area.min.y) / LINE).floor() as usize)
        });
        self.chosen = line.and_then(|line| {
            if let Kind::Field(path) = &line.kind { Some(path.clone()) } else { None }
        });
    }

    /// The chosen field's path and value.
    pub fn chosen(&self) -> Option<(&str, &str)> {
        let path = self.chosen.as_deref()?;
        let line =
            self.lines.iter().find(|line| matches!(&line.kind, Kind::Field(it) if it == path))?;
        Some((path, &line.value))
    }

    pub fn scroll(&mut self, steps: i32) {
        let last = self.lines.len().saturating_sub(1);
        self.first_line = self.first_line.saturating_add_signed(3 * steps as isize).min(last);
    }

    pub fn refresh(&mut self, run: &dyn Run, is_playing: bool) {
        match &mut self.shown {
            _ if !self.is_open => {}
            Some((tick, _)) if *tick == run.tick() => {}
            Some((_, frames)) if is_playing && *frames < REFRESH_FRAMES => *frames += 1,
            _ => self.reread(run),
        }
    }

    pub fn reread(&mut self, run: &dyn Run) {
        let tree = run.tree_within(Room::default());
        self.lines = lines(&tree, self.picked);
        self.shown = Some((run.tick(), 0));
    }

    /// Draws the game in its part of the screen, and the outlines and axes over it.
    pub fn draw_game(&self, game: &Picture, parts: &Parts, picture: &mut Picture) {
        picture.backdrop(game, parts.frame(game).area);
        if !self.is_open {
            return;
        }
        picture.enter_viewport(Viewport {
            area: parts.game.rect(),
            origin: Vec2::ZERO,
            zoom: Fx::ONE,
        });
        for (entity, area) in outlines(game, parts) {
            let is_picked = self.picked == Some(entity);
            outline(area, if is_picked { WARNING } else { GOOD.alpha(170) }, picture);
            if is_picked {
                picture.text(area.min - vec2(0, 11), STYLE, WARNING, entity);
            }
        }
        picture.enter_viewport(parts.frame(game));
        axes(
            self.picked.and_then(|it| game.pose_of(it)).unwrap_or(Pose::at(Vec3::ZERO)),
            game,
            picture,
        );
        picture.leave_viewport();
    }

    pub fn draw(&self, area: Rect, ui: &mut Ui) {
        let Ui { picture, theme, .. } = ui;
        let right = Vec2::new(area.max.x, area.min.y);
        picture.line(area.min - vec2(0, 22), right - vec2(0, 22), Fx::ONE, theme.raised);
        if !self.is_open {
            picture.text(
                area.min,
                TextStyle::left(17),
                theme.faint,
                "Click anything to inspect it.",
            );
            return;
        }
        let rows = (0..(area.size().y / LINE).floor()).map(|row| vec2(0, row * LINE));
        for (down, line) in rows.zip(self.lines.iter().skip(self.first_line)) {
            let name = shortened(&line.name, 30);
            let color = if line.kind == Kind::Heading { theme.accent } else { theme.faint };
            let value = shortened(&line.value, 42 - name.chars().count());
            if matches!(&line.kind, Kind::Field(path) if self.chosen.as_ref() == Some(path)) {
                let row = Rect { min: area.min + down, max: right + down };
                picture.rounded_rect(row.grown(fx(LINE / 2)), fx(4), theme.raised);
            }
            picture.text(area.min + down, STYLE, color, name);
            picture.text(right + down, TextStyle::right(15).mono(), theme.text, value);
        }
    }
}

/// Draws nothing unless the game was drawn in three dimensions.
fn axes(pose: Pose, game: &Picture, picture: &mut Picture) -> Option<()> {
    let camera = game.camera()?;
    let origin = camera.project(pose.position)?;
    for ((axis, name), color) in pose.axes.into_iter().zip(['x', 'y', 'z']).zip([BAD, GOOD, BLUE]) {
        let Some(tip) = camera.project(pose.position + axis * (AXIS_LENGTH / origin.scale)) else {
            continue;
        };
        picture.line(origin.point, tip.point, fx(3), color);
        picture.text(
            tip.point + (tip.point - origin.point).with_length(fx(14)),
            TextStyle::center(22).mono(),
            color,
            name,
        );
    }
    Some(())
}

/// A box in the window round all that is tagged with each entity.
fn outlines(game: &Picture, parts: &Parts) -> Vec<(Entity, Rect)> {
    let frame = parts.frame(game);
    let tagged = game.items().iter().filter_map(|item| Some((item.entity?, game.bounds_of(item))));
    let mut tagged: Vec<_> = tagged.collect();
    tagged.sort_by_key(|(entity, _)| *entity);
    let join = |parts: &[(Entity, Rect)]| {
        let whole = parts.iter().fold(parts[0].1, |whole, part| whole.union(part.1));
        (parts[0].0, frame.rect_to_picture(whole))
    };
    tagged.chunk_by(|a, b| a.0 == b.0).map(join).collect()
}

fn outline(Rect { min, max }: Rect, color: Color, picture: &mut Picture) {
    let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min];
    for side in corners.windows(2) {
        picture.line(side[0], side[1], fx(3) / 2, color);
    }
}
