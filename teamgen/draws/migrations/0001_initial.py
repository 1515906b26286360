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
            name="Draw",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("fresh", "Fresh"), ("repair", "Repair")], default="fresh", max_length=10
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("ready", "Ready"),
                            ("choosing", "Choosing"),
                            ("conflict", "Conflict"),
                            ("gave_up", "Gave Up"),
                            ("failed", "Failed"),
                            ("stopped", "Stopped"),
                        ],
                        default="running",
                        max_length=10,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(blank=True, null=True)),
                ("series", models.PositiveIntegerField(default=1)),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("fairest", "Fairest"),
                            ("tryout", "Tryout method"),
                            ("snake", "Snake draft"),
                            ("random", "Random"),
                        ],
                        max_length=10,
                    ),
                ),
                ("seed", models.CharField(max_length=120)),
                ("engine_version", models.PositiveSmallIntegerField()),
                ("options", models.JSONField(default=dict)),
                ("setup", models.JSONField(default=dict)),
                ("digests", models.JSONField(default=dict)),
                ("task", models.JSONField(default=dict)),
                ("outcome", models.JSONField(default=dict)),
                ("proven", models.BooleanField(default=False)),
                ("noise", models.FloatField(blank=True, null=True)),
                ("progress", models.PositiveSmallIntegerField(default=0)),
                ("heard_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("chosen_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "created_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "roster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="draws", to="rosters.roster"
                    ),
                ),
                ("teams", models.ManyToManyField(related_name="draws", to="rosters.team")),
            ],
        ),
        migrations.CreateModel(
            name="Bracket",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seeds", models.JSONField()),
                ("results", models.JSONField(blank=True, default=list)),
                ("version", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "draw",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="bracket", to="draws.draw"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                (
                    "action",
                    models.CharField(
                        choices=[("draw", "Draw"), ("move", "Move"), ("undo", "Undo"), ("redo", "Redo")], max_length=10
                    ),
                ),
                ("assignment", models.JSONField()),
                ("moves", models.JSONField(blank=True, default=list)),
                ("gap", models.FloatField(blank=True, null=True)),
                ("undo_to", models.PositiveIntegerField(blank=True, null=True)),
                ("redo_to", models.PositiveIntegerField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "created_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "draw",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="draws.draw"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("published_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "published_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "roster",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="publication", to="rosters.roster"
                    ),
                ),
                (
                    "previous",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="draws.revision",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="draws.revision"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Inquiry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("causes", "Causes"), ("cost", "Cost"), ("replay", "Replay")], max_length=10
                    ),
                ),
                ("index", models.PositiveIntegerField(default=0)),
                ("answer", models.JSONField(blank=True, null=True)),
                ("failed", models.BooleanField(default=False)),
                ("heard_at", models.DateTimeField(blank=True, null=True)),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="inquiries", to="draws.revision"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="draw",
            name="mends",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="repairs",
                to="draws.revision",
            ),
        ),
        migrations.CreateModel(
            name="ShareLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("family", "Family link"), ("coach", "Coach link"), ("league", "League link")],
                        max_length=10,
                    ),
                ),
                ("token", models.CharField(default=rosters.leagues.tokens.new_token, max_length=64, unique=True)),
                ("contact_columns", models.JSONField(blank=True, default=list)),
                ("ends_at", models.DateTimeField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "league",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="share_links",
                        to="leagues.league",
                    ),
                ),
                (
                    "roster",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="share_links",
                        to="rosters.roster",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="share_links",
                        to="rosters.team",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DrawPlayer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                ("person", models.UUIDField(db_index=True)),
                ("name", models.CharField(blank=True, max_length=100)),
                ("rating", models.DecimalField(blank=True, decimal_places=4, max_digits=13, null=True)),
                ("role", models.CharField(blank=True, max_length=60)),
                ("overridden_at", models.DateTimeField(blank=True, null=True)),
                ("overridden_from", models.DecimalField(blank=True, decimal_places=1, max_digits=4, null=True)),
                ("override_reason", models.TextField(blank=True)),
                (
                    "draw",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="players", to="draws.draw"
                    ),
                ),
                (
                    "overridden_by",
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
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="drawn",
                        to="rosters.player",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "constraints": [models.UniqueConstraint(fields=("draw", "position"), name="one_player_a_position")],
            },
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("draw", "number"), name="one_revision_a_number"),
        ),
        migrations.AddConstraint(
            model_name="inquiry",
            constraint=models.UniqueConstraint(fields=("revision", "kind", "index"), name="one_inquiry_a_question"),
        ),
        migrations.AddConstraint(
            model_name="draw",
            constraint=models.UniqueConstraint(fields=("roster", "attempt"), name="one_draw_an_attempt"),
        ),
        migrations.AddConstraint(
            model_name="sharelink",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "league"), ("league__isnull", False), ("roster__isnull", True)),
                    models.Q(("kind__in", ["family", "coach"]), ("league__isnull", True), ("roster__isnull", False)),
                    _connector="OR",
                ),
                name="a_link_to_a_league_or_a_roster",
            ),
        ),
    ]
