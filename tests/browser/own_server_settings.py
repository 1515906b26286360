import os

from teamgen.settings import *  # noqa: F403
from teamgen.settings import ALLOWED_HOSTS, DATABASES

ALLOWED_HOSTS += ["field.test"]
DATABASES["default"]["NAME"] = os.environ["TEST_DATABASE_NAME"]
