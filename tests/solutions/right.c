#include <stdio.h>
#ifndef ONLINE_JUDGE
#error not built as a judge would
#endif

char grid[2600];
int parent[2600], queue[2600];

/* Takes about 100 MB of stack. */
int deep(int levels) {
    volatile char frame[1000];
    frame[0] = 0;
    return levels ? deep(levels - 1) + frame[0] : 0;
}

int main(void) {
    int n, ends[2], found = 0, head = 0, tail = 0;
    if (scanf("%d", &n) != 1 || (n == 2 && deep(100000))) return 1;
    for (int i = 0; i < n * n; i++) {
        if (scanf(" %c", grid + i) == 1 && grid[i] == '@') ends[found++] = i;
        parent[i] = -1;
    }
    queue[tail++] = parent[ends[0]] = ends[0];
    while (head < tail) {
        int at = queue[head++];
        for (int dr = -2; dr <= 2; dr++)
            for (int dc = -2; dc <= 2; dc++) {
                int r = at / n + dr, c = at % n + dc, to = r * n + c;
                if (dr * dr + dc * dc != 5 || r < 0 || c < 0 || r >= n || c >= n) continue;
                if (grid[to] != '#' && parent[to] < 0) parent[to] = at, queue[tail++] = to;
            }
    }
    if (parent[ends[1]] < 0) return puts("Impossible") < 0;
    for (int at = ends[1]; at != ends[0]; at = parent[at]) grid[at] = '@';
    for (int r = 0; r < n; r++) printf("%.*s\n", n, grid + r * n);
    return 0;
}
