//! A file that is written on a thread of its own, so that a slow disk costs the game no frame.

use std::fs::File;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};

/// The writer waits only when the disk is this many writes behind: eight minutes of play.
const BACKLOG_MAX: usize = 1024;

/// A file whose writes go to the operating system at once, but on another thread. An error shows on
/// a later write. [`flush`](Write::flush) waits for all, syncs the file to disk, and closes it.
#[derive(Debug)]
pub struct BackgroundFile {
    open: Option<Open>,
}

#[derive(Debug)]
struct Open {
    to_write: SyncSender<Vec<u8>>,
    /// Buffers come back, to be used again.
    written: Receiver<Vec<u8>>,
    thread: JoinHandle<io::Result<()>>,
}

impl BackgroundFile {
    /// Takes over `file`.
    pub fn new(mut file: File) -> io::Result<Self> {
        let (to_write, backlog) = mpsc::sync_channel::<Vec<u8>>(BACKLOG_MAX);
        let (give_back, written) = mpsc::sync_channel(4);
        let thread = thread::Builder::new().name("recorder".into()).spawn(move || {
            for bytes in backlog {
                file.write_all(&bytes)?;
                // With enough spare buffers already, this one is dropped.
                let _ = give_back.try_send(bytes);
            }
            // Pipes and devices cannot be synced.
            if file.metadata()?.is_file() { file.sync_all() } else { Ok(()) }
        })?;
        Ok(Self { open: Some(Open { to_write, written, thread }) })
    }
}

impl Write for BackgroundFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let closed = || io::Error::other("the file is closed");
        let open = self.open.as_ref().ok_or_else(closed)?;
        let mut buffer = open.written.try_recv().unwrap_or_default();
        bytes.clone_into(&mut buffer);
        if open.to_write.send(buffer).is_ok() {
            return Ok(bytes.len());
        }
        // The thread has stopped, and knows why.
        self.flush().and(Err(closed()))
    }

    fn flush(&mut self) -> io::Result<()> {
        let Some(Open { to_write, thread, .. }) = self.open.take() else { return Ok(()) };
        drop(to_write);
        thread.join().unwrap_or_else(|_| Err(io::Error::other("the writing thread panicked")))
    }
}

impl Drop for BackgroundFile {
    fn drop(&mut self) {
        // Nobody is left to tell of an error.
        let _ = self.flush();
    }
}
