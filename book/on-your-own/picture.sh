#!/bin/bash
# Remakes a stage's opening picture: `./picture.sh stage4`. Needs a display, xdotool and ImageMagick.
# The keys are timed by the clock, so look at the result: on a busy machine the duck may miss a turn.
set -eu
cd "$(dirname "$0")"
stage=${1:?name a stage, such as stage4}
cargo build -q -p "$stage"
XDG_DATA_HOME=$(mktemp -d)
export XDG_DATA_HOME
echo 46 | install -D /dev/stdin "$XDG_DATA_HOME/ducklings/best.txt"
cargo run -q -p "$stage" &
trap 'kill $!; rm -r "$XDG_DATA_HOME"' EXIT
window=$(xdotool search --sync --onlyvisible --name '^Ducklings')
# Round the three ducklings that every game begins with.
xdotool windowfocus "$window" sleep 2 key --delay 0 Down sleep 0.48 key --delay 0 Right sleep 0.32 \
    key --delay 0 Up sleep 0.96 key --delay 0 Right sleep 0.8 key --delay 0 Down sleep 0.3
import -window "$window" -strip "../src/on-your-own/$stage.png"
