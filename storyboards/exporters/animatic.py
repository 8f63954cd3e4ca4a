"""The whole board as one video. Only one picture is in memory at a time."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

from media_jobs.imaging import typeset
from media_jobs.imaging.pictures import letterbox
from media_jobs.imaging.video import VideoWriter, write_video
from storyboards.exporters.captions import Overlay, Titler
from storyboards.exporters.cautions import STALE_VIDEO
from storyboards.exporters.footage import DamagedVideo, Held, footage
from storyboards.exporters.monitor import Monitor, warn_of
from storyboards.exporters.options import ExportOptions
from storyboards.exporters.pictures import Pictures, open_media, placeholder, reading_pictures
from storyboards.exporters.snapshot import Board, BoardScene


def write(board: Board, path: Path, options: ExportOptions, monitor: Monitor) -> None:
    size = board.frame_size(options.resolution)
    with write_video(path, size=size, frame_rate=board.rate) as video, reading_pictures(monitor) as pictures:
        reel = _Reel(board, video, Titler(size, options), pictures, monitor)
        for scene in board.scenes:
            reel.add(scene)
    stale = [scene.label for scene in board.scenes if scene.has_stale_video]
    warn_of(monitor, STALE_VIDEO, stale)
    warn_of(
        monitor,
        "The scene outlasts its video, which is held to the next cut, where frames take over",
        reel.short,
    )
    warn_of(monitor, "The scene's video is missing or damaged, so its frames are used", reel.damaged)
    warn_of(monitor, "The shot is too short to show all of its captions", reel.hurried)
    for warning in typeset.advice("".join(reel.characters)):
        monitor.warn(warning)


class _Reel:
    def __init__(
        self, board: Board, video: VideoWriter, titler: Titler, pictures: Pictures, monitor: Monitor
    ) -> None:
        self.board, self.video, self.titler = board, video, titler
        self.pictures, self.monitor = pictures, monitor
        self.total = board.frames
        self.damaged: list[str] = []
        self.short: list[str] = []
        self.hurried: list[str] = []
        #: All that were drawn, to tell whether a font is lacking.
        self.characters: set[str] = set()

    def add(self, scene: BoardScene) -> None:
        """Pictures and overlays each fill the scene, and change at their own times."""
        overlays: deque[Overlay] = deque()
        for shot in scene.shots:
            planned = self.titler.overlays(scene, shot)
            overlays.extend(overlay for overlay in planned if overlay.frames)
            self.hurried += [shot.label] if not all(overlay.frames for overlay in planned) else []
        overlay_left = 0
        for picture, left in self._pictures(scene):
            picture = letterbox(picture, self.video.size)
            while left:
                if not overlay_left:
                    overlay = overlays.popleft()
                    overlay_left = overlay.frames
                    self.characters.update(overlay.label, *(line for line, _ in overlay.lines))
                frames = min(left, overlay_left)
                self.monitor.progress(self.video.frames / self.total)
                self.video.play(self.titler.burn(picture, overlay), frames, check=self.monitor.check)
                left, overlay_left = left - frames, overlay_left - frames

    def _pictures(self, scene: BoardScene) -> Iterator[Held]:
        """The scene's video for as long as it can be read, and its frames for whatever is left."""
        reached = scene.shots[0].start
        try:
            for picture, frames in self._footage(scene):
                yield picture, frames
                reached += frames
        except DamagedVideo:
            self.damaged.append(scene.label)
        for shot in scene.shots:
            if (frames := min(shot.frames, shot.start + shot.frames - reached)) > 0:
                yield (self.pictures.of_shot(shot) or placeholder(self.video.size, shot.label)).image, frames

    def _footage(self, scene: BoardScene) -> Iterator[Held]:
        if not scene.video:
            return
        if not (file := open_media(scene.video)):
            raise DamagedVideo
        reached = start = scene.shots[0].start
        with file:
            for picture, frames in footage(
                file,
                scene.video.content_type,
                rate=self.board.rate,
                frames=scene.frames,
                check=self.monitor.check,
                hold=False,
            ):
                yield picture, frames
                reached += frames
        # A cut from the video to the same shot's frame would look like one that the board doesn't have.
        cut = next(shot.start + shot.frames for shot in scene.shots if shot.start + shot.frames >= reached)
        if cut > reached:
            yield picture, cut - reached
        if scene.frames - (reached - start) > 1:  # One frame is a matter of rounding.
            lasts, needed = (float(frames / self.board.rate) for frames in (reached - start, scene.frames))
            self.short.append(f"{scene.label} ({lasts:.1f} s of {needed:.1f} s)")
