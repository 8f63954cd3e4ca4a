"""The checker: a module for each promise, or group of promises."""
