from django.db import migrations


class Migration(migrations.Migration):
    # Apart from the filling, since PostgreSQL alters no table in the transaction that changed its rows.
    dependencies = [("rosters", "0003_fill_coaches")]

    operations = [migrations.RemoveField(model_name="team", name="coach_name")]
