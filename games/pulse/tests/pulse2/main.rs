//! The rule book of `pulse`, line by line. `tests/pulse` has that of rules 1, and of the MIDI reader.

mod charts;
mod hazards;
mod levels;
mod recordings;
mod sections;

use dacapo_pulse::{Chart2, Pulse2};
use dacapo_sim::picture::{Shape, Size};
use dacapo_sim::{Button, Buttons, Game, Picture, Run, Setup, Simulation, Source, View};

/// The lead-in.
const BEAT_0: u32 = 180;

/// The chart of a file, or the error as a user sees it.
fn read(name: &str, bytes: &[u8]) -> Result<Chart2, String> {
    let mut source = Source::new(name, bytes);
    source.set_built_in(&Pulse2::ABOUT);
    Pulse2::read_content(&mut source).map_err(|error| error.in_file(name).to_string())
}

fn built_in(stem: &str) -> Chart2 {
    let file = Pulse2::ABOUT.files.iter().find(|file| file.stem() == stem).unwrap();
    read(file.name, file.bytes).unwrap()
}

fn setup(options: &[(&str, &str)]) -> Setup {
    let set =
        |setup: Setup, &(name, value)| setup.with_option(&Pulse2::ABOUT, name, value).unwrap();
    options.iter().fold(Setup::new(&Pulse2::ABOUT), set)
}

fn start(chart: &Chart2, options: &[(&str, &str)]) -> Simulation<Pulse2> {
    Simulation::new(chart.clone(), setup(options)).unwrap()
}

/// A level of some rows, at one beat a second. The ship starts at (0, 170).
fn level(rows: &str, options: &[(&str, &str)]) -> Simulation<Pulse2> {
    let text = format!("midi afterglow.mid\nbpm 60\nend 40\n{rows}");
    start(&read("test", text.as_bytes()).unwrap(), options)
}

fn hold(run: &mut Simulation<Pulse2>, buttons: &[Button], ticks: u32) {
    (0..ticks).for_each(|_| run.step(&[buttons.iter().copied().collect::<Buttons>().into()]));
}

fn drawn(run: &Simulation<Pulse2>, view: View) -> Picture {
    let mut picture = Picture::new(Size::new(1, 1));
    run.draw(view, &mut picture);
    picture
}

fn words(picture: &Picture) -> String {
    let texts = picture.items().iter().filter_map(|item| match &item.shape {
        Shape::Text { text, .. } => Some(picture.text_of(text)),
        _ => None,
    });
    texts.collect::<Vec<_>>().join(" ")
}

fn text_of(chart: &Chart2) -> String {
    Pulse2::write_content(chart).unwrap().text
}
