import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tryouts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ErasedName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=32)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "tryout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="erased_names", to="tryouts.tryout"
                    ),
                ),
            ],
        ),
    ]
