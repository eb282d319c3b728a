"""report the spelling errors in files and folders

Exit status: 0 if clean, 1 with findings, 2 if a file could not be checked."""

import argparse
from collections.abc import Iterator

from spellfix.cli import selection
from spellfix.cli.terminal import Exit, Progress, style, version
from spellfix.project.jobs import Job
from spellfix.report.records import as_github, as_json, as_sarif
from spellfix.types import Finding


def add_arguments(parser: argparse.ArgumentParser) -> None:
    selection.add_paths(parser, "a file, a folder, or - for standard input")
    parser.add_argument(
        "--format",
        choices=["text", "jsonl", "github", "sarif"],
        default="text",
        help="text for people (the default), JSON lines, GitHub annotations, or SARIF 2.1.0",
    )
    selection.add_arguments(parser)


def run(args: argparse.Namespace) -> Exit:
    paint, held = style(), list[Finding]()
    as_record = {"jsonl": as_json, "github": as_github}.get(args.format)

    def report(job: Job, findings: Iterator[Finding], progress: Progress) -> Exit:
        status = Exit.CLEAN
        for finding in findings:
            status = Exit.FINDINGS
            if args.format == "sarif":
                held.append(finding)
            else:
                progress.make_room()
                print(as_record(finding) if as_record else paint.finding(finding, job.file.content))
        return status

    def finish() -> None:
        if args.format == "sarif":
            print(as_sarif(held, version()))

    return selection.each_job(args, report, finish)
