"""Just enough of the expressions of GitHub's workflows. As there, what is not set is empty."""
import re
from collections.abc import Callable, Mapping

Value = str | bool

TOKENS = re.compile(r"'[^']*'|[\w.-]+\(?|&&|\|\||[=!]=|\S")
OPERATORS: list[dict[str, Callable[[Value, Value], Value]]] = [
    {"||": lambda a, b: a or b},
    {"&&": lambda a, b: a and b},
    {"==": lambda a, b: _fold(a) == _fold(b), "!=": lambda a, b: _fold(a) != _fold(b)}]
FUNCTIONS: dict[str, Callable[..., Value]] = {
    "always(": lambda: True,
    "contains(": lambda whole, part: _fold(part) in _fold(whole),
    "startsWith(": lambda whole, part: _fold(whole).startswith(_fold(part))}


def _fold(value: Value) -> str:
    return str(value).lower()


def evaluate(expression: str, context: Mapping[str, str]) -> Value:
    tokens = [*TOKENS.findall(expression), ""]

    def operation(level: int = 0) -> Value:
        if level == len(OPERATORS):
            return operand(tokens.pop(0))
        value = operation(level + 1)
        while tokens[0] in OPERATORS[level]:
            value = OPERATORS[level][tokens.pop(0)](value, operation(level + 1))
        return value

    def operand(token: str) -> Value:
        if token == "!":
            return not operand(tokens.pop(0))
        if token.endswith("("):
            arguments = []
            while tokens[0] != ")":
                arguments.append(operation())
                if tokens[0] == ",":
                    tokens.pop(0)
            tokens.pop(0)
            return FUNCTIONS[token](*arguments)
        return token[1:-1] if token.startswith("'") else context.get(token, "")

    value = operation()
    assert tokens == [""], expression
    return value


def expand(text: str, context: Mapping[str, str]) -> str:
    return re.sub(r"\$\{\{(.*?)\}\}", lambda match: str(evaluate(match[1], context)), text)
