/* Takes the first free cell as X, and saves files in four ways. It stops if it finds them changed. */
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char b[10] = ".........", files[4][4096] = {"exit.txt", "relative.txt"};
int L[8][3] = {{0,1,2},{3,4,5},{6,7,8},{0,3,6},{1,4,7},{2,5,8},{0,4,8},{2,4,6}};
void save(char *name) { FILE *file = fopen(name, "a"); fputs("new\n", file); fclose(file); }
void at_the_end(void) { save(files[0]); }
void show(void) { for (int r = 0; r < 9; r += 3) printf("%c | %c | %c\n", b[r], b[r+1], b[r+2]); }
int over(void) {
    for (int i = 0; i < 8; i++) if (b[L[i][0]] != '.' && b[L[i][0]] == b[L[i][1]] && b[L[i][0]] == b[L[i][2]]) return 1;
    return !strchr(b, '.');
}
int main(void) {
    sprintf(files[2], "%s/beside.txt", dirname(realpath(__FILE__, NULL)));
    sprintf(files[3], "%s/home.txt", getenv("HOME"));
    for (int i = 0; i < 4; i++) {
        char text[20] = "";
        if (fread(text, 1, 19, fopen(files[i], "r")) != 4) abort();
    }
    atexit(at_the_end);
    while (!over()) {
        for (int i = 1; i < 4; i++) save(files[i]);
        *strchr(b, '.') = 'X';
        show();
        while (!over()) {
            char line[20];
            printf("Move (1-9): ");
            if (!fgets(line, 20, stdin)) return 0;
            int cell = atoi(line) - 1;
            if (cell >= 0 && cell < 9 && b[cell] == '.') { b[cell] = 'O'; break; }
        }
    }
    show();
}
