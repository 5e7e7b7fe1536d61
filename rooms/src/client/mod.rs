//! A room as a transport, and the task that does its input and output.

mod error;
mod line;
mod link;
mod mailbox;
mod member;
mod mesh;
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
#[cfg_attr(target_arch = "wasm32", path = "page.rs")]
mod platform;
mod server_url;

use std::fmt;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};
use std::time::Duration;

use dacapo_net::party::{Address, Invitation, Transport};
use futures_timer::Delay;
use futures_util::FutureExt;
use futures_util::future::poll_fn;

pub use self::error::RoomError;
use self::mailbox::Mailbox;
use self::member::Member;
use self::server_url::ServerUrl;
use crate::protocol::{Code, Hello};

/// How often the task looks at its timers.
const TICK: Duration = Duration::from_millis(100);

/// A place in a room, from which packets go straight to the other members, encrypted.
///
/// ```no_run
/// use dacapo_net::party::Transport;
/// use dacapo_rooms::Room;
///
/// let (room, task) = Room::host("https://example.org")?;
/// task.spawn();
/// // Then, once a frame:
/// if let Some(invitation) = room.invitation() {
///     println!("Tell your friends the code {}.", invitation.code);
/// } else if let Some(failure) = room.failure() {
///     println!("{failure}");
/// }
/// # Ok::<(), dacapo_rooms::RoomError>(())
/// ```
///
/// A server is named by `https://host[:port][/folder]`, or the same with `http`, `wss` or `ws`.
/// With no scheme, a `host:port` means `http`, as on a local network, and a `host` alone or with
/// port 443 means `https`.
///
/// A packet may have up to 16 KiB. If the server is lost, the members stay connected to each other,
/// and return to the room under the same addresses when it is back, even after a restart.
///
/// [`reconnect`](Transport::reconnect) closes every connection and joins the room again under a new
/// address, trying for as long as it takes. It does nothing while an earlier one is under way, while
/// a handshake is less than 15 seconds old, or before a joiner has reached its first peer.
#[derive(Debug)]
pub struct Room {
    mailbox: Arc<Mutex<Mailbox>>,
}

/// Does a [`Room`]'s input and output, on any executor. It ends when the room fails, or about a
/// third of a second after the room is dropped, which lets the last packets leave.
#[must_use = "a room does nothing until its task is spawned or awaited"]
pub struct RoomTask(platform::Task<()>);

impl Room {
    /// Opens a new room. Its code comes later, as its [`invitation`](Transport::invitation).
    pub fn host(server: &str) -> Result<(Self, RoomTask), RoomError> {
        Self::new(server, Hello::Host)
    }

    /// Joins the room that has this code, which may be in any case, with any spaces and dashes.
    pub fn join(server: &str, code: &str) -> Result<(Self, RoomTask), RoomError> {
        Self::new(
            server,
            Hello::Join(Code::read(code).ok_or_else(|| RoomError::Code(code.into()))?),
        )
    }

    fn new(server: &str, hello: Hello) -> Result<(Self, RoomTask), RoomError> {
        let server = ServerUrl::read(server).ok_or_else(|| RoomError::Server(server.into()))?;
        let mailbox = Arc::<Mutex<Mailbox>>::default();
        let mut member = Member::new(server, hello, mailbox.clone());
        let task = async move {
            let mut tick = Delay::new(TICK);
            poll_fn(|context| {
                while tick.poll_unpin(context).is_ready() {
                    tick = Delay::new(TICK);
                }
                member.poll(context)
            })
            .await;
        };
        Ok((Self { mailbox }, RoomTask(Box::pin(task))))
    }

    /// Leaves something for the task, and wakes it.
    fn post(&self, change: impl FnOnce(&mut Mailbox)) {
        let mut mailbox = lock(&self.mailbox);
        change(&mut mailbox);
        let waker = mailbox.waker.take();
        drop(mailbox);
        if let Some(waker) = waker {
            waker.wake();
        }
    }
}

impl Transport for Room {
    fn send(&mut self, to: Address, packet: &[u8]) {
        self.post(|mailbox| mailbox.outgoing.push(to, packet));
    }

    fn receive(&mut self) -> Option<(Address, Vec<u8>)> {
        lock(&self.mailbox).incoming.pop()
    }

    fn contacts(&self) -> Vec<Address> {
        lock(&self.mailbox).contacts.clone()
    }

    fn invitation(&self) -> Option<Invitation> {
        lock(&self.mailbox).invitation.clone()
    }

    fn failure(&self) -> Option<String> {
        lock(&self.mailbox).failure.clone()
    }

    fn reconnect(&mut self) {
        self.post(|mailbox| mailbox.wants_reconnect = true);
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.post(|mailbox| mailbox.is_room_dropped = true);
    }
}

impl RoomTask {
    /// Runs it in the background: on a new thread, or among a page's tasks.
    ///
    /// A process that exits does not wait for that thread. To be sure that the last packets leave,
    /// call [`run`](Self::run) on a thread of your own, and join it after dropping the room.
    pub fn spawn(self) {
        platform::spawn(self);
    }

    /// Runs it on this thread, until it ends. A page cannot wait, so it has no such method.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn run(self) {
        futures_executor::block_on(self);
    }
}

impl Future for RoomTask {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        self.0.as_mut().poll(context)
    }
}

impl fmt::Debug for RoomTask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RoomTask").finish_non_exhaustive()
    }
}

/// A panic on one side of a mailbox does not spread to the other.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
