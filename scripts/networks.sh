#!/bin/sh
# Makes new weights and networks for both boards, and puts them where the next build takes them in.
# Usage: networks.sh BINARY DATA. Run it again after an interruption, and it goes on where it was.
# GAMES, NODES and GENERATIONS in the environment change its size.
set -eu
twofold=$1 data=$2
games=${GAMES:-50000} nodes=${NODES:-500} generations=${GENERATIONS:-8}
built_in="$(dirname "$0")/../eval"
mkdir -p "$data"

# learn BOARD VARIANTS
learn() {
    board=$1 variants=$2 last=
    for generation in $(seq "$generations"); do
        name="$data/$board-$generation"
        if [ ! -e "$name.tfn" ]; then
            # The hand evaluation plays the first generation, and each network the next.
            if [ -z "$last" ]; then set -- --evaluation tuned; else set -- --eval-file "$last"; fi
            "$twofold" selfplay "$@" --variant "$variants" --games "$games" --nodes "$nodes" \
                --seed "$generation" --out "$name.games"
            if [ -z "$last" ]; then
                "$twofold" tune "$name.games" --out "$built_in/weights/$board.txt" --overwrite
                "$twofold" train "$name.games" --out "$name.tfn"
            else
                "$twofold" train "$name.games" --from "$last" --distil --out "$name.tfn" \
                    --rehearsals 4 --epochs 4 --foresight 0.75 --learning-rate 0.0015
            fi
        fi
        last="$name.tfn"
    done
    cp "$last" "$built_in/networks/$board.tfn"
}

# A variant that is named twice is played twice as often.
learn ten symchess,symchess-fil,symchess-central,symchess-trenholme,symchess,symchess-i,symchess-fil,symchess-ii
learn eight tsc,tsc,tsc,chess960,tsc,chess
