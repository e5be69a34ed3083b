#!/bin/sh
# Remakes the picture and the sounds, in the folder that holds this file.
# Needs rsvg-convert and SoX.
set -e
cd "$(dirname "$0")"

rsvg-convert sprites.svg --output sprites.png

# Each sound is a wave, a length in seconds and a pitch in hertz, or a slide between two.
tone() { sox -D -n -r 44100 -c 1 -b 16 "$@"; }
tone found.wav synth 0.07 sine 1500:2300 fade 0.005 0.07 0.03 vol 0.3 pad 0 0.02 repeat 1
tone home.wav channels 4 synth 0.45 sine 523 sine 659 sine 784 sine 1047 \
    fade l 0.005 0.45 0.44 delay 0 0.07 0.14 0.21 remix - vol 0.8
tone bump.wav synth 0.2 sawtooth 330:170 lowpass 1400 fade 0.01 0.2 0.1 vol 0.35
