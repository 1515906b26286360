import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rosters", "0009_practices_and_waiting"),
        ("tryouts", "0005_tiers"),
    ]

    operations = [
        migrations.AddField(
            model_name="evaluator",
            name="team",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="evaluator",
                to="rosters.team",
            ),
        ),
    ]
