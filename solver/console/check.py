"""`knight check`, which speaks as a testlib checker does."""

from solver.console.overwriting import Kind, check_output
from solver.console.streams import load, read, save, tell, working
from solver.problem.check import judge_for_jury
from solver.problem.programs import checker
from solver.problem.verdicts import FullVerdict, VerdictKind
from solver.wording import error_line, is_our_bug

_CODES = {
    VerdictKind.OK: checker.OK,
    VerdictKind.WRONG_ANSWER: checker.WRONG,
    VerdictKind.BAD_FORMAT: checker.FORMAT,
}


def check_files(
    file: str, output: str, answer: str | None, report: str | None, *, as_xml: bool
) -> int:
    """testlib's code for the verdict."""
    if report:
        check_output(report, Kind.REPORT, filter(None, [file, output, answer]))
    try:
        verdict, reason = _judge_files(file, output, answer)
    except Exception as error:
        if report:
            reason = error_line(error)
            if is_our_bug(error):
                reason = f"internal error: {reason}"
            save(report, checker.report(checker.FAIL, reason, as_xml))
        raise
    if report:
        save(report, checker.report(_CODES[verdict], reason, as_xml))
    tell(f"{checker.PREFIXES[_CODES[verdict]]} {reason}")
    return _CODES[verdict]


def _judge_files(file: str, output: str, answer: str | None) -> FullVerdict:
    board = load(file)
    try:
        given = read(output)
    except FileNotFoundError:
        given = None
    jury = None if answer is None else read(answer)
    with working("Checking"):
        return judge_for_jury(board, given, jury)
