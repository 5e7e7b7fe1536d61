//! The frames of the shipped games, as their bots play them.

use dacapo_media::{Atlas, Canvas, Renderer};
use dacapo_sim::picture::{Shape, Size};
use dacapo_sim::{AnyGame, Inputs, Picture, Run, View};

use super::vello::Vello;
use super::{FULL_HD, assert_alike, threads};
use crate::games::{TEN_MINUTES, record};
use crate::painter::{GAMES, Painter};
use crate::race::{Race, Side, Times, timed};

const ULTRA_HD: Size = Size::new(3840, 2160);
/// A race has the picture of one tick in this many. It is prime, so that it keeps time with no beat.
const RACE_TICKS: usize = 1201;
/// The report times a frame once in this many ticks.
const REPORT_TICKS: usize = 20;

/// One for each game that has no solids. Only the painting is timed.
pub fn races() -> Vec<Race> {
    GAMES.iter().filter_map(race).collect()
}

fn race(game: &AnyGame) -> Option<Race> {
    let size = game.about().size;
    let takes = record(game, TEN_MINUTES);
    let draw = |run: &mut dyn Run, inputs: &Inputs| {
        let mut picture = Picture::new(size);
        run.step(inputs);
        run.draw(View::default(), &mut picture);
        picture
    };
    let sampled = takes.iter().flat_map(|take| take.sample(RACE_TICKS, draw));
    let pictures = &*sampled.collect::<Vec<_>>().leak();
    if pictures.iter().flat_map(Picture::items).any(|it| matches!(it.shape, Shape::Solid(_))) {
        return None;
    }

    // The peer paints what is between the black bars, and nothing else.
    let atlas = Atlas::built_in(&*takes[0].start());
    let width = f64::from(size.width) * f64::from(FULL_HD.height) / f64::from(size.height);
    let between_bars = Size::new(width.round() as u16, FULL_HD.height);
    let mut vello = Vello::new(between_bars, &atlas, threads().get());
    let mut renderer = Renderer::new();
    let mut canvas = Canvas::new(between_bars.width, between_bars.height);
    renderer.set_atlas(atlas);
    renderer.set_threads(threads());
    for picture in pictures {
        renderer.render(picture, &mut canvas);
        vello.render(picture);
        assert_alike(&canvas, vello.pixmap.data_as_u8_slice(), 4.0);
    }

    canvas.resize(FULL_HD.width, FULL_HD.height);
    let count = pictures.len() as u32;
    let mut ours = pictures.iter().cycle();
    let mut theirs = pictures.iter().cycle();
    Some(Race {
        peer: format!("vello_cpu, {}", game.about().name).leak(),
        ours: Side::new(count, move || ours.next().map(|it| renderer.render(it, &mut canvas))),
        theirs: Side::new(count, move || theirs.next().map(|it| vello.render(it))),
    })
}

/// A frame is a step, and its picture.
pub fn report() {
    let threads = threads();
    println!("\n99% frame on {threads} threads   at its own size   at 1920x1080   at 3840x2160");
    for game in GAMES {
        let takes = record(game, TEN_MINUTES);
        let mut painter = Painter::new(&*takes[0].start());
        painter.renderer.set_threads(threads);
        let [own, full, ultra] = [game.about().size, FULL_HD, ULTRA_HD].map(|size| {
            painter.canvas.resize(size.width, size.height);
            let mut frame = |run: &mut dyn Run, inputs: &Inputs| {
                timed(|| {
                    run.step(inputs);
                    painter.paint(run);
                })
            };
            let times = takes.iter().flat_map(|take| take.sample(REPORT_TICKS, &mut frame));
            Times::new(times.collect()).percentile(99)
        });
        println!("{:<22}{own:>18.2?}{full:>15.2?}{ultra:>15.2?}", game.about().name);
    }
}
