/* The host of a console game in C or C++, which is linked into it. It starts before main, and
 * speaks as console_messages.py says. The other files are included, so that one compile does. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "cosmetic.h"
#include "ttt_prelude.h"

#define MOST_OUTPUT (1 << 20)
#define MOST_OUTPUT_IN_AN_ERROR 1500

static FILE *requests, *replies;
static char request[1 << 16], printed[MOST_OUTPUT];
static char *unread = ""; /* of the line that was typed */
static size_t printed_length;
static int reads_single_keys;
static __thread int is_main_thread;

/* Each system has its own. */
static void leave(void) __attribute__((noreturn));
static void fork_into(const char *entrance);

#include "chance.c"

static void send_output(size_t start) {
    for (size_t i = start; i < printed_length; i++) {
        unsigned char byte = printed[i];
        if (byte == '\n') fputs("\\n", replies);
        else if (byte < ' ' || byte == '"' || byte == '\\') fprintf(replies, "\\u%04x", byte);
        else putc(byte, replies);
    }
}

static void report(const char *state, const char *cause_of_crash) {
    fflush(stdout);
    fflush(stderr);
    fprintf(replies, "{\"state\": \"%s\", \"printed\": \"", state);
    send_output(0);
    if (cause_of_crash) {
        size_t most = MOST_OUTPUT_IN_AN_ERROR;
        fputs("\", \"error\": \"", replies);
        send_output(printed_length > most ? printed_length - most : 0);
        fprintf(replies, "%sIts process %s.", printed_length ? "\\n" : "", cause_of_crash);
    }
    fputs("\", ", replies);
    send_rolls();
    fputs("}\n", replies);
    fflush(replies);
    printed_length = 0;
}

/* Returns the request's text, with its newline. */
static char *begin_turn(void) {
    while (fgets(request, sizeof request, requests)) {
        if (!strncmp(request, "fork ", 5)) {
            fork_into(request + 5);
            continue;
        }
        char *its_script = strchr(request, '\t') + 1, *text = strchr(its_script, '\t');
        *text = '\0';
        begin_rolls(its_script);
        return text + 1;
    }
    leave();
}

static size_t read_keyboard(char *buffer, size_t size) {
    if (!*unread) {
        report("waiting", NULL);
        unread = begin_turn();
        if (reads_single_keys && strlen(unread) == 2) unread[1] = '\0'; /* nobody presses Enter */
    }
    if (size > strlen(unread)) size = strlen(unread);
    memcpy(buffer, unread, size);
    unread += size;
    return size;
}

static size_t write_screen(const char *text, size_t size) {
    if (size > MOST_OUTPUT - printed_length) {
        fputs("{\"state\": \"flooded\"}\n", replies);
        leave();
    }
    memcpy(printed + printed_length, text, size);
    printed_length += size;
    return size;
}

/* In C, any exit status may mean that all went well. */
void ttt_host_end(void) {
    fflush(NULL);
    report("ended", NULL);
    leave();
}

static void crash(const char *cause) {
    report("crashed", cause);
    leave();
}

int ttt_host_getch(void) {
    char key;
    reads_single_keys = 1;
    read_keyboard(&key, 1);
    reads_single_keys = 0;
    return key == '\n' ? '\r' : key;
}

/* Another thread, such as a spinner's, would print without end if it never slept. */
int ttt_host_sleep(void) { return is_main_thread ? 0 : usleep(2000); }

int ttt_host_system(const char *command) {
    if (!command) return 1;
    if (is_cosmetic(command)) return 0;
    ttt_host_use("another process");
    return system(command);
}

static void begin(FILE *its_requests, FILE *its_replies) {
    requests = its_requests;
    replies = its_replies;
    is_main_thread = 1;
    most_branches = atoll(getenv("TTT_MOST_BRANCHES"));
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    setvbuf(stderr, NULL, _IONBF, 0);
    atexit(ttt_host_end); /* the first to be named is the last to run */
    begin_turn();
}

#ifdef _WIN32
#include "windows.c"
#else
#include "posix.c"
#endif
