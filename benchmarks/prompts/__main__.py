"""Prompts counted with CLIP's own tokenizer, and what an edit stales: python -m benchmarks.prompts

It needs `pip install instant-clip-tokenizer`, which has wheels up to Python 3.11.
"""

import argparse
import os
import random
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

import django
from instant_clip_tokenizer import Tokenizer

from benchmarks.processes import SHOTLOCK
from benchmarks.prompts.looks import LOOKS, STYLE
from pipeline.embedded import Stack
from tests.shared import SHARED

WINDOW = 77
encode = Tokenizer().encode


def tokens(text: str) -> int:
    return len(encode(text)) + 2


def board(name: str):
    from storyboards import services
    from storyboards.importers import read_screenplay
    from storyboards.models import Character, Series

    script = read_screenplay((SHARED / f"scripts/{name}.fountain").read_bytes())
    issue = services.import_as_new_series(screenplay=script, title=name)
    services.edit(Series, issue.series_id, {"style": STYLE})
    for character in issue.series.characters.filter(name__in=LOOKS[name]):
        services.edit(Character, character.pk, {"description": LOOKS[name][character.name]})
    return issue.pk


def briefs(issue_id):
    from storyboards.prompts.bible import Bible
    from storyboards.prompts.scenes import shot_frame
    from storyboards.rendering.reading import find_issue, read_scenes

    issue = find_issue(issue_id)
    bible = Bible(issue.series)
    shots = (shot for scene in read_scenes(issue) for shot in scene.live_shots)
    return bible, {shot: shot_frame(shot, bible) for shot in shots}


def ends_within(prompt: str, words: str) -> bool:
    end = prompt.lower().find(words.lower())
    return end >= 0 and tokens(prompt[: end + len(words)]) <= WINDOW


def essentials(shot, brief, bible) -> list[str]:
    """The style, the framing, the first clause of the lead's look, and that of the action."""
    from storyboards.prompts.wording.prompt import parts_of

    action = next(part for part in parts_of(brief, bible) if part.field == "action").clauses[0].text
    look = next((each.description for each in brief.facts.cast if each.description), "")
    lead = re.match(r".*?\b(?:man|woman|giant)\b|", look)[0]
    framing = "Close-up" if shot.size == "insert" else shot.get_size_display()
    return [STYLE, framing, lead, action.strip(" ,;:-–—")]


def count(name: str, issue_id, *, show: int) -> bool:
    from storyboards.prompts.wording.prompt import word

    bible, by_shot = briefs(issue_id)
    prompts = {shot: word(brief, bible) for shot, brief in by_shot.items()}
    missed = [
        shot
        for shot, brief in by_shot.items()
        if not all(ends_within(prompts[shot], words) for words in essentials(shot, brief, bible))
    ]
    before = sum(not ends_within(brief.prompt, STYLE) for brief in by_shot.values())
    whole = [tokens(prompt) for prompt in prompts.values()]
    fitted = [tokens(word(brief, bible, budget=WINDOW)) for brief in by_shot.values()]
    print(f"{name}: {len(prompts):,} prompts, median {statistics.median(whole):.0f} tokens")
    print(f"  style, framing and subject within {WINDOW}: {len(prompts) - len(missed):,}")
    print(f"  style past {WINDOW} in the first release's words: {before:,}")
    print(f"  with a budget of {WINDOW}: median {statistics.median(fitted):.0f}, longest {max(fitted)}")
    for shot in missed + random.Random(0).sample(list(prompts), min(show, len(prompts))):
        print(f"  {'MISSED ' if shot in missed else ''}{shot.label}: {prompts[shot]}")
    return not missed and max(fitted) <= WINDOW


def edit_will(issue_id) -> bool:
    from storyboards import services
    from storyboards.models import Character

    def fingerprints():
        return {shot: brief.fingerprint for shot, brief in briefs(issue_id)[1].items()}

    was, exact = fingerprints(), True
    will = Character.objects.get(series__issues=issue_id, name="WILL")
    listing = {shot for shot in was if "WILL" in shot.characters}
    verbs = [shot for shot in was if shot not in listing and re.search(r"\bwill\b", shot.description, re.I)]
    print(f"{len(listing)} shots list WILL. {len(verbs)} others have the word.")
    for change in ({"description": "A bearded man in a green coat"}, {"name": "William"}):
        services.edit(Character, will.pk, change)
        now = fingerprints()
        stale, was = {shot for shot in now if now[shot] != was[shot]}, now
        print(f"  a new {next(iter(change))} stales {len(stale)}, of which {len(stale & listing)} list him")
        exact &= stale == listing
    return exact


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", type=int, default=10, help="how many prompts of each script to print")
    show = parser.parse_args().show
    with tempfile.TemporaryDirectory() as home, Stack(Path(home)) as stack:
        os.environ.update(stack.environment(), DJANGO_SETTINGS_MODULE="pipeline.settings")
        subprocess.run([*SHOTLOCK, "migrate", "-v0"], check=True)
        django.setup()
        issues = {name: board(name) for name in LOOKS}
        met = [count(name, issue_id, show=show) for name, issue_id in issues.items()]
        met.append(edit_will(issues["big-fish"]))
    print("All met." if all(met) else "MISSED")


if __name__ == "__main__":
    main()
