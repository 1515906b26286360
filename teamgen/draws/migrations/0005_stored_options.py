from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("draws", "0004_base_of_a_repair")]

    operations = [
        migrations.RenameField("draw", "options", "stored_options"),
        # The options name the method too.
        migrations.RemoveField("draw", "method"),
    ]
