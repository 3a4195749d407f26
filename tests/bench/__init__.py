"""Benchmarks of what polling costs. docs/performance.md describes them."""
