import django.db.models.deletion
from django.db import migrations, models

import rosters.leagues.tokens


class Migration(migrations.Migration):
    dependencies = [
        ("draws", "0009_drafts"),
        ("rosters", "0009_practices_and_waiting"),
    ]

    operations = [
        migrations.AddField(
            model_name="draw",
            name="stored_odds",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="draw",
            name="kind",
            field=models.CharField(
                choices=[
                    ("fresh", "Fresh"),
                    ("repair", "Repair"),
                    ("draft", "Draft"),
                    ("from_file", "From File"),
                    ("latecomer", "Latecomer"),
                ],
                default="fresh",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("client_id", models.CharField(max_length=64)),
                ("day", models.DateField()),
                ("outcome", models.SmallIntegerField(choices=[(-1, "lost"), (0, "tied"), (1, "won")])),
                ("first_score", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("second_score", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("batch", models.UUIDField(blank=True, null=True)),
                ("mark", models.CharField(blank=True, max_length=64)),
                ("version", models.PositiveIntegerField(default=0)),
                ("is_deleted", models.BooleanField(default=False)),
                (
                    "bracket",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="games",
                        to="draws.bracket",
                    ),
                ),
                (
                    "draw",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="games",
                        to="draws.draw",
                    ),
                ),
                (
                    "first_team",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rosters.team",
                    ),
                ),
                (
                    "roster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="games", to="rosters.roster"
                    ),
                ),
                (
                    "second_team",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rosters.team",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_first", models.BooleanField()),
                ("number", models.BigIntegerField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="appearances",
                        to="rosters.player",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="appearances", to="draws.game"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HistoryLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.CharField(default=rosters.leagues.tokens.new_token, max_length=64, unique=True)),
                (
                    "roster",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="history_link", to="rosters.roster"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(fields=("roster", "client_id"), name="one_game_a_client_id"),
        ),
    ]
