"""What a language model is told when it rewrites a description, and how its answer is read."""

import re
from collections.abc import Sequence
from textwrap import shorten

from media_jobs.common.errors import Invalid
from storyboards.models import Panel, Scene, Shot

Refinable = Scene | Shot | Panel

# Prompts are composed later, from the description plus the series' characters, places and style. A name is
# replaced by its character's look, and CLIP reads only about 60 words.
INSTRUCTIONS = """\
You prepare descriptions for an image generator. Rewrite the description of this {noun} as one paragraph \
of at most 60 words, in its own language. Put the subject first, then the action, the framing and the light. \
Say only what can be seen. Keep every character's name, and invent no new people or events. Leave out \
dialogue, lettering, art style and what the characters look like. Answer with the new description alone."""

#: Follows the description. Without it, small models carry the story on until they are cut off.
REMINDER = "Rewrite that description in one or two sentences."

#: One for each alternative, since a server that doesn't sample gives the same question the same answer.
ANGLES = (
    "Stay close to the original.",
    "Show it from far away, so that the setting dominates.",
    "Move in close on the face or object that matters most.",
    "Choose a bold camera angle, high or low.",
    "Let light and shadow carry the mood.",
    "Catch the instant of greatest movement.",
)

#: Characters of context. Each call is paid for by the token.
_SCENE_LENGTH = 800
_NEIGHBOUR_LENGTH = 300

_NOUNS = {Scene: "film scene", Shot: "storyboard shot", Panel: "comic panel"}
_WRAPPINGS = (
    re.compile(r"```(?:\w*\n)?(.*?)```", re.DOTALL),
    re.compile(r"\**(?:new |rewritten |image )?(?:description|prompt)\**:\**(.*)", re.DOTALL | re.IGNORECASE),
    re.compile(r'["“]([^"“”]*)["”]'),
)


def instructions_for(target: Refinable, direction: str = "") -> str:
    return f"{INSTRUCTIONS.format(noun=_NOUNS[type(target)])}\n\n{direction}".strip()


def question_about(target: Refinable) -> str:
    """The description, after the facts that the rewrite must not contradict."""
    description = target.description.strip()
    facts = _context(target)
    if isinstance(target, Panel):
        facts["Setting"], facts["Characters"] = target.page.scene_heading, ", ".join(target.characters)
    else:
        scene = target.scene if isinstance(target, Shot) else target
        description = description or scene.description.strip()
        facts["Setting"], facts["Characters"] = scene.slugline, ", ".join(target.characters)
    if not isinstance(target, Scene):
        facts["Framing"] = target.get_size_display()
    if isinstance(target, Shot):
        facts["Pose"] = target.pose.strip()
    if not description:
        noun = str(target._meta.model_name)
        raise Invalid(
            f"This {noun} has no description to refine.", code=f"PIPELINE_{noun.upper()}_EMPTY_DESCRIPTION"
        )
    facts["Description"] = description
    return "\n".join(f"{name}: {value}" for name, value in facts.items() if value)


def _context(target: Refinable) -> dict[str, str]:
    """Its scene and its neighbours, so that the rewrite follows on. Crew notes are no part of it."""
    if isinstance(target, Scene):
        return {}
    context = {}
    if isinstance(target, Shot) and target.description.strip() not in ("", target.scene.description.strip()):
        context["The whole scene, for context only"] = _brief(target.scene.description, _SCENE_LENGTH)
    siblings: Sequence[Shot | Panel] = (
        target.scene.live_shots if isinstance(target, Shot) else target.page.live_panels
    )
    for sibling in siblings:
        if side := {target.index - 1: "before", target.index + 1: "after"}.get(sibling.index):
            context[f"The {target._meta.model_name} {side}, for context only"] = _brief(
                sibling.description, _NEIGHBOUR_LENGTH
            )
    return context


def _brief(text: str, length: int) -> str:
    """Text with no spaces in it has no word to end on."""
    return shorten(text[: 2 * length], length, placeholder="…").removeprefix("…") or text.strip()[:length]


def unwrap(answer: str) -> str:
    """The text, without the code fence, label or quotation marks that models put around it."""
    for wrapping in _WRAPPINGS:
        if wrapped := wrapping.fullmatch(answer):
            answer = wrapped[1].strip()
    return answer
