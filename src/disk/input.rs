//! Reading the user's files.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use dacapo_shell::internal::{InFile, Result};

/// The most that is read into memory: an hour of CD sound fits. Readers have lower limits.
const BYTES_MAX: u64 = 1 << 30;

/// A whole file.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other("it is larger than the limit of 1 GiB");
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > BYTES_MAX {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(BYTES_MAX + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > BYTES_MAX { Err(too_large()) } else { Ok(bytes) }
}

/// A file as a stream, where `-` is standard input.
pub fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(BufReader::new(File::open(path).in_file(path)?)))
}

/// A file to move about in. A pipe is first copied to a temporary file.
pub fn open_seekable(path: &Path) -> Result<BufReader<File>> {
    let open_file = || -> io::Result<File> {
        let mut pipe: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ if path.metadata()?.is_file() => return File::open(path),
            _ => Box::new(File::open(path)?),
        };
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut pipe.by_ref().take(BYTES_MAX), &mut copy)?;
        copy.rewind().map(|()| copy)
    };
    open_file().map(BufReader::new).in_file(path)
}
