//! Landlock, with which a process limits the files that it and its children can open. The numbers
//! and the structs are those of the kernel's `linux/landlock.h`.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::ptr;

use libc::{c_long, syscall};

/// To read a file, and to run it.
pub const READ: u64 = 1 << 0 | 1 << 2;
pub const WRITE: u64 = 1 << 1;
pub const LIST: u64 = 1 << 3;
pub const ALL: u64 = u64::MAX;
/// To move a file from one folder to another.
const MOVE: u64 = 1 << 13;

const ASK_FOR_VERSION: c_long = 1;
const RULE_PATH_BENEATH: c_long = 1;
const NO_FLAGS: c_long = 0;

#[repr(C, packed)]
struct PathBeneath {
    allowed_access: u64,
    parent_fd: i32,
}

/// Forbids whatever it has not been told to allow.
pub struct Ruleset {
    fd: OwnedFd,
    /// The rights that this kernel knows.
    known: u64,
}

impl Ruleset {
    pub fn new() -> io::Result<Ruleset> {
        let create = libc::SYS_landlock_create_ruleset;
        // SAFETY: with this flag, the kernel reads no memory.
        let version =
            check(unsafe { syscall(create, ptr::null::<u64>(), 0_usize, ASK_FOR_VERSION) })
                .map_err(|why| io::Error::other(format!("this kernel has no Landlock: {why}")))?;
        let known: u64 = match version {
            1 => (1 << 13) - 1,
            2 => (1 << 14) - 1,
            _ => (1 << 15) - 1,
        };
        // SAFETY: the kernel reads the 8 bytes of `known`, and returns a descriptor that is ours.
        let fd = unsafe {
            let fd = check(syscall(
                create,
                &raw const known,
                size_of::<u64>(),
                NO_FLAGS,
            ))?;
            OwnedFd::from_raw_fd(fd as i32)
        };
        Ok(Ruleset { fd, known })
    }

    pub fn can_allow_moves(&self) -> bool {
        self.known & MOVE != 0
    }

    /// Gives rights to a file, or to all that is in a folder. A path that is not there is skipped.
    pub fn allow(&self, path: impl AsRef<Path>, rights: u64) -> io::Result<()> {
        let mut options = File::options();
        let file = match options.read(true).custom_flags(libc::O_PATH).open(path) {
            Err(why) if why.kind() == ErrorKind::NotFound => return Ok(()),
            file => file?,
        };
        let rule = PathBeneath {
            allowed_access: rights & self.known,
            parent_fd: file.as_raw_fd(),
        };
        let add = libc::SYS_landlock_add_rule;
        let fd = c_long::from(self.fd.as_raw_fd());
        // SAFETY: the kernel reads `rule`, and both descriptors are open.
        check(unsafe { syscall(add, fd, RULE_PATH_BENEATH, &raw const rule, NO_FLAGS) }).map(drop)
    }

    /// Nothing can undo this.
    pub fn enforce(self) -> io::Result<()> {
        let fd = c_long::from(self.fd.as_raw_fd());
        let on: c_long = 1;
        // SAFETY: both calls take only numbers.
        unsafe {
            let option = libc::PR_SET_NO_NEW_PRIVS;
            check(libc::prctl(option, on, NO_FLAGS, NO_FLAGS, NO_FLAGS).into())?;
            check(syscall(libc::SYS_landlock_restrict_self, fd, NO_FLAGS)).map(drop)
        }
    }
}

fn check(result: c_long) -> io::Result<c_long> {
    if result < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(result)
}
