/* Loaded into an executable ahead of the C library. It skips sleeps and screen clearing, and
 * notes each use of chance or of a clock. terminal.py explains the notes. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "cosmetic.h"

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define MOST_NOTES 200

static void note(const char *text) {
    static int notes;
    static const char *last;
    if (text == last && text[0] == 'u') return; /* a search may call rand a million times */
    if (++notes > MOST_NOTES && text[0] != 'u') return;
    last = text;
    int file = syscall(SYS_openat, AT_FDCWD, getenv("TTT_NOTES"), O_WRONLY | O_APPEND);
    dprintf(file, "%s\n", text);
    close(file);
}

/* An interpreter reads the clock for reasons of its own. */
static void note_reading(const char *text) {
    if (getenv("TTT_WATCH_CLOCKS")) note(text);
}
static void note_clock(void) { note_reading("reads the clock"); }

static unsigned long seed(void) { return strtoul(getenv("TTT_SEED"), NULL, 10); }

__attribute__((constructor)) static void begin(void) {
    /* nsenter only starts the program, so that it has the shim says nothing. */
    if (!strcmp(program_invocation_short_name, "nsenter")) return;
    note("loaded");
    /* Opening the terminal makes it the program's own, so that /dev/tty works. */
    if (isatty(0)) close(open(ttyname(0), O_RDWR));
}

/* Defines a function that takes a note, and then runs for real. */
#define NOTED(type, name, parameters, arguments, noting) \
    type name parameters { \
        static type (*real) parameters; \
        if (!real) real = dlsym(RTLD_NEXT, #name); \
        noting; \
        return real arguments; \
    }
#define GENERATOR(type, name, parameters, arguments) \
    NOTED(type, name, parameters, arguments, note("uses C's " #name))
GENERATOR(int, rand, (void), ())
GENERATOR(long, random, (void), ())
GENERATOR(int, rand_r, (unsigned *state), (state))
GENERATOR(double, drand48, (void), ())
GENERATOR(long, lrand48, (void), ())
GENERATOR(long, mrand48, (void), ())
GENERATOR(unsigned, arc4random, (void), ())
GENERATOR(unsigned, arc4random_uniform, (unsigned limit), (limit))
GENERATOR(int, getentropy, (void *bytes, size_t size), (bytes, size))
GENERATOR(ssize_t, getrandom, (void *bytes, size_t size, unsigned flags), (bytes, size, flags))

void srand(unsigned value) { note("seeds"); REAL(srand)(value); }
void srandom(unsigned value) { note("seeds"); REAL(srandom)(value); }
void srand48(long value) { note("seeds"); REAL(srand48)(value); }

/* std::random_device. TTT_SEED picks its numbers, so that a game can be played again. */
unsigned _ZNSt13random_device9_M_getvalEv(void *device) {
    static unsigned long long count;
    unsigned long long mixed = (seed() * 1000003 + ++count) * 0x9E3779B97F4A7C15ULL;
    note("reads std::random_device");
    return ((mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9ULL) >> 32;
}

static void note_file(const char *path) {
    if (!strcmp(path, "/dev/urandom") || !strcmp(path, "/dev/random")) note("uses /dev/urandom");
}
#define OPENER(name) \
    int name(const char *path, int flags, ...) { \
        __builtin_va_list rest; \
        __builtin_va_start(rest, flags); \
        int mode = __builtin_va_arg(rest, int); \
        __builtin_va_end(rest); \
        note_file(path); \
        return syscall(SYS_openat, AT_FDCWD, path, flags, mode); \
    }
OPENER(open)
OPENER(open64)
FILE *fopen(const char *path, const char *mode) { note_file(path); return REAL(fopen)(path, mode); }
FILE *fopen64(const char *path, const char *mode) { return fopen(path, mode); }

/* TTT_SEED also picks the second at which the program starts, as that seeds most generators. */
time_t time(time_t *result) {
    static time_t first;
    time_t now = REAL(time)(NULL);
    static long calls;
    if (!first) first = now;
    now = 1700000000 + seed() + (++calls > 100 ? now - first : 0); /* a busy wait must still end */
    note_clock();
    return result ? (*result = now) : now;
}
NOTED(clock_t, clock, (void), (), note_clock())
NOTED(int, clock_gettime, (clockid_t id, struct timespec *now), (id, now), note_clock())
NOTED(clock_t, times, (void *used), (used), note_clock())
NOTED(int, ftime, (void *now), (now), note_clock())
NOTED(int, getrusage, (int who, void *used), (who, used), note_clock())
NOTED(int, timespec_get, (struct timespec *now, int base), (now, base), note_clock())
NOTED(pid_t, getpid, (void), (), note_reading("reads its process id"))
NOTED(pid_t, getppid, (void), (), note_reading("reads its process id"))
int gettimeofday(struct timeval *now, void *zone) {
    note_clock();
    return syscall(SYS_gettimeofday, now, zone);
}

/* Other threads keep their sleeps, as a runtime's own would spin without them. */
static int is_main_thread(void) { return syscall(SYS_gettid) == syscall(SYS_getpid); }
unsigned sleep(unsigned seconds) { return is_main_thread() ? 0 : REAL(sleep)(seconds); }
int usleep(useconds_t length) { return is_main_thread() ? 0 : REAL(usleep)(length); }
int nanosleep(const struct timespec *length, struct timespec *left) {
    return is_main_thread() ? 0 : REAL(nanosleep)(length, left);
}
int clock_nanosleep(clockid_t id, int flags, const struct timespec *end, struct timespec *left) {
    return is_main_thread() ? 0 : REAL(clock_nanosleep)(id, flags, end, left);
}
/* Python 2 sleeps by selecting on nothing. */
int select(int count, fd_set *reading, fd_set *writing, fd_set *errors, struct timeval *limit) {
    return !count && is_main_thread() ? 0 : REAL(select)(count, reading, writing, errors, limit);
}

int system(const char *command) {
    return command && is_cosmetic(command) ? 0 : REAL(system)(command);
}
