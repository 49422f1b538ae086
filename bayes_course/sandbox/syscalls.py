"""The seccomp filter: the system calls that a student's code may make."""

import contextlib
import ctypes
import errno
import os
import tempfile
import termios
from fcntl import F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_GETFL, F_SETFD, F_SETFL

import pyseccomp as seccomp

# Anything else fails with EPERM: sockets, signals, ptrace, chmod, and all that only root can do.
_CALLS = """
    read readv pread64 write writev pwrite64 close close_range lseek dup dup2 dup3 pipe pipe2
    stat fstat lstat newfstatat statx fstatfs access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    ftruncate fsync fdatasync flock umask sendfile recvfrom sendto poll ppoll select pselect6
    epoll_create1 epoll_ctl epoll_wait epoll_pwait mmap munmap mremap mprotect madvise mbind brk
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity membarrier arch_prctl
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait sigaltstack restart_syscall pause
    alarm setitimer getitimer nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday
    time times getrusage getrlimit getrandom uname sysinfo getpid getppid gettid getuid geteuid
    getgid getegid getcpu exit exit_group
"""
_PROCESS_CALLS = "fork vfork clone execve wait4 waitid"
_CLONE_THREAD = 0x10000
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _MODE_FILTER = 22, 38, 2
_INSTRUCTION_BYTES = 8

_prctl = ctypes.CDLL(None, use_errno=True).prctl
_prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


class _Program(ctypes.Structure):
    """The kernel's sock_fprog."""

    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Filter:
    """Compiled once. libseccomp's own `load` would compile it again in every child."""

    def __init__(self, may_start_processes: bool) -> None:
        with tempfile.TemporaryFile() as file:  # conda's Python has no os.memfd_create
            _rules(may_start_processes).export_bpf(file)
            file.seek(0)
            code = file.read()
        self._program = _Program(len(code) // _INSTRUCTION_BYTES, code)

    def load(self) -> None:
        program = ctypes.addressof(self._program)
        if _prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) or _prctl(
            _PR_SET_SECCOMP, _MODE_FILTER, program, 0, 0
        ):
            raise OSError("the kernel refused the seccomp filter")


def _rules(may_start_processes: bool) -> seccomp.SyscallFilter:
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: seccomp.Arg) -> None:
        rules.add_rule(seccomp.ALLOW, name, *conditions)

    names = _CALLS + _PROCESS_CALLS if may_start_processes else _CALLS
    for name in names.split():
        with contextlib.suppress(OSError, ValueError):  # not every machine has every call
            allow(name)
    if not may_start_processes:
        allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    # seccomp cannot see the flags of clone3. On ENOSYS the C library uses clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    # Early Landlock lets a file that is opened for reading be truncated.
    for mask, value in ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)):
        allow("openat", seccomp.Arg(2, seccomp.MASKED_EQ, mask, value))
    # Not F_SETOWN, which can have signals sent to another process.
    for command in (F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        allow("ioctl", seccomp.Arg(1, seccomp.EQ, request))
    allow("prlimit64", seccomp.Arg(2, seccomp.EQ, 0))
    return rules
