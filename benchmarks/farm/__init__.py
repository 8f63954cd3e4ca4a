"""How well a pool of servers is used, and whether a budget holds: python -m benchmarks.farm"""
