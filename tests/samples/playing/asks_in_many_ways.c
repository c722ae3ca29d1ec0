/* Each number that is typed tries one thing that a C program may do. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define BETWEEN(low, high) ((low) + rand() % ((high) - (low) + 1))
#define ONE_TO(n) (rand() % (n) + 1)

int roll(int n) { return rand() % n; }
int deep(int n) { volatile char pad[1000]; pad[0] = n; return deep(n + 1) + pad[0]; }
void seed_by_a_variable(void) { time_t t; srand((unsigned) time(&t)); }
void seed_in_two_steps(void) { time_t t = time(NULL); unsigned seed = t * 3; srand(seed); }
void seed_and_decide(void) { time_t t = time(NULL); srand(t); printf("%d", t > 0); }

int main(int argc, char **argv) {
    struct { int size[2]; } box = {{3, 4}}, *moves = &box;
    char line[20];
    int n;
    printf("%d \"arguments\"\t\xc3\xa9", argc);
    while (scanf("%d", &n) == 1 && getchar()) switch (n) {
        case 1: printf("%s", fgets(line, sizeof line, stdin)); break;
        case 2: write(1, line, read(0, line, sizeof line)); fputs("error", stderr); break;
        case 3: sleep(1000); usleep(999999); system("@cls||clear"); break;
        case 4: printf("last words"); *(volatile int *)0 = 1;
        case 5: abort();
        case 6: deep(0);
        case 7: for (;;) puts("flood flood flood flood flood flood flood flood flood flood");
        case 8: for (volatile int spin = 1; spin;) {}
        case 9: printf("bye"); exit(3);
        case 10: srand(time(NULL)); break;
        case 11: srand(time(0) ^ getpid()); break;
        case 12: seed_by_a_variable(); break;
        case 13: seed_in_two_steps(); break;
        case 14: srand(42); break;
        case 15: seed_and_decide(); break;
        case 20: printf("%d", BETWEEN(2, 5)); break;
        case 21: printf("%d", ONE_TO(9)); break;
        case 22: n = roll(3); printf("%d", n + (int)(rand()) % (int) moves->size[1] * 2); break;
        case 23: n = 5; printf("%d", rand() % n--); printf(" %d", n); break;
        case 24: while (rand() % 9 != 8) {} break;
        case 30: printf("%d", rand()); break;
        case 31: printf("%d", 2 * (rand() / 2) % 9); break;
        case 32: printf("%d", (char)rand() % 9); break;
        case 33: printf("%ld", (long)time(0)); break;
        case 34: printf("%d", clock() >= 0); break;
        case 35: printf("%d", getpid() > 0); break;
        case 36: system("exit"); break;
        case 40: { FILE *log = fopen("log", "a"); fputs("x", log); printf("%ld", ftell(log)); fclose(log); break; }
        case 41: fopen("log", "a"); break;
    }
}
