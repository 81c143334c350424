#!/usr/bin/env bash
# The table of large levels in docs/figures.md: processor time and memory at 1, 10 and 100 times a usual level. It needs GNU time.
# Usage: benches/scaling.sh PROGRAM
set -euo pipefail
game=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Writes a level and a Universal VTT map of so many times 32 by 32 cells, 200 wall segments, 10 units and 1,000 steps.
generate() {
    awk -v times="$1" 'BEGIN {
        srand(1); side = int(32 * sqrt(times)); level = times ".ron"; vtt = times ".uvtt"
        for (x = 0; x < side; x++) row = row "."
        print "(max_rounds: 3, map: [" >level
        for (y = 0; y < side; y++) print "\"" row "\"," >level
        print "], walls: [" >level
        printf "{\"resolution\": {\"map_origin\": {\"x\": 0, \"y\": 0}, \"map_size\": {\"x\": %d, \"y\": %d}, \"pixels_per_grid\": 70}, \"line_of_sight\": [", side, side >vtt
        for (n = 0; n < 200 * times; n++) {
            x = int(rand() * (side - 1)); y = int(rand() * side)
            printf "[(%d.0, %d.0), (%d.0, %d.0)],\n", x, y, x + 1, y >level
            printf "%s[{\"x\": %d, \"y\": %d}, {\"x\": %d, \"y\": %d}]", n ? "," : "", x, y, x + 1, y >vtt
        }
        print "]}" >vtt
        print "], units: [" >level
        for (n = 0; n < 10 * times; n++) {
            cell = int(n * side * side / (10 * times))
            printf "(id: \"u%d\", side: \"%s\", at: (%d, %d), like: \"guard\"),\n", n, n % 2 ? "red" : "blue", cell % side, cell / side >level
        }
        print "], script: [" >level
        for (n = 0; n < 1000 * times; n++) print (n % 50 ? "Expect(unit: \"u0\", hp: 16)," : "EndTurn,") >level
        print "])" >level
    }'
    sed 's/"guard"/"gaurd"/' "$1.ron" >"$1-faulty.ron"
}

# In the command, N stands for the size.
measure() {
    local status=$1 line="$2:"
    for times in 1 10 100; do
        local got=0
        env time -f '%U %S %M' -o cost "$game" ${2//N/$times} >output 2>&1 || got=$?
        [ "$got" = "$status" ] || { head output >&2; exit 1; }
        line+=$(tail -1 cost | awk '{printf "  %.2f s, %.0f MB", $1 + $2, $3 / 1024}')
    done
    echo "$line"
}

for times in 1 10 100; do generate "$times"; done
measure 0 "check N.ron"
measure 2 "check N-faulty.ron"
measure 0 "run N.ron"
measure 0 "import N.uvtt --out N-imported.ron"
measure 0 "measure N.ron --from 0,0 --to 30,30"
measure 0 "area N.ron --from 0,0 --at 2,2 --power blast --score 3 --out N.png"
measure 0 "sim N.ron --fights 1 --json"
