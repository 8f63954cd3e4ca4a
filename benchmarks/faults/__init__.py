"""The fault run: python -m benchmarks.faults --seed N. docs/fault-run.md describes it."""
