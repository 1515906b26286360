import django.db.models.deletion
from django.db import migrations, models

import rosters.leagues.tokens


class Migration(migrations.Migration):
    dependencies = [
        ("tryouts", "0006_coaches_as_evaluators"),
    ]

    operations = [
        migrations.AddField(
            model_name="attendance",
            name="client_id",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.CreateModel(
            name="TableLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.CharField(default=rosters.leagues.tokens.new_token, max_length=64, unique=True)),
                (
                    "tryout",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="table_link", to="tryouts.tryout"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TableReceipt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("client_id", models.CharField(max_length=64)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("applied", "Applied"),
                            ("outdated", "Outdated"),
                            ("bib_taken", "Bib Taken"),
                            ("same_walk_on", "Same Walk On"),
                            ("refused", "Refused"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "day",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="table_receipts", to="tryouts.day"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("day", "client_id"), name="one_receipt_a_client_id")],
            },
        ),
    ]
