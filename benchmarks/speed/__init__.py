"""Throughput and latency, each beside a baseline from the same run: python -m benchmarks.speed"""
