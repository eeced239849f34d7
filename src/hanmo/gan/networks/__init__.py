"""The layers of each method, with no losses. `width` is 64 in every paper."""
