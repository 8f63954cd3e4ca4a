"""What every HTTP request passes: limits, the proxy, probes, metrics and the shape of errors."""
