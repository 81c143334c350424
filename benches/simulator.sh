#!/usr/bin/env bash
# The figures of docs/simulator.md. It needs valgrind and GNU time, and a quiet machine.
# Usage: benches/simulator.sh PROGRAM [cost] [threads] [strength] [disciplines]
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

cost() {
    instructions_a_turn bench.ron 200 600
    for level in bench.ron tenfold.ron; do
        for fights in 200 600; do
            env time -f %U -o "$work/$fights" "$game" sim "$level" --fights "$fights" --threads 1 --json >"$work/$fights.json"
        done
        local turns=$(($(field turns "$work/600.json") - $(field turns "$work/200.json")))
        cat "$work/200" "$work/600" | xargs | awk -v level="$level" -v turns="$turns" '{printf "%s: %.0f microseconds a turn\n", level, ($2 - $1) * 1e6 / turns}'
    done
}

threads() {
    for threads in 1 2; do
        env time -f "$threads threads, 20,000 fights: %e s, %M kB" "$game" sim bench.ron --fights 20000 --threads "$threads" --json >"$work/$threads.json"
    done
    cmp "$work/1.json" "$work/2.json"
}

strength() {
    for options in "4000" "1000 --ai red=random" "1000 --ai blue=random" "100 --ai blue=deep" "100 --ai red=deep"; do
        env time -f "%U s of processor time" "$game" sim bench.ron --fights $options | sed -n 4,6p
    done
}

disciplines() {
    for level in disciplines/*.ron; do
        "$game" sim "$level" --fights 400
    done
}

for part in ${*:-cost threads strength disciplines}; do "$part"; done
