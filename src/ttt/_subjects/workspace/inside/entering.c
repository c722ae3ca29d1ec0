/* Part of the host of a C or C++ program. It does what entering.py does for Python. */
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char copy[PATH_MAX]; /* the root of the one that this process is in */

/* Reads one string of an entrance's JSON. It fails on any with an escape in it. */
static int read_field(const char *entrance, const char *key, char *value) {
    char start[32];
    sprintf(start, "\"%s\": \"", key);
    const char *found = strstr(entrance, start) + strlen(start);
    int length = strcspn(found, "\"\\");
    snprintf(value, PATH_MAX, "%.*s", length, found);
    return found[length] == '"';
}

static int join(const char *namespace) {
#ifdef __linux__
    if (!namespace || !*namespace) return 1;
    int file = openat(AT_FDCWD, namespace, O_RDONLY);
    return setns(file, 0) == 0 && close(file) == 0;
#else
    return 1;
#endif
}

/* In a copy, the process is started in the right place already. */
static void enter_workspace(void) {
    if (!getenv("TTT_MOUNTS")) {
        read_field(getenv("TTT_WORKSPACE"), "copy", copy);
        return;
    }
    if (!join(getenv("TTT_USERS")) || !join(getenv("TTT_MOUNTS"))) _exit(1);
    if (chdir(getenv("PWD")) != 0) _exit(1);
}

/* A full path that the program has kept would still lead to its parent's copy. */
static int can_move_on(void) { return !*copy || !*getenv("TTT_ASKS_FOR_PATHS"); }

/* For a fork. Tells whether it got there. */
static int move_on(const char *entrance) {
    char folder[PATH_MAX], mounts[PATH_MAX];
    size_t root = strlen(copy);
    if (!getcwd(folder, sizeof folder) || strncmp(folder, copy, root) != 0) return 0;
    if (!root) return read_field(entrance, "mounts", mounts) && join(mounts) && !chdir(folder);
    return read_field(entrance, "copy", copy) && !chdir(copy) && !chdir(folder + root + 1);
}
