from django.apps import AppConfig


class StoryboardsConfig(AppConfig):
    name = "storyboards"

    def ready(self) -> None:
        from storyboards.records.actions import declare_actions

        declare_actions()
