"""Takes the solutions out of an edition's code, which is read and never run.

A cell or a module is private if it sets an exercise or defines a solution. Students
get only its imports, its checks, and what the checks and the lessons use of it.
"""

import ast
import builtins
import posixpath
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field

STUB = "YOUR CODE HERE"  # What is left where a solution block was.
DEFINITION = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
IMPORT = ast.Import | ast.ImportFrom


@dataclass(eq=False)
class Statement:
    cell: int
    node: ast.stmt
    text: str

    def imports(self) -> dict[str, str]:
        """The full name of whatever it imports, by the name that it gives that."""
        found = {}
        for node in ast.walk(self.node):
            for each in node.names if isinstance(node, IMPORT) else []:
                parts = [getattr(node, "module", None), each.name]
                found[each.asname or each.name] = ".".join(filter(None, parts))
        return found

    def defines(self) -> set[str]:
        """The names that it gives a value, or whose values it may change."""
        if isinstance(self.node, DEFINITION):
            return {self.node.name}
        names = set()
        for node in ast.walk(self.node):
            is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
            is_method_call = isinstance(node, ast.Expr) and "." in _called(node.value)
            if is_stored or is_method_call:
                names.add(re.split(r"\W", ast.unparse(node))[0])
        names -= _local_names(self.node)
        return names | {name.partition(".")[0] for name in self.imports()}

    def reads(self) -> list[ast.expr]:
        """Each name in it, plain or dotted."""
        kinds = ast.Name | ast.Attribute
        return [node for node in ast.walk(self.node) if isinstance(node, kinds)]

    def uses(self) -> set[str]:
        """The names that it takes from elsewhere."""
        names = {node.id for node in self.reads() if isinstance(node, ast.Name)}
        return names - _local_names(self.node)


@dataclass
class Script:
    """The code of a notebook, or of a module, which counts as one cell."""

    name: str
    statements: list[Statement]
    is_withheld: bool = False
    private: set[int] = field(default_factory=set)  # Cells.
    checks: list[Statement] = field(default_factory=list)
    solutions: set[str] = field(default_factory=set)
    borrowed: set[str] = field(default_factory=set)  # Solutions that it imports.

    def public(self) -> list[Statement]:
        return [each for each in self.statements if each.cell not in self.private]

    def public_names(self) -> set[str]:
        """What the lesson defines in public, such as a stub, and so needs no other."""
        return names_defined(
            [e for e in self.public() if not isinstance(e.node, ast.Expr)]
        )

    def takes_from(self, module: str) -> set[str]:
        """The names that its public code and its checks take from this module."""
        origins = self.origins()
        dotted = list(origins.values())
        for statement in self.public() + self.checks:
            for read in map(ast.unparse, statement.reads()):
                first, dot, rest = read.partition(".")
                dotted.append(origins.get(first, first) + dot + rest)
        taken = set(re.findall(rf"\b{re.escape(module)}\.([\w*]+)", " ".join(dotted)))
        return names_used(self.public()) if "*" in taken else taken

    def origins(self) -> dict[str, str]:
        pairs = (pair for each in self.statements for pair in each.imports().items())
        return dict(pairs)


def read_script(name: str, cells: list[str], is_withheld: bool = False) -> Script:
    """Parse these cells. One that is no Python is skipped, if it sets no exercise."""
    statements = []
    for number, source in enumerate(cells):
        source = re.sub(
            r"(?m)^([ \t]*)(%%?[a-z]|![^=]).*", r"\1pass", source
        )  # Magics.
        try:
            nodes = ast.parse(source).body
        except (SyntaxError, ValueError):
            if re.search(r"(?s)\bexercise\s*\(.*\bsolution\s*=", source):
                raise _cannot_tell(name, "mend its syntax error") from None
            continue
        for node in nodes:
            decorators = getattr(node, "decorator_list", [])
            first = min(each.lineno for each in [node, *decorators])
            lines = source.split("\n")[first - 1 : node.end_lineno]
            statements.append(Statement(number, node, "\n".join(lines)))
    return Script(name, statements, is_withheld)


class AnswerKey:
    """An edition's own exercises. `find` gives a module by its path, if it exists."""

    def __init__(self, find: Callable[[str], Script | None]) -> None:
        self._find = find
        self.helps: dict[str, tuple[str, str]] = {}  # A hint and a solution, by name.
        self.solutions: set[str] = set()
        self.warnings: list[str] = []

    def study(self, script: Script) -> None:
        """Note its exercises, mark where their solutions are, and unhook those."""
        for place, statement in enumerate(script.statements):
            for call in _calls_to_exercise(script, statement):
                given = _keywords(call)
                if "solution" not in given:
                    raise _cannot_tell(script.name, "write solution= in the call")
                worked = self._trace(script, place, given["solution"].value)
                words = {key: _words(script, given[key].value) for key in given}
                name = _words(script, call.args[0]) if call.args else words.get("name")
                self.helps[str(name)] = words.get("hint", ""), worked
                if ast.unparse(given["solution"].value) != "None":
                    script.private.add(statement.cell)
                given["solution"].value = ast.Constant(None)
                script.checks.append(statement)

    def _trace(self, script: Script, place: int, solution: ast.expr) -> str:
        """Mark the definition that this expression stands for, and give its source."""
        if isinstance(solution, ast.Call):  # Such as partial(times, 2).
            parts = [solution.func, *solution.args]
            return "\n".join(self._trace(script, place, each) for each in parts).strip()
        if isinstance(solution, ast.Lambda | ast.Constant):
            return ast.unparse(solution) if isinstance(solution, ast.Lambda) else ""
        name, dot, rest = ast.unparse(solution).partition(".")
        for earlier in reversed(range(place)):
            statement = script.statements[earlier]
            node = statement.node
            for alias, origin in statement.imports().items():
                if f"{name}{dot}{rest}.".startswith(f"{alias}."):
                    inside = f"{name}{dot}{rest}".removeprefix(alias)
                    module, inside = self._module(script, origin + inside)
                    if module is None:
                        return ""  # It is a library's, and so no secret.
                    script.private.add(statement.cell)
                    script.borrowed.add(f"{name}{dot}{rest}")
                    return self._trace(module, len(module.statements), ast.Name(inside))
            is_definition = isinstance(node, DEFINITION | ast.Assign | ast.AnnAssign)
            if is_definition and name in statement.defines():
                if STUB not in statement.text:
                    script.private.add(statement.cell)
                    script.solutions.add(name)
                    self.solutions.add(name)
                value = getattr(node, "value", None)
                return self._trace(script, earlier, value) if value else statement.text
        if hasattr(builtins, name):
            return ""
        raise _cannot_tell(script.name, f"define {name} with def or class, above it")

    def _module(self, script: Script, origin: str) -> tuple[Script | None, str]:
        """The edition's module that a dotted name leads into, and the name's rest."""
        parts = origin.split(".")
        for length in range(len(parts), 0, -1):
            for folder in (posixpath.dirname(script.name), ""):
                stem = posixpath.join(folder, *parts[:length])
                module = self._find(f"{stem}.py") or self._find(f"{stem}/__init__.py")
                if module and module is not script:
                    return module, ".".join(parts[length:])
        return None, ""

    def checks(self, script: Script, cell: int) -> list[Statement]:
        """The checks in this cell, with all that they need from private cells."""
        checks = [each for each in script.checks if each.cell == cell]
        if not checks:
            return []
        in_public = script.public_names() - script.solutions
        among = [
            each
            for each in script.statements
            if each.cell in script.private and each not in script.checks
            if each.cell == cell or not each.defines() & in_public
        ]
        needed = _needs(names_used(checks), among) + checks
        read = {ast.unparse(node) for each in needed for node in each.reads()}
        can_import = all(self._can_import(script, each) for each in needed)
        if read & script.borrowed or not can_import:
            raise ValueError(
                f"a check in {script.name} needs a module that students do not get "
                "whole: define what it uses beside the check"
            )
        given = [each for each in needed if each.cell != cell and not each.imports()]
        if names := names_defined(given) | (names_defined(needed) & script.solutions):
            self.warnings.append(
                f"A check in {script.name} uses {', '.join(sorted(names))}, which is "
                "therefore in the check's module, though in no notebook and on no page."
            )
        return needed

    def wanted(self, script: Script, cell: int, names: set[str]) -> list[Statement]:
        """A private cell's imports, and whatever these names need but a solution."""
        private = [each for each in script.statements if each.cell in script.private]
        private = [each for each in private if each not in script.checks]
        among = [e for e in private if not (e.defines() | e.uses()) & script.solutions]
        needed = _needs(names, among)
        return [
            each
            for each in private
            if each.cell == cell and self._can_import(script, each)
            if each in needed or isinstance(each.node, IMPORT)
        ]

    def _can_import(self, script: Script, statement: Statement) -> bool:
        modules = [self._module(script, to)[0] for to in statement.imports().values()]
        return not any(module and module.is_withheld for module in modules)


def code_of(statements: Collection[Statement]) -> str:
    """These statements, in their first order, and without their comments."""
    in_order = sorted(set(statements), key=lambda each: (each.cell, each.node.lineno))
    return ast.unparse(ast.Module([each.node for each in in_order], []))


def names_used(statements: Collection[Statement]) -> set[str]:
    return {name for each in statements for name in each.uses()}


def names_defined(statements: Collection[Statement]) -> set[str]:
    return {name for each in statements for name in each.defines()}


def _needs(names: set[str], among: list[Statement]) -> list[Statement]:
    """Those statements that these names depend on, at any remove."""
    found = [each for each in among if each.defines() & names]
    more = names | names_used(found)
    return found if more == names else _needs(more, among)


def _calls_to_exercise(script: Script, statement: Statement) -> Iterator[ast.Call]:
    for node in ast.walk(statement.node):
        if isinstance(node, ast.Call) and {"solution", None} & _keywords(node).keys():
            called = script.origins().get(_called(node), _called(node))
            if called.rpartition(".")[2] == "exercise":
                yield node


def _local_names(statement: ast.stmt) -> set[str]:
    """Its parameters, and the variables of its functions and comprehensions."""
    names = set()
    for scope in ast.walk(statement):
        if isinstance(scope, ast.arg):
            names.add(scope.arg)
        if isinstance(scope, DEFINITION | ast.comprehension):
            inside = (node for node in ast.walk(scope) if isinstance(node, ast.Name))
            names |= {node.id for node in inside if isinstance(node.ctx, ast.Store)}
    return names


def _called(node: ast.expr) -> str:
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


def _keywords(call: ast.Call) -> dict[str | None, ast.keyword]:
    return {each.arg: each for each in call.keywords}


def _words(script: Script, node: ast.expr) -> str:
    """The text that is written here, or that a variable of this name was given."""
    for each in script.statements:
        if isinstance(each.node, ast.Assign) and ast.unparse(node) in each.defines():
            node = each.node.value
    return str(node.value) if isinstance(node, ast.Constant) else ""


def _cannot_tell(name: str, remedy: str) -> ValueError:
    return ValueError(f"cannot find the solution of an exercise in {name}: {remedy}")
