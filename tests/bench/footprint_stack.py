"""Bounds the stack of a linked Thumb-2 image from its call graph, library routines included."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from graphlib import TopologicalSorter

FUNCTION = re.compile(r"([0-9a-f]{8}) <(.*)>:")
INSTRUCTION = re.compile(r"\s+[0-9a-f]+:\t(\S+)\t?([^;@]*)")
BRANCH = re.compile(r"(bl?|cbn?z)(eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?(\.[nw])?")
GIMPLE_FUNCTION = re.compile(r"^;; Function .*\((\S+), funcdef_no=.*$", re.MULTILINE)
# The callee is an SSA name or a virtual function.
GIMPLE_INDIRECT_CALL = re.compile(r"^\s+(?:.* = )?((?:\S*_\d+(?:\(D\))?|OBJ_TYPE_REF.*) \(.*\));", re.MULTILINE)


class UnboundedStack(Exception):
    """The code recurses, or has a frame of variable size."""


@dataclass
class Function:
    name: str
    frame: int = 0
    targets: set[int] = field(default_factory=set)
    calls: set[int] = field(default_factory=set)
    indirect: bool = False


@dataclass(frozen=True)
class Arities:
    """A function's parameter count, and the argument counts of its indirect calls."""

    parameter_count: int
    argument_counts: frozenset[int]


def count_pushed_bytes(operands: str) -> int:
    total = 0
    for register in operands[operands.index("{") + 1 : operands.index("}")].split(", "):
        first, _, last = register.partition("-")
        count = int(last[1:]) - int(first[1:]) + 1 if last else 1
        total += count * (8 if register.startswith("d") else 4)
    return total


def read_instruction(function: Function, mnemonic: str, operands: str) -> None:
    if mnemonic.startswith(("push", "vpush")) or (mnemonic.startswith("stmdb") and operands.startswith("sp!")):
        function.frame += count_pushed_bytes(operands)
    elif store := re.search(r"\[sp, #-(\d+)\]!", operands):
        function.frame += int(store[1])
    elif mnemonic.startswith("sub") and operands.startswith("sp,"):
        if "#" not in operands or "lsl" in operands:
            raise UnboundedStack(f"{function.name} has a frame of variable size")
        function.frame += int(operands.split("#")[1])
    elif BRANCH.fullmatch(mnemonic) and (target := re.search(r"([0-9a-f]+) <", operands)):
        (function.calls if mnemonic == "bl" else function.targets).add(int(target[1], 16))
    elif mnemonic.startswith(("blx", "bx")) and operands != "lr":
        function.indirect = True


def read_functions(disassembly: str) -> dict[int, Function]:
    functions: dict[int, Function] = {}
    current = Function("")
    for line in disassembly.splitlines():
        if heading := FUNCTION.match(line):
            current = functions[int(heading[1], 16)] = Function(heading[2])
        elif instruction := INSTRUCTION.match(line):
            read_instruction(current, instruction[1], instruction[2].strip())
    return functions


def count_arguments(text: str) -> int:
    """The length of the parenthesised list at the end of `text`."""
    nesting = comma_count = 0
    for character in reversed(text):
        nesting += (character in ")]}") - (character in "([{")
        if nesting == 0:
            break
        comma_count += character == "," and nesting == 1
    return 0 if text.endswith("()") else comma_count + 1


def read_arities(gimple: str) -> dict[str, Arities]:
    """For each symbol in GCC's `-fdump-tree-optimized` output."""
    parts = GIMPLE_FUNCTION.split(gimple)[1:]
    arities = {}
    for symbol, definition in zip(parts[::2], parts[1::2]):
        signature, _, body = definition.partition("\n{\n")
        calls = GIMPLE_INDIRECT_CALL.findall(body)
        arities[symbol] = Arities(count_arguments(signature), frozenset(map(count_arguments, calls)))
    return arities


def may_call(caller: Arities | None, callee: Arities | None) -> bool:
    if caller is None or callee is None or not caller.argument_counts:
        return True
    return callee.parameter_count in caller.argument_counts


def find_deepest_chain(disassembly: str, address_taken: set[int], arities: Mapping[int, Arities]) -> list[Function]:
    """The calls that need the most stack.

    An indirect call may reach any address in `address_taken`, unless `arities` shows that the argument count differs.
    """
    functions = read_functions(disassembly)

    def find_containing_function(address: int) -> int:
        return max(start for start in functions if start <= address)

    graph = {}
    for start, function in functions.items():
        # A tail call counts as a call, which can only overstate the bound.
        graph[start] = {find_containing_function(target) for target in function.targets | function.calls} - {start}
        graph[start] |= function.calls & {start}
        if function.indirect:
            graph[start] |= {
                target
                for target in address_taken & functions.keys()
                if may_call(arities.get(start), arities.get(target))
            }

    chains: dict[int, list[Function]] = {}
    try:
        for start in TopologicalSorter(graph).static_order():
            chains[start] = [
                functions[start],
                *max((chains[callee] for callee in graph[start]), key=compute_stack_depth, default=[]),
            ]
    except ValueError as cycle:
        raise UnboundedStack("recursion: " + " <- ".join(functions[start].name for start in cycle.args[1])) from None
    return max(chains.values(), key=compute_stack_depth)


def compute_stack_depth(chain: list[Function]) -> int:
    return sum(function.frame for function in chain)
