"""Speed beside the peers, measured in one run. `make bench` runs it all."""
