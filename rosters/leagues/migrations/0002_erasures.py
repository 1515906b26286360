from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="erasures",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
