#!/usr/bin/env bash
# The simulator's figures in docs/figures.md. It needs valgrind and GNU time, and a quiet machine.
# Usage: benches/simulator.sh PROGRAM [instructions] [sizes] [threads] [strength]
set -euo pipefail
game=$(realpath "$1")
shift
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

field() { grep -o "\"$1\": *[0-9]*" "$2" | head -1 | grep -o '[0-9]*$'; }

# The difference between two runs leaves out starting up.
instructions_a_turn() {
    local level=$1 few=$2 many=$3
    for fights in "$few" "$many"; do
        valgrind --quiet --tool=callgrind --callgrind-out-file="$work/$fights" \
            "$game" sim "$level" --fights "$fights" --threads 1 --json >"$work/$fights.json"
    done
    local spent=$(($(awk '/^totals:/ {print $2}' "$work/$many") - $(awk '/^totals:/ {print $2}' "$work/$few")))
    echo "$level: $((spent / ($(field turns "$work/$many.json") - $(field turns "$work/$few.json")))) instructions a turn"
}

instructions() {
    instructions_a_turn bench.ron 200 600
}

# Prints a square field of so many cells a side, with a wall and a low obstacle in every fifty, and so many units at its two ends.
open_field() {
    awk -v side="$1" -v units="$2" 'BEGIN {
        srand(1); split("guard marksman bruiser pyro telek telepath", kinds); print "(map: ["
        for (y = 0; y < side; y++) {
            row = ""
            for (x = 0; x < side; x++) { die = rand(); row = row (x < 4 || x >= side - 4 || die > 0.04 ? "." : die > 0.02 ? "o" : "#") }
            print "\"" row "\","
        }
        print "], units: ["
        for (n = 0; n < units; n++) {
            pair = int(n / 2); x = n % 2 ? side - 1 - pair % 4 : pair % 4
            printf "(id: \"u%d\", side: \"%s\", at: (%d, %d), like: \"%s\"),\n", n, n % 2 ? "red" : "blue", x, side / 4 + pair * side / units, kinds[pair % 6 + 1]
        }
        print "])"
    }'
}

# Prints the seconds of processor time and the megabytes that a command takes.
cost_of() {
    env time -f '%U %S %M' -o "$work/cost" "$game" "$@" >"$work/out.json"
    awk '{print $1 + $2, $3 / 1024}' "$work/cost"
}

# FIELD may name another program that prints such levels.
sizes() {
    local seconds megabytes turn
    read -r seconds megabytes < <(cost_of sim bench.ron --fights 5000 --threads 1 --json)
    turn=$(awk "BEGIN {print $seconds * 1e6 / $(field turns "$work/out.json")}")
    printf 'bench.ron: %.1f microseconds a turn, %.0f MB\n' "$turn" "$megabytes"
    for size in "100 8 500" "256 60 20"; do
        read -r side units fights <<<"$size"
        "${FIELD:-open_field}" "$side" "$units" >"$work/field.ron"
        read -r seconds megabytes < <(cost_of sim "$work/field.ron" --fights "$fights" --threads 1 --json)
        awk "BEGIN {printf \"$side cells a side, $units units: a turn takes %.1f bench turns, %.0f MB\n\", $seconds * 1e6 / $(field turns "$work/out.json") / $turn, $megabytes}"
    done
    "${FIELD:-open_field}" 100 80 >"$work/field.ron"
    read -r seconds megabytes < <(cost_of area "$work/field.ron" --from 50,50 --cone "60 yd" --best --json)
    awk "BEGIN {printf \"The best aim of a 60 yd cone among 80 units: %.0f bench turns, %.0f MB\n\", $seconds * 1e6 / $turn, $megabytes}"
}

threads() {
    for threads in 1 2; do
        env time -f "$threads threads, 20,000 fights: %e s, %M kB" "$game" sim bench.ron --fights 20000 --threads "$threads" --json >"$work/$threads.json"
    done
    cmp "$work/1.json" "$work/2.json"
}

strength() {
    for options in "4000" "1000 --ai red=random" "1000 --ai blue=random" "50 --ai blue=deep"; do
        env time -f "%U s of processor time" "$game" sim bench.ron --fights $options | sed -n 4,6p
    done
}

for part in ${*:-instructions sizes threads strength}; do "$part"; done
