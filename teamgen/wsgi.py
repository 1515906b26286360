import os

from django.core.wsgi import get_wsgi_application

from teamgen.data_folder import prepare_data_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "teamgen.settings")
prepare_data_folder()
application = get_wsgi_application()
