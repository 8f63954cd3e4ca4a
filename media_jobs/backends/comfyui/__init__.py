"""Images and video from a ComfyUI server."""

from media_jobs.backends.comfyui.backend import ComfyUIBackend

__all__ = ["ComfyUIBackend"]
