from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext

from rosters.common.messages import UnreadableError
from teamgen.site.management.streams import check_output, read_input, write_in_utf8, write_output
from tryouts.files.rate_output import FORMATS, as_rows
from tryouts.files.rated_file import rate_file, weights_from
from tryouts.files.reader import read_score_file


class Command(BaseCommand):
    help = "Turns a file of tryout scores into ratings from 0 to 100. Needs no database and stores nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help="columns player, evaluator and one for each criterion; - for standard input")
        add("--weight", action="append", default=[], metavar="CRITERION=N", help="1, 2 or 3 (default: 1)")
        add("--drop-extremes", action="store_true", help="of four or more scores, drop the highest and the lowest")
        add("--correct-evaluators", action="store_true", help="correct for harsh and lenient evaluators")
        add("--format", choices=list(FORMATS), default="text")
        add("--output", type=Path, metavar="FILE", help="also save the result for Excel, as FILE.csv or FILE.xlsx")
        add("--sheet", metavar="NAME", help="the sheet to read, in a workbook with several")
        add("--column", action="append", default=[], metavar="FIELD=HEADER", help="what a column means")
        add("--encoding", default="", metavar="NAME", help="the file's encoding, such as cp1252 (default: detected)")

    def handle(self, *args: Any, **flags: Any) -> None:
        write_in_utf8()
        check_output(flags["output"], file=flags["file"])
        try:
            file = read_score_file(
                read_input(flags["file"]),
                sheet=flags["sheet"],
                encoding=flags["encoding"],
                column_flags=flags["column"],
            )
            weights = weights_from(flags["weight"], file.criteria)
            rated = rate_file(file, weights, drop_extremes=flags["drop_extremes"], correct=flags["correct_evaluators"])
        except UnreadableError as error:
            raise CommandError(error.message.render(gettext)) from error
        if flags["output"]:
            write_output(flags["output"], as_rows(rated), sheet=gettext("Ratings"))
        self.stdout.write(FORMATS[flags["format"]](rated, gettext))
        if flags["format"] == "csv":
            for note in rated.notes:
                self.stderr.write(note.render(gettext), style_func=str)
