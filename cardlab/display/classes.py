"""Reads what a class holds and does, without running any of its code.

>>> from cardlab.dealer import Stack
>>> "push(card)" in methods_of(Stack)
True
"""

import ast
import dis
import inspect
import re
import textwrap
from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from itertools import pairwise
from types import FunctionType


def attributes_of(kind: type) -> dict[str, str]:
    """The attributes that the class itself gives an object, and any types it states."""
    if issubclass(kind, Enum):
        return dict.fromkeys(kind.__members__, "")
    hints = inspect.get_annotations(kind)
    attributes = {name: _type_text(hint) for name, hint in hints.items()}
    for function in _functions(kind).values():
        stated = _stated_types(function)
        for name in _stored_names(function):
            attributes[name] = attributes.get(name) or stated.get(name, "")
    return attributes


def properties_of(kind: type) -> dict[str, str]:
    """Its public properties, which a caller reads like attributes, and their types."""
    properties = {}
    for name, member in vars(kind).items():
        if isinstance(member, property | cached_property) and _is_public(name):
            getter = member.fget if isinstance(member, property) else member.func
            hint = getattr(getter, "__annotations__", {}).get("return", "")
            properties[name] = _type_text(hint)
    return properties


def methods_of(kind: type) -> list[str]:
    """The public and special methods that are written in the class, with parameters."""
    methods = []
    for name, function in _functions(kind).items():
        parameters = list(inspect.signature(function).parameters)
        if not isinstance(vars(kind)[name], staticmethod):
            parameters = parameters[1:]
        if _is_public(name):
            methods.append(f"{name}({', '.join(parameters)})")
    return methods


def _is_public(name: str) -> bool:
    return not name.startswith("_") or name.endswith("__")


def _functions(kind: type) -> dict[str, FunctionType]:
    """Those written in its body, and so not those that `@dataclass` or `Enum` adds."""
    functions = {}
    for name, member in vars(kind).items():
        function = inspect.unwrap(member) if inspect.isroutine(member) else None
        if not inspect.isfunction(function):
            continue
        if f"{kind.__name__}." in function.__code__.co_qualname:
            functions[name] = function
    return functions


def _stored_names(function: FunctionType) -> Iterator[str]:
    """The `name` in each `self.name = ...`, from bytecode, which is always there."""
    for load, store in pairwise(dis.get_instructions(function)):
        # From Python 3.13, one instruction can load two variables.
        target = load.argval[-1:] if isinstance(load.argval, tuple) else (load.argval,)
        if store.opname == "STORE_ATTR" and target == ("self",):
            yield store.argval


def _stated_types(function: FunctionType) -> dict[str, str]:
    """The types that a method's annotations and calls give to attributes."""
    parameters = {}
    for name, hint in inspect.get_annotations(function).items():
        parameters[name] = _type_text(hint)
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, SyntaxError):
        return parameters
    known = function.__globals__
    types = {}
    for line in ast.walk(tree):
        match line:
            case ast.AnnAssign(ast.Attribute(attr=name), hint):
                types[name] = _type_text(ast.unparse(hint))
            case ast.Assign([ast.Attribute(attr=name)], value) if not types.get(name):
                types[name] = _type_made_by(value, parameters, known)
    return types


def _type_made_by(
    value: ast.expr, parameters: dict[str, str], known: dict[str, object]
) -> str:
    match value:
        case ast.Name(name) | ast.Call(ast.Name("list" | "tuple"), [ast.Name(name)]):
            return parameters.get(name, "")
        case ast.Call(ast.Name(name)) if inspect.isclass(known.get(name)):
            return name
        case ast.IfExp(_, one, other) | ast.BoolOp(_, [one, other]):
            both = [_type_made_by(each, parameters, known) for each in (one, other)]
            return " | ".join(dict.fromkeys(both)) if all(both) else ""
        case ast.ListComp(item) | ast.List([item, *_]):
            item_type = _type_made_by(item, parameters, known)
            return f"list[{item_type}]" if item_type else "list"
    return ""


def _type_text(hint: object) -> str:
    """An annotation as it was written, with no module names and no quotes."""
    text = hint if isinstance(hint, str) else inspect.formatannotation(hint)
    text = re.sub(r"ForwardRef\(('[^']*')[^)]*\)", r"\1", text)
    return re.sub(r"""[\w<>]+\.(?=[\w<])|['"~]""", "", text)
