import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0006_cut_off"),
        ("rosters", "0008_tiers"),
    ]

    operations = [
        migrations.AddField(
            model_name="coach",
            name="assists",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="assistants",
                to="rosters.team",
            ),
        ),
        migrations.AddField(
            model_name="coach",
            name="children",
            field=models.ManyToManyField(blank=True, related_name="coaching_parents", to="rosters.player"),
        ),
        migrations.AddField(
            model_name="coach",
            name="email",
            field=models.EmailField(blank=True, max_length=254),
        ),
        migrations.AddField(
            model_name="coach",
            name="phone",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="player",
            name="holds_place",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="waived_nights",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="roster",
            name="has_last_season",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="roster",
            name="largest_team",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="roster",
            name="review_of",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="review",
                to="rosters.roster",
            ),
        ),
        migrations.AddField(
            model_name="roster",
            name="show_coach_contacts",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="roster",
            name="shown_details",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="team",
            name="night",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="team",
            name="place",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="team",
            name="time",
            field=models.TimeField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="NightsAnswer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64)),
                ("nights_off", models.JSONField(blank=True, default=list)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="nights_answers", to="leagues.league"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("league", "digest"), name="one_meaning_an_answer")],
            },
        ),
    ]
