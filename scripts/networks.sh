#!/bin/sh
# Goes on from each board's network and teacher, and puts the new ones in their places.
# Usage: networks.sh BINARY DATA. Run it again after an interruption, and it goes on where it was.
# GAMES, NODES and GENERATIONS in the environment change its size.
set -eu
twofold=$1 data=$2
games=${GAMES:-200000} nodes=${NODES:-500} generations=${GENERATIONS:-2}
source="$(dirname "$0")/.."
mkdir -p "$data" "$source/teachers"

# learn BOARD VARIANTS
learn() {
    board=$1 variants=$2 last="$data/$1-0"
    network="$source/eval/networks/$board.tfn" teacher="$source/teachers/$board.teacher"
    if [ ! -e "$last.tfn" ]; then
        # With no teacher yet, the first one builds on the network.
        if [ -e "$teacher" ]; then cp "$teacher" "$last.teacher"; else cp "$network" "$last.teacher"; fi
        cp "$network" "$last.tfn"
    fi
    for generation in $(seq "$generations"); do
        name="$data/$board-$generation"
        if [ ! -e "$name.teacher" ]; then
            # Each network gets openings that no earlier one had.
            seed=$(cksum <"$last.tfn" | cut -d' ' -f1)
            "$twofold" selfplay --eval-file "$last.tfn" --variant "$variants" --games "$games" \
                --nodes "$nodes" --seed "$seed" --out "$name.games"
            "$twofold" train "$name.games" --as-teacher --from "$last.teacher" --width 256 \
                --foresight 0.9 --out "$name.teacher"
        fi
        [ -e "$name.tfn" ] || "$twofold" train "$name.games" --teacher "$name.teacher" \
            --from "$last.tfn" --rehearsals 4 --epochs 4 --learning-rate 0.001 --out "$name.tfn"
        last=$name
    done
    cp "$last.tfn" "$network"
    cp "$last.teacher" "$teacher"
}

# A variant that is named twice is played twice as often.
learn ten symchess,symchess-fil,symchess-central,symchess-trenholme,symchess,symchess-i,symchess-fil,symchess-ii
learn eight tsc
