use std::collections::{HashMap, VecDeque};

#[cfg(ONLINE_JUDGE)]
fn main() {
    let lines: Vec<String> = std::io::stdin().lines().map(Result::unwrap).collect();
    let (n, text) = (lines.len() as i32 - 1, lines[1..].concat());
    let (start, goal) = (text.find('@').unwrap(), text.rfind('@').unwrap());
    let mut grid = text.into_bytes();
    let mut parent = HashMap::from([(start, start)]);
    let mut queue = VecDeque::from([start]);
    while let Some(at) = queue.pop_front() {
        for (dr, dc) in [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)] {
            let (r, c) = (at as i32 / n + dr, at as i32 % n + dc);
            let to = (r * n + c) as usize;
            if r.min(c) >= 0 && r.max(c) < n && grid[to] != b'#' && !parent.contains_key(&to) {
                parent.insert(to, at);
                queue.push_back(to);
            }
        }
    }
    if !parent.contains_key(&goal) {
        return println!("Impossible");
    }
    let mut at = goal;
    while at != start {
        grid[at] = b'@';
        at = parent[&at];
    }
    for row in grid.chunks(n as usize) {
        println!("{}", String::from_utf8_lossy(row));
    }
}
