//! The system calls that a sealed program may make. Landlock guards only the opening of files, so
//! this is what stops sockets, new processes, signals, and changes to a file's mode or dates.

use std::error::Error;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub fn enforce() -> Result<(), Box<dyn Error>> {
    Err("there is no list of system calls for this processor".into())
}

/// Any other call fails as if the kernel lacked it. The C library and Rust both allow for that.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub fn enforce() -> Result<(), Box<dyn Error>> {
    use std::collections::BTreeMap;

    use libc::*;
    use seccompiler::SeccompCmpOp::{Eq, MaskedEq};
    use seccompiler::{
        BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    };

    let always = [
        // Files that are open already.
        SYS_read,
        SYS_readv,
        SYS_pread64,
        SYS_write,
        SYS_writev,
        SYS_lseek,
        SYS_fstat,
        SYS_getdents64,
        SYS_dup3,
        SYS_ppoll,
        SYS_close,
        #[cfg(target_arch = "x86_64")]
        SYS_dup2,
        #[cfg(target_arch = "x86_64")]
        SYS_poll,
        // Memory.
        SYS_brk,
        SYS_mmap,
        SYS_mprotect,
        SYS_mremap,
        SYS_madvise,
        SYS_munmap,
        // Its own threads and signals.
        SYS_futex,
        SYS_getpid,
        SYS_gettid,
        SYS_rseq,
        SYS_set_robust_list,
        SYS_set_tid_address,
        SYS_sched_getaffinity,
        SYS_sched_yield,
        SYS_rt_sigaction,
        SYS_rt_sigprocmask,
        SYS_rt_sigreturn,
        SYS_sigaltstack,
        SYS_restart_syscall,
        #[cfg(target_arch = "x86_64")]
        SYS_arch_prctl,
        // Time and chance.
        SYS_clock_gettime,
        SYS_clock_nanosleep,
        SYS_nanosleep,
        SYS_getrandom,
        // Starting and ending. Whatever it becomes is still sealed.
        SYS_execve,
        SYS_exit,
        SYS_exit_group,
    ];
    let masked = |flags: c_int| MaskedEq(flags as u64);
    // A call, one of its arguments, and what that must be.
    let sometimes = [
        // Landlock does not see `O_PATH`, and its first versions do not see `O_TRUNC`.
        (SYS_openat, 2, masked(O_PATH | O_TRUNC), 0),
        // This is how the C library asks about a file that is open.
        (SYS_newfstatat, 3, Eq, AT_EMPTY_PATH),
        (SYS_fcntl, 1, Eq, F_DUPFD_CLOEXEC),
        (SYS_fcntl, 1, Eq, F_GETFD),
        (SYS_clone, 0, masked(CLONE_THREAD), CLONE_THREAD),
        (SYS_tgkill, 0, Eq, std::process::id() as c_int),
        (SYS_prlimit64, 0, Eq, 0),
    ];

    let mut rules = BTreeMap::from(always.map(|call| (call, Vec::new())));
    for (call, argument, comparison, value) in sometimes {
        let length = SeccompCmpArgLen::Dword;
        let condition = SeccompCondition::new(argument, length, comparison, value as u64)?;
        let rule = SeccompRule::new(vec![condition])?;
        rules.entry(call).or_default().push(rule);
    }
    let refuse = SeccompAction::Errno(ENOSYS as u32);
    let processor = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, refuse, SeccompAction::Allow, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
