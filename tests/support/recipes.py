"""One brat document with events, relations and an attribute."""

TEXT = "Add 5mL of water. Heat it slowly.\n"
RECIPE = """T1\tAmount 4 7\t5mL
T2\tMaterial 11 16\twater
T3\tMaterial 23 25\tit
T4\tOperation 0 3\tAdd
T5\tOperation 18 22\tHeat
A1\tState T2 Liquid
E1\tOperation:T4 Input:T2
E2\tOperation:T5 Input:T3
R1\tAmount_Of Arg1:T1 Arg2:T2\t
R2\tNext Arg1:E1 Arg2:T5
R3\tSame Arg1:T2 Arg2:T3
"""


def write_recipe(folder, lines=RECIPE):
    folder.mkdir(exist_ok=True)
    (folder / "a.ann").write_text(lines)
    (folder / "a.txt").write_text(TEXT)
    return folder / "a.txt"
