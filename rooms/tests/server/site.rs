//! The web site and the health route.

use std::fs;

use tempfile::TempDir;

use crate::common::Running;

/// A server for the folder `site`, which has a secret beside it.
fn with_site() -> (Running, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("site");
    fs::create_dir_all(site.join("deep")).unwrap();
    for name in ["index.html", "game.wasm", "page.js", "page.css", "deep/a b.png", ".hidden"] {
        fs::write(site.join(name), format!("This is {name}")).unwrap();
    }
    fs::write(folder.path().join("secret"), "north").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("../secret", site.join("link")).unwrap();
    (Running::start(|config| config.site = Some(site)), folder)
}

#[test]
fn each_file_is_served_with_its_media_type() {
    let (server, _folder) = with_site();
    for (path, name, media_type) in [
        ("/?room=KMT-4XW", "index.html", "text/html"),
        ("/game.wasm", "game.wasm", "application/wasm"),
        ("/page.js", "page.js", "text/javascript"),
        ("/page.css", "page.css", "text/css"),
        ("/deep/a%20b.png", "deep/a b.png", "image/png"),
    ] {
        let reply = server.request(&format!("GET {path}"));
        assert!(reply.contains(&format!("content-type: {media_type}\r\n")), "{reply}");
        assert!(reply.ends_with(&format!("\r\n\r\nThis is {name}")), "{reply}");
    }
}

#[test]
fn nothing_hidden_or_outside_the_folder_is_served() {
    let (server, folder) = with_site();
    let whole_path = format!("/{}", folder.path().join("secret").display()).replace('\\', "/");
    let paths = "/../secret /%2e%2e/secret /deep/..%2f..%2fsecret /..%5csecret /link /.hidden \
        /deep /deep/ /%00 /%ff";
    for path in paths.split(' ').chain([whole_path.replace(' ', "%20").as_str()]) {
        let reply = server.request(&format!("GET {path}"));
        assert!(reply.starts_with("HTTP/1.1 404"), "{path}: {reply}");
    }
    assert!(server.request("PUT /page.js").starts_with("HTTP/1.1 405"));
}

#[test]
fn members_are_told_whether_there_is_a_site() {
    assert!(with_site().0.host().welcome.has_site);
    let bare = Running::start(|_| {});
    assert!(!bare.host().welcome.has_site);
    assert!(bare.request("GET /Cargo.toml").starts_with("HTTP/1.1 404"));
}

#[test]
fn the_health_route_counts_rooms_and_connections() {
    let server = Running::start(|_| {});
    let _members = server.pair();
    let reply = server.request("GET /health");
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    assert!(reply.ends_with("{\"protocol\":1,\"rooms\":1,\"connections\":3}\n"), "{reply}");
}
