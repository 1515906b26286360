import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rosters", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Coach",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                (
                    "roster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="coaches", to="rosters.roster"
                    ),
                ),
            ],
        ),
        migrations.RenameField(model_name="team", old_name="coach", new_name="coach_name"),
        migrations.AddField(
            model_name="team",
            name="coach",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="teams",
                to="rosters.coach",
            ),
        ),
        migrations.AddField(
            model_name="request",
            name="coach",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="requests",
                to="rosters.coach",
            ),
        ),
        migrations.AddField(model_name="request", name="is_rule", field=models.BooleanField(default=False)),
        migrations.AddField(
            model_name="request",
            name="placed",
            field=models.ManyToManyField(blank=True, related_name="placing_requests", to="rosters.team"),
        ),
        migrations.AddField(model_name="request", name="reopened", field=models.BooleanField(default=False)),
        migrations.AddField(
            model_name="request",
            name="ruled_out",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="rosters.player",
            ),
        ),
    ]
