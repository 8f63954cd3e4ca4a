from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models


def rate_field(name: str, help_text: str = "") -> "models.DecimalField[Any, Any]":
    return models.DecimalField(
        name,
        max_digits=14,
        decimal_places=6,
        null=True,
        blank=True,
        validators=[MinValueValidator(Decimal(0), "A price can't be below 0.")],
        help_text=help_text,
    )


class Priced(models.Model):
    """What the operator says that work costs. The units that apply to a job are added up."""

    price = rate_field("price", "Of one picture, reading or chat call. 0 says that it is free.")
    price_per_second = rate_field("price per second", "Of video.")
    price_per_million_characters = rate_field("price per million characters", "Of speech.")
    price_per_million_input_tokens = rate_field("price per million input tokens")
    price_per_million_output_tokens = rate_field("price per million output tokens")
    price_per_gpu_hour = rate_field("price per GPU hour")
    ceiling = rate_field(
        "ceiling", "The most that tokens and GPU time add to one picture, video or call. It is reserved."
    )

    class Meta:
        abstract = True

    def clean(self) -> None:
        metered = (
            self.price_per_million_input_tokens
            or self.price_per_million_output_tokens
            or self.price_per_gpu_hour
        )
        if metered and not self.ceiling:
            message = "A price by the token or the hour needs a ceiling above 0, to reserve for each result."
            raise ValidationError({"ceiling": message})


PRICE_FIELDS = tuple(field.name for field in Priced._meta.fields)


class DefaultPrice(Priced):
    """For a back end's work that no preset prices."""

    #: The chat server's prices are kept under the name of its queue.
    CHAT = "refinements"

    backend = models.CharField("back end", max_length=64, primary_key=True)

    def __str__(self) -> str:
        return f"the prices of {self.backend}"
