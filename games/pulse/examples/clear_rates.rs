//! Prints how often a [`Person`] clears each of some MIDI songs, on each difficulty.
//!
//!     cargo run -p dacapo-pulse --example clear_rates -- TRIES SONG.mid...

use std::error::Error;

use dacapo_pulse::{Chart2, Difficulty, Person, Pulse2};
use dacapo_sim::{Bot, Game, Run, Setup, Simulation, Source, Status};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let tries: u64 = arguments.next().ok_or("expected TRIES SONG.mid...")?.parse()?;
    let mut totals = [0; 3];
    let mut songs = 0;
    println!("easy normal hard");
    for path in arguments {
        let bytes = std::fs::read(&path).map_err(|error| format!("{path}: {error}"))?;
        let chart = Pulse2::read_content(&mut Source::new(&path, &bytes))
            .map_err(|error| error.in_file(&path).to_string())?;
        for (difficulty, total) in Difficulty::ALL.into_iter().zip(&mut totals) {
            let clears = clears(&chart, difficulty, tries)?;
            print!("{clears:>4}  ");
            *total += clears;
        }
        println!("{path}");
        songs += 1;
    }
    let [easy, normal, hard] = totals;
    println!("{easy:>4}  {normal:>4}  {hard:>4}  of {}", songs * tries);
    Ok(())
}

fn clears(chart: &Chart2, difficulty: Difficulty, tries: u64) -> Result<u64, Box<dyn Error>> {
    let about = &Pulse2::ABOUT;
    let setup = Setup::new(about).with_option(about, "difficulty", difficulty.name())?;
    let start = Simulation::<Pulse2>::new(chart.clone(), setup)?;
    let is_cleared = |&seed: &u64| {
        let mut run = start.clone();
        let mut person = Person::new(0, seed);
        while !run.outcome().is_over() {
            let input = person.play(&run, &[]);
            run.step(&[input]);
        }
        run.outcome().status == Status::Won
    };
    Ok((0..tries).filter(is_cleared).count() as u64)
}
