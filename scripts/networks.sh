#!/bin/sh
# Makes new weights and networks for both boards, and puts them where the next build takes them in.
# Usage: networks.sh BINARY DATA. Run it again after an interruption, and it goes on where it was.
# GAMES, NODES and GENERATIONS in the environment change its size.
set -eu
twofold=$1 data=$2
games=${GAMES:-50000} nodes=${NODES:-250} generations=${GENERATIONS:-4}
built_in="$(dirname "$0")/../eval"
mkdir -p "$data"

# The first generations fit the hand evaluation, and a network that corrects it.
found() {
    "$twofold" tune "$@" --out "$name.txt" --overwrite
    cp "$name.txt" "$built_in/weights/$board.txt"
    "$twofold" train "$@" --weights "$name.txt" --out "$name.teacher" --overwrite
    if [ "$board" = ten ] && [ "$generation" = 2 ]; then
        # It teaches one that needs no hand evaluation, and so searches faster.
        "$twofold" train "$@" --alone --teacher "$name.teacher" --out "$name.tfn" \
            --foresight 0.7 --weight-decay 0.1 --learning-rate 0.003
    else
        mv "$name.teacher" "$name.tfn"
    fi
}

# Later ones go on training the last network.
refine() {
    "$twofold" train "$@" --from "$last" --out "$name.tfn" \
        --foresight 0.6 --weight-decay 0.1 --learning-rate 0.001
}

# More games of the same depth soon teach nothing new, so the last ones search twice as far. Small
# steps on these alone keep what the earlier games taught.
deepen() {
    name="$data/deep-$board-$generations"
    if [ ! -e "$name.tfn" ]; then
        "$twofold" selfplay --eval-file "$last" --variant "$variants" --games "$games" \
            --nodes $((2 * nodes)) --seed 0 --out "$name.games"
        "$twofold" train "$name.games" --from "$last" --out "$name.tfn" \
            --epochs 2 --foresight 0.6 --weight-decay 0.1 --learning-rate 0.0003
    fi
    last="$name.tfn"
}

# learn BOARD VARIANTS
learn() {
    board=$1 variants=$2
    # The hand evaluation plays the first generation, and each network the next.
    set -- --evaluation tuned
    for generation in $(seq "$generations"); do
        name="$data/$board-$generation"
        if [ ! -e "$name.tfn" ]; then
            "$twofold" selfplay "$@" --variant "$variants" --games "$games" --nodes "$nodes" \
                --seed "$generation" --out "$name.games"
            if [ "$generation" -le 2 ]; then step=found; else step=refine; fi
            "$step" "$data/$board"-*.games
        fi
        last="$name.tfn"
        set -- --eval-file "$last"
    done
    if [ "$board" = ten ]; then deepen; fi
    cp "$last" "$built_in/networks/$board.tfn"
}

# A variant that is named twice is played twice as often.
learn ten symchess,symchess-fil,symchess-central,symchess-trenholme,symchess,symchess-i,symchess-fil,symchess-ii
learn eight tsc,tsc,tsc,chess960,tsc,chess
