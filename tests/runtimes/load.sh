#!/bin/bash
# The load for App.cs's server: waits out a warm-up of one second, then makes five requests.
set -eu
port=$(cat port)
rm port
sleep 1.7
for _ in 1 2 3 4 5; do
    exec 3<>"/dev/tcp/127.0.0.1/$port"
    read -r _ <&3
done
