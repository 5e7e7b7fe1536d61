//! Sends each line that is typed to the others in a room. It shows whether a server, and its STUN
//! and TURN, work from where you are.
//!
//!     cargo run -p dacapo-rooms --example chat -- SERVER [CODE]
//!
//! With no code it hosts. The line `/reconnect` makes every connection anew.

use std::error::Error;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, io, thread};

use dacapo_net::party::Transport;
use dacapo_rooms::Room;
use dacapo_sim::text::Printable;

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    println!("failed: {error}");
    ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn Error>> {
    let (room, task) = match &env::args().collect::<Vec<_>>()[1..] {
        [server] => Room::host(server)?,
        [server, code] => Room::join(server, code)?,
        _ => return Err("give a server's address, and a code if you are joining".into()),
    };
    let task = thread::spawn(|| task.run());
    let outcome = chat(room);
    // The last lines leave before the process ends.
    task.join().map_err(|_| "the room's task has panicked")?;
    Ok(outcome?)
}

fn chat(mut room: Room) -> Result<(), String> {
    let (typed, lines) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|it| typed.send(it))
    });
    let mut is_inside = false;
    let mut peers = Vec::new();
    loop {
        room.failure().map_or(Ok(()), Err)?;
        if !is_inside && let Some(invitation) = room.invitation() {
            is_inside = true;
            println!("room: {}", invitation.code);
        }
        let contacts = room.contacts();
        for new in contacts.iter().filter(|it| !peers.contains(*it)) {
            println!("connected: {:032x}", new.number());
        }
        peers = contacts;
        while let Some((_, packet)) = room.receive() {
            println!("heard: {}", Printable(String::from_utf8_lossy(&packet)));
        }
        match lines.recv_timeout(Duration::from_millis(10)) {
            Ok(line) if line == "/reconnect" => room.reconnect(),
            Ok(line) => peers.iter().for_each(|&peer| room.send(peer, line.as_bytes())),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
