from django.apps import AppConfig, apps


class MediaJobsConfig(AppConfig):
    name = "media_jobs"
    verbose_name = "Jobs"

    def ready(self) -> None:
        from media_jobs.models import Tracked

        for model in apps.get_models():
            if issubclass(model, Tracked) and not model._meta.proxy:
                for trigger in model.triggers():
                    trigger.register(model)  # type: ignore[arg-type]
