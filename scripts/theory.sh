#!/bin/sh
# Grows the built-in theory in a folder, and copies each finished start to book/theory/. Run it
# again to go on. Name some starts, such as tsc-16 or symchess, to share the work between machines.
set -eu
twofold=${1:?name the binary}
data=${2:?name a folder for the books}
shift 2
theory=$(dirname "$0")/../book/theory
[ $# -gt 0 ] || for book in "$theory"/*.book; do set -- "$@" "$(basename "$book" .book)"; done

mkdir -p "$data"
for name; do
    case $name in
    tsc-*) flags="--position ${name#tsc-} --positions 2000 --main-line 14 --games 500" ;;
    symchess | symchess-central) flags="--variant $name --positions 5500 --main-line 14 --games 500" ;;
    # The measure of a fair start.
    chess) flags="--variant chess --positions 2000 --main-line 14 --games 500" ;;
    *) flags="--variant $name --positions 64" ;;
    esac
    # shellcheck disable=SC2086 # The flags are words.
    "$twofold" book build --search --nodes 500000 --margin 10 --plies 30 $flags \
        --native --resume --output "$data/$name.book"
    cp "$data/$name.book" "$theory"
done
