import json
from io import StringIO
from pathlib import Path

from django.core.management import call_command

FORMAT_1 = Path(__file__).parent / "format-1"
ENGINE_1 = Path(__file__).parent / "engine-1"
ENGINE_2 = Path(__file__).parent / "engine-2"


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def restore(backup=FORMAT_1 / "backup.zip"):
    call_command("restore", backup, "--overwrite", stdout=StringIO())
