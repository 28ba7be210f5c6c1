//! Replacing a file whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use crate::{Error, Result};

/// What the name of a file begins and ends with while it is being written.
const PREFIX: &str = ".ladders-";
const SUFFIX: &str = ".tmp";
const MOST_LINKS: usize = 40;
/// A file that another program holds is tried again after each of these pauses: about two seconds.
const PAUSES: usize = 200;
const PAUSE: Duration = Duration::from_millis(10);

/// A link is followed, even to a file that is not there yet. Permissions and owner are kept.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    target(path)
        .and_then(|target| replace(&target, contents.as_ref()))
        .map_err(Error::in_file(path))
}

pub fn delete(path: &Path) -> Result<()> {
    patiently(|| fs::remove_file(path), is_held).map_err(Error::in_file(path))
}

/// Runs `change`, which reads `path` and writes it back, while no other window does the same.
pub fn exclusively(path: &Path, change: impl FnOnce() -> Result<()>) -> Result<()> {
    let _lock = lock_folder_of(path).map_err(Error::in_file(path))?;
    change()
}

/// The lock is on a file of its own, since a save puts a new file in the old one's place.
fn lock_folder_of(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.with_file_name(""))?;
    let lock =
        File::options().append(true).read(true).create(true).open(path.with_file_name(".lock"))?;
    match patiently(|| lock.try_lock(), |error| matches!(error, TryLockError::WouldBlock)) {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another window is changing it")),
        // On a drive without locks, it is better to save than not to.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(lock),
    }
}

fn patiently<E>(
    mut attempt: impl FnMut() -> Result<(), E>,
    may_pass: impl Fn(&E) -> bool,
) -> Result<(), E> {
    for _ in 0..PAUSES {
        match attempt() {
            Err(error) if may_pass(&error) => std::thread::sleep(PAUSE),
            result => return result,
        }
    }
    attempt()
}

/// Windows neither replaces nor removes a file that a virus scanner has open. It then reports
/// that access is denied (5), or a sharing or a lock violation (32 and 33).
fn is_held(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

/// Where a chain of links ends.
fn target(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(link) => path = path.with_file_name("").join(link),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn replace(target: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("this is read-only, or not a plain file"));
    }
    let folder = target.parent().unwrap_or(target);
    fs::create_dir_all(folder)?;
    sweep_once(folder);
    let mut builder = tempfile::Builder::new();
    let mut new =
        builder.prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path))?;
    // The lock tells other sweeps that this is alive. Where there are no locks, nothing is swept.
    let _ = new.as_file().lock();
    new.write_all(contents)?;
    if let Some(old) = old {
        keep_owner(new.as_file(), &old);
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    patiently(|| fs::rename(new.path(), target), is_held)?;
    new.disable_cleanup(true);
    Ok(())
}

/// As far as the system lets this user: only root may give a file away.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_file: &File, _old: &Metadata) {}

/// Removes what saves that were killed have left in `folder`.
fn sweep_once(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().is_ok_and(|mut swept| swept.insert(folder.into())) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(PREFIX) && name.ends_with(SUFFIX) && is_abandoned(&entry.path()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(path: &Path) -> bool {
    let Ok(metadata) = fs::symlink_metadata(path) else { return false };
    let age = metadata.modified().ok().and_then(|time| time.elapsed().ok());
    // An empty one may be so new that it is not locked yet.
    let was_locked = metadata.len() > 0 || age > Some(Duration::from_secs(60));
    metadata.is_file() && was_locked && File::open(path).is_ok_and(|file| file.try_lock().is_ok())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{MetadataExt, chown, symlink};

    use super::*;

    #[test]
    fn a_dangling_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let [link, real, circle] = ["link", "real", "circle"].map(|name| folder.path().join(name));
        symlink("real", &link).unwrap();
        write(&link, "text").unwrap();
        assert!(link.is_symlink() && fs::read_to_string(real).unwrap() == "text");
        symlink("circle", &circle).unwrap();
        assert!(write(&circle, "text").is_err() && circle.is_symlink());
    }

    #[test]
    fn only_a_failure_that_may_pass_is_tried_again() {
        for (errors, tries, outcome) in [([32, 5], 3, Ok(())), ([32, 2], 2, Err(2))] {
            let mut tried = 0;
            let attempt = || {
                tried += 1;
                errors.get(tried - 1).map_or(Ok(()), |&error| Err(error))
            };
            assert_eq!((patiently(attempt, |&error| error != 2), tried), (outcome, tries));
        }
    }

    #[test]
    fn the_owner_stays() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board");
        fs::write(&path, "old").unwrap();
        // This takes effect only for root.
        let _ = chown(&path, Some(1234), Some(5678));
        let owner = || fs::metadata(&path).map(|file| (file.uid(), file.gid())).unwrap();
        let before = owner();
        write(&path, "new").unwrap();
        assert_eq!(owner(), before);
    }

    #[test]
    fn what_a_killed_save_left_is_swept_but_not_a_save_in_progress() {
        let folder = tempfile::tempdir().unwrap();
        let paths = [".ladders-dead.tmp", ".ladders-live.tmp", "other.tmp"]
            .map(|name| folder.path().join(name));
        for path in &paths {
            fs::write(path, "half").unwrap();
        }
        let live = File::open(&paths[1]).unwrap();
        live.lock().unwrap();
        write(&folder.path().join("game"), "text").unwrap();
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }
}
