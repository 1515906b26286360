import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leagues", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Roster",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("season", models.CharField(blank=True, max_length=50, verbose_name="season")),
                ("division", models.CharField(blank=True, max_length=100)),
                ("columns", models.JSONField(blank=True, default=list)),
                (
                    "split_by",
                    models.CharField(
                        choices=[("teams", "Number of teams"), ("size", "Players per team")],
                        default="teams",
                        max_length=10,
                    ),
                ),
                ("split_number", models.PositiveSmallIntegerField(default=2)),
                ("use_gender", models.BooleanField(default=True, verbose_name="Gender")),
                ("use_role", models.BooleanField(default=True, verbose_name="Role")),
                ("use_skill", models.BooleanField(default=True, verbose_name="Skill")),
                ("use_levels", models.BooleanField(default=True, verbose_name="Spread the strongest and the weakest")),
                ("use_requests", models.BooleanField(default=True, verbose_name="Grant friend requests")),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("fairest", "Fairest"),
                            ("tryout", "Tryout method"),
                            ("snake", "Snake draft"),
                            ("random", "Random"),
                        ],
                        default="fairest",
                        max_length=10,
                        verbose_name="method",
                    ),
                ),
                ("seed", models.CharField(blank=True, max_length=100, verbose_name="seed")),
                ("lower_is_stronger", models.BooleanField(default=False, verbose_name="A lower rating is stronger")),
                (
                    "missing",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "As the method usually does"),
                            ("median", "The median of the rest"),
                            ("mean", "The mean of the rest"),
                        ],
                        max_length=10,
                        verbose_name="a missing rating counts as",
                    ),
                ),
                (
                    "rating_source",
                    models.CharField(
                        choices=[("typed", "The ratings in the list"), ("tryout", "The tryout's ratings")],
                        default="typed",
                        max_length=10,
                    ),
                ),
                ("more", models.JSONField(blank=True, default=dict)),
                ("full_names", models.BooleanField(default=False)),
                ("show_coaches", models.BooleanField(default=False)),
                ("on_league_page", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rosters", to="leagues.league"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("person", models.UUIDField(db_index=True, default=uuid.uuid4)),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("rating", models.DecimalField(blank=True, decimal_places=4, max_digits=13, null=True)),
                ("previous_rating", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True)),
                ("gender", models.CharField(blank=True, max_length=40, verbose_name="gender")),
                ("role", models.CharField(blank=True, max_length=60, verbose_name="role")),
                ("birth_date", models.DateField(blank=True, null=True)),
                ("playing", models.BooleanField(default=True)),
                ("withdrawn", models.BooleanField(default=False)),
                ("walk_on", models.BooleanField(default=False)),
                ("is_example", models.BooleanField(default=False)),
                ("platform_id", models.CharField(blank=True, max_length=100)),
                ("imported", models.JSONField(blank=True, default=dict)),
                ("kept", models.JSONField(blank=True, default=dict)),
                (
                    "roster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="players", to="rosters.roster"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(choices=[("together", "Keep together"), ("apart", "Keep apart")], max_length=10),
                ),
                ("code", models.CharField(max_length=60)),
                ("players", models.ManyToManyField(related_name="rules", to="rosters.player")),
                (
                    "roster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rules", to="rosters.roster"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=60, verbose_name="team name")),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("blue", "Blue"),
                            ("red", "Red"),
                            ("green", "Green"),
                            ("orange", "Orange"),
                            ("purple", "Purple"),
                            ("teal", "Teal"),
                            ("pink", "Pink"),
                            ("yellow", "Yellow"),
                            ("navy", "Navy"),
                            ("maroon", "Maroon"),
                            ("lime", "Lime"),
                            ("sky", "Sky blue"),
                            ("grey", "Grey"),
                            ("black", "Black"),
                            ("white", "White"),
                        ],
                        max_length=10,
                        verbose_name="colour",
                    ),
                ),
                ("coach", models.CharField(blank=True, max_length=100, verbose_name="coach")),
                (
                    "roster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="teams", to="rosters.roster"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Request",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("friend", "With a friend"), ("not_with", "Not with"), ("coach", "With a coach")],
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("taken", "Taken"), ("open", "To review"), ("dismissed", "Set aside")],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("text", models.CharField(blank=True, max_length=1000)),
                (
                    "imported_as",
                    models.CharField(
                        blank=True,
                        choices=[("friend", "With a friend"), ("not_with", "Not with"), ("coach", "With a coach")],
                        max_length=10,
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requested_by",
                        to="rosters.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="requests", to="rosters.player"
                    ),
                ),
                (
                    "rule",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="requests",
                        to="rosters.rule",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="rosters.team",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="kept_off",
            field=models.ManyToManyField(blank=True, related_name="kept_off_players", to="rosters.team"),
        ),
        migrations.AddField(
            model_name="player",
            name="locked_to",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="locked_players",
                to="rosters.team",
            ),
        ),
        migrations.CreateModel(
            name="RememberedChoices",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("headers_digest", models.CharField(max_length=64)),
                ("choices", models.JSONField()),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="remembered_choices",
                        to="leagues.league",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("league", "headers_digest"), name="one_memory_a_set_of_headers")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="rule",
            constraint=models.UniqueConstraint(fields=("roster", "kind", "code"), name="one_rule_a_code"),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(fields=("roster", "position"), name="one_team_a_position"),
        ),
    ]
