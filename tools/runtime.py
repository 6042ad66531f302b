"""Everything that is generated for oroc++'s runtime."""

from runtime_entries import entry_files
from runtime_headers import header_files
from runtime_spec import read_declarations, read_entries, read_errors
from spec import Function, Native


def runtime_files(functions: list[Function], natives: dict[str, Native]) -> dict[str, str]:
    entries, declarations, errors = read_entries(functions), read_declarations(), read_errors()
    return header_files(entries, declarations, errors, natives) | entry_files(entries, declarations, errors)
