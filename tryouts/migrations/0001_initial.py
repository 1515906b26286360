import uuid

import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import rosters.leagues.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leagues", "0001_initial"),
        ("rosters", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Criterion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "weight",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "1"), (2, "2"), (3, "3")], default=1, verbose_name="weight"
                    ),
                ),
                ("looks_like_1", models.CharField(blank=True, max_length=200, verbose_name="a 1 looks like")),
                ("looks_like_3", models.CharField(blank=True, max_length=200, verbose_name="a 3 looks like")),
                ("looks_like_5", models.CharField(blank=True, max_length=200, verbose_name="a 5 looks like")),
                ("role", models.CharField(blank=True, max_length=60, verbose_name="only for the role")),
                ("position", models.PositiveSmallIntegerField(default=0)),
                ("archived", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["position", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Day",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("date", models.DateField(default=django.utils.timezone.localdate, verbose_name="date")),
                ("name", models.CharField(blank=True, max_length=60, verbose_name="name")),
            ],
            options={
                "ordering": ["date", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Evaluator",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "token",
                    models.CharField(
                        blank=True, default=rosters.leagues.tokens.new_token, max_length=64, null=True, unique=True
                    ),
                ),
                ("key", models.UUIDField(default=uuid.uuid4)),
                ("printed_address", models.CharField(blank=True, max_length=300)),
                ("last_seen_at", models.DateTimeField(blank=True, null=True)),
                ("moves", models.PositiveIntegerField(default=0)),
                ("archived", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="evaluators", to="leagues.league"
                    ),
                ),
                (
                    "own_children",
                    models.ManyToManyField(blank=True, related_name="evaluating_parents", to="rosters.player"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Card",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField(default=0)),
                ("device", models.CharField(blank=True, max_length=64)),
                ("sequence", models.PositiveBigIntegerField(default=0)),
                ("note", models.CharField(blank=True, max_length=1000, verbose_name="note")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="cards", to="rosters.player"
                    ),
                ),
                (
                    "day",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="cards", to="tryouts.day"
                    ),
                ),
                (
                    "evaluator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="cards", to="tryouts.evaluator"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Fix",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("merge", "Merge"), ("cards", "Cards"), ("division", "Division")], max_length=10
                    ),
                ),
                ("before", models.JSONField(default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("undone_at", models.DateTimeField(blank=True, null=True)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rosters.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fixes", to="rosters.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Forwarding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("move", models.PositiveIntegerField()),
                ("since", models.PositiveIntegerField(default=0)),
                ("from_player", models.PositiveBigIntegerField()),
                ("to_player", models.PositiveBigIntegerField()),
                ("carried", models.BooleanField(default=False)),
                (
                    "evaluator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="forwardings", to="tryouts.evaluator"
                    ),
                ),
                (
                    "fix",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="forwardings", to="tryouts.fix"
                    ),
                ),
                (
                    "from_day",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tryouts.day"),
                ),
                (
                    "to_day",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tryouts.day"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField(default=0)),
                ("device", models.CharField(blank=True, max_length=64)),
                ("sequence", models.PositiveBigIntegerField(default=0)),
                ("value", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "card",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scores", to="tryouts.card"
                    ),
                ),
                (
                    "criterion",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scores", to="tryouts.criterion"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ScoreEvent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("note", models.CharField(blank=True, max_length=1000)),
                ("client_id", models.CharField(max_length=64)),
                ("device", models.CharField(blank=True, max_length=64)),
                ("sequence", models.PositiveBigIntegerField(default=0)),
                ("based_on", models.PositiveIntegerField()),
                ("revision", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("phone", "Phone"),
                            ("phone_file", "File saved from a phone"),
                            ("grid", "Grid"),
                            ("file", "Imported file"),
                            ("fix", "Moved from another card"),
                        ],
                        max_length=10,
                    ),
                ),
                ("received_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("applied", "Saved"),
                            ("outdated", "A newer one was there already"),
                            ("held", "Waiting to be accepted"),
                            ("declined", "Declined"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "held_because",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("late", "Arrived after the tryout was closed"),
                            ("unassigned", "Outside what this evaluator is asked to score"),
                        ],
                        max_length=10,
                    ),
                ),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "card",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="tryouts.card"
                    ),
                ),
                (
                    "criterion",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="tryouts.criterion",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "evaluator",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="tryouts.evaluator",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tryout",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("drop_extremes", models.BooleanField(default=False, verbose_name="Drop the highest and lowest score")),
                (
                    "correct_evaluators",
                    models.BooleanField(default=False, verbose_name="Correct for harsh and lenient evaluators"),
                ),
                ("bibs_only", models.BooleanField(default=False, verbose_name="Evaluators see bibs only")),
                (
                    "cards_wanted",
                    models.PositiveSmallIntegerField(default=2, verbose_name="cards wanted for each player"),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "roster",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tryout", to="rosters.roster"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Override",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "rating",
                    models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True, verbose_name="rating"),
                ),
                ("reason", models.CharField(blank=True, max_length=300, verbose_name="reason")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="overrides", to="rosters.player"
                    ),
                ),
                (
                    "tryout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="overrides", to="tryouts.tryout"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="fix",
            name="tryout",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="fixes", to="tryouts.tryout"
            ),
        ),
        migrations.AddField(
            model_name="day",
            name="tryout",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="days", to="tryouts.tryout"
            ),
        ),
        migrations.AddField(
            model_name="criterion",
            name="tryout",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="criteria", to="tryouts.tryout"
            ),
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("group_bibs", models.CharField(blank=True, max_length=200)),
                ("left_out", models.BooleanField(default=False)),
                ("archived", models.BooleanField(default=False)),
                ("group", models.ManyToManyField(blank=True, related_name="assignments", to="rosters.player")),
                ("station", models.ManyToManyField(blank=True, related_name="assignments", to="tryouts.criterion")),
                (
                    "evaluator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="assignments", to="tryouts.evaluator"
                    ),
                ),
                (
                    "tryout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="assignments", to="tryouts.tryout"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attendance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("present", models.BooleanField(default=False)),
                ("bib", models.CharField(blank=True, max_length=8, verbose_name="bib")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attendances", to="rosters.player"
                    ),
                ),
                (
                    "day",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attendances", to="tryouts.day"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("day", "player"), name="one_attendance_a_day"),
                    models.UniqueConstraint(
                        condition=models.Q(("bib", ""), _negated=True), fields=("day", "bib"), name="one_player_a_bib"
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="card",
            constraint=models.UniqueConstraint(fields=("evaluator", "day", "player"), name="one_card_a_day"),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.UniqueConstraint(fields=("card", "criterion"), name="one_score_a_criterion"),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.CheckConstraint(condition=models.Q(("value__range", (1, 5))), name="score_from_1_to_5"),
        ),
        migrations.AddConstraint(
            model_name="scoreevent",
            constraint=models.UniqueConstraint(fields=("evaluator", "client_id"), name="one_event_a_client_id"),
        ),
        migrations.AddConstraint(
            model_name="criterion",
            constraint=models.CheckConstraint(condition=models.Q(("weight__range", (1, 3))), name="weight_from_1_to_3"),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(fields=("tryout", "evaluator"), name="one_assignment_a_tryout"),
        ),
    ]
