/* Linked in the place of scanf, this plays every game: it forks at each choice but the last.
 * It knows that the keys are 1 to 9, and reads the program's variable `b`. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char b[];

int __wrap___isoc99_scanf(const char *format, int *key) {
    int last = 8;
    while (b[last] != ' ') last--;
    for (*key = 1; *key <= last; ++*key) {
        if (b[*key - 1] != ' ') continue;
        if (fork() == 0) return 1;
        wait(NULL);
    }
    return 1;
}

__attribute__((destructor)) static void count_the_game(void) { write(2, ".", 1); }
