from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tryouts", "0004_scales_and_groups"),
    ]

    operations = [
        migrations.AddField(
            model_name="tryout",
            name="look_again",
            field=models.BooleanField(default=False),
        ),
    ]
