from django.db import migrations

# PortOS names a render after its job. A file with another name was put there by a person.
FIND_CHOICES = r"""
UPDATE media_jobs_slot slot SET chosen = true
FROM portos_importedfile file
WHERE file.take_id = slot.take_id AND file.name !~* '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\.[^.]*$'
"""


class Migration(migrations.Migration):
    dependencies = [("portos", "0001_initial"), ("media_jobs", "0009_chosen_takes")]

    operations = [migrations.RunSQL(FIND_CHOICES, migrations.RunSQL.noop)]
