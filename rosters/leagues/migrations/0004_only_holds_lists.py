from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0003_jobs")]

    operations = [migrations.AddField("league", "only_holds_lists", models.BooleanField(default=False))]
