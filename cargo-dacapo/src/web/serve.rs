//! Shows a site on loopback, as a plain static host would.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;
use tiny_http::{Header, Response, Server};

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
        let _ = request.respond(response);
    }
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
