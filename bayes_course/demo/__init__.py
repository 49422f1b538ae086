"""A synthetic class, for the demo and the benchmarks."""
