import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("draws", "0006_flatten_stored_options"),
    ]

    operations = [
        migrations.CreateModel(
            name="Crossing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("tier", models.CharField(max_length=64)),
                ("reason", models.TextField(blank=True)),
                ("is_undone", models.BooleanField(default=False)),
                ("is_lifted", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="bracket",
            name="tier",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="bracket",
            name="draw",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="brackets", to="draws.draw"
            ),
        ),
        migrations.AddConstraint(
            model_name="bracket",
            constraint=models.UniqueConstraint(fields=("draw", "tier"), name="one_bracket_a_tier"),
        ),
        migrations.AddField(
            model_name="crossing",
            name="drawn",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="crossings", to="draws.drawplayer"
            ),
        ),
        migrations.AddField(
            model_name="crossing",
            name="revision",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="crossings", to="draws.revision"
            ),
        ),
        migrations.AddField(
            model_name="drawplayer",
            name="held_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="held",
                to="draws.crossing",
            ),
        ),
    ]
