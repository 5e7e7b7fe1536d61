//! Answers the requests of one connection: for the WebSocket, the server's health, or a file.

use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use http_body_util::{Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, CONNECTION, CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::OnUpgrade;
use hyper::{HeaderMap, Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tower_http::services::fs::ServeFileSystemResponseBody;

use super::limits::{Place, Source};
use super::{Shared, lock, member, site};
use crate::protocol::{Refusal, SOCKET_PATH, VERSION};

const HEALTH_PATH: &str = "/health";
const HEAD_BYTES_MAX: usize = 16 * 1024;
/// What the kernel may hold for a client that does not read. Left alone, it grows to megabytes.
const SEND_BUFFER_BYTES: usize = 128 * 1024;
/// A connection that has not become a WebSocket by then is closed, however slowly it reads.
const PLAIN_LIFETIME: Duration = Duration::from_secs(300);

type Response = hyper::Response<Either<Full<Bytes>, ServeFileSystemResponseBody>>;

/// An open connection, which holds its places in the counts until it is dropped.
pub(super) struct Connection {
    shared: Arc<Shared>,
    peer: IpAddr,
    place: Place,
    /// Behind a proxy it is taken at each request, since only a request says where it is from.
    place_of_address: Mutex<Option<Place>>,
    upgrade: Mutex<Option<(OnUpgrade, Source, Option<Refusal>)>>,
}

impl Connection {
    /// Counts a new connection, unless there is not even space to refuse it in words.
    pub(super) fn admit(shared: &Arc<Shared>, peer: IpAddr) -> Option<Self> {
        let Shared { config, connections, .. } = &**shared;
        let place_of_address = match config.behind_proxy {
            true => None,
            false => Some(connections.enter_from(peer.into(), config)?),
        };
        Some(Self {
            shared: shared.clone(),
            peer,
            place: connections.enter(config)?,
            place_of_address: Mutex::new(place_of_address),
            upgrade: Mutex::new(None),
        })
    }

    pub(super) async fn serve(self, stream: TcpStream) {
        // The connection works without either.
        let _ = stream.set_nodelay(true);
        let _ = socket2::SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER_BYTES);
        let service =
            service_fn(|request| async { Ok::<_, Infallible>(self.reply(request).await) });
        let requests = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(self.shared.config.patience())
            .max_buf_size(HEAD_BYTES_MAX)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        // It is boxed so that its memory is freed while the WebSocket lives on.
        let _ = tokio::time::timeout(PLAIN_LIFETIME, Box::pin(requests)).await;
        let upgrade = lock(&self.upgrade).take();
        if let Some((upgrade, source, refusal)) = upgrade
            && let Ok(stream) = upgrade.await
        {
            member::serve(&self.shared, stream, source, refusal).await;
        }
    }

    async fn reply(&self, mut request: Request<Incoming>) -> Response {
        let Shared { config, connections, rooms } = &*self.shared;
        let forwarded = forwarded_for(request.headers()).filter(|_| config.behind_proxy);
        let source = Source::from(forwarded.unwrap_or(self.peer));
        let refusal = {
            let mut place = lock(&self.place_of_address);
            if config.behind_proxy {
                // The place of the last request is given back first.
                *place = None;
                *place = connections.enter_from(source, config);
            }
            let Some(place) = &*place else { return busy() };
            self.place.refusal.or(place.refusal)
        };

        if request.uri().path() == SOCKET_PATH {
            let Ok(response) =
                create_response_with_body(&request, || Either::Left(Full::default()))
            else {
                return text(StatusCode::BAD_REQUEST, "This address is for a game's WebSocket.\n");
            };
            // A page cannot read the status of a WebSocket that fails, so a refusal goes inside it.
            *lock(&self.upgrade) = Some((hyper::upgrade::on(&mut request), source, refusal));
            return response;
        }
        if refusal.is_some() {
            return busy();
        }
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            return text(StatusCode::METHOD_NOT_ALLOWED, "Only GET and HEAD are answered.\n");
        }
        if request.uri().path() == HEALTH_PATH {
            return health(lock(rooms).count(), connections.count());
        }
        if let Some(folder) = &config.site
            && let Some(response) = site::reply(folder, request.map(drop)).await
        {
            return response.map(Either::Right);
        }
        text(StatusCode::NOT_FOUND, "There is no such file.\n")
    }
}

/// The address that the nearest proxy added. Those before it are whatever the client chose to send.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.as_bytes();
    let last = str::from_utf8(list.rsplit(|&it| it == b',').next()?).ok()?.trim();
    last.parse().or_else(|_| last.parse().map(|it: SocketAddr| it.ip())).ok()
}

fn health(rooms: usize, connections: usize) -> Response {
    let json =
        format!("{{\"protocol\":{VERSION},\"rooms\":{rooms},\"connections\":{connections}}}\n");
    let mut response = text(StatusCode::OK, json);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

fn busy() -> Response {
    let mut response = text(StatusCode::SERVICE_UNAVAILABLE, "There are too many connections.\n");
    response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    response
}

fn text(status: StatusCode, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Either::Left(Full::new(body.into())));
    *response.status_mut() = status;
    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}
