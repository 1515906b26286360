"""The `teamgen` command, which is also `manage.py`."""

import os
import sys

from teamgen.data_folder import prepare_data_folder

NEED_NO_SITE = {"split", "rate"}
STORE_NOTHING = {*NEED_NO_SITE, "help", "--help", "-h", "version", "--version"}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    os.environ.setdefault(
        "DJANGO_SETTINGS_MODULE", f"teamgen.{'bare_settings' if command in NEED_NO_SITE else 'settings'}"
    )
    # NumPy would start a thread for each core, for linear algebra that the engine never does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if command not in STORE_NOTHING:
        try:
            prepare_data_folder()
        except OSError as error:
            sys.exit(f"Cannot use the data folder: {error}. Set TEAMGEN_DATA_DIR to a folder that you may write to.")

    from django.core.management import execute_from_command_line

    execute_from_command_line(["teamgen", *sys.argv[1:]])


if __name__ == "__main__":
    main()
