//! Clear 1280 by 720, and draw 10,000 anti-aliased circles of radius 8, on one thread.

use dacapo_media::{Canvas, Renderer};
use dacapo_sim::picture::Size;
use dacapo_sim::{Color, Picture, Rng, Vec2, fx};
use vello_cpu::color::AlphaColor;
use vello_cpu::kurbo::{Affine, BezPath, Circle, Shape};
use vello_cpu::{Pixmap, RenderContext, RenderSettings, Resources};

use super::assert_alike;
use crate::race::{Race, Side, real};

const SIZE: Size = Size::new(1280, 720);

type Circles = [(Vec2, Color)];

struct Ours {
    picture: Picture,
    renderer: Renderer,
    canvas: Canvas,
}

struct Theirs {
    context: RenderContext,
    resources: Resources,
    /// One circle is made once, and moved to each place.
    circle: BezPath,
    pixmap: Pixmap,
}

pub fn race() -> Race {
    let mut rng = Rng::new(1);
    let circle = |_| (Vec2::new(rng.unit() * 1280, rng.unit() * 720), Color::hex(rng.next_u32()));
    let circles = &*(0..10_000).map(circle).collect::<Vec<_>>().leak();
    let Size { width, height } = SIZE;
    let mut ours = Ours {
        picture: Picture::new(SIZE),
        renderer: Renderer::new(),
        canvas: Canvas::new(width, height),
    };
    let one_thread = RenderSettings { num_threads: 0, ..RenderSettings::default() };
    let mut theirs = Theirs {
        context: RenderContext::new_with(width, height, one_thread),
        resources: Resources::new(),
        circle: Circle::new((0.0, 0.0), 8.0).to_path(0.1),
        pixmap: Pixmap::new(width, height),
    };

    ours.draw(circles);
    theirs.draw(circles);
    assert_alike(&ours.canvas, theirs.pixmap.data_as_u8_slice(), 2.5);
    Race {
        peer: "vello_cpu",
        ours: Side::new(4, move || ours.draw(circles)),
        theirs: Side::new(4, move || theirs.draw(circles)),
    }
}

impl Ours {
    fn draw(&mut self, circles: &Circles) {
        let Self { picture, renderer, canvas } = self;
        picture.reset(SIZE);
        circles.iter().for_each(|&(center, color)| _ = picture.disc(center, fx(8), color));
        renderer.render(picture, canvas);
    }
}

impl Theirs {
    fn draw(&mut self, circles: &Circles) {
        let Self { context, resources, circle, pixmap } = self;
        context.reset();
        for &(center, Color { r, g, b, .. }) in circles {
            context.set_paint(AlphaColor::from_rgb8(r, g, b));
            context
                .set_transform(Affine::translate((real(center.x).into(), real(center.y).into())));
            context.fill_path(circle);
        }
        context.flush();
        context.render(pixmap, resources);
    }
}
