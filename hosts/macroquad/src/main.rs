//! `pulse` inside macroquad's loop. Steer with the arrows, dash with Space, and leave with Escape.
//!
//!     dacapo-in-macroquad play OUT.replay
//!     dacapo-in-macroquad online OUT.replay PLAYER OWN_ADDRESS PEER_ADDRESS
//!     dacapo-in-macroquad watch IN.replay

mod paint;

use std::error::Error;
use std::fs::File;
use std::time::Duration;

use dacapo_net::online::{Seat, UdpLink};
use dacapo_net::{Phase, Runner};
use dacapo_pulse::{Chart, Pulse};
use dacapo_sim::{Button, Buttons, Game, Input, Picture, Run, Setup, Simulation};
use macroquad::prelude::*;

const KEYS: [(KeyCode, Button); 6] = [
    (KeyCode::Up, Button::Up),
    (KeyCode::Down, Button::Down),
    (KeyCode::Left, Button::Left),
    (KeyCode::Right, Button::Right),
    (KeyCode::Space, Button::A),
    (KeyCode::LeftShift, Button::B),
];

fn window() -> Conf {
    Conf {
        window_title: "pulse in macroquad".into(),
        window_width: 800,
        window_height: 800,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    if let Err(error) = play().await {
        eprintln!("error: {error}");
        std::process::exit(2);
    }
}

/// Only this differs between playing alone, online and from a replay.
fn runner(arguments: &[String]) -> Result<Runner<Pulse>, Box<dyn Error>> {
    Ok(match arguments {
        [mode, out] if mode == "play" => {
            Runner::new(Simulation::default()).record_to(File::create_new(out)?)
        }
        [mode, out, player, own, peer] if mode == "online" => {
            let player =
                ["1", "2"].iter().position(|it| it == player).ok_or("PLAYER is 1 or 2")? as u8;
            let link = UdpLink::bind(own.parse()?, [(1 - player, peer.parse()?)])?;
            let run = Simulation::new(Chart::default(), Setup::new(&Pulse::ABOUT).with_players(2))?;
            Runner::online(run, link, Seat::new(player))?.record_to(File::create_new(out)?)
        }
        [mode, replay] if mode == "watch" => Runner::replay(File::open(replay)?)?,
        _ => {
            return Err(
                "expected `play OUT`, `online OUT PLAYER OWN PEER` or `watch REPLAY`".into()
            );
        }
    })
}

/// A key that went down and up within this frame counts too. The runner keeps it for the next tick.
fn input() -> Input {
    let down = KEYS.into_iter().filter(|&(key, _)| is_key_down(key) || is_key_pressed(key));
    down.map(|(_, button)| button).collect::<Buttons>().into()
}

async fn play() -> Result<(), Box<dyn Error>> {
    let mut runner = runner(&std::env::args().skip(1).collect::<Vec<_>>())?;
    let mut picture = Picture::new(Pulse::ABOUT.size);
    let mut is_leaving = false;
    // The replay must be ended, and the peer told, before the window closes.
    prevent_quit();
    while !(is_leaving && runner.phase() == Phase::Ended) {
        if is_key_pressed(KeyCode::Escape) || is_quit_requested() {
            is_leaving = true;
            runner.leave();
        }
        runner.advance(Duration::from_secs_f64(get_time()), &[input()])?;
        runner.run().draw(runner.view(), &mut picture);
        paint::picture(&picture);
        if runner.phase() == Phase::Joining {
            draw_text("Waiting for the other player", 24.0, 90.0, 32.0, WHITE);
        }
        next_frame().await;
    }
    runner.take_recording_error().map_or(Ok(()), |error| Err(error.into()))
}
