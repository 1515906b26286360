from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rosters", "0006_fill_stored_options")]

    operations = [
        migrations.RemoveField("roster", "split_by"),
        migrations.RemoveField("roster", "split_number"),
        migrations.RemoveField("roster", "use_gender"),
        migrations.RemoveField("roster", "use_role"),
        migrations.RemoveField("roster", "use_skill"),
        migrations.RemoveField("roster", "use_levels"),
        migrations.RemoveField("roster", "use_requests"),
        migrations.RemoveField("roster", "method"),
        migrations.RemoveField("roster", "seed"),
        migrations.RemoveField("roster", "lower_is_stronger"),
        migrations.RemoveField("roster", "missing"),
        migrations.RemoveField("roster", "rating_source"),
        migrations.RemoveField("roster", "more"),
    ]
