#include <strings.h>

/* Whether a command only changes how the console looks, or lets time pass. */
static int is_cosmetic(const char *command) {
    static const char *starts[] = {"clear", "cls",  "cmd /c cls", "color", "title", "mode", "chcp",
                                   "reset", "stty", "/bin/stty",  "tput",  "pause", "sleep"};
    command += strspn(command, "@ ");
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (!strncasecmp(command, starts[i], strlen(starts[i]))) return 1;
    return !*command;
}
