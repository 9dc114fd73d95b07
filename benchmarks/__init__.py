"""Speed and memory of the built site, as ratios to a peer in the same run. See `make bench`."""
