"""Measures the Cortex-M4 images. Fails if a size is over its budget.

With a data directory, it also measures accuracy against RAM, and the header's compile time.
"""

import re
import resource
import sys
from pathlib import Path

from footprint_accuracy import measure_capacities
from footprint_stack import Arities, UnboundedStack, compute_stack_depth, find_deepest_chain, read_arities
from harness import (
    BENCH_DIRECTORY,
    CACHE,
    ROOT,
    collect_metrics,
    get_data_directory,
    install_packages,
    read_output,
    report_metric,
    run_command,
)

BUILD = CACHE / "footprint"
MAKE = ("make", "--silent", "--no-print-directory", "-C", ROOT / "examples" / "cortex_m4", f"BUILD={BUILD}")
COMPACT_BUDGET_KIB = {"code": 88, "tables": 640, "ram": 20, "stack": 4}
BUDGETS_KIB = {
    "papers": {"code": 22, "tables": 2, "ram": 32, "stack": 1},
    "everything": {"code": 88, "tables": 640, "ram": 40, "stack": 4},
    "compact": COMPACT_BUDGET_KIB,
    "compact_c": COMPACT_BUDGET_KIB,
}
COMPILE_RUNS = 3
ALLOCATOR = re.compile(r"\b(_?(malloc|calloc|realloc|free|sbrk)(_r)?|_Z(nw|na|dl|da)\w*)$", re.MULTILINE)


def read_section_sizes(image: Path) -> dict[str, int]:
    rows = (
        line.split() for line in read_output("arm-none-eabi-size", "-A", image).splitlines() if line.startswith(".")
    )
    return {name: int(size) for name, size, _ in rows}


def find_address_taken_functions(image: Path) -> set[int]:
    """The Thumb functions whose address the image takes, other than in its vector table."""
    sections = read_output("arm-none-eabi-readelf", "--relocs", "--wide", image).split("Relocation section ")
    relocations = "".join(section for section in sections if not section.startswith("'.rel.vectors'"))
    addresses = (int(match, 16) for match in re.findall(r"R_ARM_\w*ABS\w*\s+([0-9a-f]{8})", relocations))
    return {address - 1 for address in addresses if address % 2 == 1}


def find_arities(image: Path) -> dict[int, Arities]:
    """By address, for the functions that were compiled from C++."""
    dump = image.with_name("whom.gimple") if image.stem.endswith("_c") else image.with_suffix(".gimple")
    arities = read_arities(dump.read_text())
    symbols = map(str.split, read_output("arm-none-eabi-nm", "--defined-only", image).splitlines())
    return {int(address, 16): arities[name] for address, _, name in symbols if name in arities}


def measure_stack(image: Path) -> int:
    disassembly = read_output("arm-none-eabi-objdump", "--disassemble", "--demangle", "--no-show-raw-insn", image)
    chain = find_deepest_chain(disassembly, find_address_taken_functions(image), find_arities(image))
    print(f"The deepest calls in {image.name}:", file=sys.stderr)
    for function in chain:
        print(f"{function.frame:6} {function.name[:110]}", file=sys.stderr)
    return compute_stack_depth(chain)


def check_image(name: str) -> list[str]:
    """Prints an image's metrics, and returns its error messages."""
    image = BUILD / f"{name}.elf"
    run_command(*MAKE, f"run-{name}")
    errors = [f"{name} links {match[0]}" for match in ALLOCATOR.finditer(read_output("arm-none-eabi-nm", image))]
    sections = read_section_sizes(image)
    sizes = {
        "code": sections[".vectors"] + sections[".text"],
        "tables": sum(sections.get(section, 0) for section in (".rodata", ".init_array", ".data")),
        "ram": sections.get(".data", 0) + sections[".bss"],
    }
    try:
        sizes["stack"] = measure_stack(image)
    except UnboundedStack as exception:
        errors.append(f"{name}: {exception}")
    for metric, size in sizes.items():
        report_metric(f"{name}_{metric}_bytes", size)
        if size > BUDGETS_KIB[name][metric] * 1024:
            errors.append(f"{name} {metric}: {size} bytes is over the budget of {BUDGETS_KIB[name][metric]} KiB")
    return errors


def measure_compile_seconds() -> float:
    def get_child_cpu_seconds() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = get_child_cpu_seconds()
    source = ROOT / "tests" / "consumers" / "main.cpp"
    run_command("g++", "-std=c++17", "-O2", f"-I{ROOT / 'include'}", "-c", source, "-o", BUILD / "sentence.o")
    return get_child_cpu_seconds() - before


def main() -> None:
    install_packages(
        "make", "gcc-arm-none-eabi", "libnewlib-arm-none-eabi", "libstdc++-arm-none-eabi-newlib", "qemu-system-arm"
    )
    errors = [error for name in BUDGETS_KIB for error in check_image(name)]
    speed = collect_metrics(*MAKE, f"VPATH={BENCH_DIRECTORY}", "run-footprint_speed")
    report_metric("instructions_per_token", round(speed["instructions"] / speed["tokens"]))
    if len(sys.argv) > 1:
        measure_capacities(get_data_directory(), speed)
        report_metric("header_compile_seconds", min(measure_compile_seconds() for _ in range(COMPILE_RUNS)))
    sys.exit("\n".join(errors) or 0)


if __name__ == "__main__":
    main()
