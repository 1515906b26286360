from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rosters", "0004_remove_coach_name")]

    operations = [migrations.AddField("roster", "stored_options", models.JSONField(blank=True, default=dict))]
