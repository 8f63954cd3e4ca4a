from django.db import migrations

from storyboards.backfill.batches import documents_to_rows, rows_to_documents


class Migration(migrations.Migration):
    """Turn the arrays in each issue's `stages` into rows with UUIDs, or write the rows back as arrays."""

    atomic = False  # Each batch commits alone.

    dependencies = [("storyboards", "0004_invitations_and_sign_ins")]

    operations = [migrations.RunPython(documents_to_rows, rows_to_documents)]
