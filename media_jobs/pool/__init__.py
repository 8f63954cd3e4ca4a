"""The ComfyUI servers: who has joined, how each is doing, and which gets the next job."""
