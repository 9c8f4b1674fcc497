"""Calls a function that a game has exposed. A request names it, and never carries code."""

import inspect
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from levelmill.model.errors import ParameterError, ScriptError
from levelmill.model.project import Project
from levelmill.model.sources import locating_file_errors
from levelmill.recipes.user_code.catalogue import Catalogue
from levelmill.recipes.user_code.tracebacks import at_definition, locating_script_errors
from levelmill_bridge.server.exposed.annotations import as_annotated, as_declared_result
from levelmill_bridge.server.exposed.wire import from_wire, to_wire

_CONVERSION_ERRORS = (TypeError, ValueError, OverflowError, LookupError)


def call_exposed(
    project: Project, name: str, args: Sequence[object], named: Mapping[str, object]
) -> object:
    """The arguments and the result are in their wire form."""
    function = Catalogue(project).functions.get(name)
    hints = _hints_of(function)
    bound = _bound(function, hints, args, named)
    with locating_script_errors(project.root), locating_file_errors(project.root):
        result = _evaluate(function(*bound.args, **bound.kwargs))
    try:
        return to_wire(as_declared_result(result, hints.get("return")))
    except _CONVERSION_ERRORS as cause:
        error = ScriptError(f"What '{name}' returned can't go to Godot: {cause}.")
        raise at_definition(error, function, project.root) from None


def _bound(
    function: Callable[..., Any],
    hints: Mapping[str, Any],
    args: Sequence[object],
    named: Mapping[str, object],
) -> inspect.BoundArguments:
    signature, name = inspect.signature(function), function.__name__
    try:
        given = {key: from_wire(value) for key, value in named.items()}
        bound = signature.bind(*map(from_wire, args), **given)
    except _CONVERSION_ERRORS as cause:
        takes = ", ".join(signature.parameters)
        raise ParameterError(f"{name}({takes}) can't take these arguments: {cause}.") from None
    for key, value in bound.arguments.items():
        hint, kind = hints.get(key, Any), signature.parameters[key].kind
        if kind is inspect.Parameter.VAR_POSITIONAL:
            hint = tuple[hint, ...]  # type: ignore[valid-type]
        elif kind is inspect.Parameter.VAR_KEYWORD:
            hint = dict[str, hint]  # type: ignore[valid-type]
        try:
            bound.arguments[key] = as_annotated(value, hint)
        except _CONVERSION_ERRORS as cause:
            raise ParameterError(f"The argument '{key}' of '{name}' is wrong: {cause}.") from None
    return bound


def _hints_of(function: Callable[..., Any]) -> dict[str, Any]:
    try:
        return typing.get_type_hints(function, include_extras=True)
    except (NameError, TypeError):  # such as a name that is imported only for a type checker
        return {}


def _evaluate(result: Any) -> object:
    """Runs a coroutine or iterator here, where an exception is still traced to user code."""
    if inspect.iscoroutine(result):
        import asyncio  # slow, and seldom needed

        return asyncio.run(result)
    return list(result) if isinstance(result, typing.Iterator) else result
