#if !ONLINE_JUDGE
#error not built as a judge would
#endif
using System;
using System.Collections.Generic;

class Knight {
    static int Deep(int levels) { return levels == 0 ? 0 : (Deep(levels - 1) + 1) % 7; }

    static void Main() {
        int n = int.Parse(Console.ReadLine());
        if (n == 2) Deep(1000000);
        char[] grid = Console.In.ReadToEnd().Replace("\n", "").ToCharArray();
        int start = Array.IndexOf(grid, '@'), goal = Array.LastIndexOf(grid, '@');
        var parent = new Dictionary<int, int> { { start, start } };
        for (var queue = new Queue<int>(parent.Keys); queue.Count > 0; ) {
            int at = queue.Dequeue();
            for (int dr = -2; dr <= 2; dr++)
                for (int dc = -2; dc <= 2; dc++) {
                    int r = at / n + dr, c = at % n + dc, to = r * n + c;
                    if (dr * dr + dc * dc != 5 || r < 0 || c < 0 || r >= n || c >= n) continue;
                    if (grid[to] != '#' && !parent.ContainsKey(to)) { parent[to] = at; queue.Enqueue(to); }
                }
        }
        if (!parent.ContainsKey(goal)) { Console.WriteLine("Impossible"); return; }
        for (int at = goal; at != start; at = parent[at]) grid[at] = '@';
        for (int r = 0; r < n; r++) Console.WriteLine(new string(grid, r * n, n));
    }
}
