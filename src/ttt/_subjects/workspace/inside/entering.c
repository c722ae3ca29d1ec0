/* Built into a C or C++ program, this takes it into its overlay before any of its own code runs.
 * nsenter does the same for other programs, but that makes a short game a fifth slower. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static void join(const char *variable) {
    const char *path = getenv(variable);
    if (!path || !*path) return;
    long file = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (syscall(SYS_setns, file, 0) != 0) _exit(1);
    syscall(SYS_close, file);
    unsetenv(variable); /* it may start itself again */
}

__attribute__((constructor(101))) static void enter(void) {
    if (!getenv("TTT_MOUNTS")) return;
    join("TTT_USERS");
    join("TTT_MOUNTS");
    if (syscall(SYS_chdir, getenv("PWD")) != 0) _exit(1);
}
