//! The room server, which introduces the members of a room to each other.

mod config;
mod http;
mod limits;
mod member;
mod rooms;
mod site;
mod turn;

use std::io;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub use config::Config;

/// How often the server asks whether to stop, and looks for rooms to close.
const TICK: Duration = Duration::from_millis(100);
/// These threads read the site's files.
const FILE_THREADS_MAX: usize = 4;

/// A room server. It speaks plain HTTP, so on the internet it belongs behind a proxy that adds TLS.
///
/// ```
/// use dacapo_rooms::{Config, Server};
///
/// let mut config = Config::default();
/// config.stun.push("stun:example.org:3478".into());
/// let server = Server::bind("127.0.0.1:0", config)?;
/// println!("Listening at {}.", server.address());
/// let should_stop = || true;
/// server.run(should_stop)?;
/// # std::io::Result::Ok(())
/// ```
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    config: Config,
}

/// What all connections share.
#[derive(Debug)]
struct Shared {
    config: Config,
    connections: limits::Connections,
    rooms: Mutex<rooms::Rooms>,
}

impl Server {
    /// Checks the settings and starts to listen. Nobody is answered until it is [run](Self::run).
    ///
    /// Bad settings give an error of the kind [`InvalidInput`](io::ErrorKind::InvalidInput).
    pub fn bind(listen: impl ToSocketAddrs, config: Config) -> io::Result<Self> {
        let config = config.checked()?;
        let listener = TcpListener::bind(listen)?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener, config })
    }

    /// Where it listens, with the real port if it was asked for port 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves on this thread until `should_stop` says so, which is asked ten times a second. Then
    /// it closes every connection. Matches that are under way go on without it.
    pub fn run(self, mut should_stop: impl FnMut() -> bool) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(FILE_THREADS_MAX)
            .enable_all()
            .build()?;
        let shared = Arc::new(Shared {
            config: self.config,
            connections: limits::Connections::default(),
            rooms: Mutex::default(),
        });
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::spawn(accept(listener, shared.clone()));
            while !should_stop() {
                tokio::time::sleep(TICK).await;
                lock(&shared.rooms).expire(&shared.config, Instant::now());
            }
            Ok(())
        })
    }
}

async fn accept(listener: tokio::net::TcpListener, shared: Arc<Shared>) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                if let Some(connection) = http::Connection::admit(&shared, peer.ip()) {
                    tokio::spawn(connection.serve(stream));
                }
            }
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            // The process has run out of files, most likely, and must wait for some to close.
            Err(_) => tokio::time::sleep(TICK).await,
        }
    }
}

/// One connection's panic does not stop the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
