"""Stand-ins for the servers that Shotlock calls. Each listens on a loopback port of its own."""
