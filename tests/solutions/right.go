package main

import (
	"bytes"
	"fmt"
)

func main() {
	var n int
	var grid []byte
	fmt.Scan(&n)
	for row := ""; len(grid) < n*n; grid = append(grid, row...) {
		fmt.Scan(&row)
	}
	start, goal := bytes.IndexByte(grid, '@'), bytes.LastIndexByte(grid, '@')
	parent := map[int]int{start: start}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for move := 0; move < 25; move++ {
			dr, dc := move/5-2, move%5-2
			r, c := queue[0]/n+dr, queue[0]%n+dc
			if dr*dr+dc*dc != 5 || r < 0 || c < 0 || r >= n || c >= n {
				continue
			}
			if _, seen := parent[r*n+c]; !seen && grid[r*n+c] != '#' {
				parent[r*n+c] = queue[0]
				queue = append(queue, r*n+c)
			}
		}
	}
	if _, seen := parent[goal]; !seen {
		fmt.Println("Impossible")
		return
	}
	for at := goal; at != start; at = parent[at] {
		grid[at] = '@'
	}
	for r := 0; r < n; r++ {
		fmt.Println(string(grid[r*n : r*n+n]))
	}
}
