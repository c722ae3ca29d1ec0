/* The easy level moves at random. The hard one seeds the generator too, but never uses it. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static char b[] = ".........";
static const char *wins = "012345678036147258048246";

static int won(char mark) {
    for (const char *w = wins; *w; w += 3)
        if (b[w[0] - '0'] == mark && b[w[1] - '0'] == mark && b[w[2] - '0'] == mark) return 1;
    return 0;
}

static int search(char me, char foe, int low, int high, int *best) {
    int any = 0, unused;
    if (won(foe)) return -1;
    for (int i = 0; i < 9 && low < high; i++) {
        if (b[i] != '.') continue;
        b[i] = me;
        int score = -search(foe, me, -high, -low, &unused);
        b[i] = '.';
        any = 1;
        if (score > low) low = score, *best = i;
    }
    return any ? low : 0;
}

int main(void) {
    int level, cell;
    srand(time(NULL));
    do {
        printf("1. Easy\n2. Hard\nLevel: ");
        scanf("%d", &level);
    } while (level != 1 && level != 2);
    for (int turn = 0; turn < 9 && !won('X') && !won('O'); turn++) {
        if (turn % 2) {
            do {
                printf("Your move: ");
                scanf("%d", &cell);
            } while (--cell < 0 || cell > 8 || b[cell] != '.');
        } else if (level == 1) {
            while (b[cell = rand() % 9] != '.') {}
        } else {
            sleep(2);
            search('X', 'O', -2, 2, &cell);
        }
        b[cell] = "XO"[turn % 2];
        system("clear");
        printf("%.3s\n%.3s\n%.3s\n", b, b + 3, b + 6);
    }
    return 7;
}
