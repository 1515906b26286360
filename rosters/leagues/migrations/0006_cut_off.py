from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0005_mark_leagues_of_lists"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="cut_off",
            field=models.DateField(blank=True, null=True),
        ),
    ]
