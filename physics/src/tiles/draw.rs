//! Draws the part of a map that is in view.

use core::ops::ControlFlow;

use dacapo_sim::picture::Crop;
use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Tick, Vec2, fx, vec2};

use super::cells::{Cells, PlacedTile};
use super::layer::{Kind, Layer};
use super::map::TileMap;
use super::object::Object;
use super::tile::{Art, Tile, rescaled};

/// One call draws at most this many sprites,
const SPRITES_MAX: u32 = 1_000_000;
/// and covers the view at most this many times. A small map could otherwise take hours to paint.
const COVERINGS_MAX: i32 = 512;

/// The work of one call. Its methods break when the call has drawn all that it may.
struct Painter<'a> {
    map: &'a TileMap,
    picture: &'a mut Picture,
    visible: Rect,
    tick: Tick,
    /// Of the layer that is being drawn.
    tint: Color,
    sprites_left: u32,
    coverings_left: Fx,
}

/// Where some art is drawn, as `Picture::sprite` takes it.
#[derive(Clone, Copy)]
struct Place {
    center: Vec2,
    half_size: Vec2,
    angle: Angle,
}

impl TileMap {
    /// Draws the layers that are not hidden, as they are at this `tick` of their animations.
    ///
    /// `visible` is the part of the map that the picture shows. Only what touches it is drawn, and
    /// parallax follows its middle. Of the objects, only tile objects are drawn.
    pub fn draw(&self, picture: &mut Picture, visible: Rect, tick: Tick) {
        let _ = Painter::new(self, picture, visible, tick).layers(&self.layers);
    }

    /// The same for one of its layers or groups, so that a game can draw between them.
    pub fn draw_layer(&self, layer: &Layer, picture: &mut Picture, visible: Rect, tick: Tick) {
        let _ = Painter::new(self, picture, visible, tick).layer(layer);
    }

    /// Draws one tile anywhere, as `Picture::sprite` would, with its flips and its animation. This is
    /// for a tile object that the game has made into something that moves.
    pub fn draw_tile(
        &self,
        placed: PlacedTile,
        picture: &mut Picture,
        center: Vec2,
        half_size: Vec2,
        angle: Angle,
        tick: Tick,
    ) {
        if let Some(tile) = self.tile(placed) {
            let place = Place { center, half_size, angle }.flipped(placed);
            place.draw(self.art_at(tile, tick), Color::WHITE, picture);
        }
    }

    fn art_at<'a>(&'a self, tile: &'a Tile, tick: Tick) -> &'a Art {
        let frame = tile.frame_at(tick).and_then(|index| self.tiles.get(usize::from(index)));
        &frame.unwrap_or(tile).art
    }
}

impl<'a> Painter<'a> {
    fn new(map: &'a TileMap, picture: &'a mut Picture, visible: Rect, tick: Tick) -> Self {
        Self {
            map,
            picture,
            visible,
            tick,
            tint: Color::WHITE,
            sprites_left: SPRITES_MAX,
            coverings_left: fx(COVERINGS_MAX),
        }
    }

    fn layers(&mut self, layers: &[Layer]) -> ControlFlow<()> {
        layers.iter().try_for_each(|layer| self.layer(layer))
    }

    fn layer(&mut self, layer: &Layer) -> ControlFlow<()> {
        let style = &layer.style;
        if !style.is_visible || style.tint.a == 0 {
            return ControlFlow::Continue(());
        }
        self.tint = style.tint;
        let travel = self.visible.center() - self.map.parallax_origin;
        let lag = vec2(1, 1) - style.parallax;
        let shift = Vec2::new(travel.x * lag.x, travel.y * lag.y);
        match &layer.kind {
            Kind::Tiles { cells, reach } => self.tiles(cells, *reach, style.offset + shift),
            Kind::Objects { objects, index } => index
                .near(self.visible.moved(-shift))
                .filter_map(|index| objects.get(index))
                .try_for_each(|object| self.object(object, shift)),
            Kind::Image { art: Some(art), repeats_across, repeats_down } => {
                self.image(art, style.offset + shift, *repeats_across, *repeats_down)
            }
            Kind::Image { art: None, .. } => ControlFlow::Continue(()),
            Kind::Group(layers) => self.layers(layers),
        }
    }

    fn tiles(&mut self, cells: &Cells, reach: Rect, shift: Vec2) -> ControlFlow<()> {
        let map = self.map;
        let to_foot = shift + Vec2::new(Fx::ZERO, map.cell_size().y);
        let first = map.cell_at(self.visible.min - to_foot - reach.max);
        let last = map.cell_at(self.visible.max - to_foot - reach.min);
        for row in in_order(cells.rows_within(first.row..=last.row), map.is_drawn_upwards) {
            let row = cells.in_row(row, first.column, last.column);
            for (cell, placed) in in_order(row, map.is_drawn_leftwards) {
                let Some(tile) = map.tile(placed) else { continue };
                let rect = tile.rect_in_cell(placed).moved(map.cell_rect(cell).min + to_foot);
                let place = Place::upright(rect).flipped(placed);
                self.art(map.art_at(tile, self.tick), place, rect, self.tint)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn object(&mut self, object: &Object, shift: Vec2) -> ControlFlow<()> {
        let map = self.map;
        let Some((placed, tile)) = object.tile().and_then(|it| Some((it, map.tile(it)?))) else {
            return ControlFlow::Continue(());
        };
        let shift = shift + tile.offset_in(object);
        let center = object.center + shift;
        let place = Place { center, half_size: object.size / 2, angle: object.rotation };
        let tint = self.tint.faded(Fx::ratio(object.opacity.into(), 255));
        let art = map.art_at(tile, self.tick);
        self.art(art, place.flipped(placed), object.bounds().moved(shift), tint)
    }

    fn image(&mut self, art: &Art, corner: Vec2, across: bool, down: bool) -> ControlFlow<()> {
        let Rect { min, max } = self.visible.moved(-corner);
        let copies = |repeats: bool, from: Fx, to: Fx, side: u16| {
            let copy_at = |distance: Fx| distance.floor().div_euclid(side.max(1).into());
            if repeats { copy_at(from)..=copy_at(to) } else { 0..=0 }
        };
        let columns = copies(across, min.x, max.x, art.crop.width);
        let rows = copies(down, min.y, max.y, art.crop.height);
        let size = art.size();
        for row in rows.take_while(|_| !columns.is_empty()) {
            for column in columns.clone() {
                let min = corner + Vec2::new(size.x * column, size.y * row);
                let rect = Rect { min, max: min + size };
                self.spend_sprites(1)?;
                self.art(art, Place::upright(rect), rect, self.tint)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Draws some art, if its `bounds` are in view.
    fn art(&mut self, art: &Art, place: Place, bounds: Rect, tint: Color) -> ControlFlow<()> {
        let shown = self.visible.nearest(bounds.max) - self.visible.nearest(bounds.min);
        if shown.x > Fx::ZERO && shown.y > Fx::ZERO {
            let view = self.visible.size();
            self.coverings_left -= (shown.x / view.x) * (shown.y / view.y);
            self.spend_sprites(art.parts.len() as u32)?;
            place.draw(art, tint, self.picture);
        }
        ControlFlow::Continue(())
    }

    fn spend_sprites(&mut self, count: u32) -> ControlFlow<()> {
        if count > self.sprites_left || self.coverings_left < Fx::ZERO {
            return ControlFlow::Break(());
        }
        self.sprites_left -= count;
        ControlFlow::Continue(())
    }
}

impl Place {
    fn upright(rect: Rect) -> Self {
        let half_size = rect.size() / 2;
        Self { center: rect.min + half_size, half_size, angle: Angle::ZERO }
    }

    /// The same place, filled with a flipped tile. A diagonal flip is a mirror and a quarter turn.
    fn flipped(self, placed: PlacedTile) -> Self {
        let x = self.half_size.x * if placed.is_flipped_horizontally() { -1 } else { 1 };
        let y = self.half_size.y * if placed.is_flipped_vertically() { -1 } else { 1 };
        if placed.is_flipped_diagonally() {
            Self { half_size: Vec2::new(y, -x), angle: self.angle + Angle::QUARTER, ..self }
        } else {
            Self { half_size: Vec2::new(x, y), ..self }
        }
    }

    fn draw(self, art: &Art, tint: Color, picture: &mut Picture) {
        for part in &art.parts {
            let Self { center, half_size, angle } =
                if part.crop == art.crop { self } else { self.of_part(art, part.crop) };
            picture.sprite(part, center, half_size, angle).color = tint;
        }
    }

    fn of_part(self, art: &Art, part: Crop) -> Self {
        let size = vec2(part.width.into(), part.height.into());
        let corner =
            vec2(part.x.into(), part.y.into()) - vec2(art.crop.x.into(), art.crop.y.into());
        let from_middle = rescaled(corner * 2 + size - art.size(), self.half_size, art.size());
        Self {
            center: self.center + from_middle.rotated(self.angle),
            half_size: rescaled(size, self.half_size, art.size()),
            angle: self.angle,
        }
    }
}

fn in_order<T>(
    mut items: impl DoubleEndedIterator<Item = T>,
    is_reversed: bool,
) -> impl Iterator<Item = T> {
    core::iter::from_fn(move || if is_reversed { items.next_back() } else { items.next() })
}
