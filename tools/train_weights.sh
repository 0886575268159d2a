#!/usr/bin/env bash
# Makes the shipped weights. It takes two to three hours on two cores.
set -euo pipefail
work=${1:?Give a folder to work in.}
mocap=${2:?Give the folder of the CMU motions as BVH.}
for seed in 0 1; do
    [ -d "$work/stills-$seed" ] || recon simulate --stills 15000 --seed "$seed" -o "$work/stills-$seed"
done
for network in fishnet poseidon; do
    recon train "$network" "$work"/stills-* -o "$work/weights"
done
recon train lifter "$mocap"/{02_03,02_05,07_01,16_01,18_01}.bvh -o "$work/weights"
cp "$work"/weights/*.safetensors "$(dirname "$0")/../recon/networks/weights/"
