from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rosters", "0007_remove_option_columns"),
    ]

    operations = [
        migrations.AddField(
            model_name="roster",
            name="hidden_tiers",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="roster",
            name="show_tier_names",
            field=models.BooleanField(default=False),
        ),
    ]
