"""The whole board as one video, with its sound. Only a few pictures are in memory at a time."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from media_jobs.audio.aac import AacWriter
from media_jobs.audio.mixing import RATE
from media_jobs.imaging import typeset
from media_jobs.imaging.footage import Held
from media_jobs.imaging.video import VideoWriter, write_video
from storyboards.exporters.captions import Overlay, Titler
from storyboards.exporters.cautions import warn_of_stale_videos
from storyboards.exporters.monitor import Monitor, warn_of
from storyboards.exporters.options import ExportOptions
from storyboards.exporters.pictures import Pictures, reading_pictures
from storyboards.exporters.playing import Mixer, ScenePlayer
from storyboards.exporters.slate import Slate
from storyboards.exporters.snapshot import Board, BoardScene, Media
from storyboards.exporters.sound import reading_sounds


def write(board: Board, path: Path, options: ExportOptions, monitor: Monitor) -> None:
    size = board.frame_size(options.resolution)
    slate = Slate(size, board.rate) if options.timecode else None
    titler = Titler(size, options, board.rate, reserved=slate.width if slate else 0)
    with (
        write_video(path, size=size, frame_rate=board.rate, stamp=slate) as video,
        _soundtrack(board, video, monitor) as sound,
        reading_pictures(monitor) as pictures,
        pictures.expecting(_stills(board)),
    ):
        reel = _Reel(board, video, sound, titler, pictures, monitor)
        for scene in board.scenes:
            reel.add(scene)
    warn_of_stale_videos(board, monitor)
    warn_of(
        monitor,
        "The scene outlasts its video, which is held to the next cut, where frames take over",
        reel.short,
    )
    warn_of(monitor, "The scene's video is missing or damaged, so its frames are used", reel.damaged)
    warn_of(monitor, "The shot's video is missing or damaged, and is not used", reel.damaged_shots)
    warn_of(monitor, "The shot is too short to show all of its captions", reel.hurried)
    for warning in typeset.advice("".join(reel.characters)):
        monitor.warn(warning)


def _stills(board: Board) -> list[Media]:
    """The frames that are sure to be shown, in order."""
    shots = (shot for scene in board.scenes if not scene.video for shot in scene.shots)
    return [shot.picture for shot in shots if shot.picture and not shot.video]


@contextmanager
def _soundtrack(board: Board, video: VideoWriter, monitor: Monitor) -> Iterator[AacWriter | None]:
    """None for a board with nothing to hear, whose video has no sound stream."""
    with reading_sounds(board, monitor) as sounds, closing(sounds.mixed()) as blocks:
        sound = (
            AacWriter(video.container, blocks, rate=RATE) if any(each.gain for each in board.sounds) else None
        )
        yield sound
        if sound:
            sound.finish()


class _Reel:
    def __init__(
        self,
        board: Board,
        video: VideoWriter,
        sound: AacWriter | None,
        titler: Titler,
        pictures: Pictures,
        monitor: Monitor,
    ) -> None:
        self.board, self.video, self.sound, self.titler = board, video, sound, titler
        self.pictures, self.monitor = pictures, monitor
        self.total = board.frames
        self.mixer = Mixer(board, video.size, monitor.check)
        self.damaged: list[str] = []
        self.damaged_shots: list[str] = []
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
            while left:
                if not overlay_left:
                    overlay = overlays.popleft()
                    overlay_left, stamps = overlay.frames, self.titler.stamps(overlay)
                    self.characters.update(overlay.label, *(line for line, _ in overlay.lines))
                frames = min(left, overlay_left)
                self.monitor.progress(self.video.frames / self.total)
                if self.sound:
                    self.sound.write_until(
                        (self.video.frames + frames) / self.board.rate, check=self.monitor.check
                    )
                self.video.play(picture, frames, check=self.monitor.check, over=stamps)
                left, overlay_left = left - frames, overlay_left - frames

    def _pictures(self, scene: BoardScene) -> Iterator[Held]:
        player = ScenePlayer(self.board, scene, self.video.size, self.pictures, self.monitor.check)
        with closing(player):
            for shot in scene.shots:
                yield from self.mixer.mix(shot, player.play(shot))
        self.damaged += [scene.label] if player.is_damaged else []
        self.damaged_shots += player.damaged_shots
        if player.ends_after is not None:
            lasts, needed = (float(frames / self.board.rate) for frames in (player.ends_after, scene.frames))
            self.short.append(f"{scene.label} ({lasts:.1f} s of {needed:.1f} s)")
