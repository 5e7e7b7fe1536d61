//! Shows a site on loopback, as a plain static host would.

use std::fs::File;
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;
use tiny_http::{HTTPVersion, Header, Method, Request, Response, ResponseBox, Server};

pub fn listen(port: u16) -> Result<Server, String> {
    Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        format!("port {port} cannot be used ({cause}); choose another with --port")
    })
}

pub fn show(server: &Server, site: &Path) -> Result<(), String> {
    println!("Play it at http://{}/ and stop with Ctrl+C.", server.server_addr());
    loop {
        let request = server.recv().map_err(|cause| format!("the server has failed: {cause}"))?;
        let path = file_of(request.url()).map(|file| site.join(file)).filter(|path| path.is_file());
        let response = match path
            .and_then(|path| File::open(&path).ok().zip(Some(media_type(&path))))
        {
            Some((file, media_type)) => Response::from_file(file)
                .with_header(header("Content-Type", media_type))
                .with_header(header("Cache-Control", "no-store"))
                .boxed(),
            None => Response::from_string("There is no such file.").with_status_code(404).boxed(),
        };
        // A browser that has gone away needs no answer.
        let _ = answer(request, response);
    }
}

/// Answers in HTTP/1.0, so that the browser closes the connection. When several open at once, tiny_http
/// can leave one waiting for the thread of another, and a page would hang while that one was kept alive.
fn answer(request: Request, response: ResponseBox) -> io::Result<()> {
    let is_head = *request.method() == Method::Head;
    let mut writer = request.into_writer();
    response.raw_print(&mut writer, HTTPVersion(1, 0), &[], is_head, None)?;
    writer.flush()
}

/// The file within the site that an address names. Nothing leads out of it.
fn file_of(url: &str) -> Option<PathBuf> {
    let path = percent_decode_str(url.split('?').next()?).decode_utf8().ok()?;
    let index = if path.ends_with('/') { "index.html" } else { "" };
    let file = PathBuf::from(format!("{}{index}", path.strip_prefix('/')?));
    file.components().all(|part| matches!(part, Component::Normal(_))).then_some(file)
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|ending| ending.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("both are ASCII")
}

#[test]
fn an_address_names_only_files_within_the_site() {
    assert_eq!(file_of("/?replay=a/b"), Some("index.html".into()));
    assert_eq!(file_of("/my%20runs/a.replay"), Some("my runs/a.replay".into()));
    for outside in
        ["/../a", "/a/%2e%2e/%2E%2E/b", "//etc/hostname", "/%2fetc/hostname", "a", "/%ff"]
    {
        assert_eq!(file_of(outside), None, "{outside}");
    }
}

#[test]
fn each_of_many_connections_at_once_is_answered_and_told_not_to_stay() {
    use std::io::Read;
    let site = tempfile::tempdir().unwrap();
    std::fs::write(site.path().join("index.html"), "hello").unwrap();
    let server = listen(0).unwrap();
    let address = server.server_addr().to_ip().unwrap();
    let folder = site.path().to_owned();
    std::thread::spawn(move || show(&server, &folder));
    for mut connection in [(); 24].map(|()| std::net::TcpStream::connect(address).unwrap()) {
        connection.set_read_timeout(Some(std::time::Duration::from_secs(30))).unwrap();
        connection.write_all(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n").unwrap();
        let mut status = [0; 12];
        connection.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.0 200");
    }
}
