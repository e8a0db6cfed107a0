#!/bin/sh
# Plays games between fallible levels, mines them in a folder, and writes the built-in sets to
# analysis/puzzles/. Run it again to go on.
set -eu
twofold=${1:?name the binary}
data=${2:?name a folder for the puzzles}
sets=$(dirname "$0")/../analysis/puzzles
mkdir -p "$data"

# Usage: mine VARIANT BATCH
mine() {
    # The low levels err most often, and their errors are as hard to punish as any.
    level=$(echo 1 0 2 1 3 1 2 5 | cut -d' ' -f$(($2 % 8 + 1)))
    # Most errors leave a piece to take, and a few batches give enough of those.
    least=$(($2 % 12 == 0 ? 0 : 750))
    "$twofold" match --variant "$1" --games 500 --seed "$2" --plies 2 --max-moves 70 --tc 600+10 \
        --each "option.Skill Level=$level" --engine name=A --engine name=B --concurrency 2 \
        --pgn "$data/games-$1.pgn" --overwrite >/dev/null 2>&1
    "$twofold" puzzles mine "$data/games-$1.pgn" --strict --glance-nodes 600 \
        --min-rating "$least" --output "$data/$1-$2.pgn"
}

# Usage: gather VARIANT BATCHES PUZZLES
gather() {
    for batch in $(seq "$2"); do
        [ -e "$data/$1-$batch.pgn" ] || mine "$1" "$batch"
    done
    "$twofold" puzzles select "$data/$1"-*.pgn --variant "$1" --count "$3" \
        --output "$sets/$1.puzzles" --overwrite
}

gather tsc 72 2100
gather symchess 160 3100
