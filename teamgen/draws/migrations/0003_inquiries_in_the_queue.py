from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("draws", "0002_earlier_publications_and_shared_brackets"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="inquiry",
            name="heard_at",
        ),
    ]
