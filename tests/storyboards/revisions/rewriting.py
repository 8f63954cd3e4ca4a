"""A seeded stand-in for a writer, who revises a Fountain script and remembers which scene was which."""

import random
import re
from collections import Counter

from storyboards.importers import read_screenplay
from storyboards.revisions.board import Board
from storyboards.revisions.drafts import merge_draft

HEADING = re.compile(r"^(?=(?:INT|EXT)[./])", re.M)
TIMES = ["DAY", "NIGHT", "DAWN", "LATER"]


def merge(board, text, **options):
    return merge_draft(board, read_screenplay(text.encode()), frames=lambda s: round(s * 24), **options)


class Writer:
    def __init__(self, text, seed):
        self.random = random.Random(seed)
        self.opening, *scenes = HEADING.split(text)
        #: Each scene's place in the first draft, or None, with its heading and its body.
        self.scenes = [(origin, *scene.split("\n", 1)) for origin, scene in enumerate(scenes)]
        # New text uses the script's own words and headings, which makes it hard to tell from old.
        self.words = re.findall(r"\b[A-Za-z][a-z]+\b", text)
        self.headings = [heading for _, heading, _ in self.scenes]

    @property
    def text(self):
        return self.opening + "".join(f"{heading}\n{body.rstrip()}\n\n" for _, heading, body in self.scenes)

    def revise(self, share=0.08):
        """Cut, move and insert this share of the scenes each, and rename and rewrite twice as many."""
        count = round(len(self.scenes) * share)
        for _ in range(count):
            self.scenes.pop(self._anywhere())
        for _ in range(count):
            scene = self.scenes.pop(self._anywhere())
            self.scenes.insert(self._anywhere(), scene)
        for index in self.random.sample(range(len(self.scenes)), 2 * count):
            origin, heading, body = self.scenes[index]
            retimed = f"{heading.split(' - ')[0]} - {self.random.choice(TIMES)}"
            self.scenes[index] = (origin, self.random.choice([retimed, self._heading()]), body)
        for index in self.random.sample(range(len(self.scenes)), 2 * count):
            origin, heading, body = self.scenes[index]
            self.scenes[index] = (origin, heading, self.rewrite(body))
        for _ in range(count):
            body = "".join(
                f"\n{self._sentence()} {self._sentence()}\n" for _ in range(self.random.randint(1, 5))
            )
            self.scenes.insert(self._anywhere(), (None, self._heading(), body))
        return self

    def rewrite(self, body):
        """Replace a third of the words, in one run."""
        spans = [word.span() for word in re.finditer(r"\b[A-Za-z][a-z]+\b", body)]
        length = len(spans) // 3
        first = self.random.randint(0, len(spans) - length)
        for start, end in reversed(spans[first : first + length]):
            body = body[:start] + self.random.choice(self.words) + body[end:]
        return body

    def outcome(self, before, after):
        """Counts the surviving scenes that kept or lost their id, and all that took another's."""
        counts = Counter(kept=0, lost=0, taken=0)
        for (origin, _, _), key in zip(self.scenes, after, strict=True):
            if origin is not None:
                counts["kept" if key == before[origin] else "lost"] += 1
            counts["taken"] += key in before and (origin is None or key != before[origin])
        return counts

    def _anywhere(self):
        return self.random.randrange(len(self.scenes))

    def _heading(self):
        return self.random.choice(self.headings)

    def _sentence(self):
        return " ".join(self.random.choices(self.words, k=self.random.randint(5, 14))).capitalize() + "."


def board_of(text):
    board = Board()
    merge(board, text)
    return board
