"""A generator's parameters as data: what forms, `describe` and checking are made from."""

import functools
from dataclasses import dataclass
from typing import Any, Literal

import msgspec
from msgspec import inspect

from levelmill.model.errors import RecipeError
from levelmill.model.files import ContentFile
from levelmill.model.generator import Params

Kind = Literal["int", "float", "bool", "text", "choice", "point", "list", "file", "seed", "data"]


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    default: Any
    description: str = ""
    least: float | None = None
    most: float | None = None
    choices: tuple[str, ...] = ()
    optional: bool = False  # may be None
    annotation: Any = None  # the declared type, which has the last word on a value

    def to_dict(self) -> dict[str, Any]:
        fields = {**vars(self), "default": shown(self.default), "choices": list(self.choices)}
        del fields["annotation"]
        return fields


def shown(value: object) -> Any:
    """A parameter's value as results and descriptions carry it."""
    return value.name if isinstance(value, ContentFile) else msgspec.to_builtins(value)


@functools.cache
def parameters_of(params: type[Params]) -> tuple[Parameter, ...]:
    return tuple(_parameter(params, field) for field in msgspec.structs.fields(params))


def _parameter(params: type[Params], field: msgspec.structs.FieldInfo) -> Parameter:
    if field.required:
        raise RecipeError(f"The parameter '{field.name}' of {params.__name__} needs a default.")
    declared, description, optional = inspect.type_info(field.type), "", False
    if isinstance(declared, inspect.Metadata):
        description = (declared.extra_json_schema or {}).get("description", "")
        declared = declared.type
    if isinstance(declared, inspect.UnionType) and declared.includes_none:
        others = [each for each in declared.types if not isinstance(each, inspect.NoneType)]
        declared, optional = others[0] if len(others) == 1 else declared, True
    if isinstance(declared, inspect.Metadata):  # Annotated[int, about(...)] | None
        description = (declared.extra_json_schema or {}).get("description", description)
        declared = declared.type
    if isinstance(declared, inspect.CustomType):
        raise RecipeError(
            f"The parameter '{field.name}' can't be a {declared.cls.__name__}. "
            "Use int, float, bool, str, Literal, ContentFile, or tuples, lists and dicts of them."
        )
    entry = getattr(declared, "item_type", declared) if _kind_of(declared) == "list" else declared
    has_default = field.default is not msgspec.NODEFAULT
    return Parameter(
        name=field.name,
        kind=_kind_of(declared),
        default=field.default if has_default else field.default_factory(),
        description=description,
        least=getattr(declared, "ge", None),
        most=getattr(declared, "le", None),
        choices=tuple(map(str, _values_of(entry))),
        optional=optional,
        annotation=field.type,
    )


def _values_of(declared: inspect.Type) -> tuple[object, ...]:
    if isinstance(declared, inspect.EnumType):
        return tuple(member.value for member in declared.cls)
    return getattr(declared, "values", ())


def _kind_of(declared: inspect.Type) -> Kind:
    match declared:
        case inspect.IntType():
            return "int"
        case inspect.FloatType():
            return "float"
        case inspect.BoolType():
            return "bool"
        case inspect.StrType():
            return "text"
        case inspect.LiteralType() | inspect.EnumType() if all(
            isinstance(each, str) for each in _values_of(declared)
        ):
            return "choice"
        case inspect.TupleType(item_types=(inspect.IntType(), inspect.IntType())):
            return "point"
        case inspect.VarTupleType(item_type=entry) | inspect.ListType(item_type=entry) if _kind_of(
            entry
        ) in ("text", "choice"):
            return "list"
        case inspect.DataclassType(cls=cls) if cls is ContentFile:
            return "file"
        case inspect.UnionType(types=(inspect.IntType(), inspect.StrType(), *_)):
            return "seed"
    return "data"
