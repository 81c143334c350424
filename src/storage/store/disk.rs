//! Files on a disk.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::Stamp;

/// The folder in `MINDFIELD_HOME`, or else the system's own for a user's data.
pub fn home() -> PathBuf {
    let usual = || Some(directories::ProjectDirs::from("", "", "mindfield")?.data_dir().into());
    let chosen = std::env::var_os("MINDFIELD_HOME").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(usual).unwrap_or("mindfield".into())
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let found = path.metadata().ok()?;
    Some(Stamp { bytes: found.len(), changed_at: found.modified().ok() })
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn is_read_only(path: &Path) -> bool {
    // Replacing a file needs no permission to write it, and the superuser may open any file.
    let is_denied = || {
        let opened = File::options().write(true).open(path);
        opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
    };
    path.metadata()
        .is_ok_and(|found| found.is_file() && (found.permissions().readonly() || is_denied()))
}

pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or(path.into())
}

/// With no link and no `..` in it. `None` if there is nothing there.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// The files and folders in a folder.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// At most so many bytes of a file.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whole or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A pipe or a device, such as /dev/stdout, must be written to rather than replaced.
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    // Through a link, it is the file that is replaced, and the link stays.
    let mut file = AtomicWriteFile::open(real_path(path).as_deref().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.commit()
}

pub fn create_dir_all(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Gives the user a file that has been saved. On a disk, they have it already.
pub fn hand_over(_: &Path) {}

/// Keeps other copies of the program from a folder, until it is dropped or the program ends.
pub struct Lock(File);

impl Lock {
    /// `None` while another has it.
    pub fn take(folder: &Path) -> io::Result<Option<Self>> {
        create_dir_all(folder)?;
        let file = File::create(folder.join("lock"))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing the file would leave it locked while a child process is starting.
        _ = self.0.unlock();
    }
}
