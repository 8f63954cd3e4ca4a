"""Casting: a character gets its default voice when it first has a line to speak, and keeps it for good."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from django.conf import settings
from django.db import transaction

from media_jobs.backends import get_backend
from storyboards.models import Character, Issue, Series, Shot
from storyboards.prompts.bible import Bible, Voice
from storyboards.prompts.speech import speakers
from storyboards.records.bare_names import add_bare
from storyboards.records.lookups import lock, lock_ids


def cast_voices(issue: Issue) -> None:
    """Give a default voice to each of the issue's speakers who has none, starting with the most lines.

    A speaker who is not yet a character becomes one, so that someone can choose another voice for them.
    """
    dialogues = (
        Shot.objects.live().filter(issue=issue).exclude(dialogue=[]).values_list("dialogue", flat=True)
    )
    lines = Counter(name for dialogue in dialogues for name in speakers(dialogue) if name)
    voices = Bible(issue.series).voices
    if all(voices.of(name).is_cast for name in lines):
        return
    with transaction.atomic():
        lock(Series, issue.series_id)
        add_bare(Character, issue.series_id, lines)
        voices = Bible(issue.series).voices
        parts: Counter[Voice] = Counter()
        for name in sorted(lines):
            parts[voices.of(name)] += lines[name]
        uncast = [
            voice.character for voice, _ in parts.most_common() if voice.character and not voice.is_cast
        ]
        numbers = _free_numbers(voices.all, get_backend(settings.SHOTLOCK_SPEECH_BACKEND).default_voices())
        lock_ids(Character.objects.filter(pk__in=uncast))
        cast = [Character(pk=pk, voice_number=next(numbers)) for pk in uncast]
        Character.objects.bulk_update(cast, ["voice_number"], batch_size=500)


def _free_numbers(voices: Iterable[Voice], defaults: Sequence[str]) -> Iterator[int]:
    """Each is nobody's, and stands for the default voice that the fewest characters have by then.

    They all differ, so characters who share a voice now get their own if the list of defaults grows.
    """
    size, voices = len(defaults) or 1, list(voices)
    taken = {voice.number for voice in voices}
    living: Counter[int] = Counter()
    deleted: Counter[int] = Counter()
    for voice in voices:
        crowd = deleted if voice.is_deleted else living
        if voice.name in defaults:
            crowd[defaults.index(voice.name)] += 1
        elif voice.number is not None and not voice.name:
            crowd[voice.number % size] += 1
    while True:
        place = min(range(size), key=lambda place: (living[place], deleted[place]))
        number = next(each for each in count(place, size) if each not in taken)
        taken.add(number)
        living[place] += 1
        yield number
