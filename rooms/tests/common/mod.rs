//! A server on a thread, and a plain WebSocket client that speaks to it.

// Each test program uses a part of this.
#![allow(dead_code)]

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use dacapo_rooms::protocol::{Hello, IceServers, Notice, Refusal, Request, Welcome};
use dacapo_rooms::{Config, Server};
use tungstenite::client::{ClientRequestBuilder, client_with_config};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, WebSocket};

/// Whatever is going to happen has happened by then, even on a busy machine.
pub const WAIT_MAX: Duration = Duration::from_secs(40);

/// Asks again and again until there is an answer.
#[track_caller]
pub fn wait_for<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(start.elapsed() < WAIT_MAX, "it has not happened");
        thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    wait_for(|| holds().then_some(()));
}

/// A server, which stops when this is dropped.
pub struct Running {
    pub address: SocketAddr,
    should_stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Running {
    pub fn start(change: impl FnOnce(&mut Config)) -> Self {
        Self::start_at("127.0.0.1:0", change)
    }

    pub fn start_at(listen: impl ToSocketAddrs, change: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::default();
        change(&mut config);
        let server = Server::bind(listen, config).unwrap();
        let address = server.address();
        let should_stop = Arc::new(AtomicBool::new(false));
        let flag = should_stop.clone();
        let thread = thread::spawn(move || server.run(|| flag.load(Ordering::Relaxed)).unwrap());
        Self { address, should_stop, thread: Some(thread) }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(WAIT_MAX)).unwrap();
        stream.set_write_timeout(Some(WAIT_MAX)).unwrap();
        stream
    }

    /// A WebSocket that has said nothing yet, with this `X-Forwarded-For`.
    pub fn dial_from(&self, forwarded: &str) -> Client {
        let url = format!("ws://{}/rooms", self.address).parse().unwrap();
        let request = ClientRequestBuilder::new(url).with_header("X-Forwarded-For", forwarded);
        let small = WebSocketConfig::default().read_buffer_size(512);
        Client(client_with_config(request, self.connect(), Some(small)).unwrap().0)
    }

    pub fn dial(&self) -> Client {
        self.dial_from("192.0.2.1")
    }

    pub fn enter_from(&self, forwarded: &str, hello: Hello) -> Result<Member, Refusal> {
        let mut client = self.dial_from(forwarded);
        client.say(Request::Hello(hello));
        match client.next() {
            Some(Notice::Refused(refusal)) => Err(refusal),
            Some(Notice::Ice(ice)) => match client.next() {
                Some(Notice::Welcome(welcome)) => Ok(Member { client, ice, welcome }),
                other => panic!("{other:?} is no welcome"),
            },
            other => panic!("{other:?} is no reply to a hello"),
        }
    }

    pub fn enter(&self, hello: Hello) -> Result<Member, Refusal> {
        self.enter_from("192.0.2.1", hello)
    }

    pub fn host(&self) -> Member {
        self.enter(Hello::Host).unwrap()
    }

    /// A host and a guest, who have been told of each other.
    pub fn pair(&self) -> (Member, Member) {
        let mut host = self.host();
        let guest = self.enter(Hello::Join(host.welcome.code)).unwrap();
        assert_eq!(host.client.news(), Some(Notice::Joined(guest.welcome.id)));
        (host, guest)
    }

    /// The whole reply to a request that starts so, or nothing if the connection is just closed.
    pub fn request(&self, start: &str) -> String {
        let mut stream = self.connect();
        let head = format!("{start} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
        let mut reply = String::new();
        let _ = stream.write_all(head.as_bytes()).and_then(|()| stream.read_to_string(&mut reply));
        reply
    }

    pub fn has_rooms(&self, count: usize) -> bool {
        self.request("GET /health").contains(&format!("\"rooms\":{count},"))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.should_stop.store(true, Ordering::Relaxed);
        let outcome = self.thread.take().unwrap().join();
        assert!(outcome.is_ok() || thread::panicking(), "the server has panicked");
    }
}

#[derive(Debug)]
pub struct Member {
    pub client: Client,
    pub ice: IceServers,
    pub welcome: Welcome,
}

#[derive(Debug)]
pub struct Client(pub WebSocket<TcpStream>);

impl Client {
    /// The server may have hung up, which the next read shows.
    pub fn say(&mut self, text: impl ToString) {
        let _ = self.0.send(Message::text(text.to_string()));
    }

    /// The next notice, or nothing if the server has hung up.
    pub fn any(&mut self) -> Option<Notice> {
        match self.0.read() {
            Ok(Message::Text(text)) => Some(Notice::read(&text).expect("it is a notice")),
            Err(Error::Io(error))
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) =>
            {
                panic!("the server says nothing")
            }
            _ => None,
        }
    }

    /// The same, once any pings have been answered.
    pub fn next(&mut self) -> Option<Notice> {
        wait_for(|| match self.any() {
            Some(Notice::Ping) => {
                self.say(Request::Pong);
                None
            }
            other => Some(other),
        })
    }

    /// The same, but for the ICE servers that come before an arrival.
    pub fn news(&mut self) -> Option<Notice> {
        match self.next() {
            Some(Notice::Ice(_)) => self.next(),
            other => other,
        }
    }
}
