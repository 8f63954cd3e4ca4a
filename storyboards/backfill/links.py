"""Turns the first release's word matches into links, so that every fingerprint stays as it was.

This is that release's matching, frozen. It must not follow any later change to the product.
"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from uuid import UUID

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_UNSEEN = re.compile(r"\b(off|o\.?[ps]|v\.?o|voice.?over|radio|phone|loudspeaker)\b", re.IGNORECASE)

WRITE = """
UPDATE storyboards_{kind} AS stored
SET characters = new.names, character_ids = new.links, cast_guessed = new.guessed {also}
FROM jsonb_to_recordset(%s::jsonb) AS new(id uuid, names text[], links jsonb, guessed boolean, added jsonb)
WHERE stored.id = new.id
"""
#: A match counts as the script's guess, not as an artist's work, so a rewrite of the shot renews it.
SCRIPT_TOO = """, script = CASE WHEN script ? 'characters'
    THEN jsonb_set(script, '{characters}', script->'characters' || new.added) ELSE script END"""

Row = dict[str, Any]


@dataclass(frozen=True)
class _Person:
    name: str
    described: bool = False
    id: UUID | None = None


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


_name_words = lru_cache(maxsize=4096)(_words)


class _Matcher:
    def __init__(self, characters: Iterable[Any]) -> None:
        self.index: dict[tuple[str, ...], _Person] = {}
        for each in sorted(characters, key=lambda each: (not each.description, each.name)):
            person = _Person(each.name, bool(each.description.strip()), each.pk)
            for spelling in (each.name, *each.aliases):
                self.index.setdefault(_words(spelling), person)
        self.index.pop((), None)
        self.lengths: defaultdict[str, set[int]] = defaultdict(set)
        for name in self.index:
            self.lengths[name[0]].add(len(name))

    def person(self, name: str) -> _Person:
        return self.index.get(_name_words(name)) or _Person(name)

    def mentioned(self, text: str, *, scripted: bool = False) -> list[str]:
        """Where a script has said who is seen, a mention adds only someone with a description."""
        found: dict[_Person, None] = {}
        tokens, resume = _words(text) if self.index else (), 0
        for start, token in enumerate(tokens):
            if start >= resume and token in self.lengths:
                for length in sorted(self.lengths[token], reverse=True):
                    if person := self.index.get(tokens[start : start + length]):
                        found[person], resume = None, start + length
                        break
        return [person.name for person in found if person.described or not scripted]

    def joined(self, listed: Iterable[str], others: Iterable[str]) -> list[str]:
        """The list, and then each of the others whom it lacks."""
        names = list(listed)
        known = set(map(self.person, names))
        for name in others:
            if (person := self.person(name)) not in known:
                known.add(person)
                names.append(name)
        return names

    def row(self, old: Row, names: list[str], *, guessed: bool) -> Row:
        links = {name: pk for name in names if (pk := self.person(name).id)}
        added = names[len(old["characters"]) :]
        return {"id": old["id"], "names": names, "links": links, "guessed": guessed, "added": added}


def link_casts(apps: Any, schema_editor: Any) -> None:
    def rows(kind: str, **which: Any) -> Any:
        return apps.get_model("storyboards", kind).objects.filter(**which)

    def write(kind: str, linked: Iterable[Row]) -> None:
        also = SCRIPT_TOO if kind in ("scene", "shot") else ""
        with schema_editor.connection.cursor() as cursor:
            cursor.execute(WRITE.format(kind=kind, also=also), [json.dumps(list(linked), default=str)])

    scripted = ("id", "description", "characters", "script")
    for series in rows("Series").only("name"):
        # A deleted series is taken as it will be once restored.
        characters = rows("Character", series=series, deleted_at=None) | rows(
            "Character", deleted_with=series.pk
        )
        matcher = _Matcher(characters)
        for issue_id in rows("Issue", series=series).values_list("pk", flat=True):
            shots = defaultdict(list)
            for shot in (
                rows("Shot", issue=issue_id).order_by("position").values(*scripted, "scene", "position")
            ):
                shots[shot["scene"]].append(shot)
            scenes = [
                _scene(each, shots[each["id"]], matcher)
                for each in rows("Scene", issue=issue_id).values(*scripted)
            ]
            write("scene", (scene for scene, _ in scenes))
            write("shot", (shot for _, own in scenes for shot in own))
            panels = rows("Panel", issue=issue_id).values("id", "description", "characters", "dialogue")
            write("panel", (_panel(panel, matcher) for panel in panels))
        fields = ("id", "description", "characters", "issue__title", "season__title")
        write(
            "cover",
            (_cover(each, series.name, matcher) for each in rows("Cover", series=series).values(*fields)),
        )


def _scene(scene: Row, shots: list[Row], matcher: _Matcher) -> tuple[Row, list[Row]]:
    def seen(item: Row, text: str) -> list[str]:
        return matcher.joined(item["characters"], matcher.mentioned(text, scripted=bool(item["script"])))

    def unlisted(item: Row) -> bool:
        return not item["characters"] and not item["script"]

    text = scene["description"].strip()
    # One that went with its scene has kept its position, and comes back with it.
    live = [shot for shot in shots if shot["position"] is not None]
    names = seen(scene, text or " ".join(shot["description"] for shot in live))
    own = {
        shot["id"]: seen(shot, shot["description"].strip() or text)
        for shot in shots
        if shot["description"].strip() or shot["characters"]
    }
    # A blank scene goes on borrowing from its shots, where that gives the same cast.
    borrowed = matcher.joined((), (name for shot in live for name in own.get(shot["id"], ())))
    borrows = not text and unlisted(scene) and borrowed == names
    stored = [] if borrows else names

    def linked() -> Iterator[Row]:
        for shot in shots:
            if shot["id"] in own:
                yield matcher.row(shot, own[shot["id"]], guessed=unlisted(shot))
            elif (inherited := seen(scene, text)) == stored:
                yield matcher.row(shot, [], guessed=True)
            else:
                yield matcher.row(shot, inherited, guessed=False)

    return matcher.row(scene, stored, guessed=borrows or (bool(text) and unlisted(scene))), list(linked())


def _panel(panel: Row, matcher: _Matcher) -> Row:
    speakers = [
        speech["character"]
        for speech in panel["dialogue"]
        if speech.get("character") and not _UNSEEN.search(speech.get("manner", ""))
    ]
    names = matcher.joined((), [*speakers, *matcher.mentioned(panel["description"])])
    return matcher.row(panel, names, guessed=True)


def _cover(cover: Row, series_name: str, matcher: _Matcher) -> Row:
    title = cover["issue__title"] or cover["season__title"] or series_name
    text = cover["description"].strip() or f"A scene that sums up {title}"
    return matcher.row(cover, matcher.mentioned(text), guessed=True)
