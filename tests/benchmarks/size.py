"""How large each part of the library is: `python -m tests.benchmarks.size`."""

import ast
from collections import Counter
from pathlib import Path
from statistics import median

import cardlab

PACKAGE = Path(cardlab.__file__).parent
MODEL_FOLDERS = {"cards", "currency", "dealer", "blackjack", "squadron", "canfield"}
MODEL_FOLDERS |= {"mixing"}
VIEW_FILES = {"pictures", "faces", "plots", "curves", "maps", "widget", "form"}
VIEW_FILES |= {"explorer", "survey", "tournament"}  # The last two hold their own plots.


def is_a_view(module):
    parts = module.split(".")
    return parts[1] == "display" or parts[-1] in VIEW_FILES


def is_a_model(module):
    parts = module.split(".")
    return (
        parts[1] in MODEL_FOLDERS and parts[-1] != "__init__" and not is_a_view(module)
    )


def role(module):
    if is_a_view(module):
        return "drawings and widgets"
    if is_a_model(module):
        return "models"
    roles = {"exercises": "checker", "cli": "commands", "projects": "marking"}
    return roles.get(module.split(".")[1], "guards and exports")


def main():
    sizes, lengths, documented = Counter(), [], []
    for path in PACKAGE.rglob("*.py"):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        text = path.read_text(encoding="utf-8")
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        sizes[role(module)] += len(lines)
        if is_a_model(module):
            lengths += map(len, lines)
            for node in ast.walk(ast.parse(text)):
                if isinstance(node, ast.FunctionDef) and node.name[0] != "_":
                    documented.append(bool(ast.get_docstring(node)))
    for name, size in sizes.most_common():
        print(f"{name}: {size:,} lines that are not blank")
    print(f"The models' median line has {median(lengths):.0f} characters.")
    print(f"{sum(documented)} of their {len(documented)} public functions say why.")


if __name__ == "__main__":
    main()
