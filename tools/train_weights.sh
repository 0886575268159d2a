#!/usr/bin/env bash
# Makes the shipped weights, from simulated stills alone. It takes about two hours on two cores.
set -euo pipefail
work=${1:?Give a folder to work in.}
for seed in 0 1; do
    [ -d "$work/stills-$seed" ] || recon simulate --stills 15000 --seed "$seed" -o "$work/stills-$seed"
done
for network in fishnet poseidon; do
    recon train "$network" "$work"/stills-* -o "$work/weights"
    cp "$work/weights/$network.safetensors" "$(dirname "$0")/../recon/networks/weights/"
done
