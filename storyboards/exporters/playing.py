"""What is on screen during each shot of an animatic, with its move, fades and dissolves."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing

from PIL import Image

from media_jobs.imaging.footage import DamagedVideo, Held, footage
from media_jobs.imaging.motion import moving
from media_jobs.imaging.pictures import letterbox
from storyboards.exporters.pictures import Pictures, open_media, placeholder
from storyboards.exporters.snapshot import Board, BoardScene, BoardShot, Media
from storyboards.exporters.transitions import halves


class ScenePlayer:
    """Plays one scene's shots, in order. Each shows its own video, or else the scene's, or else its frame."""

    def __init__(
        self,
        board: Board,
        scene: BoardScene,
        size: tuple[int, int],
        pictures: Pictures,
        check: Callable[[], None],
    ) -> None:
        self.board, self.scene, self.size, self.pictures, self.check = board, scene, size, pictures, check
        #: The shots whose own video can't be read.
        self.damaged_shots: list[str] = []
        self.is_damaged = False
        #: For a scene's video that ends too soon, how many frames it has.
        self.ends_after: int | None = None
        self._footage = self._scene_footage()
        self._picture: Image.Image | None = None
        self._reached = scene.shots[0].start

    def close(self) -> None:
        self._footage.close()

    def play(self, shot: BoardShot) -> Generator[Held]:
        """Exactly the shot's frames, each at whatever size its source has."""
        played = 0
        for source in (self._own_video, self._part_of_scene, self._frame):
            for picture, frames in source(shot, played) if played < shot.frames else ():
                yield picture, frames
                played += frames

    def _own_video(self, shot: BoardShot, skip: int) -> Iterator[Held]:
        if shot.video:
            try:
                yield from self._read(shot.video, shot.frames, hold=True)
            except DamagedVideo:
                self.damaged_shots.append(shot.label)

    def _part_of_scene(self, shot: BoardShot, skip: int) -> Iterator[Held]:
        at, end = shot.start + skip, shot.start + shot.frames
        while at < end:
            if self._picture and self._reached > at:
                yield self._picture, min(self._reached, end) - at
                at = self._reached
            elif held := next(self._footage, None):
                self._picture, self._reached = held[0], self._reached + held[1]
            else:
                return

    def _frame(self, shot: BoardShot, skip: int) -> Iterator[Held]:
        picture = self.pictures.of_shot(shot) or placeholder(self.size, shot.label)
        return moving(picture.image, shot.movement, shot.frames, self.size, skip=skip)

    def _scene_footage(self) -> Generator[Held]:
        """The scene's video, for as long as it can be read."""
        scene = self.scene
        if not scene.video:
            return
        reached = start = scene.shots[0].start
        try:
            for picture, frames in self._read(scene.video, scene.frames, hold=False):
                yield picture, frames
                reached += frames
        except DamagedVideo:
            self.is_damaged = True
            return
        if scene.frames - (reached - start) > 1:  # One frame is a matter of rounding.
            self.ends_after = reached - start
        # A cut from the video to the same shot's frame would look like one that the board doesn't have.
        cut = next(shot.start + shot.frames for shot in scene.shots if shot.start + shot.frames >= reached)
        if cut > reached:
            yield picture, cut - reached

    def _read(self, video: Media, frames: int, *, hold: bool) -> Iterator[Held]:
        if not (file := open_media(video)):
            raise DamagedVideo
        with file:
            rate = self.board.rate
            yield from footage(
                file, video.content_type, rate=rate, frames=frames, check=self.check, hold=hold
            )


class Mixer:
    """Adds fades and dissolves to shots that pass through it in order.

    Beyond its own frames, a shot that dissolves holds its first or its last picture.
    """

    def __init__(self, board: Board, size: tuple[int, int], check: Callable[[], None]) -> None:
        self._board, self._size, self._check = board, size, check
        self._starting = {shot.start: (scene, shot) for scene in board.scenes for shot in scene.shots}
        self._black = self._last = Image.new("RGB", size)

    def mix(self, shot: BoardShot, pictures: Iterator[Held]) -> Iterator[Held]:
        edges = shot.edges
        outgoing = letterbox(self._last, self._size) if edges.dissolved_into else self._black
        incoming = self._opening(shot.start + shot.frames) if edges.dissolve else self._black
        head = edges.fade_in or halves(edges.dissolved_into)[1]
        tail = shot.frames - (edges.fade_out or halves(edges.dissolve)[0])

        def mixed(picture: Image.Image, frame: int) -> Image.Image:
            if frame < head and edges.fade_in:
                return Image.blend(self._black, picture, frame / edges.fade_in)
            if frame < head:
                step = halves(edges.dissolved_into)[0] + frame + 1
                return Image.blend(outgoing, picture, step / (edges.dissolved_into + 1))
            return Image.blend(picture, incoming, (frame - tail + 1) / (edges.fade_out or edges.dissolve + 1))

        frame = 0
        for source, frames in pictures:
            self._last, end = source, frame + frames
            # A blend needs one size. The video scales any other picture faster itself.
            picture = letterbox(source, self._size) if frame < head or end > tail else source
            while frame < end:
                plain = min(end, tail) - frame if head <= frame < tail else 0
                yield (picture, plain) if plain else (mixed(picture, frame), 1)
                frame += plain or 1

    def _opening(self, start: int) -> Image.Image:
        """Read on the side, so that its warnings are given once, when the shot itself plays."""
        scene, shot = self._starting[start]
        player = ScenePlayer(self._board, scene, self._size, Pictures(), self._check)
        with closing(player), closing(player.play(shot)) as pictures:
            return letterbox(next(pictures)[0], self._size)
