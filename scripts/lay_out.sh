#!/bin/sh
# Puts the binary, manual page, completions and XBoard's engine file under a prefix.
# Usage: lay_out.sh BINARY PREFIX COMMAND, where COMMAND is how XBoard should start the engine.
set -eu
binary=$1 prefix=$2 command=$3
umask 022

put() {
    mkdir -p "$prefix/${1%/*}"
    cat >"$prefix/$1"
}

mkdir -p "$prefix/bin"
install -m 755 "$binary" "$prefix/bin/"
"$binary" manual | put share/man/man6/twofold.6
"$binary" completions bash | put share/bash-completion/completions/twofold
"$binary" completions zsh | put share/zsh/site-functions/_twofold
"$binary" completions fish | put share/fish/vendor_completions.d/twofold.fish
awk -v command="$command" 'NR == 2 { $0 = command } 1' "$(dirname "$0")/twofold.eng" |
    put share/games/plugins/xboard/twofold.eng
