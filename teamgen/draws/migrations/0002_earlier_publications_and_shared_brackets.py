from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("draws", "0001_initial")]

    operations = [
        # The brackets that exist are on the links already, and stay there.
        migrations.AddField(model_name="bracket", name="is_shared", field=models.BooleanField(default=True)),
        migrations.AlterField(model_name="bracket", name="is_shared", field=models.BooleanField(default=False)),
        migrations.AddField(
            model_name="publication",
            name="earlier",
            field=models.ManyToManyField(blank=True, related_name="+", to="draws.revision"),
        ),
    ]
