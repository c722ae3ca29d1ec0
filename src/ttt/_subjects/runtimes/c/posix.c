/* The host on Linux and macOS: its console, its crashes, and forking as python/line.py says. */
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <termios.h>

#include "../../workspace/inside/entering.c"

#define FIRST_OF_OURS 64 /* the host keeps its descriptors above the program's */
#define WEAK __attribute__((weak)) /* the program may have a function of that name itself */

static int forks_socket = -1;

WEAK ssize_t read(int file, void *buffer, size_t size) {
    return file == 0 ? read_keyboard(buffer, size) : readv(file, &(struct iovec){buffer, size}, 1);
}
WEAK ssize_t write(int file, const void *text, size_t size) {
    if (file == 1 || file == 2) return write_screen(text, size);
    return writev(file, &(struct iovec){(void *)text, size}, 1);
}

static struct termios terminal = {.c_lflag = ICANON | ECHO};
WEAK int isatty(int file) { return file <= 2; }
WEAK int tcgetattr(int file, struct termios *settings) {
    *settings = terminal;
    return 0;
}
WEAK int tcsetattr(int file, int when, const struct termios *settings) {
    terminal = *settings;
    reads_single_keys = !(terminal.c_lflag & ICANON);
    return 0;
}

#ifdef __APPLE__
static int read_stream(void *_, char *buffer, int size) { return read_keyboard(buffer, size); }
static int write_stream(void *_, const char *text, int size) { return write_screen(text, size); }
__attribute__((constructor(101))) static void take_the_streams(void) {
    stdin->_read = read_stream;
    stdout->_write = stderr->_write = write_stream;
}
#else
static ssize_t read_stream(void *_, char *buffer, size_t size) {
    return read_keyboard(buffer, size);
}
static ssize_t write_stream(void *_, const char *text, size_t size) {
    return write_screen(text, size);
}
static void take_the_streams(void) {
    FILE **streams[] = {&stdin, &stdout, &stderr};
    for (int number = 0; number < 3; number++) {
        cookie_io_functions_t functions = {read_stream, write_stream};
        *streams[number] = fopencookie(NULL, number ? "w" : "r", functions);
        (*streams[number])->_fileno = number;
    }
}
/* This runs even before C++'s library starts, which ties cin to stdin. */
__attribute__((section(".preinit_array"), used)) static void (*first)(void) = take_the_streams;
#endif

/* Its forks may outlive its own game. It waits for them, so as to leave no orphan. */
static void leave(void) {
    fflush(replies);
    close(fileno(requests));
    close(fileno(replies));
    while (waitpid(-1, NULL, 0) > 0) {}
    _exit(0);
}

/* A fork would share them with its parent. */
static int has_open_files(void) {
    struct pollfd files[FIRST_OF_OURS];
    for (int i = 0; i < FIRST_OF_OURS; i++) files[i] = (struct pollfd){i, POLLIN};
    poll(files, FIRST_OF_OURS, 0);
    for (int i = 3; i < FIRST_OF_OURS; i++)
        if (files[i].revents != POLLNVAL) return 1;
    return 0;
}

static void hand_over(int channel) {
    char pid[16];
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof channel)];
    } control = {{CMSG_LEN(sizeof channel), SOL_SOCKET, SCM_RIGHTS}};
    memcpy(CMSG_DATA(&control.header), &channel, sizeof channel);
    struct iovec text = {pid, sprintf(pid, "%d", getpid())};
    struct msghdr message = {NULL, 0, &text, 1, &control, sizeof control.space};
    sendmsg(forks_socket, &message, 0);
}

static void refuse_to_fork(void) { writev(forks_socket, &(struct iovec){"0", 1}, 1); }

static void fork_into(const char *entrance) {
    while (waitpid(-1, NULL, WNOHANG) > 0) {}
    pid_t pid = can_move_on() && !has_open_files() ? fork() : -1;
    if (pid < 0) refuse_to_fork();
    if (pid != 0) return;
    int ends[2];
    if (!move_on(entrance) || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        refuse_to_fork();
        _exit(0);
    }
    hand_over(ends[1]);
    dup2(ends[0], fileno(requests));
    dup2(ends[0], fileno(replies));
    close(ends[0]);
    close(ends[1]);
}

static void on_signal(int number) {
    char cause[32];
    sprintf(cause, "was stopped by signal %d", number);
    crash(cause);
}

static void catch_crashes(void) {
    static char stack[1 << 18]; /* the program may have used up its own */
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};
    int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, NULL);
}

static int moved_up(const char *descriptor) {
    int moved = fcntl(atoi(descriptor), F_DUPFD_CLOEXEC, FIRST_OF_OURS);
    close(atoi(descriptor));
    return moved;
}

__attribute__((constructor(102))) static void start(int count, char **arguments) {
    enter_workspace();
    FILE *its_requests = fdopen(moved_up(arguments[count - 2]), "r");
    FILE *its_replies = fdopen(moved_up(arguments[count - 1]), "w");
    arguments[count - 2] = NULL;
    if (getenv("TTT_FORKS")) forks_socket = moved_up(getenv("TTT_FORKS"));
    int nowhere = openat(AT_FDCWD, "/dev/null", O_WRONLY); /* nobody reads the real output */
    dup2(nowhere, 1);
    dup2(nowhere, 2);
    close(nowhere);
    catch_crashes();
    begin(its_requests, its_replies);
}
