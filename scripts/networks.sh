#!/bin/sh
# Makes new weights and networks for both boards, and puts them where the next build takes them in.
# Usage: networks.sh BINARY DATA. Run it again after an interruption, and it goes on where it was.
# GAMES, NODES and GENERATIONS in the environment change its size.
set -eu
twofold=$1 data=$2
games=${GAMES:-50000} nodes=${NODES:-250} generations=${GENERATIONS:-2}
built_in="$(dirname "$0")/../eval"
mkdir -p "$data"

# learn BOARD VARIANTS
learn() {
    board=$1 variants=$2
    for generation in $(seq "$generations"); do
        name="$data/$board-$generation"
        [ -e "$name.tfn" ] && continue
        # The hand evaluation plays the first generation, and each network the next.
        if [ "$generation" = 1 ]; then
            set -- --evaluation tuned
        else
            set -- --eval-file "$data/$board-$((generation - 1)).tfn"
        fi
        "$twofold" selfplay "$@" --variant "$variants" --games "$games" --nodes "$nodes" \
            --seed "$generation" --out "$name.games"
        "$twofold" tune "$data/$board"-*.games --out "$name.txt" --overwrite
        "$twofold" train "$data/$board"-*.games --weights "$name.txt" --out "$name.tfn"
    done
    cp "$name.txt" "$built_in/weights/$board.txt"
}

# A variant that is named twice is played twice as often.
learn ten symchess,symchess-fil,symchess-central,symchess-trenholme,symchess,symchess-i,symchess-fil,symchess-ii
# The last network teaches one that needs no hand evaluation, and so searches faster.
[ -e "$name-alone.tfn" ] ||
    "$twofold" train "$data"/ten-*.games --alone --teacher "$name.tfn" --out "$name-alone.tfn" \
        --foresight 0.7 --weight-decay 0.1 --learning-rate 0.003
cp "$name-alone.tfn" "$built_in/networks/ten.tfn"

learn eight tsc,tsc,tsc,chess960,tsc,chess
cp "$name.tfn" "$built_in/networks/eight.tfn"
