from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("draws", "0003_inquiries_in_the_queue")]

    operations = [migrations.RenameField("draw", "mends", "base")]
