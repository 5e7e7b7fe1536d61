//! Writing files, without ever losing one that is there.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use dacapo_replay::BackgroundFile;
use dacapo_shell::NewReplay;
use dacapo_shell::internal::{self, Error, InFile, Loaded, Result};
use tempfile::NamedTempFile;

/// A path that may be written to.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    may_replace: bool,
    /// The name that it is numbered after, if any free one will do.
    model: Option<PathBuf>,
}

/// A file that takes its name only once it is whole.
pub struct Draft {
    file: NamedTempFile,
    output: Output,
}

impl Output {
    /// Refuses a file that exists, unless it is `forced`; and one of the command's `inputs`, even then.
    pub fn new(path: &Path, forced: bool, inputs: &[&Path]) -> Result<Self> {
        let output = Self { path: path.into(), may_replace: forced, model: None };
        output.spare(inputs)?;
        let cause = match path.metadata() {
            _ if path == "-" => "this cannot go to standard output; name a file",
            Ok(found) if found.is_dir() => "it is a folder",
            Ok(found) if !found.is_file() => return Ok(Self { may_replace: true, ..output }),
            Ok(_) if !forced => "it exists already; use --force to replace it",
            Err(_) if !output.folder().is_dir() => "there is no such folder",
            _ => return Ok(output),
        };
        Err(Error::of_file(path, cause))
    }

    /// The same, for a command that has `loaded` a run. It refuses that run's own files too.
    pub fn for_run(loaded: &Loaded, path: &Path, forced: bool, inputs: &[&Path]) -> Result<Self> {
        let sources = loaded.paths.sources(&*loaded.run);
        let inputs: Vec<_> = sources.iter().map(Path::new).chain(inputs.iter().copied()).collect();
        Self::new(path, forced, &inputs)
    }

    /// The first name after `model` that is free, as [`numbered`] finds it.
    pub fn like(model: &Path) -> Self {
        Self { path: numbered(model), may_replace: false, model: Some(model.into()) }
    }

    /// Fails if it is one of these files, which the command reads.
    fn spare(&self, inputs: &[&Path]) -> Result<()> {
        let is_own = |input: &Path| {
            input.is_file() && same_file::is_same_file(input, &self.path).unwrap_or(false)
        };
        if self.path.is_file() && inputs.iter().any(|input| is_own(input)) {
            return Err(Error::of_file(
                &self.path,
                "it is what this command reads; write to another file",
            ));
        }
        Ok(())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A free name after this one, for another file of the kind. A device is its own successor.
    pub fn successor(&self) -> Self {
        if self.is_device() { self.clone() } else { Self::like(&self.path) }
    }

    /// The ending of its name, in lower case.
    pub fn ending(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Opens it in place, for a file that must be of use even if the process dies. If another process
    /// has just taken a numbered name, the path that it returns is the next.
    fn create(&self) -> Result<(File, PathBuf)> {
        let open = if self.may_replace { File::create } else { File::create_new };
        match (open(&self.path), &self.model) {
            (Err(error), Some(model)) if error.kind() == io::ErrorKind::AlreadyExists => {
                Self::like(model).create()
            }
            (file, _) => Ok((file.in_file(&self.path)?, self.path.clone())),
        }
    }

    /// Opens it for a recording, which is written off the game's thread.
    pub fn create_replay(&self) -> Result<NewReplay> {
        let (file, path) = self.create()?;
        let file = BackgroundFile::new(file).in_file(&path)?;
        Ok(NewReplay::new(path, file))
    }

    /// Writes all of it or none.
    pub fn write(&self, fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
        let draft = self.draft()?;
        let mut writer = BufWriter::new(draft.file.as_file());
        fill(&mut writer)?;
        writer.flush().in_file(&self.path)?;
        drop(writer);
        draft.keep()
    }

    pub fn write_bytes(&self, bytes: &[u8]) -> Result<()> {
        self.write(|file| file.write_all(bytes).in_file(&self.path))
    }

    pub fn draft(&self) -> Result<Draft> {
        let suffix = format!(".{}", self.ending());
        let folder = if self.is_device() { std::env::temp_dir() } else { self.folder().into() };
        // Unlike the default, this gives the file the permissions of any other.
        let file = tempfile::Builder::new()
            .prefix(".draft-")
            .suffix(&suffix)
            .make_in(folder, |path| File::create_new(path));
        Ok(Draft { file: file.in_file(&self.path)?, output: self.clone() })
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
    }

    fn is_device(&self) -> bool {
        self.path.metadata().is_ok_and(|found| !found.is_file())
    }
}

impl Draft {
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn keep(self) -> Result<()> {
        let Self { file, output } = self;
        let keep = || -> io::Result<()> {
            if output.is_device() {
                return io::copy(&mut file.reopen()?, &mut File::create(&output.path)?).map(drop);
            }
            file.as_file().sync_all()?;
            // Through a link, it is the file behind it that is replaced.
            let path = fs::canonicalize(&output.path).unwrap_or_else(|_| output.path.clone());
            if output.may_replace { file.persist(path) } else { file.persist_noclobber(path) }?;
            Ok(())
        };
        keep().in_file(&output.path)
    }
}

/// `a.replay` if that is free, else the first of `a-2.replay`, `a-3.replay`, ... that is.
pub fn numbered(path: &Path) -> PathBuf {
    internal::numbered(path, |path| path.symlink_metadata().is_err())
}

#[test]
fn two_that_have_picked_one_name_get_a_file_each() {
    let folder = tempfile::tempdir().unwrap();
    let outputs = [(); 2].map(|()| Output::like(&folder.path().join("a.replay")));
    let paths = outputs.map(|output| output.create().unwrap().1);
    assert_eq!(paths, ["a.replay", "a-2.replay"].map(|name| folder.path().join(name)));
}
