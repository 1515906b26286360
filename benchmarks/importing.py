"""Times the preview of a wide registration export, and the refusal of workbooks that unpack without end.

Run it with `python -m benchmarks.importing`. Each case has a process of its own, so that its peak memory is its own.
"""

import io
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from rosters.common.spreadsheets import Cell, csv_bytes, xlsx_bytes
from teamgen.data_folder import prepare_data_folder

COLUMNS = 170
SECONDS, MEGABYTES = 5, 500
# Four times the rows may take this much longer before the growth counts as worse than linear.
GROWTH = 5
HEADERS = [
    *("Division Name", "Account First Name", "Account Last Name", "Player First Name", "Player Last Name"),
    *("Player Gender", "Player Birth Date", "Player Id", "Player Evaluation Rating", "Teammate Request"),
]


def export(count: int) -> list[list[Cell]]:
    rng = random.Random(count)

    def word() -> str:
        return "".join(rng.choice("bdfklmnrstv") + rng.choice("aeiou") for _ in range(3)).title()

    def answer(column: int) -> Cell:
        return (word(), "No Answer", rng.randint(1, 999), rng.choice(["Yes", "No"]), "")[column % 5]

    names = [(word(), word()) for _ in range(count)]
    rows: list[list[Cell]] = [[*HEADERS, *(f"Question {n}:({18643000 + n})" for n in range(len(HEADERS), COLUMNS))]]
    for number, (first, last) in enumerate(names):
        friend = " ".join(rng.choice(names))
        request = rng.choice(["No Answer", friend, f"Please put her with {friend}, we share rides", word()])
        born = f"{rng.randint(1, 12)}/{rng.randint(1, 28)}/2017"
        known = ["U10", word(), last, first, last, rng.choice(["Female", "Male"]), born, 880000 + number]
        rows.append([*known, rng.randint(1, 10), request, *map(answer, range(len(HEADERS), COLUMNS))])
    return rows


def with_sheet(chunks: list[bytes]) -> bytes:
    """A small workbook whose one sheet is these bytes."""
    output = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(xlsx_bytes([("List", [["Name"]])]))) as plain,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name in plain.namelist():
            with archive.open(name, "w", force_zip64=True) as member:
                member.writelines(chunks if name.endswith("sheet1.xml") else [plain.read(name)])
    return output.getvalue()


def measure(path: Path) -> None:
    """Posts the file to the preview as a guest, and prints the figures."""
    import django

    prepare_data_folder()
    django.setup()
    from django.core.management import call_command
    from django.test import Client

    from rosters.leagues import guests
    from rosters.leagues.models import League
    from rosters.leagues.tokens import new_token

    call_command("migrate", verbosity=0)
    league = League.objects.create(name="Benchmark", guest_token=new_token())
    address = f"/rosters/{league.rosters.create(name='U10').pk}/import/"
    client = Client(headers={"Host": "localhost", "HX-Request": "true"})
    client.cookies[guests.COOKIE] = league.guest_token
    client.get(address)
    started, before = time.perf_counter(), sum(os.times()[:4])
    with path.open("rb") as file:
        page = client.post(address + "preview/", {"file": file}).content.decode()
    seconds, processor = time.perf_counter() - started, sum(os.times()[:4]) - before
    peaks = sum(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    megabytes = peaks / (2**20 if sys.platform == "darwin" else 2**10)
    outcome = "previewed" if "Rows as read" in page else "refused" if "too large" in page else "failed"
    print(json.dumps([seconds, processor, megabytes, outcome]))


def run(label: str, data: bytes, expected: str) -> tuple[float, bool]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "upload"
        path.write_bytes(data)
        settings = {"TEAMGEN_DATA_DIR": folder, "DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "teamgen.settings"}
        output = subprocess.check_output([sys.executable, "-m", __spec__.name, path], env=os.environ | settings)
    seconds, processor, megabytes, outcome = json.loads(output)
    size = len(data) / 2**20
    print(f"{label:<28} {size:5.1f} MB {seconds:6.2f} s {processor:6.2f} s CPU {megabytes:5.0f} MB peak  {outcome}")
    return processor, outcome == expected and seconds <= SECONDS and megabytes <= MEGABYTES


def main() -> int:
    passed = []
    exports = {count: export(count) for count in (1250, 2500, 5000)}
    for kind, write in (("CSV", csv_bytes), ("xlsx", lambda rows: xlsx_bytes([("Players", rows)]))):
        results = [run(f"{kind}, {count:,} rows", write(rows), "previewed") for count, rows in exports.items()]
        passed += [*(within for _, within in results), results[-1][0] <= GROWTH * results[0][0]]
    cell = b'<row r="%d"><c r="%b"><v>1</v></c></row>'
    corners = [b"<worksheet><sheetData>", cell % (1, b"A1"), cell % (2**20, b"XFD1048576"), b"</sheetData></worksheet>"]
    passed.append(run("xlsx that unpacks to 2 GB", with_sheet([b" " * 2**20] * 2048), "refused")[1])
    passed.append(run("xlsx with two far corners", with_sheet(corners), "refused")[1])
    print("Within the limits." if all(passed) else f"Beyond {SECONDS} s, {MEGABYTES} MB or linear growth.")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(measure(Path(sys.argv[1])) if sys.argv[1:] else main())
