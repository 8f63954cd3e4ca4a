from storyboards.models import Character
from storyboards.services import create_shot, speak
from tests.jobs import drain, slot


def lines(*speeches):
    return [{"character": character, "line": line} for character, line in speeches]


def says(scene, *speeches):
    return create_shot(scene_id=scene.pk, description="They talk.", dialogue=lines(*speeches))


def speak_all(issue, **batch):
    result = speak(issue_id=issue.pk, **batch)
    drain()
    return result


def reading(shot):
    return slot(shot, "speech").take


def voices_in(shot):
    """The scripted back end gives them as its model."""
    return reading(shot).model.split()


def character(name):
    return Character.objects.get(name=name)
