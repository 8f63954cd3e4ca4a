"""Fills in admin forms as a browser would."""

from django.forms import MultiWidget
from django.urls import reverse


def admin_url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def form_values(response):
    """What the page's form would send if nobody touched it."""
    values = {}
    for field in response.context["adminform"].form:
        if isinstance(field.field.widget, MultiWidget):
            parts = field.subwidgets[0].data["subwidgets"]
            values |= {part["name"]: part["value"] for part in parts}
        else:
            values[field.name] = field.value()
    return {
        name: value.replace("\r\n", "\n").replace("\n", "\r\n") if isinstance(value, str) else value
        for name, value in values.items()
        if value is not None and value is not False
    }


def open_form(client, url):
    return form_values(client.get(url))
