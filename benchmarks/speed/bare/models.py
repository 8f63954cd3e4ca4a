from django.db import models


class Target(models.Model):
    job = models.UUIDField(null=True)

    def __str__(self) -> str:
        return f"target {self.pk}"


class Work(models.Model):
    id = models.UUIDField(primary_key=True)
    target = models.ForeignKey(Target, models.CASCADE)

    def __str__(self) -> str:
        return f"work {self.pk}"
