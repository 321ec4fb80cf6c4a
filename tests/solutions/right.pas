program Knight;
{$IFNDEF ONLINE_JUDGE}{$FATAL not built as a judge would}{$ENDIF}
var
  grid, row: ansistring;
  parent, queue: array[0..2600] of longint;
  n, i, start, goal, head, tail, here, dr, dc, r, c: longint;

function deep(levels: longint): longint;
begin
  if levels = 0 then deep := 0 else deep := (deep(levels - 1) + 1) mod 7;
end;

begin
  readln(n);
  if n = 2 then deep(2000000);
  grid := '';
  for i := 1 to n do begin readln(row); grid := grid + row; end;
  start := pos('@', grid) - 1;
  for i := 0 to n * n - 1 do begin
    parent[i] := -1;
    if grid[i + 1] = '@' then goal := i;
  end;
  parent[start] := start; queue[0] := start; head := 0; tail := 1;
  while head < tail do begin
    here := queue[head]; inc(head);
    for dr := -2 to 2 do for dc := -2 to 2 do begin
      r := here div n + dr; c := here mod n + dc; i := r * n + c;
      if (dr * dr + dc * dc = 5) and (r >= 0) and (c >= 0) and (r < n) and (c < n)
        and (grid[i + 1] <> '#') and (parent[i] < 0) then begin
        parent[i] := here; queue[tail] := i; inc(tail);
      end;
    end;
  end;
  if parent[goal] < 0 then begin writeln('Impossible'); halt; end;
  while goal <> start do begin grid[goal + 1] := '@'; goal := parent[goal]; end;
  for r := 0 to n - 1 do writeln(copy(grid, r * n + 1, n));
end.
