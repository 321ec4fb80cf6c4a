import json
from types import SimpleNamespace

import pytest
import zoo
from programs import as_built, run_zoo_in_process, section

from solver import check_answer, parse_board
from solver.judge.diagnose import diagnose
from solver.judge.diagnose.readings import is_one_path
from solver.judge.diagnose.survey import MOST_SECONDS, Survey
from solver.judge.grading.grade import Grader, usual_groups
from solver.judge.running.program import Program
from solver.judge.running.run import Limits


@pytest.fixture
def stress(knight, monkeypatch):
    run_zoo_in_process(monkeypatch)
    return lambda *bugs: json.loads(knight("stress", "--json", "--runs", 60, "--", *bugs).out)


@pytest.mark.parametrize("bug", zoo.WRONG)
def test_each_mistake_fails_a_corner_case_and_has_its_cause(stress, bug):
    verdict, cause = zoo.WRONG[bug]
    result = stress(bug)
    board = parse_board(result["board"])
    assert (result["verdict"], result["cause"]) == (verdict, cause)
    assert board.size <= 6 or cause in ("long-paths", "large-boards") or bug == "queue-drops-cells"
    if verdict == "wrong answer":
        assert not check_answer(board, zoo.answer(str(board), {bug})[0])


@pytest.mark.parametrize(
    "bug", ["missing-move-2", "mistyped-move", "blocked-by-cuts", "skips-last-row", "greedy"]
)
def test_a_search_from_the_goal_has_the_same_cause(stress, bug):
    assert stress(bug, "from-the-goal")["cause"] == zoo.WRONG[bug][1]


@pytest.mark.parametrize("seconds", [0.2, 0.5])
@pytest.mark.parametrize("bug", ["reads-before-bounds-check", "blocked-by-cuts"])
def test_a_slow_starter_gets_the_runs_that_confirm_its_cause(stress, monkeypatch, bug, seconds):
    inputs = run_zoo_in_process(monkeypatch, seconds)
    clock = SimpleNamespace(monotonic=lambda: seconds * len(inputs))
    monkeypatch.setattr("solver.judge.diagnose.survey.time", clock)
    monkeypatch.setattr("solver.judge.diagnose.survey.MOST_SECONDS", MOST_SECONDS)
    assert stress(bug)["cause"] == zoo.WRONG[bug][1]


@pytest.mark.parametrize(
    "bugs",
    [
        ("missing-move-3", "lower-case"),
        ("missing-move-3", "loops-if-unreachable"),
        ("missing-move-7", "transposes"),
        ("missing-move-0", "ignores-cuts"),
        ("depth-first", "missing-move-5"),
        ("depth-first", "small-queue"),
        ("skips-first-column", "overestimating-a-star"),
        ("blocked-at-the-leg", "exit-1-if-impossible"),
        ("four-moves", "loops-if-unreachable"),
        ("exit-1-if-impossible", "distance-in-a-byte"),
    ],
    ids="+".join,
)
def test_of_two_mistakes_no_other_is_named(stress, bugs):
    assert stress(*bugs)["cause"] in [None, *(zoo.WRONG[bug][1] for bug in bugs)]


@pytest.mark.parametrize("bug", ["breaks-at-a-cut", "blocked-by-cuts", "distance-in-a-byte"])
def test_grade_names_the_same_cause_and_the_seed_changes_nothing(knight, stress, bug):
    build = as_built(Program([bug]))
    graded = Grader(usual_groups(), Limits(5, 0))._grade_build(build).cause
    seeded = json.loads(knight("stress", "--json", "--seed", 7, "--", bug).out)["cause"]
    assert graded == seeded == zoo.WRONG[bug][1]


def test_marking_is_no_cause_for_a_program_that_also_hangs(stress):
    assert stress("skips-first-step", "loops-if-unreachable")["cause"] is None


def test_a_layout_that_goes_wrong_only_on_large_boards(knight, stress, monkeypatch):
    def like_crt(text, bugs, answer=zoo.answer):
        rows = answer(text, bugs)[0].splitlines(keepends=True)
        return "".join(rows[:25] + [f"\r{row}" for row in rows[25:]]), 0

    monkeypatch.setattr(zoo, "answer", like_crt)
    report = knight("stress", "--", "plain").out
    assert "Likely cause (format)" in report
    assert section(report, "The program's output").splitlines()[2].startswith("\\r")
    assert stress("small-queue")["cause"] != "format"


def cause_from(findings, survey):
    survey.findings = findings
    return diagnose(survey, next(trial for trial in findings if not trial.passed))


def test_a_few_boards_are_no_evidence(stress):
    survey = Survey(Program(["echoes-size"]), Limits(5, 0))
    survey.complete()
    findings = survey.findings
    assert cause_from(findings[:14], survey) is None
    assert cause_from(findings[:15], survey).name == "format"


def test_long_paths_are_blamed_only_when_every_board_was_tried(stress):
    survey = Survey(Program(["distance-in-a-byte"]), Limits(5, 0))
    survey.complete()
    assert cause_from(survey.findings, survey).name == "long-paths"
    survey.is_complete = False
    assert cause_from(survey.findings, survey) is None


@pytest.mark.parametrize(
    ("bug", "evidence"),
    [
        ("missing-move-7", "a knight that cannot move 2 up and 1 left. Check the table"),
        ("mistyped-move", "cannot move 2 down and 1 left but can move 2 down and 2 left"),
        ("skips-last-row", "never lands on the bottom edge"),
        ("loops-if-unreachable", "where the start can move but the goal cannot be reached"),
        (
            "always-impossible",
            'with a path, and 12 of 12 without one. It prints "Impossible" on',
        ),
        ("skips-last-row", "0 to n - 1, or 1 to n"),
        ("exit-1-if-impossible", 'It prints "Impossible" rightly, so check what it does next'),
        ("one-move-from-each", "it misses the path, so its search leaves cells out"),
        ("depth-first", "So it keeps a longer way to some cell"),
        ("echoes-the-board", "It prints every board unchanged."),
        ("gives-up-on-3", 'Whenever it is wrong, it prints "Impossible".'),
        ("queue-drops-cells", "It passes every small board, so check that its queue has room"),
    ],
)
def test_the_report_gives_the_evidence(knight, stress, bug, evidence):
    assert evidence in " ".join(knight("stress", "--", bug).out.split())


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        ({(0, 0), (2, 1), (0, 2)}, True),
        ({(0, 0), (1, 2), (2, 0), (0, 1), (2, 2), (1, 0), (0, 2)}, True),
        ({(0, 0), (2, 1), (0, 2), (1, 2)}, False),
        ({(0, 0), (0, 2)}, False),
    ],
)
def test_marks_are_one_path_only_if_a_walk_uses_them_all(marks, expected):
    assert is_one_path(parse_board("3 @.@ ... ..."), marks) is expected


@pytest.mark.parametrize("cause", sorted({cause for _, cause in zoo.WRONG.values() if cause}))
def test_no_cause_hides_the_sandbox_from_a_mark(monkeypatch, cause):
    run_zoo_in_process(monkeypatch)
    build = as_built(Program([next(bug for bug in zoo.WRONG if zoo.WRONG[bug][1] == cause)]))
    build.suspicion = lambda _, is_explained=False: "" if is_explained else "suspected"
    grade = Grader(usual_groups(), Limits(5, 0))._grade_build(build)
    assert (grade.cause, grade.suspicion) == (cause, "suspected")
