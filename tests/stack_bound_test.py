"""The footprint benchmark's stack bound, on small listings in objdump's form."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "bench"))
from footprint_stack import UnboundedStack, compute_stack_depth, find_deepest_chain, read_arities

GIMPLE = """
;; Function f0 (0, funcdef_no=1, decl_uid=1)

void f0 (bool (*<T1>) (char, int) test)
{
  _5 = test_11(D) (&MEM[(char *)p_1, 1], _4);
  OBJ_TYPE_REF(_3;(struct Stage)_1->5B) (_1, _2, 0); [tail call]
  f1 (_4);
}

;; Function f1 (1, funcdef_no=2, decl_uid=2)

void f1 (void (*<T2>) (int, int) callback)
{
}

;; Function f2 (2, funcdef_no=3, decl_uid=3)

bool f2 (char letter, int index)
{
}
"""


def compute_bound(*functions: list[str], address_taken: tuple[int, ...] = (), gimple: str = "") -> int:
    """Function N lies at address N * 0x100."""
    lines = []
    for index, instructions in enumerate(functions):
        lines.append(f"{index * 0x100:08x} <f{index}>:")
        lines += ["     0:\t" + instruction.replace(" ", "\t", 1) for instruction in instructions]
    arities = {int(symbol) * 0x100: arity for symbol, arity in read_arities(gimple).items()}
    return compute_stack_depth(find_deepest_chain("\n".join(lines), set(address_taken), arities))


class StackBoundTest(unittest.TestCase):
    def test_counts_every_way_to_grow_a_frame(self) -> None:
        frame = ["stmdb sp!, {r4, r5, lr}", "vpush {d8-d9}", "sub.w sp, sp, #600\t@ 0x258", "str.w r0, [sp, #-8]!"]
        self.assertEqual(compute_bound(frame), 12 + 16 + 600 + 8)

    def test_takes_the_deepest_of_calls_and_tail_calls(self) -> None:
        caller = ["push {r4, lr}", "bl 100 <f1>", "bne.n 4 <f0+0x4>", "b.w 200 <f2>"]
        self.assertEqual(compute_bound(caller, ["sub sp, #16"], ["sub sp, #40"]), 48)

    def test_a_pointer_may_reach_any_function_whose_address_is_taken(self) -> None:
        self.assertEqual(compute_bound(["push {r4, lr}", "blx r3"], ["sub sp, #16"], address_taken=(0x100,)), 24)

    def test_an_indirect_call_reaches_only_functions_of_its_arity(self) -> None:
        self.assertEqual(read_arities(GIMPLE)["0"].argument_counts, {2, 3})
        functions = (["push {r4, lr}", "blx r3"], ["sub sp, #20"], ["sub sp, #16"])
        self.assertEqual(compute_bound(*functions, address_taken=(0x100, 0x200), gimple=GIMPLE), 24)

    def test_rejects_recursion_and_variable_frames(self) -> None:
        for functions in ([["bl 0 <f0>"]], [["bl 100 <f1>"], ["b.w 0 <f0>"]], [["sub.w sp, sp, r3"]]):
            with self.subTest(functions), self.assertRaises(UnboundedStack):
                compute_bound(*functions)


if __name__ == "__main__":
    unittest.main()
