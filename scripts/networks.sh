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

# play NAME PERCENT TIMES SEED VARIANTS: that percentage of the usual games, at so many times the nodes.
play() {
    "$twofold" selfplay --eval-file "$last" --games $((games * $2 / 100)) --nodes $((nodes * $3)) \
        --seed "$4" --variant "$5" --out "$data/late-$board-$1.games"
}

# teach NAME ARGUMENTS: a slow teacher learns from games, and labels positions for the network.
teach() {
    last="$data/late-$board-$1.tfn"
    shift
    [ -e "$last" ] || "$twofold" train --distil --out "$last" "$@"
}

# distil NAME FLAGS: the teacher learns from all the late games.
distil() {
    teach "$@" "$data/late-$board"-*.games
}

# relay NAME FLAGS: it learns from the games of that name, and takes the rest from the last network.
relay() {
    teach "$@" --from "$last" "$data/late-$board-$1.games"
}

# The late generations make a wide network that stands alone.
widen_eight() {
    play 1 80 2 101 "$variants"
    distil 0 --alone --width 256 --rehearsals 6 --epochs 4 --foresight 0.7 \
        --learning-rate 0.003 --weight-decay 0.05
    distil 1 --from "$last" --rehearsals 6 --epochs 5 --foresight 0.7 --weight-decay 0.02
    play 2 85 2 102 "$variants"
    distil 2 --from "$last" --rehearsals 5 --epochs 6 --foresight 0.75 --weight-decay 0.02
    play deep 7 8 201 "${variants%%,*}"
    play 3 85 2 103 "$variants"
    distil 3 --from "$last" --width 512 --rehearsals 4 --epochs 4 \
        --learning-rate 0.0015 --weight-decay 0.02
    play 4 55 2 104 "$variants"
    distil 4 --from "$last" --rehearsals 4 --epochs 10 --learning-rate 0.0015 --weight-decay 0.01
    play 5 88 2 105 "$variants"
    relay 5 --attacks --rehearsals 4 --epochs 4 --foresight 0.75 --learning-rate 0.0015 \
        --weight-decay 0.02
    play 6 269 2 106 "$variants"
    relay 6 --rehearsals 4 --epochs 4 --foresight 0.75 --learning-rate 0.0015 --weight-decay 0.02
}

widen_ten() {
    deepen
    variants=symchess,symchess-fil,symchess,symchess-central,symchess,symchess-trenholme
    variants=$variants,symchess-i,symchess,symchess-fil,symchess-ii
    play 1 56 2 101 "$variants"
    relay 1 --width 256 --rehearsals 6 --epochs 4 --weight-decay 0.02
    play 2 72 2 103 "$variants"
    relay 2 --rehearsals 4 --epochs 4 --learning-rate 0.0015 --weight-decay 0.02
    play 3 10 2 104 "$variants"
    relay 3 --attacks --rehearsals 4 --epochs 4 --learning-rate 0.0015 --weight-decay 0.02 \
        "$data/late-ten-2.games"
    play 4 95 2 106 "$variants"
    relay 4 --rehearsals 4 --epochs 4 --foresight 0.75 --learning-rate 0.0015 --weight-decay 0.02
    play 5 183 2 107 "$variants"
    relay 5 --rehearsals 4 --epochs 4 --foresight 0.75 --learning-rate 0.0015 --weight-decay 0.02
    play 6 309 2 109 "$variants"
    relay 6 --rehearsals 3 --epochs 4 --foresight 0.75 --learning-rate 0.0015 --weight-decay 0.02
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
    "widen_$board"
    cp "$last" "$built_in/networks/$board.tfn"
}

# A variant that is named twice is played twice as often.
learn ten symchess,symchess-fil,symchess-central,symchess-trenholme,symchess,symchess-i,symchess-fil,symchess-ii
learn eight tsc,tsc,tsc,chess960,tsc,chess
