"""Which of an issue's takes a change from outside its contents can make stale.

A row tells only that it has changed. The log tells in which fields, and most go into few prompts or none.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Q

from media_jobs.models import Event
from storyboards.models import Character, Issue, Panel, Scene, Shot, tree
from storyboards.prompts.bible import Words, name_words
from storyboards.prompts.speech import speakers

#: By kind, the fields that no brief reads, and those that only a cover's does. Any other may go into all.
UNREAD = {
    "series": {"logline", "image_backend", "video_backend", "rough_preset", "final_preset"},
    "season": {"number", "title", "logline", "synopsis"},  # Its own covers are in no issue.
    "issue": {"season", "storyboard_locked", "comic_locked"},
}
ON_COVERS = {"series": {"name", "author", "masthead"}, "issue": {"title", "number"}}


@dataclass(frozen=True)
class Reach:
    everything: bool = False
    covers: bool = False
    characters: frozenset[UUID] = frozenset()
    #: The names and aliases that those had before.
    spellings: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return self.everything or self.covers or bool(self.characters)


EVERYTHING = Reach(everything=True)


def reach_of(news: Q, writers: Collection[int], *, series_id: UUID, issue_id: UUID) -> Reach:
    """`writers` are the transactions that changed such rows. One with no event may have done anything."""
    inside = {kind._meta.model_name for kind in tree.contents_of(Issue)}
    outside = {kind._meta.model_name for kind in tree.kinds()} - inside
    events = Event.objects.filter(news, Q(issue_key=None) | Q(target_key=issue_id), series_key=series_id)
    unexplained, covers = set(writers), False
    characters: set[UUID] = set()
    spellings: set[str] = set()
    for writer, action, target, before in events.values_list("changed_in", "action", "target_key", "before"):
        kind, _, verb = action.partition(".")
        if kind not in outside:
            continue
        read = before.keys() - UNREAD.get(kind, set())
        if action == "character.edited" and target:
            characters.add(target)
            spellings.update([before.get("name", ""), *before.get("aliases", ())])
        elif verb != "edited" or read - ON_COVERS.get(kind, set()):
            return EVERYTHING
        covers |= bool(read)
        unexplained.discard(writer)
    if unexplained:
        return EVERYTHING
    return Reach(covers=covers, characters=frozenset(characters), spellings=frozenset(spellings))


def appearances(reach: Reach, issue_id: UUID) -> set[UUID]:
    """The scenes, shots, pages and panels in whose takes those characters are, or were, seen or heard."""
    if not reach.characters:
        return set()
    rows = Character.objects.filter(pk__in=reach.characters).values_list("name", "aliases", "former_names")
    spellings = reach.spellings.union(*([name, *aliases, *formers] for name, aliases, formers in rows))
    names = set(map(name_words, spellings)) - {()}
    return {*_seen(set(map(str, reach.characters)), names, issue_id), *_heard(names, issue_id)}


def _seen(ids: set[str], names: set[Words], issue_id: UUID) -> Iterator[UUID]:
    """As in `prompts.cast`, a scene or page may show its parts' casts, and a blank shot its scene's."""

    def lists_one(listed: list[str], links: dict[str, str]) -> bool:
        return any(links.get(name) in ids or name_words(name) in names for name in listed)

    def rows(model: Any, *columns: str) -> Any:
        live = model.objects.live().filter(issue=issue_id).order_by()
        return live.values_list("pk", "characters", "character_ids", *columns)

    scenes = {pk for pk, listed, links in rows(Scene) if lists_one(listed, links)}
    yield from scenes
    for pk, listed, links, scene, guessed in rows(Shot, "scene", "cast_guessed"):
        if lists_one(listed, links) or (guessed and not listed and scene in scenes):
            yield from (pk, scene)
    for pk, listed, links, page in rows(Panel, "page"):
        if lists_one(listed, links):
            yield from (pk, page)


def _heard(names: set[Words], issue_id: UUID) -> Iterator[UUID]:
    read_aloud = Shot.objects.live().filter(issue=issue_id, speech__take__isnull=False).order_by()
    for pk, dialogue in read_aloud.values_list("pk", "dialogue"):
        if not names.isdisjoint(map(name_words, speakers(dialogue))):
            yield pk
