//! Serves the files of a folder, and nothing outside it.

use std::path::{Path, PathBuf};

use hyper::header::{CACHE_CONTROL, HeaderValue, X_CONTENT_TYPE_OPTIONS};
use hyper::{Request, Response};
use percent_encoding::percent_decode_str;
use tower_http::services::ServeFile;
use tower_http::services::fs::ServeFileSystemResponseBody;

/// The reply to a request for a file. The path of `site` must have no links in it.
pub(super) async fn reply(
    site: &Path,
    request: Request<()>,
) -> Option<Response<ServeFileSystemResponseBody>> {
    let file = find(site, request.uri().path()).await?;
    let mut response = ServeFile::new(file).try_call(request).await.ok()?;
    let headers = response.headers_mut();
    // A browser asks whether its copy is still good, so that it never mixes two builds.
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    Some(response)
}

async fn find(site: &Path, url_path: &str) -> Option<PathBuf> {
    let path = percent_decode_str(url_path).decode_utf8().ok()?;
    let mut file = site.to_owned();
    for part in path.split('/') {
        // That leaves out `..`, hidden files, and the drives and separators of Windows.
        if part.starts_with('.') || part.contains(['\\', ':']) {
            return None;
        }
        file.extend(Some(part).filter(|part| !part.is_empty()));
    }
    if path.ends_with('/') {
        file.push("index.html");
    }
    // A link may lead anywhere, so it is the real path that must be inside.
    let real = tokio::fs::canonicalize(&file).await.ok()?;
    let is_file = tokio::fs::metadata(&real).await.ok()?.is_file();
    (is_file && real.starts_with(site)).then_some(file)
}
