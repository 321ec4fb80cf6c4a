package school.task;

import java.util.*;

class Helper {
    static int deep(int levels) {
        return levels == 0 ? 0 : deep(levels - 1) + 1;
    }
}

// Not "public class right".
public class Knight {
    public static void main(String[] args) {
        if (System.getProperty("ONLINE_JUDGE") == null) System.exit(1);
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        if (n == 2) Helper.deep(1000000);
        StringBuilder grid = new StringBuilder();
        while (in.hasNext()) grid.append(in.next());
        int start = grid.indexOf("@"), goal = grid.lastIndexOf("@");
        Map<Integer, Integer> parent = new HashMap<>(Collections.singletonMap(start, start));
        for (Deque<Integer> queue = new ArrayDeque<>(parent.keySet()); !queue.isEmpty(); ) {
            int at = queue.poll();
            for (int dr = -2; dr <= 2; dr++)
                for (int dc = -2; dc <= 2; dc++) {
                    int r = at / n + dr, c = at % n + dc, to = r * n + c;
                    if (dr * dr + dc * dc != 5 || r < 0 || c < 0 || r >= n || c >= n) continue;
                    if (grid.charAt(to) != '#' && parent.putIfAbsent(to, at) == null) queue.add(to);
                }
        }
        if (!parent.containsKey(goal)) {
            System.out.println("Impossible");
            return;
        }
        for (int at = goal; at != start; at = parent.get(at)) grid.setCharAt(at, '@');
        for (int r = 0; r < n; r++) System.out.println(grid.substring(r * n, r * n + n));
    }
}
