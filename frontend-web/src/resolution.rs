//! `Resolution`: how many of the canvas's pixels are painted.
//!
//! Painting is nearly all of a frame's work, and takes time in proportion to the pixels. So when it takes
//! too long, fewer are painted, and the browser stretches them. The ticks are never touched.

use dacapo_sim::picture::Size;

/// Painting may take this long. The rest of a 60 Hz frame is for the game, its sound and the browser.
const SLOW_MS: f64 = 11.0;
/// A change aims for this time.
const AIM_MS: f64 = 8.5;
/// Below this, there is room for more pixels.
const QUICK_MS: f64 = 6.0;
/// It judges by the median of this many frames, or of fewer that have taken this long together.
const FRAMES_PER_LOOK: usize = 30;
const LOOK_MS_MAX: f64 = 250.0;
/// Until it has judged, it paints no more pixels than this. A 4K display would begin with a stutter.
const FIRST_PIXELS: f64 = 1920.0 * 1080.0;
const PIXELS_MIN: f64 = 400.0 * 300.0;
const PIXELS_MAX: f64 = 3840.0 * 2400.0;

pub struct Resolution {
    pixels_max: f64,
    times_ms: Vec<f64>,
}

impl Resolution {
    pub fn new() -> Self {
        Self { pixels_max: FIRST_PIXELS, times_ms: Vec::new() }
    }

    /// The size to paint at, for a canvas that covers this many of the display's pixels.
    ///
    /// A picture that is scaled by `whole` numbers must keep its size on the display. So the canvas
    /// shrinks only in the steps that leave it a whole number, and not below the picture's own pixels.
    pub fn size_for(&self, width: f64, height: f64, whole: Option<Size>) -> (u16, u16) {
        let scale = (self.pixels_max / (width * height)).sqrt().min(1.0);
        let times =
            |it: Size| (width / f64::from(it.width)).min(height / f64::from(it.height)).floor();
        let along = |length: f64| match whole.map(times).filter(|&times| times >= 1.0) {
            Some(times) => (length * (times * scale).floor().max(1.0) / times).ceil() as u16,
            None => ((length * scale).round() as u16).max(1),
        };
        (along(width), along(height))
    }

    /// A frame of this size has taken this long to paint.
    pub fn note(&mut self, (width, height): (u16, u16), time_ms: f64) {
        self.times_ms.push(time_ms);
        let frames = self.times_ms.len();
        let is_overdue = frames >= 5 && self.times_ms.iter().sum::<f64>() > LOOK_MS_MAX;
        if frames < FRAMES_PER_LOOK && !is_overdue {
            return;
        }
        self.times_ms.sort_by(f64::total_cmp);
        let median_ms = std::mem::take(&mut self.times_ms)[frames / 2];
        let affordable = f64::from(width) * f64::from(height) * (AIM_MS / median_ms).min(2.0);
        if median_ms > SLOW_MS {
            self.pixels_max = affordable.max(PIXELS_MIN);
        } else if median_ms < QUICK_MS {
            self.pixels_max = affordable.clamp(self.pixels_max, PIXELS_MAX);
        }
    }
}

#[test]
fn it_settles_where_painting_fits_in_a_frame_and_comes_back_when_it_can() {
    let mut resolution = Resolution::new();
    let mut settle = |ms_per_million: f64| {
        let paint = |_| {
            let size = resolution.size_for(3000.0, 2000.0, None);
            resolution.note(size, f64::from(size.0) * f64::from(size.1) * ms_per_million / 1e6);
            size
        };
        let sizes: Vec<_> = (0..400).map(paint).collect();
        assert!(sizes[300..].iter().all(|&size| size == sizes[399]), "it hunts: {sizes:?}");
        sizes[399]
    };
    assert_eq!(settle(17.0), (866, 577));
    assert_eq!(settle(1000.0), (424, 283));
    assert_eq!(settle(1.0), (3000, 2000));
}

#[test]
fn pixel_art_keeps_its_size_on_the_display_however_few_pixels_are_painted() {
    let size_within = |pixels_max| {
        Resolution { pixels_max, times_ms: Vec::new() }.size_for(
            1600.0,
            900.0,
            Some(Size::new(480, 270)),
        )
    };
    assert_eq!(
        [2e6, 1e6, 6e5, PIXELS_MIN].map(size_within),
        [(1600, 900), (1067, 600), (534, 300), (534, 300)]
    );
}
