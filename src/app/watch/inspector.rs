//! Outlines, counts, and the fields of the entity that was clicked. It works from the picture's
//! tags and the state tree, so it needs no code in a game.

use dacapo_sim::picture::{TextStyle, Viewport};
use dacapo_sim::state::{Key, Tree};
use dacapo_sim::{Color, Entity, Fx, Picture, Rect, Run, Tick, Vec2, fx, vec2};

use super::ROOM;
use crate::app::look::{self, ACCENT, DIM, GOOD, PALE, RAISED, WARY};

/// While the replay plays, the tree is built only every so many frames.
const REFRESH_FRAMES: u32 = 10;
const LINE: i32 = 19;
const STYLE: TextStyle = TextStyle::left(15).mono();

#[derive(Default)]
pub struct Inspector {
    is_open: bool,
    picked: Option<Entity>,
    lines: Vec<Line>,
    /// The tick that the lines show, and how many frames ago they were made.
    shown: Option<(Tick, u32)>,
    first_line: usize,
}

struct Line {
    name: String,
    value: String,
    is_heading: bool,
}

impl Inspector {
    pub fn toggle(&mut self) {
        *self = Self { is_open: !self.is_open, ..Self::default() };
    }

    /// Picks the smallest entity under a point of the window, or none.
    pub fn pick(&mut self, point: Vec2, game: &Picture) {
        let slack = vec2(6, 6);
        let is_hit =
            |area: &Rect| Rect { min: area.min - slack, max: area.max + slack }.contains(point);
        let hits = outlines(game).into_iter().filter(|(_, area)| is_hit(area));
        let picked = hits.min_by_key(|(_, area)| area.size().length()).map(|(entity, _)| entity);
        *self = Self { is_open: true, picked, ..Self::default() };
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
            _ => {
                (self.lines, self.shown) = (lines(&run.tree(), self.picked), Some((run.tick(), 0)));
            }
        }
    }

    pub fn draw_outlines(&self, game: &Picture, picture: &mut Picture) {
        if !self.is_open {
            return;
        }
        picture.enter_viewport(Viewport { area: ROOM, origin: Vec2::ZERO, zoom: Fx::ONE });
        for (entity, area) in outlines(game) {
            let is_picked = self.picked == Some(entity);
            outline(area, if is_picked { WARY } else { GOOD.alpha(170) }, picture);
            if is_picked {
                picture.text(area.min - vec2(0, 11), STYLE, WARY, entity);
            }
        }
        picture.leave_viewport();
    }

    pub fn draw(&self, area: Rect, picture: &mut Picture) {
        let right = Vec2::new(area.max.x, area.min.y);
        picture.line(area.min - vec2(0, 22), right - vec2(0, 22), Fx::ONE, RAISED);
        if !self.is_open {
            picture.text(area.min, TextStyle::left(17), DIM, "Click anything to inspect it.");
            return;
        }
        let rows = (0..(area.size().y / LINE).floor()).map(|row| vec2(0, row * LINE));
        for (down, line) in rows.zip(self.lines.iter().skip(self.first_line)) {
            let (name, color) =
                (look::clipped(&line.name, 30), if line.is_heading { ACCENT } else { DIM });
            let value = look::clipped(&line.value, 42 - name.chars().count());
            picture.text(area.min + down, STYLE, color, name);
            picture.text(right + down, TextStyle::right(15).mono(), PALE, value);
        }
    }
}

/// A box in the window round all that is tagged with each entity.
fn outlines(game: &Picture) -> Vec<(Entity, Rect)> {
    let area = look::fitted(game, ROOM);
    let frame =
        Viewport { area, origin: area.min, zoom: area.size().x / i32::from(game.size().width) };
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

/// The picked entity's components; or with none picked, the state with its collections counted.
fn lines(state: &Tree, picked: Option<Entity>) -> Vec<Line> {
    let heading = |name: String| Line { name, value: String::new(), is_heading: true };
    let mut lines = Vec::new();
    let Some(entity) = picked else {
        let mut fields = vec![heading("state".into())];
        lines.push(heading("counts".into()));
        flatten("", state, &mut fields, &mut lines);
        return lines.into_iter().chain(fields).collect();
    };
    for (path, component) in components("", state, entity) {
        let (mut fields, mut counts) = (vec![heading(path)], Vec::new());
        flatten("", component, &mut fields, &mut counts);
        lines.extend(fields.into_iter().chain(counts));
    }
    if lines.is_empty() { vec![heading(format!("{entity} is gone"))] } else { lines }
}

fn components<'a>(path: &str, tree: &'a Tree, entity: Entity) -> Vec<(String, &'a Tree)> {
    let within = |(key, child): &'a (Key, Tree)| match key {
        Key::Field(_) => components(&key.under(path), child, entity),
        _ if key.entity() == Some(entity) => vec![(key.under(path), child)],
        _ => Vec::new(),
    };
    tree.children.iter().flat_map(within).collect()
}

/// Adds a line for each leaf to `fields`, and one for each collection to `counts`.
fn flatten(path: &str, tree: &Tree, fields: &mut Vec<Line>, counts: &mut Vec<Line>) {
    let line = |value| Line { name: format!(" {path}"), value, is_heading: false };
    if !tree.label.is_empty() {
        fields.push(line(tree.label.clone()));
    }
    match tree.children.first() {
        Some((Key::Field(_), _)) => {
            let parts = tree.children.iter().filter(|(key, _)| !key.name().starts_with('$'));
            parts.for_each(|(key, part)| flatten(&key.under(path), part, fields, counts));
        }
        None if !tree.label.is_empty() => {}
        _ => counts.push(line(tree.children.len().to_string())),
    }
}
