//! A recorded sound over the music, as the speaker of an online player gets it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use dacapo::media::{Event, Key};
use dacapo::online::{Link, Seat};
use dacapo::shell::{PlayRequest, ScreenKind};
use dacapo::{Game, Setup};

use crate::exports::rms;
use crate::host::{Host, TWIN};
use crate::twin::Twin;

const DELAY_FRAMES: u32 = 6;
const FRAME_SAMPLES: usize = 800;

#[derive(Default)]
struct Wire {
    frame: u32,
    /// For each player, the packets on their way, with the frames at which they arrive.
    packets: [VecDeque<(u32, Vec<u8>)>; 2],
}

struct End(u8, Arc<Mutex<Wire>>);

impl Link for End {
    fn send(&mut self, player: u8, packet: &[u8]) {
        let mut wire = self.1.lock().unwrap();
        let arrival = wire.frame + DELAY_FRAMES;
        wire.packets[usize::from(player)].push_back((arrival, packet.into()));
    }

    fn receive(&mut self) -> Option<(u8, Vec<u8>)> {
        let Wire { frame, packets } = &mut *self.1.lock().unwrap();
        let (_, packet) = packets[usize::from(self.0)].pop_front_if(|it| it.0 <= *frame)?;
        Some((1 - self.0, packet))
    }
}

/// How loud each frame is for the first player, while the second swerves so as to be mispredicted.
fn loudness(shooter: usize) -> Vec<f64> {
    let wire: Arc<Mutex<Wire>> = Arc::default();
    let mut hosts = [0, 1].map(|player| {
        let mut host = Host::new();
        let request =
            PlayRequest::new(TWIN).setup(Setup::new(&Twin::ABOUT).with_players(2)).seed(1);
        host.app.play(request.online(End(player, wire.clone()), Seat::new(player)));
        host
    });
    let mut mixer = hosts[0].app.take_mixer().unwrap();
    let mut levels = Vec::new();
    for frame in 0..360 {
        wire.lock().unwrap().frame = frame;
        hosts[1].app.event(if frame % 4 < 2 {
            Event::Down(Key::Left)
        } else {
            Event::Up(Key::Left)
        });
        if frame == 240 {
            assert!(
                hosts[0].app.screen() == Some(ScreenKind::Play)
                    && !hosts[0].words().contains("rollback 0")
            );
            hosts[shooter].app.event(Event::Down(Key::RightClick));
        }
        hosts.iter_mut().for_each(|host| host.frames(1));
        let mut frames = [[0.0; 2]; FRAME_SAMPLES];
        mixer.stamp(hosts[0].now);
        mixer.render(&mut frames, 48_000);
        levels.push(rms(&frames.map(|[left, _]| f64::from(left))));
    }
    levels.split_off(200)
}

#[test]
fn it_is_heard_once_over_unbroken_music_although_its_tick_is_rolled_back() {
    let [own, theirs] = [0, 1].map(loudness);
    for levels in [own, theirs] {
        let music = rms(&levels[..30]);
        assert!(music > 0.01 && levels.iter().all(|&level| level > music * 0.6), "{levels:?}");
        // The sample dies away steadily, so a second one would make it louder again.
        let is_onset = |pair: &&[f64]| pair[1] > pair[0] + music * 0.6;
        assert_eq!(levels.windows(2).filter(is_onset).count(), 1, "{levels:?}");
        let loud_frames = levels.iter().filter(|&&level| level > music * 1.5).count();
        assert!((2..=6).contains(&loud_frames), "{levels:?}");
    }
}
