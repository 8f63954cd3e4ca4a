"""A seeded stand-in for a writer, who rewords a screenplay's beats and remembers which was which."""

import random
from collections import Counter
from dataclasses import replace

from storyboards.revisions.drafts import merge_draft


def merge_screenplay(board, screenplay, **options):
    return merge_draft(board, screenplay, frames=lambda seconds: round(seconds * 24), **options)


class Rewording:
    def __init__(self, screenplay, seed, *, reworded, restructured=0.0):
        """Reword one share of the beats, by a third or more. Cut, move and add the other share each."""
        self.random = random.Random(seed)
        self.beats = [shot for scene in screenplay.scenes for shot in scene.shots]
        self.words = [word for shot in self.beats for word in shot.description.split()]
        #: For each scene, each beat's place in the first draft, or None.
        self.origins, scenes = [], []
        for scene in screenplay.scenes:
            beats = [
                (origin, self._reword(shot, self.random.uniform(1 / 3, 1)) if self._by(reworded) else shot)
                for origin, shot in enumerate(scene.shots)
            ]
            for _ in scene.shots[1:]:
                self._restructure(beats, restructured)
            self.origins.append([origin for origin, _ in beats])
            scenes.append(replace(scene, shots=tuple(shot for _, shot in beats)))
        self.screenplay = replace(screenplay, scenes=tuple(scenes))

    def outcome(self, before, after):
        """Counts the surviving beats that kept their shot, got a blank one, or took another beat's."""
        counts = Counter(kept=0, lost=0, taken=0)
        for key, origins in zip(before.order, self.origins, strict=True):
            shots = before.shot_order[key]
            for origin, shot in zip(origins, after.shot_order[key], strict=True):
                if origin is not None:
                    counts["kept" if shot == shots[origin] else "taken" if shot in shots else "lost"] += 1
        return counts

    def _restructure(self, beats, share):
        if self._by(share):
            beats.pop(self.random.randrange(len(beats)))
        if self._by(share):
            beat = beats.pop(self.random.randrange(len(beats)))
            beats.insert(self.random.randint(0, len(beats)), beat)
        if self._by(share):
            new = self._reword(self.random.choice(self.beats), 1)
            beats.insert(self.random.randint(0, len(beats)), (None, new))

    def _reword(self, shot, share):
        def reword(text):
            return " ".join(self.random.choice(self.words) if self._by(share) else w for w in text.split())

        if shot.dialogue:
            return replace(shot, dialogue=tuple(replace(s, line=reword(s.line)) for s in shot.dialogue))
        return replace(shot, description=reword(shot.description))

    def _by(self, chance):
        return self.random.random() < chance
