#!/usr/bin/env bash
# Real XBoard referees two games each of tsc, symchess, symchess-central and a variant file's
# game, Twofold against itself. Further arguments name other games, such as those of tests/data/variants.
#
# XBoard tests every move and every claim, and leaves mates and dead draws for the engines to
# claim. The search depth is limited and the clocks are roomy, so a busy machine forfeits nothing.
# Needs xboard and xvfb-run.
set -euo pipefail

if [[ $# -lt 1 || ! -x $1 ]]; then
    echo "usage: $0 PATH-TO-TWOFOLD [VARIANT...]" >&2
    exit 2
fi

readonly GAMES=2 DEPTH=5 PATIENCE_SECONDS=300
readonly FAIR_ENDS='(White|Black) mates|Stalemate|Draw (by|agreed)|(repetition|50-move|3-fold)'
PATH=$PATH:/usr/games
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
# XBoard splits an engine's command at spaces, which a link avoids.
ln -s "$(realpath "$1")" "$folder/twofold"
cat "$(dirname "$0")"/../data/variants/*.ini >"$folder/variants.ini"
export TWOFOLD_DATA=$folder
cd "$folder"
shift
[[ $# -gt 0 ]] || set -- tsc symchess symchess-central back-rank

fail() {
    echo "$variant: $1" >&2
    tail -n 20 "$variant.out" >&2
    grep -E '[<>](first |second):' "$variant.debug" | tail -n 40 >&2 || true
    exit 1
}

for variant in "$@"; do
    HOME=$folder timeout "$PATIENCE_SECONDS" xvfb-run --auto-servernum xboard -noGUI \
        -saveSettingsOnExit false -soundProgram "" -popupExitMessage false \
        -fcp ./twofold -scp ./twofold -variant "$variant" -matchGames "$GAMES" -matchPause 10 \
        -timeControl 30 -timeIncrement 10 -depth "$DEPTH" -ponderNextMove true \
        -testLegality true -testClaims true -checkMates false -materialDraws false \
        -saveGameFile "$variant.pgn" -debug -nameOfDebugFile "$variant.debug" \
        >"$variant.out" 2>&1 || fail "XBoard failed or did not finish"

    # A game ends with its reason in braces and its result, perhaps across a line break.
    ends=$(tr '\n' ' ' <"$variant.pgn" | grep -oE '\{[^}]*\} +(1-0|0-1|1/2-1/2|\*)' || true)
    fair=$(grep -vE 'False|Forfeit' <<<"$ends" | grep -cE "$FAIR_ENDS" || true)
    [[ $fair -eq $GAMES ]] || fail "expected $GAMES games ended by the rules, but got: $ends"
    ! grep -E '<(first |second): (Illegal move|Error|tellusererror)' "$variant.debug" ||
        fail "an engine refused a command"
    echo "$variant: ${ends//$'\n'/, }"
done
