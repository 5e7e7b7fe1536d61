//! Prints a line for each game: its name, its mean frame in milliseconds, and the hash of its last picture.
//! `race.js` runs this natively and in Chromium.

#[path = "../../src/painter.rs"]
mod painter;

use std::hint::black_box;

use dacapo_replay::{Bots, Driver};
use dacapo_sim::{AnyGame, Setup, TICKS_PER_SECOND, state};
use painter::{GAMES, Painter};
use system::{now_ms, say};

const TICKS: u32 = 60 * TICKS_PER_SECOND;
/// A frame is timed once in this many ticks.
const SAMPLE_TICKS: u32 = 10;

fn main() {
    dacapo_media::decoders::keep_all();
    GAMES.iter().for_each(time);
}

fn time(game: &AnyGame) {
    let mut run = game.start(Setup::new(game.about())).expect("the defaults are valid");
    let mut bots = Bots::new(&*run).expect("it has a bot");
    let mut painter = Painter::new(&*run);
    let mut times_ms = Vec::new();
    while run.tick().0 < TICKS && !run.outcome().is_over() {
        let turn = bots.turn(&*run).ok().flatten().expect("a bot always plays");
        let begun_ms = now_ms();
        run.step(&turn.inputs);
        if run.tick().0.is_multiple_of(SAMPLE_TICKS) {
            painter.paint(&*run);
            black_box(&painter.canvas);
            times_ms.push(now_ms() - begun_ms);
        }
    }
    let mean_ms = times_ms.iter().sum::<f64>() / times_ms.len() as f64;
    say(&format!("{} {mean_ms} {:016x}", game.about().name, state::hash(&painter.canvas.to_rgb())));
}

#[cfg(not(target_arch = "wasm32"))]
mod system {
    use std::sync::LazyLock;
    use std::time::Instant;

    pub fn now_ms() -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_secs_f64() * 1000.0
    }

    pub fn say(line: &str) {
        println!("{line}");
    }
}

#[cfg(target_arch = "wasm32")]
mod system {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = performance, js_name = now)]
        pub fn now_ms() -> f64;

        #[wasm_bindgen(js_namespace = console, js_name = log)]
        pub fn say(line: &str);
    }
}
