"""`knight validate`: each file's first fault."""

from collections.abc import Sequence

from solver.console.streams import complain, input_name, read, write_result
from solver.problem.validate import first_fault
from solver.wording import error_line, printable


def print_faults(files: Sequence[str]) -> tuple[int, int]:
    """How many files could not be read, and how many had a fault."""
    unread = faulty = 0
    for file in files:
        try:
            fault = first_fault(read(file), input_name(file))
        except OSError as error:
            complain(error_line(error))
            unread += 1
            continue
        write_result(f"{fault}\n" if fault else f"{printable(input_name(file))}: ok\n")
        faulty += bool(fault)
    return unread, faulty
