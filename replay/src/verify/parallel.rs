//! Checks the stretches between one file's keyframes on several threads.
//!
//! Workers only ever confirm. A stretch that a worker cannot confirm is checked again in order, by
//! the checker that came from tick 0, so a report never depends on the number of threads or on a
//! forged keyframe.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::{Checker, Monitor};
use crate::Fault;
use crate::file::{Entry, Reader};

/// A stretch with more bytes of file than this is not held in memory: the rest is read in order.
const STRETCH_BYTES_MAX: u64 = 8 << 20;
/// How many stretches may wait for each thread, to even out their lengths.
const STRETCHES_PER_THREAD: usize = 4;
/// Nor may they hold more bytes than this. From one with over a quarter of it, the rest is read in order.
const WAITING_BYTES_MAX: u64 = 32 << 20;

struct Job {
    checker: Option<Checker>,
    entries: Arc<Vec<Entry>>,
    confirmed: Sender<Checker>,
}

struct Pending {
    /// Of its keyframe, unpacked, and of its part of the file.
    bytes: u64,
    entries: Arc<Vec<Entry>>,
    confirmed: Receiver<Checker>,
}

/// Checks every stretch that ends in a keyframe, and whatever else it had to read to find that out.
pub fn check_stretches(
    reader: &mut Reader<impl Read>,
    checker: &mut Checker,
    threads: usize,
    monitor: &Monitor,
) -> Result<(), Fault> {
    let jobs = spawn_workers(threads);
    let mut pending = VecDeque::new();
    let mut next_checker = checker.fork(None);
    let (rest, read) = loop {
        let start = reader.place().offset;
        let (entries, read) = read_stretch(reader);
        let Some(Entry::Keyframe(keyframe, offset)) = entries.last() else { break (entries, read) };
        let bytes = u64::from(keyframe.state.unpacked_len()) + reader.place().offset - start;
        if bytes > WAITING_BYTES_MAX / 4 {
            break (entries, read);
        }
        let starter = std::mem::replace(&mut next_checker, checker.fork(Some((keyframe, *offset))));
        let entries = Arc::new(entries);
        let (confirm, confirmed) = mpsc::channel();
        // With no worker left the job is dropped, which counts as not confirmed.
        let _ =
            jobs.send(Job { checker: starter, entries: Arc::clone(&entries), confirmed: confirm });
        pending.push_back(Pending { bytes, entries, confirmed });
        while is_full(&pending, threads)
            && let Some(oldest) = pending.pop_front()
        {
            oldest.settle(checker)?;
            monitor.advance(checker, reader.place().offset);
        }
    };
    for stretch in pending {
        stretch.settle(checker)?;
        monitor.advance(checker, reader.place().offset);
    }
    rest.iter().try_for_each(|entry| checker.check(entry)).and(read)
}

fn is_full(pending: &VecDeque<Pending>, threads: usize) -> bool {
    pending.len() > threads * STRETCHES_PER_THREAD
        || pending.iter().map(|stretch| stretch.bytes).sum::<u64>() > WAITING_BYTES_MAX
}

impl Pending {
    fn settle(self, checker: &mut Checker) -> Result<(), Fault> {
        match self.confirmed.recv() {
            Ok(next) => checker.carry_on_from(next),
            Err(_) => self.entries.iter().try_for_each(|entry| checker.check(entry))?,
        }
        Ok(())
    }
}

/// The entries up to and with the next keyframe, or as many as there are or may be held.
fn read_stretch(reader: &mut Reader<impl Read>) -> (Vec<Entry>, Result<(), Fault>) {
    let mut entries = Vec::new();
    let start = reader.place().offset;
    while !matches!(entries.last(), Some(Entry::Keyframe(..)))
        && reader.place().offset - start < STRETCH_BYTES_MAX
    {
        match reader.next() {
            Ok(Some(entry)) => entries.push(entry),
            ended => return (entries, ended.map(drop)),
        }
    }
    (entries, Ok(()))
}

/// The workers end when the sender is dropped. They are not joined: one that began from a forged
/// keyframe may never return.
fn spawn_workers(threads: usize) -> Sender<Job> {
    let (jobs, queue) = mpsc::channel::<Job>();
    let queue = Arc::new(Mutex::new(queue));
    for _ in 0..threads {
        let queue = Arc::clone(&queue);
        let next_job = move || queue.lock().ok()?.recv().ok();
        // Without this thread, the others or the caller do its work.
        let _ = thread::Builder::new().name("verify".into()).spawn(move || {
            while let Some(Job { checker, entries, confirmed }) = next_job() {
                let Some(mut checker) = checker else { continue };
                if entries.iter().try_for_each(|entry| checker.check(entry)).is_ok() {
                    let _ = confirmed.send(checker);
                }
            }
        });
    }
    jobs
}
