from django.apps import AppConfig


class PortosConfig(AppConfig):
    name = "pipeline.portos"
    verbose_name = "PortOS"
