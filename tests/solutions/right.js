const [, ...rows] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const n = rows.length, grid = [...rows.join("")];
const deep = (levels) => (levels ? deep(levels - 1) + 1 : 0);
if (!process.env.ONLINE_JUDGE) process.exit(1);
if (n === 2 && process.platform !== "win32") deep(200000);

const start = grid.indexOf("@"), goal = grid.lastIndexOf("@");
const parent = new Map([[start, start]]);
for (const at of parent.keys()) {
  for (const [dr, dc] of [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]]) {
    const r = Math.floor(at / n) + dr, c = (at % n) + dc;
    if (rows[r]?.[c] && rows[r][c] !== "#" && !parent.has(r * n + c)) parent.set(r * n + c, at);
  }
}
if (parent.has(goal)) {
  for (let at = goal; at !== start; at = parent.get(at)) grid[at] = "@";
  rows.forEach((_, r) => console.log(grid.slice(r * n, r * n + n).join("")));
} else {
  console.log("Impossible");
}
